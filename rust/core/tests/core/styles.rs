//! Stages differ from each other, styles differ more, and a style can be the user's own.

use std::collections::{BTreeMap, BTreeSet};

use foothold_core::composition::Composition;
use foothold_core::learning::{Example, Figures};
use foothold_core::scenery::{back_wall, depths};
use foothold_core::settings::{Drawing, OwnBeat, StageConfig, Stock, StyleRules};
use foothold_core::work::finish;
use foothold_core::{
    AddedStageSettings, Blueprint, Cell, GenerationConfig, Generator, Level, Movement, Run,
};

use crate::shaped_stages::maps;
use crate::sweep::assert_finished;

fn styled(style: StyleRules, length_tiles: i64, tension: f64) -> StageConfig {
    let mut config = StageConfig::from(&GenerationConfig { length_tiles, ..Default::default() });
    config.style = style;
    config.encounter_density = tension;
    config.timed_density = tension;
    config
}

fn preset(name: &str) -> StyleRules {
    StyleRules::preset(name).unwrap()
}

fn compositions(style: &str, tension: f64, count: i64) -> Vec<Composition> {
    maps(&styled(preset(style), 240, tension), &Movement::default(), count)
        .iter()
        .map(Composition::of)
        .collect()
}

fn share(answers: impl Iterator<Item = bool>) -> f64 {
    let answers: Vec<bool> = answers.collect();
    assert!(answers.len() >= 20, "only {} to count", answers.len());
    answers.iter().filter(|answer| **answer).count() as f64 / answers.len() as f64
}

#[test]
fn stages_of_four_styles_show_none_of_the_usual_tells() {
    let stages: Vec<Composition> = ["meadow", "cavern", "sky", "ruins"]
        .into_iter()
        .flat_map(|style| compositions(style, 0.5, 60))
        .collect();
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    stages
        .iter()
        .flat_map(|stage| &stage.kinds)
        .for_each(|kind| *kinds.entry(kind).or_default() += 1);
    assert!(kinds.values().all(|count| count * 100 <= stages.len() * 60), "{kinds:?}");
    assert!(share(stages.iter().flat_map(|stage| stage.ideas_end_in_pits.clone())) < 0.5);
    assert!(share(stages.iter().filter_map(|stage| stage.is_hardest_late)) >= 0.7);
    let sum = |of: fn(&Composition) -> usize| stages.iter().map(of).sum::<usize>();
    assert!(10 * sum(|stage| stage.idle_platforms) < sum(|stage| stage.platforms));
    let forks = || stages.iter().flat_map(|stage| &stage.forks);
    assert_eq!(share(forks().map(|fork| fork.has_risks_and_rewards)), 1.0);
    assert!(share(forks().map(|fork| fork.screens >= 3.0)) > 0.1);
    assert!(share(stages.iter().filter_map(|stage| stage.has_checkpoint_before_twist)) > 0.95);
    assert_eq!(share(stages.iter().map(|stage| stage.has_checkpoint_at_goal)), 0.0);
}

#[test]
fn the_tells_are_found_in_a_level_that_has_them() {
    let text = "..........................\n......===.................\n..........................\nS..................C...G..\n#############...##########";
    let map = Blueprint::from_level(Level::from_text(text).unwrap(), &Default::default()).unwrap();
    let stage = Composition::of(&map);
    assert_eq!((stage.platforms, stage.idle_platforms), (1, 1));
    assert_eq!((stage.is_hardest_late, stage.has_checkpoint_at_goal), (Some(false), true));
    assert_eq!(stage.openness, 3.0 / 26.0);
}

#[test]
fn secrets_are_out_of_view_and_seldom_the_same() {
    let secrets: Vec<_> =
        compositions("meadow", 0.0, 150).into_iter().flat_map(|stage| stage.secrets).collect();
    assert!(share(secrets.iter().map(|secret| secret.is_hidden)) > 0.8);
    let shapes: BTreeSet<u64> = secrets.iter().map(|secret| secret.shape).collect();
    assert!(10 * shapes.len() > 9 * secrets.len());
}

