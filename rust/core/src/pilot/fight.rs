//! Attacks the enemies that have to be defeated: a boss, or the guards of a room.

use super::dodge::{AFTERMATH, Dodger, HABIT, Manoeuvre, REACTION, TRUST, holds, ticks_of_a_rise};
use super::{Foe, Observation, Threat};
use crate::blueprint::Blueprint;

/// The room kept around an enemy that it jumps onto, in tiles.
const ATTACK_BERTH: f64 = 0.25;
/// How many moments it waits for an opening in one place.
const PATIENCE: usize = 50;
/// From how far beside its patrol, and how far above its head, a boss is attacked, in tiles.
const BOSS_RANGE: f64 = 5.0;
const PERCH: f64 = 3.0;

impl Dodger {
    /// Begins a jump onto a boss, or an enemy that holds it up, if one would hit and end well.
    pub(super) fn pounce(&mut self, map: &Blueprint, body: &Observation, foes: &[Foe]) -> bool {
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

    /// Stands still for a moment, if that is safe. Running away never ends a fight.
    pub(super) fn wait_for_an_opening(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        foes: &[Foe],
        horizon: i32,
        berth: f64,
    ) -> bool {
        if self.waits >= PATIENCE {
            return false;
        }
        let ticks = |seconds: f64| (seconds / map.proof().character.motor.dt) as i32;
        let stand = |ticks: i32| Some(Manoeuvre::Run { direction: 0.0, ticks });
        let mut player = self.clone();
        player.begin(stand(horizon));
        let future = player.imagine(map, body, foes, horizon, berth);
        let is_safe = future.last_chance > ticks(REACTION + TRUST);
        if is_safe {
            self.manoeuvre = stand(ticks(TRUST));
            self.tick = 0;
            self.next_look = ticks(TRUST);
            self.follower.plan_again();
            self.waits += 1;
        }
        is_safe
    }

    /// Hops toward a boss that is out of reach, once putting that off has not helped. A leaping boss
    /// meets each slow jump over the spikes by the gate, unless that stops short of its patrol.
    pub(super) fn approach_a_boss(
        &mut self,
        map: &Blueprint,
        body: &Observation,
        foes: &[Foe],
        horizon: i32,
        berth: f64,
    ) -> bool {
        const DISTANCES: [f64; 5] = [3.5, 3.0, 4.0, 2.5, 2.0];
        let x = body.position.x;
        let is_out_of_reach =
            |boss: &&Threat| boss.is_boss && !(boss.patrol[0]..boss.patrol[1]).contains(&x);
        let boss = foes.iter().map(|foe| &foe.threat).find(is_out_of_reach);
        let Some(boss) = boss.filter(|_| self.count > HABIT) else { return false };
        let heading = (boss.position.x - x).signum();
        let hops = DISTANCES.into_iter().flat_map(|distance| {
            let target = x + heading * distance;
            [0.0, 0.15, 0.3].map(|share| Manoeuvre::Approach {
                target,
                straight_up: (share * ticks_of_a_rise(map)) as i32,
                ticks: horizon,
            })
        });
        for hop in hops {
            let mut player = self.clone();
            player.begin(Some(hop));
            let future = player.clone().imagine(map, body, foes, horizon, berth);
            if future.survived == horizon && (future.last_x - x) * heading > 1.0 {
                *self = player;
                return true;
            }
        }
        false
    }

    /// Which kind of manoeuvre to try first. It changes as a fight drags on.
    pub(super) fn change_of_habit(&self) -> usize {
        /// Each change skips so many kinds, since neighbouring ones are much alike.
        const SKIPPED: usize = 5;
        /// Any but the last may come first. That one runs at the enemy.
        const FIRST_CHOICES: usize = 9;
        SKIPPED * (self.count / HABIT) % FIRST_CHOICES
    }
}
