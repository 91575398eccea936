//! Makes take-offs early or late, as a person's are.

use super::Observation;
use super::dodge::Player;
use super::rehearsal::Body;
use crate::blueprint::Blueprint;
use crate::dice::cell_roll;
use crate::grid::Point;
use crate::motion::Buttons;

#[derive(Clone, Debug, Default)]
pub(super) struct Mistiming {
    /// The most that a take-off is off by, in seconds.
    pub seconds: f64,
    /// How many take-offs there have been.
    count: i32,
    /// For a late one, what is held meanwhile, the ticks that are left, and the player as it takes off.
    waiting: Option<(Buttons, i32, Player)>,
}

impl Mistiming {
    pub fn forget(&mut self) {
        self.waiting = None;
    }

    pub fn buttons(&mut self, player: &mut Player, map: &Blueprint, body: &Observation) -> Buttons {
        let proof = map.proof();
        // 33 ms counts as two ticks of 60 a second.
        let most = (self.seconds / proof.character.motor.dt + 0.05) as i32;
        if let Some((held, left, leaving)) = self.waiting.take() {
            if left > 1 {
                self.waiting = Some((held, left - 1, leaving));
                return held;
            }
            *player = leaving;
            return player.follower.take_off_now(proof, body);
        }
        if most == 0 || !body.stands() {
            return player.buttons(proof, body);
        }
        let error = (cell_roll(map.seed, self.count, -2) * f64::from(2 * most + 1)) as i32 - most;
        if let Some(leaving) = takes_off_within(player, map, body, -error) {
            (*player, self.count) = (leaving, self.count + 1);
            return player.follower.take_off_now(proof, body);
        }
        let buttons = player.buttons(proof, body);
        if !player.follower.has_just_taken_off() {
            return buttons;
        }
        self.count += 1;
        let held = Buttons { direction: buttons.direction, ..Buttons::default() };
        self.waiting = (error > 0).then(|| (held, error, player.clone()));
        if error > 0 { held } else { buttons }
    }
}

/// The player at its take-off, if that comes in one of the next `ticks` after this one.
fn takes_off_within(
    player: &Player,
    map: &Blueprint,
    seen: &Observation,
    ticks: i32,
) -> Option<Player> {
    if ticks <= 0 || player.follower.jump_held {
        return None;
    }
    let mut player = player.clone();
    let mut body =
        Body::standing(Point::new(seen.position.x, seen.position.y.round()), seen.velocity.x);
    for _ in 0..=ticks {
        let buttons = player.buttons(map.proof(), &body.seen());
        if player.follower.has_just_taken_off() {
            return Some(player);
        } else if body.tick(map, buttons) || !body.on_floor {
            break;
        }
    }
    None
}
