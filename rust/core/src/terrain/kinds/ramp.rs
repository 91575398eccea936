//! Ramps of 45°, and gentle ones that take two cells to climb one row.

use super::{Description, Effects, Material, Outline};
use crate::released::Tile;

pub(super) const UP: Description =
    ramp('/', &[(Material::Solid, &[[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])]);
pub(super) const DOWN: Description =
    ramp('\\', &[(Material::Solid, &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]])]);
pub(super) const GENTLE_UP_LOW: Description =
    ramp('p', &[(Material::Solid, &[[0.0, 1.0], [1.0, 0.5], [1.0, 1.0]])]);
pub(super) const GENTLE_UP_HIGH: Description =
    ramp('P', &[(Material::Solid, &[[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])]);
pub(super) const GENTLE_DOWN_HIGH: Description =
    ramp('Q', &[(Material::Solid, &[[0.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]])]);
pub(super) const GENTLE_DOWN_LOW: Description =
    ramp('q', &[(Material::Solid, &[[0.0, 0.5], [1.0, 1.0], [0.0, 1.0]])]);

const fn ramp(symbol: char, outlines: &'static [Outline]) -> Description {
    Description { symbol, effects: Effects::SHAPED, shown_as: Tile::Solid, outlines }
}
