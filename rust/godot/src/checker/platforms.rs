//! Reads the moving platforms whose loops are known, so that a route can ride them.

use foothold_core::check::doubt::Unknown;
use foothold_core::{LoopingPlatform, Marker, Point};
use godot::classes::object::ConnectFlags;
use godot::classes::{AnimatableBody2D, CollisionObject2D, TileMapLayer};
use godot::prelude::*;

use super::changes::{has_script, is_moved_by_nodes_alone};
use super::loops::AnimatedLoop;
use super::reading::LevelReader;
use super::shapes::{Shape, ShapeOutline, corners_of, shapes_of};
use crate::actors::FootholdMovingPlatform;
use crate::actors::parts::ONE_WAY_THICKNESS;
use crate::engine::{all_under, global_transform_of};
use crate::tiles::physics::is_deep;
use crate::units::{bounds_of, point_vector};

/// A loop is looked at so many times for each of its seconds.
const POINTS_PER_SECOND: f64 = 120.0;
/// A longer loop is not read.
const LONGEST_SECONDS: f64 = 120.0;
/// A corner that is no farther than this from its place in a level box is taken to be there, in pixels.
const TOLERANCE: f32 = 0.05;

/// The doubt about a platform that has been read.
pub const MAY_LEAD_FARTHER: &str =
    "is a moving platform, on which a way that is not proven may lead farther";

/// A platform of a reading, and what a bot needs to watch it.
#[derive(Clone)]
pub struct ReadPlatform {
    pub platform: LoopingPlatform,
    pub node: InstanceId,
    /// From its node to the middle of its top, in the world.
    pub to_top: Vector2,
    /// Whether the level also has it as a marker. It then is ridden only if the level does not hold without that.
    pub has_a_marker: bool,
}

