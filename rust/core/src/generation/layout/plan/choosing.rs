//! Which beats a chapter has.

use super::drafting::width_of;
use super::{Duty, Form, PlannedBeat, Planner, Size, Source, TYPICAL_IDEA, TYPICAL_LANDMARK};
use crate::abilities::AbilitySet;
use crate::blueprint::Step::{Develop, Introduce, Twist};
use crate::generation::beats::{BEATS, Beat, BeatRole, FORK, KEEP, SECRET, weight_of};
use crate::generation::fitting::Need;
use crate::generation::layout::dues::{cliffs_for, pits_for};
use crate::generation::layout::enemy_room::usual_spacing;
use crate::generation::sketch::Sketch;
use crate::level::Spawn;

/// The share of a chapter's columns that its beats may take if its spawn points all stand in encounters.
const FULL_SHARE: f64 = 0.96;
/// The usual share, which what the settings ask for may take in any style.
const DUE_SHARE: f64 = 0.72;
/// A chapter shows one of the character's skills for every so many columns.
const SKILL_EVERY: i32 = 75;
const WIDEST_SKILL_IDEA: i32 = 48;
/// A chapter of at least so many columns has a beat with a ladder and one with a spring, if the character has those.
const LIFTS_FROM: i32 = 60;
/// A chapter of at least so many columns has a motif of terrain, however much tension it has.
const MOTIF_BESIDE_TENSION_FROM: i32 = 150;
/// A chapter has a landmark for about every so many columns, even if its motifs could fill it.
const LANDMARK_EVERY: f64 = 125.0;
/// The landmarks that lead off the route, each with the weight at which every second chapter of so many columns has it.
const DETOURS: [(&str, f64); 2] = [(FORK, 2.0), (SECRET, 5.0)];
const DETOUR_TILES: f64 = 200.0;
/// It has a kind of timed beat for every so many of those.
const TIMED_KIND_EVERY: i32 = 3;
/// A winding route covers its style's whole range of height in so many columns.
const WINDING_TILES: f64 = 200.0;
/// The greatest share of the columns that this may take.
const WINDING_SHARE: f64 = 0.55;
/// The rows that it goes back by after that.
const LEAST_TURN_BACK: i32 = 11;
/// The greatest share of the ideas whose chasms are pits, unless the land is mostly air. The others have spikes.
const MOST_OVER_PITS: f64 = 0.45;
/// What is left of a kind's weight each time that it is picked for a chapter.
const WEAR: f64 = 0.12;

pub(super) struct Choice<'a> {
    pub planner: Planner<'a>,
    pub width: i32,
    /// Each motif's beats, in the order of their steps.
    pub motifs: Vec<Vec<PlannedBeat>>,
    pub encounters: Vec<PlannedBeat>,
    pub timed: Vec<PlannedBeat>,
    /// The beats that take a winding route up and down, in their order.
    pub windings: Vec<PlannedBeat>,
    pub landmarks: Vec<PlannedBeat>,
    sources: Vec<Source>,
    weights: Vec<f64>,
    thinning: f64,
    /// The columns that are left for beats, and for those that the settings ask for.
    room: i32,
    room_for_dues: i32,
    /// The columns with a floor that are left, if the chapter is to be as open as its style.
    floors: i32,
    /// The spawn points that are no encounters.
    single_patrols: i32,
    pits: i32,
}

