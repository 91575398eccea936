//! Paints the planned cells into layers, the map's own or the user's, and gives each the collision
//! that was proven.

use foothold_core::TileKind;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::MapApplier;
use super::borrowed_layer::FootholdBorrowedLayer;
use super::build::{Build, FLOOR, GROUND, PLATFORMS};
use super::layer_plan::{BrushCells, LayerPlan};
use super::tile_collision::FootholdTileCollision;
use super::warning::{BuildWarning, CollisionFault};
use crate::catalog::Slot;
use crate::engine::{add_named, alive};
use crate::tiles::cells::paint;
use crate::tiles::physics::ShapeMismatch;

impl Build {
    pub(super) fn add_layers(
        &self,
        root: &Gd<Node2D>,
        mut plans: Vec<LayerPlan>,
        warnings: &mut Vec<BuildWarning>,
    ) {
        let [ground, mut platforms] = self.targets.each_ref().map(alive);
        let find = |plans: &[LayerPlan], slot| plans.iter().position(|plan| plan[0].slot == slot);
        if let Some((solid, one_way)) = find(&plans, Slot::Ground)
            .zip(find(&plans, Slot::Platform))
            .filter(|_| ground.is_some() && ground == platforms)
        {
            platforms = None;
            if plans[solid]
                .iter()
                .all(|a| plans[one_way].iter().all(|b| a.can_share_a_layer_with(b)))
            {
                let brushed_cells = plans.remove(one_way);
                plans[solid].extend(brushed_cells);
            } else {
                warnings.push(BuildWarning::SharedTargetLayer);
            }
        }
        for plan in &plans {
            let target = match plan[0].slot {
                Slot::Ground => ground.clone(),
                Slot::Platform => platforms.clone(),
                _ => None,
            };
            self.add_layer(root, plan, target, warnings);
        }
    }

    fn add_layer(
        &self,
        root: &Gd<Node2D>,
        plan: &LayerPlan,
        target: Option<Gd<TileMapLayer>>,
        warnings: &mut Vec<BuildWarning>,
    ) {
        let BrushCells { slot, brush, .. } = &plan[0];
        let name = layer_name(*slot);
        let is_borrowed = target.is_some();
        let inset = brush.tile_set.get_tile_size().y as f32
            * if is_borrowed { self.ground_inset() } else { self.inset_of(&plan[0]) };
        let mut layer = target.unwrap_or_else(TileMapLayer::new_alloc);
        if is_borrowed {
            let grid = &self.blueprint.level().grid;
            let region = Rect2i::from_components(0, 0, grid.width(), grid.height() + 1);
            add_named(
                root,
                name,
                &FootholdBorrowedLayer::take(&mut layer, region, &brush.tile_set),
            );
        } else {
            layer.set_tile_set(&brush.tile_set);
            layer.set_transform(self.place_of(&plan[0]));
            add_named(root, name, &layer);
        }
        let is_generated = self.needs_generated(plan, &layer, warnings);
        layer.set_collision_enabled(!is_generated && plan[0].kind().is_floor());
        for brushed in plan.iter() {
            paint(&mut layer, brushed.cells.iter().copied());
        }
        if is_generated {
            let kinds = plan.iter().flat_map(BrushCells::bodies);
            let is_all_one_kind = !is_borrowed
                && (brush.tile_set.get_physics_layers_count() == 0 || *slot == Slot::Hazard);
            let other = if is_all_one_kind { plan[0].kind() } else { TileKind::Air };
            let physics = self.asset_set.physics.for_tiles(brush.is_shipped);
            let mut collision = FootholdTileCollision::of(&layer, kinds, other, inset, physics);
            if is_borrowed {
                collision.set_position(Vector2::new(0.0, -inset));
                add_named(root, &format!("{name}Collision"), &collision);
            } else {
                add_named(&layer, "Collision", &collision);
            }
        }
    }

