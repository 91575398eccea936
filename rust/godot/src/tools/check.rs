//! The `check` command.

use crate::background::own_generator;
use clap::Args;
use foothold_core::picture::Picture;

use super::level_args::{LevelArgs, LevelError};
use super::reports::Verdict;
use super::running::{Game, instance_of, is_gone, load_level};
use crate::checker::Checked;
use crate::checker::mending::Offer;
use crate::checker::reading::read;
use crate::engine::with_lasting;
use crate::generator::SeedOverride;

#[derive(Args, Clone)]
pub struct Check {
    #[command(flatten)]
    pub level_args: LevelArgs,
    /// The map to check, in a level that generates one as it starts.
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(i64).range(0..=foothold_core::MAX_SEED))]
    seed: i64,
}

/// The level is run for a moment first, so that what its scripts add is checked too.
pub async fn check(
    game: &Game,
    task: &Check,
    notes: &mut Vec<String>,
) -> Result<String, LevelError> {
    let level_args = &task.level_args;
    with_lasting(|trial: &mut SeedOverride| trial.seed = Some(task.seed));
    let level = instance_of(&load_level(&level_args.level)?)?;
    game.show(&level).await;
    if is_gone(&level) {
        return Err(LevelError::LeavesBeforeCheck);
    }
    let (profile, _) = level_args.profile(&level, notes)?;
    let reading = read(&level, &level_args.options(&level)?)?;
    let (checked, cells) = Checked::of(&own_generator(), reading, &profile)?;
    let report = &checked.report;
    let doubted = checked.doubts.iter().map(|(_, cell)| *cell);
    let mut places = report
        .dead_end
        .iter()
        .map(|end| end.0)
        .chain(doubted)
        .chain(report.traps())
        .chain(report.unreachable().map(|thing| thing.1));
    let holds = checked.status == foothold_core::check::doubt::Status::Holds;
    let picture = (!holds).then(|| Picture::of_place(&cells, places.next().unwrap_or(cells.start)));
    let remarks = checked.findings().into_iter().chain(checked.doubt_remarks());
    let lines =
        remarks.map(|remark| remark.text).chain(checked.offer.as_ref().map(Offer::description));
    let text = std::iter::once(checked.verdict()).chain(lines).collect::<Vec<_>>().join("\n");
    let verdict = Verdict { name: "check".into(), passed: holds, text, picture };
    level_args.reports.write(&level_args.level, &[verdict], notes)?;
    let level = level_args.level.clone();
    if !holds {
        return Err(LevelError::DoesNotHold { level, status: checked.status });
    }
    Ok(format!("{level}: {}", checked.status.name()))
}
