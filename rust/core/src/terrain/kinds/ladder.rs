//! A ladder, which stops nothing, and its top, which is also a one-way platform.

use super::{Description, Effects, Material, Outline};
use crate::released::Tile;

const RUNGS: &[Outline] =
    &[(Material::Ladder, &[[0.25, 0.0], [0.75, 0.0], [0.75, 1.0], [0.25, 1.0]])];

pub(super) const DESCRIPTION: Description =
    Description { symbol: 'H', effects: Effects::CLIMBABLE, shown_as: Tile::Air, outlines: RUNGS };

pub(super) const TOP: Description = Description {
    symbol: 'T',
    effects: Effects::CLIMBABLE.and(Effects::CARRIES),
    shown_as: Tile::Platform,
    outlines: RUNGS,
};
