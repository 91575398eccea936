//! The dock's page for a dungeon.

use std::sync::Arc;

use foothold_core::dungeon::{DoorKind, Dungeon, View};
use foothold_core::settings::ALL_PRESET_NAMES;
use godot::classes::{
    ConfirmationDialog, Control, EditorInterface, HSlider, OptionButton, SpinBox, VBoxContainer,
};
use godot::prelude::*;

use super::art_watch::ArtWatch;
use super::error::DockError;
use super::jobs::Job;
use super::map_swap::replace_map;
use super::preview::FootholdPreview;
use super::status::{EDITED, StatusBar, StatusReport, Tone, counted};
use super::toolbars::{Commands, Presets, Seeds, counter, difficulty, picker, toolbar};
use super::undo::UndoStep;
use super::warning::DockWarning;
use super::widgets::{Widgets, add, expanded, scaled};
use super::{fingerprint, playground, setup, toolbars};
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::assets::Supplies;
use crate::dungeon::FootholdDungeon;
use crate::engine::{alive, random_seed, with_root};
use crate::resources::{FootholdDungeonBlueprint, JumpProfile};

/// The seeds that Back and Forward go through.
#[derive(Default)]
struct SeedHistory {
    /// The dungeon node that they are for.
    node: Option<InstanceId>,
    seeds: Vec<i64>,
    /// The index of the present one.
    at: usize,
}

pub struct DungeonPage {
    pub node: Option<Gd<FootholdDungeon>>,
    root: Gd<VBoxContainer>,
    kind: Gd<OptionButton>,
    rooms: Gd<SpinBox>,
    difficulty: Gd<HSlider>,
    presets: Presets,
    seeds: Seeds,
    commands: Commands,
    view: toolbars::ViewControls,
    preview: Gd<FootholdPreview>,
    status: StatusBar,
    /// Supplies the default art for the dungeons of a node that has no applier.
    stand_in: Gd<MapApplier>,
    history: SeedHistory,
    /// All that the dungeon on show follows from. The settings are text, since NaN differs from
    /// itself.
    settings: Option<(String, ArtWatch)>,
    job: Option<Job<Result<Dungeon, DockError>>>,
    /// With the warnings of its look.
    map: Result<(Arc<Dungeon>, Vec<DockWarning>), DockError>,
    failure: Option<DockError>,
    edits: fingerprint::EditWatch,
}

impl DungeonPage {
    pub fn new(widgets: &Widgets, parent: &Gd<Control>) -> Self {
        let mut root = add::<VBoxContainer>(parent, "Dungeon");
        root.hide();
        let top = toolbar(&root, "Toolbar");
        let strip = toolbar(&root, "Strip");
        let views: Vec<&str> = View::ALL.iter().map(|view| view.name()).collect();
        let mut page = expanded(add::<VBoxContainer>(&root, "Page"));
        page.set_custom_minimum_size(scaled(0.0, 260.0));
        let mut own = Self {
            kind: picker(widgets, &top, "View", &views, "With gravity and a jump, or from above."),
            rooms: counter(
                widgets,
                &top,
                "Rooms",
                "room_count",
                "How many rooms there are in all.",
            ),
            difficulty: difficulty(widgets, &top, "How many enemies and spikes there are."),
            presets: Presets::new(widgets, &top),
            seeds: Seeds::new(widgets, &top),
            commands: Commands::new(widgets, &strip),
            view: toolbars::ViewControls::new(widgets, &strip),
            preview: FootholdPreview::under(&page),
            status: StatusBar::new(widgets, &root),
            stand_in: add(&root, "StandIn"),
            node: None,
            history: Default::default(),
            settings: None,
            job: None,
            map: Err(DockError::NoMapYet),
            failure: None,
            edits: fingerprint::EditWatch::default(),
            root,
        };
        own.commands.file.hide();
        for button in [&mut own.commands.check, &mut own.view.jumps, &mut own.view.ghost] {
            button.hide();
        }
        own.view.route.set_text("Links");
        own.view.route.set_tooltip_text(
            "Shows which rooms are linked. Yellow is locked, and purple is secret.",
        );
        own.preview.bind_mut().fit();
        own
    }

