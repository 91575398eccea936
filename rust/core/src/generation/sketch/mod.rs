//! A stretch of stage in a designer's terms: heights count upward from where the stretch begins.

mod cutout;
mod outline;
mod placed;
mod shapes;

pub(crate) use cutout::{Contents, sketch_of};
pub(crate) use placed::{PlacedBeat, ProvenBeat, ProvenPiece, Zone};
pub(crate) use shapes::Pitch;

use crate::terrain::{Cell, Grid, Stop, TileKind, Timed};

/// Rows of ground under the lowest surface.
pub(crate) const DEPTH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Platform {
    pub x: i32,
    pub width: i32,
    /// The height of its top.
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fill {
    Rock,
    /// Rock that goes on up to the ceiling, in a stage that has one.
    Roof,
    Spikes,
    Air,
    /// A ramp, a ladder or a spring.
    Tile(TileKind),
}

/// A box that is painted over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slab {
    pub x: i32,
    pub width: i32,
    /// The heights of its underside and its top.
    pub heights: [i32; 2],
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reward {
    pub x: i32,
    /// The height of the floor there.
    pub height: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sketch {
    /// The ground's height in each column; None is a pit.
    pub ground: Vec<Option<i32>>,
    pub platforms: Vec<Platform>,
    pub slabs: Vec<Slab>,
    /// Places off the route that deserve a prize.
    pub rewards: Vec<Reward>,
    /// Their rows count from that of a surface at height 0.
    pub timed: Vec<Timed>,
    /// The height at which the next stretch begins, if the last column has no ground.
    pub floating_exit: i32,
    /// How many columns of the hills it has used up.
    pub rolled: usize,
}

/// The room around a painted sketch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Padding {
    /// The rows above the highest surface.
    pub sky: i32,
    /// The rows that are added to those above a spring.
    pub spring_lift: i32,
    /// The rows below the usual ground.
    pub below: i32,
    pub min_rows: i32,
    pub has_ceiling: bool,
}

impl Sketch {
    /// Level ground at height 0.
    pub fn level(width: i32) -> Self {
        Self::default().floor(width, 0)
    }

    /// Adds columns of level ground.
    pub fn floor(self, width: i32, height: i32) -> Self {
        self.columns(width, Some(height))
    }

    /// Adds columns with no ground.
    pub fn pit(self, width: i32) -> Self {
        self.columns(width, None)
    }

    fn columns(mut self, width: i32, height: Option<i32>) -> Self {
        // A beat is put together from many short stretches, and would be moved in memory for each.
        const USUAL_WIDTH: usize = 48;
        if self.ground.is_empty() {
            self.ground.reserve(USUAL_WIDTH);
        }
        self.ground.extend((0..width).map(|_| height));
        self
    }

    pub fn platform(mut self, x: i32, width: i32, height: i32) -> Self {
        self.platforms.push(Platform { x, width, height });
        self
    }

    pub fn platforms(mut self, platforms: impl IntoIterator<Item = Platform>) -> Self {
        self.platforms.extend(platforms);
        self
    }

    pub fn slab(mut self, fill: Fill, x: i32, width: i32, heights: [i32; 2]) -> Self {
        if width > 0 && heights[0] < heights[1] {
            self.slabs.push(Slab { x, width, heights, fill });
        }
        self
    }

    /// Adds a timed thing, with the platforms of its stops.
    pub fn with_timed(mut self, timed: Timed) -> Self {
        let platform =
            |stop: Stop| Platform { x: stop.cell.x, width: timed.size[0], height: -stop.cell.y };
        self.platforms.extend(timed.stops().map(platform));
        self.timed.push(timed);
        self
    }

    /// Keeps a cavern's ceiling and the map's top above a height.
    pub fn under_open_sky(mut self, height: i32) -> Self {
        self.slabs.push(Slab {
            x: 0,
            width: self.width(),
            heights: [height - 1, height],
            fill: Fill::Air,
        });
        self
    }

    /// A row of spikes on a floor of `height`.
    pub fn spikes(self, x: i32, width: i32, height: i32) -> Self {
        self.slab(Fill::Spikes, x, width, [height, height + 1])
    }

    /// A rock with rounded shoulders, from column `x` on, with an underside for each column.
    pub fn roof(self, x: i32, undersides: &[i32], top: i32) -> Self {
        let last = undersides.len() as i32 - 1;
        undersides.iter().zip(0..).fold(self, |sketch, (underside, index)| {
            let shoulder = i32::from(index.min(last - index) < 2);
            sketch.slab(Fill::Roof, x + index, 1, [*underside, (top - shoulder).max(underside + 1)])
        })
    }

    /// A row of prizes on the middle of a floor.
    pub fn rewards(mut self, x: i32, width: i32, height: i32) -> Self {
        let count = width.min(4 - width % 2);
        self.rewards
            .extend((0..count).map(|index| Reward { x: x + (width - count) / 2 + index, height }));
        self
    }

    pub fn width(&self) -> i32 {
        self.ground.len() as i32
    }

    /// The height at which the next stretch begins.
    pub fn exit_height(&self) -> i32 {
        self.ground.last().copied().flatten().unwrap_or(self.floating_exit)
    }

    /// The same stretch, entered from its other end.
    pub fn reversed(mut self) -> Self {
        let whole = self.width();
        let base = self.exit_height();
        self.ground.reverse();
        for slab in &mut self.slabs {
            if let Fill::Tile(kind) = &mut slab.fill {
                *kind = kind.mirrored();
            }
        }
        self.moved(|x, width| whole - x - width, -base)
    }

    /// The same stretch, so many rows higher.
    pub fn raised(self, up: i32) -> Self {
        let floating_exit = self.floating_exit + up;
        Self { floating_exit, ..self.moved(|x, _| x, up) }
    }

    /// Without up to so many of its first columns, as far as they are bare and level.
    pub fn trimmed(mut self, most: i32) -> Self {
        let level = self.ground.iter().take_while(|height| **height == Some(0)).count() as i32;
        let firsts = self
            .platforms
            .iter()
            .map(|one| one.x)
            .chain(self.slabs.iter().filter(|one| !self.is_sky(one)).map(|one| one.x - 1))
            .chain(self.rewards.iter().map(|one| one.x))
            .chain(self.timed.iter().map(|one| one.cell.x - 1));
        let columns = firsts.fold(most.min(level - 1), i32::min).max(0);
        let width = self.width();
        for sky in self.slabs.iter_mut().filter(|one| one.fill == Fill::Air && one.width == width) {
            sky.x += columns;
            sky.width -= columns;
        }
        self.ground.drain(..columns as usize);
        self.moved(|x, _| x - columns, 0)
    }

    /// With its roof carried back to that of the stretch before, so that the two are one rock.
    pub fn roofed_back_to(self, before: &Self) -> Self {
        let roofs = |sketch: &Self| {
            sketch.slabs.iter().filter(|slab| slab.fill == Fill::Roof).copied().collect::<Vec<_>>()
        };
        let last = roofs(before).into_iter().max_by_key(|slab| slab.x);
        let first = roofs(&self).into_iter().min_by_key(|slab| slab.x);
        let (Some(last), Some(first)) = (last, first) else { return self };
        let x = last.x - before.width();
        let heights = last.heights.map(|height| height - before.exit_height());
        let [under, top] = [heights[0].max(first.heights[0]), heights[1].min(first.heights[1])];
        let width = first.x + 1 - x;
        self.slab(Fill::Roof, x, width, [under, top]).slab(
            Fill::Roof,
            x - 1,
            width + 2,
            [top, top + 1],
        )
    }

    /// Continues this stretch with another.
    pub fn append(&mut self, next: &Self) {
        let base = self.exit_height();
        self.overlay(next, self.width(), base);
        self.ground.extend(next.raised_ground(base));
        self.floating_exit = base + next.exit_height();
    }

    pub fn raised_ground(&self, up: i32) -> impl Iterator<Item = Option<i32>> {
        self.ground.iter().map(move |height| height.map(|height| height + up))
    }

    /// Adds all but the ground of another stretch.
    pub fn overlay(&mut self, other: &Self, right: i32, up: i32) {
        let platforms = other.platforms.iter();
        self.platforms.extend(platforms.map(|one| Platform {
            x: one.x + right,
            height: one.height + up,
            ..*one
        }));
        let raised = |heights: [i32; 2]| heights.map(|height| height + up);
        let slabs = other.slabs.iter();
        self.slabs.extend(slabs.map(|one| Slab {
            x: one.x + right,
            heights: raised(one.heights),
            ..*one
        }));
        self.timed.extend(other.timed.iter().map(|one| one.moved(Cell::new(right, -up))));
        self.rewards.extend(
            other.rewards.iter().map(|one| Reward { x: one.x + right, height: one.height + up }),
        );
    }

    /// `place` gives the new first column of what has a first column and a width.
    fn moved(mut self, place: impl Fn(i32, i32) -> i32, up: i32) -> Self {
        self.ground.iter_mut().flatten().for_each(|height| *height += up);
        for platform in &mut self.platforms {
            platform.x = place(platform.x, platform.width);
            platform.height += up;
        }
        for slab in &mut self.slabs {
            slab.x = place(slab.x, slab.width);
            slab.heights = slab.heights.map(|height| height + up);
        }
        for timed in &mut self.timed {
            let columns = timed.columns();
            *timed = timed
                .moved(Cell::new(place(columns.start, columns.len() as i32) - columns.start, -up));
        }
        for reward in &mut self.rewards {
            *reward = Reward { x: place(reward.x, 1), height: reward.height + up };
        }
        self
    }

    /// The heights of the lowest and the highest edge of its cells.
    pub fn extent(&self, padding: Padding) -> [i32; 2] {
        let surfaces = self
            .ground
            .iter()
            .flatten()
            .copied()
            .chain(self.platforms.iter().map(|one| one.height));
        let of_slabs =
            self.slabs.iter().map(|&Slab { heights: [under, top], fill, .. }| match fill {
                Fill::Roof if padding.has_ceiling => [under, under + 2],
                Fill::Roof => [under, top + padding.sky.min(DEPTH)],
                Fill::Air => [under - DEPTH, top],
                Fill::Tile(TileKind::Spring) => {
                    [under - 1, under + padding.spring_lift + padding.sky]
                }
                Fill::Rock | Fill::Spikes | Fill::Tile(_) => [under - 1, top + padding.sky],
            });
        let spans = surfaces.map(|height| [height - DEPTH, height + padding.sky]).chain(of_slabs);
        spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }

    /// Paints the cells. Also gives the row of a surface at height 0.
    pub fn paint(&self, padding: Padding) -> (Grid, i32) {
        let [bottom, top] = self.extent(padding);
        let bottom = bottom - padding.below;
        let rows = (top - bottom).max(padding.min_rows);
        (self.paint_rows(rows, rows + bottom, padding.has_ceiling), rows + bottom)
    }

    pub fn paint_rows(&self, rows: i32, zero_row: i32, has_ceiling: bool) -> Grid {
        let mut grid = Grid::new(self.width(), rows);
        for (height, x) in self.ground.iter().zip(0..) {
            grid.fill(x, height.map_or(rows, |height| zero_row - height)..rows, TileKind::Solid);
        }
        for &Slab { x, width, heights: [under, top], fill } in &self.slabs {
            let tile = match fill {
                Fill::Rock | Fill::Roof => TileKind::Solid,
                Fill::Spikes => TileKind::Hazard,
                Fill::Air => TileKind::Air,
                Fill::Tile(kind) => kind,
            };
            let first = if has_ceiling && fill == Fill::Roof { 0 } else { zero_row - top };
            (x..x + width).for_each(|x| grid.fill(x, first..zero_row - under, tile));
        }
        for &Platform { x, width, height } in &self.platforms {
            for x in x..x + width {
                if grid.kind_at(x, zero_row - height).is_air() {
                    grid.put(x, zero_row - height, TileKind::Platform);
                }
            }
        }
        self.timed.iter().for_each(|timed| grid.add_timed(timed.moved(Cell::new(0, zero_row))));
        grid
    }

    /// The cells of the rewards, where height 0 is in `zero_row`.
    pub fn reward_cells(&self, zero_row: i32) -> impl Iterator<Item = Cell> {
        self.rewards.iter().map(move |one| Cell::new(one.x, zero_row - one.height - 1))
    }
}
