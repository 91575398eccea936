//! Builds the rooms of a dungeon whose plan is laid out, each again and again until it holds.

use std::collections::BTreeSet;

use super::interior::RoomBuilder;
use super::purposes::Purpose;
use super::{DungeonSpec, MOST_TRIES, SEARCHING_TRY, TRIES_BEFORE_BARE, cover};
use crate::abilities::AbilitySet;
use crate::dice::{Dice, Stream};
use crate::dungeon::layouts::ProvenLayout;
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{DungeonConfig, RoomKind, furnishing, proof};
use crate::findings::Fault;
use crate::generation::Lifts;
#[cfg(feature = "threads")]
use crate::proof::Prover;
use crate::terrain::Point;
use crate::warning::{JumpAdvice, Warning};
use crate::work::pause;

/// In so many tries a room may leave floors to the character's skills.
const TRIES_WITH_SKILLS: u32 = 2;
/// In so many it may have ladders and springs.
const TRIES_WITH_LIFTS: u32 = 4;
/// In so many it is built for its own purpose.
const TRIES_WITH_A_PURPOSE: u32 = 5;

/// A dungeon whose rooms are being built.
pub(super) struct DungeonBuilder<'a> {
    pub spec: &'a DungeonSpec<'a>,
    pub plan: FloorPlan,
    pub seed: u32,
    pub growth: u32,
    /// How often each room has been built.
    pub tries: Vec<u32>,
    pub purposes: Vec<Purpose>,
}

