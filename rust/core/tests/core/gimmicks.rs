//! Props, gimmicks and the boss's arena: how many there are, and what the proof refuses.

use foothold_core::proof::{Finding, Thing};
use foothold_core::{Blueprint, Error, GenerationConfig, MarkerKind, Style, Tile, generate};
use serde_json::{Value, json};

use crate::{preset, stage};

/// Spikes, moving platforms, falling traps, checkpoints, collectibles and props.
pub fn counts(map: &Blueprint) -> [usize; 6] {
    let level = map.level();
    [
        level.grid.filled().filter(|(_, tile)| *tile == Tile::Hazard).count(),
        level.marked(MarkerKind::MovingPlatform).count(),
        level.marked(MarkerKind::FallingTrap).count(),
        level.checkpoints.len(),
        level.collectibles.len(),
        level.marked(MarkerKind::Prop).count(),
    ]
}

pub fn findings(rows: &[&str], markers: Value) -> Vec<Finding> {
    let document = json!({"format_version": 1, "seed": 0, "jump_profile": preset("snappy"), "rows": rows, "markers": markers});
    match Blueprint::from_json(document.to_string().as_bytes()) {
        Ok(_) => Vec::new(),
        Err(Error::Unproven(findings)) => findings,
        Err(error) => panic!("{error}"),
    }
}

pub fn marker(kind: &str, cell: [i32; 2], size: [i32; 2]) -> Value {
    json!([{"kind": kind, "cell": cell, "size": size}])
}

#[test]
fn most_default_stages_have_each_kind() {
    for (name, _) in crate::presets() {
        let maps: Vec<_> = (0..100).map(|seed| stage(name, seed)).collect();
        let having: [usize; 6] =
            std::array::from_fn(|kind| maps.iter().filter(|map| counts(map)[kind] > 0).count());
        assert!(having.iter().all(|count| *count > 50), "{name}: {having:?}");
        for kind in [MarkerKind::Npc, MarkerKind::Supply] {
            assert!(
                maps.iter().all(|map| map.level().marked(kind).count() > 0),
                "{name}: {kind:?}"
            );
        }
    }
}

#[test]
fn densities_scale_the_counts() {
    let at = |density| {
        let config = GenerationConfig {
            length_tiles: 2000,
            gimmick_density: density,
            prop_density: density,
            beat_weights: [
                "bridge", "cave", "shaft", "gap", "pillars", "islands", "steps", "tunnel", "fork",
            ]
            .map(|spiked| (spiked.into(), 0.0))
            .into(),
            ..Default::default()
        };
        counts(&generate(&config, &preset("snappy"), 1).unwrap())
    };
    let [none, few, many] = [0.0, 0.1, 0.6].map(at);
    assert_eq!(none, [0; 6]);
    assert!(
        few.iter().zip(many).all(|(few, many)| *few > 0 && many >= 2 * few),
        "{few:?} {many:?}"
    );
}

#[test]
fn a_moving_platform_joins_two_floors_that_have_a_gap_between_them() {
    let mut over_ground_and_pits = [0, 0];
    for ((name, profile), style) in
        crate::presets().flat_map(|preset| Style::ALL.map(|style| (preset.clone(), style)))
    {
        let config = GenerationConfig { style, gimmick_density: 1.0, ..Default::default() };
        for map in (0..10).map(|seed| generate(&config, &profile, seed).unwrap()) {
            let grid = &map.level().grid;
            for track in map.level().marked(MarkerKind::MovingPlatform) {
                let (columns, row) = (track.columns(), track.cell.y);
                let has_a_floor = |x| {
                    (row - 3..=row + 3)
                        .any(|y| grid.get(x, y).is_floor() && grid.get(x, y - 1) == Tile::Air)
                };
                let what = format!("{name} {style:?} {}: {track:?}", map.seed);
                assert!(has_a_floor(columns.start - 1) && has_a_floor(columns.end), "{what}");
                assert!(columns.clone().all(|x| grid.get(x, row + 1) == Tile::Air), "{what}");
                let is_a_pit = crate::shape::surface(grid, columns.start).is_none();
                over_ground_and_pits[usize::from(is_a_pit)] += 1;
            }
        }
    }
    assert!(over_ground_and_pits.iter().all(|count| *count >= 20), "{over_ground_and_pits:?}");
}

