//! `foothold learn`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use foothold_core::learning::{Example, Learned};
use foothold_core::{Blueprint, Generator, TextError};
use serde_json::json;

use crate::input::{print, read, read_text, settings_for, write};

#[derive(clap::Args)]
pub struct Options {
    /// Levels in the text form, or saved blueprints
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The character that plays them: a preset or a JSON file
    #[arg(long, value_name = "PRESET|FILE", default_value = "floaty")]
    profile: String,
    /// Another tool's characters, such as X=#,-=.
    #[arg(long, value_name = "PAIRS", default_value = "", allow_hyphen_values = true)]
    legend: String,
    /// The file for the style, which --style then takes
    #[arg(long, value_name = "FILE", default_value = "style.json")]
    out: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if let Ok(out) = options.out.canonicalize() {
        let is_out = |level: &PathBuf| level.canonicalize().is_ok_and(|level| level == out);
        let name = options.out.display();
        ensure!(
            !options.levels.iter().any(is_out),
            "{name} is one of the levels, and the style would replace it: give --out another file"
        );
    }
    let (_, movement) = settings_for(&options.profile)?;
    let example = |path: &PathBuf| example_in(path, &options.legend);
    let examples: Vec<Example> = options.levels.iter().map(example).collect::<Result<_>>()?;
    let name = options.out.file_stem().unwrap_or_default().to_string_lossy();
    let learned = Generator::default().learn(&name, &examples, &movement)?;
    write(&options.out, learned.style.to_json().as_bytes())?;
    if let Some(warning) = learned.warning() {
        eprintln!("warning: {warning}");
    }
    print(&if options.json { as_json(&learned) } else { as_text(&learned, &options.out) })
}

fn example_in(path: &Path, legend: &str) -> Result<Example> {
    let name = path.display();
    let is_a_scene =
        path.extension().is_some_and(|extension| extension == "tscn" || extension == "scn");
    ensure!(
        !is_a_scene,
        "{name} is a scene, which only Godot can read: learn from it with FootholdStyle.learn(), or with Learn From Levels in the dock"
    );
    if path.extension().is_some_and(|extension| extension == "json") {
        return Ok(Blueprint::from_json(&read(path)?)
            .with_context(|| name.to_string())?
            .level()
            .into());
    }
    Example::from_text(&read_text(path)?, legend).map_err(|error| match error {
        TextError::UnknownSymbol { .. } => anyhow!("{name}: {error}, or map it with --legend"),
        _ => anyhow!("{name}: {error}"),
    })
}

fn as_text(Learned { style, source, result }: &Learned, out: &Path) -> String {
    let mut text = format!("{:<30}{:>12}{:>12}\n", "", "Your levels", "The style");
    for ((name, theirs), (_, ours)) in source.named().into_iter().zip(result.named()) {
        _ = writeln!(text, "{name:<30}{theirs:>12.2}{ours:>12.2}");
    }
    _ = writeln!(text, "Structures that your levels repeat: {}", style.own_beats.len());
    _ = writeln!(text, "The style is in {}. Use it with --style.", out.display());
    text
}

fn as_json(Learned { style, source, result }: &Learned) -> String {
    let [source, result] = [source, result].map(|figures| {
        figures
            .named()
            .into_iter()
            .map(|(name, value)| (name.to_owned(), json!(value)))
            .collect::<serde_json::Map<_, _>>()
    });
    format!(
        "{:#}\n",
        json!({"source": source, "result": result, "structures": style.own_beats.len()})
    )
}
