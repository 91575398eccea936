//! Stages read as designed: ideas, styles, difficulty and fairness.

use std::collections::{BTreeMap, BTreeSet};

use foothold_core::proof::{Finding, MoveKind, prove};
use foothold_core::{
    Blueprint, GenerationConfig, JumpProfile, Level, Step, Style, Tile, beat_weights, generate,
    rating,
};

use crate::{preset, presets, shape};

fn config(json: &str) -> GenerationConfig {
    GenerationConfig { length_tiles: 240, ..Default::default() }.with_json(json.as_bytes()).unwrap()
}

fn maps(json: &str, profile: &str, count: i64) -> Vec<Blueprint> {
    (0..count).map(|seed| generate(&config(json), &preset(profile), seed).unwrap()).collect()
}

fn percent(maps: &[Blueprint], name: &str) -> i32 {
    let beats = maps.iter().flat_map(|map| &map.beats).filter(|beat| beat.name == name);
    100 * beats.map(|beat| beat.width).sum::<i32>()
        / maps.iter().map(Blueprint::length).sum::<i32>()
}

fn has(map: &Blueprint, name: &str) -> bool {
    map.beats.iter().any(|beat| beat.name == name)
}

#[test]
fn every_kind_of_beat_appears_in_several_shapes() {
    let kinds = beat_weights(&GenerationConfig::default());
    assert!(kinds.len() >= 14);
    for (name, profile) in presets() {
        let mut shapes: BTreeMap<String, BTreeSet<Vec<Vec<u8>>>> = BTreeMap::new();
        for map in maps("{}", name, 200) {
            let grid = &map.level().grid;
            for beat in &map.beats {
                let base = shape::surface(grid, beat.x).unwrap();
                let column = |x| {
                    (-12..12)
                        .map(|y| grid.get(x, (base + y).min(grid.height() - 1)) as u8)
                        .collect()
                };
                shapes
                    .entry(beat.name.clone())
                    .or_default()
                    .insert((beat.x..beat.x + beat.width).map(column).collect());
            }
        }
        for (kind, _) in &kinds[..crate::properties::UNTIMED_BEATS] {
            let count = shapes.get(*kind).map_or(0, BTreeSet::len);
            // The beats of skills, slopes, ladders and springs have names of two words, and these stages have none of those.
            let is_barred = kind.contains('_') || (*kind == "vault" && profile.air_jumps == 0);
            assert!(
                if is_barred { count == 0 } else { count >= 4 },
                "{name}: {count} shapes of {kind}"
            );
        }
    }
}

#[test]
fn a_vault_takes_an_air_jump() {
    let vaults = maps(
        r#"{"pit_density": 0, "cliff_density": 0, "platform_density": 0, "beat_weights": {"vault": 100, "steps": 0, "tunnel": 0, "cave": 0}}"#,
        "snappy_double",
        20,
    );
    for map in vaults {
        assert!(has(&map, "vault") && prove(map.level(), &preset("snappy")).is_err());
    }
}

#[test]
fn an_idea_is_introduced_safely_comes_back_and_is_twisted_in_the_climax() {
    let (mut ideas, mut at_rests, mut checkpoints) = (0, 0, 0);
    for map in maps("{}", "floaty", 200) {
        let (level, mut known) = (map.level(), BTreeSet::new());
        for beat in map.beats.iter().filter(|beat| beat.step.is_some()) {
            assert_eq!(
                known.insert(&beat.name),
                beat.step == Some(Step::Introduce),
                "seed {}",
                map.seed
            );
            if beat.step == Some(Step::Introduce) {
                let columns = beat.x..beat.x + beat.width;
                let lowest = |x| {
                    (0..level.grid.height())
                        .rev()
                        .map(|y| level.grid.get(x, y))
                        .find(|tile| *tile != Tile::Solid)
                };
                let has_a_floor =
                    |x| (0..level.grid.height()).any(|y| level.grid.get(x, y).is_floor());
                let is_bridged = beat.name == "bridge";
                assert!(
                    columns
                        .clone()
                        .all(|x| has_a_floor(x) && (is_bridged || lowest(x) == Some(Tile::Air)))
                );
                assert!(
                    level.spawns.iter().all(
                        |spawn| spawn.patrol_right < beat.x || spawn.patrol_left >= columns.end
                    )
                );
                ideas += 1;
            }
        }
        assert!((1..=2).contains(&known.len()), "seed {}: {known:?}", map.seed);
        let first_twist = map.beats.iter().position(|beat| beat.step == Some(Step::Twist)).unwrap();
        let climax = &map.beats[first_twist..first_twist + known.len()];
        let end = climax
            .iter()
            .rfind(|beat| beat.step == Some(Step::Twist))
            .map_or(0, |beat| beat.x + beat.width);
        assert!(
            map.beats[first_twist - 1].name == "rest" && level.goal.x - end <= 24,
            "seed {}",
            map.seed
        );
        checkpoints += level.checkpoints.len();
        at_rests += level
            .checkpoints
            .iter()
            .filter(|cell| shape::beat_at(&map, cell.x).name == "rest")
            .count();
    }
    assert!(ideas >= 300, "{ideas}");
    assert!(at_rests * 4 >= checkpoints * 3, "{at_rests} of {checkpoints}");
}

