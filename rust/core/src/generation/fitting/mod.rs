//! The first step: what the character can do in whole cells, and the settings fitted to that.

pub(crate) mod headroom;
mod lifts;
mod ranges;
mod reach;
mod skills;
mod slopes;
mod spec;

pub(crate) use lifts::{FARTHEST_SPRING, Lifts};
pub(crate) use ranges::{Ranges, fitted};
pub(crate) use reach::{Reach, spare_seconds};
pub(crate) use skills::SkillReach;
pub(crate) use slopes::Slopes;
pub(crate) use spec::{
    CHAPTER_TILES, Need, PLANNED_SPAWN_DENSITY, SPAWN_FROM_DANGER, StageSpec, Supplies,
};
