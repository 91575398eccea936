//! Reads what bodies and areas can do to the player.

use foothold_core::Material;
use foothold_core::check::doubt::Unknown;
use foothold_core::check::tracing;
use godot::classes::area_2d::SpaceOverride;
use godot::classes::collision_object_2d::DisableMode;
use godot::classes::node::ProcessMode;
use godot::classes::{Area2D, CollisionObject2D, Geometry2D, Shape2D, StaticBody2D};
use godot::prelude::*;

use super::changes::{MOVED_BY_ITS_SCRIPT, has_script, stands_unless_moved};
use super::reading::{IgnoreReason, LevelReader};
use super::shapes::{Shape, ShapeOutline, convex_parts, corners_of, shapes_of, skin_on};
use crate::engine::{global_transform_of, is_ours, self_and_ancestors, with_root};
use crate::tiles::physics::is_deep;

/// What a segment is given, so that it is a thin solid, in tiles.
const SEGMENT_THICKNESS: f32 = 0.01;

/// A world boundary.
pub struct HalfPlane {
    node: Gd<Node>,
    /// A point on its edge, in the world.
    point: Vector2,
    /// The direction into it.
    behind: Vector2,
    role: ObjectRole,
}
const CONTACT_SIGNALS: [&str; 8] = [
    "body_entered",
    "body_exited",
    "body_shape_entered",
    "body_shape_exited",
    "area_entered",
    "area_exited",
    "area_shape_entered",
    "area_shape_exited",
];

/// What an object is to the player.
#[derive(Clone, Copy)]
pub struct ObjectRole {
    /// None for one that is not known to do anything.
    pub material: Option<Material>,
    /// Whether it stands for the whole of each cell that it reaches into.
    pub fills_cells: bool,
    /// What lies on its top, if it is a solid spring.
    pub skin: Option<Material>,
    pub doubt: Option<(&'static str, Unknown)>,
}

impl ObjectRole {
    const NOTHING: Self = Self { material: None, fills_cells: false, skin: None, doubt: None };
    pub const SOLID: Self = Self { material: Some(Material::Solid), ..Self::NOTHING };
    const HAZARD: Self = Self { material: Some(Material::Hazard), ..Self::NOTHING };
    /// One that stands where a map has hazard cells.
    pub const OUR_HAZARD: Self = Self { fills_cells: true, ..Self::HAZARD };
}

impl LevelReader<'_> {
    pub fn add_object(&mut self, object: &Gd<CollisionObject2D>) {
        let node = object.clone().upcast::<Node>();
        let ours = self.role_of_ours(object);
        let role = match ours {
            Some(role) => Ok(role.filter(|_| !is_switched_off(object))),
            None => self.role_of(object),
        };
        let mut role = match role {
            Ok(Some(role)) => role,
            Ok(None) => return,
            Err(reason) => return self.ignore(&node, reason),
        };
        let is_moving_ground = role.material == Some(Material::Solid)
            && role.skin.is_none()
            && role.doubt.is_some_and(|(_, unknown)| unknown == Unknown::Path);
        match is_moving_ground.then(|| self.add_animated_platform(object)) {
            Some(Ok(())) => return,
            Some(Err(Some(why))) => role.doubt = Some((why, Unknown::Path)),
            Some(Err(None)) | None => {}
        }
        for shape in shapes_of(object, false) {
            self.add_shape(&node, shape, role);
        }
        if ours.is_none() && self.may_change(&node) {
            let role = self.unknown(&node, "has a disabled shape, which may be switched on");
            for shape in shapes_of(object, true) {
                self.add_shape(&node, shape, role);
            }
        }
    }

