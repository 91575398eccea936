//! The dock's page for a streamer: any stretch of its run.

use std::sync::Arc;

use foothold_core::{Blueprint, Chapter};
use godot::classes::{EditorInterface, SpinBox, VBoxContainer};
use godot::prelude::*;

use super::art_watch::ArtWatch;
use super::error::DockError;
use super::exports::Exports;
use super::jobs::Job;
use super::measuring::Measuring;
use super::panel::least_workspace;
use super::playground;
use super::preview::FootholdPreview;
use super::seed_history::SeedHistory;
use super::settings::{SettingControls, Subject, asks_to_measure};
use super::status::{Notice, StatusBar, StatusReport, Tone, verdict};
use super::toolbars::{Commands, Seeds, ViewControls, toolbar};
use super::warning::DockWarning;
use super::widgets::{Widgets, add, expanded, label, row, scaled};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::{alive, is_ours, with_root};
use crate::streamer::FootholdStreamer;
use crate::streamer::plan::{Plan, RunSettings};
use crate::units::ART_TILE;

/// The chapter that is shown.
struct Stretch {
    map: Arc<Blueprint>,
    /// The index of the run's stage that it is in.
    stage: usize,
    verdict: String,
}

pub struct StreamerPage {
    pub root: Gd<VBoxContainer>,
    pub streamer: Option<Gd<FootholdStreamer>>,
    controls: SettingControls,
    seeds: Seeds,
    commands: Commands,
    distance: Gd<SpinBox>,
    view: ViewControls,
    preview: Gd<FootholdPreview>,
    status: StatusBar,
    notice: Notice,
    exports: Exports,
    history: SeedHistory,
    settings: Option<RunSettings>,
    looks: Option<ArtWatch>,
    plan: Result<Plan, DockError>,
    /// The first segment of the chapter that is shown or on its way.
    first: Option<i64>,
    job: Option<Job<Result<Chapter, DockError>>>,
    stretch: Result<Stretch, DockError>,
}

/// A streamer both makes its maps and builds them.
fn subject_of(streamer: &Gd<FootholdStreamer>) -> Subject {
    Subject { maker: streamer.clone().upcast(), builder: Some(streamer.clone().upcast()) }
}

impl StreamerPage {
    pub fn new(widgets: &Widgets, parent: &Gd<impl Inherits<Node>>) -> Self {
        let mut root = add::<VBoxContainer>(parent, "Run");
        root.hide();
        let mut controls = SettingControls::new(widgets, &toolbar(&root, "Toolbar"));
        controls.length.set_min(0.0);
        controls.length.set_allow_greater(true);
        controls.length.set_tooltip_text("The run's length in tiles. 0 is endless.");
        let strip = toolbar(&root, "Strip");
        let seeds = Seeds::new(widgets, &strip);
        let mut commands = Commands::new(widgets, &strip, &[]);
        commands
            .play
            .set_tooltip_text("Plays the run from this stretch on. The scene stays as it is.");
        let Commands { add_applier, apply, clear, check, .. } = &mut commands;
        [add_applier, apply, clear, check].into_iter().for_each(|button| button.hide());
        let place = row(&strip);
        label(&place, "Distance");
        let mut distance = widgets.input::<SpinBox>(
            &place,
            "Distance",
            "value_changed",
            "How many tiles into the run to look.",
        );
        distance.set_max(1e11);
        distance.set_custom_minimum_size(scaled(140.0, 0.0));
        distance.set_select_all_on_focus(true);
        widgets.button(&place, "Earlier", ["", "Back"], "The stretch before this one.");
        widgets.button(&place, "Later", ["", "Forward"], "The stretch after this one.");
        let preview = FootholdPreview::under(&expanded(add::<VBoxContainer>(&root, "RunPage")));
        Self {
            view: ViewControls::over(widgets, &preview.clone().upcast()),
            status: StatusBar::new(widgets, &root),
            root,
            streamer: None,
            controls,
            seeds,
            commands,
            distance,
            preview,
            notice: Notice::default(),
            exports: Exports::default(),
            history: SeedHistory::default(),
            settings: None,
            looks: None,
            plan: Err(DockError::NoMapYet),
            first: None,
            job: None,
            stretch: Err(DockError::NoMapYet),
        }
    }

