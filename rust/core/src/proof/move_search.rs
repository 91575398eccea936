//! Proposes moves between two ledges, the easiest first, and keeps the first that passes its trial.

use std::ops::ControlFlow::{self, Break, Continue};

use super::flight::{NEAR_A_WALL, ONE_WAY_CATCH};
use super::moves::{Detour, LadderPlan};
use super::skill_search::Technique;
use super::trial::Trial;
use super::{Anchor, Approach, CLEARANCE, Character, End, Ledge, Ledges, Move, Prover};
use crate::controls::{Departure, Script};
use crate::terrain::{Cell, Grid};

pub(super) const EPSILON: f64 = 1e-4;
/// No move counts on a fall of more rows than this.
pub(super) const DEEPEST_FALL: i32 = Grid::MAX_BREADTH;
/// How far past the first point of contact a landing is aimed, in tiles.
pub(super) const LANDING_INSET: f64 = 1.1;
/// How far before the last possible place the take-off windows end that are tried, in tiles.
pub(super) const STEPS_BACK: [f64; 3] = [0.0, 0.75, 1.5];
/// A standing take-off may drift at this share of the top speed.
const STANDING_DRIFT: f64 = 0.1;
/// A slow walk off an edge, as a share of the top speed.
const CREEP: f64 = 0.25;

pub(super) struct MovePlanner<'a> {
    pub prover: &'a Prover,
    pub grid: &'a Grid,
    pub ledges: &'a Ledges,
    pub character: &'a Character,
}

/// The search for one move.
pub(super) struct MoveSearch<'a> {
    pub trial: Trial<'a>,
    pub from: &'a Ledge,
    from_index: usize,
    to_index: usize,
    /// The least height that a jump has to gain.
    pub rise: f64,
    /// Whether its scripts are those that end in a dash.
    pub dashes: bool,
    /// A cell that the body has to pass through on the way.
    through: Option<Cell>,
    /// The first move that holds at the ends of its window, and all that were proposed after it.
    pending: Vec<Move>,
}

impl<'a> MovePlanner<'a> {
    /// Whether a move could possibly cover the distance.
    pub fn is_in_range(&self, from: &Ledge, to: &Ledge) -> bool {
        let technique =
            if from.anchor == Anchor::Spring { Technique::Spring } else { Technique::Jumps };
        to.row - from.row <= DEEPEST_FALL && self.might_connect(technique, from, to)
    }

    /// No move is longer than this.
    pub fn range(&self) -> f64 {
        self.character.farthest_safe(-f64::from(self.grid.height())).unwrap_or(0.0)
    }

    pub fn highest_rise(&self) -> i32 {
        self.character.peak_height() as i32 + 1
    }

    pub fn find_move(&self, from: usize, to: usize) -> Option<Move> {
        self.attempt(from, to, None).try_every_course().break_value()
    }

    pub fn attempt(&self, from: usize, to: usize, through: Option<Cell>) -> MoveSearch<'a> {
        self.prover.stop_if_cancelled();
        let trial = Trial {
            prover: self.prover,
            grid: self.grid,
            ledges: self.ledges,
            character: self.character,
            to: &self.ledges[to],
        };
        let from_index = from;
        let from = &self.ledges[from];
        MoveSearch {
            rise: rise_between(from, trial.to),
            from_index,
            trial,
            from,
            to_index: to,
            through,
            dashes: false,
            pending: Vec::new(),
        }
    }
}

/// The height that a move gains between the parts of two ledges that are nearest to each other.
fn rise_between(from: &Ledge, to: &Ledge) -> f64 {
    if from.gap_to(to) < 0.0 || to.anchor != Anchor::Floor {
        return from.least_rise_to(to);
    }
    let [near, far] = if to.span[0] >= from.span[1] { [1, 0] } else { [0, 1] };
    from.heights[near] - to.heights[far]
}

