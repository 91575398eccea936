//! Wall jumps, dashes and sprints: in the proof, in hand-made levels, and in generated ones.

use std::collections::BTreeSet;

use foothold_core::check::{FullReport, check_movement};
use foothold_core::dungeon::{Dungeon, View};
use foothold_core::pilot::leaps_from;
use foothold_core::proof::Finding;
use foothold_core::settings::Stock;
use foothold_core::work::finish;
use foothold_core::{
    AbilitySet, Blueprint, Cell, GenerationConfig, Generator, Level, Movement, Run, Step, Style,
};

use crate::dungeons;
use crate::sweep::assert_finished;

const SKILLS: [AbilitySet; 3] = [AbilitySet::WALL_JUMP, AbilitySet::DASH, AbilitySet::SPRINT];

/// The preset `agile`, with the settings of a JSON object changed.
fn agile(changes: &str) -> Movement {
    let mut settings: serde_json::Value =
        serde_json::from_str(&Movement::preset("agile").unwrap().to_json()).unwrap();
    let changes: serde_json::Map<_, _> = serde_json::from_str(&format!("{{{changes}}}")).unwrap();
    settings.as_object_mut().unwrap().extend(changes);
    Movement::from_json(settings.to_string().as_bytes()).unwrap()
}

/// Each row comes so many times.
fn drawn(rows: &[(&str, usize)]) -> Level {
    let rows = rows.iter().flat_map(|(row, count)| std::iter::repeat_n(*row, *count));
    Level::from_text(&rows.collect::<Vec<_>>().join("\n")).unwrap()
}

fn checked(level: &Level, changes: &str) -> FullReport {
    check_movement(level, &agile(changes)).unwrap()
}

/// The kinds of the route's moves, which the bot then makes with every press mistimed. None if there is no route.
fn route(level: &Level, changes: &str) -> Option<Vec<&'static str>> {
    let report = checked(level, changes);
    for seed in (0..12).filter(|_| report.finishable) {
        let mut map = Blueprint::from_level_for(level.clone(), &agile(changes)).unwrap();
        map.seed = seed;
        assert_finished(&map, 0.033);
    }
    let kinds = report.route.iter().zip(&report.skills).map(|(leg, skills)| leg.name_with(*skills));
    report.finishable.then(|| kinds.collect())
}

fn stage(generator: &Generator, style: Style, movement: &Movement, seed: i64) -> Blueprint {
    let config = GenerationConfig { style, length_tiles: 240, ..Default::default() };
    let config = generator.fit_config(&config, movement).unwrap();
    finish(generator.stage(&(&config).into(), movement, &Stock::default(), seed)).unwrap()
}

fn skills_of(map: &Blueprint) -> AbilitySet {
    map.proof().route().fold(AbilitySet::NONE, |all, step| all.with(step.skills()))
}

fn lone_wall() -> Level {
    drawn(&[
        ("..............", 3),
        ("............G.", 1),
        ("..........####", 11),
        (".S........####", 1),
        ("##############", 1),
    ])
}

fn shaft() -> Level {
    drawn(&[
        ("....#.........", 6),
        ("....#.......G.", 1),
        ("....#...######", 11),
        ("........######", 2),
        (".S......######", 1),
        ("##############", 1),
    ])
}

fn gap(width: usize) -> Level {
    let air = ".".repeat(width);
    let [start, floor] = [format!("S.......{air}.......G"), format!("########{air}########")];
    drawn(&[(".", 8), (&start, 1), (&floor, 1)])
}

#[test]
fn one_wall_is_climbed_only_by_a_character_that_can_get_back_to_it() {
    assert_eq!(route(&lone_wall(), ""), Some(vec!["wall_jump"]));
    for changes in [
        r#""wall_jump_scale": 0"#,
        r#""wall_jump_alternates": true"#,
        r#""wall_jump_lock_time": 0.45"#,
    ] {
        assert_eq!(route(&lone_wall(), changes), None, "{changes}");
    }
}

