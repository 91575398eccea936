//! Follows the player through the dungeon that is built.
//!
//! Any signal may end the play or begin another. So each step binds the node briefly, and gives None once the play is gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use foothold_core::dungeon::{Area, DoorKind, Dungeon, Progress};
use foothold_core::{Cell, Point};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::FootholdDungeon;
use super::fights::Fight;
use crate::actors::{
    FootholdCamera, FootholdDoor, FootholdGoal, FootholdObstacle, FootholdPlayer, HitHandler,
};
use crate::applier::MapApplier;
use crate::applier::build::GOAL;
use crate::applier::rooms::RoomNode;
use crate::engine::{announce, global_transform_of, in_editor};
use crate::scenes::measure::{body_of, feet_and_size};
use crate::scenes::placement::{confine, stand};
use crate::units::{TileScale, area_rect, point_vector};

/// How near to a door the body has to come to open it, in tiles.
const TOUCH: f32 = 0.15;

pub struct Playthrough {
    pub map: Arc<Dungeon>,
    pub progress: Progress,
    pub root: Gd<Node2D>,
    pub scale: TileScale,
    /// The player's box in the last tick, in tiles.
    pub body: Option<Rect2>,
    pub(super) fight: Option<Fight>,
    pub(super) drop_nodes: BTreeMap<usize, Gd<Node2D>>,
    /// The player, and from its origin to its feet.
    feet: Option<(InstanceId, Vector2)>,
}

impl Playthrough {
    pub fn in_world(&self, tiles: Point) -> Vector2 {
        global_transform_of(&self.root) * self.scale.pixels(tiles)
    }

    pub fn bounds_of(&self, area: Area) -> Rect2 {
        global_transform_of(&self.root) * self.scale.rect(area)
    }

    pub fn tiles_at(&self, position: Vector2) -> Point {
        self.scale.tiles(global_transform_of(&self.root).affine_inverse() * position)
    }

    pub fn room_at(&self, point: Point) -> Option<usize> {
        let cell = Cell::new(point.x.floor() as i32, point.y.floor() as i32);
        Some(self.progress.room)
            .filter(|room| self.map.rooms()[*room].area.contains(cell))
            .or_else(|| self.map.room_at(cell))
    }

    pub fn door_state(&self, door: usize) -> i64 {
        let own = self.map.doors()[door];
        match &self.fight {
            _ if !self.progress.is_open(&self.map, door) => FootholdDoor::at_first(own.kind),
            Some(fight) if fight.room == own.room => FootholdDoor::STATE_SHUT,
            _ => FootholdDoor::STATE_OPEN,
        }
    }

    fn observe(&mut self, player: &Gd<Node2D>) -> Rect2 {
        let id = player.instance_id();
        self.feet.take_if(|(measured, _)| *measured != id);
        let (_, to_feet) = *self.feet.get_or_insert_with(|| (id, feet_and_size(player)[0]));
        let (feet, [width, height]) =
            (self.tiles_at(player.get_global_position() + to_feet), self.map.body_size());
        *self.body.insert(Rect2::new(
            point_vector(Point::new(feet.x - width / 2.0, feet.y - height)),
            point_vector(Point::new(width, height)),
        ))
    }

    /// The locked or secret door of the player's room that the body touches.
    fn door_at(&self, body: Rect2) -> Option<usize> {
        let is_touched = |door: &&usize| {
            area_rect(self.map.doors()[**door].cells).to_rect2().intersects(body.grow(TOUCH))
        };
        self.map.rooms()[self.progress.room]
            .doors
            .iter()
            .filter(|door| !self.progress.is_open(&self.map, **door))
            .find(is_touched)
            .copied()
    }
}

impl FootholdDungeon {
    pub(super) fn with_play<T>(
        this: &Gd<Self>,
        action: impl FnOnce(&mut Playthrough) -> T,
    ) -> Option<T> {
        let mut this = this.is_instance_valid().then(|| this.clone())?;
        let mut own = this.bind_mut();
        own.play.as_mut().filter(|play| play.root.is_instance_valid()).map(action)
    }

    /// Emits a signal, and gives None if a handler has ended this play.
    pub(super) fn tell(this: &Gd<Self>, signal: &str, arguments: &[Variant]) -> Option<()> {
        let mark = |play: &mut Playthrough| (play.root.instance_id(), play.progress.room);
        let before = Self::with_play(this, mark)?;
        announce(this, signal, arguments);
        (Self::with_play(this, mark)? == before).then_some(())
    }

