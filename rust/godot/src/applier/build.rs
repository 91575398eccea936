//! Makes the nodes of one map, outside the tree.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use foothold_core::scenery::lowest_floors;
use foothold_core::scenery::{Fixture, fixtures, ground_height, platform_runs};
use foothold_core::{Cell, MarkerKind, Point, TileKind};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{Camera2D, StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::MapApplier;
use super::adopted_level::FootholdAdoptedLevel;
use super::adopted_nodes::{AdoptedNodes, PlayerProperty};
use super::any_map::AnyMap;
use super::back_wall::BACK_WALL;
use super::entities::gimmick_for;
use super::error::ApplyError;
use super::layer_plan::plan_layers;
use super::layers::FOREGROUND;
use super::warning::BuildWarning;
use crate::actors::parts::box_shape;
use crate::actors::{
    ART, FootholdCamera, FootholdFallZone, FootholdGoal, FootholdPlayer, HazardTags, PLAYER_LAYER,
    PhysicsLayers,
};
use crate::assets::{AssetSet, BrushVariant, Prefab, PrefabRole, RampSet, ramps_in};
use crate::catalog::{RampSlots, Slot};
use crate::engine::{add_named, alive, all_under, global_transform_of};
use crate::resources::JumpProfile;
use crate::scenes::placement::{confine, cut_to_its_place};
use crate::units::{TileScale, cell_vector};

pub const GROUND: &str = "Ground";
pub const FLOOR: &str = "Floor";
pub const PLATFORMS: &str = "Platforms";
pub const WALLS: &str = "Walls";
pub const SIDE_WALLS: [&str; 2] = ["Left", "Right"];
pub const PROPS: &str = "Props";
pub const THINGS: &str = "Things";
pub const GOAL: &str = "Goal";
pub const ARENA: &str = "BossArena";
pub const PLAYER: &str = "Player";
pub const CAMERA: &str = "Camera";

/// How far the side walls reach above and below the map, and how thick they are, in tiles.
const WALL_REACH: f64 = 256.0;
const WALL_THICKNESS: f64 = 4.0;

/// Which ends of some columns are ends of the map, and so get a wall.
#[derive(Clone, Copy)]
pub struct SideWalls {
    pub left: bool,
    pub right: bool,
}

pub struct Build {
    pub blueprint: AnyMap,
    /// The hazard cells that are made of tiles.
    pub spikes: Vec<Cell>,
    /// The kinds of ramp that its ground must have.
    pub ramps: Vec<TileKind>,
    /// Its ladders and springs, from left to right.
    pub fixtures: Vec<Fixture>,
    pub asset_set: Rc<AssetSet>,
    pub entities: bool,
    pub enemies: bool,
    pub back_walls: bool,
    pub collision_mode: i64,
    pub has_forced_layer: bool,
    pub adopted: AdoptedNodes,
    pub hazard_tags: HazardTags,
    /// Whether the game may hear of a touched hazard by a signal, a physics layer or a group.
    pub hazards_are_heard: bool,
    /// The user's layers for the ground and for the platforms.
    pub targets: [Option<Gd<TileMapLayer>>; 2],
    /// Where the collectibles are in a level that is won with all of them. Finding that takes some
    /// proofs.
    pub prizes: OnceCell<Vec<Cell>>,
    /// The hand-made level that the map takes the place of.
    pub level: Option<Gd<FootholdAdoptedLevel>>,
}

/// The map as the catalog can show it, and its hazard cells that no gimmick stands in for.
fn with_shown_hazards(
    map: AnyMap,
    asset_set: &AssetSet,
) -> Result<(AnyMap, Vec<Cell>), ApplyError> {
    let level = map.level();
    let gimmicks = level
        .marked(MarkerKind::Gimmick)
        .filter(|marker| gimmick_for(asset_set, map.seed(), marker.cell, marker.size).is_some());
    let covered: HashSet<Cell> = gimmicks.flat_map(|marker| marker.cells()).collect();
    let spikes: Vec<Cell> = level
        .grid
        .filled_cells()
        .filter(|(cell, tile)| tile.hurts() && !covered.contains(cell))
        .map(|(cell, _)| cell)
        .collect();
    if spikes.is_empty() || asset_set.shows_spikes() {
        return Ok((map, spikes));
    }
    let map = match map {
        AnyMap::Stage(stage) => stage,
        AnyMap::Dungeon(dungeon) => {
            let bare = dungeon.without_hazards().ok_or(ApplyError::DungeonNeedsHazards)?;
            return Ok((AnyMap::Dungeon(Arc::new(bare)), Vec::new()));
        }
    };
    let bare = map
        .without_hazards(|cell| !covered.contains(&cell))
        .map_err(|error| ApplyError::StageNeedsHazards { error })?;
    Ok((AnyMap::Stage(Arc::new(bare)), Vec::new()))
}

impl Build {
    /// With the default options, which the caller then changes. Its ground is one that also has the
    /// `expected_ramps`, so that all chapters of a run get the same one.
    pub fn new(
        map: AnyMap,
        asset_set: Rc<AssetSet>,
        expected_ramps: &[TileKind],
    ) -> Result<Self, ApplyError> {
        let (blueprint, spikes) = with_shown_hazards(map, &asset_set)?;
        let grid = &blueprint.level().grid;
        let build = Self {
            ramps: [&ramps_in(grid), expected_ramps].concat(),
            fixtures: fixtures(grid),
            blueprint,
            spikes,
            asset_set,
            entities: true,
            enemies: true,
            back_walls: true,
            collision_mode: MapApplier::COLLISION_GENERATED,
            has_forced_layer: false,
            hazards_are_heard: true,
            adopted: AdoptedNodes::default(),
            hazard_tags: HazardTags::default(),
            targets: [None, None],
            prizes: OnceCell::new(),
            level: None,
        };
        build.check_ramps()?;
        Ok(build)
    }

    fn check_ramps(&self) -> Result<(), ApplyError> {
        let Vector2i { x: width, y: height } = self.asset_set.tile_size;
        if self.ramps.is_empty() {
            return Ok(());
        } else if width != height {
            return Err(ApplyError::RampsNeedSquareTiles { width, height });
        }
        let grid = &self.blueprint.level().grid;
        let none = RampSet::default();
        let of_brush = self.ground_style().map(|style| &style.ramps);
        let ramps = self.look().map(|look| &look.ramps).or(of_brush).unwrap_or(&none);
        ramps.lay(grid, self.blueprint.seed()).map(drop).map_err(|Cell { x, y }| {
            let slot = RampSlots::of(grid.kind_at(x, y)).map_or(Slot::Ramp, |slots| slots.ramp);
            ApplyError::NoRampTile { x, y, slot: slot.name() }
        })
    }

    /// What the ground is painted with, unless the catalog has learned from a level.
    pub(super) fn ground_style(&self) -> Option<&BrushVariant> {
        Some(self.asset_set.brush(Slot::Ground)?.style(self.blueprint.seed(), &self.ramps))
    }

    /// The middle of the ground under a marker's cell, which is lower than the cell on a ramp.
    pub(super) fn ground_under(&self, cell: Cell) -> Point {
        let feet = cell.feet();
        Point::new(
            feet.x,
            ground_height(&self.blueprint.level().grid, cell, feet.x).unwrap_or(feet.y),
        )
    }

    /// Builds the whole map except what stands on its markers. It paints the user's layers too.
    pub fn scene(&self, applier: &Gd<Node2D>, warnings: &mut Vec<BuildWarning>) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        root.set_name("Map");
        self.set_filter_of(&mut root);
        let in_world = self.in_world(applier);
        if self.level.is_some() || self.targets.iter().any(|target| alive(target).is_some()) {
            root.set_transform(global_transform_of(applier).affine_inverse() * in_world);
        }
        self.hazard_tags.keep_in(&mut root);
        warnings.extend(self.place_adopted(in_world, PlayerProperty::OF_APPLIER));
        warnings.extend(tilt_warning(in_world));
        add_named(&root, "Backdrop", &self.backdrop(in_world));
        if self.entities {
            let mut props = Node2D::new_alloc();
            for prop in self.strewn_props() {
                props.add_child_ex(&self.strewn_prop(prop)).force_readable_name(true).done();
            }
            add_named(&root, PROPS, &props);
        }
        self.add_terrain(&root, in_world, warnings);
        if let Some(floor) = root.get_node_or_null(FLOOR) {
            root.move_child(&floor, 1);
        }
        match self.blueprint.dungeon() {
            Some(dungeon) => self.add_rooms(&root, dungeon),
            None => self.add_edges(
                &root,
                0..self.blueprint.level().grid.width(),
                SideWalls { left: true, right: true },
            ),
        }
        if self.entities {
            add_named(&root, THINGS, &Node2D::new_alloc());
            self.add_goal_and_player(&root, in_world);
        }
        if let Some(foreground) = root.get_node_or_null(FOREGROUND) {
            root.move_child(&foreground, -1);
        }
        root
    }

    pub(super) fn set_filter_of(&self, root: &mut Gd<Node2D>) {
        // Large tiles are seldom pixel art, so they keep the project's own filter. A look that was
        // learned from a level keeps it too.
        if (self.asset_set.tile_size.y <= 32 && self.asset_set.looks.is_none())
            || self.asset_set.brush(Slot::Ground).is_some_and(|brush| brush.is_shipped)
        {
            root.set_texture_filter(TextureFilter::NEAREST);
        }
    }

    /// The map's transform.
    pub fn in_world(&self, applier: &Gd<Node2D>) -> Transform2D {
        let to_surface = Vector2::new(0.0, self.ground_inset() * self.scale().size().y);
        if let Some(start) =
            self.level.as_ref().and_then(|level| level.bind().start_in_world(self.scale()))
        {
            let from_corner =
                cell_vector(self.blueprint.level().start).to_vector2() * self.scale().size();
            return start.translated_local(to_surface - from_corner);
        }
        self.targets.iter().find_map(alive).map_or_else(
            || global_transform_of(applier),
            |target| global_transform_of(&target.upcast()).translated_local(to_surface),
        )
    }

    pub fn scale(&self) -> TileScale {
        TileScale::local(self.asset_set.tile_size)
    }

    /// How far below its cells' tops the ground's surface is drawn, in tiles.
    pub fn ground_inset(&self) -> f32 {
        let of_brush = || Some(self.ground_style()?.inset);
        self.look().map(|look| look.ground.inset).or_else(of_brush).unwrap_or(0.0)
    }

    pub fn size(&self) -> Vector2 {
        let grid = &self.blueprint.level().grid;
        self.scale().pixels(Point::new(grid.width().into(), grid.height().into()))
    }

    fn add_terrain(
        &self,
        root: &Gd<Node2D>,
        in_world: Transform2D,
        warnings: &mut Vec<BuildWarning>,
    ) {
        let runs = platform_runs(&self.blueprint.level().grid);
        if !runs.is_empty() && !self.asset_set.is_on(Slot::Platform) {
            warnings.push(BuildWarning::PlatformsSwitchedOff);
        }
        let (of_scenes, of_tiles): (Vec<_>, Vec<_>) =
            runs.into_iter().partition(|run| self.platform_scene(run).is_some());
        let (learned, plans) = (self.learned_cells(&of_tiles), plan_layers(self, &of_tiles));
        let back_wall = self.back_wall(&plans, &learned);
        self.add_learned_layers(root, in_world, learned, warnings);
        self.add_layers(root, plans, warnings);
        if let Some(wall) = back_wall {
            add_named(root, BACK_WALL, &wall.into_layer());
        }
        self.add_shade(root, 0..self.blueprint.level().grid.width());
        for (run, number) in of_scenes.iter().zip(1..) {
            let platform =
                self.platform_scene(run).map(|scene| self.platform_of(scene, run, warnings));
            if let Some(platform) = &platform {
                add_named(root, &format!("Platform{number}"), platform);
            }
        }
        self.add_fixtures(root, &self.fixtures);
        self.add_timed(root, &(0..self.blueprint.level().grid.width()));
        warnings.extend(self.fixture_warnings().chain(self.timed_warnings()));
    }

    /// The walls at the map's two sides, and the lid above and the zone below some columns.
    pub(super) fn add_edges(&self, root: &Gd<Node2D>, columns: Range<i32>, has_walls: SideWalls) {
        let mut walls = StaticBody2D::new_alloc();
        walls.set_collision_layer(self.asset_set.physics.ground);
        let size = self.size();
        let lid = self
            .blueprint
            .stage()
            .map(|map| map.proof().lid(&map.level().grid))
            .unwrap_or_default();
        let reach = lid.iter().map(|(corner, _)| f64::from(-corner.y)).fold(WALL_REACH, f64::max);
        let extra = self.scale().pixels(Point::new(WALL_THICKNESS, reach));
        let wall_at = |x: f32| {
            box_shape(Rect2::from_components(x, -extra.y, extra.x, size.y + 2.0 * extra.y))
        };
        if has_walls.left {
            add_named(&walls, SIDE_WALLS[0], &wall_at(-extra.x));
        }
        if has_walls.right {
            add_named(&walls, SIDE_WALLS[1], &wall_at(size.x));
        }
        for (number, (corner, [width, height])) in lid.into_iter().enumerate() {
            let [left, right] = [corner.x.max(columns.start), (corner.x + width).min(columns.end)];
            let pixels = |x: i32, y: i32| self.scale().pixels(Point::new(x.into(), y.into()));
            if left < right {
                let shape =
                    box_shape(Rect2::new(pixels(left, corner.y), pixels(right - left, height)));
                add_named(&walls, &format!("Lid{number}"), &shape);
            }
        }
        // Hidden walls still collide, and the editor draws no boxes for them.
        walls.hide();
        add_named(root, WALLS, &walls);

        // The fall zone must touch neither the walls nor the ground's last row.
        let mut below = FootholdFallZone::new_alloc();
        let tile = self.scale().size();
        let top = size.y + tile.y * if self.ground_inset() > 0.0 { 1.1 } else { 0.1 };
        add_named(
            &below,
            "Shape",
            &box_shape(Rect2::from_components(
                columns.start as f32 * tile.x + 1.0,
                top,
                columns.len() as f32 * tile.x - 2.0,
                extra.y,
            )),
        );
        below.hide();
        add_named(root, "FallZone", &below);
    }

    pub(super) fn add_goal(&self, root: &Gd<Node2D>) {
        let level = self.blueprint.level();
        let tile_size = self.asset_set.tile_size;
        let pick = |slot, cell| self.asset_set.pick(slot, self.blueprint.seed(), cell, |_| true);
        let feet = self.scale().pixels(self.ground_under(level.goal));
        let theirs = alive(&self.adopted.goal);
        let mut goal = match pick(Slot::Goal, level.goal).filter(|_| theirs.is_none()) {
            Some(prefab) => prefab.watching::<FootholdGoal>(feet, self.asset_set.physics.player),
            None => {
                let mut unseen = FootholdGoal::new_alloc();
                unseen.set_position(feet);
                unseen.set_collision_mask(self.asset_set.physics.player);
                add_named(&unseen, ART, &Node2D::new_alloc());
                unseen
            }
        };
        goal.bind_mut().tile_size = tile_size;
        goal.bind_mut().stands_for = theirs;
        add_named(root, GOAL, &goal);
    }

    pub fn add_goal_and_player(&self, root: &Gd<Node2D>, in_world: Transform2D) {
        self.add_goal(root);
        let level = self.blueprint.level();
        let tile_size = self.asset_set.tile_size;
        let pick = |slot, cell| self.asset_set.pick(slot, self.blueprint.seed(), cell, |_| true);

        let start = self.scale().pixels(self.blueprint.start());
        let bounds = self.first_view();
        let instanced = || {
            pick(Slot::Player, level.start)
                .map(|prefab| self.player(prefab, start))
                .inspect(|player| add_named(root, PLAYER, player))
        };
        let Some(player) = alive(&self.adopted.player).or_else(instanced) else { return };
        match all_under::<Camera2D>(&player).into_iter().next() {
            _ if alive(&self.adopted.camera).is_some() => {}
            Some(own) => {
                confine(own.clone(), in_world * bounds);
                cut_to_its_place(own);
            }
            None => {
                let mut camera = FootholdCamera::following(
                    player,
                    start,
                    bounds,
                    tile_size,
                    self.blueprint.view_size(),
                );
                let has_rooms = self.blueprint.dungeon().is_some();
                camera.bind_mut().fills_window = has_rooms;
                if !has_rooms {
                    camera.bind_mut().lowest_floors = lowest_floors(&level.grid).into();
                }
                camera.set_limit_smoothing_enabled(has_rooms);
                add_named(root, CAMERA, &camera);
            }
        }
    }

    /// What a camera may show at the start, in the map's pixels.
    pub(super) fn first_view(&self) -> Rect2 {
        let whole = Rect2::new(Vector2::ZERO, self.size());
        self.blueprint.dungeon().map_or(whole, |dungeon| self.scale().rect(dungeon.rooms()[0].area))
    }

    fn player(&self, prefab: &Prefab, feet: Vector2) -> Gd<Node2D> {
        if prefab.make == PrefabRole::Theirs {
            return prefab.standing_at(feet);
        } else if self.blueprint.is_top_down() {
            return self.walker(prefab, feet).upcast();
        }
        let mut node = prefab.in_our::<FootholdPlayer>(feet);
        self.fit_player(&mut node);
        node.upcast()
    }

    pub fn fit_player(&self, node: &mut Gd<FootholdPlayer>) {
        let physics = self.asset_set.physics;
        let profile = self.blueprint.movement();
        if (PhysicsLayers { solid: 1, ..physics }) != PhysicsLayers::DEFAULT {
            physics.fit(node, PLAYER_LAYER, physics.player);
        }
        let mut player = node.bind_mut();
        player.tile_size = self.asset_set.tile_size;
        player.jump_profile = Some(JumpProfile::from_core(profile));
        player.fall_limit =
            self.size().y + self.scale().size().y * (profile.body_size[1] as f32 + 1.0);
    }
}

pub fn tilt_warning(transform: Transform2D) -> Option<BuildWarning> {
    let is_upright = transform.a.x > 0.0
        && transform.b.y > 0.0
        && transform.a.y.is_zero_approx()
        && transform.b.x.is_zero_approx();

    (!is_upright).then_some(BuildWarning::Tilted)
}
