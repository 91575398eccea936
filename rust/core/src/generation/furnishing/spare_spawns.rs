//! Finds another place for a spawn point in a level that is furnished already.

use std::ops::Range;

use super::Ground;
use super::spawns::SpawnSearch;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::FROM_START_AND_GOAL;
use crate::level::{Habitat, Level, Marker, MarkerKind, Spawn};
use crate::terrain::{Cell, Lineup};

/// Within so many columns a spawn point keeps its habitat if it can.
const NEAR: i32 = 16;

/// A place for one more spawn point. Others may have to move over for it.
#[derive(Default)]
pub(crate) struct Relocation {
    /// The cells of those that move over.
    pub leaving: Vec<Cell>,
    /// The new one, and then those that have moved over.
    pub arriving: Vec<(Spawn, Lineup)>,
}

pub(super) struct SpareSpots<'a> {
    pub level: &'a Level,
    pub ground: &'a Ground,
    pub spec: &'a StageSpec,
    /// The spawn points that the route had no way past.
    pub tried: &'a [Spawn],
}

impl SpareSpots<'_> {
    /// A place for a spawn point that has been taken out, as near as can be. Only those that `can_move` make room for it.
    pub fn find(&self, taken: &Spawn, can_move: impl Fn(&Spawn) -> bool) -> Option<Relocation> {
        let spawns = &self.level.spawns;
        let is_spaced = |x: &i32| {
            let next = spawns.partition_point(|spawn| spawn.cell.x <= x - self.spacing());
            spawns.get(next).is_none_or(|spawn| spawn.cell.x >= x + self.spacing())
        };
        let within = |farthest: i32, habitat: Option<Habitat>| {
            let offsets = (0..=farthest).flat_map(|distance| [distance, -distance - 1]);
            let columns = offsets.map(|offset| taken.cell.x + offset);
            columns.filter(is_spaced).find_map(|x| self.in_column(x, habitat))
        };
        let free =
            within(NEAR, Some(taken.habitat)).or_else(|| within(self.course().len() as i32, None));
        free.map(|spot| Relocation { leaving: Vec::new(), arriving: vec![spot] }).or_else(|| {
            [-1, 1].into_iter().find_map(|way| self.by_pushing(taken.cell.x, way, &can_move))
        })
    }

    /// Takes the first spot in one direction, and moves each neighbour that is then too near farther that way.
    fn by_pushing(
        &self,
        x: i32,
        way: i32,
        can_move: impl Fn(&Spawn) -> bool,
    ) -> Option<Relocation> {
        let course = self.course();
        let (behind, mut ahead): (Vec<&Spawn>, Vec<&Spawn>) =
            self.level.spawns.iter().partition(|spawn| (spawn.cell.x - x) * way < 0);
        ahead.sort_by_key(|spawn| spawn.cell.x * way);
        let nearest = behind.iter().map(|spawn| spawn.cell.x).max_by_key(|x| x * way);
        let mut first = nearest.map_or(x, |x| x + way * self.spacing());
        let mut ahead = ahead.into_iter();
        let mut relocation = Relocation::default();
        loop {
            let columns = (0..).map(|distance| first + way * distance);
            let spot =
                columns.take_while(|x| course.contains(x)).find_map(|x| self.in_column(x, None))?;
            first = spot.0.cell.x + way * self.spacing();
            relocation.arriving.push(spot);
            match ahead.next().filter(|next| (next.cell.x - first) * way < 0) {
                Some(next) => relocation.leaving.push(can_move(next).then_some(next.cell)?),
                None => return Some(relocation),
            }
        }
    }

    fn spacing(&self) -> i32 {
        self.spec.config.min_spawn_spacing_tiles as i32
    }

    fn course(&self) -> Range<i32> {
        let course = &self.ground.course;
        course.start + FROM_START_AND_GOAL + 1..course.end - FROM_START_AND_GOAL
    }

    fn in_column(&self, x: i32, habitat: Option<Habitat>) -> Option<(Spawn, Lineup)> {
        let terrain = SpawnSearch::anywhere(self.level, self.ground, self.spec);
        // A pen would have to be dug, and the cells are proven already.
        let kinds = self.spec.stock.enemies.iter().enumerate().filter(|(_, kind)| {
            self.course().contains(&x)
                && kind.habitat != Habitat::Pen
                && habitat.is_none_or(|habitat| habitat == kind.habitat)
        });
        let mut spots =
            kinds.flat_map(|(kind, _)| [3, 1].map(|reach| terrain.spots(x, kind, reach))).flatten();
        let spot =
            spots.find(|spot| self.is_new(&spot.widest) && self.leaves_room(&spot.widest))?;
        Some((spot.widest, self.spec.lineup_for(&spot.widest, spot.kind)))
    }

    fn is_new(&self, spawn: &Spawn) -> bool {
        self.tried.iter().all(|other| {
            other.habitat != spawn.habitat
                || other.cell.y != spawn.cell.y
                || (other.cell.x - spawn.cell.x).abs() > 1
        })
    }

    fn leaves_room(&self, spawn: &Spawn) -> bool {
        let level = self.level;
        let near = spawn.patrol_left - Marker::SAFE_TILES..=spawn.patrol_right + Marker::SAFE_TILES;
        let is_disturbed = |marker: &Marker| {
            matches!(
                marker.kind,
                MarkerKind::Npc | MarkerKind::FallingTrap | MarkerKind::MovingPlatform
            ) && marker.cells().any(|cell| near.contains(&cell.x))
        };
        !level.safe_places().any(|place| spawn.threatens_on(&level.grid, place))
            && !level.collectibles.contains(&spawn.cell)
            && !level.markers.iter().any(is_disturbed)
    }
}
