//! The table of tile kinds. To add a kind, write its file and list it in `tile_kinds!`.
//!
//! The rest of the crate asks what a tile does, such as [`TileKind::is_floor`], and never which kind it is.

mod air;
mod hazard;
mod platform;
mod solid;

use crate::released::Tile;

/// One row of the table.
struct Description {
    /// Its character in the text form.
    symbol: char,
    effects: Effects,
    /// What programs that know only the four released kinds are shown.
    shown_as: Tile,
}

macro_rules! tile_kinds {
    ($($(#[$about:meta])* $kind:ident: $file:ident,)*) => {
        /// What a cell holds. It is one byte.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum TileKind {
            $($(#[$about])* $kind,)*
        }

        impl TileKind {
            /// Every kind, in the order of the table.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            #[inline]
            const fn description(self) -> Description {
                match self {
                    $(Self::$kind => $file::DESCRIPTION,)*
                }
            }
        }
    };
}

// A new kind goes last, since saved scenes hold each kind's place in this list.
tile_kinds! {
    /// Nothing.
    #[default]
    Air: air,
    /// Rock or ground.
    Solid: solid,
    /// A one-way platform.
    Platform: platform,
    /// Spikes, or a gimmick that stands in for them.
    Hazard: hazard,
}

/// What a tile does to a body, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects(u8);

impl Effects {
    pub const NONE: Self = Self(0);
    /// It stops a body that comes down on it.
    pub const CARRIES: Self = Self(1);
    /// It stops a body that comes from a side or from below.
    pub const BLOCKS: Self = Self(2);
    pub const HURTS: Self = Self(4);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of the others.
    pub const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl TileKind {
    #[inline]
    pub(crate) const fn effects(self) -> Effects {
        self.description().effects
    }

    /// Whether the cell is empty.
    #[inline]
    pub fn is_air(self) -> bool {
        self == Self::Air
    }

    /// Whether it stops a body from every side.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.effects().has(Effects::BLOCKS)
    }

    /// Whether a body can stand on it.
    #[inline]
    pub fn is_floor(self) -> bool {
        self.effects().has(Effects::CARRIES)
    }

    /// Whether a body can stand on it, and pass it from below and from the sides.
    #[inline]
    pub fn is_one_way(self) -> bool {
        self.is_floor() && !self.is_solid()
    }

    /// Whether touching it hurts.
    #[inline]
    pub fn hurts(self) -> bool {
        self.effects().has(Effects::HURTS)
    }

    /// Whether a body must not be inside it.
    #[inline]
    pub fn obstructs(self) -> bool {
        self.effects().has(Effects::BLOCKS.and(Effects::HURTS))
    }

    /// Its character in the text form.
    pub fn symbol(self) -> char {
        self.description().symbol
    }

    /// The kind that a character of the text form stands for.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.symbol() == symbol)
    }

    /// The characters of all kinds with spaces between them, for messages.
    pub(crate) fn symbols() -> String {
        Self::ALL.iter().map(|kind| kind.symbol().to_string()).collect::<Vec<_>>().join(" ")
    }
}

impl From<TileKind> for Tile {
    #[inline]
    fn from(kind: TileKind) -> Self {
        kind.description().shown_as
    }
}

impl From<Tile> for TileKind {
    #[inline]
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Air => Self::Air,
            Tile::Solid => Self::Solid,
            Tile::Platform => Self::Platform,
            Tile::Hazard => Self::Hazard,
        }
    }
}
