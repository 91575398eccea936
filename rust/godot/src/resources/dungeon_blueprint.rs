use std::cell::RefCell;
use std::sync::Arc;

use foothold_core::dungeon::{Dungeon, Post};
use foothold_core::picture::Picture;
use godot::classes::Image;
use godot::prelude::*;

use super::blueprint::image_of;
use super::{BlueprintError, JumpProfile, UnreadableText, reopen};
use crate::engine::string_array;
use crate::units::{area_rect, cell_vector};

thread_local! {
    static LAST_JSON_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A proven dungeon: cells, rooms and doors, with no art and no state.
///
/// Get one from `FootholdDungeon.generate()` or `from_json()`, and build it with
/// `MapApplier.apply_dungeon()`. It can be saved as a resource or as JSON, and is proven again when
/// it is loaded.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdDungeonBlueprint {
    /// The seed that it was generated from. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    seed: PhantomVar<i64>,
    #[var(rename = _json, get = stored_json, set = load_json, usage_flags = [STORAGE, INTERNAL])]
    json: PhantomVar<GString>,
    map: Option<Arc<Dungeon>>,
    refused: Option<UnreadableText>,
    base: Base<Resource>,
}

#[godot_api]
impl FootholdDungeonBlueprint {
    /// Reads what `to_json()` wrote, and proves it. Gives null on failure; `get_json_error()` says
    /// why.
    #[func]
    fn from_json(text: GString) -> Option<Gd<Self>> {
        let loaded = Dungeon::from_json(text.to_string().as_bytes());
        LAST_JSON_ERROR.set(loaded.as_ref().err().map(ToString::to_string).unwrap_or_default());
        loaded.inspect_err(|error| godot_error!("{error}")).ok().map(Self::from_core)
    }

    /// Why this thread's last `from_json()` failed, or an empty string.
    #[func]
    fn get_json_error() -> GString {
        LAST_JSON_ERROR.with_borrow(|message| message.into())
    }

    /// The value of `seed`.
    #[func]
    fn get_seed(&self) -> i64 {
        self.read(|map| map.seed.into())
    }

    /// "side" or "top_down".
    #[func]
    fn get_view(&self) -> GString {
        self.read(|map| map.view().name().into())
    }

    /// A copy of the jump that a side view is proven for.
    #[func]
    fn get_jump_profile(&self) -> Option<Gd<JumpProfile>> {
        self.map.as_ref().map(|map| JumpProfile::from_core(map.movement()))
    }

    /// The number of columns and rows.
    #[func]
    pub fn get_size(&self) -> Vector2i {
        self.read(|map| Vector2i::new(map.level().grid.width(), map.level().grid.height()))
    }

    /// The cell in which the player begins.
    #[func]
    fn get_start_cell(&self) -> Vector2i {
        self.read(|map| cell_vector(map.level().start))
    }

    /// The cell in the boss's room in which the goal stands.
    #[func]
    fn get_goal_cell(&self) -> Vector2i {
        self.read(|map| cell_vector(map.level().goal))
    }

    /// The rooms, the start first. Each has `index`, `kind` ("start", "combat", "treasure",
    /// "secret" or "boss"), `size` ("small", "basic", "wide", "tall" or "large"), `rect` (all its
    /// cells), `inner_rect` (those within its walls), `depth` (in doors from the start), `threat`,
    /// `layout`, `doors` (indices), `reward_cell`, `key_cells`, `obstacles` (rectangles), and
    /// `spawns`, each with `cell`, `role`, `cost`, `patrol_left` and `patrol_right`.
    #[func]
    fn get_rooms(&self) -> Array<VarDictionary> {
        self.read(|map| {
            (0..map.rooms().len()).map(|room| describe_room(map, room, describe_post)).collect()
        })
    }

    /// The doors. Each has `index`, `room`, `side` ("left", "right", "up" or "down"), `kind`
    /// ("plain", "locked" or "secret"), `rect`, `arrival_cell`, `other` (the door that faces it)
    /// and `leads_to` (that door's room).
    #[func]
    fn get_doors(&self) -> Array<VarDictionary> {
        self.read(|map| (0..map.doors().len()).map(|door| describe_door(map, door)).collect())
    }

