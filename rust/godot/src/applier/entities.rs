//! Makes the node that stands on each marker of a map.

use foothold_core::scenery::ground_height;
use foothold_core::{Cell, Habitat, Marker, MarkerKind, Point, pick_for};
use godot::prelude::*;

use super::build::Build;
use crate::actors::parts::{ONE_WAY_THICKNESS, box_shape, standing};
use crate::actors::{
    ART, FootholdCheckpoint, FootholdCollectible, FootholdFallingTrap, FootholdHazard,
    FootholdMovingPlatform,
};
use crate::assets::{AssetSet, Prefab, PrefabRole};
use crate::catalog::Slot;
use crate::engine::add_named;
use crate::resources::Place;

/// A moving platform pauses for a second, and for the time to run this many tiles: across it, and a
/// run-up.
const ALIGHTING_TILES: f64 = 6.0;

/// A falling trap whose roof is more rows above it than this gets a frame instead.
const LONGEST_CHAIN: i32 = 8;

/// The widest prop that stands on a ramp, in tiles. A wider one would be half buried.
const WIDEST_ON_A_RAMP: f64 = 1.5;
/// The greatest share of a prop's height that a ramp may hide on its upper side.
const MOST_BURIED: f64 = 0.5;
/// The share of a prop's width that it stands on.
const PROP_BASE: f64 = 0.6;

/// The gimmick for a box of hazard cells: one of its size, or else a smaller one.
pub fn gimmick_for(asset_set: &AssetSet, seed: u32, cell: Cell, size: [i32; 2]) -> Option<&Prefab> {
    let cells = |prefab: &Prefab| prefab.kind().cells();
    let pick = |suits: &dyn Fn([i32; 2]) -> bool| {
        asset_set.pick(Slot::Gimmick, seed, cell, |prefab| suits(cells(prefab)))
    };
    pick(&|cells| cells == size)
        .or_else(|| pick(&|cells| cells[0] <= size[0] && cells[1] <= size[1]))
}

impl Build {
    /// What fills a place. An enemy may need another patrol than the place's, which is then
    /// changed.
    pub(super) fn prefab_for(&self, place: &mut Place) -> Option<&Prefab> {
        let asset_set = &self.asset_set;
        let seed = self.blueprint.seed();
        let level = self.blueprint.level();
        let Some(spawn) = place.spawn else {
            let stands_level = |prefab: &Prefab| {
                if self.is_on_a_ramp(place) {
                    let [width, height] = prefab.size;
                    let [top, bottom] = self.ground_range(place.cell, width * PROP_BASE);
                    return width <= WIDEST_ON_A_RAMP && bottom - top <= MOST_BURIED * height;
                }
                let middle = place.feet().x;
                let half = prefab.size[0] / 2.0 - 0.05;
                ((middle - half).floor() as i32..(middle + half).ceil() as i32).all(|x| {
                    level.grid.kind_at(x, place.cell.y).is_air()
                        && level.grid.kind_at(x, place.cell.y + 1).is_floor()
                })
            };
            return match place.slot {
                Slot::Gimmick => gimmick_for(asset_set, seed, place.cell, place.size),
                slot => asset_set.pick(slot, seed, place.cell, |prefab| {
                    slot != Slot::Prop
                        || (prefab.listing.density <= 0.0
                            && stands_level(prefab)
                            && self.suits_its_place(prefab, place))
                }),
            };
        };
        self.enemy_for(place, spawn)
    }

    /// Whether one of Foothold's own props belongs in a place. A tall one stands outdoors, and is the only tall one on its screen.
    fn suits_its_place(&self, prefab: &Prefab, place: &Place) -> bool {
        /// From this height in tiles on, a prop catches the eye.
        const TALL: f64 = 1.5;
        const SCREEN_TILES: i32 = 36;
        if prefab.listing.label.is_some() || prefab.size[1] < TALL {
            return true;
        }
        let level = self.blueprint.level();
        let Cell { x, y } = place.cell;
        let is_outdoors = (0..y).all(|row| level.grid.kind_at(x, row).is_air());
        // Of the places that are less than a screen apart, only the one with the highest roll may have it.
        let roll = |cell: Cell| {
            pick_for([1.0; 64].into_iter(), self.blueprint.seed(), Cell::new(cell.x, -1))
        };
        let first = level.markers.partition_point(|marker| marker.cell.x <= x - SCREEN_TILES);
        let near =
            level.markers[first..].iter().take_while(|marker| marker.cell.x < x + SCREEN_TILES);
        let mut rivals = near.filter(|marker| {
            marker.kind == MarkerKind::Prop && marker.size[0] > 1 && marker.cell != place.cell
        });
        is_outdoors
            && place.size[0] > 1
            && rivals.all(|rival| (roll(rival.cell), rival.cell) < (roll(place.cell), place.cell))
    }

    fn is_on_a_ramp(&self, place: &Place) -> bool {
        let Cell { x, y } = place.cell;
        self.blueprint.level().grid.kind_at(x, y + 1).ramp_heights().is_some()
    }

    /// Where the feet of what fills a place go.
    pub(super) fn feet_of(&self, place: &Place) -> Point {
        let floats = matches!(place.slot, Slot::Collectible | Slot::MovingPlatform)
            || place.size != [1, 1]
            || place.spawn.is_some_and(|spawn| spawn.habitat == Habitat::Air);
        if floats { place.feet() } else { self.ground_under(place.cell) }
    }

