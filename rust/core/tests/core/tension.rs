//! Stages with encounters and timed beats.

use std::collections::BTreeSet;

use foothold_core::rating::Tension;
use foothold_core::settings::{ALL_PRESET_NAMES, EnemyTraits, Kind, StageConfig, Stock};
use foothold_core::work::finish;
use foothold_core::{
    Blueprint, EnemyBounds, GenerationConfig, Generator, Habitat, Movement, Pace, Style, TimedKind,
    Warning,
};

use crate::shaped_stages::maps;
use crate::ways_past::assert_gets_past;

pub const SAVED: &str = include_str!("../../../../tests/fixtures/saved_format_2/tension.json");

fn tense(style: Style, encounter_density: f64, timed_density: f64) -> StageConfig {
    let mut config = StageConfig::from(&GenerationConfig { style, ..Default::default() });
    config.encounter_density = encounter_density;
    config.timed_density = timed_density;
    config
}

fn counted(config: &StageConfig, preset: &str) -> Tension {
    let maps = maps(config, &Movement::preset(preset).unwrap(), 40);
    maps.iter().map(Tension::of).fold(Tension::default(), |all, one| all + one)
}

fn of_snappy(config: &StageConfig, count: i64) -> Vec<Blueprint> {
    maps(config, &Movement::preset("snappy").unwrap(), count)
}

#[test]
fn at_a_half_there_are_6_to_10_enemies_for_100_columns_and_many_are_in_groups() {
    for preset in ALL_PRESET_NAMES {
        for timed_density in [0.0, 0.5] {
            let all = counted(&tense(Style::Meadow, 0.5, timed_density), preset);
            assert!((6.0..=10.0).contains(&all.per_100_tiles(all.enemies)), "{preset}: {all:?}");
            assert!(
                (0.3..=0.6).contains(&all.share_of_enemies(all.in_groups)),
                "{preset}: {all:?}"
            );
        }
    }
}

#[test]
fn difficulty_at_least_doubles_the_enemies() {
    for preset in ["floaty", "snappy", "classic"] {
        let [easy, hard] = [0.1, 0.9].map(|difficulty| {
            let mut config = tense(Style::Meadow, 0.5, 0.0);
            config.base.difficulty = difficulty;
            counted(&config, preset).enemies
        });
        assert!(hard >= 2 * easy, "{preset}: {easy} and {hard}");
    }
}

#[test]
fn spawn_points_follow_their_formula_and_have_one_enemy_at_0() {
    for density in [0.0, 0.5, 1.0] {
        let config = tense(Style::Meadow, density, density);
        for map in of_snappy(&config, 40) {
            let level = map.level();
            assert_eq!(level.spawns.len() as i64, config.spawn_count(), "seed {}", map.seed);
            assert!(density > 0.0 || Tension::of(&map).enemies == level.spawns.len());
            assert!(level.spawns.iter().all(|spawn| map.covers(spawn)), "seed {}", map.seed);
        }
    }
}

#[test]
fn a_kind_of_enemy_is_first_met_alone_and_away_from_pits() {
    let mut config = tense(Style::Meadow, 1.0, 0.0);
    config.base.length_tiles = 300;
    config.base.difficulty = 0.8;
    for map in of_snappy(&config, 30) {
        let level = map.level();
        let mut met = BTreeSet::new();
        for spawn in level.spawns.iter().filter(|spawn| met.insert(spawn.hover())) {
            assert_eq!(level.lineup_of(spawn).places.len(), 1, "seed {}", map.seed);
            let has_a_floor =
                |x: i32| (0..level.grid.height()).any(|y| level.grid.kind_at(x, y).is_floor());
            assert!(
                (spawn.patrol_left - 2..=spawn.patrol_right + 2).all(has_a_floor),
                "seed {}",
                map.seed
            );
        }
    }
}

