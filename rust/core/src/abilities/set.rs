//! Sets of the abilities that a route can do without.

use serde::{Deserialize, Serialize};

use crate::json::suggestion;

/// In JSON it is a list of names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct AbilitySet(u16);

impl AbilitySet {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Jumps in mid-air.
    pub const AIR_JUMP: Self = Self(1);
    /// The glide.
    pub const GLIDE: Self = Self(2);
    /// The wall jump.
    pub const WALL_JUMP: Self = Self(4);
    /// The dash.
    pub const DASH: Self = Self(8);
    /// The sprint.
    pub const SPRINT: Self = Self(16);
    /// Every one of them.
    pub const ALL: Self = Self(31);
    /// These four are no abilities of a profile. They only say that a leg of a route uses a ladder, begins on a spring,
    /// waits for a platform or rides one.
    pub(crate) const CLIMB: Self = Self(32);
    pub(crate) const SPRING: Self = Self(64);
    pub(crate) const WAIT: Self = Self(128);
    pub(crate) const RIDE: Self = Self(256);
    /// The **skills**: the abilities that a route uses only where jumps won't do, and that have beats of their own.
    pub(crate) const SKILLS: Self = Self::WALL_JUMP.with(Self::DASH).with(Self::SPRINT);
    /// In the order of their bits.
    const NAMES: [&str; 5] = ["air_jump", "glide", "wall_jump", "dash", "sprint"];

    /// From flags, of which the unknown ones are left out.
    pub fn from_bits(bits: i64) -> Self {
        Self((bits & Self::ALL.bits()) as u16)
    }

    /// As flags.
    pub fn bits(self) -> i64 {
        self.0.into()
    }

    /// Whether it has every ability of another set.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The abilities of both sets.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those that another set lacks.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those that another set has too.
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Itself if `is_on`, and otherwise the empty set.
    pub(crate) fn when(self, is_on: bool) -> Self {
        if is_on { self } else { Self::NONE }
    }

    /// What JSON calls them.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let named = Self::NAMES.into_iter().chain(["climb", "spring", "wait", "ride"]).enumerate();
        named.filter(move |(bit, _)| self.has(Self(1 << bit))).map(|(_, name)| name)
    }
}

impl From<AbilitySet> for Vec<String> {
    fn from(set: AbilitySet) -> Self {
        set.names().map(str::to_owned).collect()
    }
}

impl TryFrom<Vec<String>> for AbilitySet {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        names.iter().try_fold(Self::NONE, |set, name| {
            let bit = Self::NAMES.iter().position(|known| known == name).ok_or_else(|| {
                format!("there is no ability {name:?}: {}", suggestion(name, &Self::NAMES))
            })?;
            Ok(set.with(Self(1 << bit)))
        })
    }
}
