//! A dozen candidates to pick from.

use std::sync::Arc;

use foothold_core::{Generator, rating};
use godot::classes::item_list::IconMode;
use godot::classes::{ItemList, VBoxContainer};
use godot::prelude::*;

use super::jobs::{Job, JobResults};
use super::preview::Thumbnails;
use super::status::{dungeon_verdict, verdict};
use super::widgets::{Widgets, add, expanded, scaled};
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::assets::Supplies;
use crate::dungeon::DungeonRequest;
use crate::engine::random_seed;
use crate::generator::StageRequest;

const CANDIDATES: usize = 12;

/// What candidates are made from.
#[derive(Clone, PartialEq)]
pub enum GalleryRequest {
    Stage(Box<StageRequest>),
    Dungeon(Box<(DungeonRequest, Supplies)>),
}

struct Candidate {
    map: AnyMap,
    /// The line under its picture.
    caption: String,
    tooltip: String,
}

impl GalleryRequest {
    async fn candidate(&self, generator: &Generator, seed: i64) -> Option<Candidate> {
        Some(match self {
            Self::Stage(request) => {
                let map = request.generate(generator, seed).await.ok()?;
                let difficulty = rating::difficulty(&generator.windows(&map));
                Candidate {
                    caption: format!("Seed {seed} · {difficulty:.2}"),
                    tooltip: format!("Measured difficulty {difficulty:.2}  ·  {}", verdict(&map)),
                    map: AnyMap::Stage(Arc::new(map)),
                }
            }
            Self::Dungeon(request) => {
                let (request, supplies) = &**request;
                let map = request.generate(generator, supplies, seed).await.ok()?;
                Candidate {
                    caption: format!("Seed {seed}"),
                    tooltip: dungeon_verdict(&map),
                    map: AnyMap::Dungeon(Arc::new(map)),
                }
            }
        })
    }
}

pub struct Gallery {
    list: Gd<ItemList>,
    maps: Vec<AnyMap>,
    job: Option<Job<Candidate>>,
    thumbnails: Thumbnails,
    /// What the candidates were made for. None asks for a new dozen.
    pub made_for: Option<GalleryRequest>,
}

impl Gallery {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let list = picture_list(page, "Candidates");
        widgets.wire(&list, "item_selected", 1, "Pick");
        Self {
            thumbnails: Thumbnails::new(&list),
            list,
            maps: Vec::new(),
            job: None,
            made_for: None,
        }
    }

    pub fn candidate(&self, index: usize) -> Option<AnyMap> {
        self.maps.get(index).cloned()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Call it in each frame in which it is in sight.
    pub fn show(&mut self, request: &GalleryRequest, applier: &Gd<MapApplier>) {
        if self.made_for.as_ref() != Some(request) {
            self.maps.clear();
            self.thumbnails.clear();
            let request = self.made_for.insert(request.clone()).clone();
            self.job = Some(Job::start_many(async move |generator, results| {
                for _ in 0..CANDIDATES {
                    let Some(one) = request.candidate(&generator, random_seed()).await else {
                        return;
                    };
                    drop(results.send(one));
                }
            }));
        }
        let idle = JobResults { results: Vec::new(), is_over: true };
        let JobResults { results, is_over } = self.job.as_mut().map_or(idle, Job::collect);
        for Candidate { map, caption, tooltip } in results {
            let index = self.list.add_item(&caption);
            let builder = PreviewBuilder::new(&applier.bind(), map.clone());
            self.thumbnails.show(index, &map, builder.ok());
            self.list.set_item_tooltip(index, &tooltip);
            self.maps.push(map);
        }
        if is_over {
            self.job = None;
        }
        match request {
            GalleryRequest::Stage(_) => self.thumbnails.fit(4.0, 3.0),
            GalleryRequest::Dungeon(_) => self.thumbnails.fit(6.0, 2.0),
        }
    }
}

/// A list of thumbnails with a line of text under each.
pub fn picture_list(page: &Gd<VBoxContainer>, name: &str) -> Gd<ItemList> {
    let mut list = expanded(add::<ItemList>(page, name));
    list.set_max_columns(0);
    list.set_same_column_width(true);
    list.set_icon_mode(IconMode::TOP);
    list.set_allow_reselect(true);
    list.add_theme_constant_override("v_separation", 0);
    list.add_theme_constant_override("h_separation", scaled(10.0, 0.0).x as i32);
    list
}
