//! The beats of a stage in their places, and the cells that they make.

use std::collections::BTreeSet;

use super::beats::{CLIFF, FALLBACK};
use super::cutout::Things;
use super::sketch::{Frame, Sketch};
use super::{Brief, ceiling, plan, undercut};
use crate::blueprint::{BeatSpan, Step};
use crate::grid::{Cell, Grid};
use crate::level::Level;
use crate::settings::{GenerationConfig, Style};

/// So that a camera has room for a whole screen. A wide view gets more, for a window of 4 by 3.
const MIN_ROWS: i32 = 24;

/// What may be put on a beat afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    /// Anything.
    Open,
    /// Enemies before anywhere else, and no obstacles.
    Lair,
    /// Enemies on its wide floors only.
    Challenge,
    /// Nothing that hurts.
    Calm,
    /// Nothing that hurts, and a checkpoint before anywhere else.
    Haven,
    /// Nothing: a designer drew it or locked it.
    Kept,
}

impl Zone {
    pub fn takes_enemies(self) -> bool {
        matches!(self, Self::Open | Self::Lair | Self::Challenge)
    }
}

#[derive(Clone)]
pub(super) struct Placed {
    /// The beats that it stands for. There is one, unless it is a run of locked sections.
    pub spans: Vec<BeatSpan>,
    pub x: i32,
    pub sketch: Sketch,
    pub zone: Zone,
    pub things: Things,
}

impl Placed {
    pub fn new(name: &str, step: Option<Step>, x: i32, sketch: Sketch, zone: Zone) -> Self {
        let spans = vec![BeatSpan { name: name.to_owned(), step, x, width: sketch.width() }];
        Self { spans, x, sketch, zone, things: Things::default() }
    }

    pub fn end(&self) -> i32 {
        self.spans.last().map_or(self.x, |span| span.x + span.width)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    pub beats: Vec<Placed>,
    /// Whether a pit or a cliff that the densities ask for is missing.
    pub falls_short: bool,
    /// How many beats were levelled, or storeys became ladders, since they did not hold.
    pub made_plain: usize,
    /// For each column, the roll that shapes a cavern's ceiling or the underside of floating land.
    pub outline: Vec<i32>,
}

impl Layout {
    /// The cells with what is kept, and the places that deserve a prize.
    pub fn to_level(&self, brief: &Brief) -> (Level, Vec<Cell>) {
        let config = &brief.config;
        let (mut whole, mut bases) = (Sketch::default(), Vec::new());
        for beat in &self.beats {
            bases.push(whole.exit_height());
            whole.append(&beat.sketch);
        }
        let (width, exit_height) = (whole.width(), whole.exit_height());
        let rewards = Sketch { rewards: std::mem::take(&mut whole.rewards), ..Sketch::default() };
        let (grid, zero_row) = paint(whole, brief, &self.outline);
        let start = Cell::new(config.start_margin_tiles as i32, zero_row - 1);
        let goal =
            Cell::new(width - 1 - config.goal_margin_tiles as i32, zero_row - exit_height - 1);
        let mut level = Level::new(grid, start, goal);
        for (beat, base) in self.beats.iter().zip(bases) {
            beat.things.put(&mut level, Cell::new(beat.x, zero_row - base));
        }
        (level, rewards.reward_cells(zero_row).collect())
    }

    pub fn spans(&self) -> Vec<BeatSpan> {
        self.beats.iter().flat_map(|beat| beat.spans.clone()).collect()
    }

    /// A warning if the least platform width is why the stage lacks cliffs or platforms.
    pub fn crowded_out(&self, brief: &Brief) -> Option<String> {
        let Brief { config, ranges, .. } = brief;
        let lacks_cliffs = plan::cliffs_for(brief, config.length_tiles as i32) > 0
            && self.spans().iter().all(|beat| beat.name != CLIFF);
        let lacks_platforms = config.platform_density > 0.0
            && self
                .beats
                .iter()
                .all(|beat| beat.zone != Zone::Open || beat.sketch.platforms.is_empty());
        let lacking = match (lacks_cliffs, lacks_platforms) {
            (true, true) => "cliffs and platforms",
            (true, false) => "cliffs",
            (false, true) => "platforms",
            (false, false) => return None,
        };
        (i64::from(ranges.width[0]) > GenerationConfig::default().max_platform_width_tiles).then(|| {
            format!("platforms at least {} wide leave no room for {lacking}: lower min_platform_width_tiles", ranges.width[0])
        })
    }

    /// Takes the platforms off the open beat at or next to each column. False if there were none.
    pub fn clear_platforms_near(&mut self, columns: &[i32]) -> bool {
        let has_spare_platforms =
            |beat: &Placed| beat.zone == Zone::Open && !beat.sketch.platforms.is_empty();
        self.replace_near(columns, has_spare_platforms, |sketch| Sketch {
            platforms: Vec::new(),
            ..sketch.clone()
        }) > 0
    }

    /// Levels the set piece at or next to each column, or if there is none, the hills. False if all is level there.
    pub fn level_near(&mut self, columns: &[i32]) -> bool {
        let is_uneven = |beat: &Placed| {
            beat.zone != Zone::Kept && beat.sketch != Sketch::level(beat.sketch.width())
        };
        let is_set_piece = |beat: &Placed| beat.zone != Zone::Open && is_uneven(beat);
        let level = |sketch: &Sketch| Sketch::level(sketch.width());
        let count = match self.replace_near(columns, is_set_piece, level) {
            0 => self.replace_near(columns, is_uneven, level),
            count => count,
        };
        self.made_plain += count;
        count > 0
    }

    /// Tells how many beats it replaced.
    fn replace_near(
        &mut self,
        columns: &[i32],
        suits: impl Fn(&Placed) -> bool,
        plainer: impl Fn(&Sketch) -> Sketch,
    ) -> usize {
        let culprit = |x: &i32| {
            let at = self.beats.partition_point(|beat| beat.x <= *x).saturating_sub(1);
            [at, at + 1, at.saturating_sub(1)]
                .into_iter()
                .find(|index| self.beats.get(*index).is_some_and(&suits))
        };
        let culprits: BTreeSet<usize> = columns.iter().filter_map(culprit).collect();
        for index in &culprits {
            let beat = &mut self.beats[*index];
            *beat = Placed::new(FALLBACK, None, beat.x, plainer(&beat.sketch), Zone::Open);
        }
        culprits.len()
    }

    pub fn end(&self) -> i32 {
        self.beats.last().map_or(0, Placed::end)
    }
}

/// The cells of a stage or a stretch of one, and the row of a surface at height 0.
pub(super) fn paint(mut whole: Sketch, brief: &Brief, outline: &[i32]) -> (Grid, i32) {
    let Brief { config, reach, .. } = brief;
    let has_ceiling = config.style == Style::Cavern;
    if has_ceiling {
        whole = ceiling::cover(whole, reach, outline);
    }
    let sky = reach.sky();
    let below = if config.style == Style::Sky { undercut::EXTRA_ROWS } else { 0 };
    let min_rows =
        MIN_ROWS.max(config.view_size_tiles[1].max(config.view_size_tiles[0] * 3 / 4) as i32);
    match &brief.rails {
        Some(rails) => {
            (whole.paint_rows(rails.rows, rails.zero_row(), has_ceiling), rails.zero_row())
        }
        None => whole.paint(Frame { sky, below, min_rows, has_ceiling }),
    }
}