    /// Takes up the streamer that is selected, or else the scene's first if `has_generator` is off.
    /// Tells whether one is selected.
    pub fn search(&mut self, has_generator: bool) -> bool {
        let editor = EditorInterface::singleton();
        let all = editor
            .get_edited_scene_root()
            .map(|scene| with_root::<FootholdStreamer>(&scene))
            .unwrap_or_default();
        let selected =
            editor.get_selection().and_then(|selection| selection.get_selected_nodes().front());
        let selected = selected
            .and_then(|node| node.try_cast().ok())
            .filter(|streamer| all.contains(streamer));
        self.streamer = selected.clone().or(all.into_iter().next().filter(|_| !has_generator));
        selected.is_some()
    }

    /// None for an action that the rest of the dock has to see.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        measuring: &mut Measuring,
        action: &str,
        value: &Variant,
    ) -> Option<()> {
        let streamer = alive(&self.streamer)?;
        let subject = subject_of(&streamer);
        match action {
            "Search" | "Select" => return None,
            "Restyle" | "Restock" => {
                self.looks = None;
                self.status.shown = None;
                self.view.restyle();
                return None;
            }
            "Earlier" => self.step(-1),
            "Later" => self.step(1),
            _ if asks_to_measure(action, value) => {
                self.controls.show(&subject);
                let player = streamer.bind().get_target().filter(|target| !is_ours(target));
                let tile = self.plan.as_ref().map_or(ART_TILE, |plan| plan.tile().to_vector2i());
                measuring.open(player, tile);
            }
            _ => {
                self.preview.bind_mut().act(action);
                measuring.act(widgets, action, value, &subject.maker);
            }
        }
        let root = self.root.clone().upcast();
        let of_seed = self.history.act(widgets, &subject.maker, &mut self.seeds, action);
        let outcome = (of_seed.map(|outcome| outcome.map(|()| String::new())))
            .or_else(|| self.controls.act(widgets, &root, (action, value), &subject))
            .or_else(|| self.use_the_stretch(widgets, &streamer, (action, value)));
        // Merely leaving the seed's field must not clear the last notice.
        if let Some(outcome) =
            outcome.filter(|own| own.is_err() || action != "Seed" || !value.is_nil())
        {
            self.notice.set(outcome);
        }
        Some(())
    }

    fn use_the_stretch(
        &mut self,
        widgets: &Widgets,
        streamer: &Gd<FootholdStreamer>,
        (action, value): (&str, &Variant),
    ) -> Option<Result<String, DockError>> {
        let plan = self.plan.as_ref().ok()?;
        if action == "Play" {
            let segment = plan.segment_at(self.distance.get_value());
            return Some(
                playground::play_run(streamer, self.history.seed(), segment)
                    .map(|()| String::new()),
            );
        }
        let Stretch { map, stage, .. } = self.stretch.as_ref().ok()?;
        let has_art = !self.view.schematic.is_pressed();
        let builder =
            || plan.build_for(map.clone(), *stage).ok().filter(|_| has_art).map(PreviewBuilder::of);
        let root = self.root.clone().upcast();
        self.exports.act(widgets, &root, (action, value), &AnyMap::Stage(map.clone()), builder)
    }

    /// Goes to the next chapter, or with -1 to the one before.
    fn step(&mut self, way: i64) {
        let Ok(plan @ Plan { run, .. }) = &self.plan else { return };
        let shown = run.chapter_of(plan.segment_at(self.distance.get_value()));
        let index = if way > 0 { shown.end } else { shown.start - 1 };
        let index = index.clamp(0, run.segment_count() - 1);
        self.distance.set_value((run.chapter_of(index).start * run.segment_tiles) as f64);
    }

    /// Tells whether it is shown.
    pub fn tick(&mut self, widgets: &Widgets) -> bool {
        self.streamer = alive(&self.streamer).filter(|streamer| streamer.is_inside_tree());
        self.root.set_visible(self.streamer.is_some());
        let Some(streamer) = self.streamer.clone() else {
            if self.settings.take().is_some() {
                self.plan = Err(DockError::NoMapYet);
                self.stretch = Err(DockError::NoMapYet);
                self.job = None;
                self.preview.bind_mut().show_map(None, None);
            }
            return false;
        };
        let subject = subject_of(&streamer);
        self.history.follow(&subject.maker, None);
        let seed = self.history.seed();
        let looks = ArtWatch::of(&streamer, &streamer);
        let settings = Some(RunSettings::of(&streamer.bind(), seed));
        // A setting that is NaN differs from itself, which must not count as a change.
        let is_nan = |settings: &Option<RunSettings>| {
            settings.as_ref().is_some_and(|own| *own != own.clone())
        };
        let has_changed =
            settings != self.settings && !(is_nan(&settings) && is_nan(&self.settings));
        if has_changed || self.looks.as_ref() != Some(&looks) {
            if self.looks.as_ref().is_some_and(|before| before.nodes != looks.nodes) {
                self.distance.set_value_no_signal(0.0);
            }
            self.looks = Some(looks.watched(widgets));
            self.settings = settings;
            self.plan = Plan::of(&streamer.bind(), seed).map_err(DockError::from);
            self.first = None;
            self.job = None;
            self.seeds.seed.set_text(&seed.to_string());
            self.controls.show(&subject);
        }
        self.fetch();
        if let Some(outcome) = self.exports.poll() {
            self.notice.set(outcome);
        }
        self.history.show(&subject.maker, &mut self.seeds);
        self.show();
        true
    }

    fn show(&mut self) {
        self.root.set_custom_minimum_size(Vector2::new(0.0, least_workspace()));
        let report = match (&self.plan, &self.stretch) {
            (Ok(_), Err(DockError::NoMapYet)) => {
                StatusReport::plain(Tone::Unsure, "Generating and proving...")
            }
            (Err(error), _) | (_, Err(error)) => StatusReport::plain(Tone::Bad, error),
            (Ok(plan), Ok(stretch)) => StatusReport {
                tone: Tone::Good,
                verdict: stretch.verdict.clone(),
                warnings: plan.warnings.iter().cloned().map(DockWarning::Stream).collect(),
            },
        };
        let is_broken = report.tone == Tone::Bad;
        self.commands.play.set_disabled(is_broken);
        self.view.steer(&mut self.preview.bind_mut(), is_broken);
        self.status.show(self.notice.report().unwrap_or(report));
    }

    fn fetch(&mut self) {
        let Ok(plan) = &self.plan else { return };
        let first = plan.run.chapter_of(plan.segment_at(self.distance.get_value())).start;
        if self.first.replace(first) != Some(first) {
            let run = plan.run.clone();
            self.job =
                Some(Job::start(async move |generator| Ok(run.chapter(&generator, first).await?)));
        }
        let Some(chapter) = self.job.as_mut().and_then(Job::outcome) else { return };
        self.job = None;
        self.stretch = chapter.and_then(|Chapter { indices, stage, map, .. }| {
            let map = Arc::new(map);
            let tiles = plan.run.segment_tiles;
            let builder = PreviewBuilder::of(plan.build_for(map.clone(), stage)?);
            let place = format!(
                "Tiles {} to {}  ·  segments {} to {}  ·  stage {stage}",
                indices.start * tiles,
                indices.end * tiles - 1,
                indices.start,
                indices.end - 1
            );
            self.preview.bind_mut().show_map(Some(AnyMap::Stage(map.clone())), Some(builder));
            Ok(Stretch { verdict: format!("{place}  ·  {}", verdict(&map)), map, stage })
        });
    }
}
