//! A stretch of stage in a designer's terms: heights count upward from where the stretch begins.

use crate::grid::{Grid, Tile};

/// Rows of ground under the lowest surface.
const DEPTH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Platform {
    pub x: i32,
    pub width: i32,
    /// The height of its top.
    pub height: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sketch {
    /// The ground's height in each column; None is a pit.
    pub ground: Vec<Option<i32>>,
    pub platforms: Vec<Platform>,
    /// A box of hazards on the ground at height 0. Its `height` is that of its top.
    pub hazard: Option<Platform>,
    /// How many columns of the hills it has used up.
    pub rolled: usize,
}

impl Sketch {
    /// Adds columns of level ground.
    pub fn floor(mut self, width: i32, height: i32) -> Self {
        self.ground.extend((0..width).map(|_| Some(height)));
        self
    }

    /// Adds columns with no ground.
    pub fn pit(mut self, width: i32) -> Self {
        self.ground.extend((0..width).map(|_| None));
        self
    }

    pub fn platform(mut self, x: i32, width: i32, height: i32) -> Self {
        self.platforms.push(Platform { x, width, height });
        self
    }

    pub fn width(&self) -> i32 {
        self.ground.len() as i32
    }

    /// The height at which the next stretch begins.
    pub fn exit_height(&self) -> i32 {
        self.ground.last().copied().flatten().unwrap_or(0)
    }

    /// The same stretch, entered from its other end.
    pub fn reversed(mut self) -> Self {
        let (width, base) = (self.width(), self.exit_height());
        self.ground.reverse();
        self.ground.iter_mut().flatten().for_each(|height| *height -= base);
        for platform in &mut self.platforms {
            (platform.x, platform.height) =
                (width - platform.x - platform.width, platform.height - base);
        }
        self
    }

    /// Continues this stretch with another.
    pub fn append(&mut self, next: &Self) {
        let (x, base) = (self.width(), self.exit_height());
        self.ground.extend(next.ground.iter().map(|height| height.map(|height| height + base)));
        let moved = |platform: &Platform| Platform {
            x: platform.x + x,
            height: platform.height + base,
            ..*platform
        };
        self.platforms.extend(next.platforms.iter().map(moved));
    }

    /// Paints the cells with `sky` rows above the highest surface, or more to make `min_rows`.
    /// Also gives the row of a surface at height 0.
    pub fn paint(&self, sky: i32, min_rows: i32) -> (Grid, i32) {
        let heights =
            || {
                self.ground.iter().flatten().copied().chain(
                    self.platforms.iter().chain(&self.hazard).map(|platform| platform.height),
                )
            };
        let (lowest, highest) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
        let rows = (sky + highest - lowest + DEPTH).max(min_rows);
        let zero_row = rows - DEPTH + lowest;
        let mut grid = Grid::new(self.width(), rows);
        for platform in &self.platforms {
            (platform.x..platform.x + platform.width)
                .for_each(|x| grid.set(x, zero_row - platform.height, Tile::Platform));
        }
        for (height, x) in self.ground.iter().zip(0..) {
            (height.map_or(rows, |height| zero_row - height)..rows)
                .for_each(|y| grid.set(x, y, Tile::Solid));
        }
        if let Some(Platform { x, width, height }) = self.hazard {
            (x..x + width)
                .for_each(|x| (1..=height).for_each(|up| grid.set(x, zero_row - up, Tile::Hazard)));
        }
        (grid, zero_row)
    }
}
