//! Finds the parts of one level: its player, its tile layers, and the things that were placed by
//! hand.

use std::collections::HashSet;

use foothold_core::Cell;
use godot::classes::{CharacterBody2D, Control, TileMapLayer, TileSetScenesCollectionSource};
use godot::prelude::*;

use super::error::LearnError;
use super::scripts::{has_word, sources_under, words_of};
use crate::actors::parts::standing;
use crate::applier::tile_collision::FootholdTileCollision;
use crate::catalog::layer::{holder_of, is_shown, layers_of};
use crate::engine::{
    all_under, global_transform_of, is_ours, self_and_ancestors, space_of, with_root,
};
use crate::scenes::measure::{SceneMetrics, feet_and_size, instance, own_mask};
use crate::tiles::cells::{cells_in, cells_with_shapes};
use crate::tiles::physics::solid_layers;
use crate::tiles::tile_set::check_shape;
use crate::units::cell_vector;

pub struct PlayerCandidate {
    pub body: Gd<CharacterBody2D>,
    /// Whether it reads input, is named like a player, or has a camera.
    has_signs: bool,
}

/// What draws a picture with no script's help.
const PICTURES: [&str; 6] =
    ["Sprite2D", "AnimatedSprite2D", "Polygon2D", "TextureRect", "ColorRect", "NinePatchRect"];

/// A scene, a sprite or a body in a level.
pub struct SceneObject {
    pub node: Gd<Node>,
    pub metrics: SceneMetrics,
    /// The box that it takes up, and the box around what it draws, in the level's cells.
    pub bounds: Rect2,
    pub art: Option<Rect2>,
    /// The scene, if it is a scene tile. The node is then an instance that only the scan has.
    pub tile_scene: Option<Gd<PackedScene>>,
}

pub struct Scan {
    pub level: Gd<Node>,
    pub player: Option<Gd<CharacterBody2D>>,
    /// Where the player's feet begin, in the world.
    pub start: Option<Vector2>,
    /// The layer with the most cells that the player collides with.
    pub ground: Gd<TileMapLayer>,
    pub tile_size: Vector2i,
    /// From the ground layer's cells to the world.
    pub grid: Transform2D,
    /// The layers whose cells are of the ground's size, from the back to the front.
    pub layers: Vec<Gd<TileMapLayer>>,
    /// Things, and the layers with cells of another size.
    pub things: Vec<SceneObject>,
    /// The pictures in parallax layers that do not repeat by themselves.
    pub parallax_pictures: Vec<Gd<Node>>,
    /// The parallax pictures that pass in front. They were drawn to suit the level's own route, and
    /// would hide a map's.
    pub foregrounds: Vec<Gd<Node>>,
}

impl Drop for Scan {
    fn drop(&mut self) {
        for thing in self.things.drain(..).filter(|thing| thing.tile_scene.is_some()) {
            thing.node.free();
        }
    }
}

/// Every CharacterBody2D of a level, the likeliest player first.
pub fn player_candidates(level: &Gd<Node>) -> Vec<PlayerCandidate> {
    let merit = |body: &Gd<CharacterBody2D>| {
        let node = body.clone().upcast::<Node>();
        let source = sources_under(&node);
        let signs = [
            source.contains("Input.")
                || source.contains("_input(")
                || body.is_class("FootholdPlayer"),
            has_word(&words_of(&node), &["player", "hero"]),
            !all_under::<godot::classes::Camera2D>(&node).is_empty(),
        ];
        signs.into_iter().filter(|sign| *sign).count()
    };
    let mut bodies: Vec<_> =
        with_root::<CharacterBody2D>(level).into_iter().map(|body| (merit(&body), body)).collect();
    bodies.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
    bodies.into_iter().map(|(merit, body)| PlayerCandidate { body, has_signs: merit > 0 }).collect()
}

