//! Tests the fit: plays random moves that the profile was not fitted to, on the real body and on the profile.

use super::dash::dash;
use super::{Studio, TAP};
use crate::abilities::AbilitySet;
use crate::controls::Input;
use crate::dice::{Dice, Stream};
use crate::measure::recording::InputPlan;

/// How many moves of each kind are played.
const JUMPS: usize = 12;
const OF_A_SKILL: usize = 6;
/// A difference is judged as a share of the jump's length or height, but of no fewer tiles than these.
const LEAST_SIZE: [f64; 2] = [3.0, 2.0];
/// The margin is lowered by this much more than was seen.
const RESERVE: f64 = 0.05;
/// No margin makes up for a greater share than this in a jump, or in the move of a skill.
const MOST_FOR_A_JUMP: f64 = 0.3;
const MOST_FOR_A_SKILL: f64 = 0.2;

/// The worst that was seen in some moves.
#[derive(Clone, Copy, Default)]
struct Difference {
    tiles: f64,
    /// Of the size of the move.
    share: f64,
    is_in_height: bool,
}

/// A move, and the tick of its take-off.
type Trial = (InputPlan, usize);

impl Studio {
    pub async fn test_jumps_and_walls(&mut self) {
        let dice = &mut Dice::new(0, Stream::FitTest, 0);
        let jumps = (0..JUMPS).map(|_| self.random_jump(dice)).collect();
        let difference = self.play(jumps, 1.0).await;
        if difference.share > MOST_FOR_A_JUMP {
            self.notes.push(format!(
                "The guarantee does not hold for this character. In a jump it was {}, which no margin makes up for. \
                 Its script may have a rule that no field describes, or may use chance.",
                difference.describe()
            ));
        }
        self.lower_the_margin("a jump", difference);
        if self.movement.abilities().has(AbilitySet::WALL_JUMP) {
            let kicks = (0..OF_A_SKILL).map(|_| self.random_wall_jump(dice)).collect();
            self.test_skill(AbilitySet::WALL_JUMP, "a wall jump", kicks, 1.0).await;
        }
    }

    pub async fn test_dash_and_sprint(&mut self) {
        let dice = &mut Dice::new(0, Stream::FitTest, 1);
        let abilities = self.movement.abilities();
        let added = self.movement.added.clone();
        if abilities.has(AbilitySet::DASH) {
            let dashes = (0..OF_A_SKILL).map(|_| self.random_dash(dice)).collect();
            let longer = 1.0 + added.dash_speed * added.dash_time / self.movement.max_distance();
            self.test_skill(AbilitySet::DASH, "a dash", dashes, longer).await;
        }
        if abilities.has(AbilitySet::SPRINT) {
            let sprint = |_| {
                let (plan, takeoff) = self.random_jump(dice);
                (plan.sprinting(), takeoff)
            };
            let sprints = (0..OF_A_SKILL).map(sprint).collect();
            let longer = added.sprint_speed / self.movement.run_speed;
            self.test_skill(AbilitySet::SPRINT, "a sprint's jump", sprints, longer).await;
        }
    }

    /// Its moves are `longer` than a jump by that factor.
    async fn test_skill(&mut self, skill: AbilitySet, name: &str, trials: Vec<Trial>, longer: f64) {
        let difference = self.play(trials, longer).await;
        if difference.share <= MOST_FOR_A_SKILL {
            return self.lower_the_margin(name, difference);
        }
        let demanded = &mut self.movement.added.demanded_abilities;
        *demanded = demanded.without(skill);
        self.notes.push(format!(
            "In {name} it was {}. So that is left out of demanded_abilities, and no route needs it. \
             The guarantee does not hold once a player makes that move, since it may lead to a dead end that the proof does not know of. \
             Give the player a way to restart, or make the move follow the profile's fields.",
            difference.describe()
        ));
    }

    fn lower_the_margin(&mut self, name: &str, difference: Difference) {
        let margin = &mut self.movement.base.safety_margin;
        if difference.share > 1.0 - *margin {
            *margin = (((1.0 - difference.share - RESERVE) * 100.0).floor() / 100.0).max(0.5);
            self.notes.push(format!(
                "In {name} it was {}, so safety_margin is lowered to {margin}.",
                difference.describe()
            ));
        }
    }

