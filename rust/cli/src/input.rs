//! What several commands read and print.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use foothold_core::settings::PRESET_NAMES;
use foothold_core::{GenerationConfig, JumpProfile, fit_config};

/// The profile, and the config that goes with it: a preset's is fitted to it.
pub fn settings_for(name: &str) -> Result<(GenerationConfig, JumpProfile)> {
    let path = Path::new(name);
    let is_file = !PRESET_NAMES.contains(&name) && (path.exists() || path.extension().is_some());
    if is_file {
        return Ok((
            GenerationConfig::default(),
            JumpProfile::from_json(&read(path)?).context(name.to_owned())?,
        ));
    }
    let preset = JumpProfile::preset(name)?;
    Ok((fit_config(&GenerationConfig::default(), &preset)?, preset))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("can't read {}: check the path", path.display()))
}

pub fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("can't print the result"),
    }
}
