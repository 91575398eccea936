//! Learns how an author paints from their levels, and paints other maps in the same way.
//!
//! It knows tiles only by their numbers and by a few facts about each. Nothing here changes a map's cells.

mod backdrop;
mod examples;
mod kinds;
mod ornaments;
mod prizes;
mod statistics;
mod study;
mod survey;
mod themes;

use serde::{Deserialize, Serialize};

use crate::autotile::{Neighbours, Piece};
use crate::terrain::Cell;
pub use backdrop::Backdrop;
pub use examples::{Examples, Spot, ground_spots, joins_in_full};
pub use ornaments::{Anchor, Footprint, Stamp, strew};
pub use prizes::{cells_on_the_route, leading_to};
pub use survey::{Role, Survey};
pub use themes::{Learned, Theme, learn};

/// SavedMotif looks are newer than format 1.
const FORMAT_VERSION: u32 = 2;

/// A tile in one of a level's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 5]", into = "[i32; 5]")]
pub struct LayerTile {
    /// The index of the layer.
    pub layer: usize,
    /// The number of its atlas.
    pub source: i32,
    /// Its place in the atlas.
    pub atlas: Cell,
    /// Its alternative, with the bits that flip it.
    pub alternative: i32,
}

impl LayerTile {
    /// The bit of `alternative` that flips a tile from left to right.
    const FLIP_H: i32 = 1 << 12;

    fn mirrored(self) -> Self {
        Self { alternative: self.alternative ^ Self::FLIP_H, ..self }
    }

    /// Whether the two lie within a few tiles of each other in one atlas, as the parts of one material do.
    fn is_drawn_near(self, other: Self) -> bool {
        let apart = self.atlas - other.atlas;
        (self.layer, self.source) == (other.layer, other.source)
            && apart.x.abs().max(apart.y.abs()) <= 2
    }
}

impl From<[i32; 5]> for LayerTile {
    fn from([layer, source, x, y, alternative]: [i32; 5]) -> Self {
        Self { layer: layer as usize, source, atlas: Cell::new(x, y), alternative }
    }
}

impl From<LayerTile> for [i32; 5] {
    fn from(tile: LayerTile) -> Self {
        [tile.layer as i32, tile.source, tile.atlas.x, tile.atlas.y, tile.alternative]
    }
}

/// What a tile is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// The player passes through it, and nothing happens.
    Scenery,
    /// It blocks, as a box or as one side of an outlined block.
    Solid,
    /// It has a level top that can be jumped through.
    OneWay,
    /// It blocks, but could not stand in for a box: a slope, a belt, or a tile that is larger than its cell.
    Irregular,
    /// It hurts.
    Hazard,
    /// It has a meaning that generated maps lack, as water and ladders do, or it marks a place for the game's scripts.
    Special,
}

/// What is known of a tile that a level uses.
#[derive(Clone, Copy, Debug)]
pub struct TileFacts {
    /// The tile.
    pub tile: LayerTile,
    /// What it is to the player.
    pub nature: Nature,
    /// How far below the cell's top its collision begins, in tiles.
    pub inset: f32,
    /// Whether its image fills most of its cell.
    pub is_dense: bool,
    /// Whether its image reaches its left side, and its right side.
    pub reaches_sides: [bool; 2],
    /// The top left and the bottom right cell that its image covers, counted from its own.
    pub extent: [Cell; 2],
    /// The index of its terrain.
    pub terrain: Option<usize>,
}

/// A terrain of a tile set, which fills in where a level shows no example.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Its tiles.
    pub pieces: Vec<Piece<LayerTile>>,
    /// The neighbours that its mode matches.
    pub compared: Neighbours,
}

/// The layers of one level that lie on its grid.
#[derive(Clone, Debug, Default)]
pub struct PaintedLevel {
    /// Each painted cell, with the index of its tile's facts. A cell comes once for each layer.
    pub cells: Vec<(Cell, usize)>,
    /// Where the player begins, which may be above the floor.
    pub start: Option<Cell>,
}

/// One thing that was learned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    /// How ground, platforms or hazards are tiled.
    Examples(Examples),
    /// A thing of one or more tiles.
    Stamp(Stamp),
    /// A picture behind the level.
    Backdrop(Backdrop),
}

#[derive(Serialize, Deserialize)]
struct SavedMotif {
    format_version: u32,
    motif: Motif,
}

impl Motif {
    /// The form that is saved.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&SavedMotif { format_version: FORMAT_VERSION, motif: self.clone() })
            .unwrap_or_default()
    }

    /// Reads what `to_json` wrote. The error says what is wrong with the text.
    pub fn from_json(text: &str) -> Result<Self, String> {
        let saved: SavedMotif = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let is_whole = match &saved.motif {
            Self::Examples(examples) => examples.is_whole(),
            Self::Stamp(stamp) => stamp.is_whole(),
            Self::Backdrop(backdrop) => backdrop.is_whole(),
        };
        if saved.format_version != FORMAT_VERSION {
            Err(format!("it has format {}", saved.format_version))
        } else if is_whole {
            Ok(saved.motif)
        } else {
            Err("its parts do not fit together".into())
        }
    }

    /// Each tile that it may paint, the most typical one first.
    pub fn tiles(&self) -> Vec<LayerTile> {
        match self {
            Self::Examples(examples) => examples.tiles(),
            Self::Stamp(stamp) => stamp.tiles.iter().map(|(_, tile)| *tile).collect(),
            Self::Backdrop(backdrop) => backdrop.palette.clone(),
        }
    }
}