#[test]
fn collectibles_trace_arcs_and_reward_detours() {
    let mut detours = 0;
    for map in maps("{}", "snappy", 50) {
        let (level, legs) = (map.level(), map.proof().legs(map.level()));
        let is_met = |cell: &foothold_core::Cell| {
            let is_in = |at: &foothold_core::Point| {
                (at.x - cell.feet().x).abs() < 0.6 && (at.y - cell.feet().y).abs() < 0.8
            };
            legs.iter().any(|leg| leg.arc.iter().any(is_in))
        };
        let aloft: Vec<_> = level
            .collectibles
            .iter()
            .filter(|cell| !level.grid.get(cell.x, cell.y + 1).is_floor())
            .collect();
        assert!(aloft.into_iter().filter(|cell| is_met(cell)).count() >= 8, "seed {}", map.seed);
        for beat in map.beats.iter().filter(|beat| ["fork", "secret"].contains(&beat.name.as_str()))
        {
            let prizes = level
                .collectibles
                .iter()
                .chain(level.marked(foothold_core::MarkerKind::Supply).map(|marker| &marker.cell));
            assert!(
                prizes
                    .filter(|cell| (beat.x..beat.x + beat.width).contains(&cell.x))
                    .any(|cell| !is_met(cell)),
                "seed {}",
                map.seed
            );
            detours += 1;
        }
    }
    assert!(detours >= 15, "{detours}");
}

#[test]
fn stages_use_height() {
    for map in maps("{}", "floaty", 100) {
        let rows: BTreeSet<i32> = map.proof().route().map(|step| step.landing.y as i32).collect();
        assert!(
            f64::from(rows.last().unwrap() - rows.first().unwrap()) > map.profile().max_height()
        );
    }
}

