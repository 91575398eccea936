use crate::background::own_generator;
use foothold_core::settings::{StageConfig, StyleRules, WEIGHT};
use foothold_core::{GenerationConfig, Movement, Style, beat_weights};
use godot::classes::{Curve, IResource};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::style::number_in;
use super::{FootholdPiece, FootholdStyle};
use crate::engine::{notifying_setters, relay_changes, string_array};
use crate::resources::JumpProfile;

/// The Inspector has a slider for each beat, under this prefix.
const SLIDER: &str = "weights/";
/// The points at which a curve is read.
const CURVE_POINTS: i32 = 65;

/// What kind of stage a `MapGenerator` makes.
///
/// Ranges are wishes that the jump caps: one that the character can't manage is narrowed, with a
/// warning if you had set it.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct MapGenerationConfig {
    /// The stage's length in tiles, from 24 to 30,000. For the style "tower" it is the height.
    #[export]
    #[var(set)]
    length_tiles: i64,
    /// A built-in style: "meadow", "cavern", "sky", "ruins", "plain", "tower", "castle" or "chasm".
    #[export]
    #[var(set)]
    style: GString,
    /// A style of your own, which takes the place of `style`.
    #[export]
    #[var(set)]
    custom_style: Option<Gd<FootholdStyle>>,
    /// Sets take-off windows, landing widths, hazards and enemies. From 0.5 on, some jumps ask for
    /// all of the safe reach.
    #[export]
    #[var(set)]
    difficulty: f64,
    /// Multiplies `difficulty` along the stage, from the start at its left end to the goal at its
    /// right.
    #[export]
    #[var(set)]
    difficulty_curve: Option<Gd<Curve>>,
    /// The columns and rows that your game shows around the player. No landing is outside them.
    #[export]
    #[var(set)]
    view_size_tiles: Vector2i,
    /// Stretches that you drew.
    #[export]
    #[var(set)]
    pieces: Array<Option<Gd<FootholdPiece>>>,
    /// Weights by beat name, in place of the style's. The Inspector shows them as sliders.
    #[var(set, usage_flags = [STORAGE])]
    beat_weights: VarDictionary,
    /// Noise cycles a tile. Higher is bumpier.
    #[export_group(name = "Ground")]
    #[export]
    #[var(set)]
    terrain_frequency: f64,
    /// How far the hills go up and down, in tiles.
    #[export]
    #[var(set)]
    terrain_amplitude: f64,
    /// Scales how many pits there are. Above the default some are certain: 1 is at least a pit for
    /// every 20 tiles, as far as they fit.
    #[export]
    #[var(set)]
    pit_density: f64,
    /// Scales the weights of cliffs, towers and shafts. Above the default some are certain: 1 is at
    /// least one for every 36 tiles, as far as they fit.
    #[export]
    #[var(set)]
    cliff_density: f64,
    /// How many of the steps and hills become ramps, and how often beats are built on slopes. Only
    /// the ramps that the catalog has are used.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    slope_density: f64,
    /// Columns left of the start.
    #[export]
    #[var(set)]
    start_margin_tiles: i64,
    /// Columns right of the goal.
    #[export]
    #[var(set)]
    goal_margin_tiles: i64,
    /// How much open ground has platforms. At 0.5, that is 0.3 of the intro, 0.6 of the middle and
    /// 0.4 of the run-up.
    #[export_group(name = "Platforms")]
    #[export]
    #[var(set)]
    platform_density: f64,
    /// The fewest empty cells between two platforms of a run.
    #[export]
    #[var(set)]
    min_platform_gap_tiles: i64,
    /// The most empty cells between two platforms of a run. The jump may narrow it.
    #[export]
    #[var(set)]
    max_platform_gap_tiles: i64,
    /// The narrowest platform, in tiles.
    #[export]
    #[var(set)]
    min_platform_width_tiles: i64,
    /// The widest platform, in tiles.
    #[export]
    #[var(set)]
    max_platform_width_tiles: i64,
    /// The least height of a platform above the highest ground under it, in tiles.
    #[export]
    #[var(set)]
    min_platform_height_tiles: i64,
    /// The greatest such height. The jump may narrow it. Stairs start within the range and climb
    /// on.
    #[export]
    #[var(set)]
    max_platform_height_tiles: i64,
    /// 1 is a spawn point for every `min_spawn_spacing_tiles`.
    #[export_group(name = "Enemies")]
    #[export]
    #[var(set)]
    spawn_density: f64,
    /// The least distance between two spawn points, in columns.
    #[export]
    #[var(set)]
    min_spawn_spacing_tiles: i64,
    /// The most spawn points in a map. 0 is no cap.
    #[export]
    #[var(set)]
    max_spawn_per_map: i64,
    /// How many of the spawn points are encounters: enemies that are staged together with the
    /// terrain, often several at a point. With 0 each point has one enemy.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    encounter_density: f64,
    /// Ends the stage in an arena with a boss. It takes the last 24 tiles before the goal.
    #[export]
    #[var(set)]
    include_boss_room: bool,
    /// 1 is a prop for every 4 tiles, as far as they fit.
    #[export_group(name = "Props and Gimmicks")]
    #[export]
    #[var(set)]
    prop_density: f64,
    /// Scales the number of spikes, moving platforms, falling traps, checkpoints, collectibles and
    /// your own gimmicks.
    #[export]
    #[var(set)]
    gimmick_density: f64,
    /// How many beats have to be timed, such as ferries, crumbling platforms and jets of fire. 1 is
    /// one for every 30 tiles, as far as they fit. The route needs them.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    timed_density: f64,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for MapGenerationConfig {
    fn init(base: Base<Resource>) -> Self {
        let config = GenerationConfig::default();
        Self {
            length_tiles: config.length_tiles,
            style: config.style.name().into(),
            custom_style: None,
            difficulty: config.difficulty,
            difficulty_curve: None,
            view_size_tiles: Vector2i::from_array(config.view_size_tiles.map(|tiles| tiles as i32)),
            pieces: Array::new(),
            beat_weights: VarDictionary::new(),
            terrain_frequency: config.terrain_frequency,
            terrain_amplitude: config.terrain_amplitude,
            pit_density: config.pit_density,
            cliff_density: config.cliff_density,
            slope_density: 0.0,
            encounter_density: 0.0,
            timed_density: 0.0,
            start_margin_tiles: config.start_margin_tiles,
            goal_margin_tiles: config.goal_margin_tiles,
            platform_density: config.platform_density,
            min_platform_gap_tiles: config.min_platform_gap_tiles,
            max_platform_gap_tiles: config.max_platform_gap_tiles,
            min_platform_width_tiles: config.min_platform_width_tiles,
            max_platform_width_tiles: config.max_platform_width_tiles,
            min_platform_height_tiles: config.min_platform_height_tiles,
            max_platform_height_tiles: config.max_platform_height_tiles,
            spawn_density: config.spawn_density,
            min_spawn_spacing_tiles: config.min_spawn_spacing_tiles,
            max_spawn_per_map: config.max_spawn_per_map,
            include_boss_room: config.include_boss_room,
            prop_density: config.prop_density,
            gimmick_density: config.gimmick_density,
            base,
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        crate::resources::show_limit(property);
        if property.property_name == "style" {
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = GString::from(&StyleRules::PRESET_NAMES.join(","));
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let range = PropertyHintInfo {
            hint: PropertyHint::RANGE,
            hint_string: GString::from(&format!("{},10,0.1,or_greater", WEIGHT.min)),
        };
        let slider = |(name, _)| PropertyInfo {
            usage: PropertyUsageFlags::EDITOR,
            ..PropertyInfo::new_var::<f64>(&format!("{SLIDER}{name}")).with_hint_info(range.clone())
        };
        let sliders = beat_weights(&GenerationConfig::default()).into_iter().map(slider);
        std::iter::once(PropertyInfo::new_group("Beat Weights", SLIDER)).chain(sliders).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let name = property.to_string();
        let name = name.strip_prefix(SLIDER)?;
        self.beat_weights.get(name).or(self.style_weight(name).map(|weight| weight.to_variant()))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let name = property.to_string();
        name.strip_prefix(SLIDER)
            .map(|name| self.set_beat_weight(name.into(), number_in(&value)))
            .is_some()
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Some(self.style_weight(property.to_string().strip_prefix(SLIDER)?)?.to_variant())
    }
}

notifying_setters!(MapGenerationConfig {
    set_length_tiles => length_tiles: i64,
    set_style => style: GString,
    set_custom_style => custom_style: Option<Gd<FootholdStyle>>,
    set_difficulty => difficulty: f64,
    set_difficulty_curve => difficulty_curve: Option<Gd<Curve>>,
    set_view_size_tiles => view_size_tiles: Vector2i,
    set_pieces => pieces: Array<Option<Gd<FootholdPiece>>>,
    set_beat_weights => beat_weights: VarDictionary,
    set_terrain_frequency => terrain_frequency: f64,
    set_terrain_amplitude => terrain_amplitude: f64,
    set_pit_density => pit_density: f64,
    set_cliff_density => cliff_density: f64,
    set_slope_density => slope_density: f64,
    set_encounter_density => encounter_density: f64,
    set_timed_density => timed_density: f64,
    set_start_margin_tiles => start_margin_tiles: i64,
    set_goal_margin_tiles => goal_margin_tiles: i64,
    set_platform_density => platform_density: f64,
    set_min_platform_gap_tiles => min_platform_gap_tiles: i64,
    set_max_platform_gap_tiles => max_platform_gap_tiles: i64,
    set_min_platform_width_tiles => min_platform_width_tiles: i64,
    set_max_platform_width_tiles => max_platform_width_tiles: i64,
    set_min_platform_height_tiles => min_platform_height_tiles: i64,
    set_max_platform_height_tiles => max_platform_height_tiles: i64,
    set_spawn_density => spawn_density: f64,
    set_min_spawn_spacing_tiles => min_spawn_spacing_tiles: i64,
    set_max_spawn_per_map => max_spawn_per_map: i64,
    set_include_boss_room => include_boss_room: bool,
    set_prop_density => prop_density: f64,
    set_gimmick_density => gimmick_density: f64,
});

#[godot_api(secondary)]
impl MapGenerationConfig {
    /// The values that `style` takes.
    #[func]
    fn get_style_names() -> PackedStringArray {
        string_array(StyleRules::PRESET_NAMES)
    }

    /// The names of the kinds of beat.
    #[func]
    fn get_beat_names() -> PackedStringArray {
        string_array(beat_weights(&GenerationConfig::default()).into_iter().map(|(name, _)| name))
    }

    /// The weight that is set for a beat, or else the style's. It is 0 for a name that is no
    /// beat's.
    #[func]
    fn get_beat_weight(&self, beat: String) -> f64 {
        self.beat_weights
            .get(beat.as_str())
            .map(|weight| number_in(&weight))
            .or(self.style_weight(&beat))
            .unwrap_or(0.0)
    }

    /// Sets a beat's weight, from 0 to 100. With the style's own weight, it follows the style
    /// again.
    #[func]
    fn set_beat_weight(&mut self, beat: String, weight: f64) {
        // A duplicate of this resource shares the Dictionary.
        let mut weights = self.beat_weights.duplicate_shallow();
        if self.style_weight(&beat).is_some_and(|own| (own - weight).abs() < 1e-6) {
            weights.remove(beat.as_str());
        } else {
            weights.set(beat.as_str(), weight);
        }
        self.set_beat_weights(weights);
    }

    /// Sets the ranges of platform gaps and heights from what a jump can do, up to 10 tiles.
    /// With a profile that no map can be made for, it reports why and changes nothing.
    #[func]
    fn fit_to(&mut self, profile: Option<Gd<JumpProfile>>) {
        let Some(profile) = profile else {
            return godot_error!(
                "fit_to got a null profile: pass a JumpProfile, such as JumpProfile.preset(\"snappy\")"
            );
        };
        let fitted = own_generator().fit_config(&self.to_core(), &profile.bind().to_core());
        match fitted {
            Ok(fitted) => {
                self.min_platform_gap_tiles = fitted.min_platform_gap_tiles;
                self.max_platform_gap_tiles = fitted.max_platform_gap_tiles;
                self.min_platform_height_tiles = fitted.min_platform_height_tiles;
                self.max_platform_height_tiles = fitted.max_platform_height_tiles;
                self.base_mut().emit_changed();
            }
            Err(error) => godot_error!("{error}"),
        }
    }
}

impl MapGenerationConfig {
    fn style_weight(&self, beat: &str) -> Option<f64> {
        let style = self.style_rules(None).unwrap_or_else(|_| Style::default().into());
        let is_built_in =
            beat_weights(&GenerationConfig::default()).iter().any(|(name, _)| *name == beat);
        let own = style.own_beats.iter().find(|own| own.name == beat).map(|own| own.weight);
        own.or(is_built_in.then(|| style.beat_weights.get(beat).copied().unwrap_or(0.0)))
    }

    /// An error if `style` is in use, and names no style.
    pub fn check_style(&self) -> Result<(), foothold_core::Error> {
        if self.custom_style.is_some() { Ok(()) } else { self.style_rules(None).map(drop) }
    }

    pub fn has_a_custom_style(&self) -> bool {
        self.custom_style.is_some()
    }

    /// With no `movement`, beats that have a script are left without drawings.
    fn style_rules(&self, movement: Option<&Movement>) -> Result<StyleRules, foothold_core::Error> {
        let Some(style) = &self.custom_style else {
            return StyleRules::preset(&self.style.to_string());
        };
        relay_changes(style.clone().upcast(), &self.base());
        let view = Some(self.view_size_tiles.to_array());
        Ok(style.bind().to_core(&|| own_generator().jump_in_tiles(movement?, view).ok()))
    }

    fn curve_points(&self) -> Vec<f64> {
        let Some(curve) =
            self.difficulty_curve.as_ref().filter(|curve| curve.get_point_count() > 0)
        else {
            return Vec::new();
        };
        // A curve has had a domain of its own since Godot 4.4.
        let [from, to] = [("min_domain", 0.0), ("max_domain", 1.0)]
            .map(|(end, default)| curve.get(end).try_to::<f32>().unwrap_or(default));
        (0..CURVE_POINTS)
            .map(|index| {
                curve.sample(from + (to - from) * index as f32 / (CURVE_POINTS - 1) as f32).into()
            })
            .collect()
    }

    /// `to_core` with the settings that a `GenerationConfig` can't hold.
    pub fn to_stage_config(&self, movement: &Movement) -> StageConfig {
        let mut config = StageConfig::from(&self.to_core());
        config.style = self.style_rules(Some(movement)).unwrap_or(config.style);
        config.slope_density = self.slope_density;
        config.encounter_density = self.encounter_density;
        config.timed_density = self.timed_density;
        config
    }

    /// A style that 0.1.0 did not have counts as the default one.
    pub fn to_core(&self) -> GenerationConfig {
        let pieces = || {
            self.pieces.iter_shared().enumerate().filter_map(|(index, piece)| Some((index, piece?)))
        };
        let parts = pieces()
            .map(|(_, piece)| piece.upcast())
            .chain(self.difficulty_curve.clone().map(Gd::upcast));
        for part in parts {
            relay_changes(part, &self.base());
        }
        GenerationConfig {
            style: Style::named(&self.style.to_string()).unwrap_or_default(),
            difficulty_curve: self.curve_points(),
            view_size_tiles: self.view_size_tiles.to_array().map(i64::from),
            pieces: pieces().map(|(index, piece)| piece.bind().to_core(index)).collect(),
            beat_weights: self
                .beat_weights
                .iter_shared()
                .map(|(name, weight)| (name.to_string(), number_in(&weight)))
                .collect(),
            length_tiles: self.length_tiles,
            difficulty: self.difficulty,
            terrain_frequency: self.terrain_frequency,
            terrain_amplitude: self.terrain_amplitude,
            pit_density: self.pit_density,
            cliff_density: self.cliff_density,
            start_margin_tiles: self.start_margin_tiles,
            goal_margin_tiles: self.goal_margin_tiles,
            platform_density: self.platform_density,
            min_platform_gap_tiles: self.min_platform_gap_tiles,
            max_platform_gap_tiles: self.max_platform_gap_tiles,
            min_platform_width_tiles: self.min_platform_width_tiles,
            max_platform_width_tiles: self.max_platform_width_tiles,
            min_platform_height_tiles: self.min_platform_height_tiles,
            max_platform_height_tiles: self.max_platform_height_tiles,
            spawn_density: self.spawn_density,
            min_spawn_spacing_tiles: self.min_spawn_spacing_tiles,
            max_spawn_per_map: self.max_spawn_per_map,
            include_boss_room: self.include_boss_room,
            prop_density: self.prop_density,
            gimmick_density: self.gimmick_density,
        }
    }
}
