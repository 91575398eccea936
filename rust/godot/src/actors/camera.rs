use godot::builtin::Side;
use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Camera2D, CharacterBody2D, ICamera2D};
use godot::prelude::*;

use super::camera_aim::{Aim, Shake};
use crate::engine::{alive, in_editor};
use crate::scenes::placement::confine;
use crate::units::{ART_TILE, TileScale};

/// How far above the target's feet the view is centred, in tiles.
const EYE_LEVEL: f32 = 1.0;
/// The rows of ground that it shows under the lowest floor, and the greatest share of the view that it is raised by for that.
const GROUND_SHOWN: f32 = 3.0;
const MOST_RAISED: f32 = 0.2;
/// It makes room for a floor so many columns before that comes into view, at so many rows a second.
const NOTICE: f32 = 4.0;
const FRAMING_SPEED: f32 = 8.0;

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
    /// Looks higher in a stage where only plain ground is below. It never hides a floor by that.
    #[export]
    #[init(val = true)]
    frames_the_ground: bool,
    /// How far it looks ahead of the target, in the way that this goes.
    #[export(range = (0.0, 8.0, 0.1))]
    pub look_ahead_tiles: f32,
    /// Keeps its height while a CharacterBody2D jumps, until that lands, falls, or rises too far.
    #[export]
    pub steady_height: bool,
    aim: Aim,
    shaking: Shake,
    /// The part of `offset` that is the shake's.
    shaken_by: Vector2,
    /// For each column of the bounds, the row of its lowest floor.
    #[var(rename = _lowest_floors, get = _store_floors, set = _restore_floors, usage_flags = [STORAGE, INTERNAL])]
    pub lowest_floors: PackedInt32Array,
    /// The lowest row that it keeps in view.
    framed_row: Option<f32>,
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
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => {
                self.follow();
                self.tremble();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdCamera {
    /// Shakes the view by up to so many tiles, dying away within so many seconds. It still shows
    /// nothing outside its limits.
    #[func]
    pub fn shake(&mut self, tiles: f32, seconds: f64) {
        self.shaking.begin(tiles, seconds as f32);
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        alive(&self.target)
    }

    #[func]
    fn _store_floors(&self) -> PackedInt32Array {
        self.lowest_floors.clone()
    }

    #[func]
    fn _restore_floors(&mut self, rows: PackedInt32Array) {
        self.lowest_floors = rows;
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
        self.lowest_floors.clear();
        self.aim = Aim::default();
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

    /// How far a `view` around `middle` can rise and still show every floor near it. All are in tiles.
    fn rows_to_rise(&mut self, middle: Vector2, view: Vector2) -> f32 {
        let floors = self.lowest_floors.as_slice();
        let reach = view.x / 2.0 + NOTICE;
        let [first, end] =
            [middle.x - reach, middle.x + reach].map(|x| (x as usize).min(floors.len()));
        let lowest = floors.get(first..end).and_then(|near| near.iter().max());
        let Some(lowest) = lowest.filter(|_| self.frames_the_ground) else { return 0.0 };
        let bottom = middle.y + view.y / 2.0;
        let most = MOST_RAISED * view.y;
        let wanted = (*lowest as f32 + GROUND_SHOWN).min(bottom).max(bottom - most);
        let step = FRAMING_SPEED * self.base().get_physics_process_delta_time() as f32;
        let eased = self.framed_row.map_or(wanted, |row| row + (wanted - row).clamp(-step, step));
        // After a fall or a teleport, the row from before would leave the target behind.
        let row = eased.min(bottom).max(bottom - most);
        self.framed_row = Some(row);
        bottom - row
    }

    /// Where it looks, in tiles from the target's origin.
    fn aim_at(&mut self, target: &Gd<Node2D>, tile: Vector2, view: Vector2) -> Vector2 {
        self.aim.track(target.get_global_position() / tile);
        let body = target.clone().try_cast::<CharacterBody2D>().ok();
        // A dungeon's camera shows a whole room, and a top-down body never stands on a floor.
        let is_steady = self.steady_height && !self.fills_window;
        let stands = !is_steady || body.is_none_or(|body| body.is_on_floor());
        let seconds = self.base().get_physics_process_delta_time() as f32;
        let lead = self.aim.lead(self.look_ahead_tiles.min(view.x / 4.0), seconds);
        Vector2::new(lead, self.aim.lag(stands, view.y) - EYE_LEVEL)
    }

    /// `offset` is not bound by the limits, so the shake is kept within them here.
    fn tremble(&mut self) {
        let swing = self.shaking.advance(self.base().get_physics_process_delta_time() as f32);
        if swing == Vector2::ZERO && self.shaken_by == Vector2::ZERO {
            return;
        }
        let camera = self.to_gd();
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        let half = camera.get_viewport_rect().size / camera.get_zoom() / 2.0;
        let middle = camera.get_screen_center_position() - self.shaken_by;
        let limit = |[x, y]: [Side; 2]| {
            Vector2::new(camera.get_limit(x) as f32, camera.get_limit(y) as f32)
        };
        let least = (limit([Side::LEFT, Side::TOP]) + half - middle).coord_min(Vector2::ZERO);
        let most = (limit([Side::RIGHT, Side::BOTTOM]) - half - middle).coord_max(Vector2::ZERO);
        let shaken_by = (swing * tile).coord_max(least).coord_min(most);
        let offset = camera.get_offset() - std::mem::replace(&mut self.shaken_by, shaken_by);
        self.base_mut().set_offset(offset + shaken_by);
    }

    pub fn follow(&mut self) {
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        let bounds = self.base().get_global_transform()
            * self.base().get_transform().affine_inverse()
            * self.bounds;
        if let Some(target) = self.get_target().filter(|target| target.is_inside_tree()) {
            let view = self.base().get_viewport_rect().size / self.base().get_zoom() / tile;
            let eyes = target.get_global_position() + self.aim_at(&target, tile, view) * tile;
            let raised = self.rows_to_rise((eyes - bounds.position) / tile, view);
            self.base_mut().set_global_position(eyes - Vector2::new(0.0, raised * tile.y));
        }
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
