//! Generates stages for a scene.

mod campaigning;
mod progress;
mod request;
mod saved_run;

use foothold_core::settings::StageConfig;
use foothold_core::{Blueprint, Generator, MAX_SEED, work};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::applier::MapApplier;
use crate::assets::{AssetError, AssetSet, LayerOptions, Source, Supplies};
use crate::background::{Task, own_generator};
use crate::campaign::FootholdCampaign;
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{MapResourceCatalog, StageThemeProfile};
use crate::config::MapGenerationConfig;
use crate::dungeon::FootholdDungeon;
use crate::engine::{
    Advisory, alive, announce, error_text, in_editor, later, log_warning, random_seed,
    replace_watched, scene_tree, set_polling, string_array, unbound,
};
use crate::resources::{JumpProfile, MapBlueprint, Own};
#[cfg(feature = "editor")]
pub use progress::FIRST_LEVEL;
pub use request::{GenerateError, KeptSections, Outcome, StageRequest};
use saved_run::SavedRun;

/// What the `play` command has every generator use, in place of its own seed and run.
#[cfg(feature = "editor")]
#[derive(Clone, Copy, Default)]
pub struct SeedOverride {
    pub seed: Option<i64>,
    pub has_no_enemies: bool,
}

/// Generates stages that fit a jump, and proves that they can be finished.
///
/// It works with nothing assigned. Set `applier` to build each new map in the scene.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct MapGenerator {
    /// What kind of stage to make. The generator has a default one of its own.
    #[export]
    #[var(get, set)]
    config: PhantomVar<Option<Gd<MapGenerationConfig>>>,
    /// How the character runs and jumps. The generator has a default one of its own.
    #[export]
    #[var(get, set)]
    jump_profile: PhantomVar<Option<Gd<JumpProfile>>>,
    /// From 0 to 2147483647. The same settings and seed give the same map. -1 picks a new seed each
    /// time.
    #[export(range = (-1.0, 2147483647.0, 1.0, hide_slider))]
    #[init(val = -1)]
    pub seed: i64,
    /// If set, each generated map is applied to it.
    #[export]
    #[var(get, set)]
    applier: Option<Gd<MapApplier>>,
    /// The catalog that maps are meant for: they leave out what it has switched off, and make room
    /// for its enemies. Empty is that of `applier`.
    #[export]
    #[var(set)]
    pub catalog: Option<Gd<MapResourceCatalog>>,
    /// Generates a map when the game starts.
    #[export]
    #[var(set)]
    pub generate_on_ready: bool,
    /// The worlds and stages of a whole game. With one, `generate()` makes its entry at
    /// `level_index`, and `seed` and the settings for a run are not used.
    #[export_group(name = "Campaign")]
    #[export]
    pub campaign: Option<Gd<FootholdCampaign>>,
    /// Whether the goal of a campaign's entry leads to the next. Switch it off to call
    /// `next_level()` yourself, as from a world map.
    #[export]
    #[init(val = true)]
    advances_at_goal: bool,
    /// Where a player's progress in the campaign is kept, such as "user://progress.json". It is
    /// read when the game starts, and written after each entry. Empty keeps none.
    #[export]
    pub progress_file: GString,
    /// Runs the campaign's dungeons, with its own enemies and drops. If it is empty, the generator
    /// makes one when it needs it.
    #[export]
    #[var(get)]
    dungeon: Option<Gd<FootholdDungeon>>,
    /// Whether maps are the levels of a run, which survives reloading the scene. A retry then gives
    /// the same map.
    #[export_group(name = "Run")]
    #[export]
    keep_run: bool,
    /// Generators with the same name share a run.
    #[export]
    run_name: GString,
    /// Added to the config's `difficulty` for each level after the first, up to 1.
    #[export(range = (0.0, 0.5, 0.01))]
    difficulty_per_level: f64,
    /// Whether `next_level()` reloads the scene, so that it starts afresh, in place of building the
    /// map in it.
    #[export]
    reload_for_next_level: bool,
    /// The ids of warnings about maps that are not logged. The dock's Accept Warnings adds them.
    /// A map's `get_warnings()` still has those warnings.
    #[export_group(name = "Warnings")]
    #[export]
    pub accepted_warnings: PackedStringArray,
    /// Whether it has built its first map as the scene entered the tree.
    has_built_early: bool,
    /// The seed that the run's levels follow from: `seed`, unless that is -1. Save it with
    /// `level_index` to resume a run.
    #[var(get, set, usage_flags = [NONE])]
    run_seed: PhantomVar<i64>,
    /// The run's present level, from 0.
    #[var(get, set, usage_flags = [NONE])]
    level_index: PhantomVar<i64>,
    /// How many of the campaign's entries, from the first, the player has got past. Read-only.
    #[var(get, no_set, usage_flags = [NONE])]
    levels_finished: PhantomVar<i64>,
    /// Whatever else your game saves with the progress, such as its coins. It is saved as JSON, so
    /// numbers come back as floats.
    #[var(get, set, usage_flags = [NONE])]
    progress_data: PhantomVar<VarDictionary>,
    /// The applier's own theme, once a campaign has given it another.
    set_aside_theme: Option<Option<Gd<StageThemeProfile>>>,
    /// The campaign's hand-made level that is being played.
    guest: Option<Gd<Node>>,
    /// The map that the adopted nodes were placed for as the scene loaded.
    early: Option<(StageRequest, Blueprint)>,
    own_config: Own<MapGenerationConfig>,
    own_profile: Own<JumpProfile>,
    pub last_error: Option<GenerateError>,
    task: Option<Task<Outcome>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for MapGenerator {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if self.is_due_in_a_level() => {
                // The level's scripts may count its coins in their `_ready`, so the whole map comes
                // before that.
                self.take_up_the_run();
                self.has_built_early = true;
                unbound(self, |this| {
                    Self::generate(this);
                })
            }
            NodeNotification::ENTER_TREE => {
                self.take_up_the_run();
                self.place_early()
            }
            NodeNotification::READY if std::mem::take(&mut self.has_built_early) => {}
            NodeNotification::READY if self.generate_on_ready && !in_editor() => {
                unbound(self, |this| {
                    Self::generate(this);
                })
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.own_config.hide_until_made("config", property);
        self.own_profile.hide_until_made("jump_profile", property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let (config, profile) = self.settings();
        let reviewed = self.stock().and_then(|supplies| {
            Ok(own_generator().review(&supplies.limit(config), &profile, &supplies.stock)?)
        });
        let mut warnings: Vec<String> = match reviewed {
            Ok(warnings) => warnings
                .into_iter()
                .filter(|warning| !warning.is_accepted(&self.accepted_warnings))
                .map(|warning| warning.to_string())
                .collect(),
            Err(error) => vec![error.to_string()],
        };
        warnings.extend(self.plan().and_then(Result::err).map(|error| error.to_string()));
        if self.generate_on_ready && alive(&self.applier).is_none() {
            warnings.push(
                "generate_on_ready is on, but no map will be built: set applier to a MapApplier"
                    .into(),
            );
        }
        string_array(warnings)
    }
}

#[godot_api]
impl MapGenerator {
    /// A map was generated. If `applier` is set, the map has been handed to it.
    #[signal]
    fn generated(map: Gd<MapBlueprint>);

    /// No map could be generated. The message names the setting and the remedy.
    #[signal]
    fn generation_failed(message: GString);

    /// Follows both `generated` and `generation_failed`. The map is null after a failure.
    #[signal]
    fn generation_finished(map: Option<Gd<MapBlueprint>>);

    /// An entry of the campaign has been made, whatever its kind.
    #[signal]
    fn level_started(level_index: i64);

    /// `next_level()` was called at the campaign's last entry, which stays in the scene.
    #[signal]
    fn campaign_finished();

    /// Generates and proves a map. Gives null on failure, and `get_last_error()` says why. For a
    /// campaign's dungeon or hand-made scene, it builds that and gives null.
    #[func(gd_self)]
    fn generate(mut this: Gd<Self>) -> Option<Gd<MapBlueprint>> {
        if this.bind().is_at_another_kind() {
            Self::finish_another_kind(this);
            return None;
        }
        let job = this.bind_mut().next_job();
        Self::finish(this, work::finish(job(own_generator())))
    }

    /// Generates in the background, with the settings as they are now. It gives the signal
    /// `generation_finished`, so `var map = await generator.generate_async()` works.
    /// A later call of either kind takes its place.
    #[func(gd_self)]
    fn generate_async(mut this: Gd<Self>) -> Signal {
        if this.bind().is_at_another_kind() {
            later(&this, Self::finish_another_kind);
        } else {
            let job = this.bind_mut().next_job();
            this.bind_mut().task = Some(Task::start(job));
            set_polling(&this, true);
        }
        Signal::from_object_signal(&this, "generation_finished")
    }

    /// Generates a map that keeps some of `map`'s sections, by their indices in `get_sections()`,
    /// and proves it as a whole. In all else it is like `generate()`. With a fixed `seed`, the new
    /// seed follows from the map's.
    #[func(gd_self)]
    fn reroll(
        mut this: Gd<Self>,
        map: Option<Gd<MapBlueprint>>,
        locked_sections: PackedInt32Array,
    ) -> Option<Gd<MapBlueprint>> {
        this.bind_mut().task = None;
        let (request, seed) = this.bind().next_request();
        let map = map.ok_or(GenerateError::NullMap);
        let outcome = map.and_then(|map| Ok(map.bind().to_core()?)).and_then(|map| {
            let seed = seed
                .map_or_else(random_seed, |_| foothold_core::level_seed(map.seed.into(), u32::MAX));
            let sections = locked_sections.as_slice().iter().copied().map(i64::from).collect();
            StageRequest { kept: Some(KeptSections { map, sections }), planned: None, ..request }
                .generate_now(seed)
        });
        Self::finish(this, outcome)
    }

    /// Goes on to the run's next level, and switches `keep_run` on. Connect `goal_reached` to it.
    /// In a campaign it goes on to the next entry, or emits `campaign_finished`.
    #[func(gd_self)]
    fn next_level(mut this: Gd<Self>) {
        let level = this.bind().get_level_index() + 1;
        this.bind_mut().keep_run = true;
        if !this.bind_mut().go_on_to(level) {
            return announce(&this, "campaign_finished", &[]);
        }
        match scene_tree()
            .filter(|tree| this.bind().reload_for_next_level && tree.get_current_scene().is_some())
        {
            Some(mut tree) => {
                tree.call_deferred("reload_current_scene", &[]);
            }
            None => {
                Self::generate(this);
            }
        }
    }

    /// Forgets the run, so that the next map is the first level of a new one. It forgets the progress
    /// in a campaign too, and the next save replaces its file.
    #[func]
    fn start_new_run(&self) {
        SavedRun::fresh().kept_as(&self.run_name);
        self.forget_progress();
    }

    #[func]
    pub fn get_run_seed(&self) -> i64 {
        if self.seed == -1 { SavedRun::named(&self.run_name).seed } else { self.seed }
    }

    #[func]
    fn set_run_seed(&mut self, seed: i64) {
        if !(0..=MAX_SEED).contains(&seed) {
            return godot_error!(
                "run_seed ({seed}) is out of range: use a whole number from 0 to {MAX_SEED}"
            );
        }
        self.seed = if self.seed == -1 { -1 } else { seed };
        SavedRun { seed, ..SavedRun::named(&self.run_name) }.kept_as(&self.run_name);
    }

    #[func]
    fn get_level_index(&self) -> i64 {
        SavedRun::named(&self.run_name).level.into()
    }

    #[func]
    fn set_level_index(&mut self, level: i64) {
        SavedRun { level: level.clamp(0, MAX_SEED) as u32, ..SavedRun::named(&self.run_name) }
            .kept_as(&self.run_name);
    }

    #[func]
    fn get_levels_finished(&self) -> i64 {
        self.finished_count()
    }

    #[func]
    fn get_progress_data(&self) -> VarDictionary {
        self.data()
    }

    #[func]
    fn set_progress_data(&mut self, data: VarDictionary) {
        self.replace_data(&data);
    }

    /// Why the last generation failed, or an empty string if it did not.
    #[func]
    pub fn get_last_error(&self) -> GString {
        error_text(self.last_error.as_ref())
    }

    #[func(gd_self)]
    fn _poll(mut this: Gd<Self>) {
        let finished = this.bind_mut().task.take_if(|task| task.poll());
        set_polling(&this, this.bind().task.is_some());
        if let Some(task) = finished {
            Self::finish(this, task.join().unwrap_or_else(|crash| Err(crash.into())));
        }
    }

    #[func]
    pub fn get_config(&self) -> Option<Gd<MapGenerationConfig>> {
        Some(self.own_config.get(&self.base()))
    }

    #[func]
    fn set_config(&mut self, config: Option<Gd<MapGenerationConfig>>) {
        self.own_config.set(config, &self.base());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    pub fn get_jump_profile(&self) -> Option<Gd<JumpProfile>> {
        Some(self.own_profile.get(&self.base()))
    }

    #[func]
    fn set_jump_profile(&mut self, jump_profile: Option<Gd<JumpProfile>>) {
        self.own_profile.assign(jump_profile, &self.base());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    pub fn get_applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.applier)
    }

    #[func]
    fn get_dungeon(&self) -> Option<Gd<FootholdDungeon>> {
        alive(&self.dungeon)
    }

    #[func]
    fn set_applier(&mut self, applier: Option<Gd<MapApplier>>) {
        self.applier = applier;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_catalog(&mut self, catalog: Option<Gd<MapResourceCatalog>>) {
        replace_watched(self, |node| &mut node.catalog, catalog);
    }

    #[func]
    fn set_generate_on_ready(&mut self, generate_on_ready: bool) {
        self.generate_on_ready = generate_on_ready;
        self.base_mut().update_configuration_warnings();
    }
}

impl MapGenerator {
    pub fn settings(&self) -> (StageConfig, foothold_core::Movement) {
        let config = self.own_config.get(&self.base());
        let profile = self.own_profile.get(&self.base());
        let movement = profile.bind().to_core();
        (config.bind().to_stage_config(&movement), movement)
    }

    pub fn stock(&self) -> Result<Supplies, GenerateError> {
        self.own_config.get(&self.base()).bind().check_style()?;
        let theme = self.get_applier().and_then(|applier| applier.bind().theme.clone());
        Ok(self.supplies_in(theme.as_ref())?)
    }

    fn supplies_in(&self, theme: Option<&Gd<StageThemeProfile>>) -> Result<Supplies, AssetError> {
        match (self.get_applier(), self.catalog.clone()) {
            (None, None) if theme.is_none() => Ok(Supplies::default()),
            (Some(applier), catalog) => {
                Ok(Supplies::of(&*applier.bind().asset_set_in(catalog, theme)?))
            }
            (None, catalog) => Ok(Supplies::of(&*AssetSet::shared(
                &Source { catalog, layer_tiles: None },
                &ThemeSettings::of(theme),
                LayerOptions::default(),
            )?)),
        }
    }

    /// What to generate for one of a run's levels.
    pub fn request(&self, level: u32) -> StageRequest {
        let (mut config, profile) = self.settings();
        if level > 0 && (0.0..=1.0).contains(&config.difficulty) {
            config.base.difficulty =
                (config.difficulty + self.difficulty_per_level * f64::from(level)).clamp(0.0, 1.0);
        }
        StageRequest { config, profile, stock: self.stock(), kept: None, planned: None }
    }

    fn next_job(&mut self) -> impl AsyncFnOnce(Generator) -> Outcome + Send + use<> {
        self.task = None;
        let (request, seed) = self.next_request();
        let early = self.early.take().filter(|(requested, map)| {
            *requested == request && seed.is_none_or(|seed| seed == i64::from(map.seed))
        });
        async move |generator| match early {
            Some((_, map)) => Ok(map),
            None => request.generate(&generator, seed.unwrap_or_else(random_seed)).await,
        }
    }

    /// What to generate next, with its seed. The seed is None if a random one is wanted.
    fn next_request(&self) -> (StageRequest, Option<i64>) {
        #[cfg(feature = "editor")]
        if let Some(SeedOverride { seed: Some(seed), has_no_enemies }) =
            crate::engine::with_lasting(|trial: &mut SeedOverride| *trial)
        {
            let mut request = self.request(0);
            if has_no_enemies {
                request.config.base.spawn_density = 0.0;
            }
            return (request, Some(seed));
        }
        if let Some(request) = self.campaign_request() {
            return (request, None);
        }
        let level = if self.keep_run { self.get_level_index() as u32 } else { 0 };
        let seed = if self.keep_run { self.get_run_seed() } else { self.seed };
        (
            self.request(level),
            (seed != -1)
                .then(|| if seed < 0 { seed } else { foothold_core::level_seed(seed, level) }),
        )
    }

    fn is_due_in_a_level(&self) -> bool {
        let is_adopted = |applier: Gd<MapApplier>| {
            applier.is_inside_tree() && applier.bind().get_adopted_level().is_some()
        };
        self.generate_on_ready
            && !in_editor()
            && !self.base().is_node_ready()
            && self.get_applier().is_some_and(is_adopted)
    }

    /// Moves the adopted nodes to the coming map's places. Every node of a scene enters the tree
    /// before any is ready, so their `_ready` sees those places.
    fn place_early(&mut self) {
        self.settings();
        let is_due = self.generate_on_ready && !in_editor() && !self.base().is_node_ready();
        if let Some(applier) = self
            .get_applier()
            .filter(|applier| is_due && applier.bind().adopted().nodes().next().is_some())
            .filter(|_| !self.is_at_another_kind())
        {
            let (request, seed) = self.next_request();
            if let Ok(map) = request.generate_now(seed.unwrap_or_else(random_seed)) {
                applier.bind().place_early(map.clone().into());
                self.early = Some((request, map));
            }
        }
    }

    fn finish(mut this: Gd<Self>, outcome: Outcome) -> Option<Gd<MapBlueprint>> {
        this.bind_mut().last_error = outcome.as_ref().err().cloned();
        let map = match outcome {
            Ok(map) => {
                let applier = this.bind().get_applier();
                let is_adopted = applier
                    .as_ref()
                    .is_some_and(|applier| applier.bind().get_adopted_level().is_some());
                for warning in map.typed_warnings() {
                    log_warning(warning, &this.bind().accepted_warnings, is_adopted);
                }
                let map = MapBlueprint::from_core(map);
                Self::dress(&this);
                if let Some(applier) = applier {
                    MapApplier::apply(applier, Some(map.clone()));
                }
                announce(&this, "generated", &[map.to_variant()]);
                Self::announce_the_level(&this);
                Some(map)
            }
            Err(message) => {
                godot_error!("{message}");
                announce(&this, "generation_failed", &[message.to_string().to_variant()]);
                None
            }
        };
        announce(&this, "generation_finished", &[map.to_variant()]);
        map
    }
}
