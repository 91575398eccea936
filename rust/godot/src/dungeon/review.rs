//! What the editor and the log say about a dungeon's settings.

use crate::background::own_generator;
use foothold_core::dungeon::Role;
use godot::prelude::*;

use super::FootholdDungeon;
use super::drops::weight_of;
use super::warning::DungeonWarning;
use crate::engine::string_array;

/// The settings that the editor's warnings were last made for. They are kept as text, since a NaN
/// among them would differ from itself.
#[derive(Default, PartialEq)]
pub struct SettingsReview(String);

impl SettingsReview {
    pub fn of(dungeon: &FootholdDungeon) -> Self {
        let has_applier = dungeon.get_applier().is_some();
        Self(format!(
            "{:?} {} {has_applier} {:?}",
            dungeon.request(),
            dungeon.generate_on_ready,
            play_warnings(dungeon)
        ))
    }
}

pub fn configuration_warnings(dungeon: &FootholdDungeon) -> PackedStringArray {
    let reviewed = dungeon.request().and_then(|request| {
        // The applier has a warning of its own for a catalog that can't be used.
        let missing = dungeon.supplies().unwrap_or_default().missing_kinds;
        Ok(own_generator().review_dungeon(&request.config, &request.profile, &missing)?)
    });
    let mut lines = match reviewed {
        Ok(warnings) => string_array(warnings),
        Err(error) => string_array([error]),
    };
    let is_idle = dungeon.generate_on_ready && dungeon.get_applier().is_none();
    let warnings =
        is_idle.then_some(DungeonWarning::NoApplier).into_iter().chain(play_warnings(dungeon));
    lines.extend_array(&string_array(warnings));
    lines
}

/// What is wrong in the settings for play.
pub fn play_warnings(dungeon: &FootholdDungeon) -> Vec<DungeonWarning> {
    let mut warnings = Vec::new();
    for (name, chance) in [
        ("drop_chance", dungeon.drop_chance),
        ("obstacle_drop_chance", dungeon.obstacle_drop_chance),
    ] {
        if !(0.0..=1.0).contains(&chance) {
            warnings.push(DungeonWarning::ChanceOutOfRange { name, chance });
        }
    }
    if dungeon.obstacle_hits < 1 {
        warnings.push(DungeonWarning::TooFewHits { hits: dungeon.obstacle_hits });
    }
    let mut ignore = |name, key: Variant, remedy| {
        warnings.push(DungeonWarning::IgnoredEntry { name, key: key.to_string(), remedy });
    };
    for (key, scene) in dungeon.enemy_scenes.iter_shared() {
        if Role::named(&key.to_string()).is_err() || scene.try_to::<Gd<PackedScene>>().is_err() {
            ignore("enemy_scenes", key, "give melee, ranged, charge or boss a PackedScene");
        }
    }
    for (key, weight) in dungeon.drop_table.iter_shared() {
        if weight_of(&weight).is_none() {
            ignore("drop_table", key, "give it a number from 0 up");
        }
    }
    for (key, look) in dungeon.drop_looks.iter_shared() {
        if !is_a_look(&look) {
            ignore("drop_looks", key, "give it a PackedScene, a Texture2D or SpriteFrames");
        }
    }
    warnings
}

fn is_a_look(value: &Variant) -> bool {
    let Ok(look) = value.try_to::<Gd<Resource>>() else { return false };
    ["PackedScene", "Texture2D", "SpriteFrames"].iter().any(|class| look.is_class(*class))
}
