//! Strings beats together into a stage of the exact length.
//!
//! What has a fixed place cuts the stage into stretches, and those are cut into chapters. Each chapter's
//! ideas are planned first. They are then drawn and proven from left to right, with open ground between them.

use std::collections::VecDeque;
use std::ops::Range;

use super::casting::Casting;
use super::enemy_room::FROM_START_AND_GOAL;
use super::filler::{Filler, TYPICAL_WIDTH};
use super::ideas::{BeatDraft, Idea, IdeaPlanner, IdeaSource};
use super::{GroundBounds, StageLayout, arena, ceiling, enemy_room, hills, ideas, undercut};
use crate::blueprint::Step;
use crate::dice::{Dice, Stream};
use crate::generation::attempt::Attempt;
use crate::generation::beats;
use crate::generation::beats::{BEATS, BeatContext, BeatRole, CLIFF, FALLBACK, REST};
use crate::generation::encounters::Staged;
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::{PlacedBeat, Sketch, Zone};
use crate::work::pause;

/// The least level ground between a start or goal and the next beat.
const PAD: i32 = 3;
/// How often a chapter of a long stage is drawn at most.
const CHAPTER_DRAFTS: i32 = 8;
/// So many attempts in a row keep the same kinds of beat. If each chose anew, the kinds that leave the most room
/// for enemies would be kept most often, whatever their weights.
const ATTEMPTS_WITH_SAME_KINDS: u32 = 6;
/// For so many attempts a stage is laid out again if the idea of a skill, a ladder or a spring did not hold. Later ones have fewer and fewer ideas.
const ATTEMPTS_FOR_SKILLS: u32 = 16;
/// The same for a stage in which an encounter has found no place.
const ATTEMPTS_FOR_ENCOUNTERS: u32 = 3;
/// How often a beat is sketched for one place.
const TRIES: i32 = 5;
/// A piece that is drawn by its weight never takes a stage farther than this from the start's height, in tiles.
const FARTHEST_HEIGHT: i32 = 100;

/// The columns between the start's level ground and the goal's.
pub(crate) fn course(StageSpec { config, reach, .. }: &StageSpec) -> Range<i32> {
    let length = config.length_tiles as i32;
    let pad = PAD.max(reach.footing - 1) + 1;
    let start = (config.start_margin_tiles as i32 + pad).min(length);
    let before_goal = if config.include_boss_room { pad.max(arena::TILES) } else { pad };
    start..(length - config.goal_margin_tiles as i32 - before_goal).max(start)
}

/// The length for which the densities of pits and cliffs count. The boss's room is not a part of it.
pub(crate) fn tiles_with_ideas(spec: &StageSpec) -> i32 {
    spec.length() - if spec.config.include_boss_room { arena::TILES } else { 0 }
}

pub(crate) async fn lay_out(
    spec: &StageSpec,
    bounds: &dyn GroundBounds,
    attempt: Attempt,
    kept: &[PlacedBeat],
) -> StageLayout {
    let config = &spec.config;
    let course = course(spec);
    let floor = Sketch::level(spec.length() - course.end);
    let last = if config.include_boss_room {
        let margin = config.goal_margin_tiles as i32;
        let site = arena::Site { goal: floor.width() - 1 - margin, margin, highest: i32::MAX };
        let room = arena::furnished(floor, site, spec, attempt);
        PlacedBeat::new(arena::NAME, None, course.end, room, Zone::Challenge)
    } else {
        PlacedBeat::new("goal", None, course.end, floor, Zone::Open)
    };
    let ends = [PlacedBeat::new("start", None, 0, Sketch::level(course.start), Zone::Open), last];
    let hills = hills::heights(spec, attempt);
    let mut composer = Composer {
        spec,
        bounds,
        attempt,
        dice: attempt.dice(Stream::SetPieces),
        kinds: Dice::new(attempt.seed, Stream::Kinds, attempt.number / ATTEMPTS_WITH_SAME_KINDS),
        filler: Filler {
            spec,
            dice: attempt.dice(Stream::Fillers),
            ease: attempt.ease(),
            hills: &hills,
            owed: 0.0,
        },
        layout: StageLayout::default(),
        altitude: 0,
        is_known: vec![false; BEATS.len()],
        is_met: vec![false; spec.stock.enemies.len()],
        encounters: VecDeque::new(),
    };
    for beat in with_fixed_pieces(spec, kept, ends) {
        composer.fill(beat.x, beat.zone == Zone::Kept).await;
        composer.push(beat);
    }
    StageLayout { outline: outline(spec, attempt), ..composer.layout }
}

