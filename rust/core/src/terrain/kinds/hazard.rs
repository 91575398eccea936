//! Spikes, which hurt on touch and stop nothing.

use super::{Description, Effects};
use crate::released::Tile;

pub(super) const DESCRIPTION: Description =
    Description { symbol: '^', effects: Effects::HURTS, shown_as: Tile::Hazard, outlines: &[] };
