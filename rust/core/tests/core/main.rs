//! The core's tests, as one program so that they share one link.
#![allow(clippy::unwrap_used)]

mod arenas;
mod attacks;
mod autotile;
mod blueprint_json;
mod campaign;
mod characters;
mod checking;
mod design;
mod drawn_maps;
mod dungeon_layouts;
mod dungeon_state;
mod dungeons;
mod edits;
mod endless;
mod fuzz;
mod gimmicks;
mod glide;
mod golden;
mod locks;
mod long_stages;
mod looks;
mod measuring;
mod motor;
mod movements;
mod pieces;
mod properties;
mod rating;
mod regressions;
mod rehearsal;
mod released_api;
mod remedies;
mod scenery;
mod seeds;
mod settings;
mod shape;
mod shaped_stages;
mod skills;
mod stages;
mod stock;
mod styles;
mod sweep;
mod tension;
mod tracing;
mod ways_past;

use foothold_core::settings::PRESET_NAMES;
use foothold_core::{Blueprint, GenerationConfig, JumpProfile, generate};

fn preset(name: &str) -> JumpProfile {
    JumpProfile::preset(name).unwrap()
}

fn presets() -> impl Iterator<Item = (&'static str, JumpProfile)> {
    PRESET_NAMES.into_iter().map(|name| (name, preset(name)))
}

fn stage(profile: &str, seed: i64) -> Blueprint {
    generate(&GenerationConfig::default(), &preset(profile), seed).unwrap()
}
