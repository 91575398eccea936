//! The core's jump profile and blueprints as Godot resources.

pub mod blueprint;
#[cfg(feature = "editor")]
mod description;
pub mod dungeon_blueprint;
mod jump_profile;
mod own;
mod places;

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

pub use blueprint::MapBlueprint;
#[cfg(feature = "editor")]
pub use description::describe_jump;
pub use dungeon_blueprint::FootholdDungeonBlueprint;
pub use jump_profile::JumpProfile;
pub use own::Own;
pub use places::Place;

/// Why a resource holds no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BlueprintError {
    #[error("the map could not be opened: {reason}")]
    UnreadableStage { reason: foothold_core::Error },
    #[error(
        "the map is an empty MapBlueprint: get one from MapGenerator.generate() or MapBlueprint.from_json()"
    )]
    EmptyStage,
    #[error("the dungeon could not be opened: {reason}")]
    UnreadableDungeon { reason: foothold_core::Error },
    #[error(
        "the dungeon is an empty FootholdDungeonBlueprint: get one from FootholdDungeon.generate() or from_json()"
    )]
    EmptyDungeon,
    #[error("it is no blueprint: pass what generate() gave")]
    NotABlueprint,
}

/// Gives a numeric setting the Inspector range that the core accepts.
pub fn show_limit(property: &mut PropertyInfo) {
    if let Some(limit) = foothold_core::settings::limit_of(&property.property_name.to_string()) {
        let min = limit.special.iter().map(|(value, _)| *value).fold(limit.min, f64::min);
        let step = if property.variant_type == VariantType::INT { 1.0 } else { 0.001 };
        property.hint_info.hint = PropertyHint::RANGE;
        property.hint_info.hint_string = GString::from(&format!("{min},{},{step}", limit.max));
    }
}

/// Saved text that could not be loaded. It is kept so that saving again loses nothing.
pub struct UnreadableText {
    pub text: GString,
    pub reason: foothold_core::Error,
}

/// Reads the text of a saved blueprint of some `class`. An empty text gives None.
pub fn reopen<T>(
    text: GString,
    class: &str,
    read: fn(&[u8]) -> Result<T, foothold_core::Error>,
) -> Result<Option<Arc<T>>, UnreadableText> {
    match read(text.to_string().as_bytes()) {
        Ok(map) => Ok(Some(Arc::new(map))),
        Err(_) if text.is_empty() => Ok(None),
        Err(reason) => {
            godot_error!("a saved {class} can't be opened: {reason}");
            Err(UnreadableText { text, reason })
        }
    }
}