    /// Takes up the dungeon that is selected, or whose applier or map is. With no generator, any
    /// will do. Tells whether it is selected itself.
    pub fn search(&mut self, selected: Option<&Gd<Node>>, has_generator: bool) -> bool {
        let scene = EditorInterface::singleton().get_edited_scene_root();
        let all = scene.map(|scene| with_root::<FootholdDungeon>(&scene)).unwrap_or_default();
        let itself = all.iter().find(|node| selected == Some(&(*node).clone().upcast()));
        let builds_it = |node: &&Gd<FootholdDungeon>| {
            let applier =
                node.bind().get_applier().filter(|applier| applier.bind().get_map().is_none());
            applier.zip(selected).is_some_and(|(applier, node)| {
                applier.is_ancestor_of(node) || applier.upcast::<Node>() == *node
            })
        };
        // Apply and Undo may empty the selection.
        let before = alive(&self.node)
            .filter(|node| all.contains(node) && (selected.is_none() || !has_generator));
        self.node = itself
            .or(all.iter().find(builds_it))
            .cloned()
            .or(before)
            .or(all.first().cloned().filter(|_| !has_generator));
        itself.is_some()
    }

    pub fn waits_for_its_map(&self, action: &str) -> bool {
        let is_behind = |node| self.job.is_some() || Some(self.settings_of(&node)) != self.settings;
        ["Apply", "ApplyAnyway", "Play"].contains(&action)
            && alive(&self.node).is_some_and(is_behind)
    }

