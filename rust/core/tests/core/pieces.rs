//! Hand-made pieces.

use foothold_core::{Blueprint, GenerationConfig, Piece, Style, generate, review};

use crate::preset;

const GATE: [&str; 6] = [
    "......ooo..........",
    ".....=====.........",
    "...................",
    "S.C.........E.....G",
    "####...############",
    "####...############",
];

fn piece(rows: &[&str]) -> Piece {
    Piece {
        name: "gate".into(),
        rows: rows.iter().map(|row| (*row).into()).collect(),
        ..Piece::default()
    }
}

fn with(pieces: Vec<Piece>, style: Style) -> GenerationConfig {
    GenerationConfig { pieces, style, length_tiles: 240, ..Default::default() }
}

/// The columns in which the piece's upper rows are found as they were drawn.
fn found(map: &Blueprint) -> Vec<usize> {
    let text = map.level().to_text();
    let rows: Vec<&str> = text.lines().collect();
    let at = |x: usize, rows: &[&str]| {
        rows.iter()
            .zip(GATE)
            .all(|(row, drawn)| row[x..].starts_with(&drawn.replace(['S', 'G'], ".")))
    };
    rows.windows(4).flat_map(|rows| (0..rows[0].len()).filter(move |x| at(*x, rows))).collect()
}

#[test]
fn a_piece_with_a_place_is_there_once_in_every_style() {
    for (style, seed) in
        Style::ALL.into_iter().flat_map(|style| (0..10).map(move |seed| (style, seed)))
    {
        let map = generate(
            &with(vec![Piece { place_tiles: Some(100), ..piece(&GATE) }], style),
            &preset("snappy"),
            seed,
        )
        .unwrap();
        let beats: Vec<_> = map.beats.iter().filter(|beat| beat.name == "gate").collect();
        assert_eq!((beats.len(), found(&map).len()), (1, 1), "{style:?} {seed} {:?}", map.warnings);
        assert_eq!(if map.climbs { beats[0].x as usize } else { found(&map)[0] }, 100);
    }
}

#[test]
fn a_weight_decides_how_often_a_piece_comes() {
    for style in [Style::Meadow, Style::Tower] {
        let count = |weight| -> usize {
            let config = with(vec![Piece { weight, ..piece(&GATE) }], style);
            (0..30)
                .map(|seed| found(&generate(&config, &preset("floaty"), seed).unwrap()).len())
                .sum()
        };
        let [none, few, many] = [0.0, 1.0, 20.0].map(count);
        assert!(none == 0 && few > 0 && many > 2 * few, "{few} {many}");
    }
}

#[test]
fn a_piece_that_fails_is_left_out_with_its_reason() {
    let placed = |place| Piece { place_tiles: Some(place), ..piece(&GATE) };
    for (pieces, reason) in [
        (vec![piece(&["S............G", "###........###"])], "from (2, 0): gap of 8"),
        (
            vec![piece(&[
                "S.......G",
                "###...###",
                "###...###",
                "###...###",
                "###...###",
                "###...###",
                "#########",
            ])],
            "can't go on to the goal",
        ),
        (vec![piece(&["S..", "###"])], "mark exactly one as the exit"),
        (vec![piece(&["G.S", "###"])], "its exit is not right of its entry"),
        (vec![piece(&["S.x.G", "#####"])], "'x' in line 1, column 3"),
        (
            vec![piece(&["#....", "#....", "#....", "#....", "#....", "#S..G", "#####"])],
            "not from side to side",
        ),
        (vec![piece(&["S.......E........G", "####...###...#####"])], "narrow landing"),
        (vec![placed(230)], "place_tiles (230) is too near an end"),
        (vec![placed(50), placed(60)], "would overlap"),
    ] {
        let config = with(pieces, Style::Meadow);
        let map = generate(&config, &preset("snappy"), 1).unwrap();
        assert!(
            map.warnings[0].starts_with(r#"the piece "gate" is left out: "#)
                && map.warnings[0].contains(reason),
            "{:?}",
            map.warnings
        );
        assert_eq!(review(&config, &preset("snappy")).unwrap(), map.warnings);
        assert_eq!(
            map.beats.iter().filter(|beat| beat.name == "gate").count(),
            config.pieces.len() - 1
        );
    }
}

#[test]
fn a_piece_is_proven_for_the_jump_in_use() {
    let config = with(
        vec![Piece { weight: 50.0, ..piece(&["S............G", "###........###"]) }],
        Style::Meadow,
    );
    let has_it = |profile| {
        generate(&config, &preset(profile), 1).unwrap().beats.iter().any(|beat| beat.name == "gate")
    };
    assert!(has_it("snappy_double") && !has_it("snappy"));
}

#[test]
fn placed_pieces_never_climb_out_of_a_map_that_can_be_saved() {
    let row = |y: usize| format!("{}{}", ".".repeat(2 * (50 - y)), "#".repeat(2 * y + 2));
    let mut rows: Vec<String> = (0..=50).map(row).collect();
    rows[49].replace_range(..1, "S");
    rows.insert(0, format!("{}G", ".".repeat(101)));
    let stairs = |index: i64| Piece {
        rows: rows.clone(),
        weight: 0.0,
        place_tiles: Some(20 + 110 * index),
        ..piece(&[])
    };
    let config = GenerationConfig {
        length_tiles: 1400,
        ..with((0..12).map(stairs).collect(), Style::Meadow)
    };
    let map = generate(&config, &preset("snappy"), 1).unwrap();
    assert_eq!(map.beats.iter().filter(|beat| beat.name == "gate").count(), 2);
    assert!(map.warnings[0].contains("over 150 rows: keep them within 128"), "{:?}", map.warnings);
    Blueprint::from_json(map.to_json().as_bytes()).unwrap();
}
