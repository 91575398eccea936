//! Works on a game's own scenes and nodes: measures them, places them and connects them.

pub mod measure;
pub mod placement;
pub mod roles;
pub mod springs;
pub mod wiring;
