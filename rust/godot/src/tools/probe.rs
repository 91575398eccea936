//! Finds out a game's rules by trying them in its hand-made level: what a fall does, what each
//! thing does, and what wins.
//!
//! It puts the player where it wants it. That is an experiment on the game, and proves nothing of a
//! map.

use std::cell::RefCell;
use std::rc::Rc;

use foothold_core::Cell;
use godot::classes::{CharacterBody2D, Engine, PhysicsBody2D, RayCast2D};
use godot::prelude::*;

use super::child::tell;
use super::running::{Game, SceneError, instance_of, is_gone, load_level, ticks_in};
use crate::adoption::error::AdoptionError;
use crate::adoption::findings::Findings;
use crate::adoption::observed::{Behaviour, Ending, Observed};
use crate::catalog::Slot;
use crate::engine::{addon_folder, arrive, with_root};
use crate::learning::kinds::{ObjectKind, Purpose};
use crate::learning::scan::{cell_of, feet_of};
use crate::learning::scripts::{has_word, words_in};
use crate::scenes::measure::feet_and_size;

/// The seconds that a game gets to answer: for a death's or a win's animation and fade.
const PATIENCE: f64 = 6.0;

/// Why a level's rules can't be tried.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProbeError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Adoption(#[from] AdoptionError),
    #[error(
        "the level frees its player, or leaves for another scene, as it starts: adopt a scene that can be played on its own"
    )]
    LevelLeaves,
    #[error(
        "a script adds a second player as the level starts: take that out of the script, since the player is in the scene"
    )]
    SecondPlayer,
}

const WINNING_WORDS: [&str; 11] = [
    "won", "win", "complete", "finish", "clear", "cleared", "victory", "reached", "exit", "goal",
    "done",
];

struct Probe<'a> {
    game: &'a Game,
    packed: Gd<PackedScene>,
    /// Paths from the level.
    player: NodePath,
    tile: f32,
    next_level_properties: Vec<(NodePath, String)>,
}

/// An object whose movement is being watched.
struct Watched<'a> {
    kind: &'a ObjectKind,
    node: Gd<Node>,
    body: Gd<Node2D>,
    /// Where the body was at first.
    before: Vector2,
}

/// One run of the level.
struct ProbeRun {
    level: Gd<Node>,
    player: Gd<CharacterBody2D>,
    /// How many buttons the game showed as it began.
    buttons: usize,
    /// The first signal that sounded like a win, as "path:signal".
    signal: Rc<RefCell<Option<String>>>,
}

/// What an attempt at winning showed. Each field is as in [`Observed`].
#[derive(Default)]
struct Win {
    ending: Option<Ending>,
    signal: Option<String>,
    scene: Option<String>,
    seconds: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Ended(Ending),
    /// The player was put elsewhere, or freed.
    Removed,
}

pub async fn observe(game: &Game, scene: &str, player: &str) -> Result<Observed, ProbeError> {
    let packed = load_level(scene)?;
    // This instance never enters the tree, so it keeps the places that the editor shows.
    let still = instance_of(&packed)?;
    let outcome = observe_in(game, packed, &still, player).await;
    still.free();
    outcome
}

async fn observe_in(
    game: &Game,
    packed: Gd<PackedScene>,
    still: &Gd<Node>,
    player: &str,
) -> Result<Observed, ProbeError> {
    let player =
        Some(player).filter(|path| !path.is_empty()).and_then(|path| still.try_get_node_as(path));
    let findings = Findings::of(still, player.clone(), &[], None)?;
    let properties = findings
        .next_level_properties()
        .into_iter()
        .map(|(node, name)| (still.get_path_to(&node), name));
    let probe = Probe {
        game,
        packed,
        player: still.get_path_to(&findings.player),
        tile: findings.tile_size().y,
        next_level_properties: properties.collect(),
    };
    let mut observed = Observed::default();
    probe.watch_it_stand(&findings, &mut observed).await?;
    tell("progress", "0.2");
    // Collectibles may be counted in an autoload, so the goal is tried before any is touched.
    let mut win = probe.try_to_win(&findings, false).await?;
    observed.handles_falls = probe.try_a_fall(&findings).await?;
    tell("progress", "0.5");
    for kind in findings
        .analysis
        .kinds
        .iter()
        .filter(|kind| !kind.is_sure && !observed.behaviours.contains_key(&kind.key))
        .collect::<Vec<_>>()
    {
        let thing = &findings.scan().things[kind.members[0].1];
        let path = thing.tile_scene.is_none().then(|| still.get_path_to(&thing.node));
        let seen = probe.touch(path, findings.scan().grid * thing.bounds.center()).await?;
        observed.behaviours.extend(
            seen.filter(|seen| thing.art.is_some() || *seen == Behaviour::EndsTheLevel)
                .map(|seen| (kind.key.clone(), seen)),
        );
    }
    tell("progress", "0.8");
    let had_a_goal = !findings.places_of(Slot::Goal).is_empty();
    let findings = Findings::of(still, player, &[], Some(observed.clone()))?;
    if !had_a_goal {
        win = probe.try_to_win(&findings, false).await?;
    }
    if win.ending.is_none() && !findings.places_of(Slot::Collectible).is_empty() {
        let with_all = probe.try_to_win(&findings, true).await?;
        observed.needs_all_collectibles =
            with_all.ending.is_some() || (win.signal.is_none() && with_all.signal.is_some());
        win = if observed.needs_all_collectibles { with_all } else { win };
    }
    observed.ending = win.ending;
    observed.win_signal = win.signal;
    observed.win_scene = win.scene;
    observed.win_seconds = win.seconds;
    Ok(observed)
}