    /// How far a layer is raised, in tiles. Decoration on the user's ground is raised as far as
    /// that ground.
    pub(super) fn inset_of(&self, brushed: &BrushCells) -> f32 {
        if brushed.kind().is_floor() || brushed.brush.is_shipped {
            brushed.style.inset
        } else {
            self.ground_inset()
        }
    }

    /// The transform of a layer of the map's own.
    pub(super) fn place_of(&self, brushed: &BrushCells) -> Transform2D {
        let tile = self.scale().size();
        Transform2D::IDENTITY
            .scaled(tile / brushed.brush.tile_set.get_tile_size().to_vector2())
            .translated(Vector2::new(0.0, -self.inset_of(brushed) * tile.y))
    }

    fn needs_generated(
        &self,
        plan: &LayerPlan,
        layer: &Gd<TileMapLayer>,
        warnings: &mut Vec<BuildWarning>,
    ) -> bool {
        // A game may find its ladders or springs by a shape that the player passes through.
        if matches!(plan[0].slot, Slot::Ladder | Slot::Spring) {
            return plan[0].style.tiles.iter().any(|(_, collision)| collision.has_other_shapes);
        }
        if !plan[0].kind().is_floor() || self.collision_mode == MapApplier::COLLISION_GENERATED {
            return !plan[0].kind().is_air();
        }
        let physics = self.asset_set.physics;
        let is_elsewhere = |brushed: &BrushCells| {
            let wanted = if brushed.kind().is_solid() { physics.ground } else { physics.platforms };
            let has_stray_ramps = brushed.ramps().iter().any(|ramp| ramp.layers != wanted);
            has_stray_ramps
                || (brushed.brush.is_shipped || self.has_forced_layer)
                    && brushed.style.layers() != wanted
        };
        let mismatch = plan.iter().find_map(|brushed| {
            if brushed.slot == Slot::Ramp {
                let ramp = brushed.ramps().iter().find(|ramp| !ramp.shape.is_exact)?;
                let fault = if ramp.is_under() {
                    ShapeMismatch::Partial
                } else {
                    ShapeMismatch::UnlikeItsRamp
                };
                return Some(CollisionFault::Tile {
                    tile: ramp.tile.into(),
                    fault,
                    slot: ramp.slot.name(),
                });
            }
            let faults = brushed.style.tiles.iter().filter_map(|(tile, collision)| {
                Some((tile, collision.mismatch(brushed.kind().is_one_way())?))
            });
            faults
                .map(|(tile, fault)| CollisionFault::Tile {
                    tile: *tile,
                    fault,
                    slot: brushed.slot.name(),
                })
                .next()
        });
        let mismatch = mismatch.or_else(|| {
            (!layer.is_collision_enabled())
                .then(|| CollisionFault::LayerOff { layer: layer.get_name().to_string() })
        });
        let is_forced =
            self.collision_mode == MapApplier::COLLISION_TILES && !plan[0].brush.is_shipped;
        warnings.extend(mismatch.as_ref().map(|fault| {
            if is_forced {
                BuildWarning::UnprovenTileCollision { fault: fault.clone() }
            } else {
                BuildWarning::GeneratedCollision { fault: fault.clone() }
            }
        }));
        !is_forced && (mismatch.is_some() || plan.iter().any(is_elsewhere))
    }
}

pub(super) fn layer_name(slot: Slot) -> &'static str {
    match slot {
        Slot::Ground => GROUND,
        Slot::Floor => FLOOR,
        Slot::Platform => PLATFORMS,
        Slot::Ramp => "Ramps",
        Slot::Ladder => "Ladders",
        Slot::Spring => "Springs",
        Slot::Block => "Blocks",
        Slot::Cloud => "Clouds",
        Slot::Hazard => "Hazards",
        Slot::BackgroundDecoration => "BackgroundDecoration",
        _ => FOREGROUND,
    }
}

pub const FOREGROUND: &str = "ForegroundDecoration";