#[test]
fn every_encounter_and_every_timed_beat_comes_up() {
    let mut config = tense(Style::Meadow, 0.8, 0.6);
    config.base.length_tiles = 300;
    let maps = of_snappy(&config, 30);
    let names: BTreeSet<&str> =
        maps.iter().flat_map(|map| &map.beats).map(|beat| beat.name.as_str()).collect();
    let wanted = "enemy_ditch enemy_line jump_guard gap_flyer above_and_below landing_party hilltop_guard flock \
        guarded_terraces ferry lift ferry_chain crumbling_bridge pulsing_spikes fire_jets crushers";
    let missing: Vec<&str> =
        wanted.split_whitespace().filter(|name| !names.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_route_needs_each_ferry_and_each_crumbling_platform() {
    let mut count = 0;
    for map in of_snappy(&tense(Style::Meadow, 0.0, 0.6), 30) {
        let platforms = map.level().grid.timed().iter().filter(|timed| !timed.kind.hurts());
        let text = map.level().to_text();
        let mut rows: Vec<String> = text.lines().map(String::from).collect();
        for cell in platforms.clone().flat_map(|timed| timed.platform_cells()) {
            rows[cell.y as usize].replace_range(cell.x as usize..=cell.x as usize, ".");
        }
        let without = foothold_core::Level::from_text(&rows.join("\n")).unwrap();
        let report = foothold_core::check::check(&without, map.profile()).unwrap();
        assert_eq!(report.finishable, platforms.clone().count() == 0, "seed {}", map.seed);
        count += platforms.count();
    }
    assert!(count > 20);
}

#[test]
fn a_timed_thing_that_the_game_lacks_is_left_out_and_lacking_all_is_warned_of() {
    let mut config = tense(Style::Meadow, 0.0, 1.0);
    config.missing_timed = vec![TimedKind::Ferry, TimedKind::FireJet];
    for map in of_snappy(&config, 10) {
        let timed = map.level().grid.timed();
        assert!(
            !timed.is_empty()
                && timed.iter().all(|timed| !config.missing_timed.contains(&timed.kind))
        );
    }
    for style in [Style::Meadow, Style::Tower] {
        let mut config = tense(style, 0.0, 1.0);
        config.missing_timed = TimedKind::ALL.into();
        assert!(of_snappy(&config, 1)[0].typed_warnings().contains(&Warning::NoTimedBeats));
    }
}

#[test]
fn only_groups_and_timed_things_need_format_2() {
    for (density, format) in [(0.0, 1), (0.6, 2)] {
        for map in of_snappy(&tense(Style::Meadow, density, density), 20) {
            let json = map.to_json();
            assert!(json.contains(&format!("\"format_version\": {format}")), "seed {}", map.seed);
            assert_eq!(Blueprint::from_json(json.as_bytes()).unwrap().to_json(), json);
        }
    }
}

#[test]
fn a_locked_section_keeps_its_enemies_and_timed_things() {
    let config = tense(Style::Meadow, 0.8, 0.8);
    let movement = Movement::preset("snappy").unwrap();
    let generator = Generator::default();
    for map in of_snappy(&config, 12) {
        let locked = 1 + i64::from(map.seed) % (map.sections.len() as i64 - 2);
        let section = &map.sections[locked as usize];
        let columns = section.x..section.x + section.width;
        let contents = |map: &Blueprint| {
            let level = map.level();
            let spawns = level.spawns.iter().filter(|spawn| columns.contains(&spawn.cell.x));
            let timed = level.grid.timed().iter().filter(|timed| columns.contains(&timed.cell.x));
            (
                spawns
                    .map(|spawn| (spawn.cell.x, level.lineup_of(spawn).places))
                    .collect::<Vec<_>>(),
                timed.map(|timed| (timed.cell.x, timed.kind, timed.seconds())).collect::<Vec<_>>(),
            )
        };
        let rerolled =
            finish(generator.reroll(&map, &[locked], &config, &movement, &Stock::default(), 99))
                .unwrap();
        assert_eq!(contents(&rerolled), contents(&map), "seed {}", map.seed);
    }
}

#[test]
fn the_patrol_of_a_group_in_a_pen_goes_from_wall_to_wall() {
    let kind = Kind { name: None, habitat: Habitat::Pen, size: [1.7, 1.4], weight: 1.0 };
    let stock = Stock { enemies: vec![kind], ..Stock::default() };
    let mut config = tense(Style::Meadow, 0.8, 0.0);
    let bounds = EnemyBounds { size: [1.7, 1.4], pace: Pace::up_to(3.2) };
    config.enemy_traits = vec![EnemyTraits { id: "crawler".into(), bounds: Some(bounds) }];
    let (generator, movement) = (Generator::default(), Movement::preset("snappy_double").unwrap());
    for seed in 0..60 {
        let map = finish(generator.stage(&config, &movement, &stock, seed)).unwrap();
        let level = map.level();
        for spawn in &level.spawns {
            let is_a_wall = |x: i32| level.grid.kind_at(x, spawn.cell.y).is_solid();
            assert!(
                is_a_wall(spawn.patrol_left - 1) && is_a_wall(spawn.patrol_right + 1),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_saved_stage_with_groups_and_every_timed_thing_opens() {
    let map = Blueprint::from_json(SAVED.as_bytes()).unwrap();
    let kinds: BTreeSet<TimedKind> =
        map.level().grid.timed().iter().map(|timed| timed.kind).collect();
    assert_eq!(kinds, TimedKind::ALL.into());
    assert!(Tension::of(&map).in_groups > 0);
    assert_gets_past(&map, 0);
}
