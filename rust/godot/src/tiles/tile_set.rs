//! Reads a TileSet: its tiles and terrains. Nothing here changes one.

use foothold_core::Cell;
use foothold_core::autotile::{CORNERS, Neighbours, Piece, SIDES};
use foothold_core::look::LayerTile;
use godot::classes::tile_set::{CellNeighbor, TerrainMode, TileShape};
use godot::classes::{TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;

/// Why a TileSet, or a tile or terrain of it, can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TileSetError {
    #[error("the TileSet has no atlas with the ID {id}: correct source_id")]
    NoAtlas { id: i32 },
    #[error("atlas {id} of the TileSet has no texture: assign one there")]
    NoTexture { id: i32 },
    #[error("the TileSet has no {tile}: correct atlas_coords or alternative_tile")]
    NoTile { tile: TileId },
    #[error(
        "the TileSet is {shape}, and Foothold builds side-on stages from square or rectangular tiles: use a TileSet whose Tile Shape is Square"
    )]
    NotSquare { shape: &'static str },
    #[error(
        "the TileSet has no terrain {terrain} in terrain set {set}: correct terrain and terrain_set"
    )]
    NoTerrain { terrain: i32, set: i32 },
    #[error(
        "terrain {terrain} has no tile with a texture and a probability above 0: paint it in the TileSet, or assign its atlas a texture"
    )]
    EmptyTerrain { terrain: i32 },
    #[error(
        "the TileSet has no tile that could be ground: add an atlas with a texture and tiles to it"
    )]
    NoGround,
}

/// In the order of the core's neighbour bits.
const PEERING: [CellNeighbor; 8] = [
    CellNeighbor::TOP_SIDE,
    CellNeighbor::TOP_RIGHT_CORNER,
    CellNeighbor::RIGHT_SIDE,
    CellNeighbor::BOTTOM_RIGHT_CORNER,
    CellNeighbor::BOTTOM_SIDE,
    CellNeighbor::BOTTOM_LEFT_CORNER,
    CellNeighbor::LEFT_SIDE,
    CellNeighbor::TOP_LEFT_CORNER,
];

/// A tile of a TileSet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId {
    pub source: i32,
    pub atlas: Vector2i,
    pub alternative: i32,
}

impl std::fmt::Display for TileId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "tile {} of source {}", self.atlas, self.source)?;
        if self.alternative != 0 {
            write!(out, ", alternative {}", self.alternative)
        } else {
            Ok(())
        }
    }
}

impl From<LayerTile> for TileId {
    fn from(LayerTile { source, atlas, alternative, .. }: LayerTile) -> Self {
        Self { source, atlas: Vector2i::new(atlas.x, atlas.y), alternative }
    }
}

impl TileId {
    /// The bits of `alternative` that flip or transpose a cell.
    pub const FLIP_H: i32 = 1 << 12;
    pub const FLIP_V: i32 = 1 << 13;
    pub const TRANSPOSE: i32 = 1 << 14;
    pub const TRANSFORMS: i32 = Self::FLIP_H | Self::FLIP_V | Self::TRANSPOSE;

    pub fn in_layer(self, layer: usize) -> LayerTile {
        let Self { source, atlas, alternative } = self;
        LayerTile { layer, source, atlas: Cell::new(atlas.x, atlas.y), alternative }
    }

    pub fn upright(self) -> Self {
        Self { alternative: self.alternative & !Self::TRANSFORMS, ..self }
    }

    /// Its data, whether or not it can be drawn.
    pub fn existing_data(self, tiles: &Gd<TileSet>) -> Option<Gd<TileData>> {
        let atlas = atlas(tiles, self.source)?;
        let alternative = self.alternative & !Self::TRANSFORMS;
        let exists =
            atlas.has_tile(self.atlas) && atlas.has_alternative_tile(self.atlas, alternative);
        exists.then(|| atlas.get_tile_data(self.atlas, alternative))?
    }

    /// How its cell flips and transposes it.
    pub fn transform(self) -> Transform2D {
        let sign = |flag: i32| if self.alternative & flag == 0 { 1.0 } else { -1.0 };
        let turned = match self.alternative & Self::TRANSPOSE {
            0 => Transform2D::IDENTITY,
            _ => Transform2D::from_cols(Vector2::DOWN, Vector2::RIGHT, Vector2::ZERO),
        };
        turned.scaled(Vector2::new(sign(Self::FLIP_H), sign(Self::FLIP_V)))
    }

