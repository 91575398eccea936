//! Logs warnings, unless the user has accepted them.

use std::fmt::Display;

pub use foothold_core::Warning as CoreWarning;
use godot::classes::{Engine, Os};
use godot::prelude::*;

/// Something that was left out or done another way. It does not stop the work.
pub trait Advisory: Display {
    /// What `accepted_warnings` lists it as: its kind in snake_case, followed by a colon and a name
    /// if it is about one named thing. Scenes save ids, so an id must never change.
    fn id(&self) -> String;

    fn is_accepted(&self, accepted: &PackedStringArray) -> bool {
        accepted.contains(&self.id())
    }
}

impl Advisory for CoreWarning {
    fn id(&self) -> String {
        CoreWarning::id(self)
    }
}

/// A map is proven at another rate than physics runs at.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "the map is proven at ticks_per_second {proven}, but physics runs at {actual}: generate it again with ticks_per_second 0, or change the project's rate"
)]
pub struct TickRateWarning {
    proven: i64,
    actual: i64,
}

impl Advisory for TickRateWarning {
    fn id(&self) -> String {
        "tick_rate".into()
    }
}

pub fn tick_rate_warning(proven: i64) -> Option<TickRateWarning> {
    let actual = i64::from(Engine::singleton().get_physics_ticks_per_second());
    (proven != actual).then_some(TickRateWarning { proven, actual })
}

/// An adopted level makes a new map for each player, who can do nothing about a warning.
/// So a release export logs no warning for such a level.
pub fn log_warning(warning: &impl Advisory, accepted: &PackedStringArray, is_adopted: bool) {
    if !warning.is_accepted(accepted) && (!is_adopted || Os::singleton().is_debug_build()) {
        godot_warn!("{warning} (id: {})", warning.id());
    }
}
