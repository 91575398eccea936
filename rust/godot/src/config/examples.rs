//! Reads the levels that a style is learned from.

use foothold_core::check::tracing::stand_in_for;
use foothold_core::learning::{Example, Learned};
use foothold_core::{Cell, Movement, TileKind};
use godot::prelude::*;

use crate::background::own_generator;
use crate::catalog::Slot;
use crate::checker::error::CheckError;
use crate::checker::placing::Placed;
use crate::checker::reading::{Options, read};
use crate::engine::with_root;
use crate::learning::LevelAnalysis;
use crate::learning::kinds::Purpose;
use crate::learning::scan::{Scan, cell_of};
use crate::resources::{BlueprintError, MapBlueprint};

/// Why no style can be learned.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StyleError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error("level {number} can't be learned from: {error}")]
    Level { number: usize, error: LevelError },
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(
        "it is no level: pass a Node, a PackedScene, a MapBlueprint, or a String in the text form"
    )]
    NotALevel,
    #[error("it is a path, and no level: pass load({0:?})")]
    APath(String),
}

pub fn learned_from(
    levels: &[Variant],
    movement: &Movement,
    legend: &str,
) -> Result<Learned, StyleError> {
    let example = |(level, number)| {
        example_in(level, legend).map_err(|error| StyleError::Level { number, error })
    };
    let examples: Vec<Example> = levels.iter().zip(1..).map(example).collect::<Result<_, _>>()?;
    Ok(own_generator().learn("learned", &examples, movement)?)
}

fn example_in(level: &Variant, legend: &str) -> Result<Example, LevelError> {
    if level.get_type() == VariantType::STRING {
        let text = level.to_string();
        if text.contains("://") && !text.contains('\n') {
            return Err(LevelError::APath(text));
        }
        Ok(Example::from_text(&text, legend).map_err(foothold_core::Error::from)?)
    } else if let Ok(map) = level.try_to::<Gd<MapBlueprint>>() {
        Ok(map.bind().to_core()?.level().into())
    } else if let Ok(scene) = level.try_to::<Gd<PackedScene>>() {
        let root = scene
            .can_instantiate()
            .then(|| scene.instantiate())
            .flatten()
            .ok_or(LevelError::NotALevel)?;
        let example = example_under(&root);
        root.free();
        example
    } else {
        example_under(&level.try_to().map_err(|_| LevelError::NotALevel)?)
    }
}

fn example_under(root: &Gd<Node>) -> Result<Example, LevelError> {
    // No way through it is looked for, so any node will do as its start and its goal.
    let any = with_root::<Node2D>(root).into_iter().next();
    let reading = match read(root, &Options { goal: any.clone(), ..Options::default() }) {
        Err(CheckError::NoPlayer) => {
            read(root, &Options { start: any.clone(), goal: any, ..Options::default() })
        }
        reading => reading,
    };
    let Placed { mut level, frame, .. } = reading?.to_level()?;
    let irregular = level.grid.filled_cells().filter(|(_, kind)| *kind == TileKind::Irregular);
    for Cell { x, y } in irregular.map(|(cell, _)| cell).collect::<Vec<_>>() {
        level.grid.put(x, y, stand_in_for(level.grid.parts_at(x, y)).unwrap_or(TileKind::Solid));
    }
    let mut example = Example::from(&level);
    // The checker knows only the things that are Foothold's or in its groups, and a game's own are told by their names and scripts.
    let Ok(analysis) = Scan::of(root, None).and_then(|scan| LevelAnalysis::of(vec![scan])) else {
        return Ok(example);
    };
    let cells_of = |slots: &[Slot]| -> Vec<Cell> {
        let kinds = analysis
            .kinds
            .iter()
            .filter(|kind| matches!(kind.purpose, Purpose::Slot(slot) if slots.contains(&slot)));
        let things = kinds
            .flat_map(|kind| &kind.members)
            .map(|(_, index)| &analysis.scans[0].things[*index]);
        let markers = analysis.tiles.markers.iter().filter(|marker| slots.contains(&marker.slot));
        let tiles = markers
            .flat_map(|marker| &marker.cells)
            .map(|(_, cell)| Vector2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5));
        let places = things.map(|thing| thing.bounds.center()).chain(tiles);
        let in_world = places.map(|place| analysis.scans[0].grid * place);
        in_world.map(|place| cell_of(frame.to_world.affine_inverse() * place)).collect()
    };
    for (known, slots) in [
        (&mut example.enemies, &[Slot::WalkingEnemy, Slot::FlyingEnemy][..]),
        (&mut example.collectibles, &[Slot::Collectible]),
    ] {
        let guessed = cells_of(slots);
        if guessed.len() > known.len() {
            *known = guessed;
        }
    }
    Ok(example)
}
