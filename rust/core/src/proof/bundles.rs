//! Ranges of places and speeds, and how steering splits and joins them.

use super::flight::{greater, joined, lesser};
use crate::motion::{Choices, DIRECTIONS, Motor};

/// Lists of bundles begin with room for so many.
pub(super) const USUAL_BUNDLES: usize = 16;

/// Bodies at every place and speed within two ranges.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    pub x: [f64; 2],
    pub speed: [f64; 2],
}

impl Bundle {
    /// The part of it that is between two places.
    #[inline]
    pub fn within(self, [left, right]: [f64; 2]) -> Option<Self> {
        let x = [greater(self.x[0], left), lesser(self.x[1], right)];
        (x[0] <= x[1]).then_some(Self { x, ..self })
    }
}

/// One tick of steering for a place.
pub(super) struct Steering<'a> {
    pub motor: &'a Motor,
    pub target: f64,
    /// The horizontal speed after the tick, from that before it and the direction that is held.
    /// None in a tick in which no ability but the steering changes it.
    pub with_abilities: Option<&'a dyn Fn(f64, f64) -> f64>,
}

impl Steering<'_> {
    /// What becomes of a bundle when all of its bodies hold one direction.
    pub fn pressing(&self, bundle: Bundle, direction: f64) -> Bundle {
        let next_speed = |speed| match self.with_abilities {
            Some(next_speed) => next_speed(speed, direction),
            None => self.motor.next_speed(speed, direction, false),
        };
        Bundle { speed: bundle.speed.map(next_speed), ..bundle }
    }

    /// Adds what becomes of a bundle when each of its bodies steers.
    #[inline]
    pub fn steer(&self, bundle: Bundle, steered: &mut Merger) {
        let [slowest, fastest] = bundle.speed;
        let of_fastest = self.motor.choices(fastest, self.target);
        let of_slowest =
            if slowest == fastest { of_fastest } else { self.motor.choices(slowest, self.target) };
        self.split(bundle, [&of_slowest, &of_fastest], steered);
    }

    /// `choices` are those of its slowest and its fastest body. A faster one lets go and turns sooner.
    fn split(&self, bundle: Bundle, choices: [&Choices; 2], steered: &mut Merger) {
        let [slowest, fastest] = choices;
        let choosing = |part: Bundle, choice: usize| match self.with_abilities {
            Some(_) => self.pressing(part, DIRECTIONS[choice]),
            None => Bundle { speed: choices.map(|one| one.next_speeds[choice]), ..part },
        };
        if bundle.x[1] < fastest.borders[0] {
            return steered.add(choosing(bundle, 0));
        } else if bundle.x[0] > slowest.borders[1] {
            return steered.add(choosing(bundle, 2));
        }
        let [least, greatest] = bundle.speed;
        if greatest - least > steered.grain * 1.001 {
            let speed = f64::midpoint(least, greatest);
            let middle = self.motor.choices(speed, self.target);
            self.split(Bundle { speed: [least, speed], ..bundle }, [slowest, &middle], steered);
            self.split(Bundle { speed: [speed, greatest], ..bundle }, [&middle, fastest], steered);
            return;
        }
        let places = [
            [f64::MIN, slowest.borders[0]],
            [fastest.borders[0], slowest.borders[1]],
            [fastest.borders[1], f64::MAX],
        ];
        for (choice, x) in places.into_iter().enumerate() {
            if let Some(part) = bundle.within(x) {
                steered.add(choosing(part, choice));
            }
        }
    }
}

/// Joins neighbours of about the same speed, so that bundles do not multiply with each tick.
pub(super) struct Merger {
    entries: Vec<Entry>,
    /// For each grain of speed from the fastest leftward, its first entry.
    firsts: Vec<Option<u32>>,
    /// The grains that have one.
    used: Vec<u32>,
    fastest: f64,
    /// The speeds that one bundle may span where its bodies steer differently: what a tick changes them by.
    grain: f64,
    /// The widest gap that is closed. Nothing can stand in one that is narrower than a tile.
    gap: f64,
}

/// A bundle, and the next entry of its grain of speed.
struct Entry {
    bundle: Bundle,
    next: Option<u32>,
}

impl Merger {
    pub fn new(motor: &Motor, fastest: f64) -> Self {
        let run = motor.run();
        let turning = run.air.turning;
        let of_turning = if turning == run.air.speeding {
            run.air_gain
        } else {
            turning.even_gain(run.top_speed)
        };
        let grain = run.air_gain.min(of_turning).min(run.top_speed);
        Self {
            entries: Vec::with_capacity(USUAL_BUNDLES),
            firsts: vec![None; (2.0 * fastest / grain) as usize + 2],
            used: Vec::with_capacity(USUAL_BUNDLES),
            fastest,
            grain,
            gap: motor.stride().min(0.5),
        }
    }

    #[inline]
    pub fn add(&mut self, bundle: Bundle) {
        let speed = (bundle.speed[0] + bundle.speed[1]) / 2.0;
        let class = ((speed + self.fastest) / self.grain + 0.5) as u32;
        if self.firsts.len() <= class as usize {
            self.firsts.resize(class as usize + 1, None);
        }
        let new = Some(self.entries.len() as u32);
        let Some(mut index) = self.firsts[class as usize] else {
            self.firsts[class as usize] = new;
            self.used.push(class);
            return self.entries.push(Entry { bundle, next: None });
        };
        loop {
            let Entry { bundle: other, next } = &mut self.entries[index as usize];
            if bundle.x[0] <= other.x[1] + self.gap && other.x[0] <= bundle.x[1] + self.gap {
                other.x = joined(other.x, bundle.x);
                other.speed = joined(other.speed, bundle.speed);
                return;
            }
            let Some(later) = *next else {
                *next = new;
                return self.entries.push(Entry { bundle, next: None });
            };
            index = later;
        }
    }

    pub fn empty_into(&mut self, bundles: &mut Vec<Bundle>) {
        for class in self.used.drain(..) {
            let mut next = self.firsts[class as usize].take();
            while let Some(index) = next {
                let entry = &self.entries[index as usize];
                bundles.push(entry.bundle);
                next = entry.next;
            }
        }
        self.entries.clear();
    }
}
