//! How a character moves. [`Motor::tick`] is the one function that both the proof and the real player call.

mod motor;
mod steering;
pub(crate) mod sweep;

pub use motor::{Buttons, Footing, Motion, Motor};
