//! Generated maps with slopes, ladders and springs.

use std::collections::BTreeSet;

use foothold_core::check::check_movement;
use foothold_core::dungeon::{Dungeon, DungeonConfig, Layout, RoomSize, View};
use foothold_core::picture::{Picture, palette};
use foothold_core::settings::{ALL_PRESET_NAMES, StageConfig, Stock, limit_of};
use foothold_core::work::finish;
use foothold_core::{
    AddedStageSettings, Blueprint, Cell, GenerationConfig, Generator, Grid, Habitat, Level,
    MarkerKind, Movement, Piece, Run, Style, TileKind, Warning, beat_weights, rating,
};

use crate::dungeons::{assert_every_door_is_passed, config as dungeon_config};
use crate::properties::{PLAIN_BEATS, UNTIMED_BEATS};
use crate::sweep::{assert_finished, shaped_settings};

const GROUND_STYLES: [Style; 5] =
    [Style::Meadow, Style::Cavern, Style::Sky, Style::Ruins, Style::Plain];

/// A preset that climbs ladders and is thrown by springs.
pub fn climber(preset: &str) -> Movement {
    let mut movement = Movement::preset(preset).unwrap();
    movement.added.climb_speed = 5.0;
    movement.added.spring_speed = 1.6 * movement.jump_speed;
    movement
}

pub fn sloped(style: Style, slope_density: f64) -> StageConfig {
    let mut config = StageConfig::from(&GenerationConfig { style, ..Default::default() });
    config.slope_density = slope_density;
    config
}

pub fn maps(config: &StageConfig, movement: &Movement, count: i64) -> Vec<Blueprint> {
    let generator = Generator::of_this_thread();
    let stage = |seed| finish(generator.stage(config, movement, &Stock::default(), seed)).unwrap();
    (0..count).map(stage).collect()
}

fn snappy() -> Movement {
    Movement::preset("snappy").unwrap()
}

fn is_ramp(kind: TileKind) -> bool {
    kind.ramp_heights().is_some()
}

fn is_spring(kind: TileKind) -> bool {
    kind == TileKind::Spring
}

fn count(grid: &Grid, test: fn(TileKind) -> bool) -> usize {
    grid.filled_cells().filter(|(_, kind)| test(*kind)).count()
}

/// The symbols of the ramps, ladders and springs.
fn shapes_in<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> String {
    let kinds = grids.into_iter().flat_map(Grid::filled_cells).map(|(_, kind)| kind);
    let symbols: BTreeSet<char> =
        kinds.filter(|kind| !kind.is_released()).map(TileKind::symbol).collect();
    symbols.into_iter().collect()
}

fn shapes(maps: &[Blueprint]) -> String {
    shapes_in(maps.iter().map(|map| &map.level().grid))
}

/// Each ramp has rock under it and goes on at its high side, and each spring stands on a floor.
#[track_caller]
fn assert_well_built(level: &Level) {
    let grid = &level.grid;
    for (Cell { x, y }, kind) in grid.filled_cells() {
        let is_sound = match kind.ramp_heights() {
            Some([left, right]) => {
                let behind = grid.kind_at(x + if right > left { 1 } else { -1 }, y);
                let meets =
                    behind.ramp_heights().map_or(1.0, |sides| sides[usize::from(left > right)]);
                grid.kind_at(x, y + 1).is_solid()
                    && (behind.is_solid() || is_ramp(behind))
                    && meets == left.max(right)
            }
            None => !is_spring(kind) || grid.kind_at(x, y + 1).is_floor(),
        };
        assert!(is_sound, "{kind:?} in ({x}, {y}) of\n{}", level.to_text());
    }
    let on_level_ground = level.markers.iter().filter(|marker| marker.kind != MarkerKind::Prop);
    for cell in on_level_ground.map(|marker| marker.cell).chain(level.safe_places()) {
        assert!(!grid.kind_at(cell.x, cell.y + 1).is_shaped(), "{cell} of\n{}", level.to_text());
    }
}

