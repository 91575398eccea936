//! A tower's walls and hatches.

use super::storeys::Storey;
use crate::abilities::AbilitySet;
use crate::generation::fitting::{Reach, StageSpec};
use crate::generation::furnishing::TowerShape;
use crate::generation::layout::arena;
use crate::generation::sketch::{Fill, PlacedBeat, Sketch};

/// The widest piece that a tower makes room for.
pub(super) const WIDEST_PIECE: i32 = 64;

impl TowerShape {
    pub(super) fn of(StageSpec { config, reach, ranges, .. }: &StageSpec, hole_scale: i32) -> Self {
        let hole = ranges.filled_width((reach.footing + 1) * hole_scale);
        let rows = config.pieces.iter().flat_map(|piece| &piece.rows);
        let widths = rows.map(|row| row.trim_end().chars().count() as i32);
        let widest = widths.filter(|width| *width <= WIDEST_PIECE).max().unwrap_or(0);
        let inside = (2 * reach.gap + 4).clamp(14, 20).max(widest) + 2 * hole;
        let balcony = if config.include_boss_room { arena::TILES + 2 } else { 0 };
        let wall = ((config.view_size_tiles[0] as i32 + 5 - inside) / 2).max(2);
        Self { wall, inside, hole, balcony }
    }

    pub(super) fn width(self) -> i32 {
        2 * self.wall + self.inside + self.balcony
    }

    /// Whether a beat's hatch at so many rows from the bottom is on the left. None if it has no hatch there.
    pub(super) fn is_hatch_left(self, beat: &PlacedBeat, height: i32) -> Option<bool> {
        let hatch =
            beat.sketch.platforms.iter().find(|platform| beat.x + platform.height == height)?;
        Some(hatch.x < self.wall + self.inside / 2)
    }

    /// Whether that hatch is as wide as the hole and lies at a wall, where a piece or a bed of spikes expects the player.
    pub(super) fn has_a_corner_hatch(self, beat: &PlacedBeat, height: i32) -> bool {
        let corners = [self.wall, self.wall + self.inside - self.hole];
        let mut hatches = beat.sketch.platforms.iter().filter(|one| beat.x + one.height == height);
        hatches.all(|hatch| corners.contains(&hatch.x) && hatch.width <= self.hole)
    }

    /// A bare storey with its hatch on the right.
    pub(super) fn hall(self, height: i32) -> Sketch {
        let hatch = self.inside - self.hole;
        Sketch::level(self.inside)
            .slab(Fill::Rock, 0, hatch, [height - 1, height])
            .platform(hatch, self.hole, height)
    }

    /// The storey, if it leads from the far end of its floor to the top of its ceiling.
    pub(super) fn proven(self, reach: &Reach, storey: Sketch) -> Option<Sketch> {
        let height = height_of(&storey);
        reach.connecting(storey, [[self.hole / 2, 0], [self.inside / 2, height]], AbilitySet::NONE)
    }

    /// The same for a route that may use some skills. It is proven between its walls, since those can be jumped off.
    pub(super) fn proven_with(
        self,
        reach: &Reach,
        storey: Sketch,
        skills: AbilitySet,
    ) -> Option<Sketch> {
        if skills.is_empty() {
            return self.proven(reach, storey);
        }
        let height = height_of(&storey);
        let mut walled = Sketch::level(self.inside + 2);
        walled.overlay(&storey, 1, 0);
        let walled = [0, self.inside + 1]
            .into_iter()
            .fold(walled, |walled, x| walled.slab(Fill::Rock, x, 1, [0, height]));
        let ends = [[1 + self.hole / 2, 0], [self.inside / 2, height]];
        (reach.connecting(walled.clone(), ends, skills)? == walled).then_some(storey)
    }

    /// A storey in the whole map's columns, with its walls.
    pub(super) fn walled(self, storey: &Sketch) -> Sketch {
        let heights = [0, height_of(storey)];
        let mut whole = [0, self.wall + self.inside]
            .into_iter()
            .fold(Sketch::default().pit(self.width()), |whole, x| {
                whole.slab(Fill::Rock, x, self.wall, heights)
            });
        whole.overlay(storey, self.wall, 0);
        whole
    }

    /// A storey that was drawn with its hatch on the right, in its rows.
    pub(super) fn placed(
        self,
        kind: &Storey,
        rows: std::ops::Range<i32>,
        storey: Sketch,
        leaves_left: bool,
    ) -> PlacedBeat {
        let storey = if leaves_left { storey.reversed() } else { storey };
        PlacedBeat::new(kind.name, None, rows.start, self.walled(&storey), kind.zone)
            .with_length(rows.len() as i32)
    }
}

fn height_of(storey: &Sketch) -> i32 {
    storey.slabs.iter().map(|slab| slab.heights[1]).max().unwrap_or(0)
}
