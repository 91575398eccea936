//! Follows the ways from the start and the checkpoints, and finds a passage wherever one comes near a danger.

use super::danger::{Corners, Danger, overlap};
use super::dangers::{Dangers, body_box};
use super::hurdle::{Course, Hurdle};
use super::search::{Search, Start};
use super::{Conflict, Effort, Passage, Passages};
use crate::controls::{Departure, Script};
use crate::level::Level;
use crate::proof::{Anchor, Approach, Character, Proof, Prover, way_from};
use crate::terrain::{Cell, Point, Timed, TimedKind};

/// The places to wait that are tried, in tiles before the last safe one. The farther ones leave room for a run-up.
const STEPS_BACK: [f64; 3] = [0.0, 1.2, 3.0];
/// The room between a place to wait and its danger, beyond the leeway of the place, in tiles.
const CAUTION: f64 = 0.15;
/// The searches, in their order: how many jumps each may add to the route, and whether those are only full ones straight ahead.
/// Such jumps nearly always do, and there are few of them to try.
const SEARCHES: [(u32, bool); 6] =
    [(0, true), (1, true), (2, true), (1, false), (2, false), (3, false)];
/// How many ledges past its danger a passage may end.
pub(super) const LOOKAHEAD: usize = 8;
/// A way that comes to one danger more often than this is going round in a circle.
const MOST_VISITS: u8 = 4;

struct Planner<'a> {
    course: Course<'a>,
    effort: Effort,
    /// What was found for the same cells, before some of their enemies were changed.
    earlier: Option<&'a Passages>,
    jumps: Vec<Script>,
    /// For each danger, how often a way has come to it.
    visits: Vec<u8>,
    found: Passages,
}

pub(super) fn plan(
    proof: &Proof,
    prover: &Prover,
    level: &Level,
    effort: Effort,
    earlier: Option<&Passages>,
) -> Passages {
    let dangers = Dangers::of(level);
    if dangers.all.is_empty() {
        return Passages::default();
    }
    let mut planner = Planner {
        course: Course { proof, prover, grid: &level.grid, dangers: &dangers },
        effort,
        earlier,
        jumps: added_jumps(&proof.character),
        visits: vec![0; dangers.all.len()],
        found: Passages { by_ledge: vec![None; proof.ledges.len()], ..Passages::default() },
    };
    planner.follow(proof.start_ledge, proof.start.x);
    planner.found.on_the_route = planner.found.all.len();
    for cell in &level.checkpoints {
        if let Some(ledge) = proof.ledges.under(*cell) {
            planner.follow(ledge, cell.feet().x);
        }
    }
    let found = planner.found;
    Passages { dangers, ..found }
}

