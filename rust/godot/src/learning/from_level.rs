//! The methods of `MapResourceCatalog` that learn from levels.

use godot::prelude::*;

use super::LevelAnalysis;
use super::error::LearnError;
use super::scan::Scan;
use crate::catalog::MapResourceCatalog;

#[godot_api(secondary)]
impl MapResourceCatalog {
    /// A catalog that builds stages in the look of a painted level: its ground, platforms, hazards,
    /// decoration and scenes. The level may be in the scene tree or out of it, and is not changed.
    /// `notes` tells what was found. Gives null, with an error, for a level with no tiles that
    /// collide.
    #[func]
    fn from_level(level: Option<Gd<Node>>) -> Option<Gd<Self>> {
        Self::from_levels(varray![&level.to_variant()])
    }

    /// The same for an array of levels, whose tiles must be of one size.
    #[func]
    fn from_levels(levels: VarArray) -> Option<Gd<Self>> {
        let levels: Result<Vec<Gd<Node>>, _> =
            levels.iter_shared().map(|level| level.try_to()).collect();
        let levels = levels.ok().filter(|levels| !levels.is_empty());
        levels
            .ok_or(LearnError::NoLevel)
            .and_then(|levels| catalog_of(&levels))
            .inspect_err(|message| godot_error!("{message}"))
            .ok()
    }
}

fn catalog_of(levels: &[Gd<Node>]) -> Result<Gd<MapResourceCatalog>, LearnError> {
    let scans = levels.iter().map(|level| Scan::of(level, None)).collect::<Result<_, _>>()?;
    Ok(LevelAnalysis::of(scans)?.catalog())
}
