//! Streams an endless level around the player.

mod chapters;
mod drive;
pub mod plan;
mod queries;
mod requests;
mod segment;
mod shift;
mod stage;
mod target;
mod world;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foothold_core::{Chapter, Run, RunState, random_seed};
use godot::classes::INode2D;
use godot::classes::notify::CanvasItemNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::applier::build::tilt_warning;
use crate::catalog::{MapResourceCatalog, StageThemeProfile};
use crate::config::MapGenerationConfig;
use crate::engine::{
    after_the_tick, alive, global_transform_of, in_editor, is_flushing_physics, later, string_array,
};
use crate::resources::{JumpProfile, Own};
use plan::Plan;
use stage::FootholdRunStage;
pub use target::StreamedChapter;
use world::World;

/// Before the player moves, so that there is ground under it.
const PRIORITY: i32 = -1000;

/// Builds an endless level in segments around a target, and frees them behind it.
///
/// With a `target` it starts by itself. Without one, it does nothing until you call `tick()`.
/// Its settings are read when a run starts.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdStreamer {
    /// The node to build around, usually the player. It is put on the start, and moved when the origin shifts.
    #[export]
    #[var(get)]
    target: Option<Gd<Node2D>>,
    /// From 0 to 2147483647. The same settings and seed give the same run. -1 picks a new seed for each `start()`.
    #[export(range = (-1.0, 2147483647.0, 1.0, hide_slider))]
    #[init(val = -1)]
    pub seed: i64,
    /// How the character runs and jumps. The streamer has a default one of its own.
    #[export]
    #[var(get, set)]
    jump_profile: PhantomVar<Option<Gd<JumpProfile>>>,
    /// What kind of level to make until the first of `stages`. The streamer has a default one of its own.
    #[export]
    #[var(get, set)]
    config: PhantomVar<Option<Gd<MapGenerationConfig>>>,
    /// The look until the first of `stages`. Empty uses all of the catalog, or the default village.
    #[export]
    theme: Option<Gd<StageThemeProfile>>,
    /// Your tiles, scenes and images. Empty is the default art.
    #[export]
    pub catalog: Option<Gd<MapResourceCatalog>>,
    /// Other configs and themes from some distances on, in their order.
    #[export]
    stages: Array<Option<Gd<FootholdRunStage>>>,
    /// The run's length, which is rounded up to a whole segment. 0 is endless.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, hide_slider))]
    length_tiles: i64,
    /// Whether a run that has a length ends in an arena with a boss.
    #[export]
    ends_with_boss: bool,
    /// The columns of a segment, from 40 to 300.
    #[export_group(name = "Streaming")]
    #[export(range = (40.0, 300.0, 1.0))]
    #[init(val = 60)]
    segment_tiles: i64,
    /// How many segments are built at once when a run starts.
    #[export(range = (1.0, 64.0, 1.0))]
    #[init(val = 3)]
    prewarm_segments: i64,
    /// How far ahead of the player the level is kept, in tiles.
    #[export(range = (12.0, 10000.0, 1.0, hide_slider))]
    #[init(val = 180)]
    ahead_tiles: i64,
    /// The same behind.
    #[export(range = (12.0, 10000.0, 1.0, hide_slider))]
    #[init(val = 180)]
    behind_tiles: i64,
    /// Foothold's own enemies stand still in the segments that are farther from the player than this, in tiles.
    #[export(range = (12.0, 10000.0, 1.0, hide_slider))]
    #[init(val = 40)]
    awake_tiles: i64,
    /// After so many milliseconds it begins no more work in a tick, unless the player needs the ground.
    #[export(range = (0.0, 16.0, 0.05))]
    #[init(val = 0.25)]
    frame_budget_ms: f64,
    /// The origin shifts when the player's segment is this many tiles from it. 0 never shifts it.
    #[export(range = (0.0, 10000.0, 1.0, hide_slider))]
    #[init(val = 1000)]
    shift_tiles: i64,
    /// Whether to keep the current Camera2D within the run's rows and ends.
    #[export]
    #[init(val = true)]
    limits_camera: bool,
    /// Whether to add the goal and all that stands on markers. Without them it builds only the terrain.
    #[export_group(name = "Building")]
    #[export]
    #[init(val = true)]
    spawn_entities: bool,
    /// Whether those entities include the spawn points and the boss.
    #[export]
    #[init(val = true)]
    spawn_enemies: bool,
    /// The physics layers of the terrain. With none ticked, it is on those of the TileSet.
    #[export(flags_2d_physics)]
    collision_layer: u32,
    /// The physics layers of the player, which pickups, enemies and the goal watch.
    /// With none ticked, they are the target's, or without a target the first two.
    #[export(flags_2d_physics)]
    player_layer: u32,
    /// The physics layers that hazards are on, for a game whose player looks for them with an area of its own.
    #[export(flags_2d_physics)]
    hazard_layer: u32,
    /// The groups that hazards are in.
    #[export]
    hazard_groups: PackedStringArray,
    /// As `MapApplier.spawn_hook`, with the markers of `segment_loaded`.
    #[var(usage_flags = [NONE])]
    #[init(val = Callable::invalid())]
    spawn_hook: Callable,
    own_config: Own<MapGenerationConfig>,
    own_profile: Own<JumpProfile>,
    /// The next run's seed, if `seed` is -1.
    picked_seed: OnceCell<i64>,
    /// The run to start, or None to stop, once that can be done.
    pending: Option<Option<(Plan, RunState)>>,
    plan: Option<Rc<Plan>>,
    /// It is taken out while it works.
    world: Option<World>,
    state: Rc<RefCell<RunState>>,
    /// The last chapter that `get_segment()` made.
    looked_up: Option<(Run, Chapter)>,
    /// Copies of the world's figures.
    origin: i64,
    rows: i32,
    distance: f64,
    stage: Option<usize>,
    /// The place of a tick that physics did not allow.
    put_off: Vector2,
    /// Whether the game has started or stopped it, so that it does not start by itself.
    was_told: bool,
    is_working: bool,
    has_failed: bool,
    last_error: GString,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdStreamer {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                _ = (self.get_config(), self.get_jump_profile());
                if self.plan.is_none() {
                    world::drop_copied_segments(&self.base_mut());
                }
            }
            CanvasItemNotification::READY if !in_editor() => {
                self.base_mut().set_physics_process_priority(PRIORITY);
                self.base_mut().set_physics_process(true);
                // By then the game's `_ready` has connected its signals.
                later(&self.to_gd(), Self::follow_target);
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => {
                after_the_tick(self, Self::follow_target)
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.own_config.hide_until_made("config", property);
        self.own_profile.hide_until_made("jump_profile", property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warnings =
            self.plan(self.get_run_seed()).map_or_else(|error| vec![error], |plan| plan.warnings);
        string_array(
            warnings.into_iter().chain(tilt_warning(global_transform_of(&self.to_gd().upcast()))),
        )
    }
}

#[godot_api]
impl FootholdStreamer {
    /// A segment is built, and its collision works. The markers are as `get_markers()` gives them.
    #[signal]
    fn segment_loaded(index: i64, markers: Array<VarDictionary>);

    /// A segment is about to be freed. Take pooled nodes back now.
    #[signal]
    fn segment_unloading(index: i64, markers: Array<VarDictionary>);

    /// The level, the target, the camera and the group `foothold_shifted` were moved by `offset`. Move your other nodes by it too.
    #[signal]
    fn origin_shifted(offset: Vector2);

    /// The run began in a stage, or the player came into another. The streamer's own settings are stage 0, unless one of `stages` begins at 0.
    #[signal]
    fn stage_changed(index: i64);

    /// The player touched the goal of a run that has a length.
    #[signal]
    fn run_completed();

    /// It can't go on. The message names the setting and the remedy.
    #[signal]
    fn failed(message: GString);

    /// The player came to a `FootholdCheckpoint`.
    #[signal]
    fn checkpoint_reached(checkpoint: Gd<Node2D>);

    /// The player took a `FootholdCollectible`.
    #[signal]
    fn collected(collectible: Gd<Node2D>);

    /// A body that is not static fell out of the level.
    #[signal]
    fn fell(body: Gd<Node2D>);

    /// A body that is not static began to touch a `FootholdHazard`.
    #[signal]
    fn hazard_touched(body: Gd<Node2D>);

    /// The player entered the boss's arena, and its gate shut.
    #[signal]
    fn boss_fight_started();

    /// The boss is gone, and the goal is open.
    #[signal]
    fn boss_defeated();

    /// Builds and frees segments for a player at a global position. Call it in each tick if there is no `target`. The first call starts a run.
    #[func(gd_self)]
    fn tick(mut this: Gd<Self>, position: Vector2) {
        if !this.is_inside_tree() {
            return godot_error!("tick() needs the streamer in the scene tree: add it first");
        } else if is_flushing_physics() {
            this.bind_mut().put_off = position;
            return later(&this, |this| {
                let position = this.bind().put_off;
                Self::tick(this, position);
            });
        } else if !this.bind().was_told {
            Self::request(this.clone(), None);
        }
        if this.is_instance_valid() {
            Self::advance(this, position);
        }
    }

    /// Begins a new run with the present settings, at the entry of a segment, which is put at the streamer's origin. On an error the last run goes on.
    #[func(gd_self)]
    fn start(this: Gd<Self>, #[opt(default = 0)] segment: i64) -> Error {
        let (seed, segment_tiles) = (this.bind().seed, this.bind().segment_tiles);
        let seed = match seed {
            -1 if this.bind().is_running() => random_seed(),
            -1 => this.bind().get_run_seed(),
            seed => seed,
        };
        Self::request(this, Some(RunState { seed, segment_tiles, segment, ..RunState::default() }))
    }

    /// Removes the level. It then does nothing until `start()` or `load_state()`.
    #[func(gd_self)]
    fn stop(mut this: Gd<Self>) {
        this.bind().note_gone();
        this.bind_mut().was_told = true;
        this.bind_mut().pending = Some(None);
        Self::catch_up(this);
    }

    /// The run's seed, the player's segment and what is gone, as versioned JSON.
    #[func]
    fn save_state(&self) -> String {
        self.note_gone();
        let state = self.state.borrow().clone();
        let is_fresh = self.plan.is_none();
        if is_fresh {
            RunState { seed: self.get_run_seed(), segment_tiles: self.segment_tiles, ..state }
        } else {
            state
        }
        .to_json()
    }

    /// Resumes a saved run at the entry of its segment, with the present settings and the saved seed. On an error the last run goes on.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: String) -> Error {
        match RunState::from_json(text.as_bytes()) {
            Ok(state) => Self::request(this, Some(state)),
            Err(error) => Self::refuse(this, error.to_string()),
        }
    }

    /// The seed of the present run, or of the one that would start.
    #[func]
    pub fn get_run_seed(&self) -> i64 {
        match &self.plan {
            Some(plan) if self.is_running() => plan.run.seed,
            _ if self.seed != -1 => self.seed,
            _ => *self.picked_seed.get_or_init(random_seed),
        }
    }

    /// Why the last call failed, or an empty string.
    #[func]
    pub fn get_last_error(&self) -> GString {
        self.last_error.clone()
    }

    #[func]
    pub fn get_target(&self) -> Option<Gd<Node2D>> {
        alive(&self.target)
    }

    #[func]
    fn get_config(&self) -> Option<Gd<MapGenerationConfig>> {
        Some(self.own_config.get(&self.base().clone().upcast()))
    }

    #[func]
    fn set_config(&mut self, config: Option<Gd<MapGenerationConfig>>) {
        self.own_config.set(config, &self.base().clone().upcast());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_jump_profile(&self) -> Option<Gd<JumpProfile>> {
        Some(self.own_profile.get(&self.base().clone().upcast()))
    }

    #[func]
    fn set_jump_profile(&mut self, jump_profile: Option<Gd<JumpProfile>>) {
        self.own_profile.assign(jump_profile, &self.base().clone().upcast());
        self.base_mut().update_configuration_warnings();
    }
}
