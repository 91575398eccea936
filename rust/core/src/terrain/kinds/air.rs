//! An empty cell.

use super::{Description, Effects};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description =
    Description { symbol: '.', effects: Effects::NONE, shown_as: Tile::Air, outlines: &[] };
