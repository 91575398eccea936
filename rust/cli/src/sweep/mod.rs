//! `foothold sweep`.

mod canvas;
mod pictures;
mod report;
mod variety;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use foothold_core::settings::{StageConfig, Stock};
use foothold_core::{Blueprint, Error, Generator, MAX_SEED, Movement, rating};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::input::{Settings, print, stage, write};
use report::Tally;

/// The stages on the contact sheet.
const SHOWN: i64 = 12;
/// The most stages that are plotted, and the most that are made again at other difficulties.
const SAMPLED: i64 = 5000;
/// Those difficulties go from 0 to 1 in so many steps.
const DIFFICULTY_STEPS: i64 = 20;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    settings: Settings,
    /// How many stages
    #[arg(long, visible_alias = "seeds", default_value_t = 1000)]
    count: i64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: i64,
    /// The folder for contact-sheet.png, linearity-leniency.png and report.json
    #[arg(long, value_name = "FOLDER", default_value = "sweep")]
    out: PathBuf,
    /// How many cores to use [default: all]
    #[arg(long)]
    threads: Option<usize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// Tells whether every seed gave a stage.
pub fn run(options: &Options) -> Result<bool> {
    let Options { count, seed: first, ref out, .. } = *options;
    let (config, profile) = options.settings.read()?;
    ensure!(
        (0..=MAX_SEED).contains(&first),
        "--seed ({first}) is out of range: use 0 to {MAX_SEED}"
    );
    let most = MAX_SEED + 1 - first;
    ensure!((1..=most).contains(&count), "--count ({count}) is out of range: use 1 to {most}");
    ensure!(
        options.threads.is_none_or(|threads| (1..=1024).contains(&threads)),
        "--threads is out of range: use 1 to 1024"
    );
    let generator = Generator::default();
    for warning in generator.review(&config, &profile, &Stock::default())? {
        eprintln!("warning: {warning}");
    }
    std::fs::create_dir_all(out).with_context(|| {
        format!("can't make the folder {}: choose another with --out", out.display())
    })?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} stages, {eta} left")?;
    let progress = ProgressBar::new(count as u64).with_style(style);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build()?;
    let tally_of = |generator: &mut Generator, seed: i64| {
        let mut tally = Tally::default();
        if let Err(error) =
            rate(&mut tally, generator, &config, &profile, seed, seed - first < SAMPLED)
        {
            tally.failures.push((seed, error.to_string()));
        }
        progress.inc(1);
        tally
    };
    // A new generator has to simulate the jump again, so each gets a good share of the seeds.
    let least_share = (count as usize / (4 * pool.current_num_threads())).max(1);
    let seeds = (0..count as usize)
        .into_par_iter()
        .with_min_len(least_share)
        .map(|index| first + index as i64);
    let tally = pool.install(|| {
        seeds.map_init(Generator::default, tally_of).reduce(Tally::default, Tally::joined)
    });
    progress.finish_and_clear();

    let title = format!(
        "{}, {}, length {}, difficulty {}",
        config.style.name, options.settings.profile, config.length_tiles, config.difficulty
    );
    let shown: Vec<Blueprint> = (first..first + count.min(SHOWN))
        .filter_map(|seed| stage(&generator, &config, &profile, seed).ok())
        .collect();
    write(&out.join("contact-sheet.png"), &pictures::contact_sheet(&title, &shown).to_png()?)?;
    write(&out.join("linearity-leniency.png"), &pictures::plot(&title, &tally.shapes).to_png()?)?;
    write(&out.join("report.json"), tally.to_json().as_bytes())?;
    print(&if options.json {
        tally.to_json()
    } else {
        format!("{title}\n{}Pictures and report.json are in {}\n", tally.to_text(), out.display())
    })?;
    Ok(tally.failures.is_empty())
}

fn rate(
    tally: &mut Tally,
    generator: &Generator,
    config: &StageConfig,
    profile: &Movement,
    seed: i64,
    is_sampled: bool,
) -> Result<(), Error> {
    let map = stage(generator, config, profile, seed)?;
    if is_sampled {
        let difficulty = (seed % (DIFFICULTY_STEPS + 1)) as f64 / DIFFICULTY_STEPS as f64;
        let mut changed = config.clone();
        changed.base.difficulty = difficulty;
        let other = stage(generator, &changed, profile, seed)
            .map_err(|error| Error::Format(format!("at --difficulty {difficulty}: {error}")))?;
        tally.difficulties.push([difficulty, rating::difficulty(&other.windows())]);
        tally.shapes.push([rating::linearity(&map), rating::leniency(&map)]);
        tally.variety.add(&map);
    }
    tally.add(&map);
    Ok(())
}
