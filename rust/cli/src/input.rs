//! What several commands read, write and print.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use foothold_core::files::write_whole;
use foothold_core::settings::{ALL_PRESET_NAMES, StageConfig, Stock, StyleRules};
use foothold_core::work::finish;
use foothold_core::{Blueprint, Error, GenerationConfig, Generator, Movement, Piece};

/// The flags that say what kind of stage is wanted.
#[derive(clap::Args)]
pub struct Settings {
    /// Length in tiles, from 24 to 30000 [default: the config's, or 120]
    #[arg(long, value_name = "TILES")]
    length: Option<i64>,
    /// A preset (floaty, floaty_double, snappy, snappy_double, classic, godot_template, agile) or a JSON file
    #[arg(long, value_name = "PRESET|FILE", default_value = "floaty")]
    pub profile: String,
    /// meadow, cavern, sky, ruins, plain, tower, castle, chasm or a JSON file [default: the config's, or meadow]
    #[arg(long, value_name = "STYLE|FILE")]
    style: Option<String>,
    /// From 0 to 1 [default: the config's, or 0.5]
    #[arg(long)]
    difficulty: Option<f64>,
    /// From 0 to 1: how many of the steps and hills are ramps [default: the config's, or 0]
    #[arg(long, value_name = "DENSITY")]
    slope_density: Option<f64>,
    /// From 0 to 1: how many of the spawn points are encounters [default: the config's, or 0]
    #[arg(long, value_name = "DENSITY")]
    encounter_density: Option<f64>,
    /// From 0 to 1: how many beats have to be timed [default: the config's, or 0]
    #[arg(long, value_name = "DENSITY")]
    timed_density: Option<f64>,
    /// A JSON file with any of MapGenerationConfig's fields
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A hand-made piece in the text form, with a weight of 6. It can be given several times
    #[arg(long = "piece", value_name = "FILE")]
    pieces: Vec<PathBuf>,
}

impl Settings {
    pub fn read(&self) -> Result<(StageConfig, Movement)> {
        let (fitted, profile) = settings_for(&self.profile)?;
        let mut config = StageConfig::from(&fitted);
        if let Some(path) = &self.config {
            config = config.with_json(&read(path)?).with_context(|| path.display().to_string())?;
        }
        config.slope_density = self.slope_density.unwrap_or(config.slope_density);
        config.encounter_density = self.encounter_density.unwrap_or(config.encounter_density);
        config.timed_density = self.timed_density.unwrap_or(config.timed_density);
        config.base.length_tiles = self.length.unwrap_or(config.length_tiles);
        config.base.difficulty = self.difficulty.unwrap_or(config.difficulty);
        if let Some(name) = &self.style {
            config.style = style_for(name)?;
        }
        for path in &self.pieces {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            config.base.pieces.push(Piece {
                name,
                rows: read_text(path)?.lines().map(str::to_owned).collect(),
                ..Piece::default()
            });
        }
        Ok((config, profile))
    }
}

/// A stage that is built from the default stock.
pub fn stage(
    generator: &Generator,
    config: &StageConfig,
    movement: &Movement,
    seed: i64,
) -> Result<Blueprint, Error> {
    finish(generator.stage(config, movement, &Stock::default(), seed))
}

/// The profile, and the config that goes with it: a preset's is fitted to it.
pub fn settings_for(name: &str) -> Result<(GenerationConfig, Movement)> {
    if let Some(path) = file_named(name, &ALL_PRESET_NAMES) {
        anyhow::ensure!(
            path.extension().is_none_or(|extension| extension != "tres"),
            "{name} is a Godot resource, and a profile is read as JSON: measure with an --out that ends in .json"
        );
        return Ok((
            GenerationConfig::default(),
            Movement::from_json(&read(path)?).context(name.to_owned())?,
        ));
    }
    let preset = Movement::preset(name)?;
    Ok((Generator::default().fit_config(&GenerationConfig::default(), &preset)?, preset))
}

fn style_for(name: &str) -> Result<StyleRules> {
    let Some(path) = file_named(name, &StyleRules::PRESET_NAMES) else {
        return Ok(StyleRules::preset(name)?);
    };
    anyhow::ensure!(
        path.extension().is_none_or(|extension| extension != "tres"),
        "{name} is a Godot resource, and a style is read as JSON: save the text of its to_json()"
    );
    StyleRules::from_json(&read(path)?).context(name.to_owned())
}

/// The file that a flag's value names, unless it is meant as one of some `presets`.
fn file_named<'a>(name: &'a str, presets: &[&str]) -> Option<&'a Path> {
    let path = Path::new(name);
    (!presets.contains(&name) && (path.exists() || path.extension().is_some())).then_some(path)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("can't read {}: check the path", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?)
        .ok()
        .with_context(|| format!("{} is not UTF-8 text: save it as that", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, bytes).with_context(|| {
        format!("can't write {}: choose a folder that exists and is writable", path.display())
    })
}

pub fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("can't print the result"),
    }
}
