//! What a sweep adds up, and how it is printed.

use std::collections::BTreeMap;
use std::fmt::Write;

use foothold_core::Blueprint;
use foothold_core::rating::{
    STRETCH_TILES, Tension, has_repeat, naive_bot_finishes, rank_correlation,
};
use serde_json::json;

use super::variety::Variety;

/// The failures that are printed as text.
const SHOWN_FAILURES: usize = 5;

#[derive(Default)]
pub struct Tally {
    stages: u64,
    warned: u64,
    repeating: u64,
    naively_finished: u64,
    tension: Tension,
    pub variety: Variety,
    /// The tiles that each kind of beat fills.
    tiles: BTreeMap<String, u64>,
    /// The seed and the error.
    pub failures: Vec<(i64, String)>,
    /// The setting and the measurement.
    pub difficulties: Vec<[f64; 2]>,
    /// Linearity and leniency.
    pub shapes: Vec<[f64; 2]>,
}

impl Tally {
    pub fn add(&mut self, map: &Blueprint) {
        self.stages += 1;
        self.warned += u64::from(!map.warnings.is_empty());
        self.repeating += u64::from(has_repeat(&map.level().grid, map.climbs));
        self.naively_finished += u64::from(naive_bot_finishes(map));
        self.tension = self.tension + Tension::of(map);
        for beat in &map.beats {
            *self.tiles.entry(beat.name.clone()).or_default() += beat.width as u64;
        }
    }

    pub fn joined(mut self, later: Self) -> Self {
        self.stages += later.stages;
        self.warned += later.warned;
        self.repeating += later.repeating;
        self.naively_finished += later.naively_finished;
        self.tension = self.tension + later.tension;
        self.variety.extend(later.variety);
        later
            .tiles
            .into_iter()
            .for_each(|(name, tiles)| *self.tiles.entry(name).or_default() += tiles);
        self.failures.extend(later.failures);
        self.difficulties.extend(later.difficulties);
        self.shapes.extend(later.shapes);
        self
    }

    /// The largest first.
    fn shares(&self) -> Vec<(&str, f64)> {
        let all = self.tiles.values().sum::<u64>() as f64;
        let mut shares: Vec<_> =
            self.tiles.iter().map(|(name, tiles)| (name.as_str(), *tiles as f64 / all)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    fn mean_shape(&self) -> [f64; 2] {
        [0, 1].map(|side| {
            self.shapes.iter().map(|shape| shape[side]).sum::<f64>()
                / self.shapes.len().max(1) as f64
        })
    }

    pub fn to_text(&self) -> String {
        let Self { stages, warned, repeating, naively_finished, .. } = self;
        let shares: Vec<String> = self
            .shares()
            .iter()
            .map(|(name, share)| format!("{name} {:.1}%", 100.0 * share))
            .collect();
        let correlation = rank_correlation(&self.difficulties)
            .map_or("too few stages".into(), |value| format!("{value:.3}"));
        let [linearity, leniency] = self.mean_shape();
        let mut text = format!(
            "Proven: {stages}. Failed: {}. With warnings: {warned}.\n\
             Share of the length: {}\n\
             Stages in which {STRETCH_TILES} tiles repeat: {repeating}\n\
             Finished by a bot that holds right and jumps at walls and edges: {naively_finished} ({:.1}%)\n\
             Rank correlation of measured difficulty with settings from 0 to 1: {correlation}\n\
             Mean linearity: {linearity:.2}. Mean leniency: {leniency:.2}.\n",
            self.failures.len(),
            shares.join(", "),
            100.0 * *naively_finished as f64 / *stages.max(&1) as f64,
        );
        let tension = &self.tension;
        _ = writeln!(
            text,
            "Enemies for each 100 tiles: {:.1}. Within 3 tiles of another: {:.0}%. Within 2 tiles of a pit: {:.0}%.\n\
             For each 100 tiles, moving platforms that the route needs: {:.1}. Other timed things: {:.1}.",
            tension.per_100_tiles(tension.enemies),
            100.0 * tension.share_of_enemies(tension.in_groups),
            100.0 * tension.share_of_enemies(tension.near_pits),
            tension.per_100_tiles(tension.rides),
            tension.per_100_tiles(tension.other_timed),
        );
        text.push_str(&self.variety.to_text());
        for (seed, error) in self.failures.iter().take(SHOWN_FAILURES) {
            _ = writeln!(text, "Seed {seed} failed: {error}");
        }
        text
    }

    pub fn to_json(&self) -> String {
        let [linearity, leniency] = self.mean_shape();
        let tension = &self.tension;
        let document = json!({
            "proven": self.stages,
            "failures": self.failures.iter().map(|(seed, error)| json!({"seed": seed, "error": error})).collect::<Vec<_>>(),
            "with_warnings": self.warned,
            "beat_shares": self.shares().into_iter().map(|(name, share)| (name.to_owned(), json!(share))).collect::<serde_json::Map<_, _>>(),
            "with_repeats": self.repeating,
            "naive_bot_finished": self.naively_finished,
            "difficulty_correlation": rank_correlation(&self.difficulties),
            "mean_linearity": linearity,
            "mean_leniency": leniency,
            "enemies_per_100_tiles": tension.per_100_tiles(tension.enemies),
            "share_in_groups": tension.share_of_enemies(tension.in_groups),
            "share_near_pits": tension.share_of_enemies(tension.near_pits),
            "rides_per_100_tiles": tension.per_100_tiles(tension.rides),
            "other_timed_per_100_tiles": tension.per_100_tiles(tension.other_timed),
        "composition": self.variety.to_json(),
        });
        format!("{document:#}\n")
    }
}
