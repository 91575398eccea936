//! The jump from a floor. It still works just after an edge, and letting go of the button cuts it short.

use super::envelope::Ascent;
use super::gravity::Gravity;
use super::{Ability, Demand, Envelope, Motion, Movement, TAKEOFF_WINDOW, Tick, Tuning};
use crate::controls::{Button, Departure, Input, Script, Senses};
use crate::limits::{Field, added_fields, fields};

/// The shortest tap that is asked of a player, in seconds.
const SHORTEST_TAP: f64 = 0.066;
/// What a cut jump must have to spare, in tiles, since nobody lets go on the exact tick.
const TAP_COMFORT: f64 = 0.4;

#[derive(Clone, Debug)]
pub(crate) struct Jump {
    pub(super) speed: f64,
    bounce_speed: f64,
    gravity: Gravity,
    pub(super) gravity_on_takeoff: bool,
    cut: f64,
    /// The fastest rise once the button is released.
    cut_speed: f64,
    /// What each tile a second of horizontal speed adds to the upward speed.
    pub(super) bonus: f64,
    /// Multiplies the horizontal speed.
    pub(super) boost: f64,
    /// The greatest speed of a run or a sprint. The bonus and the boost count no more than that.
    top_speed: f64,
    coyote_seconds: f64,
    coyote_ticks: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct JumpState {
    can_be_cut: bool,
    has_been_cut: bool,
    /// For how many more ticks a jump works without a floor.
    coyote_ticks: i32,
}

impl JumpState {
    pub fn end_coyote_time(&mut self) {
        self.coyote_ticks = 0;
    }

    /// Makes the rest of the rise independent of the button.
    pub fn end_cutting(&mut self) {
        self.can_be_cut = false;
        self.has_been_cut = false;
    }

    /// Whether the button of the present jump has been let go.
    pub fn is_released(&self, input: Input) -> bool {
        self.has_been_cut || (self.can_be_cut && !input.jump)
    }
}

impl Ability for Jump {
    const SETTINGS: &[Field<Movement>] = fields! {
        jump_speed: 1, 150;
        jump_cut: 0, 1;
        coyote_time: 0, 0.5;
        stomp_bounce_scale: 0, 2;
    };
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        jump_cut_speed: 0.01, 150, (0.0, "no limit");
        jump_speed_bonus: 0, 50;
        jump_boost: 1, 4;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let speed = movement.jump_speed * tuning.scale;
        Self {
            speed,
            bounce_speed: speed * movement.stomp_bounce_scale,
            gravity: Gravity::new(movement, tuning),
            gravity_on_takeoff: movement.gravity_on_takeoff,
            cut: movement.jump_cut,
            cut_speed: tuning.scaled_or_unlimited(movement.added.jump_cut_speed),
            bonus: movement.added.jump_speed_bonus / movement.run_speed,
            boost: movement.added.jump_boost,
            top_speed: movement.run_speed.max(movement.added.sprint_speed) * tuning.scale,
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
        envelope.add_speed(self.boosted_speed());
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
    /// A jump of another strength, which gets nothing from the horizontal speed and adds nothing to it.
    pub(super) fn scaled(movement: &Movement, tuning: Tuning, scale: f64) -> Self {
        let jump = Self::new(movement, tuning);
        Self { speed: jump.speed * scale, bonus: 0.0, boost: 1.0, ..jump }
    }

    #[inline]
    pub(super) fn launch(&self, motion: &mut Motion) {
        let across = motion.velocity.x.abs();
        let counted = across.min(self.top_speed);
        motion.velocity.y = -(self.speed + self.bonus * counted)
            + if self.gravity_on_takeoff { self.gravity.rise_gain } else { 0.0 };
        motion.velocity.x = across.max(counted * self.boost).copysign(motion.velocity.x);
        motion.jumps = true;
        motion.jump = JumpState { can_be_cut: true, ..JumpState::default() };
    }

    /// The greatest horizontal speed that it gives.
    pub(super) fn boosted_speed(&self) -> f64 {
        self.top_speed * self.boost
    }

    /// Whether its height or length changes with the speed at the take-off, beyond carrying that along.
    pub fn depends_on_speed(&self) -> bool {
        self.gains_height_from_speed() || self.boost > 1.0
    }

    pub fn gains_height_from_speed(&self) -> bool {
        self.bonus > 0.0
    }

    /// The most height that one more tile a second at the take-off adds.
    pub fn height_per_speed(&self) -> f64 {
        let fastest = self.speed + self.bonus * self.top_speed;
        self.bonus * fastest * self.gravity.dt / self.gravity.rise_gain
    }

    /// Throws the body up off an enemy. Letting go of the button does not cut that short.
    pub fn bounce(&self, motion: &mut Motion) {
        motion.velocity.y = -self.bounce_speed;
        motion.jump = JumpState::default();
    }

    #[inline]
    fn cut_short(&self, motion: &mut Motion) {
        if std::mem::take(&mut motion.jump.can_be_cut) && motion.velocity.y < 0.0 {
            motion.velocity.y = (motion.velocity.y * self.cut).max(-self.cut_speed);
            motion.jump.has_been_cut = true;
        }
    }

    /// Simulates the way up from a full run, with the button held for so many ticks.
    pub(super) fn ascent(&self, hold: i32) -> Ascent {
        let mut motion = Motion::running(self.top_speed);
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
