//! Foothold's GDExtension. It converts between Godot and the core, and holds no level logic.
//!
//! Nodes do their work in `on_notification`, which still runs when a user's script defines `_ready`
//! or `_physics_process`. No object is left bound while a signal is emitted, since handlers call
//! back. Signals are connected to methods, since a connected closure makes the editor warn as it
//! closes.

mod actors;
#[cfg(feature = "editor")]
mod adoption;
mod applier;
mod assets;
mod background;
mod bot;
mod campaign;
mod catalog;
mod checker;
mod config;
mod dungeon;
#[cfg(feature = "editor")]
mod editor;
mod effects;
mod engine;
mod entry;
#[cfg(feature = "editor")]
mod files;
mod generator;
#[cfg(feature = "itest")]
mod itest;
mod learning;
mod resources;
mod scenes;
mod streamer;
mod tiles;
mod tools;
mod units;
