//! The systems that Foothold is built for, and the tools that each one needs.

use std::env::{self, consts};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::workspace::{self, cargo, output_of};
use crate::{apt, tools};

pub const MINGW: &str = "x86_64-w64-mingw32-gcc";
/// Zig links for other systems without their SDKs.
const ZIG: [&str; 2] = ["cargo-zigbuild==0.22.1", "ziglang==0.15.2"];
/// The oldest glibc that Godot's own builds run on.
const GLIBC: &str = "2.28";
/// A side module for Godot's web templates, which are built without exceptions.
const WEB_FLAGS: &str = "-Clink-args=-sSIDE_MODULE=2 -Zlink-native-libraries=no -Zdefault-visibility=hidden \
    -Cllvm-args=-enable-emscripten-cxx-exceptions=0 -Zemscripten-wasm-eh=false -Cpanic=abort";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum System {
    Linux,
    LinuxArm64,
    Windows,
    WindowsArm64,
    MacosIntel,
    MacosArm64,
    Web,
    Android,
    Ios,
}

impl System {
    pub const HOST: Self = {
        let [intel, arm] = if cfg!(windows) {
            [Self::Windows, Self::WindowsArm64]
        } else if cfg!(target_os = "macos") {
            [Self::MacosIntel, Self::MacosArm64]
        } else {
            [Self::Linux, Self::LinuxArm64]
        };
        if cfg!(target_arch = "aarch64") { arm } else { intel }
    };
    /// Godot's default export for macOS is for both processors, and gets no library if one is missing.
    pub const MACOS: [Self; 2] = [Self::MacosIntel, Self::MacosArm64];

    /// Godot's names for the system and its processor.
    pub fn tags(self) -> [&'static str; 2] {
        match self {
            Self::Linux => ["linux", "x86_64"],
            Self::LinuxArm64 => ["linux", "arm64"],
            Self::Windows => ["windows", "x86_64"],
            Self::WindowsArm64 => ["windows", "arm64"],
            Self::MacosIntel => ["macos", "x86_64"],
            Self::MacosArm64 => ["macos", "arm64"],
            Self::Web => ["web", "wasm32"],
            Self::Android => ["android", "arm64"],
            Self::Ios => ["ios", "arm64"],
        }
    }

    /// Only a desktop gets a library for the editor, and the command line.
    pub fn is_a_desktop(self) -> bool {
        !matches!(self, Self::Web | Self::Android | Self::Ios)
    }

    /// What comes before and after the name of a library.
    pub fn library_affixes(self) -> [&'static str; 2] {
        match self {
            Self::Linux | Self::LinuxArm64 | Self::Android => ["lib", ".so"],
            Self::Windows | Self::WindowsArm64 => ["", ".dll"],
            Self::MacosIntel | Self::MacosArm64 | Self::Ios => ["lib", ".dylib"],
            Self::Web => ["", ".wasm"],
        }
    }

    fn target(self) -> &'static str {
        match self {
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::LinuxArm64 => "aarch64-unknown-linux-gnu",
            Self::Windows if cfg!(windows) => "x86_64-pc-windows-msvc",
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::WindowsArm64 => "aarch64-pc-windows-msvc",
            Self::MacosIntel => "x86_64-apple-darwin",
            Self::MacosArm64 => "aarch64-apple-darwin",
            Self::Web => "wasm32-unknown-emscripten",
            Self::Android => "aarch64-linux-android",
            Self::Ios => "aarch64-apple-ios",
        }
    }

    /// The folder in which cargo puts `debug` and `release`.
    pub fn output_folder(self) -> PathBuf {
        workspace::target().join(if self == Self::HOST { "" } else { self.target() })
    }

    /// Builds the command line, and gives its file.
    pub fn build_command_line(self) -> Result<PathBuf> {
        // With the binding among the packages, the core is the one that was compiled for the libraries.
        let packages = ["--package=foothold-cli", "--package=foothold-godot", "--bin=foothold"];
        workspace::run(self.cargo_build()?.arg("--release").args(packages))?;
        let name = if self.tags()[0] == "windows" { "foothold.exe" } else { "foothold" };
        Ok(self.output_folder().join("release").join(name))
    }

    /// A `cargo build` for this system, with its linker and its standard library installed.
    pub fn cargo_build(self) -> Result<Command> {
        if self == Self::HOST {
            return Ok(cargo("build --locked"));
        }
        let target = self.target();
        let is_foreign = self.tags()[0] != consts::OS;
        let zig_target = match self {
            Self::Linux | Self::LinuxArm64 => Some(format!("{target}.{GLIBC}")),
            Self::MacosIntel | Self::MacosArm64 if is_foreign => Some(target.into()),
            _ => None,
        };
        let mut build = match &zig_target {
            Some(target) => cargo(&format!("zigbuild --locked --target {target}")),
            None => cargo(&format!("build --locked --target {target}")),
        };
        match self {
            _ if zig_target.is_some() => tools::put_on_path(&mut build, tools::from_pypi(&ZIG)?)?,
            Self::Windows if is_foreign => apt::provide(&[MINGW], &["gcc-mingw-w64-x86-64"])?,
            Self::Android => _ = build.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", ndk()?),
            Self::Web => tools::add_emscripten(&mut build)?,
            _ => {}
        }
        if self == Self::Web {
            // The standard library that rustup offers is built with exceptions.
            build.env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", WEB_FLAGS);
            build_std(build.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]))?;
        } else if !provide_std(target) {
            build_std(build.arg("-Zbuild-std")).with_context(|| {
                format!("Rust has no standard library for {target}: run `rustup target add {target}`, or install micromamba")
            })?;
        }
        Ok(build)
    }
}

/// The Android NDK's linker, for the oldest Android that Godot 4.3 exports to.
fn ndk() -> Result<PathBuf> {
    let home = env::var_os("ANDROID_NDK_HOME")
        .context("Android needs its NDK: install that, and set $ANDROID_NDK_HOME to its folder")?;
    let host = format!("{}-x86_64", consts::OS.replace("macos", "darwin"));
    let programs = PathBuf::from(home).join("toolchains/llvm/prebuilt").join(host).join("bin");
    Ok(programs.join("aarch64-linux-android21-clang"))
}

/// Whether the target has a standard library, after asking rustup for one if it had none.
fn provide_std(target: &str) -> bool {
    let folder =
        output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]));
    folder.is_ok_and(|folder| PathBuf::from(folder.trim()).exists())
        || output_of(Command::new("rustup").args(["target", "add", target])).is_ok()
}

/// Lets cargo compile the standard library, from conda-forge's copy of its source.
fn build_std(build: &mut Command) -> Result<()> {
    let version = output_of(Command::new("rustc").arg("--version"))?;
    let version = version.split(' ').nth(1).unwrap_or_default();
    let prefix = tools::from_conda_forge(&format!("rust-src={version}"), &["--no-deps"])?;
    let library = prefix.join("lib/rustlib/src/rust/library");
    // Rust 1.95 has a typo here, which only a build for the web without exceptions meets.
    let file = library.join("panic_unwind/src/lib.rs");
    let (text, typo) = (fs::read_to_string(&file)?, ", lang_items)]");
    if text.contains(typo) {
        // The file is a hard link into micromamba's own cache, which has to stay as it is.
        fs::remove_file(&file)?;
        fs::write(&file, text.replace(typo, ", feature(lang_items))]"))?;
    }
    build.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    Ok(())
}
