//! Measures how hard each jump of a route is, as the ticks within which its take-off works.

use super::trial::Trial;
use super::{Anchor, Approach, End, Ledge, Move, Proof, Prover, WallPlan};
use crate::abilities::TAKEOFF_WINDOW;
use crate::controls::{Button, Departure, Script};
use crate::level::Level;
use crate::terrain::{Grid, Point};

/// A window that is this long counts as having no limit, in seconds.
const LONGEST: f64 = 3.0;

/// One jump of a route, measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// Where the feet leave.
    pub takeoff: Point,
    /// Where they come down.
    pub landing: Point,
    /// The ticks of a run in which a press of jump works, or those of a later dash or wall jump if they are fewer.
    /// None if there is no hurry, as at the foot of a step.
    pub ticks: Option<i32>,
    /// The guarantee's least window as a share of this one: 1 is the hardest jump that there can be, and 0 is no hurry.
    pub difficulty: f64,
}

impl Proof {
    /// The route's jumps, in the grid that was proven.
    pub(crate) fn windows(&self, prover: &Prover, grid: &Grid) -> Vec<Window> {
        let jumps = self.legs_of_route().filter(|(from, step)| {
            let is_a_jump = step.script.departure == Departure::Jump;
            from.anchor == Anchor::Floor && (is_a_jump || step.script.uses(Button::Dash))
        });
        let measure = |(from, step): (&Ledge, &Move)| {
            prover.stop_if_cancelled();
            let trial = self.trial_of(prover, grid, step);
            let is_timed =
                step.script.departure != Departure::Fall && step.approach != Approach::Resting;
            let of_takeoff = is_timed.then(|| widest(&trial, from, step)).flatten();
            let ticks = of_takeoff.into_iter().chain(of_later_presses(&trial, step)).min();
            let seconds =
                ticks.map_or(f64::INFINITY, |ticks| f64::from(ticks) * self.character.motor.dt);
            Window {
                takeoff: step.takeoff(),
                landing: step.landing,
                ticks,
                difficulty: (TAKEOFF_WINDOW / seconds).min(1.0),
            }
        };
        jumps.map(measure).collect()
    }

    /// The route's departures: past enemies and timed hazards, and onto and off what moves or crumbles.
    /// Each has the ticks within which the player may set off, at the least.
    pub(crate) fn departures(&self, level: &Level) -> Vec<Window> {
        let window = |takeoff: Point, landing: Point, seconds: f64| Window {
            takeoff,
            landing,
            ticks: Some((seconds / self.character.motor.dt) as i32),
            difficulty: (TAKEOFF_WINDOW / seconds).min(1.0),
        };
        let passages = self.passages(level);
        let timed = passages.of_the_route().iter().filter(|passage| !passage.is_always_open());
        let past_dangers = timed.map(|passage| {
            let danger = &passages.dangers.all[passage.danger()];
            let [first, last] = passage.window;
            window(
                passage.start,
                passage.end,
                danger.pace.seconds_for((last - first) * danger.round),
            )
        });
        let stops = &self.ledges.stops;
        let at_stops = self.route().filter(|step| !step.rides).filter_map(|step| {
            let stop = stops.at(step.from).or(stops.at(step.to).filter(|stop| !stop.crumbles))?;
            let calm = level.grid.timed()[stop.timed].seconds()[0];
            Some(window(
                step.takeoff(),
                step.landing,
                calm - self.seconds_needed_for(step, stop.crumbles),
            ))
        });
        past_dangers.chain(at_stops).collect()
    }
}

/// The narrower of the windows of a move's dash and of its wall jumps. None if it has neither, or if there is no hurry.
fn of_later_presses(trial: &Trial, step: &Move) -> Option<i32> {
    let motor = &trial.character.motor;
    let most = (LONGEST / motor.dt) as i32;
    let speed = match step.approach {
        Approach::Standing { .. } | Approach::Resting => 0.0,
        Approach::Walking { max_speed } => max_speed,
        _ => motor.run().top_speed,
    };
    let works = |step: Move| trial.works_from(&step, step.takeoff().x, speed * step.direction);
    let presses = step.script.later_presses();
    let of_dash = (presses > 0 && step.script.uses(Button::Dash)).then(|| {
        let works_late = |ticks: i32| {
            let script = step.script.slipped(|press| if press + 1 == presses { ticks } else { 0 });
            works(Move { script, ..*step })
        };
        let sooner = last_that(step.script.last_press_tick() - 1, |ticks| works_late(-ticks));
        sooner + 1 + last_that(most, works_late)
    });
    let of_kicks = step.walls.map(|plan| {
        last_that(most, |wait| works(Move { walls: Some(WallPlan { wait, ..plan }), ..*step }))
    });
    let ticks = of_dash.into_iter().chain(of_kicks).min()?;
    // The proof has shown this much.
    (ticks < most).then_some(ticks.max(2 * trial.character.slip))
}

/// A player may hold the button longer than the route does, so the best way to use it counts.
fn widest(trial: &Trial, from: &Ledge, step: &Move) -> Option<i32> {
    let motor = &trial.character.motor;
    let rise = from.least_rise_to(trial.to);
    let is_fuller = |script: &Script| {
        let is_plain = step.walls.is_none() && !step.script.uses(Button::Dash);
        is_plain && (script.last_hold() > step.script.last_hold() || script.last_press_tick() > 0)
    };
    let full =
        trial.character.scripts(Departure::Jump, rise, from.gap_to(trial.to)).filter(is_fuller);
    let from = &trial.ledges.whole(from);
    let [rear, front] = from.along(step.direction);
    let middle = step.takeoff().x * step.direction;
    let most = (LONGEST / motor.dt) as i32;
    let strides = |distance: f64| ((distance / motor.stride()) as i32).clamp(0, most);
    let behind = strides(middle - rear);
    let ahead = strides(front - middle);
    let speeds = [motor.run().top_speed, 0.0];
    let is_standing = matches!(step.approach, Approach::Standing { .. });

    // The proof has shown this much.
    let mut widest = (TAKEOFF_WINDOW / motor.dt).round() as i32;
    for script in std::iter::once(step.script).chain(full) {
        for speed in &speeds[..=usize::from(is_standing)] {
            let works = |ticks: i32| {
                let x = (middle + f64::from(ticks) * motor.stride()) * step.direction;
                let is_shaped = step.is_shaped || !trial.ledges.is_level(from, [x; 2], step.row);
                trial.works_from(&Move { script, is_shaped, ..*step }, x, speed * step.direction)
            };
            if !works(0) {
                continue;
            }
            let late = last_that(ahead, works);
            // A wall holds the body in the window.
            if late == ahead && from.end(step.direction) == End::Wall {
                return None;
            }
            widest = widest.max(last_that(behind, |ticks| works(-ticks)) + 1 + late);
        }
    }
    (widest < most).then_some(widest)
}

/// The end of the run of numbers from 0 that pass, up to `most`.
fn last_that(most: i32, passes: impl Fn(i32) -> bool) -> i32 {
    let mut good = 0;
    let mut bad = most + 1;
    let mut stride = 4;
    while bad - good > 1 {
        let next = (good + stride).min(good.midpoint(bad));
        if passes(next) { (good, stride) = (next, stride * 2) } else { bad = next }
    }
    good
}
