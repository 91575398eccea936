//! Makes presses early or late, as a person's are.

use super::dodge::Dodger;
use super::{Body, Observation};
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::proof::PressError;

#[derive(Clone, Debug, Default)]
pub(super) struct Mistiming {
    /// The most that a press is off by, in seconds.
    pub seconds: f64,
    /// How many take-offs there have been.
    count: i32,
    waiting: Option<LateTakeoff>,
}

#[derive(Clone, Debug)]
struct LateTakeoff {
    /// What is held until it comes.
    held: Input,
    ticks_left: i32,
    /// The player as it takes off.
    leaving: Dodger,
}

impl Mistiming {
    pub fn forget(&mut self) {
        self.waiting = None;
    }

    pub fn input(&mut self, player: &mut Dodger, map: &Blueprint, body: &Observation) -> Input {
        let proof = map.proof();
        // 33 ms counts as two ticks of 60 a second.
        let most = (self.seconds / proof.character.motor.dt + 0.05) as i32;
        let press_error = PressError { seed: map.seed, move_number: self.count, most_ticks: most };
        player.follower.press_error = press_error;
        if let Some(late) = self.waiting.take() {
            if late.ticks_left > 1 {
                let held = late.held;
                self.waiting = Some(LateTakeoff { ticks_left: late.ticks_left - 1, ..late });
                return held;
            }
            *player = late.leaving;
            return player.follower.take_off_now(map, body);
        }
        if most == 0 || !body.stands() {
            return player.input(map, body);
        }
        let error = press_error.of(0);
        if let Some(leaving) = takes_off_within(player, map, body, -error) {
            *player = leaving;
            self.count += 1;
            return player.follower.take_off_now(map, body);
        }
        let input = player.input(map, body);
        if !player.follower.has_just_taken_off() {
            return input;
        }
        self.count += 1;
        let held = Input { sprint: input.sprint, ..Input::toward(input.direction) };
        self.waiting =
            (error > 0).then(|| LateTakeoff { held, ticks_left: error, leaving: player.clone() });
        if error > 0 { held } else { input }
    }
}

/// The player at its take-off, if that comes in one of the next `ticks` after this one.
fn takes_off_within(
    player: &Dodger,
    map: &Blueprint,
    seen: &Observation,
    ticks: i32,
) -> Option<Dodger> {
    if ticks <= 0 || player.follower.jump_held {
        return None;
    }
    let mut player = player.clone();
    let mut body = Body::standing_as(map, seen);
    for _ in 0..=ticks {
        let input = player.input(map, &body.seen());
        if player.follower.has_just_taken_off() {
            return Some(player);
        } else if body.tick(map, input) || !body.on_floor {
            break;
        }
    }
    None
}
