//! Reads a scene's collision and markers, on the main thread, into plain data that any thread can check.

use std::collections::HashMap;

use foothold_core::check::raster::Collider;
use foothold_core::{JumpProfile, Point, Tile};
use godot::classes::collision_object_2d::DisableMode;
use godot::classes::node::ProcessMode;
use godot::classes::{
    CharacterBody2D, CollisionObject2D, ConvexPolygonShape2D, Shape2D, TileMapLayer,
};
use godot::prelude::*;

use crate::actors::SpawnPoint;
use crate::actors::contact::is_player;
use crate::applier::MapApplier;
use crate::applier::build::WALLS;
use crate::applier::tile_collision::{FootholdTileCollision, cells_in};
use crate::catalog::tile_set::{Polygon, TileId, check_shape};
use crate::dressing::measure::feet_and_size;
use crate::engine::{global_transform_of, is_ours, with_root};
use crate::units::{ART_TILE, cell_vector};

const GOAL_WORDS: [&str; 7] = ["goal", "finish", "exit", "end", "flag", "portal", "door"];

#[derive(Default)]
pub struct Options {
    pub start: Option<Gd<Node2D>>,
    pub goal: Option<Gd<Node2D>>,
    pub tile_size: Vector2i,
    pub hazard_group: StringName,
    pub collectible_group: StringName,
}

/// Places are in tiles.
pub struct Reading {
    /// From tiles to the world.
    pub to_world: Transform2D,
    pub colliders: Vec<Collider>,
    pub start: Point,
    pub goal: Point,
    /// Each with the ends of its patrol, from its feet.
    pub spawns: Vec<(Point, Vector2)>,
    pub collectibles: Vec<Point>,
    pub checkpoints: Vec<Point>,
    pub ignored: Vec<String>,
    /// The name of a goal that is not called Goal, and was guessed.
    pub guessed_goal: Option<String>,
    /// The jump that the scene's map was built for.
    pub built_for: Option<JumpProfile>,
}

fn feet_of(node: &Gd<Node2D>) -> Vector2 {
    global_transform_of(node).origin
        + if is_ours(node) { Vector2::ZERO } else { feet_and_size(node)[0] }
}

#[cfg(feature = "editor")]
/// Changes when the colliders or the nodes' places do, and is quick to take.
pub fn fingerprint(root: &Gd<Node>) -> u32 {
    let describe = |node: Gd<Node2D>| {
        match_class! { node.clone(),
            layer @ TileMapLayer => varray![&layer.get_tile_map_data_as_array(), layer.get_transform(), layer.is_enabled(), layer.is_collision_enabled()],
            _ => varray![node.get_transform(), &node.get("disabled"), &node.get("one_way_collision"), &node.get("polygon"), node.get("shape").try_to::<Gd<Shape2D>>().map(|shape| shape.get_rect()).unwrap_or_default()],
        }
    };
    with_root::<Node2D>(root)
        .into_iter()
        .map(|node| describe(node).to_variant())
        .collect::<VarArray>()
        .hash_u32()
}

pub fn read(root: &Gd<Node>, options: &Options) -> Result<Reading, String> {
    with_root::<FootholdTileCollision>(root)
        .iter_mut()
        .for_each(|collision| collision.bind_mut().refresh());
    let (applier, nodes) = (
        with_root::<MapApplier>(root).into_iter().find(|applier| applier.bind().made().is_some()),
        with_root::<Node2D>(root),
    );
    let of_applier = |get: fn(&MapApplier) -> Option<Gd<Node2D>>| {
        applier.as_ref().and_then(|applier| get(&applier.bind()))
    };
    let first_player = || {
        nodes
            .iter()
            .filter(|node| is_player(node))
            .min_by_key(|node| !node.get_name().to_lower().contains("player"))
            .cloned()
    };
    let start =
        options.start.clone().or_else(|| of_applier(MapApplier::get_player)).or_else(first_player);
    let is_unbuilt = applier.is_none() && !with_root::<MapApplier>(root).is_empty();
    let start = start.ok_or(if is_unbuilt {
        "there is no start: apply a map first, or put the player, a CharacterBody2D, into the scene"
    } else {
        "there is no start: put the player, a CharacterBody2D, into the scene"
    })?;
    let known = options.goal.clone().or_else(|| {
        of_applier(|applier| applier.adopted().goal.or(applier.get_goal().map(Gd::upcast)))
    });
    let (is_guessed, goal) = (known.is_none(), known.map_or_else(|| goal_among(&nodes), Ok)?);

    let layers: Vec<Gd<TileMapLayer>> = with_root(root);
    let to_world = grid_of(applier.as_ref(), &layers, options.tile_size);
    let to_tiles = to_world.affine_inverse();
    let place =
        |world: Vector2| Point::new((to_tiles * world).x.into(), (to_tiles * world).y.into());
    let of_class = |class: &'static str| nodes.iter().filter(move |node| node.is_class(class));
    let coins = nodes.iter().filter(|node| {
        node.is_class("FootholdCollectible")
            || (!options.collectible_group.is_empty()
                && node.is_in_group(&options.collectible_group))
    });
    let mut reading = Reading {
        start: place(feet_of(&start)),
        goal: place(feet_of(&goal)),
        spawns: with_root::<SpawnPoint>(root)
            .iter()
            .map(|point| (place(feet_of(&point.clone().upcast())), point.bind().patrol_tiles))
            .collect(),
        collectibles: coins.map(|coin| place(feet_of(coin))).collect(),
        checkpoints: of_class("FootholdCheckpoint")
            .map(|checkpoint| place(feet_of(checkpoint)))
            .collect(),
        to_world,
        colliders: Vec::new(),
        ignored: Vec::new(),
        built_for: applier
            .as_ref()
            .and_then(|applier| applier.bind().get_map()?.bind().to_core().ok())
            .map(|map| map.profile().clone()),
        guessed_goal: Some(goal.get_name().to_string())
            .filter(|name| is_guessed && !name.eq_ignore_ascii_case("goal")),
    };
    let mask = start
        .clone()
        .try_cast::<CharacterBody2D>()
        .map_or(u32::MAX, |player| player.get_collision_mask());
    layers.iter().try_for_each(|layer| reading.add_layer(layer, mask))?;
    let our_walls = applier.and_then(|applier| applier.bind().made()?.get_node_or_null(WALLS));
    for object in with_root::<CollisionObject2D>(root) {
        let node = object.clone().upcast::<Node>();
        let is_a_marker = [&start, &goal].iter().any(|marker| {
            marker.is_ancestor_of(&node) || marker.instance_id() == node.instance_id()
        });
        if !is_a_marker && Some(&node) != our_walls.as_ref() {
            let reason = reading.add_object(object, mask, options).err();
            reading
                .ignored
                .extend(reason.map(|reason| format!("{} {reason}", root.get_path_to(&node))));
        }
    }
    Ok(reading)
}

