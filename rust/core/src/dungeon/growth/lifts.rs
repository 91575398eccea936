//! Puts a ladder or a spring beside a floor of a side-view room that no jump gets to.

use super::interior::RoomBuilder;
use crate::dungeon::{Area, RoomKind};
use crate::terrain::{Cell, TileKind};

/// The share of such floors that get one, and not platforms.
const SHARE: f64 = 0.75;
/// The fewest rows that a ladder or a spring is built for.
const LEAST_DEPTH: i32 = 3;

impl RoomBuilder<'_> {
    /// Tells whether it has built one that leads to the floor.
    pub fn lift_to(&mut self, floor: Area) -> bool {
        // A spring would get in the way of the fight with a boss.
        let has_springs =
            self.lifts.spring_rise > 0 && self.plan.rooms[self.room].kind != RoomKind::Boss;
        let mut kinds = Vec::from_iter(self.lifts.has_ladders.then_some(TileKind::Ladder));
        kinds.extend(has_springs.then_some(TileKind::Spring));
        if kinds.is_empty() || !self.dice.chance(SHARE) {
            return false;
        }
        self.dice.shuffle(&mut kinds);
        let mut sides = [false, true];
        self.dice.shuffle(&mut sides);
        kinds
            .into_iter()
            .any(|kind| sides.into_iter().any(|is_right| self.try_lift(kind, floor, is_right)))
    }

    fn try_lift(&mut self, kind: TileKind, floor: Area, is_right: bool) -> bool {
        let is_ladder = kind.is_ladder();
        let apart = if is_ladder {
            self.lifts.ladder_from_wall
        } else {
            self.lifts.spring_from_wall.max(1)
        };
        let x = if is_right { floor.right() + apart } else { floor.x - 1 - apart };
        let Some(shaft) = self.shaft_below(Cell::new(x, floor.y)) else { return false };
        let foot = Area::new(x, shaft.bottom() - 1, 1, 1);
        let cells = if is_ladder { shaft } else { foot };
        let stands_well = is_ladder
            || (shaft.height <= self.lifts.spring_rise
                && self.plan.level.grid.kind_at(x, shaft.bottom()).is_solid());
        if !stands_well || !self.is_clear_of_doors(cells, is_ladder) {
            return false;
        }
        let grid = &mut self.plan.level.grid;
        cells.fill(grid, kind);
        if is_ladder {
            grid.put(x, floor.y, TileKind::LadderTop);
        }
        let leads_there = !self.unreached().iter().any(|other| other.overlaps(floor));
        if !leads_there {
            cells.fill(&mut self.plan.level.grid, TileKind::Air);
        }
        leads_there
    }

    /// The free cells from one down to the next floor, if they are enough and have no other ladder or spring beside them.
    fn shaft_below(&self, top: Cell) -> Option<Area> {
        let grid = &self.plan.level.grid;
        let depth = (top.y..self.inside().bottom())
            .take_while(|y| grid.kind_at(top.x, *y).is_air())
            .count() as i32;
        let shaft = Area::new(top.x, top.y, 1, depth);
        let around = shaft.grown(self.geometry.walker.cells[0] + 1, 0);
        let is_free = depth >= LEAST_DEPTH
            && self.inside().encloses(shaft)
            && grid.kind_at(top.x, shaft.bottom()).is_floor()
            && around.cells().all(|cell| grid.kind_at(cell.x, cell.y).is_released())
            && !self.plan.rooms[self.room]
                .obstacles
                .iter()
                .any(|obstacle| obstacle.overlaps(around));
        is_free.then_some(shaft)
    }

    /// A player who comes in must not run onto a spring.
    fn is_clear_of_doors(&self, cells: Area, is_ladder: bool) -> bool {
        let around =
            if is_ladder { cells } else { cells.grown(self.geometry.walker.cells[0] + 2, 0) };
        !self.plan.doors_of(self.room).any(|door| self.plan.apron(door).overlaps(around))
    }
}