fn outline(spec: &StageSpec, attempt: Attempt) -> Vec<i32> {
    let dice = &mut Dice::new(attempt.seed, Stream::Outline, 0);
    let length = spec.config.length_tiles as usize;
    if spec.config.style.has_ceiling {
        ceiling::lifts(dice).take(length).collect()
    } else if spec.config.style.floats {
        undercut::bulges(dice).take(length).collect()
    } else {
        Vec::new()
    }
}

/// The beats that have a fixed place, in order. An end or a piece is left out if a locked section covers its place.
pub(crate) fn with_fixed_pieces(
    spec: &StageSpec,
    kept: &[PlacedBeat],
    ends: [PlacedBeat; 2],
) -> Vec<PlacedBeat> {
    let pieces = spec.pieces.iter().filter_map(|piece| Some(piece.placed(piece.place?)));
    let is_free =
        |beat: &PlacedBeat| kept.iter().all(|run| run.end() <= beat.x || beat.end() <= run.x);
    let mut fixed: Vec<PlacedBeat> =
        ends.into_iter().chain(pieces).filter(is_free).chain(kept.iter().cloned()).collect();
    fixed.sort_by_key(|beat| (beat.x, beat.end()));
    fixed
}

struct Composer<'a> {
    spec: &'a StageSpec,
    bounds: &'a dyn GroundBounds,
    attempt: Attempt,
    dice: Dice,
    kinds: Dice,
    filler: Filler<'a>,
    layout: StageLayout,
    /// The ground's height at the end of the layout.
    altitude: i32,
    /// For each of [`BEATS`], whether the player has met it.
    is_known: Vec<bool>,
    /// For each of the stock's enemies, whether the player has met it alone.
    is_met: Vec<bool>,
    /// Those of the present chapter that have no place yet.
    encounters: VecDeque<Staged>,
}

