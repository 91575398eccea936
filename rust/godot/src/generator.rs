use std::thread::JoinHandle;

use foothold_core::settings::Stock;
use foothold_core::{Blueprint, GenerationConfig};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::applier::MapApplier;
use crate::catalog::MapResourceCatalog;
use crate::catalog::theme::Theme;
use crate::dressing::{Dressing, Source};
use crate::engine::{alive, announce, in_editor, scene_tree, string_array, unbound};
use crate::resources::{JumpProfile, MapBlueprint, MapGenerationConfig, Own, follow_changes};

type Outcome = Result<Blueprint, String>;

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
    /// From 0 to 2147483647. The same settings and seed give the same map. -1 picks a new seed each time.
    #[export(range = (-1.0, 2147483647.0, 1.0, hide_slider))]
    #[init(val = -1)]
    pub seed: i64,
    /// If set, each generated map is applied to it.
    #[export]
    #[var(get, set)]
    applier: Option<Gd<MapApplier>>,
    /// The catalog that maps are meant for: they leave out what it has switched off, and make room for
    /// its enemies. Empty is that of `applier`.
    #[export]
    #[var(set)]
    pub catalog: Option<Gd<MapResourceCatalog>>,
    /// Generates a map when the game starts.
    #[export]
    #[var(set)]
    pub generate_on_ready: bool,
    own_config: Own<MapGenerationConfig>,
    own_profile: Own<JumpProfile>,
    last_error: GString,
    workers: Workers,
    base: Base<Node>,
}

#[derive(Default)]
struct Workers {
    wanted: Option<JoinHandle<Outcome>>,
    superseded: Vec<JoinHandle<Outcome>>,
}

impl Workers {
    fn supersede(&mut self) {
        self.superseded.retain(|worker| !worker.is_finished());
        self.superseded.extend(self.wanted.take());
    }
}

impl Drop for Workers {
    /// A thread must not outlive the library whose code it runs.
    fn drop(&mut self) {
        self.supersede();
        self.superseded.drain(..).for_each(|worker| drop(worker.join()));
    }
}

#[godot_api]
impl INode for MapGenerator {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => _ = self.settings(),
            NodeNotification::READY if self.generate_on_ready && !in_editor() => {
                unbound(self, |this| drop(Self::generate(this)))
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
        let mut warnings = self
            .stock()
            .and_then(|stock| {
                foothold_core::review_with(&config, &profile, &stock)
                    .map_err(|error| error.to_string())
            })
            .unwrap_or_else(|error| vec![error]);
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

    /// Generates and proves a map. Gives null on failure, and `get_last_error()` says why.
    #[func(gd_self)]
    fn generate(mut this: Gd<Self>) -> Option<Gd<MapBlueprint>> {
        let job = this.bind_mut().next_job();
        Self::finish(this, job())
    }

    /// Generates on another thread, with the settings as they are now. It gives the signal
    /// `generation_finished`, so `var map = await generator.generate_async()` works.
    /// A later call of either kind takes its place.
    #[func(gd_self)]
    fn generate_async(mut this: Gd<Self>) -> Signal {
        let job = this.bind_mut().next_job();
        this.bind_mut().workers.wanted = Some(std::thread::spawn(job));
        Self::set_polling(&this, true);
        Signal::from_object_signal(&this, "generation_finished")
    }

    /// Why the last generation failed, or an empty string if it did not.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.clone()
    }

    #[func(gd_self)]
    fn _poll(mut this: Gd<Self>) {
        let finished = this.bind_mut().workers.wanted.take_if(|worker| worker.is_finished());
        Self::set_polling(&this, this.bind().workers.wanted.is_some());
        if let Some(worker) = finished {
            let crashed =
                "generation stopped on a fault in Foothold: report the seed and the settings";
            Self::finish(this, worker.join().unwrap_or_else(|_| Err(crashed.into())));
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
        self.own_profile.set(jump_profile, &self.base());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    pub fn get_applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.applier)
    }

    #[func]
    fn set_applier(&mut self, applier: Option<Gd<MapApplier>>) {
        self.applier = applier;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_catalog(&mut self, catalog: Option<Gd<MapResourceCatalog>>) {
        follow_changes(
            std::mem::replace(&mut self.catalog, catalog.clone()),
            catalog,
            &self.to_gd().upcast(),
        );
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_generate_on_ready(&mut self, generate_on_ready: bool) {
        self.generate_on_ready = generate_on_ready;
        self.base_mut().update_configuration_warnings();
    }
}

impl MapGenerator {
    pub fn settings(&self) -> (GenerationConfig, foothold_core::JumpProfile) {
        let (config, profile) =
            (self.own_config.get(&self.base()), self.own_profile.get(&self.base()));
        (config.bind().to_core(), profile.bind().to_core())
    }

    pub fn stock(&self) -> Result<Stock, String> {
        match (self.get_applier(), self.catalog.clone()) {
            (None, None) => Ok(Stock::default()),
            (Some(applier), catalog) => Ok(applier.bind().dressing(catalog)?.stock()),
            (None, catalog) => {
                Ok(Dressing::new(&Source { catalog, layer_tiles: None }, &Theme::of(None), 0)?
                    .stock())
            }
        }
    }

    fn next_job(&mut self) -> impl FnOnce() -> Outcome + Send + use<> {
        self.workers.supersede();
        let (config, profile) = self.settings();
        let seed = if self.seed == -1 { foothold_core::random_seed() } else { self.seed };
        let stock = self.stock();
        move || {
            foothold_core::generate_with(&config, &profile, &stock?, seed)
                .map_err(|error| error.to_string())
        }
    }

    /// The tree's signal fires even while the game is paused, or this node is outside the tree.
    fn set_polling(this: &Gd<Self>, polls: bool) {
        let (Some(mut tree), poll) = (scene_tree(), this.callable("_poll")) else { return };
        match (polls, tree.is_connected("process_frame", &poll)) {
            (true, false) => _ = tree.connect("process_frame", &poll),
            (false, true) => tree.disconnect("process_frame", &poll),
            _ => {}
        }
    }

    fn finish(mut this: Gd<Self>, outcome: Outcome) -> Option<Gd<MapBlueprint>> {
        this.bind_mut().last_error = outcome.as_ref().err().map(GString::from).unwrap_or_default();
        let map = match outcome {
            Ok(map) => {
                map.warnings.iter().for_each(|warning| godot_warn!("{warning}"));
                let map = MapBlueprint::from_core(map);
                let applier = this.bind().get_applier();
                if let Some(applier) = applier {
                    MapApplier::apply(applier, Some(map.clone()));
                }
                announce(&this, "generated", &[map.to_variant()]);
                Some(map)
            }
            Err(message) => {
                godot_error!("{message}");
                announce(&this, "generation_failed", &[message.to_variant()]);
                None
            }
        };
        announce(&this, "generation_finished", &[map.to_variant()]);
        map
    }
}
