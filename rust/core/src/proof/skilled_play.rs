//! Looks for ways that a skilled player has where the proof has none, by playing many random attempts with no margin.
//!
//! It proves nothing about the guarantee. What it finds is only a reason not to call a level broken.

use super::move_search::MovePlanner;
use super::{Anchor, Character, Ledge, Ledges, Prover, search};
use crate::abilities::Motion;
use crate::controls::Input;
use crate::dice::{Dice, Stream};
use crate::motion::SpringTrigger;
use crate::terrain::{Cell, Grid, Point, Surroundings};
use crate::work::finish;

/// The attempts from one ledge at one place, and the most such pairs that are tried in a level.
const ATTEMPTS: i32 = 250;
const MOST_PAIRS: usize = 60;

/// An attempt is given up after so many seconds, or so many tiles below the place that it aims at.
const LONGEST_SECONDS: f64 = 6.0;
const ROWS_BELOW_THE_AIM: f64 = 12.0;

pub(crate) struct SkilledPlay<'a> {
    planner: MovePlanner<'a>,
    surroundings: Surroundings<'a>,
    dice: Dice,
    pairs_left: usize,
}

/// What a player gets to.
pub(crate) struct Reach {
    pub ledges: Vec<bool>,
    /// The wanted collectibles that it does not get.
    pub missed: Vec<Cell>,
}

/// When one attempt presses what. Directions are -1, 0 or 1.
struct Plan {
    run: f64,
    /// It jumps here, or else as the floor ends.
    takeoff: f64,
    /// What it holds for the first ticks in the air, before it steers for its aim.
    swerve: f64,
    swerve_ticks: i32,
    /// It jumps again, or dashes, once it falls this fast.
    fall_speed: f64,
    dashes: bool,
}

impl<'a> SkilledPlay<'a> {
    pub fn new(
        prover: &'a Prover,
        grid: &'a Grid,
        ledges: &'a Ledges,
        character: &'a Character,
    ) -> Self {
        Self {
            planner: MovePlanner { prover, grid, ledges, character },
            surroundings: Surroundings::of(grid),
            dice: Dice::new(0, Stream::Hills, 0),
            pairs_left: MOST_PAIRS,
        }
    }

    /// Plays on from a ledge until what it has got to `is_enough`, or it gets no farther.
    pub fn reach_from(
        &mut self,
        start: usize,
        wanted: &[Cell],
        is_enough: impl Fn(&Reach) -> bool,
    ) -> Reach {
        let mut reach =
            Reach { ledges: vec![false; self.planner.ledges.len()], missed: wanted.to_vec() };
        let mut tried = Vec::new();
        let mut newest = Some(start);
        loop {
            if let Some(newest) = newest.take() {
                let known = (0..reach.ledges.len()).filter(|ledge| reach.ledges[*ledge]);
                reach.ledges = finish(search::reach_from(&self.planner, known.chain([newest])));
                reach.missed.retain(|cell| !self.planner.can_collect(*cell, &reach.ledges));
            }
            let pair = self
                .nearest_pair(&reach, &tried)
                .filter(|_| self.pairs_left > 0 && !is_enough(&reach));
            let Some((from, aim)) = pair else { return reach };
            tried.push((from, aim));
            self.pairs_left -= 1;
            self.planner.prover.stop_if_cancelled();
            newest = (0..ATTEMPTS).find_map(|_| {
                let landing = self.attempt(from, aim, &mut reach.missed)?;
                (!reach.ledges[landing]).then_some(landing)
            });
        }
    }

