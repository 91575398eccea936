//! The proof on small drawn maps: each bad one beside the nearest good one.

use foothold_core::proof::{Finding, MoveKind, Thing, prove};
use foothold_core::{BodyShape, Cell, Error, JumpProfile, Level};

use crate::preset;

fn findings(rows: &[&str], profile: &JumpProfile) -> Vec<Finding> {
    match prove(&Level::from_text(&rows.join("\n")).unwrap(), profile) {
        Ok(_) => vec![],
        Err(Error::Unproven(findings)) => findings,
        Err(error) => panic!("{error}"),
    }
}

fn holds(rows: &[&str], profile: &JumpProfile) -> bool {
    findings(rows, profile).is_empty()
}

fn is_unfinishable(rows: &[&str], profile: &JumpProfile) -> bool {
    matches!(findings(rows, profile)[..], [Finding::Unfinishable { .. }])
}

/// Whether a pit of `gap` to a ledge `rise` higher can be crossed.
fn crosses(profile: &JumpProfile, gap: usize, rise: usize) -> bool {
    let row = |y: usize| {
        let left = if y > rise {
            "######"
        } else if y == rise {
            ".S...."
        } else {
            "......"
        };
        format!("{left}{}{}", ".".repeat(gap), if y == 0 { "....G." } else { "######" })
    };
    let rows: Vec<String> = (0..rise + 5).map(row).collect();
    holds(&rows.iter().map(String::as_str).collect::<Vec<_>>(), profile)
}

fn widest_gap(profile: &JumpProfile) -> usize {
    (1..40).rev().find(|gap| crosses(profile, *gap, 0)).unwrap()
}

fn highest_wall(profile: &JumpProfile) -> usize {
    (1..30).rev().find(|rise| crosses(profile, 0, *rise)).unwrap()
}

#[test]
fn a_gap_too_wide_is_rejected() {
    assert!(holds(&["S...........G", "###......####"], &preset("floaty")));
    let found = findings(&["S...........G", "###.......###"], &preset("floaty"));
    assert_eq!(found, [Finding::Unfinishable { farthest: Cell::new(2, 0) }]);
}

#[test]
fn a_gap_under_a_low_roof_is_rejected() {
    assert!(holds(
        &["............", "............", "S..........G", "####....####"],
        &preset("floaty")
    ));
    assert!(is_unfinishable(
        &["############", "............", "S..........G", "####....####"],
        &preset("floaty")
    ));
    assert!(holds(
        &["############", "............", "S..........G", "####.#######"],
        &preset("floaty")
    ));
}

#[test]
fn a_well_too_deep_is_a_trap() {
    let well = |depth| [vec!["S........G"], vec!["####..####"; depth], vec!["##########"]].concat();
    assert!(holds(&well(5), &preset("floaty")));
    assert_eq!(findings(&well(6), &preset("floaty")), [Finding::Trap(Cell::new(4, 6))]);
}

#[test]
fn a_corridor_lower_than_the_body_is_rejected() {
    let corridor = ["##########", "...####...", "S........G", "##########"];
    assert!(holds(&corridor, &preset("floaty")));
    assert!(is_unfinishable(&corridor, &JumpProfile { body_size: [0.7, 1.2], ..preset("floaty") }));
    assert!(is_unfinishable(&corridor, &JumpProfile { body_size: [0.7, 1.0], ..preset("floaty") }));
}

#[test]
fn the_corner_of_the_box_test_is_rejected() {
    let double = preset("floaty_double");
    assert!(crosses(&double, 10, 0) && crosses(&double, 0, 10));
    assert!(!crosses(&double, 10, 10));
}

#[test]
fn reach_follows_every_field_that_shapes_the_jump() {
    let base = preset("floaty");
    let reach = |profile: JumpProfile| (widest_gap(&profile), highest_wall(&profile));
    assert_eq!(reach(base.clone()), (6, 5));
    assert_eq!(reach(JumpProfile { run_speed: 6.0, ..base }), (12, 5));
    assert_eq!(reach(JumpProfile { jump_speed: 8.0, ..base }), (5, 2));
    assert_eq!(reach(JumpProfile { gravity: 20.0, ..base }), (3, 2));
    assert_eq!(reach(JumpProfile { gravity_on_takeoff: true, ..base }), (6, 4));
    assert_eq!(reach(JumpProfile { fall_gravity_scale: 4.0, ..base }), (5, 5));
    assert_eq!(reach(JumpProfile { max_fall_speed: 2.0, ..base }), (11, 5));
    assert_eq!(reach(JumpProfile { air_jumps: 1, ..base }), (12, 10));
    assert_eq!(reach(JumpProfile { air_jumps: 1, air_jump_scale: 0.5, ..base }), (9, 6));
    assert_eq!(reach(JumpProfile { body_size: [1.9, 0.95], ..base }), (7, 5));
    assert_eq!(
        reach(JumpProfile { body_size: [1.9, 1.9], body_shape: BodyShape::Capsule, ..base }),
        (6, 5)
    );
    assert_eq!(reach(JumpProfile { safety_margin: 0.5, ..base }), (3, 2));
    assert_eq!(reach(JumpProfile { jump_speed: 10.4, ticks_per_second: 30, ..base }).1, 5);
    assert_eq!(reach(JumpProfile { jump_speed: 10.4, ticks_per_second: 240, ..base }).1, 4);
}

