//! Lets generated maps take the place of a hand-made level, in that level's own scene.

pub mod audit;
pub mod findings;
mod level;
pub mod observed;
mod rules;
pub mod setup;
pub mod wiring;

pub use level::FootholdAdoptedLevel;
pub use rules::{RULES, add_rules};
