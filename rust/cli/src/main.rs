//! The `foothold` command: proven stages with no Godot.

mod check;
mod dungeon;
mod generate;
mod input;
mod learn;
mod output;
mod sweep;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Makes 2D levels that the player can always finish.
#[derive(Parser)]
#[command(name = "foothold", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Generate a proven stage, and print it or write it to a file
    Generate(generate::Options),
    /// Check a level: exits with 0 if the guarantee holds, 1 if not, and 2 on bad input
    Check(check::Options),
    /// Generate and prove many seeds, report on them, and draw a contact sheet and a plot
    Sweep(sweep::Options),
    /// Generate a proven dungeon, and print it or write it to a file
    Dungeon(dungeon::Options),
    /// Fit a style to some of your levels, and write it to a file
    Learn(learn::Options),
}

/// The same code that clap exits with for a wrong flag.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Generate(options) => generate::run(&options).map(|()| true),
        Command::Check(options) => check::run(&options),
        Command::Sweep(options) => sweep::run(&options),
        Command::Learn(options) => learn::run(&options).map(|()| true),
        Command::Dungeon(options) => dungeon::run(&options).map(|()| true),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::from(BAD_INPUT)
        },
        |holds| ExitCode::from(u8::from(!holds)),
    )
}
