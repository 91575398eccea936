//! Chooses the enemies of a map's spawn points, and makes those points.

use foothold_core::{Cell, Habitat, Lineup, Spawn};
use godot::prelude::*;

use super::build::Build;
use crate::actors::{SpawnPoint, StatedEnemy};
use crate::assets::{Prefab, PrefabRole};
use crate::catalog::Slot;
use crate::resources::Place;

impl Build {
    /// What fills a spawn point. An enemy may need another patrol than the place's, which is then
    /// changed.
    pub(super) fn enemy_for(&self, place: &mut Place, spawn: Spawn) -> Option<&Prefab> {
        let level = self.blueprint.level();
        let lineup = place.lineup.as_ref().filter(|lineup| !lineup.enemy_id.is_empty());
        if let Some(chosen) = lineup.and_then(|lineup| self.enemy_of_a_lineup(&spawn, lineup)) {
            return Some(chosen);
        }
        let others = [
            Spawn { habitat: Habitat::Ledge, ..spawn.grounded(&level.grid) },
            Spawn { habitat: Habitat::Air, ..spawn },
        ];
        let is_safe =
            |spawn: &Spawn| !level.safe_places().any(|safe| spawn.threatens_on(&level.grid, safe));
        let (prefab, other) =
            std::iter::once(spawn).chain(others.into_iter().filter(is_safe)).find_map(|spawn| {
                let fits = |prefab: &Prefab| {
                    prefab.listing.habitat == spawn.habitat
                        && self.blueprint.has_room_for(&spawn, prefab.size)
                };
                Some((
                    self.asset_set.pick(place.slot, self.blueprint.seed(), place.cell, fits)?,
                    spawn,
                ))
            })?;
        // The places of a group suit only the enemies that it was staged for.
        place.lineup.iter_mut().for_each(|lineup| lineup.places.truncate(1));
        place.spawn = Some(other);
        Some(prefab)
    }

    /// The kind that a lineup names. If the catalog or the theme has changed since, it is another
    /// that the same way leads past.
    fn enemy_of_a_lineup(&self, spawn: &Spawn, lineup: &Lineup) -> Option<&Prefab> {
        let enemies = self.asset_set.prefabs(Slot::WalkingEnemy);
        let lives_there = |prefab: &Prefab| prefab.listing.habitat == spawn.habitat;
        let traits = self.asset_set.enemy_traits();
        let named = enemies
            .iter()
            .zip(&traits)
            .filter(|(prefab, traits)| traits.id == lineup.enemy_id && lives_there(prefab));
        let named = named.map(|(prefab, _)| prefab).max_by_key(|prefab| keeps_to(prefab, lineup));
        // The id chooses, and not the cell, so that all lineups of one kind still get the same one.
        let of_the_id = Cell::new(GString::from(&lineup.enemy_id).hash_u32().cast_signed(), 0);
        let pick = |suits: &dyn Fn(&Prefab) -> bool| {
            self.asset_set.pick(Slot::WalkingEnemy, self.blueprint.seed(), of_the_id, suits)
        };
        named.or_else(|| pick(&|prefab| lives_there(prefab) && keeps_to(prefab, lineup))).or_else(
            || {
                let is_small = |prefab: &Prefab| {
                    lineup.bounds.is_none_or(|bounds| prefab.size[0] <= bounds.size[0])
                };
                pick(&|prefab| lives_there(prefab) && is_small(prefab) && lineup.places.len() > 1)
            },
        )
    }

    /// Whether the route has a proven way past a place, if it is filled with an enemy.
    pub(super) fn covers(&self, place: &Place, enemy: &Prefab) -> bool {
        let (Some(map), Some(spawn), Some(lineup)) =
            (self.blueprint.stage(), &place.spawn, &place.lineup)
        else {
            return false;
        };
        keeps_to(enemy, lineup) && map.covers(spawn)
    }

    pub(super) fn spawn_point(
        &self,
        place: &Place,
        spawn: &Spawn,
        enemy: &Prefab,
        feet: Vector2,
    ) -> Gd<SpawnPoint> {
        let slot = place.slot;
        let prefab =
            self.asset_set
                .pick(Slot::SpawnPoint, self.blueprint.seed(), spawn.cell, |_| slot != Slot::Boss);
        let mut node = prefab.map_or_else(SpawnPoint::new_alloc, |prefab| prefab.in_our(feet));
        node.set_position(feet);
        self.asset_set.physics.keep_in(&mut node);
        let mut point = node.bind_mut();
        enemy.give_to(&mut point, spawn.hover() as f32 * self.scale().size().y);
        let reach = enemy.size[0] + 2.0 * f64::from(point.spawn_radius_tiles.clamp(0.0, 16.0));
        let [top, bottom] = self.ground_range(spawn.cell, reach);
        if top < bottom && spawn.habitat != Habitat::Air {
            // Anywhere else it would begin inside the ramp, or above it.
            point.spawn_radius_tiles = 0.0;
            if enemy.make != PrefabRole::Theirs || enemy.metrics.bodies.is_some() {
                let rests_at = self.ground_range(spawn.cell, enemy.size[0])[0];
                point.enemy_offset.y += rests_at as f32 * self.scale().size().y - feet.y;
            }
        }
        point.tile_size = self.asset_set.tile_size;
        point.patrol_tiles = patrol_tiles(spawn);
        if let Some(lineup) = place.lineup.as_ref().filter(|lineup| lineup.places.len() > 1) {
            point.set_group(
                lineup
                    .places
                    .iter()
                    .map(|[right, up]| Vector2::new(*right as f32, -*up as f32))
                    .collect(),
            );
        }
        if self.covers(place, enemy) {
            point.mark_as_proven();
        }
        drop(point);
        if let (PrefabRole::Theirs, Some(bounds)) = (enemy.make, enemy.enemy_bounds) {
            StatedEnemy { bounds, flies: spawn.habitat == Habitat::Air }.keep_in(&mut node);
        }
        node
    }
}

/// The ends of a patrol, from the middle of its spawn point's cell.
pub fn patrol_tiles(spawn: &Spawn) -> Vector2 {
    Vector2::new(
        (spawn.patrol_left - spawn.cell.x) as f32 - 0.5,
        (spawn.patrol_right - spawn.cell.x) as f32 + 0.5,
    )
}

fn keeps_to(enemy: &Prefab, lineup: &Lineup) -> bool {
    lineup.bounds.zip(enemy.enemy_bounds).is_some_and(|(proven, own)| proven.covers(&own))
}
