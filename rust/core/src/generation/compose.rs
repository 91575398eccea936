//! Strings beats together into a stage of the exact length.
//!
//! Set pieces are drawn first, so that their number holds. Open ground fills the columns between them.

use super::beats::{BEATS, Beat, CLIFF_EVERY, FALLBACK, Role, Site};
use super::sketch::Sketch;
use super::{Brief, arena, hills};
use crate::blueprint::{BeatSpan, Section, SectionKind};
use crate::dice::{Dice, Stream};
use crate::grid::Cell;
use crate::level::Level;
use crate::settings::GenerationConfig;

const SECTION_TILES: i32 = 20;
/// The least level ground between a start or goal and the next beat.
const PAD: i32 = 3;
/// The share of the columns between start and goal that set pieces may take.
const SET_PIECE_SHARE: f64 = 0.72;
/// The open ground that is kept for after the last set piece.
const RUN_UP_TILES: i32 = 13;
/// So that a camera has room for a whole screen.
const MIN_ROWS: i32 = 24;
/// About the width of a beat of open ground.
const TYPICAL_WIDTH: f64 = 10.0;

pub(super) struct Placed {
    name: &'static str,
    pub x: i32,
    pub sketch: Sketch,
    /// Whether the way to the goal leads over its platforms.
    pub is_set_piece: bool,
}

pub(super) struct Layout {
    pub beats: Vec<Placed>,
    pub sections: Vec<Section>,
}

pub(super) fn lay_out(brief: &Brief, seed: u32, attempt: u32) -> Layout {
    let Brief { config, reach, .. } = brief;
    let length = config.length_tiles as i32;
    let pad = PAD.max(reach.footing - 1) + 1;
    let start_width = (config.start_margin_tiles as i32 + pad).min(length);
    let before_goal = if config.include_boss_room { pad.max(arena::TILES) } else { pad };
    let goal_width = (config.goal_margin_tiles as i32 + before_goal).min(length - start_width);
    let between = length - start_width - goal_width;

    let hills = hills::heights(brief, seed, attempt);
    let mut dice = Dice::new(seed, Stream::SetPieces, attempt);
    let ease = 1.0 - f64::from(attempt) / 10.0;
    let set_pieces = draw_set_pieces(&mut Site {
        brief,
        dice: &mut dice,
        ease,
        room: between,
        ordinal: 0,
        hills: &hills,
    });
    let open = between - set_pieces.iter().map(|(_, sketch)| sketch.width()).sum::<i32>();
    let run_up = (open / 3).min(RUN_UP_TILES);
    let open = open - run_up;

    let mut layout =
        Layout { beats: Vec::new(), sections: sections(length, config.platform_density) };
    let mut filler = Filler {
        brief,
        dice: Dice::new(seed, Stream::Fillers, attempt),
        ease,
        hills: &hills,
        room: open,
        owed: 0.0,
    };
    layout.push("start", Sketch::default().floor(start_width, 0), false);
    let spaces = set_pieces.len() as f64;
    for ((name, sketch), index) in set_pieces.into_iter().zip(0..) {
        let due = f64::from(open) * (f64::from(index) + 0.6 + dice.share() * 0.5) / spaces;
        while filler.room > 0 && f64::from(open - filler.room) + TYPICAL_WIDTH / 4.0 < due {
            filler.add_beat(&mut layout);
        }
        layout.push(name, sketch, true);
    }
    filler.room += run_up;
    while filler.room > 0 {
        filler.add_beat(&mut layout);
    }
    let last = if config.include_boss_room { "arena" } else { "goal" };
    layout.push(last, Sketch::default().floor(goal_width, 0), config.include_boss_room);
    layout
}

/// The set pieces in their order on the stage.
fn draw_set_pieces(site: &mut Site) -> Vec<(&'static str, Sketch)> {
    let count_of = |beat: &Beat| match beat.role {
        Role::SetPiece { count } => count(&site.brief.config),
        Role::Open { .. } => 0,
    };
    let counts: Vec<i32> = BEATS.iter().map(count_of).collect();
    // Kinds take turns, so that each gets its part of a stage that is too short for all.
    let mut turns: Vec<(f64, usize)> = (0..BEATS.len())
        .flat_map(|kind| {
            let count = counts[kind];
            (0..count).map(move |n| (f64::from(n) / f64::from(count), kind))
        })
        .collect();
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));

    site.room = (f64::from(site.room) * SET_PIECE_SHARE) as i32;
    let mut drawn: Vec<Vec<Sketch>> = vec![Vec::new(); BEATS.len()];
    for (_, kind) in turns {
        site.ordinal = drawn[kind].len() as i32;
        if let Some(sketch) = (BEATS[kind].draw)(site).filter(|sketch| sketch.width() <= site.room)
        {
            site.room -= sketch.width();
            drawn[kind].push(sketch);
        }
    }

    // Each kind is spread evenly and keeps its order; jitter mixes the kinds.
    let mut placed = Vec::new();
    for (beat, sketches) in BEATS.iter().zip(drawn) {
        let count = sketches.len() as f64;
        for (sketch, index) in sketches.into_iter().zip(0..) {
            placed.push(((f64::from(index) + site.dice.share()) / count, beat.name, sketch));
        }
    }
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    placed.into_iter().map(|(_, name, sketch)| (name, sketch)).collect()
}

/// Draws the open ground, beat by beat.
struct Filler<'a> {
    brief: &'a Brief,
    dice: Dice,
    ease: f64,
    hills: &'a [i32],
    room: i32,
    /// The columns of platforms that the densities so far are short of.
    owed: f64,
}

