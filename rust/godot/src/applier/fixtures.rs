//! Makes the areas of a map's ladders and springs, and their look if that is a scene.

use foothold_core::scenery::Fixture;
use foothold_core::{Cell, TileKind, pick_for};
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::build::Build;
use super::warning::BuildWarning;
use crate::actors::{ART, FootholdLadder, FootholdSpring};
use crate::assets::{Prefab, PrefabRole};
use crate::catalog::Slot;
use crate::engine::add_named;

fn slot_of(fixture: &Fixture) -> Slot {
    if fixture.kind == TileKind::Spring { Slot::Spring } else { Slot::Ladder }
}

impl Build {
    /// The scene that a ladder or a spring is made of. It is None for one of tiles.
    fn fixture_scene(&self, fixture: &Fixture) -> Option<&Prefab> {
        let slot = slot_of(fixture);
        let scenes = self.asset_set.prefabs(slot);
        let of_brush = self.asset_set.brush(slot).map(|brush| brush.styles[0].weight);
        let learned = self.look().iter().flat_map(|look| &look.fixtures).any(|tile| tile.0 == slot);
        let tiles = of_brush.or(learned.then_some(1.0));
        let weights = scenes.iter().map(|scene| scene.listing.weight).chain(tiles);
        scenes.get(pick_for(weights, self.blueprint.seed(), fixture.cell)?)
    }

    /// The cells of the ladders or springs that are made of tiles, and whether each is the topmost.
    pub(super) fn tiled_fixture_cells(&self, slot: Slot) -> impl Iterator<Item = (Cell, bool)> {
        let is_tiled = move |fixture: &&Fixture| {
            slot_of(fixture) == slot && self.fixture_scene(fixture).is_none()
        };
        self.fixtures.iter().filter(is_tiled).flat_map(|&Fixture { cell, height, .. }| {
            (0..height).map(move |up| (cell - Cell::new(0, up), up + 1 == height))
        })
    }

    pub(super) fn fixture_warnings(&self) -> impl Iterator<Item = BuildWarning> {
        let is_needed = |slot| self.fixtures.iter().any(|fixture| slot_of(fixture) == slot);
        [Slot::Ladder, Slot::Spring]
            .into_iter()
            .filter(move |slot| !self.asset_set.is_on(*slot) && is_needed(*slot))
            .map(|slot| BuildWarning::FixturesSwitchedOff { slot: slot.name() })
    }

    pub(super) fn add_fixtures(&self, root: &Gd<Node2D>, fixtures: &[Fixture]) {
        for fixture in fixtures {
            let feet = self.scale().pixels(fixture.cell.feet());
            let scene = self.fixture_scene(fixture);
            let name = |what: &str| format!("{what}{}_{}", fixture.cell.x, fixture.cell.y);
            match slot_of(fixture) {
                Slot::Spring => add_named(root, &name("Spring"), &self.spring(scene, feet)),
                _ => add_named(root, &name("Ladder"), &self.ladder(scene, feet, fixture.height)),
            }
        }
    }

    fn spring(&self, scene: Option<&Prefab>, feet: Vector2) -> Gd<FootholdSpring> {
        let mut node: Gd<FootholdSpring> =
            scene.map_or_else(|| with_empty_art(feet), |scene| scene.in_our(feet));
        // The scene's own area would throw the player too, and at another speed than was proven.
        if scene.is_some_and(|scene| scene.metrics.areas.is_some())
            && let Some(mut art) = node.get_node_or_null(ART)
        {
            art.set_process_mode(ProcessMode::DISABLED);
        }
        let mut spring = node.bind_mut();
        spring.tile_size = self.asset_set.tile_size;
        spring.launch_speed = self.blueprint.movement().launch_speed();
        drop(spring);
        node
    }

    fn ladder(&self, scene: Option<&Prefab>, feet: Vector2, height: i32) -> Gd<FootholdLadder> {
        let ours = scene.filter(|scene| scene.make == PrefabRole::Ours);
        let mut node: Gd<FootholdLadder> =
            ours.map_or_else(|| with_empty_art(feet), |scene| scene.in_our(feet));
        let mut ladder = node.bind_mut();
        ladder.tile_size = self.asset_set.tile_size;
        ladder.height_tiles = height;
        let rungs = ladder.rungs();
        drop(ladder);
        let (Some(scene), None, Some(art)) = (scene, ours, node.get_node_or_null(ART)) else {
            return node;
        };
        let drawn = scene.metrics.art.map_or(scene.bounds, |art| scene.zoomed(art));
        let copies = (rungs.size.y / drawn.size.y.max(1.0)).round().max(1.0);
        let step = rungs.size.y / copies;
        for copy in 1..=copies as i32 {
            let place = Rect2::from_components(
                -drawn.size.x / 2.0,
                -copy as f32 * step,
                drawn.size.x,
                step,
            );
            let mut piece = scene.stretched(drawn, place);
            if scene.make == PrefabRole::Theirs {
                piece.set_process_mode(ProcessMode::DISABLED);
            }
            add_named(&art, &format!("Piece{copy}"), &piece);
        }
        // The game's own area is there once, with the proven size. With one for each piece, its
        // script would take the way from one piece to the next for leaving the ladder.
        if let Some(area) = scene.metrics.areas.filter(|area| area.has_area()) {
            let mut own = scene.stretched(scene.zoomed(area), rungs);
            own.hide();
            add_named(&node, "Area", &own);
        }
        node
    }
}

/// A node that draws nothing of its own.
fn with_empty_art<T: Inherits<Node2D> + godot::obj::NewAlloc>(feet: Vector2) -> Gd<T> {
    let made = T::new_alloc();
    let mut node = made.clone().upcast::<Node2D>();
    node.set_position(feet);
    add_named(&node, ART, &Node2D::new_alloc());
    made
}
