use foothold_core::TileKind;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::block::has_own_look;
use super::contact::watch_for_all;
use super::parts::{Parts, box_shape, trigger_of};
use crate::engine::load_shipped;
use crate::scenes::roles::LADDERS;
use crate::units::{ART_TILE, TileScale};

/// The tallest ladder, which is as tall as the tallest map.
const MOST_TILES: i32 = foothold_core::Grid::MAX_LENGTH;

/// A ladder, which a `FootholdPlayer` climbs if its profile has a `climb_speed`.
///
/// Its origin is the middle of its foot. It makes its own shape, which is half a tile wide, and is
/// in the group "ladders". A child sprite is shown instead of its own look.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdLadder {
    /// How tall it is, in tiles. An applier sets it.
    #[export(range = (1.0, 64.0, or_greater))]
    #[var(set)]
    pub height_tiles: i32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    #[var(set)]
    pub tile_size: Vector2i,
    /// None if the node has a look of its own.
    frames: Option<Gd<SpriteFrames>>,
    parts: Parts,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdLadder {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_all(base.to_init_gd());
        base.to_init_gd().add_to_group(Self::GROUP);
        Self { height_tiles: 3, tile_size: ART_TILE, frames: None, parts: Parts::default(), base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => self.fit_parts(),
            CanvasItemNotification::DRAW => self.draw_rungs(),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdLadder {
    #[func]
    fn set_height_tiles(&mut self, height_tiles: i32) {
        self.height_tiles = height_tiles.clamp(1, MOST_TILES);
        self.fit_parts();
    }

    #[func]
    fn set_tile_size(&mut self, tile_size: Vector2i) {
        self.tile_size = tile_size;
        self.fit_parts();
    }
}

impl FootholdLadder {
    pub const GROUP: &str = LADDERS;

    /// Its shape, in its own pixels.
    pub fn rungs(&self) -> Rect2 {
        let above = (self.height_tiles - 1) as f32;
        let in_tiles = trigger_of(TileKind::Ladder).grow_individual(0.0, above, 0.0, 0.0);
        Transform2D::IDENTITY.scaled(TileScale::local(self.tile_size).size()) * in_tiles
    }

    fn fit_parts(&mut self) {
        if !self.base().is_node_ready() {
            return;
        }
        let shape = box_shape(self.rungs());
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear(&mut self.base_mut());
        parts.add(&mut self.base_mut(), shape);
        self.parts = parts;
        if !has_own_look(&self.base()) {
            self.frames =
                load_shipped("art/ladder.tres").inspect_err(|error| godot_error!("{error}")).ok();
            self.base_mut().set_texture_filter(TextureFilter::NEAREST);
        }
        self.base_mut().queue_redraw();
    }

    fn draw_rungs(&mut self) {
        let picture = self.frames.as_ref().and_then(|frames| frames.get_frame_texture("idle", 0));
        let Some(picture) = picture else { return };
        let tile = TileScale::local(self.tile_size).size();
        for row in 1..=self.height_tiles {
            let corner = Vector2::new(-0.5, -row as f32) * tile;
            self.base_mut().draw_texture_rect(&picture, Rect2::new(corner, tile), false);
        }
    }
}
