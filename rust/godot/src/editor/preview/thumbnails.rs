//! Small pictures of maps with their real tiles, for lists.

use std::collections::BTreeMap;

use foothold_core::Blueprint;
use foothold_core::picture::Picture;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{DisplayServer, ImageTexture, ItemList, SubViewport, Texture2D};
use godot::prelude::*;

use super::tile_view::{put, world_in};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::editor::widgets::{add, scaled};
use crate::resources::blueprint::image_of;

/// The columns and rows that a thumbnail shows. More would leave its tiles too small to see.
const SHOWN: Vector2 = Vector2::new(72.0, 24.0);
/// The width over the height of a dungeon's, which shows all of it.
const DUNGEON_ASPECT: f32 = 1.5;
/// The pixels of a tile, at the editor's scale.
const TILE_PIXELS: f32 = 6.0;
/// How far along the route it looks. The climax comes after that.
const ALONG: f64 = 0.7;

/// The thumbnails of a list's items.
pub struct Thumbnails {
    list: Gd<ItemList>,
    viewports: BTreeMap<i32, Gd<SubViewport>>,
    /// Their width over their height.
    aspect: f32,
}

impl Thumbnails {
    pub fn new(list: &Gd<ItemList>) -> Self {
        Self { list: list.clone(), viewports: BTreeMap::new(), aspect: SHOWN.aspect() }
    }

    /// Empties the list too.
    pub fn clear(&mut self) {
        self.list.clear();
        std::mem::take(&mut self.viewports).into_values().for_each(|mut old| old.queue_free());
    }

    /// With no `builder`, or with no screen to draw with, the picture is a schematic one.
    pub fn show(&mut self, item: i32, map: &AnyMap, builder: Option<PreviewBuilder>) {
        self.aspect = if map.stage().is_some() { SHOWN.aspect() } else { DUNGEON_ASPECT };
        let builder = builder.filter(|_| DisplayServer::singleton().get_name() != "headless");
        let viewport = builder.map(|builder| self.drawn(map, &builder));
        let texture: Option<Gd<Texture2D>> = match &viewport {
            Some(viewport) => viewport.get_texture().map(Gd::upcast),
            None => image_of(&match map {
                AnyMap::Stage(map) => Picture::of_start(map, SHOWN.x as i32, 3),
                AnyMap::Dungeon(map) => Picture::of_dungeon(map),
            })
            .and_then(|image| ImageTexture::create_from_image(&image))
            .map(Gd::upcast),
        };
        if let Some(texture) = texture {
            self.list.set_item_icon(item, &texture);
        }
        self.viewports.remove(&item).into_iter().for_each(|mut old| old.queue_free());
        self.viewports.extend(viewport.map(|viewport| (item, viewport)));
    }

    /// Sizes them so that so many columns and rows fill the list, as far as each stays large enough to see.
    pub fn fit(&mut self, columns: f32, rows: f32) {
        let room = self.list.get_size() / Vector2::new(columns, rows) - scaled(22.0, 34.0);
        let width = room.x.min(room.y * self.aspect).max(scaled(150.0, 0.0).x);
        let size = Vector2::new(width, width / self.aspect).to_vector2i();
        if self.list.get_fixed_icon_size() != size {
            self.list.set_fixed_icon_size(size);
            self.list.set_fixed_column_width(size.x);
        }
    }

    fn drawn(&self, map: &AnyMap, builder: &PreviewBuilder) -> Gd<SubViewport> {
        let grid = &map.level().grid;
        let size = Vector2::new(grid.width() as f32, grid.height() as f32);
        let shown = match map {
            AnyMap::Stage(map) => Rect2::new(corner_in(map, size), SHOWN),
            AnyMap::Dungeon(_) => {
                let width = size.x.max(size.y * DUNGEON_ASPECT);
                let around = Vector2::new(width, width / DUNGEON_ASPECT);
                Rect2::new((size - around) / 2.0, around)
            }
        };
        let tile = scaled(TILE_PIXELS, TILE_PIXELS) * SHOWN.x / shown.size.x;
        let mut viewport = add::<SubViewport>(&self.list, "Thumbnail");
        viewport.set_size((shown.size * tile).to_vector2i());
        viewport.set_transparent_background(map.dungeon().is_some());
        viewport.set_update_mode(UpdateMode::ONCE);
        let mut world = world_in(&viewport);
        world.set_scale(tile / builder.tile_size());
        world.set_position(-shown.position * tile);
        world.set_texture_filter(TextureFilter::LINEAR);
        let columns =
            shown.position.x.max(0.0) as i32..(shown.end().x as i32 + 1).min(grid.width());
        put(&mut world, &builder.slice(columns));
        put(&mut world, &builder.whole());
        viewport
    }
}

/// The top left corner of what is shown of a stage of some size.
fn corner_in(map: &Blueprint, size: Vector2) -> Vector2 {
    let landings: Vec<_> = map.proof().route().map(|step| step.landing).collect();
    let middle = landings.get((landings.len() as f64 * ALONG) as usize).copied();
    let middle = crate::units::point_vector(middle.unwrap_or(map.proof().start()));
    (middle - SHOWN * Vector2::new(0.5, 0.6))
        .coord_min(size - SHOWN)
        .coord_max((size - SHOWN).coord_min(Vector2::ZERO) * Vector2::new(0.5, 1.0))
}
