//! From settings and a seed to a proven dungeon.
//!
//! A room that fails its proof is built again, each time plainer, and so costs nothing elsewhere.

mod cover;
mod fitting;
pub(super) mod frame;
mod graph;
mod interior;
mod pacing;
pub(super) mod settle;

use std::collections::BTreeSet;
use std::ops::Range;

use super::layouts::{self, Drawn};
use super::plan::{Plan, Walker};
use super::{Dungeon, DungeonConfig, Fault, Layout, RoomKind, RoomSize, proof};
use crate::cancel::Cancellation;
use crate::dice::{Dice, Stream};
use crate::error::Error;
use crate::generation::{checked_seed, easier_jump};
use crate::settings::{Feature, JumpProfile, Stock};
use frame::{Frame, Shafts};
use graph::Graph;
use interior::Mason;

/// How often a room is built before it is left bare, and how often in all.
const TRIES: [u32; 2] = [8, 12];
/// From this try on, the climbs of a room are searched for.
const SEARCHING_TRY: u32 = 9;
/// How often the rooms are grown anew, since they left no place for a dead end or could not be proven.
const GROWTHS: u32 = 200;
const UNPROVEN_GROWTHS: usize = 4;
/// How many ways to build doors and climbs are tried on whole dungeons.
const FRAMES: usize = 8;
/// With fewer doors, a new thread would spend its time on flights that this one remembers.
const DOORS_FOR_TWO_THREADS: usize = 128;

/// Settings that have been checked.
struct Brief<'a> {
    config: DungeonConfig,
    frame: Frame,
    stock: &'a Stock,
    /// The widest gap that a safe jump clears.
    gap: i32,
    layouts: Vec<Drawn>,
    warnings: Vec<String>,
}

impl<'a> Brief<'a> {
    /// With no layouts yet.
    fn bare(
        config: &DungeonConfig,
        profile: &JumpProfile,
        stock: &'a Stock,
        frames_passed_over: usize,
    ) -> Result<Self, Error> {
        config.check()?;
        let (config, profile) = (config.settled(), profile.settled().checked()?);
        let walker = Walker::new(config.view, &profile, config.body_size);
        let square = config.room_size_tiles.map(|tiles| tiles as i32);
        let frame = Frame { walker, square, step: 1, shafts: Shafts::Compact };
        let mut brief =
            Self { config, frame, stock, gap: 0, layouts: Vec::new(), warnings: Vec::new() };
        fitting::fit(&mut brief, frames_passed_over)?;
        Ok(brief)
    }

    fn new(
        config: &DungeonConfig,
        profile: &JumpProfile,
        stock: &'a Stock,
        frames_passed_over: usize,
    ) -> Result<Self, Error> {
        let mut brief = Self::bare(config, profile, stock, frames_passed_over)?;
        for layout in &brief.config.layouts {
            match layouts::read(layout, &brief.frame) {
                Ok(drawn) => brief.layouts.extend(drawn),
                Err(fault) => {
                    brief.warnings.push(format!("the layout {} is left out: {fault}", layout.name))
                }
            }
        }
        if brief.config.use_stock_layouts && !brief.frame.is_side() {
            brief.layouts.extend(
                Layout::stock()
                    .iter()
                    .filter_map(|layout| layouts::read(layout, &brief.frame).ok())
                    .flatten(),
            );
        }
        let ([treasures, secrets], default) =
            (graph::special_rooms(&brief.config), DungeonConfig::default());
        brief.warnings.extend(shortfall(
            "treasure_rooms",
            [config.treasure_rooms, default.treasure_rooms],
            treasures,
        ));
        brief.warnings.extend(shortfall(
            "secret_rooms",
            [config.secret_rooms, default.secret_rooms],
            secrets,
        ));
        Ok(brief)
    }
}

/// A warning, if the user had asked for more than there is.
fn shortfall(name: &str, [wanted, default]: [i64; 2], made: i64) -> Option<String> {
    let remedy = if name == "locked_doors" {
        "raise room_count, or lower loop_chance"
    } else {
        "raise room_count"
    };
    (made < wanted && wanted != default)
        .then(|| format!("only {made} of {name} ({wanted}) fit: {remedy}"))
}

