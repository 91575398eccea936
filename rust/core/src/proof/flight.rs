//! A flight from a take-off to its landing, with all that its outcome depends on.
//!
//! A flight is measured from the cell that it begins in, so it comes out the same wherever in a map it is.

use super::airborne::{Airborne, Phase};
use super::bundles::Bundle;
use super::moves::Detour;
use super::{CLEARANCE, Character, Flying, Move, WallPlan, flight_range, wall_flight};
use crate::abilities::Motion;
use crate::controls::{Departure, Script, Senses};
use crate::motion::Motor;
use crate::terrain::{Cell, Hull, Point, TileKind, cell_of};

/// How far below its top a one-way tile may still catch the feet, in tiles: Godot's 1 px on 8 px tiles.
pub(super) const ONE_WAY_CATCH: f64 = 0.13;
/// A wall jumper makes no air jump this near to a wall, in tiles, since it might come out as a wall jump.
pub(super) const NEAR_A_WALL: f64 = 0.25;
/// A flight along walls is given up after so many seconds, or when it is so many tiles below both of its ledges.
const LONGEST_SECONDS: f64 = 30.0;
pub(super) const DEEPEST_CATCH: f64 = 6.0;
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
pub(super) struct Fixed(i64);

impl Fixed {
    pub fn of(tiles: f64) -> Self {
        Self((tiles * STEPS_A_TILE + 0.5f64.copysign(tiles)) as i64)
    }

    pub fn tiles(self) -> f64 {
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

/// A [`WallPlan`] that can be compared exactly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FixedWallPlan {
    exit_y: Fixed,
    alternates: bool,
    wait: i16,
}

/// Whose flight it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Flyer {
    /// The body with its clearance.
    Padded,
    /// The body as it is, which passes some corners that stop the padded one.
    Exact,
    /// The same, for a flight whose path is wanted too.
    Traced,
    /// The padded body of a character that is weaker by a safety margin.
    Weakened { margin: Fixed },
    /// The padded body and the exact one, with each later press early or late.
    Anyone,
}

impl Flyer {
    pub fn weakened(margin: f64) -> Self {
        Self::Weakened { margin: Fixed::of(margin) }
    }
}

/// All that a flight depends on, but for the character and the cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flight {
    pub flyer: Flyer,
    /// Each from the least to the greatest that it may begin with.
    pub x: [Fixed; 2],
    pub speed: [Fixed; 2],
    pub delay: i32,
    pub script: Script,
    detour: Option<FixedDetour>,
    pub target: Fixed,
    walls: Option<FixedWallPlan>,
    /// Whether the move's direction is to the left. It is only set where it counts.
    goes_left: bool,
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
    /// Whether a capsule came to a corner with a round end. That turns it aside, where a box passes or is stopped.
    pub meets_a_corner: bool,
    /// The least and greatest `x` at which it jumps off a wall.
    pub kicks: [f64; 2],
}

/// The range that holds no number.
pub(super) const NOWHERE: [f64; 2] = [f64::MAX, f64::MIN];

#[inline]
pub(super) fn joined(one: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [lesser(one[0], other[0]), greater(one[1], other[1])]
}

/// No number here is NaN, and `f64::min` and `f64::max` take several times as long for allowing it.
#[inline]
pub(super) fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline]
pub(super) fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

impl Touchdown {
    /// That of no flight at all.
    pub const NONE: Self = Self {
        x: NOWHERE,
        rest: NOWHERE,
        ticks: 0,
        deepest: 0.0,
        touchy: false,
        meets_a_corner: false,
        kicks: NOWHERE,
    };

    /// That of several sets of flights together. None as soon as one of them fails.
    fn of_all(mut sets: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        sets.try_fold(Self::NONE, |all, one| Some(all.and(one?)))
    }

    /// That of both sets of flights together.
    pub fn and(self, other: Self) -> Self {
        Self {
            x: joined(self.x, other.x),
            rest: joined(self.rest, other.rest),
            ticks: self.ticks.max(other.ticks),
            deepest: self.deepest.max(other.deepest),
            touchy: self.touchy || other.touchy,
            meets_a_corner: self.meets_a_corner || other.meets_a_corner,
            kicks: joined(self.kicks, other.kicks),
        }
    }
}

