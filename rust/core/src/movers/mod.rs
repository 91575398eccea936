//! What moves by a schedule. The engine's nodes and the bot's foresight both get their positions from here.

mod attack;
mod falling_trap;
pub mod gait;
mod patrol;
mod platform;

pub use attack::{Attack, AttackPhase, Attacker, Clearance, Shot};
pub use falling_trap::{FallingTrap, TrapPhase};
pub use patrol::Patrol;
pub use platform::Shuttle;
