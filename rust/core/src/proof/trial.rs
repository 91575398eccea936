//! Tries a move from everywhere in its take-off window.

use super::character::Character;
use super::flight::{Flight, Start};
use super::ledges::{End, Ledge};
use super::logbook;
use super::moves::{Approach, Move, MoveKind};
use crate::grid::{Cell, Grid, Point};

/// A flight that ended on the ledge that it was meant for.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub at: Point,
    pub ticks: i32,
    /// Whether it met something that a neighbouring flight might meet differently.
    touchy: bool,
}

/// A move on trial.
pub(super) struct Trial<'a> {
    pub grid: &'a Grid,
    pub character: &'a Character,
    pub to: &'a Ledge,
}

impl Trial<'_> {
    /// Reports the feet's position in each tick of the move from the middle of its window.
    pub fn trace(&self, step: &Move, mut visit: impl FnMut(Point)) {
        let [rear, front] = self.extreme_starts(step);
        let start =
            Start { x: step.takeoff().x, speed: f64::midpoint(rear.speed, front.speed), delay: 0 };
        visit(step.takeoff());
        let (flight, origin) = Flight::of(step, start, self.to.row, false);
        let tile_at = |x, y| self.grid.get(origin.x + x, origin.y + y);
        flight.simulate(self.character, tile_at, |at| {
            visit(Point::new(f64::from(origin.x) + at.x, f64::from(origin.y) + at.y))
        });
    }

    /// Whether the move ends well from one place, at one speed.
    pub fn works_from(&self, step: &Move, x: f64, speed: f64) -> bool {
        self.fly(step, Start { x, speed, delay: 0 }, false).is_some()
    }

    /// Whether the body picks up what is in `cell` on its way.
    pub fn passes_through(&self, step: &Move, cell: Cell) -> bool {
        let mut passes = false;
        self.trace(step, |at| passes |= self.character.covers(at, cell));
        passes
    }

    /// Whether the move works from its whole take-off window, with its air jumps early or late.
    pub fn holds(&self, step: &Move) -> Option<Landing> {
        let landing = self.holds_across_window(step)?;
        if step.timing.air_jumps > 0 {
            for slip in [-self.character.arcs.slip, self.character.arcs.slip] {
                self.holds_across_window(&Move { timing: step.timing.slipped(slip), ..*step })?;
            }
        }
        Some(landing)
    }

    /// Whether a character that is weaker by the safety margin makes the move from its best take-off.
    pub fn is_within_margin(&self, step: &Move) -> bool {
        let [rear, front] = self.extreme_starts(step);
        let speed =
            if matches!(step.approach, Approach::Standing { .. }) { 0.0 } else { rear.speed };
        let x = if step.kind == MoveKind::Fall { rear.x } else { front.x };
        let start = Start { x, speed: speed * self.character.profile.safety_margin, ..rear };
        self.fly(step, start, true).is_some()
    }

    fn holds_across_window(&self, step: &Move) -> Option<Landing> {
        let motor = &self.character.motor;
        let [rear, front] = self.extreme_starts(step);
        let fly = |start| self.fly(step, start, false);
        let (first, last) = (fly(rear)?, fly(front)?);

        // Two clean flights enclose all between them, unless a tile fits between the two bodies.
        let spread = (front.x - rear.x).abs();
        let speeds_differ = (front.speed - rear.speed).abs() > motor.run_speed / 4.0;
        if first.touchy
            || last.touchy
            || speeds_differ
            || spread > 2.0 * self.character.hull.half_width
        {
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
        Some(Landing { at: Point::new(f64::midpoint(first.at.x, last.at.x), first.at.y), ..first })
    }

    /// The start that gets least far, and the one that gets farthest.
    fn extreme_starts(&self, step: &Move) -> [Start; 2] {
        let Character { motor, profile, .. } = self.character;
        let ([slowest, fastest], delay) = match step.approach {
            Approach::Passing => ([0.0, 0.0], 0),
            Approach::Standing { max_speed } => ([-max_speed, max_speed], 0),
            Approach::Running { min_speed, .. } => ([min_speed, motor.run_speed], 0),
            // A capsule starts to fall before its box has left the edge.
            Approach::Walking { max_speed } => (
                [0.0, if motor.turns_at_once_in_air() { 0.0 } else { max_speed }],
                (profile.corner_radius() / motor.stride()).ceil() as i32,
            ),
        };
        [
            Start { x: step.window[0], speed: slowest * step.direction, delay },
            Start { x: step.window[1], speed: fastest * step.direction, delay: 0 },
        ]
    }

    fn fly(&self, step: &Move, start: Start, is_weakened: bool) -> Option<Landing> {
        let (flight, origin) = Flight::of(step, start, self.to.row, is_weakened);
        let end = logbook::outcome(&flight, self.character, self.grid, origin)?;
        let at = Point::new(f64::from(origin.x) + end.x, f64::from(self.to.row));
        let stays_on_the_map = f64::from(origin.y) + end.deepest <= f64::from(self.grid.height());
        (stays_on_the_map && self.can_stop(at.x, end.speed)).then_some(Landing {
            at,
            ticks: end.ticks,
            touchy: end.touchy,
        })
    }

    fn can_stop(&self, x: f64, speed: f64) -> bool {
        let on_ledge = |x: f64| (self.to.span[0] - 1e-6..=self.to.span[1] + 1e-6).contains(&x);
        let rest = x + self.character.motor.braking_distance(speed);
        on_ledge(x) && (on_ledge(rest) || self.to.end(speed) == End::Wall)
    }
}
