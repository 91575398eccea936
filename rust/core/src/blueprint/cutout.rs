//! Some columns of a stage, as the text of a piece.

use std::ops::Range;

use super::Blueprint;
use crate::level::Spawn;
use crate::terrain::{Cell, TileKind};

impl Blueprint {
    /// The rows of a piece that has those columns, without their timed things. None if they have no ground to enter and leave by.
    #[doc(hidden)]
    pub fn piece_rows(&self, columns: Range<i32>) -> Option<Vec<String>> {
        let mut level = self.level.clone();
        for cell in self.level.grid.timed().iter().flat_map(|timed| timed.platform_cells()) {
            level.grid.put(cell.x, cell.y, TileKind::Air);
        }
        let grid = &level.grid;
        let is_a_top = |x, y| !grid.kind_at(x, y).is_air() && !grid.kind_at(x, y - 1).is_solid();
        let on_the_ground = |x: i32| {
            let floor = (1..grid.height()).rev().find(|y| is_a_top(x, *y))?;
            let is_level =
                grid.kind_at(x, floor) == TileKind::Solid && grid.kind_at(x, floor - 1).is_air();
            is_level.then_some(Cell::new(x, floor - 1))
        };
        let entry = columns.clone().find_map(on_the_ground)?;
        let exit = columns.rev().find_map(on_the_ground).filter(|exit| exit.x > entry.x)?;
        let has_a_top = |y: &i32| (entry.x..=exit.x).any(|x| is_a_top(x, *y));
        let bottom = (1..grid.height()).rev().find(has_a_top)? + 1;

        level.start = entry;
        level.goal = exit;
        level.boss = None;
        level.spawns.retain(|spawn| spawn.cell.x - entry.x > Spawn::SAFE_TILES);
        let text = level.to_text();
        let rows = text.lines().take(bottom as usize + 1);
        let mut rows: Vec<String> =
            rows.map(|row| row[entry.x as usize..=exit.x as usize].to_owned()).collect();
        // One row of the sky, or of the roof, says as much as all of them.
        let repeats = rows.iter().skip(1).take_while(|row| **row == rows[0]).count();
        Some(rows.split_off(repeats))
    }
}