    /// Its data, or why it can't be painted.
    pub fn data(self, tiles: &Gd<TileSet>) -> Result<Gd<TileData>, TileSetError> {
        let source = self.source;
        let atlas = atlas(tiles, source).ok_or(TileSetError::NoAtlas { id: source })?;
        if atlas.get_texture().is_none() {
            return Err(TileSetError::NoTexture { id: source });
        }
        self.existing_data(tiles).ok_or(TileSetError::NoTile { tile: self })
    }
}

/// Refuses a TileSet whose cells are not rectangles in rows and columns.
pub fn check_shape(tiles: &Gd<TileSet>) -> Result<(), TileSetError> {
    let shape = match tiles.get_tile_shape() {
        TileShape::SQUARE => return Ok(()),
        TileShape::ISOMETRIC => "isometric",
        TileShape::HEXAGON => "hexagonal",
        _ => "half-offset",
    };
    Err(TileSetError::NotSquare { shape })
}

pub fn atlas(tiles: &Gd<TileSet>, source: i32) -> Option<Gd<TileSetAtlasSource>> {
    tiles.has_source(source).then(|| tiles.get_source(source)?.try_cast().ok())?
}

/// The tiles of one source, with their alternatives. A source with no texture has none.
pub fn tiles_of(tiles: &Gd<TileSet>, source: i32) -> Vec<(TileId, Gd<TileData>)> {
    let Some(atlas) = atlas(tiles, source).filter(|atlas| atlas.get_texture().is_some()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for at in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
        for index in 0..atlas.get_alternative_tiles_count(at) {
            let alternative = atlas.get_alternative_tile_id(at, index);
            found.extend(
                atlas
                    .get_tile_data(at, alternative)
                    .map(|data| (TileId { source, atlas: at, alternative }, data)),
            );
        }
    }
    found
}

pub fn all_tiles(tiles: &Gd<TileSet>) -> Vec<(TileId, Gd<TileData>)> {
    (0..tiles.get_source_count())
        .flat_map(|index| tiles_of(tiles, tiles.get_source_id(index)))
        .collect()
}

/// A tile's custom data in one layer, if that is text.
pub fn custom_text(data: &Gd<TileData>, layer: i32) -> GString {
    data.get_custom_data_by_layer_id(layer).try_to_relaxed().unwrap_or_default()
}

/// The tiles of a terrain, by their peering bits. Godot's own solver is far slower, and not
/// repeatable.
#[derive(Clone)]
pub struct TerrainTiles {
    pub pieces: Vec<Piece<TileId>>,
    /// The neighbours that its mode matches.
    pub compared: Neighbours,
}

pub fn terrain(tiles: &Gd<TileSet>, set: i32, terrain: i32) -> Result<TerrainTiles, TileSetError> {
    if !(0..tiles.get_terrain_sets_count()).contains(&set)
        || !(0..tiles.get_terrains_count(set)).contains(&terrain)
    {
        return Err(TileSetError::NoTerrain { terrain, set });
    }
    let compared = match tiles.get_terrain_set_mode(set) {
        TerrainMode::CORNERS => CORNERS,
        TerrainMode::SIDES => SIDES,
        _ => Neighbours::MAX,
    };
    let mut pieces = Vec::new();
    let mut transitions = Vec::new();
    for (tile, data) in all_tiles(tiles) {
        if data.get_terrain() == terrain
            && data.get_terrain_set() == set
            && data.get_probability() > 0.0
        {
            let peers: [i32; 8] = std::array::from_fn(|bit| {
                if compared & 1 << bit == 0 {
                    -1
                } else {
                    data.get_terrain_peering_bit(PEERING[bit])
                }
            });
            let joins = (0..8).map(|bit| u8::from(peers[bit] == terrain) << bit).sum();
            let meets_another = peers.iter().any(|peer| ![-1, terrain].contains(peer));
            let piece = Piece { tile, joins, weight: data.get_probability().into() };
            if meets_another {
                transitions.push(piece);
            } else {
                pieces.push(piece);
            }
        }
    }
    // A TileSet may have a terrain for its air too. Then every edge tile is a transition to that
    // terrain, and is needed.
    if pieces.iter().all(|piece| piece.joins == compared) {
        pieces.append(&mut transitions);
    }
    if pieces.is_empty() {
        return Err(TileSetError::EmptyTerrain { terrain });
    }
    Ok(TerrainTiles { pieces, compared })
}
