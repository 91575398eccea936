//! Endless runs.

use std::collections::BTreeSet;

use foothold_core::check::check;
use foothold_core::{
    Blueprint, Cell, GenerationConfig, Level, Marker, MarkerKind, Run, RunStage, RunState, Style,
    Tile, rating,
};

use crate::{preset, presets, shape};

fn run(profile: &str) -> Run {
    Run::new(7, preset(profile), GenerationConfig::default())
}

pub fn segments(run: &Run, count: i64) -> Vec<Blueprint> {
    let mut all: Vec<Blueprint> = Vec::new();
    while (all.len() as i64) < count {
        all.extend(run.chapter(all.len() as i64).unwrap().segments);
    }
    all.truncate(count as usize);
    all
}

/// Their texts side by side, with only the first start and the last goal.
pub fn joined(segments: &[Blueprint]) -> Level {
    let mut rows = vec![String::new(); segments[0].level().grid.height() as usize];
    for (index, segment) in segments.iter().enumerate() {
        let text = segment.level().to_text();
        assert_eq!((text.lines().count(), text.matches(['S', 'G']).count()), (rows.len(), 2));
        let is_inner =
            |symbol| (symbol == 'S' && index > 0) || (symbol == 'G' && index + 1 < segments.len());
        rows.iter_mut()
            .zip(text.lines())
            .for_each(|(row, part)| *row += &part.replace(is_inner, "."));
    }
    let mut level = Level::from_text(&rows.join("\n")).unwrap();
    // The text does not say how far an enemy goes. Each segment has its own ways past them, from its seam on.
    level.spawns.clear();
    for segment in segments {
        assert!(segment.level().spawns.iter().all(|spawn| segment.covers(spawn)));
        crate::ways_past::assert_gets_past_with(segment, 0, 0.0);
    }
    level
}

#[test]
fn segments_are_the_same_in_any_order_and_on_any_thread() {
    let run = run("snappy");
    let in_order: Vec<String> = segments(&run, 23).iter().map(Blueprint::to_json).collect();
    std::thread::scope(|threads| {
        for step in [7, 16] {
            let (run, in_order) = (&run, &in_order);
            threads.spawn(move || {
                (1..=23).map(|turn| turn * step % 23).for_each(|index| {
                    assert_eq!(run.segment(index).unwrap().to_json(), in_order[index as usize])
                })
            });
        }
    });
    assert_ne!(
        Run { seed: 8, ..run }.segment(3).unwrap().level(),
        Blueprint::from_json(in_order[3].as_bytes()).unwrap().level()
    );
}

#[test]
fn two_hundred_joined_segments_hold_as_one_level() {
    for (name, profile) in presets() {
        let level = joined(&segments(&run(name), 200));
        let report = check(&level, &profile).unwrap();
        assert!(
            level.grid.width() == 12_000 && report.holds(),
            "{name}: {} {:?}",
            report.verdict(),
            report.findings
        );
    }
}

#[test]
fn far_segments_join_and_each_holds_alone() {
    let run = run("classic");
    for first in [999_997, Run::MAX_SEGMENTS - 9] {
        let far: Vec<Blueprint> =
            (first..first + 9).map(|index| run.segment(index).unwrap()).collect();
        assert!(check(&joined(&far), &run.profile).unwrap().holds());
        far.iter().for_each(|segment| {
            assert_eq!(
                Blueprint::from_json(segment.to_json().as_bytes()).unwrap().level(),
                segment.level()
            )
        });
    }
}

#[test]
fn beats_run_through_seams_and_nothing_repeats() {
    let usual = run("snappy");
    let config = GenerationConfig { pit_density: 0.5, ..Default::default() };
    let all = segments(&Run::new(usual.seed, usual.profile, config), 200);
    let grid = joined(&all).grid;
    let at_seams = |holds: &dyn Fn(i32) -> bool| (1..200).filter(|index| holds(60 * index)).count();
    let pits = at_seams(&|x| shape::surface(&grid, x - 1).or(shape::surface(&grid, x)).is_none());
    let platforms = at_seams(&|x| {
        (0..grid.height()).any(|y| [x - 1, x].map(|x| grid.get(x, y)) == [Tile::Platform; 2])
    });
    let uneven = at_seams(&|x| {
        (x - 4..x + 4).any(|near| shape::surface(&grid, near) != shape::surface(&grid, x))
    });
    assert!(pits >= 5 && platforms >= 5 && uneven >= 90, "{pits} {platforms} {uneven}");
    assert_eq!(
        all.iter().map(|segment| segment.level().to_text()).collect::<BTreeSet<_>>().len(),
        200
    );
    let kinds: BTreeSet<&str> =
        all.iter().flat_map(|segment| &segment.beats).map(|beat| beat.name.as_str()).collect();
    assert!(
        kinds.len() >= 18
            && all.iter().filter(|segment| rating::naive_bot_finishes(segment)).count() < 160,
        "{kinds:?}"
    );
}

