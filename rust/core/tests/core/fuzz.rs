//! Damages what each reader reads. It must refuse that with a remedy, or give something that works.

use std::sync::LazyLock;

use foothold_core::check::check;
use foothold_core::dungeon::{self, Dungeon, DungeonConfig, Layout, Loot, Progress, View};
use foothold_core::learning::Example;
use foothold_core::picture::Picture;
use foothold_core::pilot::Rehearsal;
use foothold_core::proof::Finding;
use foothold_core::settings::{StageConfig, Stock, StyleRules};
use foothold_core::{
    Blueprint, Error, GenerationConfig, Generator, JumpProfile, Level, Movement, Piece, RunState,
    Style, campaign, generate, work,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::properties::seeded;
use crate::shaped_stages::{climber, maps, sloped};
use crate::{dungeons, preset};

/// A change to one value of a JSON document.
#[derive(Clone, Debug)]
enum Damage {
    Replace(Value),
    Nudge(i64),
    /// For a text its character, and for a list or an object one of its items.
    Overwrite(Index, char),
    Remove(Index),
    Repeat(Index),
}

fn symbols() -> impl Strategy<Value = char> {
    select("..##=^SGEBoCD%mrc/\\pPQqHT*? \n\r\0é".chars().collect::<Vec<_>>())
}

fn damages() -> impl Strategy<Value = Vec<(Vec<Index>, Damage)>> {
    let odd = json!([
        null,
        true,
        "",
        "res://evil.gd",
        [],
        {},
        [[]],
        0,
        1,
        -1,
        0.0004,
        0.5,
        64,
        256,
        30_001,
        1e300,
        -1e300,
        i32::MAX,
        i32::MIN,
        u32::MAX,
        i64::MAX,
        i64::MIN,
        u64::MAX
    ]);
    let damage = prop_oneof![
        3 => select(odd.as_array().unwrap().clone()).prop_map(Damage::Replace),
        3 => (-4..5i64).prop_map(Damage::Nudge),
        3 => (any::<Index>(), symbols()).prop_map(|(place, symbol)| Damage::Overwrite(place, symbol)),
        1 => any::<Index>().prop_map(Damage::Remove),
        1 => any::<Index>().prop_map(Damage::Repeat),
    ];
    prop::collection::vec((prop::collection::vec(any::<Index>(), 1..12), damage), 1..4)
}

fn harm(value: &mut Value, path: &[Index], damage: &Damage) {
    let mut inner: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if let Some((step, rest)) = path.split_first().filter(|_| !inner.is_empty()) {
        return harm(step.get_mut::<&mut Value>(&mut inner), rest, damage);
    }
    match (damage, value) {
        (Damage::Replace(other), value) => value.clone_from(other),
        (Damage::Nudge(by), value @ Value::Number(_)) => {
            *value = json!(value.as_f64().unwrap() + *by as f64)
        }
        (Damage::Overwrite(place, symbol), Value::String(text)) => {
            *text = overwritten(text, &[(*place, *symbol)])
        }
        (Damage::Remove(place), Value::Array(items)) if !items.is_empty() => {
            drop(items.remove(place.index(items.len())))
        }
        (Damage::Remove(place), Value::Object(fields)) if !fields.is_empty() => {
            fields.remove(&fields.keys().nth(place.index(fields.len())).unwrap().clone());
        }
        (Damage::Repeat(place), Value::Array(items)) if !items.is_empty() => {
            items.push(place.get(items).clone())
        }
        _ => {}
    }
}

fn damaged(document: &Value, damages: &[(Vec<Index>, Damage)]) -> Vec<u8> {
    let mut document = document.clone();
    damages.iter().for_each(|(path, damage)| harm(&mut document, path, damage));
    document.to_string().into_bytes()
}

fn overwritten(text: &str, edits: &[(Index, char)]) -> String {
    let mut symbols: Vec<char> = text.chars().collect();
    for (place, symbol) in edits.iter().filter(|_| !text.is_empty()) {
        *place.get_mut(&mut symbols) = *symbol;
    }
    symbols.into_iter().collect()
}

/// What the remedies begin with.
const ORDERS: [&str; 28] = [
    "add",
    "check",
    "choose",
    "clear",
    "correct",
    "ease",
    "fill",
    "give",
    "join",
    "keep",
    "leave",
    "lower",
    "make",
    "mark",
    "mend",
    "move",
    "put",
    "raise",
    "remove",
    "save",
    "set",
    "switch",
    "unlock",
    "update",
    "use",
    "widen",
    "write",
    "did you mean",
];

/// Each fault of an error has to be followed by an order to do something.
fn accepted<T>(outcome: Result<T, Error>) -> Option<T> {
    let has_a_remedy = |fault: &str| {
        let is_an_order =
            |clause: &str| ORDERS.iter().any(|verb| clause.starts_with(&format!("{verb} ")));
        fault.split(": ").skip(1).any(is_an_order)
    };
    let faults = match &outcome {
        Ok(_) => Vec::new(),
        Err(Error::Settings(faults)) => faults.clone(),
        Err(Error::Unproven(findings)) => findings.iter().map(ToString::to_string).collect(),
        Err(other) => vec![other.to_string()],
    };
    faults.iter().for_each(|fault| assert!(has_a_remedy(fault), "no remedy in: {fault}"));
    outcome.ok()
}

fn assert_works(map: &Blueprint) {
    let judged = Generator::default().judge(map.level(), map.movement(), map.view_size(), &[]);
    let report = judged.unwrap().report;
    // A spawn point that has lost its lineup is not covered, as in a file of release 0.1.0.
    let is_not_claimed = |finding: &Finding| matches!(finding, Finding::NoWayPast(cell) if !map.level().claims_a_way_past(*cell));
    assert!(
        report.holds()
            || (!report.findings.is_empty() && report.findings.iter().all(is_not_claimed)),
        "{:?}",
        report.findings
    );
    assert_eq!(Blueprint::from_json(map.to_json().as_bytes()).unwrap().level(), map.level());
    assert!(Picture::of_start(map, 40, 1).size().0 > 0);
    assert!(
        map.sections.iter().map(|section| map.beats_of(section).len()).sum::<usize>()
            <= map.beats.len()
    );
    assert!(map.windows().len() <= map.proof().route().count());
    assert!(map.departures().iter().all(|window| window.ticks > Some(0)));
    let mut run = Rehearsal::with_enemies(map);
    (0..200).for_each(|_| _ = run.tick(map));
}

fn assert_plays(mut progress: Progress, map: &Dungeon) {
    assert_eq!(Dungeon::from_json(map.to_json().as_bytes()).unwrap().to_text(), map.to_text());
    assert!(map.level().grid.contains(progress.resting_cell(map)));
    assert!(Picture::of_dungeon(map).size().0 > 0 && map.room_size()[0] > 0);
    progress.next_errand(map).and_then(|errand| progress.course(map, errand));
    let loot = Loot { chance: 1.0, table: [("gold".into(), 1.0)].into() };
    for (index, room) in map.rooms().iter().enumerate() {
        progress.clear(map, index, &loot);
        (0..room.obstacles.len())
            .for_each(|obstacle| _ = progress.hit(map, [index, obstacle], 1, &loot));
    }
    Progress::from_json(progress.to_json(map).as_bytes()).unwrap();
}

fn full_config() -> GenerationConfig {
    let piece = Piece { rows: vec!["S.....G".into(), "##...##".into()], ..Default::default() };
    GenerationConfig {
        length_tiles: 80,
        gimmick_density: 1.0,
        include_boss_room: true,
        difficulty_curve: vec![0.5, 1.0],
        beat_weights: [("gap".into(), 4.0)].into(),
        pieces: vec![piece],
        ..Default::default()
    }
}

/// A file of the format that came after release 0.1.0.
fn saved(name: &str) -> Value {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/saved_format_2");
    serde_json::from_slice(&std::fs::read(format!("{folder}/{name}.json")).unwrap()).unwrap()
}

fn assert_generates(style: StyleRules, movement: &Movement) {
    let mut config =
        StageConfig::from(&GenerationConfig { length_tiles: 80, ..Default::default() });
    config.style = style;
    let map = work::finish(Generator::default().stage(&config, movement, &Stock::default(), 1));
    accepted(map).iter().for_each(assert_works);
}

static STAGE: LazyLock<Blueprint> =
    LazyLock::new(|| generate(&full_config(), &preset("snappy"), 3).unwrap());
static SHAPED_STAGE: LazyLock<Blueprint> =
    LazyLock::new(|| maps(&sloped(Style::Meadow, 1.0), &climber("snappy"), 1).remove(0));
static STATES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let saved = |view: &View| {
        let map = dungeons::dungeon(&dungeons::config(*view, 5), "snappy", 2);
        serde_json::from_str(&Progress::new(&map).to_json(&map)).unwrap()
    };
    View::ALL.iter().map(saved).collect()
});

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_blueprint_with_slopes_ladders_and_springs(damages in damages()) {
        let bytes = damaged(&serde_json::from_str(&SHAPED_STAGE.to_json()).unwrap(), &damages);
        accepted(Blueprint::from_json(&bytes)).iter().for_each(assert_works);
    }

    #[test]
    fn the_groups_and_timed_things_of_a_blueprint(damages in damages(), key in select(vec!["lineups", "timed"])) {
        let mut document: Value = serde_json::from_str(crate::tension::SAVED).unwrap();
        document[key] = serde_json::from_slice(&damaged(&document[key], &damages)).unwrap();
        accepted(Blueprint::from_json(document.to_string().as_bytes())).iter().for_each(assert_works);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_saved_style(damages in damages()) {
        let style = accepted(StyleRules::from_json(&damaged(&saved("style"), &damages)));
        style.into_iter().for_each(|style| assert_generates(style, &Movement::default()));
    }

    #[test]
    fn a_profile_with_abilities(damages in damages(), name in select(vec!["abilities", "glide"])) {
        let movement = accepted(Movement::from_json(&damaged(&saved(name)["jump_profile"], &damages)));
        movement.iter().for_each(|movement| assert_generates(StyleRules::default(), movement));
    }

    #[test]
    fn a_campaigns_progress(damages in damages()) {
        if let Some(progress) = accepted(campaign::Progress::from_json(&damaged(&saved("progress"), &damages))) {
            prop_assert_eq!(campaign::Progress::from_json(progress.to_json().unwrap().as_bytes()), Ok(progress));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_level_to_learn_from(edits in prop::collection::vec((any::<Index>(), symbols()), 0..4), legend_edits in prop::collection::vec((any::<Index>(), symbols()), 0..2)) {
        let config = GenerationConfig { length_tiles: 130, ..Default::default() };
        let text = generate(&config, &preset("snappy"), 3).unwrap().level().to_text().replace('#', "X");
        let example = Example::from_text(&overwritten(&text, &edits), &overwritten("X=#", &legend_edits));
        let learn = |example| Generator::default().learn("mine", &[example], &Movement::default());
        if let Some(learned) = accepted(example.map_err(Error::from).and_then(learn)) {
            assert_generates(learned.style, &Movement::default());
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn blueprint_json(damages in damages()) {
        let bytes = damaged(&serde_json::from_str(&STAGE.to_json()).unwrap(), &damages);
        accepted(Blueprint::from_json(&bytes)).iter().for_each(assert_works);
    }

    #[test]
    fn raw_bytes(edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4), end in any::<Index>(), is_cut in any::<bool>()) {
        let mut bytes = STAGE.to_json().into_bytes();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        bytes.truncate(if is_cut { end.index(bytes.len()) } else { usize::MAX });
        accepted(Blueprint::from_json(&bytes)).iter().for_each(assert_works);
    }

    #[test]
    fn the_text_form(edits in prop::collection::vec((any::<Index>(), symbols()), 1..6)) {
        if let Some(level) = accepted(Level::from_text(&overwritten(&STAGE.level().to_text(), &edits))) {
            let report = check(&level, &preset("snappy")).unwrap();
            prop_assert!(report.to_json().contains("finishable") && !report.verdict().is_empty());
            prop_assert_eq!(report.holds(), Blueprint::from_level(level, &preset("snappy")).is_ok());
        }
    }

    #[test]
    fn config_json(damages in damages()) {
        let config = accepted(GenerationConfig::default().with_json(&damaged(&json!(full_config()), &damages)));
        config.and_then(|config| accepted(generate(&config, &preset("snappy"), 1))).iter().for_each(assert_works);
    }

    #[test]
    fn profile_json(damages in damages(), name in select(vec!["classic", "snappy_double"])) {
        let profile = accepted(JumpProfile::from_json(&damaged(&json!(preset(name)), &damages)));
        profile.and_then(|profile| accepted(generate(&full_config(), &profile, 1))).iter().for_each(assert_works);
    }

    #[test]
    fn a_saved_run(damages in damages()) {
        let state = RunState { seed: 7, segment_tiles: 60, segment: 3, farthest_tiles: 200.5, gone: [5, 99].into() };
        if let Some(state) = accepted(RunState::from_json(&damaged(&serde_json::from_str(&state.to_json()).unwrap(), &damages))) {
            prop_assert!(state.id_of(state.segment, Default::default()) >= 0);
            prop_assert_eq!(RunState::from_json(state.to_json().as_bytes()), Ok(state));
        }
    }

    #[test]
    fn a_saved_dungeon(view in 0..2usize, damages in damages()) {
        accepted(Dungeon::from_json(&damaged(&STATES[view]["dungeon"], &damages))).iter().for_each(|map| assert_plays(Progress::new(map), map));
        accepted(Progress::from_json(&damaged(&STATES[view], &damages))).into_iter().for_each(|(progress, map)| assert_plays(progress, &map));
    }

    #[test]
    fn a_dungeons_config_and_layout(view in select(View::ALL), damages in damages(), edits in prop::collection::vec((any::<Index>(), symbols()), 0..5)) {
        let (plain, profile) = (DungeonConfig { use_stock_layouts: false, ..dungeons::config(view, 4) }, preset("snappy"));
        let text = overwritten(&dungeon::template(dungeon::RoomSize::Basic, &plain, &profile).unwrap(), &edits);
        let layout = Layout { obstacles: vec![dungeon::Area::new(6, 3, 2, 2)], weight: 100.0, ..Layout::from_text("hall", &text) };
        let config = accepted(plain.with_json(&damaged(&json!(DungeonConfig { layouts: vec![layout], ..plain.clone() }), &damages)));
        let map = config.and_then(|config| accepted(dungeon::generate(&config, &profile, &Default::default(), 1)));
        map.iter().for_each(|map| assert_plays(Progress::new(map), map));
    }
}
