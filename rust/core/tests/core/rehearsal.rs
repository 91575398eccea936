//! Play without an engine.

use foothold_core::pilot::{Progress, Rehearsal, leaps_from};
use foothold_core::{Blueprint, Cell, Level};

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
