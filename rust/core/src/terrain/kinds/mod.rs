//! The table of tile kinds. To add a kind, write its file and list it in `tile_kinds!`.
//!
//! The rest of the crate asks what a tile does, such as [`TileKind::is_floor`], and never which kind it is.

mod air;
mod hazard;
mod irregular;
mod ladder;
mod platform;
mod ramp;
mod solid;
mod spring;

use std::sync::LazyLock;

use super::{Material, Part, Point};
use crate::released::Tile;

/// A convex shape within a cell, with its corners counted from the top left one.
type Outline = (Material, &'static [[f64; 2]]);

/// One row of the table.
struct Description {
    /// Its character in the text form.
    symbol: char,
    effects: Effects,
    /// What programs that know only the four released kinds are shown.
    shown_as: Tile,
    /// What it has that does not fill the cell.
    outlines: &'static [Outline],
}

macro_rules! tile_kinds {
    ($($(#[$about:meta])* $kind:ident: $description:path,)*) => {
        /// What a cell holds. It is one byte.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
                    $(Self::$kind => $description,)*
                }
            }
        }
    };
}

// A new kind goes last, since saved scenes hold each kind's place in this list.
tile_kinds! {
    /// Nothing.
    #[default]
    Air: air::DESCRIPTION,
    /// Rock or ground.
    Solid: solid::DESCRIPTION,
    /// A one-way platform.
    Platform: platform::DESCRIPTION,
    /// Spikes, or a gimmick that stands in for them.
    Hazard: hazard::DESCRIPTION,
    /// A ramp of 45° that rises to the right.
    RampUp: ramp::UP,
    /// One that falls to the right.
    RampDown: ramp::DOWN,
    /// The lower half of a ramp of 1 in 2 that rises to the right.
    GentleUpLow: ramp::GENTLE_UP_LOW,
    /// Its upper half.
    GentleUpHigh: ramp::GENTLE_UP_HIGH,
    /// The upper half of a ramp of 1 in 2 that falls to the right.
    GentleDownHigh: ramp::GENTLE_DOWN_HIGH,
    /// Its lower half.
    GentleDownLow: ramp::GENTLE_DOWN_LOW,
    /// A ladder.
    Ladder: ladder::DESCRIPTION,
    /// A ladder with a one-way platform across its top.
    LadderTop: ladder::TOP,
    /// A spring.
    Spring: spring::DESCRIPTION,
    /// Any other shapes, in a hand-made level.
    Irregular: irregular::DESCRIPTION,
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
    /// What it does depends on where in the cell the body is, so its parts have to be asked.
    pub const SHAPED: Self = Self(8);
    pub const CLIMBABLE: Self = Self(16);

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

    /// Whether it fills its cell, and stops a body from every side.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.effects().has(Effects::BLOCKS)
    }

    /// Whether a body can stand on the top of its cell.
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

    /// Whether a body meets it in only a part of its cell, as with a ramp or a spring.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.effects().has(Effects::SHAPED)
    }

    /// Whether it is a ladder or a ladder's top.
    #[inline]
    pub fn is_ladder(self) -> bool {
        self.effects().has(Effects::CLIMBABLE)
    }

    /// Whether release 0.1.0 has it.
    #[inline]
    pub fn is_released(self) -> bool {
        self as u8 <= Self::Hazard as u8
    }

    /// For a ramp, the heights of its surface above the cell's bottom, at the left side and at the right.
    pub fn ramp_heights(self) -> Option<[f64; 2]> {
        let [(Material::Solid, corners)] = self.description().outlines else { return None };
        let top_at = |x: f64| {
            corners
                .iter()
                .filter(|corner| corner[0] == x)
                .map(|corner| corner[1])
                .fold(1.0, f64::min)
        };
        Some([0.0, 1.0].map(|x| 1.0 - top_at(x)))
    }

    /// The kind that it is when left and right are swapped.
    pub fn mirrored(self) -> Self {
        let Some([left, right]) = self.ramp_heights() else { return self };
        let mut kinds = Self::ALL.iter().copied();
        kinds.find(|kind| kind.ramp_heights() == Some([right, left])).unwrap_or(self)
    }

    /// All that a body can meet in such a cell, with corners counted from its top left one.
    pub fn parts(self) -> &'static [Part] {
        static PARTS: LazyLock<Vec<Vec<Part>>> =
            LazyLock::new(|| TileKind::ALL.iter().map(|kind| kind.make_parts()).collect());
        &PARTS[self as usize]
    }

    fn make_parts(self) -> Vec<Part> {
        const WHOLE: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let of_effects = [
            self.is_solid().then_some((Material::Solid, WHOLE)),
            self.is_one_way().then_some((Material::OneWay, &WHOLE[..2])),
            self.hurts().then_some((Material::Hazard, WHOLE)),
        ];
        let part = |(material, corners): Outline| {
            Part::new(material, corners.iter().map(|[x, y]| Point::new(*x, *y)).collect())
        };
        let outlines = self.description().outlines.iter().copied();
        of_effects.into_iter().flatten().chain(outlines).map(part).collect()
    }

    /// The kinds that the text form can hold.
    fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| *kind != Self::Irregular)
    }

    /// Its character in the text form.
    pub fn symbol(self) -> char {
        self.description().symbol
    }

    /// The kind that a character of the text form stands for.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        Self::writable().find(|kind| kind.symbol() == symbol)
    }

    /// The characters of all kinds with spaces between them, for messages.
    pub(crate) fn symbols() -> String {
        Self::writable().map(|kind| kind.symbol().to_string()).collect::<Vec<_>>().join(" ")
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
