//! A dozen candidates to pick from.

use std::sync::Arc;

use foothold_core::picture::Picture;
use foothold_core::{Blueprint, random_seed};
use godot::classes::item_list::IconMode;
use godot::classes::{ImageTexture, ItemList, VBoxContainer};
use godot::prelude::*;

use super::jobs::{Job, JobResults};
use super::status::verdict;
use super::widgets::{Widgets, add, expanded, scaled};
use crate::generator::StageRequest;
use crate::resources::blueprint::image_of;

const CANDIDATES: usize = 12;
/// A long map's thumbnail shows only its start.
const COLUMNS: i32 = 160;

pub struct Gallery {
    list: Gd<ItemList>,
    maps: Vec<Arc<Blueprint>>,
    job: Option<Job<(Blueprint, Picture)>>,
    /// What the candidates were made for. None asks for a new dozen.
    pub made_for: Option<StageRequest>,
}

impl Gallery {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let mut list = expanded(add::<ItemList>(page, "Candidates"));
        list.set_max_columns(0);
        list.set_same_column_width(true);
        list.set_icon_mode(IconMode::TOP);
        list.set_allow_reselect(true);
        list.add_theme_constant_override("v_separation", 0);
        list.add_theme_constant_override("h_separation", scaled(10.0, 0.0).x as i32);
        widgets.wire(&list, "item_selected", 1, "Pick");
        Self { list, maps: Vec::new(), job: None, made_for: None }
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
    pub fn show(&mut self, request: &StageRequest) {
        if self.made_for.as_ref() != Some(request) {
            self.maps.clear();
            self.list.clear();
            let request = self.made_for.insert(request.clone()).clone();
            self.job = Some(Job::start_many(async move |generator, results| {
                for _ in 0..CANDIDATES {
                    let Ok(map) = request.generate(&generator, random_seed()).await else { return };
                    let picture = Picture::of_start(&map, COLUMNS, 3);
                    drop(results.send((map, picture)));
                }
            }));
        }
        let idle = JobResults { results: Vec::new(), is_over: true };
        let JobResults { results, is_over } = self.job.as_mut().map_or(idle, Job::collect);
        for (map, picture) in results {
            let thumbnail =
                image_of(&picture).and_then(|image| ImageTexture::create_from_image(&image));
            let index = self.list.add_item(&format!("Seed {}", map.seed));
            if let Some(thumbnail) = thumbnail {
                self.list.set_item_icon(index, &thumbnail);
            }
            self.list.set_item_tooltip(index, &verdict(&map));
            self.maps.push(Arc::new(map));
        }
        if is_over {
            self.job = None;
        }
        // Four across, and three down if that leaves each large enough.
        let room = self.list.get_size() / Vector2::new(4.0, 3.0) - scaled(20.0, 36.0);
        let size = room.coord_max(Vector2::new(scaled(120.0, 0.0).x, room.x / 5.0)).to_vector2i();
        if self.list.get_fixed_icon_size() != size {
            self.list.set_fixed_icon_size(size);
        }
    }
}