    /// A RayCast2D or a ShapeCast2D may be a laser that hurts. One on a walking body only senses
    /// its way, and is ignored.
    pub fn add_cast(&mut self, cast: &Gd<Node2D>) {
        let node = cast.clone().upcast::<Node>();
        let is_a_hazard = self.is_in(&node, &self.options.hazard_group);
        let sees = cast.get("collision_mask").to::<u32>()
            & (self.player.layers | self.player.sensor_layers)
            != 0;
        let is_an_eye = self_and_ancestors(&node).any(|node| {
            node.is_class("CharacterBody2D") || node.is_class("RigidBody2D") || is_ours(&node)
        });
        if is_an_eye || !(is_a_hazard || (sees && self.has_script(&node))) {
            return;
        }
        let role = if is_a_hazard {
            ObjectRole { doubt: self.change_of(&node), ..ObjectRole::HAZARD }
        } else {
            self.unknown(&node, "is a cast that a script may find the player with")
        };
        let shape = cast.get("shape").try_to::<Gd<Shape2D>>();
        let rect = shape.map(|shape| shape.get_rect()).unwrap_or_default().grow(0.5);
        let corners = corners_of(rect);
        let ends = corners.map(|corner| corner + cast.get("target_position").to::<Vector2>());
        let swept = Geometry2D::singleton().convex_hull(&corners.into_iter().chain(ends).collect());
        let outline = ShapeOutline::Convex(swept.as_slice()[1..].to_vec());
        self.add_shape(&node, Shape::plain(outline, global_transform_of(cast)), role);
    }

    /// The role of an object that blocks nothing now, but may have an effect. If it moves, that
    /// effect may be anywhere.
    fn unknown(&self, node: &Gd<Node>, why: &'static str) -> ObjectRole {
        let unknown = self.change_of(node).map_or(Unknown::Effect, |change| change.1);
        ObjectRole { doubt: Some((why, unknown)), ..ObjectRole::NOTHING }
    }

    /// The role of a ladder or a spring. Its own script is taken to do what its mark says.
    pub fn marked_role(&self, node: &Gd<Node>, mark: Material) -> ObjectRole {
        let doubt = self.change_of(node).filter(|change| *change != MOVED_BY_ITS_SCRIPT);
        ObjectRole { material: Some(mark), doubt, ..ObjectRole::NOTHING }
    }

    fn may_change(&self, node: &Gd<Node>) -> bool {
        self.change_of(node).is_some() || self.has_script(node)
    }

    /// None for what the guarantee allows for in another way. An error is why the object can do
    /// nothing to the player.
    fn role_of(&self, object: &Gd<CollisionObject2D>) -> Result<Option<ObjectRole>, IgnoreReason> {
        let node = object.clone().upcast::<Node>();
        if let Some(reason) = self.why_elsewhere(&node) {
            return Err(reason);
        }
        let is_fixed = object.is_class("StaticBody2D") || object.is_class("Area2D");
        let unless_it_changes = |reason| {
            if is_fixed && self.may_change(&node) {
                Ok(Some(self.unknown(&node, "does nothing now, but may be switched on")))
            } else {
                Err(reason)
            }
        };
        if is_switched_off(object) {
            return unless_it_changes(IgnoreReason::Disabled);
        }
        let motion = self.change_of(&node);
        if self.is_in(&node, &self.options.hazard_group) {
            return Ok(Some(ObjectRole { doubt: motion, ..ObjectRole::HAZARD }));
        }
        let is_excepted = self.player.passes_through(object);
        let blocks = object.is_class("PhysicsBody2D")
            && object.get_collision_layer() & self.player.mask != 0
            && !is_excepted;
        if let Some((mark, marked)) = self.mark_of_object(object) {
            let role = self.marked_role(&node, mark);
            let has_an_area = !with_root::<Area2D>(&marked).is_empty();
            if blocks {
                let skin = (mark != Material::Ladder && !has_an_area).then_some(mark);
                return Ok(Some(ObjectRole { skin, doubt: role.doubt, ..ObjectRole::SOLID }));
            } else if object.is_class("Area2D") || !has_an_area {
                return Ok(Some(role));
            }
        }
        if !blocks && self.is_in(&node, &self.options.collectible_group) {
            return Ok(None);
        }
        let is_sensed = object.get_collision_layer() & self.player.sensed != 0;
        match object.clone().try_cast::<Area2D>() {
            Ok(area) => self.role_of_area(&area, is_sensed && area.is_monitorable()).map(Some),
            Err(_) if blocks => Ok(Some(ObjectRole {
                doubt: motion.or(self.doubt_about_body(object)),
                ..ObjectRole::SOLID
            })),
            Err(_) if is_sensed => Ok(Some(self.unknown(
                &node,
                "is on a physics layer that an area or a cast of the player looks for",
            ))),
            Err(_) => unless_it_changes(IgnoreReason::PassedThrough),
        }
    }

