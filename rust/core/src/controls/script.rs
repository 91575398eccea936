//! A move's buttons, as a list of presses that are timed from its take-off.

use std::hash::{Hash, Hasher};

use super::Input;
use crate::released::MoveKind;

/// A jump, four air jumps, and one press more.
const MOST_PRESSES: usize = 6;
/// The end of a press that is held until the landing.
const NEVER: u16 = u16::MAX;
/// A button has to be up for a tick before it can be pressed again.
const LEAST_TICKS_APART: i32 = 2;

/// How a move leaves its ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Jump,
    /// By running off the edge.
    Fall,
    /// Down through a one-way platform.
    Drop,
}

impl From<Departure> for MoveKind {
    fn from(departure: Departure) -> Self {
        match departure {
            Departure::Jump => Self::Jump,
            Departure::Fall => Self::Fall,
            Departure::Drop => Self::Drop,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Button {
    #[default]
    Jump,
    Down,
}

/// The button is down in the ticks from `from` up to `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Press {
    button: Button,
    from: u16,
    until: u16,
}

/// The direction is not part of it, since that is steered toward the landing in each tick.
///
/// It has a fixed size, because the proof copies and hashes one for each flight that it tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub departure: Departure,
    count: u8,
    /// In the order of their beginnings.
    presses: [Press; MOST_PRESSES],
}

impl Hash for Script {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u8(self.departure as u8);
        for Press { button, from, until } in self.presses() {
            hasher.write_u64((*button as u64) << 32 | u64::from(*from) << 16 | u64::from(*until));
        }
    }
}

impl Script {
    /// One that presses nothing yet.
    pub fn new(departure: Departure) -> Self {
        Self { departure, count: 0, presses: Default::default() }
    }

    /// Adds a press that begins together with the last one, or else at the take-off.
    pub fn press(self, button: Button, hold: i32) -> Self {
        self.with(button, self.last_press_tick(), hold)
    }

    /// Adds a press of the last one's button so many ticks after that one began. The button stays down until the tick before.
    pub fn press_again(mut self, after: i32, hold: i32) -> Self {
        let from = self.last_press_tick() + after.max(LEAST_TICKS_APART);
        let Some(last) = self.last_mut() else { return self };
        last.until = clamped(from - 1);
        let button = last.button;
        self.with(button, from, hold)
    }

    /// The same, with the last press held until the landing.
    pub fn held_to_the_end(mut self) -> Self {
        if let Some(last) = self.last_mut() {
            last.until = NEVER;
        }
        self
    }

    /// The same as a player would miss it: each press that follows another comes `ticks` later after it.
    pub fn slipped(self, ticks: i32) -> Self {
        let Some(first) = self.presses().first() else { return self };
        let mut slipped =
            Self::new(self.departure).with(first.button, first.from.into(), first.hold());
        for pair in self.presses().windows(2) {
            let before = pair[0];
            let press = pair[1];
            let apart = i32::from(press.from - before.from);
            slipped = if apart == 0 {
                slipped.press(press.button, press.hold())
            } else if press.button == before.button && before.until + 1 == press.from {
                slipped.press_again(apart + ticks, press.hold())
            } else {
                let from = slipped.last_press_tick() + (apart + ticks).max(LEAST_TICKS_APART);
                slipped.with(press.button, from, press.hold())
            };
        }
        slipped
    }

    /// The buttons that are down so many ticks after the take-off.
    #[inline]
    pub fn input_at(&self, tick: i32) -> Input {
        let tick = clamped(tick).min(NEVER - 1);
        let mut input = Input::default();
        for press in self.presses() {
            let is_down = press.from <= tick && tick < press.until;
            match press.button {
                Button::Jump => input.jump |= is_down,
                Button::Down => input.down |= is_down,
            }
        }
        input
    }

    /// The tick in which the last press begins. It is 0 if none comes after the take-off.
    #[inline]
    pub fn last_press_tick(&self) -> i32 {
        self.presses().last().map_or(0, |press| press.from.into())
    }

    /// For how many ticks the last press is held.
    pub fn last_hold(&self) -> i32 {
        self.presses().last().map_or(0, Press::hold)
    }

    /// How often a button is pressed after the take-off.
    pub fn later_presses_of(&self, button: Button) -> usize {
        self.presses().iter().filter(|press| press.button == button && press.from > 0).count()
    }

    #[inline]
    fn presses(&self) -> &[Press] {
        &self.presses[..usize::from(self.count)]
    }

    fn last_mut(&mut self) -> Option<&mut Press> {
        self.presses[..usize::from(self.count)].last_mut()
    }

    fn with(mut self, button: Button, from: i32, hold: i32) -> Self {
        let press =
            Press { button, from: clamped(from), until: clamped(from.saturating_add(hold)) };
        self.presses[usize::from(self.count)] = press;
        self.count += 1;
        self
    }
}

impl Press {
    fn hold(&self) -> i32 {
        if self.until == NEVER { i32::MAX } else { i32::from(self.until) - i32::from(self.from) }
    }
}

#[inline]
fn clamped(tick: i32) -> u16 {
    tick.clamp(0, NEVER.into()) as u16
}
