//! How an enemy moves along its patrol.

use foothold_core::Patrol;
use godot::prelude::*;

use super::FootholdEnemy;
use crate::actors::ramps::{ground_near, is_slanted, stay_on_the_ramp};
use crate::engine::alive;
use crate::units::TileScale;

/// In tiles a second squared.
const GRAVITY: f32 = 40.0;
/// How far below its home it can fall before it is put back, in tiles.
const LOST_DEPTH: f32 = 1.5;
/// How far it can fall before it has ever landed, in tiles.
const FIRST_FALL: f32 = 32.0;

impl FootholdEnemy {
    pub(super) fn patrol(&mut self) {
        let body = self.to_gd();
        if self.standstill.holds(body.upcast_ref()) {
            return;
        }
        let offset = self.offset_from_home();
        let seconds = self.base().get_physics_process_delta_time() as f32;
        // One that was placed in the air has its home where it first lands.
        if offset.y - self.descent > LOST_DEPTH && (self.has_landed || offset.y > FIRST_FALL) {
            let home = self.home;
            self.descent = 0.0;
            self.base_mut().set_position(home);
            return self.base_mut().set_velocity(Vector2::ZERO);
        }
        if self.base().is_on_floor() && !std::mem::replace(&mut self.has_landed, true) {
            self.home.y = self.base().get_position().y;
        }
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        self.prepare_attacks();
        let leap_before = self.leap_height();
        let across = self.stride(offset.x, seconds, tile);
        let down = if self.flying {
            -offset.y * tile.y
        } else {
            self.base().get_velocity().y + GRAVITY * tile.y * seconds
        };
        let width = self.body_size.x * tile.x;
        if let Some(before) = leap_before {
            // Its way has been tested for walls, and a one-way platform must not catch it.
            let step = Vector2::new(across * seconds, before - self.leap_height().unwrap_or(0.0));
            self.base_mut().global_translate(step * tile);
        } else {
            self.travel(Vector2::new(across * tile.x, down), seconds, tile);
        }
        self.place_attacks();
        self.look.show(self.animation(), self.direction);
        let raised = Vector2::new(0.0, -self.lift() as f32 * self.tile_size.y as f32);
        let lowered = Vector2::new(0.0, self.sprite_drop.follow(&body, width));
        self.look.shift_to(raised + lowered);
        if let Some(mut hitbox) =
            alive(&self.hitbox).filter(|hitbox| hitbox.get_position() != raised)
        {
            hitbox.set_position(raised);
        }
    }

    /// How far above the floor it is, in tiles, if it is in a leap.
    fn leap_height(&self) -> Option<f32> {
        let attacker = self.attacks.as_ref()?.attacker;
        attacker.is_leaping().then(|| attacker.lift() as f32)
    }

    fn travel(&mut self, velocity: Vector2, seconds: f32, tile: Vector2) {
        let width = self.body_size.x * tile.x;
        let walks = !self.flying && self.base().is_on_floor();
        let mut body = self.base_mut();
        let before = body.get_global_position();
        body.set_velocity(velocity);
        body.move_and_slide();
        if !walks {
            return;
        }
        stay_on_the_ramp(&mut body, before, width);
        if !body.is_on_floor() {
            return;
        }
        // A ramp would change its pace, which the bot and the player count on.
        let normal = body.get_floor_normal();
        if is_slanted(normal) && !body.is_on_wall() {
            let rest = before.x + velocity.x * seconds - body.get_global_position().x;
            body.move_and_collide(Vector2::new(rest, -rest * normal.x / normal.y));
        }
        let lowered = body.get_global_position().y - before.y;
        drop(body);
        // A floor that sinks under it is no ramp.
        if is_slanted(normal) {
            self.descent += lowered / tile.y;
        }
    }

    /// Moves its patrol on, and gives its speed in this tick, in tiles a second.
    fn stride(&mut self, offset: f32, seconds: f32, tile: Vector2) -> f32 {
        if let Some(speed) = self.keep_in_step(offset, seconds) {
            return speed;
        }
        let mut patrol = Patrol {
            x: offset.into(),
            ends: self.turning_points().map(f64::from),
            speed: (self.direction * self.speed).into(),
            gait: self.gait(),
            clock: self.clock,
            stunned: self.stunned,
        };
        let before = patrol;
        let speed = self.advance_attacks(&mut patrol, seconds.into(), tile).unwrap_or_else(|| {
            patrol.advance(seconds.into(), |side| self.is_blocked_toward(side as f32, tile))
        });
        self.clock = patrol.clock;
        self.stunned = patrol.stunned;
        if patrol.speed.is_sign_negative() != before.speed.is_sign_negative() {
            self.direction = -self.direction;
        }
        if before.stunned > 0.0 {
            let is_dim = self.stunned > 0.0 && (self.stunned * 8.0) as i32 % 2 == 1;
            let tint = self.base().get_modulate().with_alpha(if is_dim { 0.35 } else { 1.0 });
            self.base_mut().set_modulate(tint);
        }
        speed as f32
    }

    /// Its speed in this tick, if it follows another. Left to itself it would turn a tick earlier
    /// or later now and then, and drift apart.
    fn keep_in_step(&mut self, offset: f32, seconds: f32) -> Option<f32> {
        /// One that has fallen behind catches up at no more than so many times its speed.
        const HURRY: f32 = 4.0;
        self.leaders.retain(|leader| leader.is_instance_valid() && !leader.bind().is_defeated);
        let leader =
            self.leaders.first().filter(|_| self.stunned <= 0.0 && self.attack == 0)?.bind();
        self.clock = leader.clock;
        self.direction = leader.direction;
        let most = HURRY * self.speed.abs();
        Some(((leader.offset_from_home().x - offset) / seconds).max(-most).min(most))
    }

    pub(super) fn is_blocked_toward(&self, side: f32, tile: Vector2) -> bool {
        let body = self.base();
        let is_at_a_wall = body.is_on_wall() && body.get_wall_normal().x * side < 0.0;
        is_at_a_wall || (!self.flying && body.is_on_floor() && !self.has_floor_toward(side, tile))
    }

    pub(super) fn has_floor_toward(&self, side: f32, tile: Vector2) -> bool {
        let toes = self.base().get_global_position()
            + Vector2::new(side * self.body_size.x / 2.0 * tile.x, 0.0);
        // On the way down a ramp it rests on its heels, and its toes are high above the ground.
        let step = tile.y / 2.0;
        let down_a_ramp = (self.body_size.x + 0.05) * tile.y;
        ground_near(&self.base(), toes, step / 2.0, step.max(down_a_ramp)).is_some_and(|ground| {
            ground.depth <= step || ground.is_ramp || is_slanted(self.base().get_floor_normal())
        })
    }
}
