//! The small ideas that a stage is composed of. To add one, write its file and list it in `BEATS`.

use super::Brief;
use super::sketch::Sketch;
use crate::dice::Dice;
use crate::settings::GenerationConfig;

mod cliff;
mod gap;
mod hills;
mod platforms;
mod rest;
mod stairs;

pub(super) use cliff::CLIFF_EVERY;

pub(super) const BEATS: &[Beat] =
    &[gap::BEAT, cliff::BEAT, hills::BEAT, rest::BEAT, platforms::BEAT, stairs::BEAT];

/// The name of bare rolling ground, which fits anywhere.
pub(super) const FALLBACK: &str = hills::BEAT.name;

pub(super) struct Beat {
    pub name: &'static str,
    pub role: Role,
    /// Sketches one of its kind. A sketch that is wider than the site's room is dropped.
    pub draw: fn(&mut Site) -> Option<Sketch>,
}

pub(super) enum Role {
    /// An obstacle that a stage has a set number of. It begins and ends with level ground.
    SetPiece { count: fn(&GenerationConfig) -> i32 },
    /// Ground that can be crossed without its platforms, picked by weight.
    Open { has_platforms: bool, weight: f64 },
}

/// What a beat is drawn from.
pub(super) struct Site<'a> {
    pub brief: &'a Brief,
    pub dice: &'a mut Dice,
    /// 1 at first, and less each time that the whole stage has to be laid out again.
    pub ease: f64,
    /// The columns that are left.
    pub room: i32,
    /// For a set piece, how many of its kind come before it.
    pub ordinal: i32,
    /// The hills' heights, from the column before this beat on.
    pub hills: &'a [i32],
}

impl Site<'_> {
    /// The next columns of the hills.
    pub fn rolling(&self, width: i32) -> Sketch {
        let ground = (0..width).map(|x| Some(self.hill_height(x))).collect();
        Sketch { ground, rolled: width as usize, ..Sketch::default() }
    }

    /// The highest ground under some columns of [`rolling`](Self::rolling).
    pub fn highest_ground(&self, x: i32, width: i32) -> i32 {
        (x..x + width).map(|x| self.hill_height(x)).max().unwrap_or(0)
    }

    /// The greatest share of the safe reach that this stage asks for. It is all of it from difficulty 0.5 on.
    pub fn top_effort(&self) -> f64 {
        (0.5 + self.brief.config.difficulty).min(1.0) * self.ease
    }

    /// A number from `easiest` to `hardest`, in either order, that leans with the difficulty.
    pub fn ask(&mut self, easiest: i32, hardest: i32) -> i32 {
        let lean = self.brief.config.difficulty * self.ease - 0.5;
        let steps = (hardest - easiest).abs();
        let taken = (((self.dice.share() + lean) * f64::from(steps + 1)) as i32).clamp(0, steps);
        easiest + taken * (hardest - easiest).signum()
    }

    /// The bare columns before and after a beat's platforms, which keep the least gap to the next beat's.
    pub fn margins(&self) -> [i32; 2] {
        let least = self.brief.ranges.gap[0];
        [least / 2, least - least / 2]
    }

    fn hill_height(&self, x: i32) -> i32 {
        self.hills[(x as usize + 1).min(self.hills.len() - 1)] - self.hills[0]
    }
}
