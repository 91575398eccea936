//! Ramps, ladders and springs in a sketch.

use super::{Fill, Sketch};
use crate::terrain::TileKind;

/// How steep a ramp is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pitch {
    /// 1 in 2.
    Gentle,
    /// 45°.
    Steep,
}

impl Pitch {
    /// The tiles of one row, from left to right, of a ramp that goes up if `rise` is above 0 and else down.
    pub fn kinds(self, rise: i32) -> &'static [TileKind] {
        match (self, rise > 0) {
            (Self::Gentle, true) => &[TileKind::GentleUpLow, TileKind::GentleUpHigh],
            (Self::Gentle, false) => &[TileKind::GentleDownHigh, TileKind::GentleDownLow],
            (Self::Steep, true) => &[TileKind::RampUp],
            (Self::Steep, false) => &[TileKind::RampDown],
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Gentle { Self::Steep } else { Self::Gentle }
    }

    /// The number of columns of a ramp that gains `rise`.
    pub fn length(self, rise: i32) -> i32 {
        rise.abs() * self.kinds(rise).len() as i32
    }

    /// Each column of a ramp between two heights: the height of the ground under it, and its tile.
    pub fn columns(self, [from, to]: [i32; 2]) -> impl Iterator<Item = (i32, TileKind)> {
        let rise = to - from;
        let ground = move |row: i32| if rise > 0 { from + row } else { from - row - 1 };
        (0..rise.abs())
            .flat_map(move |row| self.kinds(rise).iter().map(move |kind| (ground(row), *kind)))
    }
}

impl Sketch {
    /// Adds the columns of a ramp between two heights. Ground at the second has to follow.
    pub fn ramp(self, pitch: Pitch, heights: [i32; 2]) -> Self {
        pitch.columns(heights).fold(self, |sketch, (ground, kind)| {
            let x = sketch.width();
            sketch.floor(1, ground).tile(kind, x, ground)
        })
    }

    /// A ladder between two heights, with a top to stand on.
    pub fn ladder(self, x: i32, [foot, top]: [i32; 2]) -> Self {
        self.hanging_ladder(x, [foot, top - 1]).tile(TileKind::LadderTop, x, top - 1)
    }

    /// One with no top.
    pub fn hanging_ladder(self, x: i32, heights: [i32; 2]) -> Self {
        self.slab(Fill::Tile(TileKind::Ladder), x, 1, heights)
    }

    /// A spring on a floor of `height`.
    pub fn spring(self, x: i32, height: i32) -> Self {
        self.tile(TileKind::Spring, x, height)
    }

    fn tile(self, kind: TileKind, x: i32, underside: i32) -> Self {
        self.slab(Fill::Tile(kind), x, 1, [underside, underside + 1])
    }

    /// The kind and the column of each of its ramps, ladders and springs.
    pub fn tiles(&self) -> impl Iterator<Item = (TileKind, i32)> {
        self.slabs.iter().filter_map(|slab| match slab.fill {
            Fill::Tile(kind) => Some((kind, slab.x)),
            _ => None,
        })
    }

    /// The same with its ladders and springs taken out.
    pub fn without_lifts(&self) -> Self {
        let mut bare = self.clone();
        bare.slabs
            .retain(|slab| !matches!(slab.fill, Fill::Tile(kind) if kind.ramp_heights().is_none()));
        bare
    }
}
