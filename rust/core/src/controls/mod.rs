//! What goes into one tick of a character: the player's input, and what the body senses.

mod script;

pub(crate) use script::{Button, Departure, Script};

use crate::released::{Buttons, Footing};

/// What the player holds during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub direction: f64,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether down is held.
    pub down: bool,
    /// Whether up is held, which aims a dash and climbs a ladder.
    pub up: bool,
    /// Whether dash is held.
    pub dash: bool,
    /// Whether sprint is held.
    pub sprint: bool,
}

impl Input {
    pub(crate) const NONE: Self =
        Self { direction: 0.0, jump: false, down: false, up: false, dash: false, sprint: false };

    /// A direction, and no button.
    pub fn toward(direction: f64) -> Self {
        Self { direction, ..Self::default() }
    }

    /// The same input with jump held or not.
    pub fn with_jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }
}

impl From<Buttons> for Input {
    fn from(Buttons { direction, jump, down }: Buttons) -> Self {
        Self { direction, jump, down, ..Self::default() }
    }
}

impl From<Input> for Buttons {
    fn from(input: Input) -> Self {
        Self { direction: input.direction, jump: input.jump, down: input.down }
    }
}

/// What the body touches as a tick begins. The default is nothing, as in mid-air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Senses {
    /// Whether it stands on something.
    pub on_floor: bool,
    /// Whether all that it stands on is one-way platforms.
    pub on_one_way: bool,
    /// The side on which it touches a wall: -1 for left, 1 for right, and 0 for neither.
    pub wall: i8,
    /// Whether any part of it touches a ladder.
    pub on_ladder: bool,
    /// Whether there is a ladder just below its feet.
    pub above_ladder: bool,
}

impl Senses {
    pub(crate) const IN_THE_AIR: Self =
        Self { on_floor: false, on_one_way: false, wall: 0, on_ladder: false, above_ladder: false };
    pub(crate) const ON_SOLID_GROUND: Self = Self { on_floor: true, ..Self::IN_THE_AIR };
    pub(crate) const ON_A_PLATFORM: Self = Self { on_one_way: true, ..Self::ON_SOLID_GROUND };
}

impl From<Footing> for Senses {
    fn from(footing: Footing) -> Self {
        match footing {
            Footing::Air => Self::IN_THE_AIR,
            Footing::Solid => Self::ON_SOLID_GROUND,
            Footing::OneWay => Self::ON_A_PLATFORM,
        }
    }
}
