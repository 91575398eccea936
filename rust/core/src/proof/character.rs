//! A character's movement, prepared for the proof.

use std::sync::Arc;

use crate::abilities::{Demand, Envelope, Movement, TAKEOFF_WINDOW, Tuning};
use crate::controls::{Departure, Script};
use crate::error::Error;
use crate::motion::Motor;
use crate::terrain::{Cell, Hull, Point};

/// Room kept around the body, in tiles: four times Godot's collision margin on 16 px tiles.
pub(crate) const CLEARANCE: f64 = 0.02;
/// How far along its rounded end a capsule is trusted to stand, as a share of the radius.
/// It slips at 0.71, where the contact gets steeper than 45°.
const CAPSULE_GRIP: f64 = 0.35;
/// How near to the middle of a collectible's cell the body must come, in tiles.
const PICK_UP: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Character {
    /// It is shared between clones, so that the flight cache knows it by its address.
    pub movement: Arc<Movement>,
    pub motor: Motor,
    /// The same character with every arc shrunk by the safety margin.
    pub(super) weakened: Motor,
    /// Larger than the body where it can hit something, and smaller where it needs support.
    pub hull: Hull,
    pub envelope: Envelope,
    /// How many ticks a press after the take-off may come early or late.
    pub(super) slip: i32,
    /// The distance run within the take-off window.
    pub window: f64,
    /// The columns and rows that the game shows. A route avoids landings outside them.
    pub view: Option<[i32; 2]>,
    /// Whether a take-off window is only tried at some places, as release 0.1.0 did. Its saved maps may need that to open.
    pub samples_windows: bool,
}

impl Character {
    /// The movement must be free of faults.
    pub fn new(movement: &Movement) -> Self {
        let [width, height] = movement.body_size;
        let grip = width / 2.0 - movement.corner_radius() * (1.0 - CAPSULE_GRIP) - CLEARANCE;
        let motor = Motor::of(movement);
        Self {
            movement: Arc::new(movement.clone()),
            weakened: Motor::tuned(
                movement,
                Tuning { scale: movement.safety_margin, ..movement.tuning() },
            ),
            hull: Hull { half_width: width / 2.0 + CLEARANCE, height: height + CLEARANCE, grip },
            envelope: motor.abilities.envelope(),
            slip: (TAKEOFF_WINDOW / 2.0 / motor.dt - 1e-9).ceil() as i32,
            window: movement.run_speed * TAKEOFF_WINDOW,
            view: None,
            samples_windows: false,
            motor,
        }
    }

    /// From settings that a user gave.
    pub fn checked(movement: &Movement, view: Option<[i32; 2]>) -> Result<Self, Error> {
        Ok(Self { view, ..Self::new(&movement.settled().checked()?) })
    }

    /// The scripts that might clear `gap` from the front of a take-off window and gain `rise`, the easiest first.
    pub(super) fn scripts(
        &self,
        departure: Departure,
        rise: f64,
        gap: f64,
    ) -> impl Iterator<Item = Script> {
        let margin = self.movement.safety_margin;
        let demand = Demand { departure, rise: (rise + CLEARANCE) / margin, gap: gap / margin };
        self.motor.abilities.scripts(&self.envelope, demand)
    }

    /// [`Envelope::farthest`], within the safety margin.
    pub(super) fn farthest_safe(&self, rise: f64) -> Option<f64> {
        let margin = self.movement.safety_margin;
        self.envelope.farthest((rise + CLEARANCE) / margin).map(|distance| distance * margin)
    }

    /// Whether a floor that is so far across and up is in the view. A row is kept for a camera
    /// that looks at the head, and another so that a floor below shows more than its edge.
    pub fn sees(&self, across: f64, rise: f64) -> bool {
        self.view.map(|view| view.map(|tiles| f64::from(tiles) / 2.0)).is_none_or(
            |[half_width, half_height]| {
                across.abs() <= half_width && (2.0 - half_height..=half_height).contains(&rise)
            },
        )
    }

    /// Whether a body with its feet at `at` picks up what is in `cell`.
    pub fn covers(&self, at: Point, cell: Cell) -> bool {
        let hull = self.hull;
        let middle = Point::new(cell.feet().x, cell.feet().y - 0.5);
        (at.x - middle.x).abs() <= hull.grip + PICK_UP
            && (at.y - hull.height - PICK_UP..=at.y + PICK_UP).contains(&middle.y)
    }

    /// How far a safe jump gets that gains `rise`, as a share of a level one.
    pub fn reach_share(&self, rise: i32) -> f64 {
        let farthest = |rise: i32| self.farthest_safe(f64::from(rise)).unwrap_or(0.0);
        farthest(rise) / farthest(0)
    }

    /// The simulated height of a full jump without air jumps.
    pub fn first_height(&self) -> f64 {
        self.envelope.first_height()
    }

    /// The simulated height of a full jump with every air jump.
    pub fn peak_height(&self) -> f64 {
        self.envelope.peak_height()
    }

    /// How far past an edge the body can be before an envelope's distances begin.
    pub(super) fn head_start(&self, envelope: &Envelope) -> f64 {
        envelope.late_start() + 2.0 * self.motor.stride()
    }

    /// The most seconds in the air on level ground.
    pub fn longest_air_time(&self) -> f64 {
        self.envelope.slowed(&self.movement).air_time()
    }

    /// The whole cells that the body needs to pass, across.
    pub fn cells_wide(&self) -> i32 {
        (2.0 * self.hull.half_width).ceil() as i32
    }

    /// The whole cells that the body needs to pass, upright.
    pub fn cells_tall(&self) -> i32 {
        self.hull.height.ceil() as i32
    }
}
