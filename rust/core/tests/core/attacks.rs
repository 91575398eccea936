//! What every attack keeps to, wherever the player goes and whenever it stomps.

use foothold_core::gait::Gait;
use foothold_core::{Attack, AttackPhase, Attacker, Clearance, Patrol, Spawn};
use proptest::prelude::*;

use crate::properties::seeded;

const ATTACKS: [Attack; 3] = [Attack::Charge, Attack::Leap, Attack::Volley];

fn patrol(gait: Gait) -> Patrol {
    Patrol { x: 2.0, ends: [-5.0, 5.0], speed: -1.8, gait, clock: 0.0, stunned: 0.0 }
}

/// Where the attacker and its shots are when each tick of its first strike and rest ends.
fn first_strike(mut attacker: Attacker, player: f64) -> Vec<(f64, Attacker)> {
    let mut patrol = patrol(Gait::Steady);
    let tick = |_| {
        attacker.advance(&mut patrol, 1.0 / 60.0, Some(player), |_| false);
        (patrol.x, attacker)
    };
    let ticks = (0..600).map(tick).skip_while(|(_, now)| now.phase != AttackPhase::Strike);
    ticks.take_while(|(_, now)| now.phase != AttackPhase::Patrol).collect()
}

#[test]
fn each_attack_has_a_pattern_of_its_own() {
    let [charge, leap, volley] = ATTACKS.map(|attack| first_strike(Attacker::new(attack), -3.0));
    let highest =
        |ticks: &[(f64, Attacker)]| ticks.iter().map(|(_, now)| now.lift()).fold(0.0, f64::max);
    let fires = |ticks: &[(f64, Attacker)], shot: usize| {
        ticks.iter().any(|(_, now)| now.shots[shot].is_some())
    };
    assert!(
        (charge.last().unwrap().0 + 5.0).abs() < 0.01
            && highest(&charge) == 0.0
            && !fires(&charge, 0)
    );
    assert!(
        (leap.last().unwrap().0 + 3.0).abs() < 0.01 && highest(&leap) > 3.4 && !fires(&leap, 0)
    );
    assert!(volley.last().unwrap().0 == volley[0].0 && fires(&volley, 0) && fires(&volley, 1));
}

#[test]
fn walls_and_ceilings_shorten_an_attack() {
    for attack in ATTACKS {
        let mut attacker = Attacker::new(attack);
        attacker.clearance = Clearance { across: [-2.0, 9.0], up: 1.0 };
        for (x, now) in first_strike(attacker, -4.0) {
            let shots = now.shots.into_iter().flatten().map(|shot| shot.x);
            assert!(shots.chain([x]).all(|x| x >= -2.0 - 1e-9) && now.lift() <= 1.0, "{attack:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_attack_is_shown_first_and_stays_clear_of_safe_places(
        attack in prop::sample::select(&ATTACKS[..]),
        gait in prop::sample::select(&Gait::ALL[..]),
        rate in 20..240,
        // For each second: where the player is seen, and whether it stomps.
        seconds in prop::collection::vec((-10.0..10.0, prop::bool::weighted(0.1)), 30),
    ) {
        let (mut patrol, mut attacker) = (patrol(gait), Attacker::new(attack));
        let (mut shown, mut strikes) = (0, 0);
        for (player, stomps) in seconds {
            if stomps && patrol.stunned <= 0.0 {
                patrol.stunned = 2.0;
            }
            for _ in 0..rate {
                let before = attacker;
                attacker.advance(&mut patrol, 1.0 / f64::from(rate), Some(player), |_| false);
                if attacker.phase == AttackPhase::Strike && before.phase != AttackPhase::Strike {
                    prop_assert!(f64::from(shown) >= 0.79 * f64::from(rate));
                    strikes += 1;
                }
                if before.phase == AttackPhase::WindUp && attacker.phase != AttackPhase::Retreat {
                    prop_assert_eq!(attacker.aim, before.aim);
                }
                shown = if attacker.phase == AttackPhase::WindUp { shown + 1 } else { 0 };
                prop_assert!(patrol.x.abs() <= 5.0 + 1e-9);
                let is_clear = |x: f64| x.abs() + 0.5 < 5.0 + f64::from(Spawn::SAFE_TILES);
                prop_assert!(attacker.shots.iter().flatten().all(|shot| is_clear(shot.x)));
            }
        }
        prop_assert!(strikes >= 2);
    }
}
