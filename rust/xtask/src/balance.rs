//! Runs the card example's balance simulator, which is GDScript, as the game's rules are.

use std::path::PathBuf;

use anyhow::Result;

use crate::godot::Godot;
use crate::project::{self, Library};

#[derive(clap::Args, serde::Serialize)]
pub struct Options {
    /// Up to 4 ids of enemies.json, from left to right, such as wolf,bat
    #[arg(long, value_delimiter = ',', required_unless_present = "map", conflicts_with = "map")]
    monsters: Vec<String>,
    /// Plays each arena of the map with this seed instead
    #[arg(long, value_name = "SEED", value_parser = clap::value_parser!(i32).range(0..))]
    map: Option<i32>,
    /// The fights for each encounter
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    fights: u32,
    /// The same seed gives the same report
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(i32).range(0..))]
    seed: i32,
    /// The floor that the monsters are scaled for
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    floor: u32,
    /// A fight that is still on after so many turns is a draw
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1000))]
    turn_limit: u32,
    /// Ids of cards.json to add to the starting deck
    #[arg(long, value_delimiter = ',')]
    cards: Vec<String>,
    /// Ids of relics.json that the player has
    #[arg(long, value_delimiter = ',')]
    relics: Vec<String>,
    /// A folder with other JSON files than the example's
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Prints JSON in place of the tables
    #[arg(long)]
    json: bool,
}

pub fn run(mut options: Options) -> Result<()> {
    let godot = Godot::find()?;
    options.data = options.data.map(std::path::absolute).transpose()?;
    let project = project::scratch_copy(&godot, "godot_project", "balance", Library::DEVELOPMENT)?;
    let script = "examples/card_battles/balance/balance.gd";
    let run = godot.script(&project, script, &[&serde_json::to_string(&options)?]);
    let report = run.within(std::time::Duration::from_secs(3600)).finish()?;
    let messages = report.failures.iter().flat_map(|failure| failure.lines().skip(1));
    let messages: Vec<&str> = messages.map(str::trim).collect();
    anyhow::ensure!(messages.is_empty(), "{}", messages.join("\n"));
    Ok(())
}
