//! Logs warnings, unless the user has accepted them.

use std::fmt::Display;

use godot::classes::{Engine, Os};
use godot::prelude::*;

/// Something that was left out or done another way. It does not stop the work.
pub trait Warning: Display {
    /// What `accepted_warnings` lists it as: its kind in snake_case, followed by a colon and a name
    /// if it is about one named thing. Scenes save ids, so an id must never change.
    fn id(&self) -> String;

    fn is_accepted(&self, accepted: &PackedStringArray) -> bool {
        let id = self.id();
        accepted.as_slice().iter().any(|listed| is_same_id(&listed.to_string(), &id))
    }
}

/// A warning of the core about a map or its settings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{0}")]
pub struct CoreWarning(String);

impl CoreWarning {
    pub fn all(warnings: &[String]) -> impl Iterator<Item = Self> {
        warnings.iter().cloned().map(Self)
    }
}

impl Warning for CoreWarning {
    fn id(&self) -> String {
        self.0.clone()
    }
}

/// The core's warnings have no ids, so their text stands in. That has the counts of one seed in it,
/// so only its letters are compared. Real ids have no spaces, and are compared exactly.
fn is_same_id(listed: &str, id: &str) -> bool {
    let is_core_text = id.split(':').next().is_some_and(|kind| kind.contains(' '));
    let wording =
        |text: &str| -> String { text.chars().filter(|letter| letter.is_alphabetic()).collect() };
    if is_core_text { wording(listed) == wording(id) } else { listed == id }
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

impl Warning for TickRateWarning {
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
pub fn log_warning(warning: &impl Warning, accepted: &PackedStringArray, is_adopted: bool) {
    if !warning.is_accepted(accepted) && (!is_adopted || Os::singleton().is_debug_build()) {
        godot_warn!("{warning}");
    }
}
