//! Chooses the encounters of a chapter, and the enemies that play in them.

use crate::dice::Dice;
use crate::generation::beats::BeatContext;
use crate::generation::encounters::{ENCOUNTERS, Encounter, FIRST_MEETING, Staged};
use crate::generation::fitting::StageSpec;

/// A new kind of enemy is brought in for every so many encounters.
const NEW_KIND_EVERY: usize = 3;
/// What is left of an encounter's weight each time that it is picked for a chapter.
const WEAR: f64 = 0.1;

pub(crate) struct Casting<'a> {
    spec: &'a StageSpec,
    dice: &'a mut Dice,
    ease: f64,
    /// For each of the stock's enemies, whether the player has met it alone.
    is_met: Vec<bool>,
    /// How many enemies the encounters so far were too small for. The next one is given them.
    owed: i32,
    /// Whether the last encounter had enemies close together.
    was_a_group: Option<bool>,
}

/// The share of the spawn points that are encounters, leaving out those where a kind is first met.
pub(crate) fn staged_share(spec: &StageSpec, difficulty: f64) -> f64 {
    (spec.config.encounter_density * (0.05 + 4.0 * difficulty)).min(1.0)
}

/// How many enemies an encounter should have.
pub(crate) fn party_size(dice: &mut Dice, difficulty: f64) -> usize {
    (1.1 + 4.0 * difficulty + dice.share()) as usize
}

impl<'a> Casting<'a> {
    pub fn new(spec: &'a StageSpec, dice: &'a mut Dice, ease: f64, is_met: Vec<bool>) -> Self {
        Self { spec, dice, ease, is_met, owed: 0, was_a_group: None }
    }

    /// The encounters for so many spawn points between two columns, in their order.
    pub fn cast(mut self, points: i32, [first, end]: [i32; 2]) -> Vec<Staged> {
        let spec = self.spec;
        let mut staged: Vec<Staged> = Vec::new();
        let mut weights = vec![1.0; ENCOUNTERS.len()];
        let mut due = self.dice.share();
        let mut since_a_new_kind = 0;
        let mut point = 0;
        while point < points {
            let x = first + (end - first) * (2 * point + 1) / (2 * points);
            let difficulty = spec.config.difficulty_at(x);
            let knows_none = !self.is_met.contains(&true);
            let may_meet = point + 1 < points && (knows_none || since_a_new_kind >= NEW_KIND_EVERY);
            if let Some(meeting) = may_meet.then(|| self.meet_a_new_kind(x)).flatten() {
                staged.push(meeting);
                since_a_new_kind = 0;
            } else {
                due += staged_share(spec, difficulty);
                if let Some(encounter) =
                    (due >= 1.0).then(|| self.encounter(x, &mut weights)).flatten()
                {
                    staged.push(encounter);
                    since_a_new_kind += 1;
                    due -= 1.0;
                }
            }
            point += 1;
        }
        // A meeting that leads up to nothing is left to an ordinary spawn point.
        while staged.pop_if(|last| last.is_a_first_meeting()).is_some() {}
        staged
    }

    /// The weight of each of the stock's enemies that the player has met, or of each other one.
    fn kinds(&self, x: i32, is_met: bool) -> Vec<f64> {
        let difficulty = self.spec.config.difficulty_at(x);
        let kinds = self.spec.stock.enemies.iter().zip(&self.is_met);
        kinds
            .map(|(kind, met)| if *met == is_met { kind.weight_at(difficulty) } else { 0.0 })
            .collect()
    }

    fn meet_a_new_kind(&mut self, x: i32) -> Option<Staged> {
        let kind = self.dice.weighted(&self.kinds(x, false))?;
        let context = &mut BeatContext::at(self.spec, self.dice, x, self.ease, i32::MAX);
        let meeting = FIRST_MEETING.stage(context, kind, 1)?;
        self.is_met[kind] = true;
        Some(meeting)
    }

    fn encounter(&mut self, x: i32, weights: &mut [f64]) -> Option<Staged> {
        let spec = self.spec;
        let kind = self.dice.weighted(&self.kinds(x, true))?;
        let wanted = party_size(self.dice, spec.config.difficulty_at(x)) as i32 + self.owed;
        let count = wanted.max(1) as usize;
        let fit_of = |count: usize| {
            let misfit = 1.0 + f64::from((wanted - count as i32).abs());
            1.0 / (misfit * misfit)
        };
        // Close groups and enemies that keep apart take turns.
        let variety_of =
            |is_a_group: bool| if self.was_a_group == Some(is_a_group) { WEAR } else { 1.0 };
        let promise_of = |encounter: &Encounter| {
            let count = count.clamp(encounter.counts[0], encounter.counts[1]);
            fit_of(count) * variety_of(count >= encounter.least_group)
        };
        let mut odds: Vec<f64> = ENCOUNTERS
            .iter()
            .zip(&*weights)
            .map(|(one, weight)| weight * promise_of(one) * f64::from(one.suits(spec, kind)))
            .collect();
        // Staging takes time, so only the one that is drawn is staged. If it has fewer enemies than it promised, it goes back with lower odds.
        let mut staged_ones: Vec<Option<Staged>> = vec![None; ENCOUNTERS.len()];
        let (index, staged) = loop {
            let index = self.dice.weighted(&odds)?;
            if let Some(staged) = staged_ones[index].take() {
                break (index, staged);
            }
            let context = &mut BeatContext::at(spec, self.dice, x, self.ease, i32::MAX);
            let staged = ENCOUNTERS[index].stage(context, kind, count);
            let kept = staged.as_ref().map_or(0.0, |staged| {
                weights[index] * fit_of(staged.count()) * variety_of(staged.is_a_group())
            });
            match staged {
                Some(staged) if kept >= odds[index] => break (index, staged),
                _ => (odds[index], staged_ones[index]) = (kept, staged),
            }
        };
        weights[index] *= WEAR;
        self.owed = (wanted - staged.count() as i32).clamp(-1, 2);
        self.was_a_group = Some(staged.is_a_group());
        Some(staged)
    }
}
