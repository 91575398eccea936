use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Camera2D, ICamera2D};
use godot::prelude::*;

use crate::engine::{alive, in_editor};
use crate::scenes::placement::confine;
use crate::units::{ART_TILE, TileScale};

/// How far above the target's feet the view is centred, in tiles.
const EYE_LEVEL: f32 = 1.0;

/// A camera that follows a node, and never shows anything outside its bounds.
#[derive(GodotClass)]
#[class(tool, init, base = Camera2D)]
pub struct FootholdCamera {
    /// The node to follow.
    #[export]
    #[var(get)]
    target: Option<Gd<Node2D>>,
    /// What may be shown, in the parent's space. With no size, the camera's own limits stay.
    #[export]
    pub bounds: Rect2,
    /// The least columns and rows that it shows. An applier sets it to the map's. Zero leaves
    /// `zoom` to you.
    #[export]
    #[init(val = Self::default_view())]
    pub view_size_tiles: Vector2i,
    /// Zooms in until `view_size_tiles` fills the window, in place of showing all of it. An applier
    /// sets it for a dungeon.
    #[export]
    pub fills_window: bool,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    #[init(val = ART_TILE)]
    tile_size: Vector2i,
    base: Base<Camera2D>,
}

#[godot_api]
impl ICamera2D for FootholdCamera {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if !in_editor() => {
                self.follow();
                let mut camera = self.base_mut();
                camera.reset_smoothing();
                camera.set_physics_process(true);
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => self.follow(),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdCamera {
    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        alive(&self.target)
    }
}

impl FootholdCamera {
    pub fn following(
        target: Gd<Node2D>,
        place: Vector2,
        bounds: Rect2,
        tile_size: Vector2i,
        view: Option<[i32; 2]>,
    ) -> Gd<Self> {
        let mut node = Self::new_alloc();
        node.set_position(place);
        node.set_process_callback(Camera2DProcessCallback::PHYSICS);
        node.set_position_smoothing_enabled(true);
        node.set_position_smoothing_speed(8.0);
        let mut camera = node.bind_mut();
        camera.target = Some(target);
        camera.bounds = bounds;
        camera.tile_size = tile_size;
        camera.view_size_tiles = view.map_or_else(Self::default_view, Vector2i::from_array);
        drop(camera);
        node
    }

    /// Takes up a new map, with no glide to it.
    pub fn begin_again(&mut self, tile_size: Vector2i, view: Option<[i32; 2]>) {
        self.tile_size = tile_size;
        if self.view_size_tiles == Self::default_view() {
            self.view_size_tiles = view.map_or_else(Self::default_view, Vector2i::from_array);
        }
        self.follow();
        self.base_mut().reset_smoothing();
        self.base_mut().reset_physics_interpolation();
    }

    fn default_view() -> Vector2i {
        Vector2i::from_array(
            foothold_core::GenerationConfig::default().view_size_tiles.map(|tiles| tiles as i32),
        )
    }

    /// The zoom at which a window shows the whole view. Whole steps keep pixel art even.
    pub fn zoom_for(&self, window: Vector2, tile: Vector2) -> f32 {
        let zooms = window / (self.view_size_tiles.to_vector2() * tile);
        if self.fills_window {
            return zooms.x.max(zooms.y);
        }
        let most = zooms.x.min(zooms.y) + 1e-4;
        if most >= 2.0 { most.floor() } else { most - 1e-4 }
    }

    pub fn follow(&mut self) {
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        if let Some(target) = self.get_target().filter(|target| target.is_inside_tree()) {
            self.base_mut().set_global_position(
                target.get_global_position() - Vector2::new(0.0, EYE_LEVEL * tile.y),
            );
        }
        let bounds = self.base().get_global_transform()
            * self.base().get_transform().affine_inverse()
            * self.bounds;
        if bounds.has_area() {
            let camera = self.to_gd().upcast();
            let _released = self.base_mut();
            confine(camera, bounds);
        }
        let window = self.base().get_viewport_rect().size;
        if self.view_size_tiles.x.max(self.view_size_tiles.y) > 0
            && window.x > 0.0
            && window.y > 0.0
        {
            let least = if bounds.has_area() {
                (window.x / bounds.size.x).max(window.y / bounds.size.y)
            } else {
                0.0
            };
            let zoom = Vector2::splat(self.zoom_for(window, tile).max(least));
            if self.base().get_zoom() != zoom {
                self.base_mut().set_zoom(zoom);
            }
        }
    }
}
