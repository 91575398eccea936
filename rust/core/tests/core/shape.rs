//! Reads a stage's features from its cells alone, and checks the rules that every stage keeps.

use foothold_core::proof::prove_in_view;
use foothold_core::{BeatSpan, Blueprint, GenerationConfig, Grid, Style, Tile, fit_config};

/// A run of equal columns or of platform cells.
#[derive(Clone, Copy, Debug)]
pub struct Run<T> {
    pub x: i32,
    pub width: i32,
    pub row: T,
}

/// The top of the ground that reaches down to the last row.
pub fn surface(grid: &Grid, x: i32) -> Option<i32> {
    (0..grid.height()).rev().take_while(|y| grid.get(x, *y) == Tile::Solid).last()
}

pub fn ground_runs(grid: &Grid) -> Vec<Run<Option<i32>>> {
    let mut runs: Vec<Run<Option<i32>>> = Vec::new();
    for x in 0..grid.width() {
        match runs.last_mut() {
            Some(run) if run.row == surface(grid, x) => run.width += 1,
            _ => runs.push(Run { x, width: 1, row: surface(grid, x) }),
        }
    }
    runs
}

pub fn platforms(grid: &Grid) -> Vec<Run<i32>> {
    let starts = grid.filled().filter(|(cell, tile)| {
        *tile == Tile::Platform && grid.get(cell.x - 1, cell.y) != Tile::Platform
    });
    let width = |x, y| (x..).take_while(|x| grid.get(*x, y) == Tile::Platform).count() as i32;
    starts.map(|(cell, _)| Run { x: cell.x, width: width(cell.x, cell.y), row: cell.y }).collect()
}

pub fn pits(grid: &Grid) -> Vec<Run<Option<i32>>> {
    ground_runs(grid).into_iter().filter(|run| run.row.is_none()).collect()
}

/// The walls that are taller than the whole jump.
pub fn cliffs(map: &Blueprint) -> usize {
    let runs = ground_runs(&map.level().grid);
    let heights = runs.windows(2).filter_map(|pair| Some((pair[0].row? - pair[1].row?).abs()));
    heights.filter(|height| f64::from(*height) > map.profile().max_height()).count()
}

pub fn assert_sound(map: &Blueprint, config: &GenerationConfig) {
    let level = map.level();
    prove_in_view(level, map.profile(), map.view_size()).unwrap();
    assert_eq!(map.proof().unfair_places(level), []);
    assert_eq!(i64::from(map.length()), config.length_tiles);
    assert_spawns(map, config);
    if config.style == Style::Tower {
        return;
    }
    assert_eq!(i64::from(level.start.x), config.start_margin_tiles);
    assert_eq!(i64::from(level.goal.x), config.length_tiles - 1 - config.goal_margin_tiles);
    if config.style != Style::Sky {
        assert_ground(map);
        assert_platforms(map, config);
    }
}

pub fn beat_at(map: &Blueprint, x: i32) -> &BeatSpan {
    map.beats.iter().rfind(|beat| beat.x <= x).unwrap()
}

fn assert_ground(map: &Blueprint) {
    let level = map.level();
    let runs = ground_runs(&level.grid);
    for three in runs.windows(3) {
        let [before, run, after] = [three[0], three[1], three[2]];
        if run.row.is_some() {
            let is_open = |x| {
                ["hills", "rest", "platforms", "stairs"].contains(&beat_at(map, x).name.as_str())
            };
            assert!(run.width >= 3 || !is_open(run.x), "a sliver of ground at {}", run.x);
        } else {
            assert!(
                before.row == after.row || beat_at(map, run.x).name != "gap",
                "the pit at {} has uneven edges",
                run.x
            );
            for x in [level.start.x, level.goal.x]
                .into_iter()
                .chain(level.spawns.iter().map(|spawn| spawn.cell.x))
            {
                assert!(
                    x < run.x - 3 || x >= run.x + run.width + 3,
                    "the pit at {} is next to a marker",
                    run.x
                );
            }
        }
    }
    let lowest = runs.iter().filter_map(|run| run.row).max().unwrap();
    let of_islands = level
        .grid
        .filled()
        .filter(|(cell, tile)| {
            *tile == Tile::Solid && level.grid.get(cell.x, cell.y - 1) == Tile::Air
        })
        .map(|(cell, _)| cell.y);
    assert!(level.grid.height() - of_islands.fold(lowest, i32::max) <= 8);
}