/// Lengths in here run along a course's direction, so that left mirrors right.
impl MoveSearch<'_> {
    /// The direction of the other ledge.
    pub fn ahead(&self) -> f64 {
        let [from, to] = [self.from, self.trial.to].map(|ledge| ledge.span[0] + ledge.span[1]);
        if to >= from { 1.0 } else { -1.0 }
    }

    pub fn try_every_course(&mut self) -> ControlFlow<Move> {
        let from = self.from;
        let to = self.trial.to;
        if from.anchor != Anchor::Floor || to.anchor != Anchor::Floor {
            return self.try_anchors();
        }
        let ahead = self.ahead();
        let overlaps = from.gap_to(to) < 0.0;
        if self.rise < 0.0 {
            self.try_falls(ahead)?;
            if overlaps && from.has_one_way && self.trial.character.envelope.drops_through {
                self.try_straight(Departure::Drop, ahead)?;
            }
            self.try_falls(-ahead)?;
        }
        if overlaps && to.has_one_way && to.least_rise_to(from) <= 0.0 {
            self.try_straight(Departure::Jump, ahead)?;
        }
        self.try_jumps(ahead)?;
        self.try_jumps(-ahead)
    }

    /// Off the ledge's end, and on or back under it.
    pub fn try_falls(&mut self, direction: f64) -> ControlFlow<Move> {
        let walks_into_it =
            self.from.end(direction) == End::Spring && self.trial.to.anchor == Anchor::Spring;
        if self.from.end(direction) != End::Open && !walks_into_it {
            return Continue(());
        }
        let motor = &self.trial.character.motor;
        let edge = self.clear_of_own_ledge(direction);
        let target = self.target(direction, edge + motor.stride() + 0.4);
        let outside = edge + motor.stride();
        // A capsule that turns back before its round foot is below the edge may come to stand on the corner.
        let character = self.trial.character;
        let foot = if character.samples_windows { 0.0 } else { character.body().radius };
        // An engine may lift any body that turns back just below the top of a one-way platform.
        let may_be_caught = self.from.has_one_way && !character.samples_windows;
        let depth = foot.max(if may_be_caught { ONE_WAY_CATCH + CLEARANCE } else { 0.1 });
        let detour = Detour {
            x: outside * direction,
            until_y: self.from.heights[usize::from(direction > 0.0)] + depth,
            rising: false,
        };
        // A body may leave a slope before its end, so such a fall is followed from the ground.
        let on_the_ground = self.window_ending_at(direction, edge);
        let mut fall = self.course(Departure::Fall, direction, on_the_ground, target);
        if !fall.is_shaped {
            fall.window = [edge, outside].map(|x| x * direction);
        }
        fall.detour = (target < outside && !walks_into_it).then_some(detour);
        self.try_scripts(
            Move { approach: Approach::Walking { max_speed: motor.run().top_speed }, ..fall },
            0.0,
        )?;
        let creep = (motor.run().top_speed * CREEP).max(motor.next_speed(0.0, 1.0, true));
        if creep < motor.run().top_speed && !motor.turns_at_once_in_air() {
            self.try_scripts(
                Move { approach: Approach::Walking { max_speed: creep }, ..fall },
                0.0,
            )?;
        }
        Continue(())
    }

    /// Up or down through a one-way platform, where the two ledges overlap.
    fn try_straight(&mut self, departure: Departure, direction: f64) -> ControlFlow<Move> {
        let [from_rear, from_front] = self.from.along(direction);
        let [to_rear, to_front] = self.trial.to.along(direction);
        let rear = from_rear.max(to_rear);
        let front = from_front.min(to_front);
        let shares: &[f64] = if front - rear > 2.0 { &[0.5, 0.2, 0.8] } else { &[0.5] };
        for share in shares {
            let middle = rear + (front - rear) * share;
            let window =
                self.window_ending_at(direction, middle + self.trial.character.window / 2.0);
            self.try_takeoffs(
                self.course(departure, direction, window, self.target(direction, middle)),
                0.0,
            )?;
        }
        Continue(())
    }

    /// Toward the other ledge's near end.
    pub fn try_jumps(&mut self, direction: f64) -> ControlFlow<Move> {
        let motor = &self.trial.character.motor;
        let [from_rear, from_front] = self.from.along(direction);
        let [to_rear, to_front] = self.trial.to.along(direction);
        let beside_it =
            if self.rise > 0.0 { self.beside_other_ledge(direction) } else { f64::INFINITY };
        let beyond_own_ledge =
            if self.rise > 0.0 { f64::MIN } else { self.clear_of_own_ledge(direction) };
        let front = from_front.min(beside_it);
        if front < from_rear - 2.0 * EPSILON || to_front < beyond_own_ledge {
            return Continue(());
        }
        let target = self.target(direction, beyond_own_ledge + motor.stride() + 0.4);
        let is_close = beside_it - front < 0.5;
        let steps_back = if is_close { [0.5, 0.0, 1.5] } else { STEPS_BACK };
        let fronts = steps_back.map(|step_back| front - step_back);
        self.try_jumps_from(fronts, direction, target, |front| to_rear - front)?;
        if self.rise > 0.0 {
            let x = (beside_it - motor.stride()) * direction;
            let detour = Some(Detour {
                x,
                until_y: self.trial.to.heights[usize::from(direction < 0.0)],
                rising: true,
            });
            let window = self.window_ending_at(direction, front);
            self.try_takeoffs(
                Move { detour, ..self.course(Departure::Jump, direction, window, target) },
                to_rear - window[1],
            )?;
            if motor.abilities.wall.is_on {
                // It keeps well away from a wall that would slow it down, or take an air jump's press.
                let away = beside_it - NEAR_A_WALL - 3.0 * motor.stride();
                let detour = detour.map(|detour| Detour { x: away * direction, ..detour });
                let window = self.window_ending_at(direction, front.min(away));
                let course = self.course(Departure::Jump, direction, window, target);
                self.try_takeoffs(Move { detour, ..course }, to_rear - window[1])?;
            }
        }
        Continue(())
    }

    /// From the window that ends at each of `fronts`. `gap_from` gives what a jump has to clear from the front of a window.
    pub fn try_jumps_from(
        &mut self,
        fronts: impl IntoIterator<Item = f64>,
        direction: f64,
        target: f64,
        gap_from: impl Fn(f64) -> f64,
    ) -> ControlFlow<Move> {
        let mut tried = None;
        for front in fronts {
            let window = self.window_ending_at(direction, front);
            if tried.replace(window) != Some(window) {
                let course = self.course(Departure::Jump, direction, window, target);
                self.try_takeoffs(course, gap_from(window[1]))?;
            }
        }
        Continue(())
    }

    /// Each way to approach the window, with each script.
    pub fn try_takeoffs(&mut self, course: Move, gap: f64) -> ControlFlow<Move> {
        for approach in self.approaches(&course, gap).into_iter().flatten() {
            self.try_scripts(Move { approach, ..course }, gap)?;
        }
        Continue(())
    }

    fn try_scripts(&mut self, course: Move, gap: f64) -> ControlFlow<Move> {
        let character = self.trial.character;
        let departure = course.script.departure;
        if self.dashes {
            let mut scripts = character.dash_scripts(departure, self.rise, gap).into_iter();
            return scripts.try_for_each(|script| self.try_move(Move { script, ..course }));
        }
        let mut scripts = character.scripts(departure, self.rise, gap);
        scripts.try_for_each(|script| self.try_move(Move { script, ..course }))
    }

    /// The window and the margin may be met by different moves: a weaker character would jump differently.
    /// Following a whole window costs the most, so that waits until a move is within the margin.
    pub fn try_move(&mut self, step: Move) -> ControlFlow<Move> {
        let Self { trial, through, pending, .. } = self;
        let step = Move { is_shaped: step.is_shaped || step.approach == Approach::Resting, ..step };
        let landed = |step: &Move| {
            let is_on_course = through.is_none_or(|cell| trial.passes_through(step, cell));
            is_on_course.then(|| trial.landed_from_the_ends(step))?
        };
        let step = if pending.is_empty() { landed(&step) } else { Some(step) };
        let Some(step) = step else { return Continue(()) };
        if !trial.is_within_margin(&step) {
            pending.push(step);
            return Continue(());
        }
        let mut in_order = pending.drain(..).chain([step]);
        let first = in_order.next();
        let mut moves = first.into_iter().chain(in_order.filter_map(|step| landed(&step)));
        moves.find(|step| trial.holds_throughout(step)).map_or(Continue(()), Break)
    }

    pub fn approaches(&self, course: &Move, gap: f64) -> [Option<Approach>; 2] {
        let Character { motor, window, slip, .. } = self.trial.character;
        let Trial { ledges, character, .. } = self.trial;
        let rear = course.window[0] * course.direction;
        let [rear_end, front_end] = self.span_for_takeoffs(course.direction);
        let firm_from = ledges.firm_since(self.from, course.window[1], course.direction, character);
        let firm_from = (firm_from * course.direction).max(rear_end);
        let can_stand_in_it = character.nudge() <= window / 2.0;
        if firm_from > rear + 1e-6 {
            return [can_stand_in_it.then_some(Approach::Resting), None];
        } else if motor.turns_at_once_in_air() {
            return [Some(Approach::Passing), None];
        }
        // A player who presses the direction a moment before the jump has some speed by then, and so may jump higher.
        let early_ticks = if motor.abilities.jump.gains_height_from_speed() { *slip } else { 0 };
        let early = (0..early_ticks).fold(0.0, |speed, _| motor.next_speed(speed, 1.0, true));
        let max_speed = early.max(motor.run().top_speed * STANDING_DRIFT);
        let standing = can_stand_in_it.then_some(Approach::Standing { max_speed });
        let slack = 2.0 * motor.stride();
        let full_run_up = motor.run_up();
        let from = (rear - full_run_up - slack).max(firm_from + motor.stride());
        let share = if full_run_up > 0.0 {
            ((rear - from - slack) / full_run_up).clamp(0.0, 1.0).sqrt()
        } else {
            1.0
        };
        let has_whole_window = front_end - firm_from >= window + slack;
        let running = Approach::Running {
            from: from * course.direction,
            min_speed: motor.run().cruise_speed * share,
        };
        let running = has_whole_window.then_some(running);
        if gap > 0.0 { [running, standing] } else { [standing, running] }
    }

    /// A take-off window on the ledge, as near as can be to ending at `front`. A ledge that is
    /// shorter than a window is one as a whole, since a body can stand and wait on it.
    pub fn window_ending_at(&self, direction: f64, front: f64) -> [f64; 2] {
        let [rear_end, front_end] = self.span_for_takeoffs(direction);
        let length = self.trial.character.window;
        let front = front.max(rear_end + length).min(front_end);
        [(front - length).max(rear_end), front]
    }

    /// The ledge without the ends at which a capsule may be off the floor, as far as that leaves room for a window.
    fn span_for_takeoffs(&self, direction: f64) -> [f64; 2] {
        let character = self.trial.character;
        let whole = self.trial.ledges.whole(self.from);
        let spare = (whole.length() - character.window).max(0.0);
        let loose = character.loose_overhang().min(spare / 2.0);
        let inset = |side: f64| if whole.end(side) == End::Open { loose } else { 0.0 };
        let [rear, front] = whole.along(direction);
        [rear + inset(-direction), front - inset(direction)]
    }

    /// The first place at which the body is clear of its own ledge.
    fn clear_of_own_ledge(&self, direction: f64) -> f64 {
        let hull = self.trial.character.hull;
        self.from.along(direction)[1] + hull.half_width - hull.grip + EPSILON
    }

    /// The last place at which the body is clear of the other ledge's near end.
    pub fn beside_other_ledge(&self, direction: f64) -> f64 {
        let hull = self.trial.character.hull;
        self.trial.to.along(direction)[0] + hull.grip - hull.half_width - EPSILON
    }

    /// The place well inside the other ledge that is nearest to `wish`.
    pub fn target(&self, direction: f64, wish: f64) -> f64 {
        let motor = &self.trial.character.motor;
        let to = self.trial.to;
        let [first, last] = to.along(direction);
        if to.anchor != Anchor::Floor {
            return f64::midpoint(first, last);
        }
        let wish = wish.clamp(first, last);
        let whole = self.trial.ledges.whole(to);
        let [rear, front] = whole.along(direction);
        let half = whole.length() / 2.0;
        let braking = motor.turning_distance(motor.run().top_speed, false);
        let rear_inset =
            if wish < rear + LANDING_INSET { LANDING_INSET + braking } else { LANDING_INSET };
        wish.max(rear + rear_inset.min(half)).min(front - LANDING_INSET.min(half))
    }

    pub fn course(
        &self,
        departure: Departure,
        direction: f64,
        window: [f64; 2],
        target: f64,
    ) -> Move {
        let ledges = self.trial.ledges;
        let window = window.map(|x| x * direction);
        let [leaves_a_ladder, grabs] =
            [self.from, self.trial.to].map(|ledge| ledge.anchor == Anchor::Ladder);
        let step = Move {
            from: self.from_index,
            to: self.to_index,
            row: self.from.row,
            y: ledges.y_at(self.from, f64::midpoint(window[0], window[1])),
            direction,
            window,
            target: target * direction,
            ladder: LadderPlan { grabs, ..LadderPlan::default() },
            climbs: leaves_a_ladder || grabs,
            ..Move::of(Script::new(departure))
        };
        Move { is_shaped: !ledges.is_plain && self.trial.needs_shapes(&step), ..step }
    }
}
