//! What a chapter has to keep to, so that it meets its neighbours and stays within the run's rows.

use super::cut;
use crate::generation::fitting::Reach;
use crate::generation::layout::{GroundBounds, undercut};
use crate::generation::sketch::{DEPTH, Padding, Sketch};
use crate::released::GenerationConfig;
use crate::settings::StyleRules;
use crate::terrain::{Grid, TileKind};

/// The least rows between the lowest and the highest floor.
const LEAST_RANGE: i32 = 26;
/// The rows that a cavern's ceiling needs above the sky.
const CEILING_ROWS: i32 = 4;
/// The columns at each end that are the same in both chapters.
const EDGE_TILES: i32 = 2;

#[derive(Clone)]
pub(crate) struct ChapterBounds {
    /// The height of the ground at the two ends, above the lowest that there may be.
    pub heights: [i32; 2],
    /// At each end, whether the next chapter has the same style.
    pub goes_on: [bool; 2],
    pub segment_tiles: i32,
    /// The chapter's columns.
    pub length: i32,
    pub rows: i32,
    /// The row of the lowest surface that there may be.
    pub lowest_row: i32,
    /// The rows above the highest.
    pub sky: i32,
}

impl ChapterBounds {
    /// With rows that suit every stage of a run. It `floats` if one of them does.
    pub fn for_all<'a>(
        reach: &Reach,
        configs: impl Iterator<Item = &'a GenerationConfig>,
        floats: bool,
    ) -> Self {
        let sky = reach.sky();
        let view =
            configs.map(|config| config.view_size_tiles[1].clamp(0, 256) as i32).max().unwrap_or(0);
        let lowest_row = (CEILING_ROWS + sky + LEAST_RANGE.max(2 * sky + 10)).max(view);
        let below = if floats { undercut::EXTRA_ROWS } else { 0 };
        Self {
            heights: [0; 2],
            goes_on: [true; 2],
            segment_tiles: 0,
            length: 0,
            rows: lowest_row + DEPTH + below,
            lowest_row,
            sky,
        }
    }

    /// The row of the ground at the chapter's start.
    pub fn zero_row(&self) -> i32 {
        self.lowest_row - self.heights[0]
    }

    /// The seams between a chapter's own segments, in some columns. Each is the first column after it.
    fn seams_within(&self, first: i32, end: i32) -> impl Iterator<Item = i32> + use<> {
        let tiles = self.segment_tiles;
        (first / tiles + 1..).map(move |index| index * tiles).take_while(move |x| *x < end)
    }

    pub fn left_to_climb(&self, altitude: i32) -> i32 {
        self.heights[1] - self.heights[0] - altitude
    }

    /// Gives both ends the columns that the next chapter has too, so that tiles join. Between two styles, that is plain ground.
    pub fn shape_ends(&self, grid: &mut Grid, style: &StyleRules) {
        let ends = [0..EDGE_TILES, grid.width() - EDGE_TILES..grid.width()];
        for ((columns, height), goes_on) in ends.into_iter().zip(self.heights).zip(self.goes_on) {
            let floor = self.lowest_row - height;
            let ceiling = if goes_on && style.has_ceiling { floor - self.sky - 1 } else { 0 };
            let underside = if goes_on && style.floats { floor + 3 } else { self.rows };
            for (x, y) in columns.flat_map(|x| (0..self.rows).map(move |y| (x, y))) {
                grid.put(
                    x,
                    y,
                    if y < ceiling || (floor..underside).contains(&y) {
                        TileKind::Solid
                    } else {
                        TileKind::Air
                    },
                );
            }
        }
    }
}

impl GroundBounds for ChapterBounds {
    /// Ground that has to get to a height is planned in one go.
    fn planned_together(&self) -> i32 {
        self.length
    }

    fn has_height_for(&self, reach: &Reach, sketch: &Sketch, altitude: i32, open: i32) -> bool {
        let [bottom, top] = sketch
            .extent(Padding { sky: self.sky, spring_lift: reach.spring_lift, ..Padding::default() })
            .map(|height| self.zero_row() - altitude - height);
        let steps = (self.left_to_climb(altitude + sketch.exit_height()).abs() + reach.step - 1)
            / reach.step;
        top >= CEILING_ROWS && bottom <= self.lowest_row + DEPTH && steps * reach.footing <= open
    }

    /// Ground that takes one step toward the last height.
    fn safe_ground(&self, reach: &Reach, altitude: i32, room: i32) -> Sketch {
        let rise = self.left_to_climb(altitude).clamp(-reach.step, reach.step);
        Sketch::default().floor(reach.footing.min(room), rise)
    }

    fn can_cut(&self, reach: &Reach, sketch: &Sketch, x: i32) -> bool {
        // A segment's start and goal are next to its seams, and need plain ground.
        let is_plain_at =
            |seam: i32| sketch.tiles().all(|(_, column)| !(seam - 1..=seam).contains(&column));
        self.seams_within(x, x + sketch.width()).all(|seam| {
            sketch.timed.is_empty() && is_plain_at(seam - x) && cut::splits(reach, sketch, seam - x)
        })
    }

    fn seams(&self) -> Vec<i32> {
        self.seams_within(0, self.length).collect()
    }

    fn paint(&self, whole: &Sketch, padding: Padding) -> (Grid, i32) {
        (whole.paint_rows(self.rows, self.zero_row(), padding.has_ceiling), self.zero_row())
    }
}
