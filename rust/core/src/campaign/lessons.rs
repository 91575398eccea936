//! What each stage of a campaign may use, and what is new in it.

use std::collections::BTreeSet;

use super::{Campaign, Settings};
use crate::blueprint::Blueprint;
use crate::dice::{Dice, Stream};
use crate::error::Error;
use crate::generation::{BeatPart, Generator};
use crate::level::MarkerKind;
use crate::settings::Feature;

/// A stage has up to so many kinds of idea.
const IDEAS: usize = 2;
/// The weight of a beat in the stage that brings it in. The usual ones are about 1 to 8.
const NEW_WEIGHT: f64 = 30.0;

/// Something that a player has to learn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    /// An idea or a landmark, by its name.
    Beat(&'static str),
    /// By its id.
    Enemy(String),
    #[allow(missing_docs)]
    Spikes,
    #[allow(missing_docs)]
    FallingTraps,
    /// A timed beat, by its name.
    Timed(&'static str),
}

/// One stage's share of the things to learn.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// At most one beat, one enemy and one hazard that no stage before it could have.
    pub novelties: Vec<Novelty>,
    /// The ideas that its motifs are made of. The stage before it has none of them.
    pub ideas: Vec<&'static str>,
    /// What its settings have, and it must do without.
    barred: Vec<Novelty>,
    has_timed_beats: bool,
}

impl Novelty {
    /// Whether a map has it.
    pub fn is_in(&self, map: &Blueprint) -> bool {
        let level = map.level();
        match self {
            Self::Beat(name) | Self::Timed(name) => map.beats.iter().any(|beat| beat.name == *name),
            Self::Enemy(id) => {
                level.spawns.iter().any(|spawn| level.lineup_of(spawn).enemy_id == *id)
            }
            Self::Spikes => level.grid.filled_cells().any(|(_, kind)| kind.hurts()),
            Self::FallingTraps => level.marked(MarkerKind::FallingTrap).next().is_some(),
        }
    }
}

impl Lesson {
    pub(super) fn applied_to(&self, mut settings: Settings) -> Settings {
        let Settings { config, stock, .. } = &mut settings;
        for novelty in &self.novelties {
            if let Novelty::Beat(name) | Novelty::Timed(name) = novelty {
                config.base.beat_weights.insert((*name).into(), NEW_WEIGHT);
            }
        }
        for barred in &self.barred {
            match barred {
                Novelty::Beat(name) | Novelty::Timed(name) => {
                    config.base.beat_weights.insert((*name).into(), 0.0);
                }
                Novelty::Spikes => stock.lacks.push(Feature::Spikes),
                Novelty::FallingTraps => stock.lacks.push(Feature::FallingTraps),
                Novelty::Enemy(_) => {}
            }
        }
        let enemies = (0..stock.enemies.len())
            .map(|index| {
                (stock.enemies[index].clone(), stock.traits_of(index, &config.enemy_traits))
            })
            .filter(|(_, traits)| !self.barred.contains(&Novelty::Enemy(traits.id.clone())));
        (stock.enemies, config.enemy_traits) = enemies.unzip();
        if !self.has_timed_beats {
            config.timed_density = 0.0;
        }
        settings
    }
}

impl Generator {
    /// Those of a campaign's first `count` entries. One that is no generated stage has an empty one.
    pub fn lessons(&self, campaign: &Campaign, count: usize) -> Result<Vec<Lesson>, Error> {
        let mut course = Course { known: BTreeSet::new(), last_ideas: Vec::new(), stages: 0 };
        let mut lessons = Vec::new();
        for (entry, index) in campaign.entries.iter().take(count).zip(0..) {
            let Some(settings) = &entry.settings else {
                lessons.push(Lesson::default());
                continue;
            };
            let settings = self.with_features(campaign, settings)?;
            let beats = self.usable_beats(&settings.config, &settings.movement, &settings.stock)?;
            let dice = &mut Dice::new(campaign.seed as u32, Stream::Lessons, index);
            let difficulty = campaign.difficulty_of(index as usize);
            lessons.push(course.next(&settings, &beats, difficulty, dice));
        }
        Ok(lessons)
    }
}

/// What the stages so far have taught.
struct Course {
    known: BTreeSet<Novelty>,
    last_ideas: Vec<&'static str>,
    stages: usize,
}

