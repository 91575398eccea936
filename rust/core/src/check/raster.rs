//! Turns a level's collision shapes into cells, cautiously where they do not fill them.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::released::Tile;
use crate::terrain::{Cell, Grid, Point, bounds, cell_of, clipped, edges};

/// A share of a cell, or a length in tiles, that is too small to matter.
const TOLERANCE: f64 = 0.01;
/// The air around the shapes, so that the grid's sides are no walls to lean on.
const MARGIN: i32 = 2;
/// The top edge of a cell is looked at in this many pieces, one bit each.
const PIECES: u32 = 16;

/// A convex outline in tiles, and what it is to a player.
#[derive(Clone, Debug)]
pub struct Collider {
    /// Solid, a platform or a hazard.
    pub kind: Tile,
    /// Its corners in order.
    pub corners: Vec<Point>,
}

/// The cells that some colliders make.
#[derive(Clone, Debug)]
pub struct Raster {
    /// The cells.
    pub grid: Grid,
    /// Where its top left corner is, in the colliders' space.
    pub origin: Point,
    /// The cells that are only partly filled. One with a whole level top is solid, and any other is a hazard, which no route touches.
    pub cautious: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Coverage {
    solid: f64,
    /// The pieces of the top edge that a solid, and a platform, lies right under.
    tops: [u32; 2],
    has_platform: bool,
    has_hazard: bool,
}

impl Raster {
    /// The grid also takes in the `places`. It is moved down if the floors lie below the lines of the colliders' space, as under tall grass.
    pub fn of(colliders: &[Collider], places: &[Point]) -> Result<Self, Error> {
        let mut insets: BTreeMap<i32, usize> = BTreeMap::new();
        for top in colliders
            .iter()
            .filter(|collider| collider.kind.is_floor())
            .map(|collider| bounds(&collider.corners)[0].y)
        {
            *insets.entry(((top + TOLERANCE).rem_euclid(1.0) * 1024.0) as i32).or_default() += 1;
        }
        let sunken = insets
            .into_iter()
            .map(|(inset, count)| (count, f64::from(inset) / 1024.0 - TOLERANCE))
            .filter(|(_, inset)| *inset > TOLERANCE)
            .max_by_key(|pair| pair.0);
        let mut best = Self::lowered(colliders, places, 0.0)?;
        if let Some((_, inset)) = sunken.filter(|_| !best.cautious.is_empty()) {
            let other = Self::lowered(colliders, places, inset)?;
            // Tiles that only happen to be many must not take the floor from under the first two places, the start and the goal.
            let faults = |raster: &Self| {
                (
                    places.iter().take(2).filter(|place| !raster.has_floor_under(**place)).count(),
                    raster.shunned(),
                )
            };
            best = if faults(&other) < faults(&best) { other } else { best };
        }
        Ok(best)
    }

    /// The cell that feet at a point stand in.
    pub fn cell_at(&self, feet: Point) -> Cell {
        Cell::new(cell_of(feet.x - self.origin.x), cell_of(feet.y - self.origin.y - 0.25))
    }

    fn has_floor_under(&self, feet: Point) -> bool {
        let Cell { x, y } = self.cell_at(feet);
        (y..self.grid.height())
            .map(|y| self.grid.get(x, y))
            .find(|tile| *tile != Tile::Air)
            .is_some_and(Tile::is_floor)
    }

    /// How many floors are lost to caution: such cells with open air above.
    fn shunned(&self) -> usize {
        let is = |cell: &Cell, up: i32, tile| self.grid.get(cell.x, cell.y - up) == tile;
        self.cautious
            .iter()
            .filter(|cell| is(cell, 0, Tile::Hazard) && is(cell, 1, Tile::Air))
            .count()
    }

