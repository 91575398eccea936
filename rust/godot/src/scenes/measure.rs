//! Finds out what a user's scene is made of, without putting it into the tree.

use godot::classes::packed_scene::GenEditState;
use godot::classes::{
    AnimatedSprite2D, CharacterBody2D, CollisionPolygon2D, CollisionShape2D, Control,
    PhysicsBody2D, Polygon2D, Sprite2D, TileMapLayer,
};
use godot::prelude::*;

use crate::engine::{all_under, global_transform_of, is_authoring, with_root};
use crate::units::bounds_of;

/// Boxes are in the space of the root's parent, with the root at the origin.
#[derive(Clone, Copy, Default)]
pub struct SceneMetrics {
    /// Around the shapes of its bodies, of its areas, and around what it draws.
    pub bodies: Option<Rect2>,
    pub areas: Option<Rect2>,
    pub art: Option<Rect2>,
    /// Whether one of its bodies' shapes blocks from every side, or is no rectangle.
    pub is_solid: bool,
    pub has_script: bool,
    /// The physics layers of the bodies below its root.
    pub inner_layers: u32,
}

pub fn instance(scene: &Gd<PackedScene>) -> Option<Gd<Node2D>> {
    // An instance that is to be saved must know its scene's values, or all of them are saved as its
    // own.
    let state = if is_authoring() { GenEditState::INSTANCE } else { GenEditState::DISABLED };
    let root =
        scene.can_instantiate().then(|| scene.instantiate_ex().edit_state(state).done())??;
    // A scene with no file can't be saved as an instance, so its nodes are left for the level to
    // own.
    if is_authoring() && root.get_scene_file_path().is_empty() {
        let own = all_under::<Node>(&root)
            .into_iter()
            .filter(|node| node.get_owner().as_ref() == Some(&root));
        for mut node in own {
            node.set_owner(Gd::null_arg());
        }
    }
    root.try_cast().map_err(Gd::free).ok()
}

impl SceneMetrics {
    pub fn of(root: &Gd<Node2D>) -> Self {
        let mut metrics = Self::default();
        metrics.visit(
            root.clone().upcast(),
            Transform2D::IDENTITY.translated(-root.get_position()),
            false,
        );
        metrics
    }

    /// The box that it takes up.
    pub fn bounds(&self) -> Option<Rect2> {
        self.bodies.or(self.areas).or(self.art)
    }

    fn visit(&mut self, node: Gd<Node>, parent: Transform2D, is_in_a_body: bool) {
        if node.is_class("CanvasLayer") {
            return;
        }
        let transform = parent
            * node
                .clone()
                .try_cast::<Node2D>()
                .map_or(Transform2D::IDENTITY, |node| node.get_transform());
        let grow = |bounds: &mut Option<Rect2>, rect: Rect2| {
            *bounds = Some(bounds.map_or(transform * rect, |bounds| bounds.merge(transform * rect)))
        };
        self.has_script |= node.get_script().is_some();
        if let Some(ShapeBox { rect, is_one_way_box }) = shape_of(&node) {
            grow(if is_in_a_body { &mut self.bodies } else { &mut self.areas }, rect);
            self.is_solid |= is_in_a_body && !is_one_way_box;
        } else if let Some(rect) = art_of(&node).filter(|rect| rect.has_area()) {
            grow(&mut self.art, rect);
            if node.clone().try_cast::<TileMapLayer>().is_ok_and(|layer| {
                layer.is_collision_enabled()
                    && layer
                        .get_tile_set()
                        .is_some_and(|tiles| tiles.get_physics_layers_count() > 0)
            }) {
                grow(&mut self.bodies, rect);
                self.is_solid = true;
                self.inner_layers = u32::MAX;
            }
        }
        let children = node.get_children_ex().include_internal(node.is_class("TileMap")).done();
        for child in children.iter_shared() {
            self.inner_layers |= child
                .clone()
                .try_cast::<PhysicsBody2D>()
                .map_or(0, |body| body.get_collision_layer());
            self.visit(child, transform, node.is_class("PhysicsBody2D"));
        }
    }
}