#[test]
fn a_shaft_is_climbed_with_each_kind_of_wall_jump() {
    for changes in [
        r#""wall_jump_alternates": true"#,
        r#""wall_jump_needs": "slide", "wall_slide_speed": 0, "wall_slide_gravity_scale": 0.2"#,
        r#""wall_jump_needs": "push", "wall_jump_push": 0, "wall_jump_lock_time": 0"#,
        r#""wall_jump_push": 19, "wall_jump_lock_time": 0.25, "wall_jump_steering": 0.3"#,
        r#""air_jumps": 1, "wall_refills_air_jumps": true, "acceleration": 40"#,
        r#""ticks_per_second": 120, "body_shape": "capsule""#,
    ] {
        assert_eq!(route(&shaft(), changes), Some(vec!["wall_jump"]), "{changes}");
    }
}

#[test]
fn no_route_counts_on_the_side_of_the_grid_as_a_wall() {
    let level = drawn(&[
        ("..........", 3),
        ("...G......", 1),
        ("..####....", 1),
        ("..........", 9),
        (".S........", 1),
        ("##########", 1),
    ]);
    assert_eq!(route(&level, ""), None);
}

#[test]
fn a_wall_jump_needs_a_wall_that_lasts_for_its_whole_window() {
    // Without a slide, the body is past a wall of one tile sooner than a player can be asked to press.
    let level = drawn(&[
        ("................", 3),
        ("......G.........", 1),
        (".....===........", 1),
        ("................", 3),
        ("................", 1),
        ("..S.............", 1),
        ("######.....#....", 1),
    ]);
    assert_eq!(
        route(&level, r#""dash_speed": 0, "wall_slide_speed": 0, "wall_jump_scale": 1.5"#),
        None
    );
}

#[test]
fn an_air_jump_is_kept_away_from_a_wall_that_would_take_its_press() {
    let level = drawn(&[
        ("..............", 6),
        ("............G.", 1),
        ("..........####", 5),
        (".S........####", 1),
        ("##############", 1),
    ]);
    let changes = r#""air_jumps": 1, "demanded_abilities": ["air_jump"]"#;
    assert_eq!(route(&level, changes), Some(vec!["jump"]));
    assert_eq!(checked(&level, changes).route[0].air_jumps, 1);
}

#[test]
fn a_dash_and_a_sprint_widen_the_gaps_by_what_they_add() {
    let widest = |changes: &str| {
        let changes = format!(r#""wall_jump_scale": 0, {changes}"#);
        (1..).take_while(|width| route(&gap(*width), &changes).is_some()).count()
    };
    assert_eq!(widest(r#""dash_speed": 0"#), 5);
    // The jump is 5.8 tiles long, and a tenth is the margin. The dash adds its 4 tiles, and 1 more since the fall
    // begins anew after it. The sprint adds half.
    assert_eq!(widest(r#""dash_speed": 20"#), 10);
    assert_eq!(widest(r#""dash_speed": 0, "sprint_speed": 12"#), 8);
    // A dash from the floor adds nothing where both sides have the same height.
    assert_eq!(widest(r#""dash_speed": 40, "air_dashes": 0, "dashes_on_floor": true"#), 5);
    assert_eq!(route(&gap(5), ""), Some(vec!["jump"]));
    assert_eq!(route(&gap(8), ""), Some(vec!["dash"]));
}

const FLOOR_DASH: &str =
    r#""wall_jump_scale": 0, "dash_speed": 40, "air_dashes": 0, "dashes_on_floor": true"#;

#[test]
fn a_dash_from_the_floor_is_not_trusted_to_pass_a_corner_at_its_own_height() {
    let same_height = [".S...................G..", "######.......###########"];
    let lower =
        [".S......................", "######...............G..", "######.......###########"];
    for (rows, expected) in [(&same_height[..], None), (&lower[..], Some(vec!["dash"]))] {
        let rightward = format!("{}\n{}", ".".repeat(24), rows.join("\n"));
        let leftward: Vec<String> =
            rightward.lines().map(|row| row.chars().rev().collect()).collect();
        for text in [rightward, leftward.join("\n")] {
            assert_eq!(route(&Level::from_text(&text).unwrap(), FLOOR_DASH), expected, "{text}");
        }
    }
}

#[test]
fn a_character_that_dashes_only_from_the_floor_gets_gaps_for_it() {
    let (generator, movement) = (Generator::default(), agile(FLOOR_DASH));
    for seed in 0..20 {
        let map = stage(&generator, Style::Meadow, &movement, seed);
        assert!(skills_of(&map).has(AbilitySet::DASH), "seed {seed}");
        assert_eq!(map.warnings, [""; 0], "seed {seed}");
        assert_finished(&map, 0.033);
    }
}

#[test]
fn a_dash_upward_gets_onto_what_no_jump_does() {
    let level = drawn(&[
        ("..............", 6),
        ("............G.", 1),
        ("..........====", 1),
        ("..............", 3),
        (".S............", 1),
        ("##############", 1),
    ]);
    assert_eq!(route(&level, ""), None);
    assert_eq!(route(&level, r#""dashes_eight_ways": true"#), Some(vec!["dash"]));
}

#[test]
fn no_route_lands_in_the_middle_of_a_dash_that_would_carry_it_off_the_ledge() {
    let rows = ["S...........G.................", "####.......###................"];
    let level = drawn(&[(".", 8), (rows[0], 1), (rows[1], 1)]);
    let heavy =
        r#""wall_jump_scale": 0, "dash_gravity": "always", "dash_speed": 14, "dash_time": 1"#;
    assert_eq!(route(&level, heavy), None);
}

#[test]
fn a_map_that_was_saved_with_every_added_setting_opens_whole() {
    let saved = include_str!("../../../../tests/fixtures/saved_format_2/abilities.json");
    let map = Blueprint::from_json(saved.as_bytes()).unwrap();
    let [then, now] = [saved, &map.to_json()].map(serde_json::from_str::<serde_json::Value>);
    let (then, now) = (then.unwrap(), now.unwrap());
    for (name, value) in then["jump_profile"].as_object().unwrap() {
        assert_eq!(&now["jump_profile"][name], value, "{name}");
    }
    assert_eq!(now["rows"], then["rows"]);
    assert_finished(&map, 0.0);
}

#[test]
fn the_bot_waits_for_a_dash_to_cool_down() {
    let air = ".".repeat(8);
    let rows = [format!("S...{air}....{air}...G"), format!("####{air}####{air}####")];
    let level = drawn(&[(".", 8), (&rows[0], 1), (&rows[1], 1)]);
    assert_eq!(route(&level, r#""dash_cooldown": 2"#), Some(vec!["dash", "dash"]));
}

#[test]
fn dead_ends_that_only_a_skill_leads_to_are_found() {
    // The rock is behind a wall, and too far below it to get back.
    let behind_a_wall = drawn(&[
        ("..................", 3),
        ("........#.........", 9),
        (".S....G.#.........", 1),
        ("#########.........", 1),
        ("..................", 8),
        ("..............###.", 1),
    ]);
    let far_off = drawn(&[
        (".", 6),
        ("G...S.....................", 1),
        ("######....................", 1),
        (".", 4),
        ("...................###....", 1),
    ]);
    let has_a_dead_end = |level: &Level, changes: &str| {
        checked(level, changes).findings.iter().any(|finding| matches!(finding, Finding::Trap(_)))
    };
    let no_walls = r#""wall_jump_scale": 0, "wall_slide_speed": 0"#;
    assert!(!has_a_dead_end(&behind_a_wall, no_walls));
    assert!(has_a_dead_end(&behind_a_wall, ""));
    // What a route may not ask for is still a way in.
    assert!(has_a_dead_end(&behind_a_wall, r#""demanded_abilities": []"#));
    assert!(!has_a_dead_end(&far_off, &format!(r#"{no_walls}, "dash_speed": 0"#)));
    assert!(has_a_dead_end(&far_off, no_walls));
    assert!(has_a_dead_end(
        &far_off,
        &format!(r#"{no_walls}, "dash_speed": 0, "sprint_speed": 14"#)
    ));
}

#[test]
fn a_lid_closes_the_map_and_the_top_of_a_ceiling() {
    let generator = Generator::default();
    let lid_of = |style, movement: &Movement| {
        let map = stage(&generator, style, movement, 1);
        map.proof().lid(&map.level().grid)
    };
    assert_eq!(lid_of(Style::Meadow, &Movement::preset("snappy").unwrap()), []);
    assert_eq!(lid_of(Style::Meadow, &agile("")), [(Cell::new(0, -9), [240, 4])]);
    assert_eq!(lid_of(Style::Cavern, &agile(""))[1], (Cell::new(0, -5), [240, 5]));
}

#[test]
fn nearly_every_stage_of_agile_needs_both_its_wall_jump_and_its_dash() {
    let (generator, movement) = (Generator::default(), agile(""));
    let needs_both = |seed: &i64| {
        let map = stage(&generator, Style::Meadow, &movement, *seed);
        SKILLS[..2].iter().all(|skill| {
            let without = movement.with_only(AbilitySet::ALL.without(*skill));
            !check_movement(map.level(), &without).unwrap().finishable
        })
    };
    let count = (0..60).filter(needs_both).count();
    assert!(count >= 51, "{count} of 60");
}

#[test]
fn every_beat_comes_up_and_each_skill_is_first_needed_where_a_miss_costs_nothing() {
    let (generator, movement) = (Generator::default(), agile(r#""sprint_speed": 11"#));
    let mut names = BTreeSet::new();
    for (style, seed) in [Style::Meadow, Style::Cavern, Style::Sky].into_iter().cycle().zip(0..60) {
        let map = stage(&generator, style, &movement, seed);
        assert_finished(&map, 0.033);
        let grid = &map.level().grid;
        for beat in map.beats.iter().filter(|beat| beat.name.contains('_')) {
            if map.beats.iter().find(|first| first.name == beat.name) == Some(beat) {
                assert_eq!(beat.step, Some(Step::Introduce), "{} of seed {seed}", beat.name);
                let is_safe = |x: i32| {
                    let column = || (0..grid.height()).map(|y| grid.kind_at(x, y));
                    column().any(|tile| tile.is_floor()) && !column().any(|tile| tile.hurts())
                };
                assert!((beat.x..beat.x + beat.width).all(is_safe), "{} of seed {seed}", beat.name);
            }
            names.insert(beat.name.clone());
        }
    }
    let all = ["dash_gap", "dash_to_wall", "kick_shaft", "long_jump", "low_dash", "wall_crossing"];
    assert_eq!(Vec::from_iter(names), all);
}

#[test]
fn the_route_first_uses_a_skill_in_its_introduction() {
    let generator = Generator::default();
    for changes in ["", r#""air_jumps": 1"#] {
        let movement = agile(changes);
        for seed in 0..100 {
            let map = stage(&generator, Style::Meadow, &movement, seed);
            assert_eq!(map.warnings, [""; 0], "seed {seed} with {changes}");
            for skill in &SKILLS[..2] {
                let Some(first) = map.proof().route().find(|step| step.skills().has(*skill)) else {
                    continue;
                };
                let is_introduced = |x: f64| {
                    let beat = map.beats.iter().rfind(|beat| f64::from(beat.x) <= x).unwrap();
                    beat.step == Some(Step::Introduce)
                };
                let ends = [first.takeoff().x, first.landing.x];
                assert!(ends.into_iter().any(is_introduced), "seed {seed} with {changes}");
            }
        }
    }
}

#[test]
fn a_wrong_kind_of_value_is_told_what_is_expected() {
    let error = |json: &str| Movement::from_json(json.as_bytes()).unwrap_err().to_string();
    assert!(error(r#"{"wall_jump_needs": 1}"#).ends_with("use one of contact, slide, push"));
    assert!(error(r#"{"demanded_abilities": 3}"#).contains("expected a list between [ and ]"));
}

#[test]
fn a_stage_needs_only_the_abilities_that_it_may_demand() {
    let generator = Generator::default();
    for (names, allowed) in [
        ("", AbilitySet::NONE),
        (r#""dash""#, AbilitySet::DASH),
        (r#""wall_jump""#, AbilitySet::WALL_JUMP),
    ] {
        let movement = agile(&format!(r#""air_jumps": 1, "demanded_abilities": [{names}]"#));
        for (style, seed) in
            [Style::Meadow, Style::Ruins, Style::Tower].into_iter().cycle().zip(0..9)
        {
            let map = stage(&generator, style, &movement, seed);
            assert!(
                allowed.has(skills_of(&map))
                    && map.proof().route().all(|step| step.air_jumps() == 0)
            );
            assert!(check_movement(map.level(), &movement.with_only(allowed)).unwrap().finishable);
            assert_eq!(
                Blueprint::from_json(map.to_json().as_bytes()).unwrap().to_json(),
                map.to_json()
            );
        }
    }
    let error =
        Movement::from_json(br#"{"demanded_abilities": ["dahs"]}"#).unwrap_err().to_string();
    assert!(error.contains("did you mean \"dash\""), "{error}");
}

#[test]
fn towers_and_runs_use_the_skills() {
    let (generator, movement) = (Generator::default(), agile(""));
    let both = AbilitySet::WALL_JUMP.with(AbilitySet::DASH);
    let run = Run::new(1, movement.base.clone(), GenerationConfig::default());
    let towers = (0..4).map(|seed| stage(&generator, Style::Tower, &movement, seed));
    let chapters = (0..4)
        .map(|index| finish(generator.chapter(&run, &movement.added, &[], 4 * index)).unwrap());
    let segments = chapters.flat_map(|chapter| chapter.segments);
    for maps in [Vec::from_iter(towers), Vec::from_iter(segments)] {
        maps.iter().for_each(|map| assert_finished(map, 0.033));
        assert_eq!(maps.iter().fold(AbilitySet::NONE, |all, map| all.with(skills_of(map))), both);
    }
}

#[test]
fn dungeon_rooms_leave_some_floors_to_the_skills() {
    let (generator, movement) = (Generator::default(), agile(""));
    let config = dungeons::config(View::Side, 12);
    let needs_skills = |seed: i64| {
        let rooms =
            finish(generator.dungeon(&config, &movement, &Stock::default(), &[], seed)).unwrap();
        let mut saved: serde_json::Value = serde_json::from_str(&rooms.to_json()).unwrap();
        Dungeon::from_json(saved.to_string().as_bytes()).unwrap();
        saved["jump_profile"]["demanded_abilities"] = serde_json::json!([]);
        Dungeon::from_json(saved.to_string().as_bytes()).is_err()
    };
    assert!((0..4).all(needs_skills));
}

#[test]
fn the_overlay_and_the_windows_know_the_skills() {
    let map = Blueprint::from_level_for(gap(8), &agile("")).unwrap();
    let reaches = |map: &Blueprint, from: Cell, wanted: fn(Cell) -> bool| {
        leaps_from(map, from).iter().any(|leap| leap.landing.is_some_and(wanted))
    };
    assert!(reaches(&map, Cell::new(7, 8), |cell| cell.x >= 16));
    let wider = Blueprint::from_level_for(gap(9), &agile("")).unwrap();
    assert!(wider.windows()[0].difficulty > map.windows()[0].difficulty);
    let wall = Blueprint::from_level_for(lone_wall(), &agile("")).unwrap();
    assert!(reaches(&wall, Cell::new(8, 15), |cell| cell.y == 3));
    assert!(wall.windows()[0].ticks.is_some_and(|ticks| ticks >= 6));
}

#[test]
fn a_sprint_has_to_be_faster_than_the_run() {
    assert!(
        agile(r#""sprint_speed": 7"#).faults()[0]
            .starts_with("sprint_speed (7) is not above run_speed (8)")
    );
}