    fn lowered(colliders: &[Collider], places: &[Point], inset: f64) -> Result<Self, Error> {
        let all: Vec<Point> = colliders
            .iter()
            .flat_map(|collider| bounds(&collider.corners))
            .chain(places.iter().copied())
            .collect();
        let [low, high] = bounds(&all);
        let origin = Point::new(
            low.x.floor() - f64::from(MARGIN),
            (low.y - inset).floor() + inset - f64::from(MARGIN),
        );
        let [width, height] = [
            (high.x - origin.x - TOLERANCE).ceil() + f64::from(MARGIN),
            (high.y - origin.y - TOLERANCE).ceil(),
        ];
        if !Grid::can_be(width - f64::from(2 * MARGIN), height - f64::from(MARGIN))
            || (width + height).is_nan()
        {
            return Err(Error::format(format!(
                "the colliders span {width} by {height} tiles, and a level may have {} by {}: check the tile size, or check a part of the scene",
                Grid::MAX_LENGTH,
                Grid::MAX_BREADTH
            )));
        }
        let mut covers: BTreeMap<Cell, Coverage> = BTreeMap::new();
        for Collider { kind, corners } in colliders {
            let corners: Vec<Point> = corners
                .iter()
                .map(|corner| Point::new(corner.x - origin.x, corner.y - origin.y))
                .collect();
            let [low, high] = bounds(&corners);
            // Only the top of a platform is ever touched.
            let last_row =
                if *kind == Tile::Platform { low.y + TOLERANCE } else { high.y - TOLERANCE };
            for x in cell_of(low.x + TOLERANCE)..=cell_of(high.x - TOLERANCE) {
                (cell_of(low.y + TOLERANCE)..=cell_of(last_row)).for_each(|y| {
                    covers.entry(Cell::new(x, y)).or_default().add(*kind, &corners, Cell::new(x, y))
                });
            }
        }
        let mut raster =
            Self { grid: Grid::new(width as i32, height as i32), origin, cautious: Vec::new() };
        for (cell, cover) in covers {
            let (tile, is_exact) = cover.tile();
            raster.grid.set(cell.x, cell.y, tile);
            raster.cautious.extend((!is_exact).then_some(cell));
        }
        Ok(raster)
    }
}

impl Coverage {
    fn add(&mut self, kind: Tile, corners: &[Point], cell: Cell) {
        let (x, y) = (f64::from(cell.x), f64::from(cell.y));
        let sides = [(1.0, 0.0, x), (-1.0, 0.0, -x - 1.0), (0.0, 1.0, y), (0.0, -1.0, -y - 1.0)];
        let inside = sides.into_iter().fold(corners.to_vec(), |corners, (a, b, c)| {
            clipped(&corners, |point| a * point.x + b * point.y - c)
        });
        let area = edges(&inside)
            .map(|(a, b)| (a.x - x) * (b.y - y) - (b.x - x) * (a.y - y))
            .sum::<f64>()
            .abs()
            / 2.0;
        if area < TOLERANCE * TOLERANCE {
            return;
        }
        let along_top = || edges(&inside).filter(|(a, b)| a.y.max(b.y) < y + TOLERANCE);
        let is_under = |piece: &u32| {
            along_top().any(|(a, b)| {
                (a.x.min(b.x)..=a.x.max(b.x))
                    .contains(&(x + (f64::from(*piece) + 0.5) / f64::from(PIECES)))
            })
        };
        let top: u32 = (0..PIECES).filter(is_under).map(|piece| 1 << piece).sum();
        match kind {
            Tile::Solid => (self.solid, self.tops[0]) = (self.solid + area, self.tops[0] | top),
            Tile::Platform => (self.has_platform, self.tops[1]) = (true, self.tops[1] | top),
            _ => self.has_hazard = true,
        }
    }

    /// With whether that is just what the cell is.
    fn tile(&self) -> (Tile, bool) {
        let [has_solid_top, has_platform_top] = self.tops.map(|top| top.count_ones() == PIECES);
        match self.solid {
            solid if has_solid_top => (Tile::Solid, solid >= 1.0 - TOLERANCE),
            solid if solid > TOLERANCE => (Tile::Hazard, false),
            _ if self.has_hazard => (Tile::Hazard, true),
            _ if has_platform_top => (Tile::Platform, true),
            _ if self.has_platform => (Tile::Hazard, false),
            _ => (Tile::Air, true),
        }
    }
}
