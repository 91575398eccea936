//! The boss's room: what stands in it, whom it suits, and what the proof refuses.

use std::collections::BTreeSet;

use foothold_core::proof::{Finding, Thing};
use foothold_core::settings::{Feature, Kind, Stock};
use foothold_core::{
    Blueprint, Cell, GenerationConfig, Habitat, Marker, MarkerKind, Spawn, Style, Tile, fit_config,
    generate, generate_with,
};

use crate::gimmicks::{findings, marker};
use crate::{preset, presets, shape, sweep};

fn with_a_boss(style: Style, profile: &str) -> GenerationConfig {
    let config = GenerationConfig { style, include_boss_room: true, ..Default::default() };
    fit_config(&config, &preset(profile)).unwrap()
}

fn arena_of(map: &Blueprint) -> Marker {
    *map.level().marked(MarkerKind::Arena).next().unwrap()
}

/// The cells that are not air, counted from the gate's foot.
fn furniture(map: &Blueprint) -> Vec<(i32, i32, Tile)> {
    let arena = arena_of(map);
    let tiles = arena.cells().map(|cell| {
        (cell.x - arena.cell.x, cell.y - arena.cell.y, map.level().grid.get(cell.x, cell.y))
    });
    tiles.filter(|(_, _, tile)| *tile != Tile::Air).collect()
}

fn stock_with(habitat: Habitat, size: [f64; 2]) -> Stock {
    let boss = Kind { name: Some("giant".into()), habitat, size, weight: 1.0 };
    Stock { bosses: vec![boss], ..Stock::default() }
}

#[test]
fn every_arena_is_furnished_around_a_clear_floor() {
    let mut designs = BTreeSet::new();
    let mut tiles = Vec::new();
    for (style, (name, profile), seed) in Style::ALL
        .into_iter()
        .flat_map(|style| presets().zip(0..).map(move |(preset, seed)| (style, preset, seed)))
    {
        let config = with_a_boss(style, name);
        let map = generate(&config, &profile, seed + 10 * style as i64).unwrap();
        shape::assert_sound(&map, &config);
        sweep::assert_finished(&map, 0.033);
        let (level, arena, furniture) = (map.level(), arena_of(&map), furniture(&map));
        assert!(!furniture.is_empty(), "{style:?} {name}");
        assert_eq!(arena.columns().end, level.grid.width());
        assert!(map.has_room_for(&level.boss.unwrap(), [1.3, 1.15]));
        assert!(level.spawns.iter().all(|spawn| spawn.patrol_right < arena.cell.x));
        assert!(level.checkpoints.iter().any(|cell| cell.x == arena.cell.x - 3));
        assert_eq!(arena.top() > 0, style == Style::Cavern, "whether it has a ceiling");
        tiles.extend(furniture.iter().map(|cell| cell.2));
        designs.insert(format!("{furniture:?}"));
    }
    assert!(designs.len() >= 12, "{}", designs.len());
    assert!([Tile::Solid, Tile::Platform, Tile::Hazard].iter().all(|tile| tiles.contains(tile)));
}

#[test]
fn an_arena_has_only_what_the_game_has() {
    let stock = Stock { lacks: vec![Feature::Platforms, Feature::Spikes], ..Stock::default() };
    for seed in 0..10 {
        let config = with_a_boss(Style::default(), "snappy");
        let furniture =
            furniture(&generate_with(&config, &preset("snappy"), &stock, seed).unwrap());
        assert!(!furniture.is_empty() && furniture.iter().all(|cell| cell.2 == Tile::Solid));
    }
}

#[test]
fn the_default_settings_with_a_boss_give_no_warning() {
    let config = GenerationConfig { include_boss_room: true, ..Default::default() };
    let mut warned = Vec::new();
    for (name, profile) in presets() {
        let maps = (0..100).map(|seed| generate(&config, &profile, seed).unwrap());
        warned.extend(
            maps.filter(|map| !map.warnings.is_empty())
                .map(|map| format!("{name} {}: {:?}", map.seed, map.warnings)),
        );
    }
    assert!(warned.is_empty(), "{warned:#?}");
}

#[test]
fn a_stage_that_is_too_short_for_a_boss_is_refused() {
    let short =
        GenerationConfig { length_tiles: 39, include_boss_room: true, ..Default::default() };
    let error = generate(&short, &preset("snappy"), 0).unwrap_err();
    assert!(error.to_string().contains("raise it to 40"));
}

