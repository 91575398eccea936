//! Shuts a room on the player, spawns its enemies, and opens it when they are gone.

use foothold_core::dungeon::{Area, Errand, Post, View};
use foothold_core::{Cell, Point};
use godot::prelude::*;

use super::{FootholdDungeon, Playthrough};
use crate::actors::{FootholdEnemy, SpawnPoint};
use crate::applier::entities::patrol_tiles;
use crate::applier::rooms::RoomNode;
use crate::engine::{add_named, own_on_entry};
use crate::scenes::measure;
use crate::scenes::placement::stand;
use crate::units::area_rect;

/// How far into a wall's cells the body may reach and still be clear of the door, in tiles.
const SLACK: f32 = 0.03;

pub(super) struct Fight {
    pub room: usize,
    /// Each with its spawn point's cell, if it has one.
    enemies: Vec<(Gd<Node>, Option<Cell>)>,
}

impl Fight {
    fn living(&self) -> impl Iterator<Item = &(Gd<Node>, Option<Cell>)> {
        self.enemies.iter().filter(|(enemy, _)| {
            enemy.is_instance_valid() && enemy.is_inside_tree() && !enemy.is_queued_for_deletion()
        })
    }
}

impl Playthrough {
    /// What a bot has to do next.
    pub fn errand(&self) -> Option<Errand> {
        match &self.fight {
            Some(fight) => Some(Errand::Fight(
                fight
                    .living()
                    .find_map(|enemy| enemy.1)
                    .unwrap_or(self.map.rooms()[fight.room].reward),
            )),
            None => self.progress.next_errand(&self.map),
        }
    }

    /// Where an enemy's origin goes from above, and its feet in side view.
    pub(super) fn place_of(&self, cell: Cell) -> Point {
        if self.map.view() == View::Side { cell.feet() } else { Area::of(cell).middle() }
    }
}

#[godot_api(secondary)]
impl FootholdDungeon {
    /// Makes the present fight wait for a node of yours too, until that leaves the tree. Call it from `fight_started`, or later.
    #[func]
    fn add_enemy(&mut self, enemy: Option<Gd<Node>>) {
        match self
            .play
            .as_mut()
            .and_then(|play| play.fight.as_mut())
            .zip(enemy.filter(|enemy| enemy.is_inside_tree()))
        {
            Some((fight, enemy)) => fight.enemies.push((enemy, None)),
            None => godot_error!(
                "add_enemy needs a fight, and a node in the tree: add the node first, and call it from fight_started or later"
            ),
        }
    }

    /// The enemies of the present fight that are left.
    #[func]
    fn get_enemies(&self) -> Array<Gd<Node>> {
        self.play
            .iter()
            .flat_map(|play| &play.fight)
            .flat_map(Fight::living)
            .map(|enemy| enemy.0.clone())
            .collect()
    }

    /// Whether the doors of the player's room are shut for a fight.
    #[func]
    fn is_fighting(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.fight.is_some())
    }

    /// Wins a room's fight, whether or not it has begun. Only the first call for a room draws a drop.
    #[func(gd_self)]
    fn clear_room(this: Gd<Self>, room: i64) {
        let room = this.bind().known_room(room);
        room.and_then(|room| Self::win(&this, room));
    }
}

impl FootholdDungeon {
    pub(super) fn watch_the_fight(this: &Gd<Self>, body: Rect2) -> Option<()> {
        let (room, is_due) =
            Self::with_play(this, |Playthrough { map, progress, fight, .. }| {
                let is_inside = area_rect(map.rooms()[progress.room].inside)
                    .to_rect2()
                    .grow(SLACK)
                    .encloses(body);
                (
                    progress.room,
                    is_inside && fight.is_none() && progress.is_hostile(map, progress.room),
                )
            })?;
        if is_due {
            Self::begin_the_fight(this, room)?;
        }
        let is_over = Self::with_play(this, |play| {
            play.fight.as_ref().is_some_and(|fight| fight.living().next().is_none())
        })?;
        match (is_over && this.bind().clears_rooms, is_due) {
            (true, _) => Self::win(this, room),
            (false, true) => Self::show_room(this, room),
            _ => Some(()),
        }
    }