impl Scan {
    /// With no `player`, the likeliest is taken.
    pub fn of(level: &Gd<Node>, player: Option<Gd<CharacterBody2D>>) -> Result<Self, LearnError> {
        let name = level.get_name();
        let player = player.or_else(|| {
            player_candidates(level)
                .into_iter()
                .find(|found| found.has_signs)
                .map(|found| found.body)
        });
        let mask = player.as_ref().and_then(|player| own_mask(&player.clone().upcast()));
        // A layer in a body is the look of that, and one in a CanvasLayer is not in the world.
        let is_in_the_world = |layer: &Gd<TileMapLayer>| {
            let mut holders = self_and_ancestors(&layer.clone().upcast())
                .take_while(|node| level.is_ancestor_of(node));
            !holders.any(|node| {
                ["CanvasLayer", "Parallax2D", "CollisionObject2D", "PathFollow2D", "Camera2D"]
                    .iter()
                    .any(|class| node.is_class(*class))
            })
        };
        let mut layers = with_root::<TileMapLayer>(level);
        layers.retain(|layer| {
            layer.is_enabled()
                && !layer.is_using_kinematic_bodies()
                && layer.get_tile_set().is_some()
                && is_in_the_world(layer)
        });
        if layers.iter().all(|layer| !layer.get_used_rect().has_area()) {
            return Err(LearnError::NoTiles { name: name.to_string() });
        }
        let solid_cells = |layer: &Gd<TileMapLayer>| {
            let tiles = layer.get_tile_set().filter(|_| collides(layer));
            tiles.map_or(0, |tiles| cells_with_shapes(layer, solid_layers(&tiles, mask)))
        };
        let counted =
            layers.iter().map(|layer| (solid_cells(layer), layer)).filter(|(count, _)| *count > 0);
        let ground = counted
            .max_by_key(|(count, _)| *count)
            .map(|(_, layer)| layer.clone())
            .ok_or_else(|| LearnError::NoCollision { name: name.to_string() })?;
        let tiles = ground.get_tile_set().ok_or(LearnError::NoTileSet)?;
        check_shape(&tiles)?;
        let tile_size = tiles.get_tile_size();
        let grid =
            global_transform_of(&ground.clone().upcast()).scaled_local(tile_size.to_vector2());
        let start = player.as_ref().map(|player| feet_of(&player.clone().upcast()));
        let mut scan = Self {
            level: level.clone(),
            player,
            start,
            ground,
            tile_size,
            grid,
            layers,
            things: Vec::new(),
            parallax_pictures: Vec::new(),
            foregrounds: Vec::new(),
        };
        let (on_grid, others) =
            scan.layers.iter().cloned().partition(|layer| scan.is_on_the_grid(layer));
        scan.layers = on_grid;
        let others: Vec<Gd<TileMapLayer>> = others;
        let mut seen = HashSet::new();
        for holder in others
            .iter()
            .filter(|layer| layer.get_used_rect().has_area())
            .map(holder_of)
            .filter(|holder| seen.insert(holder.instance_id()))
        {
            scan.add_thing(holder.upcast(), None);
        }
        scan.visit_children(&level.clone());
        scan.add_scene_tiles();
        Ok(scan)
    }

    pub fn name(&self) -> String {
        self.level.get_name().to_string()
    }

    pub fn cell_at(&self, in_world: Vector2) -> Cell {
        cell_of(self.grid.affine_inverse() * in_world)
    }

    /// The cell that the player begins in.
    pub fn start_cell(&self) -> Option<Cell> {
        self.start.map(|feet| self.cell_at(feet - self.grid.b * 0.5))
    }

    /// From a layer's cells to the ground's, and what is left over in pixels.
    pub fn shift_of(&self, layer: &Gd<TileMapLayer>) -> (Cell, Vector2) {
        let corner =
            self.grid.affine_inverse() * global_transform_of(&layer.clone().upcast()).origin;
        (cell_of(corner.round()), (corner - corner.round()) * self.tile_size.to_vector2())
    }