struct ShapeBox {
    rect: Rect2,
    is_one_way_box: bool,
}

fn shape_of(node: &Gd<Node>) -> Option<ShapeBox> {
    match_class! { node.clone(),
        shape @ CollisionShape2D => {
            let outline = shape.get_shape().filter(|_| !shape.is_disabled())?;
            let is_one_way_box = shape.is_one_way_collision_enabled() && outline.is_class("RectangleShape2D");
            Some(ShapeBox { rect: outline.get_rect(), is_one_way_box })
        },
        polygon @ CollisionPolygon2D => {
            let rect = bounds_of(polygon.get_polygon().to_vec()).filter(|_| !polygon.is_disabled())?;
            Some(ShapeBox { rect, is_one_way_box: false })
        },
        _ => None,
    }
}

fn art_of(node: &Gd<Node>) -> Option<Rect2> {
    match_class! { node.clone(),
        sprite @ Sprite2D => sprite.get_texture().map(|_| sprite.get_rect()),
        sprite @ AnimatedSprite2D => {
            let frames = sprite.get_sprite_frames()?;
            let animation = sprite.get_animation();
            let size = frames.has_animation(&animation).then(|| frames.get_frame_texture(&animation, 0))??.get_size();
            Some(Rect2::new(sprite.get_offset() - if sprite.is_centered() { size / 2.0 } else { Vector2::ZERO }, size))
        },
        polygon @ Polygon2D => bounds_of(polygon.get_polygon().to_vec()),
        layer @ TileMapLayer => {
            let cells = layer.get_used_rect();
            let tile = layer.get_tile_set()?.get_tile_size();
            Some(Rect2::new((cells.position * tile).to_vector2(), (cells.size * tile).to_vector2()))
        },
        control @ Control => ["ColorRect", "TextureRect", "NinePatchRect"].iter().any(|class| control.is_class(*class)).then(|| control.get_rect()),
        _ => None,
    }
}

/// The node, or else the first one under it, if that is a CharacterBody2D.
pub fn body_of(node: &Gd<Node>) -> Option<Gd<CharacterBody2D>> {
    with_root(&node.clone().upcast()).into_iter().next()
}

/// Whether it is one of the addon's players, which stand on their origin and take their size from
/// the map.
pub fn fits_itself(node: &Node) -> bool {
    node.is_class("FootholdPlayer") || node.is_class("FootholdWalker")
}

/// The box around a character's own shapes. The bodies below it, such as its bullets, are no part of it.
fn own_shapes_of(node: &Gd<Node2D>) -> Option<Rect2> {
    if !node.is_class("CharacterBody2D") {
        return None;
    }
    let to_parent = node.get_transform().translated(-node.get_position());
    let box_of = |child: Gd<Node>| {
        let rect = shape_of(&child)?.rect;
        Some(to_parent * child.try_cast::<Node2D>().ok()?.get_transform() * rect)
    };
    node.get_children().iter_shared().filter_map(box_of).reduce(Rect2::merge)
}

/// From a node's origin to the middle of its feet, and its size, in the world.
pub fn feet_and_size(node: &Gd<Node2D>) -> [Vector2; 2] {
    let to_world = global_transform_of(node) * node.get_transform().affine_inverse();
    let bounds = own_shapes_of(node).or_else(|| SceneMetrics::of(node).bounds());
    let bounds = bounds.filter(|_| !fits_itself(node)).unwrap_or_default();
    [Vector2::new(bounds.center().x, bounds.end().y), bounds.size]
        .map(|vector| to_world.basis_xform(vector))
}

pub fn overridden(mut root: Gd<Node2D>, overrides: &VarDictionary) -> Gd<Node2D> {
    for (property, value) in overrides.iter_shared() {
        root.set_indexed(&NodePath::from(&property.to_string()), &value);
    }
    root
}

/// The layers that a player collides with, unless it is one of the addon's, which collide with
/// whatever the map is on.
pub fn own_mask(player: &Gd<Node>) -> Option<u32> {
    body_of(player).filter(|body| !fits_itself(body)).map(|body| body.get_collision_mask())
}