impl<'a> Choice<'a> {
    pub fn new(planner: Planner<'a>, width: i32, thinning: f64) -> Self {
        let spec = planner.spec;
        let beats = BEATS.iter().zip(&spec.weights).enumerate().map(|(kind, (beat, weight))| {
            let is_cut = planner.has_seams && beat.name == KEEP;
            (Source::Beat(kind), if beat.role == BeatRole::Open || is_cut { 0.0 } else { *weight })
        });
        let pieces = spec.pieces.iter().enumerate().filter(|(_, piece)| piece.place.is_none());
        let own = spec
            .own_beats
            .iter()
            .enumerate()
            .map(|(index, beat)| (Source::Own(index), beat.weight));
        let (sources, weights) = beats
            .chain(pieces.map(|(index, piece)| (Source::Piece(index), piece.weight)))
            .chain(own)
            .unzip();
        let columns = |share: f64| (f64::from(width) * share) as i32;
        let share = spec.config.style.terrain.set_piece_share;
        // Most of the open ground is only there for enemies, so encounters may have it.
        let spared = columns(FULL_SHARE - DUE_SHARE)
            .min(planner.encounters.len() as i32 * TYPICAL_LANDMARK / 2);
        // The open ground has floors too: one for each patrol, and a step for each gap.
        let patrols =
            (spec.planned_spawn_density * f64::from(width) / usual_spacing() + 0.7) as i32;
        let single_patrols = (patrols - planner.encounters.len() as i32).max(0);
        Self {
            width,
            motifs: Vec::new(),
            encounters: Vec::new(),
            timed: Vec::new(),
            windings: Vec::new(),
            landmarks: Vec::new(),
            sources,
            weights,
            thinning,
            room: columns(share * (1.0 - thinning / DUE_SHARE)) + spared,
            // The beats that are due are the last to be thinned.
            room_for_dues: columns(DUE_SHARE.min(DUE_SHARE + 0.25 - thinning)) + spared,
            floors: columns(1.0 - 1.15 * spec.openness())
                - Spawn::LEAST_FLOOR_TILES * single_patrols,
            single_patrols,
            pits: 0,
            planner,
        }
    }

    /// Tells whether the chapter lacks pits or cliffs that are due in `tiles` of the stage.
    pub fn make(&mut self, tiles: i32) -> bool {
        let spec = self.planner.spec;
        let [pits, cliffs] = [pits_for(spec, tiles), cliffs_for(spec, tiles)];
        if spec.config.style.winds {
            self.add_windings();
        }
        if spec.has_tension() {
            self.add_detours();
        }
        // Encounters and timed beats would take all of the room. Only a short chapter has them as its motifs.
        let has_an_early_motif = spec.has_tension()
            && self.width - width_of(&self.windings) >= MOTIF_BESIDE_TENSION_FROM;
        if has_an_early_motif && !self.add_skills(1, 0) {
            let for_encounters: i32 = self.encounter_sizes().iter().map(|size| size.width).sum();
            let spare = self.room_for_tension()
                - for_encounters
                - self.planner.timed * TYPICAL_LANDMARK * 3 / 4;
            self.add_a_motif(
                is_a_motif,
                Duty::None,
                spare.min(2 * TYPICAL_LANDMARK + 2 * spec.reach.gap),
            );
        }
        if spec.has_tension() {
            self.add_tension();
        }
        let lifts = Need::LIFTS.into_iter().filter(|lift| spec.has(*lift)).count() as i32;
        self.add_skills(self.width / SKILL_EVERY, (cliffs.min(1) + lifts) * TYPICAL_LANDMARK);
        self.add_lifts(cliffs.min(1) * TYPICAL_LANDMARK + pits.min(1) * 2 * TYPICAL_LANDMARK);
        // The pits that are due would bring a built-in motif, and leave none to the style's own beats.
        if !spec.own_beats.is_empty() && self.motifs.is_empty() {
            self.add_a_motif(
                is_a_motif,
                Duty::None,
                self.room.min(TYPICAL_IDEA + TYPICAL_LANDMARK),
            );
        }
        let has_its_dues = self.add_dues(pits, cliffs);

        let landmarks =
            (f64::from(self.width) / LANDMARK_EVERY + self.planner.kinds.share()) as i32;
        if self.motifs.is_empty() {
            // A chapter that has little room for anything else still has a motif.
            let room = (self.room - landmarks.min(1) * TYPICAL_LANDMARK)
                .max(self.room.min(2 * TYPICAL_LANDMARK));
            self.add_a_motif(is_a_motif, Duty::None, room);
        }
        self.add_a_cameo();
        if !spec.has_tension() {
            self.add_detours();
        }
        for _ in 0..landmarks {
            self.add_a_landmark();
        }
        if self.motifs.len() < 2 && self.planner.kinds.chance(0.7) {
            self.add_a_motif(is_a_motif, Duty::None, self.spare_room());
        }
        for turn in 0.. {
            // Landmarks fill a chapter only if it has no motif to bring back.
            let has_more = if self.motifs.is_empty() {
                self.add_a_landmark()
            } else {
                self.add_a_variation(turn, Duty::None)
            };
            if !has_more {
                break;
            }
        }
        !has_its_dues && self.width > 2 * TYPICAL_IDEA && !spec.has_tension()
    }

