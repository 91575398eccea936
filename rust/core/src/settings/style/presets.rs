//! The built-in styles.

use super::{StyleRules, Terrain};
use crate::error::Error;
use crate::json::suggestion;
use crate::released::Style;

impl StyleRules {
    /// The names of the built-in styles: those of [`Style`], and then the later ones.
    pub const PRESET_NAMES: [&str; 8] =
        ["meadow", "cavern", "sky", "ruins", "plain", "tower", "castle", "chasm"];

    /// One of [`PRESET_NAMES`](Self::PRESET_NAMES).
    pub fn preset(name: &str) -> Result<Self, Error> {
        match name {
            "castle" => Ok(castle()),
            "chasm" => Ok(chasm()),
            _ => {
                Style::named(name).map(Self::from).map_err(|_| no_style(name, &Self::PRESET_NAMES))
            }
        }
    }
}

fn no_style(name: &str, known: &[&str]) -> Error {
    Error::setting(format!("there is no style {name:?}: {}", suggestion(name, known)))
}

impl From<Style> for StyleRules {
    fn from(style: Style) -> Self {
        let with = |beats, terrain| Self { terrain, ..Self::with_beats(style.name(), beats) };
        let usual = Terrain::default();
        match style {
            Style::Meadow => with(MEADOW, usual),
            Style::Cavern => {
                let terrain =
                    Terrain { openness: 0.02, rises: [0.2, 0.9], height_range_tiles: 26, ..usual };
                Self { has_ceiling: true, ..with(CAVERN, terrain) }
            }
            Style::Sky => {
                let terrain = Terrain {
                    openness: 0.56,
                    gaps: [0.6, 0.9],
                    rises: [0.2, 0.9],
                    floor_lengths: [0.3, 0.8],
                    floating_share: 0.7,
                    ..usual
                };
                Self { floats: true, ..with(SKY, terrain) }
            }
            Style::Ruins => with(RUINS, Terrain { openness: 0.17, rises: [0.2, 0.9], ..usual }),
            Style::Plain => Self {
                has_obstacles: false,
                ..with(PLAIN, Terrain { openness: 0.0, rises: [0.0; 2], ..usual })
            },
            Style::Tower => Self { climbs: true, ..with(TOWER, usual) },
        }
    }
}

fn castle() -> StyleRules {
    let terrain = Terrain { openness: 0.0, height_range_tiles: 58, ..Terrain::default() };
    StyleRules {
        has_ceiling: true,
        winds: true,
        terrain,
        ..StyleRules::with_beats("castle", CASTLE)
    }
}

/// Each enemy needs a floor, so a stage that is mostly air has few.
fn chasm() -> StyleRules {
    let terrain = Terrain {
        openness: Terrain::MOST_OPENNESS,
        gaps: [0.7, 0.9],
        rises: [0.0, 0.6],
        floor_lengths: [0.3, 0.6],
        floating_share: 0.6,
        ..Terrain::default()
    };
    StyleRules { enemy_scale: 0.4, terrain, ..StyleRules::with_beats("chasm", CHASM) }
}

const MEADOW: &[(&str, f64)] = &[
    ("hills", 3.0),
    ("rest", 1.0),
    ("platforms", 2.0),
    ("stairs", 1.0),
    ("gap", 3.0),
    ("pillars", 2.0),
    ("islands", 2.0),
    ("bridge", 2.0),
    ("steps", 2.0),
    ("tunnel", 1.5),
    ("cave", 0.7),
    ("vault", 2.5),
    ("cliff", 2.0),
    ("tower", 1.0),
    ("shaft", 1.0),
    ("blocks", 2.0),
    ("arena", 1.5),
    ("fork", 2.5),
    ("secret", 2.0),
    ("kick_shaft", 2.0),
    ("wall_crossing", 2.0),
    ("dash_gap", 2.0),
    ("low_dash", 1.5),
    ("long_jump", 2.5),
    ("dash_to_wall", 2.0),
    ("ramp_jump", 2.5),
    ("ridge_run", 2.5),
    ("half_pipe", 2.0),
    ("long_slope", 2.0),
    ("ladder_wall", 2.0),
    ("ladder_bridge", 1.5),
    ("ladder_crossing", 1.5),
    ("spring_wall", 2.0),
    ("spring_leap", 2.0),
    ("ferry", 3.0),
    ("lift", 2.0),
    ("ferry_chain", 2.0),
    ("crumbling_bridge", 3.0),
    ("pulsing_spikes", 2.0),
    ("fire_jets", 2.0),
    ("crushers", 1.5),
    ("trail", 4.0),
];

