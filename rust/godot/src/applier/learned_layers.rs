//! Paints a learned look into the level's own layers, or into new ones like them, and adds what
//! their collision lacks.
//!
//! The level's layers keep their own collision, since a game's scripts may ask what was hit: a
//! layer in the group "danger", say. Cells whose own shapes would be wrong go into a layer of the
//! map's instead.

use std::collections::{BTreeMap, HashSet};

use foothold_core::{Cell, TileKind};
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::MapApplier;
use super::borrowed_layer::FootholdBorrowedLayer;
use super::build::{Build, GROUND, PLATFORMS};
use super::layers::layer_name;
use super::learned::{Fit, PaintRole, Painted};
use super::tile_collision::{FootholdTileCollision, TileBody};
use super::warning::BuildWarning;
use crate::catalog::Slot;
use crate::catalog::layer::FootholdLearnedLayer;
use crate::engine::{add_named, alive, global_transform_of};
use crate::tiles::cells::paint;
use crate::tiles::tile_set::TileId;

impl Build {
    pub(super) fn add_learned_layers(
        &self,
        root: &Gd<Node2D>,
        in_world: Transform2D,
        mut painted: Vec<Painted>,
        warnings: &mut Vec<BuildWarning>,
    ) {
        let Some(looks) = &self.asset_set.looks else {
            // With no learned look, the adopted level's layers are still emptied, since the map
            // takes their place.
            let layers = self.level.iter().flat_map(|level| level.bind().layers());
            for mut layer in layers {
                self.paint_into(root, in_world, &mut layer, &[]);
            }
            return;
        };
        let is_forced =
            self.collision_mode == MapApplier::COLLISION_GENERATED || self.has_forced_layer;
        for part in painted.iter_mut().filter(|part| part.kind().is_floor()) {
            if self.collision_mode == MapApplier::COLLISION_TILES && part.fit != Fit::Exact {
                warnings.push(BuildWarning::UnprovenLearnedCollision);
                part.fit = Fit::Exact;
            } else if is_forced {
                part.fit = Fit::Wrong;
            }
        }
        let mut hosted: BTreeMap<InstanceId, (Gd<TileMapLayer>, Vec<&Painted>)> = BTreeMap::new();
        let mut own: Vec<&Painted> = Vec::new();
        // The ground comes first, so that it gets the level's layer where two parts can't share
        // one.
        let mut by_rank: Vec<&Painted> = painted.iter().collect();
        by_rank.sort_by_key(|part| {
            (part.kind().is_air(), part.part == PaintRole::Backdrop, part.part)
        });
        for part in by_rank {
            let guests = self
                .host_of(part, &looks.layers[part.layer].bind())
                .filter(|_| part.fit != Fit::Wrong)
                .map(|host| {
                    &mut hosted.entry(host.instance_id()).or_insert_with(|| (host, Vec::new())).1
                });
            match guests.filter(|guests| guests.iter().all(|guest| can_share_a_layer(guest, part)))
            {
                Some(guests) => guests.push(part),
                None => own.push(part),
            }
        }

        let mut borrowed =
            self.level.iter().flat_map(|level| level.bind().layers()).collect::<Vec<_>>();
        borrowed.extend(self.targets.iter().filter_map(alive).filter(|_| self.level.is_none()));
        let mut seen = HashSet::new();
        for mut layer in borrowed.into_iter().filter(|layer| seen.insert(layer.instance_id())) {
            let parts =
                hosted.remove(&layer.instance_id()).map(|(_, parts)| parts).unwrap_or_default();
            self.paint_into(root, in_world, &mut layer, &parts);
        }
        own.sort_by_key(|part| (part.part != PaintRole::Backdrop, part.layer, part.part));
        for part in own {
            let mut layer = self.new_learned_layer(part);
            let is_replaced = part.fit == Fit::Wrong;
            let collides = layer.is_collision_enabled() && !is_replaced && !part.kind().is_air();
            layer.set_collision_enabled(collides);
            paint(&mut layer, part.cells.iter().copied());
            add_named(root, &self.name_of(part), &layer);
            let collision = self.collision_for(&layer, &[part], !is_replaced);
            if let Some(collision) = &collision {
                add_named(&layer, "Collision", collision);
            }
        }
    }

    /// The layer of the user's that a part belongs into.
    fn host_of(&self, part: &Painted, learned: &FootholdLearnedLayer) -> Option<Gd<TileMapLayer>> {
        let host = match (&self.level, part.part) {
            // A cell holds only one tile, and the game may look for the ladder's in its layer.
            (_, PaintRole::Hatches(_)) => None,
            (Some(level), _) => level.bind().layer_like(learned),
            (None, PaintRole::Ground | PaintRole::Ramps) if !part.bodies.is_empty() => {
                alive(&self.targets[0])
            }
            (None, PaintRole::Platforms(_)) if !part.bodies.is_empty() => alive(&self.targets[1]),
            _ => None,
        };
        host.filter(|host| {
            host.get_tile_set().is_none()
                || (learned.suits(host) && host.is_collision_enabled() == learned.collides)
        })
    }

