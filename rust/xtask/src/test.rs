//! Runs every check, and goes on after a failure so that one run shows them all.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::{Godot, check_that_leaks_are_named, screen};
use crate::parallel::{in_parallel, join};
use crate::project::{self, Library};
use crate::report::Report;
use crate::workspace::cargo;
use crate::{demo, lint, package};

pub fn run(filter: Option<&str>) -> Result<()> {
    // Installing Godot mostly waits for the network, so it goes on beside the first checks.
    let (godot, mut report) = join(Godot::find, || match filter {
        None => checks_without_godot(&[], &[Library::WITH_TESTS, Library::GAME]),
        Some(_) => Report::default(),
    });
    report.merge("tests in Godot", godot.and_then(|godot| engine_tests(&godot, filter)));
    report.conclude()
}

/// The Rust tests that generate thousands of maps, by a part of their names.
const SLOW_RUST_TESTS: [&str; 11] = [
    "regressions::",
    "long_stages::",
    "skills::",
    "sweep::",
    "properties::",
    "fuzz::",
    "characters::",
    "remedies::",
    "design::",
    "rating::",
    "dungeons::",
];
/// The suites in Godot that take seconds, and between them use most of the binding.
const QUICK_SUITES: [&str; 8] =
    ["promises", "generator", "applier", "player", "skills", "checker", "catalog", "gimmicks"];

pub fn run_quick() -> Result<()> {
    let mut report = checks_without_godot(&SLOW_RUST_TESTS, &[Library::WITH_TESTS]);
    let in_godot = Godot::find().and_then(|godot| {
        let project = project::scratch_copy(&godot, "tests", "tests", Library::WITH_TESTS)?;
        let suites = QUICK_SUITES.map(str::to_owned).into();
        Ok(in_parallel(suites, |suite| godot.script(&project, "run.gd", &[suite, ""]).finish()))
    });
    report.merge("tests in Godot", in_godot);
    report.conclude()
}

/// The linters and the Rust tests. The compiler often uses only one core, so `libraries` are built while those tests run.
fn checks_without_godot(skipped: &[&str], libraries: &[Library]) -> Report {
    let (have_begun, beginning) = mpsc::channel();
    let (mut report, of_tests) = join(
        move || {
            let mut report = lint::gdscript();
            // Only one cargo can build at a time, and the tests come first.
            _ = beginning.recv();
            for library in libraries {
                report.merge("building the addon", library.build().map(|_| Report::default()));
            }
            report.add(lint::rust());
            report
        },
        || rust_tests(skipped, have_begun),
    );
    report.merge("Rust tests", of_tests);
    report
}

fn rust_tests(skipped: &[&str], have_begun: Sender<()>) -> Result<Report> {
    let mut child = cargo("test --locked --workspace --exclude foothold-godot --no-fail-fast --")
        .args(skipped.iter().flat_map(|name| ["--skip", name]))
        .stdout(Stdio::piped())
        .spawn()?;
    let mut report = Report::default();
    for line in child.stdout.take().into_iter().flat_map(|output| BufReader::new(output).lines()) {
        _ = have_begun.send(());
        let line = line?;
        match line.strip_prefix("test ").and_then(|rest| rest.rsplit_once(" ... ")) {
            Some((_, "ok")) => report.passed += 1,
            Some((name, _)) => report.fail(name, "see its output above"),
            None if line.is_empty() => {}
            None => println!("{line}"),
        }
    }
    ensure!(
        child.wait()?.success() || !report.failures.is_empty(),
        "cargo test failed: see its messages above"
    );
    Ok(report)
}

/// The suite `quirks` takes longer when `FOOTHOLD_STAGES` asks each controller for more stages.
fn time_for_more_stages() -> Option<Duration> {
    let stages: u32 = std::env::var("FOOTHOLD_STAGES").ok()?.parse().ok()?;
    Some(Duration::from_secs(300 + 100 * u64::from(stages)))
}

fn engine_tests(godot: &Godot, filter: Option<&str>) -> Result<Report> {
    let is_all = filter.is_none();
    let filter = filter.unwrap_or("");
    let project = project::scratch_copy(godot, "tests", "tests", Library::WITH_TESTS)?;
    let name =
        |script: &Path| script.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let suites = lint::scripts_in("tests/suites")?.into_iter().map(|script| name(&script));
    let mut report = in_parallel(suites.collect(), |suite| {
        let run = godot.script(&project, "run.gd", &[suite, filter]);
        match time_for_more_stages() {
            Some(limit) if suite == "quirks" => run.within(limit).finish(),
            _ => run.finish(),
        }
    });
    if "runner.names_a_leak".contains(filter) {
        report.check("naming a leak", check_that_leaks_are_named(godot, &project));
    }
    // The editor writes to the project, so it has it to itself. The other checks have projects of their own.
    let jobs = ["the editor", "the demo and the package"].into_iter().take(1 + usize::from(is_all));
    let rest = in_parallel(jobs.map(str::to_owned).collect(), |job| {
        let mut report = Report::default();
        if job != "the editor" {
            report.merge("the demo", demo::check(godot));
            report.merge("the package", package::check(godot, None));
            return Ok(report);
        }
        if cfg!(target_os = "linux") && "editor.clicks.three_clicks_play_a_stage".contains(filter) {
            let clicks =
                godot.on_screen(&project, &["--editor", "--", "editor", "clicks"]).until_done();
            report.merge("the mouse", screen::install().and_then(|()| clicks.finish()));
        }
        let suites = [
            "--editor",
            "--",
            "editor",
            "nodes,resources,tools,dock,editing,endless,dungeon,adopting,campaign",
            filter,
        ];
        report.merge(job, godot.headless(&project, &suites).until_done().finish());
        Ok(report)
    });
    report.merge("the editor, the demo and the package", Ok(rest));
    ensure!(
        report.passed + report.failures.len() > 0,
        "no test's name contains {filter:?}: try a suite, such as \"player\""
    );
    Ok(report)
}
