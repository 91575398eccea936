//! Gets past enemies by imagining the next seconds, and leaving the route when they end badly.

use super::riding::Rider;
use super::route::Follower;
use super::{Body, Foe, Observation, Threat};
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::movers::Shot;
use crate::terrain::Point;

/// The room kept around an enemy, in tiles: if possible, when it has long been held up, and at the least.
const BERTHS: [f64; 3] = [0.3, 0.15, 0.03];
/// The same around one that it jumps onto.
const ATTACK_BERTH: f64 = 0.25;
/// A body needs so many seconds to get out of harm's way.
const ESCAPE: f64 = 0.2;
/// After so many manoeuvres it prefers other ones, since the same choices could lead it round in a circle for ever.
const HABIT: usize = 3;
/// How many moments it waits for an opening in one place.
const PATIENCE: usize = 50;
/// How long a future that ends well is trusted, in seconds.
const TRUST: f64 = 0.1;
/// Harm that is farther off than this can still be dealt with later, in seconds.
const REACTION: f64 = 0.45;
/// How long an imagined future lasts after the longest jump, in seconds.
const AFTERMATH: f64 = 0.8;
/// From how far beside its patrol, and how far above its head, a boss is attacked, in tiles.
const BOSS_RANGE: f64 = 5.0;
const PERCH: f64 = 3.0;
/// A future in which the body gets no farther than this does not tell which way the route goes, in tiles.
const LEAST_HEADWAY: f64 = 0.1;

/// A short time off the route.
#[derive(Clone, Copy, Debug)]
pub(super) enum Manoeuvre {
    Hop {
        target: f64,
        hold: i32,
    },
    /// A full hop after a run of some ticks. A short jump clears an enemy only from close by.
    Vault {
        target: f64,
        run_up: i32,
    },
    /// A jump with every air jump, which rises straight up for some ticks. It gets above an enemy that is higher up.
    Leap {
        target: f64,
        straight_up: i32,
    },
    Run {
        direction: f64,
        ticks: i32,
    },
}

/// Follows the route, except during a manoeuvre.
#[derive(Clone, Debug, Default)]
pub(super) struct Dodger {
    pub follower: Follower,
    manoeuvre: Option<Manoeuvre>,
    tick: i32,
    /// The tick at which to look ahead again.
    next_look: i32,
    /// Whether it has backed away from an enemy. Under a low roof it could do so for ever.
    is_held_up: bool,
    /// How many manoeuvres it has begun.
    count: usize,
    /// How often in a row it has stood still for a moment, to wait for an opening.
    waits: usize,
}

impl Dodger {
    pub fn begin(&mut self, manoeuvre: Option<Manoeuvre>) {
        self.manoeuvre = manoeuvre;
        self.count = if manoeuvre.is_some() { self.count + 1 } else { 0 };
        self.tick = 0;
        self.next_look = 0;
        self.follower.plan_again();
    }

    pub fn input(&mut self, map: &Blueprint, body: &Observation) -> Input {
        let proof = map.proof();
        self.tick += 1;
        let input = match self.manoeuvre {
            Some(Manoeuvre::Hop { target, hold }) if self.tick == 1 || !body.stands() => {
                let direction =
                    proof.character.motor.steer(body.position.x, body.velocity.x, target, false);
                Input::toward(direction).with_jump(self.tick <= hold)
            }
            Some(Manoeuvre::Vault { target, run_up })
                if self.tick <= run_up + 1 || !body.stands() =>
            {
                let direction =
                    proof.character.motor.steer(body.position.x, body.velocity.x, target, false);
                Input::toward(direction).with_jump(self.tick > run_up)
            }
            Some(Manoeuvre::Leap { target, straight_up }) if self.tick == 1 || !body.stands() => {
                let steered =
                    proof.character.motor.steer(body.position.x, body.velocity.x, target, false);
                let jumps_left = f64::from(self.tick)
                    < (map.profile().air_jumps as f64 + 0.5) * ticks_of_a_rise(map);
                let jump = body.velocity.y < 0.0 || (jumps_left && !self.follower.jump_held);
                Input::toward(if self.tick > straight_up { steered } else { 0.0 }).with_jump(jump)
            }
            Some(Manoeuvre::Run { direction, ticks }) if self.tick <= ticks => {
                Input::toward(direction)
            }
            _ => {
                self.manoeuvre = None;
                return self.follower.input(map, body);
            }
        };
        self.follower.jump_held = input.jump;
        input
    }

