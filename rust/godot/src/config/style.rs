use foothold_core::learning::Learned;
use foothold_core::settings::{StyleRules, Terrain};
use foothold_core::{JumpInTiles, Style};
use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::FootholdBeat;
use super::examples::learned_from;
use crate::background::own_generator;
use crate::engine::{notifying_setters, relay_changes};
use crate::resources::JumpProfile;

/// All that makes a style: the lie of its land, and its beats. Set it as a `MapGenerationConfig`'s
/// `custom_style`.
///
/// A new one is the style "meadow". `preset()` gives the other built-in ones, and `learn()` fits one
/// to your levels.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct FootholdStyle {
    /// What reports call it.
    #[export]
    #[var(set)]
    style_name: GString,
    /// Whether the stage is a tower of storeys. The settings of the land then have no effect.
    #[export_group(name = "Shape")]
    #[export]
    #[var(set)]
    climbs: bool,
    /// Whether the route winds up and down through all of `height_range_tiles`, by keeps, towers and shafts.
    #[export]
    #[var(set)]
    winds: bool,
    /// Whether rock covers the whole stage.
    #[export]
    #[var(set)]
    has_ceiling: bool,
    /// Whether the ground is thin and has air under it.
    #[export]
    #[var(set)]
    floats: bool,
    /// The share of the columns that should have no floor, at the default `pit_density`.
    #[export_group(name = "Land")]
    #[export]
    #[var(set)]
    openness: f64,
    /// The least and the greatest gap of a trail, as shares of the longest safe jump.
    #[export]
    #[var(set)]
    gaps: Vector2,
    /// The least and the greatest step of a trail, as shares of the highest safe jump.
    #[export]
    #[var(set)]
    rises: Vector2,
    /// The shortest and the longest floor of a trail, in lengths of the longest safe jump.
    #[export]
    #[var(set)]
    floor_lengths: Vector2,
    /// The share of a trail's floors between two gaps that hang in the air.
    #[export]
    #[var(set)]
    floating_share: f64,
    /// About the rows from the lowest ground to the highest.
    #[export]
    #[var(set)]
    height_range_tiles: i64,
    /// Whether open ground gets spikes, gimmicks and falling traps.
    #[export_group(name = "Contents")]
    #[export]
    #[var(set)]
    has_obstacles: bool,
    /// Multiplies the config's `spawn_density`.
    #[export]
    #[var(set)]
    enemy_scale: f64,
    /// The config's `encounter_density` counts as at least this.
    #[export]
    #[var(set)]
    least_encounter_density: f64,
    /// Multiplies the number of figures and arcs of collectibles.
    #[export]
    #[var(set)]
    collectible_scale: f64,
    /// The greatest share of the columns that goes to ideas and landmarks. The rest is open ground.
    #[export_group(name = "Beats")]
    #[export]
    #[var(set)]
    set_piece_share: f64,
    /// The weight of each built-in beat, by its name. One that is not listed has none.
    #[export]
    #[var(set)]
    beat_weights: VarDictionary,
    /// Beats of your own.
    #[export]
    #[var(set)]
    beats: Array<Option<Gd<FootholdBeat>>>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for FootholdStyle {
    fn init(base: Base<Resource>) -> Self {
        Self::of(&Style::default().into(), base)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if let Some(limit) = StyleRules::limit_of(&property.property_name.to_string()) {
            let step = if property.variant_type == VariantType::INT { 1.0 } else { 0.01 };
            property.hint_info.hint = PropertyHint::RANGE;
            property.hint_info.hint_string =
                GString::from(&format!("{},{},{step}", limit.min, limit.max));
        }
    }
}

notifying_setters!(FootholdStyle {
    set_style_name => style_name: GString,
    set_climbs => climbs: bool,
    set_winds => winds: bool,
    set_has_ceiling => has_ceiling: bool,
    set_floats => floats: bool,
    set_openness => openness: f64,
    set_gaps => gaps: Vector2,
    set_rises => rises: Vector2,
    set_floor_lengths => floor_lengths: Vector2,
    set_floating_share => floating_share: f64,
    set_height_range_tiles => height_range_tiles: i64,
    set_has_obstacles => has_obstacles: bool,
    set_enemy_scale => enemy_scale: f64,
    set_least_encounter_density => least_encounter_density: f64,
    set_collectible_scale => collectible_scale: f64,
    set_set_piece_share => set_piece_share: f64,
    set_beat_weights => beat_weights: VarDictionary,
    set_beats => beats: Array<Option<Gd<FootholdBeat>>>,
});

#[godot_api(secondary)]
impl FootholdStyle {
    /// A copy of one of `MapGenerationConfig.get_style_names()`. Null, with an error, for another name.
    #[func]
    fn preset(name: String) -> Option<Gd<Self>> {
        reported(StyleRules::preset(&name))
    }

