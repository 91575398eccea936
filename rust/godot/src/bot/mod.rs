//! The bot, which plays what an applier, a streamer or a dungeon has built.

mod diagnosis;
mod dungeon;
pub mod error;
mod joining;
mod retiming;
mod sensors;
mod ticking;

use std::sync::Arc;

use foothold_core::dungeon::Errand;
use foothold_core::motion::Input as PlayerInput;
use foothold_core::pilot::Pilot;
use foothold_core::{Blueprint, Point};
use godot::classes::CharacterBody2D;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;

use crate::actors::FootholdGoal;
use crate::actors::controls::{AFTER_THE_PLAYER, Controls};
use crate::applier::MapApplier;
use crate::checker::platforms::ReadPlatform;
use crate::dungeon::FootholdDungeon;
use crate::engine::{
    alive, announce_later, error_text, in_editor, self_and_ancestors, string_array,
};
use crate::streamer::FootholdStreamer;
use diagnosis::Diagnosis;
use error::BotError;
use retiming::Retiming;
use sensors::Sensors;

/// Plays a map's proven route by pressing the player's input actions, and by nothing else.
///
/// Use it to test your maps in CI, or for an attract mode. It starts from wherever the player
/// stands. It takes the proven way past each covered enemy, and does its best with the others.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootholdBot {
    /// The applier whose map and player it plays.
    #[export]
    #[var(get, set)]
    applier: Option<Gd<MapApplier>>,
    /// The streamer whose run and target it plays, in place of an applier's.
    #[export]
    #[var(get, set)]
    streamer: Option<Gd<FootholdStreamer>>,
    /// The side-view dungeon that it plays from the player's room to the goal, in place of those.
    #[export]
    #[var(get, set)]
    dungeon: Option<Gd<FootholdDungeon>>,
    /// Plays each map that the applier builds, from the start of the game on.
    #[export]
    autoplay: bool,
    /// The seconds of game time after which it gives up. 0 is four times what the route needs and
    /// 30 more, or 90 with a boss. In a streamer's run it counts from the last progress, and in a
    /// dungeon from the last door, key or enemy.
    #[export(range = (0.0, 600.0, 1.0, or_greater))]
    time_limit: f64,
    /// Each press comes up to so many seconds early or late, as a person's does. Maps allow for
    /// 0.033.
    #[export(range = (0.0, 0.2, 0.001))]
    timing_error: f64,
    /// The action that makes a player of yours run left. Empty guesses it from the project's
    /// actions.
    #[export_group(name = "Your Player's Actions")]
    #[export]
    left_action: StringName,
    /// The same to run right.
    #[export]
    right_action: StringName,
    /// The same to jump.
    #[export]
    jump_action: StringName,
    /// The same to drop through a platform, together with jump.
    #[export]
    down_action: StringName,
    /// The same to climb a ladder, and to aim a dash upward.
    #[export]
    up_action: StringName,
    /// The same to dash.
    #[export]
    dash_action: StringName,
    /// The same to sprint.
    #[export]
    sprint_action: StringName,
    /// What it plays in place of an applier's map. It then goes on to the middle of the goal.
    pub course: Option<FixedCourse>,
    run: Option<Playing>,
    is_playing: bool,
    /// The last map that it took up, which `autoplay` does not play again.
    autoplayed: Option<InstanceId>,
    deaths: i64,
    seconds: f64,
    diagnosis: Diagnosis,
    retiming: Retiming,
    /// Whether the last tick took no time.
    was_stopped: bool,
    pub last_error: Option<BotError>,
    base: Base<Node>,
}

/// A map that a scene holds as plain nodes.
#[derive(Clone)]
pub struct FixedCourse {
    pub map: Arc<Blueprint>,
    /// Its origin is the map's top left corner.
    pub frame: Gd<Node2D>,
    pub tile_size: Vector2i,
    pub player: Gd<CharacterBody2D>,
    /// The map's looping platforms, in their order.
    pub platforms: Vec<ReadPlatform>,
}

/// The play of one player on one map.
struct Playing {
    player: Gd<CharacterBody2D>,
    sensors: Sensors,
    last_place: Option<Point>,
    map: Arc<Blueprint>,
    controls: Controls,
    pilot: Pilot,
    goal: Option<Gd<FootholdGoal>>,
    has_arrived: bool,
    time_limit: f64,
    /// In a streamer's run: whether another map follows this one.
    goes_on: bool,
    /// In a streamer's run: the greatest distance so far, in tiles.
    farthest: f64,
    /// The play time at which it last made progress. The time limit counts from then.
    progress_seconds: f64,
    /// In a dungeon: what the map leads to.
    errand: Option<Errand>,
}

#[godot_api]
impl INode for FootholdBot {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if !in_editor() => {
                self.base_mut().set_physics_process_priority(AFTER_THE_PLAYER);
                self.base_mut().set_physics_process(true);
            }
            NodeNotification::PHYSICS_PROCESS if self.is_playing => {
                if let Some(outcome) = self.tick() {
                    self.end(outcome);
                }
            }
            NodeNotification::PHYSICS_PROCESS if self.autoplay && !in_editor() => {
                self.play_if_new()
            }
            NodeNotification::EXIT_TREE => self.stop(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        string_array(
            (alive(&self.applier).is_none()
                && alive(&self.streamer).is_none()
                && alive(&self.dungeon).is_none())
            .then_some(BotError::NothingToPlay),
        )
    }
}

