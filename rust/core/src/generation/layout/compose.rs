//! Strings beats together into a stage of the exact length.
//!
//! What has a fixed place cuts the stage into stretches, and those are cut into chapters. Each chapter's
//! beats are planned first. They are then drawn and proven from left to right, with open ground between them.

use std::collections::VecDeque;
use std::ops::Range;

use super::casting::Casting;
use super::filler::{Filler, TYPICAL_WIDTH};
use super::plan::{Duty, Lead, Plan, PlannedBeat, Planner, Source};
use super::relief::Relief;
use super::{GroundBounds, StageLayout, arena, ceiling, enemy_room, hills, undercut};
use crate::dice::{Dice, Stream};
use crate::generation::attempt::Attempt;
use crate::generation::beats::{BEATS, Beat, BeatRole, FALLBACK, Lacks, REST, weight_of};
use crate::generation::encounters::Staged;
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::{PlacedBeat, Sketch, Zone};
use crate::level::Spawn;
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
/// And for one that has no platform.
const ATTEMPTS_FOR_PLATFORMS: u32 = 4;
/// The most open ground between a climax and the end of its chapter.
const AFTERMATH: i32 = 6;
/// A winding route leaves one spawn point in so many columns to the halls of its keeps.
const KEEP_EVERY: i32 = 110;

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
        layout: StageLayout {
            name_of_level_ground: if weight_of(REST.name, spec) > 0.0 {
                REST.name
            } else {
                FALLBACK
            },
            ..StageLayout::default()
        },
        so_far: SoFar {
            altitude: 0,
            floorless: 0,
            patrol_floors: 0,
            is_known: vec![false; BEATS.len()],
            is_met: vec![false; spec.stock.enemies.len()],
        },
        encounters: VecDeque::new(),
        relief: Relief::new(spec, attempt.seed),
    };
    for beat in with_fixed_pieces(spec, kept, ends) {
        composer.fill(beat.x, beat.zone == Zone::Kept).await;
        composer.push(beat);
    }
    composer.layout.falls_short |=
        attempt.number < ATTEMPTS_FOR_PLATFORMS && lacks_platforms(&composer.layout, spec);
    StageLayout { outline: outline(spec, attempt), ..composer.layout }
}

/// Whether a stage has no platform though its open ground could have some. Encounters and timed beats may leave it none of that.
fn lacks_platforms(layout: &StageLayout, spec: &StageSpec) -> bool {
    let has_some = |(beat, weight): (&Beat, &f64)| {
        beat.role == BeatRole::Open && beat.needs.contains(&Need::Platforms) && *weight > 0.0
    };
    spec.config.platform_density > 0.0
        && !spec.has_tension()
        && BEATS.iter().zip(&spec.weights).any(has_some)
        && layout.beats.iter().all(|beat| beat.sketch.platforms.is_empty())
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

pub(super) struct Composer<'a> {
    pub spec: &'a StageSpec,
    pub bounds: &'a dyn GroundBounds,
    pub attempt: Attempt,
    pub dice: Dice,
    kinds: Dice,
    filler: Filler<'a>,
    pub layout: StageLayout,
    pub so_far: SoFar,
    pub relief: Relief,
    /// Those of the present chapter that have no place yet.
    pub encounters: VecDeque<Staged>,
}

/// What the layout has come to.
#[derive(Clone)]
pub(super) struct SoFar {
    /// The ground's height at its end.
    pub altitude: i32,
    /// The columns with no floor, and about the spawn points that there is room for.
    floorless: i32,
    patrol_floors: i32,
    /// For each of [`BEATS`], whether the player has met it.
    pub is_known: Vec<bool>,
    /// For each of the stock's enemies, whether the player has met it alone.
    pub is_met: Vec<bool>,
}

