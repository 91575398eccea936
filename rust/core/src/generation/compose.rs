//! Strings beats together into a stage of the exact length.
//!
//! What has a fixed place cuts the stage into stretches, and those are cut into chapters. Each chapter's
//! ideas are planned first. They are then drawn and proven from left to right, with open ground between them.

use std::ops::Range;

use super::beats::{BEATS, CLIFF, FALLBACK, REST, Role};
use super::filler::{Filler, TYPICAL_WIDTH};
use super::layout::{Layout, Placed, Zone};
use super::plan::{self, Draft, Idea, Planner, Source};
use super::site::Site;
use super::sketch::Sketch;
use super::{Attempt, Brief, arena, ceiling, endless, hills, spawns, undercut};
use crate::blueprint::Step;
use crate::dice::{Dice, Stream};
use crate::settings::Style;

/// The least level ground between a start or goal and the next beat.
const PAD: i32 = 3;
/// The most columns that are planned together.
pub(super) const CHAPTER_TILES: i32 = 300;
/// How often a chapter of a long stage is drawn at most.
const CHAPTER_DRAFTS: i32 = 8;
/// Otherwise the kinds that leave the most room for enemies would win, whatever their weights.
const ATTEMPTS_WITH_SAME_KINDS: u32 = 6;
/// How often a beat is sketched for one place.
const TRIES: i32 = 5;
/// A piece that is drawn by its weight never takes a stage farther than this from the start's height, in tiles.
const FARTHEST_HEIGHT: i32 = 100;

/// The columns between the start's level ground and the goal's.
pub(super) fn course(Brief { config, reach, .. }: &Brief) -> Range<i32> {
    let length = config.length_tiles as i32;
    let pad = PAD.max(reach.footing - 1) + 1;
    let start = (config.start_margin_tiles as i32 + pad).min(length);
    let before_goal = if config.include_boss_room { pad.max(arena::TILES) } else { pad };
    start..(length - config.goal_margin_tiles as i32 - before_goal).max(start)
}

pub(super) fn lay_out(brief: &Brief, attempt: Attempt, kept: &[Placed]) -> Layout {
    let (config, course) = (&brief.config, course(brief));
    let (name, zone) = if config.include_boss_room {
        ("boss_room", Zone::Challenge)
    } else {
        ("goal", Zone::Open)
    };
    let ends = [
        Placed::new("start", None, 0, Sketch::level(course.start), Zone::Open),
        Placed::new(
            name,
            None,
            course.end,
            Sketch::level(config.length_tiles as i32 - course.end),
            zone,
        ),
    ];
    let hills = hills::heights(brief, attempt);
    let mut composer = Composer {
        brief,
        attempt,
        dice: attempt.dice(Stream::SetPieces),
        kinds: Dice::new(attempt.seed, Stream::Kinds, attempt.number / ATTEMPTS_WITH_SAME_KINDS),
        filler: Filler {
            brief,
            dice: attempt.dice(Stream::Fillers),
            ease: attempt.ease(),
            hills: &hills,
            owed: 0.0,
        },
        layout: Layout::default(),
        altitude: 0,
        is_known: vec![false; BEATS.len()],
    };
    for beat in with_fixed_pieces(brief, kept, ends) {
        composer.fill(beat.x, beat.zone == Zone::Kept);
        composer.push(beat);
    }
    Layout { outline: outline(brief, attempt), ..composer.layout }
}

fn outline(brief: &Brief, attempt: Attempt) -> Vec<i32> {
    let (dice, length) =
        (&mut Dice::new(attempt.seed, Stream::Outline, 0), brief.config.length_tiles as usize);
    match brief.config.style {
        Style::Cavern => ceiling::lifts(dice).take(length).collect(),
        Style::Sky => undercut::bulges(dice).take(length).collect(),
        _ => Vec::new(),
    }
}

/// All that has a fixed place, in order. What is kept may hold the ends and the pieces already.
pub(super) fn with_fixed_pieces(brief: &Brief, kept: &[Placed], ends: [Placed; 2]) -> Vec<Placed> {
    let pieces = brief.pieces.iter().filter_map(|piece| Some(piece.placed(brief, piece.place?)));
    let is_free = |beat: &Placed| kept.iter().all(|run| run.end() <= beat.x || beat.end() <= run.x);
    let mut fixed: Vec<Placed> =
        ends.into_iter().chain(pieces).filter(is_free).chain(kept.iter().cloned()).collect();
    fixed.sort_by_key(|beat| (beat.x, beat.end()));
    fixed
}

