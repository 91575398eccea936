//! Proposes the moves that begin or end on a ladder or a spring.

use std::ops::ControlFlow::{self, Continue};

use super::move_search::{MoveSearch, STEPS_BACK};
use super::moves::{Detour, LadderPlan};
use super::{Anchor, Approach, Ground, Ladder, Move};
use crate::controls::Departure;
use crate::terrain::Cell;

/// How far above the top of a stretch of ladder a climber goes before it steps off, if the ladder goes on, in tiles.
const PAST_THE_TOP: [f64; 2] = [0.0, 0.2];

/// Lengths in here run along a course's direction, so that left mirrors right.
impl MoveSearch<'_> {
    pub fn try_anchors(&mut self) -> ControlFlow<Move> {
        let ahead = self.ahead();
        match self.trial.ledges.ground_of(self.from) {
            Some(Ground::Ladder(ladder)) => self.try_leaving(ladder, ahead),
            Some(Ground::Spring(_)) => self.try_being_thrown(ahead, None),
            _ => {
                if let Some(Ground::Ladder(ladder)) = self.trial.ledges.ground_of(self.trial.to) {
                    self.try_stepping_onto(ladder)?;
                }
                // A spring that ends the ledge is a little above it.
                if self.rise < 0.5 {
                    self.try_falls(ahead)?;
                }
                self.try_jumps_at(ahead)
            }
        }
    }

    /// From the floor at its foot, or through a platform at its top.
    fn try_stepping_onto(&mut self, ladder: &Ladder) -> ControlFlow<Move> {
        let character = self.trial.character;
        let climb = &character.motor.abilities.climb;
        let [left, right] = self.from.span;
        let x = ladder.x.clamp(left, right);
        let y = self.trial.ledges.y_at(self.from, x);
        let is_above = y < ladder.heights[0] + 0.05;
        let touches = ladder.reach[0] < x
            && x < ladder.reach[1]
            && (y - self.trial.to.heights[0]).abs() < 1.5;
        if !touches || (is_above && !climb.passes_platforms) {
            return Continue(());
        }
        let least = character.standing_leeway();
        let leeway = if is_above || climb.side_speed == 0.0 { least } else { least.max(0.15) };
        let [left, right] = self.trial.ledges.whole(self.from).span;
        let x = x.min(right - leeway).max(left + leeway);
        let window = [(x - leeway).max(left), (x + leeway).min(right)];
        let mut course = self.course(Departure::Climb, 1.0, window, ladder.x);
        course.ladder.descends = is_above;
        course.ladder.grabs = !is_above;
        self.try_move(Move { approach: Approach::Resting, ..course })
    }

    /// From places ever farther before a ladder or a spring.
    fn try_jumps_at(&mut self, direction: f64) -> ControlFlow<Move> {
        let target = self.target(direction, 0.0);
        let front = self.from.along(direction)[1].min(target);
        let half_width = self.trial.character.hull.half_width;
        let fronts = STEPS_BACK.map(|step_back| front - step_back);
        self.try_jumps_from(fronts, direction, target, |front| target - front - half_width)
    }

    /// Over its top, off its foot, to a side, or with a jump.
    fn try_leaving(&mut self, ladder: &Ladder, direction: f64) -> ControlFlow<Move> {
        let character = self.trial.character;
        let y = self.from.heights[0];
        let window = self.from.along(direction);
        let beside = if direction > 0.0 { ladder.reach[1] } else { -ladder.reach[0] };
        let targets = [ladder.x * direction, beside + 0.3].map(|wish| self.target(direction, wish));
        let course = |departure, target| Move {
            approach: Approach::Resting,
            ..self.course(departure, direction, window, target)
        };
        let [straight, aside] = targets.map(|target| course(Departure::Climb, target));
        let jump = course(Departure::Jump, targets[1]);
        let descending =
            |step: Move| Move { ladder: LadderPlan { descends: true, ..step.ladder }, ..step };

        if y < ladder.heights[0] + 0.5 {
            for past in PAST_THE_TOP {
                let detour =
                    Some(Detour { x: ladder.x, until_y: ladder.heights[0] - past, rising: true });
                let over = |step: Move| Move {
                    detour,
                    ladder: LadderPlan { climbs_first: true, ..step.ladder },
                    ..step
                };
                self.try_move(if past > 0.0 {
                    descending(over(straight))
                } else {
                    over(straight)
                })?;
                if past == 0.0 {
                    let ladder = LadderPlan { leans: true, ..aside.ladder };
                    self.try_move(Move { ladder, ..aside })?;
                }
                self.try_move(over(aside))?;
            }
        }
        if self.rise < 0.0 {
            if y > ladder.heights[1] - 0.5 {
                self.try_move(descending(straight))?;
            }
            self.try_move(aside)?;
        }
        if character.motor.abilities.climb.can_jump_off() {
            let gap = self.from.gap_to(self.trial.to);
            // Whether a ladder gives the air jumps back differs from game to game.
            let scripts = character
                .scripts(Departure::Jump, self.rise, gap)
                .filter(|script| script.later_presses() == 0);
            for script in scripts {
                self.try_move(Move { script, ..jump })?;
                if let Some(detour) = self.way_around(direction).filter(|_| self.rise > 0.0) {
                    self.try_move(Move { script, detour: Some(detour), ..jump })?;
                }
            }
        }
        Continue(())
    }

    /// Straight for the landing, around the side of its ledge, or up first. With a cell, by way of that.
    pub fn try_being_thrown(
        &mut self,
        direction: f64,
        by_way_of: Option<Cell>,
    ) -> ControlFlow<Move> {
        let window = self.from.along(direction);
        let middle = f64::midpoint(window[0], window[1]);
        let until_y = self.trial.to.heights[0].min(self.trial.to.heights[1]) - 0.05;
        let detours = match by_way_of {
            Some(cell) => {
                let until_y = cell.feet().y - 0.5 + self.trial.character.hull.height;
                vec![Some(Detour { x: cell.feet().x, until_y, rising: true })]
            }
            None if self.rise > 0.0 => {
                let up_first = Detour { x: middle * direction, until_y, rising: true };
                vec![None, self.way_around(direction), Some(up_first), self.way_around(-direction)]
            }
            None => vec![None],
        };
        for wish in [middle, window[1] + 1.0] {
            let course =
                self.course(Departure::Spring, direction, window, self.target(direction, wish));
            for detour in detours.iter().copied() {
                self.try_move(Move { detour, approach: Approach::Thrown, ..course })?;
            }
        }
        Continue(())
    }

    /// Keeps beside the other ledge's near end until the feet are above it.
    fn way_around(&self, direction: f64) -> Option<Detour> {
        let character = self.trial.character;
        let to = self.trial.to;
        let x = (self.beside_other_ledge(direction) - 2.0 * character.motor.stride()) * direction;
        let until_y = to.heights[usize::from(direction < 0.0)];
        (to.anchor == Anchor::Floor).then_some(Detour { x, until_y, rising: true })
    }
}
