//! Learning a look from levels that are drawn as text.

use foothold_core::autotile::{LEFT, RIGHT};
use foothold_core::look::{
    Anchor, Footprint, LayerTile, Learned, Motif, Nature, PaintedLevel, Role, Spot, TileFacts,
    cells_on_the_route, ground_spots, leading_to, learn, strew,
};
use foothold_core::pilot::{Progress, Rehearsal};
use foothold_core::{Blueprint, Cell, GenerationConfig, JumpProfile, Level, generate};
use proptest::prelude::*;

use crate::shaped_stages::{climber, maps, sloped};

/// Each character is a tile of its own. Capitals are solid, `=` is one-way, `/` a slope, `^` a hazard,
/// and the rest has no collision. `@` is the start.
fn learned(rows: &[&str]) -> Result<Learned, usize> {
    let facts: Vec<TileFacts> = (0..128u8).map(facts_of).collect();
    let mut level = PaintedLevel::default();
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.bytes().zip(0..) {
            match symbol {
                b' ' => {}
                b'@' => level.start = Some(Cell::new(x, y)),
                _ => level.cells.push((Cell::new(x, y), symbol.into())),
            }
        }
    }
    learn(&[level], &facts, &[])
}

fn facts_of(symbol: u8) -> TileFacts {
    let nature = match symbol {
        b'A'..=b'Z' => Nature::Solid,
        b'=' => Nature::OneWay,
        b'/' => Nature::Irregular,
        b'^' => Nature::Hazard,
        _ => Nature::Scenery,
    };
    // Far apart in the atlas, so that nothing follows from where they are drawn.
    let tile = LayerTile {
        layer: 0,
        source: 0,
        atlas: Cell::new(10 * i32::from(symbol), 0),
        alternative: 0,
    };
    let (reaches_sides, extent) = ([true; 2], [Cell::default(); 2]);
    TileFacts { tile, nature, inset: 0.0, is_dense: true, reaches_sides, extent, terrain: None }
}