impl Composer<'_> {
    fn push(&mut self, beat: PlacedBeat) {
        self.altitude += beat.sketch.exit_height();
        for span in &beat.spans {
            if let Some(kind) = BEATS.iter().position(|kind| kind.name == span.name) {
                self.is_known[kind] = true;
            }
        }
        if beat.sketch.width() > 0 {
            self.layout.beats.push(beat);
        }
    }

    /// Composes up to a column. A locked section may end in the middle of a floor, so it gets level ground beside it.
    async fn fill(&mut self, end: i32, ends_at_kept: bool) {
        let lip = self.spec.reach.lip + 2 * self.attempt.failures();
        let level_until = |composer: &mut Self, until: i32| {
            let x = composer.layout.end();
            composer.push(PlacedBeat::new(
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
        let first = self.layout.end();
        let last = if ends_at_kept { end - lip } else { end };
        let most = self.bounds.planned_together();
        let chapters = (last - first + most - 1) / most;
        for chapter in 1..=chapters {
            pause().await;
            self.chapter(first + (last - first) * chapter / chapters);
        }
        level_until(self, end);
    }

    /// A chapter with too few floors for enemies is drawn again with more open ground.
    fn chapter(&mut self, end: i32) {
        let beats = self.layout.beats.len();
        let width = end - self.layout.end();
        let altitude = self.altitude;
        let is_known = self.is_known.clone();
        let is_met = self.is_met.clone();
        let hills = self.filler.hills;
        let falls_short = self.layout.falls_short;
        // A choosy attempt counts the room exactly once its cells are painted, and needs no estimate.
        let drafts = if self.attempt.is_choosy || self.spec.config.encounter_density > 0.0 {
            1
        } else {
            CHAPTER_DRAFTS
        };
        for draft in 1..=drafts {
            self.draft_chapter(end, self.attempt.thinning + 0.05 * f64::from(draft - 1));
            if draft == drafts || enemy_room::seems_roomy(&self.layout.beats[beats..], width) {
                return;
            }
            self.layout.beats.truncate(beats);
            self.altitude = altitude;
            self.is_known.clone_from(&is_known);
            self.is_met.clone_from(&is_met);
            self.filler.hills = hills;
            self.layout.falls_short = falls_short;
        }
    }

    fn draft_chapter(&mut self, end: i32, thinning: f64) {
        let spec = self.spec;
        let first = self.layout.end();
        let width = end - first;
        let tiles = (i64::from(width) * i64::from(tiles_with_ideas(spec))
            / course(spec).len().max(1) as i64) as i32;
        // What is due in the whole stage is shared out among its chapters by their widths.
        let course = course(spec);
        let in_this_chapter = |count: i64| {
            let before = |x: i32| {
                (count as f64 * f64::from(x - course.start) / course.len().max(1) as f64).round()
            };
            (before(end) - before(first)) as i32
        };
        let casting = Casting::new(spec, &mut self.dice, self.attempt.ease(), self.is_met.clone());
        let points =
            if spec.config.encounter_density > 0.0 { spec.config.spawn_count() } else { 0 };
        self.encounters = casting.cast(in_this_chapter(points), [first, end]).into();
        let (cast, beats) = (self.encounters.len(), self.layout.beats.len());
        let planner = IdeaPlanner {
            encounters: self.encounters.make_contiguous(),
            timed: in_this_chapter(spec.config.timed_count().into()),
            spec,
            dice: &mut self.dice,
            kinds: &mut self.kinds,
            ease: self.attempt.ease(),
            x: first + width / 2,
            is_known: self.is_known.clone(),
        };
        let ideas = planner.plan(width, tiles, thinning);

        self.layout.falls_short |= ideas::lacks_dues(spec, &ideas, width, tiles);

        let mut planned: i32 = ideas.iter().map(|idea| idea.width).sum();
        for (idea, spaces) in ideas.iter().zip((1..=ideas.len() as i32).rev()) {
            // The open ground that is left is shared out among the spaces before each idea and the one after the last.
            let open = end - self.layout.end() - planned;
            let due = self.layout.end()
                + (f64::from(open) * (0.6 + 0.6 * self.dice.share()) / f64::from(spaces + 1))
                    as i32;
            while self.layout.end() + TYPICAL_WIDTH / 3 < due {
                self.open_ground((due + TYPICAL_WIDTH * 2 / 3).min(end - planned), end - planned);
            }
            planned -= idea.width;
            let is_whole = self.idea(idea, end - planned);
            let insists_on_it = (idea.shows_a_skill || idea.shows_a_lift)
                && self.attempt.number < ATTEMPTS_FOR_SKILLS;
            self.layout.falls_short |= (idea.is_due || insists_on_it) && !is_whole;
            if let (true, IdeaSource::Beat(kind)) = (idea.shows_a_skill, idea.source) {
                self.layout.shown_skills = self.layout.shown_skills.with(BEATS[kind].skills());
            }
        }
        let placed = self.layout.beats[beats..]
            .iter()
            .filter(|beat| !beat.contents.lineups.is_empty())
            .count();
        self.layout.falls_short |= placed < cast && self.attempt.number < ATTEMPTS_FOR_ENCOUNTERS;
        while self.layout.end() < end {
            self.open_ground(end, end);
        }
    }

    /// Adds a beat that ends by the column `end`. With no more ideas, the open ground would end at `open_end`.
    fn open_ground(&mut self, end: i32, open_end: i32) {
        let x = self.layout.end();
        let mut beat = self.filler.beat(x, end - x);
        if !self.admits(&beat.sketch, open_end - x) {
            let ramp = self.bounds.safe_ground(&self.spec.reach, self.altitude, open_end - x);
            beat = PlacedBeat::new(FALLBACK, None, x, ramp, Zone::Open);
        }
        self.push(beat);
    }

    /// Whether a sketch can come next, where there are `room` columns for it and the open ground.
    fn admits(&self, sketch: &Sketch, room: i32) -> bool {
        let reach = &self.spec.reach;
        self.bounds.has_height_for(reach, sketch, self.altitude, room - sketch.width())
            && self.bounds.can_cut(reach, sketch, self.layout.end())
    }

    /// Tells whether all of it was drawn before the column `end`.
    fn idea(&mut self, idea: &Idea, end: i32) -> bool {
        let spec = self.spec;
        let kind = match idea.source {
            IdeaSource::Beat(kind) => kind,
            IdeaSource::Encounter => return self.encounter(end).is_some(),
            IdeaSource::Piece(index) => {
                let piece = spec.pieces[index].placed(self.layout.end());
                let fits = (self.altitude + piece.sketch.exit_height()).abs() <= FARTHEST_HEIGHT
                    && self.admits(&piece.sketch, end - self.layout.end());
                if fits {
                    self.push(piece);
                }
                return fits;
            }
        };
        let is_phrase = BEATS[kind].role == BeatRole::Phrase;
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
                (BeatRole::Landmark(zone), _) => zone,
                (_, Step::Introduce) => Zone::Calm,
                _ => Zone::Challenge,
            };
            self.push(PlacedBeat::new(
                BEATS[kind].name,
                is_phrase.then_some(draft.step),
                x,
                sketch,
                zone,
            ));
            drawn += 1;
        }
        if is_phrase && drawn > 0 && beats::weight_of(REST.name, spec) > 0.0 {
            self.push(PlacedBeat::new(
                REST.name,
                None,
                self.layout.end(),
                Sketch::level(planned),
                Zone::Haven,
            ));
        }
        drawn == idea.drafts.len()
    }

    /// Adds the next encounter before the column `end`, after as much level ground as keeps it from other spawn points and from seams.
    fn encounter(&mut self, end: i32) -> Option<()> {
        let config = &self.spec.config;
        let staged = self.encounters.pop_front()?;
        let x = self.layout.end();
        let spawns = self
            .layout
            .beats
            .iter()
            .rev()
            .flat_map(|beat| beat.contents.spawns.iter().map(|spawn| beat.x + spawn.cell.x));
        let after_the_last =
            spawns.take(1).map(|last| last + config.min_spawn_spacing_tiles as i32);
        let earliest = after_the_last
            .fold(config.start_margin_tiles as i32 + FROM_START_AND_GOAL + 1, i32::max);
        let mut lead = (earliest - x - staged.column()).max(0);
        let width = staged.sketch.width();
        let seams = self.bounds.seams();
        if let Some(seam) =
            seams.iter().find(|seam| (x + lead - 1..=x + lead + width).contains(*seam))
        {
            lead = seam + 2 - x;
        }
        let beat = staged.placed(x, lead);
        let latest = course(self.spec).end + PAD - FROM_START_AND_GOAL;
        let may_come = staged.is_a_first_meeting() || self.is_met[staged.kind];
        let fits = beat.end() <= end
            && x + lead + staged.column() <= latest
            && self.admits(&beat.sketch, end - x);
        (may_come && fits).then(|| {
            self.is_met[staged.kind] = true;
            self.push(beat);
        })
    }

    fn draw(
        &mut self,
        kind: usize,
        idea: &Idea,
        draft: &BeatDraft,
        room: i32,
        follows: bool,
    ) -> Option<Sketch> {
        let spec = self.spec;
        let x = self.layout.end();
        let band = (2 * spec.reach.unjumpable()).clamp(12, 20);
        let is_first_cliff = BEATS[kind].name == CLIFF && !self.is_known[kind];
        let climbs =
            is_first_cliff || self.dice.chance(0.6 - f64::from(self.altitude) / f64::from(band));
        let strays = |rise: i32| (self.altitude + rise - band / 4).abs();
        let mut dice = draft.dice.clone();
        let mut is_cramped = idea.is_cramped;
        let mut tried = 0;
        while tried < TRIES {
            let context =
                BeatContext::at(spec, &mut dice, x + draft.width / 2, self.attempt.ease(), room);
            let heading = if climbs { 1 } else { -1 };
            let mut sketch = BEATS[kind].sketch(
                &mut BeatContext { step: draft.step, tried, is_cramped, heading, ..context },
                idea.is_due,
            )?;
            let rise = sketch.exit_height();
            if (strays(rise) > band + band / 4 && strays(-rise) < strays(rise))
                || !self.bounds.has_height_for(
                    &spec.reach,
                    &sketch,
                    self.altitude,
                    room - draft.width,
                )
            {
                sketch = sketch.reversed();
            }
            let linked =
                follows.then(|| ideas::linked(spec, draft.step, is_cramped, sketch.clone()));
            let placed = linked.as_ref().unwrap_or(&sketch);
            // From this try on a twist loses its longest jump, which the stage was counting on.
            self.layout.falls_short |=
                idea.is_due && draft.step == Step::Twist && tried == BeatContext::TRIES_WITH_PEAK;
            if placed.width() > room && !is_cramped {
                is_cramped = true;
            } else if placed.width() <= room
                && BEATS[kind].is_sound(&sketch, draft.step, tried, spec)
                && self.admits(placed, room)
            {
                let placed = linked.unwrap_or(sketch);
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