impl Filler<'_> {
    fn add_beat(&mut self, layout: &mut Layout) {
        let density = layout.section_at(layout.width()).platform_density;
        let wants_platforms = density > 0.0
            && (density >= 1.0 || self.dice.chance(density + self.owed / TYPICAL_WIDTH));
        let weight = |beat: &Beat| match beat.role {
            Role::Open { has_platforms, weight } if has_platforms == wants_platforms => weight,
            _ => 0.0,
        };
        let mut weights: Vec<f64> = BEATS.iter().map(weight).collect();
        let mut site = Site {
            brief: self.brief,
            dice: &mut self.dice,
            ease: self.ease,
            room: self.room,
            ordinal: 0,
            hills: self.hills,
        };
        let (name, sketch) = loop {
            let Some(kind) = site.dice.weighted(&weights) else {
                break (FALLBACK, site.rolling(site.room.min(TYPICAL_WIDTH as i32)));
            };
            match (BEATS[kind].draw)(&mut site).filter(|sketch| sketch.width() <= site.room) {
                Some(sketch) => break (BEATS[kind].name, sketch),
                None => weights[kind] = 0.0,
            }
        };
        let share = if sketch.platforms.is_empty() { 0.0 } else { 1.0 };
        self.owed = (self.owed + (density - share) * f64::from(sketch.width()))
            .clamp(-TYPICAL_WIDTH, TYPICAL_WIDTH);
        self.room -= sketch.width();
        self.hills = &self.hills[sketch.rolled..];
        layout.push(name, sketch, false);
    }
}

fn sections(length: i32, platform_density: f64) -> Vec<Section> {
    let count = ((length + SECTION_TILES / 2) / SECTION_TILES).max(3);
    let section = |index: i32| {
        let (kind, scale) = match index {
            0 => (SectionKind::Intro, 600.0),
            _ if index == count - 1 => (SectionKind::RunUp, 800.0),
            _ => (SectionKind::Middle, 1200.0),
        };
        let x = length * index / count;
        let platform_density = ((platform_density * scale).round() / 1000.0).min(1.0);
        Section { kind, x, width: length * (index + 1) / count - x, platform_density }
    };
    (0..count).map(section).collect()
}

impl Layout {
    pub fn to_level(&self, brief: &Brief) -> Level {
        let mut whole = Sketch::default();
        self.beats.iter().for_each(|beat| whole.append(&beat.sketch));
        let (grid, zero_row) =
            whole.paint(brief.reach.unjumpable() + brief.reach.character.cells_tall(), MIN_ROWS);
        let start = Cell::new(brief.config.start_margin_tiles as i32, zero_row - 1);
        let goal = Cell::new(
            whole.width() - 1 - brief.config.goal_margin_tiles as i32,
            zero_row - whole.exit_height() - 1,
        );
        Level::new(grid, start, goal)
    }

    pub fn spans(&self) -> Vec<BeatSpan> {
        self.beats
            .iter()
            .map(|beat| BeatSpan {
                name: beat.name.to_owned(),
                x: beat.x,
                width: beat.sketch.width(),
            })
            .collect()
    }

    /// A warning, if the stage has no cliff or no platform because the narrowest platform was made too wide.
    pub fn crowded_out(&self, Brief { config, ranges, .. }: &Brief) -> Option<String> {
        let lacks_cliffs = config.count_for(config.cliff_density, CLIFF_EVERY) > 0
            && self.beats.iter().all(|beat| beat.name != "cliff");
        let lacks_platforms = config.platform_density > 0.0
            && self.beats.iter().all(|beat| beat.is_set_piece || beat.sketch.platforms.is_empty());
        let lacking = match (lacks_cliffs, lacks_platforms) {
            (true, true) => "cliffs and platforms",
            (true, false) => "cliffs",
            (false, true) => "platforms",
            (false, false) => return None,
        };
        (i64::from(ranges.width[0]) > GenerationConfig::default().max_platform_width_tiles).then(|| {
            format!("platforms at least {} wide leave no room for {lacking}: lower min_platform_width_tiles, or raise length_tiles", ranges.width[0])
        })
    }

    /// Takes the platforms off the open beat at or next to each column. False if there were none.
    pub fn clear_platforms_near(&mut self, columns: impl Iterator<Item = i32>) -> bool {
        let has_spare_platforms =
            |beat: &Placed| !beat.is_set_piece && !beat.sketch.platforms.is_empty();
        let culprit = |x: i32| {
            let at = self.beats.partition_point(|beat| beat.x <= x).saturating_sub(1);
            [at, at + 1, at.saturating_sub(1)]
                .into_iter()
                .find(|index| self.beats.get(*index).is_some_and(has_spare_platforms))
        };
        let culprits: Vec<usize> = columns.filter_map(culprit).collect();
        for index in &culprits {
            self.beats[*index].sketch.platforms.clear();
            self.beats[*index].name = FALLBACK;
        }
        !culprits.is_empty()
    }

    fn width(&self) -> i32 {
        self.beats.last().map_or(0, |beat| beat.x + beat.sketch.width())
    }

    fn section_at(&self, x: i32) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.x <= x).saturating_sub(1)]
    }

    fn push(&mut self, name: &'static str, sketch: Sketch, is_set_piece: bool) {
        if sketch.width() > 0 {
            self.beats.push(Placed { name, x: self.width(), sketch, is_set_piece });
        }
    }
}
