//! Describes the tiles of some levels to the core.

use std::collections::HashMap;

use foothold_core::Cell;
use foothold_core::autotile::Piece;
use foothold_core::autotile::guess::Outline;
use foothold_core::look::{LayerTile, Nature, PaintedLevel, Terrain, Theme, TileFacts};
use godot::classes::{Area2D, Image, ProjectSettings, TileData, TileMapLayer, TileSet};
use godot::prelude::*;

use super::kinds::{COLLECTIBLE_WORDS, GOAL_WORDS};
use super::scan::{Scan, cell_of, collides};
use super::scripts::{has_word, words_in, words_of};
use crate::catalog::Slot;
use crate::catalog::layer::{FootholdLearnedLayer, holder_of, is_shown};
use crate::engine::all_under;
use crate::scenes::measure::own_mask;
use crate::tiles::cells::cells_in;
use crate::tiles::names::{
    LADDER_WORDS, SPRING_WORDS, art_names, custom_names, has_any, is_tile_called, names_a_hazard,
    names_no_ground,
};
use crate::tiles::physics::{Collision, solid_layers};
use crate::tiles::swatches::pixels_of;
use crate::tiles::tile_set;
use crate::tiles::tile_set::TileId;

#[derive(Clone, Copy, PartialEq)]
struct TerrainId {
    layer: usize,
    set: i32,
    number: i32,
}

struct TileDetails {
    top_colour: Color,
    /// Its index among the markers, if it is one.
    marker: Option<usize>,
    /// `Ladder` or `Spring`, if it is one.
    fixture: Option<Slot>,
}

/// A tile's image is looked at in so many rows and columns.
pub(super) const SAMPLES: i32 = 8;

/// A tile that the game's scripts turn into a collectible or into the goal.
pub struct MarkerTile {
    pub slot: Slot,
    pub tile: LayerTile,
    pub name: String,
    /// Each with the index of its level.
    pub cells: Vec<(usize, Cell)>,
}

#[derive(Default)]
pub struct Tiles {
    pub layers: Vec<Gd<FootholdLearnedLayer>>,
    pub markers: Vec<MarkerTile>,
    /// For each layer, the physics layers on which its tiles block the player.
    pub(super) solid_layers: Vec<u32>,
    pub(super) levels: Vec<PaintedLevel>,
    pub(super) facts: Vec<TileFacts>,
    pub(super) terrains: Vec<Terrain>,
    /// In the order of `terrains`.
    terrain_ids: Vec<(TerrainId, String)>,
    /// In the order of `facts`.
    details: Vec<TileDetails>,
    indices: HashMap<LayerTile, usize>,
    images: HashMap<InstanceId, Option<Gd<Image>>>,
}

/// What is the same for all the tiles of one layer.
struct Context {
    index: usize,
    tiles: Gd<TileSet>,
    /// The physics layers that block the player, and those in which it looks for harm.
    solid: u32,
    harmful: u32,
    collides: bool,
    is_shown: bool,
    is_named_a_hazard: bool,
    /// The words of its name and of its groups, unless it is the ground.
    name: GString,
    /// Whether the names of its images tell tiles apart. That of a lava level's whole sheet does
    /// not.
    heeds_art_names: bool,
    is_the_ground: bool,
}

impl Tiles {
    pub fn read(scans: &[Scan]) -> Self {
        let mut read = Self::default();
        for (level, scan) in scans.iter().enumerate() {
            let mut painted = PaintedLevel { cells: Vec::new(), start: scan.start_cell() };
            for layer in &scan.layers {
                let data = layer.get_tile_map_data_as_array();
                let cells: Vec<(Cell, TileId)> = cells_in(&data).collect();
                let Some(context) = read.context_of(layer, scan, &cells) else { continue };
                let shift = scan.shift_of(layer).0;
                for (cell, tile) in cells {
                    let Some(index) = read.index_of(tile, &context) else { continue };
                    painted.cells.push((cell + shift, index));
                    if let Some(marker) = read.details[index].marker {
                        read.markers[marker].cells.push((level, cell + shift));
                    }
                }
            }
            read.levels.push(painted);
        }
        read
    }