    /// The columns for a beat that the chapter can do without.
    fn spare_room(&self) -> i32 {
        self.room.min(2 * self.floors)
    }

    fn take_room_for(&mut self, beats: &[PlannedBeat]) {
        let width = width_of(beats);
        self.room -= width;
        self.room_for_dues -= width;
        self.floors -= width - beats.iter().map(|beat| beat.size.floorless).sum::<i32>();
        self.pits += beats.iter().map(|beat| beat.size.pits).sum::<i32>();
        if let Some(Source::Beat(kind)) = beats.first().map(|beat| beat.source) {
            self.planner.is_known[kind] = true;
        }
    }

    /// Draws kinds that `suit` by their weights until one fits into `room`.
    fn pick(
        &mut self,
        suits: impl Fn(Source) -> bool,
        form: Form,
        duty: Duty,
        room: i32,
    ) -> Option<Vec<PlannedBeat>> {
        let spec = self.planner.spec;
        let pit_chance =
            if spec.is_mostly_air() { 1.0 } else { (2.0 * spec.openness()).min(MOST_OVER_PITS) };
        let mut weights: Vec<f64> = self
            .sources
            .iter()
            .zip(&self.weights)
            .map(|(source, weight)| weight * f64::from(suits(*source)))
            .collect();
        while room > self.planner.spec.reach.lip {
            let index = self.planner.kinds.weighted(&weights)?;
            weights[index] = 0.0;
            let is_over_pits = duty == Duty::Pit || self.planner.kinds.chance(pit_chance);
            let form = Form { is_over_pits, ..form };
            if let Some(beats) = self.planner.fullest(self.sources[index], form, duty, room) {
                self.weights[index] *= WEAR;
                self.take_room_for(&beats);
                return Some(beats);
            }
        }
        None
    }

    /// The first motif has the chapter's peak.
    fn add_a_motif(&mut self, suits: impl Fn(Source) -> bool, duty: Duty, room: i32) -> bool {
        let form = Form { has_peak: self.motifs.is_empty(), ..Form::default() };
        let taken: Vec<Source> = self.motifs.iter().map(|motif| motif[0].source).collect();
        let Some(mut beats) =
            self.pick(|source| suits(source) && !taken.contains(&source), form, duty, room)
        else {
            return false;
        };
        if let Source::Own(_) = beats[0].source {
            // Its drawings are as they are, so none of them has the peak.
            let form = Form::default();
            let room = room - width_of(&beats);
            let twist = self.planner.fitting(beats[0].source, Twist, form, duty, room);
            self.take_room_for(twist.as_slice());
            beats[0].step = Introduce;
            beats[0].form.has_peak = false;
            beats.extend(twist);
        }
        self.motifs.push(beats);
        true
    }

    /// Introduces one more idea for the character's skills. Some of those are never a motif.
    fn add_a_cameo(&mut self) {
        let taken: Vec<Source> = self.motifs.iter().map(|motif| motif[0].source).collect();
        let suits = |source: Source| {
            source.beat().is_some_and(|beat| !beat.skills().is_empty()) && !taken.contains(&source)
        };
        let form = Form { is_cramped: true, is_brief: true, ..Form::default() };
        let cameo = self.pick(suits, form, Duty::None, self.spare_room());
        self.motifs.extend(cameo);
    }

    /// Brings one of the motifs back once more. They take turns.
    fn add_a_variation(&mut self, turn: usize, duty: Duty) -> bool {
        let room = if duty == Duty::None { self.spare_room() } else { self.room_for_dues };
        let count = self.motifs.len();
        (turn..turn + count).any(|index| {
            let first = &self.motifs[index % count][0];
            let is_over_pits = first.form.is_over_pits || duty == Duty::Pit;
            let form = Form { is_over_pits, ..Form::default() };
            let Some(beat) = self.planner.fitting(first.source, Develop, form, duty, room) else {
                return false;
            };
            self.take_room_for(std::slice::from_ref(&beat));
            let motif = &mut self.motifs[index % count];
            motif.insert(motif.partition_point(|beat| beat.step != Twist), beat);
            true
        })
    }

