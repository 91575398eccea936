//! Waits for the moment to get past an enemy or a timed hazard, and then runs the proven passage.

use super::route::Follower;
use super::{Foe, Observation};
use crate::abilities::{AbilitySet, TAKEOFF_WINDOW};
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::proof::{BodyState, Danger, Passage, Passing, PressError};

/// How far an enemy's patrol may be from the proven one, in tiles.
const PATROL_SLACK: f64 = 0.3;
/// A passage that has gone on for so many seconds has been disturbed.
const LONGEST_SECONDS: f64 = 10.0;
/// An enemy that has not come to its window in so many seconds does not keep to its patrol.
const PATIENCE: f64 = 45.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Passer {
    /// The phase of each danger that can be seen, as a share of its round.
    phases: Vec<(usize, f64)>,
    under_way: Option<UnderWay>,
    /// How many passages it has begun.
    count: i32,
    /// The danger that it waits for, and the seconds that it has waited.
    waited: (usize, f64),
}

#[derive(Clone, Debug)]
struct UnderWay {
    passage: Passage,
    passing: Passing,
    seconds: f64,
}

/// The phase of a patrol, if a foe is one of its enemies and stays within what is proven.
fn phase_shown_by(foe: &Foe, danger: &Danger) -> Option<f64> {
    let marchers = danger.marchers()?;
    let threat = &foe.threat;
    let [first, last] = threat.patrol;
    let half_width = threat.size[0] / 2.0;
    let [top, bottom] = marchers.heights_within([first - half_width, last + half_width]);
    let is_in_place = |[right, up]: &[f64; 2]| {
        let left = marchers.left + right;
        (first - half_width - left).abs() <= PATROL_SLACK
            && (last + half_width - left - marchers.stretch).abs() <= PATROL_SLACK
            && (top..=bottom + PATROL_SLACK).contains(&(threat.position.y + up))
    };
    // Those that do not march in step are proven for any place of the whole patrol, as when they share a pen.
    let may_be_anywhere = danger.is_out_of_step();
    let ends =
        [marchers.places[0][0], marchers.places[marchers.places.len() - 1][0] + marchers.stretch];
    let [left, right] =
        if may_be_anywhere { ends.map(|end| marchers.left + end) } else { [first, last] };
    let keeps_to_its_patrol =
        (left - PATROL_SLACK..=right + PATROL_SLACK).contains(&threat.position.x);
    let is_covered = marchers.places.iter().any(is_in_place)
        && foe.bounds.is_some_and(|bounds| marchers.bounds.covers(&bounds))
        && keeps_to_its_patrol
        && foe.attacker.is_none()
        && threat.stunned <= 0.0;
    let share = ((threat.position.x - first) / (last - first).max(1e-6)).clamp(0.0, 1.0) / 2.0;
    let phase = if threat.speed < 0.0 { 1.0 - share } else { share };
    is_covered.then_some(if may_be_anywhere { 0.0 } else { phase })
}

impl Passer {
    /// Takes note of the enemies that the proof has a way past. It gives the others.
    pub fn see_enemies<'a>(&mut self, map: &Blueprint, foes: &'a [Foe]) -> Vec<&'a Foe> {
        self.phases.clear();
        let mut uncovered = Vec::new();
        for foe in foes {
            let passages = map.passages();
            let is_trusted = |index: &usize| {
                !passages.blocked.contains(index)
                    && (self.waited.0 != *index || self.waited.1 < PATIENCE)
            };
            let near = passages.dangers.around(foe.threat.position).filter(is_trusted);
            // Two spawn points may have the same patrol.
            let sighting = near
                .filter_map(|index| {
                    Some((index, phase_shown_by(foe, &passages.dangers.all[index])?))
                })
                .find(|sighting| self.is_in_step(*sighting));
            match sighting {
                Some(sighting) => self.phases.push(sighting),
                None => uncovered.push(foe),
            }
        }
        uncovered
    }

    /// Whether an enemy is at the same phase as the others that have been seen on its patrol.
    fn is_in_step(&self, (danger, phase): (usize, f64)) -> bool {
        const SLACK: f64 = 0.04;
        let mut others = self.phases.iter().filter(|(other, _)| *other == danger);
        others.all(|(_, other)| (other - phase + SLACK).rem_euclid(1.0) <= 2.0 * SLACK)
    }

    /// Leaves all enemies to be dodged.
    pub fn forget_the_enemies(&mut self) {
        self.phases.clear();
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn give_up(&mut self) {
        self.under_way = None;
    }

    /// The errors of the presses of the present passage.
    fn error(&self, error: PressError) -> PressError {
        // The numbers of the route's own moves and of its rides are nearer to 0.
        PressError { move_number: i32::MIN / 2 + self.count, ..error }
    }
}