    fn context_of(
        &mut self,
        layer: &Gd<TileMapLayer>,
        scan: &Scan,
        cells: &[(Cell, TileId)],
    ) -> Option<Context> {
        let tiles = layer.get_tile_set().filter(|_| !cells.is_empty())?;
        let learned = FootholdLearnedLayer::of(layer, &scan.level, scan.shift_of(layer).1);
        let is_the_same = |known: &Gd<FootholdLearnedLayer>| {
            known.bind().layer_path == learned.bind().layer_path && known.bind().suits(layer)
        };
        let index = self.layers.iter().position(is_the_same).unwrap_or(self.layers.len());
        if index == self.layers.len() {
            self.layers.push(learned);
        }
        let player = scan.player.clone().map(Gd::upcast::<Node>);
        let words =
            [words_of(&holder_of(layer).upcast()), words_of(&layer.clone().upcast())].concat();
        let is_named = |(_, tile): &&(Cell, TileId)| {
            tile.existing_data(&tiles)
                .is_some_and(|data| art_names(&tiles, *tile, &data).iter().any(names_no_ground))
        };
        let sample = || cells.iter().step_by(cells.len().div_ceil(32));
        let is_the_ground = *layer == scan.ground;
        // A player that has no shapes on a TileSet's layers passes through all of its tiles.
        let mask = player.as_ref().and_then(own_mask);
        let solid = mask.filter(|_| !is_the_ground).unwrap_or_else(|| solid_layers(&tiles, mask));
        if index == self.solid_layers.len() {
            self.solid_layers.push(if collides(layer) { solid } else { 0 });
        }
        Some(Context {
            index,
            solid,
            name: if is_the_ground { GString::new() } else { GString::from(&words.join("_")) },
            harmful: harmful_layers(player.as_ref()),
            collides: collides(layer),
            is_shown: is_shown(&layer.clone().upcast()),
            is_named_a_hazard: !is_the_ground
                && words.iter().any(|word| names_a_hazard(&word.into())),
            heeds_art_names: !is_the_ground
                || 2 * sample().filter(is_named).count() < sample().count(),
            is_the_ground,
            tiles,
        })
    }

    /// None for a tile that is not in an atlas.
    fn index_of(&mut self, tile: TileId, context: &Context) -> Option<usize> {
        let key = tile.in_layer(context.index);
        if let Some(index) = self.indices.get(&key) {
            return Some(*index);
        }
        let tiles = &context.tiles;
        let data = tile.existing_data(&context.tiles)?;
        let shape = Collision::of_tile(tiles, tile, context.solid);
        let extent = extent_of(tile, tiles, &data);
        let is_large = tile_set::atlas(tiles, tile.source)?.get_tile_size_in_atlas(tile.atlas)
            != Vector2i::ONE;
        let custom = custom_names(tiles, &data);
        let art = Some(art_names(tiles, tile, &data))
            .filter(|_| context.heeds_art_names)
            .unwrap_or_default();
        let names = || custom.iter().chain(&art);
        let polygons = if context.collides { tile.polygons(tiles) } else { Vec::new() };
        let blocks = context.collides && shape.layers != 0;
        let is_a_slope = || {
            let size = tiles.get_tile_size().to_vector2();
            let own = polygons.iter().filter(|polygon| polygon.layers & context.solid != 0);
            shape.rough_outline == Outline::Other
                && has_a_slope(own.map(|polygon| {
                    polygon.points.as_slice().iter().map(|point| *point / size).collect()
                }))
        };
        let words: Vec<String> = custom.iter().flat_map(words_in).collect();
        let marks = if blocks {
            None
        } else if has_word(&words, &GOAL_WORDS) {
            Some(Slot::Goal)
        } else {
            has_word(&words, &COLLECTIBLE_WORDS).then_some(Slot::Collectible)
        };
        let is_called = |words: &[&str]| {
            has_any(&context.name, words) || is_tile_called(tiles, tile, &data, words)
        };
        let fixture = if is_called(&LADDER_WORDS) {
            Some(Slot::Ladder)
        } else {
            is_called(&SPRING_WORDS).then_some(Slot::Spring)
        };
        let nature = if context.is_named_a_hazard
            || names().any(names_a_hazard)
            || (!blocks && polygons.iter().any(|polygon| polygon.layers & context.harmful != 0))
        {
            Nature::Hazard
        } else if marks.is_some()
            || (fixture.is_some() && !blocks)
            || (!blocks
                && (!polygons.is_empty() || !context.is_shown || names().any(names_no_ground)))
        {
            Nature::Special
        } else if !blocks {
            Nature::Scenery
        } else if !context.is_the_ground && names().any(names_no_ground) {
            Nature::Special
        } else if shape.carries
            || fixture == Some(Slot::Spring)
            || is_large
            || is_a_slope()
            || shape.bounds.size.x.max(shape.bounds.size.y) < 0.7
        {
            Nature::Irregular
        } else if shape.is_one_way {
            Nature::OneWay
        } else {
            Nature::Solid
        };
        let samples = self.samples_of(tile, tiles).unwrap_or_default();
        let is_opaque = |colour: &&Color| colour.a > 0.5;
        let reaches = |column: i32| {
            samples.is_empty()
                || samples
                    .iter()
                    .skip(column as usize)
                    .step_by(SAMPLES as usize)
                    .any(|colour| is_opaque(&colour))
        };
        let mut reaches_sides = [reaches(0), reaches(SAMPLES - 1)];
        if (tile.alternative & TileId::FLIP_H != 0) != data.get_flip_h() {
            reaches_sides.reverse();
        }
        let top: Vec<&Color> =
            samples.iter().filter(is_opaque).take(2 * SAMPLES as usize).collect();
        let colour = top.iter().fold(Color::TRANSPARENT_BLACK, |sum, colour| sum + **colour)
            * (1.0 / top.len().max(1) as f32);
        let terrain = self.terrain_of(&data, context).filter(|_| blocks);
        let is_dense = 10 * samples.iter().filter(is_opaque).count() >= 7 * samples.len().max(1);
        // A shape that begins within a tenth of a tile of the top was meant to begin at the top.
        let inset = Some(shape.bounds.position.y)
            .filter(|top| blocks && (0.1..0.9).contains(top))
            .unwrap_or(shape.inset);
        self.facts.push(TileFacts {
            tile: key,
            nature,
            inset,
            is_dense,
            reaches_sides,
            extent,
            terrain,
        });
        let marker = marks.filter(|_| nature == Nature::Special).map(|slot| {
            self.markers.push(MarkerTile {
                slot,
                tile: key,
                name: words.first().cloned().unwrap_or_default(),
                cells: Vec::new(),
            });
            self.markers.len() - 1
        });
        self.details.push(TileDetails { top_colour: colour, marker, fixture });
        self.indices.insert(key, self.facts.len() - 1);
        Some(self.facts.len() - 1)
    }

