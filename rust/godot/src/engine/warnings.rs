//! Logs warnings, unless the user has accepted them.

use godot::classes::Os;
use godot::prelude::*;

/// A map's warning has its seed's counts in it, and is the same warning whatever they are.
pub fn is_accepted(warning: &str, accepted: &PackedStringArray) -> bool {
    let wording =
        |text: &str| -> String { text.chars().filter(|letter| letter.is_alphabetic()).collect() };
    accepted.as_slice().iter().any(|other| wording(&other.to_string()) == wording(warning))
}

/// An adopted level makes a new map for each player, who can do nothing about a warning. So its release export logs none.
pub fn log_warning(warning: &str, accepted: &PackedStringArray, is_adopted: bool) {
    if !is_accepted(warning, accepted) && (!is_adopted || Os::singleton().is_debug_build()) {
        godot_warn!("{warning}");
    }
}
