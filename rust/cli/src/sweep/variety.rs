//! Adds up how the stages of a sweep are composed, and how much they differ from each other.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use foothold_core::Blueprint;
use foothold_core::composition::{Composition, Fork, floors_as_text};
use serde_json::{Value, json};

/// The columns of two stages that are compared by compression, and the most stages that are.
const COMPARED_COLUMNS: i32 = 145;
const COMPARED_STAGES: usize = 60;
/// A fork is long from so many screens on.
const LONG_FORK: f64 = 3.0;

#[derive(Default)]
pub struct Variety {
    stages: Vec<Composition>,
    floors: Vec<String>,
}

/// A figure of the report. Its value is None if no stage has what it counts.
struct Figure {
    key: &'static str,
    label: String,
    value: Option<f64>,
    /// The digits to print. None prints a share as a percentage.
    decimals: Option<usize>,
}

impl Variety {
    pub fn add(&mut self, map: &Blueprint) {
        self.stages.push(Composition::of(map));
        if !map.climbs && map.length() >= COMPARED_COLUMNS {
            self.floors.push(floors_as_text(&map.level().grid, COMPARED_COLUMNS));
        }
    }

    pub fn extend(&mut self, later: Self) {
        self.stages.extend(later.stages);
        self.floors.extend(later.floors);
        self.floors.truncate(COMPARED_STAGES);
    }

    pub fn to_text(&self) -> String {
        let line = |Figure { label, value, decimals, .. }: Figure| match (value, decimals) {
            (None, _) => format!("{label}: none to count\n"),
            (Some(share), None) => format!("{label}: {:.0}%\n", 100.0 * share),
            (Some(value), Some(decimals)) => format!("{label}: {value:.decimals$}\n"),
        };
        self.figures().into_iter().map(line).collect()
    }

    pub fn to_json(&self) -> Value {
        let figures =
            self.figures().into_iter().map(|figure| (figure.key.to_owned(), json!(figure.value)));
        let beat =
            ("commonest_beat".to_owned(), json!(self.commonest_kind().map(|(name, _)| name)));
        Value::Object([beat].into_iter().chain(figures).collect())
    }

    /// The kind of beat that the most stages have, with their number.
    fn commonest_kind(&self) -> Option<(&str, usize)> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for kind in self.stages.iter().flat_map(|stage| &stage.kinds) {
            *counts.entry(kind).or_default() += 1;
        }
        counts.into_iter().max_by_key(|(_, count)| *count)
    }

    fn figures(&self) -> Vec<Figure> {
        let stages = || self.stages.iter();
        let forks = || stages().flat_map(|stage| &stage.forks);
        let secrets = || stages().flat_map(|stage| &stage.secrets);
        let sum = |of: fn(&Composition) -> usize| stages().map(of).sum::<usize>();
        let (kind, with_it) = self.commonest_kind().unwrap_or(("none", 0));
        let shapes = secrets().map(|secret| secret.shape).collect::<BTreeSet<_>>().len();
        let share =
            |key, label: &str, value| Figure { key, label: label.into(), value, decimals: None };
        let number = |key, label: &str, value, decimals| Figure {
            decimals: Some(decimals),
            ..share(key, label, value)
        };
        vec![
            share(
                "share_with_commonest_beat",
                &format!("Stages with the commonest beat, {kind}"),
                ratio(with_it, self.stages.len()),
            ),
            share(
                "ideas_ending_in_a_pit",
                "Ideas that end in a pit",
                share_of(stages().flat_map(|stage| stage.ideas_end_in_pits.iter().copied())),
            ),
            share(
                "hardest_jump_in_last_third",
                "Stages whose hardest jump is in the last third",
                share_of(stages().filter_map(|stage| stage.is_hardest_late)),
            ),
            share(
                "idle_platforms",
                "Runs of platforms with no route, prize or enemy",
                ratio(sum(|stage| stage.idle_platforms), sum(|stage| stage.platforms)),
            ),
            number("forks", "Forks", Some(forks().count() as f64), 0),
            share(
                "forks_with_risks_and_rewards",
                "Forks with a risk and a reward on each road",
                share_of(forks().map(|fork| fork.has_risks_and_rewards)),
            ),
            share(
                "long_forks",
                "Forks of three screens or more",
                share_of(forks().map(|Fork { screens, .. }| *screens >= LONG_FORK)),
            ),
            number("secrets", "Secrets", Some(secrets().count() as f64), 0),
            number("secret_shapes", "Shapes of secrets", Some(shapes as f64), 0),
            share(
                "hidden_secrets",
                "Secrets that are out of view from the route",
                share_of(secrets().map(|secret| secret.is_hidden)),
            ),
            share(
                "checkpoint_before_first_twist",
                "Stages with a checkpoint before the first twist",
                share_of(stages().filter_map(|stage| stage.has_checkpoint_before_twist)),
            ),
            share(
                "checkpoint_at_the_goal",
                "Stages with a checkpoint within half a screen of the goal",
                share_of(stages().map(|stage| stage.has_checkpoint_at_goal)),
            ),
            share(
                "columns_with_no_floor",
                "Columns with no floor",
                mean(stages().map(|stage| stage.openness)),
            ),
            number(
                "mean_height_range",
                "Mean range of the route's height, in rows",
                mean(stages().map(|stage| stage.height_range)),
                0,
            ),
            number(
                "compression_distance",
                "Compression distance between the stages' floors",
                self.compression_distance(),
                3,
            ),
        ]
    }

    /// The mean normalised compression distance over all pairs of the first stages.
    fn compression_distance(&self) -> Option<f64> {
        let floors = &self.floors[..self.floors.len().min(COMPARED_STAGES)];
        let sizes: Vec<f64> = floors.iter().map(|text| compressed_size(text)).collect();
        let pairs = (0..floors.len()).flat_map(|later| (0..later).map(move |first| (first, later)));
        mean(pairs.map(|(first, later)| {
            let both = compressed_size(&[floors[first].as_str(), &floors[later]].concat());
            (both - sizes[first].min(sizes[later])) / sizes[first].max(sizes[later])
        }))
    }
}

fn compressed_size(text: &str) -> f64 {
    let mut compressed = Vec::new();
    // Neither end of this can fail, since both are in memory.
    ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut compressed).unwrap_or(0)
        as f64
}

fn ratio(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn share_of(answers: impl Iterator<Item = bool>) -> Option<f64> {
    mean(answers.map(f64::from))
}
