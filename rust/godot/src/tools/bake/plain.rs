//! Replaces each of Foothold's nodes with Godot's own, or leaves it out and says so.

use godot::classes::object::ConnectFlags;
use godot::classes::{
    Area2D, AtlasTexture, Camera2D, CollisionObject2D, CollisionShape2D, GDScript, ProjectSettings,
    Sprite2D, SpriteFrames, StaticBody2D,
};
use godot::prelude::*;

use super::adopted::{BakedStage, copy_rules};
use super::audit::needs_foothold;
use super::timed;
use super::warning::BakeWarning;
use crate::actors::parts::{box_shape, standing};
use crate::actors::timed::TimedNode;
use crate::actors::{
    FootholdCamera, FootholdGoal, FootholdLadder, FootholdSpring, HazardTags, SpawnPoint,
    has_own_look,
};
use crate::applier::MapApplier;
use crate::applier::tile_collision::FootholdTileCollision;
use crate::engine::{
    SPAWNED, add_named, all_under, give_owner, is_ours, load_shipped, unowned_under,
};
use crate::scenes::placement::confine;
use crate::scenes::roles::{HAZARDS, ROLE};
use crate::units::TileScale;

/// It takes the place of a connection to `next_level()`.
const TO_THE_NEXT_LEVEL: &str = "extends Area2D\n\n@export_file(\"*.tscn\") var next_level: String\n\n\n\
    func _on_body_entered(body: Node2D) -> void:\n\tif body is CharacterBody2D and not next_level.is_empty():\n\t\tget_tree().change_scene_to_file.call_deferred(next_level)\n";

/// It takes the place of a `FootholdSpring`.
const SPRING: &str = "extends Area2D\n\n## In pixels a second.\n@export var launch_speed: float\n\n\n\
    func _on_body_entered(body: Node2D) -> void:\n\tvar character: CharacterBody2D = body as CharacterBody2D\n\
    \tif character:\n\t\tcharacter.velocity.y = -launch_speed * global_scale.y\n";

/// What a body of generated collision has from its TileSet.
const BODY_PROPERTIES: [&str; 5] = [
    "collision_mask",
    "collision_priority",
    "physics_material_override",
    "constant_linear_velocity",
    "constant_angular_velocity",
];

struct Baker<'a> {
    root: Gd<Node>,
    applier: Gd<MapApplier>,
    /// The physics layers of the player.
    player: u32,
    /// Whether the game's own rule makes its hazards hurt.
    has_own_hazards: bool,
    left_out: &'a mut Vec<BakeWarning>,
}

/// Gives the scene's root, which is a new one if it was Foothold's.
pub fn make(
    root: Gd<Node>,
    applier: Gd<MapApplier>,
    next_level: &str,
    left_out: &mut Vec<BakeWarning>,
) -> Gd<Node> {
    let Some(map) = applier.bind().made() else { return root };
    let goal = applier.bind().get_goal();
    let player = applier.bind().asset_set(None).map_or(1, |asset_set| asset_set.physics.player);
    BakedStage::keep(&applier.bind());
    let has_own_hazards = copy_rules(&map, next_level).is_some();
    let mut baker = Baker { root, applier, player, has_own_hazards, left_out };
    for collision in all_under::<FootholdTileCollision>(&map) {
        baker.collision(collision);
    }
    for point in all_under::<SpawnPoint>(&map) {
        baker.enemies(point);
    }
    for camera in all_under::<FootholdCamera>(&map) {
        baker.camera(camera);
    }
    if let Some(goal) = goal {
        baker.goal(goal, next_level);
    }
    for ladder in all_under::<FootholdLadder>(&map) {
        baker.ladder(ladder);
    }
    for spring in all_under::<FootholdSpring>(&map) {
        baker.spring(spring);
    }
    for timed in all_under::<Node2D>(&map).into_iter().filter(Gd::is_instance_valid) {
        if let Ok(timed) = timed.try_dynify::<dyn TimedNode>() {
            baker.timed(timed);
        }
    }
    for area in all_under::<Area2D>(&map) {
        if area.is_instance_valid() && area.is_class("FootholdHazard") {
            let plain = baker.swap(area.upcast(), Area2D::new_alloc());
            baker.hazard(plain);
        } else if area.is_instance_valid() && area.is_class("FootholdFallZone") {
            let plain = baker.swap(area.upcast(), Area2D::new_alloc());
            baker.forward("fell", plain, 0);
        }
    }
    baker.the_rest();
    baker.root
}