#[test]
fn a_boss_that_is_too_tall_to_jump_over_gets_platforms() {
    let sizes = [[2.0, 4.0], [5.0, 7.5], [9.0, 11.0]];
    let cases = Style::ALL.into_iter().flat_map(|style| sizes.map(|size| (style, size)));
    for (((style, size), (name, profile)), seed) in
        cases.zip(presets().collect::<Vec<_>>().into_iter().cycle()).zip(0..)
    {
        let stock = stock_with(Habitat::Ledge, size);
        let map = generate_with(&with_a_boss(style, name), &profile, &stock, seed).unwrap();
        let what = format!("{style:?} {name} {size:?}: {:?}", map.warnings);
        assert!(map.level().boss.is_some_and(|boss| map.has_room_for(&boss, size)), "{what}");
        let boss = map.level().boss.unwrap();
        let middle = boss.cell.feet().x;
        assert!(middle + size[0] / 2.0 <= f64::from(boss.patrol_right + 1), "{what}");
        assert!(!map.has_room_for(&boss, [size[0], size[1] + 8.0]), "{what}");
        assert!(!map.has_room_for(&boss, [10.0, size[1]]), "{what}");
        let opened = Blueprint::from_json(map.to_json().as_bytes()).unwrap();
        assert!(opened.has_room_for(&boss, size), "{what}");
    }
}

#[test]
fn a_flying_boss_gets_platforms_above_it() {
    let stock = stock_with(Habitat::Air, [2.0, 2.0]);
    let map = generate_with(&with_a_boss(Style::default(), "snappy"), &preset("snappy"), &stock, 1)
        .unwrap();
    assert!(
        map.has_room_for(&Spawn { habitat: Habitat::Air, ..map.level().boss.unwrap() }, [2.0, 2.0])
    );
    assert!(
        furniture(&map)
            .iter()
            .any(|(x, y, tile)| (7..=17).contains(x) && *y <= -5 && *tile == Tile::Platform)
    );
}

#[test]
fn a_tall_boss_is_left_out_if_no_platform_can_lead_over_it() {
    let without_platforms =
        Stock { lacks: vec![Feature::Platforms], ..stock_with(Habitat::Ledge, [2.0, 4.0]) };
    for stock in [without_platforms, stock_with(Habitat::Ledge, [2.0, 11.5])] {
        let config = with_a_boss(Style::default(), "snappy");
        let map = generate_with(&config, &preset("snappy"), &stock, 1).unwrap();
        assert!(
            map.level().boss.is_none()
                && map.warnings[0].starts_with("giant")
                && map.warnings[0].contains("platform slot"),
            "{:?}",
            map.warnings
        );
    }
}

#[test]
fn only_an_arena_that_is_one_floor_is_saved_in_format_1() {
    let format_of = |map: &Blueprint| {
        serde_json::from_str::<serde_json::Value>(&map.to_json()).unwrap()["format_version"].clone()
    };
    let map = generate(&with_a_boss(Style::default(), "snappy"), &preset("snappy"), 1).unwrap();
    let mut bare = map.level().clone();
    arena_of(&map).cells().for_each(|cell| bare.grid.set(cell.x, cell.y, Tile::Air));
    bare.collectibles.clear();
    bare.markers.retain(|marker| marker.kind == MarkerKind::Arena);
    let bare = Blueprint::from_level(bare, map.profile()).unwrap();
    assert_eq!([format_of(&map), format_of(&bare)], [2, 1]);
}

#[test]
fn an_arena_must_not_need_a_floor_outside_its_gate() {
    // The gate is in column 8. The wall is only climbed from the platform, which is outside or inside it.
    let rows = |platform: &'static str| {
        let wall = "...........##...........";
        let mut rows = vec!["........................"; 6];
        rows.extend([wall, wall, platform, wall]);
        rows.extend(["S..........##........B.G", "########################"]);
        rows
    };
    let arena = marker("arena", [8, 10], [16, 11]);
    assert_eq!(findings(&rows(".........==##==........."), arena.clone()), []);
    let found = findings(&rows("......==...##==........."), arena);
    assert!(matches!(found[..], [Finding::InTheWay(Thing::Arena, _)]), "{found:?}");
}

#[test]
fn an_arena_holds_the_boss_and_the_goal_and_no_checkpoint() {
    for (row, is_fair) in [
        ("S...C................B.G", true),
        ("S.........C..........B.G", false),
        ("S....G...............B..", false),
        ("S......................G", false),
    ] {
        let air = ".".repeat(24);
        let found = findings(&[&air, &air, row, &"#".repeat(24)], marker("arena", [8, 2], [16, 3]));
        let shuts_in = [Finding::InTheWay(Thing::Arena, Cell::new(8, 2))];
        assert_eq!(found, shuts_in[..usize::from(!is_fair)], "{row}");
    }
}

#[test]
fn no_kind_of_end_is_rare() {
    for (name, profile) in presets() {
        let config = with_a_boss(Style::default(), name);
        let rooms: Vec<_> =
            (0..40).map(|seed| furniture(&generate(&config, &profile, seed).unwrap())).collect();
        let counts = [Tile::Solid, Tile::Hazard, Tile::Platform]
            .map(|tile| rooms.iter().filter(|room| room.iter().any(|cell| cell.2 == tile)).count());
        assert!(
            counts.iter().all(|count| *count >= 6),
            "{name}: steps, spikes and perches in {counts:?}"
        );
    }
}