/// Things to learn, each with its weight.
type Choices = Vec<(Novelty, f64)>;

impl Course {
    fn next(
        &mut self,
        Settings { config, stock, .. }: &Settings,
        beats: &[(&'static str, BeatPart, f64)],
        difficulty: f64,
        dice: &mut Dice,
    ) -> Lesson {
        let of_part = |wanted: BeatPart, novelty: fn(&'static str) -> Novelty| -> Choices {
            let own = beats.iter().filter(|(_, part, _)| *part == wanted);
            own.map(|(name, _, weight)| (novelty(name), *weight)).collect()
        };
        let ideas = of_part(BeatPart::Idea, Novelty::Beat);
        let landmarks = of_part(BeatPart::Landmark, Novelty::Beat);
        let timed = of_part(BeatPart::Timed, Novelty::Timed);
        let enemy = |(index, kind): (usize, &crate::settings::Kind)| {
            let id = stock.traits_of(index, &config.enemy_traits).id;
            (Novelty::Enemy(id), kind.weight_at(difficulty))
        };
        let enemies: Choices = stock.enemies.iter().enumerate().map(enemy).collect();
        let if_stocked = |feature, novelty| -> Choices {
            stock.has(feature).then_some((novelty, 1.0)).into_iter().collect()
        };
        let spikes = if_stocked(Feature::Spikes, Novelty::Spikes);
        let traps = if_stocked(Feature::FallingTraps, Novelty::FallingTraps);

        let is_free = |(idea, _): &(Novelty, f64)| {
            self.known.contains(idea)
                && !self.last_ideas.iter().any(|last| *idea == Novelty::Beat(last))
        };
        let mut free_ideas: Choices = ideas.iter().filter(|idea| is_free(idea)).cloned().collect();
        // Ideas and landmarks take turns, once there are ideas enough for two neighbours to differ.
        let beat_order = if free_ideas.is_empty() || self.stages % 2 == 1 {
            [&ideas, &landmarks]
        } else {
            [&landmarks, &ideas]
        };
        let beat = beat_order.into_iter().find_map(|choices| self.unknown(choices, dice));
        let later_hazards = [timed.clone(), traps.clone()].concat();
        // The first stage teaches the jump, and nothing in it hurts but its one enemy.
        let hazard = [&spikes, &later_hazards]
            .into_iter()
            .filter(|_| self.stages > 0)
            .find_map(|choices| self.unknown(choices, dice));
        let novelties: Vec<Novelty> =
            [beat.clone(), self.unknown(&enemies, dice), hazard].into_iter().flatten().collect();

        let mut chosen: Vec<Novelty> =
            beat.into_iter().filter(|new| ideas.iter().any(|(idea, _)| idea == new)).collect();
        while chosen.len() < IDEAS {
            let weights: Vec<f64> = free_ideas.iter().map(|(_, weight)| *weight).collect();
            let Some(index) = dice.weighted(&weights) else { break };
            chosen.push(free_ideas.remove(index).0);
        }
        self.known.extend(novelties.iter().cloned());
        self.stages += 1;
        let names = beats.iter().map(|(name, ..)| *name);
        self.last_ideas = names.filter(|name| chosen.contains(&Novelty::Beat(name))).collect();

        let has_timed_beats = timed.iter().any(|(beat, _)| self.known.contains(beat));
        let other_ideas =
            ideas.into_iter().map(|(idea, _)| idea).filter(|idea| !chosen.contains(idea));
        let the_rest = [landmarks, timed, enemies, spikes, traps].concat().into_iter();
        let unknown = the_rest.map(|(one, _)| one).filter(|one| !self.known.contains(one));
        Lesson {
            novelties,
            ideas: self.last_ideas.clone(),
            barred: other_ideas.chain(unknown).collect(),
            has_timed_beats,
        }
    }

    /// Draws one that the player does not know yet.
    fn unknown(&self, choices: &Choices, dice: &mut Dice) -> Option<Novelty> {
        let weight = |(one, weight): &(Novelty, f64)| weight * f64::from(!self.known.contains(one));
        let index = dice.weighted(&choices.iter().map(weight).collect::<Vec<_>>())?;
        Some(choices[index].0.clone())
    }
}