const CAVERN: &[(&str, f64)] = &[
    ("hills", 3.0),
    ("rest", 1.0),
    ("platforms", 2.0),
    ("stairs", 1.0),
    ("gap", 2.0),
    ("pillars", 1.5),
    ("islands", 0.5),
    ("bridge", 2.0),
    ("steps", 1.0),
    ("tunnel", 5.0),
    ("cave", 6.0),
    ("vault", 1.5),
    ("cliff", 1.0),
    ("tower", 0.5),
    ("shaft", 2.0),
    ("blocks", 0.5),
    ("arena", 1.5),
    ("fork", 1.0),
    ("secret", 2.5),
    ("kick_shaft", 3.0),
    ("wall_crossing", 1.5),
    ("dash_gap", 1.5),
    ("low_dash", 4.0),
    ("long_jump", 1.5),
    ("dash_to_wall", 1.0),
    ("ramp_jump", 1.5),
    ("ridge_run", 1.5),
    ("half_pipe", 2.5),
    ("long_slope", 2.5),
    ("ladder_wall", 3.0),
    ("ladder_bridge", 1.5),
    ("ladder_crossing", 1.5),
    ("spring_wall", 1.5),
    ("spring_leap", 1.0),
    ("ferry", 2.0),
    ("lift", 2.0),
    ("ferry_chain", 1.0),
    ("crumbling_bridge", 2.0),
    ("pulsing_spikes", 2.0),
    ("fire_jets", 3.0),
    ("crushers", 4.0),
    ("trail", 4.0),
];

const SKY: &[(&str, f64)] = &[
    ("hills", 1.0),
    ("rest", 1.0),
    ("platforms", 3.0),
    ("stairs", 2.0),
    ("gap", 1.5),
    ("pillars", 3.0),
    ("islands", 6.0),
    ("bridge", 2.0),
    ("steps", 1.0),
    ("vault", 4.0),
    ("cliff", 2.0),
    ("tower", 2.0),
    ("shaft", 0.5),
    ("blocks", 2.0),
    ("arena", 0.5),
    ("fork", 1.5),
    ("secret", 1.5),
    ("kick_shaft", 1.0),
    ("wall_crossing", 2.0),
    ("dash_gap", 4.0),
    ("long_jump", 4.0),
    ("dash_to_wall", 3.0),
    ("ramp_jump", 3.0),
    ("ridge_run", 3.0),
    ("half_pipe", 1.0),
    ("long_slope", 1.0),
    ("ladder_wall", 1.5),
    ("ladder_bridge", 1.5),
    ("ladder_crossing", 3.0),
    ("spring_wall", 2.5),
    ("spring_leap", 4.0),
    ("ferry", 4.0),
    ("lift", 3.0),
    ("ferry_chain", 4.0),
    ("crumbling_bridge", 4.0),
    ("pulsing_spikes", 1.0),
    ("fire_jets", 1.0),
    ("crushers", 0.5),
    ("trail", 8.0),
];

const RUINS: &[(&str, f64)] = &[
    ("hills", 1.0),
    ("rest", 2.0),
    ("platforms", 1.0),
    ("stairs", 2.0),
    ("gap", 2.0),
    ("pillars", 2.0),
    ("islands", 1.0),
    ("bridge", 7.0),
    ("steps", 7.0),
    ("tunnel", 2.0),
    ("cave", 1.0),
    ("vault", 2.5),
    ("cliff", 1.0),
    ("tower", 3.0),
    ("shaft", 2.0),
    ("blocks", 1.5),
    ("arena", 2.5),
    ("fork", 2.0),
    ("secret", 3.0),
    ("kick_shaft", 3.5),
    ("wall_crossing", 2.5),
    ("dash_gap", 2.0),
    ("low_dash", 2.0),
    ("long_jump", 2.0),
    ("dash_to_wall", 2.0),
    ("ramp_jump", 2.0),
    ("ridge_run", 1.5),
    ("half_pipe", 1.5),
    ("long_slope", 2.0),
    ("ladder_wall", 3.0),
    ("ladder_bridge", 3.0),
    ("ladder_crossing", 2.0),
    ("spring_wall", 1.5),
    ("spring_leap", 1.5),
    ("ferry", 2.0),
    ("lift", 2.0),
    ("ferry_chain", 1.5),
    ("crumbling_bridge", 4.0),
    ("pulsing_spikes", 3.0),
    ("fire_jets", 3.0),
    ("crushers", 3.0),
    ("trail", 5.0),
];

