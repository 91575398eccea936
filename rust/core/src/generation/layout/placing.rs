//! Draws one planned beat in its place, proves it, and joins it to the beat before it.

use super::compose::{Composer, course};
use super::enemy_room::FROM_START_AND_GOAL;
use super::high_road::{self, MERGE};
use super::plan::{Duty, Lead, PlannedBeat, Source};
use crate::blueprint::Step;
use crate::generation::beats::{BEATS, BeatContext, BeatRole, FORK};
use crate::generation::fitting::Need;
use crate::generation::sketch::{Fill, PlacedBeat, Sketch, Zone};

/// How often a beat is sketched for one place.
const TRIES: i32 = 5;
/// A piece that is drawn by its weight never takes a stage farther than this from the start's height, in tiles.
const FARTHEST_HEIGHT: i32 = 100;
/// The level ground between the end of the course and the goal, at the least.
const BEFORE_THE_GOAL: i32 = 3;
/// The chance that a beat begins with a step up or down, where it has room for one.
const STEP_CHANCE: f64 = 0.9;
const TALLEST_STEP: i32 = 4;

impl Composer<'_> {
    /// Tells whether it was added before the column `end`.
    pub fn place(&mut self, planned: &PlannedBeat, end: i32) -> bool {
        let spec = self.spec;
        let x = self.layout.end();
        let beat = match planned.source {
            Source::Beat(kind) => self.drawn(kind, planned, end),
            Source::Encounter => self.encounter(end),
            Source::Merge => return self.merge(end),
            Source::Piece(index) => Some(spec.pieces[index].placed(x)),
            Source::Own(index) => {
                let piece = &spec.own_beats[index].drawings[planned.form.drawing].1;
                Some(
                    PlacedBeat { zone: Zone::Challenge, ..piece.placed(x) }
                        .trimmed(self.shared_columns()),
                )
            }
        };
        let fits = |beat: &PlacedBeat| {
            let is_drawn = matches!(planned.source, Source::Piece(_) | Source::Own(_));
            let height = self.so_far.altitude + beat.sketch.exit_height();
            !is_drawn
                || (height.abs() <= FARTHEST_HEIGHT
                    && beat.end() <= end
                    && self.admits(&beat.sketch, x, end))
        };
        beat.filter(fits).map(|beat| self.push(beat)).is_some()
    }

    /// Whether a sketch can begin in column `x`, if it and the open ground must end by the column `end`.
    pub fn admits(&self, sketch: &Sketch, x: i32, end: i32) -> bool {
        let reach = &self.spec.reach;
        self.bounds.has_height_for(reach, sketch, self.so_far.altitude, end - x - sketch.width())
            && self.bounds.can_cut(reach, sketch, x)
    }

    /// The lowest and the highest ground that the stage should keep to. A winding route has beats of its own that see to its height.
    pub fn band(&self) -> [i32; 2] {
        let [lowest, highest] = self.relief.band;
        let around = (highest - lowest) / 4;
        let altitude = self.so_far.altitude;
        if self.spec.config.style.winds {
            [altitude - around, altitude + around]
        } else {
            [lowest, highest]
        }
    }

    /// 1 if the stage should climb next, and -1 if it should come down.
    pub fn heading(&mut self) -> i32 {
        let to_climb = self.relief.aim_at(self.layout.end()) - self.so_far.altitude;
        let to_climb = if self.spec.config.style.winds { 0 } else { to_climb.clamp(-4, 4) };
        if self.dice.chance(0.5 + 0.11 * f64::from(to_climb)) { 1 } else { -1 }
    }

    /// How many of the layout's last columns are bare and level, up to a lip.
    pub fn level_columns_behind(&self) -> i32 {
        let lip = self.spec.reach.lip;
        let mut columns = 0;
        for beat in self.layout.beats.iter().rev().take_while(|beat| beat.zone != Zone::Kept) {
            let level = beat.sketch.level_columns_at_its_end();
            columns += level;
            if columns >= lip || level < beat.sketch.width() || beat.sketch.exit_height() != 0 {
                break;
            }
        }
        columns.min(lip)
    }

    /// The columns of its first lip that the next beat can do without.
    fn shared_columns(&self) -> i32 {
        self.level_columns_behind().min(self.spec.reach.lip - 1)
    }

    /// Lets a beat begin with a step if it can keep all of its lip before the column `end`. If not, it shares up to `shared` columns.
    fn joined(&mut self, beat: PlacedBeat, shared: i32, end: i32, heading: i32) -> PlacedBeat {
        let reach = &self.spec.reach;
        let is_after_a_rest = self.layout.beats.last().is_some_and(|beat| beat.zone == Zone::Haven);
        let is_beside_a_lip = self.level_columns_behind() == reach.lip && !is_after_a_rest;
        // A step takes columns that the most open styles need for their gaps.
        let chance = if self.spec.is_mostly_air() { 0.0 } else { STEP_CHANCE };
        if is_beside_a_lip
            && beat.end() <= end
            && self.spec.config.terrain_amplitude > 0.0
            && self.dice.chance(chance)
        {
            let tallest =
                (self.spec.config.style.terrain.rises[1] * f64::from(reach.rise)).round() as i32;
            let tallest = tallest.clamp(reach.step, TALLEST_STEP);
            // A step of one row reads as noise, and a taller one as a terrace.
            let rise = self.dice.between(tallest.min(2), tallest);
            let stepped = beat.clone().raised(heading * rise);
            if self.admits(&stepped.sketch, stepped.x, end) {
                return stepped;
            }
        }
        beat.trimmed(shared)
    }

    fn drawn(&mut self, kind: usize, planned: &PlannedBeat, end: i32) -> Option<PlacedBeat> {
        let spec = self.spec;
        let PlannedBeat { step, mut form, duty, .. } = *planned;
        let beat = &BEATS[kind];
        let is_phrase = beat.role == BeatRole::Phrase;
        if is_phrase && step != Step::Introduce && !self.so_far.is_known[kind] {
            return None;
        }
        let zone = match (beat.role, step) {
            (BeatRole::Landmark(zone), _) => zone,
            (_, Step::Introduce) => Zone::Calm,
            _ => Zone::Challenge,
        };
        let x = self.layout.end();
        let heading = self.heading();
        let shared = self.shared_columns();
        let room = end - x + shared;
        let mut dice = planned.dice.clone();
        let mut tried = form.first_try;
        while tried < TRIES {
            let context = BeatContext::at(
                spec,
                &mut dice,
                x + planned.size.width / 2,
                self.attempt.ease(),
                room,
            );
            let context = &mut form.applied_to(BeatContext { step, tried, heading, ..context });
            let sketch = self.turned(beat.sketch(context, duty == Duty::Pit)?, planned, end);
            // From this try on a twist loses its longest jump, which the stage was counting on.
            self.layout.falls_short |= form.has_peak && tried == BeatContext::TRIES_WITH_PEAK;
            if sketch.width() > room && !form.is_cramped {
                form.is_cramped = true;
                continue;
            }
            if sketch.width() <= room && beat.is_sound(&sketch, step, tried, spec) {
                let placed = PlacedBeat::new(beat.name, is_phrase.then_some(step), x, sketch, zone);
                // From higher ground close before it, a plain jump would get over a wall that is meant to take more.
                let has_a_wall = beat.has_a_lift()
                    || beat.needs.contains(&Need::AirJumps)
                    || !beat.skills().is_empty();
                let keeps_its_lip = beat.name == FORK || (has_a_wall && placed.end() <= end);
                let placed = if planned.lead == Lead::Joined {
                    self.in_the_climax(placed, shared)
                } else if keeps_its_lip {
                    placed
                } else {
                    self.joined(placed, shared, end, heading)
                };
                if placed.end() <= end && self.admits(&placed.sketch, x, end) {
                    return Some(placed);
                }
            }
            tried += 1;
        }
        None
    }

    /// The sketch, or else the same from its other end if it leads the wrong way.
    fn turned(&self, sketch: Sketch, planned: &PlannedBeat, end: i32) -> Sketch {
        let rise = sketch.exit_height();
        let [lowest, highest] = self.band();
        let altitude = self.so_far.altitude;
        let strays = |rise: i32| (lowest - altitude - rise).max(altitude + rise - highest);
        let open = end - self.layout.end() - planned.size.width;
        let leads_astray = match planned.form.heading {
            Some(heading) => rise * heading < 0,
            None => strays(rise) > (highest - lowest) / 4 && strays(-rise) < strays(rise),
        };
        let has_height = self.bounds.has_height_for(&self.spec.reach, &sketch, altitude, open);
        if leads_astray || !has_height { sketch.reversed() } else { sketch }
    }

    /// Joins a beat to the one before it, and carries that one's roof on over it.
    fn in_the_climax(&mut self, beat: PlacedBeat, shared: i32) -> PlacedBeat {
        let mut beat = beat.trimmed(shared);
        let Some(before) =
            self.layout.beats.last().map(|beat| &beat.sketch).filter(|sketch| sketch.has_a_roof())
        else {
            return beat;
        };
        let reach = &self.spec.reach;
        let mut sketch = std::mem::take(&mut beat.sketch);
        let is_open = !sketch.has_a_roof()
            && sketch.slabs.iter().all(|slab| !matches!(slab.fill, Fill::Air | Fill::Tile(_)));
        if is_open && !self.spec.config.style.has_ceiling && self.bounds.seams().is_empty() {
            let underside = sketch.tops().into_iter().flatten().max().unwrap_or(0) + reach.sky();
            let undersides: Vec<i32> =
                (reach.lip..sketch.width()).map(|_| underside + self.dice.between(0, 1)).collect();
            sketch = sketch.roof(0, &undersides, underside + 4);
        }
        beat.sketch = sketch.roofed_back_to(before);
        beat
    }

    /// The next encounter, after as much level ground as keeps it from other spawn points and from seams.
    fn encounter(&mut self, end: i32) -> Option<PlacedBeat> {
        let config = &self.spec.config;
        let staged = self.encounters.pop_front()?;
        let x = self.layout.end();
        let mut spawns = self
            .layout
            .beats
            .iter()
            .rev()
            .flat_map(|beat| beat.contents.spawns.iter().map(|spawn| beat.x + spawn.cell.x));
        let after_the_last = spawns.next().map(|last| last + config.min_spawn_spacing_tiles as i32);
        let earliest = after_the_last
            .into_iter()
            .fold(config.start_margin_tiles as i32 + FROM_START_AND_GOAL + 1, i32::max);
        let mut lead = earliest - x - staged.column();
        let width = staged.sketch.width();
        let seams = self.bounds.seams();
        if let Some(seam) =
            seams.iter().find(|seam| (x - 3..=x + lead.max(0) + width).contains(*seam))
        {
            lead = lead.max(seam + 2 - x).max(0);
        }
        // Two patrols don't share the ground to wait on between them, and a checkpoint keeps its distance.
        let needs_its_lip = self.layout.beats.last().is_some_and(|before| {
            let is_near = |spawn: &crate::level::Spawn| {
                before.sketch.width() - spawn.patrol_right <= self.spec.reach.lip + 1
            };
            before.zone == Zone::Haven || before.contents.spawns.iter().any(is_near)
        });
        let shared = if needs_its_lip { 0 } else { self.shared_columns().min(-lead).max(0) };
        let heading = self.heading();
        let beat = self.joined(staged.placed(x, lead.max(0)), shared, end, heading);
        let latest = course(self.spec).end + BEFORE_THE_GOAL - FROM_START_AND_GOAL;
        let may_come = staged.is_a_first_meeting() || self.so_far.is_met[staged.kind];
        let fits = beat.end() <= end
            && beat.contents.spawns.iter().all(|spawn| x + spawn.cell.x <= latest)
            && self.admits(&beat.sketch, x, end);
        self.so_far.is_met[staged.kind] |= may_come && fits;
        (may_come && fits).then_some(beat)
    }

    /// Adds the ground on which the last fork's high road comes down, and lays that road.
    fn merge(&mut self, end: i32) -> bool {
        let spec = self.spec;
        let x = self.layout.end();
        let after_roads = self.layout.roads.last().map_or(0, |road| road.columns.end);
        let is_a_fork = |beat: &PlacedBeat| {
            beat.spans[0].name == FORK && beat.zone != Zone::Kept && beat.x >= after_roads
        };
        let Some(fork) = self.layout.beats.iter().rposition(is_a_fork) else { return false };
        let first = self.layout.beats[fork].x;
        let width = spec.reach.lip.min(end - x);
        if width < spec.reach.lip {
            self.layout.undo_fork(first..first + 1);
            return false;
        }
        self.push(PlacedBeat::new(MERGE, None, x, Sketch::level(width), Zone::Calm));
        let columns = first..x + width;
        let is_whole = self.bounds.seams().iter().all(|seam| !columns.contains(seam));
        let context = &mut BeatContext::at(
            spec,
            &mut self.dice,
            first.midpoint(x),
            self.attempt.ease(),
            x - first,
        );
        let road = is_whole.then(|| high_road::lay(&self.layout.beats[fork..], context)).flatten();
        let is_laid = road.is_some();
        self.layout.roads.extend(road);
        if !is_laid {
            self.layout.undo_fork(columns);
        }
        is_laid
    }
}