/// Gives an area a built-in script, whose `_on_body_entered` then hears of each body.
fn handle_bodies(area: &mut Gd<Area2D>, source: &str) {
    let mut script = GDScript::new_gd();
    script.set_source_code(source);
    script.reload();
    area.set_script(&script);
    let entered = area.callable("_on_body_entered");
    area.connect_flags("body_entered", &entered, ConnectFlags::PERSIST);
}

impl Baker<'_> {
    fn own(&self, node: &Gd<impl Inherits<Node>>) {
        give_owner(unowned_under(node.clone().upcast()), &self.root);
    }

    /// The new node takes the old one's name, place, children and groups.
    fn swap<T: Inherits<Node2D>>(&mut self, mut old: Gd<Node>, new: Gd<T>) -> Gd<T> {
        let mut node = new.clone().upcast::<Node2D>();
        for property in [
            "transform",
            "z_index",
            "modulate",
            "visible",
            "texture_filter",
            "unique_name_in_owner",
        ] {
            node.set(property, &old.get(property));
        }
        old.set_scene_file_path("");
        old.replace_by_ex(&node).keep_groups(true).done();
        let name = old.get_name();
        let is_root = old == self.root;
        old.free();
        node.set_name(&name.to_string());
        if is_root {
            self.root = node.upcast();
        }
        new
    }

    fn collision(&mut self, mut generated: Gd<FootholdTileCollision>) {
        generated.bind_mut().refresh();
        let Some(parent) = generated.get_parent() else { return };
        for made in generated
            .get_children_ex()
            .include_internal(true)
            .done()
            .iter_shared()
            .filter_map(|body| body.try_cast::<CollisionObject2D>().ok())
        {
            let is_hazard = made.is_class("Area2D");
            let mut body: Gd<CollisionObject2D> = if is_hazard {
                Area2D::new_alloc().upcast()
            } else {
                StaticBody2D::new_alloc().upcast()
            };
            body.set_position(generated.get_position());
            body.set_collision_layer(made.get_collision_layer());
            body.set_collision_mask(0);
            for property in BODY_PROPERTIES.into_iter().filter(|_| !is_hazard) {
                body.set(property, &made.get(property));
            }
            for owner in
                made.clone().get_shape_owners().as_slice().iter().map(|owner| *owner as u32)
            {
                let mut shape = CollisionShape2D::new_alloc();
                shape.set_shape(made.shape_owner_get_shape(owner, 0).as_ref());
                shape.set_transform(made.shape_owner_get_transform(owner));
                shape.set_one_way_collision(made.is_shape_owner_one_way_collision_enabled(owner));
                shape.set_one_way_collision_margin(
                    made.get_shape_owner_one_way_collision_margin(owner).max(1.0),
                );
                add_named(&body, &format!("Shape{}", owner + 1), &shape);
            }
            add_named(&parent, "Body", &body);
            self.own(&body);
            if let Ok(area) = body.try_cast::<Area2D>() {
                self.hazard(area);
            }
        }
        generated.free();
    }

    fn hazard(&mut self, mut area: Gd<Area2D>) {
        // The area is raised by a pixel, so that it does not report the ground that it stands on.
        area.translate(Vector2::UP);
        let is_heard = self.forward("hazard_touched", area.clone(), 0);
        let tags = HazardTags::around(&area.clone().upcast());
        tags.put_on(&mut area);
        area.set_meta(ROLE, &HAZARDS.to_variant());
        if !is_heard && tags.layers == 0 && !self.has_own_hazards {
            self.left_out.push(BakeWarning::HarmlessHazards);
        }
    }

    /// Connects an area to all that one of the applier's signals is connected to. Tells whether
    /// that is anything.
    fn forward(&self, signal: &str, mut area: Gd<Area2D>, unwanted_arguments: usize) -> bool {
        area.set_collision_layer(0);
        area.set_collision_mask(self.player);
        let listeners: Vec<Callable> = self
            .listeners(signal)
            .filter(|listener| !listener.object().is_some_and(|object| is_ours(&object)))
            .collect();
        for listener in &listeners {
            let listener = if unwanted_arguments > 0 {
                listener.unbind(unwanted_arguments)
            } else {
                listener.clone()
            };
            area.connect_flags(
                "body_entered",
                &listener,
                ConnectFlags::PERSIST | ConnectFlags::DEFERRED,
            );
        }
        !listeners.is_empty()
    }

    fn listeners(&self, signal: &str) -> impl Iterator<Item = Callable> + use<> {
        let connections: Vec<VarDictionary> =
            self.applier.get_signal_connection_list(signal).iter_shared().collect();
        connections
            .into_iter()
            .filter(|connection| {
                connection.at("flags").to::<i64>() as u64 & ConnectFlags::PERSIST.ord() != 0
            })
            .map(|connection| connection.at("callable").to())
    }

    fn goal(&mut self, goal: Gd<FootholdGoal>, next_level: &str) {
        let size = goal.bind().tile_size.to_vector2() * Vector2::new(1.0, 2.0);
        let is_default = goal.get_child_count() == 0;
        let frames =
            goal.get("sprite_frames").try_to::<Gd<SpriteFrames>>().ok().filter(|_| is_default);
        let mut area = self.swap(goal.upcast(), Area2D::new_alloc());
        self.add_picture(&area, "Flag", frames.as_ref(), 0.0);
        area.set_modulate(Color::WHITE);
        let shape = box_shape(standing(size).grow(-1.0));
        add_named(&area, "Shape", &shape);
        self.own(&shape);
        self.forward("goal_reached", area.clone(), 1);
        if self
            .listeners("goal_reached")
            .any(|listener| listener.method_name().is_some_and(|method| method == "next_level"))
        {
            handle_bodies(&mut area, TO_THE_NEXT_LEVEL);
            area.set("next_level", &next_level.to_variant());
        }
    }

    /// Stands the first frame of `idle` in an area, with its feet at the height `y`.
    fn add_picture(
        &self,
        area: &Gd<Area2D>,
        name: &str,
        frames: Option<&Gd<SpriteFrames>>,
        y: f32,
    ) {
        let frame = frames.filter(|frames| frames.has_animation("idle"));
        let Some(frame) = frame.and_then(|frames| frames.get_frame_texture("idle", 0)) else {
            return;
        };
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(&frame);
        sprite.set_offset(Vector2::new(0.0, -frame.get_size().y / 2.0));
        if let Ok(part) = frame.try_cast::<AtlasTexture>() {
            sprite.set_texture(part.get_atlas().as_ref());
            sprite.set_region_enabled(true);
            sprite.set_region_rect(part.get_region());
        }
        sprite.set_position(Vector2::new(0.0, y));
        sprite.set_scale(TileScale::local(self.applier.bind().built_tile_size()).of_art());
        add_named(area, name, &sprite);
        self.own(&sprite);
    }

    /// A plain area with a box, which watches for the player.
    fn plain_area(&mut self, ours: Gd<Area2D>, rect: Rect2, group: &str) -> Gd<Area2D> {
        let layers = ours.get_collision_layer();
        let mut area = self.swap(ours.upcast(), Area2D::new_alloc());
        area.set_collision_layer(layers);
        area.set_collision_mask(self.player);
        // A group is saved only if it was added as a persistent one.
        area.remove_from_group(group);
        area.add_to_group_ex(group).persistent(true).done();
        let shape = box_shape(rect);
        add_named(&area, "Shape", &shape);
        self.own(&shape);
        area
    }

    fn ladder(&mut self, ladder: Gd<FootholdLadder>) {
        let rungs = ladder.bind().rungs();
        let rows = if has_own_look(&ladder) { 0 } else { ladder.bind().height_tiles };
        let area = self.plain_area(ladder.upcast(), rungs, FootholdLadder::GROUP);
        for row in 0..rows {
            let frames = load_shipped("art/ladder.tres").ok();
            self.add_picture(
                &area,
                "Rungs",
                frames.as_ref(),
                -rungs.size.y * row as f32 / rows as f32,
            );
        }
    }

    fn spring(&mut self, spring: Gd<FootholdSpring>) {
        let trigger = spring.bind().trigger();
        let speed = spring.bind().launch_speed * f64::from(spring.bind().tile_size.y);
        let own: Option<Gd<SpriteFrames>> = spring.get("sprite_frames").try_to().ok();
        let frames = own
            .or_else(|| load_shipped(FootholdSpring::DEFAULT_LOOK).ok())
            .filter(|_| !has_own_look(&spring));
        let mut area = self.plain_area(spring.upcast(), trigger, FootholdSpring::GROUP);
        self.add_picture(&area, "Coil", frames.as_ref(), 0.0);
        handle_bodies(&mut area, SPRING);
        area.set("launch_speed", &speed.to_variant());
    }

    fn timed(&mut self, ours: DynGd<Node2D, dyn TimedNode>) {
        let plain = timed::take_apart(ours.clone());
        let mut node = self.swap(ours.into_gd().upcast(), Node2D::new_alloc());
        plain.assemble_in(&mut node);
        node.get_children().iter_shared().for_each(|part| self.own(&part));
    }

    fn enemies(&mut self, mut point: Gd<SpawnPoint>) {
        let count = point.bind().initial_count;
        if point.get("respawn_delay").booleanize() {
            self.left_out.push(BakeWarning::NoRespawn);
        }
        let spawned: Vec<Gd<Node2D>> =
            (0..count).map_while(|_| point.bind_mut().make_enemy()).collect();
        let mut place = self.swap(point.upcast(), Node2D::new_alloc());
        for mut enemy in spawned {
            enemy.remove_meta(SPAWNED);
            place.add_child_ex(&enemy).force_readable_name(true).done();
            self.own(&enemy);
        }
    }

    fn camera(&mut self, ours: Gd<FootholdCamera>) {
        let player = self.applier.bind().get_player();
        let mut camera = Camera2D::new_alloc();
        let window = ["width", "height"].map(|side| {
            ProjectSettings::singleton()
                .get_setting(&format!("display/window/size/viewport_{side}"))
                .to::<i32>() as f32
        });
        let tile = self.applier.bind().built_tile_size().to_vector2();
        camera.set_zoom(Vector2::splat(ours.bind().zoom_for(Vector2::from_array(window), tile)));
        camera.set_position_smoothing_enabled(true);
        confine(camera.clone(), self.applier.bind().get_world_bounds());
        ours.free();
        match player {
            Some(player) => add_named(&player, "Camera", &camera),
            None => return camera.free(),
        }
        self.own(&camera);
    }

    fn the_rest(&mut self) {
        for signal in [
            "applied",
            "clearing",
            "checkpoint_reached",
            "collected",
            "boss_fight_started",
            "boss_health_changed",
            "boss_defeated",
        ] {
            self.left_out.extend(self.listeners(signal).map(|listener| {
                BakeWarning::LostConnection {
                    signal,
                    method: listener.method_name().unwrap_or_default().to_string(),
                }
            }));
        }
        let map = self.applier.bind().made();
        for mut node in std::iter::once(self.root.clone())
            .chain(all_under::<Node>(&self.root))
            .filter(Gd::is_instance_valid)
        {
            let class = node.get_class().to_string();
            let is_in_the_map = map.as_ref().is_some_and(|map| map.is_ancestor_of(&node));
            node.get_meta_list()
                .iter_shared()
                .filter(|name| name.begins_with("_foothold"))
                .for_each(|name| node.remove_meta(&name));
            if node != self.root && node.get_owner().as_ref() != Some(&self.root) {
                continue;
            }
            if is_ours(&node) && node.get_script().is_some() {
                self.left_out.push(BakeWarning::LostScript {
                    class: class.to_string(),
                    node: node.get_name().to_string(),
                });
            }
            match class.as_str() {
                "MapApplier" | "FootholdBackdrop" => {
                    self.disconnect(&node);
                    self.swap(node, Node2D::new_alloc());
                }
                "MapGenerator" if node == self.root || node.get_child_count() > 0 => {
                    self.disconnect(&node);
                    self.swap(node, Node2D::new_alloc());
                }
                "MapGenerator"
                | "FootholdBot"
                | "FootholdBorrowedLayer"
                | "FootholdAdoptedLevel" => node.free(),
                "FootholdEffects" => {
                    self.left_out.push(BakeWarning::NoEffects);
                    node.free();
                }
                _ if is_ours(&node)
                    || (is_in_the_map && needs_foothold(&node.get_scene_file_path()).is_some()) =>
                {
                    let file = node.get_scene_file_path().get_file();
                    let what = if file.is_empty() { class } else { file.to_string() };
                    self.left_out.push(BakeWarning::LeftOut { what });
                    node.free();
                }
                _ => {}
            }
        }
    }

    /// A node that is replaced hands its connections on, and a plain one has neither its signals
    /// nor its methods.
    fn disconnect(&self, node: &Gd<Node>) {
        let outgoing = node
            .get_signal_list()
            .iter_shared()
            .flat_map(|signal| {
                node.get_signal_connection_list(&StringName::from(&signal.at("name").to_string()))
                    .iter_shared()
                    .collect::<Vec<_>>()
            })
            .collect::<Vec<_>>();
        for connection in outgoing.into_iter().chain(node.get_incoming_connections().iter_shared())
        {
            let signal = connection.at("signal").to::<Signal>();
            let callable = connection.at("callable").to::<Callable>();
            if signal.is_connected(&callable) {
                signal.disconnect(&callable);
            }
        }
    }
}
