//! Cuts a stage into sections, which are calm at its ends and busy between.

use std::ops::Range;

use crate::blueprint::{BeatSpan, Section, SectionKind};
use crate::released::GenerationConfig;

const SECTION_TILES: i32 = 20;

/// The part that a place has in the pacing, and the share of its open ground that gets platforms.
pub(crate) fn pace_at(config: &GenerationConfig, x: i32) -> (SectionKind, f64) {
    let length = config.length_tiles as i32;
    let end = length / section_count(length);
    let (kind, scale) = match x {
        _ if x < end => (SectionKind::Intro, 600.0),
        _ if x >= length - end => (SectionKind::RunUp, 800.0),
        _ => (SectionKind::Middle, 1200.0),
    };
    (kind, ((config.platform_density * scale).round() / 1000.0).min(1.0))
}

fn section_count(length: i32) -> i32 {
    ((length + SECTION_TILES / 2) / SECTION_TILES).max(3)
}

/// Groups whole beats into sections. Each of `kept` stays as it is, and no section ends within one of the `unbroken` runs of columns.
pub(crate) fn sections(
    config: &GenerationConfig,
    beats: &[BeatSpan],
    kept: &[Section],
    unbroken: &[Range<i32>],
) -> Vec<Section> {
    let length = config.length_tiles as i32;
    let count = section_count(config.length_tiles as i32);
    let nearest_border = |index: i32| {
        let wish = (i64::from(length) * i64::from(index) / i64::from(count)) as i32;
        let beat = &beats[beats.partition_point(|beat| beat.x <= wish) - 1];
        if 2 * (wish - beat.x) <= beat.width { beat.x } else { beat.x + beat.width }
    };
    let is_clear = |x: &i32| {
        let near =
            kept.partition_point(|section| section.x + section.width + SECTION_TILES / 2 <= *x);
        let run = unbroken.get(unbroken.partition_point(|run| run.end <= *x));
        kept.get(near).is_none_or(|section| *x <= section.x - SECTION_TILES / 2)
            && run.is_none_or(|run| *x <= run.start)
    };
    let of_kept = kept.iter().flat_map(|section| [section.x, section.x + section.width]);
    let mut borders: Vec<i32> =
        (1..count).map(nearest_border).filter(is_clear).chain(of_kept).chain([0, length]).collect();
    borders.sort_unstable();
    borders.dedup();
    let section = |pair: &[i32]| {
        let typical = if pair[0] == 0 {
            0
        } else if pair[1] == length {
            length
        } else {
            length / 2
        };
        let (kind, platform_density) = pace_at(config, typical);
        Section { kind, x: pair[0], width: pair[1] - pair[0], platform_density }
    };
    borders.windows(2).map(section).collect()
}