    /// None for an action that the rest of the dock has to see.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        question: &Gd<ConfirmationDialog>,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        let node = alive(&self.node)?;
        match action {
            "Search" | "Select" => return None,
            "Restyle" | "Restock" => {
                self.settings = None;
                self.status.shown = None;
                return None;
            }
            _ => {}
        }
        // Merely leaving the seed's field must not clear the last failure.
        self.failure.take_if(|_| action != "Seed" || !value.is_nil());
        let is_done = self
            .change_a_setting(widgets, &node, action, value)
            .or_else(|| self.change_the_seed(widgets, &node, action));
        if is_done.or_else(|| self.preview.bind_mut().act(action)).is_none() {
            self.failure = self.use_the_map(widgets, question, &node, action).and_then(Result::err);
        }
        Some(())
    }

    fn change_a_setting(
        &mut self,
        widgets: &Widgets,
        node: &Gd<FootholdDungeon>,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        let index = value.try_to::<i32>().unwrap_or(0) as usize;
        let (property, value) = match action {
            "View" => ("view", View::ALL.get(index)?.name().to_variant()),
            "Rooms" => ("room_count", (value.try_to::<f64>().ok()? as i64).to_variant()),
            "Difficulty" => ("difficulty", value.clone()),
            "Jump" => (
                "jump_profile",
                JumpProfile::from_core(
                    &foothold_core::Movement::preset(ALL_PRESET_NAMES.get(index)?).ok()?,
                )
                .to_variant(),
            ),
            "Theme" => return setup::set_theme(widgets, &self.applier()?, index),
            "AddApplier" => return setup::add_applier(widgets, node),
            "More" => {
                EditorInterface::singleton().inspect_object(node);
                return Some(());
            }
            _ => return None,
        };
        UndoStep::begin(
            widgets,
            &format!("Set {action}"),
            node,
            ["Rooms", "Difficulty"].contains(&action),
        )?
        .set(node, property, value)
        .commit();
        Some(())
    }

    fn change_the_seed(
        &mut self,
        widgets: &Widgets,
        node: &Gd<FootholdDungeon>,
        action: &str,
    ) -> Option<()> {
        let present = self.seed()?;
        let mut is_locked = node.bind().seed != -1;
        match action {
            "Generate" if !is_locked => self.go_to(random_seed()),
            "Back" => self.history.at = self.history.at.saturating_sub(1),
            "Forward" => self.history.at = (self.history.at + 1).min(self.history.seeds.len() - 1),
            "Seed" => match self.seeds.typed(present) {
                Ok(seed) => self.go_to(seed),
                Err(message) => self.failure = Some(message),
            },
            "Lock" => is_locked = self.seeds.lock.is_pressed(),
            "Cancel" => {
                self.job = None;
                self.map = Err(DockError::DungeonCancelled);
            }
            _ => return None,
        }
        let seed = if is_locked { self.seed()? } else { -1 };
        if node.bind().seed != seed {
            UndoStep::begin(widgets, "Set Seed", node, false)?
                .set(node, "seed", seed.to_variant())
                .commit();
        }
        Some(())
    }

    fn use_the_map(
        &self,
        widgets: &Widgets,
        question: &Gd<ConfirmationDialog>,
        node: &Gd<FootholdDungeon>,
        action: &str,
    ) -> Option<Result<(), DockError>> {
        let map = || {
            self.map
                .as_ref()
                .ok()
                .map(|map| FootholdDungeonBlueprint::from_core(map.0.clone()).upcast())
        };
        Some(match action {
            "Apply" if fingerprint::is_edited(&self.applier()?) => {
                question.clone().popup_centered();
                Ok(())
            }
            "Apply" | "ApplyAnyway" => {
                replace_map(widgets, &self.applier()?, Some(map()?)).map_err(DockError::from)
            }
            "Clear" => replace_map(
                widgets,
                &self.applier().filter(|applier| applier.bind().made().is_some())?,
                None,
            )
            .map_err(DockError::from),
            "Play" => {
                let is_built = self
                    .applied()
                    .zip(self.map.as_ref().ok())
                    .is_some_and(|(built, map)| Arc::ptr_eq(&built, &map.0));
                playground::play(&self.preview_applier(), Some(node), map()?, is_built).map(drop)
            }
            _ => return None,
        })
    }

    fn seed(&self) -> Option<i64> {
        self.history.seeds.get(self.history.at).copied()
    }

    fn go_to(&mut self, seed: i64) {
        if self.seed() != Some(seed) {
            self.history.seeds.push(seed);
            self.history.at = self.history.seeds.len() - 1;
        }
    }

    fn applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.node)?.bind().get_applier().filter(|applier| applier.is_inside_tree())
    }

    fn preview_applier(&self) -> Gd<MapApplier> {
        self.applier().unwrap_or_else(|| self.stand_in.clone())
    }

    fn applied(&self) -> Option<Arc<Dungeon>> {
        self.applier()?.bind().get_dungeon()?.bind().to_core().ok()
    }

    fn settings_of(&self, node: &Gd<FootholdDungeon>) -> (String, ArtWatch) {
        (
            format!("{:?}", (node.bind().request(), self.seed())),
            ArtWatch::of(node, &self.preview_applier()),
        )
    }

    /// Tells whether it is shown.
    pub fn tick(&mut self, widgets: &Widgets) -> bool {
        self.node = alive(&self.node).filter(|node| node.is_inside_tree());
        self.root.set_visible(self.node.is_some());
        let Some(node) = self.node.clone() else {
            if self.settings.take().is_some() {
                self.job = None;
                self.map = Err(DockError::NoMapYet);
                self.preview.bind_mut().show_map(None, None);
            }
            return false;
        };
        let locked = Some(node.bind().seed).filter(|seed| *seed != -1);
        if self.history.node != Some(node.instance_id()) {
            let first =
                locked.or(self.applied().map(|map| map.seed.into())).unwrap_or_else(random_seed);
            self.history =
                SeedHistory { node: Some(node.instance_id()), seeds: vec![first], at: 0 };
        }
        if let Some(seed) = locked {
            self.go_to(seed);
        }
        let settings = self.settings_of(&node);
        if Some(&settings) != self.settings.as_ref() {
            self.settings = Some((settings.0, settings.1.watched(widgets)));
            if let Err(message) = self.ask(&node.bind()) {
                self.job = None;
                self.map = Err(message);
            }
        }
        if let Some(outcome) = self.job.as_mut().and_then(Job::outcome) {
            self.job = None;
            self.map = outcome.and_then(|map| self.show_with_art(map));
        }
        self.show(&node.bind());
        true
    }

    /// Shows the settings, and starts the work on their dungeon.
    fn ask(&mut self, node: &FootholdDungeon) -> Result<(), DockError> {
        let request = node.request()?;
        let seed = self.seed().unwrap_or(0);
        let preview_applier = self.preview_applier();
        self.kind.select(request.config.view as i32);
        self.rooms.set_value_no_signal(request.config.room_count as f64);
        super::toolbars::show_difficulty(&mut self.difficulty, request.config.difficulty);
        self.presets.show(&request.profile, self.applier().as_ref());
        self.presets.jump.set_disabled(request.config.view != View::Side);
        self.seeds.seed.set_text(&seed.to_string());
        let supplies = Supplies::of(&*preview_applier.bind().asset_set(None)?);
        self.job = Some(Job::start(async move |generator| {
            Ok(request.generate(&generator, &supplies, seed).await?)
        }));
        Ok(())
    }

    fn show_with_art(
        &mut self,
        map: Dungeon,
    ) -> Result<(Arc<Dungeon>, Vec<DockWarning>), DockError> {
        let map = self
            .applied()
            .filter(|built| built.seed == map.seed && built.to_json() == map.to_json())
            .unwrap_or_else(|| Arc::new(map));
        let builder =
            PreviewBuilder::new(&self.preview_applier().bind(), AnyMap::Dungeon(map.clone()))?;
        let warnings = map
            .typed_warnings()
            .iter()
            .cloned()
            .map(DockWarning::Core)
            .chain(builder.warnings().into_iter().map(DockWarning::Build))
            .collect();
        self.preview.bind_mut().show_map(Some(AnyMap::Dungeon(map.clone())), Some(builder));
        Ok((map, warnings))
    }

    fn show(&mut self, node: &FootholdDungeon) {
        let is_broken = self.map.is_err() && self.job.is_none();
        self.seeds.show_lock(node.seed != -1, false);
        self.seeds.back.set_disabled(self.history.at == 0);
        self.seeds.forward.set_disabled(self.history.at + 1 >= self.history.seeds.len());
        self.commands.show(self.applier().as_ref(), is_broken);
        self.view.steer(&mut self.preview.bind_mut(), is_broken);
        let is_edited = self.applier().is_some_and(|applier| self.edits.is_edited(&applier));

        self.status.show(match (&self.failure, &self.map) {
            _ if self.job.is_some() => StatusReport::plain(Tone::Busy, "Generating and proving..."),
            (Some(error), _) | (_, Err(error)) => StatusReport::plain(Tone::Bad, error),
            (None, Ok((map, _)))
                if is_edited && self.applied().is_some_and(|built| Arc::ptr_eq(&built, map)) =>
            {
                StatusReport::plain(Tone::Unsure, EDITED)
            }
            (None, Ok((map, warnings))) => {
                let place = match self.applied().is_some_and(|built| Arc::ptr_eq(&built, map)) {
                    true if node.generate_on_ready => {
                        "In the scene, until generate_on_ready replaces it"
                    }
                    true => "In the scene",
                    false => "Not applied yet",
                };
                StatusReport {
                    tone: Tone::Good,
                    verdict: format!("{}  ·  {place}", verdict(map)),
                    warnings: warnings.clone(),
                }
            }
        });
    }
}

fn verdict(map: &Dungeon) -> String {
    let locks = map.doors().iter().filter(|door| door.kind == DoorKind::Locked).count() / 2;
    format!(
        "Proven finishable  ·  {} rooms  ·  {}  ·  {}  ·  the boss is {} away",
        map.rooms().len(),
        counted(locks, "lock", "locks"),
        counted(map.rooms().iter().map(|room| room.posts.len()).sum(), "enemy", "enemies"),
        counted(map.rooms()[map.boss_room()].depth as usize, "door", "doors"),
    )
}