    /// The wishes that could not be met in full, and the layouts that were left out.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.read(|map| string_array(&map.warnings))
    }

    /// The text form of a stage, in which `D` is a door, `%` can be broken, and `o` is a key or a
    /// treasure.
    #[func]
    fn to_text(&self) -> String {
        self.read(Dungeon::to_text)
    }

    /// The whole blueprint as versioned JSON.
    #[func]
    fn to_json(&self) -> String {
        self.read(Dungeon::to_json)
    }

    /// A schematic picture, at 8 pixels a tile, or fewer for a large dungeon.
    #[func]
    fn to_image(&self) -> Option<Gd<Image>> {
        image_of(&Picture::of_dungeon(self.map.as_ref()?))
    }

    #[func(rename = _get_json)]
    fn stored_json(&self) -> GString {
        self.refused
            .as_ref()
            .map_or_else(|| GString::from(&self.to_json()), |refused| refused.text.clone())
    }

    #[func(rename = _set_json)]
    fn load_json(&mut self, text: GString) {
        let opened = reopen(text, "FootholdDungeonBlueprint", Dungeon::from_json);
        self.map = opened.as_ref().ok().cloned().flatten();
        self.refused = opened.err();
    }
}

impl FootholdDungeonBlueprint {
    pub fn from_core(map: impl Into<Arc<Dungeon>>) -> Gd<Self> {
        let mut blueprint = Self::new_gd();
        blueprint.bind_mut().map = Some(map.into());
        blueprint
    }

    /// The core's dungeon, or why there is none.
    pub fn to_core(&self) -> Result<Arc<Dungeon>, BlueprintError> {
        self.map.clone().ok_or_else(|| match &self.refused {
            Some(UnreadableText { reason, .. }) => {
                BlueprintError::UnreadableDungeon { reason: reason.clone() }
            }
            None => BlueprintError::EmptyDungeon,
        })
    }

    fn read<T: Default>(&self, view: impl FnOnce(&Dungeon) -> T) -> T {
        self.map.as_deref().map(view).unwrap_or_default()
    }
}

pub fn describe_post(post: &Post) -> VarDictionary {
    vdict! {
        "cell" => cell_vector(post.cell),
        "role" => post.role.name(),
        "cost" => post.role.cost(),
        "patrol_left" => post.patrol[0],
        "patrol_right" => post.patrol[1],
    }
}

pub fn describe_room(
    map: &Dungeon,
    index: usize,
    post: impl Fn(&Post) -> VarDictionary,
) -> VarDictionary {
    let room = &map.rooms()[index];
    vdict! {
        "index" => index as i64,
        "kind" => room.kind.name(),
        "size" => room.size.name(),
        "rect" => area_rect(room.area),
        "inner_rect" => area_rect(room.inside),
        "depth" => room.depth,
        "threat" => room.threat,
        "layout" => room.layout.as_str(),
        "doors" => &room.doors.iter().map(|door| *door as i32).collect::<PackedInt32Array>(),
        "reward_cell" => cell_vector(room.reward),
        "key_cells" => &room.keys.iter().copied().map(cell_vector).collect::<Array<Vector2i>>(),
        "obstacles" => &room.obstacles.iter().copied().map(area_rect).collect::<Array<Rect2i>>(),
        "spawns" => &room.posts.iter().map(post).collect::<Array<VarDictionary>>(),
    }
}

pub fn describe_door(map: &Dungeon, index: usize) -> VarDictionary {
    let door = map.doors()[index];
    vdict! {
        "index" => index as i64,
        "room" => door.room as i64,
        "side" => door.side.name(),
        "kind" => door.kind.name(),
        "rect" => area_rect(door.cells),
        "arrival_cell" => cell_vector(door.arrival),
        "other" => index as i64 ^ 1,
        "leads_to" => map.beyond(index) as i64,
    }
}
