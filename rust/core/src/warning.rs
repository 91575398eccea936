//! The ways in which a map can be less than what was asked for. Every message names its remedy.

use std::fmt;

use crate::findings::{Fault, Finding};
use crate::released::JumpProfile;
use crate::terrain::Cell;
use crate::text::TextError;

/// A wish that could not be met in full.
#[derive(Clone, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Warning {
    #[error(
        "{end}_platform_{measure}_tiles ({wanted}) is more than this jump safely makes, so {used} is used: lower it, or strengthen the jump"
    )]
    RangeNarrowed { end: &'static str, measure: &'static str, wanted: i64, used: i32 },
    #[error(
        "the jump clears no pit that the body can fall into, so there are none: raise run_speed or view_size_tiles, or set pit_density to 0"
    )]
    NoPits,
    #[error(
        "slope_density is above 0, and the catalog has no whole ramp, so there are no slopes: add slope tiles of 45° or of 1 in 2, or set slope_density to 0"
    )]
    NoRampTiles,
    #[error(
        "floor_max_angle ({floor_max_angle}) is too low to walk up any ramp that there is, so there are no slopes: raise it to 27 for ramps of 1 in 2 or to 45 for all, or set slope_density to 0"
    )]
    RampsTooSteep { floor_max_angle: f64 },
    #[error(
        "this body can't be sure to get up a ramp and down again, so there are no slopes: raise acceleration and floor_snap_length, or set slope_density to 0"
    )]
    RampsUnproven,
    #[error(
        "timed_density is above 0, and no timed beat suits this catalog, style and jump, so there is none: switch on the catalog's ferry, crumbling_platform, pulsing_spikes, fire_jet or crusher, or set timed_density to 0"
    )]
    NoTimedBeats,
    #[error(
        "a locked section can only be passed by way of the section next to it, so that was kept too: lock both, or unlock it"
    )]
    NeighboursKept,
    #[error(
        "{name} ({width:.2} by {height:.2} tiles) is too large to jump over, so it is left out: use a smaller one, or strengthen the jump"
    )]
    TooLargeToJump { name: String, width: f64, height: f64 },
    #[error(
        "{name} ({width:.2} by {height:.2} tiles) is too large to jump over, and no platforms above it fit, so it is left out: keep it within 9 by 11 tiles, switch on the catalog's platform slot, and make a tower taller"
    )]
    BossTooLarge { name: String, width: f64, height: f64 },
    #[error(
        "include_boss_room is on, and the catalog has no boss, so there is no fight: add one, or switch on its boss slot to get Foothold's"
    )]
    NoBoss,
    #[error("the piece {name:?} is left out: {fault}")]
    PieceLeftOut { name: String, fault: PieceFault },
    #[error(
        "the beat {name:?} is left out, since none of its drawings can be used. The first one: {fault}"
    )]
    BeatLeftOut { name: String, fault: PieceFault },
    #[error(
        "the piece {name:?} has a place, which a run can't give it, so its weight is used: set place_tiles to -1"
    )]
    PiecePlaceIgnored { name: String },
    #[error(
        "platforms at least {width} wide leave no room for {lacking}: lower min_platform_width_tiles"
    )]
    PlatformsTooWide { width: i32, lacking: &'static str },
    #[error("the map has fewer pits than pit_density asks for, since this jump's beats do not fit: {}lower pit_density", longer(*is_short))]
    FewPits { is_short: bool },
    #[error("the map has no cliff, which cliff_density asks for, since this jump's beats do not fit: {}lower cliff_density", longer(*is_short))]
    NoCliff { is_short: bool },
    #[error(
        "only {placed} of {wanted} spawn points fit: lower spawn_density or min_spawn_spacing_tiles, or raise length_tiles"
    )]
    FewSpawnPoints { placed: usize, wanted: usize },
    #[error(
        "the map is less than what was asked, since no fuller one held ({}): {advice}",
        listed(ways)
    )]
    Simplified { ways: Vec<Simplification>, advice: JumpAdvice },
    #[error("stage {index}: {warning}")]
    InStage { index: usize, warning: Box<Warning> },
    #[error("the layout {name} is left out: {fault}")]
    LayoutLeftOut { name: String, fault: Fault },
    #[error("only {made} of {setting} ({wanted}) fit: raise room_count")]
    FewSpecialRooms { setting: &'static str, made: i64, wanted: i64 },
    #[error("only {made} of locked_doors ({wanted}) fit: raise room_count, or lower loop_chance")]
    FewLockedDoors { made: i64, wanted: i64 },
    #[error("this body and jump need more room than room_size_tiles ({} by {}), so rooms are {} by {}: set it to that", wanted[0], wanted[1], used[0], used[1])]
    RoomsEnlarged { wanted: [i32; 2], used: [i32; 2] },
    #[error(
        "this jump can't be sure to get through a door in a ceiling and back, so all doors are in side walls: raise jump_speed, or {advice}"
    )]
    OnlySideDoors { advice: JumpAdvice },
    #[error(
        "{bare} of the {all} rooms are bare, since no fuller ones held: raise room_size_tiles, or {advice}"
    )]
    BareRooms { bare: usize, all: usize, advice: JumpAdvice },
    /// The map was saved by release 0.1.0, and holds only by that release's proof.
    #[error(
        "this saved map is proven only for some take-offs of each jump, so a player may have to try one again: generate it anew to have all of them proven"
    )]
    PartlyProven,
    /// One that was read from a file, which holds only the text.
    #[error("{0}")]
    Saved(String),
}

