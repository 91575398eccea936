use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::FootholdHazard;
use super::contact::{listen_for_bodies, players_in, watch_for_players};
use super::parts::{Parts, box_shape, standing};
use super::sprite::{ActorSprite, furnish_area};
use crate::engine::{alive, announce_later, in_editor};
use crate::units::{ART_TILE, TileScale};

/// In tiles a second squared, and tiles a second.
const GRAVITY: f32 = 60.0;
const RISE_SPEED: f32 = 3.0;
const REST_SECONDS: f32 = 0.6;
const HEAD_TILES: Vector2 = Vector2::new(0.8, 0.9);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Hanging,
    Shaking,
    Falling,
    Resting,
    Rising,
}

/// A stone that hangs over a floor, shakes when a player comes under it, and drops. It hurts only
/// while it falls.
///
/// Its origin is on the floor.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdFallingTrap {
    /// From the floor to the stone's top, in tiles. An applier sets it.
    #[export(range = (2.0, 12.0, 0.5, or_greater))]
    pub height_tiles: f32,
    /// How long it shakes before it drops, in seconds. An applier raises it to the time to run
    /// past.
    #[export(range = (0.0, 3.0, 0.05, or_greater))]
    pub warning_seconds: f32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle` and `angry`. A child sprite is
    /// shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: ActorSprite,
    head: Option<Gd<FootholdHazard>>,
    phase: Phase,
    /// The seconds since the phase began.
    clock: f32,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdFallingTrap {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self {
            height_tiles: 4.0,
            warning_seconds: 0.5,
            tile_size: ART_TILE,
            sprite_frames: None,
            look: ActorSprite::default(),
            head: None,
            phase: Phase::Hanging,
            clock: 0.0,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if self.head.is_none() => self.begin(),
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() && self.advance() => {
                announce_later(&self.to_gd(), "dropped", &[])
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdFallingTrap {
    /// It began to fall.
    #[signal]
    fn dropped();

    #[func]
    fn _on_body_entered(&mut self, _body: Gd<Node2D>) {
        self.base_mut().set_physics_process(true);
    }
}

impl FootholdFallingTrap {
    /// The group of those that are about to drop, or are dropping.
    pub const ARMED: &str = "_foothold_armed_traps";

    fn begin(&mut self) {
        let size = Vector2::new(1.0, self.height_tiles);
        let tile_size = self.tile_size;
        let frames = self.sprite_frames.clone();
        let look =
            furnish_area(&mut self.base_mut(), size, tile_size, frames, "art/falling_trap.tres");
        let mut head = FootholdHazard::new_alloc();
        head.add_child(&box_shape(standing(HEAD_TILES * TileScale::local(tile_size).size())));
        let head = Parts::default().add(&mut self.base_mut(), head);
        self.look = look;
        self.head = Some(head);
        self.pose();
        listen_for_bodies(&mut self.base_mut());
    }

    fn drop_tiles(&self) -> f32 {
        (self.height_tiles - 1.0).max(0.0)
    }

    /// Tells whether it has just begun to fall.
    fn advance(&mut self) -> bool {
        self.clock += self.base().get_physics_process_delta_time() as f32;
        let next = match self.phase {
            Phase::Hanging => (!players_in(&self.base()).is_empty()).then_some(Phase::Shaking),
            Phase::Shaking => (self.clock >= self.warning_seconds).then_some(Phase::Falling),
            Phase::Falling => (self.lift() <= 0.0).then_some(Phase::Resting),
            Phase::Resting => (self.clock >= REST_SECONDS).then_some(Phase::Rising),
            Phase::Rising => (self.lift() >= self.drop_tiles()).then_some(Phase::Hanging),
        };
        if let Some(next) = next {
            self.phase = next;
            self.clock = 0.0;
            match next {
                Phase::Shaking => self.base_mut().add_to_group(Self::ARMED),
                Phase::Rising => self.base_mut().remove_from_group(Self::ARMED),
                _ => {}
            }
        }
        if self.phase == Phase::Hanging
            && !self.base().has_overlapping_bodies()
            && self.base().get_script().is_none()
        {
            self.base_mut().set_physics_process(false);
        }
        self.pose();
        next == Some(Phase::Falling)
    }

    /// How far above the floor the stone's bottom is, in tiles.
    fn lift(&self) -> f32 {
        match self.phase {
            Phase::Hanging | Phase::Shaking => self.drop_tiles(),
            Phase::Falling => {
                (self.drop_tiles() - GRAVITY * self.clock * self.clock / 2.0).max(0.0)
            }
            Phase::Resting => 0.0,
            Phase::Rising => (RISE_SPEED * self.clock).min(self.drop_tiles()),
        }
    }

    fn pose(&mut self) {
        let shake = if self.phase == Phase::Shaking {
            ((self.clock * 20.0) as i32 % 2) as f32 / 8.0 - 1.0 / 16.0
        } else {
            0.0
        };
        let place = Vector2::new(shake, -self.lift()) * TileScale::local(self.tile_size).size();
        self.look.shift_to(place);
        self.look.show(
            if matches!(self.phase, Phase::Shaking | Phase::Falling) { "angry" } else { "idle" },
            0.0,
        );
        if let Some(mut head) = alive(&self.head) {
            // It still hurts for a moment after it lands, since areas report a contact some ticks
            // late.
            let hurts =
                self.phase == Phase::Falling || (self.phase == Phase::Resting && self.clock < 0.05);
            head.set_position(place);
            head.get_children()
                .iter_shared()
                .filter(|shape| shape.get("disabled").booleanize() == hurts)
                .for_each(|mut shape| shape.set_deferred("disabled", &(!hurts).to_variant()));
        }
    }
}
