//! What each room is for, and what a side-view room has for that: a course of beats, a place for its treasure, or an arena.

use super::interior::RoomBuilder;
use crate::dice::Dice;
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{Area, RoomKind};
use crate::generation::RoomBeats;
use crate::terrain::{Grid, Point, TileKind};

/// The share of the easy combat rooms that are trials, and of the treasure rooms that are guarded.
const TRIAL_CHANCE: f64 = 0.65;
const GUARDED_CHANCE: f64 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    None,
    Fight,
    /// Hazards to get past, and no enemies.
    Trial,
    /// A treasure in a place of its own.
    Vault,
    Arena,
}

impl Purpose {
    /// What a room is if it can't be built for its own purpose.
    pub fn plain_for(kind: RoomKind) -> Self {
        if kind == RoomKind::Combat { Self::Fight } else { Self::None }
    }
}

/// Gives each room its purpose, and some treasure rooms a threat budget for their guards.
pub(super) fn assign(plan: &mut FloorPlan, has_spikes: bool, dice: &mut Dice) -> Vec<Purpose> {
    let first_threat = plan
        .rooms
        .iter()
        .filter(|room| room.kind == RoomKind::Combat)
        .map(|room| room.threat)
        .min();
    // The first room always has a fight, and so has each hard one.
    let mut has_had_a_fight = false;
    let mut purposes = Vec::new();
    for room in &mut plan.rooms {
        purposes.push(match room.kind {
            RoomKind::Start => Purpose::None,
            RoomKind::Combat => {
                let may_be_a_trial = has_spikes && has_had_a_fight && room.depth % 2 == 1;
                has_had_a_fight = true;
                if may_be_a_trial && dice.chance(TRIAL_CHANCE) {
                    Purpose::Trial
                } else {
                    Purpose::Fight
                }
            }
            RoomKind::Treasure if dice.chance(GUARDED_CHANCE) => {
                room.threat = first_threat.unwrap_or(1);
                Purpose::Vault
            }
            RoomKind::Treasure | RoomKind::Secret => Purpose::Vault,
            RoomKind::Boss => Purpose::Arena,
        });
    }
    purposes
}

impl RoomBuilder<'_> {
    /// Builds what a purpose needs, and gives the best place for the room's reward. None if it does not fit.
    pub fn build_for(
        &mut self,
        purpose: Purpose,
        beats: Option<&RoomBeats>,
        tried: i32,
    ) -> Option<Point> {
        let inside = self.inside();
        // In a tall room, it is all in the lower storey.
        let rows = inside.height.min(self.geometry.square[1] - 3);
        let grid = match purpose {
            Purpose::None | Purpose::Fight => return None,
            Purpose::Vault => return self.build_a_vault(),
            Purpose::Trial => {
                let floor = self.longest_free_floor(rows)?;
                let grid = beats?.trial(self.dice, [floor.width, rows], tried)?;
                return self.stamp(&grid, floor);
            }
            Purpose::Arena => beats?.arena(self.dice, rows)?,
        };
        self.stamp(&grid, Area { y: inside.bottom() - rows, height: rows, ..inside })
    }

    /// The columns that are clear of the doors for so many `rows` above the floor.
    fn longest_free_floor(&self, rows: i32) -> Option<Area> {
        let inside = self.inside();
        let columns: Vec<Area> = (inside.x..inside.right())
            .map(|x| Area::new(x, inside.bottom() - rows, 1, rows))
            .collect();
        let runs = columns.split(|column| !self.is_free(*column));
        runs.filter_map(|run| Some(run.first()?.joined(*run.last()?))).max_by_key(|run| run.width)
    }

    /// Copies a grid into the middle of a place, mirrored or not. Its bare ends may reach out of that.
    fn stamp(&mut self, grid: &Grid, place: Area) -> Option<Point> {
        let whole = Area::new(
            place.x + (place.width - grid.width()) / 2,
            place.y,
            grid.width(),
            grid.height(),
        );
        let flips = [self.dice.chance(0.5), false];
        let cells = || {
            grid.filled_cells()
                .map(|(cell, kind)| (Area::of(cell + whole.corner()).flipped(whole, flips), kind))
        };
        let taken = cells()
            .map(|(cell, _)| cell)
            .reduce(Area::joined)
            .filter(|taken| self.is_free(*taken))?;
        cells().for_each(|(cell, kind)| cell.fill(&mut self.plan.level.grid, kind));
        self.kept.push(Area { x: taken.x - 3, width: taken.width + 6, ..place });
        Some(Point::new(taken.middle().x, place.bottom().into()))
    }

    /// A dais, a pedestal behind spikes, or a high shelf, at the wall across from the door.
    fn build_a_vault(&mut self) -> Option<Point> {
        let inside = self.inside();
        let [wide, tall] = self.geometry.walker.cells;
        let entry = self.plan.doors_of(self.room).next()?.arrival;
        let flips = [f64::from(entry.x) < inside.middle().x, false];
        let top = wide + self.dice.between(2, 3);
        let on_the_floor =
            |x, width, height| Area::new(inside.x + x, inside.bottom() - height, width, height);
        let shelf = inside.height - tall - 2;
        let parts = match self.dice.index(3) {
            0 if self.danger > 0.0 => {
                vec![
                    (on_the_floor(0, top, 1), TileKind::Solid),
                    (on_the_floor(top, 2, 1), TileKind::Hazard),
                ]
            }
            1 if shelf > tall + 1 => {
                vec![(Area { height: 1, ..on_the_floor(0, top, shelf) }, TileKind::Solid)]
            }
            _ => vec![
                (on_the_floor(0, top, 2), TileKind::Solid),
                (on_the_floor(top, 2, 1), TileKind::Solid),
            ],
        };
        let parts: Vec<(Area, TileKind)> =
            parts.into_iter().map(|(part, kind)| (part.flipped(inside, flips), kind)).collect();
        if !parts.iter().all(|(part, _)| self.is_free(*part)) {
            return None;
        }
        for (part, kind) in &parts {
            part.fill(&mut self.plan.level.grid, *kind);
            self.kept.push(Area { y: inside.y, height: inside.height, ..part.grown(wide + 2, 0) });
        }
        Some(Point::new(parts[0].0.middle().x, parts[0].0.y.into()))
    }
}
