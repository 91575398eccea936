//! The trials, with a file for each ability. Each fills in some of a profile.
//!
//! Those of the released profile come first, and work each figure out directly. The others record the body,
//! and fit the added settings to that.

mod air_jump;
mod arc;
mod climb;
mod dash;
mod drop;
mod fit_test;
mod jump;
mod leniency;
mod other_actions;
mod run;
mod spring;
mod traction;
mod wall;

use super::recording::{Actions, InputPlan, Recording};
use super::rig::{Rig, held};
use super::{Failure, Floor, Measured, Measurement, Sample};
use crate::abilities::Movement;
use crate::released::JumpProfile;

/// How long a level may keep its player frozen, and how long a speed may take to level off, in seconds.
const WAKING: f64 = 15.0;
const SETTLING: f64 = 5.0;
/// The longest coyote time and jump buffer that a profile holds, in seconds.
const LONGEST_COMFORT: f64 = 0.5;
const MOST_AIR_JUMPS: usize = 4;
/// A tap of the jump button, in ticks.
const TAP: usize = 3;
/// A profile that is off by a greater share than this gets a note.
const TOLERANCE: f64 = 0.03;

struct Bench {
    rig: Rig,
    profile: JumpProfile,
    notes: Vec<String>,
}

/// What the trials of the added settings work on.
struct Studio {
    rig: Rig,
    movement: Movement,
    actions: Actions,
    notes: Vec<String>,
    largest_difference: f64,
}

pub(super) async fn of_the_profile(rig: Rig, tile_height: f64) -> Result<Measured, Failure> {
    let bench = Bench::measure(rig, tile_height, 1.0).await?;
    Ok(Measured { profile: bench.profile.settled(), notes: bench.notes })
}

pub(super) async fn of_everything(
    rig: Rig,
    tile_height: f64,
    other_actions: Vec<String>,
) -> Result<Measurement, Failure> {
    // Its notes are of what the released profile can't say. The test of the fit finds what is still unlike this one.
    let Bench { rig, profile, .. } = Bench::measure(rig, tile_height, 0.5).await?;
    let movement = Movement::from(&profile);
    let mut studio = Studio {
        rig,
        movement,
        actions: Actions::default(),
        notes: Vec::new(),
        largest_difference: 0.0,
    };
    if profile.faults().is_empty() {
        studio.rig.report(0.5);
        studio.traction().await;
        studio.arc().await;
        studio.rig.report(0.6);
        studio.walls().await;
        studio.rig.report(0.7);
        studio.test_jumps_and_walls().await;
        studio.rig.keep(studio.measurement());
        studio.springs().await;
        studio.ladders().await;
        studio.rig.keep(studio.measurement());
        studio.rig.report(0.8);
        studio.other_actions(&other_actions).await;
        studio.rig.report(0.9);
        studio.test_dash_and_sprint().await;
    }
    Ok(studio.measurement())
}

impl Bench {
    /// `share` is how much of all the work this is.
    async fn measure(mut rig: Rig, tile_height: f64, share: f64) -> Result<Self, Failure> {
        wake(&mut rig).await?;
        let profile = JumpProfile {
            ticks_per_second: rig.ticks(1.0) as i64,
            ..JumpProfile::plain(0.0, 0.0, 0.0)
        };
        let mut bench = Self { rig, profile, notes: Vec::new() };
        bench.run().await?;
        bench.rig.report(0.2 * share);
        bench.jump(tile_height).await?;
        bench.rig.report(0.4 * share);
        bench.steer().await?;
        bench.air_jumps().await;
        bench.rig.report(0.6 * share);
        bench.coyote_time_and_buffer().await;
        bench.rig.report(0.9 * share);
        bench.drop_through().await;
        Ok(bench)
    }
}

impl Studio {
    fn measurement(&self) -> Measurement {
        Measurement {
            movement: self.movement.settled(),
            notes: self.notes.clone(),
            dash_action: self.actions.dash,
            sprint_action: self.actions.sprint,
            largest_difference: self.largest_difference,
        }
    }

    fn ticks(&self, seconds: f64) -> usize {
        self.rig.ticks(seconds)
    }

    /// The times from no tick up to some seconds, one tick apart.
    fn times_up_to(&self, seconds: f64) -> impl DoubleEndedIterator<Item = f64> + use<> {
        let dt = self.rig.dt;
        (0..=self.ticks(seconds)).map(move |ticks| (ticks as f64 * dt).min(seconds))
    }

    async fn record<const N: usize>(&mut self, plans: [InputPlan; N]) -> Vec<Recording> {
        let mut recordings = Vec::new();
        for plan in plans {
            // The last recording's dash has to cool down first.
            let cooling = self.movement.added.dash_cooldown;
            self.rig.hold(held(0.0, false), cooling, false).await;
            recordings.push(Recording::make(&mut self.rig, plan, self.actions).await);
        }
        recordings
    }

    /// The ticks in which the profile gets from rest to its top speed, on the floor or in the air, and some more.
    fn speeding_ticks(&self) -> usize {
        let on_the_floor = InputPlan::default().toward(1.0, self.ticks(SETTLING));
        let in_the_air = InputPlan::default().without_a_floor().toward(1.0, self.ticks(SETTLING));
        let stride = self.movement.run_speed * self.rig.dt;
        let slow = |plan: InputPlan| {
            plan.simulate(&self.movement)
                .iter()
                .take_while(|moved| moved.x < 0.999 * stride)
                .count()
        };
        slow(on_the_floor).max(slow(in_the_air)) + self.ticks(0.3)
    }

    /// The ticks for which the profile's jump is held to get its full height.
    fn rising_ticks(&self) -> usize {
        let jump = InputPlan::default().jump(0.0, self.ticks(15.0)).simulate(&self.movement);
        jump.iter().take_while(|moved| moved.y < 0.0).count() + 2
    }
}

/// Waits for a level to start its player, which may take a press of jump.
async fn wake(rig: &mut Rig) -> Result<(), Failure> {
    let mut has_moved = false;
    for tick in 0..rig.ticks(WAKING) {
        let Sample { moved, .. } =
            rig.over_floor(held(1.0, tick > rig.ticks(4.0) && tick % rig.ticks(2.0) < 5)).await;
        has_moved |= moved.y != 0.0;
        if moved.x > 1e-4 {
            return if rig.rest_on(Floor::Solid).await { Ok(()) } else { Err(Failure::NeverLands) };
        }
    }
    Err(if has_moved { Failure::NeverRuns } else { Failure::Frozen })
}
