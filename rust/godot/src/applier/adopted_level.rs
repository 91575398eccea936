use godot::classes::{Script, TileMapLayer};
use godot::prelude::*;

use super::borrowed_layer::borrowed_layers_of;
use super::build::{PROPS, THINGS};
use crate::actors::controls::Controls;
use crate::catalog::layer::{FootholdLearnedLayer, layers_of};
use crate::engine::{
    alive, announce, give_owner, global_transform_of, in_editor, own_on_entry, scene_of, space_of,
    switch_off, unowned_under, with_root,
};
use crate::scenes::wiring;
use crate::units::TileScale;

/// A hand-made level that generated maps take the place of: what to set aside, and the game's
/// rules.
///
/// Its parent is the level. The dock's Make More Like This and the `adopt` command add it, and fill
/// it in. It changes nothing until its applier builds a map, so the scene keeps the hand-made
/// level.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootholdAdoptedLevel {
    /// The TileMapLayer or TileMap on whose grid maps are built.
    #[export]
    #[var(get)]
    pub ground_layer: Option<Gd<Node2D>>,
    /// The cell of that layer in which the player stands at first. Each map has its start there.
    #[export]
    pub start_cell: Vector2i,
    /// What a map replaces. Tile layers are emptied and painted anew. Other nodes are hidden in the
    /// editor, and freed in the game.
    #[export]
    pub replaced_nodes: Array<NodePath>,
    /// The same for nodes that a script refers to. They are only hidden and switched off.
    #[export]
    pub hidden_nodes: Array<NodePath>,
    /// Pictures that are repeated along the map.
    #[export]
    pub backgrounds: Array<NodePath>,
    /// How the game shows that a level is won. Foothold then brings the next one.
    #[export_group(name = "Winning")]
    #[export(enum = (Touch = 0, SceneChange = 1, Reload = 2, Signal = 3))]
    pub win_rule: i64,
    /// The signal of that rule, as "path:signal".
    #[export]
    pub win_signal: GString,
    /// The scene that the game goes to when the hand-made level is won. It is replaced even if its
    /// name sounds like a menu's.
    #[export]
    pub win_scene: GString,
    /// For a goal that changes the scene by itself: the seconds after which Foothold goes on
    /// without it. With 0 it waits for the game.
    #[export(range = (0.0, 30.0, 0.1))]
    pub win_timeout: f64,
    /// Whether the level is won only with every collectible. They are then put on the proven route,
    /// past its last point of no return.
    #[export]
    pub needs_all_collectibles: bool,
    /// How many collectibles such a level has, since a game may wait for an exact number. With 0 it
    /// follows the map's length.
    #[export(range = (0.0, 1000.0))]
    pub collectible_count: i32,
    /// Properties in which the game keeps its next level, each as "path:property". They are set to
    /// Foothold's next one.
    #[export]
    pub next_level_properties: PackedStringArray,
    /// Whether a fall out of the map reloads the scene. It is for a game with no rule of its own.
    #[export_group(name = "Mending")]
    #[export]
    pub restarts_on_fall: bool,
    /// Whether the camera is moved with the player. It is for one that stands still, or goes from
    /// room to room.
    #[export]
    pub moves_the_camera: bool,
    /// The action that makes the player run left. A bot uses these unless it has its own.
    #[export_group(name = "Your Player's Actions")]
    #[export]
    pub left_action: StringName,
    /// The same to run right.
    #[export]
    pub right_action: StringName,
    /// The same to jump.
    #[export]
    pub jump_action: StringName,
    /// The same to drop through a platform, together with jump.
    #[export]
    pub down_action: StringName,
    /// The same to aim a dash upward.
    #[export]
    pub up_action: StringName,
    /// The same to dash.
    #[export]
    pub dash_action: StringName,
    /// The same to sprint.
    #[export]
    pub sprint_action: StringName,
    /// The present map's nodes that were moved under the level's own parents, as the game's scripts
    /// expect.
    guests: Vec<Gd<Node>>,
    base: Base<Node>,
}

#[godot_api]
impl FootholdAdoptedLevel {
    /// The `win_rule` by which the player has only to get to the goal.
    #[constant]
    pub const WIN_TOUCH: i64 = 0;
    /// The `win_rule` of a game that changes to another scene.
    #[constant]
    pub const WIN_SCENE_CHANGE: i64 = 1;
    /// The `win_rule` of a game that reloads the scene.
    #[constant]
    pub const WIN_RELOAD: i64 = 2;
    /// The `win_rule` of a game that emits `win_signal`.
    #[constant]
    pub const WIN_SIGNAL: i64 = 3;

    /// The level is won by a touch or by a signal. Adopting connects it to the generator's
    /// `next_level()`.
    #[signal]
    fn won();

    #[func]
    fn get_ground_layer(&self) -> Option<Gd<Node2D>> {
        alive(&self.ground_layer)
    }

    #[func(gd_self)]
    fn _on_won(this: Gd<Self>) {
        announce(&this, "won", &[]);
    }
}

impl FootholdAdoptedLevel {
    pub fn controls(&self) -> Controls {
        Controls {
            left: self.left_action.clone(),
            right: self.right_action.clone(),
            jump: self.jump_action.clone(),
            down: self.down_action.clone(),
            up: self.up_action.clone(),
            dash: self.dash_action.clone(),
            sprint: self.sprint_action.clone(),
        }
    }

