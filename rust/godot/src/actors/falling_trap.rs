use foothold_core::{FallingTrap, TrapPhase};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::FootholdHazard;
use super::contact::{listen_for_bodies, players_in, watch_for_players};
use super::parts::{Parts, box_shape, standing};
use super::sprite::{ActorSprite, furnish_area};
use super::trap_support::TrapSupport;
use crate::engine::{alive, announce_later, in_editor};
use crate::units::{ART_TILE, TileScale};

const HEAD_TILES: Vector2 = Vector2::new(0.8, 0.9);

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
    /// Whether it is shown hanging on a chain, from a roof or from a frame. Those have no
    /// collision.
    #[export]
    pub shows_support: bool,
    /// From the floor to the roof that the chain hangs from, in tiles. With 0 it hangs from a
    /// frame. An applier sets it.
    #[export(range = (0.0, 20.0, 0.5, or_greater))]
    pub roof_tiles: f32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle` and `angry`. A child sprite is
    /// shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: ActorSprite,
    support: Option<TrapSupport>,
    head: Option<Gd<FootholdHazard>>,
    schedule: FallingTrap,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdFallingTrap {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self {
            height_tiles: 4.0,
            warning_seconds: 0.5,
            shows_support: false,
            roof_tiles: 0.0,
            tile_size: ART_TILE,
            sprite_frames: None,
            look: ActorSprite::default(),
            support: None,
            head: None,
            schedule: FallingTrap::default(),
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
        let roof = Some(self.roof_tiles).filter(|roof| *roof > 0.0);
        self.support = self.shows_support.then(|| {
            TrapSupport::new(&mut self.base_mut(), TileScale::local(tile_size), size.y, roof)
        });
        self.look = look;
        self.head = Some(head);
        self.follow_the_settings();
        self.pose();
        listen_for_bodies(&mut self.base_mut());
    }

    /// A game may change the settings at any time.
    fn follow_the_settings(&mut self) {
        self.schedule.drop = (self.height_tiles - 1.0).max(0.0).into();
        self.schedule.warning_seconds = self.warning_seconds.into();
    }

    /// Tells whether it has just begun to fall.
    fn advance(&mut self) -> bool {
        self.follow_the_settings();
        let area = self.base().clone();
        let next = self
            .schedule
            .advance(area.get_physics_process_delta_time(), || !players_in(&area).is_empty());
        match next {
            Some(TrapPhase::Shaking) => self.base_mut().add_to_group(Self::ARMED),
            Some(TrapPhase::Rising) => self.base_mut().remove_from_group(Self::ARMED),
            _ => {}
        }
        if self.schedule.phase == TrapPhase::Hanging
            && !self.base().has_overlapping_bodies()
            && self.base().get_script().is_none()
        {
            self.base_mut().set_physics_process(false);
        }
        self.pose();
        next == Some(TrapPhase::Falling)
    }

    fn pose(&mut self) {
        let shake = if self.schedule.phase == TrapPhase::Shaking {
            ((self.schedule.clock * 20.0) as i32 % 2) as f32 / 8.0 - 1.0 / 16.0
        } else {
            0.0
        };
        let place = Vector2::new(shake, -self.schedule.lift() as f32)
            * TileScale::local(self.tile_size).size();
        self.look.shift_to(place);
        if let Some(support) = &self.support {
            // It ends behind the stone, so that it also meets a smaller one of the game's own.
            support.reach_down_to(self.schedule.lift() as f32 + HEAD_TILES.y / 2.0);
        }
        self.look.show(
            if matches!(self.schedule.phase, TrapPhase::Shaking | TrapPhase::Falling) {
                "angry"
            } else {
                "idle"
            },
            0.0,
        );
        if let Some(mut head) = alive(&self.head) {
            // It still hurts for a moment after it lands, since areas report a contact some ticks
            // late.
            let hurts = self.schedule.phase == TrapPhase::Falling
                || (self.schedule.phase == TrapPhase::Resting && self.schedule.clock < 0.05);
            head.set_position(place);
            head.get_children()
                .iter_shared()
                .filter(|shape| shape.get("disabled").booleanize() == hurts)
                .for_each(|mut shape| shape.set_deferred("disabled", &(!hurts).to_variant()));
        }
    }
}
