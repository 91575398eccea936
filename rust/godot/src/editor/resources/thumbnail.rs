//! A small picture of an entry.

use foothold_core::Cell;
use foothold_core::autotile::{Lookup, UP};
use foothold_core::look::Motif;
use godot::classes::{AtlasTexture, ImageTexture, Sprite2D, SpriteFrames, Texture2D, TileSet};
use godot::prelude::*;

use crate::catalog::layer::FootholdLearnedLayer;
use crate::catalog::listing::Content;
use crate::engine::with_root;
use crate::scenes::measure::instance;
use crate::tiles::swatches::pixels_of;
use crate::tiles::tile_set::{TileId, atlas};

pub fn thumbnail(content: &Content, tiles: Option<&Gd<TileSet>>) -> Option<Gd<Texture2D>> {
    match content {
        Content::Tile(tile) => of_tile(*tile, tiles?),
        Content::Terrain(terrain) => of_tile(
            Lookup::new(&terrain.pieces, terrain.compared)?.pick(!UP, 0, Cell::default()),
            tiles?,
        ),
        // A sky may be one pixel wide.
        Content::Image(image) if image.get_width() <= 4 => {
            let mut pixels = pixels_of(image)?;
            pixels.resize(16, 16);
            ImageTexture::create_from_image(&pixels).map(Gd::upcast)
        }
        Content::Image(image) => Some(image.clone()),
        Content::Learned(_) => None,
        Content::Scene(scene) => {
            let root = instance(scene)?;
            let picture = with_root::<Node>(&root.clone().upcast()).iter().find_map(drawn_by);
            root.free();
            picture
        }
    }
}

pub fn of_motif(
    motif: &Motif,
    layers: &Array<Option<Gd<FootholdLearnedLayer>>>,
) -> Option<Gd<Texture2D>> {
    let tile = *motif.tiles().first()?;
    of_tile(tile.into(), &layers.get(tile.layer)??.bind().get_tile_set()?)
}

fn of_tile(tile: TileId, tiles: &Gd<TileSet>) -> Option<Gd<Texture2D>> {
    let source = atlas(tiles, tile.source)?;
    Some(part_of(&source.get_texture()?, source.get_tile_texture_region(tile.atlas).to_rect2()))
}

fn drawn_by(node: &Gd<Node>) -> Option<Gd<Texture2D>> {
    if let Ok(frames) = node.get("sprite_frames").try_to::<Gd<SpriteFrames>>() {
        let mut names =
            frames.get_animation_names().to_vec().into_iter().map(|name| StringName::from(&name));
        return frames.get_frame_texture(&names.find(|name| frames.get_frame_count(name) > 0)?, 0);
    }
    let sprite = node.clone().try_cast::<Sprite2D>().ok()?;
    let corner =
        if sprite.is_region_enabled() { sprite.get_region_rect().position } else { Vector2::ZERO };
    Some(part_of(&sprite.get_texture()?, Rect2::new(corner, sprite.get_rect().size)))
}

pub fn part_of(texture: &Gd<Texture2D>, region: Rect2) -> Gd<Texture2D> {
    let mut part = AtlasTexture::new_gd();
    part.set_atlas(texture);
    part.set_region(region);
    part.upcast()
}
