//! Generates dungeons for a scene, and keeps the state of the one that is played.

mod api;
mod combat;
mod drop_nodes;
mod drops;
pub mod error;
mod fight;
mod generation;
mod handle;
mod layout;
mod minimap;
mod play;
mod playthrough;
mod review;
mod rooms;
mod session;
pub mod warning;

#[cfg(feature = "editor")]
pub use generation::DungeonRequest;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::applier::MapApplier;
use crate::engine::{after_the_tick, alive, in_editor, unbound};
use crate::resources::{FootholdDungeonBlueprint, JumpProfile, Own, show_limit};
use error::DungeonError;
use handle::PlayHandle;
pub use layout::FootholdRoomLayout;
#[cfg(feature = "editor")]
pub use minimap::FootholdMinimap;
pub use playthrough::Playthrough;
use review::SettingsReview;
use session::PlaySession;

/// Generates room dungeons that can always be finished, and runs their doors, keys, fights and
/// drops.
///
/// It works with nothing assigned. Set `applier` to build each new dungeon in the scene. In the
/// game, it takes up whatever dungeon that applier has built, and follows the applier's player
/// through it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootholdDungeon {
    /// "side" has gravity and is proven for `jump_profile`. "top_down" is proven for `body_size`.
    #[export]
    #[var(set)]
    #[init(val = "side".into())]
    view: GString,
    /// All of the rooms, from 3 to 500.
    #[export]
    #[init(val = 12)]
    room_count: i64,
    /// From 0 to 1: sets the threat budgets, and the spikes in side view.
    #[export]
    #[init(val = 0.5)]
    difficulty: f64,
    /// In side view: how the character runs and jumps. The dungeon has a default one of its own.
    #[export]
    #[var(get, set)]
    jump_profile: PhantomVar<Option<Gd<JumpProfile>>>,
    /// Top-down: the box around the player's shape, in tiles.
    #[export]
    #[init(val = Vector2::splat(0.75))]
    body_size: Vector2,
    /// From 0 to 2147483647. The same settings and seed give the same dungeon. -1 picks a new seed
    /// each time.
    #[export(range = (-1.0, 2147483647.0, 1.0, hide_slider))]
    #[init(val = -1)]
    pub seed: i64,
    /// Builds each generated dungeon. Its player is the one that is followed.
    #[export]
    #[var(get)]
    applier: Option<Gd<MapApplier>>,
    /// Generates a dungeon when the game starts.
    #[export]
    pub generate_on_ready: bool,
    /// From 0 to 1: how likely two rooms that merely touch get a door. 0 gives a tree.
    #[export_group(name = "Rooms")]
    #[export]
    #[init(val = 0.2)]
    loop_chance: f64,
    /// The pairs of doors that take a key, as far as they fit. Any key opens any of them, once.
    #[export]
    #[init(val = 2)]
    locked_doors: i64,
    /// Dead ends with a "treasure" drop, as far as they fit.
    #[export]
    #[init(val = 2)]
    treasure_rooms: i64,
    /// The same, behind a door that looks like a wall.
    #[export]
    #[init(val = 1)]
    secret_rooms: i64,
    /// The columns and rows of a Basic room, walls included.
    #[export]
    #[init(val = Vector2i::new(24, 14))]
    room_size_tiles: Vector2i,
    /// From 0 to 1: how much cover and how many obstacles generated rooms have.
    #[export]
    #[init(val = 0.5)]
    cover_density: f64,
    /// Combat rooms that you drew.
    #[export]
    layouts: Array<Option<Gd<FootholdRoomLayout>>>,
    /// Whether the stock layouts are used. They are Large top-down rooms for the default
    /// `room_size_tiles`.
    #[export]
    #[init(val = true)]
    use_stock_layouts: bool,
    /// The share of Small rooms among the combat rooms. They take one square of the grid, with
    /// thick walls.
    #[export_group(name = "Size Weights", prefix = "weight_")]
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 1.0)]
    weight_small: f64,
    /// That of Basic rooms, which take one square.
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 4.0)]
    weight_basic: f64,
    /// That of Wide rooms, which take two side by side.
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 2.0)]
    weight_wide: f64,
    /// That of Tall rooms, which take two, one above the other.
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 1.5)]
    weight_tall: f64,
    /// That of Large rooms, which take two by two.
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 1.5)]
    weight_large: f64,
    /// A PackedScene for each of the roles "melee", "ranged", "charge" and "boss". Without one, a
    /// side view uses the catalog's enemies, and a top-down dungeon spawns nothing.
    #[export_group(name = "Play")]
    #[export]
    pub enemy_scenes: VarDictionary,
    /// Whether a room is cleared when its enemies have left the tree. Switch it off to call
    /// `clear_room()` yourself.
    #[export]
    #[init(val = true)]
    clears_rooms: bool,
    /// Whether a secret door opens when the player touches it. Switch it off to call
    /// `open_secrets_near()` yourself.
    #[export]
    #[init(val = true)]
    secrets_open_on_touch: bool,
    /// The hits that break an obstacle.
    #[export(range = (1.0, 20.0, 1.0, or_greater))]
    #[init(val = 3)]
    obstacle_hits: i64,
    /// Weights by the names of items. An item named "key" opens a locked door.
    #[export_group(name = "Drops")]
    #[export]
    drop_table: VarDictionary,
    /// From 0 to 1: how likely a cleared room drops an item of `drop_table`.
    #[export(range = (0.0, 1.0, 0.001))]
    #[init(val = 1.0)]
    drop_chance: f64,
    /// The same for a broken obstacle.
    #[export(range = (0.0, 1.0, 0.001))]
    #[init(val = 0.1)]
    obstacle_drop_chance: f64,
    /// A PackedScene, a Texture2D or SpriteFrames for each item. The others look like a key, a
    /// chest or a coin.
    #[export]
    drop_looks: VarDictionary,
    /// Called with an item's name while the player touches it. Return false to leave it lying.
    #[var(usage_flags = [NONE])]
    #[init(val = Callable::invalid())]
    pickup_hook: Callable,
    /// The keys that the player holds. It is a part of the state.
    #[var(get, set, usage_flags = [NONE])]
    keys: PhantomVar<i64>,
    own_profile: Own<JumpProfile>,
    last_error: Option<DungeonError>,
    session: PlaySession,
    review: SettingsReview,
    base: Base<Node>,
}

