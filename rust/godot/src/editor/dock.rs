//! Keeps the dock in step with the scene.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foothold_core::settings::StageConfig;
use foothold_core::{Blueprint, Movement};
use godot::classes::EditorInterface;
use godot::prelude::*;

use super::adopting::Adopting;
use super::art_watch::ArtWatch;
use super::baking::Baking;
use super::campaign::CampaignPage;
use super::checking::Checking;
use super::dungeon::DungeonPage;
use super::edit_locks::EditLocks;
use super::error::DockError;
use super::exports::Exports;
use super::findings::FindingList;
use super::fingerprint::EditWatch;
use super::gallery::Gallery;
use super::locks;
use super::measuring::Measuring;
use super::panel::Panel;
use super::resources::ResourcesPage;
use super::session::{Provenance, Session};
use super::settings::Subject;
use super::status::{Notice, StatusBar};
use super::streamer::StreamerPage;
use super::widgets::{Widgets, add};
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::applier::warning::BuildWarning;
use crate::engine::{alive, random_seed};
use crate::generator::MapGenerator;

/// How often a scene with no generator is searched again.
const SEARCH_EVERY: Duration = Duration::from_millis(250);

#[derive(Debug, PartialEq)]
struct GeneratorSettings {
    config: StageConfig,
    profile: Movement,
    seed: i64,
}

pub struct Dock {
    pub widgets: Widgets,
    pub panel: Panel,
    pub status: StatusBar,
    pub findings: FindingList,
    pub gallery: Gallery,
    pub campaign: CampaignPage,
    pub resources: ResourcesPage,
    pub measuring: Measuring,
    pub adopting: Adopting,
    pub baking: Baking,
    pub checking: Checking,
    pub stretch: StreamerPage,
    pub dungeon: DungeonPage,
    pub generator: Option<Gd<MapGenerator>>,
    pub sessions: HashMap<InstanceId, Session>,
    pub edit_locks: HashMap<InstanceId, EditLocks>,
    pub notice: Notice,
    /// Actions that wait for the map that is on its way.
    pub postponed: Vec<(String, Variant)>,
    pub exports: Exports,
    pub is_stale: bool,
    pub edits: EditWatch,
    /// Supplies the default art for the maps of a generator that has no applier.
    stand_in: Gd<MapApplier>,
    settings: Option<GeneratorSettings>,
    looks: Option<ArtWatch>,
    shown: Option<Arc<Blueprint>>,
    /// The catalog's warnings, or why the map can't be shown with its art.
    pub art_status: Result<Vec<BuildWarning>, DockError>,
    pub shown_seed: Option<i64>,
    searched: Instant,
    pub last_idle: Instant,
}

impl Dock {
    pub fn new(widgets: Widgets) -> Self {
        let panel = Panel::new(&widgets);
        widgets.wire(&widgets.plugin, "scene_changed", 1, "Search");
        if let Some(selection) = EditorInterface::singleton().get_selection() {
            widgets.wire(&selection, "selection_changed", 0, "Select");
        }
        Self {
            status: StatusBar::new(&widgets, &panel.workspace).with_accept(&widgets),
            findings: FindingList::new(&widgets, &panel.workspace),
            gallery: Gallery::new(&widgets, &panel.pages.pages[1]),
            resources: ResourcesPage::new(&widgets, &panel.pages.pages[2]),
            campaign: CampaignPage::new(&widgets, &panel.pages.pages[3]),
            measuring: Measuring::new(&widgets, &panel.root),
            adopting: Adopting::new(&widgets, &panel.root),
            baking: Baking::new(&widgets, &panel.root),
            checking: Checking::default(),
            stretch: StreamerPage::new(&widgets, &panel.root),
            dungeon: DungeonPage::new(&widgets, &panel.root),
            stand_in: add(&panel.root, "StandIn"),
            generator: None,
            sessions: HashMap::new(),
            edit_locks: HashMap::new(),
            notice: Notice::default(),
            postponed: Vec::new(),
            exports: Exports::default(),
            is_stale: false,
            edits: EditWatch::default(),
            settings: None,
            looks: None,
            shown: None,
            art_status: Ok(Vec::new()),
            shown_seed: None,
            searched: Instant::now(),
            last_idle: Instant::now(),
            widgets,
            panel,
        }
    }