    pub fn nodes_at(&self, paths: &Array<NodePath>) -> Vec<Gd<Node>> {
        let paths = paths.iter_shared().filter(|path| !path.is_empty());
        paths.filter_map(|path| self.base().get_node_or_null(&path)).collect()
    }

    /// The layers that are emptied and painted anew.
    pub fn layers(&self) -> Vec<Gd<TileMapLayer>> {
        let layers =
            self.nodes_at(&self.replaced_nodes).into_iter().flat_map(|node| layers_of(&node));
        layers.filter(|layer| layer.is_enabled()).collect()
    }

    /// The level's layer that a learned layer was read from.
    pub fn layer_like(&self, learned: &FootholdLearnedLayer) -> Option<Gd<TileMapLayer>> {
        let level = self.base().get_parent()?;
        let layers = self.layers();
        let is_at_its_path = |layer: &&Gd<TileMapLayer>| {
            learned.layer_path == level.get_path_to(*layer).to_string().as_str()
        };
        let has_its_name = |layer: &&Gd<TileMapLayer>| {
            learned.layer_path.get_file() == layer.get_name().to_string().as_str()
        };
        layers.iter().find(is_at_its_path).or(layers.iter().find(has_its_name)).cloned()
    }

    /// The things that a map replaces, which are all but the layers.
    pub fn all_replaced(&self) -> Vec<Gd<Node>> {
        let things = self
            .nodes_at(&self.replaced_nodes)
            .into_iter()
            .filter(|node| layers_of(node).is_empty());
        things.chain(self.nodes_at(&self.hidden_nodes)).collect()
    }

    /// The ground layer's transform, moved to the top left corner of the start's cell.
    pub fn start_in_world(&self, scale: TileScale) -> Option<Transform2D> {
        let corner = self.start_cell.to_vector2() * scale.size();
        Some(global_transform_of(&self.get_ground_layer()?).translated_local(corner))
    }

    /// Sets the hand-made things aside, and puts a map's in their places among the level's nodes.
    /// `in_world` is the map's transform, which may not have a parent yet.
    pub fn make_way_for(this: &Gd<Self>, map: &Gd<Node>, in_world: Transform2D) {
        let Some(level) = this.get_parent() else { return };
        let replaced = this.bind().all_replaced();
        let parts = [PROPS, THINGS].into_iter().filter_map(|name| map.get_node_or_null(name));
        let things: Vec<Gd<Node>> =
            parts.flat_map(|part| part.get_children().iter_shared().collect::<Vec<_>>()).collect();
        for thing in things.iter() {
            wiring::tie_in(thing, Some(&level));
        }
        if in_editor() {
            for mut borrowed in borrowed_layers_of(map).into_iter().take(1) {
                borrowed.bind_mut().also_hide(&replaced);
            }
            return;
        }
        // While a scene enters the tree, the nodes above the present one can neither gain nor lose
        // a child.
        let is_busy = |parent: &Gd<Node>| {
            parent.is_inside_tree() && !parent.is_node_ready() && parent.is_ancestor_of(this)
        };
        let hidden = this.bind().nodes_at(&this.bind().hidden_nodes);
        for mut node in replaced {
            let is_kept = hidden.contains(&node);
            retire(&node, is_kept);
            match node.get_parent().filter(|parent| !is_kept && !is_busy(parent)) {
                _ if is_kept => {}
                Some(parent) if !parent.is_inside_tree() => node.free(),
                Some(mut parent) => {
                    parent.remove_child(&node);
                    node.queue_free();
                }
                None => node.queue_free(),
            }
        }
        for thing in things {
            let home = wiring::home_of(&thing, &level).filter(|home| !is_busy(home));
            let Some((mut home, mut item)) = home.zip(thing.clone().try_cast::<Node2D>().ok())
            else {
                continue;
            };
            let transform = space_of(&home).affine_inverse() * in_world * item.get_transform();
            item.set_owner(Gd::null_arg());
            if let Some(mut parent) = item.get_parent() {
                parent.remove_child(&item);
            }
            item.set_transform(transform);
            if home.is_inside_tree() {
                own_on_entry(&thing, &home);
            }
            home.add_child_ex(&item).force_readable_name(true).done();
            if !home.is_inside_tree() {
                give_owner(unowned_under(thing.clone()), &scene_of(&this.clone().upcast()));
            }
            this.clone().bind_mut().guests.push(thing);
        }
    }

    /// Those of the present map's nodes that are not under it.
    pub fn guests(&self) -> Vec<Gd<Node>> {
        self.guests.iter().filter(|guest| guest.is_instance_valid()).cloned().collect()
    }

    pub fn dismiss_guests(this: &Gd<Self>) {
        let guests = std::mem::take(&mut this.clone().bind_mut().guests);
        for mut guest in guests.into_iter().filter(Gd::is_instance_valid) {
            retire(&guest, false);
            if let Some(mut parent) = guest.get_parent() {
                parent.remove_child(&guest);
            }
            guest.queue_free();
        }
    }
}

/// Keeps the game from counting a node, and unless it `is_kept`, from hearing of it again.
fn retire(node: &Gd<Node>, is_kept: bool) {
    switch_off(node);
    for mut part in with_root::<Node>(node) {
        let groups = part.get_groups();
        for group in groups.iter_shared().filter(|group| !group.begins_with("_")) {
            part.remove_from_group(&group);
        }
        if !is_kept {
            part.set_block_signals(true);
            part.set_script(Gd::<Script>::null_arg());
        }
    }
}
