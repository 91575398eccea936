use foothold_core::Cell;
use foothold_core::dungeon::*;

use crate::dungeons::{config, dungeon};
use crate::preset;

/// An empty Basic room with rectangles of characters drawn in it.
fn basic(view: View, drawings: &[(char, [i32; 4])]) -> Layout {
    let empty =
        template(RoomSize::Basic, &config(view, 10), &preset("snappy")).unwrap().replace('=', ".");
    let mut layout = Layout::from_text("hall", &empty);
    for (symbol, area) in drawings {
        for cell in Area::from(*area).cells() {
            layout.rows[cell.y as usize]
                .replace_range(cell.x as usize..=cell.x as usize, &symbol.to_string());
        }
    }
    layout
}

fn fault(view: View, layout: &Layout) -> Option<Fault> {
    validate(layout, &config(view, 10), &preset("snappy")).unwrap()
}

#[track_caller]
fn assert_rejected(view: View, layout: Layout, [x, y]: [i32; 2], reason: &str) {
    let fault = fault(view, &layout).unwrap();
    assert!(fault.cell == Cell::new(x, y) && fault.reason.contains(reason), "{fault}");
}

#[test]
fn top_down_faults_have_a_cell_and_a_reason() {
    let rejects = |drawings: &[_], cell, reason| {
        assert_rejected(View::TopDown, basic(View::TopDown, drawings), cell, reason)
    };
    assert_eq!(
        fault(
            View::TopDown,
            &basic(
                View::TopDown,
                &[('m', [6, 4, 1, 1]), ('r', [21, 1, 1, 1]), ('c', [17, 4, 1, 1])]
            )
        ),
        None
    );
    rejects(&[('%', [1, 7, 1, 1])], [1, 7], "the left door is blocked");
    rejects(&[('#', [18, 1, 1, 12])], [21, 7], "the passage to the right door is blocked");
    rejects(&[('%', [1, 3, 4, 1]), ('#', [4, 1, 1, 2])], [1, 1], "unreachable");
    rejects(&[('m', [3, 6, 1, 1])], [3, 6], "the melee spawn point is too near a door");
    rejects(
        &[('r', [7, 7, 1, 1])],
        [7, 7],
        "the ranged spawn point is too near a door: keep it 6 tiles",
    );
    let nook = [('#', [5, 1, 1, 3]), ('#', [5, 3, 3, 1]), ('#', [9, 1, 1, 2])];
    rejects(&[nook[0], nook[1], nook[2], ('c', [6, 1, 1, 1])], [6, 1], "no clear run");
    rejects(
        &[('#', [4, 1, 1, 4]), ('#', [1, 4, 1, 1]), ('r', [1, 1, 1, 1])],
        [1, 1],
        "no line of fire",
    );
    rejects(&[('.', [5, 0, 1, 1])], [5, 0], "the wall has a hole");
    rejects(&[('D', [5, 0, 1, 1])], [5, 0], "no door can be");
    rejects(&[('x', [5, 5, 1, 1])], [5, 5], "use one of");
    rejects(&[('=', [5, 5, 1, 1])], [5, 5], "one-way");
}

#[test]
fn obstacles_may_not_overlap_or_stray() {
    let with = |obstacles: &[[i32; 4]]| Layout {
        obstacles: obstacles.iter().copied().map(Area::from).collect(),
        ..basic(View::TopDown, &[('%', [8, 8, 1, 1]), ('#', [15, 9, 1, 1])])
    };
    assert_eq!(fault(View::TopDown, &with(&[[5, 4, 2, 2]])), None);
    assert_rejected(
        View::TopDown,
        with(&[[5, 4, 2, 2], [6, 5, 2, 2]]),
        [6, 5],
        "two obstacles overlap",
    );
    assert_rejected(View::TopDown, with(&[[7, 8, 2, 1]]), [8, 8], "two obstacles overlap");
    assert_rejected(View::TopDown, with(&[[14, 9, 2, 1]]), [15, 9], "overlaps a tile");
    assert_rejected(View::TopDown, with(&[[20, 4, i32::MAX, 1]]), [20, 4], "not within the walls");
}

#[test]
fn a_gap_that_the_body_does_not_fit_is_too_narrow() {
    let layout = basic(View::TopDown, &[('#', [4, 2, 3, 1])]);
    let wide = DungeonConfig { body_size: [0.9, 1.5], ..config(View::TopDown, 10) };
    let fault = validate(&layout, &wide, &preset("snappy")).unwrap().unwrap();
    assert!(fault.cell == Cell::new(4, 1) && fault.reason.contains("too narrow"), "{fault}");
}

