//! Says which of the terrain that was asked for a finished stage lacks.

use crate::blueprint::BeatSpan;
use crate::generation::beats::BEATS;
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::layout::{StageLayout, compose, dues};
use crate::generation::sketch::Zone;
use crate::released::GenerationConfig;
use crate::warning::Warning;

pub(crate) fn missing_terrain(layout: &StageLayout, spec: &StageSpec) -> Option<Warning> {
    crowded_out(layout, spec).or_else(|| missing_beats(layout, spec))
}

/// A warning if the least platform width is why the stage lacks cliffs or platforms.
fn crowded_out(layout: &StageLayout, spec: &StageSpec) -> Option<Warning> {
    let StageSpec { config, ranges, .. } = spec;
    let width = ranges.width[0];
    if i64::from(width) <= GenerationConfig::default().max_platform_width_tiles {
        return None;
    }
    let lacks_cliffs = dues::cliffs_for(spec, compose::tiles_with_ideas(spec)) > 0
        && !layout.spans().iter().any(is_a_cliff);
    let lacks_platforms = config.platform_density > 0.0
        && layout
            .beats
            .iter()
            .all(|beat| beat.zone != Zone::Open || beat.sketch.platforms.is_empty());
    let lacking = match (lacks_cliffs, lacks_platforms) {
        (true, true) => "cliffs and platforms",
        (true, false) => "cliffs",
        (false, true) => "platforms",
        (false, false) => return None,
    };
    Some(Warning::PlatformsTooWide { width, lacking })
}

/// A quarter of the pits may be missing, since their number is only planned.
fn missing_beats(layout: &StageLayout, spec: &StageSpec) -> Option<Warning> {
    let pits: i32 = layout.beats.iter().map(|beat| beat.sketch.pits()).sum();
    let is_short = spec.is_short();
    let tiles = compose::tiles_with_ideas(spec);
    if !layout.falls_short {
        None
    } else if pits < (dues::pits_for(spec, tiles) * 3 + 3) / 4 {
        // A longer stage only helps while one pit more or less decides.
        Some(Warning::FewPits { is_short: is_short && dues::pits_for(spec, tiles) <= 2 })
    } else if dues::cliffs_for(spec, tiles) > 0 && !layout.spans().iter().any(is_a_cliff) {
        Some(Warning::NoCliff { is_short })
    } else {
        None
    }
}

fn is_a_cliff(span: &BeatSpan) -> bool {
    BEATS.iter().any(|beat| {
        beat.name == span.name && (beat.needs.contains(&Need::Cliffs) || beat.has_a_lift())
    })
}
