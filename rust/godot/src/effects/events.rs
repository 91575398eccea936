//! What each thing that can happen sounds and looks like.

use godot::prelude::*;

use super::sounds::Note;
use super::sounds::Wave::{Noise, Reed, Sine};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    Jump,
    Land,
    Coin,
    Stomp,
    Hurt,
    Death,
    Checkpoint,
    Goal,
}

/// Some particles that fly apart.
#[derive(Clone, Copy)]
pub(super) struct Burst {
    pub count: i32,
    /// In tiles a second.
    pub speed: f32,
    /// Dust keeps low and slows down. Sparks fly every way and fall.
    pub is_dust: bool,
}

pub(super) struct Look {
    pub name: &'static str,
    pub notes: &'static [Note],
    pub burst: Burst,
    /// What the player's sprite is scaled by at first.
    pub squash: Option<Vector2>,
    /// How far the camera shakes, in tiles.
    pub shake: f32,
}

const fn dust(count: i32, speed: f32) -> Burst {
    Burst { count, speed, is_dust: true }
}

const fn sparks(count: i32, speed: f32) -> Burst {
    Burst { count, speed, is_dust: false }
}

impl Event {
    pub const ALL: [Self; 8] = [
        Self::Jump,
        Self::Land,
        Self::Coin,
        Self::Stomp,
        Self::Hurt,
        Self::Death,
        Self::Checkpoint,
        Self::Goal,
    ];

    pub fn look(self) -> Look {
        let plain = |name, notes, burst| Look { name, notes, burst, squash: None, shake: 0.0 };
        match self {
            Self::Jump => Look {
                squash: Some(Vector2::new(0.78, 1.25)),
                ..plain("jump", &[Note(Reed, [240.0, 560.0], 0.14)], dust(5, 2.5))
            },
            Self::Land => Look {
                squash: Some(Vector2::new(1.3, 0.72)),
                ..plain("land", &[Note(Sine, [150.0, 60.0], 0.08)], dust(8, 4.0))
            },
            Self::Coin => plain(
                "coin",
                &[Note(Sine, [1175.0, 1175.0], 0.05), Note(Sine, [1760.0, 1760.0], 0.2)],
                sparks(6, 5.0),
            ),
            Self::Stomp => Look {
                shake: 0.1,
                ..plain(
                    "stomp",
                    &[Note(Noise, [3000.0, 900.0], 0.04), Note(Reed, [330.0, 110.0], 0.12)],
                    dust(10, 6.0),
                )
            },
            Self::Hurt => Look {
                shake: 0.2,
                ..plain("hurt", &[Note(Noise, [2200.0, 400.0], 0.2)], sparks(6, 6.0))
            },
            Self::Death => Look {
                shake: 0.3,
                ..plain(
                    "death",
                    &[Note(Reed, [440.0, 370.0], 0.12), Note(Reed, [311.0, 80.0], 0.4)],
                    sparks(22, 9.0),
                )
            },
            Self::Checkpoint => plain(
                "checkpoint",
                &[
                    Note(Sine, [587.0, 587.0], 0.09),
                    Note(Sine, [784.0, 784.0], 0.09),
                    Note(Sine, [988.0, 988.0], 0.3),
                ],
                sparks(12, 6.0),
            ),
            Self::Goal => plain(
                "goal",
                &[
                    Note(Reed, [440.0, 440.0], 0.12),
                    Note(Reed, [587.0, 587.0], 0.12),
                    Note(Reed, [554.0, 554.0], 0.12),
                    Note(Reed, [659.0, 659.0], 0.12),
                    Note(Reed, [880.0, 880.0], 0.6),
                ],
                sparks(30, 10.0),
            ),
        }
    }
}
