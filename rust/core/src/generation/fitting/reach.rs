//! What a character can do, in whole cells, found by proving small sketches.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Lifts, SkillReach, lifts};
use crate::abilities::{AbilitySet, Movement};
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::generation::sketch::{Fill, Padding, Sketch};
use crate::level::{Level, Spawn};
use crate::proof::{Character, Effort, Proof, Prover};
use crate::released::JumpProfile;
use crate::terrain::{Cell, Grid, Lineup};

/// The widest that a stretch of ground is made for a character that needs room to stop.
const WIDEST_FOOTING: i32 = 64;
/// The longest run-up that is built before a jump.
const LONGEST_RUN_UP: f64 = 5.0;
/// The verdicts are forgotten when there are so many, which take about 5 MB.
const MOST_VERDICTS: usize = 8192;

#[derive(Clone)]
pub(crate) struct Reach {
    pub prover: Prover,
    pub character: Character,
    /// The narrowest stretch of level ground.
    pub footing: i32,
    /// The level ground before and after a long jump.
    pub lip: i32,
    /// The tallest step in the hills.
    pub step: i32,
    /// The tallest wall or platform that a safe jump gets onto.
    pub rise: i32,
    /// The widest level gap that a safe jump clears; 0 if there is none.
    pub gap: i32,
    /// What its skills add. The sizes above are those of jumps alone.
    pub skilled: SkillReach,
    /// The ladders and springs that it can use.
    pub lifts: Lifts,
    /// The rows by which a spring throws it higher than it jumps.
    pub spring_lift: i32,
    /// Whether a sketch holds for a route that may use some skills.
    verdicts: Rc<RefCell<FxHashMap<(Sketch, AbilitySet), bool>>>,
    /// The same for encounters.
    encounter_verdicts: Rc<RefCell<FxHashMap<Sketch, Vec<EncounterVerdict>>>>,
    /// A tower's plainest storeys by their measures, since one may take a long search.
    pub plain_storeys: Rc<RefCell<FxHashMap<[i32; 4], Option<Sketch>>>>,
}

struct EncounterVerdict {
    spawn: Spawn,
    lineup: Lineup,
    holds: bool,
}

/// The seconds that a player is given beyond the least that a timed thing needs.
pub(crate) fn spare_seconds(difficulty: f64) -> f64 {
    0.1 + 0.8 * (1.0 - difficulty)
}

impl Reach {
    /// The movement must be free of faults.
    pub fn measure(prover: &Prover, movement: &Movement, view: [i32; 2]) -> Result<Self, Error> {
        let character = Character::new(movement);
        let motor = &character.motor;
        let run_up = motor.run_up().min(LONGEST_RUN_UP) as i32;
        let narrowest = character.cells_wide() + 2;
        let mut reach = Self {
            prover: prover.clone(),
            spring_lift: lifts::spring_lift(&character),
            lifts: Lifts::default(),
            character,
            footing: 0,
            lip: 0,
            step: 1,
            rise: 1,
            gap: 0,
            skilled: SkillReach::default(),
            verdicts: Rc::default(),
            encounter_verdicts: Rc::default(),
            plain_storeys: Rc::default(),
        };

        let footings = std::iter::successors(Some(narrowest), |footing| Some(footing * 3 / 2));
        let footing = footings
            .take_while(|footing| *footing <= WIDEST_FOOTING)
            .find(|footing| reach.crosses_hills(*footing, 1));
        reach.footing = footing.ok_or_else(|| cannot_climb(movement))?;
        reach.lip = reach.footing.max(narrowest + run_up);
        // The view may shorten jumps, but is no reason to refuse the hills.
        reach.character.view = Some(view);
        reach.verdicts = Rc::default();

        // A simulated jump can be a tick's worth larger than the formulas say. Users read the formulas' figures, so those are the limit.
        reach.rise =
            (2..=movement.safe_height() as i32).rev().find(|rise| reach.climbs(*rise)).unwrap_or(1);
        let widest = (movement.safe_distance() + movement.body_size[0]) as i32;
        reach.gap = (1..=widest).rev().find(|gap| reach.holds(&reach.pit(*gap))).unwrap_or(0);
        if reach.rise >= 2 && reach.crosses_hills(reach.footing, 2) {
            reach.step = 2;
        }
        reach.skilled = SkillReach::measure(&reach);
        reach.lifts = Lifts::measure(&reach);
        Ok(reach)
    }

    pub fn prove(&self, level: &Level) -> Result<Proof, Vec<Finding>> {
        self.prover.prove(level, &self.character)
    }

    pub fn survey(&self, level: &Level) -> Result<Proof, Vec<Finding>> {
        self.prover.survey(level, &self.character)
    }

    /// The narrowest pit that the body clearly falls into.
    pub fn narrowest_pit(&self) -> i32 {
        self.character.cells_wide() + 1
    }

