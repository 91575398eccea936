//! Remembers the arcs of jumps that hold their direction, so that a passage need not be simulated where it touches nothing.
//!
//! Most ticks of a search are spent in the air, and they are the same few jumps from one place after another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::danger::Corners;
use crate::abilities::{Motion, Movement};
use crate::controls::{Input, Script, Senses};
use crate::motion::Motor;
use crate::proof::flight::levels_off;
use crate::proof::{Character, Flying};
use crate::terrain::{Point, bounds};

/// The ticks of an arc that are compared with the cells together.
pub(super) const SPAN_TICKS: usize = 8;
/// The arcs are forgotten when there are so many, which take about 4 MB.
const MOST_ARCS: usize = 256;

/// A jump with nothing in its way, from the end of its first tick. It is worked out as far as it has been needed.
pub(super) struct OpenArc {
    /// How far the feet have come after each tick.
    pub offsets: Vec<Point>,
    pub motions: Vec<Motion>,
    spans: Vec<Span>,
}

/// Some ticks of an arc.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The box around the offsets of the feet.
    pub feet: Corners,
    /// The greatest speed in the jump's direction so far.
    pub top_speed: f64,
    pub levels_off: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    script: Script,
    /// The bits of the horizontal speed.
    speed: u64,
    heads_right: bool,
    is_weak: bool,
}

#[derive(Default)]
pub(crate) struct OpenArcs {
    /// The character that the arcs are for, with its safety margin.
    owner: Option<(Arc<Movement>, f64)>,
    arcs: FxHashMap<Key, Vec<OpenArc>>,
    count: usize,
}

impl OpenArcs {
    /// The arc of a move that has had its first tick, and then has some `motion`.
    pub(super) fn of(
        &mut self,
        character: &Character,
        is_weak: bool,
        flying: &Flying,
        motion: &Motion,
    ) -> &mut OpenArc {
        let is_the_owner = |(movement, margin): &(Arc<Movement>, f64)| {
            *margin == character.margin
                && (Arc::ptr_eq(movement, &character.movement) || *movement == character.movement)
        };
        if self.count >= MOST_ARCS || !self.owner.as_ref().is_some_and(is_the_owner) {
            *self = Self::default();
        }
        self.owner.get_or_insert_with(|| (character.movement.clone(), character.margin));
        let key = Key {
            script: flying.step.script,
            speed: motion.velocity.x.to_bits(),
            heads_right: flying.step.direction > 0.0,
            is_weak,
        };
        let arcs = self.arcs.entry(key).or_default();
        let index = arcs.iter().position(|arc| arc.motions[0] == *motion).unwrap_or_else(|| {
            self.count += 1;
            let offsets = vec![Point::default()];
            arcs.push(OpenArc { offsets, motions: vec![*motion], spans: Vec::new() });
            arcs.len() - 1
        });
        &mut arcs[index]
    }
}

impl OpenArc {
    /// The spans must be asked for in their order.
    pub fn span(&mut self, index: usize, motor: &Motor, flying: &Flying) -> Span {
        if index == self.spans.len() {
            self.add_a_span(motor, flying);
        }
        self.spans[index]
    }

    fn add_a_span(&mut self, motor: &Motor, Flying { step, .. }: &Flying) {
        let first = self.offsets.len() - 1;
        let mut at = self.offsets[first];
        let mut motion = self.motions[first];
        let before = self.spans.last().map_or(f64::MIN, |span| span.top_speed);
        let mut top_speed = before.max(motion.velocity.x * step.direction);
        let mut has_levelled_off = false;
        for tick in first + 1..=first + SPAN_TICKS {
            let input = Input { direction: step.direction, ..step.script.input_at(tick as i32) };
            let was_rising = motion.velocity.y < 0.0;
            motor.step(&mut motion, input, Senses::default());
            has_levelled_off |= levels_off(was_rising, &motion, Senses::default());
            top_speed = top_speed.max(motion.velocity.x * step.direction);
            at = at + motion.velocity * motor.dt;
            self.offsets.push(at);
            self.motions.push(motion);
        }
        let feet = bounds(&self.offsets[first..]);
        self.spans.push(Span { feet, top_speed, levels_off: has_levelled_off });
    }
}
