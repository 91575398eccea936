use foothold_core::{Marker, Shuttle};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{AnimatableBody2D, IAnimatableBody2D, PhysicsServer2D, SpriteFrames};
use godot::prelude::*;

use super::parts::{Parts, one_way_top};
use super::sprite::ActorSprite;
use crate::engine::in_editor;
use crate::units::{ART_TILE, TileScale};

/// A one-way platform, 2 tiles wide, that goes to the right and back, and pauses at each end.
///
/// Its origin is the middle of its top.
#[derive(GodotClass)]
#[class(tool, base = AnimatableBody2D)]
pub struct FootholdMovingPlatform {
    /// How far to the right it goes, in tiles. An applier sets it.
    #[export(range = (0.0, 20.0, 0.5, or_greater))]
    pub travel_tiles: f32,
    /// In tiles a second. The guarantee holds up to 2.
    #[export(range = (0.1, 2.0, 0.1))]
    speed: f32,
    /// How long it waits at each end, in seconds. An applier raises it to what the jump needs to
    /// get off.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    pub pause_seconds: f32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animation `idle`. A child sprite is shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<ActorSprite>,
    home: Vector2,
    clock: f64,
    is_stopped: bool,
    base: Base<AnimatableBody2D>,
}

#[godot_api]
impl IAnimatableBody2D for FootholdMovingPlatform {
    fn init(base: Base<AnimatableBody2D>) -> Self {
        // A body that is synced to physics stays behind when its parent is moved.
        base.to_init_gd().set_sync_to_physics(false);
        base.to_init_gd().set_collision_mask(0);
        Self {
            travel_tiles: 4.0,
            speed: Marker::MOVER_SPEED as f32,
            pause_seconds: 1.0,
            tile_size: ART_TILE,
            sprite_frames: None,
            look: None,
            home: Vector2::ZERO,
            clock: 0.0,
            is_stopped: false,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if self.look.is_none() => self.begin(),
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => self.travel(),
            _ => {}
        }
    }
}

impl FootholdMovingPlatform {
    /// From where it is now to the left end of its track, in its parent's space.
    pub fn way_home(&self) -> Vector2 {
        if self.clock > 0.0 { self.home - self.base().get_position() } else { Vector2::ZERO }
    }

    /// Its schedule.
    pub fn shuttle(&self) -> Shuttle {
        Shuttle {
            travel: self.travel_tiles.into(),
            speed: self.speed.into(),
            pause_seconds: self.pause_seconds.into(),
        }
    }

    fn begin(&mut self) {
        let scale = TileScale::local(self.tile_size);
        let frames = self.sprite_frames.clone();
        let mut parts = Parts::default();
        parts.add(&mut self.base_mut(), one_way_top(Marker::MOVER_TILES, scale.size()));
        let look = ActorSprite::new(
            &mut self.base_mut(),
            &mut parts,
            frames,
            "art/moving_platform.tres",
            scale.of_art(),
        );
        self.look.insert(look.hanging()).show("idle", 0.0);
        self.home = self.base().get_position();
        self.base_mut().set_physics_process(true);
    }

    fn travel(&mut self) {
        let seconds = self.base().get_physics_process_delta_time();
        if std::mem::replace(&mut self.is_stopped, seconds == 0.0) != self.is_stopped {
            stand_still(&self.base(), self.is_stopped);
        }
        if self.is_stopped {
            return;
        }
        self.clock += seconds;
        if let Some(across) = self.shuttle().offset_at(self.clock) {
            let position = self.home + Vector2::new(across as f32 * self.tile_size.x as f32, 0.0);
            self.base_mut().set_position(position);
        }
    }
}

/// In a step that takes no time, physics would give a moving body a speed of NaN, and the game's
/// own bodies on it too. So it is static for as long as time stands still.
pub(super) fn stand_still(body: &Gd<AnimatableBody2D>, is_stopped: bool) {
    let mode = if is_stopped { BodyMode::STATIC } else { BodyMode::KINEMATIC };
    PhysicsServer2D::singleton().body_set_mode(body.get_rid(), mode);
}