#[test]
fn comforts_add_nothing_to_a_route() {
    let generous = JumpProfile {
        coyote_time: 0.5,
        jump_buffer_time: 0.5,
        stomp_bounce_scale: 2.0,
        ..preset("floaty")
    };
    assert_eq!((widest_gap(&generous), highest_wall(&generous)), (6, 5));
}

#[test]
fn a_take_off_needs_its_window_even_with_no_margin() {
    // The best take-off clears 5.9 tiles and the body overhangs 0.7, but 100 ms of running are 0.8.
    assert_eq!(widest_gap(&JumpProfile { safety_margin: 1.0, ..preset("snappy") }), 5);
}

#[test]
fn a_slow_starter_needs_a_run_up() {
    let slow = JumpProfile { acceleration: 6.0, deceleration: 100.0, ..preset("snappy") };
    assert!(holds(&["S........................G", "############.....#########"], &slow));
    assert!(is_unfinishable(&["S.............G", "#.....#########"], &slow));
    assert!(holds(&["S.............G", "#.....#########"], &preset("snappy")));
}

#[test]
fn a_slider_needs_room_to_stop() {
    let pillar = [
        "S.............................................G",
        "####################.....#.....################",
    ];
    assert!(holds(&pillar, &preset("snappy")));
    assert!(is_unfinishable(&pillar, &JumpProfile { acceleration: 8.0, ..preset("snappy") }));
}

#[test]
fn only_a_cut_jump_fits_under_spikes() {
    let roofed = [
        "^^^^^^^^^^^^",
        "............",
        "............",
        "............",
        "S..........G",
        "#####..#####",
    ];
    assert!(holds(&roofed, &preset("floaty")));
    assert!(is_unfinishable(&roofed, &JumpProfile { jump_cut: 1.0, ..preset("floaty") }));
}

#[test]
fn a_platform_over_a_shaft_needs_drop_through() {
    let shaft = [".S....", "##==##", "##..##", "#...G#", "######"];
    let level = Level::from_text(&shaft.join("\n")).unwrap();
    assert_eq!(
        prove(&level, &preset("floaty")).unwrap().route().map(|step| step.kind).collect::<Vec<_>>(),
        [MoveKind::Drop]
    );
    assert!(is_unfinishable(&shaft, &JumpProfile { can_drop_through: false, ..preset("floaty") }));
}

#[test]
fn one_way_tiles_let_a_jump_through_and_solid_ones_do_not() {
    assert!(holds(&["..G..", "=====", ".....", "..S..", "#####"], &preset("snappy")));
    assert!(is_unfinishable(&["..G..", "#####", ".....", "..S..", "#####"], &preset("snappy")));
}

#[test]
fn a_route_goes_around_a_floating_block_both_ways() {
    assert!(holds(&["...G...", "..###..", ".......", "...S...", "#######"], &preset("snappy")));
    assert!(holds(&["...S...", "..###..", ".......", "...G...", "..###.."], &preset("floaty")));
}

#[test]
fn a_pocket_within_lucky_reach_is_a_trap() {
    // The pocket's rim is 5 up: within the full jump of 5.7, but beyond the margin of 0.8.
    let pocket = |rim: usize| {
        [vec!["......#..#"; rim - 1], vec!["S...G.#..#", "#######..#", "#######..#", "##########"]]
            .concat()
    };
    let cautious = JumpProfile { safety_margin: 0.8, ..preset("floaty") };
    let sky = |rows: Vec<&'static str>| [vec![".........."], rows].concat();
    assert_eq!(findings(&sky(pocket(5)), &cautious), [Finding::Trap(Cell::new(7, 7))]);
    assert!(holds(&sky(pocket(6)), &cautious));
}

#[test]
fn coyote_time_can_lead_into_a_trap() {
    let island = ["G.S...........", "####........##"];
    assert!(holds(&island, &JumpProfile { coyote_time: 0.0, ..preset("floaty") }));
    assert_eq!(
        findings(&island, &JumpProfile { coyote_time: 0.4, ..preset("floaty") }),
        [Finding::Trap(Cell::new(12, 0))]
    );
}

