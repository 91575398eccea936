//! Runs an exported game and the command line under Wine.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use foothold_core::JumpProfile;
use object::Object;

use super::{FAST_PLAY, TIME_LIMIT, project_with};
use crate::apt;
use crate::godot::{Godot, Run, template};
use crate::project::{self, Library};
use crate::report::Report;
use crate::system::{MINGW, System};
use crate::workspace::{self, output_of, run};

/// How the names of the compilers' runtimes begin. A player's PC may have none of them.
const RUNTIMES: [&str; 5] = ["vcruntime", "msvcp", "libgcc", "libstdc++", "libwinpthread"];

pub fn check() -> Result<Report> {
    apt::provide(&["wine"], &["wine", "wine64"])?;
    let library = Library::released(System::Windows, false);
    let mut report = Report::default();
    report.check("the library needs no runtime", needs_no_runtime(&library.build()?));
    report.merge("the exported game", play(library));
    report.merge("the command line", compare_golden_files());
    Ok(report)
}

fn needs_no_runtime(library: &Path) -> Result<()> {
    for import in object::File::parse(&*fs::read(library)?)?.imports()? {
        let name = String::from_utf8_lossy(import.library()).to_lowercase();
        ensure!(!RUNTIMES.iter().any(|runtime| name.starts_with(runtime)), "it needs {name}");
    }
    Ok(())
}

fn play(library: Library) -> Result<Report> {
    let godot = Godot::find()?;
    let template = template::for_windows()?;
    let game = godot.export(&project_with(&godot, &[library])?, System::Windows, &template)?;
    complete_wine(&game.with_file_name(""))?;
    let mut command = wine(&game);
    command.arg("--headless").args(FAST_PLAY);
    Run::of(command).until_done().within(TIME_LIMIT).finish()
}

fn wine(program: &Path) -> Command {
    let mut wine = Command::new("wine");
    wine.env("WINEPREFIX", workspace::cache().join("wine")).env("WINEDEBUG", "-all");
    wine.current_dir(program.with_file_name("")).arg(program);
    wine
}

/// Puts a part of Windows that Wine 8 lacks into the folder of a program.
fn complete_wine(folder: &Path) -> Result<()> {
    fs::write(folder.join("random.c"), include_str!("bcryptprimitives.c"))?;
    let compile = ["-shared", "random.c", "-o", "bcryptprimitives.dll", "-ladvapi32"];
    run(Command::new(MINGW).current_dir(folder).args(compile))
}

/// Makes the maps of the core's golden hashes with the command line.
fn compare_golden_files() -> Result<Report> {
    let folder = project::scratch_folder("wine")?;
    let program = folder.join("foothold.exe");
    workspace::copy_file(&System::Windows.build_command_line()?, &program)?;
    complete_wine(&folder)?;
    let saved = |arguments: String| -> Result<Vec<u8>> {
        output_of(wine(&program).args(arguments.split(' ')).args(["--out", "map.json"]))?;
        Ok(fs::read(folder.join("map.json"))?)
    };
    let mut report = Report::default();
    let golden =
        fs::read_to_string(workspace::root().join("rust/core/tests/core/golden_files.txt"))?;
    for (name, expected) in golden.lines().filter_map(|line| line.split_once(' ')) {
        let (arguments, count) = match JumpProfile::preset(name) {
            // By its name, a preset would change the config too.
            Ok(profile) => {
                fs::write(folder.join("profile.json"), serde_json::to_string(&profile)?)?;
                ("generate --profile profile.json".to_owned(), 20)
            }
            Err(_) => (format!("dungeon --profile snappy --view {name}"), 5),
        };
        let maps = (0..count).map(|seed| saved(format!("{arguments} --seed {seed}")));
        let compared = maps.collect::<Result<Vec<_>>>().and_then(|maps| {
            let hash = format!("{:016x}", fnv1a(&maps.concat()));
            ensure!(hash == expected, "its hash is {hash}, not {expected}");
            Ok(())
        });
        report.check(name, compared);
    }
    Ok(report)
}

fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)
    })
}
