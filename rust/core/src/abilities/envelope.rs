//! A bound on where a character can get to between two floors, whatever the player presses.
//!
//! The search for dead ends takes every place within it as reachable, so it must never be too small.
//! The search for moves uses it to skip the hopeless ones.

use super::Demand;
use crate::controls::{Button, Departure, Script};
use crate::released::JumpProfile;

/// The way up of one simulated jump.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ascent {
    /// The ticks for which the button is held.
    pub hold: i32,
    pub ticks: i32,
    pub height: f64,
}

/// A way to fall, in tiles and seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fall {
    pub gravity: f64,
    /// Infinity is no limit.
    pub top_speed: f64,
}

impl Fall {
    /// The seconds that it takes to fall `depth` tiles from rest.
    pub fn seconds_for(self, depth: f64) -> f64 {
        let depth = depth.max(0.0);
        let at_top_speed_after = self.top_speed * self.top_speed / (2.0 * self.gravity);
        if depth > at_top_speed_after {
            self.top_speed / self.gravity + (depth - at_top_speed_after) / self.top_speed
        } else {
            (2.0 * depth / self.gravity).sqrt()
        }
    }
}

/// One of the times that the body can be thrown upward, with the sums up to and including it.
#[derive(Clone, Copy, Debug)]
struct Launch {
    ascent: Ascent,
    total_height: f64,
    total_ticks: i32,
}

/// Each ability widens it. Lengths are in tiles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelope {
    pub(super) dt: f64,
    /// The speed of a full run, and the greatest horizontal speed outside a dash.
    pub(super) run_speed: f64,
    pub(super) fastest: f64,
    /// The length of all the dashes together.
    dashed: f64,
    /// Whether the body can stay in the air for ever, so that there is no bound.
    pub is_endless: bool,
    /// The ticks by which weaker gravity at the apex may put off each fall.
    pub(super) hang_ticks: i32,
    /// A slower launch may come to the apex at a better moment of a tick, and so get this much higher than the fastest.
    pub(super) hang_height: f64,
    pub(super) rising_gravity: f64,
    /// How the body falls with no button held, and how it falls most slowly.
    pub(super) free_fall: Fall,
    pub(super) slowest_fall: Fall,
    /// For how long after an edge the first launch can still come.
    pub(super) late_start_seconds: f64,
    /// Whether the body can go down through one-way platforms.
    pub drops_through: bool,
    /// The first launch as it is when it is cut short, the lowest first.
    pub(super) taps: Vec<Ascent>,
    /// The jump from the floor, and then those in the air.
    launches: Vec<Launch>,
    /// The dashes, which count as launches after the jumps.
    dashes: Vec<Ascent>,
}

impl Envelope {
    pub(super) fn add_speed(&mut self, speed: f64) {
        self.fastest = self.fastest.max(speed);
    }

    pub(super) fn add_dash(&mut self, ascent: Ascent, length: f64) {
        self.dashes.push(ascent);
        self.dashed += length;
    }

    /// Called once every ability has widened it.
    pub(super) fn completed(mut self) -> Self {
        for dash in std::mem::take(&mut self.dashes) {
            self.add_launch(dash);
        }
        self
    }

    /// The same for a body that may also be thrown sideways at `speed`.
    pub fn with_speed(mut self, speed: f64) -> Self {
        self.add_speed(speed);
        self
    }

    pub(super) fn add_launch(&mut self, ascent: Ascent) {
        let later: f64 = self.launches.iter().skip(1).map(|launch| launch.ascent.height).sum();
        let first = self.launches.first().map_or(0.0, |launch| launch.ascent.height);
        // One tick more for each covers the difference between the formula's fall and a ticked one.
        let total_ticks = self.launches.last().map_or(0, |launch| launch.total_ticks)
            + ascent.ticks
            + self.hang_ticks
            + 1;
        self.launches.push(Launch {
            ascent,
            total_height: first + (later + ascent.height),
            total_ticks,
        });
    }

    /// How often the body can be thrown upward before it needs a floor again.
    pub fn launch_count(&self) -> usize {
        self.launches.len()
    }

    /// Whether a body that has begun to fall can go up again.
    pub fn rises_again(&self) -> bool {
        self.launch_count() > 1
    }

    /// The height of the jump from the floor alone.
    pub fn first_height(&self) -> f64 {
        self.height_of(1)
    }

    /// The greatest height above the take-off.
    pub fn peak_height(&self) -> f64 {
        self.height_of(self.launch_count())
    }

