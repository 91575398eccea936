//! Makes the nodes of one map, outside the tree.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use foothold_core::scenery::platform_runs;
use foothold_core::{Blueprint, Cell, MarkerKind, Point, Tile};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::backdrop;
use super::layers::FOREGROUND;
use super::sheets::sheets;
use super::things::gimmick_for;
use crate::actors::parts::box_shape;
use crate::actors::{FootholdCamera, FootholdGoal, FootholdPlayer, PLAYER_LAYER};
use crate::catalog::Slot;
use crate::dressing::{Dressing, Make, PhysicsLayers, Prefab};
use crate::engine::{add_named, alive, global_transform_of};
use crate::resources::JumpProfile;
use crate::units::TileScale;

pub const GROUND: &str = "Ground";
pub const PLATFORMS: &str = "Platforms";
pub const PROPS: &str = "Props";
pub const THINGS: &str = "Things";
pub const GOAL: &str = "Goal";
pub const ARENA: &str = "BossArena";
pub const PLAYER: &str = "Player";

/// How far the side walls reach above and below the map, and how thick they are, in tiles.
const WALL_REACH: f64 = 256.0;
const WALL_THICKNESS: f64 = 4.0;

pub struct Build {
    pub blueprint: Arc<Blueprint>,
    /// The hazard cells that are made of tiles.
    pub spikes: Vec<Cell>,
    pub dressing: Rc<Dressing>,
    pub entities: bool,
    pub enemies: bool,
    pub collision_mode: i64,
    pub has_forced_layer: bool,
    /// The user's layers for the ground and for the platforms.
    pub targets: [Option<Gd<TileMapLayer>>; 2],
}

/// The map as the catalog can show it, and its hazard cells that no gimmick stands in for.
pub fn with_shown_hazards(
    map: Arc<Blueprint>,
    dressing: &Dressing,
) -> Result<(Arc<Blueprint>, Vec<Cell>), String> {
    let level = map.level();
    let gimmicks = level
        .marked(MarkerKind::Gimmick)
        .filter(|marker| gimmick_for(dressing, map.seed, marker.cell, marker.size).is_some());
    let covered: HashSet<Cell> = gimmicks.flat_map(|marker| marker.cells()).collect();
    let spikes: Vec<Cell> = level
        .grid
        .filled()
        .filter(|(cell, tile)| *tile == Tile::Hazard && !covered.contains(cell))
        .map(|(cell, _)| cell)
        .collect();
    if spikes.is_empty() || dressing.brush(Slot::Hazard).is_some() {
        return Ok((map, spikes));
    }
    let bare = map.without_hazards(|cell| !covered.contains(&cell)).map_err(|error| {
        format!("the catalog has hazards switched off, and the map does not hold without them ({error}): switch them on, or set the generator's applier and generate again")
    })?;
    Ok((Arc::new(bare), Vec::new()))
}

