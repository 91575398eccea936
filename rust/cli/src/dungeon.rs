//! `foothold dungeon`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use foothold_core::Generator;
use foothold_core::dungeon::{DungeonConfig, Layout, RoomSize, View};
use foothold_core::picture::Picture;
use foothold_core::settings::Stock;
use foothold_core::work::finish;

use crate::input::{print, read, read_text, settings_for};
use crate::output::{Forms, Output};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// side or top-down [default: the config's, or side]
    #[arg(long)]
    view: Option<String>,
    /// The number of rooms, from 3 to 500 [default: the config's, or 12]
    #[arg(long)]
    rooms: Option<i64>,
    /// For a side view: a preset (floaty, floaty_double, snappy, snappy_double, classic, godot_template, agile) or a JSON file
    #[arg(long, value_name = "PRESET|FILE", default_value = "floaty")]
    profile: String,
    /// From 0 to 1 [default: the config's, or 0.5]
    #[arg(long)]
    difficulty: Option<f64>,
    /// A JSON file with any of a dungeon's settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A hand-made room in the text form. One that is rejected is an error. It can be given several times
    #[arg(long = "layout", value_name = "FILE")]
    layouts: Vec<PathBuf>,
    /// Print an empty layout instead: small, basic, wide, tall or large
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["out", "layouts"])]
    template: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(options: &Options) -> Result<()> {
    let mut config = DungeonConfig::default();
    let (_, profile) = settings_for(&options.profile)?;
    if let Some(path) = &options.config {
        config = config.with_json(&read(path)?).with_context(|| path.display().to_string())?;
    }
    config.view = options.view.as_deref().map_or(Ok(config.view), View::named)?;
    config.room_count = options.rooms.unwrap_or(config.room_count);
    config.difficulty = options.difficulty.unwrap_or(config.difficulty);
    let generator = Generator::default();
    if let Some(size) = &options.template {
        return print(&generator.layout_template(RoomSize::named(size)?, &config, &profile)?);
    }
    for path in &options.layouts {
        let layout = Layout::from_text(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            &read_text(path)?,
        );
        if let Some(fault) = generator.validate_layout(&layout, &config, &profile)? {
            bail!("{}: {fault}", path.display());
        }
        config.layouts.push(layout);
    }
    let dungeon = finish(generator.dungeon(
        &config,
        &profile,
        &Stock::default(),
        &[],
        options.output.seed(),
    ))?;
    let forms = Forms {
        text: &|| dungeon.to_text(),
        json: &|| dungeon.to_json(),
        picture: &|| Picture::of_dungeon(&dungeon),
    };
    options.output.deliver(&forms, dungeon.seed, &dungeon.warnings)
}
