//! Chooses the ideas of a chapter, and their order, from sketches that are not yet proven.
//!
//! The pits and cliffs that the densities ask for come first, so that their number holds.

use super::Brief;
use super::beats::{BEATS, CLIFF, Need, Role};
use super::site::Site;
use super::sketch::Sketch;
use crate::blueprint::Step::{self, Develop, Introduce, Twist};
use crate::dice::Dice;

/// At density 1 there is at least one for every so many tiles.
const PIT_EVERY: f64 = 20.0;
const CLIFF_EVERY: f64 = 36.0;
/// The share of a chapter's columns that its ideas may take.
const SHARE: f64 = 0.72;
/// The floor between two pits that has room for a patrol.
const GUARDED_TILES: i32 = 9;
/// What is left of a kind's weight each time that it is picked for a chapter.
const WEAR: f64 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Beat(usize),
    Piece(usize),
}

/// One beat of an idea. The same dice give the same sketch again.
pub(super) struct Draft {
    pub step: Step,
    pub dice: Dice,
    pub width: i32,
    pub pits: i32,
}

pub(super) struct Idea {
    pub source: Source,
    pub drafts: Vec<Draft>,
    pub is_cramped: bool,
    /// Whether the densities count on it.
    pub is_due: bool,
    /// With the rest after it.
    pub width: i32,
}

pub(super) struct Planner<'a> {
    pub brief: &'a Brief,
    pub dice: &'a mut Dice,
    pub ease: f64,
    /// The chapter's middle.
    pub x: i32,
    /// For each of [`BEATS`], whether the player has met it.
    pub is_known: Vec<bool>,
}

/// How many cliffs, towers and shafts are due in so many tiles.
pub(super) fn cliffs_for(brief: &Brief, tiles: i32) -> i32 {
    due(brief, Need::Cliffs, f64::from(tiles) * brief.config.cliff_density / CLIFF_EVERY)
}

fn due(brief: &Brief, need: Need, count: f64) -> i32 {
    let has_any = BEATS
        .iter()
        .zip(&brief.weights)
        .any(|(beat, weight)| beat.needs.contains(&need) && *weight > 0.0);
    if has_any { (count + 0.500_001) as i32 } else { 0 }
}

/// A beat of a phrase, as it follows the one before. The two share a lip, but a twist on pits gets a floor for a guard.
pub(super) fn linked(
    brief: &Brief,
    kind: usize,
    step: Step,
    is_cramped: bool,
    sketch: Sketch,
) -> Sketch {
    if step == Twist && !is_cramped && BEATS[kind].needs.contains(&Need::Pits) {
        let mut guarded = Sketch::level(GUARDED_TILES - 2 * brief.reach.lip);
        guarded.append(&sketch);
        guarded
    } else {
        sketch.trimmed(brief.reach.lip - 1)
    }
}

