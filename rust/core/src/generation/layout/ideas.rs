//! Chooses the ideas of a chapter, and their order, from sketches that are not yet proven.
//!
//! The pits and cliffs that the densities ask for come first, so that their number holds.
//! So does an idea for each of the character's skills, and for its ladders and springs.

use crate::blueprint::Step::{self, Develop, Introduce, Twist};

use crate::abilities::AbilitySet;
use crate::dice::Dice;
use crate::generation::beats::{BEATS, BeatContext, BeatRole, CLIFF};
use crate::generation::encounters::Staged;
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::Sketch;

/// At density 1 there is at least one for every so many tiles.
const PIT_EVERY: f64 = 20.0;
const CLIFF_EVERY: f64 = 36.0;
/// The share of a chapter's columns that its ideas may take.
const SHARE: f64 = 0.72;
/// The same share in a chapter whose spawn points all stand in encounters.
const FULL_SHARE: f64 = 0.96;
/// About the columns of a phrase, and of a landmark.
const TYPICAL_IDEA: i32 = 40;
const TYPICAL_LANDMARK: i32 = 14;
/// A chapter shows one of the character's skills for every so many columns.
const SKILL_EVERY: i32 = 75;
const WIDEST_SKILL_IDEA: i32 = 48;
/// A chapter of at least so many columns has an idea with a ladder and one with a spring, if the character has those.
const LIFTS_FROM: i32 = 60;
/// The chance that such an idea stands in for a cliff that is due.
const LIFT_FOR_CLIFF: f64 = 0.45;
/// The floor between two pits that has room for a patrol.
const GUARDED_TILES: i32 = 9;
/// What is left of a kind's weight each time that it is picked for a chapter.
const WEAR: f64 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IdeaSource {
    Beat(usize),
    Piece(usize),
    /// The next of the chapter's encounters.
    Encounter,
}

/// How much of a phrase is drawn, and whether each of its beats is the smallest of its kind.
#[derive(Clone, Copy)]
struct Form {
    steps: &'static [Step],
    is_cramped: bool,
}

/// The fullest first.
const FORMS: [Form; 6] = [
    Form { steps: &[Introduce, Develop, Twist], is_cramped: false },
    Form { steps: &[Introduce, Develop, Twist], is_cramped: true },
    Form { steps: &[Introduce, Twist], is_cramped: false },
    Form { steps: &[Introduce, Twist], is_cramped: true },
    Form { steps: &[Introduce, Develop], is_cramped: false },
    Form { steps: &[Introduce, Develop], is_cramped: true },
];

/// One beat of an idea. The same dice give the same sketch again.
pub(crate) struct BeatDraft {
    pub step: Step,
    pub dice: Dice,
    pub width: i32,
    pub pits: i32,
}

pub(crate) struct Idea {
    pub source: IdeaSource,
    pub drafts: Vec<BeatDraft>,
    pub is_cramped: bool,
    /// Whether it brings a pit or a cliff that the densities ask for.
    pub is_due: bool,
    /// Whether it is the one that makes its chapter need a skill.
    pub shows_a_skill: bool,
    /// The same for a ladder or a spring.
    pub shows_a_lift: bool,
    /// With the rest after it.
    pub width: i32,
}

impl Idea {
    fn empty(source: IdeaSource) -> Self {
        Self {
            source,
            drafts: Vec::new(),
            is_cramped: false,
            is_due: false,
            shows_a_skill: false,
            shows_a_lift: false,
            width: 0,
        }
    }
}

pub(crate) struct IdeaPlanner<'a> {
    pub spec: &'a StageSpec,
    pub dice: &'a mut Dice,
    /// For the choice of kinds alone.
    pub kinds: &'a mut Dice,
    pub ease: f64,
    /// The chapter's middle.
    pub x: i32,
    /// For each of [`BEATS`], whether the player has met it.
    pub is_known: Vec<bool>,
    /// The encounters that have been cast for the chapter.
    pub encounters: &'a [Staged],
    /// How many timed beats it should have.
    pub timed: i32,
}