impl Flight {
    /// Every flight between two starts, with the cell that they are measured from.
    #[inline]
    pub fn of(step: &Move, [one, other]: [Start; 2], to_row: i32, flyer: Flyer) -> (Self, Cell) {
        let origin = Cell::new(cell_of(one.x), step.row);
        let across = |x: f64| Fixed::of(x - f64::from(origin.x));
        let detour = step.detour.map(|Detour { x, until_y, rising }| FixedDetour {
            x: across(x),
            until_y: Fixed::of(until_y - f64::from(origin.y)),
            rising,
        });
        let walls = step.walls.map(|WallPlan { exit_y, alternates, wait }| FixedWallPlan {
            exit_y: Fixed::of(exit_y - f64::from(origin.y)),
            alternates,
            wait: wait as i16,
        });
        let flight = Self {
            walls,
            goes_left: step.direction < 0.0 && (walls.is_some() || step.script.goes_straight_at(0)),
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

    /// It learns of the cells by `tile_at` alone. A [traced](Flyer::Traced) flight adds its points to `path`.
    pub fn simulate(
        &self,
        character: &Character,
        tile_at: impl Fn(i32, i32) -> TileKind,
        path: &mut Vec<Point>,
    ) -> Option<Touchdown> {
        if self.flyer == Flyer::Traced {
            return self.trace(character, &tile_at, |at| path.push(at));
        } else if self.flyer != Flyer::Anyone {
            return self.trace(character, &tile_at, |_| {});
        }
        let padded = Self { flyer: Flyer::Padded, ..*self };
        let touchdown = padded.simulate_window(character, &tile_at)?;
        // Where the padded body touches nothing, the exact one flies the same way.
        if !touchdown.touchy {
            return Some(touchdown);
        }
        let exact = Self { flyer: Flyer::Exact, ..*self };
        Some(touchdown.and(exact.simulate_window(character, &tile_at)?))
    }

    /// One body's flights from the whole window, with each later press early or late.
    fn simulate_window(
        &self,
        character: &Character,
        tile_at: &impl Fn(i32, i32) -> TileKind,
    ) -> Option<Touchdown> {
        let slip = character.slip;
        let slipped = self.script.slipped_in_every_way(slip).map(|script| Self { script, ..*self });
        if self.x[0] == self.x[1] && self.speed[0] == self.speed[1] && self.flyer != Flyer::Exact {
            return Touchdown::of_all(slipped.map(|one| one.trace(character, tile_at, |_| {})));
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
        if self.walls.is_some() {
            let simulate = |one| wall_flight::simulate(&one, starts, character, hull, tile_at);
            return Touchdown::of_all(slipped.map(simulate));
        }
        // The bodies of a range share their height. Where that depends on the speed, the speeds are taken in slices.
        let simulate = |speed| {
            flight_range::simulate(self, Bundle { speed, ..starts }, slip, character, hull, tile_at)
        };
        let [slowest, fastest] = starts.speed;
        let motor = &character.motor;
        if motor.abilities.jump.gains_height_from_speed() && motor.has_no_speeds_in_between() {
            let top_speed = motor.run().top_speed;
            let speeds =
                [-top_speed, 0.0, top_speed].map(|speed| [speed.clamp(slowest, fastest); 2]);
            return Touchdown::of_all(speeds.into_iter().map(simulate));
        }
        let spread = motor.abilities.jump.height_per_speed() * (fastest - slowest);
        let slices = (spread / CLEARANCE) as i32 + 1;
        let speed_at = |slice: i32| match slice {
            _ if slice == slices => fastest,
            _ => slowest + (fastest - slowest) * f64::from(slice) / f64::from(slices),
        };
        Touchdown::of_all((0..slices).map(|slice| simulate([speed_at(slice), speed_at(slice + 1)])))
    }

    /// Simulates a single flight, and reports the feet's position in each tick to `visit`.
    pub fn trace(
        &self,
        character: &Character,
        tile_at: impl Fn(i32, i32) -> TileKind,
        mut visit: impl FnMut(Point),
    ) -> Option<Touchdown> {
        let is_weakened = matches!(self.flyer, Flyer::Weakened { .. });
        let motor = if is_weakened { &character.weakened } else { &character.motor };
        let start = [self.x[0].tiles(), self.speed[0].tiles()];
        let mut body = Airborne::new(self, character, motor, character.hull, &tile_at, start)?;
        while body.tick(&mut visit)? == Phase::InTheAir {}
        // A move that gets there before it meets a wall needs no plan for one.
        (self.walls.is_none() || body.flying.kicks.count > 0).then(|| body.touchdown())
    }

    /// The height at which it begins, and what it stands on there.
    pub fn departure(&self) -> (f64, Senses) {
        match self.script.departure {
            Departure::Jump | Departure::Dash => (0.0, Senses::ON_SOLID_GROUND),
            Departure::Fall | Departure::Climb | Departure::Spring => (0.0, Senses::IN_THE_AIR),
            Departure::Drop => (Motor::DROP_TILES, Senses::ON_A_PLATFORM),
        }
    }

    /// Whether the feet are below their row, with no press left to bring them back.
    #[inline]
    pub fn has_fallen_past(&self, y: f64, motion: &Motion, flying: &Flying) -> bool {
        if self.walls.is_some() {
            return y > f64::from(self.row.max(0)) + DEEPEST_CATCH;
        }
        motion.velocity.y > 0.0
            && flying.tick > flying.step.script.last_press_tick()
            && y > f64::from(self.row)
    }

    pub fn under_way(&self) -> Flying {
        let detour = self.detour.map(|FixedDetour { x, until_y, rising }| Detour {
            x: x.tiles(),
            until_y: until_y.tiles(),
            rising,
        });
        let walls = self.walls.map(|FixedWallPlan { exit_y, alternates, wait }| WallPlan {
            exit_y: exit_y.tiles(),
            alternates,
            wait: wait.into(),
        });
        let direction = if self.goes_left { -1.0 } else { 1.0 };
        let target = self.target.tiles();
        Flying::new(Move { detour, walls, direction, target, ..Move::of(self.script) })
    }
}

/// Whether a body has clung to walls for so long that it may never come down.
pub(super) fn takes_too_long(flying: &Flying, motor: &Motor) -> bool {
    f64::from(flying.tick) * motor.dt > LONGEST_SECONDS
}

/// Whether the body stops rising in this tick, or begins a dash in the air. It then stays at one height for a while.
#[inline]
pub(super) fn levels_off(was_rising: bool, motion: &Motion, senses: Senses) -> bool {
    (was_rising && motion.velocity.y >= 0.0) || (motion.dashes() && !senses.on_floor)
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