    fn add_a_landmark(&mut self) -> bool {
        let suits = |source: Source| {
            let is_a_landmark = |beat: &Beat| beat.role != BeatRole::Phrase && !beat.is_timed();
            source.beat().is_none_or(is_a_landmark) && !is_a_detour(source)
        };
        let beats = self.pick(suits, Form::default(), Duty::None, self.spare_room());
        beats.map(|beats| self.landmarks.extend(beats)).is_some()
    }

    fn add_detours(&mut self) {
        DETOURS.into_iter().for_each(|(name, even)| self.add_a_detour(name, even));
    }

    /// Plans a fork or a secret by a chance of its own, since the beats of the route would leave it no room.
    /// At the weight `even`, every second long chapter gets one.
    fn add_a_detour(&mut self, name: &str, even: f64) {
        let weight = weight_of(name, self.planner.spec);
        // A winding route has little room to spare.
        let even = if self.planner.spec.config.style.winds { 4.0 * even } else { even };
        let chance = weight / (weight + even) * (f64::from(self.width) / DETOUR_TILES).min(1.0);
        if !self.planner.kinds.chance(chance) {
            return;
        }
        let suits = |source: Source| source.beat().is_some_and(|beat| beat.name == name);
        let Some(detour) = self.pick(suits, Form::default(), Duty::None, self.spare_room()) else {
            return;
        };
        self.landmarks.extend(detour);
        if name == FORK {
            let size = Size { width: self.planner.spec.reach.lip, ..Size::default() };
            let merge = [self.planner.fixed(Source::Merge, size)];
            self.take_room_for(&merge);
            self.landmarks.extend(merge);
        }
    }

    /// Adds the pits and cliffs that the densities ask for. It tells whether there are some of each.
    fn add_dues(&mut self, pits: i32, cliffs: i32) -> bool {
        let is_a_cliff =
            |source: Source| source.beat().is_some_and(|beat| beat.needs.contains(&Need::Cliffs));
        let is_a_phrase =
            |source: Source| source.beat().is_some_and(|beat| beat.role == BeatRole::Phrase);
        let mut found = self.windings.len() as i32;
        let [mut wants_cliffs, mut wants_pits] = [true; 2];
        // They take turns, so that a stage that is too short for all of them still gets some of each.
        for turn in 0.. {
            wants_cliffs &= found < cliffs;
            wants_pits &= self.pits < pits;
            if wants_cliffs && (!wants_pits || found * pits <= self.pits * cliffs) {
                let cliff =
                    self.pick(is_a_cliff, Form::default(), Duty::Height, self.room_for_dues);
                wants_cliffs = cliff.is_some();
                found += i32::from(wants_cliffs);
                self.landmarks.extend(cliff.into_iter().flatten());
            } else if wants_pits {
                let before = self.pits;
                let room = self.room_for_dues.min(TYPICAL_IDEA + TYPICAL_LANDMARK);
                // A motif of the style's own may have no pit.
                let lacks_a_motif = self
                    .motifs
                    .iter()
                    .flatten()
                    .all(|beat| matches!(beat.source, Source::Own(_)) && beat.size.pits == 0);
                let has_more = (lacks_a_motif && self.add_a_motif(is_a_phrase, Duty::Pit, room))
                    || self.add_a_variation(turn, Duty::Pit);
                wants_pits = has_more && self.pits > before;
            } else {
                break;
            }
        }
        found >= cliffs.min(1) && self.pits >= pits.min(1)
    }