impl DungeonBuilder<'_> {
    pub async fn build_all(&mut self) -> Result<(), Fault> {
        for room in 0..self.plan.rooms.len() {
            pause().await;
            self.build_until_proven(room)?;
        }
        let mut unproven = self.doubtful_doors();
        while let Some(door) = unproven.pop_first() {
            pause().await;
            let Err(fault) = proof::check_crossing(self.spec.prover(), &self.plan, door) else {
                continue;
            };
            let mut rooms = [self.plan.doors[door].room, self.plan.beyond(door)];
            rooms.sort_by_key(|room| {
                (
                    self.tries[*room] > TRIES_BEFORE_BARE,
                    !self.plan.rooms[*room].area.contains(fault.cell),
                )
            });
            if self.tries[rooms[0]] >= MOST_TRIES {
                return Err(fault);
            }
            self.build_until_proven(rooms[0])?;
            unproven
                .extend(self.plan.rooms[rooms[0]].doors.iter().flat_map(|door| [*door, door ^ 1]));
        }
        proof::check_whole(&self.plan)
    }

    /// A warning if most rooms lack the cover that was asked for.
    pub fn bareness(&self) -> Option<Warning> {
        let bare = self.tries.iter().filter(|tries| **tries > TRIES_BEFORE_BARE).count();
        let all = self.tries.len();
        let advice = JumpAdvice::for_profile(&self.spec.geometry.walker.character.movement);
        (2 * bare > all && self.spec.config.cover_density > 0.0).then_some(Warning::BareRooms {
            bare,
            all,
            advice,
        })
    }

    /// The doors whose crossing is still to be proven. In a large dungeon a second thread helps to rule out those that hold.
    /// A door comes back whenever one of its rooms is built again, so the result is the same either way.
    #[cfg(feature = "threads")]
    fn doubtful_doors(&self) -> BTreeSet<usize> {
        /// With fewer doors, a new thread would spend its time on flights that this one remembers.
        const DOORS_FOR_TWO_THREADS: usize = 128;
        let plan = &self.plan;
        let count = plan.doors.len();
        if count < DOORS_FOR_TWO_THREADS {
            return (0..count).collect();
        }
        let failing = |prover: &Prover, doors: std::ops::Range<usize>| -> Vec<usize> {
            doors.filter(|door| proof::check_crossing(prover, plan, *door).is_err()).collect()
        };
        let cancellation = self.spec.prover().cancellation();
        let help = || {
            let prover = Prover::default();
            prover.finish_unless_cancelled(&cancellation, async {
                failing(&prover, count / 2..count)
            })
        };
        std::thread::scope(|scope| {
            let helper = std::thread::Builder::new().spawn_scoped(scope, help);
            let own = failing(self.spec.prover(), 0..count / 2);
            let other = helper.ok().and_then(|helper| helper.join().ok()?);
            own.into_iter().chain(other.unwrap_or_else(|| (count / 2..count).collect())).collect()
        })
    }

    #[cfg(not(feature = "threads"))]
    fn doubtful_doors(&self) -> BTreeSet<usize> {
        (0..self.plan.doors.len()).collect()
    }

    fn build_until_proven(&mut self, room: usize) -> Result<(), Fault> {
        loop {
            let has_a_fight = self.build(room);
            self.tries[room] += 1;
            let Self { spec, plan, tries, .. } = self;
            let is_dull = has_a_fight
                && plan.rooms[room].posts.is_empty()
                && plan.rooms[room].layout.is_empty();
            if is_dull && tries[room] < TRIES_BEFORE_BARE {
                continue;
            }
            match proof::check_room(spec.prover(), plan, room) {
                Err(_) if tries[room] < MOST_TRIES => {}
                outcome => return outcome,
            }
        }
    }

    /// Tells whether the room is meant to have a fight of ordinary enemies.
    fn build(&mut self, room: usize) -> bool {
        let DungeonSpec { config, geometry, stock, layouts, .. } = self.spec;
        let tried = self.tries[room];
        let dice = &mut Dice::new(
            self.seed,
            Stream::Rooms,
            (self.growth * DungeonConfig::MAX_ROOMS as u32 + room as u32) * MOST_TRIES + tried,
        );
        geometry.hollow(&mut self.plan, room);
        let weight = |drawn: &ProvenLayout| {
            if tried < 2 && drawn.suits(&self.plan, room) { drawn.weight } else { 0.0 }
        };
        let weights: Vec<f64> = layouts.iter().map(weight).chain([1.0]).collect();
        let drawn = dice.weighted(&weights).and_then(|index| layouts.get(index));
        let density =
            config.cover_density * f64::from(TRIES_BEFORE_BARE.saturating_sub(tried).min(4)) / 4.0;
        let plain = Purpose::plain_for(self.plan.rooms[room].kind);
        let purpose =
            if tried < TRIES_WITH_A_PURPOSE && density > 0.0 { self.purposes[room] } else { plain };
        let danger = if self.spec.has_spikes() { config.difficulty * 0.7 } else { 0.0 };
        // A room that has no place for its reward has not been built for its purpose.
        let reward = match drawn {
            Some(drawn) => {
                drawn.stamp(geometry, &mut self.plan, room);
                None
            }
            None if geometry.is_side() => {
                self.build_from_the_side(room, purpose, [density, danger], dice)
            }
            None => cover::scatter(&mut self.plan, room, purpose, [density, danger], dice),
        };
        let plan = &mut self.plan;
        let purpose = if reward.is_some() { purpose } else { plain };
        let has_a_fight = plan.rooms[room].threat > 0
            && purpose != Purpose::Trial
            && plan.rooms[room].kind != RoomKind::Boss;
        let posts = drawn.map(|drawn| drawn.posts_in(geometry, &plan.rooms[room]));
        let posts = if has_a_fight { posts } else { Some(Vec::new()) };
        furnishing::furnish(plan, room, posts, reward, stock, dice);
        has_a_fight
    }

    /// Gives the place for the reward, if the room has got what its purpose needs.
    fn build_from_the_side(
        &mut self,
        room: usize,
        purpose: Purpose,
        [density, danger]: [f64; 2],
        dice: &mut Dice,
    ) -> Option<Point> {
        let DungeonSpec { geometry, gap, lifts, beats, .. } = self.spec;
        let tried = self.tries[room];
        // A room that has failed a few times gets a climb to every floor.
        let skills = AbilitySet::SKILLS.when(tried < TRIES_WITH_SKILLS);
        let mut builder = RoomBuilder {
            prover: self.spec.prover(),
            geometry,
            plan: &mut self.plan,
            dice,
            room,
            density,
            danger,
            gap: *gap,
            searches: tried >= SEARCHING_TRY,
            climber: geometry.walker.character.with_skills(skills),
            lifts: if tried < TRIES_WITH_LIFTS { *lifts } else { Lifts::default() },
            kept: Vec::new(),
        };
        builder.build_doorways();
        let reward = builder.build_for(purpose, beats.as_ref(), tried as i32);
        if builder.finish() {
            builder.prune();
        }
        reward
    }
}