impl Planner<'_> {
    /// The ideas for `width` columns that stand for `tiles` of the stage. `thinning` leaves more open ground.
    pub fn plan(mut self, width: i32, tiles: i32, thinning: f64) -> Vec<Idea> {
        let brief = self.brief;
        let sources: Vec<Source> = (0..BEATS.len())
            .map(Source::Beat)
            .chain((0..brief.pieces.len()).map(Source::Piece))
            .collect();
        let weight = |source: &Source| match *source {
            Source::Beat(kind) if BEATS[kind].role != Role::Open => brief.weights[kind],
            Source::Piece(index) if brief.pieces[index].place.is_none() => {
                brief.pieces[index].weight
            }
            _ => 0.0,
        };
        let mut weights: Vec<f64> = sources.iter().map(weight).collect();
        // The ideas that are due are the last to be thinned.
        let [mut room, mut most] = [SHARE - thinning, SHARE.min(SHARE + 0.25 - thinning)]
            .map(|share| (f64::from(width) * share) as i32);
        let mut cliffs = cliffs_for(brief, tiles);
        let mut pits =
            due(brief, Need::Pits, f64::from(tiles) * brief.config.pit_density / PIT_EVERY);
        let mut ideas: Vec<Idea> = Vec::new();
        let (mut has_cliff, mut has_pit) = (false, false);
        loop {
            // The two take turns, so that each gets its part of a stage that is too short for all.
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
                (Some(need), beat) => beat.is_some_and(|beat| beat.needs.contains(&need)),
            };
            let suited = weights
                .iter()
                .enumerate()
                .map(|(index, weight)| if suits(index) { *weight } else { 0.0 })
                .collect();
            let Some((index, mut idea)) = self.pick(
                &sources,
                suited,
                if need.is_some() { most } else { room },
                need.is_some(),
            ) else {
                match need {
                    Some(Need::Cliffs) => cliffs = 0,
                    Some(_) => pits = 0,
                    None => return self.shuffled(ideas),
                }
                continue;
            };
            idea.is_due = need.is_some();
            (room, most) = (room - idea.width, most - idea.width);
            if need == Some(Need::Cliffs) {
                (cliffs, has_cliff) = (cliffs - 1, true);
            } else {
                (pits, has_pit) =
                    (pits - idea.drafts.iter().map(|draft| draft.pits).sum::<i32>(), true);
            }
            weights[index] *= WEAR;
            if let Source::Beat(kind) = idea.source {
                self.is_known[kind] = true;
            }
            ideas.push(idea);
        }
    }

    /// An idea that is due takes the fullest form that any kind has room for. Any other keeps the kind that its weight picked.
    fn pick(
        &mut self,
        sources: &[Source],
        mut weights: Vec<f64>,
        room: i32,
        is_due: bool,
    ) -> Option<(usize, Idea)> {
        const FORMS: [(&[Step], bool); 6] = [
            (&[Introduce, Develop, Twist], false),
            (&[Introduce, Develop, Twist], true),
            (&[Introduce, Twist], false),
            (&[Introduce, Twist], true),
            (&[Introduce, Develop], false),
            (&[Introduce, Develop], true),
        ];
        let mut order = Vec::new();
        while let Some(index) = self.dice.weighted(&weights) {
            weights[index] = 0.0;
            order.push(index);
            if !is_due
                && let Some(idea) =
                    FORMS.into_iter().find_map(|form| self.draft(sources[index], form, room))
            {
                return Some((index, idea));
            }
        }
        let mut tries = FORMS.chunks(2).filter(|_| is_due).flat_map(|forms| {
            order.iter().flat_map(move |index| forms.iter().map(move |form| (*index, *form)))
        });
        tries.find_map(|(index, form)| Some((index, self.draft(sources[index], form, room)?)))
    }

    fn draft(
        &mut self,
        source: Source,
        (steps, is_cramped): (&[Step], bool),
        room: i32,
    ) -> Option<Idea> {
        let brief = self.brief;
        let mut idea = Idea { source, drafts: Vec::new(), is_cramped, is_due: false, width: 0 };
        let kind = match source {
            Source::Beat(kind) => kind,
            Source::Piece(index) => {
                idea.width = brief.pieces[index].sketch.width();
                return (idea.width <= room).then_some(idea);
            }
        };
        let steps = match (BEATS[kind].role, self.is_known[kind]) {
            (Role::Phrase, is_known) => &steps[usize::from(is_known)..],
            (_, false) => &[Develop],
            (_, true) => &[Twist],
        };
        for &step in steps {
            if idea.width + 2 * brief.reach.lip > room {
                return None;
            }
            let dice = self.dice.split();
            let mut rolled = dice.clone();
            let sketch = (BEATS[kind].draw)(&mut Site {
                step,
                is_cramped,
                ..Site::at(brief, &mut rolled, self.x, self.ease, room)
            })?;
            let sketch = if idea.drafts.is_empty() {
                sketch
            } else {
                linked(brief, kind, step, is_cramped, sketch)
            };
            idea.width += sketch.width();
            idea.drafts.push(Draft { step, dice, width: sketch.width(), pits: sketch.pits() });
        }
        if BEATS[kind].role == Role::Phrase {
            idea.width += brief.reach.footing + 1;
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
