//! One segment in the scene, as it is built step by step.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use foothold_core::{Cell, Marker, RunState};
use godot::prelude::*;

use super::chapters::ReadyChapter;
use crate::actors::{FootholdEnemy, SpawnPoint};
use crate::applier::build::SideWalls;
use crate::applier::incremental::BuildStep;
use crate::applier::markers::Filling;
use crate::applier::swap::make_collision_ready;
use crate::catalog::Slot;
use crate::engine::{add_named, all_under, global_transform_of};
use crate::resources::Place;

/// A node in one of these slots is not spawned again once it has been freed.
const REMEMBERED: [Slot; 6] =
    [Slot::Collectible, Slot::Supply, Slot::Npc, Slot::Gimmick, Slot::WalkingEnemy, Slot::Boss];

pub struct Segment {
    index: i64,
    pub chapter: Rc<ReadyChapter>,
    /// At its own top left corner.
    pub node: Gd<Node2D>,
    /// Its child, at the chapter's corner.
    pub frame: Gd<Node2D>,
    /// Its columns in the chapter.
    pub columns: Range<i32>,
    steps: VecDeque<BuildStep>,
    unfilled: Range<usize>,
    /// The nodes whose removal is remembered, with the ids of their markers.
    things: Vec<(i64, Gd<Node>)>,
    pub is_loaded: bool,
    is_awake: bool,
}

impl Segment {
    /// An empty one. `has_walls` tells whether the run ends at its two sides.
    pub fn new(index: i64, chapter: Rc<ReadyChapter>, has_walls: SideWalls) -> Self {
        let parts = &chapter.parts;
        let number = index - chapter.indices.start;
        let tiles = chapter.segments[number as usize].length();
        let columns = number as i32 * tiles..(number as i32 + 1) * tiles;
        let mut node = Node2D::new_alloc();
        let mut frame = Node2D::new_alloc();
        node.set_name(&format!("Segment{index}"));
        frame.set_position(Vector2::new(-columns.start as f32 * parts.build.scale().size().x, 0.0));
        add_named(&node, "Map", &frame);
        let steps = parts.steps(&columns, has_walls).into();
        let unfilled = 0..parts.places_in(&columns).len();
        Self {
            index,
            node,
            frame,
            columns,
            steps,
            unfilled,
            things: Vec::new(),
            is_loaded: false,
            is_awake: true,
            chapter,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.frame.is_instance_valid() && !self.node.is_queued_for_deletion()
    }

    /// Where the feet are at its entry, in the world.
    pub fn entry_position(&self) -> Vector2 {
        let entry = self.chapter.segment(self.index).proof().start();
        self.node.get_global_transform() * self.chapter.parts.build.scale().pixels(entry)
    }

    /// Does the next piece of work. The state is not borrowed while the game's code runs.
    pub fn step(&mut self, state: &RefCell<RunState>, hook: &Callable) {
        let parts = &self.chapter.parts;
        if let Some(step) = self.steps.pop_front() {
            return parts.carry_out(step, &self.frame, &self.columns);
        }
        let Some(number) = self.unfilled.next() else {
            make_collision_ready(&self.frame);
            self.is_loaded = true;
            return;
        };
        let place = &parts.places_in(&self.columns)[number];
        let id = self.id_of(&state.borrow(), place);
        let is_remembered = REMEMBERED.contains(&place.slot);
        if is_remembered && state.borrow().gone.contains(&id) {
            return;
        }
        let ask = hook
            .is_valid()
            .then_some(|marker| hook.call(&[self.localised(marker, place, id).to_variant()]));
        if let Filling::Node(node) = parts.build.fill(&self.frame, place.clone(), number + 1, ask) {
            self.things.extend(is_remembered.then_some((id, node)));
        }
    }

    /// Stops or resumes its enemies. Those that nobody sees would otherwise take most of a frame's
    /// time.
    pub fn keep_awake(&mut self, is_awake: bool) {
        if self.is_loaded
            && self.is_valid()
            && std::mem::replace(&mut self.is_awake, is_awake) != is_awake
        {
            for mut enemy in all_under::<FootholdEnemy>(&self.frame) {
                enemy.set_physics_process(is_awake);
            }
        }
    }

    fn id_of(&self, state: &RunState, place: &Place) -> i64 {
        state.id_of(self.index, Cell::new(place.cell.x - self.columns.start, place.cell.y))
    }

    /// Every marker that is not gone, whether or not it is filled.
    pub fn markers(&self, state: &RunState) -> Array<VarDictionary> {
        let parts = &self.chapter.parts;
        let places = Place::all(parts.build.blueprint.level())
            .into_iter()
            .filter(|place| self.columns.contains(&place.cell.x));
        let describe = |place: Place| {
            let id = self.id_of(state, &place);
            let is_gone = REMEMBERED.contains(&place.slot) && state.gone.contains(&id);
            (!is_gone)
                .then(|| self.localised(parts.describe(&self.frame, place.clone()), &place, id))
        };
        places.filter_map(describe).collect()
    }

    /// Makes a marker's columns count from the segment, and adds the fields that only a run's
    /// markers have.
    fn localised(&self, mut marker: VarDictionary, place: &Place, id: i64) -> VarDictionary {
        marker.set("id", id);
        marker.set("segment", self.index);
        marker.set("cell", Vector2i::new(place.cell.x - self.columns.start, place.cell.y));
        for end in ["patrol_left", "patrol_right"] {
            if let Some(column) = marker.get(end).and_then(|column| column.try_to::<i32>().ok()) {
                marker.set(end, column - self.columns.start);
            }
        }
        if place.slot == Slot::Npc {
            let tile = self.chapter.parts.build.scale().size();
            let in_world = |x: i32| {
                (global_transform_of(&self.frame) * Vector2::new(x as f32 * tile.x, 0.0)).x
            };
            marker.set(
                "safe_bounds",
                Vector2::new(
                    in_world(place.cell.x - Marker::SAFE_TILES),
                    in_world(place.cell.x + 1 + Marker::SAFE_TILES),
                ),
            );
        }
        marker
    }

    /// The ids of what was collected or defeated.
    pub fn gone(&self) -> impl Iterator<Item = i64> {
        let is_gone = |node: &Gd<Node>| {
            !node.is_instance_valid()
                || node.is_queued_for_deletion()
                || node.clone().try_cast::<SpawnPoint>().is_ok_and(|point| point.bind().is_spent())
        };
        self.things
            .iter()
            .filter(move |(_, node)| self.is_valid() && is_gone(node))
            .map(|(id, _)| *id)
    }
}