    fn paint_into(
        &self,
        root: &Gd<Node2D>,
        in_world: Transform2D,
        layer: &mut Gd<TileMapLayer>,
        parts: &[&Painted],
    ) {
        let grid = &self.blueprint.level().grid;
        let tile = self.scale().size();
        let region = match self.level {
            Some(_) => Rect2i::new(Vector2i::splat(i16::MIN.into()), Vector2i::splat(1 << 16)),
            None => Rect2i::from_components(0, 0, grid.width(), grid.height() + 1),
        };
        let learned = parts.first().and_then(|part| {
            self.asset_set.looks.as_ref()?.layers[part.layer].bind().get_tile_set()
        });
        let Some(tile_set) = layer.get_tile_set().or(learned) else { return };
        let name = parts
            .iter()
            .find(|part| !part.bodies.is_empty())
            .map_or("Borrowed".into(), |part| self.name_of(part));
        add_named(root, &name, &FootholdBorrowedLayer::take(layer, region, &tile_set));

        let to_surface = Vector2::new(0.0, self.ground_inset() * tile.y);
        let corner = global_transform_of(&layer.clone().upcast()).affine_inverse()
            * (in_world * -to_surface);
        let shift = (corner / tile).round();
        let moved = |(cell, tile): &(Cell, TileId)| {
            (*cell + Cell::new(shift.x as i32, shift.y as i32), *tile)
        };
        for part in parts.iter() {
            paint(layer, part.cells.iter().map(moved));
        }
        if let Some(mut collision) = self.collision_for(layer, parts, true) {
            collision.set_position(-shift * tile - to_surface);
            add_named(root, &format!("{name}Collision"), &collision);
        }
    }

    pub(super) fn name_of(&self, part: &Painted) -> String {
        match part.part {
            PaintRole::Ground if !part.bodies.is_empty() => GROUND,
            PaintRole::Platforms(_) if !part.bodies.is_empty() => PLATFORMS,
            PaintRole::Ground | PaintRole::Platforms(_) => "Overlay",
            PaintRole::Ramps => layer_name(Slot::Ramp),
            PaintRole::Hatches(_) => "LadderTops",
            PaintRole::Fixtures(slot) => layer_name(slot),
            PaintRole::Backdrop => "TiledBackdrop",
            PaintRole::Ornaments => "BackgroundDecoration",
            PaintRole::Hazards => "Hazards",
            PaintRole::Markers => "Markers",
        }
        .into()
    }

    /// An empty layer of the map's own, in its place.
    pub(super) fn new_learned_layer(&self, part: &Painted) -> Gd<TileMapLayer> {
        let learned =
            self.asset_set.looks.as_ref().map(|looks| looks.layers[part.layer].bind().instance());
        let mut layer = learned.unwrap_or_else(TileMapLayer::new_alloc);
        let offset = if part.bodies.is_empty() { layer.get_position() } else { Vector2::ZERO };
        layer.set_position(offset - Vector2::new(0.0, part.inset * self.scale().size().y));
        // The level's layers are drawn before the map, and a backdrop must be behind them all the
        // same.
        if part.part == PaintRole::Backdrop {
            let z_index = layer.get_z_index();
            layer.set_z_index(z_index - 1);
        }
        layer
    }

    /// None if the layer's own collision is all that its parts need.
    fn collision_for(
        &self,
        layer: &Gd<TileMapLayer>,
        parts: &[&Painted],
        only_adds: bool,
    ) -> Option<Gd<FootholdTileCollision>> {
        let lacking = || {
            parts.iter().filter(|part| part.fit != Fit::Exact || part.part == PaintRole::Hazards)
        };
        let mut kinds: Vec<TileBody> = lacking().flat_map(|part| &part.bodies).copied().collect();
        kinds.sort_by_key(|body| body.tile.in_layer(0));
        let inset = lacking().next().filter(|_| !kinds.is_empty())?.inset * self.scale().size().y;
        let mut collision = FootholdTileCollision::of(
            layer,
            kinds.into_iter(),
            TileKind::Air,
            inset,
            self.asset_set.physics,
        );
        if only_adds {
            collision.bind_mut().add_to_the_layers_own();
        }
        Some(collision)
    }
}

/// Whether two parts can be painted into one layer. Generated collision tells cells apart by their
/// tile, and a cell holds only one tile.
fn can_share_a_layer(guest: &Painted, newcomer: &Painted) -> bool {
    let bodies: HashSet<TileId> = guest.bodies.iter().map(|body| body.tile.upright()).collect();
    let is_ambiguous = guest.kind() != newcomer.kind()
        && newcomer.cells.iter().any(|(_, tile)| bodies.contains(&tile.upright()));
    !is_ambiguous && newcomer.part != PaintRole::Backdrop
}
