//! Shuts a room on the player, spawns its enemies, and opens it when they are gone.

use foothold_core::Point;
use foothold_core::dungeon::{Post, Role, View};
use godot::prelude::*;

use super::Playthrough;
use super::drops::{announce_drop, loot};
use super::fight::Fight;
use super::handle::PlayHandle;
use super::rooms::show_room;
use crate::actors::{FootholdEnemy, SpawnPoint};
use crate::applier::enemies::patrol_tiles;
use crate::applier::rooms::RoomNode;
use crate::engine::{add_named, own_on_entry};
use crate::scenes::measure;
use crate::scenes::placement::stand;
use crate::units::area_rect;

/// How far into a wall's cells the body may reach and still be clear of the door, in tiles.
const SLACK: f32 = 0.03;

pub fn watch_fight(dungeon: &PlayHandle, body: Rect2) -> Option<()> {
    let room = dungeon.with_play(|play| play.progress.room)?;
    let is_due = dungeon.with_play(|Playthrough { map, progress, fight, .. }| {
        let is_inside = area_rect(map.rooms()[room].inside).to_rect2().grow(SLACK).encloses(body);
        is_inside && fight.is_none() && progress.is_hostile(map, room)
    })?;
    if is_due {
        begin_fight(dungeon, room)?;
    }
    report_boss_health(dungeon)?;
    let is_over = dungeon.with_play(|play| play.fight.as_ref().is_some_and(Fight::is_over))?;
    if is_over && dungeon.bind().clears_rooms {
        win_fight(dungeon, room)
    } else if is_due {
        show_room(dungeon, room)
    } else {
        Some(())
    }
}

fn report_boss_health(dungeon: &PlayHandle) -> Option<()> {
    // A getter of the boss's script may call the dungeon, which therefore is not bound meanwhile.
    let watched = dungeon.with_play(|play| {
        let fight = play.fight.as_mut().filter(|fight| fight.boss_cell.is_some())?;
        Some((fight.living_boss(), std::mem::take(&mut fight.boss_health)))
    })?;
    let Some((boss, mut health)) = watched else { return Some(()) };
    let change = health.change(boss.into_iter());
    dungeon.with_play(|play| play.fight.as_mut().map(|fight| fight.boss_health = health))?;
    change.map_or(Some(()), |change| dungeon.emit("boss_health_changed", &change))
}

fn begin_fight(dungeon: &PlayHandle, room: usize) -> Option<()> {
    let applier = dungeon.bind().get_applier()?;
    let has_enemies = applier.get("spawn_enemies").booleanize();
    let posts = dungeon.with_play(|play| {
        let posts = play.map.rooms()[room].posts.clone();
        let boss = posts.iter().find(|post| post.role == Role::Boss);
        play.fight = Some(Fight::new(room, boss.map(|post| post.cell)));
        posts
    })?;
    for (index, post) in posts.iter().enumerate().filter(|_| has_enemies) {
        let enemy = spawn(dungeon, [room, index], post);
        dungeon.with_play(|play| {
            if let (Some(fight), Some(enemy)) = (&mut play.fight, enemy) {
                fight.add(enemy.upcast(), Some(post.cell));
            }
        })?;
    }
    dungeon.emit("fight_started", &[(room as i64).to_variant()])
}

fn spawn(dungeon: &PlayHandle, [room, index]: [usize; 2], post: &Post) -> Option<Gd<Node2D>> {
    let root = dungeon.with_play(|play| play.root.clone())?;
    let scene = super::drops::entry(&dungeon.bind().enemy_scenes, post.role.name())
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
    let applier = dungeon.bind().get_applier()?;
    let asset_set = enemy.is_class("FootholdEnemy").then(|| applier.bind().asset_set(None).ok());
    let physics = asset_set.flatten().map(|asset_set| asset_set.physics);
    dungeon.with_play(|play| {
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

pub fn win_fight(dungeon: &PlayHandle, room: usize) -> Option<()> {
    let loot = loot(&dungeon.bind(), dungeon.bind().drop_chance);
    let won = dungeon.with_play(|Playthrough { map, progress, fight, .. }| {
        fight.take_if(|fight| fight.room == room);
        progress.is_hostile(map, room).then(|| progress.clear(map, room, &loot))
    })?;
    let Some(drop) = won else { return Some(()) };
    show_room(dungeon, room)?;
    dungeon.emit("room_cleared", &[(room as i64).to_variant()])?;
    announce_drop(dungeon, drop)
}

/// Ends the fight unwon, when the player has been taken out of the room, as after a death.
/// It begins anew when the player is back.
pub fn cancel_fight(dungeon: &PlayHandle) -> Option<()> {
    let Some(fight) = dungeon.with_play(|play| play.fight.take())? else { return Some(()) };
    for mut enemy in fight.enemies_left() {
        enemy.queue_free();
    }
    show_room(dungeon, fight.room)
}
