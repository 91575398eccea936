//! The errors of `adoption`.

use crate::assets::AssetError;
use crate::generator::GenerateError;
use crate::learning::error::LearnError;

/// Why a level can't be adopted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AdoptionError {
    #[error(transparent)]
    Learn(#[from] LearnError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(
        "{level} is adopted already: delete its AdoptedLevel, MapApplier and MapGenerator, or adopt the hand-made level"
    )]
    AlreadyAdopted { level: String },
    #[error(
        "{level} has no player: put the player, a CharacterBody2D, into it, or use the scene that has both this level and the player. If a script adds the player as the game starts, put it into the scene in place of that"
    )]
    NoPlayer { level: String },
    #[error("the ground of {level} is inside its player: move the tile layers out of that")]
    GroundInPlayer { level: String },
    #[error("every kind of ground is switched off: tick one")]
    NoGround,
}
