//! Turns a level's collision shapes into cells, exactly.
//!
//! A level has many cells and few different tiles. So each tile is cut into cells only once, and
//! each mixture of shapes that a cell holds is looked at only once.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::LEAST_OVERLAP;
pub use super::cell_contents::stand_in_for;
use super::cell_contents::{Contents, WHOLE};
use super::convex::{NO_AREA, area, box_corners, hull, span_at, within};
use crate::error::Error;
use crate::terrain::{Cell, Grid, Material, Part, Point, TileKind, bounds, cell_of, edges};

/// A corner that is no farther than this from a cell's border is moved onto it, in tiles.
const SNAP: f64 = 0.003;
/// The air around the shapes, so that the grid's sides are no walls to lean on.
const MARGIN: i32 = 2;

/// A convex outline in tiles, and what it is to a player.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// What it does to a body. Of a one-way shape, only the sides that face up count.
    pub material: Material,
    /// Its corners in order.
    pub corners: Vec<Point>,
    /// Whether it stands for the whole of each cell that it reaches into.
    pub fills_cells: bool,
}

/// One of the stamps of a [`Shapes`].
#[derive(Clone, Copy, Debug)]
pub struct StampId(usize);

/// All shapes of a level. A stamp is a set of shapes, such as a tile's, that can be placed many times.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    stamps: Vec<Stamp>,
}

#[derive(Clone, Debug)]
struct Stamp {
    shapes: Vec<Shape>,
    places: Vec<Point>,
}

/// The cells that some shapes make.
#[derive(Clone, Debug)]
pub struct Tracing {
    /// The cells.
    pub grid: Grid,
    /// Where its top left corner is, in the shapes' space.
    pub origin: Point,
    /// The cells that ground or a platform fills only in part.
    pub partial: Vec<Cell>,
}

impl Shape {
    /// One that is just its outline.
    pub fn new(material: Material, corners: Vec<Point>) -> Self {
        Self { material, corners, fills_cells: false }
    }

    /// The same at another place.
    pub fn moved(&self, by: Point) -> Self {
        Self { corners: self.corners.iter().map(|corner| *corner + by).collect(), ..*self }
    }

    /// Its piece in each cell, counted from that cell's corner.
    fn pieces(&self) -> Vec<(Cell, Part)> {
        let snapped = |value: f64| {
            if (value - value.round()).abs() <= SNAP { value.round() } else { value }
        };
        let corners = self.corners.iter().map(|at| Point::new(snapped(at.x), snapped(at.y)));
        let shape = Self { corners: hull(corners.collect()), ..*self };
        if self.material == Material::OneWay {
            shape.tops().iter().flat_map(|line| self.cut(line)).collect()
        } else {
            self.cut(&shape.corners)
        }
    }

    /// Its sides that face up, each from left to right.
    pub fn tops(&self) -> Vec<[Point; 2]> {
        // The outline goes clockwise, so those sides go to the right.
        let outline = hull(self.corners.clone());
        edges(&outline).filter(|(from, to)| to.x > from.x + SNAP).map(Into::into).collect()
    }

    fn cut(&self, outline: &[Point]) -> Vec<(Cell, Part)> {
        let [low, high] = bounds(outline);
        let mut pieces = Vec::new();
        for x in cell_of(low.x)..high.x.ceil() as i32 {
            let strip = [Point::new(x.into(), low.y), Point::new(f64::from(x + 1), high.y)];
            let column = within(outline, strip);
            let [top, bottom] = bounds(&column).map(|corner| corner.y);
            // A line along a border belongs to the cell below it.
            for y in cell_of(top)..(bottom.ceil() as i32).max(cell_of(top) + 1) {
                let cell = Cell::new(x, y);
                let own: Vec<Point> = column.iter().map(|at| *at - cell.corner()).collect();
                let corners = self.piece_of(within(&own, WHOLE));
                pieces.extend(corners.map(|corners| (cell, Part::new(self.material, corners))));
            }
        }
        pieces
    }

    /// None for what is too small to be anything.
    fn piece_of(&self, corners: Vec<Point>) -> Option<Vec<Point>> {
        let [low, high] = bounds(&corners);
        if self.material == Material::OneWay {
            let ends = [low.x, high.x].map(|x| corners.iter().copied().find(|at| at.x == x));
            (high.x - low.x > 1e-6).then(|| ends.into_iter().flatten().collect())
        } else if self.fills_cells {
            ((high.x - low.x).min(high.y - low.y) > LEAST_OVERLAP).then(|| box_corners(WHOLE))
        } else {
            (area(&corners) > NO_AREA).then_some(corners)
        }
    }
}

impl Shapes {
    /// Adds a shape that is there once.
    pub fn add(&mut self, shape: Shape) {
        let stamp = self.add_stamp(vec![shape]);
        self.place(stamp, Point::default());
    }

