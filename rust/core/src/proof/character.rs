//! A jump profile, prepared for the proof.

use super::TAKEOFF_WINDOW;
use super::arcs::Arcs;
use crate::motion::Motor;
use crate::motion::sweep::Hull;
use crate::settings::JumpProfile;

/// Room kept around the body, in tiles: four times Godot's collision margin on 16 px tiles.
pub(super) const CLEARANCE: f64 = 0.02;
/// How far along its rounded end a capsule is trusted to stand, as a share of the radius.
/// It slips at 0.71, where the contact gets steeper than 45°.
const CAPSULE_GRIP: f64 = 0.35;

#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub profile: JumpProfile,
    pub motor: Motor,
    /// The same character with every arc shrunk by the safety margin.
    pub(super) weakened: Motor,
    /// Larger than the body where it can hit something, and smaller where it needs support.
    pub hull: Hull,
    pub(super) arcs: Arcs,
    /// The distance run within the take-off window.
    pub window: f64,
}

impl Character {
    /// The profile must be free of faults.
    pub fn new(profile: &JumpProfile) -> Self {
        let [width, height] = profile.body_size;
        let grip = width / 2.0 - profile.corner_radius() * (1.0 - CAPSULE_GRIP) - CLEARANCE;
        let motor = Motor::new(profile);
        Self {
            profile: profile.clone(),
            weakened: Motor::scaled(profile, profile.safety_margin),
            hull: Hull { half_width: width / 2.0 + CLEARANCE, height: height + CLEARANCE, grip },
            arcs: Arcs::new(profile, &motor),
            window: profile.run_speed * TAKEOFF_WINDOW,
            motor,
        }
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