#[test]
fn safe_zones_have_no_pit_hazard_trap_or_patrol() {
    let (run, mut zones) = (run("floaty"), 0);
    for chapter in (0..40).map(|number| run.chapter(4 * number).unwrap()) {
        let level = chapter.map.level();
        for npc in level.marked(MarkerKind::Npc) {
            let zone = npc.cell.x - Marker::SAFE_TILES..=npc.cell.x + Marker::SAFE_TILES;
            assert!(zone.clone().all(|x| {
                shape::surface(&level.grid, x)
                    .is_some_and(|row| level.grid.get(x, row - 1) != Tile::Hazard)
            }));
            assert!(level.marked(MarkerKind::FallingTrap).all(|trap| !zone.contains(&trap.cell.x)));
            assert!(
                level
                    .spawns
                    .iter()
                    .all(|spawn| spawn.patrol_right < *zone.start()
                        || spawn.patrol_left > *zone.end())
            );
            zones += 1;
        }
        let count = |of: fn(&Level) -> usize| {
            chapter.segments.iter().map(|segment| of(segment.level())).sum::<usize>() == of(level)
        };
        assert!(
            count(|level| level.markers.len())
                && count(|level| level.collectibles.len())
                && count(|level| level.spawns.len())
        );
    }
    assert!(zones >= 60, "{zones}");
}

fn staged() -> Run {
    let stage = |(start_tiles, style, difficulty)| RunStage {
        start_tiles,
        config: GenerationConfig { style, difficulty, ..Default::default() },
        ..Default::default()
    };
    let stages = [
        (0, Style::Plain, 0.0),
        (100, Style::Cavern, 0.2),
        (700, Style::Sky, 1.0),
        (1300, Style::Ruins, 0.5),
    ]
    .map(stage)
    .into();
    Run { stages, length_tiles: 1400, ends_with_boss: true, ..run("snappy") }
}

#[test]
fn stages_change_with_distance_and_a_run_can_end_in_a_boss() {
    let all = segments(&staged(), 24);
    assert!(check(&joined(&all), &preset("snappy")).unwrap().holds());
    let where_it = |holds: fn(&Level) -> bool| {
        (0..24).filter(|index| holds(all[*index].level())).collect::<Vec<_>>()
    };
    assert_eq!(where_it(|level| level.grid.get(30, 0) == Tile::Solid), (2..12).collect::<Vec<_>>());
    assert_eq!(
        where_it(|level| (2..58).all(|x| shape::surface(&level.grid, x).is_none())),
        (12..22).collect::<Vec<_>>()
    );
    assert_eq!(
        where_it(|level| level.boss.is_some() && level.marked(MarkerKind::Arena).count() == 1),
        [23]
    );
    assert!(staged().segment(24).unwrap_err().to_string().contains("use 0 to 23"));
}

#[test]
fn chapters_meet_in_equal_columns() {
    let run = staged();
    for index in (1..24).filter(|index| run.chapter_of(*index).start == *index) {
        let [before, after] =
            [index - 1, index].map(|index| run.segment(index).unwrap().level().grid.clone());
        assert!((0..after.height()).all(|y| before.get(59, y) == after.get(0, y)), "{index}");
    }
}

#[test]
fn wrong_settings_are_named() {
    let error = |change: fn(&mut Run)| {
        let mut run = staged();
        change(&mut run);
        run.review().unwrap_err().to_string()
    };
    assert!(error(|run| run.segment_tiles = 0).starts_with("segment_tiles (0)"));
    assert!(error(|run| run.length_tiles = -5).starts_with("length_tiles (-5)"));
    assert!(error(|run| run.stages.swap(1, 2)).starts_with("stage 2 does not begin"));
    assert!(
        error(|run| run.stages[1].config.style = Style::Tower)
            .starts_with("stage 1 has the style tower")
    );
    assert!(
        error(|run| run.stages[3].config.pit_density = 7.0).starts_with("stage 3: pit_density")
    );
    assert_eq!(staged().review(), Ok(vec![]));
}

#[test]
fn a_state_is_saved_whole_and_a_later_one_is_refused() {
    let mut state = RunState {
        seed: 7,
        segment_tiles: 300,
        segment: Run::MAX_SEGMENTS - 1,
        farthest_tiles: 12.5,
        ..Default::default()
    };
    state.gone = [state.id_of(state.segment, Cell::new(299, 500)), 3].into();
    assert_eq!(RunState::from_json(state.to_json().as_bytes()), Ok(state.clone()));
    let error = |from, to| {
        RunState::from_json(state.to_json().replace(from, to).as_bytes()).unwrap_err().to_string()
    };
    assert!(error("version\":1", "version\":2").contains("update Foothold to open this run"));
    assert!(error("gone", "gon").contains("did you mean \"gone\""));
    assert!(error("\"segment\":", "\"segment\":-").contains("out of range"));
    let stage = foothold_core::generate(&Default::default(), &Default::default(), 1).unwrap();
    let refusal = RunState::from_json(stage.to_json().as_bytes()).unwrap_err().to_string();
    assert!(refusal.starts_with("the JSON is no run"), "{refusal}");
}
