//! Builds platforms from scenes.

use foothold_core::scenery::PlatformRun;
use foothold_core::{Point, pick_for};
use godot::classes::StaticBody2D;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::build::Build;
use super::warning::BuildWarning;
use crate::actors::parts::one_way_top;
use crate::assets::Prefab;
use crate::catalog::Slot;
use crate::engine::add_named;

impl Build {
    /// The scene that a platform is made of. It is None for a platform of tiles.
    pub(super) fn platform_scene(&self, run: &PlatformRun) -> Option<&Prefab> {
        let scenes = self.asset_set.prefabs(Slot::Platform);
        let seed = self.blueprint.seed();
        let tiles = self
            .asset_set
            .brush(Slot::Platform)
            .map(|brush| brush.styles.iter().map(|style| style.weight).sum::<f64>())
            .or(self.asset_set.tiles_platforms().then_some(1.0));
        let exact: Vec<&Prefab> =
            scenes.iter().filter(|scene| scene.columns() == run.width).collect();
        let picked =
            pick_for(exact.iter().map(|scene| scene.listing.weight).chain(tiles), seed, run.cell);
        let misfit = |scene: &&Prefab| {
            (run.width % scene.columns() != 0, (scene.columns() - run.width).abs())
        };
        picked.map_or_else(|| scenes.iter().min_by_key(misfit), |index| exact.get(index).copied())
    }

    /// Repeats the scene along the platform, stretched if that is no whole number of times.
    pub(super) fn platform_of(
        &self,
        scene: &Prefab,
        run: &PlatformRun,
        warnings: &mut Vec<BuildWarning>,
    ) -> Gd<Node2D> {
        let tile = self.scale().size();
        let copies = ((run.width + scene.columns() / 2) / scene.columns()).max(1);
        let width = run.width as f32 * tile.x / copies as f32;
        let is_exact = (scene.bounds.size.x - width).abs() < 0.01 * tile.x
            && scene.listing.offset == Vector2::ZERO;
        let has_bodies = scene.metrics.bodies.is_some();
        // A body with a script is not trusted, since the script could move it or make it crumble.
        let is_trusted =
            !has_bodies || (is_exact && !scene.metrics.is_solid && !scene.metrics.has_script);
        if !is_trusted && !scene.is_learned() {
            warnings.push(BuildWarning::PlatformOnlyShown { entry: scene.listing.entry_name() });
        }
        let mut platform = StaticBody2D::new_alloc();
        platform.set_collision_layer(self.asset_set.physics.platforms);
        platform.set_position(self.scale().pixels(Point::new(
            f64::from(run.cell.x) + f64::from(run.width) / 2.0,
            run.cell.y.into(),
        )));
        add_named(&platform, "Top", &one_way_top(run.width, tile));
        let stretch = Vector2::new(width / (scene.size[0] as f32 * tile.x), 1.0);
        for copy in 0..copies {
            let mut node = scene.standing_at(Vector2::new(0.0, scene.bounds.size.y));
            let place = Transform2D::IDENTITY
                .scaled(stretch)
                .translated(Vector2::new((copy as f32 + 0.5 - copies as f32 / 2.0) * width, 0.0))
                * node.get_transform();
            node.set_transform(place);
            if !is_trusted {
                node.set_process_mode(ProcessMode::DISABLED);
            }
            add_named(&platform, &format!("Piece{}", copy + 1), &node);
        }
        platform.upcast()
    }
}
