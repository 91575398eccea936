//! Finds the map and the player that the bot is to play.

use std::sync::Arc;

use foothold_core::pilot::Pilot;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::diagnosis::Diagnosis;
use super::error::BotError;
use super::retiming::Retiming;
use super::sensors::Sensors;
use super::{FixedCourse, FootholdBot, Playing};
use crate::actors::controls::Controls;
use crate::actors::{FootholdBossArena, FootholdGoal, FootholdPlayer};
use crate::applier::build::{ARENA, GOAL};
use crate::scenes::measure::body_of;
use crate::streamer::{FootholdStreamer, StreamedChapter};

/// The default time limit is this many times the route's own time, plus `EXTRA_SECONDS`.
const TIME_FACTOR: f64 = 4.0;
const EXTRA_SECONDS: f64 = 30.0;

impl FootholdBot {
    pub(super) fn play_if_new(&mut self) {
        if let Some(streamer) = self.get_streamer().filter(|streamer| streamer.bind().is_running())
        {
            let is_new =
                self.autoplayed.replace(streamer.instance_id()) != Some(streamer.instance_id());
            if is_new {
                self.play();
            }
            return;
        }
        let map = self
            .get_dungeon()
            .map_or_else(|| self.get_applier(), |dungeon| dungeon.bind().get_applier())
            .and_then(|applier| applier.bind().get_player().and(applier.bind().made()));
        if map.is_some_and(|map| self.autoplayed != Some(map.instance_id())) {
            self.play();
        }
    }

    /// Takes up the applier's present map and player, unless it has them already.
    pub(super) fn join(&mut self) -> Result<(), BotError> {
        let dungeons_applier = self.get_dungeon().and_then(|dungeon| dungeon.bind().get_applier());
        let builder: Option<Gd<Node>> = dungeons_applier
            .map(Gd::upcast)
            .or(self.get_streamer().map(Gd::upcast))
            .or(self.get_applier().map(Gd::upcast));
        if let Some(builder) = &builder {
            // The level may still be added later in the frame in which `play()` is called.
            if !builder.is_inside_tree() {
                let absent = BotError::LevelOutsideTree { class: builder.get_class().to_string() };
                return if self.seconds == 0.0 { Ok(()) } else { Err(absent) };
            }
            self.listen(builder.clone(), "hazard_touched", "_on_hazard_touched");
        }
        if let Some(dungeon) = self.get_dungeon() {
            return self.join_dungeon(dungeon);
        } else if let Some(streamer) = self.get_streamer() {
            return self.join_run(streamer);
        }
        if let Some(course) = self.course.clone() {
            let is_there = course.player.is_instance_valid() && course.frame.is_instance_valid();
            return match (is_there, &self.run) {
                (false, _) => Err(BotError::PlayerGone),
                (true, None) => self.take_up(course, None, None),
                (true, Some(_)) => Ok(()),
            };
        }
        let applier = self.get_applier().ok_or(BotError::NothingToPlay)?;
        self.autoplayed = applier.bind().made().map(|map| map.instance_id());
        let player = applier.bind().get_player().and_then(|player| body_of(&player.upcast()));
        let player = player.ok_or(BotError::NoPlayer)?;
        if applier.bind().get_dungeon().is_some() {
            return Err(BotError::UnexpectedDungeon);
        }

        let (root, map) =
            applier.bind().made().zip(applier.bind().played_map()).ok_or(BotError::NoMap)?;
        let root = root.try_cast::<Node2D>().map_err(|_| BotError::NoMap)?;
        if self.run.as_ref().is_some_and(|run| {
            run.player.is_instance_valid()
                && run.player == player
                && run.sensors.map.is_instance_valid()
                && run.sensors.map == root
        }) {
            return Ok(());
        }
        let map = map.bind().to_core()?;
        let goal = applier.bind().get_goal();
        let boss = applier.bind().get_boss_arena().and_then(|arena| arena.bind().get_boss());
        let tile_size = applier.bind().built_tile_size();
        self.listen(applier.upcast(), "goal_reached", "_on_goal_reached");
        self.take_up(
            FixedCourse { map, frame: root, tile_size, player, platforms: Vec::new() },
            goal,
            boss,
        )
    }

