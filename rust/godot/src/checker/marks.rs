//! Finds the ladders and the springs that a user has marked.

use foothold_core::Material;
use godot::classes::{CollisionObject2D, ProjectSettings, TileData, TileSet};
use godot::prelude::*;

use super::reading::LevelReader;
use crate::scenes::springs::{LAUNCH_SPEED, launch_speed_of, speed_in};
use crate::tiles::names::{custom_names, has_any};

/// The words by which a user marks a ladder or a spring. The catalog's search guesses from more
/// words than these, but a check that guessed wrong would prove a way that is not there.
const LADDER_MARKS: [&str; 2] = ["ladder", "climb"];
const SPRING_MARKS: [&str; 2] = ["spring", LAUNCH_SPEED];

/// A spring that is solid throws a body that comes within so many tiles of its top.
pub const SPRING_SKIN: f64 = 0.05;

/// The physics layers that the project's settings name like a ladder.
pub fn layers_named_like_ladders() -> u32 {
    let is_named = |bit: &u32| {
        let setting = format!("layer_names/2d_physics/layer_{}", bit + 1);
        has_any(&ProjectSettings::singleton().get_setting(&setting).stringify(), &LADDER_MARKS)
    };
    (0..32).filter(is_named).fold(0, |layers, bit| layers | 1 << bit)
}

impl LevelReader<'_> {
    /// What a node or one of its ancestors is marked as, by its group, with that node.
    pub fn mark_of(&self, node: &Gd<Node>) -> Option<(Material, Gd<Node>)> {
        let is_in =
            |node: &Gd<Node>, group: &StringName| !group.is_empty() && node.is_in_group(group);
        self.within_root(node).find_map(|marked| {
            if is_in(&marked, &self.options.ladder_group) {
                return Some((Material::Ladder, marked));
            }
            is_in(&marked, &self.options.spring_group).then(|| {
                let speed = launch_speed_of(node, &marked).map(|pixels| self.in_rows(pixels));
                (Material::Spring(speed), marked)
            })
        })
    }

    /// The same for a body or an area, which may also be a ladder by its physics layer.
    pub fn mark_of_object(&self, object: &Gd<CollisionObject2D>) -> Option<(Material, Gd<Node>)> {
        let node = object.clone().upcast::<Node>();
        let layers = object.get_collision_layer();
        let blocks = !object.is_class("Area2D") && layers & self.player.mask != 0;
        let is_on_a_ladders_layer = layers & self.ladder_layers != 0 && !blocks;
        self.mark_of(&node).or(is_on_a_ladders_layer.then_some((Material::Ladder, node)))
    }

    /// What a tile's custom data marks it as.
    pub fn mark_of_tile(&self, tiles: &Gd<TileSet>, data: &Gd<TileData>) -> Option<Material> {
        let names = custom_names(tiles, data);
        let is_named = |words: &[&str]| names.iter().any(|name| has_any(name, words));
        let pixels = (0..tiles.get_custom_data_layers_count())
            .filter(|layer| has_any(&tiles.get_custom_data_layer_name(*layer), &SPRING_MARKS))
            .find_map(|layer| speed_in(&data.get_custom_data_by_layer_id(layer)));
        if is_named(&LADDER_MARKS) {
            Some(Material::Ladder)
        } else {
            is_named(&SPRING_MARKS).then(|| Material::Spring(pixels.map(|px| self.in_rows(px))))
        }
    }

    fn in_rows(&self, pixels: f64) -> f64 {
        pixels / f64::from(self.tile_size().y)
    }
}
