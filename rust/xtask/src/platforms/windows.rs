//! Builds for Windows on Linux, and checks the command line's maps under Wine.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use foothold_core::JumpProfile;

use crate::apt;
use crate::report::Report;
use crate::workspace::{self, cargo, output_of, run};

pub const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// A `cargo build` of one package for Windows.
pub fn build(package: &str) -> Result<Command> {
    apt::provide(&[COMPILER], &["gcc-mingw-w64-x86-64"])?;
    let mut build = cargo(&format!("build --locked --target {TARGET} --package {package}"));
    let has_std = || {
        let folder =
            output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]));
        folder.is_ok_and(|folder| PathBuf::from(folder.trim()).exists())
    };
    if !has_std() && output_of(Command::new("rustup").args(["target", "add", TARGET])).is_err() {
        let remedy = format!(
            "Rust has no standard library for Windows: run `rustup target add {TARGET}`, or install micromamba"
        );
        build.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        build.env("__CARGO_TESTS_ONLY_SRC_ROOT", std_source().context(remedy)?);
    }
    Ok(build)
}

/// The standard library's source from conda-forge, for where rustup can't add a target.
fn std_source() -> Result<PathBuf> {
    let version = output_of(Command::new("rustc").arg("--version"))?;
    let version = version.split(' ').nth(1).unwrap_or_default();
    let folder = workspace::cache().join(format!("rust-src-{version}"));
    let library = folder.join("lib/rustlib/src/rust/library");
    if !library.exists() {
        let create = ["create", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"];
        run(Command::new("micromamba")
            .args(create)
            .arg(folder)
            .arg(format!("rust-src={version}")))?;
    }
    Ok(library)
}

/// Makes the maps of the core's golden hashes with the Windows command line.
pub fn check_under_wine() -> Result<()> {
    apt::provide(&["wine"], &["wine", "wine64"])?;
    run(build("foothold-cli")?.arg("--release"))?;
    let folder = crate::project::scratch_folder("wine")?;
    let built = workspace::target().join(TARGET).join("release/foothold.exe");
    workspace::copy_file(&built, &folder.join("foothold.exe"))?;
    fs::write(folder.join("random.c"), include_str!("bcryptprimitives.c"))?;
    let compile = ["-shared", "random.c", "-o", "bcryptprimitives.dll", "-ladvapi32"];
    run(Command::new(COMPILER).current_dir(&folder).args(compile))?;

    let saved = |arguments: String| -> Result<Vec<u8>> {
        let mut wine = Command::new("wine");
        wine.env("WINEPREFIX", workspace::cache().join("wine")).env("WINEDEBUG", "-all");
        wine.current_dir(&folder).arg("foothold.exe").args(arguments.split(' '));
        output_of(wine.args(["--out", "map.json"]))?;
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
    report.conclude()
}

fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)
    })
}