const PLAIN: &[(&str, f64)] = &[
    ("hills", 3.0),
    ("rest", 1.0),
    ("platforms", 2.0),
    ("stairs", 1.0),
    ("ferry", 2.0),
    ("crumbling_bridge", 1.0),
    ("pulsing_spikes", 1.0),
    ("fire_jets", 1.0),
];

const TOWER: &[(&str, f64)] = &[
    ("rest", 1.0),
    ("platforms", 2.0),
    ("stairs", 2.0),
    ("islands", 3.0),
    ("bridge", 2.0),
    ("cliff", 3.0),
    ("tower", 1.5),
    ("arena", 1.5),
    ("secret", 1.0),
    ("kick_shaft", 3.5),
    ("dash_gap", 3.0),
    ("long_jump", 2.0),
    ("ladder_wall", 3.0),
    ("ladder_crossing", 2.0),
    ("spring_wall", 2.5),
    ("spring_leap", 2.0),
    ("pulsing_spikes", 2.0),
    ("fire_jets", 2.0),
];

const CASTLE: &[(&str, f64)] = &[
    ("rest", 2.0),
    ("platforms", 1.0),
    ("stairs", 1.0),
    ("gap", 3.0),
    ("pillars", 3.0),
    ("bridge", 4.0),
    ("steps", 3.0),
    ("tunnel", 3.0),
    ("vault", 2.0),
    ("tower", 2.0),
    ("shaft", 2.0),
    ("blocks", 1.5),
    ("arena", 2.0),
    ("fork", 1.5),
    ("secret", 3.0),
    ("kick_shaft", 3.5),
    ("wall_crossing", 1.5),
    ("dash_gap", 1.5),
    ("low_dash", 3.0),
    ("long_jump", 1.5),
    ("dash_to_wall", 1.0),
    ("long_slope", 2.0),
    ("ladder_wall", 3.0),
    ("ladder_bridge", 1.5),
    ("ladder_crossing", 1.5),
    ("spring_wall", 1.5),
    ("spring_leap", 1.0),
    ("ferry", 2.0),
    ("lift", 3.0),
    ("ferry_chain", 1.0),
    ("crumbling_bridge", 3.0),
    ("pulsing_spikes", 3.0),
    ("fire_jets", 3.0),
    ("crushers", 3.0),
    ("trail", 3.0),
    ("keep", 4.0),
];

const CHASM: &[(&str, f64)] = &[
    ("rest", 1.0),
    ("pillars", 4.0),
    ("islands", 4.0),
    ("bridge", 1.0),
    ("vault", 2.0),
    ("cliff", 0.5),
    ("wall_crossing", 3.0),
    ("dash_gap", 4.0),
    ("long_jump", 4.0),
    ("dash_to_wall", 3.0),
    ("ramp_jump", 2.0),
    ("ladder_bridge", 1.0),
    ("ladder_crossing", 3.0),
    ("spring_leap", 4.0),
    ("ferry", 4.0),
    ("lift", 1.0),
    ("ferry_chain", 3.0),
    ("crumbling_bridge", 4.0),
    ("trail", 8.0),
];

impl Style {
    /// All of them, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 6] =
        [Self::Meadow, Self::Cavern, Self::Sky, Self::Ruins, Self::Plain, Self::Tower];
    /// What settings call them.
    pub const NAMES: [&str; 6] = ["meadow", "cavern", "sky", "ruins", "plain", "tower"];

    /// One of [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|style| style.name() == name)
            .ok_or_else(|| no_style(name, &Self::NAMES))
    }

    /// What settings call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
