//! The flags and the last steps that the commands which make a map share.

use std::path::PathBuf;

use anyhow::{Result, bail};
use foothold_core::picture::Picture;
use foothold_core::random_seed;

use crate::input::{print, write};

#[derive(clap::Args)]
pub struct Output {
    /// From 0 to 2147483647; -1 picks a new one and names it
    #[arg(long, default_value_t = -1)]
    seed: i64,
    /// Write a .txt, .json or .png file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// A map's forms, each made only if it is asked for.
pub struct Forms<'a> {
    pub text: &'a dyn Fn() -> String,
    pub json: &'a dyn Fn() -> String,
    pub picture: &'a dyn Fn() -> Picture,
}

impl Output {
    pub fn seed(&self) -> i64 {
        if self.seed == -1 { random_seed() } else { self.seed }
    }

    pub fn deliver(&self, forms: &Forms, seed: u32, warnings: &[String]) -> Result<()> {
        if let Some(path) = &self.out {
            let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("txt") => (forms.text)().into_bytes(),
                Some("json") => (forms.json)().into_bytes(),
                Some("png") => (forms.picture)().to_png(),
                _ => bail!(
                    "--out ({}) has no known format: end it in .txt, .json or .png",
                    path.display()
                ),
            };
            write(path, &bytes)?;
        } else {
            print(&(forms.text)())?;
        }
        if self.seed == -1 {
            eprintln!("seed {seed}");
        }
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(())
    }
}
