use foothold_core::GenerationConfig;
use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::JumpProfile;

/// What kind of stage a `MapGenerator` makes.
///
/// Ranges are wishes that the jump caps: one that the character can't manage is narrowed, with a
/// warning if you had set it.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct MapGenerationConfig {
    /// The stage's length in tiles, from 24 to 30,000.
    #[export]
    #[var(set)]
    length_tiles: i64,
    /// How much of the safe reach the jumps ask for. From 0.5 on, some ask for all of it.
    #[export]
    #[var(set)]
    difficulty: f64,
    /// Noise cycles a tile. Higher is bumpier.
    #[export_group(name = "Ground")]
    #[export]
    #[var(set)]
    terrain_frequency: f64,
    /// How far the hills go up and down, in tiles.
    #[export]
    #[var(set)]
    terrain_amplitude: f64,
    /// 1 is a pit for every 12 tiles, as far as they fit.
    #[export]
    #[var(set)]
    pit_density: f64,
    /// 1 is a cliff for every 16 tiles, as far as they fit.
    #[export]
    #[var(set)]
    cliff_density: f64,
    /// Columns left of the start.
    #[export]
    #[var(set)]
    start_margin_tiles: i64,
    /// Columns right of the goal.
    #[export]
    #[var(set)]
    goal_margin_tiles: i64,
    /// How much open ground has platforms. At 0.5, that is 0.3 of the intro, 0.6 of the middle and 0.4 of the run-up.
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
    /// The greatest such height. The jump may narrow it. Stairs start within the range and climb on.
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
    /// Ends the stage in an arena with a boss. It takes the last 24 tiles before the goal.
    #[export]
    #[var(set)]
    include_boss_room: bool,
    /// 1 is a prop for every 4 tiles, as far as they fit.
    #[export_group(name = "Props and Gimmicks")]
    #[export]
    #[var(set)]
    prop_density: f64,
    /// Scales the number of spikes, moving platforms, falling traps, checkpoints, collectibles and your own gimmicks.
    #[export]
    #[var(set)]
    gimmick_density: f64,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for MapGenerationConfig {
    fn init(base: Base<Resource>) -> Self {
        let config = GenerationConfig::default();
        Self {
            length_tiles: config.length_tiles,
            difficulty: config.difficulty,
            terrain_frequency: config.terrain_frequency,
            terrain_amplitude: config.terrain_amplitude,
            pit_density: config.pit_density,
            cliff_density: config.cliff_density,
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
        super::show_limit(property);
    }
}

notifying_setters!(MapGenerationConfig {
    set_length_tiles => length_tiles: i64,
    set_difficulty => difficulty: f64,
    set_terrain_frequency => terrain_frequency: f64,
    set_terrain_amplitude => terrain_amplitude: f64,
    set_pit_density => pit_density: f64,
    set_cliff_density => cliff_density: f64,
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
    /// Sets the ranges of platform gaps and heights from what a jump can do, up to 10 tiles.
    /// With a profile that no map can be made for, it reports why and changes nothing.
    #[func]
    fn fit_to(&mut self, profile: Option<Gd<JumpProfile>>) {
        let Some(profile) = profile else {
            return godot_error!(
                "fit_to got a null profile: pass a JumpProfile, such as JumpProfile.preset(\"snappy\")"
            );
        };
        let fitted = foothold_core::fit_config(&self.to_core(), &profile.bind().to_core());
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
    pub fn to_core(&self) -> GenerationConfig {
        GenerationConfig {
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
