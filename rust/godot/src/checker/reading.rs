//! Reads a scene's collision and markers, on the main thread, into plain data that any thread can
//! check.

use std::collections::HashMap;

use foothold_core::check::doubt::Unknown;
use foothold_core::check::tracing::Shapes;
use foothold_core::{MarkerKind, Movement, Point};
use godot::classes::{CollisionObject2D, TileMapLayer};
use godot::prelude::*;

use super::changes::{Change, changed_nodes};
use super::error::CheckError;
use super::grid;
use super::marks::layers_named_like_ladders;
use super::objects::HalfPlane;
use super::palette::Palette;
use super::platforms::ReadPlatform;
use super::player::{Player, goal_among, likeliest, trigger_of};
use super::scene_tiles::SceneTiles;
use super::shapes::{ShapeOutline, corners_of, shapes_of};
use crate::actors::StatedEnemy;
use crate::applier::MapApplier;
use crate::applier::borrowed_layer::borrowed_layers_of;
use crate::applier::tile_collision::FootholdTileCollision;
use crate::engine::{global_transform_of, is_ours, read_meta, self_and_ancestors, with_root};
use crate::scenes::measure::feet_and_size;
use crate::scenes::roles::{COLLECTIBLES, HARMLESS, HAZARDS, LADDERS, ROLE, SPRINGS};
use crate::units::{bounds_of, point_vector};
use foothold_core::Timed;

/// Why a node can do nothing to the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IgnoreReason {
    #[error("is in another viewport's world than the player")]
    OtherWorld,
    #[error("has tiles on a physics layer that the player passes through")]
    TilesPassedThrough,
    #[error("is disabled by its process_mode")]
    Disabled,
    #[error("is on a physics layer that the player passes through")]
    PassedThrough,
    #[error("is an area that nothing listens to, and is not in the hazard group")]
    UnheardArea,
}

pub struct Options {
    pub start: Option<Gd<Node2D>>,
    pub goal: Option<Gd<Node2D>>,
    pub tile_size: Vector2i,
    pub hazard_group: StringName,
    pub collectible_group: StringName,
    pub harmless_group: StringName,
    pub ladder_group: StringName,
    pub ladder_layers: u32,
    pub spring_group: StringName,
    /// Whether it is read to be compared with its blueprint. That knows the doors, the obstacles and the body already.
    pub is_for_edits: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            start: None,
            goal: None,
            tile_size: Vector2i::ZERO,
            hazard_group: HAZARDS.into(),
            collectible_group: COLLECTIBLES.into(),
            harmless_group: HARMLESS.into(),
            ladder_group: LADDERS.into(),
            ladder_layers: 0,
            spring_group: SPRINGS.into(),
            is_for_edits: false,
        }
    }
}

/// Something that could act on the player, and could not be read.
pub struct Unread {
    /// The node, and why.
    pub description: String,
    pub unknown: Unknown,
    /// Whether its shapes are among the reading's.
    pub is_terrain: bool,
    /// The boxes around its shapes.
    pub boxes: Vec<Rect2>,
}

/// One of Foothold's nodes that the proof knows as a marker.
pub struct Gimmick {
    pub kind: MarkerKind,
    /// Of a body that stands in its bottom left cell.
    pub feet: Point,
    pub size: [i32; 2],
}

/// Places are in tiles.
#[derive(Default)]
pub struct Reading {
    /// From tiles to the world.
    pub to_world: Transform2D,
    /// From tiles to the cells of the main layer.
    pub to_layer: Transform2D,
    pub shapes: Shapes,
    pub palette: Option<Palette>,
    pub start: Point,
    pub goal: Option<Point>,
    /// The convex shapes of a game's own goal, if that is an area.
    pub goal_outlines: Vec<Vec<Point>>,
    /// The player's name, and the size of its shapes.
    pub body: Option<(String, Vector2)>,
    /// Each with the ends of its patrol, from its feet.
    pub spawns: Vec<ReadSpawn>,
    /// Each with the middle of its first cell.
    pub timed: Vec<(Point, Timed)>,
    pub collectibles: Vec<Point>,
    pub checkpoints: Vec<Point>,
    pub gimmicks: Vec<Gimmick>,
    pub platforms: Vec<ReadPlatform>,
    /// The left and the right face of each wall at a side of a built map. It is as high as any level.
    pub side_walls: Vec<[f64; 2]>,
    pub unread: Vec<Unread>,
    /// What can do nothing to the player, and why.
    pub ignored: Vec<String>,
    /// The name of a goal that is not called Goal, and was guessed.
    pub guessed_goal: Option<String>,
    /// The jump and the view that the scene's map was built for.
    pub built_for: Option<(Movement, Option<[i32; 2]>)>,
}

