//! The entries of a campaign.

use foothold_core::AbilitySet;
use foothold_core::settings::StyleRules;
use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use crate::catalog::StageThemeProfile;
use crate::config::FootholdStyle;
use crate::resources::{MapBlueprint, show_limit};

/// Some stages of a `FootholdCampaign`, which get harder one by one.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdCampaignWorld {
    /// Its name, for your world map.
    #[export]
    pub world_name: GString,
    /// In the order of play.
    #[export]
    pub stages: Array<Option<Gd<FootholdCampaignStage>>>,
    base: Base<Resource>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StageKind {
    Generated,
    Dungeon,
    Scene,
}

/// One entry of a `FootholdCampaign`: a generated stage, a dungeon or a scene of your own.
///
/// What it does not set comes from the generator's config.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdCampaignStage {
    /// One of the `KIND_` constants.
    #[export(enum = (Stage = 0, Dungeon = 1, Scene = 2))]
    #[var(set)]
    pub kind: i64,
    /// Its look and its enemies. Empty is the applier's own theme.
    #[export]
    pub theme: Option<Gd<StageThemeProfile>>,
    /// A built-in style. A `custom_style`, here or in the generator's config, takes its place.
    #[export]
    #[init(val = "meadow".into())]
    pub style: GString,
    /// A style of your own.
    #[export]
    pub custom_style: Option<Gd<FootholdStyle>>,
    /// Its length in tiles.
    #[export]
    #[init(val = 160)]
    pub length_tiles: i64,
    /// Ends it in an arena, if the catalog has a boss.
    #[export]
    pub has_boss: bool,
    /// Those of the jump profile's `demanded_abilities` that it may ask for.
    #[export(flags = (AirJump = 1, Glide = 2, WallJump = 4, Dash = 8, Sprint = 16))]
    #[init(val = AbilitySet::ALL.bits())]
    pub demanded_abilities: i64,
    /// A dungeon's rooms.
    #[export]
    #[init(val = 8)]
    pub room_count: i64,
    /// A level of your own, with its own player. It ends at a `FootholdGoal`, or when its root
    /// emits a signal named `goal_reached`.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// Each number gives another map for the same place in the campaign.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    pub roll: i64,
    /// A map that is played in place of a generated one, as long as it holds for the jump.
    #[export]
    pub pinned: Option<Gd<MapBlueprint>>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for FootholdCampaignStage {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        show_limit(property);
        let name = property.property_name.to_string();
        if name == "style" {
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = (&StyleRules::PRESET_NAMES.join(",")).into();
        }
        let kind = self.stage_kind();
        let is_in_use = match name.as_str() {
            "style" | "custom_style" | "length_tiles" | "has_boss" | "pinned" => {
                kind == StageKind::Generated
            }
            "theme" | "demanded_abilities" | "roll" => kind != StageKind::Scene,
            "room_count" => kind == StageKind::Dungeon,
            "scene" => kind == StageKind::Scene,
            _ => true,
        };
        if !is_in_use {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }
}

#[godot_api]
impl FootholdCampaignStage {
    /// The `kind` of a generated stage.
    #[constant]
    const KIND_STAGE: i64 = 0;
    /// The `kind` of a side-view dungeon.
    #[constant]
    pub const KIND_DUNGEON: i64 = 1;
    /// The `kind` of a level of your own.
    #[constant]
    pub const KIND_SCENE: i64 = 2;

    #[func]
    fn set_kind(&mut self, kind: i64) {
        self.kind = kind;
        self.base_mut().notify_property_list_changed();
    }
}

impl FootholdCampaignStage {
    pub fn stage_kind(&self) -> StageKind {
        match self.kind {
            Self::KIND_DUNGEON => StageKind::Dungeon,
            Self::KIND_SCENE => StageKind::Scene,
            _ => StageKind::Generated,
        }
    }
}