/// How many cliffs, towers and shafts are due in so many tiles.
pub(crate) fn cliffs_for(spec: &StageSpec, tiles: i32) -> i32 {
    due(spec, Need::Cliffs, f64::from(tiles) * spec.config.cliff_density / CLIFF_EVERY)
}

pub(crate) fn pits_for(spec: &StageSpec, tiles: i32) -> i32 {
    due(spec, Need::Pits, f64::from(tiles) * spec.config.pit_density / PIT_EVERY)
}

/// Whether the densities ask for pits or cliffs and the plan has none, though the chapter is wide enough for both.
pub(crate) fn lacks_dues(spec: &StageSpec, ideas: &[Idea], width: i32, tiles: i32) -> bool {
    let has = |is_phrase: bool| {
        ideas.iter().any(|idea| idea.is_due && matches!(idea.source, IdeaSource::Beat(kind) if (BEATS[kind].role == BeatRole::Phrase) == is_phrase))
    };
    let has_other_pits = ideas.iter().any(|idea| {
        idea.shows_a_skill || (idea.shows_a_lift && idea.drafts.iter().any(|draft| draft.pits > 0))
    });
    width > 2 * TYPICAL_IDEA
        && !spec.has_tension()
        && ((pits_for(spec, tiles) > 0 && !has(true) && !has_other_pits)
            || (cliffs_for(spec, tiles) > 0 && !has(false)))
}

fn due(spec: &StageSpec, need: Need, count: f64) -> i32 {
    let has_any = BEATS
        .iter()
        .zip(&spec.weights)
        .any(|(beat, weight)| beat.needs.contains(&need) && *weight > 0.0);
    if has_any { (count + 0.500_001) as i32 } else { 0 }
}

/// Joins a beat of a phrase to the one before. The two share one lip, but before a twist there is a floor for an enemy.
pub(crate) fn linked(spec: &StageSpec, step: Step, is_cramped: bool, sketch: Sketch) -> Sketch {
    if step == Twist && !is_cramped {
        let mut guarded = Sketch::level(GUARDED_TILES - 2 * spec.reach.lip);
        guarded.append(&sketch);
        guarded
    } else {
        sketch.trimmed(spec.reach.lip - 1)
    }
}

