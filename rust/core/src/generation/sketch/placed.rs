//! Sketches that have a name and a place in a stage.

use super::{Contents, Sketch};
use crate::blueprint::{BeatSpan, Step};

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

impl ProvenPiece {
    pub fn placed(&self, x: i32) -> PlacedBeat {
        let beat = PlacedBeat::new(&self.name, None, x, self.sketch.clone(), Zone::Kept);
        PlacedBeat { contents: self.contents.clone(), ..beat.with_length(self.length) }
    }
}
