//! A map's look in slices, so that a preview builds only what is in sight.

use std::ops::Range;
use std::sync::Arc;

use foothold_core::scenery::{PlatformRun, platform_runs};
use foothold_core::{Blueprint, Cell};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::adopted::Adopted;
use super::build::Build;
use super::sheets::{paint, sheets};
use super::{MapApplier, backdrop};
use crate::actors::{FootholdEnemy, SpawnPoint};
use crate::catalog::Slot;
use crate::catalog::tile_set::TileId;
use crate::engine::all_under;
use crate::resources::Place;

struct Layer {
    tile_set: Gd<TileSet>,
    place: Transform2D,
    /// Sorted.
    cells: Vec<(Cell, TileId)>,
}

pub struct Showcase {
    build: Build,
    layers: Vec<Layer>,
    platform_scenes: Vec<PlatformRun>,
    places: Vec<Place>,
}

impl Showcase {
    pub fn new(applier: &MapApplier, map: Arc<Blueprint>) -> Result<Self, String> {
        // The scene's own nodes are not touched, so the defaults stand in for them.
        let build = Build { adopted: Adopted::default(), ..applier.build_for(map)? };
        let level = build.blueprint.level();
        let (platform_scenes, of_tiles): (Vec<_>, Vec<_>) = platform_runs(&level.grid)
            .into_iter()
            .partition(|run| build.platform_scene(run).is_some());
        let layers = sheets(&build, &of_tiles).into_iter().flatten().map(|mut coat| {
            coat.cells.sort_by_key(|(cell, _)| *cell);
            Layer {
                tile_set: coat.brush.tile_set.clone(),
                place: build.place_of(&coat),
                cells: coat.cells,
            }
        });
        let places = Place::all(level)
            .into_iter()
            .filter(|place| build.entities && build.wants(place.slot))
            .collect();
        Ok(Self { layers: layers.collect(), platform_scenes, places, build })
    }

    pub fn tile_size(&self) -> Vector2 {
        self.build.scale().size()
    }

    pub fn warnings(&self) -> &[String] {
        &self.build.dressing.warnings
    }

    /// The backdrop, the goal and the player.
    pub fn whole(&self) -> Gd<Node2D> {
        let (mut root, build) = (Node2D::new_alloc(), &self.build);
        root.add_child(&backdrop::build(
            &build.dressing,
            build.blueprint.seed,
            build.size(),
            Transform2D::IDENTITY,
        ));
        if build.entities {
            build.add_goal_and_player(&root, Transform2D::IDENTITY);
        }
        // It would take the preview's view.
        all_under::<godot::classes::Camera2D>(&root)
            .into_iter()
            .for_each(|mut camera| camera.set_enabled(false));
        root
    }

    pub fn slice(&self, columns: Range<i32>) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        for Layer { tile_set, place, cells } in &self.layers {
            let mut layer = TileMapLayer::new_alloc();
            layer.set_tile_set(tile_set);
            layer.set_transform(*place);
            layer.set_collision_enabled(false);
            layer.set_navigation_enabled(false);
            paint(&mut layer, within(cells, &columns, |(cell, _)| cell.x).iter().copied());
            root.add_child(&layer);
        }
        for run in within(&self.platform_scenes, &columns, |run| run.cell.x) {
            self.build.platform_scene(run).into_iter().for_each(|scene| {
                root.add_child(&self.build.platform_of(scene, run, &mut Vec::new()))
            });
        }
        for mut place in within(&self.places, &columns, |place| place.cell.x).iter().cloned() {
            let Some(prefab) = self.build.prefab_for(&mut place) else { continue };
            let thing = self.build.thing(&place, prefab);
            let thing = thing
                .try_cast::<SpawnPoint>()
                .map_or_else(Some, |point| self.enemy_of(point, &place));
            let Some(thing) = thing else { continue };
            root.add_child(&thing);
            if place.slot == Slot::Prop {
                root.move_child(&thing, 0);
            }
        }
        root
    }

    /// In the editor a spawn point spawns nothing, and a flyer does not rise.
    fn enemy_of(&self, mut point: Gd<SpawnPoint>, place: &Place) -> Option<Gd<Node2D>> {
        let feet = point.get_position();
        let enemy = point.bind_mut().make_enemy();
        point.free();
        let mut enemy = enemy?;
        let hover = place
            .spawn
            .filter(|_| enemy.clone().try_cast::<FootholdEnemy>().is_ok())
            .map_or(0, |spawn| spawn.hover());
        enemy.translate(feet - Vector2::new(0.0, hover as f32 * self.tile_size().y));
        Some(enemy)
    }
}

/// The part of a list, sorted by column, that lies in some columns.
pub fn within<'a, T>(
    sorted: &'a [T],
    columns: &Range<i32>,
    column_of: impl Fn(&T) -> i32,
) -> &'a [T] {
    &sorted[sorted.partition_point(|item| column_of(item) < columns.start)
        ..sorted.partition_point(|item| column_of(item) < columns.end)]
}
