//! Measures how hard each jump of a route is, as the ticks within which its take-off works.

use super::trial::Trial;
use super::{Approach, End, Ledge, Move, Proof, Prover};
use crate::abilities::TAKEOFF_WINDOW;
use crate::controls::{Departure, Script};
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
    /// The ticks of a run in which a press of jump works. None if there is no hurry, as at the foot of a step.
    pub ticks: Option<i32>,
    /// The guarantee's least window as a share of this one: 1 is the hardest jump that there can be, and 0 is no hurry.
    pub difficulty: f64,
}

impl Proof {
    /// The route's jumps, in the grid that was proven.
    pub(crate) fn windows(&self, prover: &Prover, grid: &Grid) -> Vec<Window> {
        let jumps =
            self.legs_of_route().filter(|(_, step)| step.script.departure == Departure::Jump);
        let measure = |(from, step): (&Ledge, &Move)| {
            prover.stop_if_cancelled();
            let trial =
                Trial { prover, grid, character: &self.character, to: &self.ledges[step.to] };
            let ticks = widest(&trial, from, step);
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
}

/// A player may hold the button longer than the route does, so the best way to use it counts.
fn widest(trial: &Trial, from: &Ledge, step: &Move) -> Option<i32> {
    let motor = &trial.character.motor;
    let rise = f64::from(from.row - trial.to.row);
    let is_fuller = |script: &Script| {
        script.last_hold() > step.script.last_hold() || script.last_press_tick() > 0
    };
    let full =
        trial.character.scripts(Departure::Jump, rise, from.gap_to(trial.to)).filter(is_fuller);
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
                trial.works_from(&Move { script, ..*step }, x, speed * step.direction)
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
