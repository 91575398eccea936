//! A one-way platform, which carries from above and lets a body through from below and from the sides.

use super::{Description, Effects};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description =
    Description { symbol: '=', effects: Effects::CARRIES, shown_as: Tile::Platform, outlines: &[] };
