//! Where generating begins, and what lasts from one map to the next.

use std::cell::RefCell;
use std::rc::Rc;

use super::assembly::{Locks, prepare};
use super::fitting::{Reach, StageSpec, fitted};
use super::tower::Tower;
use super::{AddedStageSettings, Chapter, Run, stage};
use crate::abilities::{AddedSettings, Movement};
use crate::blueprint::Blueprint;
use crate::check::doubt::{Doubt, Judgement, Objective};
use crate::check::examiner::Examiner;
use crate::error::Error;
use crate::level::Level;
use crate::proof::Prover;
use crate::proof::Window;
use crate::released::GenerationConfig;
use crate::settings::{StageConfig, Stock, checked_seed};
use crate::warning::Warning;
use crate::work::{Cancellation, Work};

/// Generates maps, and remembers what it has proven of the last character. That makes the next map quicker, and never changes one.
///
/// Its clones share what it remembers. It stays on the thread that made it.
/// The [`Work`] that its methods give can be done at once or in slices.
#[derive(Clone, Default)]
pub struct Generator {
    prover: Prover,
    /// Most games ask for one map after another with the same jump.
    last_reach: Rc<RefCell<Option<Reach>>>,
    /// Many ask for them with the same settings too.
    last_request: Rc<RefCell<Option<Request>>>,
}

/// The settings of a stage, and what was prepared from them.
struct Request {
    config: StageConfig,
    movement: Movement,
    stock: Stock,
    prepared: Rc<Prepared>,
}

/// What a beat is sized by, in whole tiles.
#[derive(Clone, Copy, Debug)]
pub struct JumpInTiles {
    /// The widest level gap that a safe jump clears.
    pub gap: i32,
    /// The tallest wall that a safe jump gets onto.
    pub rise: i32,
    /// The level ground that a long jump needs before it and after it.
    pub lip: i32,
    /// The columns and rows that the body needs.
    pub body_size: [i32; 2],
}

/// Checked settings, for the shape of map that their style has.
enum Prepared {
    Stage(StageSpec),
    Tower(Tower),
}

impl Generator {
    /// Does all of some work that uses this generator. None if it was cancelled.
    pub fn finish_unless_cancelled<T>(
        &self,
        cancellation: &Cancellation,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        self.prover.finish_unless_cancelled(cancellation, work)
    }