#[test]
fn a_side_view_needs_a_way_to_its_ceiling_doors_and_no_trap() {
    let rejects = |drawings: &[_], cell, reason| {
        assert_rejected(View::Side, basic(View::Side, drawings), cell, reason)
    };
    let no_ceiling = ('#', [1, 0, 22, 1]);
    rejects(&[], [7, 2], "the passage to a door is blocked");
    assert_eq!(fault(View::Side, &basic(View::Side, &[no_ceiling])), None);
    assert_eq!(
        fault(View::Side, &basic(View::Side, &[('=', [10, 9, 4, 1]), ('=', [10, 6, 4, 1])])),
        None
    );
    rejects(&[no_ceiling, ('#', [10, 4, 3, 1])], [11, 3], "unreachable");
    rejects(&[no_ceiling, ('m', [11, 5, 1, 1])], [11, 5], "a spawn point");
    rejects(&[no_ceiling, ('%', [1, 11, 1, 1])], [1, 11], "the left door is blocked");
    let well = [
        ('#', [1, 0, 22, 1]),
        ('#', [1, 13, 22, 1]),
        ('#', [9, 6, 1, 6]),
        ('#', [13, 6, 1, 6]),
        ('=', [6, 9, 3, 1]),
        ('=', [14, 9, 3, 1]),
    ];
    rejects(&well, [10, 11], "add a way out");
}

#[test]
fn a_layout_is_used_where_its_doors_suit_and_a_bad_one_is_left_out() {
    let layouts = vec![
        Layout {
            weight: 100.0,
            ..basic(
                View::TopDown,
                &[
                    ('#', [11, 0, 2, 1]),
                    ('#', [11, 13, 2, 1]),
                    ('#', [6, 4, 2, 1]),
                    ('m', [8, 9, 1, 1]),
                ],
            )
        },
        Layout::from_text("scrap", "###\n#.#\n###"),
    ];
    let dungeon = dungeon(&DungeonConfig { layouts, ..config(View::TopDown, 60) }, "snappy", 4);
    assert!(
        dungeon.warnings[0]
            .starts_with("the layout scrap is left out: in cell (0, 0), the rows are 3 by 3 cells")
    );
    let halls: Vec<&Room> = dungeon.rooms().iter().filter(|room| room.layout == "hall").collect();
    assert!(halls.len() > 1);
    assert!(halls.iter().all(|room| room.posts.len() == 1
        && room.doors.iter().all(|door| dungeon.doors()[*door].side.is_lateral())));
}

#[test]
fn a_side_view_layout_is_joined_through_its_ceiling() {
    let layouts = vec![Layout {
        weight: 100.0,
        ..basic(View::Side, &[('=', [10, 9, 4, 1]), ('=', [10, 6, 4, 1])])
    }];
    let dungeon = dungeon(&DungeonConfig { layouts, ..config(View::Side, 30) }, "snappy", 1);
    assert!(
        dungeon
            .doors()
            .iter()
            .any(|door| door.side == Side::Up && dungeon.rooms()[door.room].layout == "hall")
    );
}

#[test]
fn the_stock_layouts_are_large_rooms_with_cover_and_all_get_used() {
    let dungeon = dungeon(
        &DungeonConfig { size_weights: [0.0, 0.0, 0.0, 0.0, 1.0], ..config(View::TopDown, 40) },
        "snappy",
        0,
    );
    assert!(Layout::stock().len() >= 3);
    for layout in Layout::stock() {
        let room = dungeon.rooms().iter().find(|room| room.layout == layout.name).unwrap();
        assert!(room.obstacles.len() > 10 && !room.posts.is_empty(), "{}", layout.name);
    }
}

#[test]
fn every_template_is_a_valid_layout() {
    for ((name, profile), view) in crate::presets()
        .flat_map(|preset| View::ALL.iter().map(move |view| (preset.clone(), *view)))
    {
        let config = DungeonConfig { view, ..Default::default() };
        for size in RoomSize::ALL {
            let text = template(*size, &config, &profile).unwrap();
            let fault = validate(&Layout::from_text("plain", &text), &config, &profile).unwrap();
            assert!(fault.is_none(), "{name}: {fault:?}\n{text}");
        }
    }
}
