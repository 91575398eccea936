//! One tick of the bot's play.

use foothold_core::Point;
use foothold_core::motion::Input as PlayerInput;
use foothold_core::pilot::{Observation, Progress};
use godot::prelude::*;

use super::diagnosis::{TickReport, cell_of};
use super::error::BotError;
use super::{FootholdBot, Playing};
use crate::actors::FootholdPlayer;
use crate::engine::alive;

/// A body that gets this many tiles across or up in one tick has been put back after a death.
const TELEPORT: f64 = 3.0;
/// How far before a chapter's goal it stops steering for it, in tiles.
const RUN_ON_TILES: f64 = 3.0;

impl FootholdBot {
    /// Presses this tick's buttons. Gives an outcome when the play is over.
    pub(super) fn tick(&mut self) -> Option<Result<(), BotError>> {
        if self.run.as_ref().is_some_and(|run| run.has_arrived) {
            return Some(Ok(()));
        }
        let seconds = self.base().get_physics_process_delta_time();
        // Foothold's player also skips the first tick after time stood still, if it is on a floor.
        // The bot has to skip it too.
        let was_stopped = std::mem::replace(&mut self.was_stopped, seconds == 0.0);
        let stands = |run: &Playing| {
            run.player.is_instance_valid()
                && run.player.is_class("FootholdPlayer")
                && run.player.is_on_floor()
        };
        if seconds == 0.0 || (was_stopped && self.run.as_ref().is_some_and(stands)) {
            return None;
        }
        self.seconds += seconds;
        if self.run.as_ref().is_some_and(Playing::is_set_aside) {
            return self.wait_for_the_level();
        }
        if let Err(message) = self.join() {
            let harm = self.diagnosis.last_harm().filter(|_| self.run.is_some());
            return Some(Err(harm.map_or(message, |harm| BotError::HarmedAndGone { harm })));
        }
        self.play_a_tick(seconds).transpose()
    }

    /// A game may take its level out of the tree for a shop or a battle. A jump goes on from where
    /// it was.
    fn wait_for_the_level(&mut self) -> Option<Result<(), BotError>> {
        let run = self.run.as_ref()?;
        (self.seconds - run.progress_seconds > run.time_limit)
            .then_some(Err(BotError::LevelSetAside))
    }

    /// Chooses and presses the buttons for one tick. Gives Some when the player has arrived.
    fn play_a_tick(&mut self, seconds: f64) -> Result<Option<()>, BotError> {
        let Some(run) = self.run.as_mut() else { return Ok(None) };
        let (body, foes) = run.sensors.observe(&run.player);
        let is_far =
            |last: Point| (last.x - body.position.x).abs().max(last.y - body.position.y) > TELEPORT;
        if run.last_place.replace(body.position).is_some_and(is_far)
            && !run.player.is_class("FootholdPlayer")
        {
            self.deaths += 1;
            self.diagnosis.note_death();
            run.pilot.plan_again();
        }
        let map = self.retiming.map(&run.map, seconds, body.on_floor && body.velocity.y >= 0.0)?;
        run.pilot.set_timing_error(self.timing_error.clamp(0.0, 1.0));
        run.pilot.see_platforms(&map, &run.sensors.platform_tops().unwrap_or_default());
        if !map.level().grid.timed().is_empty() {
            run.pilot.see_timed(run.sensors.timed());
        }
        let mut buttons = run.pilot.input(&map, &body, &foes);
        let width = map.movement().body_size[0];
        if body.on_floor
            && !(buttons.jump || buttons.dash)
            && run.sensors.sees_falling_trap(body.position, width, buttons.direction)
        {
            buttons.direction = 0.0;
        }
        // The level ground at a chapter's end leads on into the next.
        let runs_on = run.goes_on && body.position.x > map.proof().goal().x - RUN_ON_TILES;
        if runs_on && body.on_floor {
            buttons = PlayerInput::toward(1.0);
        }
        run.controls.check_for(buttons)?;
        self.press(buttons);
        if !self.is_playing {
            // An input handler has stopped the bot between two presses, so the later ones must be
            // released.
            self.press(PlayerInput::default());
            return Ok(None);
        }
        self.judge(body, buttons, seconds)
    }

    fn judge(
        &mut self,
        body: Observation,
        buttons: PlayerInput,
        seconds: f64,
    ) -> Result<Option<()>, BotError> {
        let Some(run) = self.run.as_ref().filter(|run| run.player.is_instance_valid()) else {
            return Ok(None);
        };
        let ours = run.player.clone().try_cast::<FootholdPlayer>();
        let tick = TickReport {
            body,
            buttons,
            seconds,
            missed_moves: run.pilot.missed_moves(),
            bottom: run.map.level().grid.height().into(),
            is_dead: ours.is_ok_and(|player| player.bind().is_dead()),
            is_locked_out: run.pilot.progress() == Progress::Arrived
                && run.errand.is_none()
                && run.map.level().boss.is_none()
                && alive(&run.goal).is_some_and(|goal| goal.bind().locked),
            controls: &run.controls,
        };
        let seed = run.map.seed;
        let cell = cell_of(body.position);
        let cause = self.diagnosis.watch(&tick);
        match (run.pilot.progress(), cause) {
            // A player who began at the goal never enters it, so no `goal_reached` comes.
            (Progress::Arrived, _) if body.velocity.x.abs() < 0.01 && run.ends_at_its_goal() => {
                Ok(Some(()))
            }
            (Progress::Lost, _) => Err(BotError::Lost { cell, seed, floor: run.floor_name() }),
            (_, Some(cause)) if self.retiming.has_changed_in_flight => {
                Err(BotError::TimeScaleChanged { cause, seed })
            }
            (_, Some(cause)) => Err(BotError::Stalled { cause, seed }),
            _ if self.seconds - run.progress_seconds > run.time_limit => Err(BotError::OutOfTime {
                cell,
                seed,
                seconds: run.time_limit,
                deaths: self.deaths,
            }),
            _ => Ok(None),
        }
    }
}

impl Playing {
    fn is_set_aside(&self) -> bool {
        let is_there = self.player.is_instance_valid() && self.sensors.map.is_instance_valid();
        // A map that has been replaced is out of the tree too, until it is freed.
        let is_replaced =
            || self.sensors.map.is_queued_for_deletion() || self.player.is_queued_for_deletion();
        is_there
            && !is_replaced()
            && !(self.player.is_inside_tree()
                && self.sensors.map.is_inside_tree()
                && self.player.can_process())
    }

    fn ends_at_its_goal(&self) -> bool {
        !self.goes_on
            && self.errand.is_none()
            && !alive(&self.goal).is_some_and(|goal| goal.bind().locked)
    }

    fn floor_name(&self) -> String {
        let floor =
            self.player.clone().move_and_collide_ex(Vector2::DOWN * 2.0).test_only(true).done();
        let node = floor.and_then(|contact| contact.get_collider()?.try_cast::<Node>().ok());
        node.map_or_else(|| "something".into(), |node| node.get_name().to_string())
    }
}