    /// Adds a stamp that is nowhere yet.
    pub fn add_stamp(&mut self, shapes: Vec<Shape>) -> StampId {
        self.stamps.push(Stamp { shapes, places: Vec::new() });
        StampId(self.stamps.len() - 1)
    }

    /// Puts a copy of a stamp with its origin at a point.
    #[inline]
    pub fn place(&mut self, stamp: StampId, at: Point) {
        self.stamps[stamp.0].places.push(at);
    }

    fn placed(&self) -> impl Iterator<Item = &Stamp> {
        self.stamps.iter().filter(|stamp| !stamp.places.is_empty() && !stamp.shapes.is_empty())
    }

    /// Whether any shape is of a material.
    pub fn has(&self, material: Material) -> bool {
        self.placed().flat_map(|stamp| &stamp.shapes).any(|shape| shape.material == material)
    }

    /// The top left and the bottom right of the box around them all. None if there is no shape.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        let corners: Vec<Point> = self.placed().flat_map(Stamp::bounds).collect();
        (!corners.is_empty()).then(|| bounds(&corners))
    }

    /// How far below the lines of their space most of the floors lie that are not on one.
    fn usual_inset(&self) -> Option<f64> {
        let mut insets: BTreeMap<i32, (usize, f64)> = BTreeMap::new();
        for Stamp { shapes, places } in self.placed() {
            for shape in shapes.iter().filter(|shape| is_ground(shape.material)) {
                let top = bounds(&shape.corners)[0].y;
                for y in places.iter().map(|place| place.y + top) {
                    let inset = y - f64::from(cell_of(y));
                    if (SNAP..1.0 - SNAP).contains(&inset) {
                        insets.entry((inset * 1024.0).round() as i32).or_insert((0, inset)).0 += 1;
                    }
                }
            }
        }
        insets.into_values().max_by_key(|(count, _)| *count).map(|(_, inset)| inset)
    }
}

impl Stamp {
    fn bounds(&self) -> [Point; 2] {
        let corners: Vec<Point> =
            self.shapes.iter().flat_map(|shape| bounds(&shape.corners)).collect();
        let [own, places] = [bounds(&corners), bounds(&self.places)];
        [own[0] + places[0], own[1] + places[1]]
    }
}

pub(super) fn is_ground(material: Material) -> bool {
    matches!(material, Material::Solid | Material::OneWay)
}

/// The sets of parts that cells hold, each with a number. Number 0 is the empty set.
struct Mixtures {
    parts: Vec<Vec<Part>>,
    sums: FxHashMap<[u32; 2], u32>,
}

impl Mixtures {
    const SOLID: u32 = 1;

    fn new() -> Self {
        Self {
            parts: vec![Vec::new(), TileKind::Solid.parts().to_vec()],
            sums: FxHashMap::default(),
        }
    }

    fn add(&mut self, parts: Vec<Part>) -> u32 {
        // The inside of a large polygon is the same in every cell.
        if parts.iter().any(|part| part.material == Material::Solid && area(&part.corners) >= 1.0) {
            return Self::SOLID;
        }
        self.parts.push(parts);
        self.parts.len() as u32 - 1
    }

    fn sum(&mut self, one: u32, other: u32) -> u32 {
        if one == 0 || other == Self::SOLID {
            return other;
        } else if let Some(sum) = self.sums.get(&[one, other]) {
            return *sum;
        }
        let sum = self.add([one, other].map(|id| &self.parts[id as usize][..]).concat());
        self.sums.insert([one, other], sum);
        sum
    }
}

/// The parts that some shapes have in each cell.
fn parts_by_cell(shapes: impl Iterator<Item = Shape>) -> BTreeMap<Cell, Vec<Part>> {
    let mut cells: BTreeMap<Cell, Vec<Part>> = BTreeMap::new();
    for (cell, part) in shapes.flat_map(|shape| shape.pieces()) {
        cells.entry(cell).or_default().push(part);
    }
    cells
}

/// Adds shapes, in the grid's own space, to what its cells hold.
pub(super) fn overlay(grid: &mut Grid, shapes: impl Iterator<Item = Shape>) {
    for (cell, mut parts) in parts_by_cell(shapes) {
        if grid.contains(cell) {
            parts.extend_from_slice(grid.parts_at(cell.x, cell.y));
            Contents::of(&parts).put(grid, cell);
        }
    }
}

impl Tracing {
    /// The grid also takes in the `places`. It is moved down if the floors lie below the lines of
    /// the shapes' space, as under tall grass, and fewer cells are irregular then.
    pub fn of(shapes: &Shapes, places: &[Point]) -> Result<Self, Error> {
        let all: Vec<Point> = shapes.bounds().iter().flatten().chain(places).copied().collect();
        if !all.iter().all(|point| (point.x + point.y).abs() < f64::from(i32::MAX / 2)) {
            return Err(Error::format(
                "a collider or a marker is at no finite place, or very far from the origin: check the scene's transforms",
            ));
        }
        let level = Self::lowered(shapes, bounds(&all), 0.0)?;
        let irregularity = level.irregularity();
        let Some(inset) = (irregularity > 0).then(|| shapes.usual_inset()).flatten() else {
            return Ok(level);
        };
        let lowered = Self::lowered(shapes, bounds(&all), inset).ok();
        Ok(lowered.filter(|lowered| lowered.irregularity() < irregularity).unwrap_or(level))
    }

