//! Builds a blueprint in the scene.

mod backdrop;
mod build;
mod dressing;
mod paint;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, INode2D, TileMapLayer};
use godot::global::Error;
use godot::prelude::*;

use crate::engine::{announce, in_editor, is_flushing_physics, later, string_array, unbound};
use crate::resources::MapBlueprint;
use build::{Build, GOAL, GROUND, PLATFORMS, PLAYER};
pub use dressing::Dressing;

/// Marks the one child that an applier made, and holds its blueprint. It is saved with the scene.
const MADE_FROM: &str = "_foothold_blueprint";

/// Builds a `MapBlueprint` from tile layers and scenes.
///
/// It has default art, a player and enemies. All that it makes goes under one child, named Map.
/// The top left corner of cell (0, 0) is the applier's origin.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct MapApplier {
    /// Whether to add the player, camera, goal and spawn points. Without them it builds only the scenery.
    #[export]
    #[init(val = true)]
    spawn_entities: bool,
    /// Whether those entities include the spawn points and their enemies.
    #[export]
    #[init(val = true)]
    spawn_enemies: bool,
    last_error: GString,
    pending: Option<Request>,
    /// Whether a map was built outside the tree, and `applied` is still to come.
    unannounced: bool,
    /// Keeps the art loaded between maps.
    dressing: Option<Dressing>,
    base: Base<Node2D>,
}

enum Request {
    Clear,
    Show { map: Gd<MapBlueprint>, build: Box<Build> },
}

#[godot_api]
impl INode2D for MapApplier {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => unbound(self, Self::carry_out),
            CanvasItemNotification::POST_ENTER_TREE if self.unannounced => {
                later(&self.to_gd(), Self::carry_out)
            }
            CanvasItemNotification::ENTER_TREE if in_editor() => {
                self.base_mut().set_notify_transform(true)
            }
            CanvasItemNotification::TRANSFORM_CHANGED => {
                self.base_mut().update_configuration_warnings()
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let transform = self.base().get_global_transform();
        let is_upright = transform.a.x > 0.0
            && transform.b.y > 0.0
            && transform.a.y.is_zero_approx()
            && transform.b.x.is_zero_approx();
        let tilted = "the map is rotated, skewed or mirrored, so its jumps are not the proven ones: \
                      reset that in the Transform of this node and its parents";
        string_array((!is_upright).then_some(tilted))
    }
}

#[godot_api]
impl MapApplier {
    /// A map was built, and its collision is ready.
    #[signal]
    fn applied(map: Gd<MapBlueprint>);

    /// The player touched the goal. It is safe to generate, apply or clear from here.
    #[signal]
    fn goal_reached();

    /// Builds the map in place of the last one. Collision works when this returns. From a physics
    /// callback such as `body_entered`, the work is done later in the same frame: wait for `applied`.
    /// On an error the last map stays, and `get_last_error()` says why.
    #[func(gd_self)]
    pub fn apply(mut this: Gd<Self>, map: Option<Gd<MapBlueprint>>) -> Error {
        let request = this.bind_mut().prepare(map);
        this.bind_mut().last_error =
            request.as_ref().err().map(|(_, message)| message.into()).unwrap_or_default();
        match request {
            Ok(request) => {
                Self::request(this, request);
                Error::OK
            }
            Err((code, message)) => {
                godot_error!("{message}");
                code
            }
        }
    }

    /// Removes what `apply()` made, and nothing else.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        Self::request(this, Request::Clear);
    }

    /// Why the last `apply()` failed, or an empty string if it did not.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.clone()
    }

    /// The blueprint that is built now, or null.
    #[func]
    pub fn get_map(&self) -> Option<Gd<MapBlueprint>> {
        self.made()?.get_meta(MADE_FROM).try_to().ok()
    }

    /// The layer of solid tiles, or null if no map is built.
    #[func]
    pub fn get_ground_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.part(GROUND)
    }

    /// The layer of one-way platforms, or null if no map is built.
    #[func]
    pub fn get_platform_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.part(PLATFORMS)
    }

    /// The player, or null if there is none.
    #[func]
    pub fn get_player(&self) -> Option<Gd<Node2D>> {
        self.part(PLAYER)
    }

    #[func(gd_self)]
    fn _on_goal_reached(this: Gd<Self>, _body: Gd<Node2D>) {
        announce(&this, "goal_reached", &[]);
    }
}

