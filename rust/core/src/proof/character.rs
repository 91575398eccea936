//! A jump profile, prepared for the proof.

use super::TAKEOFF_WINDOW;
use super::arcs::Arcs;
use crate::grid::{Cell, Point};
use crate::motion::Motor;
use crate::motion::sweep::Hull;
use crate::settings::JumpProfile;

/// Room kept around the body, in tiles: four times Godot's collision margin on 16 px tiles.
pub(crate) const CLEARANCE: f64 = 0.02;
/// How far along its rounded end a capsule is trusted to stand, as a share of the radius.
/// It slips at 0.71, where the contact gets steeper than 45°.
const CAPSULE_GRIP: f64 = 0.35;
/// How near to the middle of a collectible's cell the body must come, in tiles.
const PICK_UP: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub profile: JumpProfile,
    /// What the logbook knows its profile by.
    pub(super) number: u64,
    pub motor: Motor,
    /// The same character with every arc shrunk by the safety margin.
    pub(super) weakened: Motor,
    /// Larger than the body where it can hit something, and smaller where it needs support.
    pub hull: Hull,
    pub(super) arcs: Arcs,
    /// The distance run within the take-off window.
    pub window: f64,
    /// The columns and rows that the game shows. A route avoids landings outside them.
    pub view: Option<[i32; 2]>,
    /// Whether a take-off window is only tried at some places, as release 0.1.0 did. Its saved maps may need that to open.
    pub samples_windows: bool,
}

impl Character {
    /// The profile must be free of faults.
    pub fn new(profile: &JumpProfile) -> Self {
        let [width, height] = profile.body_size;
        let grip = width / 2.0 - profile.corner_radius() * (1.0 - CAPSULE_GRIP) - CLEARANCE;
        let motor = Motor::new(profile);
        Self {
            profile: profile.clone(),
            number: super::logbook::number_of(profile),
            weakened: Motor::scaled(profile, profile.safety_margin),
            hull: Hull { half_width: width / 2.0 + CLEARANCE, height: height + CLEARANCE, grip },
            arcs: Arcs::new(profile, &motor),
            window: profile.run_speed * TAKEOFF_WINDOW,
            view: None,
            samples_windows: false,
            motor,
        }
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
        let (hull, middle) = (self.hull, Point::new(cell.feet().x, cell.feet().y - 0.5));
        (at.x - middle.x).abs() <= hull.grip + PICK_UP
            && (at.y - hull.height - PICK_UP..=at.y + PICK_UP).contains(&middle.y)
    }

    /// How far a safe jump gets that gains `rise`, as a share of a level one.
    pub fn reach_share(&self, rise: i32) -> f64 {
        let farthest = |rise: i32| self.arcs.farthest_safe(f64::from(rise)).unwrap_or(0.0);
        farthest(rise) / farthest(0)
    }

    /// The simulated height of a full jump without air jumps.
    pub fn first_height(&self) -> f64 {
        self.arcs.height(0)
    }

    /// The simulated height of a full jump with every air jump.
    pub fn peak_height(&self) -> f64 {
        self.arcs.height(self.profile.air_jumps)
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