fn assert_platforms(map: &Blueprint, config: &GenerationConfig) {
    let (grid, profile) = (&map.level().grid, map.profile());
    let all = platforms(grid);
    let fitted = fit_config(config, profile).unwrap();
    let least_gap = config.min_platform_gap_tiles.min(fitted.max_platform_gap_tiles);
    let least_height = config.min_platform_height_tiles.min(fitted.max_platform_height_tiles);
    let mut is_under_a_road = false;
    for beat in &map.beats {
        is_under_a_road = beat.name == "fork" || (is_under_a_road && beat.name != "merge");
        let own: Vec<_> = all
            .iter()
            .filter(|platform| (beat.x..beat.x + beat.width).contains(&platform.x))
            .collect();
        let height = |platform: &Run<i32>| {
            let ground = (platform.x..platform.x + platform.width).filter_map(|x| surface(grid, x));
            i64::from(ground.min().unwrap_or(grid.height()) - platform.row)
        };
        for platform in &own {
            assert!(
                (config.min_platform_width_tiles..=config.max_platform_width_tiles)
                    .contains(&i64::from(platform.width))
            );
            assert!(height(platform) >= 1, "a buried platform at {}", platform.x);
        }
        let steps = own.windows(2).map(|pair| {
            (i64::from(pair[1].x - pair[0].x - pair[0].width), pair[0].row - pair[1].row)
        });
        match beat.name.as_str() {
            _ if is_under_a_road => {}
            "platforms" => {
                assert!(
                    steps
                        .clone()
                        .all(|(gap, _)| (least_gap..=config.max_platform_gap_tiles).contains(&gap))
                );
                assert!(own.iter().all(|one| {
                    (least_height..=config.max_platform_height_tiles).contains(&height(one))
                }));
            }
            "stairs" => {
                assert!(own.len() >= 3 && steps.clone().all(|step| matches!(step, (3..=4, 1..=2))))
            }
            "hills" | "rest" | "gap" => assert!(own.is_empty()),
            _ => {}
        }
    }
}

fn assert_spawns(map: &Blueprint, config: &GenerationConfig) {
    let level = map.level();
    let is_short = map.warnings.iter().any(|warning| {
        warning.contains("spawn points fit") || warning.starts_with("a default enemy")
    });
    assert_eq!((level.spawns.len() as i64) < config.spawn_count(), is_short);
    assert!(level.spawns.len() as i64 <= config.spawn_count());
    let along = |cell: foothold_core::Cell| if map.climbs { -cell.y } else { cell.x };
    let mut places: Vec<i32> = level.spawns.iter().map(|spawn| along(spawn.cell)).collect();
    places.sort_unstable();
    assert!(
        places
            .windows(2)
            .all(|pair| i64::from(pair[1] - pair[0]) >= config.min_spawn_spacing_tiles)
    );
    for spawn in &level.spawns {
        let has_floor = |x| {
            level.grid.get(x, spawn.cell.y + 1).is_floor()
                && level.grid.get(x, spawn.cell.y) == Tile::Air
        };
        assert!((spawn.cell.x - 1..=spawn.cell.x + 1).all(has_floor));
        assert!(
            along(spawn.cell) - along(level.start) > 8 && along(level.goal) - along(spawn.cell) > 8
        );
        assert!(map.climbs || spawn.patrol_left - level.start.x > 3);
        let floor = |step: i32| (1..5).take_while(|n| has_floor(spawn.cell.x + n * step)).count();
        assert!(floor(-1) + floor(1) >= 4, "a narrow floor at {}", spawn.cell);
        assert!((spawn.patrol_left..=spawn.patrol_right).contains(&spawn.cell.x));
        assert!((3..=10).contains(&(spawn.patrol_right - spawn.patrol_left + 1)));
        assert!(spawn.hover() > 0 || (spawn.patrol_left..=spawn.patrol_right).all(has_floor));
    }
}