impl MapApplier {
    fn made(&self) -> Option<Gd<Node>> {
        self.base().get_children().iter_shared().find(|child| child.has_meta(MADE_FROM))
    }

    fn part<T: Inherits<Node>>(&self, name: &str) -> Option<Gd<T>> {
        self.made()?.try_get_node_as(name)
    }

    /// Does all that can fail, before the scene is touched.
    fn prepare(&mut self, map: Option<Gd<MapBlueprint>>) -> Result<Request, (Error, String)> {
        let null = "map is null: pass a MapBlueprint, and if generate() gave null, read the generator's get_last_error()";
        let map = map.ok_or((Error::ERR_INVALID_PARAMETER, null.into()))?;
        let blueprint =
            map.bind().to_core().map_err(|message| (Error::ERR_INVALID_DATA, message))?;
        let dressing =
            Dressing::shipped().map_err(|message| (Error::ERR_FILE_NOT_FOUND, message))?;
        self.dressing = Some(dressing.clone());

        let (proven, actual) =
            (blueprint.profile().tick_rate(), Engine::singleton().get_physics_ticks_per_second());
        if proven != i64::from(actual) {
            godot_warn!(
                "the map is proven at ticks_per_second {proven}, but physics runs at {actual}: \
                 generate it again with ticks_per_second 0, or change the project's rate"
            );
        }
        let build = Build {
            blueprint,
            dressing,
            entities: self.spawn_entities,
            enemies: self.spawn_enemies,
        };
        Ok(Request::Show { map, build: Box::new(build) })
    }

    fn request(mut this: Gd<Self>, request: Request) {
        this.bind_mut().pending = Some(request);
        // While its children get ready, a node can't take another. It carries on when it is ready itself.
        let is_readying_children =
            this.is_inside_tree() && !this.is_node_ready() && this.get_child_count() > 0;
        if this.is_inside_tree() && is_flushing_physics() || is_readying_children {
            later(&this, Self::carry_out);
        } else {
            Self::carry_out(this);
        }
    }

    fn carry_out(mut this: Gd<Self>) {
        if this.is_inside_tree() && is_flushing_physics() {
            return later(&this, Self::carry_out);
        }
        // Nodes that leave or enter the tree run the user's code, which may ask for another map.
        let pending = this.bind_mut().pending.take();
        if let Some(request) = pending {
            let old = this.bind().made();
            if let Some(mut old) = old {
                this.remove_child(&old);
                old.queue_free();
            }
            this.bind_mut().unannounced = matches!(request, Request::Show { .. });
            if let Request::Show { map, build } = request {
                let mut made = build.scene(&this.clone().upcast());
                made.set_meta(MADE_FROM, &map.to_variant());
                this.add_child_ex(&made).force_readable_name(true).done();
                Self::give_owner(&this, made.upcast());
                Self::listen_to_goal(&this);
            }
        }
        if this.is_inside_tree() && std::mem::take(&mut this.bind_mut().unannounced) {
            let (layers, map) = {
                let applier = this.bind();
                ([applier.get_ground_layer(), applier.get_platform_layer()], applier.get_map())
            };
            layers
                .into_iter()
                .flatten()
                .for_each(|mut layer| paint::make_collision_ready(&mut layer));
            announce(&this, "applied", &[map.to_variant()]);
        }
    }

    /// Only nodes with an owner are saved.
    fn give_owner(this: &Gd<Self>, made: Gd<Node>) {
        let owner = this.get_owner().unwrap_or_else(|| this.clone().upcast());
        let mut unowned = vec![made];
        while let Some(mut node) = unowned.pop() {
            if node.get_owner().is_none() && this.is_ancestor_of(&node) {
                node.set_owner(&owner);
                // What is inside an instanced scene, or spawned from it, comes back by itself.
                if node.get_scene_file_path().is_empty() && !node.is_class("SpawnPoint") {
                    unowned.extend(node.get_children().iter_shared());
                }
            }
        }
    }

    /// The connection is saved with the scene and copied by `duplicate()`, as one made in the editor is.
    fn listen_to_goal(this: &Gd<Self>) {
        let goal = this.bind().part::<Node>(GOAL);
        if let Some(mut goal) = goal {
            goal.connect_flags(
                "reached",
                &this.callable("_on_goal_reached"),
                ConnectFlags::PERSIST,
            );
        }
    }
}