impl Build {
    /// All but what stands on the markers. It paints the user's layers too.
    pub fn scene(&self, applier: &Gd<Node2D>, warnings: &mut Vec<String>) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        root.set_name("Map");
        // Large tiles are seldom pixel art, and are left to the project's own filter.
        if self.dressing.tile_size.y <= 32
            || self.dressing.brush(Slot::Ground).is_some_and(|brush| brush.is_shipped)
        {
            root.set_texture_filter(TextureFilter::NEAREST);
        }
        let mut in_world = global_transform_of(applier);
        if let Some(target) = self.targets.iter().find_map(alive) {
            let on_surface = global_transform_of(&target.upcast())
                .translated_local(Vector2::new(0.0, self.ground_inset() * self.scale().size().y));
            root.set_transform(in_world.affine_inverse() * on_surface);
            in_world = on_surface;
        }
        warnings.extend(tilt_warning(in_world));
        add_named(
            &root,
            "Backdrop",
            &backdrop::build(&self.dressing, self.blueprint.seed, self.size(), in_world),
        );
        if self.entities {
            add_named(&root, PROPS, &Node2D::new_alloc());
        }
        self.add_terrain(&root, warnings);
        if self.entities {
            add_named(&root, THINGS, &Node2D::new_alloc());
            self.add_goal_and_player(&root);
        }
        if let Some(foreground) = root.get_node_or_null(FOREGROUND) {
            root.move_child(&foreground, -1);
        }
        root
    }

    pub fn scale(&self) -> TileScale {
        TileScale::local(self.dressing.tile_size)
    }

    /// In tiles.
    pub fn ground_inset(&self) -> f32 {
        self.dressing
            .brush(Slot::Ground)
            .map_or(0.0, |brush| brush.style(self.blueprint.seed).inset)
    }

    pub fn size(&self) -> Vector2 {
        let grid = &self.blueprint.level().grid;
        self.scale().pixels(Point::new(grid.width().into(), grid.height().into()))
    }

    fn add_terrain(&self, root: &Gd<Node2D>, warnings: &mut Vec<String>) {
        let runs = platform_runs(&self.blueprint.level().grid);
        if !runs.is_empty() && !self.dressing.is_on(Slot::Platform) {
            warnings.push("the map needs its platforms, so they are built although the catalog has them switched off: set the generator's applier or catalog, and generate again".into());
        }
        let (of_scenes, of_tiles): (Vec<_>, Vec<_>) =
            runs.into_iter().partition(|run| self.platform_scene(run).is_some());
        self.add_layers(root, sheets(self, &of_tiles), warnings);
        for (run, number) in of_scenes.iter().zip(1..) {
            let platform =
                self.platform_scene(run).map(|scene| self.platform_of(scene, run, warnings));
            platform
                .iter()
                .for_each(|platform| add_named(root, &format!("Platform{number}"), platform));
        }
        let mut walls = StaticBody2D::new_alloc();
        walls.set_collision_layer(self.dressing.physics.ground);
        let (size, extra) =
            (self.size(), self.scale().pixels(Point::new(WALL_THICKNESS, WALL_REACH)));
        for (name, x) in [("Left", -extra.x), ("Right", size.x)] {
            add_named(
                &walls,
                name,
                &box_shape(Rect2::from_components(x, -extra.y, extra.x, size.y + 2.0 * extra.y)),
            );
        }
        add_named(root, "Walls", &walls);
    }

    pub fn add_goal_and_player(&self, root: &Gd<Node2D>) {
        let (level, tile_size) = (self.blueprint.level(), self.dressing.tile_size);
        let pick = |slot, cell| self.dressing.pick(slot, self.blueprint.seed, cell, |_| true);
        if let Some(prefab) = pick(Slot::Goal, level.goal) {
            let mut goal = prefab.watching::<FootholdGoal>(
                self.scale().pixels(level.goal.feet()),
                self.dressing.physics.player,
            );
            goal.bind_mut().tile_size = tile_size;
            add_named(root, GOAL, &goal);
        }
        if let Some(player) = pick(Slot::Player, level.start).map(|prefab| self.player(prefab)) {
            add_named(root, PLAYER, &player);
            if player.find_children_ex("*").type_("Camera2D").owned(false).done().is_empty() {
                add_named(
                    root,
                    "Camera",
                    &FootholdCamera::following(
                        player,
                        Rect2::new(Vector2::ZERO, self.size()),
                        tile_size,
                    ),
                );
            }
        }
    }

    fn player(&self, prefab: &Prefab) -> Gd<Node2D> {
        let (feet, physics) =
            (self.scale().pixels(self.blueprint.proof().start()), self.dressing.physics);
        if prefab.make == Make::Theirs {
            return prefab.standing_at(feet);
        }
        let mut node = prefab.in_our::<FootholdPlayer>(feet);
        if physics != PhysicsLayers::DEFAULT {
            physics.fit(&mut node, PLAYER_LAYER, physics.player);
        }
        let (mut player, profile) = (node.bind_mut(), self.blueprint.profile());
        player.tile_size = self.dressing.tile_size;
        player.jump_profile = Some(JumpProfile::from_core(profile));
        player.fall_limit =
            self.size().y + self.scale().size().y * (profile.body_size[1] as f32 + 1.0);
        drop(player);
        node.upcast()
    }
}

pub fn tilt_warning(transform: Transform2D) -> Option<String> {
    let is_upright = transform.a.x > 0.0
        && transform.b.y > 0.0
        && transform.a.y.is_zero_approx()
        && transform.b.x.is_zero_approx();
    let tilted = "the map is rotated, skewed or mirrored, so its jumps are not the proven ones: \
                  reset that in the Transform of the applier or its target layers, and of their parents";
    (!is_upright).then(|| tilted.into())
}
