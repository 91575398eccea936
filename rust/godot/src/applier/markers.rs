//! Fills a built map's markers, or lets the game's hook do it.

use foothold_core::look::cells_on_the_route;
use foothold_core::{Habitat, Marker, MarkerKind, Point, Spawn};
use godot::prelude::*;

use super::build::{ARENA, Build, GOAL, PROPS, THINGS};
use super::enemies::patrol_tiles;
use super::warning::BuildWarning;
use crate::actors::{FootholdBossArena, FootholdEnemy, FootholdGoal};
use crate::assets::Prefab;
use crate::catalog::Slot;
use crate::catalog::listing::Content;
use crate::engine::{add_named, alive, arrive, global_transform_of, own_on_entry};
use crate::resources::Place;

/// The fewest collectibles of a level that is won by gathering them.
const LEAST_PRIZES: usize = 5;
/// The most columns behind the goal that a fight's camera shows.
const SHOWN_PAST_THE_GOAL: i32 = 6;

/// What became of a marker.
pub enum Filling {
    Node(Gd<Node>),
    /// The game's hook has taken care of the marker.
    Theirs,
    Nothing,
    /// The game's hook has removed the map.
    Lost,
}

impl Build {
    /// Fills every marker, and gives the warnings. It stops if the hook removes the map.
    pub(super) fn furnish(&self, root: &Gd<Node2D>, hook: Option<&Callable>) -> Vec<BuildWarning> {
        if !self.entities {
            return Vec::new();
        }
        let ask = hook.map(|hook| move |marker: VarDictionary| hook.call(&[marker.to_variant()]));
        let mut left_empty = 0;
        for (place, number) in self.places().into_iter().zip(1..) {
            let is_enemy = place.spawn.is_some();
            match self.fill(root, place, number, ask) {
                Filling::Lost => return Vec::new(),
                Filling::Nothing => left_empty += i32::from(is_enemy),
                Filling::Theirs | Filling::Node(_) => {}
            }
        }
        let warning = BuildWarning::EmptySpawnPoints { left_empty };
        (left_empty > 0).then_some(warning).into_iter().chain(self.missing_pens()).collect()
    }