    /// Begins a manoeuvre if going on as before would soon hurt.
    pub fn look_ahead(&mut self, map: &Blueprint, body: &Observation, foes: &[Foe]) {
        if self.tick >= self.next_look && !self.pounce(map, body, foes) {
            for berth in BERTHS.into_iter().skip(usize::from(self.count > 2 * HABIT)) {
                if self.find_safe_way(map, body, foes, berth) {
                    break;
                }
            }
        }
    }

    /// Begins a jump onto a boss, or an enemy that holds it up, if one would hit and end well.
    fn pounce(&mut self, map: &Blueprint, body: &Observation, foes: &[Foe]) -> bool {
        let distance = |threat: &Threat| (threat.position.x - body.position.x).abs();
        let is_prey = |threat: &&Threat| {
            (threat.is_boss || (self.is_held_up && threat.can_be_stomped)) && threat.stunned <= 0.0
        };
        let is_on_its_floor = |prey: &&Threat| {
            // A boss may hover or stand on a platform, and the body may be on a perch above it.
            let (heights, beside) = if prey.is_boss {
                (-prey.size[1] - PERCH..map.profile().max_height(), BOSS_RANGE)
            } else {
                (-1.0..1.0, 3.0)
            };
            heights.contains(&(body.position.y - prey.position.y))
                && (prey.patrol[0] - beside..prey.patrol[1] + beside).contains(&body.position.x)
        };
        let nearest = foes
            .iter()
            .map(|foe| &foe.threat)
            .filter(is_prey)
            .filter(is_on_its_floor)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(prey) = nearest else { return false };
        let profile = map.profile();
        let dt = map.proof().character.motor.dt;
        let is_near = distance(prey) <= profile.max_distance();
        let leads =
            [0.0, 1.0, 2.0, -1.0, 3.0].map(|lead| prey.position.x + lead * prey.speed.signum());
        let hops = leads
            .into_iter()
            .flat_map(|target| holds(map).map(|hold| Manoeuvre::Hop { target, hold }));
        // A boss that keeps its distance has to be run at.
        let run_ups = [0.7, 0.5, 0.3, 0.1].map(|share| {
            ((distance(prey) - share * profile.max_distance()) / profile.run_speed / dt) as i32
        });
        let vaults = run_ups
            .into_iter()
            .filter(|run_up| prey.is_boss && *run_up > 0)
            .map(|run_up| Manoeuvre::Vault { target: prey.position.x, run_up });
        let is_higher_up = prey.is_boss && body.position.y - prey.position.y > 1.0;
        let rise = (1 + profile.air_jumps) as f64 * ticks_of_a_rise(map);
        let leaps = leads.into_iter().filter(|_| is_higher_up).flat_map(|target| {
            [0.0, 0.35, 0.7]
                .map(|share| Manoeuvre::Leap { target, straight_up: (share * rise) as i32 })
        });
        for attack in hops.chain(leaps).filter(|_| is_near).chain(vaults) {
            let run_up = if let Manoeuvre::Vault { run_up, .. } = attack { run_up } else { 0 };
            let horizon = run_up + ((profile.air_time() + AFTERMATH) / dt) as i32;
            let mut player = self.clone();
            player.begin(Some(attack));
            let future = player.clone().imagine(map, body, foes, horizon, ATTACK_BERTH);
            if future.hits && future.survived == horizon {
                *self = Self { is_held_up: false, ..player };
                return true;
            }
        }
        false
    }

