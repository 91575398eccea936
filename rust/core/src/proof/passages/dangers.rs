//! A level's dangers, with an index by place, and the tests of whether a way comes near them.

use super::danger::{Corners, Danger};
use crate::level::Level;
use crate::proof::gimmicks::extent;
use crate::proof::{Approach, Ledge, Move, Proof, Prover};
use crate::terrain::{Grid, Point, bounds, cell_of};

/// How far above or below its planned arc a move may be, in tiles. The second is for one with a press after its take-off.
const ARC_SLACK: [f64; 2] = [0.05, 0.4];

#[derive(Clone, Debug, Default)]
pub(crate) struct Dangers {
    /// In their order along the level's longer side.
    pub all: Vec<Danger>,
    is_upright: bool,
    /// The longest of their zones along that side.
    longest: f64,
}

impl Dangers {
    pub(super) fn of(level: &Level) -> Self {
        let mut dangers =
            Self { is_upright: level.grid.height() > level.grid.width(), ..Self::default() };
        let mut all = Danger::all_in(level);
        all.sort_by(|a, b| dangers.along(a.zone[0]).total_cmp(&dangers.along(b.zone[0])));
        let lengths = all.iter().map(|danger| dangers.along(danger.zone[1] - danger.zone[0]));
        dangers.longest = lengths.fold(0.0, f64::max);
        Self { all, ..dangers }
    }

    fn along(&self, point: Point) -> f64 {
        if self.is_upright { point.y } else { point.x }
    }

    /// The indices of those that could ever touch what is in a box.
    pub(super) fn touching(&self, body: Corners) -> impl Iterator<Item = usize> {
        let [low, high] = body.map(|corner| self.along(corner));
        let begins = |danger: &Danger| self.along(danger.zone[0]);
        let first = self.all.partition_point(|danger| begins(danger) < low - self.longest);
        let near =
            (first..self.all.len()).take_while(move |index| begins(&self.all[*index]) < high);
        near.filter(move |index| self.all[*index].can_touch(body))
    }

    /// The indices of those whose zones are near a point.
    pub fn around(&self, point: Point) -> impl Iterator<Item = usize> {
        let margin = Point::new(1.0, 1.0);
        self.touching([point - margin, point + margin])
    }

    /// The first danger that a body meets as it walks along a ledge, with the last `x` at which it is clear of that.
    pub(super) fn on_a_walk(
        &self,
        proof: &Proof,
        ledge: &Ledge,
        [from, to]: [f64; 2],
    ) -> Option<(usize, f64)> {
        /// A slope is followed in steps of so many tiles.
        const STEP: f64 = 0.25;
        /// A body that runs down a slope may be in the air, as high as the ground is within so many tiles.
        const HOP: f64 = 3.0;
        /// On a slope the feet may be so many tiles from the line of the ledge.
        const LIFT: f64 = 0.1;
        let heading = 1f64.copysign(to - from);
        let span = [from.min(to), from.max(to)];
        let surface = proof.ledges.surface_of(ledge);
        // What a place is in reach of must not depend on the walk, since the bot asks again in each tick.
        let heights = |[left, right]: [f64; 2]| {
            surface
                .map_or(ledge.heights, |surface| surface.heights_within([left - HOP, right + HOP]))
        };
        let [top, bottom] = heights(span);
        let lift = if top == bottom { 0.0 } else { LIFT };
        let swept =
            body_box(proof, [Point::new(span[0], top - lift), Point::new(span[1], bottom + lift)]);
        let half_width = proof.character.hull.half_width;
        let last_clear = |index: usize| {
            let danger = &self.all[index];
            let border = danger.zone[usize::from(heading < 0.0)].x - heading * half_width;
            let first = (border * heading).max(from * heading);
            if top == bottom {
                return Some((index, first * heading));
            }
            // The steps are the same for every walk, so that a part of a walk never meets more than the whole.
            let last = to * heading;
            let steps = cell_of(first / STEP)..=cell_of(last / STEP);
            let mut stretches = steps.map(|step| {
                [step, step + 1].map(|step| (f64::from(step) * STEP).max(first).min(last) * heading)
            });
            let touches = |[from, to]: &[f64; 2]| {
                let span @ [left, right] = [from.min(*to), from.max(*to)];
                let lowest = proof.ledges.y_at(ledge, left).max(proof.ledges.y_at(ledge, right));
                let feet =
                    [Point::new(left, heights(span)[0] - LIFT), Point::new(right, lowest + LIFT)];
                danger.can_touch(body_box(proof, feet))
            };
            Some((index, stretches.find(touches)?[0]))
        };
        let met = self.touching(swept).filter_map(last_clear);
        met.min_by(|a, b| (a.1 * heading).total_cmp(&(b.1 * heading)))
    }

