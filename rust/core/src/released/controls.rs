//! Buttons, footing and kinds of move.

/// What the player holds during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buttons {
    /// From -1 for left to 1 for right.
    pub direction: f64,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether down is held.
    pub down: bool,
}

/// What the body stands on as a tick begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Nothing.
    Air,
    /// Something that it can't drop through.
    Solid,
    /// One-way platforms only.
    OneWay,
}

/// How a move leaves its ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// By a jump, with any air jumps after it.
    Jump,
    /// By running off the edge.
    Fall,
    /// By down and jump on a one-way platform.
    Drop,
}

impl MoveKind {
    /// `jump`, `fall` or `drop`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Drop => "drop",
        }
    }
}