impl Follower {
    /// The buttons on the way to a place to wait, and there. None if no passage lies ahead.
    pub(super) fn before_a_passage(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        ledge: usize,
    ) -> Option<Input> {
        if self.passer.phases.is_empty() && map.level().grid.timed().is_empty() {
            return None;
        }
        let proof = map.proof();
        let passage = map.passages().ahead(proof, ledge, body.position.x)?;
        let danger = &map.passages().dangers.all[passage.danger()];
        let seen = self.passer.phases.iter().find(|(seen, _)| *seen == passage.danger());
        let is_seen = seen.is_some();
        let phase = match (danger.timed(), seen) {
            (Some(index), _) => self.clocks.phase_of(map, index)?,
            (None, Some((_, phase))) => *phase,
            // The enemy is gone, but its passage may be the only way that keeps clear of a hazard.
            (None, None) if map.passages().keeps_clear_of_a_hazard(proof, passage) => 0.0,
            (None, None) => return None,
        };
        let character = &proof.character;
        self.walk_to(proof, ledge, passage.start.x);
        let leeway = Passage::leeway(character);
        if let Some(direction) = super::route::rest_near(character, passage.start.x, leeway, body) {
            return Some(Input::toward(direction));
        }
        let dt = character.motor.dt;
        let waited = &mut self.passer.waited;
        *waited =
            (passage.danger(), dt + if waited.0 == passage.danger() { waited.1 } else { 0.0 });
        // It aims so far inside the window that an early or a late departure is still within it.
        let each_second = danger.pace.top_speed / danger.round;
        let late = f64::from(self.passer.error(self.press_error).of(0)) * dt * each_second;
        let margin = TAKEOFF_WINDOW / 2.0 * each_second;
        let [first, last] = passage.window;
        let is_gone = danger.timed().is_none() && !is_seen;
        let is_due = (phase - late - first - margin).rem_euclid(1.0) <= last - first - 2.0 * margin;
        if self.jump_held || !(is_due || is_gone || passage.is_always_open()) {
            return Some(Input::default());
        }
        self.passer.waited.1 = 0.0;
        self.passer.count += 1;
        self.passer.under_way =
            Some(UnderWay { passage: passage.clone(), passing: Passing::default(), seconds: 0.0 });
        self.during_a_passage(map, body)
    }

    /// The buttons for the passage that is under way. None if there is none, or if it has just ended.
    pub(super) fn during_a_passage(
        &mut self,
        map: &Blueprint,
        body: &Observation,
    ) -> Option<Input> {
        let error = self.passer.error(self.press_error);
        let UnderWay { passage, passing, seconds } = self.passer.under_way.as_mut()?;
        let character = &map.proof().character;
        let state = BodyState { at: body.position, velocity: body.velocity, stands: body.stands() };
        let [heading, exit] = passage.exit;
        passing.watch(&state);
        *seconds += character.motor.dt;
        let has_landed = state.stands && passing.done == passage.legs.len();
        let is_past = has_landed && (state.at.x - exit) * heading >= 0.0;
        let ledges = &map.proof().ledges;
        let is_astray = || {
            let ledge = ledges.under_feet(state.at, character.hull.half_width + 0.1);
            ledge.is_some_and(|ledge| !ledges.are_joined(ledge, passage.end_ledge))
        };
        if is_past || (has_landed && is_astray()) || *seconds > LONGEST_SECONDS {
            self.missed_moves += u32::from(!is_past);
            let has_dashed = passage.legs.iter().any(|leg| leg.step.skills().has(AbilitySet::DASH));
            let ticks_since_a_dash = if has_dashed { 0 } else { self.ticks_since_a_dash };
            self.passer.under_way = None;
            self.plan_again();
            self.ticks_since_a_dash = ticks_since_a_dash;
            return None;
        }
        Some(
            passing
                .input(character, &passage.legs, heading, &state, |leg| error.of(1 + leg as i32)),
        )
    }
}
