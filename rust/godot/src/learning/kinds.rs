//! Sorts a level's things into kinds, and guesses what each kind is for.

use std::collections::BTreeMap;

use foothold_core::Cell;
use foothold_core::look::{Learned, Survey};
use godot::classes::{AnimationPlayer, Area2D, CollisionShape2D, Texture2D};
use godot::prelude::*;

use super::scan::{Scan, SceneObject, cell_of};
use super::scripts::{has_word, next_level_properties, sources_under, words_of};
use super::tiles::harmful_layers;
use crate::catalog::Slot;
use crate::catalog::layer::layers_of;
use crate::engine::with_root;
use crate::tiles::names::{LADDER_WORDS, SPRING_WORDS, has_any, names_a_hazard};

pub const GOAL_WORDS: [&str; 11] = [
    "goal", "finish", "exit", "door", "flag", "flagpole", "portal", "end", "win", "trophy", "gate",
];
pub const COLLECTIBLE_WORDS: [&str; 19] = [
    "coin", "gem", "fruit", "heart", "star", "pickup", "item", "collect", "cherry", "apple",
    "diamond", "crystal", "ring", "orb", "treasure", "gold", "carrot", "banana", "candy",
];
const CHECKPOINT_WORDS: [&str; 4] = ["checkpoint", "savepoint", "respawn", "save"];
const ENEMY_WORDS: [&str; 10] = [
    "enemy", "enemies", "mob", "monster", "slime", "foe", "goblin", "skeleton", "zombie", "crawler",
];
const FLYER_WORDS: [&str; 10] =
    ["fly", "flying", "flyer", "bat", "bird", "bee", "ghost", "eagle", "wasp", "drone"];
const HAZARD_WORDS: [&str; 6] = ["trap", "saw", "fire", "cactus", "blade", "acid"];
const PLATFORM_WORDS: [&str; 3] = ["platform", "lift", "elevator"];
const FALL_WORDS: [&str; 9] =
    ["kill", "killzone", "death", "dead", "fall", "void", "pit", "abyss", "bounds"];
/// These change what the player can do, or where it goes, which no proof of a map allows for.
const UNPROVEN_WORDS: [&str; 14] = [
    "spring",
    "trampoline",
    "bounce",
    "ladder",
    "water",
    "powerup",
    "power",
    "upgrade",
    "dash",
    "swapper",
    "teleport",
    "key",
    "switch",
    "lever",
];
const BACKGROUND_WORDS: [&str; 4] = ["background", "backdrop", "sky", "bg"];

/// What a kind of thing is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Slot(Slot),
    KillZone,
    /// It is repeated along the map.
    Background,
    /// Maps do without it.
    LeftOut,
    /// It stays where it is.
    Kept,
}

impl Purpose {
    pub const ALL: [Self; 17] = [
        Self::Slot(Slot::Collectible),
        Self::Slot(Slot::WalkingEnemy),
        Self::Slot(Slot::FlyingEnemy),
        Self::Slot(Slot::Gimmick),
        Self::Slot(Slot::Goal),
        Self::Slot(Slot::Checkpoint),
        Self::Slot(Slot::Platform),
        Self::Slot(Slot::MovingPlatform),
        Self::Slot(Slot::Ladder),
        Self::Slot(Slot::Spring),
        Self::Slot(Slot::Prop),
        Self::Slot(Slot::Npc),
        Self::Slot(Slot::Supply),
        Self::KillZone,
        Self::Background,
        Self::LeftOut,
        Self::Kept,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Slot(slot) => slot.name(),
            Self::KillZone => "kill_zone",
            Self::Background => "background",
            Self::LeftOut => "left_out",
            Self::Kept => "kept",
        }
    }
}

/// The instances of one scene, or the sprites of one image.
pub struct ObjectKind {
    /// It is the same each time that a level is read.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only adopting reads it"))]
    pub key: String,
    pub name: String,
    /// The index of each one's level, and its index among that level's things.
    pub members: Vec<(usize, usize)>,
    pub purpose: Purpose,
    /// Whether its name or its class said so. Otherwise watching it in the game may tell better.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only adopting reads it"))]
    pub is_sure: bool,
}

pub fn sort(scans: &[Scan], learned: &Learned) -> Vec<ObjectKind> {
    let mut kinds: BTreeMap<String, ObjectKind> = BTreeMap::new();
    for (level, scan) in scans.iter().enumerate() {
        for (index, thing) in scan.things.iter().enumerate() {
            let (key, name) = identify(thing);
            let new = || {
                let Guess { purpose, is_sure } = guess(thing, scan, &learned.surveys[level]);
                ObjectKind { key: key.clone(), name, members: Vec::new(), purpose, is_sure }
            };
            kinds.entry(key.clone()).or_insert_with(new).members.push((level, index));
        }
    }
    let mut kinds: Vec<ObjectKind> = kinds.into_values().collect();
    kinds.sort_by_key(|kind| Purpose::ALL.iter().position(|purpose| *purpose == kind.purpose));
    kinds
}