    /// Generates a stage or a tower, and proves it.
    pub fn stage<'a>(
        &'a self,
        config: &'a StageConfig,
        movement: &'a Movement,
        stock: &'a Stock,
        seed: i64,
    ) -> Work<'a, Result<Blueprint, Error>> {
        Box::pin(async move {
            let no_locks = Locks::default();
            match &*self.prepare(config, movement, stock)? {
                Prepared::Stage(spec) => {
                    stage::generate(spec, &no_locks, checked_seed(seed)?).await
                }
                Prepared::Tower(tower) => tower.generate(&no_locks, checked_seed(seed)?).await,
            }
        })
    }

    /// The same around some of `map`'s sections, as [`reroll`](crate::reroll) does.
    pub fn reroll<'a>(
        &'a self,
        map: &'a Blueprint,
        locked: &'a [i64],
        config: &'a StageConfig,
        movement: &'a Movement,
        stock: &'a Stock,
        seed: i64,
    ) -> Work<'a, Result<Blueprint, Error>> {
        Box::pin(async move {
            match &*self.prepare(config, movement, stock)? {
                Prepared::Stage(spec) => {
                    stage::reroll(spec, map, locked, checked_seed(seed)?).await
                }
                Prepared::Tower(tower) => {
                    tower.generate(&tower.lock(map, locked)?, checked_seed(seed)?).await
                }
            }
        })
    }

    /// The error that [`stage`](Self::stage) would give, or the warnings that every map from these settings will carry.
    pub fn review(
        &self,
        config: &StageConfig,
        movement: &Movement,
        stock: &Stock,
    ) -> Result<Vec<Warning>, Error> {
        match &*self.prepare(config, movement, stock)? {
            Prepared::Stage(spec) | Prepared::Tower(Tower { spec, .. }) => {
                Ok(spec.warnings.clone())
            }
        }
    }

    /// The beats that a stage can have and could do without, with their weights. A tower needs all of its storeys.
    pub(crate) fn usable_beats(
        &self,
        config: &StageConfig,
        movement: &Movement,
        stock: &Stock,
    ) -> Result<Vec<(&'static str, super::BeatPart, f64)>, Error> {
        Ok(match &*self.prepare(config, movement, stock)? {
            Prepared::Stage(spec) => super::beats::optional_in(spec),
            Prepared::Tower(_) => Vec::new(),
        })
    }

    /// `config` with its platform gaps and heights set from what the character can do.
    pub fn fit_config(
        &self,
        config: &GenerationConfig,
        movement: &Movement,
    ) -> Result<GenerationConfig, Error> {
        let plain =
            GenerationConfig { view_size_tiles: config.view_size_tiles, ..Default::default() };
        let spec = self.spec(&StageConfig::from(&plain), movement, &Stock::default())?;
        Ok(fitted(config, &spec.reach))
    }

    /// What a character's jump is good for, in a view or else in the default one.
    pub fn jump_in_tiles(
        &self,
        movement: &Movement,
        view: Option<[i32; 2]>,
    ) -> Result<JumpInTiles, Error> {
        let mut config = GenerationConfig::default();
        config.view_size_tiles = view.map_or(config.view_size_tiles, |view| view.map(i64::from));
        let Reach { gap, rise, lip, character, .. } =
            self.spec(&StageConfig::from(&config), movement, &Stock::default())?.reach;
        Ok(JumpInTiles {
            gap,
            rise,
            lip,
            body_size: [character.cells_wide(), character.cells_tall()],
        })
    }

    /// Generates and proves the chapter of a run that a segment is in. The run's profile gets the `added` abilities,
    /// and each of its stages the entry of `stages` with its index, if there is one.
    pub fn chapter<'a>(
        &'a self,
        run: &'a Run,
        added: &'a AddedSettings,
        stages: &'a [AddedStageSettings],
        index: i64,
    ) -> Work<'a, Result<Chapter, Error>> {
        Box::pin(async move {
            let movement = Movement::new(run.profile.clone(), added.clone());
            run.chapter_with(stages, index, |config, stock| self.spec(config, &movement, stock))
                .await
        })
    }

    /// The error that [`chapter`](Self::chapter) would give for the settings, or else their warnings.
    pub fn review_run(
        &self,
        run: &Run,
        added: &AddedSettings,
        stages: &[AddedStageSettings],
    ) -> Result<Vec<Warning>, Error> {
        let movement = Movement::new(run.profile.clone(), added.clone());
        run.review_with(stages, |config, stock| self.spec(config, &movement, stock))
    }

    /// Checks a level that has cells which could not be read.
    /// A generated level needs the `view` that it was made for, since its gimmicks are judged against its route.
    pub fn judge(
        &self,
        level: &Level,
        movement: &Movement,
        view: Option<[i32; 2]>,
        doubts: &[Doubt],
    ) -> Result<Judgement, Error> {
        self.examiner(movement, view)?.judge(level, Objective::ReachTheGoal, doubts)
    }

    /// Answers more questions about hand-made levels than [`judge`](Self::judge) does.
    pub fn examiner(&self, movement: &Movement, view: Option<[i32; 2]>) -> Result<Examiner, Error> {
        Examiner::new(&self.prover, movement, view)
    }

    /// [`Blueprint::windows`] as work that can be cancelled.
    pub fn windows(&self, map: &Blueprint) -> Vec<Window> {
        map.proof().windows(&self.prover, &map.level().grid)
    }

    fn prepare(
        &self,
        config: &StageConfig,
        movement: &Movement,
        stock: &Stock,
    ) -> Result<Rc<Prepared>, Error> {
        if let Some(last) = &*self.last_request.borrow()
            && (&last.config, &last.movement, &last.stock) == (config, movement, stock)
        {
            return Ok(last.prepared.clone());
        }
        let spec = self.spec(config, movement, stock)?;
        let prepared = Rc::new(if config.style.climbs {
            Prepared::Tower(Tower::fit(spec)?)
        } else {
            Prepared::Stage(stage::fit(spec))
        });
        self.last_request.replace(Some(Request {
            config: config.clone(),
            movement: movement.clone(),
            stock: stock.clone(),
            prepared: prepared.clone(),
        }));
        Ok(prepared)
    }

    pub(super) fn spec(
        &self,
        config: &StageConfig,
        movement: &Movement,
        stock: &Stock,
    ) -> Result<StageSpec, Error> {
        prepare(config, movement, stock, |movement, view| self.reach(movement, view))
    }

    pub(crate) fn prover(&self) -> &Prover {
        &self.prover
    }

    /// The movement must be free of faults.
    pub(crate) fn reach(&self, movement: &Movement, view: [i32; 2]) -> Result<Reach, Error> {
        let is_for_these = |last: &Reach| {
            *last.character.movement == *movement && last.character.view == Some(view)
        };
        let reach = match self.last_reach.take().filter(is_for_these) {
            Some(last) => last,
            None => Reach::measure(&self.prover, movement, view)?,
        };
        self.last_reach.replace(Some(reach.clone()));
        Ok(reach)
    }
}
