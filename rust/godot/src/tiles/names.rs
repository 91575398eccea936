//! What the names in a TileSet say of its tiles.

use godot::classes::{TileData, TileSet};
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
    names.extend(
        atlas.and_then(|atlas| atlas.get_texture()).map(|texture| texture.get_path().get_file()),
    );
    let set = data.get_terrain_set();
    let terrain = data.get_terrain();
    if terrain >= 0 && terrain < tiles.get_terrains_count(set) {
        names.push(tiles.get_terrain_name(set, terrain));
    }
    names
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
