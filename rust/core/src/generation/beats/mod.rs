//! The small ideas that a stage is composed of. To add one, write its file and list it in `BEATS`.

mod arena;
mod blocks;
mod bridge;
mod cave;
mod cliff;
mod fork;
mod gap;
mod hills;
mod islands;
mod pillars;
mod platforms;
mod rest;
mod secret;
mod shaft;
mod stairs;
mod steps;
mod tower;
mod tunnel;
mod vault;

use super::layout::Zone;
use super::site::{Leap, Site};
use super::sketch::{Fill, Sketch};
use crate::blueprint::Step;
use crate::settings::GenerationConfig;
use crate::settings::json::suggestion;

pub(super) const BEATS: &[Beat] = &[
    hills::BEAT,
    rest::BEAT,
    platforms::BEAT,
    stairs::BEAT,
    gap::BEAT,
    pillars::BEAT,
    islands::BEAT,
    bridge::BEAT,
    steps::BEAT,
    tunnel::BEAT,
    cave::BEAT,
    vault::BEAT,
    cliff::BEAT,
    tower::BEAT,
    shaft::BEAT,
    blocks::BEAT,
    arena::BEAT,
    fork::BEAT,
    secret::BEAT,
];

/// The name of bare rolling ground, which fits anywhere.
pub(super) const FALLBACK: &str = hills::BEAT.name;
pub(super) const REST: &Beat = &rest::BEAT;
pub(super) const CLIFF: &str = cliff::BEAT.name;

pub(super) struct Beat {
    pub name: &'static str,
    pub role: Role,
    pub needs: &'static [Need],
    /// In each of [`Style::ALL`](crate::Style::ALL): meadow, cavern, sky, ruins, plain and tower.
    pub weights: [f64; 6],
    /// Sketches one of its kind. It is dropped if it is wider than the site's room, or fails its proof.
    pub draw: fn(&mut Site) -> Option<Sketch>,
}

impl Beat {
    /// An idea that stands in for the pits that are due, and has too few of its own, ends its twist in the longest jump.
    pub fn sketch(&self, site: &mut Site, is_due: bool) -> Option<Sketch> {
        let sketch = (self.draw)(site)?;
        let has_its_own =
            self.needs.contains(&Need::Pits) && (sketch.pits() > 1 || !site.is_cramped);
        if !is_due || self.role != Role::Phrase || site.step != Step::Twist || has_its_own {
            return Some(sketch);
        }
        let (Leap { gap, width, .. }, exit) =
            (site.leaps(1, 0, [1, 1]).pop()?, sketch.exit_height());
        Some(sketch.floor(1, exit).pit(gap).floor(width, exit))
    }
}

/// All but open ground begin and end with a level lip.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Ground that can be crossed without its platforms. It fills the columns that the others leave.
    Open,
    /// An idea that is introduced, developed and twisted, and followed by a rest.
    Phrase,
    /// One place with a character of its own.
    Landmark(Zone),
}

/// What a beat can't do without. Where there is a density for it, that scales the beat's weight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Pits,
    Cliffs,
    Platforms,
    Spikes,
    AirJumps,
}

/// Each kind of beat, with its weight in the config: the one that is set, or else the style's.
pub fn beat_weights(config: &GenerationConfig) -> Vec<(&'static str, f64)> {
    let weight = |beat: &Beat| {
        config.beat_weights.get(beat.name).copied().unwrap_or(beat.weights[config.style as usize])
    };
    BEATS.iter().map(|beat| (beat.name, weight(beat))).collect()
}

/// A fault for each weight that is not a beat's.
pub(super) fn unknown_names(config: &GenerationConfig) -> Vec<String> {
    let known: Vec<&str> = BEATS.iter().map(|beat| beat.name).collect();
    let unknown = config.beat_weights.keys().filter(|name| !known.contains(&name.as_str()));
    unknown
        .map(|name| format!("beat_weights has no beat {name:?}: {}", suggestion(name, &known)))
        .collect()
}
