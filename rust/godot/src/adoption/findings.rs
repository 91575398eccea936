//! All that adopting a level rests on: what was read from its scene, and what running it showed.
//! Each guess can be changed.

use std::cell::OnceCell;

use foothold_core::Movement;
use foothold_core::learning::Learned;
use godot::classes::{Camera2D, CharacterBody2D, Marker2D, ProjectSettings};
use godot::prelude::*;

use super::error::AdoptionError;
use super::observed::{Behaviour, Ending, Observed};
use crate::applier::adopted_level::FootholdAdoptedLevel;
use crate::catalog::Slot;
use crate::config::examples::{StyleError, learned_from};
use crate::engine::{all_under, global_transform_of, with_root};
use crate::learning::LevelAnalysis;
use crate::learning::kinds::Purpose;
use crate::learning::scan::{Scan, SceneObject};
use crate::learning::scripts::{
    has_word, next_level_properties, source_of, sources_under, words_of,
};

pub struct Findings {
    pub analysis: LevelAnalysis,
    pub player: Gd<CharacterBody2D>,
    pub camera: Option<Gd<Camera2D>>,
    /// None until the level has been run.
    pub observed: Option<Observed>,
    pub profile: Movement,
    /// Left, right, jump and down.
    pub actions: [String; 7],
    pub win_rule: i64,
    pub needs_all_collectibles: bool,
    pub restarts_on_fall: bool,
    pub moves_the_camera: bool,
    /// For each theme, whether maps may have it.
    pub uses_theme: Vec<bool>,
    /// Whether maps get the levels' shape, if that can be learned.
    pub uses_the_shape: bool,
    style: OnceCell<Result<Learned, StyleError>>,
}

impl Findings {
    /// `others` are more levels to learn the look from. With no `player`, the likeliest is taken.
    pub fn of(
        level: &Gd<Node>,
        player: Option<Gd<CharacterBody2D>>,
        others: &[Gd<Node>],
        observed: Option<Observed>,
    ) -> Result<Self, AdoptionError> {
        if !with_root::<FootholdAdoptedLevel>(level).is_empty() {
            return Err(AdoptionError::AlreadyAdopted { level: level.get_name().to_string() });
        }
        let mut scan = Scan::of(level, player)?;
        let player = scan
            .player
            .clone()
            .ok_or_else(|| AdoptionError::NoPlayer { level: level.get_name().to_string() })?;
        if player.is_ancestor_of(&scan.ground) || player.clone().upcast::<Node>() == *level {
            return Err(AdoptionError::GroundInPlayer { level: level.get_name().to_string() });
        }
        let marker = start_marker(level).map(|marker| global_transform_of(&marker).origin);
        scan.start =
            observed.as_ref().and_then(|observed| observed.start).or(marker).or(scan.start);
        let others = others.iter().map(|other| Scan::of(other, None));
        let mut analysis =
            LevelAnalysis::of(std::iter::once(Ok(scan)).chain(others).collect::<Result<_, _>>()?)?;
        for kind in &mut analysis.kinds {
            let seen = observed.as_ref().and_then(|observed| observed.behaviours.get(&kind.key));
            kind.purpose =
                seen.map_or(kind.purpose, |seen| corrected(kind.purpose, kind.is_sure, *seen));
        }
        let cameras = cameras_in(level, &player);
        let seen_camera =
            observed.as_ref().and_then(|observed| level.try_get_node_as(observed.camera.as_ref()?));
        let mut findings = Self {
            camera: seen_camera.or(cameras.first().cloned()),
            profile: Movement::default(),
            actions: Default::default(),
            win_rule: FootholdAdoptedLevel::WIN_TOUCH,
            needs_all_collectibles: observed
                .as_ref()
                .is_some_and(|observed| observed.needs_all_collectibles),
            restarts_on_fall: false,
            moves_the_camera: observed
                .as_ref()
                .is_some_and(|observed| observed.camera.is_some() && !observed.camera_follows),
            uses_theme: vec![true; analysis.theme_names.len()],
            uses_the_shape: true,
            style: OnceCell::new(),
            analysis,
            player,
            observed,
        };
        findings.win_rule = findings.guess_the_win_rule();
        findings.restarts_on_fall = !findings
            .observed
            .as_ref()
            .map_or(findings.kill_zone().is_some(), |observed| observed.handles_falls);
        Ok(findings)
    }