#[test]
fn the_density_sets_the_share_of_steps_that_are_ramps() {
    let share = |slope_density| {
        let (mut ramps, mut rises) = (0, 0);
        for map in maps(&sloped(Style::Plain, slope_density), &snappy(), 30) {
            let grid = &map.level().grid;
            let surface = |x| crate::shape::surface(grid, x).unwrap();
            ramps +=
                count(grid, |kind| kind.ramp_heights().is_some_and(|sides| sides.contains(&1.0)));
            rises += (1..grid.width()).map(|x| (surface(x) - surface(x - 1)).abs()).sum::<i32>();
        }
        ramps as f64 / f64::from(rises)
    };
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0].map(share);
    assert!(shares[0] == 0.0 && shares[4] > 0.85, "{shares:?}");
    assert!(shares.windows(2).all(|pair| pair[1] > pair[0] + 0.15), "{shares:?}");
}

#[test]
fn every_style_with_ground_has_sound_ramps_and_all_of_its_enemies() {
    for style in GROUND_STYLES {
        let config = sloped(style, 1.0);
        let maps = maps(&config, &snappy(), 15);
        assert_eq!(shapes(&maps), r"/PQ\pq", "{style:?}");
        for map in &maps {
            assert_well_built(map.level());
            assert!(count(&map.level().grid, is_ramp) > 0, "{style:?} {}", map.seed);
            assert_eq!(
                map.level().spawns.len() as i64,
                config.spawn_count(),
                "{style:?} {}",
                map.seed
            );
        }
    }
}

#[test]
fn every_beat_with_a_slope_a_ladder_or_a_spring_appears() {
    let mut config = sloped(Style::Meadow, 0.7);
    config.base.length_tiles = 300;
    let maps = maps(&config, &climber("snappy"), 30);
    maps.iter().for_each(|map| assert_well_built(map.level()));
    for (name, _) in &beat_weights(&config)[PLAIN_BEATS..UNTIMED_BEATS] {
        let beats = maps.iter().flat_map(|map| &map.beats).filter(|beat| beat.name == *name);
        let widths: BTreeSet<i32> = beats.map(|beat| beat.width).collect();
        assert!(widths.len() >= 2, "{name}: {widths:?}");
    }
}

#[test]
fn enemies_walk_ramps_and_props_stand_on_them() {
    let (mut patrols, mut props) = (0, 0);
    for map in maps(&sloped(Style::Meadow, 1.0), &snappy(), 20) {
        let Level { grid, spawns, .. } = map.level();
        let is_on_a_ramp = |cell: Cell| is_ramp(grid.kind_at(cell.x, cell.y + 1));
        for spawn in spawns.iter().filter(|spawn| spawn.habitat != Habitat::Air) {
            let cells = || (spawn.patrol_left..=spawn.patrol_right).map(|x| spawn.cell_in(grid, x));
            let has_a_floor =
                |cell: Cell| is_on_a_ramp(cell) || grid.kind_at(cell.x, cell.y + 1).is_floor();
            assert!(cells().all(|cell| grid.kind_at(cell.x, cell.y).is_air() && has_a_floor(cell)));
            assert_eq!(spawn.grounded(grid), *spawn);
            patrols += usize::from(cells().any(is_on_a_ramp));
        }
        props +=
            map.level().marked(MarkerKind::Prop).filter(|prop| is_on_a_ramp(prop.cell)).count();
    }
    assert!(patrols >= 20 && props >= 20, "{patrols} {props}");
}

#[test]
fn a_patrol_in_the_text_form_follows_ramps_and_stops_at_steps() {
    let patrol = |rows: [&str; 4]| {
        let level = Level::from_text(&rows.join("\n")).unwrap();
        let spawn = level.spawns[0];
        (spawn.patrol_left, spawn.cell_in(&level.grid, spawn.patrol_right))
    };
    let over = |slope: &str| {
        patrol([
            "...............G",
            &format!("S........E.{slope}"),
            "######Qq########",
            "################",
        ])
    };
    assert_eq!(over("pP###"), (8, Cell::new(14, 0)));
    assert_eq!(over("/####"), (8, Cell::new(14, 0)));
    assert_eq!(over(r"\####"), (8, Cell::new(10, 1)));
    assert_eq!(over("#####"), (8, Cell::new(10, 1)));
}