    /// The lowest wall that no jump gets onto.
    pub fn unjumpable(&self) -> i32 {
        (self.character.peak_height() + 0.5) as i32 + 1
    }

    /// The narrowest gap that no jump clears, even with coyote time and no margin.
    pub fn unjumpable_gap(&self) -> i32 {
        let Character { envelope, movement, .. } = &self.character;
        (envelope.farthest(0.0).unwrap_or(0.0) + movement.body_size[0] + envelope.late_start())
            as i32
            + 1
    }

    /// How many rows above a floor the whole body stays within, in its highest jump.
    pub fn sky(&self) -> i32 {
        self.unjumpable() + self.character.cells_tall()
    }

    /// A pit between two level lips.
    pub(crate) fn pit(&self, gap: i32) -> Sketch {
        Sketch::default().floor(self.lip, 0).pit(gap).floor(self.lip, 0)
    }

    /// Whether a safe jump leads from one platform of `width` to the next.
    pub fn hops(&self, width: i32, gap: i32, rise: i32) -> bool {
        let void = self.character.cells_wide();
        let sketch = Sketch::default().pit(2 * (void + width) + gap).platform(void, width, 0);
        self.proves(sketch.platform(void + width + gap, width, rise), AbilitySet::NONE)
    }

    /// The same for two floors of ground.
    pub fn strides(&self, width: i32, gap: i32, rise: i32) -> bool {
        let void = self.character.cells_wide();
        // A wider floor is no harder, so they all share one verdict.
        let width = width.min(self.lip);
        let near = Sketch::default().pit(void).floor(width, 0);
        self.proves(near.pit(gap).floor(width, rise).pit(void), AbilitySet::NONE)
    }

    /// Whether a sketch holds the guarantee from left to right by jumps alone, whatever stands next to it.
    pub(crate) fn holds(&self, sketch: &Sketch) -> bool {
        self.holds_with(sketch, AbilitySet::NONE)
    }

    /// The same for a route that may use some skills.
    pub(crate) fn holds_with(&self, sketch: &Sketch, skills: AbilitySet) -> bool {
        self.proves(self.at_its_worst(sketch), skills)
    }

    /// Whether a sketch holds by jumps alone, with a way past the enemies of a spawn point. Rows count from a surface at height 0.
    pub(crate) fn holds_with_enemies(
        &self,
        sketch: &Sketch,
        spawn: Spawn,
        lineup: &Lineup,
    ) -> bool {
        let mut verdicts = self.encounter_verdicts.borrow_mut();
        if verdicts.len() >= MOST_VERDICTS / 4 {
            verdicts.clear();
        }
        let mut known = verdicts.get(sketch).into_iter().flatten();
        if let Some(verdict) = known.find(|one| one.spawn == spawn && one.lineup == *lineup) {
            return verdict.holds;
        }
        let holds = self.holds(sketch)
            && level_of(sketch).is_some_and(|(mut level, zero_row)| {
                let spawn = spawn.moved(Cell::new(0, zero_row));
                level.spawns.push(spawn);
                level.line_up(&spawn, Lineup { cell: spawn.cell, ..lineup.clone() });
                self.is_fair(level, AbilitySet::NONE)
            });
        verdicts.entry(sketch.clone()).or_default().push(EncounterVerdict {
            spawn,
            lineup: lineup.clone(),
            holds,
        });
        holds
    }

    /// The seconds for which a hazard of so many columns should be harmless.
    pub(crate) fn calm_for_a_run_across(&self, columns: i32, difficulty: f64) -> f64 {
        /// The tiles between a place to wait and the hazard, with the room that is kept on its far side.
        const MARGINS: f64 = 0.8;
        /// The window to leave in, and an engine's delays.
        const LEAST_SECONDS: f64 = 0.25;
        let motor = &self.character.motor;
        let tiles =
            f64::from(columns) + 2.0 * self.character.hull.half_width + MARGINS + motor.run_up();
        tiles / motor.run().top_speed + LEAST_SECONDS + spare_seconds(difficulty)
    }

    /// The level columns that a hazard of `size` cells needs on each side. None if no jump clears it.
    pub(crate) fn room_around(&self, [width, height]: [i32; 2]) -> Option<i32> {
        if height > self.rise || width > self.gap {
            return None;
        }
        let least = self.footing - i32::from(self.character.motor.turns_at_once_in_air());
        (least..=self.lip + 2).find(|room| {
            self.holds(&Sketch::level(2 * room + width).slab(
                Fill::Spikes,
                *room,
                width,
                [0, height],
            ))
        })
    }

