//! Styles. One is plain data, so generation never asks which style it has.

mod json;
mod presets;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::WEIGHT;
use crate::limits::{Field, Limit, fields};

/// All that a style decides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StyleRules {
    /// What reports call it.
    pub name: String,
    /// Whether the stage is a tower of storeys, and does not run from left to right.
    pub climbs: bool,
    /// Whether the route winds up and down through all of its range of height.
    pub winds: bool,
    /// Whether rock covers the whole stage.
    pub has_ceiling: bool,
    /// Whether the ground is thin and has air under it.
    pub floats: bool,
    /// Whether open ground gets spikes, gimmicks and falling traps.
    pub has_obstacles: bool,
    /// The lie of the land.
    pub terrain: Terrain,
    /// Multiplies the config's `spawn_density`.
    pub enemy_scale: f64,
    /// The config's `encounter_density` counts as at least this.
    pub least_encounter_density: f64,
    /// Multiplies the number of collectibles.
    pub collectible_scale: f64,
    /// The weight of each built-in beat, by its name. One that is not listed has none.
    pub beat_weights: BTreeMap<String, f64>,
    /// The beats that it adds to the built-in ones.
    pub own_beats: Vec<OwnBeat>,
}

/// The lie of a style's land. Each pair is a least and a greatest value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terrain {
    /// The share of the columns that should have no floor, at the default `pit_density`.
    pub openness: f64,
    /// The gaps of a trail, as shares of the longest safe jump.
    pub gaps: [f64; 2],
    /// Its steps up and down, as shares of the highest safe jump.
    pub rises: [f64; 2],
    /// Its floors, in lengths of the longest safe jump.
    pub floor_lengths: [f64; 2],
    /// The share of its floors between two gaps that hang in the air.
    pub floating_share: f64,
    /// About the rows from the lowest ground to the highest.
    pub height_range_tiles: i64,
    /// The greatest share of the columns that goes to ideas and landmarks. The rest is open ground.
    pub set_piece_share: f64,
}

/// A kind of beat that is given as some drawings of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnBeat {
    /// What a map's list of beats calls it.
    pub name: String,
    /// As that of a built-in beat.
    pub weight: f64,
    /// The forms that it can take.
    pub drawings: Vec<Drawing>,
}

/// One form of a beat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    /// The difficulty that it suits, from 0 to 1.
    pub difficulty: f64,
    /// Its cells in the text form, as those of a [`Piece`](crate::Piece).
    pub rows: Vec<String>,
    /// Why the host could not get its rows, with the remedy.
    #[serde(skip)]
    pub unreadable: Option<String>,
}

impl Drawing {
    /// From the text form.
    pub fn new(difficulty: f64, text: &str) -> Self {
        Self { difficulty, rows: text.lines().map(str::to_owned).collect(), unreadable: None }
    }

    /// One that only gives a warning.
    pub fn unreadable(reason: &str) -> Self {
        Self { unreadable: Some(reason.into()), ..Self::default() }
    }
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            openness: 0.09,
            gaps: [0.4, 0.8],
            rises: [0.1, 0.7],
            floor_lengths: [0.6, 2.0],
            floating_share: 0.3,
            height_range_tiles: 22,
            set_piece_share: 0.72,
        }
    }
}

impl Default for StyleRules {
    fn default() -> Self {
        Self::with_beats("", &[])
    }
}

const SCALES: &[Field<StyleRules>] = fields! {
    enemy_scale: 0, 2;
    least_encounter_density: 0, 1;
    collectible_scale: 0, 10;
};

const TERRAIN: &[Field<Terrain>] = fields! {
    openness: 0, Terrain::MOST_OPENNESS;
    floating_share: 0, 1;
    height_range_tiles: 0, 120;
    set_piece_share: 0, 0.9;
};

impl Terrain {
    /// Floors for the start, the goal and the enemies take the rest.
    pub const MOST_OPENNESS: f64 = 0.7;
    /// The longest floor of a trail, in lengths of a jump.
    pub const LONGEST_FLOOR: f64 = 12.0;
}

impl StyleRules {
    /// Open country from left to right, with these beats.
    pub fn with_beats(name: &str, weights: &[(&str, f64)]) -> Self {
        Self {
            name: name.into(),
            beat_weights: weights.iter().map(|(name, weight)| ((*name).into(), *weight)).collect(),
            climbs: false,
            winds: false,
            has_ceiling: false,
            floats: false,
            has_obstacles: true,
            terrain: Terrain::default(),
            enemy_scale: 1.0,
            least_encounter_density: 0.0,
            collectible_scale: 1.0,
            own_beats: Vec::new(),
        }
    }

    /// The limit on one of its numbers, or one of its terrain's.
    pub fn limit_of(name: &str) -> Option<Limit> {
        let own = SCALES.iter().map(|field| (field.name, field.limit));
        let mut all = own.chain(TERRAIN.iter().map(|field| (field.name, field.limit)));
        all.find(|(field, _)| *field == name).map(|(_, limit)| limit)
    }

    /// What is wrong with it, whatever the jump.
    pub fn faults(&self) -> Vec<String> {
        let Terrain { gaps, rises, floor_lengths, .. } = self.terrain;
        let mut faults: Vec<String> = SCALES.iter().filter_map(|field| field.fault(self)).collect();
        faults.extend(TERRAIN.iter().filter_map(|field| field.fault(&self.terrain)));
        let pairs = [
            ("gaps", gaps, 1.0),
            ("rises", rises, 1.0),
            ("floor_lengths", floor_lengths, Terrain::LONGEST_FLOOR),
        ];
        for (name, [least, most], limit) in pairs {
            if !(0.0 <= least && least <= most && most <= limit) {
                faults.push(format!(
                    "{name} ({least}, {most}) is out of range: use two numbers from 0 to {limit}, the lesser first"
                ));
            }
        }
        let own = self.own_beats.iter().map(|beat| (&beat.name, &beat.weight));
        for (name, weight) in self.beat_weights.iter().chain(own) {
            faults.extend(WEIGHT.fault(&format!("the weight of {name}"), *weight));
        }
        for beat in &self.own_beats {
            let name = format!("the difficulty of a drawing of {}", beat.name);
            let fault =
                |drawing: &Drawing| Limit::between(0.0, 1.0).fault(&name, drawing.difficulty);
            faults.extend(beat.drawings.iter().find_map(fault));
        }
        if self.has_ceiling && self.floats {
            faults.push("has_ceiling and floats are both on, and land can't float in a cave: switch one off".into());
        }
        faults.into_iter().map(|fault| format!("in the style, {fault}")).collect()
    }
}
