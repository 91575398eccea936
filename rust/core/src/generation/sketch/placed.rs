//! Sketches that have a name and a place in a stage.

use super::{Contents, Sketch};
use crate::blueprint::{BeatSpan, Step};
use crate::terrain::Cell;

/// What may be put on a beat afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// Anything.
    Open,
    /// Enemies before anywhere else, and no obstacles.
    Lair,
    /// Enemies on its wide floors only.
    Challenge,
    /// Nothing that hurts.
    Calm,
    /// Nothing that hurts, and a checkpoint before anywhere else.
    Haven,
    /// Nothing: a designer drew it or locked it.
    Kept,
}

impl Zone {
    pub fn takes_enemies(self) -> bool {
        matches!(self, Self::Open | Self::Lair | Self::Challenge)
    }
}

#[derive(Clone)]
pub(crate) struct PlacedBeat {
    /// The beats that it stands for. There is one, unless it is a run of locked sections.
    pub spans: Vec<BeatSpan>,
    pub x: i32,
    pub sketch: Sketch,
    pub zone: Zone,
    pub contents: Contents,
}

impl PlacedBeat {
    pub fn new(name: &str, step: Option<Step>, x: i32, sketch: Sketch, zone: Zone) -> Self {
        let spans = vec![BeatSpan { name: name.to_owned(), step, x, width: sketch.width() }];
        Self { spans, x, sketch, zone, contents: Contents::default() }
    }

    /// For a storey of a tower, whose length is its height.
    pub fn with_length(mut self, tiles: i32) -> Self {
        self.spans[0].width = tiles;
        self
    }

    /// The same with a sketch in which everything has moved `by` some cells.
    fn with_sketch(mut self, sketch: Sketch, by: Cell) -> Self {
        self.contents = self.contents.moved(by);
        self.spans[0].width = sketch.width();
        Self { sketch, ..self }
    }

    /// Without up to so many of its first columns, as far as they are bare and level.
    pub fn trimmed(mut self, most: i32) -> Self {
        let whole = self.sketch.width();
        let sketch = std::mem::take(&mut self.sketch).trimmed(most);
        let lost = whole - sketch.width();
        self.with_sketch(sketch, Cell::new(-lost, 0))
    }

    /// With a step up or down to its first column.
    pub fn raised(mut self, up: i32) -> Self {
        let sketch = std::mem::take(&mut self.sketch).raised(up);
        self.with_sketch(sketch, Cell::new(0, -up))
    }

    /// Gives up its last column, which must be bare.
    pub fn shorten(&mut self) {
        self.sketch.ground.pop();
        let width = self.sketch.width();
        self.spans[0].width = width;
        self.sketch.slabs.iter_mut().for_each(|slab| slab.width = slab.width.min(width - slab.x));
    }

    pub fn end(&self) -> i32 {
        self.spans.last().map_or(self.x, |span| span.x + span.width)
    }
}

/// A hand-made piece that holds, in the form in which a stage takes it.
#[derive(Clone)]
pub(crate) struct ProvenPiece {
    pub name: String,
    pub weight: f64,
    /// Where it begins, if it has a fixed place.
    pub place: Option<i32>,
    /// The tiles of the stage's length that it takes.
    pub length: i32,
    pub sketch: Sketch,
    pub contents: Contents,
}

/// One of a style's own beats.
#[derive(Clone)]
pub(crate) struct ProvenBeat {
    pub weight: f64,
    /// Each has the difficulty that it suits. There is at least one.
    pub drawings: Vec<(f64, ProvenPiece)>,
}

impl ProvenPiece {
    pub fn placed(&self, x: i32) -> PlacedBeat {
        let beat = PlacedBeat::new(&self.name, None, x, self.sketch.clone(), Zone::Kept);
        PlacedBeat { contents: self.contents.clone(), ..beat.with_length(self.length) }
    }
}
