//! What moves by a schedule. The engine's nodes and the bot's foresight both get their positions from here.

mod attack;
mod crumbling;
mod falling_trap;
pub mod gait;
mod pace;
mod patrol;
mod platform;
mod pulse;
mod shipped;

pub use attack::{Attack, AttackPhase, Attacker, Clearance, Shot};
pub use crumbling::Crumbling;
pub use falling_trap::{FallingTrap, TrapPhase};
pub use pace::{EnemyBounds, Pace};
pub use patrol::Patrol;
pub use platform::Shuttle;
pub use pulse::Pulse;
pub(crate) use shipped::{Patroller, SHIPPED_ENEMIES};
