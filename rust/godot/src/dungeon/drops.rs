//! What lies on the floor, and the obstacles that it may come from.

use foothold_core::dungeon::{Area, Drop, Loot};
use godot::classes::{AnimatedSprite2D, Sprite2D, SpriteFrames, Texture2D};
use godot::prelude::*;

use super::{FootholdDungeon, Playthrough};
use crate::actors::FootholdObstacle;
use crate::applier::rooms::RoomNode;
use crate::engine::{add_named, announce, load_shipped};
use crate::scenes::measure;
use crate::units::{area_rect, cell_vector};

/// How far inside its cell a drop's box lies, in tiles.
const DROP_INSET: f32 = 0.15;

/// The value for a name, whether its key is a String or a StringName.
pub(super) fn entry(entries: &VarDictionary, name: &str) -> Option<Variant> {
    entries.iter_shared().find(|(key, _)| key.to_string() == name).map(|(_, value)| value)
}

pub(super) fn weight_of(value: &Variant) -> Option<f64> {
    value
        .try_to::<f64>()
        .or_else(|_| value.try_to::<i64>().map(|whole| whole as f64))
        .ok()
        .filter(|weight| weight.is_finite() && *weight >= 0.0)
}

impl Playthrough {
    fn describe_drop(&self, index: usize) -> VarDictionary {
        let Drop { room, cell, item, .. } = &self.progress.drops[index];
        vdict! {
            "index" => index as i64,
            "item" => item.as_str(),
            "room" => *room as i64,
            "cell" => cell_vector(*cell),
            "position" => self.in_world(Area::of(*cell).middle()),
        }
    }

    fn lying(&self) -> impl Iterator<Item = (usize, &Drop)> {
        self.progress.drops.iter().enumerate().filter(|(_, drop)| !drop.is_taken)
    }
}

#[godot_api(secondary)]
impl FootholdDungeon {
    /// All that lies in the dungeon. Each has `index`, `item`, `room`, `cell`, and `position` in the world.
    #[func]
    fn get_drops(&self) -> Array<VarDictionary> {
        self.playing()
            .map(|play| play.lying().map(|(index, _)| play.describe_drop(index)).collect())
            .unwrap_or_default()
    }

    /// Lays an item of your choice down at a position in the world. It is a part of the state, like any drop.
    #[func(gd_self)]
    fn add_drop(this: Gd<Self>, item: String, position: Vector2) {
        let drop = Self::with_play(&this, |play| {
            let mut point = play.tiles_at(position);
            // An actor's origin is its feet, which are on the border of the floor's cell.
            point.y -= f64::from(DROP_INSET);
            let cell = foothold_core::Cell::new(point.x.floor() as i32, point.y.floor() as i32);
            play.room_at(point).map(|room| play.progress.put(room, cell, &item))
        });
        match drop.flatten() {
            None => godot_error!(
                "{position} is in no room of a dungeon that is being played: pass a position within one"
            ),
            drop => _ = Self::tell_of_drop(&this, drop),
        }
    }
}

impl FootholdDungeon {
    pub(super) fn loot(&self, chance: f64) -> Loot {
        let table = self
            .drop_table
            .iter_shared()
            .filter_map(|(item, weight)| Some((item.to_string(), weight_of(&weight)?)));
        Loot { chance, table: table.collect() }
    }

    pub(super) fn tell_of_drop(this: &Gd<Self>, drop: Option<usize>) -> Option<()> {
        let drop = Self::with_play(this, |play| {
            drop.filter(|drop| *drop < play.progress.drops.len())
                .map(|drop| play.describe_drop(drop))
        })?;
        drop.map_or(Some(()), |drop| Self::tell(this, "dropped", &[drop.to_variant()]))
    }

