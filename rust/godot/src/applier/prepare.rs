//! Does all that can fail, before the scene is touched.

use std::rc::Rc;
use std::sync::Arc;

use foothold_core::Blueprint;
use godot::builtin::math::ApproxEq;
use godot::prelude::*;

use super::MapApplier;
use super::adopted_nodes::PlayerProperty;
use super::any_map::AnyMap;
use super::build::Build;
use super::error::ApplyError;
use super::swap::Request;
use crate::actors::HazardTags;
use crate::assets::{AssetError, AssetSet, LayerOptions, Source};
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{MapResourceCatalog, Slot, StageThemeProfile};
use crate::engine::{global_transform_of, tick_rate_warning};
use crate::resources::MapBlueprint;
use crate::scenes::measure::own_mask;

impl MapApplier {
    /// What it would build a map from, with `catalog` in place of its own if there is one.
    pub fn asset_set(
        &self,
        catalog: Option<Gd<MapResourceCatalog>>,
    ) -> Result<Rc<AssetSet>, AssetError> {
        self.asset_set_in(catalog, self.theme.as_ref())
    }

    /// The same in another theme.
    pub fn asset_set_in(
        &self,
        catalog: Option<Gd<MapResourceCatalog>>,
        theme: Option<&Gd<StageThemeProfile>>,
    ) -> Result<Rc<AssetSet>, AssetError> {
        let layer_tiles =
            self.targets().into_iter().flatten().find_map(|layer| layer.get_tile_set());
        let source = Source { catalog: catalog.or(self.catalog.clone()), layer_tiles };
        let layer_options = LayerOptions {
            terrain: self.collision_layer,
            player: self.adopted().body().map(|body| body.get_collision_layer()),
            players_mask: self.get_player_node().and_then(|player| own_mask(&player.upcast())),
        };
        AssetSet::shared(&source, &ThemeSettings::of(theme), layer_options)
    }

    pub(super) fn check_targets(&self, asset_set: &AssetSet) -> Result<(), ApplyError> {
        if let Some(node) = self
            .adopted()
            .nodes()
            .find(|node| self.made().is_some_and(|map| map.is_ancestor_of(node)))
        {
            return Err(ApplyError::AdoptedNodeInMap { node: node.get_name().to_string() });
        }
        if let Some(node) = self.adopted().nodes().find(|node| node.is_ancestor_of(&self.to_gd())) {
            return Err(ApplyError::ApplierInAdoptedNode { node: node.get_name().to_string() });
        }
        let [ground, platforms] = self.targets();
        for (name, slot, layer) in [
            ("ground_target", Slot::Ground, &ground),
            ("platform_target", Slot::Platform, &platforms),
        ] {
            let (Some(layer), Some(brush)) = (layer, asset_set.brush(slot)) else { continue };
            if self.made().is_some_and(|map| map.is_ancestor_of(layer)) {
                return Err(ApplyError::TargetInMap { name });
            }
            let is_unlike = layer
                .get_tile_set()
                .map_or(brush.tile_set.get_tile_size() != asset_set.tile_size, |tiles| {
                    tiles != brush.tile_set
                });
            if is_unlike {
                return Err(ApplyError::TargetTileSet {
                    name,
                    layer: layer.get_name().to_string(),
                    slot: slot.name(),
                });
            }
        }
        let places = [ground, platforms]
            .map(|layer| layer.map(|layer| global_transform_of(&layer.upcast())));
        match places {
            [Some(a), Some(b)] if !a.approx_eq(&b) => Err(ApplyError::TargetsApart),
            _ => Ok(()),
        }
    }

    pub(super) fn prepare(&self, map: Option<Gd<Resource>>) -> Result<Request, ApplyError> {
        let map = map.ok_or(ApplyError::NullMap)?;
        let proven = AnyMap::of(&map)?;
        let build = self.build_for(proven.clone())?;
        let blueprint = &build.blueprint;

        let warning = tick_rate_warning(blueprint.movement().tick_rate());
        warning.filter(|_| !blueprint.is_top_down()).inspect(|warning| godot_warn!("{warning}"));
        let played = match proven.stage().zip(blueprint.stage()) {
            Some((proven, built)) if !Arc::ptr_eq(proven, built) => {
                MapBlueprint::from_core(built.clone()).upcast()
            }
            _ => map.clone(),
        };
        Ok(Request::Show { map, played, build: Box::new(build) })
    }

    /// Puts the adopted nodes where a map will have them, ahead of building it.
    pub fn place_early(&self, map: Arc<Blueprint>) {
        // Building the map reports any error or warning again, so none is reported here.
        if let Ok(build) = self.build_for(AnyMap::Stage(map)) {
            build.place_adopted(build.in_world(&self.to_gd().upcast()), PlayerProperty::OF_APPLIER);
        }
    }

    pub(super) fn build_for(&self, map: AnyMap) -> Result<Build, ApplyError> {
        self.build_in(map, self.theme.as_ref())
    }

    pub(super) fn build_in(
        &self,
        map: AnyMap,
        theme: Option<&Gd<StageThemeProfile>>,
    ) -> Result<Build, ApplyError> {
        let asset_set = self.asset_set_in(None, theme)?;
        self.check_targets(&asset_set)?;
        let level = self.get_adopted_level();
        Ok(Build {
            entities: self.spawn_entities,
            enemies: self.spawn_enemies,
            back_walls: self.draw_back_walls,
            collision_mode: self.collision_mode,
            has_forced_layer: self.collision_layer != 0,
            targets: self.targets(),
            level,
            adopted: self.adopted(),
            hazards_are_heard: self.hazard_layer != 0
                || !self.hazard_groups.is_empty()
                || !self.base().get_signal_connection_list("hazard_touched").is_empty(),
            hazard_tags: HazardTags {
                layers: self.hazard_layer,
                groups: self.hazard_groups.clone(),
            },
            ..Build::new(map, asset_set, &[])?
        })
    }
}
