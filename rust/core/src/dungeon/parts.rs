//! What a dungeon is made of. The names are saved in users' files.

use serde::{Deserialize, Serialize};

use super::Area;
use crate::error::Error;
use crate::level::{Habitat, Spawn};
use crate::terrain::Cell;

macro_rules! named {
    ($(#[$doc:meta])* $kind:ident $what:literal { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$about])* #[serde(rename = $name)] $variant,)*
        }

        impl $kind {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What settings and saved files call it.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// The one with that name, in which `-` may stand for `_`.
            pub fn named(name: &str) -> Result<Self, Error> {
                let known = Self::ALL.iter().copied().find(|one| one.name() == name.replace('-', "_"));
                known.ok_or_else(|| {
                    Error::setting(format!("there is no {} {name:?}: use one of {}", $what, [$($name,)*].join(", ")))
                })
            }
        }
    };
}

named! {
    /// How a dungeon is seen and moved through.
    View "view" {
        /// With gravity and a jump.
        Side "side",
        /// From above.
        TopDown "top_down",
    }
}

named! {
    /// How much of the grid of rooms one takes.
    RoomSize "room size" {
        /// One square, with thick walls.
        Small "small",
        /// One square.
        Basic "basic",
        /// Two side by side.
        Wide "wide",
        /// Two, one above the other.
        Tall "tall",
        /// Two by two.
        Large "large",
    }
}

named! {
    /// What a room is for.
    RoomKind "kind of room" {
        /// The player begins here.
        Start "start",
        /// Its doors shut until its enemies are gone.
        Combat "combat",
        /// A dead end with a treasure.
        Treasure "treasure",
        /// The same, behind a door that looks like a wall.
        Secret "secret",
        /// The farthest room, with the goal.
        Boss "boss",
    }
}

named! {
    /// A wall of a room.
    Side "side" {
        /// Toward column 0.
        Left "left",
        /// Away from it.
        Right "right",
        /// Toward row 0.
        Up "up",
        /// Away from it.
        Down "down",
    }
}

named! {
    /// How a door begins.
    DoorKind "kind of door" {
        /// Open.
        Plain "plain",
        /// It takes any one key.
        Locked "locked",
        /// It looks like a wall until it is opened.
        Secret "secret",
    }
}

named! {
    /// How an enemy fights, and so what its place must offer.
    Role "role" {
        /// It walks up to the player.
        Melee "melee",
        /// It needs a line of fire, and distance from the doors.
        Ranged "ranged",
        /// It needs a clear run.
        Charge "charge",
        /// It has its room to itself.
        Boss "boss",
    }
}

impl RoomSize {
    /// Its columns and rows on the grid of rooms.
    pub fn squares(self) -> [i32; 2] {
        match self {
            Self::Small | Self::Basic => [1, 1],
            Self::Wide => [2, 1],
            Self::Tall => [1, 2],
            Self::Large => [2, 2],
        }
    }
}

impl Side {
    /// One cell outward.
    pub fn step(self) -> [i32; 2] {
        [[-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }

    /// The side of the room beyond it.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether it is left or right.
    pub fn is_lateral(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

impl Role {
    /// What one enemy takes from a room's threat budget.
    pub fn cost(self) -> i32 {
        [1, 2, 3, 10][self as usize]
    }
}

/// One of a facing pair. The other's index differs in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// The index of its room.
    pub room: usize,
    /// The wall that it is in.
    pub side: Side,
    /// How it begins.
    pub kind: DoorKind,
    /// What it fills when it is shut.
    pub cells: Area,
    /// Where a body that came through it stands, clear of it.
    pub arrival: Cell,
}

/// The place of one enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    /// Where it appears.
    pub cell: Cell,
    /// How it fights.
    pub role: Role,
    /// In side view: the first and last column that it stays within.
    pub patrol: [i32; 2],
}

impl Post {
    /// As a stage would have it.
    pub fn spawn(&self) -> Spawn {
        let [patrol_left, patrol_right] = self.patrol;
        Spawn { cell: self.cell, patrol_left, patrol_right, habitat: Habitat::Ledge }
    }
}

/// One room. Its cells count from the dungeon's corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// What it is for.
    pub kind: RoomKind,
    /// How large it is.
    pub size: RoomSize,
    /// All that is its own, walls included: what a camera may show.
    pub area: Area,
    /// What lies within its walls.
    pub inside: Area,
    /// The most that its enemies cost together.
    pub threat: i32,
    /// The name of its hand-made layout, if it has one.
    pub layout: String,
    /// Where its reward falls, or its treasure lies.
    pub reward: Cell,
    /// Where its keys lie.
    pub keys: Vec<Cell>,
    /// Its enemies.
    pub posts: Vec<Post>,
    /// What blocks until it is broken.
    pub obstacles: Vec<Area>,
    /// Where there is something that is only looked at.
    pub props: Vec<Cell>,
    /// The indices of its doors.
    #[serde(skip)]
    pub doors: Vec<usize>,
    /// The fewest doors between the start and it.
    #[serde(skip)]
    pub depth: i32,
}
