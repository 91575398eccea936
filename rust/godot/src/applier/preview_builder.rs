//! A map's look in slices, so that a preview builds only what is in sight.

use std::ops::Range;

use godot::classes::{Polygon2D, ProjectSettings};
use godot::prelude::*;

use super::MapApplier;
use super::adopted_nodes::AdoptedNodes;
use super::any_map::AnyMap;
use super::build::Build;
use super::error::ApplyError;
use super::incremental::{IncrementalBuild, Layer, within};
use super::warning::BuildWarning;
use crate::actors::{FootholdEnemy, SpawnPoint};
use crate::catalog::Slot;
use crate::catalog::StageThemeProfile;
use crate::engine::all_under;
use crate::resources::Place;
use crate::tiles::cells::paint;

pub struct PreviewBuilder(IncrementalBuild);

impl PreviewBuilder {
    pub fn new(applier: &MapApplier, map: AnyMap) -> Result<Self, ApplyError> {
        Self::in_theme(applier, map, applier.theme.as_ref())
    }

    pub fn in_theme(
        applier: &MapApplier,
        map: AnyMap,
        theme: Option<&Gd<StageThemeProfile>>,
    ) -> Result<Self, ApplyError> {
        // The scene's own nodes are not touched, so the defaults stand in for them.
        Ok(Self::of(Build { adopted: AdoptedNodes::default(), ..applier.build_in(map, theme)? }))
    }

    pub fn of(build: Build) -> Self {
        Self(IncrementalBuild::new(build))
    }

    pub fn tile_size(&self) -> Vector2 {
        self.0.build.scale().size()
    }

    pub fn warnings(&self) -> Vec<BuildWarning> {
        BuildWarning::of_assets(&self.0.build.asset_set)
    }

    /// The backdrop, the goal, the player, and what a dungeon's rooms hold.
    pub fn whole(&self) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        let build = &self.0.build;
        // A learned look has no sky of its own, and its art was drawn for the project's.
        if build.look().is_some() {
            let colour = ProjectSettings::singleton()
                .get_setting("rendering/environment/defaults/default_clear_color");
            let mut sky = Polygon2D::new_alloc();
            let Vector2 { x, y } = build.size();
            sky.set_polygon(
                &[[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(Vector2::from_array).into(),
            );
            sky.set_color(colour.try_to().unwrap_or(Color::DIM_GRAY));
            sky.set_z_index(2 * super::backdrop::Z_INDEX);
            root.add_child(&sky);
        }
        root.add_child(&build.backdrop(Transform2D::IDENTITY));
        if let Some(dungeon) = build.blueprint.dungeon() {
            build.add_rooms(&root, dungeon);
            for mut point in all_under::<SpawnPoint>(&root) {
                let enemy = point.bind_mut().make_enemy();
                if let Some(enemy) = &enemy {
                    point.add_child(enemy);
                }
                point.set_self_modulate(Color::TRANSPARENT_BLACK);
            }
        }
        if build.entities {
            build.add_goal_and_player(&root, Transform2D::IDENTITY);
        }
        // A camera would take over the preview's viewport.
        for mut camera in all_under::<godot::classes::Camera2D>(&root) {
            camera.set_enabled(false);
        }
        root
    }

    pub fn slice(&self, columns: Range<i32>) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        for prop in self.0.props_in(&columns) {
            root.add_child(&prop);
        }
        for part @ Layer { cells, .. } in &self.0.layers {
            let mut layer = self.0.new_layer(part);
            layer.set_navigation_enabled(false);
            paint(&mut layer, within(cells, &columns, |(cell, _)| cell.x).iter().copied());
            root.add_child(&layer);
        }
        for run in within(&self.0.platform_scenes, &columns, |run| run.cell.x) {
            if let Some(scene) = self.0.build.platform_scene(run) {
                root.add_child(&self.0.build.platform_of(scene, run, &mut Vec::new()));
            }
        }
        self.0.build.add_fixtures(&root, self.0.fixtures_in(&columns));
        for mut place in within(&self.0.places, &columns, |place| place.cell.x).iter().cloned() {
            let Some(prefab) = self.0.build.prefab_for(&mut place) else { continue };
            let thing = self.0.build.thing(&place, prefab);
            let thing = thing
                .try_cast::<SpawnPoint>()
                .map_or_else(Some, |point| self.enemy_of(point, &place));
            let Some(thing) = thing else { continue };
            root.add_child(&thing);
            if place.slot == Slot::Prop {
                root.move_child(&thing, self.0.build.blueprint.dungeon().is_some().into());
            }
        }
        root
    }

    /// Makes the enemy that stands in for a spawn point, since in the editor that spawns nothing
    /// and a flyer does not rise.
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
