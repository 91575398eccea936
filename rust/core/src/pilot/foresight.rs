//! Imagines the next seconds among enemies.

use super::dodge::Dodger;
use super::riding::Rider;
use super::{Body, Foe, Observation, Threat};
use crate::blueprint::Blueprint;
use crate::movers::Shot;
use crate::terrain::Point;

/// A body needs so many seconds to get out of harm's way.
const ESCAPE: f64 = 0.2;

pub(super) struct Foresight {
    /// The ticks until the body is hurt.
    pub survived: i32,
    /// The last tick before that in which it stands, and still has time to do something else.
    pub last_chance: i32,
    /// Where the body is when the future ends.
    pub last_x: f64,
    /// Whether it lands on an enemy.
    pub hits: bool,
}

impl Dodger {
    /// What comes of going on for `horizon` ticks, if the body must keep `berth` tiles from every enemy.
    pub(super) fn imagine(
        mut self,
        map: &Blueprint,
        seen: &Observation,
        foes: &[Foe],
        horizon: i32,
        berth: f64,
    ) -> Foresight {
        let motor = &map.proof().character.motor;
        let [width, height] = map.profile().body_size;
        let mut body = Body::standing_as(map, seen);
        body.motion.jump_was_held = self.follower.jump_held;
        // The imagined body can't stand on a platform, so it is left to wait for one.
        self.follower.rider = Rider::default();
        let mut foes = foes.to_vec();
        let mut ticks_on_a_floor = Vec::new();
        let mut hits = false;
        for tick in 0..horizon {
            ticks_on_a_floor.extend(body.on_floor.then_some(tick));
            let before = body.at;
            let mut is_hurt = body.tick(map, self.input(map, &body.seen()));
            foes.retain_mut(|foe| {
                foe.advance(map, motor.dt, body.at);
                let touches = |shot: Point| {
                    (shot.x - body.at.x).abs() < (width + Shot::SIZE) / 2.0 + berth
                        && body.at.y > shot.y - Shot::SIZE - berth
                        && body.at.y - height < shot.y + berth
                };
                is_hurt |= foe.shots().any(touches);
                let threat = &mut foe.threat;
                if threat.stunned > 0.0 {
                    return true;
                }
                let top = threat.position.y - threat.size[1];
                let across = (threat.position.x - body.at.x).abs();
                let reach = (width + threat.size[0]) / 2.0;
                let stomps = threat.can_be_stomped
                    && across < reach - berth
                    && before.y <= top
                    && body.at.y > top;
                if stomps {
                    motor.bounce(&mut body.motion);
                    threat.hit_points -= 1;
                    threat.stunned = Threat::STUN_SECONDS;
                    hits = true;
                }
                is_hurt |= !stomps
                    && across < reach + berth
                    && body.at.y > top
                    && body.at.y - height < threat.position.y + berth;
                threat.hit_points > 0
            });
            if is_hurt {
                let latest = tick - (ESCAPE / motor.dt) as i32;
                let last_chance =
                    ticks_on_a_floor.into_iter().rfind(|tick| *tick <= latest).unwrap_or(0);
                return Foresight { survived: tick, last_chance, last_x: body.at.x, hits };
            }
        }
        Foresight { survived: horizon, last_chance: horizon, last_x: body.at.x, hits }
    }
}
