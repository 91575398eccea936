//! The nodes that play on a map. The origin of each is the middle of its feet.

mod bot;
mod camera;
mod controls;
mod enemy;
mod goal;
mod look;
pub mod parts;
mod player;
mod spawn_point;

pub use camera::FootholdCamera;
pub use enemy::FootholdEnemy;
pub use goal::FootholdGoal;
pub use player::FootholdPlayer;
pub use spawn_point::SpawnPoint;

/// Physics layers 2 and 3. Tiles are on layer 1.
const PLAYER_LAYER: u32 = 1 << 1;
const ENEMY_LAYER: u32 = 1 << 2;
