//! The dock's page for a streamer: any stretch of its run.

use std::sync::Arc;

use foothold_core::{Chapter, MAX_SEED};
use godot::classes::{Button, EditorInterface, Label, SpinBox, VBoxContainer};
use godot::prelude::*;

use super::art_watch::ArtWatch;
use super::error::DockError;
use super::jobs::Job;
use super::preview::{FootholdPreview, Overlays};
use super::status::{StatusBar, StatusReport, Tone, verdict};
use super::toolbars::toolbar;
use super::undo::UndoStep;
use super::warning::DockWarning;
use super::widgets::{Widgets, add, expanded, label, row, scaled};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::{alive, random_seed, with_root};
use crate::streamer::FootholdStreamer;
use crate::streamer::plan::{Plan, RunSettings};

pub struct StreamerPage {
    pub root: Gd<VBoxContainer>,
    pub streamer: Option<Gd<FootholdStreamer>>,
    distance: Gd<SpinBox>,
    seed: Gd<Label>,
    toggles: [Gd<Button>; 3],
    preview: Gd<FootholdPreview>,
    status: StatusBar,
    /// The seed that is shown while the streamer's is -1.
    rolled: i64,
    settings: Option<RunSettings>,
    looks: Option<ArtWatch>,
    plan: Result<Plan, DockError>,
    /// The first segment of the chapter that is shown or on its way.
    first: Option<i64>,
    job: Option<Job<Result<Chapter, DockError>>>,
    verdict: Result<String, DockError>,
}

impl StreamerPage {
    pub fn new(widgets: &Widgets, parent: &Gd<impl Inherits<Node>>) -> Self {
        let mut root = add::<VBoxContainer>(parent, "Run");
        root.hide();
        let toolbar = toolbar(&root, "RunToolbar");
        let place = row(&toolbar);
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
        let seeds = row(&toolbar);
        widgets.button(
            &seeds,
            "RollRun",
            ["Generate", "RandomNumberGenerator"],
            "Rolls a new seed.",
        );
        let seed = label(&seeds, "");
        widgets.button(
            &seeds,
            "KeepRun",
            ["Keep", "Lock"],
            "Saves this seed in the streamer, which then gives this run in the game too.",
        );
        let views = row(&toolbar);
        let toggles = ["Schematic", "Route", "Ghost"]
            .map(|name| widgets.toggle(&views, &format!("Run{name}"), [name, ""], ""));
        toggles[1].clone().set_pressed_no_signal(true);
        let mut page = expanded(add::<VBoxContainer>(&root, "RunPage"));
        page.set_custom_minimum_size(scaled(0.0, 260.0));
        let preview = FootholdPreview::under(&page);
        let status = StatusBar::new(widgets, &root);
        let plan = Err(DockError::NoMapYet);
        let verdict = Ok(String::new());
        Self {
            root,
            streamer: None,
            distance,
            seed,
            toggles,
            preview,
            status,
            rolled: random_seed(),
            settings: None,
            looks: None,
            plan,
            first: None,
            job: None,
            verdict,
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
    pub fn act(&mut self, widgets: &Widgets, action: &str) -> Option<()> {
        let streamer = alive(&self.streamer)?;
        let tiles = self.distance.get_value() as i64;
        let keep = |seed: i64| {
            UndoStep::begin(widgets, "Set Seed", &streamer, false)
                .map(|mut step| step.set(&streamer, "seed", seed.to_variant()).commit())
        };
        match action {
            "Earlier" | "Later" => {
                let run = &self.plan.as_ref().ok()?.run;
                let shown =
                    run.chapter_of((tiles / run.segment_tiles).min(run.segment_count() - 1));
                let index = if action == "Later" { shown.end } else { shown.start - 1 }
                    .clamp(0, run.segment_count() - 1);
                self.distance.set_value((run.chapter_of(index).start * run.segment_tiles) as f64);
            }
            "RollRun" if streamer.bind().seed != -1 => keep(random_seed())?,
            "RollRun" => self.rolled = random_seed(),
            "KeepRun" if streamer.bind().seed == -1 => keep(self.rolled.min(MAX_SEED))?,
            "Restyle" | "Restock" => {
                self.looks = None;
                self.status.shown = None;
                return None;
            }
            _ => return None,
        }
        Some(())
    }

    /// Tells whether it is shown.
    pub fn tick(&mut self, widgets: &Widgets) -> bool {
        self.streamer = alive(&self.streamer).filter(|streamer| streamer.is_inside_tree());
        self.root.set_visible(self.streamer.is_some());
        let Some(streamer) = self.streamer.clone() else {
            if self.settings.take().is_some() {
                self.plan = Err(DockError::NoMapYet);
                self.job = None;
                self.preview.bind_mut().show_map(None, None);
            }
            return false;
        };
        let looks = ArtWatch::of(&streamer, &streamer);
        let streamer = streamer.bind();
        let seed = if streamer.seed == -1 { self.rolled } else { streamer.seed };
        let settings = Some(RunSettings::of(&streamer, seed));
        // A setting that is NaN differs from itself, which must not count as a change.
        let is_nan = |settings: &Option<RunSettings>| {
            settings.as_ref().is_some_and(|own| *own != own.clone())
        };
        let has_changed =
            settings != self.settings && !(is_nan(&settings) && is_nan(&self.settings));
        if has_changed || self.looks.as_ref() != Some(&looks) {
            self.looks = Some(looks.watched(widgets));
            self.settings = settings;
            self.plan = Plan::of(&streamer, seed).map_err(DockError::from);
            self.first = None;
            self.job = None;
            self.seed.set_text(&format!("Seed {seed}"));
        }
        self.fetch();

        let [schematic, route, ghost] = self.toggles.each_ref().map(|toggle| toggle.is_pressed());
        let outcome =
            self.plan.as_ref().and_then(|plan| Ok((self.verdict.as_ref()?, &plan.warnings)));
        self.preview.bind_mut().set_overlays(Overlays {
            schematic,
            route,
            ghost,
            jumps: true,
            dimmed: outcome.is_err(),
        });
        self.status.show(match outcome {
            Ok((verdict, warnings)) => StatusReport {
                tone: Tone::Good,
                verdict: verdict.clone(),
                warnings: warnings.iter().cloned().map(DockWarning::Stream).collect(),
            },
            Err(error) => StatusReport::plain(Tone::Bad, error),
        });
        true
    }

    fn fetch(&mut self) {
        let Ok(plan) = &self.plan else { return };
        let index = (self.distance.get_value() as i64 / plan.run.segment_tiles)
            .min(plan.run.segment_count() - 1);
        let first = plan.run.chapter_of(index).start;
        if self.first.replace(first) != Some(first) {
            let run = plan.run.clone();
            self.job =
                Some(Job::start(async move |generator| Ok(run.chapter(&generator, first).await?)));
        }
        let Some(chapter) = self.job.as_mut().and_then(Job::outcome) else { return };
        self.job = None;
        self.verdict = chapter.and_then(|Chapter { indices, stage, map, .. }| {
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
            Ok(format!("{place}  ·  {}", verdict(&map)))
        });
    }
}
