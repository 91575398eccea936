//! Reports on levels that were made elsewhere.

use foothold_core::check::raster::{Collider, Raster};
use foothold_core::check::{Report, check};
use foothold_core::proof::prove;
use foothold_core::{Cell, Level, Point, Tile};

use crate::{preset, presets, stage};

fn report(rows: &[&str]) -> Report {
    check(&Level::from_text(&rows.join("\n")).unwrap(), &preset("snappy")).unwrap()
}

fn shape(kind: Tile, corners: &[[f64; 2]]) -> Collider {
    Collider { kind, corners: corners.iter().map(|[x, y]| Point::new(*x, *y)).collect() }
}

fn slab(kind: Tile, [x, y, width, height]: [f64; 4]) -> Collider {
    shape(kind, &[[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
}

fn rows(raster: &Raster) -> Vec<String> {
    let text = Level::new(raster.grid.clone(), Cell::new(-1, -1), Cell::new(-1, -1)).to_text();
    text.lines().skip(2).map(|row| row[2..row.len() - 2].to_owned()).collect()
}

#[test]
fn generated_stages_pass() {
    for (name, profile) in presets() {
        let map = stage(name, 3);
        let report = check(map.level(), &profile).unwrap();
        assert!(report.holds(), "{name}");
        // A check knows no view, so its route is the proof's for a player who sees everything.
        let proof = prove(map.level(), &profile).unwrap();
        let landings: Vec<Point> = report.route.iter().map(|leg| leg.landing).collect();
        assert_eq!(landings, proof.route().map(|step| step.landing).collect::<Vec<_>>(), "{name}");
        let leaves = report.route.iter().map(|leg| leg.takeoff.y).chain([proof.goal().y]);
        let arrives = [proof.start().y].into_iter().chain(landings.iter().map(|landing| landing.y));
        assert!(
            leaves.eq(arrives),
            "each move of {name} leaves the floor that the last came down on"
        );
    }
}

#[test]
fn a_dead_end_says_which_jump_fails_and_why() {
    let gap = report(&["S...................G", "###..####........####"]);
    assert_eq!(gap.verdict(), "Not finishable past (8, 0): gap of 8; this jump safely clears 5");
    assert_eq!(gap.route.len(), 1);
    let wall =
        report(&["......G", "....###", "....###", "....###", "....###", "S...###", "#######"]);
    assert_eq!(
        wall.dead_end,
        Some((Cell::new(3, 5), "rise of 5; this jump safely climbs 3".into()))
    );
    let roof = report(&["############", "S..........G", "####....####"]);
    assert!(
        roof.verdict().contains("gap of 4 is within this jump, but a roof"),
        "{}",
        roof.verdict()
    );
}

#[test]
fn traps_and_what_is_out_of_reach_are_listed() {
    let mut rows = vec!["..o.........", "", "", "", "", "", "", "S..........G"];
    rows.extend(["####..######"; 6].into_iter().chain(["############"]));
    let report = report(&rows);
    assert!(report.finishable && !report.holds());
    assert_eq!(report.traps().map(|cell| cell.y).collect::<Vec<_>>(), [13]);
    assert_eq!(report.unreachable().map(|thing| thing.1).collect::<Vec<_>>(), [Cell::new(2, 0)]);
}

#[test]
fn partial_shapes_are_never_trusted_beyond_what_they_are() {
    let raster = Raster::of(
        &[
            slab(Tile::Solid, [0.0, 2.0, 6.5, 1.0]),
            shape(Tile::Solid, &[[1.0, 2.0], [2.0, 1.0], [2.0, 2.0]]),
            slab(Tile::Solid, [3.0, 0.0, 1.0, 0.3]),
            slab(Tile::Platform, [4.0, 0.0, 2.0, 0.3]),
        ],
        &[],
    )
    .unwrap();
    assert_eq!(rows(&raster), ["...#==.", ".^.....", "######^"]);
    assert_eq!(raster.cautious, [Cell::new(3, 3), Cell::new(5, 2), Cell::new(8, 4)]);
}

#[test]
fn the_grid_follows_floors_that_begin_below_their_cells() {
    let raster = Raster::of(
        &[slab(Tile::Solid, [0.0, 0.15, 3.0, 0.85]), slab(Tile::Solid, [0.0, 1.0, 3.0, 1.0])],
        &[],
    )
    .unwrap();
    assert_eq!(rows(&raster).last_chunk(), Some(&["###".to_owned(), "###".to_owned()]));
    assert!((raster.origin.y.rem_euclid(1.0) - 0.15).abs() < 0.002);
}

#[test]
fn the_text_of_a_stage_passes_the_check() {
    use foothold_core::{GenerationConfig, Style, generate};
    for ((name, profile), style) in
        crate::presets().flat_map(|preset| Style::ALL.map(|style| (preset.clone(), style)))
    {
        for seed in 0..15 {
            let map = generate(
                &GenerationConfig { style, gimmick_density: 0.6, ..Default::default() },
                &profile,
                seed,
            )
            .unwrap();
            let report =
                check(&Level::from_text(&map.level().to_text()).unwrap(), &profile).unwrap();
            assert!(report.holds(), "{name} {style:?} {seed}: {:?}", report.findings);
        }
    }
}

#[test]
fn a_level_with_too_many_floors_is_refused() {
    let rows = format!("{}\n.\n", "=..".repeat(200)).repeat(100);
    let level = foothold_core::Level::from_text(&format!("S..G\n{rows}")).unwrap();
    let profile = foothold_core::JumpProfile::default();
    let refusals = [
        foothold_core::check::check(&level, &profile).err(),
        foothold_core::proof::prove(&level, &profile).err(),
    ];
    assert!(
        refusals.iter().all(|error| error
            .as_ref()
            .unwrap()
            .to_string()
            .contains("split the level"))
    );
}

#[test]
fn a_floor_follows_a_dip_between_two_level_ends() {
    let level = Level::from_text("S.........G\n####\\./####\n###########").unwrap();
    let movement = foothold_core::Movement::preset("snappy").unwrap();
    let examiner = foothold_core::Generator::default().examiner(&movement, None).unwrap();
    let floors = examiner.floors(&level).unwrap();
    let lowest = floors[0].feet.iter().map(|feet| feet.y).fold(0.0, f64::max);
    let top = floors[0].feet[0].y;
    assert_eq!((floors.len(), (lowest - top).round()), (1, 1.0));
    let rows: Vec<i32> = floors[0].cells.iter().map(|cell| cell.y - level.start.y).collect();
    assert_eq!([rows[2], rows[5], rows[8]], [0, 1, 0]);
}
