//! `foothold generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foothold_core::picture::Picture;
use foothold_core::{Blueprint, generate, random_seed};

use crate::input::{print, read, settings_for};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// Length in tiles, from 24 to 30000 [default: the config's, or 120]
    #[arg(long, value_name = "TILES")]
    length: Option<i64>,
    /// From 0 to 2147483647; -1 picks a new one and names it
    #[arg(long, default_value_t = -1)]
    seed: i64,
    /// A preset (floaty, floaty_double, snappy, snappy_double, classic, godot_template) or a JSON file
    #[arg(long, value_name = "PRESET|FILE", default_value = "floaty")]
    profile: String,
    /// A JSON file with any of MapGenerationConfig's fields
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Write a .txt, .json or .png file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut config, profile) = settings_for(&options.profile)?;
    if let Some(path) = &options.config {
        config = config.with_json(&read(path)?).with_context(|| path.display().to_string())?;
    }
    config.length_tiles = options.length.unwrap_or(config.length_tiles);
    let map =
        generate(&config, &profile, if options.seed == -1 { random_seed() } else { options.seed })?;

    match &options.out {
        Some(path) => write_whole(path, &encode(&map, path)?).with_context(|| {
            format!("can't write {}: choose a folder that exists and is writable", path.display())
        })?,
        None => print(&map.level().to_text())?,
    }
    if options.seed == -1 {
        eprintln!("seed {}", map.seed);
    }
    map.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}

fn encode(map: &Blueprint, path: &Path) -> Result<Vec<u8>> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("txt") => map.level().to_text().into_bytes(),
        Some("json") => map.to_json().into_bytes(),
        Some("png") => Picture::of(map).to_png(),
        _ => bail!("--out ({}) has no known format: end it in .txt, .json or .png", path.display()),
    })
}

/// Writes beside the file and then renames, so that a failure leaves an older file as it was.
fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.tmp", std::process::id()));
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    if written.is_err() {
        // The draft may never have been made.
        let _ = std::fs::remove_file(&draft);
    }
    written
}