    fn is_on_the_grid(&self, layer: &Gd<TileMapLayer>) -> bool {
        let scale =
            global_transform_of(&layer.clone().upcast()).scaled_local(self.tile_size.to_vector2());
        layer.get_tile_set().is_some_and(|tiles| {
            tiles.get_tile_size() == self.tile_size && check_shape(&tiles).is_ok()
        }) && (scale.a - self.grid.a).length() + (scale.b - self.grid.b).length() < 0.01
    }

    fn visit_children(&mut self, parent: &Gd<Node>) {
        // A layer's scene tiles are read from its cells.
        let is_a_scene_tile = |child: &Gd<Node>| {
            !layers_of(parent).is_empty()
                && child.get_owner().is_none()
                && child.is_inside_tree()
                && !child.get_scene_file_path().is_empty()
                && parent.get_owner().is_some()
        };
        for child in parent.get_children().iter_shared().filter(|child| !is_a_scene_tile(child)) {
            self.visit(child);
        }
    }

    fn visit(&mut self, node: Gd<Node>) {
        let is = |class: &str| node.is_class(class);
        let player = self.player.clone().map(Gd::upcast::<Node>);
        let holds_the_level = || {
            let parts =
                self.layers.iter().map(|layer| layer.clone().upcast()).chain(player.clone());
            parts.into_iter().any(|part| node.is_ancestor_of(&part))
        };
        let is_an_instance = !node.get_scene_file_path().is_empty();
        if Some(&node) == player.as_ref() || is("Camera2D") || node.is_queued_for_deletion() {
            // The player and the cameras stay in the level, with all their children.
        } else if is("Parallax2D") || is("ParallaxLayer") {
            self.add_parallax(&node);
        } else if is("CanvasLayer") {
            all_under::<Node>(&node)
                .iter()
                .filter(|layer| layer.is_class("Parallax2D") || layer.is_class("ParallaxLayer"))
                .for_each(|layer| self.add_parallax(layer));
        } else if layers_of(&node).iter().any(|layer| layer.is_using_kinematic_bodies()) {
            self.add_thing(node, None);
        } else if !layers_of(&node).is_empty()
            || holds_the_level()
            || (is_ours(&node) && !is_an_instance && !is_a_fixture(&node))
        {
            self.visit_children(&node);
        } else if is("Control") {
            // A Control with a script or with children is a part of the game's interface.
            let is_a_sign = is("Label") || is("RichTextLabel") || PICTURES.into_iter().any(is);
            if is_a_sign && (node.get_child_count() == 0 || PICTURES.into_iter().any(is)) {
                self.add_thing(node, None);
            }
        } else if is("CollisionObject2D")
            || is("Path2D")
            || PICTURES.into_iter().any(is)
            || (is("Node2D") && is_an_instance && !is_a_group(&node))
            || is_a_scripted_whole(&node)
        {
            self.add_thing(node, None);
        } else {
            self.visit_children(&node);
        }
    }

    fn add_parallax(&mut self, layer: &Gd<Node>) {
        let period = ["repeat_size", "motion_mirroring"]
            .into_iter()
            .find_map(|name| layer.get(name).try_to::<Vector2>().ok());
        let scroll = ["scroll_scale", "motion_scale"]
            .into_iter()
            .find_map(|name| layer.get(name).try_to::<Vector2>().ok());
        let is_drawn = |child: &Gd<Node>| {
            child
                .clone()
                .try_cast::<Node2D>()
                .map_or(child.is_class("Control"), |item| SceneMetrics::of(&item).art.is_some())
        };
        let pictures: Vec<Gd<Node>> = layer.get_children().iter_shared().filter(is_drawn).collect();
        if scroll.is_some_and(|scroll| scroll.x > 1.0 && scroll.y != 0.0) {
            self.foregrounds.extend(pictures);
        } else if period.is_some_and(|period| period.x < 1.0) {
            self.parallax_pictures.extend(pictures);
        }
    }

