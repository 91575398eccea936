use std::cell::RefCell;
use std::sync::Arc;

use foothold_core::AbilitySet;
use foothold_core::check::Leg;
use foothold_core::picture::Picture;
use foothold_core::proof::Window;
use foothold_core::{BeatSpan, Blueprint, Point, Section, Step, rating};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use super::{BlueprintError, JumpProfile, Place, UnreadableText, reopen};
use crate::engine::string_array;
use crate::units::{cell_vector, point_vector};

thread_local! {
    static LAST_JSON_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A proven map: cells and markers, with no art.
///
/// Get one from `MapGenerator.generate()` or `from_json()`, and build it with `MapApplier.apply()`.
/// It can be saved as a resource or as JSON, and is proven again when it is loaded.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct MapBlueprint {
    /// The seed that the map was generated from. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    seed: PhantomVar<i64>,
    /// A copy of the jump that the map is proven for. Read-only.
    #[var(get, no_set, usage_flags = [NONE])]
    jump_profile: PhantomVar<Option<Gd<JumpProfile>>>,
    #[var(rename = _json, get = stored_json, set = load_json, usage_flags = [STORAGE, INTERNAL])]
    json: PhantomVar<GString>,
    map: Option<Arc<Blueprint>>,
    refused: Option<UnreadableText>,
    base: Base<Resource>,
}

#[godot_api]
impl MapBlueprint {
    /// Reads what `to_json()` wrote, and proves it. Gives null on failure; `get_json_error()` says
    /// why.
    #[func]
    fn from_json(text: GString) -> Option<Gd<Self>> {
        let loaded = Blueprint::from_json(text.to_string().as_bytes());
        LAST_JSON_ERROR.set(loaded.as_ref().err().map(ToString::to_string).unwrap_or_default());
        loaded.inspect_err(|error| godot_error!("{error}")).ok().map(Self::from_core)
    }

    /// Why this thread's last `from_json()` failed, or an empty string.
    #[func]
    fn get_json_error() -> GString {
        LAST_JSON_ERROR.with_borrow(|message| message.into())
    }

    /// The number of columns and rows.
    #[func]
    pub fn get_size(&self) -> Vector2i {
        self.read(|map| Vector2i::new(map.level().grid.width(), map.level().grid.height()))
    }

    /// The air cell in which the player begins.
    #[func]
    fn get_start_cell(&self) -> Vector2i {
        self.read(|map| cell_vector(map.level().start))
    }

    /// The air cell in which the goal stands.
    #[func]
    fn get_goal_cell(&self) -> Vector2i {
        self.read(|map| cell_vector(map.level().goal))
    }

    /// The air cells in which the spawn points stand, from left to right.
    #[func]
    fn get_spawn_cells(&self) -> Array<Vector2i> {
        self.read(|map| map.level().spawns.iter().map(|spawn| cell_vector(spawn.cell)).collect())
    }

    /// The markers from left to right: all of them, or those of one kind. Each has `kind`, `cell`
    /// (its bottom left one) and `size`. The kinds are "enemy", "boss", "npc", "supply",
    /// "checkpoint", "collectible", "prop", "gimmick", "moving_platform", "falling_trap", "ferry",
    /// "crumbling_platform", "pulsing_spikes", "fire_jet" and "crusher". The first two also have
    /// `habitat`, `patrol_left`, `patrol_right`, `budget`, `count`, `formation` and `covered`.
    #[func]
    fn get_markers(&self, #[opt(default = "")] kind: GString) -> Array<VarDictionary> {
        self.markers(|_, place| kind.is_empty() || kind == place.kind())
    }

    /// The markers of the enemies that the route has no proven way past. A boss is not among them.
    #[func]
    fn get_uncovered_enemies(&self) -> Array<VarDictionary> {
        self.markers(|map, place| place.lineup.is_some() && !is_covered(map, place))
    }

    /// The proven moves from start to goal, in tiles. Each has `kind`, `air_jumps`, `takeoff`,
    /// `landing`, and `arc` with the position of the feet in each tick. The kind is "jump", "fall"
    /// or "drop", or one that needs a skill, such as "dash". A map with groups of enemies or timed
    /// things also has "wait" and "ride", and the jumps over its enemies.
    #[func]
    fn get_route(&self) -> Array<VarDictionary> {
        self.read(|map| {
            let (legs, skills) = map.proof().legs_and_skills(map.level());
            route_of(&legs, &skills, point_vector)
        })
    }

    /// The stretches of about 20 tiles that `MapGenerator.reroll()` can keep, from start to goal.
    /// Each has `rect`, its cells, `kind` ("intro", "middle" or "run_up") and `beats`, the names of
    /// its beats.
    #[func]
    fn get_sections(&self) -> Array<VarDictionary> {
        self.read(|map| {
            let describe = |section: &Section| {
                vdict! {
                    "rect" => rect_of(map, section.x, section.width),
                    "kind" => section.kind.name(),
                    "beats" => &string_array(map.beats_of(section).iter().map(|beat| &beat.name)),
                }
            };
            map.sections.iter().map(describe).collect()
        })
    }

    /// The beats from start to goal. Each has `name`, `rect`, its cells, and `step`: "introduce",
    /// "develop", "twist" or "".
    #[func]
    fn get_beats(&self) -> Array<VarDictionary> {
        self.read(|map| {
            let describe = |beat: &BeatSpan| {
                vdict! {
                    "name" => beat.name.as_str(),
                    "rect" => rect_of(map, beat.x, beat.width),
                    "step" => beat.step.map_or("", Step::name),
                }
            };
            map.beats.iter().map(describe).collect()
        })
    }

