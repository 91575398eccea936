//! Streams an endless level around the player.

mod backdrops;
mod chapters;
mod driver;
pub mod error;
mod lookup;
pub mod plan;
mod progress;
mod queries;
mod requests;
mod segment;
mod shift;
mod source;
mod space;
mod stage;
mod target;
pub mod warning;
mod window;
mod world;

use foothold_core::RunState;
use godot::classes::INode2D;
use godot::classes::notify::CanvasItemNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::applier::build::tilt_warning;
use crate::catalog::{MapResourceCatalog, StageThemeProfile};
use crate::config::MapGenerationConfig;
use crate::engine::{
    after_the_tick, alive, error_text, global_transform_of, in_editor, later, random_seed,
    read_meta, string_array,
};
use crate::resources::{JumpProfile, Own};
use driver::Driver;
use lookup::SegmentLookup;
use plan::Plan;
use progress::RunProgress;
pub use queries::StreamedChapter;
use requests::Requests;
use segment::Segment;
use space::RunSpace;
use stage::FootholdRunStage;
use world::World;

/// Metadata: the segment to begin in. The dock's Play sets it in its copy of the scene.
pub const FIRST_SEGMENT: &str = "_foothold_first_segment";
/// Before the player moves, so that there is ground under it.
const PRIORITY: i32 = -1000;

