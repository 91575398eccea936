//! Climbing a ladder, with up and down.
//!
//! It does not widen the envelope. A ladder is a place to leave from, as a ledge is.

use super::jump::Jump;
use super::{Ability, Motion, Movement, Tick, Tuning};
use crate::limits::{Field, added_fields};
use crate::terrain::Point;

#[derive(Clone, Debug)]
pub(crate) struct Climb {
    /// In tiles a second. It is 0 for a character that can't climb.
    pub speed: f64,
    pub side_speed: f64,
    /// None if it can't jump off a ladder.
    jump: Option<Jump>,
    pub passes_platforms: bool,
    air_jumps: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ClimbState {
    pub is_active: bool,
    /// Whether it is rising from a jump off a ladder, which up does not cut short.
    has_jumped_off: bool,
}

impl Ability for Climb {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        climb_speed: 0.5, 30, (0.0, "no climbing");
        climb_side_speed: 0, 60, (-1.0, "the same as climb_speed");
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let added = &movement.added;
        let side_speed =
            if added.climb_side_speed < 0.0 { added.climb_speed } else { added.climb_side_speed };
        Self {
            speed: added.climb_speed * tuning.scale,
            side_speed: side_speed * tuning.scale,
            jump: added.jumps_off_ladders.then(|| Jump::scaled(movement, tuning, 1.0)),
            passes_platforms: added.climbs_down_platforms,
            air_jumps: movement.air_jumps as i32,
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        if self.speed > 0.0 {
            self.act(tick);
        }
    }
}

impl Climb {
    pub fn can_jump_off(&self) -> bool {
        self.jump.is_some()
    }

    /// Puts a body on a ladder, as the proof does before a move from there.
    pub fn hold_on(motion: &mut Motion) {
        motion.climb.is_active = true;
    }

    fn act(&self, tick: &mut Tick) {
        let Tick { input, senses, is_standing, .. } = *tick;
        let motion = &mut *tick.motion;
        let way = f64::from(i8::from(input.down) - i8::from(input.up));
        let state = &mut motion.climb;
        state.has_jumped_off &= senses.on_ladder && motion.velocity.y < 0.0;
        let is_over_a_hatch = is_standing && senses.on_one_way && senses.above_ladder;
        motion.drops = way > 0.0 && is_over_a_hatch && self.passes_platforms;
        let wants_to = if is_standing { way < 0.0 } else { state.is_active || way != 0.0 };
        state.is_active = motion.drops
            || (senses.on_ladder && wants_to && !state.has_jumped_off && !motion.dash.is_active);
        if !state.is_active {
            return;
        }

        motion.velocity = Point::new(input.direction * self.side_speed, way * self.speed);
        motion.air_jump.left = self.air_jumps;
        motion.jump = Default::default();
        tick.is_standing = false;
        // The press is used up even if it does nothing, so that it is not taken for an air jump.
        let is_pressed = motion.jump_buffer.take();
        match self.jump.as_ref().filter(|_| is_pressed && !motion.drops) {
            Some(jump) => {
                motion.climb = ClimbState { is_active: false, has_jumped_off: true };
                jump.launch(motion);
            }
            None => tick.steering = 0.0,
        }
    }
}