#[test]
fn what_the_catalog_or_the_character_lacks_is_never_used() {
    use TileKind::*;
    let used = |missing: &[TileKind], movement: &Movement| {
        let mut config = sloped(Style::Ruins, 1.0);
        config.missing_kinds = missing.to_vec();
        shapes(&maps(&config, movement, 12))
    };
    let mut movement = climber("snappy");
    assert_eq!(used(&[], &movement), r"*/HPQT\pq");
    assert_eq!(used(&[GentleUpHigh, RampDown, Spring], &movement), "/HQTq");
    assert_eq!(used(&[GentleUpLow, GentleDownLow, LadderTop], &movement), r"*/\");
    movement.added.floor_max_angle = 30.0;
    movement.added.climb_speed = 0.0;
    movement.added.spring_speed = 0.0;
    assert_eq!(used(&[], &movement), "PQpq");
}

#[test]
fn slopes_that_cannot_be_had_get_a_warning() {
    let review = |config: &StageConfig, movement: &Movement| {
        Generator::default().review(config, movement, &Stock::default())
    };
    let mut config = sloped(Style::Meadow, 0.5);
    let mut movement = snappy();
    assert_eq!(review(&config, &movement).unwrap(), []);
    movement.added.floor_max_angle = 20.0;
    assert_eq!(
        review(&config, &movement).unwrap(),
        [Warning::RampsTooSteep { floor_max_angle: 20.0 }]
    );
    config.missing_kinds = TileKind::ALL.iter().copied().filter(|kind| is_ramp(*kind)).collect();
    assert_eq!(review(&config, &snappy()).unwrap(), [Warning::NoRampTiles]);
    let flat = maps(&config, &snappy(), 1);
    assert_eq!(flat[0].level(), maps(&sloped(Style::Meadow, 0.0), &snappy(), 1)[0].level());
    assert!(flat[0].to_json().contains(r#""format_version": 1"#));

    config.slope_density = 1.5;
    let error = review(&config, &snappy()).unwrap_err().to_string();
    assert_eq!(error, "slope_density (1.5) is out of range: use a number from 0 to 1");
    assert_eq!(limit_of("slope_density").unwrap().max, 1.0);
}

fn is_finishable_without(map: &Blueprint, goes: fn(TileKind) -> bool) -> bool {
    let level = map.level();
    let mut bare = Level::new(level.grid.clone(), level.start, level.goal);
    for (cell, _) in level.grid.filled_cells().filter(|(_, kind)| goes(*kind)) {
        bare.grid.put(cell.x, cell.y, TileKind::Air);
    }
    check_movement(&bare, map.movement()).unwrap().finishable
}

#[test]
fn most_stages_and_towers_cannot_be_finished_without_their_ladders_and_springs() {
    for (preset, style) in [
        ("floaty", Style::Meadow),
        ("snappy", Style::Cavern),
        ("classic", Style::Sky),
        ("godot_template", Style::Ruins),
        ("snappy", Style::Tower),
    ] {
        let maps = maps(&sloped(style, 0.0), &climber(preset), 12);
        for lift in [TileKind::is_ladder, is_spring] {
            let needed = maps.iter().filter(|map| !is_finishable_without(map, lift)).count();
            assert!(needed >= 8, "{preset} {style:?}: {needed}");
        }
        maps.iter().for_each(|map| assert_finished(map, 0.0));
    }
}

#[test]
fn every_preset_meets_ladders_in_most_stages_without_a_warning() {
    for preset in ALL_PRESET_NAMES {
        let maps = maps(&sloped(Style::Meadow, 0.5), &climber(preset), 40);
        let met =
            maps.iter().filter(|map| count(&map.level().grid, TileKind::is_ladder) > 0).count();
        let warnings: Vec<&String> = maps.iter().flat_map(|map| &map.warnings).collect();
        assert!(met >= 32 && warnings.len() <= 4, "{preset}: {met} {warnings:?}");
    }
}

/// The columns of a section, counted from the ground at its left side.
fn cells_of(map: &Blueprint, x: i32, width: i32) -> Vec<(Cell, TileKind)> {
    let cells = map.level().grid.filled_cells();
    let own: Vec<_> = cells
        .filter(|(cell, kind)| (x..x + width).contains(&cell.x) && !kind.is_released())
        .collect();
    own.iter().map(|(cell, kind)| (*cell - Cell::new(0, own[0].0.y), *kind)).collect()
}

#[test]
fn locked_sections_keep_their_shapes() {
    let (generator, movement, stock) = (Generator::default(), climber("snappy"), Stock::default());
    let mut kept = 0;
    for style in GROUND_STYLES {
        let config = sloped(style, 1.0);
        for map in maps(&config, &movement, 4) {
            let next =
                finish(generator.reroll(&map, &[1, 3], &config, &movement, &stock, 99)).unwrap();
            assert_well_built(next.level());
            for section in [1, 3].map(|index| map.sections[index]) {
                let cells = cells_of(&map, section.x, section.width);
                assert_eq!(cells_of(&next, section.x, section.width), cells);
                kept += cells.len();
            }
        }
    }
    assert!(kept > 100, "{kept}");

    let config = sloped(Style::Tower, 0.0);
    let tower = &maps(&config, &movement, 1)[0];
    let all: Vec<i64> = (0..tower.sections.len() as i64).collect();
    let again = finish(generator.reroll(tower, &all, &config, &movement, &stock, 99)).unwrap();
    assert!(!tower.level().grid.is_plain() && again.level().grid == tower.level().grid);
}

const PIECE: [&str; 8] = [
    r"...........................",
    r"..........T###.........####",
    r"..........H###.........####",
    r"..........H###.........####",
    r"..........H###.........####",
    r"....pP##\.H###.........####",
    r"##############.........####",
    r"##############......*..####",
];

#[test]
fn a_piece_brings_its_shapes_unless_the_catalog_lacks_one() {
    let mut rows: Vec<String> = PIECE.map(String::from).into();
    rows[0].replace_range(25..26, "G");
    rows[5].replace_range(0..1, "S");
    rows.push("#".repeat(27));
    let with_the_piece = |style| {
        let mut config = sloped(style, 0.0);
        config.base.pieces =
            vec![Piece { rows: rows.clone(), place_tiles: Some(40), ..Piece::default() }];
        config
    };
    for style in [Style::Plain, Style::Cavern, Style::Sky] {
        let map = &maps(&with_the_piece(style), &climber("snappy"), 1)[0];
        let drawn = Level::from_text(&rows.join("\n")).unwrap();
        let expected = drawn.grid.filled_cells().filter(|(_, kind)| !kind.is_released());
        let expected: Vec<_> =
            expected.map(|(cell, kind)| (cell + Cell::new(40, -5), kind)).collect();
        assert_eq!(cells_of(map, 40, 27), expected, "{style:?} {:?}", map.warnings);
        assert_finished(map, 0.0);
    }
    let mut config = with_the_piece(Style::Plain);
    config.missing_kinds = vec![TileKind::Spring];
    let map = &maps(&config, &climber("snappy"), 1)[0];
    assert!(map.level().grid.is_plain() && map.warnings[0].contains("it has a '*' in (20, 7)"));
}

#[test]
fn a_run_has_them_and_joins_up() {
    let (generator, movement) = (Generator::default(), climber("snappy"));
    for style in [Style::Meadow, Style::Cavern, Style::Sky] {
        let config = GenerationConfig { style, ..Default::default() };
        let run = Run::new(3, movement.base.clone(), config);
        let segments = |missing_kinds: Vec<TileKind>| -> Vec<Blueprint> {
            let stages =
                [AddedStageSettings { slope_density: 0.8, missing_kinds, ..Default::default() }];
            let chapter = |index| finish(generator.chapter(&run, &movement.added, &stages, index));
            [0, 4, 8, 12, 16, 20]
                .into_iter()
                .flat_map(|index| chapter(index).unwrap().segments)
                .collect()
        };
        let all = segments(Vec::new());
        assert_eq!(shapes(&all), r"*/HPQT\pq", "{style:?}");
        let whole = crate::endless::joined(&all);
        assert_well_built(&whole);
        let report = check_movement(&whole, &movement).unwrap();
        assert!(report.holds(), "{style:?}: {}", report.verdict());
        all.iter().for_each(|segment| assert_finished(segment, 0.0));
        assert!(!shapes(&segments(vec![TileKind::Spring])).contains('*'));
    }
}

#[test]
fn a_long_stage_has_them_too() {
    let mut config = sloped(Style::Ruins, 1.0);
    config.base.length_tiles = 1500;
    let map = &maps(&config, &climber("classic"), 1)[0];
    assert_well_built(map.level());
    assert_eq!(shapes_in([&map.level().grid]), r"*/HPQT\pq");
    assert_finished(map, 0.0);
}

fn dungeon(config: &DungeonConfig, missing: &[TileKind], seed: i64) -> Dungeon {
    let generator = Generator::of_this_thread();
    finish(generator.dungeon(config, &climber("snappy"), &Stock::default(), missing, seed)).unwrap()
}

#[test]
fn dungeon_rooms_have_ladders_and_springs() {
    let config = dungeon_config(View::Side, 10);
    let dungeons: Vec<Dungeon> = (0..6).map(|seed| dungeon(&config, &[], seed)).collect();
    assert_eq!(shapes_in(dungeons.iter().map(|map| &map.level().grid)), "*HT");
    for map in &dungeons {
        assert!(!map.level().grid.is_plain(), "seed {}", map.seed);
        assert_every_door_is_passed(map);
        assert_eq!(Dungeon::from_json(map.to_json().as_bytes()).unwrap().to_text(), map.to_text());
    }
    let lacking = dungeon(&config, &[TileKind::Ladder, TileKind::Spring], 0);
    assert!(lacking.level().grid.is_plain());
}

#[test]
fn a_side_view_layout_may_have_ramps_and_is_mirrored_with_them() {
    let generator = Generator::default();
    let mut config = dungeon_config(View::Side, 16);
    let template = generator.layout_template(RoomSize::Basic, &config, &snappy()).unwrap();
    let mut layout = Layout { weight: 100.0, ..Layout::from_text("mound", &template) };
    let floor = layout.rows.len() - 3;
    layout.rows[floor + 1] = "#".repeat(24);
    layout.rows[floor + 2] = "#".repeat(24);
    layout.rows[floor].replace_range(8..15, r"pP####\");
    layout.rows[floor - 1].replace_range(11..12, "m");
    assert_eq!(generator.validate_layout(&layout, &config, &snappy()).unwrap(), None);
    config.layouts.push(layout.clone());

    let built = |seed| finish(generator.dungeon(&config, &snappy(), &Stock::default(), &[], seed));
    let dungeons: Vec<Dungeon> = (0..6).map(|seed| built(seed).unwrap()).collect();
    let text: String = dungeons.iter().map(Dungeon::to_text).collect();
    assert!(text.contains(r"pP####\") && text.contains("/####Qq"));
    let sloped = dungeons.iter().find(|map| !map.level().grid.is_plain()).unwrap();
    assert!(sloped.to_json().starts_with(r#"{"format_version":2"#));
    assert_every_door_is_passed(&Dungeon::from_json(sloped.to_json().as_bytes()).unwrap());

    let warnings = generator.review_dungeon(&config, &snappy(), &[TileKind::RampDown]).unwrap();
    assert!(warnings[0].to_string().contains("the catalog has nothing for that"), "{warnings:?}");
    let from_above = dungeon_config(View::TopDown, 10);
    let template = generator.layout_template(RoomSize::Basic, &from_above, &snappy()).unwrap();
    let layout = Layout::from_text("well", &template.replacen("...", ".H.", 1));
    let fault = generator.validate_layout(&layout, &from_above, &snappy()).unwrap().unwrap();
    assert!(fault.reason.starts_with("a top-down room has a ramp, a ladder or a spring"));
}

#[test]
fn a_blueprint_with_ramps_is_format_2_and_comes_back_whole() {
    for (movement, style) in [(snappy(), Style::Meadow), (climber("classic"), Style::Cavern)] {
        let map = &maps(&sloped(style, 1.0), &movement, 1)[0];
        assert!(map.to_json().contains(r#""format_version": 2"#));
        let loaded = Blueprint::from_json(map.to_json().as_bytes()).unwrap();
        assert_eq!((loaded.level(), loaded.to_json()), (map.level(), map.to_json()));
        assert_eq!(Level::from_text(&map.level().to_text()).unwrap().grid, map.level().grid);
    }
}

#[test]
fn a_saved_stage_with_every_shape_opens() {
    let saved = include_str!("../../../../tests/fixtures/saved_format_2/shapes.json");
    let map = Blueprint::from_json(saved.as_bytes()).unwrap();
    assert_eq!(shapes_in([&map.level().grid]), r"*/HPQT\pq");
    assert_eq!(map.warnings, [""; 0]);
    assert_finished(&map, 0.0);
}

#[test]
fn the_picture_shows_each_shape() {
    let text =
        [r"..............G", r".....T##.....##", r"S./#.H##..*..##", "###############"].join("\n");
    let map =
        Blueprint::from_level_for(Level::from_text(&text).unwrap(), &climber("snappy")).unwrap();
    let picture = Picture::of_start(&map, 15, 16);
    let pixel = |x: usize, y: usize| picture.rgb().as_chunks::<3>().0[y * 15 * 16 + x];
    assert_eq!(
        [pixel(2 * 16 + 13, 2 * 16 + 13), pixel(2 * 16, 2 * 16 + 10)],
        [palette::GROUND, palette::SKY]
    );
    assert_eq!(pixel(5 * 16 + 2, 2 * 16 + 2), palette::LADDER);
    assert_eq!(pixel(10 * 16 + 8, 2 * 16 + 14), palette::SPRING);
}

#[test]
fn a_ramp_is_not_rated_as_a_jump_or_as_a_pit() {
    let level = |middle: &str| {
        Level::from_text(&format!("..............\n{middle}\n##############")).unwrap()
    };
    let jumps = |middle: &str| rating::unavoidable_jumps(&level(middle).grid, &snappy());
    assert_eq!(
        [jumps(r"S../###\.....G"), jumps("S.pP###Qq....G"), jumps("S...###......G")],
        [0, 0, 1]
    );
    let walked = Blueprint::from_level_for(level(r"S../###\.....G"), &snappy()).unwrap();
    assert!(rating::leniency(&walked) == 1.0 && rating::naive_bot_finishes(&walked));
}

/// The sweep makes only whole stages and towers.
#[test]
fn the_settings_of_the_sweep_give_rerolls_runs_and_dungeons() {
    let (generator, stock) = (Generator::default(), Stock::default());
    for number in (0..crate::properties::seeded(8).cases as usize).map(|case| 377 * case) {
        let (config, movement) = shaped_settings(&generator, number);
        let seed = number as i64;
        let map = finish(generator.stage(&config, &movement, &stock, seed)).unwrap();
        assert_well_built(map.level());
        let locked: Vec<i64> = (seed % 2..map.sections.len() as i64).step_by(2).collect();
        let next = finish(generator.reroll(&map, &locked, &config, &movement, &stock, seed + 1));
        assert_well_built(next.unwrap_or_else(|error| panic!("{number}: {error}")).level());

        let run = Run::new(seed, movement.base.clone(), config.base.clone());
        let StageConfig { slope_density, missing_kinds, .. } = config;
        let stages = [AddedStageSettings { slope_density, missing_kinds, ..Default::default() }];
        if generator.review_run(&run, &movement.added, &stages).is_ok() {
            let chapter = finish(generator.chapter(&run, &movement.added, &stages, 4));
            assert_well_built(
                chapter.unwrap_or_else(|error| panic!("{number}: {error}")).map.level(),
            );
        }
        let rooms = dungeon_config(View::Side, 5);
        let missing = &stages[0].missing_kinds;
        let dungeon = finish(generator.dungeon(&rooms, &movement, &stock, missing, seed));
        let dungeon = dungeon.unwrap_or_else(|error| panic!("{number}: {error}"));
        let grids = [&map.level().grid, &dungeon.level().grid];
        assert!(!missing.iter().any(|kind| shapes_in(grids).contains(kind.symbol())), "{number}");
    }
}
