//! `foothold check`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use foothold_core::check::check_movement;
use foothold_core::check::doubt::{Objective, Status};
use foothold_core::{Generator, Level, Movement, TextError};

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
    let level =
        Level::parse_with_or_without_goal(&text, &options.legend).map_err(|error| match error {
            TextError::UnknownSymbol { .. } => anyhow!("{name}: {error}, or map it with --legend"),
            _ => anyhow!("{name}: {error}"),
        })?;
    if level.goal == level.start {
        return explore(&level, &profile, options.json);
    }
    let report = check_movement(&level, &profile)?;
    let findings: String = report.findings.iter().map(|finding| format!("- {finding}\n")).collect();
    print(&if options.json {
        report.to_json()
    } else {
        format!("{}\n{findings}", report.verdict())
    })?;
    Ok(report.holds())
}

/// The same for a level with no goal.
fn explore(level: &Level, profile: &Movement, as_json: bool) -> Result<bool> {
    let examiner = Generator::default().examiner(profile, None)?;
    let judgement = examiner.judge(level, Objective::Explore, &[])?;
    let floors = examiner.floors(level)?;
    let line = |finding| format!("- {}\n", Objective::Explore.describe(finding));
    let findings: String = judgement.report.findings.iter().map(line).collect();
    print(&if as_json {
        judgement.to_json_without_a_goal(&floors)
    } else {
        format!(
            "{}\n{findings}",
            judgement.report.verdict_without_a_goal(&floors, level.collectibles.len())
        )
    })?;
    Ok(judgement.status == Status::Holds)
}