    /// The same on the way from an `x` to the ledge's take-off, or else to the goal.
    pub(super) fn on_the_way(
        &self,
        proof: &Proof,
        ledge: usize,
        from: f64,
    ) -> Option<(usize, f64)> {
        self.on_a_walk(proof, &proof.ledges[ledge], [from, proof.objective_on(ledge)])
    }

    /// A danger that could touch a body that comes from an `x` and gets ready for a move, which may need a run-up.
    pub(super) fn before_a_move(&self, proof: &Proof, from: f64, step: &Move) -> Option<usize> {
        let motor = &proof.character.motor;
        let takeoff = step.takeoff().x;
        let slack = proof.character.window / 2.0 + motor.stride();
        let farthest = match step.approach {
            // A body that comes from the other side, or has too little room, runs on before it turns.
            Approach::Running { from: run_up, .. } if (run_up - from) * step.direction < slack => {
                run_up - step.direction * motor.braking_distance(motor.run().top_speed)
            }
            _ => takeoff,
        };
        let ledge = &proof.ledges[step.from];
        let [left, right] = proof.ledges.whole(ledge).span;
        let span = [takeoff.min(farthest) - slack, takeoff.max(farthest) + slack];
        self.on_a_walk(proof, ledge, span.map(|x| x.clamp(left, right))).map(|(danger, _)| danger)
    }

    /// A danger that could touch a body during a move, or before it has come to a stop after it.
    pub(super) fn during_a_move(
        &self,
        proof: &Proof,
        prover: &Prover,
        grid: &Grid,
        step: &Move,
    ) -> Option<usize> {
        let character = proof.character.during(step);
        let motor = &character.motor;
        let across = character.window / 2.0 + motor.stride();
        let slide = motor.braking_distance(motor.run().top_speed);
        let [left, right] = extent(step);
        let swing = if step.walls.is_some() { character.movement.max_distance() } else { 0.0 };
        let thrown =
            proof.ledges.launch_envelope.as_ref().map_or(0.0, |launch| launch.peak_height());
        let top = step.y.min(step.landing.y) - character.outer_envelope.peak_height().max(thrown);
        let margin = across + slide + swing;
        let lowest = step.y.max(step.landing.y) + if step.walls.is_some() { 2.0 } else { 0.0 };
        let around = [Point::new(left - margin, top), Point::new(right + margin, lowest)];
        self.touching(body_box(proof, around)).next()?;

        let arc = proof.arc_by(prover, grid, step);
        let slack = Point::new(across, ARC_SLACK[usize::from(step.script.later_presses() > 0)]);
        // A chain of wall jumps has no one arc.
        let piece = if step.walls.is_some() { arc.len().max(1) } else { 2 };
        let in_the_air = arc.chunks(piece).find_map(|points| {
            let [low, high] = bounds(points);
            self.touching(body_box(proof, [low - slack, high + slack])).next()
        });
        in_the_air.or_else(|| {
            let x = step.landing.x;
            let rest = x + (slide + across).copysign(x - step.takeoff().x);
            let [left, right] = proof.ledges.whole(&proof.ledges[step.to]).span;
            let walk = [x, rest.clamp(left, right)];
            self.on_a_walk(proof, &proof.ledges[step.to], walk).map(|(danger, _)| danger)
        })
    }
}

/// All that a body covers while its feet are within a box.
pub(super) fn body_box(proof: &Proof, [low, high]: Corners) -> Corners {
    let hull = proof.character.hull;
    [low - Point::new(hull.half_width, hull.height), high + Point::new(hull.half_width, 0.0)]
}
