//! A dungeon in which a designer has painted tiles.

use super::layouts::ROLES;
use super::plan::FloorPlan;
use super::{Area, Dungeon, DungeonConfig, Layout, proof};
use crate::abilities::Movement;
use crate::edits::Edit;
use crate::error::Error;
use crate::findings::Fault;
use crate::generation::Generator;
use crate::proof::Prover;
use crate::terrain::Cell;

impl Dungeon {
    /// Proves it again with the tiles of some edits.
    #[doc(hidden)]
    pub fn check_edits(&self, edits: &[Edit]) -> Result<(), Fault> {
        proof::check_all(&Prover::default(), &self.plan_with(edits))
    }

    fn plan_with(&self, edits: &[Edit]) -> FloorPlan {
        let mut plan = self.plan.clone();
        for edit in edits.iter().filter(|edit| self.level().grid.contains(edit.cell())) {
            if let Edit::Tile(cell, kind) = *edit {
                plan.level.grid.put(cell.x, cell.y, kind);
            }
        }
        plan
    }
}

impl Generator {
    /// One of a dungeon's rooms as a layout that holds for some settings, with the tiles of some edits.
    /// It has every door of the template if it holds with those, and else only the room's own.
    #[doc(hidden)]
    pub fn layout_of_room(
        &self,
        (dungeon, index): (&Dungeon, usize),
        edits: &[Edit],
        config: &DungeonConfig,
        movement: &Movement,
    ) -> Result<Layout, Error> {
        let plan = dungeon.plan_with(edits);
        let room = &plan.rooms[index];
        let template = self.layout_template(room.size, config, movement)?;
        let corner = room.inside.corner() + Cell::new(-1, -1);
        let symbol_in = |cell: Cell| {
            let post = room.posts.iter().find(|post| post.cell == cell);
            let role = post.and_then(|post| ROLES.iter().find(|(_, role)| *role == post.role));
            role.map_or(plan.level.grid.kind_at(cell.x, cell.y).symbol(), |(symbol, _)| *symbol)
        };
        let drawn = |has_every_door: bool| {
            let is_a_door = |cell: Cell| {
                has_every_door || plan.doors_of(index).any(|door| plan.passage(door).contains(cell))
            };
            let row_of = |(row, y): (&str, i32)| {
                let symbols =
                    row.chars().zip(corner.x..).map(|(symbol, x)| match Cell::new(x, y) {
                        cell if room.inside.contains(cell) => symbol_in(cell),
                        cell if symbol == 'D' && is_a_door(cell) => 'D',
                        _ => '#',
                    });
                symbols.collect()
            };
            let moved = |obstacle: &Area| obstacle.moved([-corner.x, -corner.y]);
            Layout {
                rows: template.lines().zip(corner.y..).map(row_of).collect(),
                obstacles: room.obstacles.iter().map(moved).collect(),
                ..Layout::default()
            }
        };
        let with_every_door = drawn(true);
        if self.validate_layout(&with_every_door, config, movement)?.is_none() {
            return Ok(with_every_door);
        }
        let layout = drawn(false);
        match self.validate_layout(&layout, config, movement)? {
            None => Ok(layout),
            Some(Fault { cell, reason }) => {
                let Cell { x, y } = cell + corner;
                Err(Error::setting(format!(
                    "this room can't be a layout, since in ({x}, {y}) {reason}"
                )))
            }
        }
    }
}