impl Composer<'_> {
    pub fn push(&mut self, beat: PlacedBeat) {
        let so_far = &mut self.so_far;
        so_far.altitude += beat.sketch.exit_height();
        so_far.floorless += beat.sketch.floorless_columns();
        so_far.patrol_floors += enemy_room::patrol_floors(&beat, self.spec);
        for span in &beat.spans {
            if let Some(kind) = BEATS.iter().position(|kind| kind.name == span.name) {
                so_far.is_known[kind] = true;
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
        let so_far = self.so_far.clone();
        // A trail may borrow its last column.
        let before = self.layout.beats.last().cloned();
        let roads = self.layout.roads.len();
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
            if draft == drafts
                || enemy_room::seems_roomy(&self.layout.beats[beats..], width, self.spec)
            {
                return;
            }
            self.layout.beats.truncate(beats.saturating_sub(1));
            self.layout.beats.extend(before.clone());
            self.layout.roads.truncate(roads);
            self.so_far.clone_from(&so_far);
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
        let casting = Casting::new(
            spec,
            &mut self.dice,
            self.attempt.ease(),
            &self.relief,
            self.so_far.is_met.clone(),
        );
        let points =
            if spec.config.encounter_density > 0.0 { spec.config.spawn_count() } else { 0 };
        let in_keeps = if spec.config.style.winds { width / KEEP_EVERY } else { 0 };
        self.encounters = casting.cast(in_this_chapter(points) - in_keeps, [first, end]).into();
        let (cast, beats) = (self.encounters.len(), self.layout.beats.len());
        let planner = Planner {
            encounters: self.encounters.make_contiguous(),
            timed: in_this_chapter(spec.config.timed_count().into()),
            spec,
            dice: &mut self.dice,
            kinds: &mut self.kinds,
            ease: self.attempt.ease(),
            x: first + width / 2,
            altitude: self.so_far.altitude,
            is_known: self.so_far.is_known.clone(),
            has_seams: !self.bounds.seams().is_empty(),
        };
        let Plan { beats: planned, falls_short } = planner.plan(width, tiles, thinning);
        self.layout.falls_short |= falls_short;
        self.follow(&planned, end);
        let placed = self.layout.beats[beats..]
            .iter()
            .filter(|beat| !beat.contents.lineups.is_empty())
            .count();
        self.layout.falls_short |= placed < cast && self.attempt.number < ATTEMPTS_FOR_ENCOUNTERS;
    }

    /// Adds the planned beats, with open ground between them, up to the column `end`.
    fn follow(&mut self, plan: &[PlannedBeat], end: i32) {
        let reach = &self.spec.reach;
        let rest = reach.footing - i32::from(self.spec.is_mostly_air());
        let width_of =
            |beat: &PlannedBeat| beat.size.width + if beat.lead == Lead::Rest { rest } else { 0 };
        // A beat after a hill has no level ground to share.
        let mut planned = plan.iter().map(width_of).sum::<i32>() + reach.lip - 1;
        let mut floorless: i32 = plan.iter().map(|beat| beat.size.floorless).sum();
        let mut spaces = plan.iter().filter(|beat| beat.lead != Lead::Joined).count() as i32;
        let has_a_climax = plan
            .iter()
            .rfind(|beat| beat.lead != Lead::Joined)
            .is_some_and(|beat| beat.lead == Lead::Rest);
        // Ground that has to meet the next chapter needs room to get to its height.
        let is_free = self.bounds.seams().is_empty();
        let aftermath = (has_a_climax && is_free).then(|| self.dice.between(0, AFTERMATH));
        spaces += i32::from(aftermath.is_none());
        for beat in plan {
            if beat.lead != Lead::Joined {
                // The open ground that is left is shared out among the spaces between the beats.
                let open = end - self.layout.end() - planned - aftermath.unwrap_or(0);
                let share = if spaces > 1 {
                    (0.6 + 0.8 * self.dice.share()) / f64::from(spaces)
                } else {
                    1.0
                };
                let mut columns = (f64::from(open) * share) as i32;
                // Slivers of it would hold neither a gap nor a patrol, so some spaces get a whole beat and the others none.
                if spaces > 1 && columns < TYPICAL_WIDTH {
                    let gets_one = self.dice.chance(f64::from(columns) / f64::from(TYPICAL_WIDTH));
                    columns = if gets_one { open.min(TYPICAL_WIDTH) } else { 0 };
                }
                let due = self.layout.end() + columns;
                let ahead = Ahead { end, open_end: end - planned, floorless };
                while self.layout.end() + reach.footing <= due {
                    self.open_ground((due + TYPICAL_WIDTH / 2).min(ahead.open_end), ahead);
                }
                spaces -= 1;
            }
            planned -= width_of(beat);
            floorless -= beat.size.floorless;
            if beat.lead == Lead::Rest {
                self.rest(rest.min(end - planned - self.layout.end() - beat.size.width));
            }
            let is_there = self.place(beat, (end - planned + reach.lip - 1).min(end));
            let insists_on_it = match beat.duty {
                Duty::None => false,
                Duty::Pit | Duty::Height => true,
                Duty::Skill | Duty::Lift => self.attempt.number < ATTEMPTS_FOR_SKILLS,
            };
            self.layout.falls_short |= (insists_on_it || beat.form.has_peak) && !is_there;
            if let (Duty::Skill, Source::Beat(kind)) = (beat.duty, beat.source) {
                self.layout.shown_skills = self.layout.shown_skills.with(BEATS[kind].skills());
            }
        }
        while self.layout.end() < end {
            self.open_ground(end, Ahead { end, open_end: end, floorless: 0 });
        }
    }

    /// Adds level ground for a checkpoint.
    fn rest(&mut self, width: i32) {
        let name = self.layout.name_of_level_ground;
        self.push(PlacedBeat::new(
            name,
            None,
            self.layout.end(),
            Sketch::level(width),
            Zone::Haven,
        ));
    }

    /// Adds a beat that ends by the column `end`.
    fn open_ground(&mut self, end: i32, ahead: Ahead) {
        let spec = self.spec;
        let x = self.layout.end();
        let heading = self.heading();
        let lacks = self.lacks(ahead);
        let mut beat = self.filler.beat(x, end - x, heading, lacks);
        if beat.sketch.ground.first() == Some(&None) {
            beat = self.with_a_foothold(beat);
        }
        if !self.admits(&beat.sketch, beat.x, ahead.open_end) {
            let x = self.layout.end();
            let ramp =
                self.bounds.safe_ground(&spec.reach, self.so_far.altitude, ahead.open_end - x);
            beat = PlacedBeat::new(FALLBACK, None, x, ramp, Zone::Open);
        }
        self.push(beat);
    }

    /// A beat that begins with a gap gets the last column of the one before it, since a locked section must begin on ground.
    fn with_a_foothold(&mut self, beat: PlacedBeat) -> PlacedBeat {
        let Some(before) = self.layout.beats.last_mut() else { return beat };
        before.shorten();
        let mut sketch = Sketch::level(1);
        sketch.append(&beat.sketch);
        PlacedBeat::new(&beat.spans[0].name, None, beat.x - 1, sketch, beat.zone)
    }

    fn lacks(&mut self, ahead: Ahead) -> Lacks {
        /// Floors for patrols come this much sooner than they are due, since a climax has none and checkpoints take some.
        const HEAD_START: f64 = 1.35;
        let spec = self.spec;
        let x = self.layout.end();
        // The air that the chapter will lack is shared out over its open ground.
        let wanted = (spec.openness() * f64::from(ahead.end)) as i32
            - self.so_far.floorless
            - ahead.floorless;
        let open = (ahead.open_end - x).max(TYPICAL_WIDTH);
        let air = f64::from(wanted * TYPICAL_WIDTH) / f64::from(open);
        let points_by =
            |x: i32| spec.planned_spawn_density * f64::from(x) / enemy_room::usual_spacing();
        let floors = f64::from(self.so_far.patrol_floors);
        let is_behind = floors < HEAD_START * points_by(x + Spawn::PATROL_TILES[1]);
        // Some of the estimated floors turn out to be of no use, but each encounter is a spawn point.
        let spare = if spec.has_tension() { 1.0 } else { HEAD_START };
        let will_lack_some =
            floors + self.encounters.len() as f64 + 0.5 < spare * points_by(ahead.end);
        let may_lend = self.layout.beats.last().is_some_and(|beat| {
            beat.x > 0 && !matches!(beat.zone, Zone::Kept | Zone::Haven) && beat.sketch.width() > 1
        });
        let [lowest, highest] = self.band();
        let patrol_floor = is_behind && will_lack_some && !spec.stock.enemies.is_empty();
        let air = if patrol_floor && enemy_room::needs_pens(spec) { 0.0 } else { air };
        Lacks {
            air: if air > 3.0 { 2 * air as i32 } else { i32::from(self.dice.chance(air / 3.0)) },
            patrol_floor,
            run_up: (spec.reach.lip - self.level_columns_behind()).max(i32::from(!may_lend)),
            heights: [lowest - self.so_far.altitude, highest - self.so_far.altitude],
        }
    }
}

/// What is planned for the rest of a chapter.
#[derive(Clone, Copy)]
struct Ahead {
    end: i32,
    /// Where the open ground would end if it all came first.
    open_end: i32,
    /// The columns with no floor in the beats to come.
    floorless: i32,
}