/// Its kind's key and name.
fn identify(thing: &SceneObject) -> (String, String) {
    let node = &thing.node;
    let name_of = |path: &GString| path.get_file().get_basename().to_string();
    let file = node.get_scene_file_path();
    if !file.is_empty() {
        // A level often makes some instances of a platform move, by adding an animation to them.
        let is_the_levels = |player: &Gd<AnimationPlayer>| player.get_owner() == node.get_owner();
        let is_moved = with_root::<AnimationPlayer>(node).iter().any(is_the_levels);
        let prefix = if is_moved { "moving_" } else { "" };
        return (format!("{prefix}{file}"), format!("{prefix}{}", name_of(&file)));
    }
    let stem = node
        .get_name()
        .to_string()
        .trim_end_matches(|letter: char| !letter.is_alphabetic())
        .to_owned();
    let image =
        node.get("texture").try_to::<Gd<Texture2D>>().ok().filter(|_| node.get_child_count() == 0);
    match image {
        Some(image) => {
            let path = image.get_path();
            let region = node.get("region_rect");
            let is_whole = !path.is_empty()
                && !path.contains("::")
                && !node.get("region_enabled").booleanize();
            let identity = if path.is_empty() {
                image.instance_id().to_string()
            } else {
                path.get_file().to_string()
            };
            (
                format!("{identity} {region} {}", node.get("frame")),
                if is_whole { name_of(&path) } else { stem },
            )
        }
        None if (node.is_class("Control") && thing.bounds.size.x < 12.0
            || node.is_class("Label"))
            && !has_word(&words_of(node), &["score", "count", "counter", "time", "timer"]) =>
        {
            (node.get_class().to_string(), node.get_class().to_string())
        }
        None => (format!("{} {stem}", node.get_class()), stem),
    }
}

/// How far a box's bottom is below the top of the floor that it stands on, in tiles, and that
/// floor's cell.
pub fn footing(bounds: Rect2, survey: &Survey) -> Option<(f32, Cell)> {
    let from = Vector2::new(bounds.center().x, bounds.end().y - (bounds.size.y / 2.0).min(1.0));
    let stood = survey.floor_below(cell_of(from))?;
    Some((bounds.end().y - (stood.y + 1) as f32, stood + Cell::new(0, 1)))
}

struct Guess {
    purpose: Purpose,
    is_sure: bool,
}

impl Guess {
    fn sure(purpose: Purpose) -> Self {
        Self { purpose, is_sure: true }
    }

    fn unsure(purpose: Purpose) -> Self {
        Self { purpose, is_sure: false }
    }
}

fn fixture_named(words: &[String]) -> Option<Slot> {
    let name = GString::from(&words.join("_"));
    let fixtures = [(Slot::Ladder, &LADDER_WORDS[..]), (Slot::Spring, &SPRING_WORDS)];
    fixtures.into_iter().find(|(_, words)| has_any(&name, words)).map(|(slot, _)| slot)
}

