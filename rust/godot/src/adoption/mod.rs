//! Works out how generated maps can take the place of a hand-made level, and makes the nodes for
//! that.

pub mod audit;
pub mod error;
pub mod findings;
pub mod observed;
pub mod setup;
