//! Reads the libraries for macOS, to check what can be checked without a Mac.

use std::fs;

use anyhow::{Result, ensure};
use object::read::macho::MachOFile64;
use object::{Architecture, Endianness, Object, ObjectKind, macho};

use crate::project::Library;
use crate::report::Report;
use crate::system::System;

/// The manifest's entry symbol, with the underscore that Mach-O puts before each name.
const ENTRY: &[u8] = b"_foothold_library_init";

pub fn check() -> Result<Report> {
    let mut report = Report::default();
    for system in System::MACOS {
        for library in [true, false].map(|for_editor| Library::released(system, for_editor)) {
            report.check(&library.file_name(), is_loadable(&fs::read(library.build()?)?, system));
        }
    }
    Ok(report)
}

fn is_loadable(bytes: &[u8], system: System) -> Result<()> {
    let file = MachOFile64::<Endianness>::parse(bytes)?;
    let is_for_arm = system == System::MacosArm64;
    let processor = if is_for_arm { Architecture::Aarch64 } else { Architecture::X86_64 };
    ensure!(file.architecture() == processor, "it is for {:?}", file.architecture());
    ensure!(file.kind() == ObjectKind::Dynamic, "it is no dynamic library");
    ensure!(file.exports()?.iter().any(|symbol| symbol.name() == ENTRY), "it has no entry symbol");
    let mut is_signed = false;
    for command in file.macho_load_commands()? {
        let command = command?;
        is_signed |= command.cmd() == macho::LC_CODE_SIGNATURE;
        if let Some(needed) = command.dylib()? {
            let path = String::from_utf8_lossy(command.string(file.endian(), needed.dylib.name)?);
            let is_part_of_macos = path.starts_with("/usr/lib/") || path.starts_with("/System/");
            ensure!(is_part_of_macos, "it needs {path}, which is no part of macOS");
        }
    }
    ensure!(is_signed || !is_for_arm, "it has no signature, so macOS on arm64 refuses it");
    Ok(())
}
