//! A spring, which stands on the floor of its cell and throws up a body that touches it.

use super::{Description, Effects, Material};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description = Description {
    symbol: '*',
    effects: Effects::SHAPED,
    shown_as: Tile::Air,
    outlines: &[(
        Material::Spring(None),
        &[[0.125, 0.625], [0.875, 0.625], [0.875, 1.0], [0.125, 1.0]],
    )],
};
