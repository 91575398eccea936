//! The dock's page for a dungeon.

mod actions;
mod checking;

use std::sync::Arc;

use foothold_core::dungeon::{Dungeon, View};
use godot::classes::{Control, EditorInterface, HSlider, OptionButton, SpinBox, VBoxContainer};
use godot::prelude::*;

use super::art_watch::ArtWatch;
use super::error::DockError;
use super::exports::Exports;
use super::fingerprint::EditWatch;
use super::gallery::{Gallery, GalleryRequest};
use super::jobs::Job;
use super::panel::Pages;
use super::preview::FootholdPreview;
use super::resources::ResourcesPage;
use super::seed_history::SeedHistory;
use super::status::{EDITED, Notice, StatusBar, StatusReport, Tone, dungeon_verdict};
use super::toolbars::{
    Commands, Presets, Seeds, ViewControls, counter, difficulty, picker, show_difficulty, toolbar,
};
use super::warning::DockWarning;
use super::widgets::{Widgets, add};
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::assets::Supplies;
use crate::dungeon::FootholdDungeon;
use crate::engine::{alive, with_root};
use checking::DungeonCheck;

const PAGES: [&str; 3] = ["Preview", "Gallery", "Resources"];
const GALLERY: usize = 1;
const RESOURCES: usize = 2;
/// The File menu's entries after the exports.
const FILE_MENU: [&str; 2] = ["Load Blueprint...", "Save the Chosen Room as a Layout..."];

pub struct DungeonPage {
    pub node: Option<Gd<FootholdDungeon>>,
    root: Gd<VBoxContainer>,
    kind: Gd<OptionButton>,
    rooms: Gd<SpinBox>,
    difficulty: Gd<HSlider>,
    presets: Presets,
    seeds: Seeds,
    commands: Commands,
    pages: Pages<3>,
    view: ViewControls,
    preview: Gd<FootholdPreview>,
    gallery: Gallery,
    resources: ResourcesPage,
    status: StatusBar,
    /// Supplies the default art for the dungeons of a node that has no applier.
    stand_in: Gd<MapApplier>,
    history: SeedHistory,
    /// All that the dungeon on show follows from. The settings are text, since NaN differs from
    /// itself.
    settings: Option<(String, ArtWatch)>,
    /// None while the settings have a fault.
    request: Option<GalleryRequest>,
    job: Option<Job<Result<Dungeon, DockError>>>,
    /// With the warnings of its look.
    map: Result<(Arc<Dungeon>, Vec<DockWarning>), DockError>,
    notice: Notice,
    exports: Exports,
    edits: EditWatch,
    check: DungeonCheck,
}

impl DungeonPage {
    pub fn new(widgets: &Widgets, parent: &Gd<Control>) -> Self {
        let mut root = add::<VBoxContainer>(parent, "Dungeon");
        root.hide();
        let top = toolbar(&root, "Toolbar");
        let strip = toolbar(&root, "Strip");
        let views: Vec<&str> = View::ALL.iter().map(|view| view.name()).collect();
        let seeds = Seeds::new(widgets, &strip);
        let mut commands = Commands::new(widgets, &strip, &FILE_MENU);
        commands.check.set_tooltip_text("Proves the dungeon in the scene with its tiles as they are now, and again after each edit.");
        let pages = Pages::new(widgets, &strip, &root, PAGES);
        let mut preview = FootholdPreview::under(&pages.pages[0]);
        preview.bind_mut().fit();
        let mut view = ViewControls::over(widgets, &preview.clone().upcast());
        view.jumps.hide();
        view.ghost.hide();
        view.route.set_text("Links");
        view.route.set_tooltip_text(
            "Shows which rooms are linked. Yellow is locked, and purple is secret.",
        );
        Self {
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
            gallery: Gallery::new(widgets, &pages.pages[GALLERY]),
            resources: ResourcesPage::new(widgets, &pages.pages[RESOURCES]),
            status: StatusBar::new(widgets, &root),
            stand_in: add(&root, "StandIn"),
            node: None,
            history: SeedHistory::default(),
            settings: None,
            request: None,
            job: None,
            map: Err(DockError::NoMapYet),
            notice: Notice::default(),
            exports: Exports::default(),
            edits: EditWatch::default(),
            check: DungeonCheck::default(),
            seeds,
            commands,
            pages,
            view,
            preview,
            root,
        }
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
        ["Apply", "ApplyAnyway", "Play", "ExportBlueprint", "ExportPng"].contains(&action)
            && alive(&self.node).is_some_and(is_behind)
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

    fn shown(&self) -> Option<Arc<Dungeon>> {
        self.map.as_ref().ok().map(|(map, _)| map.clone())
    }

    /// Whether the dungeon on show is the one in the scene.
    fn is_applied(&self) -> bool {
        self.applied().zip(self.shown()).is_some_and(|(built, shown)| Arc::ptr_eq(&built, &shown))
    }

    fn settings_of(&self, node: &Gd<FootholdDungeon>) -> (String, ArtWatch) {
        (
            format!("{:?}", (node.bind().request(), self.history.seed())),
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
                self.gallery.cancel();
                self.map = Err(DockError::NoMapYet);
                self.preview.bind_mut().show_map(None, None);
            }
            return false;
        };
        self.history.follow(&node.clone().upcast(), self.applied().map(|map| map.seed.into()));
        let (settings, looks) = self.settings_of(&node);
        let before = self.settings.as_ref();
        let is_restyled = before.is_none_or(|(_, own)| *own != looks);
        if is_restyled || before.is_none_or(|(own, _)| *own != settings) {
            self.settings = Some((settings, looks.watched(widgets)));
            self.gallery.made_for.take_if(|_| is_restyled);
            self.resources.is_stale |= is_restyled;
            if let Err(message) = self.ask(&node.bind()) {
                self.request = None;
                self.job = None;
                self.map = Err(message);
            }
        }
        if let Some(outcome) = self.job.as_mut().and_then(Job::outcome) {
            self.job = None;
            self.map = outcome.and_then(|map| self.show_with_art(map));
        }
        let measured = self.applier().and_then(|applier| self.resources.poll(&applier));
        let measured = measured.map(|outcome| outcome.map_err(DockError::from));
        if let Some(outcome) = measured.or_else(|| self.exports.poll()) {
            self.notice.set(outcome);
        }
        self.show(&node);
        true
    }