    /// Tells whether it found one. If not, it takes the way that lasts longest.
    fn find_safe_way(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        foes: &[Foe],
        berth: f64,
    ) -> bool {
        let profile = map.profile();
        let dt = map.proof().character.motor.dt;
        let ticks = |seconds: f64| (seconds / dt) as i32;
        let horizon = ticks(profile.air_time() + AFTERMATH);
        let as_before = self.clone().imagine(map, body, foes, horizon, berth);
        let can_go_on =
            |future: &Foresight| future.survived == horizon || future.last_chance > ticks(REACTION);
        if can_go_on(&as_before) {
            self.next_look = self.tick + ticks(TRUST);
            return true;
        }
        let x = body.position.x;
        // In a tower the route often leads away from the goal's column.
        let is_going_somewhere = (as_before.last_x - x).abs() > LEAST_HEADWAY;
        let ahead =
            (if is_going_somewhere { as_before.last_x } else { map.proof().goal().x } - x).signum();
        let holds = holds(map);
        let hop =
            |distance: f64| holds.map(|hold| Manoeuvre::Hop { target: x + ahead * distance, hold });
        let run = |direction: f64| {
            [0.15, 0.4, 0.8].map(|seconds| Manoeuvre::Run { direction, ticks: ticks(seconds) })
        };
        let vault = [0.1, 0.2, 0.3].map(|seconds| Manoeuvre::Vault {
            target: x + ahead * (profile.run_speed * seconds + 5.0),
            run_up: ticks(seconds),
        });
        let mut options = [
            hop(1.0),
            hop(2.0),
            hop(3.5),
            hop(5.0),
            vault,
            run(0.0),
            hop(0.0),
            run(-ahead),
            hop(-2.0),
            run(ahead),
        ];
        // A real boss comes after the player, so only the ordinary enemies of a room have to be hunted down.
        let is_hunted = |foe: &Foe| {
            foe.threat.is_boss
                && foe.attacker.is_none()
                && foe.threat.hit_points == 1
                && foe.threat.size[1] < 2.0
        };
        let is_fighting = foes.iter().any(is_hunted);
        // Running away never ends a fight, so it mostly waits for an opening where it can.
        if is_fighting && self.waits < PATIENCE {
            let stand = |ticks: i32| Some(Manoeuvre::Run { direction: 0.0, ticks });
            let mut player = self.clone();
            player.begin(stand(horizon));
            if player.imagine(map, body, foes, horizon, berth).last_chance > ticks(REACTION + TRUST)
            {
                (self.manoeuvre, self.tick, self.next_look) =
                    (stand(ticks(TRUST)), 0, ticks(TRUST));
                self.follower.plan_again();
                self.waits += 1;
                return true;
            }
        }
        self.waits = 0;
        options.rotate_left(if is_fighting { 5 * (self.count / HABIT) % 9 } else { 0 });
        let mut best = None;
        let mut future = as_before;
        for manoeuvre in options.into_iter().flatten() {
            let mut player = self.clone();
            player.begin(Some(manoeuvre));
            player.is_held_up |=
                matches!(manoeuvre, Manoeuvre::Run { direction, .. } if direction == -ahead);
            let imagined = player.clone().imagine(map, body, foes, horizon, berth);
            if imagined.survived > future.survived {
                best = Some(player);
                future = imagined;
            }
            if future.survived == horizon {
                break;
            }
        }
        if let Some(player) = best {
            *self = player;
        }
        can_go_on(&future)
    }

    fn imagine(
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

fn ticks_of_a_rise(map: &Blueprint) -> f64 {
    map.profile().jump_speed / map.profile().gravity / map.proof().character.motor.dt
}

/// The ticks for which jump is held for a low, a middling and a full hop.
fn holds(map: &Blueprint) -> [i32; 3] {
    [0.1, 0.25, 1.0].map(|share| (share * ticks_of_a_rise(map)) as i32 + 3)
}

struct Foresight {
    /// The ticks until the body is hurt.
    survived: i32,
    /// The last tick before that in which it stands, and still has time to do something else.
    last_chance: i32,
    /// Where the body is when the future ends.
    last_x: f64,
    /// Whether it lands on an enemy.
    hits: bool,
}