    /// The profile of a character that always falls as slowly as this one can, for the formulas that a profile has.
    pub fn slowed(&self, profile: &JumpProfile) -> JumpProfile {
        let Fall { gravity, top_speed } = self.slowest_fall;
        JumpProfile {
            fall_gravity_scale: profile.fall_gravity_scale * (gravity / self.free_fall.gravity),
            max_fall_speed: if top_speed.is_finite() { top_speed } else { 0.0 },
            ..*profile
        }
    }

    /// The greatest horizontal speed outside a dash.
    pub fn fastest(&self) -> f64 {
        self.fastest
    }

    /// Whether a script is one jump that is cut short.
    pub fn is_a_tap(&self, script: &Script) -> bool {
        script.later_presses() == 0 && script.last_hold() < self.launches[0].ascent.hold
    }

    /// How far past an edge the body can be as it jumps.
    pub fn late_start(&self) -> f64 {
        self.fastest * self.late_start_seconds
    }

    /// The greatest distance that the body covers before it falls past `rise` above its take-off.
    /// None if it does not get that high.
    pub fn farthest(&self, rise: f64) -> Option<f64> {
        let launches = self.launch_count();
        let rise = rise - self.hang_height * launches as f64;
        let depth = self.best_depth(launches, rise)?;
        Some(self.distance(launches, depth, self.slowest_fall, rise))
    }

    /// The distance run while the feet are above `height`, with each launch at the top of the one before.
    pub fn distance_above(&self, height: f64) -> f64 {
        let mut spare = self.peak_height() - height;
        if spare <= 0.0 {
            return 0.0;
        }
        let mut seconds = self.free_fall.seconds_for(spare);
        for Launch { ascent, .. } in self.launches.iter().rev() {
            seconds += (2.0 * spare.clamp(0.0, ascent.height) / self.rising_gravity).sqrt();
            spare -= ascent.height;
        }
        seconds * self.run_speed
    }

    /// The script of so many full jumps, if they might meet a demand. Between two of them
    /// the body falls by `share` of the depth that carries farthest.
    pub(super) fn full_jumps(
        &self,
        launches: usize,
        share: f64,
        fall: Fall,
        demand: Demand,
    ) -> Option<Script> {
        if demand.departure != Departure::Jump {
            return None;
        }
        let depth = share * self.best_depth(launches, demand.rise)?;
        if self.distance(launches, depth, fall, demand.rise) < demand.gap {
            return None;
        }
        let falling_ticks = (fall.seconds_for(depth) / self.dt) as i32 + 1;
        let mut script =
            Script::new(Departure::Jump).press(Button::Jump, self.launches[0].ascent.hold);
        for pair in self.launches[..launches].windows(2) {
            script = script.press_again(pair[0].ascent.ticks + falling_ticks, pair[1].ascent.hold);
        }
        Some(script)
    }

    /// Full jumps that might meet a demand, the fewest first. Each comes with the ticks from its last press
    /// until the body has fallen by one of some shares of the height that it has to spare.
    pub(super) fn jumps_before_a_dash(&self, shares: &[f64], demand: Demand) -> Vec<(Script, i32)> {
        let mut found = Vec::new();
        for launches in 1..=self.launch_count() {
            let Some(script) = self.full_jumps(launches, 0.25, self.free_fall, demand) else {
                continue;
            };
            let ascent = self.launches[launches - 1].ascent;
            let spare = (self.height_of(launches) - demand.rise).min(ascent.height);
            let falling = |share: f64| (self.free_fall.seconds_for(share * spare) / self.dt) as i32;
            found.extend(shares.iter().map(|share| (script, ascent.ticks + falling(*share))));
        }
        found
    }

    fn height_of(&self, launches: usize) -> f64 {
        self.launches[launches - 1].total_height
    }

    /// The time in the air is longest when the body falls by the same depth after each launch.
    fn best_depth(&self, launches: usize, rise: f64) -> Option<f64> {
        let spare = self.height_of(launches) - rise;
        (spare >= 0.0).then(|| spare / launches as f64)
    }

    fn distance(&self, launches: usize, depth: f64, fall: Fall, rise: f64) -> f64 {
        let Launch { total_height, total_ticks, .. } = self.launches[launches - 1];
        let falls_between = (launches - 1) as f64;
        let last_depth = total_height - depth * falls_between - rise;
        let falling = fall.seconds_for(depth) * falls_between + fall.seconds_for(last_depth);
        (f64::from(total_ticks) * self.dt + falling) * self.fastest + self.dashed
    }
}
