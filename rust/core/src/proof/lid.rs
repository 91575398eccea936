//! What closes the top of a map for a character that can climb without end.
//!
//! Without it, the player could go up the wall at the map's side and over it, or get on top of a cavern's ceiling.

use super::dead_ends::after_a_wall;
use super::{Character, Proof};
use crate::terrain::{Cell, CellBox, Grid};

/// The rows between the map's top and the lid. No proven move gets that high.
pub(super) fn height(character: &Character) -> i32 {
    after_a_wall(&character.movement).peak_height() as i32 + 1 + character.cells_tall()
}

impl Proof {
    /// The boxes of solid cells above the proven grid. They are the lid, and what carries a ceiling on up to that.
    /// There are none for a character that needs a floor to gain height.
    #[doc(hidden)]
    pub fn lid(&self, grid: &Grid) -> Vec<CellBox> {
        const THICKNESS: i32 = 4;
        if !self.character.climbs_without_end() {
            return Vec::new();
        }
        let height = height(&self.character);
        let mut boxes = vec![(Cell::new(0, -height - THICKNESS), [grid.width(), THICKNESS])];
        let is_closed = |x: i32| grid.kind_at(x, 0).is_solid() && !self.reaches(Cell::new(x, -1));
        let columns: Vec<i32> = (0..grid.width()).filter(|x| is_closed(*x)).collect();
        let runs = columns.chunk_by(|left, right| left + 1 == *right);
        boxes.extend(runs.map(|run| (Cell::new(run[0], -height), [run.len() as i32, height])));
        boxes
    }
}
