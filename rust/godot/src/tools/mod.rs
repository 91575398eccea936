//! Measuring, adopting, playing, checking and baking: from a script, from the dock, or as a
//! headless command.
//!
//! All of it needs Godot's editor program, which loads the editor's library. So the game's library
//! has only the three classes that scripts and scenes can name, and those report `NeedsEditor`.

#[cfg(feature = "editor")]
mod action_search;
#[cfg(feature = "editor")]
mod adopt;
#[cfg(feature = "editor")]
mod bake;
mod baker;
#[cfg(feature = "editor")]
mod check;
#[cfg(feature = "editor")]
pub mod child;
#[cfg(feature = "editor")]
mod command;
mod command_scene;
#[cfg(feature = "editor")]
pub mod enemy_measuring;
#[cfg(feature = "editor")]
mod enemy_room;
#[cfg(feature = "editor")]
mod floor_settings;
#[cfg(feature = "editor")]
mod level_args;
pub mod measurer;
mod needs_editor;
#[cfg(feature = "editor")]
mod play;
#[cfg(feature = "editor")]
mod probe;
#[cfg(feature = "editor")]
mod reports;
#[cfg(feature = "editor")]
mod room_fixtures;
#[cfg(feature = "editor")]
mod running;
#[cfg(feature = "editor")]
mod test_room;
#[cfg(feature = "editor")]
mod test_room_error;
#[cfg(feature = "editor")]
mod tour;
#[cfg(feature = "editor")]
pub mod trial;
