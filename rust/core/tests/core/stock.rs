//! Generation uses only what a game has, and makes room for it.

use foothold_core::settings::{Feature, Kind, Stock};
use foothold_core::{Blueprint, GenerationConfig, Habitat, MarkerKind, Style, Tile, generate_with};

use crate::gimmicks::counts;
use crate::{preset, shape};

fn kind(habitat: Habitat, size: [f64; 2]) -> Kind {
    Kind { name: Some("the slime".into()), habitat, size, weight: 1.0 }
}

fn stage(stock: &Stock, profile: &str, seed: i64) -> Blueprint {
    let config = GenerationConfig { length_tiles: 240, gimmick_density: 0.5, ..Default::default() };
    generate_with(&config, &preset(profile), stock, seed).unwrap()
}

#[test]
fn what_the_game_lacks_is_left_out() {
    use Feature::{
        Checkpoints, Collectibles, FallingTraps, MovingPlatforms, Platforms, Props, Spikes,
    };
    for (index, feature) in
        [Spikes, MovingPlatforms, FallingTraps, Checkpoints, Collectibles, Props]
            .into_iter()
            .enumerate()
    {
        let stock = Stock { lacks: vec![feature], ..Stock::default() };
        let counts = [1, 2, 3].map(|seed| counts(&stage(&stock, "snappy", seed)));
        for kind in 0..6 {
            assert_eq!(counts.iter().all(|counts| counts[kind] == 0), kind == index, "{feature:?}");
        }
    }
    let bare =
        Stock { lacks: vec![Platforms], enemies: vec![], bosses: vec![], ..Stock::default() };
    let config = GenerationConfig { include_boss_room: true, ..Default::default() };
    let map = generate_with(&config, &preset("snappy"), &bare, 1).unwrap();
    assert!(!map.level().to_text().contains(['=', 'E', 'B']));
    assert!(matches!(map.typed_warnings(), [foothold_core::Warning::NoBoss]), "{:?}", map.warnings);
}

#[test]
fn platforms_come_in_the_widths_of_the_games_scenes() {
    let mut count = 0;
    for seed in 0..40 {
        let map = stage(&Stock { platform_widths: vec![3, 5], ..Stock::default() }, "snappy", seed);
        let platforms = shape::platforms(&map.level().grid);
        assert!(
            platforms.iter().all(|run| [3, 5].contains(&run.width)),
            "seed {seed}: {platforms:?}"
        );
        count += platforms.len();
    }
    assert!(count > 4 * 40, "{count}");
}

#[test]
fn a_pen_has_a_level_floor_and_a_wall_at_each_end() {
    let stock = Stock { enemies: vec![kind(Habitat::Pen, [0.9, 0.9])], ..Stock::default() };
    for (name, _) in crate::presets() {
        let mut pens = 0;
        for seed in 0..50 {
            let map = stage(&stock, name, seed);
            let grid = &map.level().grid;
            assert_eq!(map.warnings.len(), usize::from(map.level().spawns.len() < 8));
            for spawn in &map.level().spawns {
                let (left, right, y) = (spawn.patrol_left, spawn.patrol_right, spawn.cell.y);
                assert_eq!([grid.get(left - 1, y), grid.get(right + 1, y)], [Tile::Solid; 2]);
                assert!((left..=right).all(|x| shape::surface(grid, x) == Some(y + 1)));
                assert!(spawn.habitat == Habitat::Pen && map.has_room_for(spawn, [0.9, 0.9]));
                pens += 1;
            }
        }
        assert!(pens > 50 * 5, "{name}: {pens} of {} pens fit", 50 * 8);
    }
}

#[test]
fn a_large_enemy_gets_room_and_one_too_large_is_named() {
    let stock = Stock { enemies: vec![kind(Habitat::Ledge, [2.5, 2.0])], ..Stock::default() };
    let map = stage(&stock, "snappy_double", 1);
    assert!(
        map.level().spawns.len() > 2
            && map.level().spawns.iter().all(|spawn| spawn.patrol_width() >= 5)
    );

    let stock = Stock { enemies: vec![kind(Habitat::Ledge, [1.0, 3.5])], ..Stock::default() };
    let map = stage(&stock, "snappy", 1);
    assert!(map.level().spawns.is_empty());
    assert!(
        map.warnings[0].starts_with("the slime (1.00 by 3.50 tiles) is too large"),
        "{:?}",
        map.warnings
    );
}

#[test]
fn weights_share_out_the_habitats() {
    let flying_share = |weight| {
        let enemies = vec![
            kind(Habitat::Ledge, [0.9, 0.7]),
            Kind { weight, ..kind(Habitat::Air, [0.8, 0.6]) },
        ];
        let stock = Stock { enemies, ..Stock::default() };
        // Other styles have floors with no air for a flyer, which go to walkers whatever the weights.
        let config = GenerationConfig { style: Style::Plain, ..Default::default() };
        let spawns_of = |seed| {
            generate_with(&config, &preset("snappy"), &stock, seed).unwrap().level().spawns.clone()
        };
        let spawns: Vec<_> = (0..200).flat_map(spawns_of).collect();
        spawns.iter().filter(|spawn| spawn.hover() > 0).count() as f64 / spawns.len() as f64
    };
    assert_eq!(flying_share(0.0), 0.0);
    for weight in [0.3, 1.0, 10.0] {
        let (share, promised) = (flying_share(weight), weight / (1.0 + weight));
        // Three standard deviations of 1,000 draws are 0.05 at the most.
        assert!((share - promised).abs() < 0.05, "{share} fly for a weight of {weight}");
    }
}

#[test]
fn the_games_gimmicks_are_proven_as_hazards() {
    let stock = Stock { gimmicks: vec![kind(Habitat::Ledge, [1.0, 1.5])], ..Stock::default() };
    let map = stage(&stock, "snappy", 2);
    let gimmicks: Vec<_> = map.level().marked(MarkerKind::Gimmick).collect();
    assert!(gimmicks.len() >= 2 && gimmicks.iter().all(|marker| marker.size == [1, 2]));
    assert!(
        gimmicks.iter().flat_map(|marker| marker.cells()).all(|cell| map
            .level()
            .grid
            .get(cell.x, cell.y)
            == Tile::Hazard)
    );
    assert_eq!(counts(&map.without_hazards(|_| true).unwrap())[0], 0);
}

#[test]
fn a_map_that_was_made_with_spikes_holds_for_a_game_that_has_none() {
    for (name, _) in crate::presets() {
        for seed in 0..30 {
            let bare = stage(&Stock::default(), name, seed).without_hazards(|_| true);
            assert_eq!(
                counts(&bare.unwrap_or_else(|error| panic!("{name} {seed}: {error}")))[0],
                0
            );
        }
    }
    for seed in 0..30 {
        let config = crate::dungeons::config(foothold_core::dungeon::View::TopDown, 12);
        let bare = crate::dungeons::dungeon(&config, "snappy", seed).without_hazards().unwrap();
        assert!(bare.level().grid.filled().all(|(_, tile)| tile != Tile::Hazard));
    }
}
