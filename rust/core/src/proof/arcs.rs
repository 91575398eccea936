//! The ways to use the jump button, with bounds that spare the proof from simulating hopeless ones.

use super::TAKEOFF_WINDOW;
use super::character::CLEARANCE;
use crate::motion::{Buttons, Footing, Motion, Motor};
use crate::settings::JumpProfile;

/// The shortest tap that is asked of a player, in seconds.
const SHORTEST_TAP: f64 = 0.066;
/// What a cut jump must have to spare, in tiles, since nobody lets go on the exact tick.
const TAP_COMFORT: f64 = 0.4;

/// When the jump button is down, in ticks from the take-off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Timing {
    /// How long the last jump is held.
    pub hold: i32,
    pub air_jumps: i32,
    pub first_air_jump: i32,
    pub air_jump_period: i32,
}

impl Timing {
    #[inline]
    pub fn is_held(&self, tick: i32) -> bool {
        if self.air_jumps == 0 {
            return tick < self.hold;
        }
        let last = self.first_air_jump + (self.air_jumps - 1) * self.air_jump_period;
        let since_first = tick + 1 - self.first_air_jump;
        let lets_go_to_press_again =
            since_first >= 0 && tick < last && since_first % self.air_jump_period == 0;
        tick < last + self.hold && !lets_go_to_press_again
    }

    /// The same jumps, with each air jump `ticks` later after the one before.
    pub fn slipped(self, ticks: i32) -> Self {
        let later = |tick: i32| (tick + ticks).max(2);
        Self {
            first_air_jump: later(self.first_air_jump),
            air_jump_period: later(self.air_jump_period),
            ..self
        }
    }
}

/// The way up of one simulated jump.
#[derive(Clone, Copy, Debug)]
struct Ascent {
    hold: i32,
    ticks: i32,
    height: f64,
}

impl Ascent {
    fn simulate(motor: &Motor, hold: i32) -> Self {
        let (mut motion, mut ticks, mut height) = (Motion::default(), 0, 0.0);
        loop {
            let footing = if ticks == 0 { Footing::Solid } else { Footing::Air };
            motor.tick(&mut motion, Buttons { jump: ticks < hold, ..Buttons::default() }, footing);
            if motion.velocity.y >= 0.0 {
                return Self { hold: hold.min(ticks + 1), ticks, height };
            }
            height -= motion.velocity.y * motor.dt;
            ticks += 1;
        }
    }