/// Builds an endless level in segments around a target, and frees them behind it.
///
/// With a `target` it starts by itself. Without one, it does nothing until you call `tick()`.
/// Its settings are read when a run starts.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdStreamer {
    /// The node to build around, usually the player. It is put on the start, and moved when the
    /// origin shifts.
    #[export]
    #[var(get)]
    target: Option<Gd<Node2D>>,
    /// From 0 to 2147483647. The same settings and seed give the same run. -1 picks a new seed for
    /// each `start()`.
    #[export(range = (-1.0, 2147483647.0, 1.0, hide_slider))]
    #[init(val = -1)]
    pub seed: i64,
    /// How the character runs and jumps. The streamer has a default one of its own.
    #[export]
    #[var(get, set)]
    jump_profile: PhantomVar<Option<Gd<JumpProfile>>>,
    /// What kind of level to make until the first of `stages`. The streamer has a default one of
    /// its own.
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
    /// Foothold's own enemies stand still in the segments that are farther from the player than
    /// this, in tiles.
    #[export(range = (12.0, 10000.0, 1.0, hide_slider))]
    #[init(val = 40)]
    awake_tiles: i64,
    /// After so many milliseconds it begins no more work in a tick, unless the player needs the
    /// ground.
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
    /// Whether to add the goal and all that stands on markers. Without them it builds only the
    /// terrain.
    #[export_group(name = "Building")]
    #[export]
    #[init(val = true)]
    spawn_entities: bool,
    /// Whether those entities include the spawn points and the boss.
    #[export]
    #[init(val = true)]
    spawn_enemies: bool,
    /// Whether to paint a darker wall of the ground's tiles behind tunnels, towers and caves, and
    /// to shade the depths of Foothold's own ground.
    #[export]
    #[init(val = true)]
    draw_back_walls: bool,
    /// The physics layers of the terrain. With none ticked, it is on those of the TileSet.
    #[export(flags_2d_physics)]
    collision_layer: u32,
    /// The physics layers of the player, which pickups, enemies and the goal watch.
    /// With none ticked, they are the target's, or without a target the first two.
    #[export(flags_2d_physics)]
    player_layer: u32,
    /// The physics layers that hazards are on, for a game whose player looks for them with an area
    /// of its own.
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
    requests: Requests,
    progress: RunProgress,
    /// That of the present run, or of the last one after a stop.
    space: Option<RunSpace>,
    /// None with no run, and while the driver has taken it out to work on it.
    world: Option<World>,
    lookup: SegmentLookup,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdStreamer {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                // Reading these makes the default resources, which the Inspector lists only once
                // they exist.
                self.get_config();
                self.get_jump_profile();
                if self.space.is_none() {
                    world::drop_copied_segments(&self.base_mut());
                }
            }
            CanvasItemNotification::READY if !in_editor() => {
                self.base_mut().set_physics_process_priority(PRIORITY);
                self.base_mut().set_physics_process(true);
                // The run starts at the end of the frame, when the game's `_ready` has connected
                // its signals.
                later(&self.to_gd(), |this| Driver::new(this).follow_target());
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => {
                after_the_tick(self, |this| Driver::new(this).follow_target())
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.own_config.hide_until_made("config", property);
        self.own_profile.hide_until_made("jump_profile", property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = match Plan::of(self, self.get_run_seed()) {
            Ok(plan) => string_array(plan.warnings),
            Err(error) => string_array([error]),
        };
        warnings
            .extend_array(&string_array(tilt_warning(global_transform_of(&self.to_gd().upcast()))));
        warnings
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

    /// The level, the target, the camera and the group `foothold_shifted` were moved by `offset`.
    /// Move your other nodes by it too.
    #[signal]
    fn origin_shifted(offset: Vector2);

    /// The run began in a stage, or the player came into another. The streamer's own settings are
    /// stage 0, unless one of `stages` begins at 0.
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

    /// For a health bar. It comes just after `boss_fight_started`, whenever the boss's `hit_points`,
    /// `health` or `hp` changes during the fight, and with 0 when the fight is won.
    #[signal]
    fn boss_health_changed(health: f64, max_health: f64);

    /// The boss is gone, and the goal is open.
    #[signal]
    fn boss_defeated();

    /// Builds and frees segments for a player at a global position. Call it in each tick if there
    /// is no `target`. The first call starts a run.
    #[func(gd_self)]
    fn tick(this: Gd<Self>, position: Vector2) {
        if !this.is_inside_tree() {
            return godot_error!("tick() needs the streamer in the scene tree: add it first");
        }
        Driver::new(this).tick(position);
    }

    /// Begins a new run with the present settings, at the entry of a segment, which is put at the
    /// streamer's origin. On an error the last run goes on.
    #[func(gd_self)]
    fn start(this: Gd<Self>, #[opt(default = 0)] segment: i64) -> Error {
        let seed = this.bind().seed;
        let segment_tiles = this.bind().segment_tiles;
        let seed = match seed {
            -1 if this.bind().is_running() => random_seed(),
            -1 => this.bind().get_run_seed(),
            seed => seed,
        };
        Driver::new(this).start(Some(RunState {
            seed,
            segment_tiles,
            segment,
            ..RunState::default()
        }))
    }

    /// Removes the level. It then does nothing until `start()` or `load_state()`.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Driver::new(this).stop();
    }

    /// The run's seed, the player's segment and what is gone, as versioned JSON.
    #[func]
    fn save_state(&self) -> String {
        self.record_gone();
        let mut state = self.progress.state().borrow().clone();
        if self.space.is_none() {
            state.seed = self.get_run_seed();
            state.segment_tiles = self.segment_tiles;
        }
        state.to_json()
    }

    /// Resumes a saved run at the entry of its segment, with the present settings and the saved
    /// seed. On an error the last run goes on.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: String) -> Error {
        match RunState::from_json(text.as_bytes()) {
            Ok(state) => Driver::new(this).start(Some(state)),
            Err(error) => Driver::new(this).refuse(error.into()),
        }
    }

    /// The seed of the present run, or of the one that would start.
    #[func]
    pub fn get_run_seed(&self) -> i64 {
        match self.running_plan() {
            Some(plan) => plan.run.seed,
            _ if self.seed != -1 => self.seed,
            _ => self.progress.next_seed(),
        }
    }

    /// Why the last call failed, or an empty string.
    #[func]
    pub fn get_last_error(&self) -> GString {
        error_text(self.requests.last_error.as_ref())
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

impl FootholdStreamer {
    pub fn is_running(&self) -> bool {
        self.space.is_some() && (self.world.is_some() || self.requests.is_working)
    }

    fn running_plan(&self) -> Option<&Plan> {
        self.space.as_ref().filter(|_| self.is_running()).map(|space| &*space.plan)
    }

    /// The state that a new run begins from.
    fn fresh_state(&self) -> RunState {
        RunState {
            seed: self.get_run_seed(),
            segment_tiles: self.segment_tiles,
            segment: read_meta(&self.base(), FIRST_SEGMENT).unwrap_or(0),
            ..RunState::default()
        }
    }

    /// A segment that is in the scene, whether or not it is fully built.
    fn segment(&self, index: i64) -> Option<&Segment> {
        self.world.as_ref()?.segments.get(&index).filter(|segment| segment.is_valid())
    }

    /// Records what has been collected or defeated in the segments that are in the scene.
    fn record_gone(&self) {
        let segments = self.world.iter().flat_map(|world| world.segments.values());
        self.progress.mark_gone(segments.flat_map(Segment::gone));
    }
}
