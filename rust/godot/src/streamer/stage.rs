use godot::prelude::*;

use crate::catalog::StageThemeProfile;
use crate::config::MapGenerationConfig;
use crate::engine::notifying_setters;

/// A part of a `FootholdStreamer`'s run that has settings or a look of its own.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdRunStage {
    /// How far into the run it begins, in tiles. That is rounded up to a whole segment.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, hide_slider))]
    #[var(set)]
    pub start_tiles: i64,
    /// Empty keeps that of the stage before.
    #[export]
    #[var(set)]
    pub config: Option<Gd<MapGenerationConfig>>,
    /// Empty keeps that of the stage before.
    #[export]
    #[var(set)]
    pub theme: Option<Gd<StageThemeProfile>>,
    base: Base<Resource>,
}

notifying_setters!(FootholdRunStage {
    set_start_tiles => start_tiles: i64,
    set_config => config: Option<Gd<MapGenerationConfig>>,
    set_theme => theme: Option<Gd<StageThemeProfile>>,
});
