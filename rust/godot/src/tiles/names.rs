//! What the names in a TileSet say of its tiles.

use godot::classes::{ProjectSettings, TileData, TileSet};
use godot::prelude::*;

use super::tile_set;
use super::tile_set::TileId;
use crate::engine::read_meta;

/// Metadata of an atlas in a dedicated server's export: the file name that its image had.
pub const IMAGE_NAME: &str = "foothold_image_name";
const HAZARD_WORDS: [&str; 11] = [
    "spike", "hazard", "lava", "damage", "hurt", "thorn", "kill", "deadly", "death", "danger",
    "lethal",
];
const PASSABLE_WORDS: [&str; 5] = ["water", "liquid", "ladder", "bullet", "projectile"];
pub const LADDER_WORDS: [&str; 1] = ["ladder"];
pub const SPRING_WORDS: [&str; 5] = ["spring", "trampoline", "bounce", "jump_pad", "jumppad"];
/// An atlas with more tiles than this is a whole sheet. "spring" in its name is the season.
const MOST_TILES_OF_ONE_THING: i32 = 8;

pub fn has_any(name: &GString, words: &[&str]) -> bool {
    let name = name.to_snake_case().to_string();
    let parts = || name.split(|letter: char| !letter.is_alphabetic());
    // A short word counts only at the start of a part of the name, so that "skill" does not match
    // "kill".
    let is_in = |word: &&str| {
        if word.len() > 4 {
            name.contains(word)
        } else {
            parts().any(|part| part.starts_with(word))
        }
    };
    words.iter().any(is_in)
}

pub fn names_a_hazard(name: &GString) -> bool {
    has_any(name, &HAZARD_WORDS)
}

/// Whether it names something that a player does not walk on.
pub fn names_no_ground(name: &GString) -> bool {
    names_a_hazard(name) || has_any(name, &PASSABLE_WORDS)
}

/// What the tile's custom data calls it: each text, and the name of each other value that is set.
pub fn custom_names(tiles: &Gd<TileSet>, data: &Gd<TileData>) -> Vec<GString> {
    let mut names = Vec::new();
    for layer in 0..tiles.get_custom_data_layers_count() {
        if data.get_custom_data_by_layer_id(layer).booleanize() {
            names.extend([
                tile_set::custom_text(data, layer),
                tiles.get_custom_data_layer_name(layer),
            ]);
        }
    }
    names
}

/// The names of the tile's atlas, of its image and of its terrain.
pub fn art_names(tiles: &Gd<TileSet>, tile: TileId, data: &Gd<TileData>) -> Vec<GString> {
    let atlas = tile_set::atlas(tiles, tile.source);
    let mut names: Vec<GString> = atlas.iter().map(|atlas| atlas.get_name()).collect();
    names.extend(atlas.iter().filter_map(|atlas| read_meta::<GString>(atlas, IMAGE_NAME)));
    // An image that is saved inside a scene has that scene's path, which says nothing about it.
    let image = atlas
        .and_then(|atlas| atlas.get_texture())
        .filter(|image| !image.get_path().contains("::"));
    names.extend(image.map(|image| image.get_path().get_file()));
    let set = data.get_terrain_set();
    let terrain = data.get_terrain();
    if terrain >= 0 && terrain < tiles.get_terrains_count(set) {
        names.push(tiles.get_terrain_name(set, terrain));
    }
    names
}

/// Whether one of some words is in a tile's custom data, in the name of a physics layer that it has
/// a shape on, or in the name of an atlas that holds little else.
pub fn is_tile_called(
    tiles: &Gd<TileSet>,
    tile: TileId,
    data: &Gd<TileData>,
    words: &[&str],
) -> bool {
    let mut names = custom_names(tiles, data);
    let atlas = tile_set::atlas(tiles, tile.source);
    let is_small = atlas.is_some_and(|atlas| atlas.get_tiles_count() <= MOST_TILES_OF_ONE_THING);
    if is_small && tiles.get_source_count() > 1 {
        names.extend(art_names(tiles, tile, data));
    }
    for index in 0..tiles.get_physics_layers_count() {
        let layers = tiles.get_physics_layer_collision_layer(index);
        if layers.is_power_of_two() && data.get_collision_polygons_count(index) > 0 {
            let setting = format!("layer_names/2d_physics/layer_{}", layers.trailing_zeros() + 1);
            names.push(ProjectSettings::singleton().get_setting(&setting).stringify());
        }
    }
    names.iter().any(|name| has_any(name, words))
}

/// The first atlas whose image a dedicated server's export has stripped of its name.
pub fn nameless_atlas(tiles: &Gd<TileSet>) -> Option<i32> {
    (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index)).find(|source| {
        let texture = tile_set::atlas(tiles, *source)
            .filter(|atlas| !atlas.has_meta(IMAGE_NAME))
            .and_then(|atlas| atlas.get_texture());
        texture.is_some_and(|texture| {
            texture.is_class("PlaceholderTexture2D") && texture.get_path().is_empty()
        })
    })
}