/// A block of 8 by 5 cells that stands on the map's bottom, in the first theme.
fn block(learned: &Learned) -> Vec<String> {
    let rows = [
        "..S......G..",
        "..########..",
        "..########..",
        "..########..",
        "..########..",
        "..########..",
    ];
    let (level, mut text) = (Level::from_text(&rows.join("\n")).unwrap(), vec![vec![b' '; 8]; 5]);
    for (spot, stack) in learned.themes[0].ground.paint(ground_spots(&level.grid), 1) {
        let symbol = stack.first().map_or(b' ', |tile| (tile.atlas.x / 10) as u8);
        text[spot.cell.y as usize - 1][spot.cell.x as usize - 2] = symbol;
    }
    text.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

#[test]
fn an_outline_that_is_open_at_the_bottom_stays_hollow() {
    let level =
        learned(&["  @           ", " ATTTTTTTTTTB ", " L          R ", " L          R "]).unwrap();
    assert_eq!(block(&level), ["ATTTTTTB", "L      R", "L      R", "L      R", "L      R"]);
}

#[test]
fn a_fill_with_no_collision_is_ground_and_the_back_wall_of_its_cave_is_not() {
    let level = learned(&[
        "  @                 ",
        "TTTTTTTTTTTTB  ATTTT",
        "ffffffffffffRwwLffff",
        "ffffCCCCCCCCCwwLffff",
        "fffRwwwwwwwwwwwLffff",
        "fffRwwwwwwwwwwwLffff",
        "ffffTTTTTTTTTTTfffff",
        "ffffffffffffffffffff",
    ])
    .unwrap();
    let roles = [Cell::new(1, 4), Cell::new(8, 4)].map(|cell| level.surveys[0].role(cell));
    assert_eq!(roles, [Role::Ground, Role::Air]);
    assert_eq!(block(&level)[..3], ["ATTTTTTB", "LffffffR", "LffffffR"]);
}

#[test]
fn the_frame_around_a_level_is_not_its_deep_ground() {
    let level = learned(&[
        "  @       TTTTTT    ",
        "     TTTTTFFFFFF    ",
        "TTTTTFFFFFFFFFFFTTTT",
        "FFFFFFFFFFFFFFFFFFFF",
        "FFFFFFFFFFFFFFFFFFFF",
        "SSSSSSSSSSSSSSSSSSSS",
        "XXXXXXXXXXXXXXXXXXXX",
    ])
    .unwrap();
    assert_eq!(block(&level)[1..], ["FFFFFFFF"; 4]);
}

#[test]
fn a_few_strips_that_lie_on_each_other_are_no_fill() {
    let rows = ["  @       T         ", "          T         ", "ATTTTTTTTTTTTTTTTTTB"];
    assert!(learned(&rows).unwrap().themes[0].ground.lacks_a_fill());
}

#[test]
fn a_platform_made_of_ground_has_its_caps_at_its_ends() {
    let level = learned(&[
        "  @                 ",
        " ATTTTTTTTTTB    AB ",
        " LFFFFFFFFFFR       ",
        " LFFFFFFFFFFR       ",
        " CDDDDDDDDDDE       ",
    ])
    .unwrap();
    let spots = [RIGHT, LEFT | RIGHT, LEFT | RIGHT, LEFT].into_iter().zip(0..);
    let spots = spots.map(|(joins, x)| Spot { cell: Cell::new(x, 0), joins, depth: 0 });
    let row = level.themes[0].ground.paint(spots, 1);
    let symbols = row.iter().map(|(_, stack)| char::from((stack[0].atlas.x / 10) as u8));
    assert_eq!(symbols.collect::<String>(), "ATTB");
}

#[test]
fn a_pattern_goes_on_and_a_part_of_a_picture_is_not_used_alone() {
    let level = learned(&[
        "  @                     ",
        "TUTUTUTUTUTUTUTUTUTUTUTU",
        "FFFFFFFFFFFFFFFFFFFFFFFF",
        "FFFFFFPQFFFFFFFFPQFFFFFF",
        "FFFFFFVWFFFFFFFFVWFFFFFF",
        "FFFFFFFFFFFFFFFFFFFFFFFF",
    ])
    .unwrap();
    let painted = block(&level);
    assert!(["TUTUTU", "UTUTUT"].contains(&&painted[0][1..7]), "{painted:?}");
    assert_eq!(painted[1..], ["FFFFFFFF"; 4]);
}

#[test]
fn what_only_joins_a_slope_is_no_example() {
    let level =
        learned(&["  @        /TTTTTTTT", "TTTTTTTTTTTJFFFFFFFF", "FFFFFFFFFFFFFFFFFFFF"]).unwrap();
    assert!(!block(&level).concat().contains('J'));
}

#[test]
fn a_level_with_no_floor_is_named() {
    assert_eq!(learned(&["ff^^ff"]).err(), Some(0));
}

#[test]
fn a_damaged_motif_is_refused() {
    let json =
        Motif::Examples(learned(&["TTTTTT", "FFFFFF"]).unwrap().themes[0].ground.clone()).to_json();
    assert!(Motif::from_json(&json).is_ok());
    for (whole, damaged) in [
        ("\"stack\":0", "\"stack\":9"),
        ("\"format_version\":2", "\"format_version\":3"),
        ("}}}", ""),
    ] {
        assert!(Motif::from_json(&json.replace(whole, damaged)).is_err(), "{damaged}");
    }
}

#[test]
fn one_run_gathers_every_prize_and_each_can_be_fetched_from_anywhere() {
    for (preset, seed) in ["snappy", "classic", "floaty_double"]
        .into_iter()
        .flat_map(|preset| (0..20).map(move |seed| (preset, seed)))
    {
        let map =
            generate(&GenerationConfig::default(), &JumpProfile::preset(preset).unwrap(), seed)
                .unwrap();
        let count = if seed % 2 == 0 { 12 } else { 60 };
        let mut prizes = cells_on_the_route(&map, count);
        assert_eq!(prizes.len(), count);
        assert!(prizes.iter().all(|cell| leading_to(&map, *cell).is_some()), "{preset} {seed}");
        let mut run = Rehearsal::new(&map);
        while run.tick(&map) == Progress::Underway {
            let at = run.position();
            prizes.retain(|cell| {
                (cell.feet().x - at.x).abs() > 0.5 || (cell.feet().y - at.y).abs() > 0.5
            });
        }
        assert_eq!(prizes, [], "{preset} {seed}");
    }
}

#[test]
fn no_prize_lies_before_a_drop_with_no_way_back() {
    let [air, high, low] = [".", "#", "#"].map(|symbol| symbol.repeat(20));
    let mut rows = vec![format!("{air}{air}"); 4];
    rows.push(format!("..S{}{air}", &air[3..]));
    rows.extend(vec![format!("{high}{air}"); 9]);
    rows.push(format!("{high}{}G.", &air[2..]));
    rows.push(format!("{high}{low}"));
    let level = Level::from_text(&rows.join("\n")).unwrap();
    let map = Blueprint::from_level(level, &JumpProfile::preset("snappy").unwrap()).unwrap();
    let prizes = cells_on_the_route(&map, 12);
    assert!(prizes.len() > 2 && prizes.iter().all(|cell| cell.y == 14), "{prizes:?}");
}

proptest! {
    #![proptest_config(crate::properties::seeded(200))]

    #[test]
    fn whatever_is_painted_each_cell_that_can_be_touched_gets_a_tile(
        rows in proptest::collection::vec("[  TFAB=/^fw@]{0,14}", 1..9),
    ) {
        let Ok(level) = learned(&rows.iter().map(String::as_str).collect::<Vec<_>>()) else { return Ok(()) };
        let painted = block(&level);
        prop_assert!(!painted[0].contains(' '), "{painted:?}");
        prop_assert!(painted.iter().all(|row| !row.starts_with(' ') && !row.ends_with(' ')));
        for theme in level.themes {
            prop_assert!(Motif::from_json(&Motif::Examples(theme.ground).to_json()).is_ok());
        }
    }
}

#[test]
fn prizes_follow_the_ground_over_ramps() {
    let config = sloped(foothold_core::Style::Meadow, 1.0);
    for map in maps(&config, &climber("snappy"), 6) {
        let grid = &map.level().grid;
        for Cell { x, y } in cells_on_the_route(&map, 40) {
            let is_on_the_floor = !grid.kind_at(x, y).is_solid()
                && !grid.kind_at(x, y).is_shaped()
                && grid.kind_at(x, y + 1).is_floor();
            assert!(is_on_the_floor, "seed {} has a prize in ({x}, {y})", map.seed);
        }
    }
}

#[test]
fn ornaments_keep_clear_of_timed_things() {
    let map = Blueprint::from_json(crate::tension::SAVED.as_bytes()).unwrap();
    let level = map.level();
    let [standing, hanging] = [Anchor::Floor, Anchor::Ceiling].map(|anchor| Footprint {
        anchor,
        size: [1, 1],
        base: [0, 0],
    });
    let placed = strew(&level.grid, 1, level.start, &[(&standing, 1.0), (&hanging, 1.0)], true);
    assert!(placed.len() > 50 && !level.grid.timed().is_empty());
    for timed in level.grid.timed() {
        for (_, cell) in &placed {
            let is_within = timed.columns().contains(&cell.x) && timed.rows().contains(&cell.y);
            let hangs_from_it = timed.platform_cells().any(|own| own + Cell::new(0, 1) == *cell);
            assert!(!is_within && !hangs_from_it, "{cell:?} at {timed:?}");
        }
    }
}
