//! Checks that no folder of a crate imports one that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Result, bail};
use regex::Regex;

use crate::workspace;

/// A module by its path from the crate's root.
type Module = Vec<String>;

pub fn check() -> Result<()> {
    for folder in ["rust/core/src", "rust/godot/src"] {
        let root = workspace::root().join(folder);
        let mut sources = BTreeMap::new();
        for file in workspace::files_in(&root)? {
            if file.extension().is_some_and(|extension| extension == "rs") {
                let path = file.strip_prefix(&root)?.with_extension("");
                let names = path.iter().map(|name| name.to_string_lossy().into_owned());
                sources.insert(
                    names.filter(|name| name != "mod").collect(),
                    fs::read_to_string(file)?,
                );
            }
        }
        if let Some([one, other]) = find_cycle(&sources)? {
            bail!(
                "in {folder}, {one} imports {other}, which leads back to it: move what they share to a module of its own"
            );
        }
    }
    Ok(())
}

/// Two modules with one parent that depend on each other, of which the first is a folder.
fn find_cycle(sources: &BTreeMap<Module, String>) -> Result<Option<[String; 2]>> {
    let path = Regex::new(r"\b(?:crate|super)(?:::\w+)*(?:::\{([^;]*)\})?")?;
    let mut imports: BTreeMap<Module, BTreeSet<Module>> = BTreeMap::new();
    for (module, source) in sources {
        let code: Vec<&str> =
            source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for found in path.captures_iter(&code.join("\n")) {
            let stem = found[0].split("::{").next().unwrap_or_default();
            for name in found.get(1).map_or("", |group| group.as_str()).split(',') {
                let target = resolved(module, &format!("{stem}::{}", name.trim()));
                // What counts is the two siblings that hold the importer and the target.
                let depth =
                    1 + module.iter().zip(&target).take_while(|(own, other)| own == other).count();
                if let (Some(from), Some(to)) = (module.get(..depth), target.get(..depth)) {
                    imports.entry(from.to_vec()).or_default().insert(to.to_vec());
                }
            }
        }
    }
    let is_a_folder = |module: &Module| {
        sources.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    };
    for (folder, targets) in imports.iter().filter(|(module, _)| is_a_folder(module)) {
        if let Some(target) = targets.iter().find(|target| leads_to(&imports, target, folder)) {
            return Ok(Some([folder.join("/"), target.join("/")]));
        }
    }
    Ok(None)
}

fn resolved(module: &Module, path: &str) -> Module {
    let mut target = module.clone();
    for name in path.split("::") {
        match name {
            "crate" => target.clear(),
            "super" => target.truncate(target.len().saturating_sub(1)),
            _ => target.push(name.into()),
        }
    }
    target
}

fn leads_to(imports: &BTreeMap<Module, BTreeSet<Module>>, from: &Module, to: &Module) -> bool {
    let mut seen = BTreeSet::from([from]);
    let mut waiting = vec![from];
    while let Some(module) = waiting.pop() {
        waiting.extend(imports.get(module).into_iter().flatten().filter(|next| seen.insert(next)));
    }
    seen.contains(to)
}

#[test]
fn a_cycle_through_a_file_is_found() -> Result<()> {
    let module = |path: &str| path.split('/').map(String::from).collect::<Module>();
    let mut sources = BTreeMap::from([
        (module("a/inner"), "use crate::{b::Thing, c};".to_owned()),
        (module("b"), "// crate::a\nuse super::c::Other;".to_owned()),
        (module("c"), String::new()),
    ]);
    assert_eq!(find_cycle(&sources)?, None);
    sources.insert(module("c"), "fn f() { crate::a::inner::g() }".to_owned());
    assert_eq!(find_cycle(&sources)?, Some(["a".into(), "b".into()]));
    Ok(())
}
