//! Plays a side-view dungeon, one objective after another: a door, a key or a fight.

use std::sync::Arc;

use foothold_core::Point;
use foothold_core::dungeon::{Area, Course, Dungeon, Errand, View};
use foothold_core::pilot::{Pilot, Progress};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::error::BotError;
use super::sensors::Sensors;
use super::{FootholdBot, Playing};
use crate::applier::rooms::RoomNode;
use crate::dungeon::FootholdDungeon;
use crate::engine::global_transform_of;
use crate::scenes::measure::{body_of, feet_and_size};
use crate::units::TileScale;

/// The seconds that one objective may take by default.
const PATIENCE: f64 = 120.0;

impl FootholdBot {
    pub(super) fn join_dungeon(&mut self, dungeon: Gd<FootholdDungeon>) -> Result<(), BotError> {
        let dungeon = dungeon.bind();
        let applier = dungeon.get_applier().ok_or(BotError::DungeonHasNoApplier)?;
        self.autoplayed = applier.bind().made().map(|map| map.instance_id());
        let Some(play) =
            dungeon.playing().filter(|play| Some(play.root.instance_id()) == self.autoplayed)
        else {
            self.run = None;
            // The dungeon begins to play a new map only in its next tick, so the bot waits for
            // that.
            return applier.bind().get_dungeon().map(drop).ok_or(BotError::NoDungeon);
        };
        if play.map.view() != View::Side {
            return Err(BotError::TopDown);
        }
        let player = applier.bind().get_player().and_then(|player| body_of(&player.upcast()));
        let player = player.ok_or(BotError::NoDungeonPlayer)?;
        let errand = play.errand().ok_or(BotError::NoKey)?;
        // A course has no floor in a doorway that it does not lead through, so the player first
        // steps into the room.
        let tile_size = applier.bind().built_tile_size();
        let doorway = doorway_of(
            &play.map,
            play.progress.room,
            feet_in_tiles(&player, &play.root, tile_size),
        )
        .filter(|_| self.run.as_ref().is_none_or(|run| run.errand != Some(errand)))
        .filter(|door| errand != Errand::Pass(*door) && !matches!(errand, Errand::Fight(_)));
        let errand = doorway.map_or(errand, |door| Errand::Fetch(play.map.doors()[door].arrival));
        self.run.take_if(|run| {
            !run.player.is_instance_valid()
                || run.player != player
                || !run.sensors.map.is_instance_valid()
                || run.sensors.map != play.root
        });
        if let Some(run) = &self.run {
            // A door is passed when the player stands clear of it on the other side.
            let is_passing = matches!(run.errand, Some(Errand::Pass(door)) if play.map.beyond(door) == play.progress.room)
                && run.pilot.progress() == Progress::Underway
                && !matches!(errand, Errand::Fight(_));
            if run.errand == Some(errand)
                || is_passing
                || !player.is_on_floor()
                || player.get_velocity().y < 0.0
            {
                return Ok(());
            }
        }
        let mut progress = play.progress.clone();
        progress.door = doorway.or(progress.door);
        let Course { map, origin } = progress
            .course(&play.map, errand)
            .ok_or(BotError::NoWayOn { room: play.progress.room })?;
        let hunted = RoomNode::Room(play.progress.room)
            .find(&play.root)
            .filter(|_| matches!(errand, Errand::Fight(_)));
        let mut sensors = Sensors::new(play.root.clone(), tile_size, hunted);
        sensors.are_guards = play.progress.room != play.map.boss_room();
        sensors.origin = Point::new(origin.x.into(), origin.y.into());
        let mut pilot = self.run.take().map_or_else(Pilot::default, |run| run.pilot);
        pilot.plan_again();
        self.diagnosis.forget_places();
        self.listen(applier.clone().upcast(), "goal_reached", "_on_goal_reached");
        self.run = Some(Playing {
            controls: self.controls_of(&player)?,
            player,
            sensors,
            last_place: None,
            map: Arc::new(map),
            pilot,
            goal: applier.bind().get_goal(),
            has_arrived: false,
            time_limit: if self.time_limit > 0.0 { self.time_limit } else { PATIENCE },
            goes_on: false,
            farthest: 0.0,
            progress_seconds: self.seconds,
            errand: Some(errand),
        });
        Ok(())
    }
}

fn feet_in_tiles(player: &Gd<CharacterBody2D>, map: &Gd<Node2D>, tile_size: Vector2i) -> Point {
    let player = player.clone().upcast();
    let feet = global_transform_of(&player).origin + feet_and_size(&player)[0];
    TileScale::local(tile_size).tiles(global_transform_of(map).affine_inverse() * feet)
}

/// The door of a room that a body is in, or stands on.
fn doorway_of(map: &Dungeon, room: usize, feet: Point) -> Option<usize> {
    let [width, height] = map.body_size();
    let left = (feet.x - width / 2.0 - 0.05).floor() as i32;
    let top = (feet.y - height - 0.05).floor() as i32;
    let body = Area::new(
        left,
        top,
        (feet.x + width / 2.0 + 0.05).ceil() as i32 - left,
        (feet.y + 0.05).ceil() as i32 - top,
    );
    let is_in_it =
        |door: &usize| map.doors()[*door].cells.joined(map.doors()[door ^ 1].cells).overlaps(body);
    (0..map.doors().len()).filter(|door| map.doors()[*door].room == room).find(is_in_it)
}
