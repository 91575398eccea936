//! Hand-drawn levels with enemies and timed things. Each that must be refused has a twin that holds.

use foothold_core::check::check;
use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::proof::Finding;
use foothold_core::{Blueprint, Cell, Error, Level};
use serde_json::{Value, json};

use crate::preset;

/// A saved map for `snappy`, with more keys.
fn saved(rows: &[&str], keys: Value) -> Result<Blueprint, Error> {
    let mut document =
        json!({"format_version": 2, "seed": 1, "jump_profile": preset("snappy"), "rows": rows});
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Blueprint::from_json(document.to_string().as_bytes())
}

fn findings(outcome: Result<Blueprint, Error>) -> Vec<Finding> {
    match outcome {
        Err(Error::Unproven(findings)) => findings,
        other => panic!("it should be unproven, and is {:?}", other.map(|map| map.to_json())),
    }
}

/// The bot finishes it among its enemies after a wait of so many ticks, and never has to improvise.
pub fn assert_gets_past(map: &Blueprint, wait: u64) {
    assert_gets_past_with(map, wait, 0.033);
}

pub fn assert_gets_past_with(map: &Blueprint, wait: u64, timing_error: f64) {
    let mut run = Rehearsal::with_enemies(map);
    run.pilot().set_timing_error(timing_error);
    (0..wait).for_each(|_| run.wait(map));
    let end =
        (0..1_000_000).find_map(|_| Some(run.tick(map)).filter(|now| *now != Progress::Underway));
    let slips = [run.pilot().missed_moves(), run.pilot().improvised_ticks()];
    if end != Some(Progress::Arrived) || slips != [0; 2] {
        let path = format!("{}/unfinished_{}.json", env!("CARGO_TARGET_TMPDIR"), map.seed);
        std::fs::write(&path, map.to_json()).unwrap();
        let place = run.position();
        panic!(
            "{path} after a wait of {wait}: {end:?} at {place:?}, with {slips:?} missed moves and improvised ticks"
        );
    }
}

fn assert_holds_whenever_the_player_comes(map: &Blueprint) {
    (0..600).step_by(7).for_each(|wait| assert_gets_past(map, wait));
}

fn kinds_of_legs(map: &Blueprint) -> Vec<&'static str> {
    let (legs, skills) = map.proof().legs_and_skills(map.level());
    legs.iter().zip(skills).map(|(leg, skills)| leg.name_with(skills)).collect()
}

fn tunnel(rows_of_air: usize) -> Level {
    let mut rows = vec!["........###########........"; 6];
    rows.extend(vec!["..........................."; rows_of_air - 1]);
    rows.extend(["S............E............G", "###########################"]);
    let mut level = Level::from_text(&rows.join("\n")).unwrap();
    (level.spawns[0].patrol_left, level.spawns[0].patrol_right) = (10, 16);
    level
}

#[test]
fn an_enemy_that_fills_a_tunnel_is_refused() {
    let report = check(&tunnel(1), &preset("snappy")).unwrap();
    assert!(report.finishable);
    assert_eq!(report.findings, [Finding::NoWayPast(Cell::new(13, 6))]);
    assert!(Blueprint::from_level(tunnel(1), &preset("snappy")).is_err());
    assert_holds_whenever_the_player_comes(
        &Blueprint::from_level(tunnel(5), &preset("snappy")).unwrap(),
    );
}

/// Two patrols of 6 columns, with so many columns between them.
fn two_patrols(gap: i32) -> Level {
    let floor = "#".repeat(36);
    let mut rows = vec![floor.clone(), String::new(), String::new(), String::new(), String::new()];
    rows.extend([format!("S{}G", ".".repeat(34)), floor]);
    let firsts = [9, 15 + gap];
    firsts.iter().for_each(|x| rows[5].replace_range(*x as usize + 2..*x as usize + 3, "E"));
    let rows: Vec<String> = rows.iter().map(|row| format!("{row:.<36}")).collect();
    let mut level = Level::from_text(&rows.join("\n")).unwrap();
    for (spawn, first) in level.spawns.iter_mut().zip(firsts) {
        (spawn.patrol_left, spawn.patrol_right) = (first, first + 5);
    }
    level
}

#[test]
fn two_patrols_that_never_leave_a_gap_are_refused() {
    let refused = findings(Blueprint::from_level(two_patrols(0), &preset("snappy")));
    assert!(refused.contains(&Finding::NoWayPast(Cell::new(11, 5))), "{refused:?}");
    assert_holds_whenever_the_player_comes(
        &Blueprint::from_level(two_patrols(3), &preset("snappy")).unwrap(),
    );
}