    pub(super) fn tick(this: &Gd<Self>) -> Option<()> {
        Self::take_up(this)?;
        let player = Self::player(this)?;
        let (body, room, was_in) = Self::with_play(this, |play| {
            let body = play.observe(&player);
            let middle = body.center();
            (body, play.room_at(Point::new(middle.x.into(), middle.y.into())), play.progress.room)
        })?;
        if let Some(room) = room.filter(|room| *room != was_in) {
            Self::call_off_the_fight(this)?;
            Self::with_play(this, |Playthrough { map, progress, .. }| {
                let doors = &map.rooms()[room].doors;
                let door = doors
                    .iter()
                    .find(|door| map.beyond(**door) == was_in)
                    .or(doors.first().filter(|_| room != 0));
                (progress.room, progress.door) = (room, door.copied());
                progress.entered.insert(room);
            });
            Self::arrive(this, false)?;
        }
        Self::touch_doors(this, body)?;
        Self::watch_the_fight(this, body)?;
        Self::pick_up(this, body)
    }

    fn player(this: &Gd<Self>) -> Option<Gd<Node2D>> {
        let player = this.bind().get_applier()?.bind().get_player()?;
        Some(body_of(&player.clone().upcast()).map_or(player, Gd::upcast))
            .filter(|player| player.is_inside_tree())
    }

    /// Begins to play what the applier has built, unless that is being played. None if there is no play.
    pub(super) fn take_up(this: &Gd<Self>) -> Option<()> {
        let applier =
            (this.is_instance_valid() && !in_editor()).then(|| this.bind().get_applier())?;
        let built = applier.as_ref().and_then(|applier| {
            let applier = applier.bind();
            Some((
                applier.made()?.try_cast::<Node2D>().ok().filter(|root| root.is_inside_tree())?,
                applier.get_dungeon()?,
                applier.built_tile_size(),
            ))
        });
        let mut node = this.clone();
        let is_played =
            |root: &Gd<Node2D>| Self::with_play(this, |play| play.root == *root) == Some(true);
        let Some((root, blueprint, tile_size)) = built else {
            node.bind_mut().play = None;
            return None;
        };
        let resumed = node.bind_mut().resumed.take_if(|(waiting, _)| *waiting == blueprint);
        if resumed.is_none() && is_played(&root) {
            return Some(());
        }
        Self::call_off_the_fight(this);
        let before =
            node.bind_mut().play.take().into_iter().flat_map(|play| play.drop_nodes.into_values());
        before.filter(Gd::is_instance_valid).for_each(|mut drop| drop.queue_free());
        let (map, is_resumed) = (blueprint.bind().to_core().ok()?, resumed.is_some());
        let progress = resumed.map_or_else(|| Progress::new(&map), |(_, progress)| progress);
        this.bind().stray_entries().iter().for_each(|warning| godot_warn!("{warning}"));
        let scale = TileScale::local(tile_size);
        node.bind_mut().play = Some(Playthrough {
            map: map.clone(),
            progress,
            root,
            scale,
            body: None,
            fight: None,
            drop_nodes: BTreeMap::new(),
            feet: None,
        });
        (0..map.rooms().len()).try_for_each(|room| Self::show_room(this, room))?;
        if let Some(player) = applier?.bind().get_player().filter(|_| is_resumed) {
            stand(
                &player,
                Self::with_play(this, |play| {
                    play.in_world(map.feet_in(play.progress.resting_cell(&map)))
                })?,
            );
            body_of(&player.upcast())
                .into_iter()
                .for_each(|mut body: Gd<CharacterBody2D>| body.set_velocity(Vector2::ZERO));
        }
        Self::tell(this, "started", &[])?;
        Self::arrive(this, true)
    }