impl IdeaPlanner<'_> {
    /// The ideas for `width` columns, which get the pits and cliffs of `tiles` of the stage. `thinning` leaves more open ground.
    pub fn plan(mut self, width: i32, tiles: i32, thinning: f64) -> Vec<Idea> {
        let spec = self.spec;
        let sources: Vec<IdeaSource> = (0..BEATS.len())
            .map(IdeaSource::Beat)
            .chain((0..spec.pieces.len()).map(IdeaSource::Piece))
            .collect();
        let weight = |source: &IdeaSource| match *source {
            IdeaSource::Beat(kind)
                if BEATS[kind].role != BeatRole::Open && !BEATS[kind].is_timed() =>
            {
                spec.weights[kind]
            }
            IdeaSource::Piece(index) if spec.pieces[index].place.is_none() => {
                spec.pieces[index].weight
            }
            _ => 0.0,
        };
        let mut weights: Vec<f64> = sources.iter().map(weight).collect();
        // The ideas that are due are the last to be thinned.
        let [mut room, mut most] = [SHARE - thinning, SHARE.min(SHARE + 0.25 - thinning)]
            .map(|share| (f64::from(width) * share) as i32);
        let mut cliffs = cliffs_for(spec, tiles);
        let mut pits = pits_for(spec, tiles);
        let mut ideas: Vec<Idea> = Vec::new();
        if spec.has_tension() {
            ideas = self.with_tension(&sources, width, thinning);
            let taken: i32 = ideas.iter().map(|idea| idea.width).sum();
            // Most of the open ground is only there for enemies, so encounters may have it.
            let for_enemies = (f64::from(width) * (FULL_SHARE - SHARE)) as i32;
            let spared = for_enemies.min(self.encounters.len() as i32 * TYPICAL_LANDMARK / 2);
            room -= taken - spared;
            most -= taken - spared;
            pits -= ideas.iter().flat_map(|idea| &idea.drafts).map(|draft| draft.pits).sum::<i32>();
        }
        let for_pits = pits.min(1) * (spec.reach.gap + 2 * TYPICAL_LANDMARK);
        let mut has_cliff = false;
        for skill in self.skills_to_show(&weights, width) {
            let shows_it = |index: usize| {
                BEATS.get(index).is_some_and(|beat| beat.skills() == skill && beat.insists())
            };
            let suited = weights
                .iter()
                .enumerate()
                .map(|(index, weight)| weight * f64::from(shows_it(index)));
            let spare = (most - cliffs.min(1) * TYPICAL_LANDMARK).min(WIDEST_SKILL_IDEA);
            let Some((index, idea)) = self.pick(&sources, suited.collect(), spare, None) else {
                continue;
            };
            room -= idea.width;
            most -= idea.width;
            pits -= idea.drafts.iter().map(|draft| draft.pits).sum::<i32>();
            weights[index] *= WEAR;
            self.is_known[index] = true;
            ideas.push(Idea { shows_a_skill: true, ..idea });
        }
        let lifts = self.lifts_to_show(width);
        for (lift, later) in lifts.iter().zip((0..lifts.len() as i32).rev()) {
            let shows_it =
                |index: usize| BEATS.get(index).is_some_and(|beat| beat.needs.contains(lift));
            let suited = weights
                .iter()
                .enumerate()
                .map(|(index, weight)| weight * f64::from(shows_it(index)));
            // A skill's idea has the pits already, or stands in for them.
            let has_a_skill = ideas.iter().any(|idea| idea.shows_a_skill);
            let kept_free =
                cliffs.min(1) * TYPICAL_LANDMARK + if has_a_skill { 0 } else { for_pits };
            let spare = (most - kept_free - later * TYPICAL_LANDMARK).max(TYPICAL_LANDMARK);
            let Some((index, idea)) = self.pick(&sources, suited.collect(), spare, None) else {
                continue;
            };
            room -= idea.width;
            // A part of its columns comes from the open ground, so that the pits and cliffs that are due still fit.
            most -= (idea.width - TYPICAL_LANDMARK / 2).max(0);
            pits -= idea.drafts.iter().map(|draft| draft.pits).sum::<i32>();
            weights[index] *= WEAR;
            self.is_known[index] = true;
            // With a cliff and both lifts, a short stage would be all walls, and have no room for another landmark.
            let may_be_the_cliff = lifts.len() > 1
                && cliffs > 0
                && !has_cliff
                && BEATS[index].role != BeatRole::Phrase;
            let is_due = may_be_the_cliff && self.kinds.chance(LIFT_FOR_CLIFF);
            cliffs -= i32::from(is_due);
            has_cliff |= is_due;
            ideas.push(Idea { shows_a_lift: true, is_due, ..idea });
        }
        // Landmarks and pieces are small, and long phrases would leave no room for them. So they are drawn first.
        let reserved = for_pits + cliffs.min(1) * TYPICAL_LANDMARK;
        for _ in 0..=width / TYPICAL_IDEA {
            let is_small = |index: &usize| {
                BEATS
                    .get(*index)
                    .is_none_or(|beat| beat.role != BeatRole::Phrase && beat.name != CLIFF)
            };
            let Some(index) = self.kinds.weighted(&weights).filter(is_small) else { continue };
            let spare = room - reserved;
            if let Some(idea) = [false, true].into_iter().find_map(|is_cramped| {
                self.draft(sources[index], Form { steps: &[], is_cramped }, spare, false)
            }) {
                room -= idea.width;
                most -= idea.width;
                weights[index] *= WEAR;
                ideas.push(idea);
            }
        }
        let mut has_pit = false;
        loop {
            // Cliffs and pits take turns, so that a stage that is too short for all of them still gets some of each.
            let need = if cliffs > 0 && (pits <= 0 || !has_cliff || (has_pit && 2 * cliffs >= pits))
            {
                Some(Need::Cliffs)
            } else {
                (pits > 0).then_some(Need::Pits)
            };
            let needs_cliff = need == Some(Need::Cliffs)
                && !has_cliff
                && BEATS
                    .iter()
                    .zip(&weights)
                    .any(|(beat, weight)| beat.name == CLIFF && *weight > 0.0);
            let suits = |index: usize| match (need, BEATS.get(index)) {
                (None, _) => true,
                (Some(_), Some(beat)) if needs_cliff => beat.name == CLIFF,
                (Some(Need::Pits), beat) => beat.is_some_and(|beat| beat.role == BeatRole::Phrase),
                (Some(need), beat) => beat.is_some_and(|beat| beat.needs.contains(&need)),
            };
            let suited = weights
                .iter()
                .enumerate()
                .map(|(index, weight)| if suits(index) { *weight } else { 0.0 })
                .collect();
            let Some((index, idea)) = self.pick(
                &sources,
                suited,
                if need.is_some() { most } else { room },
                need.map(|need| if need == Need::Pits { pits.min(2) } else { 0 }),
            ) else {
                match need {
                    Some(Need::Cliffs) => cliffs = 0,
                    Some(_) => pits = 0,
                    None => return self.shuffled(ideas),
                }
                continue;
            };

            room -= idea.width;
            most -= idea.width;
            if need == Some(Need::Cliffs) {
                cliffs -= 1;
                has_cliff = true;
            } else {
                pits -= idea.drafts.iter().map(|draft| draft.pits).sum::<i32>();
                has_pit = true;
            }
            weights[index] *= WEAR;
            if let IdeaSource::Beat(kind) = idea.source {
                self.is_known[kind] = true;
            }
            ideas.push(idea);
        }
    }

    /// The chapter's encounters and timed beats, as far as they fit into `width` columns.
    fn with_tension(&mut self, sources: &[IdeaSource], width: i32, thinning: f64) -> Vec<Idea> {
        let mut room = (f64::from(width) * (FULL_SHARE - thinning)) as i32;
        let mut weights: Vec<f64> = BEATS
            .iter()
            .zip(&self.spec.weights)
            .map(|(beat, weight)| weight * f64::from(beat.is_timed()))
            .collect();
        let mut ideas = Vec::new();
        let mut encounters = self.encounters.iter();
        // They take turns, so that a stage that is too short for all of them still gets some of each.
        for turn in 0..self.timed.max(self.encounters.len() as i32) {
            if let Some(staged) = encounters.next().filter(|staged| staged.sketch.width() <= room) {
                let width = staged.sketch.width();
                let draft = BeatDraft {
                    step: Develop,
                    dice: self.dice.clone(),
                    width,
                    pits: staged.sketch.pits(),
                };
                ideas.push(Idea {
                    drafts: vec![draft],
                    width,
                    ..Idea::empty(IdeaSource::Encounter)
                });
                room -= width;
            }
            let for_encounters: i32 = encounters.clone().map(|staged| staged.sketch.width()).sum();
            // Equal shares would leave out the wide ones, such as a chain of ferries.
            let for_later = (self.timed - turn - 1).max(0) * TYPICAL_LANDMARK;
            let share = (room - for_encounters - for_later).max(TYPICAL_LANDMARK + 4);
            let is_due = turn < self.timed;
            let picked = [share.min(room), room]
                .into_iter()
                .filter(|_| is_due)
                .find_map(|room| self.pick(sources, weights.clone(), room, None));
            if let Some((index, idea)) = picked {
                room -= idea.width;
                weights[index] *= WEAR;
                self.is_known[index] = true;
                ideas.push(idea);
            }
        }
        ideas
    }

    /// Those of the skills with a beat of some weight that there is room for in `width` columns.
    fn skills_to_show(&mut self, weights: &[f64], width: i32) -> Vec<AbilitySet> {
        let has_a_beat = |skill: &AbilitySet| {
            BEATS.iter().zip(weights).any(|(beat, weight)| beat.skills() == *skill && *weight > 0.0)
        };
        let all = [AbilitySet::WALL_JUMP, AbilitySet::DASH, AbilitySet::SPRINT];
        let mut skills: Vec<AbilitySet> = all.into_iter().filter(has_a_beat).collect();
        if skills.len() > 1 {
            self.kinds.shuffle(&mut skills);
        }
        skills.truncate((width / SKILL_EVERY) as usize);
        skills
    }

    /// Those of ladders and springs that the character and the game have, if there is room for them in `width` columns.
    fn lifts_to_show(&mut self, width: i32) -> Vec<Need> {
        let is_shown = |lift: &Need| width >= LIFTS_FROM && self.spec.has(*lift);
        let mut lifts: Vec<Need> = Need::LIFTS.into_iter().filter(is_shown).collect();
        self.kinds.shuffle(&mut lifts);
        lifts
    }

    /// Draws kinds by their weights until one fits into `room`, and gives its fullest form that does.
    /// If the stage still needs pits, the idea must have at least `pits`.
    fn pick(
        &mut self,
        sources: &[IdeaSource],
        mut weights: Vec<f64>,
        room: i32,
        pits: Option<i32>,
    ) -> Option<(usize, Idea)> {
        // Where a long phrase would leave room for nothing else, it is often kept short.
        let is_kept_short = pits.is_some() && room < 2 * TYPICAL_IDEA && self.dice.chance(0.4);
        loop {
            let index = self.kinds.weighted(&weights)?;
            weights[index] = 0.0;
            let has_its_pits = |idea: &Idea| {
                idea.drafts.iter().map(|draft| draft.pits).sum::<i32>() >= pits.unwrap_or(0)
            };
            // Only a short stage does without the twist, which has the longest jump.
            let needs_twist =
                pits.is_some() && self.spec.config.length_tiles > 2 * i64::from(TYPICAL_IDEA);
            let mut forms = FORMS
                .into_iter()
                .skip(usize::from(is_kept_short))
                .filter(|form| !needs_twist || form.steps.contains(&Twist));
            if let Some(idea) = forms.find_map(|form| {
                self.draft(sources[index], form, room, pits.is_some()).filter(has_its_pits)
            }) {
                return Some((index, idea));
            }
        }
    }

    fn draft(
        &mut self,
        source: IdeaSource,
        Form { steps, is_cramped }: Form,
        room: i32,
        is_due: bool,
    ) -> Option<Idea> {
        let spec = self.spec;
        let mut idea = Idea { is_cramped, is_due, ..Idea::empty(source) };
        let kind = match source {
            IdeaSource::Beat(kind) => kind,
            IdeaSource::Piece(index) => {
                idea.width = spec.pieces[index].sketch.width();
                return (idea.width <= room).then_some(idea);
            }
            IdeaSource::Encounter => return None,
        };
        let steps = match (BEATS[kind].role, self.is_known[kind]) {
            (BeatRole::Phrase, is_known) => &steps[usize::from(is_known)..],
            (_, false) => &[Develop],
            (_, true) => &[Twist],
        };
        for &step in steps {
            if idea.width + 2 * spec.reach.lip > room {
                return None;
            }
            let dice = self.dice.split();
            let mut rolled = dice.clone();
            let sketch = BEATS[kind].sketch(
                &mut BeatContext {
                    step,
                    is_cramped,
                    ..BeatContext::at(spec, &mut rolled, self.x, self.ease, room)
                },
                is_due,
            )?;
            let sketch = if idea.drafts.is_empty() {
                sketch
            } else {
                linked(spec, step, is_cramped, sketch)
            };
            idea.width += sketch.width();
            idea.drafts.push(BeatDraft { step, dice, width: sketch.width(), pits: sketch.pits() });
        }
        if BEATS[kind].role == BeatRole::Phrase {
            idea.width += spec.reach.footing + 1;
        }
        (idea.width <= room).then_some(idea)
    }

    /// Ideas of one kind keep their order, since the first introduces it.
    fn shuffled(self, ideas: Vec<Idea>) -> Vec<Idea> {
        let mut places: Vec<f64> = ideas.iter().map(|_| self.dice.share()).collect();
        for first in 0..ideas.len() {
            for later in first + 1..ideas.len() {
                if ideas[first].source == ideas[later].source && places[first] > places[later] {
                    places.swap(first, later);
                }
            }
        }
        let mut placed: Vec<(f64, Idea)> = places.into_iter().zip(ideas).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        placed.into_iter().map(|(_, idea)| idea).collect()
    }
}