    /// Adds beats that climb through the style's range of height, and then some that turn back. Some chapters go down first.
    fn add_windings(&mut self) {
        let range = self.planner.spec.config.style.terrain.height_range_tiles as f64;
        let mut left = (range * (f64::from(self.width) / WINDING_TILES).min(1.0)) as i32;
        let is_high = f64::from(self.planner.altitude) > range / 4.0;
        let is_low = f64::from(self.planner.altitude) < -range / 4.0;
        let heading = if is_high || (!is_low && self.planner.kinds.chance(0.3)) { -1 } else { 1 };
        let is_a_keep = |source: Source| source.beat().is_some_and(|beat| beat.name == KEEP);
        let is_a_climb =
            |source: Source| source.beat().is_some_and(|beat| beat.needs.contains(&Need::Cliffs));
        let add = |this: &mut Self, suits: &dyn Fn(Source) -> bool, way: i32| {
            let form = Form { heading: Some(way), ..Form::default() };
            // These are what the style is about, so they are never thinned.
            let room = (f64::from(this.width) * WINDING_SHARE) as i32 - width_of(&this.windings);
            let room = if way == heading { room } else { room.max(2 * TYPICAL_LANDMARK) };
            let beats = this.pick(suits, form, Duty::Height, room)?;
            let rise = beats[0].size.rise.abs();
            this.windings.extend(beats);
            Some(rise)
        };
        left -= add(self, &is_a_keep, heading).unwrap_or(0);
        while left > 0 {
            // A keep gains the most height for its width.
            let keep =
                (left > 2 * TYPICAL_LANDMARK).then(|| add(self, &is_a_keep, heading)).flatten();
            left -= keep.or_else(|| add(self, &is_a_climb, heading)).unwrap_or(left);
        }
        let mut back =
            if self.width > 2 * TYPICAL_IDEA + 2 * TYPICAL_LANDMARK { LEAST_TURN_BACK } else { 0 };
        while back > 0 {
            back -= add(self, &|source| is_a_climb(source) && !is_a_keep(source), -heading)
                .unwrap_or(back);
        }
        // Any more would undo what these have gained.
        for (source, weight) in self.sources.iter().zip(&mut self.weights) {
            *weight *= f64::from(!is_a_climb(*source));
        }
    }

    /// The columns that are left for encounters and timed beats. The spawn points that are no encounters need floors of their own.
    fn room_for_tension(&self) -> i32 {
        let taken = width_of(&self.windings)
            + width_of(&self.landmarks)
            + self.motifs.iter().map(|motif| width_of(motif)).sum::<i32>();
        let for_patrols = if self.planner.encounters.is_empty() {
            0
        } else {
            self.single_patrols * TYPICAL_LANDMARK
        };
        (f64::from(self.width) * (FULL_SHARE - self.thinning)) as i32 - taken - for_patrols
    }

    fn encounter_sizes(&self) -> Vec<Size> {
        let size_of = |sketch: &Sketch| {
            let size = Size::of(sketch, self.planner.spec);
            // Two patrols share no ground, unless a pit lies between them.
            Size { width: if size.pits > 0 { size.width + 1 } else { sketch.width() }, ..size }
        };
        self.planner.encounters.iter().map(|staged| size_of(&staged.sketch)).collect()
    }

    /// Adds the chapter's encounters and timed beats, as far as they fit.
    fn add_tension(&mut self) {
        let spec = self.planner.spec;
        let mut room = self.room_for_tension();
        let in_keeps = self.windings.iter().filter(|beat| beat.size.is_timed).count() as i32;
        let timed = self.planner.timed - in_keeps;
        let mut encounters = self.encounter_sizes().into_iter();
        let mut kinds: Vec<Source> = Vec::new();
        // They take turns, so that a stage that is too short for all of them still gets some of each.
        for turn in 0..timed.max(encounters.len() as i32) {
            if let Some(size) = encounters.next().filter(|size| size.width <= room) {
                let encounter = [self.planner.fixed(Source::Encounter, size)];
                self.take_room_for(&encounter);
                self.encounters.extend(encounter);
                room -= size.width;
            }
            if turn >= timed {
                continue;
            }
            // Equal shares would leave out the wide ones, such as a chain of ferries.
            let for_encounters: i32 = encounters.as_slice().iter().map(|size| size.width).sum();
            let for_later = (timed - turn - 1) * TYPICAL_LANDMARK;
            // The first is there even if it costs an encounter its place.
            let most = if turn == 0 {
                room.min((room - for_encounters).max(2 * TYPICAL_LANDMARK))
            } else {
                room - for_encounters
            };
            let share = (room - for_encounters - for_later).max(TYPICAL_LANDMARK + 4);
            let may_be_new = kinds.len() as i32 <= timed / TIMED_KIND_EVERY;
            // Where the land is mostly air, what is timed is the way across.
            let needs_air = spec.is_airy();
            // Only the last, which is in the climax, is drawn in full.
            let form = Form { is_cramped: turn < timed - 1 && !needs_air, ..Form::default() };
            let share = if needs_air { most } else { share };
            let picked = [(share.min(most), true), (most, true), (most, false)]
                .into_iter()
                .find_map(|(room, is_choosy)| {
                    let suits = |source: Source| {
                        let is_wanted = |beat: &Beat| {
                            (may_be_new || kinds.contains(&source))
                                && (!needs_air || beat.needs.contains(&Need::Chasms))
                        };
                        source
                            .beat()
                            .is_some_and(|beat| beat.is_timed() && (!is_choosy || is_wanted(beat)))
                    };
                    self.pick(suits, form, Duty::None, room)
                });
            for beat in picked.into_iter().flatten() {
                room -= beat.size.width;
                kinds.extend((!kinds.contains(&beat.source)).then_some(beat.source));
                self.timed.push(beat);
            }
        }
    }

