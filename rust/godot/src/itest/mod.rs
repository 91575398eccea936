//! Rust tests and timings that need the running engine. The package leaves them out.

mod jump_grid;
mod slope_grid;

use std::sync::Arc;
use std::time::Instant;

use foothold_core::Blueprint;
use foothold_core::settings::PRESET_NAMES;
use godot::classes::{CharacterBody2D, TileMapLayer};
use godot::prelude::*;

use crate::background::{Worker, own_generator};
use crate::bot::{FixedCourse, FootholdBot};
use crate::checker::reading::{Options, read};
use crate::engine::{string_array, with_lasting};
use crate::resources::JumpProfile;
use crate::units::ART_TILE;

/// A test gets the name of a preset or of a body, and a node in the tree to build under.
type Test = fn(&str, &mut Gd<Node2D>) -> Result<(), String>;

const TESTS: [(&str, Test); 2] = [
    ("the_body_makes_every_proven_jump", jump_grid::the_body_makes_every_proven_jump),
    (
        "the_proof_is_at_most_a_tile_more_cautious",
        jump_grid::the_proof_is_at_most_a_tile_more_cautious,
    ),
];

const SLOPE_TESTS: [(&str, Test); 2] = [
    ("on_slopes_the_simulation_follows_the_engine", slope_grid::the_simulation_follows_the_engine),
    (
        "on_slopes_the_body_finishes_every_proven_course",
        slope_grid::the_body_finishes_every_proven_course,
    ),
];

fn cases() -> impl Iterator<Item = (String, Test, &'static str)> {
    let each_with = |tests: [(&'static str, Test); 2], subjects: &'static [&'static str]| {
        tests.into_iter().flat_map(move |(name, test)| {
            subjects.iter().map(move |subject| (format!("{name}_with_{subject}"), test, *subject))
        })
    };
    each_with(TESTS, &PRESET_NAMES).chain(each_with(SLOPE_TESTS, &slope_grid::BODIES))
}

/// The way in for `tests/suites/rust.gd` and `tests/bench`.
#[derive(GodotClass)]
#[class(no_init)]
struct FootholdEngineTests;

#[godot_api]
impl FootholdEngineTests {
    #[func]
    fn get_names() -> PackedStringArray {
        string_array(cases().map(|(name, ..)| name))
    }

    /// Gives the failure, or an empty string.
    #[func]
    fn run(name: String, mut world: Gd<Node2D>) -> String {
        let outcome =
            cases().find(|case| case.0 == name).map(|(_, test, preset)| test(preset, &mut world));
        outcome.map_or_else(
            || format!("there is no test {name}"),
            |outcome| outcome.err().unwrap_or_default(),
        )
    }

    /// Gives a bot the route through a hand-made level, as the `play` command does in a process of
    /// its own. False if there is none.
    #[func]
    fn show_the_way(
        mut bot: Gd<FootholdBot>,
        mut level: Gd<Node>,
        player: Gd<CharacterBody2D>,
        profile: Gd<JumpProfile>,
    ) -> bool {
        let movement = profile.bind().to_core();
        let placed = read(&level, &Options::default())
            .and_then(|reading| reading.to_proven_level(&own_generator(), &movement));
        let course = placed.ok().and_then(|placed| {
            let map = Arc::new(Blueprint::route_through(placed.level, &movement)?);
            let frame = placed.frame.to_node();
            level.add_child(&frame);
            Some(FixedCourse {
                map,
                frame,
                tile_size: ART_TILE,
                player,
                platforms: placed.platforms,
            })
        });
        let has_a_route = course.is_some();
        bot.bind_mut().course = course;
        has_a_route
    }

    /// Makes background work go as it does on a system with no threads, or as usual again.
    #[func]
    fn set_threads(has_threads: bool) {
        with_lasting(|worker: &mut Worker| worker.is_unavailable = !has_threads);
    }

    /// The F1 help of each class, as XML.
    #[func]
    fn get_help() -> PackedStringArray {
        string_array(godot::docs::__gather_xml_docs())
    }

    /// The engine's floor, in milliseconds: a bare `set_cell` loop and `update_internals()`.
    #[func]
    fn time_set_cells(from: Gd<TileMapLayer>, mut to: Gd<TileMapLayer>) -> f64 {
        let describe =
            |cell| (cell, from.get_cell_source_id(cell), from.get_cell_atlas_coords(cell));
        let cells: Vec<_> = from.get_used_cells().iter_shared().map(describe).collect();
        let began = Instant::now();
        for (cell, source, atlas) in cells {
            to.set_cell_ex(cell).source_id(source).atlas_coords(atlas).done();
        }
        to.update_internals();
        began.elapsed().as_secs_f64() * 1000.0
    }
}
