//! Gets past enemies by imagining the next seconds, and leaving the route when they end badly.

use super::foresight::Foresight;
use super::route::Follower;
use super::{Foe, Observation};
use crate::blueprint::Blueprint;
use crate::controls::Input;

/// The room kept around an enemy, in tiles: if possible, when it has long been held up, and at the least.
const BERTHS: [f64; 3] = [0.3, 0.15, 0.03];
/// After so many manoeuvres it prefers other ones, since the same choices could lead it round in a circle for ever.
pub(super) const HABIT: usize = 3;
/// How long a future that ends well is trusted, in seconds.
pub(super) const TRUST: f64 = 0.1;
/// Harm that is farther off than this can still be dealt with later, in seconds.
pub(super) const REACTION: f64 = 0.45;
/// How long an imagined future lasts after the longest jump, in seconds.
pub(super) const AFTERMATH: f64 = 0.8;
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
    /// A full hop that first rises straight up, and then a wait until some tick. It gets nearer to a boss without running into it.
    Approach {
        target: f64,
        straight_up: i32,
        ticks: i32,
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
    pub manoeuvre: Option<Manoeuvre>,
    pub tick: i32,
    /// The tick at which to look ahead again.
    pub next_look: i32,
    /// Whether it has backed away from an enemy. Under a low roof it could do so for ever.
    pub is_held_up: bool,
    /// How many manoeuvres it has begun.
    pub count: usize,
    /// How often in a row it has stood still for a moment, to wait for an opening.
    pub waits: usize,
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
            Some(Manoeuvre::Approach { target, straight_up, ticks }) if self.tick <= ticks => {
                let direction =
                    proof.character.motor.steer(body.position.x, body.velocity.x, target, false);
                let steers = self.tick > straight_up && !body.stands();
                Input::toward(if steers { direction } else { 0.0 })
                    .with_jump(self.tick <= holds(map)[2])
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
        let vault = |seconds: f64| Manoeuvre::Vault {
            target: x + ahead * (profile.run_speed * seconds + 5.0),
            run_up: ticks(seconds),
        };
        let mut options = [
            hop(1.0),
            hop(2.0),
            hop(3.5),
            hop(5.0),
            [0.1, 0.2, 0.3].map(vault),
            run(0.0),
            hop(0.0),
            run(-ahead),
            hop(-2.0),
            run(ahead),
        ];
        let is_fighting = foes.iter().any(|foe| foe.is_guard);
        if is_fighting && self.wait_for_an_opening(map, body, foes, horizon, berth) {
            return true;
        }
        if !is_fighting && self.approach_a_boss(map, body, foes, horizon, berth) {
            return true;
        }
        self.waits = 0;
        options.rotate_left(if is_fighting { self.change_of_habit() } else { 0 });
        let mut best = None;
        let mut future = as_before;
        // A slow enemy never comes near enough for the others, and backing away from it again would gain nothing.
        let needs_a_run_up = self.is_held_up && !is_fighting;
        let long_vaults =
            [0.4, 0.5, 0.65, 0.8, 1.0].map(vault).into_iter().filter(|_| needs_a_run_up);
        for manoeuvre in long_vaults.chain(options.into_iter().flatten()) {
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
}

pub(super) fn ticks_of_a_rise(map: &Blueprint) -> f64 {
    map.profile().jump_speed / map.profile().gravity / map.proof().character.motor.dt
}

/// The ticks for which jump is held for a low, a middling and a full hop.
pub(super) fn holds(map: &Blueprint) -> [i32; 3] {
    [0.1, 0.25, 1.0].map(|share| (share * ticks_of_a_rise(map)) as i32 + 3)
}