#[test]
fn styles_differ_in_how_open_they_are() {
    let openness = ["cavern", "meadow", "ruins", "sky"].map(|style| {
        compositions(style, 0.0, 20).iter().map(|stage| stage.openness).sum::<f64>() / 20.0
    });
    assert!(
        openness[0] < 0.03 && openness.windows(2).all(|pair| 1.5 * pair[0] < pair[1]),
        "{openness:?}"
    );
}

#[test]
fn the_route_of_a_castle_winds_in_all_four_directions() {
    for name in foothold_core::settings::ALL_PRESET_NAMES {
        let movement = Movement::preset(name).unwrap();
        for map in [0.0, 0.5]
            .into_iter()
            .flat_map(|tension| maps(&styled(preset("castle"), 240, tension), &movement, 6))
        {
            let feet: Vec<_> = map.proof().route().map(|step| step.landing).collect();
            // The farthest that it goes against a direction, from any earlier place.
            let against = |along: fn(&foothold_core::Point) -> f64| {
                let mut farthest = f64::MIN;
                feet.iter()
                    .map(|at| {
                        farthest = farthest.max(along(at));
                        farthest - along(at)
                    })
                    .fold(0.0, f64::max)
            };
            let [back, up, down] = [against(|at| at.x), against(|at| at.y), against(|at| -at.y)];
            assert!(
                back >= 10.0 && up.min(down) >= 8.0 && up.max(down) >= 50.0,
                "{name} {}: {back} {up} {down}",
                map.seed
            );
            assert_eq!(map.warnings, Vec::<String>::new(), "{name} {}", map.seed);
            assert_finished(&map, 0.033);
        }
    }
}

#[test]
fn every_style_makes_a_long_stage_and_a_run() {
    let generator = Generator::default();
    let learned =
        generator.learn("learned", &examples(GROUND), &Movement::default()).unwrap().style;
    for style in [preset("castle"), learned] {
        assert_finished(&maps(&styled(style.clone(), 3000, 0.0), &Movement::default(), 1)[0], 0.0);
        let run = Run::new(1, Default::default(), GenerationConfig::default());
        let added = [AddedStageSettings { style: Some(style.clone()), ..Default::default() }];
        let chapter = finish(generator.chapter(&run, &Default::default(), &added, 4)).unwrap();
        assert_eq!(chapter.map.level().grid.kind_at(50, 0).is_solid(), style.has_ceiling);
    }
}