    /// The cell that feet at a point stand in.
    pub fn cell_at(&self, feet: Point) -> Cell {
        Cell::new(cell_of(feet.x - self.origin.x), cell_of(feet.y - self.origin.y - 0.25))
    }

    /// The same for a thing to pick up, which is taken to be in the middle of its cell. Where a
    /// slope buries that, it is the cell above.
    pub fn open_cell_at(&self, feet: Point) -> Cell {
        let Cell { x, y } = self.cell_at(feet);
        let buries = |part: &Part| {
            part.material == Material::Solid
                && span_at(&part.corners, 0.5)
                    .is_some_and(|[top, bottom]| top < 0.5 && bottom > 0.99)
        };
        let is_buried =
            self.grid.kind_at(x, y).is_shaped() && self.grid.parts_at(x, y).iter().any(buries);
        Cell::new(x, y - i32::from(is_buried))
    }

    /// The number of irregular cells. One whose top is no level floor counts twice.
    fn irregularity(&self) -> usize {
        let is_irregular = |cell: &&Cell| self.grid.kind_at(cell.x, cell.y) == TileKind::Irregular;
        let weight = |cell: &Cell| match stand_in_for(self.grid.parts_at(cell.x, cell.y)) {
            Some(_) => 1,
            None => 2,
        };
        self.partial.iter().filter(is_irregular).map(weight).sum()
    }

    fn lowered(shapes: &Shapes, [low, high]: [Point; 2], inset: f64) -> Result<Self, Error> {
        let margin = f64::from(MARGIN);
        let origin = Point::new(
            (low.x + SNAP).floor() - margin,
            (low.y + SNAP - inset).floor() + inset - margin,
        );
        let width = (high.x - origin.x - SNAP).ceil() + margin;
        let height = (high.y - origin.y - SNAP).ceil();
        if !Grid::can_be(width - 2.0 * margin, height - margin) {
            return Err(Error::format(format!(
                "the colliders span {width} by {height} tiles, and a level may have {} by {}: check the tile size, or check a part of the scene",
                Grid::MAX_LENGTH,
                Grid::MAX_BREADTH
            )));
        }
        let mut grid = Grid::new(width as i32, height as i32);
        let (mixtures, held) = mixtures_in(&grid, origin, shapes);
        let contents: Vec<Contents> =
            mixtures.parts.iter().map(|parts| Contents::of(parts)).collect();
        let mut partial = Vec::new();
        for (column, x) in held.chunks(grid.height().max(1) as usize).zip(0..) {
            for (mixture, y) in column.iter().zip(0..).filter(|(mixture, _)| **mixture != 0) {
                contents[*mixture as usize].put(&mut grid, Cell::new(x, y));
                if grid.kind_at(x, y).is_shaped()
                    && grid.parts_at(x, y).iter().any(|part| is_ground(part.material))
                {
                    partial.push(Cell::new(x, y));
                }
            }
        }
        Ok(Self { grid, origin, partial })
    }
}

/// With the number of each cell's mixture, column after column.
fn mixtures_in(grid: &Grid, origin: Point, shapes: &Shapes) -> (Mixtures, Vec<u32>) {
    let mut mixtures = Mixtures::new();
    let mut held = vec![0; grid.width() as usize * grid.height() as usize];
    for stamp in shapes.placed() {
        // Where in its cell the stamp was placed last, and its pieces for that.
        let mut cut_for: Option<Point> = None;
        let mut pieces: Vec<(Cell, u32)> = Vec::new();
        for at in stamp.places.iter().map(|place| *place - origin) {
            let anchor = Cell::new(cell_of(at.x + 1e-9), cell_of(at.y + 1e-9));
            let offset = at - anchor.corner();
            if cut_for
                .is_none_or(|last| (last.x - offset.x).abs() + (last.y - offset.y).abs() > 1e-9)
            {
                let cells = parts_by_cell(stamp.shapes.iter().map(|shape| shape.moved(offset)));
                pieces =
                    cells.into_iter().map(|(cell, parts)| (cell, mixtures.add(parts))).collect();
                cut_for = Some(offset);
            }
            for (cell, mixture) in pieces.iter().map(|(cell, mixture)| (*cell + anchor, *mixture)) {
                if grid.contains(cell) {
                    let own = &mut held[cell.x as usize * grid.height() as usize + cell.y as usize];
                    *own = mixtures.sum(*own, mixture);
                }
            }
        }
    }
    (mixtures, held)
}