    /// Records a node as an object of the level. One with neither a shape nor a picture is skipped.
    fn add_thing(&mut self, node: Gd<Node>, tile: Option<(Gd<PackedScene>, Transform2D)>) {
        let in_parent = tile
            .as_ref()
            .map(|tile| tile.1)
            .or_else(|| Some(space_of(&node.get_parent()?)))
            .unwrap_or_default();
        let (metrics, origin) = match_class! { node.clone(),
            item @ Node2D => (SceneMetrics::of(&item), item.get_position()),
            control @ Control => (SceneMetrics { art: Some(control.get_rect()), ..SceneMetrics::default() }, Vector2::ZERO),
            _ => return,
        };
        let to_cells = self.grid.affine_inverse() * in_parent.translated_local(origin);
        let art =
            metrics.art.filter(|_| tile.is_some() || is_shown(&node)).map(|art| to_cells * art);
        let one_cell = || standing(self.tile_size.to_vector2());
        match metrics.bounds().or(is_a_fixture(&node).then(one_cell)) {
            Some(bounds) => self.things.push(SceneObject {
                node,
                metrics,
                bounds: to_cells * bounds,
                art,
                tile_scene: tile.map(|tile| tile.0),
            }),
            None if tile.is_some() => node.free(),
            None => {}
        }
    }

    fn add_scene_tiles(&mut self) {
        for layer in self.layers.clone() {
            let Some(tiles) = layer.get_tile_set() else { continue };
            let collection = |id: i32| {
                tiles.has_source(id).then(|| {
                    tiles.get_source(id)?.try_cast::<TileSetScenesCollectionSource>().ok()
                })?
            };
            let ids: Vec<i32> = (0..tiles.get_source_count())
                .map(|index| tiles.get_source_id(index))
                .filter(|id| collection(*id).is_some())
                .collect();
            if ids.is_empty() {
                continue;
            }
            let data = layer.get_tile_map_data_as_array();
            let in_world = global_transform_of(&layer.clone().upcast());
            for (cell, tile) in cells_in(&data).filter(|(_, tile)| ids.contains(&tile.source)) {
                let number = tile.upright().alternative;
                let scene = collection(tile.source)
                    .filter(|scenes| scenes.has_scene_tile_id(number))
                    .and_then(|scenes| scenes.get_scene_tile_scene(number));
                if let Some((node, scene)) = scene.as_ref().and_then(instance).zip(scene) {
                    self.add_thing(
                        node.upcast(),
                        Some((
                            scene,
                            in_world.translated_local(layer.map_to_local(cell_vector(cell))),
                        )),
                    );
                }
            }
        }
    }
}

/// Its own collision, or what an applier has generated for it.
pub fn collides(layer: &Gd<TileMapLayer>) -> bool {
    layer.is_collision_enabled() || !all_under::<FootholdTileCollision>(layer).is_empty()
}

pub fn feet_of(node: &Gd<Node2D>) -> Vector2 {
    global_transform_of(node).origin + feet_and_size(node)[0]
}

pub fn cell_of(in_cells: Vector2) -> Cell {
    Cell::new(in_cells.x.floor() as i32, in_cells.y.floor() as i32)
}

fn is_a_fixture(node: &Gd<Node>) -> bool {
    node.is_class("FootholdLadder") || node.is_class("FootholdSpring")
}

/// A scene that only holds others, such as a row of coins or a whole backdrop.
fn is_a_group(node: &Gd<Node>) -> bool {
    let children = node.get_children();
    let is_a_part = |child: Gd<Node>| {
        !child.get_scene_file_path().is_empty()
            || child.is_class("Parallax2D")
            || child.is_class("CanvasLayer")
    };
    children.len() > 1 && children.iter_shared().all(is_a_part)
}

/// A node that was built in place, whose script works its own sprite, shapes or animation.
fn is_a_scripted_whole(node: &Gd<Node>) -> bool {
    let is_a_part = |child: Gd<Node>| child.get_scene_file_path().is_empty();
    let has_an_animation =
        node.get_children().iter_shared().any(|child| child.is_class("AnimationPlayer"));
    node.is_class("Node2D")
        && (node.get_script().is_some() || has_an_animation)
        && node.get_children().iter_shared().all(is_a_part)
        && all_under::<godot::classes::CollisionObject2D>(node).len() == 1
}
