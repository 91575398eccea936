//! What a layout's ground has to keep to. A stage is free, and a chapter of an endless run has to meet its neighbours.

use crate::generation::fitting::{CHAPTER_TILES, Reach};
use crate::generation::sketch::{Padding, Sketch};
use crate::terrain::Grid;

/// `altitude` is always the ground's height above the layout's start.
pub(crate) trait GroundBounds {
    /// The most columns that are planned together.
    fn planned_together(&self) -> i32;

    /// Whether a sketch stays within the rows, and leaves enough `open` columns after it to end at the right height.
    fn has_height_for(&self, reach: &Reach, sketch: &Sketch, altitude: i32, open: i32) -> bool;

    /// Whether a sketch that begins in column `x` holds on both sides of each seam that runs through it.
    fn can_cut(&self, reach: &Reach, sketch: &Sketch, x: i32) -> bool;

    /// Ground that always keeps to the bounds, in at most `room` columns.
    fn safe_ground(&self, reach: &Reach, altitude: i32, room: i32) -> Sketch;

    /// The columns before which the map will be cut. Nothing may stand across one.
    fn seams(&self) -> Vec<i32>;

    /// The cells of the whole layout, and the row of a surface at height 0.
    fn paint(&self, whole: &Sketch, padding: Padding) -> (Grid, i32);
}

/// The ground goes wherever its beats lead, and the map gets the rows that this takes.
pub(crate) struct Unbounded;

impl GroundBounds for Unbounded {
    fn planned_together(&self) -> i32 {
        CHAPTER_TILES
    }

    fn has_height_for(&self, _: &Reach, _: &Sketch, _: i32, _: i32) -> bool {
        true
    }

    fn can_cut(&self, _: &Reach, _: &Sketch, _: i32) -> bool {
        true
    }

    fn safe_ground(&self, _: &Reach, _: i32, room: i32) -> Sketch {
        Sketch::level(room)
    }

    fn seams(&self) -> Vec<i32> {
        Vec::new()
    }

    fn paint(&self, whole: &Sketch, padding: Padding) -> (Grid, i32) {
        whole.paint(padding)
    }
}
