//! A cell of a hand-made level that is like no other kind. The grid holds its parts.

use super::{Description, Effects};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description =
    Description { symbol: '?', effects: Effects::SHAPED, shown_as: Tile::Solid, outlines: &[] };
