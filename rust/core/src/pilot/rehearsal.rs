//! Plays a map without an engine, for previews and for looking ahead. The engine stays the final judge.

use super::{Observation, Pilot, Progress};
use crate::blueprint::Blueprint;
use crate::grid::{Grid, Point, Tile, cell_of};
use crate::motion::sweep::{Hull, Sweep, TOUCHING};
use crate::motion::{Buttons, Footing, Motion, Motor};

/// A box that moves by a map's profile.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub at: Point,
    pub motion: Motion,
    pub on_floor: bool,
}

impl Body {
    pub fn standing(at: Point, speed: f64) -> Self {
        Self { at, motion: Motion::running(speed), on_floor: true }
    }

    pub fn seen(&self) -> Observation {
        Observation { position: self.at, velocity: self.motion.velocity, on_floor: self.on_floor }
    }

    /// It can drop only where no solid tile is under any part of it.
    fn footing(&self, grid: &Grid, width: f64) -> Footing {
        let (reach, row) = (width / 2.0 - TOUCHING, cell_of(self.at.y + 0.5));
        let mut columns = cell_of(self.at.x - reach)..=cell_of(self.at.x + reach);
        match self.on_floor {
            false => Footing::Air,
            true if columns.any(|x| grid.get(x, row) == Tile::Solid) => Footing::Solid,
            true => Footing::OneWay,
        }
    }

    /// Tells whether it touched a hazard or fell out of the map.
    pub fn tick(&mut self, map: &Blueprint, buttons: Buttons) -> bool {
        let (grid, motor, [width, height]) =
            (&map.level().grid, &map.proof().character.motor, map.profile().body_size);
        let footing = self.footing(grid, width);
        motor.tick(&mut self.motion, buttons, footing);
        self.at.y += if self.motion.drops { Motor::DROP_TILES } else { 0.0 };
        let (mut sweep, velocity) = (
            Sweep::new(
                |x, y| grid.get(x, y),
                Hull { half_width: width / 2.0, height, grip: 0.0 },
                self.at,
            ),
            &mut self.motion.velocity,
        );
        let met = sweep.advance(velocity.x * motor.dt, velocity.y * motor.dt);
        self.on_floor = met.floor || (velocity.y == 0.0 && sweep.advance(0.0, 1e-3).floor);
        self.at = sweep.at;
        if met.wall {
            velocity.x = 0.0;
        }
        if self.on_floor || met.ceiling {
            velocity.y = 0.0;
        }
        met.hazard || self.at.y > f64::from(grid.height())
    }
}

/// The bot's run along the proven route, with no enemies.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    pilot: Pilot,
    body: Body,
}

impl Rehearsal {
    /// At the map's start.
    pub fn new(map: &Blueprint) -> Self {
        Self { pilot: Pilot::default(), body: Body::standing(map.proof().start(), 0.0) }
    }

    /// The pilot, to be set up or asked.
    pub fn pilot(&mut self) -> &mut Pilot {
        &mut self.pilot
    }

    /// Plays one tick. A death counts as being lost.
    pub fn tick(&mut self, map: &Blueprint) -> Progress {
        let buttons = self.pilot.buttons(map, &self.body.seen(), &[]);
        if self.body.tick(map, buttons) { Progress::Lost } else { self.pilot.progress() }
    }

    /// Where the feet are.
    pub fn position(&self) -> Point {
        self.body.at
    }
}