impl Reading {
    /// Around all that has been read.
    pub fn bounds(&self) -> Rect2 {
        let corners = self.shapes.bounds().into_iter().flatten();
        let points = corners.chain([self.start]).chain(self.goal);
        bounds_of(points.map(point_vector)).unwrap_or_default()
    }
}

/// Gathers a `Reading` from a scene.
pub(super) struct LevelReader<'a> {
    pub root: &'a Gd<Node>,
    pub options: &'a Options,
    pub player: Player,
    pub reading: Reading,
    /// The physics layers that ladders are on.
    pub ladder_layers: u32,
    /// The world boundaries. They are read last, since they reach along all the rest.
    pub half_planes: Vec<HalfPlane>,
    map: Option<Gd<Node>>,
    changed: HashMap<InstanceId, Vec<Change>>,
    /// The index in the reading's `unread` of each node and reason. None for one that the user has
    /// called harmless.
    doubted: HashMap<(InstanceId, &'static str), Option<usize>>,
}

pub fn feet_of(node: &Gd<Node2D>) -> Vector2 {
    global_transform_of(node).origin
        + if is_ours(node) { Vector2::ZERO } else { feet_and_size(node)[0] }
}

pub fn read(root: &Gd<Node>, options: &Options) -> Result<Reading, CheckError> {
    let scene_tiles = SceneTiles::of(root);
    for collision in &mut with_root::<FootholdTileCollision>(root) {
        collision.bind_mut().refresh();
    }
    let mut nodes = with_root::<Node2D>(root);
    nodes.retain(|node| {
        !self_and_ancestors(&node.clone().upcast()).any(|node| node.is_queued_for_deletion())
    });
    let appliers: Vec<Gd<MapApplier>> = those_of_class(&nodes);
    let applier = appliers.iter().find(|applier| applier.bind().made().is_some());
    let start = options
        .start
        .clone()
        .or_else(|| applier?.bind().get_player())
        .or_else(|| likeliest(&nodes));
    let start = start.ok_or(if applier.is_none() && !appliers.is_empty() {
        CheckError::NoMapOrPlayer
    } else {
        CheckError::NoPlayer
    })?;
    let known = options.goal.clone().or_else(|| {
        let applier = applier?.bind();
        applier.adopted().goal.or(applier.get_goal().map(Gd::upcast))
    });
    let is_guessed = known.is_none();
    let goal = if is_guessed { goal_among(&nodes)? } else { known };

    let layers: Vec<Gd<TileMapLayer>> = those_of_class(&nodes);
    let player = Player::at(&start, &nodes, &layers);
    let built = applier.and_then(|applier| applier.bind().get_map()?.bind().to_core().ok());
    let main_layer = grid::main_layer(&layers, player.mask);
    let to_world = grid::find(applier, main_layer, options.tile_size);
    let reading = Reading {
        to_world,
        to_layer: main_layer
            .and_then(|layer| grid::to_cells_of(layer, to_world))
            .unwrap_or(Transform2D::IDENTITY),
        built_for: built.as_ref().map(|map| (map.movement().clone(), map.view_size())),
        guessed_goal: goal
            .as_ref()
            .map(|goal| goal.get_name().to_string())
            .filter(|name| is_guessed && !name.eq_ignore_ascii_case("goal")),
        ..Reading::default()
    };
    let mut reader = LevelReader {
        map: applier.and_then(|applier| applier.bind().made()),
        changed: changed_nodes(root),
        ladder_layers: options.ladder_layers | layers_named_like_ladders(),
        half_planes: Vec::new(),
        doubted: HashMap::new(),
        root,
        options,
        player,
        reading,
    };
    reader.reading.start = reader.in_tiles(feet_of(&start));
    reader.reading.goal = goal.as_ref().map(|goal| reader.in_tiles(feet_of(&place_of(goal))));
    let name = reader.player.body.as_ref().map(|body| body.get_name().to_string());
    reader.reading.body = name.zip(reader.player.size().map(|size| size / reader.tile_size()));
    layers.iter().try_for_each(|layer| reader.add_layer(layer, Some(layer) == main_layer))?;
    for node in nodes.iter() {
        reader.add_marker(node);
    }
    let kill_zone = applier.and_then(|applier| applier.bind().adopted().kill_zone);
    let body = reader.player.body.clone().map(Gd::upcast::<Node2D>);
    let holds_the_body = body.as_ref().is_some_and(|body| start.is_ancestor_of(body));
    let known = [Some(start.clone()).filter(|_| holds_the_body), body, kill_zone];
    let trigger = goal.as_ref().and_then(trigger_of).map(Gd::upcast::<Node2D>);
    let adopted_map =
        built.filter(|_| applier.is_some_and(|one| one.bind().get_adopted_level().is_some()));
    for node in &nodes {
        let is_its_part = |whole: &Gd<Node2D>| whole == node || whole.is_ancestor_of(node);
        if *node == start
            || trigger.as_ref() == Some(node)
            || known.iter().flatten().any(is_its_part)
            || adopted_map.as_ref().is_some_and(|map| reader.stands_for_a_marker(node, map.level()))
        {
            continue;
        } else if let Ok(object) = node.clone().try_cast::<CollisionObject2D>() {
            reader.add_object(&object);
        } else if node.is_class("RayCast2D") || node.is_class("ShapeCast2D") {
            reader.add_cast(node);
        }
    }
    if let Some(goal) = &goal {
        reader.add_goal_area(goal);
        reader.doubt_the_goal(goal);
    }
    reader.add_half_planes();
    reader.doubt_the_whole(&scene_tiles);
    Ok(reader.reading)
}

