//! An enemy as a player sees it, and where it will be.

use crate::blueprint::Blueprint;
use crate::movers::Patrol;
use crate::movers::gait::Gait;
use crate::terrain::Point;

/// Something that hurts. Lengths are in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    /// The middle of its feet.
    pub position: Point,
    /// Its width and height.
    pub size: [f64; 2],
    /// Its horizontal speed, before its gait's pace.
    pub speed: f64,
    /// Its rhythm.
    pub gait: Gait,
    /// The seconds that it has moved for.
    pub clock: f64,
    /// The least and greatest `x`, at which it turns.
    pub patrol: [f64; 2],
    /// Whether landing on it defeats or stuns it.
    pub can_be_stomped: bool,
    /// The seconds for which it still stands harmless after a stomp.
    pub stunned: f64,
    /// The stomps that it takes to defeat it.
    pub hit_points: i32,
    /// Whether the goal is shut until it is gone.
    pub is_boss: bool,
}

impl Threat {
    /// How long an enemy that lives through a stomp is stunned, in seconds.
    pub const STUN_SECONDS: f64 = 2.0;

    /// [`advance`](Self::advance) for one that follows the slopes of a map.
    pub(super) fn advance_in(&mut self, map: &Blueprint, seconds: f64) {
        let before = self.position;
        self.advance(seconds);
        let ledges = &map.proof().ledges;
        if let Some(ledge) = (!ledges.is_plain).then(|| ledges.under_feet(before, 0.5)).flatten() {
            let [from, to] = [before.x, self.position.x].map(|x| ledges.y_at(&ledges[ledge], x));
            self.position.y += to - from;
        }
    }

    /// Moves it on by a tick of `seconds`.
    pub fn advance(&mut self, seconds: f64) {
        let mut patrol = self.as_patrol();
        let floor = self.position.y + patrol.lift();
        patrol.advance(seconds, |_| false);
        self.follow(&patrol, floor);
    }

    pub(super) fn as_patrol(&self) -> Patrol {
        let Self { position, patrol, speed, gait, clock, stunned, .. } = *self;
        Patrol { x: position.x, ends: patrol, speed, gait, clock, stunned }
    }

    /// Takes the state of a patrol whose gait lifts it from the height `floor`.
    pub(super) fn follow(&mut self, patrol: &Patrol, floor: f64) {
        self.position = Point::new(patrol.x, floor - patrol.lift());
        self.speed = patrol.speed;
        self.clock = patrol.clock;
        self.stunned = patrol.stunned;
    }
}
