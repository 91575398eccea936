//! Looks for a passage from one place to wait: a run with the route's own moves, and as few more jumps as will do.

use super::hurdle::{Course, Hurdle};
use super::passing::{Leg, Pause};
use super::phases::Phases;
use super::runner::{Imprecision, Runner};
use super::{Conflict, Passage};
use crate::controls::Script;
use crate::proof::{Anchor, Approach, Character, End, Move, Proof};
use crate::terrain::Point;

/// The take-offs that are tried are so many tiles apart.
const STEP: f64 = 0.6;
/// The most legs of one passage.
const MOST_LEGS: usize = 6;
/// A take-off of the route that has been overshot by up to so many tiles is still gone back to.
const OVERSHOOT: f64 = 2.5;
/// An added jump aims so many tiles before the edge that the route falls from.
const FROM_AN_EDGE: f64 = 0.8;
/// A jump that steers for a place this far ahead holds its direction until it lands.
const FAR_AHEAD: f64 = 1000.0;

pub(super) struct Search<'a> {
    pub hurdle: Hurdle<'a>,
    pub conflict: Conflict,
    /// The ledges that the way goes along after the conflict's.
    pub later_ledges: &'a [usize],
    /// The buttons of the jumps that may be added to the route.
    pub jumps: &'a [Script],
    /// Whether it adds only the first of those, and holds the direction until it lands.
    pub is_plain: bool,
    /// How many more legs may be simulated. A passage that is not found by then counts as missing.
    pub budget: i32,
}

/// The earliest and the latest player, both standing after the same legs.
#[derive(Clone)]
struct Node {
    runners: [Runner; 2],
    departures: Phases,
    heading: f64,
}

/// Where a passage begins.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub x: f64,
    pub heading: f64,
}