    pub fn tick(&mut self, actions: Vec<(String, Variant)>) {
        for (action, value) in std::mem::take(&mut self.postponed).into_iter().chain(actions) {
            self.follow();
            self.act(action, value);
        }
        self.follow();
        if let Some(outcome) = self.exports.poll() {
            self.notice.set(outcome);
        }
        let checked = self.generator.as_ref().filter(|_| self.panel.commands.check.is_pressed());
        if self
            .checking
            .tick(checked.map(|generator| generator.bind().settings().1), &mut self.widgets.plugin)
        {
            self.findings.show(self.checking.checked());
            self.widgets.plugin.update_overlays();
        }
        self.measuring.tick();
        if let Some(outcome) = self.applier().and_then(|applier| self.resources.poll(&applier)) {
            self.notice.set(outcome.map_err(DockError::from));
        }
        self.baking.tick();
        self.adopting.tick();
        let shows_another = self.stretch.tick(&self.widgets) | self.dungeon.tick(&self.widgets);
        self.panel.welcome.set_visible(self.generator.is_none() && !shows_another);
        self.panel.workspace.set_visible(self.generator.is_some() && !shows_another);
        if self.generator.is_some() {
            self.show();
        }
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        self.sessions.get_mut(&alive(&self.generator)?.instance_id())
    }

    pub fn applier(&self) -> Option<Gd<MapApplier>> {
        alive(&self.generator)?.bind().get_applier().filter(|applier| applier.is_inside_tree())
    }

    /// The nodes that the row of settings changes.
    pub fn subject(&self) -> Option<Subject> {
        let maker = alive(&self.generator)?.upcast();
        Some(Subject { maker, builder: self.applier().map(Gd::upcast) })
    }

    pub fn show_settings(&mut self) {
        if let Some(subject) = self.subject() {
            self.panel.settings.show(&subject);
        }
    }

    /// None if there is no generator.
    pub fn edit_locks(&self) -> Option<&EditLocks> {
        self.edit_locks.get(&self.generator.as_ref()?.instance_id())
    }

    /// Whether a map is the one in the scene, with or without the edits that it has there.
    pub fn is_in_the_scene(&self, map: &Arc<Blueprint>) -> bool {
        let built = self.applier().and_then(|own| own.bind().get_map()?.bind().to_core().ok());
        built.is_some_and(|built| Arc::ptr_eq(&built, map))
            || self.edit_locks().is_some_and(|locks| locks.is_of(map))
    }

    pub fn preview_applier(&self) -> Gd<MapApplier> {
        self.applier().unwrap_or_else(|| self.stand_in.clone())
    }

    /// Takes up the generator that is selected, or whose applier or map is. Tells whether it is
    /// selected itself, or a streamer or a dungeon is.
    pub fn search(&mut self) -> bool {
        let editor = EditorInterface::singleton();
        let nodes = editor.get_edited_scene_root().into_iter().flat_map(|scene| {
            let below: Vec<Gd<Node>> =
                scene.find_children_ex("*").type_("MapGenerator").done().iter_shared().collect();
            std::iter::once(scene).chain(below)
        });
        let generators: Vec<Gd<MapGenerator>> =
            nodes.filter_map(|node| node.try_cast().ok()).collect();
        let selected =
            editor.get_selection().and_then(|selection| selection.get_selected_nodes().front());
        let itself =
            generators.iter().find(|generator| selected == Some((*generator).clone().upcast()));
        let builds_it = |generator: &&Gd<MapGenerator>| {
            generator.bind().get_applier().zip(selected.as_ref()).is_some_and(|(applier, node)| {
                applier.is_ancestor_of(node) || applier.upcast::<Node>() == *node
            })
        };
        let before = alive(&self.generator).filter(|generator| generators.contains(generator));
        self.generator = itself
            .or(generators.iter().find(builds_it))
            .cloned()
            .or(before)
            .or(generators.first().cloned());
        self.searched = Instant::now();
        self.sessions.retain(|id, _| id.lookup_validity());
        self.edit_locks.retain(|id, _| id.lookup_validity());
        let is_a_dungeon = self.dungeon.search(selected.as_ref(), self.generator.is_some());
        let has_another = self.generator.is_some() || self.dungeon.node.is_some();
        let is_a_streamer = self.stretch.search(has_another);
        self.dungeon.node.take_if(|_| is_a_streamer);
        is_a_dungeon || is_a_streamer || itself.is_some()
    }