#[test]
fn a_style_survives_json_and_a_bad_one_is_named() {
    for name in StyleRules::PRESET_NAMES {
        assert_eq!(StyleRules::from_json(preset(name).to_json().as_bytes()).unwrap(), preset(name));
    }
    for (fields, says) in [
        (r#""terain": {}"#, r#"did you mean "terrain""#),
        (r#""terrain": {"openness": 2}"#, "openness (2) is out of range"),
        (r#""terrain": {"gaps": [0.9, 0.1]}"#, "the lesser first"),
        (r#""name": null"#, "expected a text between quotes, and found null"),
        (r#""floats": "yes""#, "expected true or false"),
        (r#""floats": true, "has_ceiling": true"#, "switch one off"),
    ] {
        let error =
            StyleRules::from_json(format!(r#"{{"format_version": 2, {fields}}}"#).as_bytes())
                .unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let config = StageConfig::from(&GenerationConfig::default());
    assert_eq!(config.with_json(br#"{"style": "castle"}"#).unwrap().style, preset("castle"));
}

#[test]
fn a_saved_style_still_opens() {
    let style = StyleRules::from_json(include_bytes!(
        "../../../../tests/fixtures/saved_format_2/style.json"
    ))
    .unwrap();
    assert_eq!((style.terrain.openness, style.own_beats[0].name.as_str()), (0.25, "gate"));
    assert!(
        maps(&styled(style, 200, 0.0), &Movement::default(), 3)
            .iter()
            .all(|map| map.warnings.is_empty())
    );
}

fn with_a_beat(name: &str, drawings: &[(f64, &str)]) -> StyleRules {
    let mut style = preset("meadow");
    let drawings =
        drawings.iter().map(|(difficulty, text)| Drawing::new(*difficulty, text)).collect();
    style.own_beats = vec![OwnBeat { name: name.into(), weight: 100.0, drawings }];
    style
}

#[test]
fn an_own_beat_is_a_motif_and_only_its_drawings_that_hold_are_used() {
    let drawings = [
        (0.0, "S..^..G\n#######"),
        (1.0, "S..^^..G\n########"),
        (0.5, "S..............G\n##............##"),
    ];
    for (difficulty, spikes) in [(0.0, 1), (1.0, 2)] {
        let mut config = styled(with_a_beat("thorns", &drawings), 200, 0.0);
        config.base.difficulty = difficulty;
        config.base.gimmick_density = 0.0;
        let (mut suited, mut all) = (0, 0);
        for map in maps(&config, &Movement::default(), 10) {
            let own: Vec<_> = map.beats.iter().filter(|beat| beat.name == "thorns").collect();
            assert!(map.warnings.is_empty() && own.len() >= 2, "seed {}", map.seed);
            for beat in own {
                let hazards = map.level().grid.filled_cells().filter(|(cell, kind)| {
                    kind.hurts() && (beat.x..beat.x + beat.width).contains(&cell.x)
                });
                assert!(beat.width < 16);
                suited += usize::from(hazards.count() == spikes);
                all += 1;
            }
            assert_finished(&map, 0.033);
        }
        assert!(all >= 30 && 10 * suited >= 8 * all, "{suited} of {all}");
    }
    let map =
        &maps(&styled(with_a_beat("leap", &drawings[2..]), 120, 0.0), &Movement::default(), 1)[0];
    assert!(map.warnings[0].starts_with(r#"the beat "leap" is left out"#), "{:?}", map.warnings);
    let taken = styled(with_a_beat("gap", &drawings), 120, 0.0);
    let error =
        Generator::default().review(&taken, &Movement::default(), &Stock::default()).unwrap_err();
    assert!(error.to_string().contains("a name that no other beat has"), "{error}");
}

/// Long floors with low steps, many enemies, and a gate that comes again.
const GROUND: [&str; 7] = [
    "..........................................................",
    "......o.o.......................................o.........",
    "......###.......................................###.......",
    "..........................................................",
    "....................E..........E..........................",
    ".............E....########.........####...E...........E...",
    "##################################################...#####",
];

/// Short floors with wide gaps, far apart in height, and many collectibles.
const TREETOPS: [&str; 9] = [
    "....................oo....................................",
    "....................##....oo..............................",
    "..............oo..........###.............................",
    "..............###................oo.......................",
    "........o........................##..............ooo......",
    "........##.............................oo........###......",
    "..o....................................##....o............",
    "####.........................................#..........##",
    "####....................................................##",
];

/// Three levels, each with the rows twice over, from another column on.
fn examples<const ROWS: usize>(rows: [&str; ROWS]) -> Vec<Example> {
    let level = |first: usize| rows.map(|row| [&row[first..], row, row].concat()).join("\n");
    [0, 1, 2]
        .into_iter()
        .map(|first| Example::from_text(&format!("\n\n\n\n{}", level(first)), "").unwrap())
        .collect()
}

#[test]
fn a_learned_style_is_nearer_to_its_own_levels_than_to_others_and_copies_few_stretches() {
    let (generator, movement) = (Generator::default(), Movement::preset("snappy").unwrap());
    let sources = [examples(GROUND), examples(TREETOPS)];
    let learned =
        sources.each_ref().map(|levels| generator.learn("learned", levels, &movement).unwrap());
    for (own, other) in [(0, 1), (1, 0)] {
        let apart = |source: &Figures| learned[own].result.distance(source);
        assert!(
            2.0 * apart(&learned[own].source) < apart(&learned[other].source),
            "{:?}",
            learned[own]
        );
        let known: BTreeSet<_> =
            sources[own].iter().flat_map(|level| stretches(&level.grid)).collect();
        let stages = maps(&styled(learned[own].style.clone(), 174, 0.0), &movement, 10);
        assert!(
            share(
                stages
                    .iter()
                    .flat_map(|map| stretches(&map.level().grid))
                    .map(|stretch| known.contains(&stretch))
            ) < 0.1
        );
        stages.iter().for_each(|map| assert_finished(map, 0.033));
    }
    assert!(!learned[0].style.own_beats.is_empty());
}

/// The tops of the floors in each 24 columns, counted from the first of them.
fn stretches(grid: &foothold_core::Grid) -> Vec<Vec<(i32, i32)>> {
    let is_a_top = |(x, y): &(i32, i32)| {
        grid.kind_at(*x, *y).is_floor() && !grid.kind_at(*x, y - 1).is_floor()
    };
    let stretch = |first: i32| {
        let tops: Vec<_> = (first..first + 24)
            .flat_map(|x| (0..grid.height()).map(move |y| (x, y)))
            .filter(is_a_top)
            .collect();
        tops.iter().map(|(x, y)| (x - first, y - tops[0].1)).collect()
    };
    (0..=grid.width() - 24).map(stretch).collect()
}

#[test]
fn a_short_chasm_has_its_spawn_point() {
    for map in maps(&styled(preset("chasm"), 120, 0.6), &Movement::default(), 12) {
        assert_eq!(
            (map.level().spawns.len(), &map.warnings),
            (1, &Vec::new()),
            "seed {}",
            map.seed
        );
    }
}

#[test]
fn no_wait_is_under_a_falling_trap() {
    let mut config = styled(preset("castle"), 120, 0.6);
    config.base.gimmick_density = 1.0;
    for map in maps(&config, &Movement::default(), 25) {
        for trap in map.level().marked(foothold_core::MarkerKind::FallingTrap) {
            let is_under = |wait: &foothold_core::proof::Window| {
                (wait.takeoff.x - trap.cell.feet().x).abs() < 0.85
                    && wait.takeoff.y == trap.cell.feet().y
            };
            assert!(!map.departures().iter().any(is_under), "seed {}", map.seed);
        }
    }
}

#[test]
fn a_level_that_is_given_twice_counts_once() {
    let level = Example::from_text(&GROUND.join("\n"), "").unwrap();
    let learned =
        Generator::default().learn("twice", &[level.clone(), level], &Movement::default());
    assert!(learned.unwrap_err().to_string().contains("width is 58 in all"));
}

#[test]
fn a_style_that_is_unlike_its_levels_says_so_and_keeps_its_fields_near_them() {
    let castle = &maps(&styled(preset("castle"), 240, 0.0), &Movement::default(), 1)[0];
    let mut learned =
        Generator::default().learn("keep", &[castle.level().into()], &Movement::default()).unwrap();
    assert!(learned.style.terrain.floor_lengths[1] > learned.source.floor_lengths.mean / 3.0);
    learned.result = learned.source.clone();
    assert_eq!(learned.warning(), None);
    learned.result.height_range /= 3.0;
    assert!(learned.warning().unwrap().contains("unlike the levels in height_range ("));
}

#[test]
fn an_own_beat_is_a_storey_of_a_tower() {
    let mut style = preset("tower");
    style.own_beats = with_a_beat("thorns", &[(0.5, "S..^..G\n#######")]).own_beats;
    let towers = maps(&styled(style, 120, 0.0), &Movement::default(), 6);
    let has_it = |map: &&Blueprint| map.beats.iter().any(|beat| beat.name == "thorns");
    assert!(towers.iter().filter(has_it).count() >= 4);
    towers.iter().for_each(|map| assert_finished(map, 0.033));
}

/// A game's spikes may be solid tiles, which hurt a body that hangs over the edge beside them.
#[test]
fn no_spikes_are_level_with_a_floor_beside_them() {
    for name in StyleRules::PRESET_NAMES {
        for map in maps(&styled(preset(name), 200, 0.5), &Movement::default(), 8) {
            let grid = &map.level().grid;
            for (Cell { x, y }, _) in grid.filled_cells().filter(|(_, kind)| kind.hurts()) {
                let is_an_edge =
                    |x: i32| grid.kind_at(x, y).is_floor() && grid.kind_at(x, y - 1).is_air();
                assert!(
                    !is_an_edge(x - 1) && !is_an_edge(x + 1),
                    "{name}, seed {}: {x}, {y}\n{}",
                    map.seed,
                    map.level().to_text()
                );
            }
        }
    }
}

#[test]
fn the_back_wall_of_a_room_goes_down_to_its_floor() {
    let rows = [
        "...................",
        ".......#...........",
        ".......#.....#.....",
        ".......#.....#.....",
        ".......#.....#.....",
        ".............#.....",
        "S..........G.#.....",
        "###################",
    ];
    let level = Level::from_text(&rows.join("\n")).unwrap();
    let wall = back_wall(&Blueprint::from_level(level, &Default::default()).unwrap());
    assert!((2..7).all(|y| wall.contains(&Cell::new(10, y))), "{wall:?}");
}

#[test]
fn too_little_to_learn_from_gets_a_message() {
    let learn = |text: &str| {
        Generator::default()
            .learn("learned", &[Example::from_text(text, "").unwrap()], &Movement::default())
            .unwrap_err()
            .to_string()
    };
    assert!(learn(&GROUND.join("\n")).contains("width is 58 in all, which is too little"));
    assert!(learn(&format!(".\n{}", "#".repeat(300))).contains("0 steps and gaps"));
    assert!(learn(&"#..#\n".repeat(200)).contains("use the style tower"));
    assert!(learn("").contains("too little"));
}

#[test]
fn roofs_and_walls_have_a_back_wall_and_islands_have_none() {
    let rows = [
        "..........................",
        ".....####.................",
        ".....####.................",
        ".....####.......###.......",
        "..........................",
        "S.......................G.",
        "##########################",
        "##########################",
    ];
    let map =
        Blueprint::from_level(Level::from_text(&rows.join("\n")).unwrap(), &Default::default())
            .unwrap();
    // It goes on behind the roof's underside, but not behind its corners, which the sky is beside.
    let top = |x: i32| if (6..8).contains(&x) { 3 } else { 4 };
    let under_the_roof: Vec<Cell> =
        (5..9).flat_map(|x| (top(x)..6).map(move |y| Cell::new(x, y))).collect();
    assert_eq!(back_wall(&map), under_the_roof);
    assert_eq!(depths(&map.level().grid, 6..7, 7), [0, 1, 2, 1, 0, 0, 1, 2]);
    for map in ["cavern", "castle"]
        .into_iter()
        .flat_map(|style| maps(&styled(preset(style), 240, 0.5), &Movement::default(), 5))
    {
        let (grid, wall) = (&map.level().grid, BTreeSet::from_iter(back_wall(&map)));
        let mut cells =
            (0..grid.width()).flat_map(|x| (0..grid.height()).map(move |y| Cell::new(x, y)));
        assert!(
            cells.all(|cell| grid.kind_at(cell.x, cell.y).is_solid() || wall.contains(&cell)),
            "seed {}",
            map.seed
        );
    }
}

#[test]
fn the_storeys_of_a_tower_vary_in_width_and_in_where_their_hatches_lie() {
    for name in foothold_core::settings::ALL_PRESET_NAMES {
        let (mut widths, mut hatches) = (BTreeSet::new(), BTreeSet::new());
        for map in maps(&styled(preset("tower"), 120, 0.0), &Movement::preset(name).unwrap(), 4) {
            let text = map.level().to_text();
            let rows: Vec<&str> = text.lines().rev().collect();
            for storey in &map.beats[1..map.beats.len() - 1] {
                widths.insert(rows[storey.x as usize].trim_matches('#').len());
                let ceiling = rows[(storey.x + storey.width) as usize - 1];
                hatches.insert((ceiling.find('='), ceiling.rfind('=')));
            }
        }
        assert!(widths.len() >= 6 && hatches.len() >= 8, "{name}: {widths:?} {hatches:?}");
    }
}