    fn take_up(
        &mut self,
        course: FixedCourse,
        goal: Option<Gd<FootholdGoal>>,
        boss: Option<Gd<Node>>,
    ) -> Result<(), BotError> {
        let FixedCourse { map, frame, tile_size, player, platforms } = course;
        let controls = self.controls_of(&player)?;
        let patience = map.proof().seconds() * TIME_FACTOR
            + EXTRA_SECONDS * if boss.is_some() { 3.0 } else { 1.0 };
        let mut sensors = Sensors::new(frame, tile_size, boss);
        sensors.platforms = platforms;
        let time_limit = if self.time_limit > 0.0 { self.time_limit } else { patience };
        self.run = Some(Playing {
            player,
            map,
            controls,
            pilot: Pilot::default(),
            has_arrived: false,
            goes_on: false,
            farthest: f64::MIN,
            progress_seconds: 0.0,
            last_place: None,
            goal,
            sensors,
            time_limit,
            errand: None,
        });
        self.seconds = 0.0;
        self.diagnosis = Diagnosis::default();
        self.retiming = Retiming::default();
        Ok(())
    }

    pub(super) fn controls_of(&self, player: &Gd<CharacterBody2D>) -> Result<Controls, BotError> {
        if !player.is_inside_tree() {
            return Err(BotError::PlayerOutsideTree { player: player.get_name().to_string() });
        }
        let controls = match player.clone().try_cast::<FootholdPlayer>() {
            Ok(ours) => {
                self.listen(ours.clone().upcast(), "died", "_on_player_died");
                self.listen(ours.clone().upcast(), "hurt", "_on_player_hurt");
                ours.bind().controls().ensure_actions();
                ours.bind().controls()
            }
            Err(_) => {
                let level =
                    self.get_applier().and_then(|applier| applier.bind().get_adopted_level());
                let kept = level.map(|level| level.bind().controls()).unwrap_or_default();
                let own = [
                    &self.left_action,
                    &self.right_action,
                    &self.jump_action,
                    &self.down_action,
                    &self.up_action,
                    &self.dash_action,
                    &self.sprint_action,
                ];
                Controls::guessed(std::array::from_fn(|index| {
                    if own[index].is_empty() { kept.all()[index] } else { own[index] }
                }))
            }
        };
        controls.check()?;
        Ok(controls)
    }

    /// Takes up the chapter that the streamer's target is in. Its pilot goes on from one to the
    /// next.
    fn join_run(&mut self, streamer: Gd<FootholdStreamer>) -> Result<(), BotError> {
        let player = streamer.bind().get_target().and_then(|target| body_of(&target.upcast()));
        let player = player.ok_or(BotError::TargetIsNoBody)?;
        let Some(StreamedChapter { map, frame, tile_size, is_last }) =
            streamer.bind().chapter_at(player.get_global_position())
        else {
            let error = streamer.bind().get_last_error();
            self.run = None;
            // A streamer starts only at the end of its first frame, so the bot waits a little for
            // it.
            return if error.is_empty() && self.seconds < 1.0 {
                Ok(())
            } else {
                Err(BotError::NoRun { error: error.to_string() })
            };
        };
        if !self
            .run
            .as_ref()
            .is_some_and(|run| run.player.is_instance_valid() && run.player == player)
        {
            self.listen(streamer.clone().upcast(), "run_completed", "_on_goal_reached");
            let controls = self.controls_of(&player)?;
            let sensors = Sensors::new(frame.clone(), tile_size, None);
            let time_limit =
                if self.time_limit > 0.0 { self.time_limit } else { 3.0 * EXTRA_SECONDS };
            let pilot = Pilot::default();
            self.run = Some(Playing {
                player,
                sensors,
                last_place: None,
                map: map.clone(),
                controls,
                pilot,
                goal: None,
                has_arrived: false,
                time_limit,
                goes_on: true,
                farthest: f64::MIN,
                progress_seconds: self.seconds,
                errand: None,
            });
        }
        let Some(run) = &mut self.run else { return Ok(()) };
        if !Arc::ptr_eq(&run.map, &map) {
            run.sensors = Sensors::new(frame.clone(), tile_size, None);
            run.map = map;
            run.last_place = None;
            run.pilot.plan_again();
            self.diagnosis.forget_places();
        }
        run.goal = frame.try_get_node_as(GOAL);
        run.sensors.boss = frame
            .try_get_node_as::<FootholdBossArena>(ARENA)
            .and_then(|arena| arena.bind().get_boss());
        run.sensors.map = frame;
        run.goes_on = !is_last;
        let distance = streamer.bind().get_distance();
        if distance > run.farthest {
            run.farthest = distance;
            run.progress_seconds = self.seconds;
        }
        Ok(())
    }

    pub(super) fn listen(&self, mut emitter: Gd<Node>, signal: &str, method: &str) {
        let handler = self.base().callable(method);
        if !emitter.is_connected(signal, &handler) {
            emitter.connect(signal, &handler);
        }
    }
}