    /// Makes motifs of the character's skills, until there are `count` of those. So many columns are `kept_free`.
    /// It tells whether it added one.
    fn add_skills(&mut self, count: i32, kept_free: i32) -> bool {
        let spec = self.planner.spec;
        let has_a_beat = |skill: &AbilitySet| {
            BEATS
                .iter()
                .zip(&spec.weights)
                .any(|(beat, weight)| beat.skills() == *skill && *weight > 0.0)
        };
        let all = [AbilitySet::WALL_JUMP, AbilitySet::DASH, AbilitySet::SPRINT];
        let mut skills: Vec<AbilitySet> = all.into_iter().filter(has_a_beat).collect();
        self.planner.kinds.shuffle(&mut skills);
        let before = self.motifs.len();
        let shown: Vec<AbilitySet> = self
            .motifs
            .iter()
            .filter_map(|motif| motif[0].source.beat())
            .map(Beat::skills)
            .filter(|skills| !skills.is_empty())
            .collect();
        skills.retain(|skill| !shown.contains(skill));
        for skill in skills.into_iter().take((count as usize).saturating_sub(shown.len())) {
            let shows_it = |source: Source| {
                source.beat().is_some_and(|beat| beat.skills() == skill && beat.insists())
            };
            self.add_a_motif(
                shows_it,
                Duty::Skill,
                (self.room_for_dues - kept_free).min(WIDEST_SKILL_IDEA),
            );
        }
        self.motifs.len() > before
    }

    /// Adds a beat with a ladder and one with a spring, if the character and the game have those.
    fn add_lifts(&mut self, kept_free: i32) {
        let is_shown = |lift: &Need| self.width >= LIFTS_FROM && self.planner.spec.has(*lift);
        let mut lifts: Vec<Need> = Need::LIFTS.into_iter().filter(is_shown).collect();
        self.planner.kinds.shuffle(&mut lifts);
        while let Some(lift) = lifts.pop() {
            let shows_it =
                |source: Source| source.beat().is_some_and(|beat| beat.needs.contains(&lift));
            let for_later = lifts.len() as i32 * TYPICAL_LANDMARK;
            let room = (self.room_for_dues - kept_free - for_later).max(TYPICAL_LANDMARK + 2);
            let Some(beats) = self.pick(shows_it, Form::default(), Duty::Lift, room) else {
                continue;
            };
            if beats[0].source.beat().is_some_and(|beat| beat.role == BeatRole::Phrase) {
                self.motifs.push(beats);
            } else {
                self.landmarks.extend(beats);
            }
        }
    }
}

fn is_a_motif(source: Source) -> bool {
    matches!(source, Source::Own(_))
        || source.beat().is_some_and(|beat| beat.role == BeatRole::Phrase)
}

pub(super) fn is_a_fork(source: Source) -> bool {
    source.beat().is_some_and(|beat| beat.name == FORK)
}

fn is_a_detour(source: Source) -> bool {
    source.beat().is_some_and(|beat| DETOURS.iter().any(|(name, _)| *name == beat.name))
}