/// The one node whose name has the likeliest of the words. Its own children don't count as others.
fn goal_among(nodes: &[Gd<Node2D>]) -> Result<Gd<Node2D>, String> {
    let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<&Gd<Node2D>> {
        let all: Vec<_> = nodes
            .iter()
            .filter(|node| is_it(&node.get_name().to_snake_case().to_string()))
            .collect();
        all.iter()
            .copied()
            .filter(|node| !all.iter().any(|other| other.is_ancestor_of(*node)))
            .collect()
    };
    let by_word = GOAL_WORDS.iter().map(|word| {
        named(&|name| name.split(|letter: char| !letter.is_alphabetic()).any(|part| part == *word))
    });
    match std::iter::once(named(&|name| name == "goal"))
        .chain(by_word)
        .find(|found| !found.is_empty())
        .as_deref()
    {
        Some([goal]) => Ok((*goal).clone()),
        Some([one, other, ..]) => Err(format!(
            "both {} and {} could be the goal: name one node Goal, or pass it to check_between()",
            one.get_name(),
            other.get_name()
        )),
        _ => Err("there is no goal: name a node Goal".into()),
    }
}

/// Whether the engine takes it out of the physics, since it or a parent is disabled.
fn is_switched_off(object: &Gd<CollisionObject2D>) -> bool {
    let lineage =
        std::iter::successors(Some(object.clone().upcast::<Node>()), |node| node.get_parent());
    let mut modes =
        lineage.take_while(|node| !node.is_class("Viewport")).map(|node| node.get_process_mode());
    object.get_disable_mode() == DisableMode::REMOVE
        && modes.find(|mode| *mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

/// That of the built map, or else of the layer with the most cells among those that can collide.
fn grid_of(
    applier: Option<&Gd<MapApplier>>,
    layers: &[Gd<TileMapLayer>],
    stated: Vector2i,
) -> Transform2D {
    let of_map = applier.and_then(|applier| {
        Some((applier.bind().made()?.try_cast::<Node2D>().ok()?, applier.bind().built_tile_size()))
    });
    let solid = layers.iter().filter_map(|layer| {
        Some((layer, layer.get_tile_set().filter(|tiles| tiles.get_physics_layers_count() > 0)?))
    });
    let of_layer = solid
        .max_by_key(|(layer, _)| layer.get_tile_map_data_as_array().len())
        .map(|(layer, tiles)| (layer.clone().upcast(), tiles.get_tile_size()));
    let (transform, tile) =
        of_map.or(of_layer).map_or((Transform2D::IDENTITY, ART_TILE), |(node, tile)| {
            (global_transform_of(&node), tile)
        });
    // Gravity pulls down in the world, however the layer is turned.
    let size = if stated.x > 0 && stated.y > 0 {
        stated.to_vector2()
    } else {
        tile.to_vector2() * transform.scale().abs()
    };
    Transform2D::IDENTITY.scaled(size).translated(transform.origin)
}

impl Reading {
    fn add(&mut self, kind: Tile, in_world: Transform2D, points: &[Vector2]) {
        let to_tiles = self.to_world.affine_inverse() * in_world;
        self.colliders.push(Collider {
            kind,
            corners: points
                .iter()
                .map(|point| to_tiles * *point)
                .map(|point| Point::new(point.x.into(), point.y.into()))
                .collect(),
        });
    }

    fn add_layer(&mut self, layer: &Gd<TileMapLayer>, mask: u32) -> Result<(), String> {
        let Some(tiles) = layer.get_tile_set().filter(|tiles| {
            layer.is_enabled()
                && layer.is_collision_enabled()
                && tiles.get_physics_layers_count() > 0
        }) else {
            return Ok(());
        };
        check_shape(&tiles)?;
        let (in_world, size) =
            (global_transform_of(&layer.clone().upcast()), tiles.get_tile_size().to_vector2());
        let (mut known, mut is_passed_through): (HashMap<TileId, Vec<Polygon>>, bool) =
            (HashMap::new(), false);
        for (cell, tile) in cells_in(&layer.get_tile_map_data_as_array()) {
            let place = in_world
                .translated_local((cell_vector(cell).to_vector2() + Vector2::splat(0.5)) * size);
            for Polygon { layers, is_one_way, points } in
                known.entry(tile).or_insert_with(|| tile.polygons(&tiles)).iter()
            {
                is_passed_through |= layers & mask == 0;
                if layers & mask != 0 {
                    self.add(
                        if *is_one_way { Tile::Platform } else { Tile::Solid },
                        place,
                        points.as_slice(),
                    );
                }
            }
        }
        self.ignored.extend(is_passed_through.then(|| {
            format!(
                "{} has tiles on a physics layer that the player passes through",
                layer.get_name()
            )
        }));
        Ok(())
    }

    /// An error is why it is ignored, in whole or in part.
    fn add_object(
        &mut self,
        object: Gd<CollisionObject2D>,
        mask: u32,
        options: &Options,
    ) -> Result<(), &'static str> {
        let is_in = |group: &StringName| !group.is_empty() && object.is_in_group(group);
        let is_a_trap =
            object.get_parent().is_some_and(|parent| parent.is_class("FootholdFallingTrap"));
        let hurts =
            (object.is_class("FootholdHazard") && !is_a_trap) || is_in(&options.hazard_group);
        let is_known = is_in(&options.collectible_group)
            || is_ours(&object)
            || object.get_parent().is_some_and(|parent| {
                is_ours(&parent)
                    && !parent.is_class("FootholdTileCollision")
                    && !parent.is_class("MapApplier")
            });
        match () {
            () if is_switched_off(&object) => return Err("is disabled by its process_mode"),
            () if hurts => {}
            () if object.is_class("FootholdMovingPlatform")
                || object.is_class("FootholdFallingTrap") =>
            {
                return Err("moves");
            }
            () if is_known => return Ok(()),
            () if object.is_class("Area2D") => {
                return Err("is an area, and is not in the hazard group");
            }
            () if object.get_class() != "StaticBody2D" => return Err("moves"),
            () if object.get_collision_layer() & mask == 0 => {
                return Err("is on a physics layer that the player passes through");
            }
            () => {}
        }
        let (in_world, mut outcome) = (global_transform_of(&object.clone().upcast()), Ok(()));
        for owner in object
            .get_shape_owners()
            .to_vec()
            .into_iter()
            .map(|owner| owner as u32)
            .filter(|owner| !object.is_shape_owner_disabled(*owner))
        {
            let (place, is_one_way) = (
                in_world * object.shape_owner_get_transform(owner),
                object.is_shape_owner_one_way_collision_enabled(owner),
            );
            for shape in (0..object.shape_owner_get_shape_count(owner))
                .filter_map(|index| object.shape_owner_get_shape(owner, index))
            {
                match outline_of(shape) {
                    _ if is_one_way && !hurts && place.b.normalized_or_zero().y < 0.99 => {
                        outcome = Err("has a one-way shape that does not face up")
                    }
                    Some(points) => self.add(
                        if hurts {
                            Tile::Hazard
                        } else if is_one_way {
                            Tile::Platform
                        } else {
                            Tile::Solid
                        },
                        place,
                        &points,
                    ),
                    None => {
                        outcome =
                            Err("has a shape with no inside, such as a segment or a world boundary")
                    }
                }
            }
        }
        outcome
    }
}

/// A round shape gets an outline around it that fills no cell's top by chance.
fn outline_of(shape: Gd<Shape2D>) -> Option<Vec<Vector2>> {
    let (rect, class) = (shape.get_rect(), shape.get_class().to_string());
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]
        .map(|corner| rect.position + corner * rect.size);
    match class.as_str() {
        "RectangleShape2D" => Some(corners.to_vec()),
        "ConvexPolygonShape2D" => {
            Some(shape.try_cast::<ConvexPolygonShape2D>().ok()?.get_points().to_vec())
        }
        "CircleShape2D" | "CapsuleShape2D" => {
            let radius = rect.size.x.min(rect.size.y) / 2.0;
            let around = |step: i32| {
                let direction =
                    Vector2::from_angle(step as f32 * std::f32::consts::TAU / 16.0 + 0.01);
                rect.center()
                    + direction.sign() * (rect.size / 2.0 - Vector2::splat(radius))
                    + direction * radius * 1.02
            };
            Some((0..16).map(around).collect())
        }
        _ => None,
    }
}