    fn role_of_area(&self, area: &Gd<Area2D>, is_sensed: bool) -> Result<ObjectRole, IgnoreReason> {
        let meets_the_player = area.get_collision_mask() & self.player.layers != 0;
        let node = area.clone().upcast::<Node>();
        let notices = (area.is_monitoring() || self.may_change(&node))
            && area.get_collision_mask() & (self.player.layers | self.player.sensor_layers) != 0;
        let is_heard = CONTACT_SIGNALS
            .iter()
            .any(|signal| !area.get_signal_connection_list(*signal).is_empty());
        Ok(self.unknown(
            &node,
            if meets_the_player && area.get_gravity_space_override_mode() != SpaceOverride::DISABLED
            {
                "is an area with its own gravity"
            } else if notices && (is_heard || self.has_script(&node)) {
                "is an area that a script listens to"
            } else if is_sensed {
                "is an area that an area or a cast of the player looks for"
            } else {
                return Err(IgnoreReason::UnheardArea);
            },
        ))
    }

    fn doubt_about_body(&self, body: &Gd<CollisionObject2D>) -> Option<(&'static str, Unknown)> {
        let Ok(body) = body.clone().try_cast::<StaticBody2D>() else {
            let is_still = stands_unless_moved(&body.clone().upcast());
            return (!is_still).then_some(("moves", Unknown::Path));
        };
        if self.has_script(&body.clone().upcast()) {
            return Some(("has a script, which may move or remove it", Unknown::Effect));
        }
        let carries = body.get_constant_linear_velocity() != Vector2::ZERO
            || body.get_constant_angular_velocity() != 0.0;
        carries.then_some(("has a constant velocity", Unknown::Shape))
    }

    fn has_script(&self, node: &Gd<Node>) -> bool {
        has_script(self.root, node)
    }

    pub fn add_shape(&mut self, node: &Gd<Node>, shape: Shape, role: ObjectRole) {
        let Shape { outline, in_world, one_way_margin, faces_up } = shape;
        let (material, one_way_margin) = match (role.material, one_way_margin) {
            (Some(Material::Solid), Some(margin)) => (Some(Material::OneWay), Some(margin)),
            (material, _) => (material, None),
        };
        let mut unread = match one_way_margin {
            Some(_) if !faces_up => Some("has a one-way shape that does not face up"),
            Some(margin) if is_deep(margin, self.tile_size().y) => {
                Some("has a one-way shape with a large margin")
            }
            _ => None,
        };
        let placed =
            |points: &[Vector2]| points.iter().map(|point| in_world * *point).collect::<Vec<_>>();
        let parts: Vec<Vec<Vector2>> = match outline {
            ShapeOutline::Convex(points) => vec![placed(&points)],
            ShapeOutline::Segment(ends) => vec![self.thickened(ends.map(|end| in_world * end))],
            ShapeOutline::Hollow(polygon) => {
                let polygon: PackedVector2Array = placed(polygon.as_slice()).into();
                let start = self.start_in_world() - Vector2::new(0.0, self.tile_size().y / 4.0);
                if polygon.len() >= 3
                    && !Geometry2D::singleton().is_point_in_polygon(start, &polygon)
                {
                    convex_parts(&polygon)
                } else {
                    let ends =
                        polygon.as_slice().iter().zip(polygon.as_slice().iter().cycle().skip(1));
                    for (one, other) in ends {
                        let outline = ShapeOutline::Segment([*one, *other]);
                        self.add_shape(
                            node,
                            Shape {
                                outline,
                                in_world: Transform2D::IDENTITY,
                                one_way_margin,
                                faces_up,
                            },
                            role,
                        );
                    }
                    return;
                }
            }
            ShapeOutline::HalfPlane([point, normal]) => {
                let along = in_world.basis_xform(normal.orthogonal()).normalized_or_zero();
                let behind = along.orthogonal()
                    * -along.orthogonal().dot(in_world.basis_xform(normal)).signum();
                return self.half_planes.push(HalfPlane {
                    node: node.clone(),
                    point: in_world * point,
                    behind,
                    role,
                });
            }
            ShapeOutline::Unread(rect) => {
                unread = Some("has a shape with no inside, such as a separation ray");
                vec![placed(&corners_of(rect.grow(1.0)))]
            }
        };
        let unread = unread.filter(|_| material != Some(Material::Hazard));
        let doubt = role.doubt.or(unread.map(|why| (why, Unknown::Shape)));
        for points in parts {
            let Some(material) = material else {
                doubt.into_iter().for_each(|doubt| self.doubt_above_terrain(node, doubt, &points));
                continue;
            };
            let corners = points.iter().map(|point| self.in_tiles(*point)).collect();
            let shape = tracing::Shape { material, corners, fills_cells: role.fills_cells };
            let skins = role.skin.map(|skin| skin_on(&shape, skin)).unwrap_or_default();
            skins.into_iter().chain([shape]).for_each(|shape| self.reading.shapes.add(shape));
            if let Some((why, unknown)) = doubt {
                self.doubt(node, why, unknown, Transform2D::IDENTITY, &points);
            }
        }
    }

