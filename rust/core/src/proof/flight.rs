//! Simulates a move tick by tick, from everywhere in its take-off window.

use super::character::{CLEARANCE, Character};
use super::ledges::{End, Ledge};
use super::moves::{Approach, Flying, Move, MoveKind};
use crate::grid::{Cell, Grid, Point, Tile};
use crate::motion::sweep::{Cover, Sweep};
use crate::motion::{Footing, Motion, Motor};

/// How far below its top a one-way tile may still catch the feet, in tiles: Godot's 1 px on 8 px tiles.
const ONE_WAY_CATCH: f64 = 0.13;

/// One way in which a move can begin.
#[derive(Clone, Copy)]
struct Start {
    x: f64,
    speed: f64,
    /// Ticks that pass before the body is steered.
    delay: i32,
}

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
        self.fly(step, &self.character.motor, start, visit);
    }

    /// Whether the move ends well from one place, at one speed.
    pub fn works_from(&self, step: &Move, x: f64, speed: f64) -> bool {
        self.fly(step, &self.character.motor, Start { x, speed, delay: 0 }, |_| {}).is_some()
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
        self.fly(step, &self.character.weakened, start, |_| {}).is_some()
    }

    fn holds_across_window(&self, step: &Move) -> Option<Landing> {
        let motor = &self.character.motor;
        let [rear, front] = self.extreme_starts(step);
        let fly = |start| self.fly(step, motor, start, |_| {});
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

    fn fly(
        &self,
        step: &Move,
        motor: &Motor,
        start: Start,
        mut visit: impl FnMut(Point),
    ) -> Option<Landing> {
        let mut body =
            Sweep::new(self.grid, self.character.hull, Point::new(start.x, f64::from(step.row)));
        let mut footing = match step.kind {
            MoveKind::Jump => Footing::Solid,
            MoveKind::Fall => Footing::Air,
            MoveKind::Drop => {
                body.at.y += Motor::DROP_TILES;
                Footing::OneWay
            }
        };
        if body.is_obstructed() {
            return None;
        }
        let (mut flying, mut motion) = (Flying::new(*step), Motion::running(start.speed));
        let mut touchy = false;
        let last_air_jump =
            step.timing.first_air_jump + (step.timing.air_jumps - 1) * step.timing.air_jump_period;
        let (target_y, bottom) = (f64::from(self.to.row), f64::from(self.grid.height()));
        loop {
            let was_rising = motion.velocity.y < 0.0;
            let mut buttons = flying.buttons(motor, body.at, motion.velocity.x);
            if flying.tick <= start.delay {
                buttons.direction = 0.0;
            }
            motor.tick(&mut motion, buttons, footing);
            footing = Footing::Air;
            if was_rising && motion.velocity.y >= 0.0 && self.grazes_a_floor(&body) {
                return None;
            }

            let contacts = body.advance(motion.velocity.x * motor.dt, motion.velocity.y * motor.dt);
            visit(body.at);

            if contacts.hazard {
                return None;
            }
            if contacts.wall {
                touchy |= !motor.turns_at_once_in_air();
                motion.velocity.x = 0.0;
            }
            if contacts.ceiling {
                if self.slides_off_ceiling(&body) || self.grazes_a_floor(&body) {
                    return None;
                }
                (touchy, motion.velocity.y) = (true, 0.0);
            }
            if contacts.floor {
                let arrived = body.at.y == target_y && self.can_stop(body.at.x, motion.velocity.x);
                return arrived.then_some(Landing { at: body.at, ticks: flying.tick, touchy });
            }
            let is_last_fall = motion.velocity.y > 0.0 && flying.tick > last_air_jump;
            if body.at.y > bottom || (is_last_fall && body.at.y > target_y) {
                return None;
            }
        }
    }

    /// Whether the top of an arc is so near a floor's height that an engine could go either way.
    fn grazes_a_floor(&self, body: &Sweep) -> bool {
        let row = body.at.y.round();
        let (below_top, cover) = (body.at.y - row, body.cover());
        let nearby = Cover {
            left: cover.left - 1,
            right: cover.right + 1,
            top: row as i32,
            bottom: row as i32,
        };
        let barely_over_target =
            (-CLEARANCE..=0.0).contains(&below_top) && row as i32 == self.to.row;
        barely_over_target
            || ((-CLEARANCE..ONE_WAY_CATCH).contains(&below_top)
                && body.any(nearby, |tile| tile == Tile::Platform))
    }

    /// A capsule that hits a roof's corner is pushed aside instead of stopped.
    fn slides_off_ceiling(&self, body: &Sweep) -> bool {
        let cover = body.cover();
        let roof = Cover { top: cover.top - 1, bottom: cover.top - 1, ..cover };
        self.character.profile.corner_radius() > 0.0 && body.any(roof, |tile| tile != Tile::Solid)
    }

    fn can_stop(&self, x: f64, speed: f64) -> bool {
        let on_ledge = |x: f64| (self.to.span[0] - 1e-6..=self.to.span[1] + 1e-6).contains(&x);
        let rest = x + self.character.motor.braking_distance(speed);
        on_ledge(x) && (on_ledge(rest) || self.to.end(speed) == End::Wall)
    }
}
