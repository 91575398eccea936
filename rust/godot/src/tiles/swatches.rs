//! Describes a TileSet's tiles to the core's guesser.

use std::collections::BTreeMap;

use foothold_core::autotile::guess::{Edge, Outline, Swatch};
use godot::classes::{Image, Texture2D, TileData, TileSet};
use godot::prelude::*;

use super::physics::Collision;
use super::tile_set;
use super::tile_set::TileId;

/// Describes each of the listed tiles. A tile whose image can't be read gets blank edges.
pub fn swatches(
    tiles: &Gd<TileSet>,
    listed: &[(TileId, Gd<TileData>)],
    solid_layers: u32,
) -> Vec<Swatch> {
    let mut images: BTreeMap<i32, Option<Gd<Image>>> = BTreeMap::new();
    let describe = |(tile, data): &(TileId, Gd<TileData>)| {
        let atlas = tile_set::atlas(tiles, tile.source);
        let image =
            images.entry(tile.source).or_insert_with(|| pixels_of(&atlas.as_ref()?.get_texture()?));
        let mut edges = [Edge::default(); 4];
        if let Some((image, atlas)) = image.as_ref().zip(atlas) {
            let region = atlas.get_tile_texture_region(tile.atlas);
            if region.has_area() && Rect2i::new(Vector2i::ZERO, image.get_size()).encloses(region) {
                edges = std::array::from_fn(|side| edge(image, region, side, data.get_flip_h()));
            }
        }
        let Collision { rough_outline, is_one_way, has_other_shapes, .. } =
            Collision::of(tiles, data, solid_layers);
        // Water or a ladder is neither ground nor an ornament.
        let is_passable = rough_outline == Outline::Nothing && has_other_shapes;
        let outline = if is_passable { Outline::Other } else { rough_outline };
        Swatch { outline, is_one_way, is_mirrored: data.get_flip_h(), edges }
    };
    listed.iter().map(describe).collect()
}

fn edge(image: &Gd<Image>, region: Rect2i, side: usize, is_mirrored: bool) -> Edge {
    let last = region.size - Vector2i::ONE;
    let length = if side.is_multiple_of(2) { region.size.x } else { region.size.y };
    let colour_at = |along: i32| {
        let (x, y) = [(along, 0), (last.x, along), (along, last.y), (0, along)][side];
        let Color { r, g, b, a } = image.get_pixelv(
            region.position + Vector2i::new(if is_mirrored { last.x - x } else { x }, y),
        );
        Vector4::new(r * a, g * a, b * a, a)
    };
    std::array::from_fn(|eighth| {
        let from = length * eighth as i32 / 8;
        let pixels = from..(length * (eighth as i32 + 1) / 8).max(from + 1);
        (pixels.clone().map(colour_at).sum::<Vector4>() / pixels.len() as f32).to_array()
    })
}

/// An uncompressed copy of a texture's pixels, which can be read and changed.
pub fn pixels_of(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut image = texture.get_image()?.duplicate_resource();
    if image.is_compressed() {
        image.decompress();
    }
    Some(image).filter(|image| !image.is_compressed())
}
