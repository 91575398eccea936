//! Tries a move from everywhere in its take-off window.

use super::flight::{Flight, Flyer, Start, joined};
use super::{Approach, CLEARANCE, Character, End, Ledge, Ledges, Move, Prover};
use crate::controls::Departure;
use crate::terrain::{Cell, Grid, Point};

/// A flight that ended on the ledge that it was meant for.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub at: Point,
    pub ticks: i32,
    /// Whether it met something that a neighbouring flight might meet differently.
    pub touchy: bool,
}

/// A move on trial.
pub(super) struct Trial<'a> {
    pub prover: &'a Prover,
    pub grid: &'a Grid,
    pub ledges: &'a Ledges,
    pub character: &'a Character,
    pub to: &'a Ledge,
}

impl Trial<'_> {
    /// Whether the move ends well from one place, at one speed.
    pub fn works_from(&self, step: &Move, x: f64, speed: f64) -> bool {
        self.fly(step, [Start { x, speed, delay: 0 }; 2], Flyer::Padded).is_some()
    }

    /// Whether the body picks up what is in `cell` on its way.
    pub fn passes_through(&self, step: &Move, cell: Cell) -> bool {
        self.arc(step).into_iter().any(|at| self.character.covers(at, cell))
    }

    /// The move with its landing, if it works from both ends of its take-off window. Most moves that fail do so there.
    pub fn landed_from_the_ends(&self, step: &Move) -> Option<Move> {
        let [rear, front] = extreme_starts(self.character, step);
        let fly = |start| self.fly(step, [start; 2], Flyer::Padded);
        let first = fly(rear)?;
        let last = fly(front)?;
        if self.character.samples_windows {
            self.sample_between(step, first.touchy || last.touchy)?;
        }
        let mut landing = (first.at + last.at) * 0.5;
        if self.ledges.surface_of(self.to).is_some() {
            landing.y = self.ledges.y_at(self.to, landing.x);
        }
        Some(Move { landing, ticks: first.ticks, ..*step })
    }

    /// Whether such a move works from its whole window, with its later presses early or late.
    pub fn holds_throughout(&self, step: &Move) -> bool {
        if self.character.samples_windows {
            let mut scripts = step.script.slipped_most(self.character.slip);
            scripts.all(|script| self.landed_from_the_ends(&Move { script, ..*step }).is_some())
        } else {
            self.fly(step, extreme_starts(self.character, step), Flyer::Anyone).is_some()
        }
    }

    /// Whether a character that is weaker by the safety margin makes the move from its best take-off.
    pub fn is_within_margin(&self, step: &Move) -> bool {
        let [rear, front] = extreme_starts(self.character, step);
        let stands = matches!(
            step.approach,
            Approach::Standing { .. } | Approach::Resting | Approach::Thrown
        );
        let speed = if stands { 0.0 } else { rear.speed };
        let x = match step.script.departure {
            Departure::Fall => rear.x,
            Departure::Climb | Departure::Spring => step.takeoff().x,
            _ => front.x,
        };
        let margin = self.character.margin;
        let delay = if step.approach == Approach::Resting { 0 } else { rear.delay };
        let start = Start { x, speed: speed * margin, delay };
        self.fly(step, [start; 2], Flyer::weakened(margin)).is_some()
    }

    /// The path of the feet during a move from the middle of its window, one point a tick.
    pub fn arc(&self, step: &Move) -> Vec<Point> {
        let [rear, front] = extreme_starts(self.character, step);
        let speed = f64::midpoint(rear.speed, front.speed);
        let starts = [Start { x: step.takeoff().x, speed, delay: 0 }; 2];
        let in_the_grid = |path: &[Point], origin: Cell| {
            std::iter::once(step.takeoff())
                .chain(path.iter().map(|at| origin.corner() + *at))
                .collect()
        };
        if !step.is_shaped {
            let (flight, origin) = Flight::of(step, starts, self.to.row, Flyer::Traced);
            let mut flights = self.prover.flights.borrow_mut();
            if let Ok(path) = flights.path(&flight, self.character, self.grid, origin) {
                return in_the_grid(path, origin);
            }
        }
        let (outcome, origin) = self.shaped_outcome(step, starts, Flyer::Traced);
        in_the_grid(&outcome.path, origin)
    }

    /// Tries take-offs a tick apart, if the two at the ends may not enclose them. Saved maps rely on exactly these.
    fn sample_between(&self, step: &Move, is_touchy: bool) -> Option<()> {
        let Character { motor, hull, .. } = self.character;
        let [rear, front] = extreme_starts(self.character, step);
        let fly = |start| self.fly(step, [start; 2], Flyer::Padded);
        let spread = (front.x - rear.x).abs();
        let speeds_differ = (front.speed - rear.speed).abs() > motor.run().top_speed / 4.0;
        if is_touchy || speeds_differ || spread > 2.0 * hull.half_width {
            let steps = ((spread / motor.stride()).round() as i32).max(2);
            for index in 0..=steps {
                let x = rear.x + (front.x - rear.x) * f64::from(index) / f64::from(steps);
                if index > 0 && (index < steps || speeds_differ) {
                    fly(Start { x, ..rear })?;
                }
                if index < steps && speeds_differ {
                    fly(Start { x, ..front })?;
                }
            }
        }
        Some(())
    }

    /// Flies from every start between two.
    fn fly(&self, step: &Move, starts: [Start; 2], flyer: Flyer) -> Option<Landing> {
        if step.is_shaped {
            return self.fly_among_shapes(step, starts, flyer);
        }
        let (flight, origin) = Flight::of(step, starts, self.to.row, flyer);
        let outcome =
            self.prover.flights.borrow_mut().outcome(&flight, self.character, self.grid, origin);
        let Ok(end) = outcome else { return self.fly_among_shapes(step, starts, flyer) };
        let end = end?;
        if end.meets_a_corner && !self.ledges.is_plain {
            return self.fly_among_shapes(step, starts, flyer);
        }
        // A capsule that goes from wall to wall slips past corners that stop a box.
        let may_slip = step.walls.is_some() && self.character.body().radius > 0.0;
        if may_slip && flyer == Flyer::Anyone && !self.ledges.is_plain {
            self.fly_among_shapes(step, starts, flyer)?;
        }
        let [x, rest] = [end.x, end.rest].map(|range| range.map(|x| f64::from(origin.x) + x));
        let kicks = end.kicks.map(|x| f64::from(origin.x) + x);
        (self.stays_on_the_map(f64::from(origin.y) + end.deepest, kicks) && self.can_stop(x, rest))
            .then_some(Landing {
                at: Point::new(x[0], f64::from(self.to.row)),
                ticks: end.ticks,
                touchy: end.touchy,
            })
    }

    /// `kicks` are the least and greatest `x` of a flight's wall jumps.
    pub fn stays_on_the_map(&self, deepest: f64, kicks: [f64; 2]) -> bool {
        // The grid's sides are endless walls here, and a hand-made level or a segment may have none.
        let inside = self.character.hull.half_width + 0.5;
        deepest <= f64::from(self.grid.height())
            && kicks[0] > inside
            && kicks[1] < f64::from(self.grid.width()) - inside
    }

    /// Whether all the places of landing are on the ledge, and all those of rest too unless a wall is there.
    fn can_stop(&self, x: [f64; 2], rest: [f64; 2]) -> bool {
        let to = self.ledges.whole(self.to);
        let is_level = to.group.is_none() || self.ledges.is_level(&to, joined(x, rest), to.row);
        is_level
            && [(0, -1.0), (1, 1.0)].into_iter().all(|(end, outward): (usize, f64)| {
                let past_the_end = |x: f64| (x - to.span[end]) * outward - 1e-6;
                match to.ends[end] {
                    End::Wall => past_the_end(x[end]) <= CLEARANCE,
                    _ => past_the_end(x[end]).max(past_the_end(rest[end])) <= 0.0,
                }
            })
    }
}

