//! Chooses the encounters of a chapter, and the enemies that play in them.

use super::relief::Relief;
use crate::dice::Dice;
use crate::generation::beats::BeatContext;
use crate::generation::encounters::{ENCOUNTERS, Encounter, FIRST_MEETING, Staged, TERRACES};
use crate::generation::fitting::{Need, StageSpec};
use crate::settings::Kind;

/// A new kind of enemy is brought in for every so many encounters.
const NEW_KIND_EVERY: usize = 3;
/// A chapter has up to so many kinds of encounter, which come back in other forms. More are used only where none of those suits.
const KINDS: usize = 3;
/// The share of the kinds that a chapter chooses those from.
const CANDIDATES: f64 = 0.6;
/// Few other kinds keep two or three enemies apart, so terraces would be in most stages at the usual weight of 1.
const TERRACES_WEIGHT: f64 = 0.3;
/// What is left of the odds of a kind that it should do without.
const WEAR: f64 = 0.02;
/// The same for a kind that has just been. It counts twice for a group after a group.
const REPEAT: f64 = 0.15;
/// The same for enemies that keep apart after others that did.
const APART_AGAIN: f64 = 0.4;
/// The same for a group as a chapter's first encounter.
const GROUP_AT_FIRST: f64 = 0.3;

pub(crate) struct Casting<'a> {
    spec: &'a StageSpec,
    dice: &'a mut Dice,
    ease: f64,
    relief: &'a Relief,
    /// For each of the stock's enemies, whether the player has met it alone.
    is_met: Vec<bool>,
    /// How many enemies the encounters so far were too small for. The next one is given them.
    owed: i32,
    /// Whether the last encounter had enemies close together.
    was_a_group: Option<bool>,
    /// The indices of the kinds of encounter that have been staged, the latest first.
    kinds_so_far: Vec<usize>,
}

/// The share of the spawn points that are encounters, leaving out those where a kind is first met.
pub(crate) fn staged_share(spec: &StageSpec, difficulty: f64) -> f64 {
    (spec.config.encounter_density * (0.05 + 4.0 * difficulty)).min(1.0)
}

/// How many enemies an encounter should have.
pub(crate) fn party_size(dice: &mut Dice, difficulty: f64) -> usize {
    (1.0 + 3.6 * difficulty + dice.share()) as usize
}

impl<'a> Casting<'a> {
    pub fn new(
        spec: &'a StageSpec,
        dice: &'a mut Dice,
        ease: f64,
        relief: &'a Relief,
        is_met: Vec<bool>,
    ) -> Self {
        Self {
            spec,
            dice,
            ease,
            relief,
            is_met,
            owed: 0,
            was_a_group: None,
            kinds_so_far: Vec::new(),
        }
    }

    /// The encounters for so many spawn points between two columns, in their order.
    pub fn cast(mut self, points: i32, [first, end]: [i32; 2]) -> Vec<Staged> {
        let spec = self.spec;
        let mut staged: Vec<Staged> = Vec::new();
        // Those with a pit are as much at home as the land is open.
        let with_a_pit =
            if spec.is_mostly_air() { 20.0 } else { (8.0 * spec.openness()).clamp(0.02, 2.0) };
        let at_first = |one: &Encounter| match one.name {
            TERRACES => TERRACES_WEIGHT,
            _ if one.needs.contains(&Need::Pits) => with_a_pit,
            _ => 1.0,
        };
        // If every chapter could choose from all of them, the kinds that suit the usual numbers best would be in nearly each.
        let usual: Vec<f64> = ENCOUNTERS
            .iter()
            .map(|one| at_first(one) * if self.dice.chance(CANDIDATES) { 1.0 } else { WEAR })
            .collect();
        let mut due = self.dice.share();
        let mut since_a_new_kind = 0;
        let mut point = 0;
        while point < points {
            let x = first + (end - first) * (2 * point + 1) / (2 * points);
            let difficulty = spec.config.difficulty_at(x);
            let knows_none = !self.is_met.contains(&true);
            // Where the land is mostly air, a meeting may be the only floor for a spawn point.
            let has_a_use = point + 1 < points || (knows_none && spec.is_airy());
            let may_meet = has_a_use && (knows_none || since_a_new_kind >= NEW_KIND_EVERY);
            if let Some(meeting) = may_meet.then(|| self.meet_a_new_kind(x)).flatten() {
                staged.push(meeting);
                since_a_new_kind = 0;
            } else {
                due += staged_share(spec, difficulty);
                if let Some(encounter) = (due >= 1.0).then(|| self.encounter(x, &usual)).flatten() {
                    staged.push(encounter);
                    since_a_new_kind += 1;
                    due -= 1.0;
                }
            }
            point += 1;
        }
        // A meeting that leads up to nothing is left to an ordinary spawn point, unless there is hardly a floor for one.
        while staged.pop_if(|last| last.is_a_first_meeting() && !spec.is_airy()).is_some() {}
        staged
    }