    pub fn hit(this: Gd<Self>, obstacle: &Gd<FootholdObstacle>, place: [usize; 2]) {
        let (loot, needed) = (
            this.bind().loot(this.bind().obstacle_drop_chance),
            this.bind().obstacle_hits.clamp(1, i32::MAX.into()) as u32,
        );
        let outcome = Self::with_play(&this, |Playthrough { map, progress, root, .. }| {
            (root.is_ancestor_of(obstacle) && !progress.broken.contains(&place))
                .then(|| progress.hit(map, place, needed, &loot))
        });
        let Some(outcome) = outcome.flatten() else { return };
        Self::show_room(&this, place[0]);
        announce(obstacle, if outcome.is_some() { "broken" } else { "damaged" }, &[]);
        if let Some(drop) = outcome.filter(|_| obstacle.is_instance_valid()) {
            Self::tell(&this, "obstacle_broken", &[obstacle.to_variant()])
                .and_then(|()| Self::tell_of_drop(&this, drop));
        }
    }

    /// Shows what lies in the player's room, and takes what the body touches.
    pub(super) fn pick_up(this: &Gd<Self>, body: Rect2) -> Option<()> {
        let lying: Vec<(usize, Drop, bool)> = Self::with_play(this, |play| {
            let here = play.lying().filter(|(_, drop)| drop.room == play.progress.room);
            here.map(|(index, drop)| (index, drop.clone(), play.drop_nodes.contains_key(&index)))
                .collect()
        })?;
        for (index, drop, is_shown) in lying {
            if !is_shown {
                Self::show_drop(this, index, &drop)?;
            }
            let hook = this.bind().pickup_hook.clone();
            let is_touched =
                area_rect(Area::of(drop.cell)).to_rect2().grow(-DROP_INSET).intersects(body);
            if !is_touched
                || (hook.is_valid() && hook.call(&[drop.item.to_variant()]) == false.to_variant())
            {
                continue;
            }
            let node = Self::with_play(this, |play| {
                play.progress.take(index).then(|| play.drop_nodes.remove(&index))
            })??;
            node.filter(Gd::is_instance_valid).into_iter().for_each(|mut node| node.queue_free());
            Self::tell(this, "picked_up", &[drop.item.to_variant()])?;
        }
        Some(())
    }

    fn show_drop(this: &Gd<Self>, index: usize, drop: &Drop) -> Option<()> {
        let (root, scale) = Self::with_play(this, |play| (play.root.clone(), play.scale))?;
        let look = entry(&this.bind().drop_looks, &drop.item);
        let mut node = look.as_ref().and_then(node_of).unwrap_or_else(|| {
            let name = [(Drop::KEY, "key"), (Drop::TREASURE, "chest")]
                .iter()
                .find(|known| known.0 == drop.item)
                .map_or("coin", |known| known.1);
            let mut sprite = load_shipped(&format!("art/{name}.tres"))
                .map_or_else(|_| Node2D::new_alloc(), |frames| animated(&frames));
            sprite.set_scale(scale.of_art());
            sprite
        });
        node.set_position(scale.pixels(Area::of(drop.cell).middle()));
        node.set_meta("item", &drop.item.to_variant());
        Self::with_play(this, |play| play.drop_nodes.insert(index, node.clone()));
        add_named(
            &RoomNode::Room(drop.room).find::<Node2D>(&root).unwrap_or(root),
            &format!("Drop{index}"),
            &node,
        );
        this.is_instance_valid().then_some(())
    }
}

fn node_of(look: &Variant) -> Option<Gd<Node2D>> {
    if let Ok(texture) = look.try_to::<Gd<Texture2D>>() {
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(&texture);
        return Some(sprite.upcast());
    }
    look.try_to()
        .ok()
        .map(|frames| animated(&frames))
        .or_else(|| measure::instance(&look.try_to().ok()?))
}

fn animated(frames: &Gd<SpriteFrames>) -> Gd<Node2D> {
    let mut sprite = AnimatedSprite2D::new_alloc();
    sprite.set_sprite_frames(frames);
    if frames.has_animation(&sprite.get_animation()) {
        sprite.play();
    }
    sprite.upcast()
}