    /// Shows the settings, and starts the work on their dungeon.
    fn ask(&mut self, node: &FootholdDungeon) -> Result<(), DockError> {
        let request = node.request()?;
        let seed = self.history.seed();
        self.kind.select(request.config.view as i32);
        self.rooms.set_value_no_signal(request.config.room_count as f64);
        show_difficulty(&mut self.difficulty, request.config.difficulty);
        self.presets.show(&request.profile, self.applier().map(Gd::upcast).as_ref());
        self.presets.jump.set_disabled(request.config.view != View::Side);
        self.seeds.seed.set_text(&seed.to_string());
        let supplies = Supplies::of(&*self.preview_applier().bind().asset_set(None)?);
        self.request = Some(GalleryRequest::Dungeon(Box::new((request.clone(), supplies.clone()))));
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
        self.resources.picker.follow(self.applier(), Some(AnyMap::Dungeon(map.clone())));
        Ok((map, warnings))
    }

    fn show(&mut self, node: &Gd<FootholdDungeon>) {
        let applier = self.applier();
        let is_broken = self.map.is_err() && self.job.is_none();
        let is_checking = self.commands.check.is_pressed();
        self.history.show(&node.clone().upcast(), &mut self.seeds);
        self.commands.show(applier.as_ref(), is_broken);
        self.pages.show(is_checking);
        self.view.steer(&mut self.preview.bind_mut(), is_broken);
        match (self.pages.current(), &self.request) {
            _ if !self.root.is_visible_in_tree() => {}
            (GALLERY, Some(request)) => self.gallery.show(request, &self.preview_applier()),
            (RESOURCES, _) => self.resources.show(applier.as_ref()),
            _ => {}
        }
        let is_edited = applier.as_ref().is_some_and(|applier| self.edits.edits(applier).is_some());
        let checked = if is_checking { Some(self.check.report(applier.as_ref())) } else { None };
        let report = self.notice.report().or(checked);
        let report = report.unwrap_or_else(|| self.report(&node.bind(), is_edited));
        self.status.show(report);
    }

    fn report(&self, node: &FootholdDungeon, is_edited: bool) -> StatusReport {
        let (map, warnings) = match &self.map {
            _ if self.job.is_some() => {
                return StatusReport::plain(Tone::Busy, "Generating and proving...");
            }
            Err(error) => return StatusReport::plain(Tone::Bad, error),
            Ok(map) => map,
        };
        let place = match self.is_applied() {
            _ if self.pages.current() == GALLERY => {
                let hint = "Click a dungeon to preview it. Generate rolls another dozen.";
                return StatusReport::plain(Tone::Good, hint);
            }
            true if is_edited => {
                let verdict = format!("{EDITED}  ·  Switch on Check to prove it");
                return StatusReport::plain(Tone::Unsure, verdict);
            }
            true if node.generate_on_ready => "In the scene, until generate_on_ready replaces it",
            true => "In the scene",
            false => "Not applied yet",
        };
        let verdict = format!("{}  ·  {place}", dungeon_verdict(map));
        StatusReport { tone: Tone::Good, verdict, warnings: warnings.clone() }
    }
}