impl Probe<'_> {
    async fn begin(&self) -> Result<ProbeRun, ProbeError> {
        let level = instance_of(&self.packed)?;
        // The level that comes next may not have been made yet.
        let next = format!("{}/next_level.tscn", addon_folder());
        for (path, property) in &self.next_level_properties {
            let Some(mut node) = level.get_node_or_null(path) else { continue };
            let is_a_path = node.get(property).get_type() == VariantType::STRING;
            node.set(
                property,
                &if is_a_path { next.to_variant() } else { load_level(&next)?.to_variant() },
            );
        }
        self.game.show(&level).await;
        let player =
            level.is_instance_valid().then(|| level.try_get_node_as(&self.player)).flatten();
        let player = player.ok_or(ProbeError::LevelLeaves)?;
        self.game.until_playable(&player).await;
        let file = (!is_gone(&player))
            .then(|| player.get_scene_file_path())
            .filter(|file| !file.is_empty());
        let is_added_twin = |other: &Gd<CharacterBody2D>| {
            other.get_owner().is_none() && Some(other.get_scene_file_path()) == file
        };
        if !is_gone(&level) && with_root(&level).iter().any(is_added_twin) {
            return Err(ProbeError::SecondPlayer);
        }
        Ok(ProbeRun { level, player, buttons: self.game.shown_buttons(), signal: Rc::default() })
    }

    /// Notes the start and the camera, and how each kind of thing moves.
    async fn watch_it_stand(
        &self,
        findings: &Findings,
        observed: &mut Observed,
    ) -> Result<(), ProbeError> {
        let ProbeRun { level, player, .. } = self.begin().await?;
        if is_gone(&level) || is_gone(&player) {
            return Ok(());
        }
        observed.start = player.is_on_floor().then(|| feet_of(&player.clone().upcast()));
        let camera = level
            .get_viewport()
            .and_then(|view| view.get_camera_2d())
            .filter(|camera| level.is_ancestor_of(camera));
        observed.camera = camera.as_ref().map(|camera| level.get_path_to(camera));
        observed.view = player.get_viewport_rect().size
            / camera.as_ref().map_or(Vector2::ONE, |camera| camera.get_zoom().abs());

        let mut watched = Vec::new();
        for kind in findings.analysis.kinds.iter().filter(|kind| {
            !matches!(kind.purpose, Purpose::Slot(Slot::Prop) | Purpose::Background | Purpose::Kept)
        }) {
            let things = kind
                .members
                .iter()
                .map(|(_, index)| &findings.scan().things[*index])
                .filter(|thing| thing.tile_scene.is_none() && thing.art.is_some());
            for node in things.filter_map(|thing| {
                level.get_node_or_null(&findings.level().get_path_to(&thing.node))
            }) {
                let body = with_root::<godot::classes::CollisionObject2D>(&node)
                    .into_iter()
                    .next()
                    .map(Gd::upcast::<Node2D>);
                watched.extend(body.map(|body| Watched {
                    kind,
                    node: node.clone(),
                    before: body.get_global_position(),
                    body,
                }));
            }
        }
        self.game.wait(2.0).await;
        for Watched { kind, node, before, body } in
            watched.into_iter().filter(|watched| !is_gone(&watched.body))
        {
            let moved = (body.get_global_position() - before) / self.tile;
            let feet = findings.scan().grid.affine_inverse() * feet_of(&body);
            let is_on_a_floor = [-0.3, 0.6].into_iter().any(|down| {
                findings.analysis.learned.surveys[0]
                    .role(cell_of(feet + Vector2::new(0.0, down)))
                    .is_floor()
            });
            let has_landed =
                body.clone().try_cast::<CharacterBody2D>().is_ok_and(|body| body.is_on_floor());
            // Coins bob, and a body that was placed a little high drops.
            if moved.x.abs() > 0.4
                || (moved.y.abs() > 1.0 && body.clone().try_cast::<PhysicsBody2D>().is_err())
            {
                let middle =
                    cell_of(findings.scan().grid.affine_inverse() * body.get_global_position());
                let mut around =
                    (-1..=1).flat_map(|x| (-1..=1).map(move |y| middle + Cell::new(x, y)));
                let clings = with_root::<RayCast2D>(&node).len() > 1
                    && around
                        .any(|cell| findings.analysis.learned.surveys[0].role(cell).is_floor());
                let seen = if is_on_a_floor || has_landed {
                    Behaviour::Walks
                } else if clings {
                    Behaviour::Crawls
                } else {
                    Behaviour::Flies
                };
                let known = observed.behaviours.entry(kind.key.clone()).or_insert(seen);
                // One that flies may pass close to a floor, and one that crawls goes over floors
                // too.
                if seen == Behaviour::Crawls || (*known == Behaviour::Flies && has_landed) {
                    *known = seen;
                }
            }
        }

        if let Some(camera) = camera.filter(|camera| !is_gone(camera) && !is_gone(&player)) {
            let before = camera.get_global_position();
            let mut player = player;
            // The player moves only a few tiles, so that a camera which goes from room to room
            // stays where it is.
            let step = Vector2::new(3.0 * self.tile, 0.0);
            let there = player.get_global_position() + step;
            self.game
                .until(1.5, || {
                    is_gone(&player) || {
                        player.set_global_position(there);
                        false
                    }
                })
                .await;
            observed.camera_follows =
                is_gone(&camera) || camera.get_global_position().x - before.x > step.x / 3.0;
        }
        Ok(())
    }

    /// Drops the player from below the level's lowest ground, or into its kill zone.
    async fn try_a_fall(&self, findings: &Findings) -> Result<bool, ProbeError> {
        let trial = self.begin().await?;
        let survey = &findings.analysis.learned.surveys[0];
        let below = findings.scan().grid
            * Vector2::new(survey.start.x as f32 + 0.5, survey.bounds[1].y as f32 + 4.0);
        let zone = findings
            .kill_zone()
            .map(|zone| feet_of(&zone) - Vector2::new(0.0, feet_and_size(&zone)[1].y / 2.0));
        Ok(self.visit(&trial, zone.unwrap_or(below), 2.0 * PATIENCE).await.is_some())
    }

    async fn touch(
        &self,
        thing: Option<NodePath>,
        place: Vector2,
    ) -> Result<Option<Behaviour>, ProbeError> {
        let trial = self.begin().await?;
        let node = thing.and_then(|path| {
            trial.level.is_instance_valid().then(|| trial.level.try_get_node_as::<Node2D>(&path))?
        });
        let answer = self.visit(&trial, place, PATIENCE).await;
        let ended_well = || {
            self.game.tree.get_current_scene().is_none_or(|scene| {
                !has_word(
                    &words_in(&scene.get_scene_file_path().get_file()),
                    &["over", "gameover", "death", "dead", "lose", "menu", "title"],
                )
            })
        };
        Ok(match answer {
            Some(Answer::Ended(Ending::SceneChange)) if ended_well() => {
                Some(Behaviour::EndsTheLevel)
            }
            Some(Answer::Ended(Ending::Pause | Ending::Menu)) => None,
            Some(_) => Some(Behaviour::Hurts),
            None => {
                node.filter(|node| is_gone(node) || !node.is_visible()).map(|_| Behaviour::Vanishes)
            }
        })
    }

    async fn try_to_win(&self, findings: &Findings, gathers_all: bool) -> Result<Win, ProbeError> {
        let goal = findings.places_of(Slot::Goal).pop();
        if goal.is_none() && !gathers_all {
            return Ok(Win::default());
        }
        let trial = self.begin().await?;
        let prizes =
            Some(findings.places_of(Slot::Collectible)).filter(|_| gathers_all).unwrap_or_default();
        let places: Vec<Vector2> = prizes.into_iter().chain(goal).collect();
        let mut answer = None;
        let mut seconds = None;
        for (index, place) in places.iter().enumerate() {
            if index + 1 < places.len() {
                // A prize may play an animation before it counts.
                let is_the_last_prize = index + 2 == places.len();
                answer =
                    self.visit(&trial, *place, if is_the_last_prize { 1.0 } else { 0.1 }).await;
            } else if !is_gone(&trial.level) {
                let goal = findings.goal_node().map(|goal| findings.level().get_path_to(&goal));
                trial.listen(goal.as_ref());
                let first_tick = Engine::singleton().get_physics_frames();
                answer = self.visit(&trial, *place, PATIENCE).await;
                if answer == Some(Answer::Ended(Ending::SceneChange)) {
                    let ticks = Engine::singleton().get_physics_frames() - first_tick;
                    seconds = Some(ticks as f64 / ticks_in(1.0) as f64);
                } else if answer.is_none() {
                    self.visit(&trial, *place, 0.2).await;
                    self.game.knock().await;
                    answer = self.watch(&trial, PATIENCE).await;
                }
            }
            if matches!(answer, Some(Answer::Ended(_))) {
                // A death among the prizes is no win.
                answer = answer.filter(|answer| {
                    index + 1 == places.len() || *answer != Answer::Ended(Ending::Reload)
                });
                break;
            }
        }
        let ending =
            answer.and_then(
                |answer| if let Answer::Ended(ending) = answer { Some(ending) } else { None },
            );
        let scene =
            self.game.tree.get_current_scene().filter(|_| ending == Some(Ending::SceneChange));
        let scene = scene.map(|scene| scene.get_scene_file_path().to_string());
        Ok(Win { ending, signal: trial.signal.take(), scene, seconds })
    }

    /// Puts the middle of the player on a place, and watches.
    async fn visit(&self, trial: &ProbeRun, place: Vector2, seconds: f64) -> Option<Answer> {
        if !is_gone(&trial.player) {
            let mut player = trial.player.clone();
            let [to_feet, size] = feet_and_size(&player.clone().upcast());
            player.set_global_position(
                place - to_feet + Vector2::new(0.0, size.y.min(self.tile) / 2.0),
            );
            player.set_velocity(Vector2::ZERO);
            arrive(player.upcast());
        }
        self.watch(trial, seconds).await
    }

    async fn watch(&self, trial: &ProbeRun, seconds: f64) -> Option<Answer> {
        let tree = &self.game.tree;
        let mut answer = None;
        let mut last = (!is_gone(&trial.player)).then(|| trial.player.get_global_position());
        for _ in 0..ticks_in(seconds) {
            self.game.tick().await;
            if is_gone(&trial.level) {
                self.game.until(1.0, || tree.get_current_scene().is_some()).await;
                let is_the_same = tree
                    .get_current_scene()
                    .is_some_and(|scene| scene.get_scene_file_path() == self.packed.get_path());
                return Some(Answer::Ended(if is_the_same {
                    Ending::Reload
                } else {
                    Ending::SceneChange
                }));
            }
            let place = (!is_gone(&trial.player)).then(|| trial.player.get_global_position());
            // A sudden move up or sideways is a respawn. A fast move down may only be a long fall.
            let has_jumped = |(place, last): (Vector2, Vector2)| {
                (place.x - last.x).abs().max(last.y - place.y) > 2.0 * self.tile
            };
            if place.zip(last).is_none_or(has_jumped) {
                answer = Some(Answer::Removed);
            }
            last = place;
        }
        if self.game.shown_buttons() > trial.buttons {
            Some(Answer::Ended(Ending::Menu))
        } else if tree.is_paused() {
            Some(Answer::Ended(Ending::Pause))
        } else {
            answer
        }
    }
}

