//! `foothold generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use foothold_core::picture::Picture;
use foothold_core::{Blueprint, generate, random_seed};

use crate::input::{Settings, print, write};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    settings: Settings,
    /// From 0 to 2147483647; -1 picks a new one and names it
    #[arg(long, default_value_t = -1)]
    seed: i64,
    /// Write a .txt, .json or .png file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let (config, profile) = options.settings.read()?;
    let map =
        generate(&config, &profile, if options.seed == -1 { random_seed() } else { options.seed })?;

    match &options.out {
        Some(path) => write(path, &encode(&map, path)?)?,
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
