//! Takes the old map out of the scene and puts the new one in, at a time when the engine allows it.

use godot::classes::object::ConnectFlags;
use godot::classes::{
    PhysicsServer2D, PhysicsTestMotionParameters2D, ProjectSettings, TileMapLayer,
};
use godot::prelude::*;

use super::adopted_level::FootholdAdoptedLevel;
use super::borrowed_layer::{FootholdBorrowedLayer, borrowed_layers_of};
use super::build::Build;
use super::level_rules::add_rules;
use super::warning::BuildWarning;
use super::{MADE_FROM, MapApplier, PLAYED_AS, TILE_SIZE};
use crate::engine::{announce, is_flushing_physics, later};
use crate::resources::MapBlueprint;

pub enum Request {
    Clear,
    Show { map: Gd<Resource>, played: Gd<Resource>, build: Box<Build> },
}

/// A map that is built, and whose `applied` is still to come.
pub struct Unannounced {
    root: Gd<Node2D>,
    /// What is needed to fill its markers, if the game's hook has still to be asked.
    unfurnished: Option<Box<Build>>,
    warnings: Vec<BuildWarning>,
}

impl MapApplier {
    pub(super) fn request(mut this: Gd<Self>, request: Request) {
        this.bind_mut().pending = Some(request);
        // A node can't get another child while its children are getting ready. The request is
        // carried out once the applier is ready itself.
        let is_readying_children =
            this.is_inside_tree() && !this.is_node_ready() && this.get_child_count() > 0;
        if is_readying_children || this.bind().is_swapping {
            later(&this, Self::carry_out);
        } else {
            Self::carry_out(this);
        }
    }

    pub(super) fn carry_out(mut this: Gd<Self>) {
        if this.is_inside_tree() && is_flushing_physics() {
            return later(&this, Self::carry_out);
        }
        // Nodes that leave or enter the tree run the user's code, which may ask for another map.
        this.bind_mut().is_swapping = true;
        let pending = this.bind_mut().pending.take();
        if let Some(request) = pending {
            Self::remove_map(&this);
            if let Request::Show { map, played, build } = request {
                Self::add_map(&this, [map, played], build);
            }
        }
        this.bind_mut().is_swapping = false;
        let is_inside_tree = this.is_inside_tree();
        let unannounced = this.bind_mut().unannounced.take_if(|_| is_inside_tree);
        if let Some(map) = unannounced.filter(|map| map.root.is_instance_valid()) {
            Self::finish_map(this, map);
        }
    }

    fn remove_map(this: &Gd<Self>) {
        this.clone().bind_mut().unannounced = None;
        let Some(mut old) = this.bind().made() else { return };
        announce(this, "clearing", &[]);
        let level = this.bind().get_adopted_level();
        if let Some(level) = level {
            FootholdAdoptedLevel::dismiss_guests(&level);
        }
        if old.is_instance_valid() {
            for borrowed in borrowed_layers_of(&old).iter().rev() {
                borrowed.bind().give_back();
            }
            this.clone().remove_child(&old);
            old.queue_free();
        }
    }

    fn add_map(this: &Gd<Self>, [map, played]: [Gd<Resource>; 2], build: Box<Build>) {
        let mut warnings = BuildWarning::of_assets(&build.asset_set);
        let mut root = build.scene(&this.clone().upcast(), &mut warnings);
        let has_hook = this.bind().spawn_hook.is_valid();
        if !has_hook {
            warnings.extend(build.furnish(&root, None));
        }
        if let Some(level) = &build.level {
            let in_world = build.in_world(&this.clone().upcast());
            FootholdAdoptedLevel::make_way_for(level, &root.clone().upcast(), in_world);
        }
        root.set_meta(MADE_FROM, &map.to_variant());
        if played != map {
            root.set_meta(PLAYED_AS, &played.to_variant());
        }
        root.set_meta(TILE_SIZE, &build.asset_set.tile_size.to_variant());
        // Owners are given as the map enters the tree: after it has ancestors, and before any
        // `_ready`.
        root.connect_flags("tree_entered", &this.callable("_own_the_map"), ConnectFlags::ONE_SHOT);
        this.clone().add_child_ex(&root).force_readable_name(true).done();
        if root.is_instance_valid() && !root.is_inside_tree() {
            root.disconnect("tree_entered", &this.callable("_own_the_map"));
            Self::_own_the_map(this.clone());
        }
        if root.is_instance_valid() {
            warnings.extend(add_rules(this, &root, &build).err().map(BuildWarning::NoLevelRules));
        }
        this.clone().bind_mut().unannounced =
            Some(Unannounced { root, unfurnished: has_hook.then_some(build), warnings });
    }

    fn finish_map(
        mut this: Gd<Self>,
        Unannounced { root, unfurnished, mut warnings }: Unannounced,
    ) {
        make_collision_ready(&root);
        if let Some(build) = unfurnished {
            let hook = this.bind().spawn_hook.clone();
            warnings.extend(build.furnish(&root, Some(&hook).filter(|hook| hook.is_valid())));
            if !root.is_instance_valid() || root.is_queued_for_deletion() {
                return;
            }
            make_collision_ready(&root);
        }
        this.bind_mut().warn_of(warnings);
        let map = root.get_meta(MADE_FROM);
        let is_a_stage = map.try_to::<Gd<MapBlueprint>>().is_ok();
        announce(&this, if is_a_stage { "applied" } else { "dungeon_applied" }, &[map]);
    }
}

/// Makes the layers' bodies now, instead of at the end of the frame.
pub fn make_collision_ready(root: &Gd<Node2D>) {
    for child in root.get_children().iter_shared() {
        let layer = child.try_cast::<TileMapLayer>().map(Some).unwrap_or_else(|child| {
            child.try_cast::<FootholdBorrowedLayer>().ok()?.bind().get_layer()
        });
        if let Some(mut layer) = layer {
            layer.update_internals();
        }
    }
    let Some(world) = root.get_world_2d() else { return };
    let mut server = PhysicsServer2D::singleton();
    if ProjectSettings::singleton().get_setting("physics/2d/run_on_separate_thread").booleanize() {
        // That thread allows no motion test here. Any question waits until it has put the new
        // bodies into their space, without which one that moves in this very tick fails.
        server.space_is_active(world.get_space());
        return;
    }
    // Rays and point queries see new shapes only after a physics step or a motion test.
    let probe = server.body_create();
    server.body_set_space(probe, world.get_space());
    server.body_test_motion(probe, &PhysicsTestMotionParameters2D::new_gd());
    server.free_rid(probe);
}
