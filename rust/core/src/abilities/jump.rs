//! The jump from a floor. It still works just after an edge, and letting go of the button cuts it short.

use super::envelope::Ascent;
use super::gravity::Gravity;
use super::{Ability, Demand, Envelope, Motion, Movement, TAKEOFF_WINDOW, Tick, Tuning};
use crate::controls::{Button, Departure, Input, Script, Senses};
use crate::limits::{Field, fields};

/// The shortest tap that is asked of a player, in seconds.
const SHORTEST_TAP: f64 = 0.066;
/// What a cut jump must have to spare, in tiles, since nobody lets go on the exact tick.
const TAP_COMFORT: f64 = 0.4;

#[derive(Clone, Debug)]
pub(crate) struct Jump {
    pub(super) speed: f64,
    bounce_speed: f64,
    gravity: Gravity,
    gravity_on_takeoff: bool,
    cut: f64,
    coyote_seconds: f64,
    coyote_ticks: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct JumpState {
    can_be_cut: bool,
    /// For how many more ticks a jump works without a floor.
    coyote_ticks: i32,
}

impl JumpState {
    pub fn end_coyote_time(&mut self) {
        self.coyote_ticks = 0;
    }
}

impl Ability for Jump {
    const SETTINGS: &[Field<Movement>] = fields! {
        jump_speed: 1, 150;
        jump_cut: 0, 1;
        coyote_time: 0, 0.5;
        stomp_bounce_scale: 0, 2;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let speed = movement.jump_speed * tuning.scale;
        Self {
            speed,
            bounce_speed: speed * movement.stomp_bounce_scale,
            gravity: Gravity::new(movement, tuning),
            gravity_on_takeoff: movement.gravity_on_takeoff,
            cut: movement.jump_cut,
            coyote_seconds: movement.coyote_time,
            coyote_ticks: tuning.ticks_in(movement.coyote_time),
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let motion = &mut *tick.motion;
        let left = motion.jump.coyote_ticks;
        motion.jump.coyote_ticks =
            if tick.is_standing { self.coyote_ticks + 1 } else { (left - 1).max(0) };
        if motion.jump.coyote_ticks > 0 && motion.jump_buffer.take() {
            self.launch(motion);
            tick.is_standing = false;
        } else if !tick.input.jump {
            self.cut_short(motion);
        }
    }

    fn widen(&self, envelope: &mut Envelope) {
        let full = self.ascent(i32::MAX);
        let shortest = (SHORTEST_TAP / self.gravity.dt).ceil() as i32;
        let mut holds =
            [0, 1, 2, 4].map(|eighths| (full.ticks * eighths / 8).max(shortest)).to_vec();
        holds.dedup();
        let is_lower = |tap: &Ascent| tap.height < full.height - TAP_COMFORT / 2.0;
        envelope.taps = holds.into_iter().map(|hold| self.ascent(hold)).filter(is_lower).collect();
        envelope.add_launch(full);
        envelope.late_start_seconds = self.coyote_seconds;
    }

    /// Taps from the lowest up, and then the full jump.
    fn scripts(&self, envelope: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
        let Demand { departure, rise, gap } = demand;
        let is_a_jump = departure == Departure::Jump;
        let with_window = gap + envelope.run_speed * TAKEOFF_WINDOW + TAP_COMFORT;
        let is_enough = move |tap: &&Ascent| {
            let seconds = || {
                f64::from(tap.ticks) * envelope.dt
                    + envelope.free_fall.seconds_for(tap.height - rise)
            };
            is_a_jump
                && tap.height >= rise + TAP_COMFORT
                && seconds() * envelope.run_speed >= with_window
        };
        let tapped = |tap: &Ascent| Script::new(Departure::Jump).press(Button::Jump, tap.hold);
        let full =
            std::iter::once_with(move || envelope.full_jumps(1, 0.0, envelope.free_fall, demand));
        envelope.taps.iter().filter(is_enough).map(tapped).chain(full.flatten())
    }
}

impl Jump {
    #[inline]
    pub(super) fn launch(&self, motion: &mut Motion) {
        motion.velocity.y =
            -self.speed + if self.gravity_on_takeoff { self.gravity.rise_gain } else { 0.0 };
        motion.jumps = true;
        motion.jump = JumpState { can_be_cut: true, coyote_ticks: 0 };
    }

    /// Throws the body up off an enemy. Letting go of the button does not cut that short.
    pub fn bounce(&self, motion: &mut Motion) {
        motion.velocity.y = -self.bounce_speed;
        motion.jump = JumpState::default();
    }

    #[inline]
    fn cut_short(&self, motion: &mut Motion) {
        if std::mem::take(&mut motion.jump.can_be_cut) && motion.velocity.y < 0.0 {
            motion.velocity.y *= self.cut;
        }
    }

    /// Simulates the way up, with the button held for so many ticks.
    pub(super) fn ascent(&self, hold: i32) -> Ascent {
        let mut motion = Motion::default();
        let mut ascent = Ascent { hold, ticks: 0, height: 0.0 };
        self.launch(&mut motion);
        while motion.velocity.y < 0.0 {
            ascent.height -= motion.velocity.y * self.gravity.dt;
            ascent.ticks += 1;
            let input = Input::default().with_jump(ascent.ticks < hold);
            let mut tick = Tick::begin(&mut motion, input, Senses::IN_THE_AIR);
            self.gravity.tick(&mut tick);
            self.tick(&mut tick);
        }
        Ascent { hold: hold.min(ascent.ticks + 1), ..ascent }
    }
}
