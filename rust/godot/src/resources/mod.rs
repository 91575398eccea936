//! The core's settings and blueprints as Godot resources.

/// Defines setters that emit `changed`, so that node warnings follow an edit at once.
macro_rules! notifying_setters {
    ($class:ident { $($setter:ident => $field:ident: $kind:ty,)* }) => {
        #[godot_api]
        impl $class {
            $(
                #[func]
                fn $setter(&mut self, value: $kind) {
                    self.$field = value;
                    self.base_mut().emit_changed();
                }
            )*
        }
    };
}

pub(crate) use notifying_setters;

pub mod blueprint;
mod config;
mod jump_profile;
mod own;
mod piece;
mod places;

pub use blueprint::MapBlueprint;
pub use config::MapGenerationConfig;
pub use jump_profile::JumpProfile;
pub use own::{Own, relay_changes, replace_watched};
pub use piece::FootholdPiece;
pub use places::Place;

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

/// Gives a numeric setting the Inspector range that the core accepts.
pub fn show_limit(property: &mut PropertyInfo) {
    if let Some(limit) = foothold_core::settings::limit_of(&property.property_name.to_string()) {
        let min = limit.special.iter().map(|(value, _)| *value).fold(limit.min, f64::min);
        let step = if property.variant_type == VariantType::INT { 1.0 } else { 0.001 };
        property.hint_info.hint = PropertyHint::RANGE;
        property.hint_info.hint_string = GString::from(&format!("{min},{},{step}", limit.max));
    }
}

/// What a saved blueprint holds. If it can't be read, its text and the reason, so that saving again loses nothing.
pub fn reopened<T>(
    text: GString,
    class: &str,
    read: fn(&[u8]) -> Result<T, foothold_core::Error>,
) -> (Option<Arc<T>>, Option<(GString, String)>) {
    match read(text.to_string().as_bytes()) {
        Ok(map) => (Some(Arc::new(map)), None),
        Err(_) if text.is_empty() => (None, None),
        Err(error) => {
            godot_error!("a saved {class} can't be opened: {error}");
            (None, Some((text, error.to_string())))
        }
    }
}
