//! Lists the crates that the libraries are linked from, with their licences.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::workspace::{cargo, output_of};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// None for our own.
    source: Option<String>,
    manifest_path: String,
}

/// `selection` holds the options with which cargo selects the package and its features.
pub fn text(selection: &str) -> Result<String> {
    let tree = format!(
        "tree --locked {selection} --target all --edges normal,no-proc-macro --prefix none"
    );
    let tree = output_of(&mut cargo(&tree))?;
    let linked: BTreeSet<&str> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let metadata = output_of(&mut cargo("metadata --locked --all-features --format-version 1"))?;
    let mut text = "Foothold's binaries hold the Rust standard library (MIT OR Apache-2.0, https://www.rust-lang.org/policies/licenses)\n\
        and these crates, unchanged. Each one's source is at its address. MPL-2.0 is at https://mozilla.org/MPL/2.0/.\n\n".to_owned();
    let mut licences: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for Package { name, version, license, source, manifest_path } in
        serde_json::from_str::<Metadata>(&metadata)?.packages
    {
        if source.is_none() || !linked.contains(format!("{name} v{version}").as_str()) {
            continue;
        }
        let license = license.with_context(|| format!("{name} names no licence"))?;
        writeln!(text, "{name} {version}, {license}, https://crates.io/crates/{name}/{version}")?;
        for file in fs::read_dir(Path::new(&manifest_path).with_file_name(""))? {
            let file = file?;
            let title = file.file_name().to_string_lossy().to_uppercase();
            if file.path().is_file()
                && ["LICEN", "COPY", "NOTICE"].iter().any(|word| title.starts_with(word))
            {
                licences.entry(fs::read_to_string(file.path())?).or_default().insert(name.clone());
            }
        }
    }
    for (licence, names) in licences {
        write!(
            text,
            "\n\n===== {} =====\n\n{}",
            Vec::from_iter(names).join(", "),
            licence.trim_end()
        )?;
    }
    Ok(text + "\n")
}
