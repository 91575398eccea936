//! Hand edits as locks, and parts of maps as pieces and layouts.

use foothold_core::dungeon::{RoomKind, View};
use foothold_core::edits::{Edit, Item, between};
use foothold_core::{Blueprint, Cell, GenerationConfig, Generator, Piece, Style, TileKind};
use foothold_core::{generate, review};

use crate::dungeons::{config, dungeon};
use crate::locks::assert_rerolls;
use crate::{preset, stage};

/// A ledge with a collectible on it, so many rows above the floor after the start.
fn ledge(map: &Blueprint, rows: i32) -> Vec<Edit> {
    let cell = map.level().start + Cell::new(1, 1 - rows);
    let tiles = [0, 1].map(|x| Edit::Tile(cell + Cell::new(x, 0), TileKind::Platform));
    tiles.into_iter().chain([Edit::Added(Item::Collectible, cell + Cell::new(0, -1))]).collect()
}

#[test]
fn edits_are_found_and_survive_rerolls() {
    for seed in 0..20 {
        let map = stage("snappy", seed);
        assert_eq!(between(map.level(), map.level(), Cell::default()), []);
        let edits = ledge(&map, 3);
        let (edited, sections) = map.edited(&edits).unwrap();
        assert_eq!(between(map.level(), edited.level(), Cell::default()), edits);
        assert_eq!(sections, [0]);

        let next = assert_rerolls(&edited, &sections, &GenerationConfig::default(), seed + 100);
        let Cell { x, y } = next.level().start + Cell::new(1, -2);
        assert_eq!(next.level().grid.kind_at(x, y), TileKind::Platform);
        assert!(next.level().collectibles.contains(&Cell::new(x, y - 1)));
    }
}

#[test]
fn a_tile_above_the_first_row_gets_more_sky() {
    let map = stage("snappy", 1);
    let (edited, _) = map.edited(&[Edit::Tile(Cell::new(60, -3), TileKind::Solid)]).unwrap();
    let grid = &edited.level().grid;
    assert_eq!(grid.height(), map.level().grid.height() + 5);
    assert_eq!([1, 2].map(|y| grid.kind_at(60, y)), [TileKind::Air, TileKind::Solid]);
    assert_eq!(edited.level().start, map.level().start + Cell::new(0, 5));
}

#[test]
fn an_edit_that_breaks_the_guarantee_gives_no_map() {
    let map = stage("snappy", 1);
    let wall: Vec<Edit> = (-9..map.level().grid.height())
        .map(|y| Edit::Tile(Cell::new(60, y), TileKind::Solid))
        .collect();
    assert!(map.edited(&wall).unwrap_err().to_string().contains("breaks the guarantee"));
    let partial = [Edit::Tile(Cell::new(7, 1), TileKind::Irregular)];
    assert!(map.edited(&partial).unwrap_err().to_string().contains("(7, 1) has a partial shape"));
}

#[test]
fn a_spawn_point_moves_with_its_edit() {
    let map = stage("snappy", 1);
    let spawn = map.level().spawns[0];
    let (edited, _) = map.edited(&[Edit::Removed(Item::Spawn, spawn.cell)]).unwrap();
    assert_eq!(edited.level().spawns, map.level().spawns[1..]);
    let (again, _) = edited.edited(&[Edit::Added(Item::Spawn, spawn.cell)]).unwrap();
    assert_eq!(again.level().spawns[0].cell, spawn.cell);
}

#[test]
fn nearly_every_section_holds_as_a_piece() {
    let profile = preset("snappy");
    let mut left_out = Vec::new();
    let mut count = 0;
    for (style, seed) in
        [Style::Meadow, Style::Cavern, Style::Sky, Style::Ruins].into_iter().cycle().zip(0..24)
    {
        let config = GenerationConfig { style, length_tiles: 200, ..Default::default() };
        let map = generate(&config, &profile, seed).unwrap();
        for section in &map.sections[1..] {
            let rows = map.piece_rows(section.x..section.x + section.width).unwrap();
            let pieces = vec![Piece { rows: rows.clone(), ..Piece::default() }];
            let with_it = GenerationConfig { pieces, length_tiles: 400, ..config.clone() };
            let warnings = review(&with_it, &profile).unwrap();
            let faults = warnings.into_iter().filter(|warning| warning.contains("left out"));
            left_out.extend(faults.map(|fault| format!("{fault}\n{}", rows.join("\n"))));
            count += 1;
        }
    }
    assert!(left_out.len() * 10 < count, "{} of {count}\n{}", left_out.len(), left_out.join("\n"));
}

#[test]
fn a_dungeon_is_proven_again_with_its_painted_tiles() {
    for &view in View::ALL {
        let map = dungeon(&config(view, 8), "snappy", 3);
        assert_eq!(map.check_edits(&[]), Ok(()));
        let room = map.rooms().iter().find(|room| room.kind == RoomKind::Combat).unwrap();
        let filled: Vec<Edit> =
            room.inside.cells().map(|cell| Edit::Tile(cell, TileKind::Solid)).collect();
        assert!(room.area.contains(map.check_edits(&filled).unwrap_err().cell));
    }
}

#[test]
fn each_combat_room_holds_as_a_layout_with_its_own_cells() {
    let movement = (&preset("snappy")).into();
    for (view, seed) in View::ALL.iter().copied().cycle().zip(0..6) {
        let map = dungeon(&config(view, 8), "snappy", seed);
        let rooms = map.rooms().iter().enumerate();
        for (index, room) in rooms.filter(|(_, room)| room.kind == RoomKind::Combat) {
            let layout = Generator::default()
                .layout_of_room((&map, index), &[], &config(view, 8), &movement)
                .unwrap();
            let text = layout.rows.concat();
            assert_eq!(text.matches(['m', 'r', 'c']).count(), room.posts.len());
            let is_a_platform =
                |cell: &Cell| map.level().grid.kind_at(cell.x, cell.y).symbol() == '=';
            assert_eq!(
                text.matches('=').count(),
                room.inside.cells().filter(is_a_platform).count()
            );
            assert_eq!(layout.obstacles.len(), room.obstacles.len());
        }
    }
}
