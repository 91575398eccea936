//! Measuring, adopting, playing, checking and baking: from a script, from the dock, or as a headless command.

mod action_search;
pub mod adopt;
mod bake;
mod check;
pub mod child;
mod command;
pub mod measurer;
mod play;
mod probe;
mod reports;
mod running;
mod test_room;
