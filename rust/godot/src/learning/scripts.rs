//! What the names and the scripts of a level's nodes give away.

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::engine::with_root;

/// The text of a node's script and of those that it extends, without the comments.
pub fn source_of(node: &Gd<Node>) -> String {
    let scripts =
        std::iter::successors(node.get_script(), |script: &Gd<Script>| script.get_base_script());
    let text: String = scripts.map(|script| format!("{}\n", script.get_source_code())).collect();
    text.lines().filter(|line| !line.trim_start().starts_with('#')).collect::<Vec<_>>().join("\n")
}

/// The text of the scripts of a node and of all its descendants, with each script once.
pub fn sources_under(root: &Gd<Node>) -> String {
    let mut seen = Vec::new();
    let mut is_new = |node: &Gd<Node>| {
        let Some(script) = node.get_script().filter(|script| !seen.contains(script)) else {
            return false;
        };
        seen.push(script);
        true
    };
    with_root::<Node>(root)
        .iter()
        .filter(|node| is_new(node))
        .map(source_of)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The words of a name, in lower case: "BigCoin2" has "big" and "coin".
pub fn words_in(name: &GString) -> Vec<String> {
    let name = name.to_snake_case().to_string();
    name.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The words of a node's name, of its scene's and its script's files, and of its groups.
pub fn words_of(node: &Gd<Node>) -> Vec<String> {
    let script =
        node.get_script().map(|script| script.get_path()).filter(|path| !path.contains("::"));
    let files = script
        .into_iter()
        .chain([node.get_scene_file_path()])
        .map(|path| path.get_file().get_basename());
    let groups = node
        .get_groups()
        .iter_shared()
        .filter(|group| !group.begins_with("_"))
        .map(|group| GString::from(&group))
        .collect::<Vec<_>>();
    files
        .chain(groups)
        .chain([GString::from(&node.get_name())])
        .flat_map(|name| words_in(&name))
        .collect()
}

/// Whether a word, or its singular, is one of `wanted`. A long one may be a part of it.
pub fn has_word(words: &[String], wanted: &[&str]) -> bool {
    let is_it = |word: &String, wanted: &str| {
        word == wanted
            || word.strip_suffix('s') == Some(wanted)
            || (wanted.len() > 4 && word.contains(wanted))
    };
    words.iter().any(|word| wanted.iter().any(|wanted| is_it(word, wanted)))
}

/// The descriptions of the properties that are saved with a node.
pub fn stored_properties(node: &Gd<Node>) -> Vec<VarDictionary> {
    let is_stored = |property: &VarDictionary| {
        property.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0
    };
    node.get_property_list().iter_shared().filter(is_stored).collect()
}

/// The descriptions of the properties that a node's script exports.
pub fn exports_of(node: &Gd<Node>) -> Vec<VarDictionary> {
    let is_exported = |property: &VarDictionary| {
        let usage = property.at("usage").to::<i64>() as u64;
        usage & PropertyUsageFlags::STORAGE.ord() != 0
            && usage & PropertyUsageFlags::SCRIPT_VARIABLE.ord() != 0
    };
    let properties =
        node.get_script().map(|script| script.get_script_property_list()).unwrap_or_default();
    properties.iter_shared().filter(is_exported).collect()
}

/// The exported properties in which a node keeps the scene that comes next. Any scene that a goal
/// has may be that.
pub fn next_level_properties(node: &Gd<Node>, is_a_goal: bool) -> Vec<String> {
    let holds_it = |property: &VarDictionary| {
        let name = property.at("name").to_string();
        let words = words_in(&(&name).into());
        let value = node.get(&name);
        let is_named = has_word(&words, &["next"])
            || (is_a_goal
                && has_word(&words, &["level", "destination", "target", "map", "stage", "room"]));
        let hint = property.at("hint_string").to_string();
        let text = value.try_to::<GString>().ok();
        let is_a_path = text.as_ref().is_some_and(|text| {
            text.ends_with("scn")
                || text.begins_with("uid://")
                || (text.is_empty() && (hint.contains("scn") || is_named))
        });
        let is_a_scene = hint == "PackedScene" || value.try_to::<Gd<PackedScene>>().is_ok();
        (is_a_path && (is_named || is_a_goal)) || (is_a_scene && is_named)
    };
    exports_of(node)
        .iter()
        .filter(|property| holds_it(property))
        .map(|property| property.at("name").to_string())
        .collect()
}
