//! Gives a map in an adopted level its `level_rules.gd`. That is a script so that a baked level can
//! keep it.

use godot::classes::Script;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::MapApplier;
use super::adopted_level::FootholdAdoptedLevel;
use super::build::{Build, THINGS};
use crate::engine::{
    ShippedFileError, addon_folder, alive, give_owner, in_editor, load_shipped, read_meta,
    scene_of, self_and_ancestors, space_of,
};
use crate::scenes::measure::{SceneMetrics, body_of, feet_and_size};
use crate::scenes::roles::{COLLECTIBLES, HARMLESS, ROLE};

/// The name of its node.
pub const RULES: &str = "LevelRules";
/// A goal with no look can't be jumped over: it reaches this many tiles up, and on to the map's
/// end.
const UNMARKED_GOAL: Vector2 = Vector2::new(8.0, 8.0);

/// Adds the rules to a map in an adopted level. Does nothing for any other map.
pub fn add_rules(
    applier: &Gd<MapApplier>,
    map: &Gd<Node2D>,
    build: &Build,
) -> Result<(), ShippedFileError> {
    let Some(node) = &build.level else { return Ok(()) };
    let script = load_shipped::<Script>("level_rules.gd")?;
    let mut rules = Node2D::new_alloc();
    rules.set_name(RULES);
    rules.set_script(&script);
    let level = node.bind();
    let path_to =
        |node: Option<Gd<Node>>| node.map(|node| map.get_path_to(&node)).unwrap_or_default();
    // Each is "path:member", from the adopted level's node. An autoload is found by its absolute
    // path.
    let member = |text: &GString| {
        let (path, member) = text
            .to_string()
            .rsplit_once(':')
            .map(|(path, member)| (path.to_owned(), member.to_owned()))?;
        let path = if path.starts_with('/') {
            path
        } else {
            path_to(Some(node.get_node_or_null(&path)?)).to_string()
        };
        Some((path, member))
    };
    let (win_source, win_signal) = member(&level.win_signal).unwrap_or_default();
    let properties: Array<NodePath> = level
        .next_level_properties
        .as_slice()
        .iter()
        .filter_map(member)
        .map(|(path, property)| NodePath::from(&format!("{path}:{property}")))
        .collect();

    let things =
        map.get_node_or_null(THINGS).map(|things| things.get_children()).unwrap_or_default();
    let is_a_prize = |thing: &Gd<Node>| {
        level.needs_all_collectibles
            && read_meta::<GString>(thing, ROLE).is_some_and(|role| role == COLLECTIBLES)
    };
    let prizes: Array<NodePath> = things
        .iter_shared()
        .chain(level.guests())
        .filter(is_a_prize)
        .map(|prize| map.get_path_to(&prize))
        .collect();
    let backgrounds: VarDictionary = level
        .nodes_at(&level.backgrounds)
        .into_iter()
        .filter_map(|picture| {
            Some((map.get_path_to(&picture).to_variant(), extent_of(&picture)?.to_variant()))
        })
        .collect();
    let player = applier.bind().get_player().and_then(|player| body_of(&player.upcast()));
    let camera = applier.bind().get_camera().filter(|camera| !camera.is_class("FootholdCamera"));
    let values = vdict! {
        "player" => &path_to(player.map(Gd::upcast)),
        "camera" => &path_to(camera.map(Gd::upcast)),
        "camera_needs_moving" => level.moves_the_camera,
        "bounds" => Rect2::new(Vector2::ZERO, build.size()),
        "tile_size" => build.scale().size(),
        "goal_box" => goal_box(build, map),
        "win_rule" => level.win_rule,
        "win_source" => &NodePath::from(&win_source),
        "win_signal" => &StringName::from(&win_signal),
        "win_scene" => &level.win_scene,
        "win_timeout" => if level.win_rule == FootholdAdoptedLevel::WIN_SCENE_CHANGE { level.win_timeout } else { 0.0 },
        "collectibles" => &prizes,
        "next_level_properties" => &properties,
        "next_level" => format!("{}/next_level.tscn", addon_folder()),
        "comes_back" => true,
        "restarts_on_fall" => level.restarts_on_fall,
        "backgrounds" => &backgrounds,
    };
    drop(level);
    // The checker would doubt these nodes for their scripts, which only end the level or the
    // player's life.
    for node in [&build.adopted.goal, &build.adopted.kill_zone] {
        if let Some(mut node) = alive(node).filter(|_| !in_editor()) {
            node.set_meta(ROLE, &HARMLESS.to_variant());
        }
    }
    for (property, value) in values.iter_shared() {
        rules.set(&property.to_string(), &value);
    }
    rules.connect_flags("won", &node.callable("_on_won"), ConnectFlags::PERSIST);
    map.clone().add_child(&rules);
    give_owner(vec![rules.upcast()], &scene_of(&applier.clone().upcast()));
    Ok(())
}

/// Where the player's origin is when it has come to the goal, in the map's pixels.
fn goal_box(build: &Build, map: &Gd<Node2D>) -> Rect2 {
    let feet = build.scale().pixels(build.blueprint.level().goal.feet());
    let tile = build.scale().size();
    let to_map = space_of(&map.clone().upcast()).affine_inverse();
    let [of_goal, of_player] = [&build.adopted.goal, &build.adopted.player].map(|node| {
        alive(node).map(|node| feet_and_size(&node).map(|vector| to_map.basis_xform(vector)))
    });
    let [to_feet, body] = of_player.unwrap_or_default();
    let (size, beyond) = match of_goal {
        Some([_, size]) => (size.abs().coord_max(tile * Vector2::new(1.0, 2.0)), 0.0),
        None => (tile * Vector2::new(1.0, UNMARKED_GOAL.y), tile.x * UNMARKED_GOAL.x),
    };
    let side = body.x.abs() / 2.0;
    Rect2::new(feet - to_feet - size * Vector2::new(0.5, 1.0), size).grow_individual(
        side,
        0.0,
        side + beyond,
        tile.y,
    )
}

/// A picture's box, and its scroll scale. In a parallax layer the box is in that layer's space.
fn extent_of(picture: &Gd<Node>) -> Option<VarArray> {
    let parent = picture.get_parent()?;
    let scroll_of = |node: Gd<Node>| {
        ["scroll_scale", "motion_scale"]
            .into_iter()
            .find_map(|name| node.get(name).try_to::<Vector2>().ok())
    };
    let scroll = self_and_ancestors(&parent).find_map(scroll_of).map(|scroll| scroll.x);
    let own = match_class! { picture.clone(),
        control @ godot::classes::Control => control.get_rect(),
        item @ Node2D => Transform2D::IDENTITY.translated(item.get_position()) * SceneMetrics::of(&item).art?,
        _ => return None,
    };
    let in_space = if scroll.is_some() { own } else { space_of(&parent) * own };
    in_space.has_area().then(|| varray![in_space, scroll.unwrap_or(1.0)])
}
