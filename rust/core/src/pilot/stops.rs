//! Waits for a ferry or a crumbling platform to be there, and stands still while a ferry carries it.

use super::Observation;
use super::route::{Follower, rest_near};
use crate::abilities::TAKEOFF_WINDOW;
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::proof::{Move, Passage, PressError, Proof, StopLedge};
use crate::terrain::{Point, TimedKind};

/// How far from a ferry's top the feet of its rider may be seen, in tiles.
const ON_TOP: f64 = 0.35;

impl Follower {
    /// Whether a standing body is on a ferry that is between its stops.
    pub(super) fn is_on_a_moving_ferry(&self, map: &Blueprint, body: &Observation) -> bool {
        let reach = map.proof().character.hull.half_width + 0.1;
        let mut all = map.level().grid.timed().iter().enumerate();
        !self.clocks.0.is_empty()
            && all.any(|(index, timed)| {
                let seconds = (timed.kind == TimedKind::Ferry)
                    .then(|| self.clocks.seconds_of(map, index))
                    .flatten();
                let carries = |top: Point| {
                    let from_its_top = body.position - top;
                    from_its_top.y.abs() <= ON_TOP
                        && from_its_top.x.abs() <= f64::from(timed.size[0]) / 2.0 + reach
                };
                seconds.is_some_and(|seconds| {
                    timed.pause_at(seconds).is_none() && timed.tops_at(seconds).any(carries)
                })
            })
    }

    /// The buttons while a move onto a stop or off one has to wait. None once it may begin.
    pub(super) fn before_a_stop(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        step: &Move,
    ) -> Option<Input> {
        let proof = map.proof();
        let stops = &proof.ledges.stops;
        let [from, to] = [step.from, step.to].map(|ledge| stops.at(ledge));
        if from.is_some() && step.rides {
            return Some(Input::default());
        }
        let stop = from.or(to).filter(|_| self.cleared_for != Some(step.from))?;
        if from.is_some_and(|from| from.crumbles) {
            return None;
        }
        let place = proof.place_to_wait_for(step);
        let is_due = if stop.crumbles {
            self.are_all_whole(map, step)
        } else {
            self.has_time_for(map, step, stop)
        };
        let on_its_way = from
            .is_none()
            .then(|| rest_near(&proof.character, place, Passage::leeway(&proof.character), body))
            .flatten();
        if is_due && (on_its_way.is_none() || stop.crumbles) {
            self.cleared_for = Some(step.from);
            return None;
        }
        self.walk_to(proof, step.from, place);
        Some(Input::toward(on_its_way.unwrap_or(0.0)))
    }

    /// Whether each crumbling platform that follows a move is there, and nobody has stood on it.
    fn are_all_whole(&self, map: &Blueprint, step: &Move) -> bool {
        let Proof { ledges, next, .. } = map.proof();
        let way = std::iter::successors(Some(step), |step| next[step.to].as_ref());
        let mut chain = way.map_while(|step| ledges.stops.at(step.to));
        chain.all(|stop| self.clocks.seconds_of(map, stop.timed).is_none())
    }

    /// Whether a ferry is at a stop, and stays for as long as a move needs.
    fn has_time_for(&self, map: &Blueprint, step: &Move, stop: &StopLedge) -> bool {
        let proof = map.proof();
        let timed = &map.level().grid.timed()[stop.timed];
        let Some((is_second, paused)) =
            self.clocks.seconds_of(map, stop.timed).and_then(|seconds| timed.pause_at(seconds))
        else {
            return false;
        };
        let error = PressError { move_number: i32::MIN / 4 + step.from as i32, ..self.press_error };
        let late = f64::from(error.of(0)) * proof.character.motor.dt;
        let latest = timed.seconds()[0] - proof.seconds_needed_for(step, false);
        // A body that has only just been set down needs a moment to stand still.
        let margin = TAKEOFF_WINDOW / 2.0;
        is_second == stop.stop.is_second && (margin..=latest - margin).contains(&(paused - late))
    }
}
