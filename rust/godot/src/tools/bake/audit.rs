//! Finds what still needs Foothold.

use godot::classes::{FileAccess, ResourceLoader, Script};
use godot::prelude::*;

use super::copies::stored_resources;
use super::warning::BakeWarning;
use crate::engine::{addon_folder, all_under, is_our_class};

/// What a file, or one that it depends on, needs of Foothold.
pub fn needs_foothold(path: &GString) -> Option<String> {
    let mut files = vec![path.clone()];
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        next += 1;
        if file.begins_with(&format!("{}/", addon_folder())) {
            return Some(file.to_string());
        } else if file.is_empty() || file.contains("::") || !FileAccess::file_exists(&file) {
            continue;
        }
        if let Some(class) = try_load::<Resource>(&file).ok().and_then(class_named_in) {
            return Some(format!("{class} in {file}"));
        }
        // Each is a path, or "uid::type::path".
        let used = ResourceLoader::singleton()
            .get_dependencies(&file)
            .to_vec()
            .into_iter()
            .filter_map(|entry| entry.split("::").to_vec().pop());
        let new: Vec<GString> = used.filter(|used| !files.contains(used)).collect();
        files.extend(new);
    }
    None
}

fn class_named_in(resource: Gd<Resource>) -> Option<String> {
    let names: Vec<String> = match_class! { resource.clone(),
        scene @ PackedScene => scene.get_state().iter().flat_map(|state| (0..state.get_node_count()).map(|node| state.get_node_type(node).to_string())).collect(),
        script @ Script => {
            let source = script.get_source_code().to_string();
            // A comment, a string or a node's path may have the same name and do no harm.
            let code = source.lines().flat_map(|line| line.split('#').take(1)).flat_map(|line| line.split('"').step_by(2));
            code.flat_map(|code| code.split(|symbol: char| !symbol.is_alphanumeric() && !"_$%/".contains(symbol))).map(str::to_owned).collect()
        },
        _ => vec![resource.get_class().to_string()],
    };
    names.into_iter().find(|name| is_our_class(name))
}

/// A line for each of the level's own nodes that would not load without the addon.
pub fn leftovers(root: &Gd<Node>) -> Vec<BakeWarning> {
    let own = std::iter::once(root.clone()).chain(
        all_under::<Node>(root).into_iter().filter(|node| node.get_owner().as_ref() == Some(root)),
    );
    let mut checked: Vec<GString> = Vec::new();
    let mut need_of = |node: &Gd<Node>| {
        let resources = stored_resources(&node.clone().upcast());
        let files = resources
            .iter()
            .map(|(_, resource)| resource.get_path())
            .chain((node != root).then(|| node.get_scene_file_path()));
        let new: Vec<GString> = files.filter(|file| !checked.contains(file)).collect();
        checked.extend(new.iter().cloned());
        resources
            .into_iter()
            .find_map(|(_, resource)| class_named_in(resource))
            .or_else(|| new.iter().find_map(needs_foothold))
    };
    own.filter_map(|node| {
        Some(BakeWarning::StillNeedsFoothold {
            node: node.get_name().to_string(),
            needs: need_of(&node)?,
        })
    })
    .collect()
}
