//! A dozen candidates to pick from.

use std::sync::Arc;

use foothold_core::{Blueprint, rating};
use godot::classes::item_list::IconMode;
use godot::classes::{ItemList, VBoxContainer};
use godot::prelude::*;

use super::jobs::{Job, JobResults};
use super::preview::Thumbnails;
use super::status::verdict;
use super::widgets::{Widgets, add, expanded, scaled};
use crate::applier::MapApplier;
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::engine::random_seed;
use crate::generator::StageRequest;

const CANDIDATES: usize = 12;

pub struct Gallery {
    list: Gd<ItemList>,
    maps: Vec<Arc<Blueprint>>,
    job: Option<Job<(Blueprint, f64)>>,
    thumbnails: Thumbnails,
    /// What the candidates were made for. None asks for a new dozen.
    pub made_for: Option<StageRequest>,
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

    pub fn candidate(&self, index: usize) -> Option<Arc<Blueprint>> {
        self.maps.get(index).cloned()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Call it in each frame in which it is in sight.
    pub fn show(&mut self, request: &StageRequest, applier: &Gd<MapApplier>) {
        if self.made_for.as_ref() != Some(request) {
            self.maps.clear();
            self.thumbnails.clear();
            let request = self.made_for.insert(request.clone()).clone();
            self.job = Some(Job::start_many(async move |generator, results| {
                for _ in 0..CANDIDATES {
                    let Ok(map) = request.generate(&generator, random_seed()).await else { return };
                    let difficulty = rating::difficulty(&generator.windows(&map));
                    drop(results.send((map, difficulty)));
                }
            }));
        }
        let idle = JobResults { results: Vec::new(), is_over: true };
        let JobResults { results, is_over } = self.job.as_mut().map_or(idle, Job::collect);
        for (map, difficulty) in results {
            let map = Arc::new(map);
            let index = self.list.add_item(&format!("Seed {} · {difficulty:.2}", map.seed));
            let builder = PreviewBuilder::new(&applier.bind(), AnyMap::Stage(map.clone()));
            self.thumbnails.show(index, &map, builder.ok());
            self.list.set_item_tooltip(
                index,
                &format!("Measured difficulty {difficulty:.2}  ·  {}", verdict(&map)),
            );
            self.maps.push(map);
        }
        if is_over {
            self.job = None;
        }
        self.thumbnails.fit(4.0, 3.0);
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
