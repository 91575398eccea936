//! The four kinds of tile.

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    #[default]
    Air,
    /// Blocks from every side.
    Solid,
    /// A one-way platform: carries from above, lets through from below and from the sides.
    Platform,
    /// Hurts on touch and blocks nothing.
    Hazard,
}

impl Tile {
    /// Whether a body can stand on it.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Solid | Self::Platform)
    }
}
