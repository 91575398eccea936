//! Play without an engine.

use foothold_core::pilot::{Progress, Rehearsal, leaps_from};
use foothold_core::{Blueprint, Cell, Level, Movement};

use crate::sweep::assert_finished;
use crate::{preset, presets, stage};

#[test]
fn the_rehearsal_arrives_in_about_the_estimated_time() {
    for ((name, _), seed) in
        presets().flat_map(|preset| (0..20).map(move |seed| (preset.clone(), seed)))
    {
        let map = stage(name, seed);
        let (mut run, estimate) = (Rehearsal::new(&map), map.proof().seconds() * 60.0);
        let ticks =
            (0..100_000).take_while(|_| run.tick(&map) == Progress::Underway).count() as f64;
        assert!((run.position().x - map.proof().goal().x).abs() < 1.0, "{name} {seed}");
        assert!((0.9..1.5).contains(&(ticks / estimate)), "{name} {seed}: {ticks} of {estimate}");
    }
}

#[test]
fn leaps_reach_what_the_jump_does_and_no_more() {
    let text = "..............\n..............\n...==.........\n..............\nS............G\n#######...####";
    let map = Blueprint::from_level(Level::from_text(text).unwrap(), &preset("snappy")).unwrap();
    let landings = |x| {
        leaps_from(&map, Cell::new(x, 4)).into_iter().map(|leap| leap.landing).collect::<Vec<_>>()
    };
    assert!(
        landings(6).contains(&Some(Cell::new(11, 4)))
            && landings(6).contains(&Some(Cell::new(4, 1)))
    );
    assert!(!landings(6).contains(&Some(Cell::new(13, 4))));
    assert_eq!(landings(8), []);
}

fn climber() -> Movement {
    let mut movement = Movement::preset("snappy").unwrap();
    movement.added.climb_speed = 5.0;
    movement.added.spring_speed = 28.0;
    movement
}

#[test]
fn a_ladder_that_ends_level_with_a_ledge_is_climbed() {
    let rows = [["........"; 3].join("\n"), "......G.".into(), ["...H####"; 7].join("\n")];
    let text = format!("{}\nS..H####\n########", rows.join("\n"));
    let map = Blueprint::from_level_for(Level::from_text(&text).unwrap(), &climber()).unwrap();
    assert_finished(&map, 0.0);
}

#[test]
fn the_pilot_fetches_a_collectible_by_walking_by_a_jump_and_from_a_spring() {
    let rows = [
        "........................",
        "....................o...",
        "........................",
        "........................",
        "........................",
        "........................",
        "....o.....o.............",
        "........................",
        "........................",
        "S.G............o....*...",
        "#########...############",
    ];
    let level = Level::from_text(&rows.join("\n")).unwrap();
    let map = Blueprint::from_level_for(level.clone(), &climber()).unwrap();
    assert_eq!(level.collectibles.len(), 4);
    for cell in level.collectibles {
        let errand = map.fetching(cell).unwrap();
        let mut run = Rehearsal::new(&errand);
        let mut has_touched = false;
        let end = (0..3000).find_map(|_| {
            let progress = run.tick(&errand);
            let apart = run.position() - cell.feet();
            has_touched |= apart.x.abs() < 0.7 && (-0.8..0.8).contains(&apart.y);
            (progress != Progress::Underway).then_some(progress)
        });
        assert_eq!((end, has_touched), (Some(Progress::Arrived), true), "{cell}");
    }
    assert!(map.fetching(Cell::new(4, 0)).is_none());
}

#[test]
fn a_body_that_brakes_best_by_steering_comes_to_rest_at_the_goal() {
    let profile = foothold_core::JumpProfile {
        acceleration: 32.0,
        deceleration: 16.0,
        ..crate::preset("snappy")
    };
    for length in 5..15 {
        let text = format!("S{}G.....\n{}", ".".repeat(length), "#".repeat(length + 7));
        let map = Blueprint::from_level(Level::from_text(&text).unwrap(), &profile).unwrap();
        let mut run = Rehearsal::new(&map);
        let places: Vec<_> = (0..400).map(|_| (run.tick(&map), run.position().x)).collect();
        let last = &places[390..];
        assert!(last.iter().all(|now| *now == (Progress::Arrived, last[0].1)), "{last:?}");
    }
}
