use std::collections::BTreeMap;

use godot::prelude::*;

use super::listing::Listing;
use super::shipped::{ENEMIES, LOOKS};
use crate::engine::{notifying_setters, string_array};

/// The look of a stage: which of a catalog's entries it uses, its sky, and its mix of enemies.
///
/// Start from `StageThemeProfile.preset("temple")`, or make your own for your tags.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct StageThemeProfile {
    /// Its name, for your HUD and for warnings.
    #[export]
    #[var(set)]
    stage_name: GString,
    /// It uses the entries that have one of these tags, and those that have none. Empty uses all.
    /// The name of a preset also picks the default art for the slots that the catalog leaves empty.
    #[export]
    #[var(set)]
    filter_tags: PackedStringArray,
    /// Multiplies the colours of the sky and the backgrounds.
    #[export]
    #[var(set)]
    #[init(val = Color::WHITE)]
    sky_tint: Color,
    /// Multiplies the weights of enemies: each key is an entry's name or tag. The default enemies
    /// are "wolf", "bat", "shambler", "hopper", "ghost" and "spider".
    #[export]
    #[var(set)]
    enemy_weights: VarDictionary,
    base: Base<Resource>,
}

notifying_setters!(StageThemeProfile {
    set_stage_name => stage_name: GString,
    set_filter_tags => filter_tags: PackedStringArray,
    set_sky_tint => sky_tint: Color,
    set_enemy_weights => enemy_weights: VarDictionary,
});

#[godot_api(secondary)]
impl StageThemeProfile {
    /// A new copy of a preset, or null if `name` is not one of `get_preset_names()`.
    #[func]
    pub fn preset(name: GString) -> Option<Gd<Self>> {
        let Some(look) = LOOKS.iter().find(|look| name == look.name) else {
            godot_error!(
                "there is no theme preset \"{name}\": use one of {}",
                LOOKS.map(|look| look.name).join(", ")
            );
            return None;
        };
        Some(Gd::from_init_fn(|base| Self {
            stage_name: look.stage_name.into(),
            filter_tags: string_array([look.name]),
            sky_tint: look.sky_tint,
            enemy_weights: ENEMIES
                .iter()
                .zip(look.enemy_weights)
                .map(|(enemy, weight)| (enemy.0.to_variant(), weight.to_variant()))
                .collect(),
            base,
        }))
    }

    /// `village`, `temple`, `valley`, `cellar` and `graveyard`.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        string_array(LOOKS.map(|look| look.name))
    }
}

impl StageThemeProfile {
    /// One that uses the entries with a tag.
    pub fn of_tag(tag: &GString) -> Gd<Self> {
        let mut theme = Self::new_gd();
        theme.bind_mut().stage_name = tag.capitalize();
        theme.bind_mut().filter_tags = [tag.clone()].into();
        theme
    }
}

/// A theme's values. Tags and names are compared in lower case.
#[derive(Clone, Debug, PartialEq)]
pub struct ThemeSettings {
    pub label: String,
    pub tags: Vec<String>,
    pub sky_tint: Color,
    /// A weight that is not a number from 0 up is None.
    pub enemy_weights: BTreeMap<String, Option<f64>>,
    /// Whether no theme is assigned. The default weights then apply to the addon's enemies alone.
    is_implied: bool,
}

impl ThemeSettings {
    pub fn of(profile: Option<&Gd<StageThemeProfile>>) -> Self {
        let Some(profile) = profile.map(Gd::bind) else {
            let weights = ENEMIES
                .iter()
                .zip(LOOKS[0].enemy_weights)
                .map(|(enemy, weight)| (enemy.0.into(), Some(weight)));
            return Self {
                label: String::new(),
                tags: Vec::new(),
                sky_tint: Color::WHITE,
                enemy_weights: weights.collect(),
                is_implied: true,
            };
        };
        let weight = |value: Variant| {
            value.try_to_relaxed::<f64>().ok().filter(|weight| weight.is_finite() && *weight >= 0.0)
        };
        Self {
            label: if profile.stage_name.is_empty() {
                "the theme".into()
            } else {
                format!("the theme \"{}\"", profile.stage_name)
            },
            tags: profile
                .filter_tags
                .as_slice()
                .iter()
                .map(|tag| plain(&tag.to_string()))
                .filter(|tag| !tag.is_empty())
                .collect(),
            sky_tint: profile.sky_tint,
            enemy_weights: profile
                .enemy_weights
                .iter_shared()
                .map(|(key, value)| (plain(&key.to_string()), weight(value)))
                .collect(),
            is_implied: false,
        }
    }

    /// Which of the addon's looks fills the empty slots.
    pub fn look(&self) -> usize {
        self.tags.iter().find_map(|tag| LOOKS.iter().position(|look| look.name == tag)).unwrap_or(0)
    }

    pub fn enemy_factor(&self, enemy: &Listing) -> f64 {
        let applies =
            |key: &str| !(self.is_implied && enemy.label.is_some()) && is_called(enemy, key);
        self.enemy_weights
            .iter()
            .filter(|(key, _)| applies(key))
            .filter_map(|(_, weight)| *weight)
            .product()
    }
}

pub fn has_tag(listing: &Listing, tag: &str) -> bool {
    listing.tags.iter().any(|own| plain(own) == tag)
}

/// Whether an entry may be used together with one that has these tags.
pub fn goes_with(listing: &Listing, tags: &[String]) -> bool {
    listing.tags.is_empty()
        || tags.is_empty()
        || tags.iter().any(|tag| has_tag(listing, &plain(tag)))
}

pub fn is_called(listing: &Listing, key: &str) -> bool {
    plain(&listing.name) == key || has_tag(listing, key)
}

fn plain(name: &str) -> String {
    name.trim().to_lowercase()
}