#[test]
fn each_style_has_more_of_its_own_beats() {
    let meadow = maps("{}", "snappy", 200);
    for (style, beats) in [
        ("cavern", ["cave", "tunnel"]),
        ("sky", ["islands", "islands"]),
        ("ruins", ["steps", "bridge"]),
    ] {
        let styled = maps(&format!(r#"{{"style": "{style}"}}"#), "snappy", 200);
        let total = |maps: &[Blueprint]| beats.iter().map(|name| percent(maps, name)).sum::<i32>();
        assert!(
            2 * total(&styled) > 3 * total(&meadow),
            "{style}: {} and {}",
            total(&styled),
            total(&meadow)
        );
        for grid in styled.iter().map(|map| &map.level().grid) {
            assert_eq!((0..240).all(|x| grid.get(x, 0) == Tile::Solid), style == "cavern");
            assert_eq!((0..240).all(|x| shape::surface(grid, x).is_none()), style == "sky");
        }
    }
}

#[test]
fn plain_is_gentle_ground_with_platforms() {
    for map in maps(r#"{"style": "plain"}"#, "floaty", 50) {
        let runs = shape::ground_runs(&map.level().grid);
        assert!(
            runs.windows(2).all(|pair| (pair[0].row.unwrap() - pair[1].row.unwrap()).abs() <= 2)
        );
        assert!(map.level().to_text().contains('=') && !map.level().to_text().contains('^'));
    }
}

#[test]
fn a_tower_is_as_tall_as_its_length() {
    for (name, _) in presets() {
        for map in
            maps(r#"{"style": "tower", "length_tiles": 150, "include_boss_room": true}"#, name, 20)
        {
            let level = map.level();
            assert!(
                level.grid.height() == 150
                    && level.start.y - level.goal.y > 125
                    && level.boss.is_some()
            );
            assert_eq!((level.spawns.len(), &map.warnings[..]), (5, &[][..]));
            assert_eq!(
                Blueprint::from_json(map.to_json().as_bytes()).unwrap().to_json(),
                map.to_json()
            );
        }
    }
}

#[test]
fn a_weight_decides_how_much_there_is_of_a_beat() {
    let with = |weight: f64| {
        percent(
            &maps(&format!(r#"{{"beat_weights": {{"tunnel": {weight}}}}}"#), "floaty", 60),
            "tunnel",
        )
    };
    assert!(with(1.0) * 3 < with(30.0));
    for (name, _) in beat_weights(&GenerationConfig::default()) {
        assert!(
            maps(&format!(r#"{{"beat_weights": {{"{name}": 0}}}}"#), "snappy_double", 20)
                .iter()
                .all(|map| !has(map, name)),
            "{name}"
        );
    }
}

#[test]
fn bad_design_settings_are_named() {
    for (json, message) in [
        (r#"{"beat_weights": {"tunel": 1}}"#, r#"no beat "tunel": did you mean "tunnel""#),
        (r#"{"beat_weights": {"gap": -1}}"#, "the weight of gap (-1) is out of range"),
        (r#"{"view_size_tiles": [36, 2]}"#, "view_size_tiles.y (2) is out of range"),
    ] {
        let error = generate(&config(json), &preset("floaty"), 0).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let curve = GenerationConfig { difficulty_curve: vec![f64::NAN], ..Default::default() };
    assert!(
        generate(&curve, &preset("floaty"), 0)
            .unwrap_err()
            .to_string()
            .contains("difficulty_curve")
    );
    assert!(Style::named("cave").unwrap_err().to_string().contains(r#"did you mean "cavern""#));
}

#[test]
fn difficulty_changes_landings_hazards_and_enemies() {
    let [easy, hard] = ["0.1", "0.9"].map(|difficulty| {
        let maps = maps(&format!(r#"{{"difficulty": {difficulty}}}"#), "floaty", 100);
        let mean = |values: Vec<i32>| f64::from(values.iter().sum::<i32>()) / values.len() as f64;
        let tops = |map: &Blueprint| {
            let runs = shape::ground_runs(&map.level().grid);
            runs.windows(3)
                .filter(|three| three[0].row.or(three[2].row).is_none())
                .map(|three| three[1].width)
                .filter(|width| *width < 8)
                .collect::<Vec<_>>()
        };
        let spawns = || maps.iter().flat_map(|map| &map.level().spawns);
        [
            -mean(maps.iter().flat_map(tops).collect()),
            mean(
                maps.iter().map(|map| map.level().to_text().matches('^').count() as i32).collect(),
            ),
            mean(spawns().map(|spawn| spawn.hover()).collect()),
            mean(spawns().map(|spawn| spawn.patrol_width()).collect()),
        ]
    });
    assert!(easy.iter().zip(hard).all(|(easy, hard)| hard - easy > 0.3), "{easy:?} {hard:?}");
}

#[test]
fn the_curve_shapes_difficulty_along_the_stage() {
    for (curve, sign) in [("[0, 1]", 1.0), ("[1, 0]", -1.0)] {
        let (mut windows, mut spawns) = ([vec![], vec![]], [0.0, 0.0]);
        for map in maps(
            &format!(r#"{{"difficulty": 1, "spawn_density": 0.2, "difficulty_curve": {curve}}}"#),
            "snappy",
            120,
        ) {
            map.windows()
                .into_iter()
                .for_each(|window| windows[window.takeoff.x as usize / 120].push(window));
            map.level().spawns.iter().for_each(|spawn| spawns[spawn.cell.x as usize / 120] += 1.0);
        }
        assert!(
            sign * (rating::difficulty(&windows[1]) - rating::difficulty(&windows[0])) > 0.08,
            "{curve}: {:?}",
            windows.each_ref().map(|half| rating::difficulty(half))
        );
        assert!(sign * (spawns[1] - spawns[0]) > 60.0, "{curve}: {spawns:?}");
    }
}

#[test]
fn no_landing_is_out_of_a_small_view() {
    let farthest = |view: &str| {
        let moves = |map: &Blueprint| {
            map.proof()
                .route()
                .map(|step| [step.landing.x - step.takeoff().x, step.landing.y - step.takeoff().y])
                .collect::<Vec<_>>()
        };
        let all: Vec<_> = maps(&format!(r#"{{"view_size_tiles": {view}}}"#), "floaty_double", 40)
            .iter()
            .flat_map(moves)
            .collect();
        [0, 1].map(|axis| all.iter().map(|offset| offset[axis].abs()).fold(0.0, f64::max))
    };
    let (small, large) = (farthest("[16, 10]"), farthest("[80, 60]"));
    assert!(
        small[0] <= 8.0 && small[1] <= 5.0 && large[0] > 11.0 && large[1] > 8.0,
        "{small:?} {large:?}"
    );
}

#[test]
fn a_saved_stage_keeps_its_fair_route() {
    for map in maps(r#"{"view_size_tiles": [20, 12]}"#, "floaty_double", 20) {
        let loaded = Blueprint::from_json(map.to_json().as_bytes()).unwrap();
        assert!(loaded.proof().route().eq(map.proof().route()));
    }
}

#[test]
fn an_enemy_on_a_narrow_landing_is_unfair() {
    let unfair = |rows: [&str; 2]| {
        let level = Level::from_text(&format!("\n\n\n\n{}", rows.join("\n"))).unwrap();
        let proof = prove(&level, &JumpProfile::default()).unwrap();
        assert!(proof.route().all(|step| step.kind == MoveKind::Jump));
        proof.unfair_places(&level)
    };
    assert!(matches!(
        unfair(["S........E........G", "####....####....###"])[..],
        [Finding::CrowdedLanding(_)]
    ));
    assert_eq!(unfair(["S........E.........G", "####....#####....###"]), []);
}
