//! Shows each entry of a campaign as a thumbnail, and keeps those in step with it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foothold_core::{Blueprint, rating};
use godot::classes::{ItemList, VBoxContainer};
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::campaign::{CampaignError, Plan, PlannedLevel, StageKind, StagePlace};
use crate::catalog::theme::ThemeSettings;
use crate::editor::gallery::picture_list;
use crate::editor::jobs::{Job, JobResults};
use crate::editor::preview::Thumbnails;
use crate::editor::status::{StatusReport, Tone, counted, verdict};
use crate::editor::widgets::{colour, icon};
use crate::generator::MapGenerator;

/// Reading a campaign reads the catalog once for each theme, which is too slow for every frame.
const READ_EVERY: Duration = Duration::from_millis(400);

/// A stage as it will be played.
struct Made {
    map: Arc<Blueprint>,
    difficulty: f64,
    /// Why its pinned map is not the one that is played.
    fault: Option<String>,
}

type Outcome = Result<Made, CampaignError>;

/// All that one item follows from.
#[derive(PartialEq)]
struct Key {
    kind: StageKind,
    level: Option<PlannedLevel>,
    title: String,
    theme: ThemeSettings,
}

pub struct Board {
    pub list: Gd<ItemList>,
    thumbnails: Thumbnails,
    plan: Option<Result<Plan, CampaignError>>,
    keys: Vec<Key>,
    made: Vec<Option<Outcome>>,
    job: Option<Job<(usize, Outcome)>>,
    /// None has it read in the next frame.
    pub read_at: Option<Instant>,
    /// The index of the selected entry. It may lie past the end until the campaign is read again.
    pub selected: usize,
}

impl Board {
    pub fn new(page: &Gd<VBoxContainer>) -> Self {
        let list = picture_list(page, "CampaignStages");
        let thumbnails = Thumbnails::new(&list);
        Self {
            list,
            thumbnails,
            plan: None,
            keys: Vec::new(),
            made: Vec::new(),
            job: None,
            read_at: None,
            selected: 0,
        }
    }

    fn good_plan(&self) -> Option<&Plan> {
        self.plan.as_ref()?.as_ref().ok()
    }

    pub fn places(&self) -> &[StagePlace] {
        self.good_plan().map_or(&[], |plan| &plan.places)
    }