    /// What is to be filled, from left to right.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Place::all(self.blueprint.level());
        let single = |slot, cell| Place { slot, cell, size: [1, 1], spawn: None, lineup: None };
        if !self.asset_set.tiles_spikes() {
            places.extend(self.spikes.iter().map(|cell| single(Slot::Gimmick, *cell)));
        }
        let needs_all =
            self.level.as_ref().is_some_and(|level| level.bind().needs_all_collectibles);
        if let Some(map) = self.blueprint.stage().filter(|_| needs_all) {
            let planned = places.extract_if(.., |place| place.slot == Slot::Collectible).count();
            let stated = self.level.as_ref().map_or(0, |level| level.bind().collectible_count);
            let count = if stated > 0 { stated as usize } else { planned.max(LEAST_PRIZES) };
            // The last cell is the goal's. A collectible marks it only in a level that has no other
            // goal.
            let has_a_goal = alive(&self.adopted.goal).is_some()
                || self.look().is_some_and(|look| !look.markers[1].is_empty());
            let cells = self
                .prizes
                .get_or_init(|| cells_on_the_route(map, count + usize::from(has_a_goal)));
            let cells = cells.iter().copied().take(count);
            places.extend(cells.map(|cell| single(Slot::Collectible, cell)));
        }
        places.retain(|place| self.entities && self.wants(place.slot) && !place.slot.is_timed());
        places.sort_by_key(|place| place.cell);
        places
    }

    /// Fills one marker, unless `ask` answers for it.
    pub fn fill(
        &self,
        root: &Gd<Node2D>,
        mut place: Place,
        number: usize,
        ask: Option<impl FnOnce(VarDictionary) -> Variant>,
    ) -> Filling {
        let prefab = self.prefab_for(&mut place);
        let is_asked = ask.is_some();
        let answer = ask.map(|ask| ask(self.describe(root, &place, prefab))).unwrap_or_default();
        let is_there = root.is_instance_valid() && !root.is_queued_for_deletion();
        let Some(parent) = is_there
            .then(|| {
                root.try_get_node_as::<Node2D>(if place.slot == Slot::Prop {
                    PROPS
                } else {
                    THINGS
                })
            })
            .flatten()
        else {
            return Filling::Lost;
        };
        let node = match (answer.try_to::<Gd<Node>>(), prefab) {
            (Ok(node), _) => Some(self.adopted(node, &parent, &place)),
            _ if answer == true.to_variant() => None,
            (_, Some(prefab)) => {
                let thing = self.thing(&place, prefab).upcast::<Node>();
                if is_asked {
                    own_on_entry(&thing, &parent.clone().upcast());
                }
                add_named(
                    &parent,
                    &format!("{}{number}", GString::from(place.kind()).to_pascal_case()),
                    &thing,
                );
                Some(thing)
            }
            (_, None) => return Filling::Nothing,
        };
        if place.slot == Slot::Boss {
            self.add_arena(root, node.clone());
        }
        node.map_or(Filling::Theirs, Filling::Node)
    }

    /// Warns if the enemies need pens and the map has only ledges, which means that it was
    /// generated for other enemies.
    fn missing_pens(&self) -> Option<BuildWarning> {
        let enemies = self.asset_set.prefabs(Slot::WalkingEnemy);
        let spawns = &self.blueprint.level().spawns;
        let of_habitat = |habitat| enemies.iter().find(|enemy| enemy.listing.habitat == habitat);
        let is_for_others = of_habitat(Habitat::Ledge).is_none()
            && spawns.iter().any(|spawn| spawn.habitat == Habitat::Ledge);
        let penned = of_habitat(Habitat::Pen).filter(|_| is_for_others && self.enemies)?;
        Some(BuildWarning::NoPen { entry: penned.listing.entry_name() })
    }

    pub(super) fn wants(&self, slot: Slot) -> bool {
        match slot {
            Slot::WalkingEnemy => {
                self.enemies
                    && (self.asset_set.is_on(slot) || self.asset_set.is_on(Slot::FlyingEnemy))
            }
            _ => self.asset_set.is_on(slot) && (self.enemies || slot != Slot::Boss),
        }
    }

    pub(super) fn describe(
        &self,
        root: &Gd<Node2D>,
        place: &Place,
        prefab: Option<&Prefab>,
    ) -> VarDictionary {
        let mut marker = place.to_dictionary();
        marker
            .set("position", global_transform_of(root) * self.scale().pixels(self.feet_of(place)));
        let scene = prefab.and_then(|prefab| match &prefab.listing.content {
            _ if place.spawn.is_some() => prefab.enemy_scene(),
            Content::Scene(scene) => Some(scene.clone()),
            _ => None,
        });
        marker.set("scene", &scene.to_variant());
        if let Some(spawn) = place.spawn {
            marker.set("patrol_bounds", self.patrol_bounds(root, &spawn));
            marker.set("enemy_id", prefab.map_or("", |prefab| &prefab.listing.name));
            marker.set("covered", prefab.is_some_and(|prefab| self.covers(place, prefab)));
        }
        marker
    }

    fn patrol_bounds(&self, map: &Gd<Node2D>, spawn: &Spawn) -> Vector2 {
        let in_world =
            |x: i32| (global_transform_of(map) * self.scale().pixels(Point::new(x.into(), 0.0))).x;
        Vector2::new(in_world(spawn.patrol_left), in_world(spawn.patrol_right + 1))
    }

    /// A node from the hook that is in no tree yet goes to its marker, and belongs to the map.
    fn adopted(&self, mut node: Gd<Node>, parent: &Gd<Node2D>, place: &Place) -> Gd<Node> {
        if node.get_parent().is_none() {
            if let Some(spawn) = place.spawn {
                FootholdEnemy::enlist(&mut node, Some(self.patrol_bounds(parent, &spawn)));
                if let Ok(ours) = node.clone().try_cast() {
                    FootholdEnemy::assign(
                        ours,
                        self.asset_set.tile_size,
                        patrol_tiles(&spawn),
                        self.asset_set.physics,
                    );
                }
            }
            if let Ok(mut node) = node.clone().try_cast::<Node2D>() {
                node.set_position(self.scale().pixels(self.feet_of(place)));
            }
            own_on_entry(&node, &parent.clone().upcast());
            parent.clone().add_child(&node);
            // A node from a pool still has its old place in the physics.
            arrive(node.clone());
        }
        node
    }

    /// The columns up to a little past the goal, and the rows up to the head of a player on the highest floor.
    fn view_of_the_fight(&self, arena: &Marker) -> Vector2 {
        let level = self.blueprint.level();
        let floors = arena.cells().filter(|cell| level.grid.kind_at(cell.x, cell.y).is_floor());
        let highest = floors.map(|cell| arena.cell.y + 1 - cell.y).max().unwrap_or(0);
        let columns = arena.size[0].min(level.goal.x + 1 + SHOWN_PAST_THE_GOAL - arena.cell.x);
        let head = f64::from(highest) + self.blueprint.movement().body_size[1] + 1.0;
        Vector2::new(columns as f32, head as f32)
    }

    fn add_arena(&self, root: &Gd<Node2D>, boss: Option<Gd<Node>>) {
        let Some(marker) = self.blueprint.level().marked(MarkerKind::Arena).next() else { return };
        let mut goal = root.try_get_node_as::<FootholdGoal>(GOAL);
        if let Some(goal) = &mut goal {
            goal.bind_mut().set_locked(true);
        }
        let mut node = FootholdBossArena::new_alloc();
        node.set_position(
            self.scale().pixels(Point::new(marker.cell.x.into(), marker.cell.feet().y)),
        );
        node.set_collision_mask(self.asset_set.physics.player);
        let mut arena = node.bind_mut();
        arena.boss = boss;
        arena.goal = goal;
        arena.width_tiles = marker.size[0] as f32;
        arena.ceiling_tiles = if marker.top() > 0 { marker.size[1] as f32 } else { 0.0 };
        arena.view_tiles = self.view_of_the_fight(marker);
        arena.tile_size = self.asset_set.tile_size;
        arena.gate_layer = self.asset_set.physics.ground;
        drop(arena);
        add_named(root, ARENA, &node);
    }
}