#[test]
fn a_bounce_off_an_enemy_can_lead_into_a_trap() {
    let pocket = |floor| {
        [vec!["................"], vec!["............#..#"; 6], vec![floor, "################"]]
            .concat()
    };
    let bouncy = JumpProfile { stomp_bounce_scale: 1.1, ..preset("floaty") };
    assert!(holds(&pocket("S.G.........#..#"), &bouncy));
    assert!(holds(&pocket("S.G.......E.#..#"), &preset("floaty")));
    assert_eq!(findings(&pocket("S.G.......E.#..#"), &bouncy), [Finding::Trap(Cell::new(13, 7))]);
}

#[test]
fn a_sealed_cave_is_no_trap() {
    assert!(holds(&["S....G", "######", "#....#", "######"], &preset("floaty")));
}

#[test]
fn a_slot_that_the_body_barely_enters_is_a_trap() {
    let slot = ["S......G", "####.###", "########"];
    assert!(holds(&slot, &preset("floaty")));
    assert_eq!(
        findings(&slot, &JumpProfile { body_size: [0.99, 0.95], ..preset("floaty") }),
        [Finding::Trap(Cell::new(4, 1))]
    );
}

#[test]
fn what_is_too_high_is_out_of_reach() {
    let under = |top: [&'static str; 2], air: usize| {
        [top.to_vec(), vec![".........."; air], vec!["S........G", "##########"]].concat()
    };
    let out = |thing, x, y| vec![Finding::OutOfReach(thing, Cell::new(x, y))];
    let floaty = preset("floaty");
    assert!(holds(&under(["..........", "....==...."], 3), &floaty));
    assert_eq!(
        findings(&under(["..........", "....==...."], 4), &floaty),
        out(Thing::Platform, 4, 1)
    );
    assert_eq!(
        findings(&under([".....E....", "....###..."], 4), &floaty),
        out(Thing::SpawnPoint, 5, 0)
    );
    assert_eq!(
        findings(&under([".....C....", "....###..."], 4), &floaty),
        out(Thing::Checkpoint, 5, 0)
    );
    assert!(holds(&under([".....o....", ".........."], 3), &floaty));
    assert_eq!(
        findings(&under([".....o....", ".........."], 5), &floaty),
        out(Thing::Collectible, 5, 0)
    );
}

#[test]
fn a_collectible_must_be_left_alive() {
    let floaty = preset("floaty");
    assert!(holds(
        &[".....o.....", "...........", "...........", "...........", "S.........G", "###.....###"],
        &floaty
    ));
    let low = ["S.........G", "###.....###", "###.....###", "###.....###", "###..o..###"];
    assert_eq!(findings(&low, &floaty), [Finding::OutOfReach(Thing::Collectible, Cell::new(5, 4))]);
}

#[test]
fn a_route_never_touches_a_hazard() {
    assert!(holds(&["S..^^^^..G", "##########"], &preset("floaty")));
    assert!(is_unfinishable(&["S..^^^^^^^..G", "#############"], &preset("floaty")));
    assert!(is_unfinishable(&["#######", "S..^..G", "#######"], &preset("floaty")));
}

#[test]
fn a_patrol_keeps_clear_of_start_and_checkpoints() {
    let floaty = preset("floaty");
    let level = Level::from_text("S...E......C..G\n###############").unwrap();
    assert_eq!((level.spawns[0].patrol_left, level.spawns[0].patrol_right), (4, 7));
    assert!(prove(&level, &floaty).is_ok());
    let unsafe_at = |place, spawn| {
        [Finding::UnsafeStart { place: Cell::new(place, 0), spawn: Cell::new(spawn, 0) }]
    };
    assert_eq!(findings(&["S..E......G", "###########"], &floaty), unsafe_at(0, 3));
    assert_eq!(findings(&["S.....E.C.G", "###########"], &floaty), unsafe_at(8, 6));
}

#[test]
fn a_start_needs_a_floor() {
    assert_eq!(
        findings(&["S...G", "..###"], &preset("floaty")),
        [Finding::NoFooting(Thing::Start, Cell::new(0, 0))]
    );
}

#[test]
fn the_text_form_round_trips_and_names_what_is_wrong() {
    let text = "..o...........\nS.^..E...C.B.G\n###==#########\n";
    assert_eq!(Level::from_text(text).unwrap().to_text(), text);
    assert_eq!(
        Level::from_text(&format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")))
            .unwrap()
            .to_text(),
        text
    );
    assert!(
        Level::from_text("S.G\n#x#").unwrap_err().to_string().contains("'x' in line 2, column 2")
    );
    assert!(Level::from_text("S.S.G").unwrap_err().to_string().contains("2 cells marked S"));
    assert!(Level::from_text("").unwrap_err().to_string().contains("0 cells marked S"));
}