    fn full(profile: &JumpProfile, speed_scale: f64) -> Self {
        let scaled = JumpProfile { jump_speed: profile.jump_speed * speed_scale, ..*profile };
        Self::simulate(&Motor::new(&scaled), i32::MAX)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Arcs {
    profile: JumpProfile,
    dt: f64,
    /// Jumps that are cut short, lowest first.
    taps: Vec<Ascent>,
    ground: Ascent,
    air: Ascent,
    /// How many ticks an air jump may come early or late.
    pub slip: i32,
}

impl Arcs {
    pub fn new(profile: &JumpProfile, motor: &Motor) -> Self {
        let ground = Ascent::full(profile, 1.0);
        let shortest = (SHORTEST_TAP / motor.dt).ceil() as i32;
        let mut holds =
            [0, 1, 2, 4].map(|eighths| (ground.ticks * eighths / 8).max(shortest)).to_vec();
        holds.dedup();
        let taps = holds.into_iter().map(|hold| Ascent::simulate(motor, hold));
        Self {
            profile: profile.clone(),
            dt: motor.dt,
            taps: taps.filter(|tap| tap.height < ground.height - TAP_COMFORT / 2.0).collect(),
            air: Ascent::full(profile, profile.air_jump_scale),
            ground,
            slip: (TAKEOFF_WINDOW / 2.0 / motor.dt - 1e-9).ceil() as i32,
        }
    }

    /// The simulated height of a full jump with `air_jumps` air jumps.
    pub fn height(&self, air_jumps: i64) -> f64 {
        self.ground.height + self.air.height * air_jumps as f64
    }

    /// A bound on the distance that the character covers before it falls past `rise` above its take-off.
    /// None if it does not get that high.
    pub fn farthest(&self, rise: f64) -> Option<f64> {
        let air_jumps = self.profile.air_jumps;
        let spare = self.height(air_jumps) - rise;
        // Air time is longest when every jump falls the same depth from its top.
        (spare >= 0.0).then(|| self.distance(air_jumps, spare / (air_jumps + 1) as f64, rise))
    }

    /// [`farthest`](Self::farthest), within the safety margin.
    pub fn farthest_safe(&self, rise: f64) -> Option<f64> {
        let margin = self.profile.safety_margin;
        self.farthest((rise + CLEARANCE) / margin).map(|distance| distance * margin)
    }

    /// The distance run while the feet are above `height`, with each air jump at the top of the last.
    pub fn distance_above(&self, height: f64) -> f64 {
        let (mut spare, mut seconds) = (self.height(self.profile.air_jumps) - height, 0.0);
        if spare <= 0.0 {
            return 0.0;
        }
        seconds += self.profile.time_to_fall(spare);
        for ascent in (0..self.profile.air_jumps).map(|_| self.air).chain([self.ground]) {
            seconds += (2.0 * spare.clamp(0.0, ascent.height) / self.profile.gravity).sqrt();
            spare -= ascent.height;
        }
        seconds * self.profile.run_speed
    }

    /// The timings that might clear `gap` from the front of a window and gain `rise`, the easiest first.
    pub fn timings(&self, rise: f64, gap: f64) -> impl Iterator<Item = Timing> {
        let margin = self.profile.safety_margin;
        let (rise, gap) = ((rise + CLEARANCE) / margin, gap / margin);
        let with_window = gap + self.profile.run_speed * TAKEOFF_WINDOW + TAP_COMFORT;
        let taps = self.taps.iter().filter(move |tap| {
            let seconds =
                f64::from(tap.ticks) * self.dt + self.profile.time_to_fall(tap.height - rise);
            tap.height >= rise + TAP_COMFORT && seconds * self.profile.run_speed >= with_window
        });
        let full = (0..=self.profile.air_jumps).flat_map(move |air_jumps| {
            let best_depth = (self.height(air_jumps) - rise) / (air_jumps + 1) as f64;
            let shares: &[f64] = if air_jumps == 0 { &[1.0] } else { &[0.25, 1.0, 0.6, 0.0] };
            let depths = shares.iter().map(move |share| share * best_depth);
            let enough = move |depth: &f64| {
                best_depth >= 0.0 && self.distance(air_jumps, *depth, rise) >= gap
            };
            depths.filter(enough).map(move |depth| self.full_timing(air_jumps, depth))
        });
        taps.map(|tap| Timing { hold: tap.hold, ..Timing::default() }).chain(full)
    }

    /// Full jumps, with each air jump taken `depth` below the top of the jump before.
    fn full_timing(&self, air_jumps: i64, depth: f64) -> Timing {
        let falling = (self.profile.time_to_fall(depth) / self.dt) as i32 + 1;
        Timing {
            hold: if air_jumps == 0 { self.ground.hold } else { self.air.hold },
            air_jumps: air_jumps as i32,
            first_air_jump: (self.ground.ticks + falling).max(2),
            air_jump_period: (self.air.ticks + falling).max(2),
        }
    }

    fn distance(&self, air_jumps: i64, depth: f64, rise: f64) -> f64 {
        let count = air_jumps as f64;
        // One tick a jump covers the difference between the formula's fall and a ticked one.
        let rising = f64::from(self.ground.ticks + 1) + f64::from(self.air.ticks + 1) * count;
        let last_depth = self.height(air_jumps) - depth * count - rise;
        let falling =
            self.profile.time_to_fall(depth) * count + self.profile.time_to_fall(last_depth);
        (rising * self.dt + falling) * self.profile.run_speed
    }
}