    /// None while it is on its way, and for an entry that is no generated stage.
    pub fn selected_map(&self) -> Option<Arc<Blueprint>> {
        Some(self.made.get(self.selected)?.as_ref()?.as_ref().ok()?.map.clone())
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Has every thumbnail drawn again, as after a change of the art.
    pub fn forget(&mut self) {
        self.keys.clear();
        self.read_at = None;
    }

    /// Call it in each frame in which it is in sight.
    pub fn show(&mut self, generator: &Gd<MapGenerator>, applier: &Gd<MapApplier>) {
        if self.read_at.is_none_or(|read| read.elapsed() > READ_EVERY) {
            self.plan = generator.bind().plan();
            self.read_at = Some(Instant::now());
            self.follow_the_plan();
        }
        let idle = JobResults { results: Vec::new(), is_over: true };
        let JobResults { results, is_over } = self.job.as_mut().map_or(idle, Job::collect);
        results.into_iter().for_each(|(index, outcome)| self.take_up(index, outcome, applier));
        self.job.take_if(|_| is_over);
        self.selected = self.selected.min(self.keys.len().saturating_sub(1));
        if !self.keys.is_empty() && !self.list.is_selected(self.selected as i32) {
            self.list.select(self.selected as i32);
        }
        self.thumbnails.fit(6.0, (self.keys.len() as f32 / 6.0).ceil().max(1.0));
    }

    pub fn report(&self) -> StatusReport {
        let plan = match &self.plan {
            Some(Ok(plan)) => plan,
            Some(Err(error)) => return StatusReport::plain(Tone::Bad, error),
            None => {
                return StatusReport::plain(
                    Tone::Good,
                    "Create Campaign makes five worlds of three stages, with a boss at each world's end.",
                );
            }
        };
        let outcomes = || self.made.iter().flatten();
        let made = || outcomes().flatten();
        let own_first = || self.made.get(self.selected).into_iter().flatten().chain(outcomes());
        if let Some(error) = own_first().find_map(|outcome| outcome.as_ref().err()) {
            return StatusReport::plain(Tone::Bad, error);
        } else if let Some(fault) = own_first().flatten().find_map(|made| made.fault.as_ref()) {
            return StatusReport::plain(Tone::Unsure, format!("Warning: {fault}"));
        } else if self.is_busy() {
            return StatusReport::plain(Tone::Busy, "Choosing the stages...");
        }
        let minutes = made().map(|made| made.map.proof().seconds()).sum::<f64>() / 60.0;
        let whole = format!(
            "{}, about {minutes:.0} min in all",
            counted(made().count(), "stage", "stages")
        );
        let own = self.selected_map().zip(plan.places.get(self.selected));
        let own = own.map(|(map, place)| format!("  ·  {}: {}", place.label(), verdict(&map)));
        let lacks_its_boss = |(index, place): (usize, &StagePlace)| {
            let stage = place.stage.bind();
            stage.stage_kind() == StageKind::Generated && stage.has_boss && !plan.has_a_fight(index)
        };
        let bosses = match plan.places.iter().enumerate().any(lacks_its_boss) {
            true => "  ·  No bosses: add one in Resources",
            false => "",
        };
        StatusReport::plain(Tone::Good, whole + bosses + &own.unwrap_or_default())
    }

    fn follow_the_plan(&mut self) {
        let keys: Vec<Key> = self.good_plan().map(keys_of).unwrap_or_default();
        if keys == self.keys {
            return;
        }
        let have_maps =
            |keys: &[Key]| keys.iter().map(|key| key.level.is_some()).collect::<Vec<_>>();
        // The old thumbnails stay until the new ones come, so that the list does not flicker.
        if have_maps(&keys) != have_maps(&self.keys) {
            self.thumbnails.clear();
            keys.iter().for_each(|key| _ = self.list.add_item(&key.title));
        }
        for (key, item) in keys.iter().zip(0..).filter(|(key, _)| key.level.is_none()) {
            self.list.set_item_text(item, &key.title);
            if let Some(sign) =
                icon(if key.kind == StageKind::Dungeon { "Grid" } else { "PackedScene" })
            {
                self.list.set_item_icon(item, &sign);
            }
        }
        let mut levels: Vec<(usize, PlannedLevel)> = keys
            .iter()
            .enumerate()
            .filter_map(|(index, key)| Some((index, key.level.clone()?)))
            .collect();
        levels.sort_by_key(|(index, _)| *index != self.selected);
        self.made = keys.iter().map(|_| None).collect();
        self.keys = keys;
        self.job = Some(Job::start_many(async move |generator, results| {
            for (index, level) in levels {
                let made = level.map(&generator).await.map(|(map, fault)| {
                    let difficulty = rating::difficulty(&generator.windows(&map));
                    Made { map: Arc::new(map), difficulty, fault }
                });
                drop(results.send((index, made)));
            }
        }));
    }

    fn take_up(&mut self, index: usize, outcome: Outcome, applier: &Gd<MapApplier>) {
        let (item, title) = (index as i32, &self.keys[index].title);
        let (text, tooltip, tint) = match &outcome {
            Ok(Made { map, difficulty, fault }) => {
                let theme = self.good_plan().and_then(|plan| plan.themes[index].as_ref());
                let builder =
                    PreviewBuilder::in_theme(&applier.bind(), AnyMap::Stage(map.clone()), theme);
                self.thumbnails.show(item, &AnyMap::Stage(map.clone()), builder.ok());
                let seconds = map.proof().seconds();
                match fault {
                    Some(fault) => {
                        (format!("{title}, no longer holds"), fault.clone(), "warning_color")
                    }
                    None => {
                        let tooltip =
                            format!("Measured difficulty {difficulty:.2}  ·  {}", verdict(map));
                        (
                            format!("{title} · {difficulty:.2} · {seconds:.0} s"),
                            tooltip,
                            "font_color",
                        )
                    }
                }
            }
            Err(error) => (format!("{title} · fails"), error.to_string(), "error_color"),
        };
        self.list.set_item_text(item, &text);
        self.list.set_item_tooltip(item, &tooltip);
        self.list.set_item_custom_fg_color(item, colour(tint));
        self.made[index] = Some(outcome);
    }
}

fn keys_of(plan: &Plan) -> Vec<Key> {
    let key = |(index, place): (usize, &StagePlace)| {
        let stage = place.stage.bind();
        let file = stage.scene.as_ref().map(|scene| scene.get_path().get_file().to_string());
        let words = match stage.stage_kind() {
            StageKind::Dungeon => vec!["dungeon".to_owned()],
            StageKind::Scene => vec![file.unwrap_or_else(|| "no scene".into())],
            StageKind::Generated => {
                [(plan.has_a_fight(index), "boss"), (stage.pinned.is_some(), "pinned")]
                    .into_iter()
                    .filter(|(is_so, _)| *is_so)
                    .map(|(_, word)| word.to_owned())
                    .collect()
            }
        };
        let title = [vec![place.label()], words].concat().join(" ");
        Key {
            kind: stage.stage_kind(),
            level: plan.level(index),
            title,
            theme: ThemeSettings::of(plan.themes[index].as_ref()),
        }
    };
    plan.places.iter().enumerate().map(key).collect()
}
