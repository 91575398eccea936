//! The project's own commands. They need only Rust, and fetch the rest into a cache.

mod apt;
mod art;
mod balance;
mod bench;
mod demo;
mod godot;
mod layers;
mod lint;
mod package;
mod parallel;
mod platforms;
mod project;
mod released;
mod report;
mod soak;
mod system;
mod test;
mod tools;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    /// Builds the addon and opens the demo game. With no display, the bot plays a stage instead.
    Demo {
        /// Lets the bot play without a window, even if there is a display.
        #[arg(long)]
        headless: bool,
        /// Opens the demo project in the editor.
        #[arg(long, conflicts_with = "headless")]
        editor: bool,
        /// Opens an example in place of the demo, such as run_and_gun.
        example: Option<String>,
    },
    /// Runs the linters, the Rust tests, and the tests inside Godot.
    Test {
        /// Runs only the tests inside Godot whose "suite.test" name contains this.
        filter: Option<String>,
        /// Runs the linters and the quicker tests, for use while working.
        #[arg(long, conflicts_with = "filter")]
        quick: bool,
    },
    /// Checks with cargo-semver-checks that the core's public items are compatible with the release's.
    Semver,
    /// Writes dist/foothold-VERSION.zip. On Linux it holds the Windows libraries too.
    Package {
        /// Builds only this system's libraries.
        #[arg(long)]
        host_only: bool,
        /// Builds only the libraries of these systems.
        #[arg(long, value_delimiter = ',', conflicts_with = "host_only")]
        systems: Vec<system::System>,
        /// Also writes a zip of the command line for each desktop among them.
        #[arg(long)]
        command_line: bool,
    },
    /// Installs a zip in an empty project, runs the manual's snippets there, and exports the game.
    TryZip {
        /// The zip. Without it, a quick one is built.
        zip: Option<std::path::PathBuf>,
    },
    /// Builds the libraries of another system on Linux, and runs them as far as that can be done.
    TryOn {
        /// The system.
        platform: platforms::Platform,
    },
    /// Times generating, proving and applying against the engine's own floor.
    Bench {
        /// Runs only these parts.
        #[arg(value_parser = bench::PARTS)]
        parts: Vec<String>,
    },
    /// Runs the in-engine checks of the guarantee on any number of maps.
    Soak {
        /// How many maps to play, spread over the presets.
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
        maps: u32,
        /// The first map's seed. Each further map takes the next one.
        #[arg(long, default_value_t = 0)]
        first_seed: u32,
        /// Play stages of length 240 with take-offs up to 33 ms off, and no coyote time
        #[arg(long)]
        mistimed: bool,
        /// Leaves out the random inputs and the patrols, which take most of the time.
        #[arg(long, conflicts_with = "mistimed")]
        route_only: bool,
        /// Plays characters with wall jumps, dashes and sprints: with every press up to 33 ms off, and after random inputs.
        #[arg(long, conflicts_with_all = ["mistimed", "route_only"])]
        skills: bool,
        /// Plays stages with slopes, ladders and springs in the same two ways.
        #[arg(long, conflicts_with_all = ["mistimed", "route_only", "skills"])]
        ground: bool,
        /// Plays with enemies, encounters and timed beats, mistimed and after a random wait. Every 50th seed also plays a dungeon, and every 1,000th a run.
        #[arg(long, conflicts_with_all = ["mistimed", "route_only", "skills", "ground"])]
        tension: bool,
        /// Measures a campaign of five worlds of three stages for each seed, and plays every 10th with enemies on.
        #[arg(long, conflicts_with_all = ["mistimed", "route_only", "skills", "ground", "tension"])]
        campaigns: bool,
    },
    /// Lets the bot play an endless run, and compares nodes and memory with a tenth of the way.
    SoakRun {
        /// How far it runs.
        #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(30_000..))]
        tiles: u32,
    },
    /// Plays seeded fights of the card example, and reports how they went.
    Balance(balance::Options),
    /// Draws the default art again from its sources.
    Art,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Demo { headless, editor, example } => demo::run(headless, editor, example.as_deref()),
        Task::Test { quick: true, .. } => test::run_quick(),
        Task::Semver => released::check_semver(),
        Task::Test { filter, .. } => test::run(filter.as_deref()),
        Task::Package { host_only, systems, command_line } => {
            let systems =
                if systems.is_empty() { package::usual_systems(host_only) } else { systems };
            package::run(&systems, command_line)
        }
        Task::TryZip { zip } => godot::Godot::find()
            .and_then(|godot| package::check(&godot, zip.as_deref())?.conclude()),
        Task::TryOn { platform } => platforms::try_on(platform),
        Task::Bench { parts } => bench::run(&parts),
        Task::Soak { maps, first_seed, mistimed: true, .. } => {
            soak::stages(maps, first_seed, "mistimed")
        }
        Task::Soak { maps, first_seed, skills: true, .. } => {
            soak::stages(maps, first_seed, "skills")
        }
        Task::Soak { maps, first_seed, ground: true, .. } => {
            soak::stages(maps, first_seed, "ground")
        }
        Task::Soak { maps, first_seed, tension: true, .. } => {
            soak::stages(maps, first_seed, "tension")
        }
        Task::Soak { maps, first_seed, campaigns: true, .. } => {
            soak::stages(maps, first_seed, "campaigns")
        }
        Task::Soak { maps, first_seed, route_only, .. } => {
            soak::stages(maps, first_seed, if route_only { "route_only" } else { "" })
        }
        Task::SoakRun { tiles } => soak::run(tiles),
        Task::Balance(options) => balance::run(options),
        Task::Art => art::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<report::AlreadyReported>() => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