    /// The least and the greatest `y` of the ground within a width around a marker.
    pub(super) fn ground_range(&self, cell: Cell, width: f64) -> [f64; 2] {
        let middle = self.ground_under(cell);
        let [left, right] = [middle.x - width / 2.0, middle.x + width / 2.0];
        let joints = (left.ceil() as i32..=right.floor() as i32).map(f64::from);
        joints
            .chain([left, right])
            .filter_map(|x| ground_height(&self.blueprint.level().grid, cell, x))
            .fold([middle.y; 2], |[top, bottom], y| [top.min(y), bottom.max(y)])
    }

    pub(super) fn thing(&self, place: &Place, prefab: &Prefab) -> Gd<Node2D> {
        let mut feet = self.feet_of(place);
        // A prop sinks into a ramp until its whole base is on the ground, which is drawn over it.
        if place.slot == Slot::Prop && self.is_on_a_ramp(place) {
            feet.y = self.ground_range(place.cell, prefab.size[0] * PROP_BASE)[1];
        }
        let feet = self.scale().pixels(feet);
        let tile_size = self.asset_set.tile_size;
        let player = self.asset_set.physics.player;
        match (place.slot, place.spawn) {
            (_, Some(spawn)) => self.spawn_point(place, &spawn, prefab, feet).upcast(),
            _ if prefab.make == PrefabRole::Theirs => prefab.standing_at(feet),
            (Slot::Collectible, _) => {
                let mut node = prefab.watching::<FootholdCollectible>(feet, player);
                node.bind_mut().tile_size = tile_size;
                node.upcast()
            }
            (Slot::Checkpoint, _) => {
                let feet = self.scale().pixels(self.blueprint.feet_in(place.cell));
                let mut node = prefab.watching::<FootholdCheckpoint>(feet, player);
                node.bind_mut().tile_size = tile_size;
                node.upcast()
            }
            (Slot::FallingTrap, _) => {
                let mut node = prefab.watching::<FootholdFallingTrap>(feet, player);
                let mut falling_trap = node.bind_mut();
                falling_trap.tile_size = tile_size;
                falling_trap.height_tiles = place.size[1] as f32;
                falling_trap.shows_support |= prefab.make == PrefabRole::Art;
                falling_trap.roof_tiles = self.roof_above(place).unwrap_or(0.0);
                let needed = self.blueprint.stage().map_or(0.0, |map| map.proof().trap_warning());
                falling_trap.warning_seconds = falling_trap.warning_seconds.max(needed as f32);
                drop(falling_trap);
                fit_art(
                    node.clone().upcast(),
                    prefab,
                    (tile_size.to_vector2() / prefab.bounds.size)
                        .to_array()
                        .into_iter()
                        .fold(1.0, f32::min),
                    0.0,
                );
                node.upcast()
            }
            (Slot::MovingPlatform, _) => self.moving_platform(place, prefab).upcast(),
            _ => {
                let node = prefab.in_our::<FootholdHazard>(feet);
                if prefab.make == PrefabRole::Art {
                    add_named(
                        &node,
                        "Shape",
                        &box_shape(standing(
                            self.scale().pixels(Point::new(prefab.size[0], prefab.size[1])),
                        )),
                    );
                }
                node.upcast()
            }
        }
    }

    /// From a falling trap's floor to the underside of the rock or platform above it, in tiles.
    fn roof_above(&self, place: &Place) -> Option<f32> {
        let grid = &self.blueprint.level().grid;
        let Cell { x, y } = place.cell;
        let (height, kind) = (place.size[1]..=(place.size[1] + LONGEST_CHAIN).min(y))
            .map(|height| (height, grid.kind_at(x, y - height)))
            .find(|(_, kind)| kind.is_solid() || kind.is_one_way())?;
        Some(height as f32 + if kind.is_one_way() { 1.0 - ONE_WAY_THICKNESS } else { 0.0 })
    }

    fn moving_platform(&self, place: &Place, prefab: &Prefab) -> Gd<FootholdMovingPlatform> {
        let top = Point::new(
            f64::from(place.cell.x) + f64::from(Marker::MOVER_TILES) / 2.0,
            place.cell.y.into(),
        );
        let mut node = prefab.in_our::<FootholdMovingPlatform>(self.scale().pixels(top));
        node.set_collision_layer(self.asset_set.physics.platforms);
        let mut mover = node.bind_mut();
        mover.tile_size = self.asset_set.tile_size;
        mover.travel_tiles = (place.size[0] - Marker::MOVER_TILES) as f32;
        mover.pause_seconds = mover
            .pause_seconds
            .max((1.0 + ALIGHTING_TILES / self.blueprint.movement().run_speed) as f32);
        drop(mover);
        fit_art(
            node.clone().upcast(),
            prefab,
            Marker::MOVER_TILES as f32 * self.scale().size().x / prefab.bounds.size.x,
            1.0,
        );
        node
    }
}

/// Scales the user's look of a node, and lowers it by a share of its height.
fn fit_art(node: Gd<Node>, prefab: &Prefab, zoom: f32, lowered: f32) {
    if let Some(mut art) =
        node.try_get_node_as::<Node2D>(ART).filter(|_| prefab.make == PrefabRole::Art)
    {
        art.set_scale(Vector2::splat(zoom));
        art.set_position(Vector2::new(0.0, lowered * zoom * prefab.bounds.size.y));
    }
}