/// The start that gets least far, and the one that gets farthest.
fn extreme_starts(character: &Character, step: &Move) -> [Start; 2] {
    let Character { motor, movement, .. } = character;
    let ([slowest, fastest], delay) = match step.approach {
        Approach::Passing => ([0.0, 0.0], 0),
        Approach::Standing { max_speed } => ([-max_speed, max_speed], 0),
        Approach::Running { min_speed, .. } => ([min_speed, motor.run().top_speed], 0),
        Approach::Thrown => ([-motor.run().top_speed, motor.run().top_speed], 1),
        Approach::Resting => {
            let drift = character.resting_drift();
            // The direction comes after the jump, by as much as any other press may be late.
            let is_timed = step.script.departure == Departure::Jump;
            ([-drift, drift], if is_timed { character.slip } else { 0 })
        }
        // A capsule starts to fall before its box has left the edge.
        Approach::Walking { max_speed } => (
            [0.0, if motor.turns_at_once_in_air() { 0.0 } else { max_speed }],
            (movement.corner_radius() / motor.stride()).ceil() as i32,
        ),
    };
    [
        Start { x: step.window[0], speed: slowest * step.direction, delay },
        Start { x: step.window[1], speed: fastest * step.direction, delay: 0 },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Stream};
    use crate::{GenerationConfig, JumpProfile, generate};

    fn random_profile(dice: &mut Dice) -> JumpProfile {
        let mut within = |low: f64, high: f64| low + (high - low) * dice.share();
        let height = within(2.0, 7.0);
        let seconds_up = within(0.25, 0.7);
        JumpProfile {
            run_speed: within(4.0, 20.0),
            jump_speed: 2.0 * height / seconds_up,
            gravity: 2.0 * height / (seconds_up * seconds_up),
            acceleration: within(-60.0, 200.0).max(0.0).ceil() * 2.0,
            jump_cut: within(0.0, 1.5).min(1.0),
            air_jumps: within(0.0, 2.5) as i64,
            body_size: [within(0.4, 1.8), within(0.5, 2.4)],
            ticks_per_second: [30, 60, 120][within(0.0, 3.0) as usize],
            ..JumpProfile::default()
        }
    }

    #[test]
    fn a_proven_move_lands_from_any_place_and_speed_in_its_window() {
        let mut dice = Dice::new(1, Stream::Hills, 0);
        let mut flights = 0;
        let prover = Prover::default();
        for seed in 0..150 {
            let profile = random_profile(&mut dice);
            let Ok(map) = generate(&GenerationConfig::default(), &profile, seed) else { continue };
            let proof = map.proof();
            let grid = &map.level().grid;
            for step in proof.next.iter().flatten() {
                let trial = proof.trial_of(&prover, grid, step);
                let [rear, front] = extreme_starts(&proof.character, step);
                for _ in 0..40 {
                    let x = rear.x + (front.x - rear.x) * dice.share();
                    let speed = rear.speed + (front.speed - rear.speed) * dice.share();
                    assert!(
                        trial.works_from(step, x, speed),
                        "{step:?} at {x}, {speed} of {profile:?}"
                    );
                    flights += 1;
                }
            }
        }
        assert!(flights > 100_000, "only {flights} flights were tried");
    }
}