    /// Measures each jump of the route. Each has `takeoff` and `landing` in tiles, `ticks`, within
    /// which the take-off works, or -1 if there is no hurry, and `difficulty`, which is 100 ms as a
    /// share of that time.
    #[func]
    fn get_takeoff_windows(&self) -> Array<VarDictionary> {
        self.read(|map| map.windows().into_iter().map(describe_window).collect())
    }

    /// The places where the route waits for an enemy or a timed thing, with the same keys as
    /// `get_takeoff_windows()`. `takeoff` is where the player sets off, and `ticks` is the least
    /// time within which that works.
    #[func]
    fn get_departure_windows(&self) -> Array<VarDictionary> {
        self.read(|map| map.departures().into_iter().map(describe_window).collect())
    }

    /// From 0 to 1: the mean `difficulty` of the jumps that can be mistimed.
    #[func]
    fn get_measured_difficulty(&self) -> f64 {
        self.read(|map| rating::difficulty(&map.windows()))
    }

    /// The wishes of the config that could not be met in full.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.read(|map| string_array(&map.warnings))
    }

    /// One line a row, top row first: `#` solid, `=` platform, `.` air, `S` start, `G` goal, `E`
    /// spawn point, `^` hazard, `B` boss, `o` collectible, `C` checkpoint, `/` and `\` ramps of 45°,
    /// `pP` and `Qq` gentle ramps up and down, `H` ladder, `T` its top, which is also a platform,
    /// and `*` spring.
    #[func]
    fn to_text(&self) -> GString {
        self.read(|map| GString::from(&map.level().to_text()))
    }

    /// The whole blueprint as versioned JSON.
    #[func]
    fn to_json(&self) -> GString {
        self.read(|map| GString::from(&map.to_json()))
    }

    /// A schematic picture with the route, at 8 pixels a tile, or fewer for a very long map.
    #[func]
    fn to_image(&self) -> Option<Gd<Image>> {
        image_of(&Picture::of(self.map.as_ref()?))
    }

    /// The value of `seed`.
    #[func]
    fn get_seed(&self) -> i64 {
        self.read(|map| map.seed.into())
    }

    /// The value of `jump_profile`: a new copy each time.
    #[func]
    fn get_jump_profile(&self) -> Option<Gd<JumpProfile>> {
        self.map.as_ref().map(|map| JumpProfile::from_core(map.movement()))
    }

    #[func(rename = _get_json)]
    fn stored_json(&self) -> GString {
        self.refused.as_ref().map_or_else(|| self.to_json(), |refused| refused.text.clone())
    }

    #[func(rename = _set_json)]
    fn load_json(&mut self, text: GString) {
        let opened = reopen(text, "MapBlueprint", Blueprint::from_json);
        self.map = opened.as_ref().ok().cloned().flatten();
        self.refused = opened.err();
    }
}

impl MapBlueprint {
    pub fn from_core(map: impl Into<Arc<Blueprint>>) -> Gd<Self> {
        let mut blueprint = Self::new_gd();
        blueprint.bind_mut().map = Some(map.into());
        blueprint
    }

    /// The core's blueprint, or why there is none.
    pub fn to_core(&self) -> Result<Arc<Blueprint>, BlueprintError> {
        self.map.clone().ok_or_else(|| match &self.refused {
            Some(UnreadableText { reason, .. }) => {
                BlueprintError::UnreadableStage { reason: reason.clone() }
            }
            None => BlueprintError::EmptyStage,
        })
    }

    fn markers(&self, is_wanted: impl Fn(&Blueprint, &Place) -> bool) -> Array<VarDictionary> {
        self.read(|map| {
            let describe = |place: &Place| {
                let mut marker = place.to_dictionary();
                if place.spawn.is_some() {
                    marker.set("covered", is_covered(map, place));
                }
                marker
            };
            Place::all(map.level())
                .iter()
                .filter(|place| is_wanted(map, place))
                .map(describe)
                .collect()
        })
    }

    fn read<T: Default>(&self, view: impl FnOnce(&Blueprint) -> T) -> T {
        self.map.as_deref().map(view).unwrap_or_default()
    }
}

fn describe_window(window: Window) -> VarDictionary {
    vdict! {
        "takeoff" => point_vector(window.takeoff),
        "landing" => point_vector(window.landing),
        "ticks" => window.ticks.unwrap_or(-1),
        "difficulty" => window.difficulty,
    }
}

fn is_covered(map: &Blueprint, place: &Place) -> bool {
    place.spawn.is_some_and(|spawn| map.covers(&spawn))
}

pub fn rect_of(map: &Blueprint, x: i32, width: i32) -> Rect2i {
    let (corner, size) = map.cells_of(x, width);
    Rect2i::new(cell_vector(corner), Vector2i::from_array(size))
}

pub fn image_of(picture: &Picture) -> Option<Gd<Image>> {
    let (width, height) = picture.size();
    Image::create_from_data(
        width as i32,
        height as i32,
        false,
        Format::RGB8,
        &PackedByteArray::from(picture.rgb()),
    )
}

/// Describes a route for scripts, from its legs and the skills of each. `place` converts each point
/// from tiles.
pub fn route_of(
    legs: &[Leg],
    skills: &[AbilitySet],
    place: impl Fn(Point) -> Vector2,
) -> Array<VarDictionary> {
    let describe = |(leg, skills): (&Leg, &AbilitySet)| {
        vdict! {
            "kind" => leg.name_with(*skills),
            "abilities" => &string_array(skills.names()),
            "air_jumps" => leg.air_jumps,
            "takeoff" => place(leg.takeoff),
            "landing" => place(leg.landing),
            "arc" => &leg.arc.iter().copied().map(&place).collect::<PackedVector2Array>(),
        }
    };
    legs.iter().zip(skills).map(describe).collect()
}
