//! Random characters with the abilities and quirks that a released profile can't hold.

use foothold_core::{AbilitySet, AddedSettings, DashGravity, JumpProfile, Movement, WallJumpNeed};
use proptest::prelude::*;

/// Hands out shares from 0 to 1 that were drawn beforehand.
pub struct Shares(pub std::vec::IntoIter<f64>);

impl Shares {
    pub fn within(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.next().unwrap()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.within(0.0, 1.0) < probability
    }

    /// `otherwise` in most cases.
    pub fn sometimes(&mut self, otherwise: f64, low: f64, high: f64) -> f64 {
        if self.chance(0.3) { self.within(low, high) } else { otherwise }
    }
}

fn steering(draw: &mut Shares, base: &mut JumpProfile, added: &mut AddedSettings) {
    if base.acceleration == 0.0 && draw.chance(0.4) {
        base.acceleration = base.run_speed * draw.within(5.0, 20.0);
    }
    if base.acceleration > 0.0 && draw.chance(0.4) {
        added.turn_acceleration = base.acceleration * draw.within(0.7, 4.0);
        added.air_turn_acceleration = base.acceleration * draw.within(0.7, 4.0);
    }
    added.air_deceleration = draw.sometimes(-1.0, 2.0, 200.0);
    added.floor_grip_on_takeoff = draw.chance(0.3);
    added.brakes_in_air = draw.chance(0.8);
    added.keeps_extra_speed = draw.chance(0.7);
    if draw.chance(0.25) {
        added.easing = draw.within(0.1, 0.6);
        added.stop_easing = draw.sometimes(0.0, 0.1, 0.6);
        added.air_easing = draw.within(0.08, 0.5);
        added.air_stop_easing = draw.sometimes(0.0, 0.01, 0.5);
    }
}

fn jumping(draw: &mut Shares, base: &JumpProfile, added: &mut AddedSettings) {
    added.jump_cut_speed = base.jump_speed * draw.sometimes(0.0, 0.1, 0.7);
    added.jump_cut_gravity_scale = draw.sometimes(1.0, 1.0, 4.0);
    added.apex_speed = base.jump_speed * draw.sometimes(0.0, 0.05, 0.3);
    added.apex_gravity_scale = draw.within(0.4, 1.0);
    added.apex_needs_jump = draw.chance(0.5);
    added.jump_speed_bonus =
        if draw.chance(0.12) { base.jump_speed * draw.within(0.0, 0.2) } else { 0.0 };
    added.jump_boost = draw.sometimes(1.0, 1.0, 1.5);
    added.air_jump_boost = draw.sometimes(1.0, 1.0, 2.5);
    added.glide_fall_speed = if draw.chance(0.1) { draw.within(2.0, 6.0) } else { 0.0 };
}

fn walls(draw: &mut Shares, base: &JumpProfile, added: &mut AddedSettings) {
    added.wall_slide_speed = if draw.chance(0.7) { draw.within(2.6, 5.6) } else { 0.0 };
    added.wall_slide_gravity_scale = draw.sometimes(1.0, 0.0, 1.0);
    added.wall_slide_needs_push = draw.chance(0.5);
    added.wall_rise_speed = base.jump_speed * draw.sometimes(0.0, 0.5, 1.0);
    added.wall_jump_scale = if draw.chance(0.9) { draw.within(0.75, 1.17) } else { 0.0 };
    added.wall_jump_push = base.run_speed * draw.within(0.0, 2.4);
    added.wall_jump_needs = WallJumpNeed::ALL[draw.within(0.0, 3.0) as usize];
    added.wall_jump_lock_time = draw.sometimes(0.0, 0.05, 0.3);
    added.wall_jump_steering = draw.sometimes(0.0, 0.0, 0.7);
    added.brakes_after_wall_jump = draw.chance(0.3);
    added.wall_jump_alternates = draw.chance(0.2);
    added.wall_coyote_time = draw.sometimes(0.0, 0.05, 0.15);
    added.air_jump_comes_first = draw.chance(0.15);
    added.wall_refills_air_jumps = draw.chance(0.5);
}

fn dashing(draw: &mut Shares, base: &JumpProfile, added: &mut AddedSettings) {
    added.dash_speed = base.run_speed * draw.within(1.5, 4.0);
    added.dash_time = draw.within(0.1, 0.35);
    added.dashes_on_floor = draw.chance(0.7);
    added.air_dashes = [1, 1, 1, 2, 0, -1][draw.within(0.0, 6.0) as usize];
    added.wall_refills_dashes = draw.chance(0.3);
    added.dash_cooldown = draw.sometimes(0.0, 0.1, 1.0);
    added.dashes_eight_ways = draw.chance(0.35);
    added.dash_diagonal_scale = draw.sometimes(0.707, 0.7, 1.0);
    added.dash_gravity = DashGravity::ALL[draw.sometimes(0.0, 1.0, 3.0) as usize];
    added.dash_end_scale = draw.sometimes(0.0, 0.3, 1.0);
    added.dash_end_lift = base.jump_speed * draw.sometimes(0.0, 0.0, 0.4);
}

/// Adds random quirks and abilities to each of some profiles.
pub fn movements(profiles: impl Strategy<Value = JumpProfile>) -> impl Strategy<Value = Movement> {
    (profiles, prop::collection::vec(0.0..1.0, 100)).prop_map(|(mut base, shares)| {
        let (draw, mut added) = (&mut Shares(shares.into_iter()), AddedSettings::default());
        if draw.chance(0.6) {
            steering(draw, &mut base, &mut added);
        }
        if draw.chance(0.6) {
            jumping(draw, &base, &mut added);
        }
        if draw.chance(0.6) {
            walls(draw, &base, &mut added);
        }
        if draw.chance(0.5) {
            dashing(draw, &base, &mut added);
        }
        added.sprint_speed = base.run_speed * draw.sometimes(0.0, 1.2, 2.0);
        if draw.chance(0.15) {
            added.demanded_abilities = AbilitySet::from_bits(draw.within(0.0, 32.0) as i64);
        }
        Movement::new(base, added)
    })
}
