//! Measuring a character and baking levels: from a script, from the dock, or as a headless command.

mod bake;
pub mod child;
mod command;
pub mod measurer;
mod room;