    /// A style whose stages are like some levels, for the character that plays those. Each level is a
    /// Node, a PackedScene, a `MapBlueprint`, or a String in the text form. `legend` maps another
    /// tool's characters to ours, as in `X=#,-=.`. Null, with an error, if there is too little to learn from.
    #[func]
    fn learn(
        levels: AnyArray,
        profile: Option<Gd<JumpProfile>>,
        #[opt(default = "")] legend: GString,
    ) -> Option<Gd<Self>> {
        let movement = profile.unwrap_or_else(JumpProfile::new_gd).bind().to_core();
        let levels: Vec<Variant> = levels.iter_shared().collect();
        let learned = learned_from(&levels, &movement, &legend.to_string());
        if let Some(warning) = learned.as_ref().ok().and_then(Learned::warning) {
            godot_warn!("{warning}");
        }
        reported(learned.map(|learned| learned.style))
    }

    /// Reads what `to_json()` or `foothold learn` wrote. Null, with an error, if it can't.
    #[func]
    fn from_json(text: String) -> Option<Gd<Self>> {
        reported(StyleRules::from_json(text.as_bytes()))
    }

    /// The text that the command line's `--style` takes. Beats with a script are sketched for
    /// `profile`, which may be null for the default jump.
    #[func]
    fn to_json(&self, profile: Option<Gd<JumpProfile>>) -> String {
        let movement = profile.unwrap_or_else(JumpProfile::new_gd).bind().to_core();
        self.to_core(&|| own_generator().jump_in_tiles(&movement, None).ok()).to_json()
    }
}

fn reported(style: Result<StyleRules, impl std::fmt::Display>) -> Option<Gd<FootholdStyle>> {
    style
        .inspect_err(|error| godot_error!("{error}"))
        .ok()
        .map(|style| FootholdStyle::from_core(&style))
}

/// Anything but a number becomes NaN, which the core then refuses.
pub(super) fn number_in(value: &Variant) -> f64 {
    value.try_to().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64)).unwrap_or(f64::NAN)
}

impl FootholdStyle {
    pub fn from_core(style: &StyleRules) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::of(style, base))
    }

    fn of(style: &StyleRules, base: Base<Resource>) -> Self {
        let terrain = &style.terrain;
        let vector = |pair: [f64; 2]| Vector2::from_array(pair.map(|share| share as f32));
        let mut beat_weights = VarDictionary::new();
        for (name, weight) in &style.beat_weights {
            beat_weights.set(name.as_str(), *weight);
        }
        Self {
            style_name: GString::from(&style.name),
            climbs: style.climbs,
            winds: style.winds,
            has_ceiling: style.has_ceiling,
            floats: style.floats,
            has_obstacles: style.has_obstacles,
            enemy_scale: style.enemy_scale,
            least_encounter_density: style.least_encounter_density,
            collectible_scale: style.collectible_scale,
            floating_share: terrain.floating_share,
            height_range_tiles: terrain.height_range_tiles,
            openness: terrain.openness,
            set_piece_share: terrain.set_piece_share,
            floor_lengths: vector(terrain.floor_lengths),
            gaps: vector(terrain.gaps),
            rises: vector(terrain.rises),
            beat_weights,
            beats: style.own_beats.iter().map(|beat| Some(FootholdBeat::from_core(beat))).collect(),
            base,
        }
    }

    /// `jump` is asked for only by a beat that has a script.
    pub fn to_core(&self, jump: &dyn Fn() -> Option<JumpInTiles>) -> StyleRules {
        // A Vector2 has too few digits to hold 0.1.
        let pair = |vector: Vector2| {
            vector.to_array().map(|share| (f64::from(share) * 1000.0).round() / 1000.0)
        };
        let mut terrain = Terrain::default();
        terrain.floating_share = self.floating_share;
        terrain.height_range_tiles = self.height_range_tiles;
        terrain.openness = self.openness;
        terrain.set_piece_share = self.set_piece_share;
        terrain.floor_lengths = pair(self.floor_lengths);
        terrain.gaps = pair(self.gaps);
        terrain.rises = pair(self.rises);
        let mut style = StyleRules::default();
        style.name = self.style_name.to_string();
        style.terrain = terrain;
        style.climbs = self.climbs;
        style.winds = self.winds;
        style.has_ceiling = self.has_ceiling;
        style.floats = self.floats;
        style.has_obstacles = self.has_obstacles;
        style.enemy_scale = self.enemy_scale;
        style.least_encounter_density = self.least_encounter_density;
        style.collectible_scale = self.collectible_scale;
        style.beat_weights = self
            .beat_weights
            .iter_shared()
            .map(|(name, weight)| (name.to_string(), number_in(&weight)))
            .collect();
        for (index, beat) in self.beats.iter_shared().enumerate() {
            let Some(beat) = beat else { continue };
            relay_changes(beat.clone().upcast(), &self.base());
            style.own_beats.push(FootholdBeat::to_core(&beat, index, jump));
        }
        style
    }
}