/// A dungeon whose rooms are being built.
struct Works<'a> {
    brief: &'a Brief<'a>,
    plan: Plan,
    seed: u32,
    growth: u32,
    /// How often each room has been built.
    tries: Vec<u32>,
}

impl Works<'_> {
    fn finish(&mut self) -> Result<(), Fault> {
        (0..self.plan.rooms.len()).try_for_each(|room| self.build_until_proven(room))?;
        let mut unproven = self.doubtful_doors();
        while let Some(door) = unproven.pop_first() {
            let Err(fault) = proof::check_crossing(&self.plan, door) else { continue };
            let mut rooms = [self.plan.doors[door].room, self.plan.beyond(door)];
            rooms.sort_by_key(|room| {
                (self.tries[*room] > TRIES[0], !self.plan.rooms[*room].area.contains(fault.cell))
            });
            if self.tries[rooms[0]] >= TRIES[1] {
                return Err(fault);
            }
            self.build_until_proven(rooms[0])?;
            unproven
                .extend(self.plan.rooms[rooms[0]].doors.iter().flat_map(|door| [*door, door ^ 1]));
        }
        proof::check_whole(&self.plan)
    }

    /// A warning if most rooms lack the cover that was asked for.
    fn bareness(&self) -> Option<String> {
        let (bare, all) =
            (self.tries.iter().filter(|tries| **tries > TRIES[0]).count(), self.tries.len());
        let easier = easier_jump(&self.brief.frame.walker.character.profile);
        (2 * bare > all && self.brief.config.cover_density > 0.0).then(|| {
            format!("{bare} of the {all} rooms are bare, since no fuller ones held: raise room_size_tiles, or {easier}")
        })
    }

    /// The doors whose crossing is still to be proven. In a large dungeon a second thread helps to rule out those that hold.
    /// A door comes back whenever one of its rooms is built again, so the result is the same either way.
    fn doubtful_doors(&self) -> BTreeSet<usize> {
        let (plan, count) = (&self.plan, self.plan.doors.len());
        if count < DOORS_FOR_TWO_THREADS {
            return (0..count).collect();
        }
        let failing = |doors: Range<usize>| -> Vec<usize> {
            doors.filter(|door| proof::check_crossing(plan, *door).is_err()).collect()
        };
        std::thread::scope(|scope| {
            let cancellation = Cancellation::current();
            let help = move || cancellation.run(|| failing(count / 2..count));
            let helper = std::thread::Builder::new().spawn_scoped(scope, help);
            let own = failing(0..count / 2);
            let other = helper.ok().and_then(|helper| helper.join().ok()?);
            own.into_iter().chain(other.unwrap_or_else(|| (count / 2..count).collect())).collect()
        })
    }

    fn build_until_proven(&mut self, room: usize) -> Result<(), Fault> {
        loop {
            self.build(room);
            self.tries[room] += 1;
            let Self { plan, tries, .. } = self;
            let is_dull = plan.rooms[room].kind == RoomKind::Combat
                && plan.rooms[room].posts.is_empty()
                && plan.rooms[room].layout.is_empty();
            if is_dull && tries[room] < TRIES[0] {
                continue;
            }
            match proof::check_room(plan, room) {
                Err(_) if tries[room] < TRIES[1] => {}
                outcome => return outcome,
            }
        }
    }

    fn build(&mut self, room: usize) {
        let Brief { config, frame, stock, gap, layouts, .. } = self.brief;
        let (plan, tried) = (&mut self.plan, self.tries[room]);
        let dice = &mut Dice::new(
            self.seed,
            Stream::Rooms,
            (self.growth * DungeonConfig::MAX_ROOMS as u32 + room as u32) * TRIES[1] + tried,
        );
        frame.hollow(plan, room);
        let weight =
            |drawn: &Drawn| if tried < 2 && drawn.suits(plan, room) { drawn.weight } else { 0.0 };
        let weights: Vec<f64> = layouts.iter().map(weight).chain([1.0]).collect();
        let drawn = dice.weighted(&weights).and_then(|index| layouts.get(index));
        let density = config.cover_density * f64::from(TRIES[0].saturating_sub(tried).min(4)) / 4.0;
        match drawn {
            Some(drawn) => drawn.stamp(frame, plan, room),
            None if frame.is_side() => {
                let danger = if stock.has(Feature::Spikes) { config.difficulty * 0.7 } else { 0.0 };
                let (gap, searches, kept) = (*gap, tried >= SEARCHING_TRY, Vec::new());
                let mut mason =
                    Mason { frame, plan, dice, room, density, danger, gap, searches, kept };
                if mason.build() {
                    mason.prune();
                }
            }
            None => cover::scatter(plan, room, density, dice),
        }
        settle::settle(
            plan,
            room,
            drawn.map(|drawn| drawn.posts_in(frame, &plan.rooms[room])),
            stock,
            dice,
        );
    }
}

