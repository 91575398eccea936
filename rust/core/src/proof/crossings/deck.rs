//! A looping platform as a place to stand: where on it a body is safe, and when.

use std::collections::BTreeMap;

use crate::proof::{CLEARANCE, Character};
use crate::terrain::{
    Cell, LoopingPlatform, Material, Point, Silhouette, Slider, Surroundings, cell_of,
};

/// A fixed floor that is this near to the platform's top may take its rider off it, in tiles.
const FLUSH: f64 = 0.03;
/// The seconds that a rider gets to come to rest, beyond those of the walk along the platform.
const SPARE_SECONDS: f64 = 0.4;

pub(super) type Track = BTreeMap<Cell, [Point; 2]>;

pub(super) struct Deck<'a> {
    pub platform: &'a LoopingPlatform,
    /// The platform's place among the `tracks`.
    pub index: usize,
    tracks: &'a [Track],
    /// How far to either side of the platform's middle a rider may be.
    pub room: f64,
    /// For each point of the path, whether a rider gets to the next one without meeting anything.
    is_clear: Vec<bool>,
}

impl<'a> Deck<'a> {
    pub fn new(
        platform: &'a LoopingPlatform,
        index: usize,
        tracks: &'a [Track],
        surroundings: &Surroundings,
        character: &Character,
    ) -> Self {
        let body = character.body();
        let width = platform.size[0];
        // A body that stays within the platform's width also passes through a shaft that is no wider.
        let room = (width / 2.0 - character.hull.half_width).max(width / 4.0);
        let rider = Silhouette {
            half_width: room + body.half_width,
            height: body.height + CLEARANCE - FLUSH,
            radius: 0.0,
        };
        let mut deck = Self { platform, index, tracks, room, is_clear: Vec::new() };
        let mut slider = Slider::new(surroundings, rider, character.floor_rules);
        let is_clear = |(index, top): (usize, &Point)| {
            let feet = *top - Point::new(0.0, FLUSH);
            slider.place(feet);
            let is_thrown = slider.overlap(|material| matches!(material, Material::Spring(_)));
            let is_free = !slider.is_obstructed()
                && is_thrown.is_none()
                && !deck.meets_another_track(feet, rider);
            let step = platform.step_from(index);
            is_free && step.is_some_and(|step| !slider.lower(2.0 * FLUSH + step.y.max(0.0)))
        };
        deck.is_clear = platform.path.iter().enumerate().map(is_clear).collect();
        deck
    }

    /// Whether a rider meets nothing from one time to a later one.
    pub fn is_clear_during(&self, [first, last]: [f64; 2]) -> bool {
        let count = ((last - first) / self.platform.interval()) as usize + 2;
        let from_then_on = self.is_clear.iter().cycle().skip(self.platform.index_at(first));
        from_then_on.take(count).all(|is_clear| *is_clear)
    }

    /// The seconds from a landing until the rider stands still, anywhere on the platform.
    pub fn seconds_to_settle(&self, character: &Character) -> f64 {
        let motor = &character.motor;
        let top_speed = motor.run().top_speed;
        // At an even acceleration, a distance takes twice as long as at the top speed.
        let speeding_up_and_down = 2.0 * (motor.run_up() + 2.0 * motor.braking_distance(top_speed));
        (2.0 * self.room + speeding_up_and_down) / top_speed + SPARE_SECONDS
    }

    pub fn meets_another_track(&self, feet: Point, body: Silhouette) -> bool {
        let low = feet - Point::new(body.half_width, body.height);
        let high = feet + Point::new(body.half_width, 0.0);
        let meets = |track: &Track| {
            let mut columns = cell_of(low.x)..=cell_of(high.x);
            columns.any(|x| {
                let cells = Cell::new(x, cell_of(low.y))..=Cell::new(x, cell_of(high.y));
                track.range(cells).any(|(_, [from, to])| {
                    from.x < high.x && low.x < to.x && from.y < high.y && low.y < to.y
                })
            })
        };
        self.tracks.iter().enumerate().any(|(index, track)| index != self.index && meets(track))
    }
}
