//! Simulates one body tick by tick, from a take-off to its landing.
//!
//! A flight is measured from the cell that it begins in, so it comes out the same wherever in a map it is.

use super::flight_range::Bundle;
use super::moves::Detour;
use super::{CLEARANCE, Character, Flying, Move, flight_range};
use crate::abilities::Motion;
use crate::controls::{Departure, Script, Senses};
use crate::motion::Motor;
use crate::terrain::{Cell, CellRange, Hull, Point, Sweep, TileKind, cell_of};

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

/// A [`Detour`] that can be compared exactly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FixedDetour {
    x: Fixed,
    until_y: Fixed,
    rising: bool,
}

/// Whose flight it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Flyer {
    /// The body with its clearance.
    Padded,
    /// The body as it is, which passes some corners that stop the padded one.
    Exact,
    /// The padded body of a character that is weaker by the safety margin.
    Weakened,
}

/// All that a flight depends on, but for the character and the cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flight {
    flyer: Flyer,
    /// Each from the least to the greatest that it may begin with.
    x: [Fixed; 2],
    speed: [Fixed; 2],
    pub delay: i32,
    script: Script,
    detour: Option<FixedDetour>,
    target: Fixed,
    /// The row that it is meant to land on.
    pub row: i32,
}

/// How a flight came down on the row that it was meant for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touchdown {
    /// The least and greatest place at which it lands, and at which it then comes to rest.
    pub x: [f64; 2],
    pub rest: [f64; 2],
    pub ticks: i32,
    /// The greatest `y` on the way.
    pub deepest: f64,
    /// Whether it met something that a neighbouring flight might meet differently.
    pub touchy: bool,
}

impl Flight {
    /// Every flight between two starts, with the cell that they are measured from.
    pub fn of(step: &Move, [one, other]: [Start; 2], to_row: i32, flyer: Flyer) -> (Self, Cell) {
        let origin = Cell::new(cell_of(one.x), step.row);
        let across = |x: f64| Fixed::of(x - f64::from(origin.x));
        let detour = step.detour.map(|Detour { x, until_y, rising }| FixedDetour {
            x: across(x),
            until_y: Fixed::of(until_y - f64::from(origin.y)),
            rising,
        });
        let flight = Self {
            flyer,
            x: [one.x.min(other.x), one.x.max(other.x)].map(across),
            speed: [one.speed.min(other.speed), one.speed.max(other.speed)].map(Fixed::of),
            delay: one.delay.max(other.delay),
            script: step.script,
            detour,
            target: across(step.target),
            row: to_row - origin.y,
        };
        (flight, origin)
    }

    /// Whether it stands for more than one flight.
    pub fn is_a_range(&self) -> bool {
        self.x[0] != self.x[1] || self.speed[0] != self.speed[1] || self.flyer == Flyer::Exact
    }

    /// It learns of the cells by `tile_at` alone.
    pub fn simulate(
        &self,
        character: &Character,
        tile_at: impl Fn(i32, i32) -> TileKind,
    ) -> Option<Touchdown> {
        if !self.is_a_range() {
            return self.trace(character, tile_at, |_| {});
        }
        let mut starts =
            Bundle { x: self.x.map(Fixed::tiles), speed: self.speed.map(Fixed::tiles) };
        let mut hull = character.hull;
        if self.flyer == Flyer::Exact {
            // It stands nearer to a wall, and leaves an edge sooner.
            starts.x = [starts.x[0] - CLEARANCE, starts.x[1] + CLEARANCE];
            let [width, height] = character.movement.body_size;
            hull = Hull { half_width: width / 2.0, height, ..hull };
        }
        flight_range::simulate(self, starts, character, hull, tile_at)
    }

    /// Simulates a single flight, and reports the feet's position in each tick to `visit`.
    pub fn trace(
        &self,
        character: &Character,
        tile_at: impl Fn(i32, i32) -> TileKind,
        mut visit: impl FnMut(Point),
    ) -> Option<Touchdown> {
        let motor =
            if self.flyer == Flyer::Weakened { &character.weakened } else { &character.motor };
        let (y, mut senses) = self.departure();
        let mut body = Sweep::new(tile_at, character.hull, Point::new(self.x[0].tiles(), y));
        if body.is_obstructed() {
            return None;
        }
        let mut flying = self.under_way();
        let mut motion = Motion::running(self.speed[0].tiles());
        let mut touchy = false;
        let mut deepest = y;
        loop {
            let was_rising = motion.velocity.y < 0.0;
            let mut input = flying.input(motor, body.at, motion.velocity.x);
            if flying.tick <= self.delay {
                input.direction = 0.0;
            }
            motor.step(&mut motion, input, senses);
            senses = Senses::IN_THE_AIR;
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
                touchy = true;
                motion.velocity.y = 0.0;
            }
            if contacts.floor {
                let x = [body.at.x; 2];
                let ticks = flying.tick;
                let rest = x.map(|x| x + character.motor.braking_distance(motion.velocity.x));
                let has_arrived = body.at.y == f64::from(self.row);
                return has_arrived.then_some(Touchdown { x, rest, ticks, deepest, touchy });
            }
            if self.has_fallen_past(body.at.y, &motion, &flying) {
                return None;
            }
        }
    }

    /// The height at which it begins, and what it stands on there.
    pub fn departure(&self) -> (f64, Senses) {
        match self.script.departure {
            Departure::Jump => (0.0, Senses::ON_SOLID_GROUND),
            Departure::Fall => (0.0, Senses::IN_THE_AIR),
            Departure::Drop => (Motor::DROP_TILES, Senses::ON_A_PLATFORM),
        }
    }

    /// Whether the feet are below their row, with no press left to bring them back.
    pub fn has_fallen_past(&self, y: f64, motion: &Motion, flying: &Flying) -> bool {
        motion.velocity.y > 0.0
            && flying.tick > self.script.last_press_tick()
            && y > f64::from(self.row)
    }

    pub fn under_way(&self) -> Flying {
        let detour = self.detour.map(|FixedDetour { x, until_y, rising }| Detour {
            x: x.tiles(),
            until_y: until_y.tiles(),
            rising,
        });
        Flying::new(Move { detour, target: self.target.tiles(), ..Move::of(self.script) })
    }

    fn grazes_a_floor(&self, body: &Sweep<impl Fn(i32, i32) -> TileKind>) -> bool {
        is_at_a_floors_height(body.at.y, self.row, |row| {
            let CellRange { left, right, .. } = body.cover();
            let nearby = CellRange { left: left - 1, right: right + 1, top: row, bottom: row };
            body.any(nearby, TileKind::is_one_way)
        })
    }
}

/// Whether the top of an arc is so near the target's row, or a row that `has_platform`, that an engine could go either way.
pub(super) fn is_at_a_floors_height(
    y: f64,
    target_row: i32,
    has_platform: impl Fn(i32) -> bool,
) -> bool {
    let row = cell_of(y + 0.5);
    let below_top = y - f64::from(row);
    let barely_over_target = (-CLEARANCE..=0.0).contains(&below_top) && row == target_row;
    barely_over_target || ((-CLEARANCE..ONE_WAY_CATCH).contains(&below_top) && has_platform(row))
}

/// A capsule that hits a roof's corner is pushed aside instead of stopped.
fn slides_off_ceiling(character: &Character, body: &Sweep<impl Fn(i32, i32) -> TileKind>) -> bool {
    let cover = body.cover();
    let roof = CellRange { top: cover.top - 1, bottom: cover.top - 1, ..cover };
    character.movement.corner_radius() > 0.0 && body.any(roof, |tile| !tile.is_solid())
}