impl LevelReader<'_> {
    /// Adds a body that blocks the player as a looping platform. If it is none, the error may say
    /// why it falls just short of one.
    pub fn add_animated_platform(
        &mut self,
        object: &Gd<CollisionObject2D>,
    ) -> Result<(), Option<&'static str>> {
        let body = object.clone().try_cast::<AnimatableBody2D>().map_err(|_| None)?;
        let motion = self.known_loop(&body).ok_or(None)?;
        // Godot moves the collision of a synced body only by the last change of its own transform.
        if body.is_sync_to_physics_enabled() && !motion.sets_one_transform() {
            return Err(Some("is moved in a way that works only with its sync_to_physics off"));
        } else if !self.is_carried_by(object) {
            return Err(Some("moves, and is on none of the player's platform_floor_layers"));
        }
        let read = self.animated_platform(&body, &motion);
        let read = read.ok_or("moves, and is not one level box that loops within 2 minutes")?;
        let node = object.clone().upcast();
        for corners in read.platform.track().into_values() {
            let corners = corners.map(point_vector);
            self.doubt(&node, MAY_LEAD_FARTHER, Unknown::Loop, self.reading.to_world, &corners);
        }
        self.reading.platforms.push(read);
        Ok(())
    }

    /// Whether a body takes the player along as it moves.
    fn is_carried_by(&self, body: &Gd<CollisionObject2D>) -> bool {
        let layers = self.player.body.as_ref().map(|player| player.get_platform_floor_layers());
        layers.is_none_or(|layers| layers & body.get_collision_layer() != 0)
    }

    /// None if anything but one animation may act on the body, or on its rider.
    fn known_loop(&self, body: &Gd<AnimatableBody2D>) -> Option<AnimatedLoop> {
        let node = body.clone().upcast::<Node>();
        let is_plain = body.get_constant_linear_velocity() == Vector2::ZERO
            && body.get_constant_angular_velocity() == 0.0
            && !self.is_in(&node, &self.options.harmless_group)
            && !has_script(self.root, &node);
        let motion = is_plain.then(|| AnimatedLoop::of(self.root, &body.clone().upcast()))??;
        let player = motion.player.clone().upcast::<Node>();
        let is_left_alone = |part: Gd<Node>| {
            // What may happen to a whole room is a doubt about its tiles already.
            let is_a_room = !all_under::<TileMapLayer>(&part).is_empty();
            is_a_room
                || (part.get_script().is_none() && is_moved_by_nodes_alone(self.own_changes(&part)))
        };
        let acting: Vec<Gd<Node>> = motion.nodes().chain([player.clone()]).collect();
        let mut parts = acting.iter().flat_map(|node| self.within_root(node));
        let is_signalled = player.get_incoming_connections().iter_shared().any(|it| is_saved(&it));
        let is_known = parts.all(|part| part == *self.root || is_left_alone(part));
        (is_known && !is_signalled).then_some(motion)
    }

    fn animated_platform(
        &self,
        body: &Gd<AnimatableBody2D>,
        motion: &AnimatedLoop,
    ) -> Option<ReadPlatform> {
        let [shape] = <[Shape; 1]>::try_from(shapes_of(&body.clone().upcast(), false)).ok()?;
        let is_catchy = |margin| is_deep(margin, self.tile_size().y) || !shape.faces_up;
        shape.one_way_margin.is_none_or(|margin| !is_catchy(margin)).then_some(())?;
        let corners = match &shape.outline {
            ShapeOutline::Convex(corners) => corners.clone(),
            ShapeOutline::Segment(ends) => ends.to_vec(),
            _ => return None,
        };
        let now = global_transform_of(&body.clone().upcast());
        let to_body = now.affine_inverse() * shape.in_world;
        let box_at = |transform: Transform2D| {
            level_box(corners.iter().map(|corner| transform * to_body * *corner).collect())
        };
        let first = box_at(now)?;
        let top_of = |rect: Rect2| Vector2::new(rect.center().x, rect.position.y);
        let top_at = |seconds: f64| {
            let rect = box_at(motion.transform_at(seconds))?;
            ((rect.size - first.size).length() < TOLERANCE).then(|| self.in_tiles(top_of(rect)))
        };
        let size =
            (first.size / self.tile_size()).to_array().map(|tiles| f64::from(tiles).max(0.01));
        let platform = sampled(size, shape.one_way_margin.is_some(), motion.period(), top_at)?;
        let to_top = top_of(first) - now.origin;
        Some(ReadPlatform { platform, node: body.instance_id(), to_top, has_a_marker: false })
    }

    /// Adds one of Foothold's platforms that was placed by hand. The middle of its top is at `home` when its loop begins.
    pub fn add_shuttle(&mut self, node: &Gd<FootholdMovingPlatform>, home: Point) {
        let is_moved_by_others = self.change_of(&node.clone().upcast()).is_some();
        let in_world = global_transform_of(&node.clone().upcast());
        let own_tile = in_world.basis_xform(node.bind().tile_size.to_vector2()) / self.tile_size();
        let shuttle = node.bind().shuttle();
        let top_at = |seconds: f64| {
            Some(home + Point::new(shuttle.offset_at(seconds)? * f64::from(own_tile.x), 0.0))
        };
        let size = Vector2::new(Marker::MOVER_TILES as f32, ONE_WAY_THICKNESS) * own_tile;
        let is_plain = !is_moved_by_others
            && self.is_carried_by(&node.clone().upcast())
            && node.get_script().is_none()
            && in_world.rotation() == 0.0;
        let platform = sampled(size.to_array().map(f64::from), true, shuttle.period(), top_at);
        self.reading.platforms.extend(platform.filter(|_| is_plain).map(|platform| ReadPlatform {
            platform,
            node: node.instance_id(),
            to_top: Vector2::ZERO,
            has_a_marker: true,
        }));
    }
}

fn is_saved(connection: &VarDictionary) -> bool {
    let persist = ConnectFlags::PERSIST.ord();
    connection.at("flags").to::<i64>() as u64 & persist != 0
}

/// None for a loop that is too long, or at some time of which `top_at` gives no place.
fn sampled(
    size: [f64; 2],
    is_one_way: bool,
    period: f64,
    top_at: impl Fn(f64) -> Option<Point>,
) -> Option<LoopingPlatform> {
    (period > 0.0 && period <= LONGEST_SECONDS).then_some(())?;
    let count = (period * POINTS_PER_SECOND).ceil() as i32;
    let path = (0..count).map(|index| top_at(period * f64::from(index) / f64::from(count)));
    Some(LoopingPlatform { size, is_one_way, path: path.collect::<Option<_>>()?, period })
}

/// The box that some corners make, if they make one with level and upright sides.
fn level_box(corners: Vec<Vector2>) -> Option<Rect2> {
    let rect = bounds_of(corners.iter().copied())?;
    let is_there =
        |place: Vector2| corners.iter().any(|corner| corner.distance_to(place) < TOLERANCE);
    corners_of(rect).into_iter().all(is_there).then_some(rect)
}