    /// A wall next to a sketch would take a body's width of its floor, and a drop would leave nothing to stop a slide.
    /// So it is proven without that much floor at each end.
    fn at_its_worst(&self, sketch: &Sketch) -> Sketch {
        let mut worst = sketch.clone();
        let body = self.character.cells_wide() as usize;
        let width = sketch.ground.len();
        worst.ground[..body].fill(None);
        worst.ground[width - body..].fill(None);
        // How long a hazard hurts only changes the wait before it, so sketches that differ in that share a verdict.
        for hazard in worst.timed.iter_mut().filter(|timed| timed.kind.hurts()) {
            hazard.busy_ms = 1000;
        }
        worst
    }

    fn crosses_hills(&self, footing: i32, step: i32) -> bool {
        let hills = [0, 1, 0, 1, 2, 1, 0].into_iter();
        self.holds(
            &hills.fold(Sketch::default(), |sketch, level| sketch.floor(footing, level * step)),
        )
    }

    fn climbs(&self, rise: i32) -> bool {
        let wall = Sketch::default().floor(self.lip, 0).floor(self.lip, rise);
        let platform = Sketch::default().floor(2 * self.lip, 0).platform(self.lip - 1, 2, rise);
        self.holds(&wall) && self.holds(&platform)
    }

    /// The sketch, if it holds from one place to another, each a column and a floor's height.
    /// Platforms that every jump overshoots are taken out.
    pub(crate) fn connecting(
        &self,
        mut sketch: Sketch,
        ends: [[i32; 2]; 2],
        skills: AbilitySet,
    ) -> Option<Sketch> {
        let character = self.character.with_skills(skills);
        loop {
            let (grid, zero_row) = sketch.paint(Padding { sky: 1, ..Padding::default() });
            let [start, goal] = ends.map(|[x, height]| Cell::new(x, zero_row - height - 1));
            let level = Level {
                collectibles: sketch.reward_cells(zero_row).collect(),
                ..Level::new(grid, start, goal)
            };
            let findings = match self.prover.prove(&level, &character) {
                Ok(proof) => return proof.unfair_places(&level).is_empty().then_some(sketch),
                Err(findings) => findings,
            };
            let before = sketch.platforms.len();
            sketch.platforms.retain(|one| {
                !findings.contains(&Finding::OutOfReach(
                    Thing::Platform,
                    Cell::new(one.x, zero_row - one.height),
                ))
            });
            if sketch.platforms.len() == before {
                return None;
            }
        }
    }

    fn is_fair(&self, level: Level, skills: AbilitySet) -> bool {
        let character = self.character.with_skills(skills);
        let Ok(mut proof) = self.prover.survey(&level, &character) else { return false };
        // A sketch's start is only where its proof begins, so a patrol may come near it.
        let is_a_fault = |finding: &Finding| !matches!(finding, Finding::UnsafeStart { .. });
        !proof.inspect(&self.prover, &level).iter().any(is_a_fault)
            && proof.unfair_places(&level).is_empty()
            && proof.find_passages(&self.prover, &level, Effort::Glance).blocked.is_empty()
    }

    fn proves(&self, sketch: Sketch, skills: AbilitySet) -> bool {
        let skills = skills.among(self.character.skills);
        let mut verdicts = self.verdicts.borrow_mut();
        if verdicts.len() >= MOST_VERDICTS {
            verdicts.clear();
        }
        *verdicts.entry((sketch, skills)).or_insert_with_key(|(sketch, _)| {
            level_of(sketch).is_some_and(|(level, _)| self.is_fair(level, skills))
        })
    }
}

/// A sketch from its first floor to its last, with the row of a surface at height 0.
fn level_of(sketch: &Sketch) -> Option<(Level, i32)> {
    let (grid, zero_row) = sketch.paint(Padding { sky: 1, ..Padding::default() });
    let start = (0..grid.width()).find_map(|x| lowest_surface(&grid, x))?;
    let goal = (0..grid.width()).rev().find_map(|x| lowest_surface(&grid, x))?;
    let collectibles = sketch.reward_cells(zero_row).collect();
    Some((Level { collectibles, ..Level::new(grid, start, goal) }, zero_row))
}

fn lowest_surface(grid: &Grid, x: i32) -> Option<Cell> {
    let is_surface =
        |y: &i32| grid.kind_at(x, *y + 1).is_floor() && !grid.kind_at(x, *y).is_floor();
    (0..grid.height()).rev().find(is_surface).map(|y| Cell::new(x, y))
}

fn cannot_climb(profile: &JumpProfile) -> Error {
    let JumpProfile { jump_speed, gravity, run_speed, .. } = profile;
    let height = profile.safe_height();
    Error::setting(if height < 1.2 {
        format!(
            "jump_speed ({jump_speed}) and gravity ({gravity}) give a safe jump of {height:.2} tiles, \
             which can't climb one tile: raise jump_speed or lower gravity"
        )
    } else {
        format!(
            "at run_speed ({run_speed}), with this acceleration, the body can't be sure to climb one tile and stop on it: \
             raise acceleration and air_acceleration, or bring run_speed nearer to jump_speed"
        )
    })
}