#[test]
fn an_enemy_of_the_text_form_is_refused_only_if_no_reading_of_it_lets_the_player_past() {
    let corridor = |rows_of_air: usize| {
        let mut rows = vec!["#######################"];
        rows.extend(vec!["......................."; rows_of_air - 1]);
        rows.extend(["S.......E....E........G", "#######################"]);
        Blueprint::from_level(Level::from_text(&rows.join("\n")).unwrap(), &preset("snappy"))
    };
    assert!(findings(corridor(1)).contains(&Finding::NoWayPast(Cell::new(8, 1))));
    assert_holds_whenever_the_player_comes(&corridor(4).unwrap());
}

fn ferry(travel: usize, calm_ms: i32) -> Result<Blueprint, Error> {
    let mut floor = format!("######{}######", ".".repeat(26));
    [7, 7 + travel].into_iter().for_each(|x| floor.replace_range(x..x + 3, "==="));
    let ferry = json!({"kind": "ferry", "cell": [7, 5], "size": [3, 1], "calm_ms": calm_ms, "busy_ms": 6000, "travel": [travel, 0]});
    let sky = ".".repeat(38);
    saved(
        &[&sky, &sky, &sky, &sky, &format!(".S{}G.", ".".repeat(34)), &floor],
        json!({"timed": [ferry]}),
    )
}

#[test]
fn a_ferry_that_stops_short_or_too_briefly_is_refused() {
    assert!(matches!(findings(ferry(8, 2000))[..], [Finding::Unfinishable { .. }]));
    assert_eq!(findings(ferry(21, 300)), [Finding::NoWayAcross(Cell::new(7, 5))]);
    let map = ferry(21, 2000).unwrap();
    assert_eq!(kinds_of_legs(&map), ["wait", "jump", "ride", "jump"]);
    assert_holds_whenever_the_player_comes(&map);
}

fn crumbling(calm_ms: i32) -> Result<Blueprint, Error> {
    let platform = |x: i32| json!({"kind": "crumbling_platform", "cell": [x, 5], "size": [3, 1], "calm_ms": calm_ms, "busy_ms": 1500});
    let mut rows = vec![".........................."; 4];
    rows.extend([".S......................G.", "#####...===....===...#####"]);
    saved(&rows, json!({"timed": [platform(8), platform(15)]}))
}

#[test]
fn a_platform_that_crumbles_too_soon_is_refused() {
    assert!(findings(crumbling(100)).contains(&Finding::NoWayAcross(Cell::new(8, 5))));
    assert_holds_whenever_the_player_comes(&crumbling(1500).unwrap());
}

/// Two crushers with different rounds, and so many columns between them.
fn crushers(calm_ms: i32, gap: i32) -> Result<Blueprint, Error> {
    let crusher = |x: i32, busy_ms: i32| json!({"kind": "crusher", "cell": [x, 3], "size": [2, 3], "calm_ms": calm_ms, "busy_ms": busy_ms});
    let mut rows =
        vec!["######################", "......................", "......................"];
    rows.extend([".S..................G.", "######################"]);
    saved(&rows, json!({"timed": [crusher(7, 800), crusher(9 + gap, 1150)]}))
}

#[test]
fn hazards_need_time_to_pass_and_room_to_wait_between_them() {
    assert!(findings(crushers(400, 3)).contains(&Finding::NoWayPast(Cell::new(7, 3))));
    assert!(findings(crushers(1200, 0)).contains(&Finding::NoWayPast(Cell::new(7, 3))));
    let map = crushers(1200, 3).unwrap();
    assert_eq!(kinds_of_legs(&map), ["wait", "wait"]);
    assert_holds_whenever_the_player_comes(&map);
}

#[test]
fn a_longer_calm_gives_a_longer_window() {
    let ticks = |calm_ms: i32| crushers(calm_ms, 3).unwrap().departures()[0].ticks.unwrap();
    assert!(ticks(1200) >= 6);
    assert!((29..=31).contains(&(ticks(1700) - ticks(1200))));
}

#[test]
fn a_map_of_release_0_1_opens_with_its_enemy_uncovered() {
    let level = tunnel(1);
    let text = level.to_text();
    let map = saved(
        &text.lines().collect::<Vec<_>>(),
        json!({"format_version": 1, "spawns": level.spawns}),
    )
    .unwrap();
    assert!(!map.covers(&map.level().spawns[0]));
}
