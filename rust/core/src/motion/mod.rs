//! How a character moves. The proof, the bot and the real player all call one function for each tick, in [`Motor`].

mod motor;
mod sliding_body;
mod steering;

pub use crate::abilities::Motion;
#[doc(hidden)]
pub use crate::controls::{Input, Senses};
pub use crate::released::{Buttons, Footing};
pub use motor::Motor;
pub(crate) use sliding_body::{SlidingBody, SpringTrigger};
pub(crate) use steering::{Choices, DIRECTIONS};
