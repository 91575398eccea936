//! `foothold check`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use foothold_core::check::check_movement;
use foothold_core::{Level, TextError};

use crate::input::{print, read_text, settings_for};

#[derive(clap::Args)]
pub struct Options {
    /// A level in the text form
    level: PathBuf,
    /// A preset (floaty, floaty_double, snappy, snappy_double, classic, godot_template, agile) or a JSON file
    #[arg(long, value_name = "PRESET|FILE", default_value = "floaty")]
    profile: String,
    /// Another tool's characters and ours for them, such as 'X=#,-=.'
    #[arg(long, value_name = "PAIRS", default_value = "", allow_hyphen_values = true)]
    legend: String,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// Tells whether the guarantee holds.
pub fn run(options: &Options) -> Result<bool> {
    let (_, profile) = settings_for(&options.profile)?;
    let name = options.level.display();
    let text = read_text(&options.level)?;
    ensure!(
        options.level.extension().is_none_or(|extension| extension != "json"),
        "{name} is JSON, and check reads the text form: give it the rows as a .txt file"
    );
    let level = Level::parse(&text, &options.legend).map_err(|error| match error {
        TextError::UnknownSymbol { .. } => anyhow!("{name}: {error}, or map it with --legend"),
        _ => anyhow!("{name}: {error}"),
    })?;
    let report = check_movement(&level, &profile)?;
    let findings: String = report.findings.iter().map(|finding| format!("- {finding}\n")).collect();
    print(&if options.json {
        report.to_json()
    } else {
        format!("{}\n{findings}", report.verdict())
    })?;
    Ok(report.holds())
}
