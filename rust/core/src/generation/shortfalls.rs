//! Says in what a finished map is less than what was asked for.

use super::beats::{BEATS, Need};
use super::layout::Layout;
use super::{Attempt, Brief, plan};
use crate::settings::{JumpProfile, Style};

/// A map is as it was asked for while no more than one in so many of its parts had to be made plain.
const STAGE_TOLERANCE: usize = 10;
const TOWER_TOLERANCE: usize = 2;

/// The remedy for a character that the beats do not suit.
pub(crate) fn easier_jump(profile: &JumpProfile) -> &'static str {
    if profile.jump_cut >= 1.0 {
        "give the jump a jump_cut below 1 and more acceleration"
    } else {
        "lower run_speed, which shortens jumps and run-ups"
    }
}

pub(super) fn warnings(layout: &Layout, brief: &Brief, attempt: Attempt) -> Vec<String> {
    let missing = || layout.crowded_out(brief).or_else(|| missing_beats(layout, brief));
    let missing = (brief.config.style != Style::Tower && brief.rails.is_none()).then(missing);
    missing.flatten().into_iter().chain(simplifications(layout, brief, attempt)).collect()
}

/// A quarter of the pits may be missing, since their number is only planned.
fn missing_beats(layout: &Layout, brief: &Brief) -> Option<String> {
    let length = brief.config.length_tiles as i32;
    let pits: i32 = layout.beats.iter().map(|beat| beat.sketch.pits()).sum();
    let has_cliffs = layout.spans().iter().any(|span| {
        BEATS.iter().any(|beat| beat.name == span.name && beat.needs.contains(&Need::Cliffs))
    });
    let (lacks, density) = if pits < (plan::pits_for(brief, length) * 3 + 3) / 4 {
        ("fewer pits than", "pit_density")
    } else if !has_cliffs && plan::cliffs_for(brief, length) > 0 {
        ("no cliff, which", "cliff_density")
    } else {
        return None;
    };
    let longer = if brief.is_short() { "raise length_tiles, or " } else { "" };
    layout.falls_short.then(|| {
        format!(
            "the map has {lacks} {density} asks for, since this jump's beats do not fit: {longer}lower {density}"
        )
    })
}

fn simplifications(layout: &Layout, brief: &Brief, attempt: Attempt) -> Option<String> {
    let (config, parts, plain) = (&brief.config, layout.beats.len(), layout.made_plain);
    let is_a_tower = config.style == Style::Tower;
    let mut lacks = Vec::new();
    if attempt.ease() < 1.0 {
        lacks.push(format!("its difficulty is {:.0}% of the setting", attempt.ease() * 100.0));
    }
    if attempt.thinning(brief) >= 1.0 {
        lacks.push("it is only open ground".into());
    }
    if !attempt.has_obstacles() && config.gimmick_density > 0.0 && !is_a_tower {
        lacks.push("it has no spikes or gimmicks on its open ground".into());
    }
    if is_a_tower && plain * TOWER_TOLERANCE > parts {
        lacks.push("most of its storeys are plain ladders".into());
    } else if !is_a_tower && plain * STAGE_TOLERANCE > parts {
        lacks.push(format!("{plain} of its {parts} beats are levelled"));
    }
    let remedy = easier_jump(&brief.reach.character.profile);
    (!lacks.is_empty()).then(|| {
        format!(
            "the map is less than what was asked, since no fuller one held ({}): {remedy}",
            lacks.join("; ")
        )
    })
}
