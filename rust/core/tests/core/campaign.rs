//! A campaign's stages get harder, bring in one thing at a time, and don't depend on each other.

use std::collections::BTreeSet;

use foothold_core::campaign::{Campaign, Entry, Novelty, Progress, Settings};
use foothold_core::settings::{StageConfig, Stock, StyleRules};
use foothold_core::work::finish;
use foothold_core::{Blueprint, GenerationConfig, Generator, Movement, rating};

use crate::sweep::assert_finished;

const STYLES: [&str; 5] = ["meadow", "ruins", "cavern", "sky", "castle"];

fn campaign(preset: &str, seed: i64) -> Campaign {
    let movement = Movement::preset(preset).unwrap();
    let fitted = Generator::of_this_thread().fit_config(&GenerationConfig::default(), &movement);
    let usual =
        Settings { config: StageConfig::from(&fitted.unwrap()), movement, stock: Stock::default() };
    let entry = |index: usize| {
        let mut settings = usual.clone();
        settings.config.style = StyleRules::preset(STYLES[index / 3]).unwrap();
        settings.config.base.length_tiles = 140;
        Entry { world: index / 3, settings: Some(settings), roll: 0 }
    };
    let entries = (0..15).map(entry).collect();
    Campaign { seed, difficulties: [0.1, 0.9], uses_all_features: true, usual, entries }
}

fn stage(campaign: &Campaign, index: usize) -> Blueprint {
    finish(Generator::of_this_thread().campaign_stage(campaign, index)).unwrap()
}

fn stages(campaign: &Campaign) -> Vec<Blueprint> {
    (0..campaign.entries.len()).map(|index| stage(campaign, index)).collect()
}

#[test]
fn stages_get_harder_within_a_world_and_each_world_is_harder() {
    let mut easier = 0;
    for (preset, seed) in [("snappy", 1), ("floaty", 2), ("agile", 3)] {
        let maps = stages(&campaign(preset, seed));
        let measures: Vec<f64> =
            maps.iter().map(|map| rating::difficulty(&map.windows())).collect();
        let worlds: Vec<f64> = measures.chunks(3).map(|world| world.iter().sum()).collect();
        easier += measures
            .chunks(3)
            .flat_map(|world| world.windows(2))
            .filter(|pair| pair[1] < pair[0])
            .count();
        assert!(worlds.is_sorted(), "{preset}: {measures:.3?}");
        maps.iter().for_each(|map| assert_finished(map, 0.033));
    }
    assert!(20 * easier < 30, "{easier} of 30 next stages measure easier, which is 5% or more");
}

#[test]
fn a_stage_has_nothing_that_was_not_brought_in_and_none_of_its_neighbours_ideas() {
    let campaign = campaign("agile", 4);
    let lessons = Generator::of_this_thread().lessons(&campaign, 15).unwrap();
    let all: BTreeSet<&Novelty> = lessons.iter().flat_map(|lesson| &lesson.novelties).collect();
    assert!(all.len() > 20 && all.contains(&Novelty::Spikes), "{all:?}");
    let mut known = BTreeSet::new();
    // A castle's halls have beats and spikes of their own.
    for (index, map) in stages(&campaign).iter().enumerate().take(12) {
        let lesson = &lessons[index];
        let beats = lesson.novelties.iter().filter(|one| matches!(one, Novelty::Beat(_))).count();
        assert!(lesson.novelties.len() <= 3 && beats <= 1, "{lesson:?}");
        known.extend(&lesson.novelties);
        let early = all.iter().find(|one| !known.contains(*one) && one.is_in(map));
        assert_eq!(early, None, "stage {index}");
        let before = index.checked_sub(1).map_or(&[][..], |before| &lessons[before].ideas);
        assert!(!before.iter().any(|idea| Novelty::Beat(idea).is_in(map)), "stage {index}");
        assert!(!lesson.ideas.is_empty(), "stage {index}");
    }
}

#[test]
fn rolling_a_stage_again_changes_no_other() {
    let before = campaign("snappy", 5);
    let mut after = before.clone();
    after.entries[3].roll = 1;
    for index in 2..5 {
        let is_same = stage(&before, index).to_json() == stage(&after, index).to_json();
        assert_eq!(is_same, index != 3);
    }
}

#[test]
fn bad_settings_are_named() {
    let mut campaign = campaign("snappy", 1);
    campaign.entries[1].settings = None;
    let error = |campaign: &Campaign, index| {
        finish(Generator::default().campaign_stage(campaign, index)).unwrap_err().to_string()
    };
    assert!(error(&campaign, 1).contains("no generated stage with the index 1"));
    campaign.difficulties = [0.9, f64::NAN];
    assert!(error(&campaign, 0).contains("last_difficulty (NaN)"));
}

#[test]
fn a_map_is_proven_again_for_another_jump() {
    let campaign = campaign("floaty_double", 6);
    let map = stage(&campaign, 5);
    assert_eq!(map.proven_for(map.movement()).unwrap().to_json(), map.to_json());
    assert!(map.proven_for(&Movement::preset("godot_template").unwrap()).is_err());
}

#[test]
fn saved_progress_opens_and_a_later_format_is_refused() {
    let saved = include_bytes!("../../../../tests/fixtures/saved_format_2/progress.json");
    let progress = Progress { level_index: 4, levels_finished: 6, data: r#"{"coins":31}"#.into() };
    assert_eq!(Progress::from_json(saved).unwrap(), progress);
    assert_eq!(Progress::from_json(progress.to_json().unwrap().as_bytes()).unwrap(), progress);
    for (text, says) in [
        (r#"{"format_version": 3}"#, "update Foothold"),
        (r#"{"format_version": 2, "level_index": -1}"#, "level_index can't be read"),
        ("", "the JSON is broken"),
    ] {
        assert!(Progress::from_json(text.as_bytes()).unwrap_err().to_string().contains(says));
    }
}