    pub fn follow(&mut self) {
        let is_gone = self
            .generator
            .take_if(|generator| !generator.is_instance_valid() || !generator.is_inside_tree())
            .is_some();
        if is_gone
            || (self.generator.is_none()
                && self.panel.root.is_visible_in_tree()
                && self.searched.elapsed() > SEARCH_EVERY)
        {
            self.search();
        }
        let Some(generator) = self.generator.clone() else { return self.let_go() };
        let (config, profile) = generator.bind().settings();
        let seed = generator.bind().seed;
        let looks = ArtWatch::of(&generator, &self.preview_applier());
        let is_restyled = std::mem::take(&mut self.is_stale) || self.looks.as_ref() != Some(&looks);
        let settings = Some(GeneratorSettings { config, profile, seed });
        // A setting that is NaN differs from itself, which must not count as a change.
        let has_changed =
            self.settings != settings && format!("{:?}", self.settings) != format!("{settings:?}");
        if is_restyled || has_changed {
            let applied =
                self.applier().and_then(|applier| applier.bind().get_map()?.bind().to_core().ok());
            let session = self.sessions.entry(generator.instance_id()).or_default();
            let is_new = session.request.is_none();
            session.follow(generator.bind().request(0));
            let was_locked_to = self.settings.as_ref().map(|settings| settings.seed);
            match applied.filter(|map| is_new && [-1, map.seed.into()].contains(&seed)) {
                Some(map) => session.remember(map, Provenance::Saved),
                None if is_new => session
                    .generate(if seed == -1 { random_seed() } else { seed }, Provenance::Seed),
                None if ![-1, session.seed].contains(&seed) && was_locked_to != Some(seed) => {
                    session.generate(seed, Provenance::Seed)
                }
                None => {}
            }
            if self.looks.as_ref().is_none_or(|before| before.nodes != looks.nodes) || has_changed {
                self.notice.clear();
            }
            self.settings = settings;
            self.looks = Some(looks.watched(&self.widgets));
            self.show_settings();
        }
        let applier = self.applier();
        let Some(session) = self.sessions.get_mut(&generator.instance_id()) else { return };
        locks::restore(session, &generator);
        session.advance();
        if let Some(applier) = applier {
            let edit_locks = self.edit_locks.entry(generator.instance_id()).or_default();
            edit_locks.tick(session, &applier, self.edits.edits(&applier));
        }
        locks::store(session, &generator, None);
        let map = session.map();
        if is_restyled || map.as_ref().map(Arc::as_ptr) != self.shown.as_ref().map(Arc::as_ptr) {
            let builder = map
                .clone()
                .map(|map| PreviewBuilder::new(&self.preview_applier().bind(), AnyMap::Stage(map)))
                .transpose();
            self.art_status = builder
                .as_ref()
                .map(|builder| builder.as_ref().map_or(Vec::new(), |builder| builder.warnings()))
                .map_err(|error| error.clone().into());
            self.panel
                .preview
                .bind_mut()
                .show_map(map.clone().map(AnyMap::Stage), builder.ok().flatten());
            self.panel.timeline.bind_mut().show_map(map.clone());
            self.resources.is_stale |= is_restyled;
            if is_restyled {
                self.gallery.made_for = None;
                self.campaign.board.forget();
            }
            self.resources.picker.follow(self.applier(), map.clone().map(AnyMap::Stage));
            self.shown = map;
        }
    }

    fn let_go(&mut self) {
        if self.looks.take().is_some() {
            self.postponed.clear();
            self.shown = None;
            self.gallery.cancel();
            self.campaign.board.cancel();
            self.panel.preview.bind_mut().show_map(None, None);
        }
    }
}
