//! The nodes that play on a map. The origin of each is the middle of its feet.

mod arena;
mod block;
mod camera;
mod camera_aim;
mod checkpoint;
mod collectible;
pub mod contact;
pub mod controls;
mod door;
mod enemy;
mod fall_zone;
mod falling_trap;
mod floor_settings;
mod goal;
mod hazard;
mod health;
mod ladder;
mod moving_platform;
mod obstacle;
mod overlap;
pub mod parts;
mod physics_layers;
mod player;
mod ramps;
mod spawn_point;
mod spring;
mod sprite;
mod stated_enemy;
pub mod timed;
mod trap_support;
mod walker;

pub use arena::FootholdBossArena;
#[cfg(feature = "editor")]
pub use block::has_own_look;
pub use camera::FootholdCamera;
pub use checkpoint::FootholdCheckpoint;
pub use collectible::FootholdCollectible;
pub use door::FootholdDoor;
pub use enemy::FootholdEnemy;
pub use fall_zone::FootholdFallZone;
pub use falling_trap::FootholdFallingTrap;
pub use goal::FootholdGoal;
pub use hazard::{FootholdHazard, HazardTags};
pub use health::HealthWatch;
pub use ladder::FootholdLadder;
pub use moving_platform::FootholdMovingPlatform;
pub use obstacle::{FootholdObstacle, HitHandler};
pub use physics_layers::PhysicsLayers;
pub use player::FootholdPlayer;
pub use spawn_point::SpawnPoint;
pub use spring::FootholdSpring;
pub use sprite::ART;
pub use stated_enemy::StatedEnemy;
pub use timed::{FootholdCrumblingPlatform, FootholdFerry, FootholdTimedHazard};
pub use walker::FootholdWalker;

/// Physics layers 2 and 3. The default tiles are on layer 1.
pub const PLAYER_LAYER: u32 = 1 << 1;
pub const ENEMY_LAYER: u32 = 1 << 2;
