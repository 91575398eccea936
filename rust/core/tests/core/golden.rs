//! Hashes of what every kind of map comes out as, with its route and the bot's play.
//!
//! A change to generation changes them on purpose: `FOOTHOLD_BLESS=1` writes them anew.
//! A new platform, a new dependency or a refactoring must not.

use foothold_core::dungeon::{DungeonConfig, View};
use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::settings::Stock;
use foothold_core::{
    Blueprint, GenerationConfig, JumpProfile, Piece, Run, RunStage, Style, generate, reroll,
};

use crate::{dungeons, presets, stage};

fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The saved form, each move of the route with its window, and how long the bot takes.
fn described(map: &Blueprint) -> String {
    let mut rehearsal = Rehearsal::new(map);
    let ticks = (0..1_000_000).take_while(|_| rehearsal.tick(map) == Progress::Underway).count();
    let moves: Vec<_> = map
        .proof()
        .route()
        .map(|step| (step.kind, step.takeoff(), step.landing, step.ticks, step.air_jumps()))
        .collect();
    format!("{} {moves:?} {:?} {ticks}", map.to_json(), map.windows())
}

fn piece(place_tiles: Option<i64>) -> Piece {
    let rows = ["...........", ".....o.....", "S....#....G", "###########"];
    Piece { rows: rows.map(String::from).into(), place_tiles, ..Piece::default() }
}

fn stages(style: Style, profile: &JumpProfile) -> String {
    let plain = GenerationConfig { style, ..Default::default() };
    let full = GenerationConfig {
        length_tiles: 200,
        difficulty: 0.8,
        difficulty_curve: vec![0.4, 1.2],
        gimmick_density: 0.8,
        include_boss_room: true,
        pieces: vec![piece(None), piece(Some(60))],
        ..plain.clone()
    };
    let long = GenerationConfig { length_tiles: 700, ..plain.clone() };
    let mut text = String::new();
    for (config, seeds) in [(&plain, 10), (&full, 3), (&long, 1)] {
        for seed in 0..seeds {
            text += &described(&generate(config, profile, seed).unwrap());
        }
    }
    let first = generate(&plain, profile, 0).unwrap();
    text + &described(&reroll(&first, &[1, 2], &plain, profile, &Stock::default(), 1).unwrap())
}

/// A run that goes through every style that a run can have, and ends in a boss.
fn endless_run(profile: &JumpProfile) -> String {
    let styles = [Style::Meadow, Style::Cavern, Style::Sky, Style::Ruins, Style::Plain];
    let stage = |(style, index): (Style, i64)| RunStage {
        start_tiles: 480 * index,
        config: GenerationConfig { style, pieces: vec![piece(None)], ..Default::default() },
        stock: Stock::default(),
    };
    let run = Run {
        stages: styles.into_iter().zip(0..).map(stage).collect(),
        length_tiles: 2400,
        ends_with_boss: true,
        ..Run::new(5, profile.clone(), GenerationConfig::default())
    };
    let chapters = (0..run.segment_count()).step_by(4).map(|index| run.chapter(index).unwrap());
    chapters.flat_map(|chapter| chapter.segments).map(|segment| described(&segment)).collect()
}

fn dungeons_in(view: View, preset: &str) -> String {
    let config = DungeonConfig { locked_doors: 2, ..dungeons::config(view, 12) };
    (0..4).map(|seed| dungeons::dungeon(&config, preset, seed).to_json()).collect()
}

#[test]
fn golden_hashes_hold() {
    let mut lines = Vec::new();
    for (preset, profile) in presets() {
        let mut add = |kind: &str, text: String| {
            lines.push(format!("{preset} {kind} {:016x}", fnv1a(&text)));
        };
        for style in Style::ALL {
            add(style.name(), stages(style, &profile));
        }
        add("endless", endless_run(&profile));
        for view in View::ALL {
            add(view.name(), dungeons_in(*view, preset));
        }
    }
    compare("golden_hashes.txt", lines);
}

/// `cargo xtask try-on` makes the same files on other systems.
#[test]
fn golden_files_hold() {
    let of_stages = presets().map(|(name, _)| {
        let files: String = (0..20).map(|seed| stage(name, seed).to_json()).collect();
        format!("{name} {:016x}", fnv1a(&files))
    });
    let of_dungeons = View::ALL.iter().map(|view| {
        let saved =
            |seed| dungeons::dungeon(&dungeons::config(*view, 12), "snappy", seed).to_json();
        format!("{} {:016x}", view.name(), fnv1a(&(0..5).map(saved).collect::<String>()))
    });
    compare("golden_files.txt", of_stages.chain(of_dungeons).collect());
}

fn compare(file: &str, lines: Vec<String>) {
    let path = format!("{}/tests/core/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("FOOTHOLD_BLESS").is_some() {
        std::fs::write(&path, lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(lines, std::fs::read_to_string(path).unwrap().lines().collect::<Vec<_>>());
}