#[godot_api]
impl INode for FootholdDungeon {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                // Reading it makes the default profile, which the Inspector lists only once it
                // exists.
                self.get_jump_profile();
            }
            NodeNotification::READY => {
                self.base_mut().set_physics_process(true);
                if self.generate_on_ready && !in_editor() {
                    unbound(self, |this| {
                        Self::generate(this);
                    });
                }
            }
            NodeNotification::PHYSICS_PROCESS if in_editor() => {
                let now = SettingsReview::of(self);
                if self.review != now {
                    self.review = now;
                    self.base_mut().update_configuration_warnings();
                }
            }
            NodeNotification::PHYSICS_PROCESS => after_the_tick(self, |this| {
                play::tick(&PlayHandle::new(this));
            }),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        show_limit(property);
        self.own_profile.hide_until_made("jump_profile", property);
        match property.property_name.to_string().as_str() {
            "view" => {
                property.hint_info.hint = godot::register::info::PropertyHint::ENUM;
                property.hint_info.hint_string = "side,top_down".into();
            }
            "jump_profile" if self.view != "side" && property.usage != PropertyUsageFlags::NONE => {
                property.usage = PropertyUsageFlags::STORAGE
            }
            "body_size" | "use_stock_layouts" if self.view == "side" => {
                property.usage = PropertyUsageFlags::STORAGE
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        review::configuration_warnings(self)
    }
}

#[godot_api]
impl FootholdDungeon {
    /// A dungeon was generated. If `applier` is set, the dungeon has been handed to it.
    #[signal]
    fn generated(map: Gd<FootholdDungeonBlueprint>);

    /// No dungeon could be generated. The message names the setting and the remedy.
    #[signal]
    fn generation_failed(message: GString);

    /// Play began in a newly built dungeon, or from a loaded state.
    #[signal]
    fn started();

    /// The player is in another room, or in the first one. The camera has its limits.
    #[signal]
    fn room_entered(room: i64);

    /// The player is clear of the door of a room that is not cleared. Its enemies are there, and
    /// `add_enemy()` adds more.
    #[signal]
    fn fight_started(room: i64);

    /// For a health bar. It comes when the fight with the boss starts, whenever the boss's
    /// `hit_points`, `health` or `hp` changes, and with 0 when the boss is gone.
    #[signal]
    fn boss_health_changed(health: f64, max_health: f64);

    /// A room's fight is won, and its doors are open again.
    #[signal]
    fn room_cleared(room: i64);

    /// A locked or secret door was opened, and the one that faces it.
    #[signal]
    fn door_opened(door: i64);

    /// An obstacle took its last hit.
    #[signal]
    fn obstacle_broken(obstacle: Gd<Node2D>);

    /// A cleared room or a broken obstacle dropped something. It has the fields of `get_drops()`.
    #[signal]
    fn dropped(drop: VarDictionary);

    /// The player took a drop.
    #[signal]
    fn picked_up(item: GString);

    #[func]
    fn set_view(&mut self, view: GString) {
        self.view = view;
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    pub fn get_applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.applier)
    }

    #[func]
    fn get_jump_profile(&self) -> Option<Gd<JumpProfile>> {
        Some(self.own_profile.get(&self.base()))
    }

    #[func]
    fn set_jump_profile(&mut self, jump_profile: Option<Gd<JumpProfile>>) {
        self.own_profile.assign(jump_profile, &self.base());
    }

    #[func]
    fn get_keys(&self) -> i64 {
        self.session.last_play().map_or(0, |play| play.progress.keys.into())
    }

    #[func]
    fn set_keys(&mut self, keys: i64) {
        if let Some(play) = self.session.last_play_mut() {
            play.progress.keys = keys.clamp(0, i32::MAX.into()) as u32;
        }
    }
}

impl FootholdDungeon {
    pub fn playing(&self) -> Option<&Playthrough> {
        self.session.playing()
    }
}