impl Planner<'_> {
    /// Adds the passages on the way from a place to the goal, until that way joins one that has been followed before.
    fn follow(&mut self, mut ledge: usize, mut x: f64) {
        let Course { proof, prover, grid, dangers } = self.course;
        let known = self.found.all.len();
        let mut has_joined = false;
        loop {
            prover.stop_if_cancelled();
            if self.found.index_ahead(dangers, proof, ledge, x).is_some_and(|index| index < known) {
                return;
            }
            for one in proof.ledges.joined_to(ledge) {
                self.found.by_ledge[one].get_or_insert_default();
            }
            let step = proof.next[ledge].as_ref();
            let conflict = match (dangers.on_the_way(proof, ledge, x), step) {
                (Some((danger, clear)), _) => {
                    Some(Conflict { danger, ledge, from: x, x: clear, is_in_a_move: false })
                }
                (None, Some(step)) if !has_joined => {
                    let danger = dangers
                        .before_a_move(proof, x, step)
                        .or_else(|| dangers.during_a_move(proof, prover, grid, step));
                    danger.map(|danger| Conflict {
                        danger,
                        ledge,
                        from: x,
                        x: step.takeoff().x,
                        is_in_a_move: true,
                    })
                }
                (None, _) => return,
            };
            has_joined = false;
            if let Some(place) = conflict.and_then(|conflict| self.get_past(conflict)) {
                (ledge, x) = place;
            } else if let Some(step) = step {
                (ledge, x) = (step.to, step.landing.x);
                has_joined =
                    known > 0 && self.found.by_ledge[ledge].as_ref().is_some_and(Vec::is_empty);
            } else {
                return;
            }
        }
    }

    /// Adds a passage, or notes that there is none. It gives the ledge and the `x` to go on from, unless the ledge's move comes next.
    fn get_past(&mut self, conflict: Conflict) -> Option<(usize, f64)> {
        let Course { proof, dangers, .. } = self.course;
        let visits = &mut self.visits[conflict.danger];
        *visits = visits.saturating_add(1);
        let is_blocked = self.found.blocked.contains(&conflict.danger);
        let is_worth_a_search = *visits <= MOST_VISITS && !is_blocked;
        if let Some(passage) = is_worth_a_search.then(|| self.passage_for(conflict)).flatten() {
            for one in proof.ledges.joined_to(conflict.ledge) {
                self.found.by_ledge[one].get_or_insert_default().push(self.found.all.len());
            }
            let end = (passage.end_ledge, passage.end.x);
            self.found.all.push(passage);
            return Some(end);
        }
        self.found.blocked.extend((!is_blocked).then_some(conflict.danger));
        // The dangers after it on the same ledge still get their passages.
        let objective = proof.objective_on(conflict.ledge);
        let heading = 1f64.copysign(objective - conflict.from);
        let border = dangers.all[conflict.danger].zone[usize::from(heading > 0.0)].x;
        let beyond = border + heading * (proof.character.hull.half_width + CAUTION);
        let is_on_the_way =
            (objective - beyond) * heading > 0.0 && (beyond - conflict.from) * heading > 0.0;
        is_on_the_way.then_some((conflict.ledge, beyond))
    }

    fn passage_for(&self, conflict: Conflict) -> Option<Passage> {
        let Course { proof, dangers, .. } = self.course;
        let danger = &dangers.all[conflict.danger];
        let others = neighbours(proof, dangers, conflict.danger);
        if let Some(passage) = self.earlier_passage(conflict, &others) {
            return Some(passage);
        }
        let later_ledges: Vec<usize> =
            way_from(&proof.next, conflict.ledge).take(LOOKAHEAD).map(|step| step.to).collect();
        let starts = self.starts_for(conflict);
        let mut search = Search {
            hurdle: Hurdle {
                course: self.course,
                danger,
                others: &others,
                ferries: &ferries_near(self.course, danger),
            },
            conflict,
            later_ledges: &later_ledges,
            jumps: &self.jumps,
            is_plain: true,
            budget: self.effort as i32,
        };
        // Nobody walks through an enemy, and one jump is seldom enough for a group. A search for more jumps finds fewer too.
        let on_the_floor = danger.marchers().filter(|_| !conflict.is_in_a_move);
        let skipped = on_the_floor.map_or(0, |marchers| marchers.places.len().min(2));
        SEARCHES.into_iter().skip(skipped).find_map(|(jumps, is_plain)| {
            search.is_plain = is_plain;
            starts.iter().find_map(|start| search.from(*start, jumps))
        })
    }

    /// The passage that was found before, if nothing that it depends on has changed.
    fn earlier_passage(&self, conflict: Conflict, others: &[&Danger]) -> Option<Passage> {
        let Course { proof, dangers, .. } = self.course;
        let earlier = self.earlier?;
        let is_the_same = |passage: &&Passage| {
            let danger = passage.conflict.danger;
            passage.conflict == Conflict { danger, ..conflict }
                && earlier.dangers.all[danger] == dangers.all[conflict.danger]
                && neighbours(proof, &earlier.dangers, danger) == others
        };
        let on_its_ledge = earlier.by_ledge.get(conflict.ledge)?.iter().flatten();
        let passage = on_its_ledge.map(|index| &earlier.all[*index]).find(is_the_same)?;
        Some(Passage { conflict, ..passage.clone() })
    }

    /// The safe places to wait before a conflict, the nearest first.
    fn starts_for(&self, conflict: Conflict) -> Vec<Start> {
        let Course { proof, dangers, .. } = self.course;
        let Conflict { from, .. } = conflict;
        let ledge = &proof.ledges[conflict.ledge];
        let takeoff = proof.objective_on(conflict.ledge);
        let leeway = Passage::leeway(&proof.character);
        let (heading, nearest, run_up) = match &proof.next[conflict.ledge] {
            Some(step) if conflict.is_in_a_move => {
                let run_up = if let Approach::Running { from, .. } = step.approach {
                    Some(from)
                } else {
                    None
                };
                (step.direction, takeoff, run_up)
            }
            _ => {
                let heading = 1f64.copysign(takeoff - from);
                (heading, conflict.x - heading * (leeway + CAUTION), None)
            }
        };
        let [left, right] = proof.ledges.whole(ledge).span;
        let inset = (leeway + proof.character.loose_overhang()).min((right - left) / 2.0);
        let places = run_up.into_iter().chain(STEPS_BACK.map(|back| nearest - heading * back));
        let mut starts: Vec<Start> = Vec::new();
        for x in places.map(|x| x.min(right - inset).max(left + inset)) {
            let span = [(x - leeway).min(from), (x + leeway).max(from)];
            let stays =
                ledge.anchor == Anchor::Floor && proof.ledges.stops.at(conflict.ledge).is_none();
            let is_safe = stays && dangers.on_a_walk(proof, ledge, span).is_none();
            if is_safe && starts.iter().all(|start| (start.x - x).abs() > 2.0 * leeway) {
                starts.push(Start { x, heading });
            }
        }
        starts
    }
}