    /// `Ladder` or `Spring`, if the tile with some facts is one.
    pub(super) fn fixture_of(&self, facts: usize) -> Option<Slot> {
        self.details[facts].fixture
    }

    /// Colours of its image, row after row, from side to side.
    pub(super) fn samples_of(&mut self, tile: TileId, tiles: &Gd<TileSet>) -> Option<Vec<Color>> {
        let atlas = tile_set::atlas(tiles, tile.source)?;
        let texture = atlas.get_texture()?;
        let image = self
            .images
            .entry(texture.instance_id())
            .or_insert_with(|| pixels_of(&texture))
            .as_ref()?;
        let region = atlas.get_tile_texture_region(tile.atlas);
        let at = |x: i32, y: i32| {
            region.position + (region.size - Vector2i::ONE) * Vector2i::new(x, y) / (SAMPLES - 1)
        };
        let is_inside =
            region.has_area() && Rect2i::new(Vector2i::ZERO, image.get_size()).encloses(region);
        is_inside.then(|| {
            (0..SAMPLES)
                .flat_map(|y| (0..SAMPLES).map(move |x| (x, y)))
                .map(|(x, y)| image.get_pixelv(at(x, y)))
                .collect()
        })
    }

    fn terrain_of(&mut self, data: &Gd<TileData>, context: &Context) -> Option<usize> {
        let set = data.get_terrain_set();
        let number = Some(data.get_terrain()).filter(|number| *number >= 0)?;
        let id = TerrainId { layer: context.index, set, number };
        if let Some(index) = self.terrain_ids.iter().position(|known| known.0 == id) {
            return Some(index);
        }
        let terrain = tile_set::terrain(&context.tiles, set, number).ok()?;
        let is_a_box = |piece: &&Piece<TileId>| {
            let shape = Collision::of_tile(&context.tiles, piece.tile, context.solid);
            shape.rough_outline != Outline::Other
                || shape.bounds.area() > 0.8
                    && !has_a_slope(piece.tile.polygons(&context.tiles).iter().map(|polygon| {
                        polygon
                            .points
                            .as_slice()
                            .iter()
                            .map(|point| *point / context.tiles.get_tile_size().to_vector2())
                            .collect()
                    }))
        };
        let piece_of = |piece: &Piece<TileId>| Piece {
            tile: piece.tile.in_layer(context.index),
            joins: piece.joins,
            weight: piece.weight,
        };
        self.terrains.push(Terrain {
            pieces: terrain.pieces.iter().filter(is_a_box).map(piece_of).collect(),
            compared: terrain.compared,
        });
        self.terrain_ids.push((id, context.tiles.get_terrain_name(set, number).to_string()));
        Some(self.terrains.len() - 1)
    }

