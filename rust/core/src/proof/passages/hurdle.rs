//! What a passage has to get past, and what it has to keep away from meanwhile.

use super::danger::{Corners, Danger, overlap};
use super::dangers::{Dangers, body_box};
use super::phases::Phases;
use crate::abilities::TAKEOFF_WINDOW;
use crate::proof::{Proof, Prover};
use crate::terrain::{Grid, Point, cell_of};

/// An engine may show an enemy, or answer a press, up to so many seconds early or late.
const LATENCY: f64 = 2.0 / 60.0;

/// Where passages are simulated.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub proof: &'a Proof,
    pub prover: &'a Prover,
    pub grid: &'a Grid,
    pub dangers: &'a Dangers,
}

/// The danger that a passage is timed for, and the others that it must keep away from.
#[derive(Clone, Copy)]
pub(super) struct Hurdle<'a> {
    pub course: Course<'a>,
    pub danger: &'a Danger,
    pub others: &'a [&'a Danger],
    /// The places where a ferry could catch the feet.
    pub ferries: &'a [Corners],
}

impl Hurdle<'_> {
    /// All phases of the danger, as the departures of a run that has not begun.
    pub fn any_departure(&self) -> Phases {
        // A player sees the danger only once in each tick.
        let seconds = TAKEOFF_WINDOW + 1.5 * self.course.proof.character.motor.dt;
        Phases::all((self.danger.pace.top_speed * seconds / self.danger.round).clamp(1e-3, 1.0))
    }

    /// Takes out the departures for which the danger touches the body on an unbroken way.
    /// Each step of that is where the feet are, and how many ticks after the departure.
    #[inline]
    pub fn spoil(&self, departures: &mut Phases, way: impl Iterator<Item = (Point, i32)>) {
        let proof = self.course.proof;
        let seconds = |tick: i32| f64::from(tick) * proof.character.motor.dt;
        let mut in_the_zone = way
            .map(|(feet, tick)| (body_box(proof, [feet; 2]), tick))
            .filter(|(covered, _)| overlap(self.danger.zone, *covered));
        while let Some((covered, first)) = in_the_zone.next() {
            // A hazard fills its zone, so only the first and the last tick in it matter.
            let last = self.danger.timed().and_then(|_| in_the_zone.by_ref().last());
            let last = last.map_or(first, |(_, tick)| tick);
            let during = [(seconds(first) - LATENCY).max(0.0), seconds(last) + LATENCY];
            self.danger.spoil(departures, covered, during);
        }
    }

    /// Whether a body with its feet anywhere in a box meets and senses nothing, unless that is the danger.
    pub fn is_open_air(&self, feet: Corners, levels_off: bool) -> bool {
        let Course { proof, grid, .. } = self.course;
        let [low, high] = body_box(proof, feet);
        // A body that levels off is in doubt beside a platform, and one with a wall jump feels for walls.
        let beside = i32::from(levels_off || proof.character.motor.abilities.wall.is_on);
        let bottom = cell_of(high.y + if levels_off { 0.5 } else { 0.0 });
        let is_air = |x: i32| (cell_of(low.y)..=bottom).all(|y| grid.kind_at(x, y).is_air());
        bottom < grid.height()
            && (cell_of(low.x) - beside..=cell_of(high.x) + beside).all(is_air)
            && self.allows(feet)
    }

    /// Whether feet anywhere in a box stay near the danger, and away from the others and from ferries.
    #[inline]
    pub fn allows(&self, feet: Corners) -> bool {
        let surroundings = self.danger.surroundings();
        let covered = body_box(self.course.proof, feet);
        feet.iter().all(|corner| overlap(surroundings, [*corner; 2]))
            && !self.ferries.iter().any(|track| overlap(*track, feet))
            && !self.others.iter().any(|other| other.can_touch(covered))
    }
}