    /// A segment that could be a floor gains its thickness below, so that its top stays where it is.
    fn thickened(&self, [one, other]: [Vector2; 2]) -> Vec<Vector2> {
        let thickness = self.tile_size() * SEGMENT_THICKNESS;
        let along = (other - one).abs();
        let [near, far] = if along.y <= 10.0 * along.x {
            [Vector2::ZERO, Vector2::DOWN * thickness]
        } else {
            [Vector2::LEFT, Vector2::RIGHT].map(|side| side * thickness / 2.0)
        };
        vec![one + near, other + near, other + far, one + far]
    }

    /// A world boundary has no end, so it is read as a strip a tile thick along all the rest.
    pub fn add_half_planes(&mut self) {
        for HalfPlane { node, point, behind, role } in std::mem::take(&mut self.half_planes) {
            let bounds = self.reading.to_world * self.reading.bounds();
            let along = behind.orthogonal();
            let tile = self.tile_size().y;
            let corners = corners_of(bounds.grow(2.0 * tile)).map(|corner| corner - point);
            let extent = |axis: Vector2| {
                corners.iter().fold([f32::MAX, f32::MIN], |[low, high], corner| {
                    [low.min(corner.dot(axis)), high.max(corner.dot(axis))]
                })
            };
            let [first, last] = extent(along);
            let [_, deepest] = extent(behind);
            // Only a floor matters far away: a player who falls that far stands on it for ever.
            if deepest < 0.0 && !(role.material == Some(Material::Solid) && behind.y > 0.5) {
                continue;
            }
            let depth = deepest.max(tile);
            let points = [(first, 0.0), (last, 0.0), (last, depth), (first, depth)]
                .map(|(x, y)| point + along * x + behind * y);
            let outline = ShapeOutline::Convex(points.to_vec());
            self.add_shape(&node, Shape::plain(outline, Transform2D::IDENTITY), role);
        }
    }

    /// A box of tiles that stands on a node's origin.
    pub fn add_block(&mut self, node: &Gd<Node2D>, why: &'static str) {
        let size = ["size_tiles", "tile_size"]
            .map(|name| node.get(name).try_to::<Vector2i>().unwrap_or_default().to_vector2());
        let outline = ShapeOutline::Convex(
            corners_of(crate::actors::parts::standing(size[0] * size[1])).to_vec(),
        );
        let shape = Shape::plain(outline, global_transform_of(node));
        self.add_shape(
            &node.clone().upcast(),
            shape,
            ObjectRole { doubt: Some((why, Unknown::Effect)), ..ObjectRole::SOLID },
        );
    }
}

/// Whether the engine takes it out of the physics, since it or a parent is disabled.
pub fn is_switched_off(object: &Gd<CollisionObject2D>) -> bool {
    let mut modes = self_and_ancestors(&object.clone().upcast())
        .take_while(|node| !node.is_class("Viewport"))
        .map(|node| node.get_process_mode());
    object.get_disable_mode() == DisableMode::REMOVE
        && modes.find(|mode| *mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}
