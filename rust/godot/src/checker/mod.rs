//! Checks levels that were made or edited by hand.

mod addon_nodes;
mod changes;
pub mod error;
mod grid;
mod loops;
pub mod marks;
pub mod mending;
mod objects;
pub mod outcome;
mod palette;
pub mod placing;
pub mod platforms;
mod player;
pub mod reading;
mod scene_tiles;
mod scripts;
mod shapes;
pub mod tiles;

use crate::background::own_generator;
use foothold_core::Level;
use foothold_core::check::doubt::Objective;
use godot::prelude::*;

use crate::resources::JumpProfile;
use crate::scenes::roles::{COLLECTIBLES, HARMLESS, HAZARDS, LADDERS, SPRINGS};
use error::CheckError;
pub use outcome::Checked;
use reading::Options;

/// Checks the guarantee for any level: one that you made, or a generated one after edits.
///
/// Each check gives a Dictionary. Its `status` is "holds", "broken", or "unsure" if something that
/// could not be read could change the answer; `doubts` then names that. `holds`, `finishable`,
/// `verdict` and `findings` tell more, and `route`, `farthest`, `traps` and `unreachable` tell
/// where. A level with no goal gets `reachable` too. `mend` offers tiles that mend a broken level,
/// and `ignored` has the colliders that were not read. `error` is empty unless the level could not
/// be checked.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct FootholdChecker {
    /// The jump to check for. Null is that of the stage that an applier has built in the scene, or
    /// else the default one.
    #[var]
    jump_profile: Option<Gd<JumpProfile>>,
    /// The size of a tile in the world, in pixels. Zero takes that of the scene's main
    /// TileMapLayer, or else 16.
    #[var]
    tile_size: Vector2i,
    /// The group of the areas, bodies and tile layers that hurt.
    #[var]
    #[init(val = HAZARDS.into())]
    hazard_group: StringName,
    /// The group of the nodes that the player must be able to touch.
    #[var]
    #[init(val = COLLECTIBLES.into())]
    collectible_group: StringName,
    /// The group of the nodes whose scripts and motion do nothing to the player's way. They never
    /// make a check unsure.
    #[var]
    #[init(val = HARMLESS.into())]
    harmless_group: StringName,
    /// The group of the areas and tile layers that the player can climb.
    #[var]
    #[init(val = LADDERS.into())]
    ladder_group: StringName,
    /// The physics layers that ladders are on. Those that the project's settings name like a ladder
    /// count too.
    #[var]
    ladder_layers: u32,
    /// The group of the areas, bodies and tile layers that throw the player up. A node may state its
    /// speed in pixels a second, as a property or as metadata named `launch_speed`.
    #[var]
    #[init(val = SPRINGS.into())]
    spring_group: StringName,
}

#[godot_api]
impl FootholdChecker {
    /// Checks the TileMapLayers, TileMaps and static bodies under `root`, by their collision.
    /// Places are global positions. It finds the start and the goal by itself: an applier's, or
    /// else the player and a node named Goal. A level with no goal is checked for what the player
    /// can get to.
    #[func]
    fn check_scene(&self, root: Option<Gd<Node>>) -> VarDictionary {
        self.check_between(root, None, None)
    }

    /// The same from one node to another. Either may be null.
    #[func]
    fn check_between(
        &self,
        root: Option<Gd<Node>>,
        start: Option<Gd<Node2D>>,
        goal: Option<Gd<Node2D>>,
    ) -> VarDictionary {
        let options = Options {
            start,
            goal,
            tile_size: self.tile_size,
            hazard_group: self.hazard_group.clone(),
            collectible_group: self.collectible_group.clone(),
            harmless_group: self.harmless_group.clone(),
            ladder_group: self.ladder_group.clone(),
            ladder_layers: self.ladder_layers,
            spring_group: self.spring_group.clone(),
            ..Options::default()
        };
        let reading =
            root.ok_or(CheckError::NullRoot).and_then(|root| reading::read(&root, &options));
        described(reading.and_then(|reading| {
            let built_for = || Some(reading.built_for.clone()?.0);
            let profile = self.profile().or_else(built_for).unwrap_or_else(default_profile);
            Checked::of(&own_generator(), reading, &profile).map(|(checked, _)| checked)
        }))
    }

    /// Checks a level in the text form. Places are in tiles. `legend` maps another tool's
    /// characters to ours, as in `X=#,-=.`.
    #[func]
    fn check_text(&self, text: String, #[opt(default = "")] legend: GString) -> VarDictionary {
        let level = Level::parse_with_or_without_goal(&text, &legend.to_string());
        described(level.map_err(|error| CheckError::Core(error.into())).and_then(|level| {
            let has_goal = level.goal != level.start;
            let objective = if has_goal { Objective::ReachTheGoal } else { Objective::Explore };
            let profile = self.profile().unwrap_or_else(default_profile);
            Checked::plain(&own_generator(), &level, objective, &profile)
        }))
    }
}

impl FootholdChecker {
    fn profile(&self) -> Option<foothold_core::Movement> {
        self.jump_profile.as_ref().map(|profile| profile.bind().to_core())
    }
}

fn described(outcome: Result<Checked, CheckError>) -> VarDictionary {
    outcome.map(|checked| checked.to_dictionary("")).unwrap_or_else(|error| {
        godot_error!("{error}");
        Checked::default().to_dictionary(&error.to_string())
    })
}

/// At the project's tick rate.
fn default_profile() -> foothold_core::Movement {
    JumpProfile::new_gd().bind().to_core()
}
