//! Looks through a script's text for signs that it moves its node, or changes another.
//!
//! This can only add doubts. A script that hides what it does, or has no text, is named all the
//! same if it is a collider's own.

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

const MOVING: [&str; 11] = [
    "position",
    "global_position",
    "rotation",
    "rotation_degrees",
    "global_rotation",
    "transform",
    "global_transform",
    "translate",
    "rotate",
    "move_and_collide",
    "create_tween",
];
/// What else sets a body going that stands still.
const DRIVING: [&str; 5] =
    ["move_and_slide", "freeze", "set_freeze_enabled", "tween_property", "set_position"];
const CHANGING: [&str; 14] = [
    "queue_free",
    "free",
    "remove_child",
    "clear",
    "erase_cell",
    "set_cell",
    "set_pattern",
    "disabled",
    "enabled",
    "collision_enabled",
    "collision_layer",
    "set_collision_layer_value",
    "process_mode",
    "tween_property",
];
/// What changes the course of an animation, or of a node along a path.
const CONTROLLING: [&str; 10] = [
    "play",
    "play_backwards",
    "queue",
    "stop",
    "pause",
    "seek",
    "active",
    "speed_scale",
    "progress",
    "progress_ratio",
];
const PAINTING: [&str; 4] =
    ["set_cell", "set_pattern", "set_cells_terrain_connect", "set_cells_terrain_path"];

#[derive(Default)]
pub struct Signs {
    pub moves_itself: bool,
    pub paints_cells: bool,
    changed: Mentions,
    moved: Mentions,
    controlled: Mentions,
}

/// The paths that a script writes out, and its exported variables, whose nodes it does something to.
#[derive(Default)]
struct Mentions {
    paths: Vec<String>,
    exports: Vec<String>,
}

impl Signs {
    pub fn of(script: &Gd<Script>) -> Self {
        let scripts =
            std::iter::successors(Some(script.clone()), |script| script.get_base_script());
        let text: String =
            scripts.map(|script| format!("{}\n", script.get_source_code())).collect();
        let lines: Vec<&str> =
            text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
        let is_stored = |property: &VarDictionary| {
            property.at("usage").to::<PropertyUsageFlags>().is_set(PropertyUsageFlags::STORAGE)
        };
        let properties = script.clone().get_script_property_list();
        let exports: Vec<String> = properties
            .iter_shared()
            .filter(is_stored)
            .map(|export| export.at("name").to_string())
            .collect();
        Self {
            moves_itself: lines
                .iter()
                .flat_map(|line| own_members(line))
                .any(|member| MOVING.contains(&member)),
            paints_cells: lines
                .iter()
                .flat_map(|line| words(line))
                .any(|word| PAINTING.contains(&word)),
            changed: Mentions::with(&CHANGING, &lines, &exports),
            moved: Mentions::with(&[&MOVING[..], &DRIVING].concat(), &lines, &exports),
            controlled: Mentions::with(&CONTROLLING, &lines, &exports),
        }
    }

    /// The nodes that the script frees or switches when it is on `node`.
    pub fn targets(&self, node: &Gd<Node>) -> Vec<Gd<Node>> {
        self.changed.nodes(node)
    }

    /// Those that it may move.
    pub fn moved(&self, node: &Gd<Node>) -> Vec<Gd<Node>> {
        self.moved.nodes(node)
    }

    /// Those that it may start, stop or wind on.
    pub fn controlled(&self, node: &Gd<Node>) -> Vec<Gd<Node>> {
        self.controlled.nodes(node)
    }
}

impl Mentions {
    /// Those on the lines that have one of some words.
    fn with(verbs: &[&str], lines: &[&str], exports: &[String]) -> Self {
        let acting: Vec<&str> = lines
            .iter()
            .copied()
            .filter(|line| words(line).any(|word| verbs.contains(&word)))
            .collect();
        let is_acted_on =
            |name: &str| acting.iter().any(|line| words(line).any(|word| word == name));
        let naming = lines.iter().filter(|line| {
            acting.contains(line)
                || words(line).skip_while(|word| *word != "var").nth(1).is_some_and(is_acted_on)
        });
        Self {
            paths: naming.flat_map(|line| paths_in(line)).collect(),
            exports: exports.iter().filter(|name| is_acted_on(name)).cloned().collect(),
        }
    }

    fn nodes(&self, node: &Gd<Node>) -> Vec<Gd<Node>> {
        let find = |path: &str| {
            let bases = [Some(node.clone()), node.get_parent()].into_iter().flatten();
            let is_relative = !path.is_empty() && !path.starts_with('/');
            bases.filter(|_| is_relative).find_map(|base| base.get_node_or_null(path))
        };
        let exported = self.exports.iter().map(|name| node.get(name)).filter_map(|value| {
            let of_path = || find(&value.try_to::<NodePath>().ok()?.to_string());
            value.try_to::<Gd<Node>>().ok().or_else(of_path)
        });
        self.paths.iter().filter_map(|path| find(path)).chain(exported).collect()
    }
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter| !is_in_a_name(letter)).filter(|word| !word.is_empty())
}

/// The names that stand after no dot, or after `self`.
fn own_members(line: &str) -> impl Iterator<Item = &str> {
    let chains = line.split(|letter| !is_in_a_name(letter) && letter != '.');
    chains.filter_map(|chain| chain.trim_start_matches("self.").split('.').next())
}

fn paths_in(line: &str) -> Vec<String> {
    let line = line
        .replace("get_node_or_null(", "$")
        .replace("get_node(", "$")
        .replace('%', "$%")
        .replace("$\"$", "$\"");
    let path_at = |rest: &str| match rest.trim_start_matches('^').strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().map(str::to_owned),
        None => rest
            .split(|letter| !is_in_a_name(letter) && !"/%".contains(letter))
            .next()
            .map(str::to_owned),
    };
    line.split('$').skip(1).filter_map(path_at).collect()
}
