//! Lays drops down, and lets the player pick them up.

use foothold_core::dungeon::{Area, Drop, Loot};
use godot::prelude::*;

use super::FootholdDungeon;
use super::drop_nodes::make_drop_node;
use super::handle::PlayHandle;
use crate::applier::rooms::RoomNode;
use crate::engine::add_named;
use crate::units::area_rect;

/// How far inside its cell a drop's box lies, in tiles.
pub const DROP_INSET: f32 = 0.15;

/// The value for a name, whether its key is a String or a StringName.
pub fn entry(entries: &VarDictionary, name: &str) -> Option<Variant> {
    entries.iter_shared().find(|(key, _)| key.to_string() == name).map(|(_, value)| value)
}

pub fn weight_of(value: &Variant) -> Option<f64> {
    value
        .try_to::<f64>()
        .or_else(|_| value.try_to::<i64>().map(|whole| whole as f64))
        .ok()
        .filter(|weight| weight.is_finite() && *weight >= 0.0)
}

pub fn loot(dungeon: &FootholdDungeon, chance: f64) -> Loot {
    let table = dungeon
        .drop_table
        .iter_shared()
        .filter_map(|(item, weight)| Some((item.to_string(), weight_of(&weight)?)));
    Loot { chance, table: table.collect() }
}

pub fn announce_drop(dungeon: &PlayHandle, drop: Option<usize>) -> Option<()> {
    let drop = dungeon.with_play(|play| {
        drop.filter(|drop| *drop < play.progress.drops.len()).map(|drop| play.describe_drop(drop))
    })?;
    drop.map_or(Some(()), |drop| dungeon.emit("dropped", &[drop.to_variant()]))
}

/// Shows what lies in the player's room, and takes what the body touches.
pub fn pick_up(dungeon: &PlayHandle, body: Rect2) -> Option<()> {
    let lying: Vec<(usize, Drop)> = dungeon.with_play(|play| {
        let here = play.lying().filter(|(_, drop)| drop.room == play.progress.room);
        here.map(|(index, drop)| (index, drop.clone())).collect()
    })?;
    for (index, drop) in lying {
        if !dungeon.with_play(|play| play.drop_nodes.is_shown(index))? {
            show_drop(dungeon, index, &drop)?;
        }
        let hook = dungeon.bind().pickup_hook.clone();
        let is_touched =
            area_rect(Area::of(drop.cell)).to_rect2().grow(-DROP_INSET).intersects(body);
        if !is_touched
            || (hook.is_valid() && hook.call(&[drop.item.to_variant()]) == false.to_variant())
        {
            continue;
        }
        dungeon
            .with_play(|play| play.progress.take(index).then(|| play.drop_nodes.remove(index)))??;
        dungeon.emit("picked_up", &[drop.item.to_variant()])?;
    }
    Some(())
}

fn show_drop(dungeon: &PlayHandle, index: usize, drop: &Drop) -> Option<()> {
    let root = dungeon.with_play(|play| play.root.clone())?;
    let scale = dungeon.with_play(|play| play.scale)?;
    let look = entry(&dungeon.bind().drop_looks, &drop.item);
    let node = make_drop_node(drop, look, scale);
    dungeon.with_play(|play| play.drop_nodes.insert(index, node.clone()));
    let holder = RoomNode::Room(drop.room).find::<Node2D>(&root).unwrap_or(root);
    add_named(&holder, &format!("Drop{index}"), &node);
    dungeon.is_instance_valid().then_some(())
}
