//! Remembers a press of jump for a moment, so that one just before a landing still counts.

use super::{Ability, Movement, Tick, Tuning};
use crate::limits::{Field, fields};

#[derive(Clone, Debug)]
pub(crate) struct JumpBuffer {
    ticks: i32,
}

/// A press that no ability has used yet. The first that can use it takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BufferedPress {
    ticks_left: i32,
}

impl BufferedPress {
    /// Tells whether there was one.
    #[inline]
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.ticks_left) > 0
    }
}

impl Ability for JumpBuffer {
    const SETTINGS: &[Field<Movement>] = fields! {
        jump_buffer_time: 0, 0.5;
    };

    fn new(movement: &Movement, tuning: Tuning) -> Self {
        Self { ticks: tuning.ticks_in(movement.jump_buffer_time) }
    }

    #[inline]
    fn tick(&self, tick: &mut Tick) {
        let left = &mut tick.motion.jump_buffer.ticks_left;
        *left = if tick.is_jump_just_pressed { self.ticks + 1 } else { (*left - 1).max(0) };
    }
}
