//! A proof's route as a list of legs, with its waits and rides.

use super::Leg;
use crate::abilities::AbilitySet;
use crate::level::Level;
use crate::proof::{Crossing, Move, Passage, Proof};
use crate::released::MoveKind;
use crate::terrain::Point;

impl Proof {
    /// The route, with its arcs in the level that was proven.
    pub fn legs(&self, level: &Level) -> Vec<Leg> {
        self.legs_and_skills(level).0
    }

    /// The route, and for each of its legs the skills that it uses.
    #[doc(hidden)]
    pub fn legs_and_skills(&self, level: &Level) -> (Vec<Leg>, Vec<AbilitySet>) {
        // A program that uses neither groups nor timed things may know only jumps, falls and drops.
        let has_groups = level.grid.lineups().iter().any(|lineup| lineup.places.len() > 1);
        let lists_passages = has_groups || !level.grid.timed().is_empty();
        let passages = if lists_passages { self.passages(level).of_the_route() } else { &[] };
        let mut passages = passages.iter().peekable();
        let mut legs = Vec::new();
        let mut ledge = self.start_ledge;
        loop {
            if let Some(passage) =
                passages.next_if(|next| self.ledges.are_joined(next.ledge(), ledge))
            {
                legs.extend(self.legs_of_a_passage(level, passage));
                ledge = passage.end_ledge;
            } else if let Some(step) = &self.next[ledge] {
                legs.extend(self.legs_of_a_move(level, step));
                ledge = step.to;
            } else {
                return legs.into_iter().unzip();
            }
        }
    }

    fn legs_of_a_passage(&self, level: &Level, passage: &Passage) -> Vec<(Leg, AbilitySet)> {
        let flown = passage.legs.iter().zip(self.arcs_of(level, passage)).map(|(leg, arc)| {
            let (takeoff, landing) = (arc[0], arc[arc.len() - 1]);
            (Leg { takeoff, landing, ..moving(&leg.step, arc) }, leg.step.skills())
        });
        let wait = (!passage.is_always_open()).then(|| waiting(passage.start));
        wait.into_iter().chain(flown).collect()
    }

    fn legs_of_a_move(&self, level: &Level, step: &Move) -> Vec<(Leg, AbilitySet)> {
        if let Some(Crossing { on, off, ride, .. }) = self.ledges.crossings.of(step) {
            let ride = standing(on.step.landing, ride.clone());
            let jump_off = Leg { takeoff: ride.landing, ..moving(&off.step, off.arc.clone()) };
            return vec![
                waiting(step.takeoff()),
                (moving(&on.step, on.arc.clone()), AbilitySet::NONE),
                (ride, AbilitySet::RIDE),
                (jump_off, AbilitySet::NONE),
            ];
        }
        let skills = if step.rides { AbilitySet::RIDE } else { step.skills() };
        let stops = &self.ledges.stops;
        let boards =
            stops.at(step.from).is_none() && stops.at(step.to).is_some_and(|stop| !stop.crumbles);
        let wait = boards.then(|| waiting(Point::new(self.place_to_wait_for(step), step.y)));
        wait.into_iter().chain([(moving(step, self.arc(&level.grid, step)), skills)]).collect()
    }
}

fn moving(step: &Move, arc: Vec<Point>) -> Leg {
    Leg {
        kind: step.kind,
        air_jumps: step.air_jumps(),
        takeoff: step.takeoff(),
        landing: step.landing,
        arc,
    }
}

fn standing(takeoff: Point, arc: Vec<Point>) -> Leg {
    let landing = arc.last().copied().unwrap_or(takeoff);
    Leg { kind: MoveKind::Fall, air_jumps: 0, takeoff, landing, arc }
}

fn waiting(place: Point) -> (Leg, AbilitySet) {
    (standing(place, vec![place]), AbilitySet::WAIT)
}