/// Generates a dungeon and proves it. The same arguments give the same dungeon on every platform.
pub fn generate(
    config: &DungeonConfig,
    profile: &JumpProfile,
    stock: &Stock,
    seed: i64,
) -> Result<Dungeon, Error> {
    let (seed, brief) = (checked_seed(seed)?, Brief::new(config, profile, stock, 0)?);
    grow(&brief, seed).or_else(|error| {
        if !brief.frame.is_side() {
            return Err(error);
        }
        let briefs = |frames: Range<usize>| {
            frames.map_while(|frame| Brief::new(config, profile, stock, frame).ok())
        };
        let mut others = briefs(1..FRAMES).chain(briefs(FRAMES..2 * FRAMES));
        others.find_map(|brief| grow(&brief, seed).ok()).ok_or(error)
    })
}

fn grow(brief: &Brief, seed: u32) -> Result<Dungeon, Error> {
    let (config, mut faults) = (&brief.config, Vec::new());
    for growth in 0..GROWTHS {
        let Some(graph) =
            Graph::grow(&brief.config, &brief.frame, &mut Dice::new(seed, Stream::Graph, growth))
        else {
            continue;
        };
        let mut plan = graph.lay_out(&brief.frame);
        let locks = pacing::lock_doors(
            &mut plan,
            config.locked_doors as usize,
            &mut Dice::new(seed, Stream::Keys, growth),
        );
        pacing::set_threats(&mut plan, brief.config.difficulty);
        let tries = vec![0; plan.rooms.len()];
        let mut works = Works { brief, plan, seed, growth, tries };
        match works.finish() {
            Ok(()) => {
                let few = shortfall(
                    "locked_doors",
                    [config.locked_doors, DungeonConfig::default().locked_doors],
                    locks as i64,
                );
                let warnings =
                    brief.warnings.iter().cloned().chain(few).chain(works.bareness()).collect();
                return Ok(Dungeon::of(works.plan, seed, warnings));
            }
            Err(fault) => faults.push(fault),
        }
        if faults.len() == UNPROVEN_GROWTHS {
            break;
        }
    }
    Err(Error::setting(match faults.pop() {
        Some(fault) => format!(
            "no dungeon holds for this body and jump ({fault}): raise room_size_tiles, or try a preset's jump"
        ),
        None => {
            "the rooms leave no place for all the dead ends: lower treasure_rooms or secret_rooms"
                .into()
        }
    }))
}

/// Checks settings without generating. It gives their error, or the warnings that every dungeon from them will carry.
pub fn review(config: &DungeonConfig, profile: &JumpProfile) -> Result<Vec<String>, Error> {
    Brief::new(config, profile, &Stock::default(), 0).map(|brief| brief.warnings)
}

/// Why a layout would be left out of dungeons with these settings, or None if it would not.
pub fn validate(
    layout: &Layout,
    config: &DungeonConfig,
    profile: &JumpProfile,
) -> Result<Option<Fault>, Error> {
    Ok(layouts::read(layout, &Brief::bare(config, profile, &Stock::default(), 0)?.frame).err())
}

/// The rows of an empty layout, with every door that a room of its size can have.
pub fn template(
    size: RoomSize,
    config: &DungeonConfig,
    profile: &JumpProfile,
) -> Result<String, Error> {
    Ok(layouts::template(size, &Brief::bare(config, profile, &Stock::default(), 0)?.frame))
}