    fn begin_the_fight(this: &Gd<Self>, room: usize) -> Option<()> {
        let applier = this.bind().get_applier()?;
        let has_enemies = applier.get("spawn_enemies").booleanize();
        let posts = Self::with_play(this, |play| {
            play.fight = Some(Fight { room, enemies: Vec::new() });
            play.map.rooms()[room].posts.clone()
        })?;
        for (index, post) in posts.iter().enumerate().filter(|_| has_enemies) {
            let enemy = Self::spawn(this, [room, index], post)
                .map(|enemy| (enemy.upcast(), Some(post.cell)));
            Self::with_play(this, |play| {
                play.fight
                    .iter_mut()
                    .zip(enemy)
                    .for_each(|(fight, enemy)| fight.enemies.push(enemy))
            })?;
        }
        Self::tell(this, "fight_started", &[(room as i64).to_variant()])
    }

    fn spawn(this: &Gd<Self>, [room, index]: [usize; 2], post: &Post) -> Option<Gd<Node2D>> {
        let root = Self::with_play(this, |play| play.root.clone())?;
        let scene = super::drops::entry(&this.bind().enemy_scenes, post.role.name())
            .and_then(|scene| scene.try_to::<Gd<PackedScene>>().ok());
        let Some(scene) = scene else {
            return SpawnPoint::spawn(RoomNode::Post(room, index).find(&root)?);
        };
        let Some(mut enemy) = measure::instance(&scene) else {
            godot_error!(
                "enemy_scenes[\"{}\"] has no Node2D at its root: choose a 2D scene",
                post.role.name()
            );
            return None;
        };
        let applier = this.bind().get_applier()?;
        let asset_set =
            enemy.is_class("FootholdEnemy").then(|| applier.bind().asset_set(None).ok());
        let physics = asset_set.flatten().map(|asset_set| asset_set.physics);
        Self::with_play(this, |play| {
            let place = play.scale.pixels(play.place_of(post.cell));
            enemy.set_position(place);
            let is_side = play.map.view() == View::Side;
            if is_side {
                stand(&enemy, place);
            }
            let bounds = [post.patrol[0], post.patrol[1] + 1]
                .map(|x| play.in_world(Point::new(x.into(), 0.0)).x);
            FootholdEnemy::enlist(&mut enemy, is_side.then(|| Vector2::from_array(bounds)));
            if let Some((ours, physics)) = enemy.clone().try_cast().ok().zip(physics) {
                FootholdEnemy::assign(
                    ours,
                    play.scale.size().to_vector2i(),
                    patrol_tiles(&post.spawn()),
                    physics,
                );
            }
        })?;
        enemy.set_meta("role", &post.role.name().to_variant());
        let holder = RoomNode::Room(room).find::<Node2D>(&root).unwrap_or(root);
        own_on_entry(&enemy.clone().upcast(), &holder.clone().upcast());
        add_named(&holder, "Enemy", &enemy);
        enemy.is_instance_valid().then_some(enemy)
    }

    fn win(this: &Gd<Self>, room: usize) -> Option<()> {
        let loot = this.bind().loot(this.bind().drop_chance);
        let won = Self::with_play(this, |Playthrough { map, progress, fight, .. }| {
            fight.take_if(|fight| fight.room == room);
            progress.is_hostile(map, room).then(|| progress.clear(map, room, &loot))
        })?;
        let Some(drop) = won else { return Some(()) };
        Self::show_room(this, room)?;
        Self::tell(this, "room_cleared", &[(room as i64).to_variant()])?;
        Self::tell_of_drop(this, drop)
    }

    /// For a player who was taken out of it, as after a death. It begins anew when the player is back.
    pub(super) fn call_off_the_fight(this: &Gd<Self>) -> Option<()> {
        let Some(fight) = Self::with_play(this, |play| play.fight.take())? else { return Some(()) };
        fight.living().for_each(|(enemy, _)| enemy.clone().queue_free());
        Self::show_room(this, fight.room)
    }
}