impl Search<'_> {
    /// A passage with up to so many jumps that are not the route's.
    pub fn from(&mut self, start: Start, jumps: u32) -> Option<Passage> {
        if self.budget <= 0 {
            return None;
        }
        let slip = self.hurdle.course.proof.character.slip;
        // The early player also waits farther back, so that all of its jumps are as short as they can be.
        let [early, late] = [-1, 1].map(|sign| self.runner(start, sign, [sign * slip; 2], false));
        let node = Node {
            runners: [early?, late?],
            departures: self.hurdle.any_departure(),
            heading: start.heading,
        };
        self.explore(start, node, &mut Vec::new(), jumps)
    }

    /// `side` is -1 for one that waits as far back as it may, and 1 for one that waits as far forward.
    fn runner(&self, start: Start, side: i32, late: [i32; 2], is_weak: bool) -> Option<Runner> {
        let leeway = Passage::leeway(&self.hurdle.course.proof.character);
        let x = start.x + start.heading * f64::from(side) * leeway;
        Runner::waiting(self.hurdle.course, self.conflict.ledge, x, Imprecision { late, is_weak })
    }

    fn explore(
        &mut self,
        start: Start,
        mut node: Node,
        legs: &mut Vec<Leg>,
        jumps: u32,
    ) -> Option<Passage> {
        let proof = self.hurdle.course.proof;
        let window = proof.character.window;
        let mut is_at_the_start = legs.is_empty();
        let mut has_tried_the_route = None;
        loop {
            let ledge = node.runners[0].ledge;
            let along = node.runners.each_ref().map(|runner| runner.at.x * node.heading);
            let [rear, front] = [along[0].min(along[1]), along[0].max(along[1])];
            if !is_at_the_start
                && node.runners.iter().all(|runner| self.is_past(runner, node.heading))
            {
                return self.verified(start, &node, legs, rear * node.heading);
            }
            let mut candidates: Vec<(Leg, u32)> = Vec::new();
            if let Some(step) = proof.next[ledge].filter(|_| has_tried_the_route != Some(ledge)) {
                let room = step.takeoff().x * node.heading - front;
                if (-OVERSHOOT..self.approach_distance()).contains(&room) {
                    has_tried_the_route = Some(ledge);
                    let heading = if room < -window { -node.heading } else { node.heading };
                    let is_there =
                        is_at_the_start && (step.takeoff().x - start.x).abs() <= window / 3.0;
                    candidates
                        .extend(self.legs_for(step, heading, is_there).map(|leg| (leg, jumps)));
                }
            }
            if jumps > 0 {
                let pause = if is_at_the_start { Pause::BeforeTheDeparture } else { Pause::None };
                let x = (front + if is_at_the_start { 0.0 } else { window / 2.0 }) * node.heading;
                candidates.extend(self.jumps_from(&node, x, pause).map(|leg| (leg, jumps - 1)));
            }
            for (leg, jumps) in candidates {
                if self.budget <= 0 || legs.len() == MOST_LEGS {
                    return None;
                }
                self.budget -= 1;
                legs.push(leg);
                let landed = self.advanced(&node, legs, None).map(|node| self.turned(node, &leg));
                if let Some(passage) =
                    landed.and_then(|node| self.explore(start, node, legs, jumps))
                {
                    return Some(passage);
                }
                legs.pop();
            }
            // From rest, the next take-off is near, since a short run-up changes a jump most.
            let step = if is_at_the_start { STEP / 4.0 } else { STEP };
            let next = if jumps == 0 { self.next_choice(&node, front - rear) } else { f64::MIN };
            node = self.advanced(&node, legs, Some(next.max(rear + step) * node.heading))?;
            is_at_the_start = false;
        }
    }

    /// How far along its heading the rear runner gets before a passage with no more jumps to add can end, or take a move of the route.
    fn next_choice(&self, node: &Node, lead: f64) -> f64 {
        let Hurdle { course: Course { proof, .. }, danger, .. } = self.hurdle;
        let Runner { ledge, at, .. } = node.runners[0];
        let is_in_the_way =
            danger.timed().is_some() && danger.zone[1].y > at.y && danger.zone[0].y < at.y;
        if !is_in_the_way {
            return f64::MIN;
        }
        let far_side = danger.zone[usize::from(node.heading > 0.0)].x * node.heading;
        let objective = proof.objective_on(ledge) * node.heading;
        far_side.min(objective - lead - self.approach_distance() - STEP)
    }

    /// How far before a take-off of the route its leg begins. A body that has to stop begins to brake long before it.
    fn approach_distance(&self) -> f64 {
        let Character { motor, window, .. } = &self.hurdle.course.proof.character;
        STEP + window + motor.coasting_distance(motor.run().top_speed)
    }

    /// The node after its last leg, and after a run up to an `x` if one is given.
    fn advanced(&self, node: &Node, legs: &[Leg], until: Option<f64>) -> Option<Node> {
        let mut next = node.clone();
        let goal = [node.heading, until.unwrap_or(-node.heading * f64::MAX)];
        for runner in &mut next.runners {
            runner.run(self.hurdle, legs, goal, &mut next.departures)?;
        }
        (next.runners[0].trail == next.runners[1].trail).then_some(next)
    }

    /// After a move of the route, the way goes on toward the next take-off.
    fn turned(&self, node: Node, leg: &Leg) -> Node {
        let proof = self.hurdle.course.proof;
        let runner = &node.runners[0];
        let objective = proof.objective_on(runner.ledge);
        let distance = objective - runner.at.x;
        let turns = leg.step.from != leg.step.to && distance.abs() > proof.character.window;
        Node { heading: if turns { distance.signum() } else { leg.step.direction }, ..node }
    }

    /// The ways to make one of the route's moves. There are none for one that needs a wall, a ladder, a spring or a ride.
    fn legs_for(&self, step: Move, heading: f64, is_there: bool) -> impl Iterator<Item = Leg> {
        let ends_on_a_floor = self.hurdle.course.proof.ledges[step.to].anchor == Anchor::Floor;
        let is_plain = ends_on_a_floor && step.walls.is_none() && !step.climbs && !step.rides;
        let pauses: &[Pause] = match step.approach {
            _ if !is_plain => &[],
            Approach::Running { .. } | Approach::Walking { .. } => &[Pause::None],
            _ if is_there => &[Pause::BeforeTheDeparture],
            Approach::Resting | Approach::Thrown => &[Pause::AtTheTakeoff],
            Approach::Passing | Approach::Standing { .. } => &[Pause::None, Pause::AtTheTakeoff],
        };
        pauses.iter().map(move |pause| Leg { heading, step, pause: *pause })
    }

    /// Jumps that go as far as they can, and those that steer for the next take-offs of the route.
    fn jumps_from(&self, node: &Node, x: f64, pause: Pause) -> impl Iterator<Item = Leg> {
        let proof = self.hurdle.course.proof;
        let Runner { ledge, at, .. } = node.runners[0];
        let heading = node.heading;
        let character = &proof.character;
        let [_, front] = proof.ledges.whole(&proof.ledges[ledge]).along(heading);
        let fits = x * heading + character.window / 2.0 <= front - character.loose_overhang();
        let reach = character.movement.max_distance() + 2.0;
        // A jump that steered for the very edge of a fall might come down on either side of it.
        let landing_before = |step: &Move| {
            let is_at_an_edge = matches!(step.approach, Approach::Walking { .. });
            step.takeoff().x - step.direction * if is_at_an_edge { FROM_AN_EDGE } else { 0.0 }
        };
        let takeoffs = crate::proof::way_from(&proof.next, ledge)
            .take(if self.is_plain { 0 } else { 2 })
            .map(landing_before);
        let within_reach =
            takeoffs.filter(move |target| (1.5..reach).contains(&((target - x) * heading)));
        let targets =
            std::iter::once(x + heading * FAR_AHEAD).chain(within_reach).filter(move |_| fits);
        targets.flat_map(move |target| {
            self.jumps.iter().take(if self.is_plain { 1 } else { usize::MAX }).map(move |script| {
                let step = Move {
                    from: ledge,
                    to: ledge,
                    y: at.y,
                    direction: heading,
                    window: [x; 2],
                    target,
                    ..Move::of(*script)
                };
                Leg { heading, step, pause }
            })
        })
    }

    /// Whether a runner can stop in safety, and go on by the route without coming to the same conflict.
    fn is_past(&self, runner: &Runner, heading: f64) -> bool {
        let Course { proof, dangers, .. } = self.hurdle.course;
        let ledge = &proof.ledges[runner.ledge];
        let x = runner.at.x;
        let slide = proof.character.motor.braking_distance(runner.motion.velocity.x);
        let whole = proof.ledges.whole(ledge);
        let rest = (x + slide).clamp(whole.span[0], whole.span[1]);
        // The tick in which the passage ends may take a player a stride farther than this runner.
        let latest = x + slide + heading * proof.character.motor.stride();
        let has_a_floor = |x: f64| (whole.span[0] - 1e-3..=whole.span[1] + 1e-3).contains(&x);
        let can_stop = (has_a_floor(x + slide) || whole.end(slide) == End::Wall)
            && (has_a_floor(latest) || whole.end(heading) == End::Wall);
        // One who lands a little short runs on, is up to a tick farther, and begins to brake only after that.
        let overrun = 3.0 * proof.character.motor.stride() + self.hop_from(runner, heading);
        let farthest = rest + overrun * heading;
        if !can_stop || dangers.on_a_walk(proof, ledge, [x, farthest]).is_some() {
            return false;
        }
        let step = proof.next[runner.ledge].as_ref();
        let meets_it_from = |ledge: usize, x: f64| {
            dangers
                .on_the_way(proof, ledge, x)
                .is_some_and(|(danger, _)| danger == self.conflict.danger)
        };
        let is_later = |ledge: usize| {
            self.later_ledges.iter().any(|later| proof.ledges.are_joined(*later, ledge))
        };
        // A platform that is off the route counts if its way down ends past the danger.
        let gets_down_past_it = |step: &Move| {
            let is_same = proof.ledges.are_joined(step.to, self.conflict.ledge);
            is_later(step.to)
                || (is_same
                    && !self.conflict.is_in_a_move
                    && !meets_it_from(step.to, step.landing.x))
        };
        let has_got_on = if proof.ledges.are_joined(runner.ledge, self.conflict.ledge) {
            !self.conflict.is_in_a_move
        } else {
            is_later(runner.ledge) || step.is_some_and(gets_down_past_it)
        };
        has_got_on && !meets_it_from(runner.ledge, x)
    }

    /// How far a runner may fly before it can brake, where the ground falls away under it.
    fn hop_from(&self, runner: &Runner, heading: f64) -> f64 {
        let Proof { ledges, character, .. } = self.hurdle.course.proof;
        let ledge = &ledges[runner.ledge];
        let heights =
            [-1.0, 0.0, 1.0].map(|ahead| ledges.y_at(ledge, runner.at.x + ahead * heading));
        let slope = (heights[1] - heights[0]).max(heights[2] - heights[1]).max(0.0);
        let movement = &character.movement;
        let speed = runner.motion.velocity.x;
        2.0 * slope * speed * speed / (movement.gravity * movement.fall_gravity_scale)
    }

    /// The passage, if it also holds for the other ways in which a player may be off.
    fn verified(&self, start: Start, node: &Node, legs: &[Leg], exit: f64) -> Option<Passage> {
        let course = self.hurdle.course;
        let character = &course.proof.character;
        let slip = character.slip;
        let has_added_jumps = legs.iter().any(|leg| leg.step.from == leg.step.to);
        let mixed =
            [(1, [-slip, slip]), (-1, [slip, -slip])].into_iter().filter(|_| legs.len() > 1);
        let mut departures = node.departures.clone();
        let mut last = node.runners[0].clone();
        for (side, late) in mixed.chain([(0, [0; 2])]) {
            last = self.runner(start, side, late, false)?;
            last.run(self.hurdle, legs, [node.heading, exit], &mut departures)?;
            (last.trail == node.runners[0].trail && self.is_past(&last, node.heading))
                .then_some(())?;
        }
        let window = departures.longest()?;
        // The route's own moves have been proven with the safety margin already.
        if has_added_jumps {
            // A weaker character is slower too, so it may need another moment to leave.
            let mut own = self.hurdle.any_departure();
            let mut weak = self.runner(start, 0, [0; 2], true)?;
            weak.run(self.hurdle, legs, [node.heading, -node.heading * f64::MAX], &mut own)?;
        }
        let ledge = self.conflict.ledge;
        let ledges = &course.proof.ledges;
        Some(Passage {
            conflict: self.conflict,
            start: Point::new(start.x, ledges.y_at(&ledges[ledge], start.x)),
            window,
            legs: legs.to_vec(),
            exit: [node.heading, exit],
            end: last.at,
            end_ledge: last.ledge,
        })
    }
}