struct Composer<'a> {
    brief: &'a Brief,
    attempt: Attempt,
    dice: Dice,
    kinds: Dice,
    filler: Filler<'a>,
    layout: Layout,
    /// The ground's height at the end of the layout.
    altitude: i32,
    /// For each of [`BEATS`], whether the player has met it.
    is_known: Vec<bool>,
}

impl Composer<'_> {
    fn push(&mut self, beat: Placed) {
        self.altitude += beat.sketch.exit_height();
        for (kind, is_known) in BEATS.iter().zip(&mut self.is_known) {
            *is_known |= beat.spans.iter().any(|span| span.name == kind.name);
        }
        if beat.sketch.width() > 0 {
            self.layout.beats.push(beat);
        }
    }

    /// Composes up to a column. What is kept may end in the middle of a floor, so it gets level ground beside it.
    fn fill(&mut self, end: i32, ends_at_kept: bool) {
        let lip = self.brief.reach.lip + 2 * self.attempt.failures();
        let level_until = |composer: &mut Self, until: i32| {
            let x = composer.layout.end();
            composer.push(Placed::new(
                REST.name,
                None,
                x,
                Sketch::level(until.min(end) - x),
                Zone::Open,
            ));
        };
        if self.layout.beats.last().is_some_and(|beat| beat.zone == Zone::Kept) {
            level_until(self, self.layout.end() + lip);
        }
        let (first, last) = (self.layout.end(), if ends_at_kept { end - lip } else { end });
        // Ground that has to get to a height is planned in one go.
        let most = if self.brief.rails.is_some() { end.max(1) } else { CHAPTER_TILES };
        let chapters = (last - first + most - 1) / most;
        (1..=chapters)
            .for_each(|chapter| self.chapter(first + (last - first) * chapter / chapters));
        level_until(self, end);
    }

    /// A chapter with too few floors for enemies is drawn again with more open ground.
    fn chapter(&mut self, end: i32) {
        let (beats, width) = (self.layout.beats.len(), end - self.layout.end());
        let before =
            (self.altitude, self.is_known.clone(), self.filler.hills, self.layout.falls_short);
        // A choosy attempt makes an exact count of its own.
        let drafts = if self.attempt.is_choosy(self.brief) { 1 } else { CHAPTER_DRAFTS };
        for draft in 1..=drafts {
            self.draft_chapter(
                end,
                self.attempt.thinning(self.brief) + 0.05 * f64::from(draft - 1),
            );
            if draft == drafts || spawns::seems_roomy(&self.layout.beats[beats..], width) {
                return;
            }
            self.layout.beats.truncate(beats);
            (self.altitude, self.is_known, self.filler.hills, self.layout.falls_short) =
                before.clone();
        }
    }

    fn draft_chapter(&mut self, end: i32, thinning: f64) {
        let (brief, first) = (self.brief, self.layout.end());
        let width = end - first;
        let tiles = (i64::from(width) * brief.config.length_tiles
            / course(brief).len().max(1) as i64) as i32;
        let planner = Planner {
            brief,
            dice: &mut self.dice,
            kinds: &mut self.kinds,
            ease: self.attempt.ease(),
            x: first + width / 2,
            is_known: self.is_known.clone(),
        };
        let ideas = planner.plan(width, tiles, thinning);

        self.layout.falls_short |= plan::lacks_dues(brief, &ideas, width, tiles);

        let mut planned: i32 = ideas.iter().map(|idea| idea.width).sum();
        for (idea, spaces) in ideas.iter().zip((1..=ideas.len() as i32).rev()) {
            // The open ground is shared out among the spaces that are left, of which the last runs up to the end.
            let open = end - self.layout.end() - planned;
            let due = self.layout.end()
                + (f64::from(open) * (0.6 + 0.6 * self.dice.share()) / f64::from(spaces + 1))
                    as i32;
            while self.layout.end() + TYPICAL_WIDTH / 3 < due {
                self.open_ground((due + TYPICAL_WIDTH * 2 / 3).min(end - planned), end - planned);
            }
            planned -= idea.width;
            let is_whole = self.idea(idea, end - planned);
            self.layout.falls_short |= idea.is_due && !is_whole;
        }
        while self.layout.end() < end {
            self.open_ground(end, end);
        }
    }

    /// Adds a beat that ends by the column `end`. With no more ideas, the open ground would end at `open_end`.
    fn open_ground(&mut self, end: i32, open_end: i32) {
        let x = self.layout.end();
        let mut beat = self.filler.beat(x, end - x);
        if let Some(rails) =
            self.brief.rails.as_ref().filter(|_| !self.admits(&beat.sketch, open_end - x))
        {
            let ramp = rails.ramp(&self.brief.reach, self.altitude, open_end - x);
            beat = Placed::new(FALLBACK, None, x, ramp, Zone::Open);
        }
        self.push(beat);
    }

    /// Whether a sketch can come next in an endless run, where there are `room` columns for it and the open ground.
    fn admits(&self, sketch: &Sketch, room: i32) -> bool {
        let (reach, x) = (&self.brief.reach, self.layout.end());
        self.brief.rails.as_ref().is_none_or(|rails| {
            rails.admit(reach, sketch, self.altitude, room - sketch.width())
                && rails
                    .seams(x, x + sketch.width())
                    .all(|seam| endless::splits(reach, sketch, seam - x))
        })
    }

    /// Tells whether all of it was drawn before the column `end`.
    fn idea(&mut self, idea: &Idea, end: i32) -> bool {
        let brief = self.brief;
        let kind = match idea.source {
            Source::Beat(kind) => kind,
            Source::Piece(index) => {
                let piece = brief.pieces[index].placed(brief, self.layout.end());
                let fits = (self.altitude + piece.sketch.exit_height()).abs() <= FARTHEST_HEIGHT
                    && self.admits(&piece.sketch, end - self.layout.end());
                return fits && {
                    self.push(piece);
                    true
                };
            }
        };
        let is_phrase = BEATS[kind].role == Role::Phrase;
        let mut planned = idea.width;
        let mut drawn = 0;
        for draft in &idea.drafts {
            planned -= draft.width;
            if is_phrase && draft.step != Step::Introduce && !self.is_known[kind] {
                break;
            }
            let x = self.layout.end();
            let Some(sketch) = self.draw(kind, idea, draft, end - planned - x, drawn > 0) else {
                continue;
            };
            let zone = match (BEATS[kind].role, draft.step) {
                (Role::Landmark(zone), _) => zone,
                (_, Step::Introduce) => Zone::Calm,
                _ => Zone::Challenge,
            };
            self.push(Placed::new(
                BEATS[kind].name,
                is_phrase.then_some(draft.step),
                x,
                sketch,
                zone,
            ));
            drawn += 1;
        }
        let rests = BEATS
            .iter()
            .zip(&brief.weights)
            .any(|(beat, weight)| beat.name == REST.name && *weight > 0.0);
        if is_phrase && drawn > 0 && rests {
            self.push(Placed::new(
                REST.name,
                None,
                self.layout.end(),
                Sketch::level(planned),
                Zone::Haven,
            ));
        }
        drawn == idea.drafts.len()
    }

    fn draw(
        &mut self,
        kind: usize,
        idea: &Idea,
        draft: &Draft,
        room: i32,
        follows: bool,
    ) -> Option<Sketch> {
        let (brief, x) = (self.brief, self.layout.end());
        let band = (2 * brief.reach.unjumpable()).clamp(12, 20);
        let is_first_cliff = BEATS[kind].name == CLIFF && !self.is_known[kind];
        let climbs =
            is_first_cliff || self.dice.chance(0.6 - f64::from(self.altitude) / f64::from(band));
        let strays = |rise: i32| (self.altitude + rise - band / 4).abs();
        let (mut dice, mut is_cramped, mut tried) = (draft.dice.clone(), idea.is_cramped, 0);
        while tried < TRIES {
            let site = Site::at(brief, &mut dice, x + draft.width / 2, self.attempt.ease(), room);
            let heading = if climbs { 1 } else { -1 };
            let mut sketch = BEATS[kind].sketch(
                &mut Site { step: draft.step, tried, is_cramped, heading, ..site },
                idea.is_due,
            )?;
            let rise = sketch.exit_height();
            let is_off_the_rails = |sketch: &Sketch| {
                brief.rails.as_ref().is_some_and(|rails| {
                    !rails.admit(&brief.reach, sketch, self.altitude, room - draft.width)
                })
            };
            if (strays(rise) > band + band / 4 && strays(-rise) < strays(rise))
                || is_off_the_rails(&sketch)
            {
                sketch = sketch.reversed();
            }
            let placed = if follows {
                plan::linked(brief, draft.step, is_cramped, sketch.clone())
            } else {
                sketch.clone()
            };
            // So eased, it has no longest jump.
            self.layout.falls_short |=
                idea.is_due && draft.step == Step::Twist && tried == Site::TRIES_WITH_PEAK;
            if placed.width() > room && !is_cramped {
                is_cramped = true;
            } else if placed.width() <= room
                && brief.reach.holds(&sketch)
                && self.admits(&placed, room)
            {
                let before = self.layout.beats.last().filter(|_| follows);
                return Some(match before {
                    Some(before) => placed.roofed_back_to(&before.sketch),
                    None => placed,
                });
            } else {
                tried += 1;
            }
        }
        None
    }
}