    /// A reached ledge, and a place near it that is not reached.
    fn nearest_pair(&self, reach: &Reach, tried: &[(usize, Point)]) -> Option<(usize, Point)> {
        let MovePlanner { ledges, character, .. } = self.planner;
        let across = character.outer_envelope.farthest(-ROWS_BELOW_THE_AIM).unwrap_or(0.0) + 2.0;
        let up = (2.0 * character.peak_height() + character.hull.height) as i32 + 1;
        let floors = (0..ledges.len())
            .filter(|ledge| !reach.ledges[*ledge] && ledges[*ledge].anchor == Anchor::Floor);
        let ends = floors.flat_map(|ledge| {
            let [left, right] = ledges[ledge].span;
            let inset = (ledges[ledge].length() / 2.0).min(0.7);
            [left + inset, right - inset].map(|x| ledges[ledge].point_nearest(x))
        });
        let pairs = ends.chain(reach.missed.iter().map(|cell| cell.feet())).flat_map(|aim| {
            let row = aim.y as i32;
            let near = ledges.between(
                [aim.x - across, aim.x + across],
                row - ROWS_BELOW_THE_AIM as i32..=row + up,
            );
            near.filter(|(index, ledge)| reach.ledges[*index] && ledge.anchor == Anchor::Floor)
                .map(move |(index, _)| (index, aim))
        });
        let effort = |(from, aim): &(usize, Point)| {
            let way = *aim - ledges[*from].point_nearest(aim.x);
            way.x.abs() + (-2.0 * way.y).max(0.3 * way.y)
        };
        pairs.filter(|pair| !tried.contains(pair)).min_by(|a, b| effort(a).total_cmp(&effort(b)))
    }

    fn plan(&mut self, ledge: &Ledge, aim: Point) -> Plan {
        let character = self.planner.character;
        let dice = &mut self.dice;
        let nearest = ledge.point_nearest(aim.x).x;
        let reach = character.movement.max_distance();
        let aside = if dice.chance(0.4) { 0.0 } else { reach * (2.0 * dice.share() - 1.0) };
        let takeoff = (nearest + aside).clamp(ledge.span[0], ledge.span[1]);
        let toward = (aim.x - takeoff).signum();
        let run = if dice.chance(0.7) { toward } else { -toward };
        let air_ticks = (character.movement.air_time() / character.motor.dt) as i32;
        Plan {
            run,
            takeoff,
            swerve: if dice.chance(0.7) { run } else { 0.0 },
            swerve_ticks: dice.between(0, air_ticks),
            fall_speed: if dice.chance(0.5) {
                0.0
            } else {
                character.movement.jump_speed * dice.share()
            },
            dashes: dice.chance(0.5),
        }
    }

    /// The ledge that it comes down on, if it survives. What it touches on the way is then no longer `missed`.
    fn attempt(&mut self, from: usize, aim: Point, missed: &mut Vec<Cell>) -> Option<usize> {
        let MovePlanner { ledges, character, .. } = self.planner;
        let motor = &character.motor;
        let whole = ledges.whole(&ledges[from]);
        let plan = self.plan(&whole, aim);
        let run_up = (1.5 * motor.run_up() + motor.stride()) * self.dice.share().sqrt();
        let x = (plan.takeoff - plan.run * run_up).clamp(whole.span[0], whole.span[1]);
        let mut body = character.body_among(&self.surroundings);
        body.slider.place_on_the_ground(Point::new(x, ledges.y_at(&whole, x)), 0.1);

        let mut touched = Vec::new();
        let mut in_the_air = 0;
        let mut springs = SpringTrigger::default();
        for _ in 0..(LONGEST_SECONDS / motor.dt) as i32 {
            let wall = body.wall();
            let Motion { velocity, jump_was_held, .. } = body.motion;
            let at = body.slider.at;
            let runs_up = in_the_air == 0
                && body.stands()
                && (plan.takeoff - at.x) * plan.run > motor.stride();
            let is_time = in_the_air > 1
                && (velocity.y >= plan.fall_speed || (wall.side != 0 && velocity.y >= 0.0));
            let direction = match in_the_air {
                0 => plan.run,
                ticks if ticks < plan.swerve_ticks => plan.swerve,
                _ => motor.steer(at.x, velocity.x, aim.x, false),
            };
            let lets_go = is_time && jump_was_held;
            let jump = !runs_up && !lets_go;
            let input = Input {
                direction,
                jump,
                dash: is_time && plan.dashes,
                sprint: true,
                ..Input::NONE
            };
            in_the_air += i32::from(!runs_up);
            if body.tick(input, wall).hazard
                || at.y > aim.y.max(whole.heights[0]) + ROWS_BELOW_THE_AIM
            {
                return None;
            }
            springs.after_a_tick_of(&mut body);
            touched.extend(missed.iter().filter(|cell| character.covers(body.slider.at, **cell)));
            if in_the_air > 1 && body.stands() {
                let landing =
                    body.come_to_a_stop().then(|| ledges.under_feet(body.slider.at, 0.1))??;
                missed.retain(|cell| !touched.contains(cell));
                return Some(landing);
            }
        }
        None
    }
}