    /// The style that is learned from the levels, for the measured player. None if it is not wanted.
    pub fn style(&self) -> Option<Result<&Learned, &StyleError>> {
        let learn = || {
            let levels: Vec<Variant> =
                self.analysis.scans.iter().map(|scan| scan.level.to_variant()).collect();
            let mut learned = learned_from(&levels, &self.profile, "")?;
            // The game's enemies are not measured yet, so no way past a group of them could be proven.
            learned.style.least_encounter_density = 0.0;
            Ok(learned)
        };
        self.uses_the_shape.then(|| self.style.get_or_init(learn).as_ref())
    }

    pub fn scan(&self) -> &Scan {
        &self.analysis.scans[0]
    }

    pub fn level(&self) -> &Gd<Node> {
        &self.scan().level
    }

    /// The adopted level's own things that are for a purpose.
    pub fn things(&self, purpose: Purpose) -> impl Iterator<Item = &SceneObject> {
        let kinds = self.analysis.kinds.iter().filter(move |kind| kind.purpose == purpose);
        kinds
            .flat_map(|kind| &kind.members)
            .filter(|(level, _)| *level == 0)
            .map(|(_, index)| &self.scan().things[*index])
    }

    /// The goal that is farthest from the start. Any others lead back, or to side rooms.
    pub fn goal(&self) -> Option<&SceneObject> {
        let start = crate::units::cell_vector(self.analysis.learned.surveys[0].start).to_vector2();
        let distance = |goal: &&SceneObject| goal.bounds.center().distance_to(start);
        self.things(Purpose::Slot(Slot::Goal)).max_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The goal, if it is a node of the scene and no scene tile.
    pub fn goal_node(&self) -> Option<Gd<Node2D>> {
        self.goal().filter(|goal| goal.tile_scene.is_none())?.node.clone().try_cast().ok()
    }

    /// Where the things and the marker tiles of a slot are, in the world.
    pub fn places_of(&self, slot: Slot) -> Vec<Vector2> {
        let things: Vec<&SceneObject> = if slot == Slot::Goal {
            self.goal().into_iter().collect()
        } else {
            self.things(Purpose::Slot(slot)).collect()
        };
        let markers = self
            .analysis
            .tiles
            .markers
            .iter()
            .filter(|marker| marker.slot == slot)
            .flat_map(|marker| &marker.cells);
        let cells = markers
            .filter(|(level, _)| *level == 0)
            .map(|(_, cell)| Vector2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5));
        things
            .iter()
            .map(|thing| thing.bounds.center())
            .chain(cells)
            .map(|place| self.scan().grid * place)
            .collect()
    }

    /// The lowest of the level's kill zones.
    pub fn kill_zone(&self) -> Option<Gd<Node2D>> {
        let zones = self.things(Purpose::KillZone).filter(|zone| zone.tile_scene.is_none());
        zones
            .max_by(|a, b| a.bounds.position.y.total_cmp(&b.bounds.position.y))?
            .node
            .clone()
            .try_cast()
            .ok()
    }

    /// Each node and property in which the game keeps its next level.
    pub fn next_level_properties(&self) -> Vec<(Gd<Node>, String)> {
        let goal = self.goal_node().map(Gd::upcast::<Node>);
        let is_a_thing = |node: &Gd<Node>| {
            self.scan()
                .things
                .iter()
                .any(|thing| thing.node == *node || thing.node.is_ancestor_of(node))
        };
        let of_node = |node: Gd<Node>| {
            let is_the_goals =
                goal.as_ref().is_some_and(|goal| *goal == node || goal.is_ancestor_of(&node));
            let names = Some(next_level_properties(&node, is_the_goals))
                .filter(|names| !names.is_empty() && (is_the_goals || !is_a_thing(&node)));
            names.unwrap_or_default().into_iter().map(move |name| (node.clone(), name))
        };
        with_root::<Node>(self.level()).into_iter().flat_map(of_node).collect()
    }

    /// Whether a script of the level's says that it goes to another scene.
    pub fn goal_may_change_the_scene(&self) -> bool {
        !self.next_level_properties().is_empty()
            || self.goal().is_some_and(|goal| sources_under(&goal.node).contains("change_scene"))
    }