/// The node that tells where a goal is: its trigger's first shape, if the goal has other colliders
/// too.
fn place_of(goal: &Gd<Node2D>) -> Gd<Node2D> {
    let has_others = with_root::<CollisionObject2D>(&goal.clone().upcast()).len() > 1;
    let first_shape = |trigger: Gd<CollisionObject2D>| {
        let owner = *trigger.clone().get_shape_owners().as_slice().first()?;
        trigger.shape_owner_get_owner(owner as u32)?.try_cast::<Node2D>().ok()
    };
    let trigger = trigger_of(goal).filter(|_| has_others && !is_ours(goal));
    trigger.and_then(first_shape).unwrap_or_else(|| goal.clone())
}

/// Points within the cell that feet stand in.
fn cell_around(feet: Point) -> [Vector2; 4] {
    corners_of(Rect2::new(point_vector(feet) - Vector2::new(0.25, 0.75), Vector2::splat(0.5)))
}

fn those_of_class<T: Inherits<Node2D>>(nodes: &[Gd<Node2D>]) -> Vec<Gd<T>> {
    nodes.iter().filter_map(|node| node.clone().try_cast().ok()).collect()
}

impl LevelReader<'_> {
    pub fn in_tiles(&self, world: Vector2) -> Point {
        let Transform2D { a, b, origin } = self.reading.to_world;
        let along =
            |at: f32, origin: f32, size: f32| (f64::from(at) - f64::from(origin)) / f64::from(size);
        Point::new(along(world.x, origin.x, a.x), along(world.y, origin.y, b.y))
    }

    pub fn tile_size(&self) -> Vector2 {
        self.reading.to_world.scale()
    }

    pub fn start_in_world(&self) -> Vector2 {
        self.reading.to_world * point_vector(self.reading.start)
    }

    pub fn ignore(&mut self, node: &Gd<Node>, reason: IgnoreReason) {
        let description = format!("{} {reason}", self.name_of(node));
        if !self.reading.ignored.contains(&description) {
            self.reading.ignored.push(description);
        }
    }

    /// Notes that what a node does within some points is not known, unless the user has called it
    /// harmless.
    pub fn doubt(
        &mut self,
        node: &Gd<Node>,
        why: &'static str,
        unknown: Unknown,
        in_world: Transform2D,
        points: &[Vector2],
    ) {
        let key = (node.instance_id(), why);
        if !self.doubted.contains_key(&key) {
            let counts = !self.is_in(node, &self.options.harmless_group);
            self.doubted.insert(key, counts.then_some(self.reading.unread.len()));
            let description = format!("{} {why}", self.name_of(node));
            self.reading.unread.extend(counts.then_some(Unread {
                description,
                unknown,
                is_terrain: true,
                boxes: Vec::new(),
            }));
        }
        let to_tiles = self.reading.to_world.affine_inverse() * in_world;
        if let Some(index) = self.doubted[&key] {
            self.reading.unread[index]
                .boxes
                .extend(bounds_of(points.iter().map(|point| to_tiles * *point)));
        }
    }

    /// The same for what has no shapes among the reading's, such as an area.
    pub fn doubt_above_terrain(
        &mut self,
        node: &Gd<Node>,
        (why, unknown): Change,
        points: &[Vector2],
    ) {
        self.doubt(node, why, unknown, Transform2D::IDENTITY, points);
        if let Some(index) = self.doubted[&(node.instance_id(), why)] {
            self.reading.unread[index].is_terrain = false;
        }
    }

    fn add_goal_area(&mut self, goal: &Gd<Node2D>) {
        // A built map's goal is where it was proven to be.
        let is_placed = is_ours(goal) || self.reading.built_for.is_some();
        let area = trigger_of(goal).filter(|trigger| trigger.is_class("Area2D") && !is_placed);
        for shape in area.iter().flat_map(|area| shapes_of(area, false)) {
            if let ShapeOutline::Convex(points) = shape.outline {
                let outline = points.iter().map(|at| self.in_tiles(shape.in_world * *at)).collect();
                self.reading.goal_outlines.push(outline);
            }
        }
    }

    fn doubt_the_goal(&mut self, goal: &Gd<Node2D>) {
        let has_a_boss =
            self.reading.gimmicks.iter().any(|gimmick| gimmick.kind == MarkerKind::Arena);
        let trigger = trigger_of(goal);
        let is_deaf = |trigger: &Gd<CollisionObject2D>| {
            trigger.is_class("Area2D")
                && !trigger.get("monitoring").booleanize()
                && self.player.sensed == 0
        };
        let is_locked = goal.is_class("FootholdGoal") && goal.get("locked").booleanize();
        let has_bodies = !with_root::<CollisionObject2D>(&goal.clone().upcast()).is_empty();
        let why = match &trigger {
            _ if is_locked && !has_a_boss => "is locked, and no boss unlocks it",
            Some(trigger) if is_deaf(trigger) => "is not monitoring, so it may never be reached",
            None if has_bodies => "has a body and no area, so where it is reached is not known",
            _ => return,
        };
        let place = cell_around(self.reading.goal.unwrap_or_default());
        self.doubt(&goal.clone().upcast(), why, Unknown::Effect, self.reading.to_world, &place);
    }

    fn doubt_the_whole(&mut self, scene_tiles: &SceneTiles) {
        let stale = "has scene tiles, which can't be read from a physics callback";
        let of_layers = scene_tiles.stale.iter().map(|layer| (layer.clone().upcast(), stale));
        let of_player = self.player.body.clone().map(Gd::upcast::<Node>).zip(self.player.oddity());
        for (node, why) in of_layers.chain(of_player.filter(|_| !self.options.is_for_edits)) {
            self.doubt_everywhere(&node, why);
        }
    }

    /// Notes a doubt that could change the answer, wherever its node is.
    pub fn doubt_everywhere(&mut self, node: &Gd<Node>, why: &'static str) {
        let start = cell_around(self.reading.start);
        self.doubt(node, why, Unknown::Path, self.reading.to_world, &start);
    }

    /// Whether the node is in a group, or a part of one that is.
    pub fn is_in(&self, node: &Gd<Node>, group: &StringName) -> bool {
        let Options { hazard_group, collectible_group, .. } = self.options;
        let role = match group {
            _ if group == hazard_group => HAZARDS,
            _ if group == collectible_group => COLLECTIBLES,
            _ => HARMLESS,
        };
        let has_the_role =
            |node: &Gd<Node>| read_meta::<GString>(node, ROLE).is_some_and(|own| own == role);
        !group.is_empty()
            && self.within_root(node).any(|node| node.is_in_group(group) || has_the_role(&node))
    }

    /// Whether an applier has painted the layer.
    pub fn is_built(&self, layer: &Gd<TileMapLayer>) -> bool {
        let is_streamed = self_and_ancestors(&layer.clone().upcast())
            .any(|node| node.is_class("FootholdStreamer"));
        let is_borrowed = |map: &Gd<Node>| {
            borrowed_layers_of(map)
                .iter()
                .any(|borrowed| borrowed.bind().get_layer().as_ref() == Some(layer))
        };
        is_streamed
            || self.map.as_ref().is_some_and(|map| map.is_ancestor_of(layer) && !is_borrowed(map))
    }

    /// Why a node or one of its ancestors may change. The root does not count, since the whole
    /// level would move with it.
    pub fn change_of(&self, node: &Gd<Node>) -> Option<Change> {
        self.within_root(node)
            .filter(|node| node != self.root)
            .flat_map(|node| self.own_changes(&node).to_vec())
            // Movement comes before any other reason, since it makes more of the level uncertain.
            .min_by_key(|change| change.1 != Unknown::Path)
    }

    /// Each reason why the node itself may change.
    pub fn own_changes(&self, node: &Gd<Node>) -> &[Change] {
        self.changed.get(&node.instance_id()).map_or(&[], Vec::as_slice)
    }

    /// Tells if a node is in another physics world than the player, as each viewport can have its
    /// own.
    pub fn why_elsewhere(&self, node: &Gd<Node>) -> Option<IgnoreReason> {
        let viewport = |node: &Gd<Node>| {
            self_and_ancestors(node)
                .find(|node| node.is_class("Viewport"))
                .map(|viewport| viewport.get("world_2d"))
        };
        let of_player = self.player.body.as_ref().filter(|body| self.root.is_ancestor_of(*body));
        let here = viewport(&of_player.map_or(self.root.clone(), |body| body.clone().upcast()));
        (viewport(node) != here).then_some(IgnoreReason::OtherWorld)
    }

    /// The node and its ancestors, up to the root.
    pub fn within_root(&self, node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
        self_and_ancestors(node)
            .take_while(|node| node == self.root || self.root.is_ancestor_of(node))
    }

    /// Its path. A scene tile has no name of its own, so it goes by its layer and its cell.
    fn name_of(&self, node: &Gd<Node>) -> String {
        let tile = self.within_root(node).find_map(|node| {
            let layer = node.get_parent()?.try_cast::<TileMapLayer>().ok()?;
            let is_a_tile = node.get_owner().is_none()
                && !is_ours(&node)
                && !node.get_scene_file_path().is_empty() | node.get_name().begins_with("@");
            Some((node.try_cast::<Node2D>().ok().filter(|_| is_a_tile)?, layer))
        });
        match tile {
            Some((tile, layer)) => format!(
                "the scene tile in {} of {}",
                layer.local_to_map(tile.get_position()),
                self.name_of(&layer.upcast())
            ),
            None if node == self.root || !self.root.is_ancestor_of(node) => {
                node.get_name().to_string()
            }
            None => self.root.get_path_to(node).to_string(),
        }
    }
}

/// A spawn point, in tiles.
#[derive(Clone)]
pub struct ReadSpawn {
    pub feet: Point,
    /// The two ends, from its feet.
    pub patrol: Vector2,
    pub formation: Vec<Vector2>,
    pub enemy: Option<StatedEnemy>,
}