#[godot_api]
impl FootholdBot {
    /// The player got to the goal.
    #[signal]
    fn finished();

    /// It gave up. The message says where and why.
    #[signal]
    fn failed(message: GString);

    /// Follows both `finished` and `failed`, so that one `await` serves a test.
    #[signal]
    fn ended(success: bool);

    /// Starts to play. If it can't, it gives an error, and `failed` follows in the next tick.
    #[func]
    pub fn play(&mut self) -> Error {
        self.stop();
        self.run = None;
        self.is_playing = true;
        self.deaths = 0;
        self.seconds = 0.0;
        self.last_error = None;
        self.diagnosis = Diagnosis::default();
        self.retiming = Retiming::default();
        match self.join() {
            Ok(()) => Error::OK,
            Err(error) => {
                self.last_error = Some(error);
                Error::ERR_UNCONFIGURED
            }
        }
    }

    /// Stops playing and lets go of every button.
    #[func]
    fn stop(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.press(PlayerInput::default());
        }
    }

    /// Whether it is pressing the buttons.
    #[func]
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// How often the player has died since `play()`.
    #[func]
    pub fn get_deaths(&self) -> i64 {
        self.deaths
    }

    /// How many moves have ended on another ledge than the proof said. With enemies off it should
    /// be 0.
    #[func]
    fn get_missed_moves(&self) -> i64 {
        self.run.as_ref().map_or(0, |run| run.pilot.missed_moves().into())
    }

    /// For how many seconds it has had to look out for enemies that no proven way led past.
    #[func]
    fn get_improvised_time(&self) -> f64 {
        let seconds = |run: &Playing| {
            f64::from(run.pilot.improvised_ticks()) / run.map.profile().tick_rate() as f64
        };
        self.run.as_ref().map_or(0.0, seconds)
    }

    /// The seconds of game time that it has played this map for.
    #[func]
    pub fn get_play_time(&self) -> f64 {
        self.seconds
    }

    /// Why it last failed, or an empty string.
    #[func]
    pub fn get_last_error(&self) -> GString {
        error_text(self.last_error.as_ref())
    }

    #[func]
    fn get_applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.applier)
    }

    #[func]
    fn set_applier(&mut self, applier: Option<Gd<MapApplier>>) {
        self.applier = applier;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_streamer(&self) -> Option<Gd<FootholdStreamer>> {
        alive(&self.streamer)
    }

    #[func]
    fn set_streamer(&mut self, streamer: Option<Gd<FootholdStreamer>>) {
        self.streamer = streamer;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_dungeon(&self) -> Option<Gd<FootholdDungeon>> {
        alive(&self.dungeon)
    }

    #[func]
    fn set_dungeon(&mut self, dungeon: Option<Gd<FootholdDungeon>>) {
        self.dungeon = dungeon;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn _on_goal_reached(&mut self) {
        // The play ends in the bot's own tick, since an applier can't be freed while it emits.
        if let Some(run) = &mut self.run {
            run.has_arrived = self.course.is_none();
        }
    }

    #[func]
    fn _on_player_died(&mut self) {
        if let Some(run) = self.run.as_mut().filter(|_| self.is_playing) {
            self.deaths += 1;
            self.diagnosis.note_death();
            run.pilot.plan_again();
        }
    }

    #[func]
    fn _on_player_hurt(&mut self, source: Option<Gd<Node>>) {
        let describe = |source: Gd<Node>| {
            let named = self_and_ancestors(&source).find(|node| !node.get_name().begins_with("@"));
            format!("{} ({})", named.unwrap_or(source.clone()).get_name(), source.get_class())
        };
        self.diagnosis.note_hit(source.map_or_else(|| "something".into(), describe));
    }

    #[func]
    fn _on_hazard_touched(&mut self, body: Gd<Node2D>) {
        let is_the_games = |run: &Playing| {
            run.player.instance_id_unchecked() == body.instance_id()
                && !body.is_class("FootholdPlayer")
        };
        if self.run.as_ref().is_some_and(is_the_games) {
            self.diagnosis.note_hit("a hazard".into());
        }
    }
}

impl FootholdBot {
    /// The game's input handlers run in here, and may call the bot.
    fn press(&mut self, buttons: PlayerInput) {
        if let Some(controls) = self.run.as_ref().map(|run| run.controls.clone()) {
            let _released = self.base_mut();
            controls.press(buttons);
        }
    }

    fn end(&mut self, outcome: Result<(), BotError>) {
        let this = self.to_gd();
        self.stop();
        match &outcome {
            Ok(()) => announce_later(&this, "finished", &[]),
            Err(error) => {
                self.last_error = Some(error.clone());
                announce_later(&this, "failed", &[error.to_string().to_variant()]);
            }
        }
        announce_later(&this, "ended", &[outcome.is_ok().to_variant()]);
    }
}
