//! A threat together with its attacks, which the released [`Threat`] has no field for.

use super::Threat;
use crate::blueprint::Blueprint;
use crate::movers::{Attacker, EnemyBounds, Shot};
use crate::terrain::Point;

/// An enemy as a player sees it.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    /// Its body and its patrol.
    pub threat: Threat,
    /// What a player who knows its pattern can tell of its attacks.
    pub attacker: Option<Attacker>,
    /// Its size and pace, if those are known. Only then can a proven way lead past it.
    pub bounds: Option<EnemyBounds>,
    /// Whether it has to be defeated, and is no boss. A boss comes after the player, but a guard has to be hunted down.
    pub is_guard: bool,
}

impl From<Threat> for Foe {
    fn from(threat: Threat) -> Self {
        Self { threat, attacker: None, bounds: None, is_guard: false }
    }
}

impl Foe {
    /// Moves it on by a tick of `seconds`, in which the player's feet are at `player`.
    pub fn advance(&mut self, map: &Blueprint, seconds: f64, player: Point) {
        let Self { threat, attacker: Some(attacker), .. } = self else {
            return self.threat.advance_in(map, seconds);
        };
        let mut patrol = threat.as_patrol();
        let floor = threat.position.y + patrol.lift() + attacker.lift();
        let target = Attacker::sees(&patrol, player.x, floor - player.y).then_some(player.x);
        attacker.advance(&mut patrol, seconds, target, |_| false);
        threat.follow(&patrol, floor - attacker.lift());
    }

    /// The middle of the underside of each of its shots.
    pub fn shots(&self) -> impl Iterator<Item = Point> {
        let y = self.threat.position.y - Shot::LIFT;
        let shots = self.attacker.iter().flat_map(|attacker| attacker.shots).flatten();
        shots.map(move |shot| Point::new(shot.x, y))
    }
}
