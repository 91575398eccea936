//! Simulates one body tick by tick, from a take-off to its landing.
//!
//! A flight is measured from the cell that it begins in, so it comes out the same wherever in a map it is.

use super::arcs::Timing;
use super::character::{CLEARANCE, Character};
use super::moves::{Detour, Flying, Move, MoveKind};
use crate::grid::{Cell, Point, Tile, cell_of};
use crate::motion::sweep::{Cover, Sweep};
use crate::motion::{Footing, Motion, Motor};

/// How far below its top a one-way tile may still catch the feet, in tiles: Godot's 1 px on 8 px tiles.
const ONE_WAY_CATCH: f64 = 0.13;
/// Coarse enough to drop the rounding of a far position, and much finer than any clearance.
const STEPS_A_TILE: f64 = (1u64 << 30) as f64;

/// One way in which a move can begin.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub x: f64,
    pub speed: f64,
    /// Ticks that pass before the body is steered.
    pub delay: i32,
}

/// A length or a speed that can be compared exactly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fixed(i64);

impl Fixed {
    fn of(tiles: f64) -> Self {
        Self((tiles * STEPS_A_TILE + 0.5f64.copysign(tiles)) as i64)
    }

    fn tiles(self) -> f64 {
        self.0 as f64 / STEPS_A_TILE
    }
}

/// All that a flight depends on, but for the character and the cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flight {
    kind: MoveKind,
    is_weakened: bool,
    x: Fixed,
    speed: Fixed,
    delay: i32,
    timing: Timing,
    detour: Option<(Fixed, Fixed, bool)>,
    target: Fixed,
    /// The row that it is meant to land on.
    row: i32,
}

/// How a flight came down on the row that it was meant for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touchdown {
    pub x: f64,
    pub speed: f64,
    pub ticks: i32,
    /// The greatest `y` on the way.
    pub deepest: f64,
    /// Whether it met something that a neighbouring flight might meet differently.
    pub touchy: bool,
}

impl Flight {
    /// With the cell that it is measured from.
    pub fn of(step: &Move, start: Start, to_row: i32, is_weakened: bool) -> (Self, Cell) {
        let origin = Cell::new(cell_of(start.x), step.row);
        let across = |x: f64| Fixed::of(x - f64::from(origin.x));
        let detour = step.detour.map(|Detour { x, until_y, rising }| {
            (across(x), Fixed::of(until_y - f64::from(origin.y)), rising)
        });
        let flight = Self {
            kind: step.kind,
            is_weakened,
            x: across(start.x),
            speed: Fixed::of(start.speed),
            delay: start.delay,
            timing: step.timing,
            detour,
            target: across(step.target),
            row: to_row - origin.y,
        };
        (flight, origin)
    }

    /// It learns of the cells by `tile_at` alone, and reports the feet's position in each tick to `visit`.
    pub fn simulate(
        &self,
        character: &Character,
        tile_at: impl Fn(i32, i32) -> Tile,
        mut visit: impl FnMut(Point),
    ) -> Option<Touchdown> {
        let motor = if self.is_weakened { &character.weakened } else { &character.motor };
        let (y, mut footing) = match self.kind {
            MoveKind::Jump => (0.0, Footing::Solid),
            MoveKind::Fall => (0.0, Footing::Air),
            MoveKind::Drop => (Motor::DROP_TILES, Footing::OneWay),
        };
        let mut body = Sweep::new(tile_at, character.hull, Point::new(self.x.tiles(), y));
        if body.is_obstructed() {
            return None;
        }
        let (mut flying, mut motion) = (self.under_way(), Motion::running(self.speed.tiles()));
        let Timing { first_air_jump, air_jumps, air_jump_period, .. } = self.timing;
        let last_air_jump = first_air_jump + (air_jumps - 1) * air_jump_period;
        let (mut touchy, mut deepest) = (false, y);
        loop {
            let was_rising = motion.velocity.y < 0.0;
            let mut buttons = flying.buttons(motor, body.at, motion.velocity.x);
            if flying.tick <= self.delay {
                buttons.direction = 0.0;
            }
            motor.tick(&mut motion, buttons, footing);
            footing = Footing::Air;
            if was_rising && motion.velocity.y >= 0.0 && self.grazes_a_floor(&body) {
                return None;
            }

            let contacts = body.advance(motion.velocity.x * motor.dt, motion.velocity.y * motor.dt);
            visit(body.at);
            deepest = if body.at.y > deepest { body.at.y } else { deepest };

            if contacts.hazard {
                return None;
            }
            if contacts.wall {
                touchy |= !motor.turns_at_once_in_air();
                motion.velocity.x = 0.0;
            }
            if contacts.ceiling {
                if slides_off_ceiling(character, &body) || self.grazes_a_floor(&body) {
                    return None;
                }
                (touchy, motion.velocity.y) = (true, 0.0);
            }
            if contacts.floor {
                let (x, speed, ticks) = (body.at.x, motion.velocity.x, flying.tick);
                let has_arrived = body.at.y == f64::from(self.row);
                return has_arrived.then_some(Touchdown { x, speed, ticks, deepest, touchy });
            }
            let is_last_fall = motion.velocity.y > 0.0 && flying.tick > last_air_jump;
            if is_last_fall && body.at.y > f64::from(self.row) {
                return None;
            }
        }
    }

    fn under_way(&self) -> Flying {
        let detour = self.detour.map(|(x, until_y, rising)| Detour {
            x: x.tiles(),
            until_y: until_y.tiles(),
            rising,
        });
        Flying::new(Move {
            timing: self.timing,
            detour,
            target: self.target.tiles(),
            ..Move::of(self.kind)
        })
    }

    /// Whether the top of an arc is so near a floor's height that an engine could go either way.
    fn grazes_a_floor(&self, body: &Sweep<impl Fn(i32, i32) -> Tile>) -> bool {
        let row = cell_of(body.at.y + 0.5);
        let (below_top, cover) = (body.at.y - f64::from(row), body.cover());
        let nearby = Cover { left: cover.left - 1, right: cover.right + 1, top: row, bottom: row };
        let barely_over_target = (-CLEARANCE..=0.0).contains(&below_top) && row == self.row;
        barely_over_target
            || ((-CLEARANCE..ONE_WAY_CATCH).contains(&below_top)
                && body.any(nearby, |tile| tile == Tile::Platform))
    }
}

/// A capsule that hits a roof's corner is pushed aside instead of stopped.
fn slides_off_ceiling(character: &Character, body: &Sweep<impl Fn(i32, i32) -> Tile>) -> bool {
    let cover = body.cover();
    let roof = Cover { top: cover.top - 1, bottom: cover.top - 1, ..cover };
    character.profile.corner_radius() > 0.0 && body.any(roof, |tile| tile != Tile::Solid)
}