#[test]
fn falling_traps_leave_room_for_their_frames() {
    let config =
        GenerationConfig { length_tiles: 2000, gimmick_density: 1.0, ..Default::default() };
    let map = generate(&config, &preset("snappy"), 2).unwrap();
    let columns: Vec<i32> =
        map.level().marked(MarkerKind::FallingTrap).map(|trap| trap.cell.x).collect();
    assert!(columns.len() > 20 && columns.is_sorted_by(|a, b| b - a > 1), "{columns:?}");
}

const PIT: [&str; 8] = [
    "........................",
    "........................",
    "........................",
    "........................",
    "S......................G",
    "##########....##########",
    "##########....##########",
    "##########....##########",
];

#[test]
fn a_moving_platform_must_not_catch_a_proven_jump() {
    assert_eq!(findings(&PIT, marker("moving_platform", [10, 7], [4, 1])), []);
    let over_the_landing = findings(&PIT, marker("moving_platform", [11, 4], [6, 1]));
    assert!(matches!(over_the_landing[..], [Finding::InTheWay(Thing::MovingPlatform, _)]));
}

#[test]
fn a_moving_platform_must_be_in_reach_and_lead_back() {
    let high = findings(&PIT, marker("moving_platform", [2, 1], [5, 1]));
    assert!(matches!(high[..], [Finding::OutOfReach(Thing::MovingPlatform, _)]), "{high:?}");
    let deep = [&PIT[..], &[PIT[7]; 4]].concat();
    assert!(matches!(
        findings(&deep, marker("moving_platform", [10, 11], [4, 1]))[..],
        [Finding::Trap(_)]
    ));
}

#[test]
fn a_moving_platform_is_no_way_to_the_goal() {
    let wide = ["................", "S..............G", "###..........###", "###..........###"];
    assert!(matches!(
        findings(&wide, marker("moving_platform", [3, 3], [10, 1]))[..],
        [Finding::Unfinishable { .. }]
    ));
}

#[test]
fn a_well_that_only_a_moving_platform_leads_to_is_a_trap() {
    let mut rows = vec!["...................."; 3];
    rows.extend(["#..#................"; 6]);
    rows.extend(["#..#........S......G", "####################"]);
    assert_eq!(findings(&rows, json!([])), []);
    rows[8] = "#..#......==........";
    assert_eq!(findings(&rows, json!([])), []);
    let found = findings(&rows, marker("moving_platform", [5, 5], [5, 1]));
    assert!(
        found.iter().any(|finding| matches!(finding, Finding::Trap(cell) if cell.x < 3)),
        "{found:?}"
    );
}

#[test]
fn a_falling_trap_hangs_only_where_the_route_runs_through() {
    assert_eq!(findings(&PIT, marker("falling_trap", [5, 4], [1, 4])), []);
    for x in [1, 9, 14, 22] {
        let found = findings(&PIT, marker("falling_trap", [x, 4], [1, 4]));
        assert!(matches!(found[..], [Finding::InTheWay(Thing::FallingTrap, _)]), "{x}");
    }
}

#[test]
fn a_marker_outside_the_map_or_in_the_ground_is_refused() {
    for (cell, size) in
        [([-1, 4], [1, 1]), ([20, 4], [i32::MAX, 1]), ([3, 5], [1, 1]), ([3, 4], [1, 0])]
    {
        let document = json!({"format_version": 1, "seed": 0, "jump_profile": {}, "rows": PIT, "markers": marker("prop", cell, size)});
        let error = Blueprint::from_json(document.to_string().as_bytes()).unwrap_err();
        assert!(error.to_string().contains("remove it from markers"), "{error}");
    }
}