    /// A theme is called by its terrain, or else by the colour of its top.
    pub(super) fn names_of(&self, themes: &[Theme]) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for theme in themes {
            let of_terrain =
                theme.terrain.map(|terrain| self.terrain_ids[terrain].1.trim().to_lowercase());
            let of_colour = || {
                let top =
                    theme.ground.tiles().iter().find_map(|tile| self.indices.get(tile).copied());
                colour_name(top.map_or(Color::GRAY, |index| self.details[index].top_colour))
                    .to_owned()
            };
            let name = of_terrain
                .filter(|name| !name.is_empty() && !name.starts_with("terrain "))
                .unwrap_or_else(of_colour);
            let numbered = (2..).map(|number| format!("{name} {number}"));
            let free =
                std::iter::once(name.clone()).chain(numbered).find(|name| !names.contains(name));
            names.extend(free);
        }
        names
    }
}

/// The physics layers that the player's hurt box looks at, and those that the project names like
/// hazards.
pub fn harmful_layers(player: Option<&Gd<Node>>) -> u32 {
    let areas: Vec<Gd<Area2D>> = player.map(|player| all_under(player)).unwrap_or_default();
    let is_a_hurt_box = |area: &&Gd<Area2D>| {
        let words = words_of(&(*area).clone().upcast());
        words.iter().any(|word| names_a_hazard(&word.into()))
            || has_word(&words, &["hit", "hitbox", "trap"])
    };
    let is_named = |bit: &u32| {
        let setting = format!("layer_names/2d_physics/layer_{}", bit + 1);
        names_a_hazard(&ProjectSettings::singleton().get_setting(&setting).stringify())
    };
    let named = (0..32).filter(is_named).fold(0, |layers, bit| layers | 1 << bit);
    areas
        .iter()
        .filter(is_a_hurt_box)
        .fold(named, |layers, area| layers | area.get_collision_mask())
}

/// Whether one of a tile's convex parts has a long slanted side that no other shares. The points
/// are in tiles.
fn has_a_slope(parts: impl Iterator<Item = Vec<Vector2>>) -> bool {
    let sides_of = |points: Vec<Vector2>| {
        (0..points.len()).map(move |index| (points[index], points[(index + 1) % points.len()]))
    };
    let sides: Vec<(Vector2, Vector2)> = parts.flat_map(sides_of).collect();
    sides.iter().any(|(from, to)| {
        let Vector2 { x, y } = (*to - *from).abs();
        x.min(y) >= 0.2 && x.max(y) >= 0.45 && !sides.contains(&(*to, *from))
    })
}

/// The top left and the bottom right cell that a tile's image covers, counted from its own.
fn extent_of(tile: TileId, tiles: &Gd<TileSet>, data: &Gd<TileData>) -> [Cell; 2] {
    const OVERLAP: f32 = 0.3;
    let size = tile_set::atlas(tiles, tile.source)
        .map(|atlas| atlas.get_tile_texture_region(tile.atlas).size);
    let [size, origin] = [size.unwrap_or_default(), data.get_texture_origin()]
        .map(|pixels| pixels.to_vector2() / tiles.get_tile_size().to_vector2());
    let covered = Rect2::new(Vector2::splat(0.5) - origin - size / 2.0, size).grow(-OVERLAP).abs();
    [cell_of(covered.position), cell_of(covered.end())]
}

fn colour_name(colour: Color) -> &'static str {
    const HUES: [(f32, &str); 9] = [
        (15.0, "red"),
        (42.0, "orange"),
        (65.0, "yellow"),
        (160.0, "green"),
        (195.0, "teal"),
        (255.0, "blue"),
        (295.0, "purple"),
        (345.0, "pink"),
        (361.0, "red"),
    ];
    let Ok(hsv) = colour.normalized().try_to_hsv() else { return "grey" };
    match HUES.into_iter().find(|(end, _)| hsv.h * 360.0 < *end).map_or("grey", |hue| hue.1) {
        _ if hsv.v < 0.15 => "black",
        _ if hsv.s < 0.18 => {
            if hsv.v > 0.8 {
                "white"
            } else {
                "grey"
            }
        }
        "orange" | "red" if hsv.v < 0.65 => "brown",
        name => name,
    }
}