    /// Brings a room's doors, obstacles and goal in step with the state.
    pub(super) fn show_room(this: &Gd<Self>, room: usize) -> Option<()> {
        let (id, needed) = (this.instance_id(), this.bind().obstacle_hits.max(1) as f32);
        let mut worn = Vec::new();
        let (root, doors) = Self::with_play(this, |play| {
            let (Playthrough { map, progress, root, .. }, own) = (&*play, &play.map.rooms()[room]);
            for index in 0..own.obstacles.len() {
                let hits = progress
                    .hits
                    .get(&[room, index])
                    .map_or(0.0, |hits| (*hits as f32 / needed).min(0.99));
                if let Some(mut obstacle) =
                    RoomNode::Obstacle(room, index).find::<FootholdObstacle>(root)
                {
                    obstacle.bind_mut().hit_handler = Some(HitHandler {
                        dungeon: id,
                        place: [room, index],
                        on_hit: |dungeon, obstacle, place| {
                            Self::hit(dungeon.cast(), obstacle, place)
                        },
                    });
                    worn.push((
                        obstacle,
                        if progress.broken.contains(&[room, index]) { 1.0 } else { hits },
                    ));
                }
            }
            if let Some(mut goal) =
                root.try_get_node_as::<FootholdGoal>(GOAL).filter(|_| room == map.boss_room())
            {
                goal.bind_mut().set_locked(progress.is_hostile(map, room));
            }
            (
                root.clone(),
                own.doors.iter().map(|door| (*door, play.door_state(*door))).collect::<Vec<_>>(),
            )
        })?;
        for (mut obstacle, wear) in worn.into_iter().filter(|worn| worn.0.is_instance_valid()) {
            obstacle.bind_mut().set_wear(wear);
        }
        for (door, state) in doors {
            RoomNode::Door(room, door)
                .find(&root)
                .into_iter()
                .for_each(|door| FootholdDoor::change_to(door, state));
        }
        Self::with_play(this, |play| play.root == root)?.then_some(())
    }

    /// Sets the camera's limits and the place to respawn for the room that the player is in.
    fn arrive(this: &Gd<Self>, is_first: bool) -> Option<()> {
        let applier: Gd<MapApplier> = this.bind().get_applier()?;
        let (room, limits, feet) = Self::with_play(this, |play| {
            let (room, cell) = (play.progress.room, play.progress.resting_cell(&play.map));
            (
                room,
                play.bounds_of(play.map.rooms()[room].area),
                play.in_world(play.map.feet_in(cell)),
            )
        })?;
        let (player, adopted) = (applier.bind().get_player(), applier.bind().adopted());
        let to_parent =
            |node: &Gd<Node2D>| node.get_transform() * global_transform_of(node).affine_inverse();
        if let Some(player) = &player {
            let origin = feet - feet_and_size(player)[0];
            adopted
                .start_marker
                .into_iter()
                .for_each(|mut marker| marker.set_global_position(origin));
            let place = to_parent(player) * origin;
            player
                .clone()
                .try_cast::<FootholdPlayer>()
                .into_iter()
                .for_each(|mut ours| ours.bind_mut().respawn_position = place);
        }
        let camera = applier.bind().get_camera();
        if let Some(mut camera) = camera {
            confine(camera.clone(), limits);
            if let Ok(mut ours) = camera.clone().try_cast::<FootholdCamera>() {
                ours.bind_mut().bounds = to_parent(&camera.clone().upcast()) * limits;
                ours.bind_mut().follow();
            }
            if is_first && camera.is_inside_tree() {
                camera.reset_smoothing();
            }
        }
        Self::tell(this, "room_entered", &[(room as i64).to_variant()])
    }

    fn touch_doors(this: &Gd<Self>, body: Rect2) -> Option<()> {
        let opens_secrets = this.bind().secrets_open_on_touch;
        let door = Self::with_play(this, |play| {
            let door = play.door_at(body).filter(|_| play.fight.is_none())?;
            match play.map.doors()[door].kind {
                DoorKind::Locked => play.progress.keys = play.progress.keys.checked_sub(1)?,
                _ => opens_secrets.then_some(())?,
            }
            Some(door)
        })?;
        door.map_or(Some(()), |door| Self::open(this, door).map(drop))
    }

    /// Tells whether it was locked or hidden.
    pub(super) fn open(this: &Gd<Self>, door: usize) -> Option<bool> {
        let (was_shut, rooms) = Self::with_play(this, |play| {
            (
                play.progress.open(&play.map, door),
                [door ^ 1, door].map(|door| play.map.beyond(door)),
            )
        })?;
        if was_shut {
            rooms.into_iter().try_for_each(|room| Self::show_room(this, room))?;
            Self::tell(this, "door_opened", &[(door as i64).to_variant()])?;
        }
        Some(was_shut)
    }
}
