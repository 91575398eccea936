//! Rides on looping platforms. The player waits on a ledge, jumps on, rides, and jumps off onto a ledge.
//!
//! Both jumps begin from rest, within a window of the platform's loop. So a ride holds whenever the player
//! arrives, and whatever the other platforms are doing, since it keeps clear of all of their tracks.

mod deck;
mod hop_flight;
mod hop_search;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ledges::ALL_ROWS;
use super::{Character, Ledges, Move, Proof};
use crate::findings::Finding;
use crate::terrain::{Cell, Grid, LoopingPlatform, Point, Surroundings, bounds, cell_of};
use deck::Deck;
use hop_search::HopSearch;

/// A platform that is farther than this beyond a jump from every reached ledge is not asked for a way off, in tiles.
const OUT_OF_THE_WAY: f64 = 32.0;

/// A jump between a ledge and a platform.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    /// Its place among the grid's looping platforms.
    pub platform: usize,
    pub ledge: usize,
    /// The take-off window of a jump off the platform counts from the platform's middle.
    pub step: Move,
    /// The first and the last time of the loop at which it may begin, in seconds.
    pub times: [f64; 2],
    /// The path of the feet when it begins in the middle of those.
    pub arc: Vec<Point>,
    /// The most seconds that it takes.
    longest: f64,
}

/// A whole ride from one ledge to another, or back to the same.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub on: Arc<Hop>,
    pub off: Arc<Hop>,
    /// From the beginning of the one jump to that of the other.
    pub seconds: f64,
    /// Where the feet are sure to pass while they stand on the platform.
    pub ride: Vec<Point>,
    /// All of it as one move, which begins as the jump on does.
    pub step: Move,
}

/// The rides between the ledges of one grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// There is at most one from each ledge to each.
    pub all: Vec<Crossing>,
    /// Every jump off a platform, also for a player who got on in another way.
    pub ways_off: Vec<Arc<Hop>>,
}

impl Hop {
    /// The time of the loop that a player aims for.
    pub fn best_time(&self) -> f64 {
        f64::midpoint(self.times[0], self.times[1])
    }
}

impl Crossing {
    /// None if the rider could meet something between the two jumps.
    fn of(deck: &Deck, character: &Character, on: &Arc<Hop>, off: &Arc<Hop>) -> Option<Self> {
        let platform = deck.platform;
        let ready = on.times[1] + on.longest + deck.seconds_to_settle(character);
        let first = ready + (off.times[0] - ready).rem_euclid(platform.period);
        let last = first + off.times[1] - off.times[0];
        deck.is_clear_during([on.times[0] + on.longest, last]).then_some(())?;

        let dt = character.motor.dt;
        let standing = Point::new(off.step.takeoff().x, 0.0);
        let ticks = 0..=((first - ready) / dt) as i32;
        let ride = ticks.map(|tick| platform.at(ready + f64::from(tick) * dt) + standing).collect();
        let seconds = f64::midpoint(first, last) - on.best_time();
        let step = Move {
            to: off.ledge,
            landing: off.step.landing,
            // The player may have to wait for a whole loop.
            ticks: ((platform.period + seconds) / dt) as i32 + off.step.ticks,
            rides: true,
            ..on.step
        };
        Some(Self { on: on.clone(), off: off.clone(), seconds, ride, step })
    }

    /// The path of the feet from the first take-off to the last landing.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        self.on.arc.iter().chain(&self.ride).chain(&self.off.arc).copied()
    }
}

impl Crossings {
    /// There are none unless the tracks of the grid's platforms are barred.
    pub fn find(grid: &Grid, ledges: &Ledges, character: &Character) -> Self {
        let mut found = Self::default();
        let Some(open) = grid.without_barred_tracks() else { return found };
        let surroundings = Surroundings::of(open);
        let platforms = grid.looping_platforms();
        let tracks: Vec<_> = platforms.iter().map(LoopingPlatform::track).collect();
        for (index, platform) in platforms.iter().enumerate() {
            let deck = Deck::new(platform, index, &tracks, &surroundings, character);
            let search = HopSearch { deck: &deck, surroundings: &surroundings, ledges, character };
            let (ways_on, ways_off) = search.all();
            let pairs = ways_on.iter().flat_map(|on| ways_off.iter().map(move |off| (on, off)));
            found.all.extend(pairs.filter_map(|(on, off)| Crossing::of(&deck, character, on, off)));
            found.ways_off.extend(ways_off);
        }
        let ends = |crossing: &Crossing| (crossing.step.from, crossing.step.to);
        found.all.sort_by(|a, b| ends(a).cmp(&ends(b)).then(a.seconds.total_cmp(&b.seconds)));
        found.all.dedup_by_key(|crossing| ends(crossing));
        found
    }

    pub fn between(&self, from: usize, to: usize) -> Option<&Crossing> {
        self.all.iter().find(|crossing| (crossing.step.from, crossing.step.to) == (from, to))
    }

    /// The ride that a move stands for, if it is one.
    pub fn of(&self, step: &Move) -> Option<&Crossing> {
        step.rides.then(|| self.between(step.from, step.to))?
    }
}

impl Character {
    /// [`LoopingPlatform::generous_floors`] for its own jump.
    pub fn floors_for(&self, platform: &LoopingPlatform) -> BTreeMap<i32, [i32; 2]> {
        platform.generous_floors(self.longest_air_time(), self.movement.gravity)
    }
}

impl Proof {
    /// A jump off a platform that leads on to the goal.
    pub(crate) fn way_off(&self, platform: usize) -> Option<&Arc<Hop>> {
        let mut hops = self.ledges.crossings.ways_off.iter();
        hops.find(|hop| hop.platform == platform && self.has_way_out(hop.ledge))
    }

    /// The platforms that a player might get onto, and then not off.
    pub(super) fn platforms_with_no_way_off(&self, grid: &Grid) -> Vec<Finding> {
        let is_near = |platform: &LoopingPlatform| {
            let [low, high] = bounds(&platform.path);
            let range = self.character.span()[0] + OUT_OF_THE_WAY;
            let mut near = self.ledges.between([low.x - range, high.x + range], ALL_ROWS);
            near.any(|(ledge, _)| self.reached[ledge])
        };
        let platforms = grid.looping_platforms().iter().enumerate();
        platforms
            .filter(|(index, platform)| self.way_off(*index).is_none() && is_near(platform))
            .map(|(_, platform)| platform.path[0])
            .map(|top| Finding::Trap(Cell::new(cell_of(top.x), cell_of(top.y - 0.5))))
            .collect()
    }
}