    async fn play(&mut self, trials: Vec<Trial>, longer: f64) -> Difference {
        let size = [self.movement.max_distance() * longer, self.movement.max_height()];
        // The profile is handed back with its numbers rounded, so that is the one to test.
        let movement = self.movement.settled();
        let mut worst = Difference::default();
        for (plan, takeoff) in trials {
            let recordings = self.record([plan]).await;
            let apart = recordings[0].largest_difference(&movement, takeoff, 0.5);
            for axis in 0..2 {
                let tiles = apart[axis];
                let share = tiles / size[axis].max(LEAST_SIZE[axis]);
                self.largest_difference = self.largest_difference.max(tiles);
                if share > worst.share {
                    worst = Difference { tiles, share, is_in_height: axis == 1 };
                }
            }
        }
        worst
    }

    /// After any run-up, of any height, with any of its air jumps.
    fn random_jump(&self, dice: &mut Dice) -> Trial {
        let rising = self.rising_ticks();
        let run_up = dice.index(self.speeding_ticks() + 1) * usize::from(dice.chance(0.8));
        let plan = InputPlan::default().toward(1.0, run_up).jump(1.0, 1);
        let hold = if dice.chance(0.5) { rising } else { TAP + dice.index(rising) };
        let mut plan = self.steered(plan, dice, true, hold);
        for _ in 0..dice.between(0, self.movement.air_jumps as i32) {
            let pause = 2 + dice.index(rising / 2);
            plan = self.steered(plan, dice, false, pause);
            plan = self.steered(plan, dice, true, rising);
        }
        (self.steered(plan, dice, false, self.ticks(self.movement.air_time())), run_up)
    }

    fn random_wall_jump(&self, dice: &mut Dice) -> Trial {
        let sliding = self.to_the_wall().toward(1.0, dice.index(self.ticks(0.15)));
        let press = sliding.ticks();
        let rising = self.rising_ticks();
        let direction = [1.0, 0.0, -1.0][dice.index(3)];
        // The press comes with the wall's direction held, as in every route. What a change of direction
        // in that very tick does depends on the order of a script's lines.
        let kick = sliding.jump(1.0, 1).jump(direction, rising);
        (kick.toward(direction, rising / 2), press)
    }

    fn random_dash(&self, dice: &mut Dice) -> Trial {
        let added = &self.movement.added;
        let up = added.dashes_eight_ways && dice.chance(0.3);
        let aimed = Input { up, ..Input::toward(1.0) };
        let start = self.before_a_dash().hold(aimed, 1 + dice.index(self.ticks(0.15)));
        let press = start.ticks();
        let plan =
            if up { start.hold(Input { dash: true, ..aimed }, TAP) } else { dash(start, 1.0) };
        let plan = plan.hold(aimed, self.ticks(added.dash_time));
        (self.steered(plan, dice, false, self.ticks(self.movement.air_time())), press)
    }

    /// Adds ticks in which the direction changes now and then, as in a flight to a ledge.
    fn steered(&self, mut plan: InputPlan, dice: &mut Dice, jump: bool, ticks: usize) -> InputPlan {
        let end = plan.ticks() + ticks;
        while plan.ticks() < end {
            let direction = [1.0, 1.0, 1.0, 0.0, -1.0][dice.index(5)];
            let stretch = self.ticks(0.1 + 0.3 * dice.share()).min(end - plan.ticks());
            plan = plan.hold(Input::toward(direction).with_jump(jump), stretch);
        }
        plan
    }
}

impl Difference {
    fn describe(self) -> String {
        let Self { tiles, share, is_in_height } = self;
        let (way, size) = if is_in_height {
            ("above or below", "height")
        } else {
            ("ahead of or behind", "length")
        };
        format!(
            "{tiles:.2} tiles {way} its profile, which is {:.0}% of the move's {size}",
            share * 100.0
        )
    }
}
