//! Makes the nodes of a map's ferries, crumbling platforms and timed hazards. The route may need
//! them, so they are a part of the terrain.

use std::ops::Range;

use foothold_core::{Point, Timed, TimedKind};
use godot::classes::node::ProcessMode;
use godot::obj::NewAlloc;
use godot::prelude::*;

use super::build::Build;
use super::warning::BuildWarning;
use crate::actors::{ART, FootholdCrumblingPlatform, FootholdFerry, FootholdTimedHazard};
use crate::assets::{Prefab, PrefabRole};
use crate::catalog::Slot;
use crate::engine::{add_named, in_editor};

impl Build {
    /// Those that begin in some columns.
    pub(super) fn add_timed(&self, root: &Gd<Node2D>, columns: &Range<i32>) {
        let all = self.blueprint.level().grid.timed().iter();
        for timed in all.filter(|timed| columns.contains(&timed.cell.x)) {
            let slot = Slot::of_timed(timed.kind);
            let prefab = self.asset_set.pick(slot, self.blueprint.seed(), timed.cell, |_| true);
            let node: Gd<Node2D> = match timed.kind {
                TimedKind::Ferry => self.ferry(timed, prefab).upcast(),
                TimedKind::CrumblingPlatform => self.crumbling_platform(timed, prefab).upcast(),
                _ => self.timed_hazard(timed, prefab).upcast(),
            };
            let name = GString::from(slot.name()).to_pascal_case();
            add_named(root, &format!("{name}{}_{}", timed.cell.x, timed.cell.y), &node);
        }
    }

    pub(super) fn timed_warnings(&self) -> impl Iterator<Item = BuildWarning> {
        let all = self.blueprint.level().grid.timed();
        let needed =
            TimedKind::ALL.into_iter().filter(|kind| all.iter().any(|timed| timed.kind == *kind));
        let switched_off = needed.map(Slot::of_timed).filter(|slot| !self.asset_set.is_on(*slot));
        // In the editor a game's scripts do not run, so neither their methods nor their connections are known.
        let is_harmless = all.iter().any(|timed| timed.kind.hurts())
            && !self.hazards_are_heard
            && !in_editor()
            && self.adopted.body().is_some_and(|body| !body.has_method("take_hit"));
        switched_off
            .map(|slot| BuildWarning::FixturesSwitchedOff { slot: slot.name() })
            .chain(is_harmless.then_some(BuildWarning::HarmlessTimedHazards))
    }

    /// The addon's node in its place. A look of the user's is fitted to its size.
    fn timed_node<T: Inherits<Node2D> + NewAlloc>(
        &self,
        timed: &Timed,
        prefab: Option<&Prefab>,
    ) -> Gd<T> {
        let [columns, rows] = timed.size.map(f64::from);
        let y = timed.cell.y + i32::from(timed.kind.hurts());
        let origin =
            self.scale().pixels(Point::new(f64::from(timed.cell.x) + columns / 2.0, y.into()));
        let node: Gd<T> = prefab.map_or_else(T::new_alloc, |prefab| prefab.in_our(origin));
        let mut placed = node.clone().upcast::<Node2D>();
        placed.set_position(origin);
        let art = placed.try_get_node_as::<Node2D>(ART).zip(prefab);
        if let Some((mut art, prefab)) = art.filter(|(_, prefab)| prefab.make == PrefabRole::Art) {
            let room = self.scale().pixels(Point::new(columns, rows));
            let look = prefab.bounds.size;
            let zoom = room.x / look.x;
            match timed.kind {
                TimedKind::Ferry | TimedKind::CrumblingPlatform => {
                    art.set_scale(Vector2::splat(zoom));
                    art.set_position(Vector2::new(0.0, zoom * look.y));
                }
                TimedKind::Crusher => art.set_scale(Vector2::splat(zoom)),
                _ => art.set_scale(room / look),
            }
            // The scene's own areas would hurt at other times than were proven.
            if prefab.metrics.areas.is_some() {
                art.get_children()
                    .iter_shared()
                    .for_each(|mut look| look.set_process_mode(ProcessMode::DISABLED));
            }
        }
        node
    }

    fn ferry(&self, timed: &Timed, prefab: Option<&Prefab>) -> Gd<FootholdFerry> {
        let mut node: Gd<FootholdFerry> = self.timed_node(timed, prefab);
        let mut ferry = node.bind_mut();
        ferry.tile_size = self.asset_set.tile_size;
        ferry.collision_layer = self.asset_set.physics.platforms;
        ferry.width_tiles = timed.size[0];
        ferry.travel_tiles = Vector2i::from_array(timed.travel);
        ferry.platform_count = timed.platforms();
        ferry.spacing_tiles = timed.chain[1];
        [ferry.pause_seconds, ferry.trip_seconds] = timed.seconds().map(|seconds| seconds as f32);
        drop(ferry);
        node
    }

    fn crumbling_platform(
        &self,
        timed: &Timed,
        prefab: Option<&Prefab>,
    ) -> Gd<FootholdCrumblingPlatform> {
        let mut node: Gd<FootholdCrumblingPlatform> = self.timed_node(timed, prefab);
        let mut platform = node.bind_mut();
        platform.tile_size = self.asset_set.tile_size;
        platform.collision_layer = self.asset_set.physics.platforms;
        platform.target_mask = self.asset_set.physics.player;
        platform.width_tiles = timed.size[0];
        [platform.hold_seconds, platform.gone_seconds] =
            timed.seconds().map(|seconds| seconds as f32);
        drop(platform);
        node
    }

    fn timed_hazard(&self, timed: &Timed, prefab: Option<&Prefab>) -> Gd<FootholdTimedHazard> {
        let mut node: Gd<FootholdTimedHazard> = self.timed_node(timed, prefab);
        let mut hazard = node.bind_mut();
        hazard.kind = match timed.kind {
            TimedKind::FireJet => FootholdTimedHazard::KIND_FIRE,
            TimedKind::Crusher => FootholdTimedHazard::KIND_CRUSHER,
            _ => FootholdTimedHazard::KIND_SPIKES,
        };
        hazard.tile_size = self.asset_set.tile_size;
        hazard.size_tiles = Vector2i::from_array(timed.size);
        [hazard.calm_seconds, hazard.harm_seconds] = timed.seconds().map(|seconds| seconds as f32);
        drop(hazard);
        node
    }
}
