//! The dash: a short burst of speed in a straight line, on the floor or in the air.

use super::envelope::Ascent;
use super::jump::Jump;
use super::{Ability, DashGravity, Demand, Envelope, Movement, TAKEOFF_WINDOW, Tick, Tuning};
use crate::controls::{Button, Departure, Input, Script};
use crate::limits::{Field, added_fields};
use crate::terrain::Point;

/// For how many ticks a script holds the dash's button.
const TAP_TICKS: i32 = 3;
/// How far the body falls before a dash, as shares of the height that it has to spare. The easiest to time is first.
const DEPTH_SHARES: [f64; 3] = [0.1, 0.5, 0.0];

#[derive(Clone, Debug)]
pub(crate) struct Dash {
    /// In tiles a second. It is 0 for a character that can't dash.
    speed: f64,
    pub ticks: i32,
    pub cooldown_ticks: i32,
    on_floor: bool,
    /// None is any number.
    in_air: Option<i32>,
    refills_at_walls: bool,
    eight_ways: bool,
    diagonal_scale: f64,
    gravity: DashGravity,
    end_scale: f64,
    end_lift: f64,
    /// The top speeds without and with sprint held.
    run_speeds: [f64; 2],
    /// A jump with the fastest rise that a dash can end in.
    coasting: Jump,
    dt: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct DashState {
    pub is_active: bool,
    pub has_just_begun: bool,
    was_held: bool,
    faces_left: bool,
    /// -1, 0 or 1 along each axis.
    aim: [i8; 2],
    used_in_air: u8,
    /// Of the dash while it is active, and of the cooldown after that.
    ticks_left: i32,
}

impl Ability for Dash {
    const ADDED_SETTINGS: &[Field<Movement>] = added_fields! {
        dash_speed: 1, 100, (0.0, "no dash");
        dash_time: 0.03, 1;
        air_dashes: 0, 4, (-1.0, "any number");
        dash_cooldown: 0, 5;
        dash_diagonal_scale: 0.5, 1;
        dash_end_scale: 0, 1;
        dash_end_lift: 0, 50;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        let added = &movement.added;
        let run_speed = movement.run_speed.max(added.sprint_speed);
        let kept = if added.dash_end_scale > 0.0 {
            added.dash_speed * added.dash_end_scale
        } else {
            run_speed
        };
        let rise = added.dash_end_lift.max(if added.dashes_eight_ways { kept } else { 0.0 });
        let mut coasting = Jump::scaled(movement, tuning, rise / movement.jump_speed);
        coasting.gravity_on_takeoff = false;
        Self {
            speed: added.dash_speed * tuning.scale,
            ticks: tuning.ticks_in(added.dash_time).max(1),
            cooldown_ticks: tuning.ticks_in(added.dash_cooldown),
            on_floor: added.dashes_on_floor,
            in_air: (added.air_dashes >= 0).then_some(added.air_dashes as i32),
            refills_at_walls: added.wall_refills_dashes,
            eight_ways: added.dashes_eight_ways,
            diagonal_scale: added.dash_diagonal_scale,
            gravity: added.dash_gravity,
            end_scale: added.dash_end_scale,
            end_lift: added.dash_end_lift * tuning.scale,
            run_speeds: [movement.run_speed, run_speed].map(|speed| speed * tuning.scale),
            coasting,
            dt: tuning.dt,
        }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        if self.speed > 0.0 {
            self.act(tick);
        }
    }

    /// Each dash counts as a launch, since the fall begins anew after it.
    fn widen(&self, envelope: &mut Envelope) {
        if self.speed == 0.0 {
            return;
        }
        let coasting = self.coasting.ascent(i32::MAX);
        let rise = if self.eight_ways { self.length() } else { 0.0 };
        let ticks = self.ticks + coasting.ticks;
        // A dash from the floor may go over its edge, and leave all those in the air.
        for _ in 0..self.in_air.unwrap_or(1) + i32::from(self.on_floor) {
            envelope
                .add_dash(Ascent { hold: 0, ticks, height: rise + coasting.height }, self.length());
        }
        envelope.add_speed(self.speed * self.end_scale);
        envelope.is_endless |= self.in_air.is_none();
    }
}

impl Dash {
    /// The scripts with a dash that might meet a demand, the easiest first. `jumps` is the envelope of the jumps alone.
    pub fn scripts_after(&self, jumps: &Envelope, demand: Demand) -> Vec<Script> {
        let ending = |script: Script, after: i32| {
            script.press_after(Button::Dash, after, TAP_TICKS).going_straight(self.ticks)
        };
        let spare = self.reach_beyond(jumps);
        let falls_far_enough = demand.rise <= 0.0
            && spare + jumps.fastest * jumps.free_fall.seconds_for(-demand.rise) >= demand.gap;
        // The earliest press of a window still comes in the air.
        let soonest = (TAKEOFF_WINDOW / 2.0 / self.dt).ceil() as i32 + 1;
        let in_air = self.in_air != Some(0);
        match demand.departure {
            Departure::Dash if self.on_floor && falls_far_enough => {
                vec![ending(Script::new(Departure::Dash), 0)]
            }
            Departure::Fall if in_air && falls_far_enough => {
                vec![ending(Script::new(Departure::Fall), soonest)]
            }
            Departure::Jump if in_air => {
                let mut scripts = Vec::new();
                for aims_up in [false, true].into_iter().take(1 + usize::from(self.eight_ways)) {
                    let rise = demand.rise - if aims_up { self.highest_rise() } else { 0.0 };
                    let rest = Demand { rise, gap: demand.gap - spare, ..demand };
                    for (script, after) in jumps.jumps_before_a_dash(&DEPTH_SHARES, rest) {
                        let script = ending(script, after.max(soonest));
                        scripts.push(if aims_up { script.holding(Button::Up) } else { script });
                    }
                }
                scripts.dedup();
                scripts
            }
            _ => Vec::new(),
        }
    }