impl ProbeRun {
    /// Listens to the signals that the scripts of the goal, the level and the autoloads declare.
    fn listen(&self, goal: Option<&NodePath>) {
        let goal = goal.and_then(|path| self.level.get_node_or_null(path));
        let everything = self
            .level
            .get_tree()
            .get_root()
            .map(|root| with_root::<Node>(&root.upcast()))
            .unwrap_or_default();
        for mut node in everything {
            let is_in_the_level = node == self.level || self.level.is_ancestor_of(&node);
            let path =
                if is_in_the_level { self.level.get_path_to(&node) } else { node.get_path() };
            let signals =
                node.get_script().map(|script| script.get_script_signal_list()).unwrap_or_default();
            for name in signals.iter_shared().map(|signal| signal.at("name").to_string()) {
                let words = words_in(&(&name).into());
                let is_of_prizes = has_word(&words, &crate::learning::kinds::COLLECTIBLE_WORDS)
                    && !has_word(&words, &["all"]);
                if (has_word(&words, &WINNING_WORDS) && !is_of_prizes)
                    || (Some(&node) == goal.as_ref()
                        && !has_word(&words, &["locked", "denied", "refused"]))
                {
                    let heard = self.signal.clone();
                    let text = format!("{path}:{name}");
                    node.connect(
                        &name,
                        &Callable::from_fn("heard", move |_| {
                            heard.borrow_mut().get_or_insert_with(|| text.clone());
                        }),
                    );
                }
            }
        }
    }
}