    /// The weight of each of the stock's enemies that the player has met, or of each other one.
    fn kinds(&self, x: i32, is_met: bool) -> Vec<f64> {
        let difficulty = self.spec.config.difficulty_at(x);
        let kinds = self.spec.stock.enemies.iter().zip(&self.is_met);
        // Flyers need the least floor.
        let at_home = |kind: &Kind| if self.spec.is_airy() && kind.flies() { 3.0 } else { 1.0 };
        kinds
            .map(|(kind, met)| {
                f64::from(*met == is_met) * kind.weight_at(difficulty) * at_home(kind)
            })
            .collect()
    }

    fn context_at(&mut self, x: i32) -> BeatContext<'_> {
        let heading = self.relief.heading_at(x);
        BeatContext { heading, ..BeatContext::at(self.spec, self.dice, x, self.ease, i32::MAX) }
    }

    fn meet_a_new_kind(&mut self, x: i32) -> Option<Staged> {
        let kind = self.dice.weighted(&self.kinds(x, false))?;
        let meeting = FIRST_MEETING.stage(&mut self.context_at(x), kind, 1)?;
        self.is_met[kind] = true;
        Some(meeting)
    }

    fn encounter(&mut self, x: i32, usual: &[f64]) -> Option<Staged> {
        let spec = self.spec;
        let weight = |(index, usual): (usize, &f64)| match self
            .kinds_so_far
            .iter()
            .position(|kind| *kind == index)
        {
            Some(0) => usual * REPEAT,
            Some(_) => *usual,
            None if self.kinds_so_far.len() < KINDS => usual / KINDS as f64,
            None => usual * WEAR / KINDS as f64,
        };
        let weights: Vec<f64> = usual.iter().enumerate().map(weight).collect();
        let kind = self.dice.weighted(&self.kinds(x, true))?;
        let wanted = party_size(self.dice, spec.config.difficulty_at(x)) as i32 + self.owed;
        let count = wanted.max(1) as usize;
        let fit_of = |count: usize| {
            let misfit = 1.0 + f64::from((wanted - count as i32).abs());
            1.0 / (misfit * misfit)
        };
        // Close groups and enemies that keep apart take turns.
        let was_a_group = self.was_a_group;
        let variety_of = |is_a_group: bool| match was_a_group {
            Some(true) if is_a_group => REPEAT * REPEAT,
            Some(false) if !is_a_group => APART_AGAIN,
            None if is_a_group => GROUP_AT_FIRST,
            _ => 1.0,
        };
        let promise_of = |encounter: &Encounter| {
            let count = count.clamp(encounter.counts[0], encounter.counts[1]);
            fit_of(count) * variety_of(count >= encounter.least_group)
        };
        let descends = self.relief.heading_at(x) < 0;
        let welcome_of =
            |one: &Encounter| if descends && one.name == TERRACES { REPEAT } else { 1.0 };
        let mut odds: Vec<f64> = ENCOUNTERS
            .iter()
            .zip(&weights)
            .map(|(one, weight)| {
                weight * promise_of(one) * welcome_of(one) * f64::from(one.suits(spec, kind))
            })
            .collect();
        // Staging takes time, so only the one that is drawn is staged. If it has fewer enemies than it promised, it goes back with lower odds.
        let mut staged_ones: Vec<Option<Staged>> = vec![None; ENCOUNTERS.len()];
        let (index, staged) = loop {
            let index = self.dice.weighted(&odds)?;
            if let Some(staged) = staged_ones[index].take() {
                break (index, staged);
            }
            let staged = ENCOUNTERS[index].stage(&mut self.context_at(x), kind, count);
            let kept = staged.as_ref().map_or(0.0, |staged| {
                weights[index] * fit_of(staged.count()) * variety_of(staged.is_a_group())
            });
            match staged {
                Some(staged) if kept >= odds[index] => break (index, staged),
                _ => (odds[index], staged_ones[index]) = (kept, staged),
            }
        };
        self.kinds_so_far.retain(|kind| *kind != index);
        self.kinds_so_far.insert(0, index);
        self.owed = (wanted - staged.count() as i32).clamp(-1, 2);
        self.was_a_group = Some(staged.is_a_group());
        Some(staged)
    }
}
