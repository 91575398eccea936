//! A move's buttons, as a list of presses that are timed from its take-off.

use std::hash::{Hash, Hasher};

use super::Input;
use crate::released::MoveKind;

/// A jump, four air jumps, and a dash with its aim.
const MOST_PRESSES: usize = 7;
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
    /// By a dash along the floor and over its edge.
    Dash,
    /// Onto a ladder or off it, with no jump.
    Climb,
    /// Thrown by a spring.
    Spring,
}

impl From<Departure> for MoveKind {
    fn from(departure: Departure) -> Self {
        match departure {
            Departure::Jump | Departure::Spring => Self::Jump,
            Departure::Fall | Departure::Dash | Departure::Climb => Self::Fall,
            Departure::Drop => Self::Drop,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Button {
    #[default]
    Jump,
    Down,
    Up,
    Dash,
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
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Script {
    pub departure: Departure,
    count: u8,
    /// For how many ticks from the last press on the move's own direction is still held, as it is from the take-off.
    /// If it is 0, the body is steered all the way.
    straight_on: u8,
    /// In the order of their beginnings.
    presses: [Press; MOST_PRESSES],
}

/// Most scripts have one press or none, so the unused places are not compared.
impl PartialEq for Script {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.departure == other.departure
            && self.straight_on == other.straight_on
            && self.presses() == other.presses()
    }
}

impl Hash for Script {
    #[inline]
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
        Self { departure, count: 0, straight_on: 0, presses: Default::default() }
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

    /// Adds a press that begins so many ticks after the last one did, or else after the take-off.
    pub fn press_after(self, button: Button, after: i32, hold: i32) -> Self {
        self.with(button, self.last_press_tick() + after, hold)
    }

    /// The same, with a button held from the take-off to the landing.
    pub fn holding(self, button: Button) -> Self {
        let mut script = self.with(button, 0, i32::MAX);
        script.presses[..usize::from(script.count)].rotate_right(1);
        script
    }

    /// The same, with the move's direction held until so many ticks after the last press.
    pub fn going_straight(self, ticks: i32) -> Self {
        Self { straight_on: ticks.clamp(1, u8::MAX.into()) as u8, ..self }
    }

    /// Whether the move's direction is held so many ticks after the take-off, in place of steering.
    #[inline]
    pub fn goes_straight_at(&self, tick: i32) -> bool {
        self.straight_on > 0 && tick < self.last_press_tick() + i32::from(self.straight_on)
    }

    /// The same as a player would miss it. `error` gives the ticks by which each of the [later presses](Self::later_presses)
    /// is late after the one before it.
    pub fn slipped(self, error: impl Fn(usize) -> i32) -> Self {
        let mut slipped = Self { count: 0, presses: Default::default(), ..self };
        let mut before: Option<Press> = None;
        let mut later = 0;
        for &press in self.presses() {
            let apart = i32::from(press.from - before.map_or(0, |before| before.from));
            let is_repeated = before.is_some_and(|before| {
                press.button == before.button && before.until + 1 == press.from
            });
            slipped = if apart == 0 {
                slipped.press(press.button, press.hold())
            } else if is_repeated {
                slipped.press_again(apart + error(later), press.hold())
            } else {
                let after = (apart + error(later)).max(1);
                slipped.press_after(press.button, after, press.hold())
            };
            later += usize::from(apart > 0);
            before = Some(press);
        }
        slipped
    }

    /// With all of its later presses so many ticks early, and with all of them late. None if it has no such press.
    pub fn slipped_most(self, ticks: i32) -> impl Iterator<Item = Self> {
        let errors = if self.later_presses() > 0 { [-ticks, ticks].map(Some) } else { [None; 2] };
        errors.into_iter().flatten().map(move |error| self.slipped(|_| error))
    }

    /// With all of its later presses off by the same number of ticks up to `most`, and then with each as early or as late as it can be.
    pub fn slipped_in_every_way(self, most: i32) -> impl Iterator<Item = Self> {
        let presses = self.later_presses();
        let most = if presses > 0 { most } else { 0 };
        // A move that fails mostly does so at its latest or earliest, so those come first.
        let errors = (0..=most).rev().flat_map(|ticks| [ticks, -ticks]).take(2 * most as usize + 1);
        let alike = errors.map(move |ticks| match most {
            0 => self,
            _ => self.slipped(|_| ticks),
        });
        let mixed = (1..(1 << presses) - 1).map(move |lateness: u32| {
            self.slipped(|press| if lateness >> press & 1 == 1 { most } else { -most })
        });
        alike.chain(mixed)
    }

    /// For how many ticks it gives the same input however it is [slipped](Self::slipped) by up to `most`. None if it always does.
    pub fn ticks_before_a_slip(&self, most: i32) -> Option<i32> {
        let first = self.presses().iter().find(|press| press.from > 0)?;
        // A button is let go in the tick before it is pressed again.
        Some((i32::from(first.from) - most - 1).max(0))
    }

    /// At how many moments after the take-off something is pressed.
    pub fn later_presses(&self) -> usize {
        let beginnings = self.presses().iter().map(|press| press.from);
        let before = std::iter::once(0).chain(beginnings.clone());
        beginnings.zip(before).filter(|(from, before)| from > before).count()
    }

    pub fn uses(&self, button: Button) -> bool {
        self.presses().iter().any(|press| press.button == button)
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
                Button::Up => input.up |= is_down,
                Button::Dash => input.dash |= is_down,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slipped_scripts_agree_until_a_press_may_come() {
        let jump = Script::new(Departure::Jump).press(Button::Jump, 9);
        assert_eq!(jump.ticks_before_a_slip(3), None);
        for after in 1..30 {
            let dash = jump.press_after(Button::Dash, after, 1).going_straight(4);
            for script in [jump.press_again(after, 9).press_again(12, 9), dash] {
                let shared = script.ticks_before_a_slip(3).expect("a later press");
                for slipped in script.slipped_in_every_way(3) {
                    for tick in 0..shared {
                        assert_eq!(slipped.input_at(tick), script.input_at(tick));
                        assert_eq!(slipped.goes_straight_at(tick), script.goes_straight_at(tick));
                    }
                }
            }
        }
    }
}
