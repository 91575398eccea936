//! What cells may look like, and their collision boxes.

use foothold_core::scenery::{blocks, merged, platform_runs};
use foothold_core::{Cell, Level, Tile};

use crate::stage;

#[test]
fn merged_boxes_cover_each_cell_once() {
    for (tile, is_stacked) in [(Tile::Solid, true), (Tile::Platform, false), (Tile::Solid, false)] {
        let map = stage("snappy", 3);
        let cells: Vec<Cell> =
            map.level().grid.filled().filter(|cell| cell.1 == tile).map(|cell| cell.0).collect();
        let boxes = merged(&cells, is_stacked);
        let cells_of = |&(top, [width, height]): &(Cell, [i32; 2])| {
            (0..width * height).map(move |n| Cell::new(top.x + n % width, top.y + n / width))
        };
        let mut covered: Vec<Cell> = boxes.iter().flat_map(cells_of).collect();
        covered.sort();
        assert_eq!(covered, cells);
        assert!(
            boxes.len() * 2 <= cells.len() && (is_stacked || boxes.iter().all(|one| one.1[1] == 1))
        );
    }
}

#[test]
fn blocks_are_solid_cells_with_nothing_but_blocks_on_them() {
    let mut count = 0;
    for seed in 0..20 {
        let map = stage("snappy", seed);
        let (grid, blocks) = (&map.level().grid, blocks(&map));
        for &Cell { x, y } in &blocks {
            assert_eq!(grid.get(x, y), Tile::Solid);
            assert!(grid.get(x, y - 1) != Tile::Solid || blocks.contains(&Cell::new(x, y - 1)));
        }
        count += blocks.len();
    }
    assert!(count > 20, "{count}");
}

#[test]
fn only_a_platform_high_in_the_open_could_be_a_cloud() {
    let rows = [
        ".........==..........==.....",
        "",
        "............==..............",
        "S..........................G",
        &"#".repeat(28),
    ];
    let runs = platform_runs(&Level::from_text(&rows.join("\n")).unwrap().grid);
    assert_eq!(runs.iter().map(|run| run.could_be_cloud).collect::<Vec<_>>(), [true, false, false]);
}