/// The other dangers that a passage past one could come near.
fn neighbours<'a>(proof: &Proof, dangers: &'a Dangers, index: usize) -> Vec<&'a Danger> {
    let near = dangers.touching(body_box(proof, dangers.all[index].surroundings()));
    near.filter(|other| *other != index).map(|other| &dangers.all[other]).collect()
}

/// The boxes in which a ferry near a danger could catch the feet.
fn ferries_near(Course { proof, grid, .. }: Course, danger: &Danger) -> Vec<Corners> {
    let margin = Point::new(proof.character.hull.half_width, 0.3);
    let track = |ferry: &Timed| {
        let [columns, rows] = [ferry.columns(), ferry.rows()];
        [
            Cell::new(columns.start, rows.start).corner() - margin,
            Cell::new(columns.end, rows.end).corner() + margin,
        ]
    };
    let ferries = grid.timed().iter().filter(|timed| timed.kind == TimedKind::Ferry);
    ferries.map(track).filter(|track| overlap(*track, danger.surroundings())).collect()
}

/// A full jump, two shorter ones that suit a low roof, and one with every air jump.
fn added_jumps(character: &Character) -> Vec<Script> {
    /// The rise and the gap of the shorter jumps, in tiles.
    const SHORTER: [[f64; 2]; 2] = [[2.3, 2.0], [1.5, 2.0]];
    let first = |[rise, gap]: [f64; 2]| character.scripts(Departure::Jump, rise, gap).next();
    let full = first([0.0; 2]).map(Script::held_to_the_end);
    let [middling, low] =
        SHORTER.map(|demand| first(demand).filter(|script| script.later_presses() == 0));
    let longest = character.farthest_safe(0.0).and_then(|gap| first([0.0, 0.9 * gap]));
    let mut jumps = Vec::new();
    for script in [full, middling, low, longest.filter(|script| script.later_presses() > 0)]
        .into_iter()
        .flatten()
    {
        let is_new = |known: &Script| {
            (known.last_hold(), known.later_presses())
                != (script.last_hold(), script.later_presses())
        };
        if jumps.iter().all(is_new) {
            jumps.push(script);
        }
    }
    jumps
}