impl Warning {
    /// A name for its kind, and for the thing that it is about. It is the same whatever the seed and the counts are.
    pub fn id(&self) -> String {
        let kind: &str = self.into();
        match self {
            Self::RangeNarrowed { end, measure, .. } => format!("{kind}:{end}_{measure}"),
            Self::TooLargeToJump { name, .. }
            | Self::BossTooLarge { name, .. }
            | Self::PieceLeftOut { name, .. }
            | Self::PiecePlaceIgnored { name }
            | Self::LayoutLeftOut { name, .. }
            | Self::Saved(name) => format!("{kind}:{name}"),
            Self::FewSpecialRooms { setting, .. } => format!("{kind}:{setting}"),
            Self::InStage { warning, .. } => warning.id(),
            _ => kind.into(),
        }
    }

    /// The texts of some, as the released types hold them.
    pub(crate) fn texts(warnings: &[Self]) -> Vec<String> {
        warnings.iter().map(Self::to_string).collect()
    }

    /// Those of a saved map. Whether it `is_partly_proven` is found out anew each time that it is opened.
    pub(crate) fn reopened(saved: Vec<String>, is_partly_proven: bool) -> Vec<Self> {
        let outdated = Self::PartlyProven.to_string();
        let kept = saved.into_iter().filter(|text| *text != outdated).map(Self::Saved);
        kept.chain(is_partly_proven.then_some(Self::PartlyProven)).collect()
    }
}

fn longer(is_short: bool) -> &'static str {
    if is_short { "raise length_tiles, or " } else { "" }
}

fn listed(ways: &[Simplification]) -> String {
    ways.iter().map(Simplification::to_string).collect::<Vec<_>>().join("; ")
}

/// What was given up so that a map would hold.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Simplification {
    #[error("its difficulty is {:.0}% of the setting", share * 100.0)]
    Difficulty { share: f64 },
    #[error("it is only open ground")]
    OnlyOpenGround,
    #[error("it has no spikes or gimmicks on its open ground")]
    NoObstacles,
    #[error("{count} of its {all} beats are levelled")]
    BeatsLevelled { count: usize, all: usize },
    #[error("most of its storeys are plain stacks of platforms")]
    PlainStoreys,
}

/// The remedy for a character that the beats do not suit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum JumpAdvice {
    AllowShortJumps,
    RunSlower,
}

impl JumpAdvice {
    pub(crate) fn for_profile(profile: &JumpProfile) -> Self {
        if profile.jump_cut >= 1.0 { Self::AllowShortJumps } else { Self::RunSlower }
    }
}

impl fmt::Display for JumpAdvice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::AllowShortJumps => "give the jump a jump_cut below 1 and more acceleration",
            Self::RunSlower => "lower run_speed, which shortens jumps and run-ups",
        })
    }
}

/// Why a hand-made piece can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PieceFault {
    /// The host could not read it, and says why.
    #[error("{0}")]
    Unreadable(String),
    #[error(transparent)]
    Text(TextError),
    #[error(transparent)]
    Unchecked(crate::error::Error),
    #[error("it is {} by {} cells: keep it within {} by {}", size[0], size[1], largest[0], largest[1])]
    TooLarge { size: [i32; 2], largest: [i32; 2] },
    #[error("its exit is not right of its entry: swap them, or mirror the piece")]
    Backward,
    #[error("it has a boss: take out the B, and use include_boss_room")]
    HasBoss,
    #[error("it has one-way platforms, and the catalog has none: add one, or draw them solid")]
    NeedsPlatforms,
    #[error("it has hazards, and the catalog has no spikes: add some, or take them out")]
    NeedsSpikes,
    #[error(
        "it has a {symbol:?} in {cell}, and the catalog has nothing for that: add a tile for it, or take it out"
    )]
    NeedsKind { symbol: char, cell: Cell },
    #[error("there is no way on from {cell}: {reason}")]
    Unfinishable { cell: Cell, reason: String },
    #[error("{0}")]
    Breach(Finding),
    #[error(
        "it holds from its entry to its exit, but not from side to side: keep a level way open from its left side to the entry, and from the exit to its right side"
    )]
    ClosedAtTheSides,
    #[error("it is {width} tiles wide: in a tower, keep it within {widest}")]
    TooWideForATower { width: i32, widest: i32 },
    #[error(
        "it does not hold as a storey of a tower, where a ceiling covers it and its pits have a floor: ease its jumps"
    )]
    FailsAsAStorey,
    #[error("it needs {missing} more tiles than the stage has: raise length_tiles")]
    TooLong { missing: i32 },
    #[error("place_tiles ({place}) is too near an end of the stage: use {first} to {last}")]
    NearAnEnd { place: i64, first: i32, last: i32 },
    #[error("it would overlap {other:?}: move their place_tiles apart")]
    Overlaps { other: String },
    #[error(
        "with it, the pieces that have a place_tiles take the ground over {rows} rows: keep them within {most}, by letting some lead back"
    )]
    TooSteep { rows: i32, most: i32 },
}