    /// The most height that one dash gains.
    pub fn highest_rise(&self) -> f64 {
        self.coasting.ascent(i32::MAX).height + if self.eight_ways { self.length() } else { 0.0 }
    }

    /// About the most that one dash adds to the length of a jump, with the new fall after it.
    pub fn reach_beyond(&self, jumps: &Envelope) -> f64 {
        let coasting = f64::from(self.coasting.ascent(i32::MAX).ticks) * self.dt;
        let falling = jumps.free_fall.seconds_for(jumps.first_height() + self.highest_rise());
        self.length() + (coasting + falling) * jumps.fastest.max(self.speed * self.end_scale)
    }

    fn length(&self) -> f64 {
        self.speed * f64::from(self.ticks) * self.dt
    }

    fn act(&self, tick: &mut Tick) {
        let state = &mut tick.motion.dash;
        let is_pressed = tick.input.dash && !state.was_held;
        state.was_held = tick.input.dash;
        state.ticks_left = (state.ticks_left - 1).max(0);
        if tick.input.direction != 0.0 {
            state.faces_left = tick.input.direction < 0.0;
        }
        // A jump ends a dash.
        if state.is_active && (state.ticks_left == 0 || tick.has_just_jumped) {
            self.end(tick);
        }
        let state = &mut tick.motion.dash;
        if !state.is_active
            && (tick.was_standing || (self.refills_at_walls && tick.senses.wall != 0))
        {
            state.used_in_air = 0;
        }
        let has_one = match self.in_air {
            _ if tick.was_standing => self.on_floor,
            Some(most) => i32::from(state.used_in_air) < most,
            None => true,
        };
        state.has_just_begun = is_pressed && has_one && !state.is_active && state.ticks_left == 0;
        if state.has_just_begun {
            state.is_active = true;
            state.ticks_left = self.ticks;
            state.used_in_air = state.used_in_air.saturating_add(u8::from(!tick.was_standing));
            state.aim = self.aim(tick.input, state.faces_left);
        }
        if state.is_active {
            self.carry(tick);
        }
    }

    fn aim(&self, input: Input, faces_left: bool) -> [i8; 2] {
        let down = if self.eight_ways { i8::from(input.down) - i8::from(input.up) } else { 0 };
        let is_upright = down != 0 && input.direction == 0.0;
        [
            if is_upright {
                0
            } else if faces_left {
                -1
            } else {
                1
            },
            down,
        ]
    }

    fn carry(&self, tick: &mut Tick) {
        let motion = &mut *tick.motion;
        let [across, down] = motion.dash.aim.map(f64::from);
        let speed = self.speed * if across * down == 0.0 { 1.0 } else { self.diagonal_scale };
        let has_just_begun = motion.dash.has_just_begun;
        let (vertical, is_weightless) = match self.gravity {
            DashGravity::Always if down == 0.0 || !has_just_begun => (motion.velocity.y, false),
            DashGravity::Rising if down < 0.0 && !has_just_begun => {
                (motion.velocity.y.min(0.0), motion.velocity.y >= 0.0)
            }
            _ => (down * speed, true),
        };
        motion.velocity = Point::new(across * speed, vertical);
        tick.is_weightless = is_weightless;
        if is_weightless {
            motion.jump.end_cutting();
        }
        tick.is_standing &= vertical >= 0.0;
        tick.steering = 0.0;
    }

    fn end(&self, tick: &mut Tick) {
        let motion = &mut *tick.motion;
        motion.dash.is_active = false;
        motion.dash.ticks_left = self.cooldown_ticks;
        let run_speed = self.run_speeds[usize::from(tick.is_sprinting)];
        let slowed = |speed: f64| match self.end_scale {
            0.0 => speed.clamp(-run_speed, run_speed),
            scale => speed * scale,
        };
        motion.velocity.x = slowed(motion.velocity.x);
        if tick.has_just_jumped {
            return;
        }
        if motion.dash.aim[1] != 0 {
            motion.velocity.y = slowed(motion.velocity.y);
        }
        if self.end_lift > 0.0 && !tick.was_standing {
            motion.velocity.y = -self.end_lift;
        }
    }
}