    fn guess_the_win_rule(&self) -> i64 {
        let ending = self.observed.as_ref().and_then(|observed| observed.ending.as_ref());
        let has_a_signal =
            self.observed.as_ref().is_some_and(|observed| observed.win_signal.is_some());
        let has_a_menu = || {
            self.goal_may_change_the_scene() || sources_under(self.level()).contains("change_scene")
        };
        // A goal whose script has a condition, such as a key, must be left to decide. One that only
        // failed to load the next file can be won by a touch.
        let has_a_condition = || {
            self.goal().is_some_and(|goal| {
                source_of(&goal.node)
                    .lines()
                    .filter(|line| line.trim_start().starts_with("if "))
                    .count()
                    > 1
                    || source_of(&goal.node).contains(" and ")
            })
        };
        match ending {
            Some(Ending::SceneChange | Ending::Menu) => FootholdAdoptedLevel::WIN_SCENE_CHANGE,
            Some(Ending::Reload) => FootholdAdoptedLevel::WIN_RELOAD,
            Some(Ending::Pause) if has_a_menu() => FootholdAdoptedLevel::WIN_SCENE_CHANGE,
            _ if has_a_signal => FootholdAdoptedLevel::WIN_SIGNAL,
            None if self
                .goal()
                .is_some_and(|goal| sources_under(&goal.node).contains("change_scene"))
                && has_a_condition() =>
            {
                FootholdAdoptedLevel::WIN_SCENE_CHANGE
            }
            _ => FootholdAdoptedLevel::WIN_TOUCH,
        }
    }

    /// In the world's pixels.
    pub fn tile_size(&self) -> Vector2 {
        self.scan().grid.scale().abs()
    }

    /// What the camera shows, in tiles.
    pub fn view_size(&self) -> Vector2 {
        let path = self.camera.as_ref().map(|camera| self.level().get_path_to(camera));
        let seen = self.observed.as_ref().filter(|observed| {
            observed.camera == path && observed.view.is_finite() && observed.view.x > 0.0
        });
        let zoom = self.camera.as_ref().map_or(Vector2::ONE, |camera| camera.get_zoom());
        seen.map_or(window_size("viewport_", "") / zoom.abs(), |seen| seen.view) / self.tile_size()
    }
}

/// By the project's two settings whose names have "width" and "height" between `before` and
/// `after`.
pub fn window_size(before: &str, after: &str) -> Vector2 {
    let setting = |side: &str| {
        ProjectSettings::singleton()
            .get_setting(&format!("display/window/size/{before}{side}{after}"))
    };
    Vector2::from_array(
        ["width", "height"].map(|side| setting(side).try_to_relaxed().unwrap_or(0.0)),
    )
}

/// A level's cameras, with the one that most likely shows the player first.
pub fn cameras_in(level: &Gd<Node>, player: &Gd<CharacterBody2D>) -> Vec<Gd<Camera2D>> {
    let mut cameras = all_under::<Camera2D>(level);
    cameras.sort_by_key(|camera| (!camera.is_enabled(), !player.is_ancestor_of(camera)));
    cameras
}

/// A node that the game may put its player on.
pub fn start_marker(level: &Gd<Node>) -> Option<Gd<Node2D>> {
    let is_one = |node: &Gd<Node2D>| {
        let words = words_of(&node.clone().upcast());
        let is_a_point = node.clone().try_cast::<Marker2D>().is_ok()
            || (node.get_class() == "Node2D" && node.get_child_count() == 0);
        let is_the_levels =
            node.get_parent().is_some_and(|parent| !parent.is_class("CollisionObject2D"));
        is_a_point
            && is_the_levels
            && has_word(&words, &["spawn", "start", "respawn"])
            && !has_word(&words, &["enemy", "enemies", "bullet", "coin", "item", "spawner"])
    };
    all_under::<Node2D>(level).into_iter().find(is_one)
}

/// Corrects a guess by what the thing did in the game. A purpose that its name gave is mostly kept.
fn corrected(guess: Purpose, is_sure: bool, seen: Behaviour) -> Purpose {
    let enemy =
        |flies: bool| Purpose::Slot(if flies { Slot::FlyingEnemy } else { Slot::WalkingEnemy });
    match (guess, seen) {
        (
            Purpose::Slot(Slot::WalkingEnemy | Slot::FlyingEnemy),
            Behaviour::Walks | Behaviour::Flies,
        ) => enemy(seen == Behaviour::Flies),
        (_, Behaviour::Crawls) => Purpose::LeftOut,
        // A hazard is proven only in the cells that it stands in.
        (Purpose::Slot(Slot::Gimmick), Behaviour::Walks | Behaviour::Flies) => Purpose::LeftOut,
        (Purpose::Slot(Slot::Platform), Behaviour::Walks | Behaviour::Flies) => {
            Purpose::Slot(Slot::MovingPlatform)
        }
        _ if is_sure => guess,
        (_, Behaviour::Walks | Behaviour::Flies) => enemy(seen == Behaviour::Flies),
        (_, Behaviour::Vanishes) => Purpose::Slot(Slot::Collectible),
        (_, Behaviour::Hurts) => Purpose::Slot(Slot::Gimmick),
        (_, Behaviour::EndsTheLevel) => Purpose::Slot(Slot::Goal),
    }
}
