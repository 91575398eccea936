//! `foothold generate`.

use anyhow::Result;
use foothold_core::Generator;
use foothold_core::picture::Picture;

use crate::input::{Settings, stage};
use crate::output::{Forms, Output};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub fn run(options: &Options) -> Result<()> {
    let (config, profile) = options.settings.read()?;
    let map = stage(&Generator::default(), &config, &profile, options.output.seed())?;
    let forms = Forms {
        text: &|| map.level().to_text(),
        json: &|| map.to_json(),
        picture: &|| Picture::of(&map),
    };
    options.output.deliver(&forms, map.seed, &map.warnings)
}
