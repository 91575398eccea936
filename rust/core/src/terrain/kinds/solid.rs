//! Rock or ground, which stops a body from every side.

use super::{Description, Effects};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description = Description {
    symbol: '#',
    effects: Effects::CARRIES.and(Effects::BLOCKS),
    shown_as: Tile::Solid,
    outlines: &[],
};
