//! Simulates one body of a flight, tick by tick.

use super::flight::{
    Flight, NEAR_A_WALL, Touchdown, is_at_a_floors_height, joined, levels_off, takes_too_long,
};
use super::{Character, Flying};
use crate::abilities::Motion;
use crate::controls::Senses;
use crate::motion::Motor;
use crate::terrain::{CellRange, Contacts, Hull, Point, Sweep, TileKind, WallTouch, cell_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    InTheAir,
    /// On the row that the flight is meant for.
    Landed,
}

pub(super) struct Airborne<'a, Cells> {
    flight: &'a Flight,
    character: &'a Character,
    motor: &'a Motor,
    hull: Hull,
    tile_at: &'a Cells,
    pub body: Sweep<&'a Cells>,
    pub flying: Flying,
    motion: Motion,
    senses: Senses,
    /// The wall that the body touches as the next tick begins.
    pub wall: WallTouch,
    /// What it met in the last tick.
    pub contacts: Contacts,
    /// All but the place of its landing.
    so_far: Touchdown,
}

impl<'a, Cells: Fn(i32, i32) -> TileKind> Airborne<'a, Cells> {
    /// At the take-off. None if there is no room for the body there.
    #[inline]
    pub fn new(
        flight: &'a Flight,
        character: &'a Character,
        motor: &'a Motor,
        hull: Hull,
        tile_at: &'a Cells,
        [x, speed]: [f64; 2],
    ) -> Option<Self> {
        let (y, senses) = flight.departure();
        let body = Sweep::new(tile_at, hull, Point::new(x, y));
        (!body.is_obstructed()).then(|| Self {
            flight,
            character,
            motor,
            hull,
            tile_at,
            body,
            flying: flight.under_way(),
            motion: Motion::running(speed),
            senses,
            wall: WallTouch::default(),
            contacts: Contacts::default(),
            so_far: Touchdown { deepest: y, ..Touchdown::NONE },
        })
    }

    /// A copy of a body that holds on to a wall, at another height. None if there is no room for it there.
    pub fn at_height(&self, y: f64) -> Option<Self> {
        let body = Sweep::new(self.tile_at, self.hull, Point::new(self.body.at.x, y));
        (!body.is_obstructed()).then(|| Self { body, flying: self.flying.clone(), ..*self })
    }

    /// Reports where the feet get to. None if the flight has failed.
    #[inline]
    pub fn tick(&mut self, visit: &mut impl FnMut(Point)) -> Option<Phase> {
        let motor = self.motor;
        let was_rising = self.motion.velocity.y < 0.0;
        let mut input = self.flying.input(motor, self.body.at, self.motion.velocity, self.wall);
        if self.flying.tick <= self.flight.delay {
            input.direction = 0.0;
        }
        let senses = std::mem::take(&mut self.senses);
        motor.abilities.tick(&mut self.motion, input, senses);
        if levels_off(was_rising, &self.motion, senses) && self.grazes_a_floor() {
            return None;
        }
        let notices_walls = motor.abilities.wall.is_on;
        if notices_walls && !self.jumps_as_planned(senses) {
            return None;
        }

        let velocity = self.motion.velocity;
        let contacts = self.body.advance(velocity.x * motor.dt, velocity.y * motor.dt);
        let at = self.body.at;
        self.contacts = contacts;
        visit(at);
        if at.y > self.so_far.deepest {
            self.so_far.deepest = at.y;
        }
        if contacts.hazard {
            return None;
        }
        if contacts.wall {
            self.so_far.touchy |= !motor.turns_at_once_in_air();
            self.motion.velocity.x = 0.0;
        }
        if contacts.ceiling {
            let clings = contacts.wall && self.character.must_not_cling(&self.flying);
            if clings || self.slides_off_the_ceiling() || self.grazes_a_floor() {
                return None;
            }
            self.so_far.touchy = true;
            self.motion.velocity.y = 0.0;
        }
        if contacts.floor {
            // A body that lands in the middle of a dash can't brake.
            let has_arrived = at.y == f64::from(self.flight.row) && !self.motion.is_dashing();
            return has_arrived.then_some(Phase::Landed);
        }
        if notices_walls {
            self.wall = self.body.wall_touch();
            self.senses.wall = self.wall.side;
        }
        let is_lost = self.flight.has_fallen_past(at.y, &self.motion, &self.flying)
            || (notices_walls && takes_too_long(&self.flying, motor));
        (!is_lost).then_some(Phase::InTheAir)
    }

    /// For a body that has landed.
    pub fn touchdown(&self) -> Touchdown {
        let x = self.body.at.x;
        let rest = x + self.character.motor.braking_distance(self.motion.velocity.x);
        Touchdown { x: [x; 2], rest: [rest; 2], ticks: self.flying.tick, ..self.so_far }
    }

    /// For one that has not.
    pub fn so_far(&self) -> Touchdown {
        self.so_far
    }

    /// Whether this tick has a wall jump exactly if one was meant, and no air jump that could be taken for one.
    fn jumps_as_planned(&mut self, senses: Senses) -> bool {
        let x = self.body.at.x;
        if self.flying.has_just_kicked() {
            self.so_far.kicks = joined(self.so_far.kicks, [x; 2]);
            return self.motion.wall_jumps();
        }
        let reach = self.hull.half_width + NEAR_A_WALL;
        let around = || CellRange {
            left: cell_of(x - reach),
            right: cell_of(x + reach),
            ..self.body.cover()
        };
        let is_risky =
            self.motion.jumps && !senses.on_floor && self.motor.abilities.wall.has_a_jump();
        !(self.motion.wall_jumps() || is_risky && self.body.any(around(), TileKind::is_solid))
    }

    fn grazes_a_floor(&self) -> bool {
        let y = self.body.at.y;
        // A flight along walls is proven for a range of heights, which covers both ways that an engine could go at its target.
        let is_covered = self.flying.kicks.count > 0 && cell_of(y + 0.5) == self.flight.row;
        !is_covered
            && is_at_a_floors_height(y, self.flight.row, |row| {
                self.has_a_one_way_floor_within(1, row)
            })
    }

    /// Whether a row has one within so many columns of the body.
    pub fn has_a_one_way_floor_within(&self, columns: i32, row: i32) -> bool {
        let CellRange { left, right, .. } = self.body.cover();
        let nearby =
            CellRange { left: left - columns, right: right + columns, top: row, bottom: row };
        self.body.any(nearby, TileKind::is_one_way)
    }

    /// Whether its wall is only beside a round end of a capsule, which then slips past the corner.
    pub fn slips_off_its_wall(&self) -> bool {
        let radius = self.character.movement.corner_radius();
        if radius == 0.0 {
            return false;
        }
        let CellRange { left, right, .. } = self.body.cover();
        let column = if self.wall.side < 0 { left - 1 } else { right + 1 };
        let [top, bottom] = self.hull.rows_between_round_ends(self.body.at.y, radius);
        let beside = CellRange { left: column, right: column, top, bottom };
        !self.body.any(beside, TileKind::is_solid)
    }

    /// A capsule that hits a roof's corner is pushed aside instead of stopped.
    fn slides_off_the_ceiling(&self) -> bool {
        let cover = self.body.cover();
        let roof = CellRange { top: cover.top - 1, bottom: cover.top - 1, ..cover };
        self.character.movement.corner_radius() > 0.0
            && self.body.any(roof, |tile| !tile.is_solid())
    }
}