fn guess(thing: &SceneObject, scan: &Scan, survey: &Survey) -> Guess {
    let SceneObject { node, metrics, bounds, art, .. } = thing;
    let own_words = words_of(node);
    let parent = node
        .get_parent()
        .filter(|parent| *parent != scan.level && parent.get_scene_file_path().is_empty());
    let parents_words = parent.map(|parent| words_of(&parent)).unwrap_or_default();
    let parts = with_root::<Node>(node);
    let has = |class: &str| parts.iter().any(|part| part.is_class(class));
    let source = sources_under(node);
    let is_a_platform =
        has("StaticBody2D") || (has("PhysicsBody2D") && has_word(&own_words, &PLATFORM_WORDS));
    let walks = (has("CharacterBody2D") || has("RigidBody2D")) && !is_a_platform;

    // The addon's own nodes have no shapes and no art until they are in the tree.
    if node.is_class("FootholdLadder") {
        return Guess::sure(Purpose::Slot(Slot::Ladder));
    } else if node.is_class("FootholdSpring") {
        return Guess::sure(Purpose::Slot(Slot::Spring));
    }
    if metrics.bodies.or(metrics.areas).is_none() || !layers_of(node).is_empty() {
        let is_large = bounds.size.x >= 12.0 && bounds.size.y >= 5.0;
        // A large picture is a background only if it lies behind the level. A lake is large too,
        // and must not be repeated along the map.
        let start = Vector2::new(survey.start.x as f32, survey.start.y as f32 - 1.0);
        let is_behind = bounds.contains_point(start)
            || bounds.size.x >= 0.7 * (survey.bounds[1].x - survey.bounds[0].x) as f32;
        return if art.is_none() {
            Guess::sure(Purpose::Kept)
        } else if metrics.bodies.is_some()
            || node.is_class("Label")
            || node.is_class("RichTextLabel")
        {
            Guess::sure(Purpose::LeftOut)
        } else if (is_large && is_behind)
            || (bounds.size.x >= 6.0 && has_word(&own_words, &BACKGROUND_WORDS))
        {
            Guess::sure(Purpose::Background)
        } else if is_large || node.is_class("Control") || !layers_of(node).is_empty() {
            Guess::sure(Purpose::LeftOut)
        } else {
            Guess::sure(Purpose::Slot(Slot::Prop))
        };
    }
    // A scene with tile layers is left out, since its tiles would still collide when it is only
    // shown.
    if metrics.bodies.is_some() && has("TileMapLayer") {
        return Guess::sure(Purpose::LeftOut);
    }
    if art.is_none() && metrics.bodies.is_none() {
        let is_endless = |shape: Gd<CollisionShape2D>| {
            shape.get_shape().is_some_and(|shape| shape.is_class("WorldBoundaryShape2D"))
        };
        let is_below = bounds.size.x >= 6.0
            && bounds.size.x > bounds.size.y
            && bounds.center().y > survey.start.y as f32 + 1.0
            && survey.floor_below(cell_of(bounds.center())).is_none();
        if with_root(node).into_iter().any(is_endless)
            || has_word(&own_words, &FALL_WORDS)
            || is_below
        {
            return Guess::sure(Purpose::KillZone);
        }
    }
    let floats = footing(*bounds, survey).is_none_or(|(sunk, _)| sunk < -1.5);
    let enemy = |words: &[String]| {
        let flies =
            has_word(words, &FLYER_WORDS) || (floats && !source.to_lowercase().contains("gravity"));
        Purpose::Slot(if flies { Slot::FlyingEnemy } else { Slot::WalkingEnemy })
    };
    for words in [&own_words, &parents_words] {
        let named =
            if has_word(words, &ENEMY_WORDS) || (has_word(words, &FLYER_WORDS) && !is_a_platform) {
                enemy(words)
            } else if let Some(slot) = fixture_named(words).filter(|_| art.is_some() && !walks) {
                Purpose::Slot(slot)
            } else if has_word(words, &UNPROVEN_WORDS) || has_word(words, &["boss"]) {
                Purpose::LeftOut
            } else if walks {
                continue;
            } else if has_word(words, &CHECKPOINT_WORDS)
                || (has_word(words, &["check"]) && has_word(words, &["point"]))
            {
                Purpose::Slot(Slot::Checkpoint)
            } else if metrics.areas.is_some() && has_word(words, &GOAL_WORDS) {
                Purpose::Slot(Slot::Goal)
            } else if art.is_none() {
                continue;
            } else if words.iter().any(|word| names_a_hazard(&word.into())) {
                Purpose::Slot(Slot::Gimmick)
            } else if is_a_platform {
                continue;
            } else if has_word(words, &HAZARD_WORDS) && std::ptr::eq(words, &own_words) {
                Purpose::Slot(Slot::Gimmick)
            } else if has_word(words, &COLLECTIBLE_WORDS) {
                Purpose::Slot(Slot::Collectible)
            } else {
                continue;
            };
        return Guess { purpose: named, is_sure: std::ptr::eq(words, &own_words) };
    }
    let harmful = harmful_layers(scan.player.clone().map(Gd::upcast).as_ref());
    let is_looked_for =
        with_root::<Area2D>(node).iter().any(|area| area.get_collision_layer() & harmful != 0);
    let moves = has("PathFollow2D")
        || (has("AnimatableBody2D") && (has("AnimationPlayer") || metrics.has_script));
    if walks && metrics.has_script {
        Guess::sure(enemy(&own_words))
    } else if metrics.areas.is_some() && !next_level_properties(node, true).is_empty() {
        Guess::sure(Purpose::Slot(Slot::Goal))
    } else if art.is_none() {
        Guess { purpose: Purpose::LeftOut, is_sure: metrics.areas.is_none() }
    } else if is_a_platform && moves {
        Guess::sure(Purpose::Slot(Slot::MovingPlatform))
    } else if is_a_platform
        && (!metrics.is_solid || has_word(&own_words, &PLATFORM_WORDS))
        && bounds.size.x > 1.5 * bounds.size.y
        && !metrics.has_script
        && node.get("rotation") == 0.0.to_variant()
    {
        Guess::sure(Purpose::Slot(Slot::Platform))
    } else if metrics.bodies.is_some() {
        Guess { purpose: Purpose::LeftOut, is_sure: metrics.areas.is_none() }
    } else if source.contains("change_scene") {
        Guess::unsure(Purpose::Slot(Slot::Goal))
    } else if is_looked_for || source.contains("reload_current_scene") {
        Guess::unsure(Purpose::Slot(Slot::Gimmick))
    } else if source.contains("queue_free") && bounds.size.x <= 2.0 {
        Guess::unsure(Purpose::Slot(Slot::Collectible))
    } else {
        Guess::unsure(Purpose::LeftOut)
    }
}
