//! Grows rooms on a grid, and joins them.

use std::collections::{BTreeMap, BTreeSet};

use crate::dice::Dice;
use crate::dungeon::geometry::{RoomGeometry, edges};
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{Area, DoorKind, DungeonConfig, RoomKind, RoomSize, Side};
use crate::level::Level;
use crate::terrain::{Cell, Grid, TileKind};

/// How often a room grows from the one before. More gives longer halls, and less more forks.
const ONWARD: f64 = 0.65;

pub(super) struct Node {
    pub kind: RoomKind,
    pub size: RoomSize,
    squares: Area,
    depth: i32,
}

struct RoomLink {
    rooms: [usize; 2],
    /// The square of the first room that the door is in, and its side.
    edge: (Cell, Side),
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    links: Vec<RoomLink>,
    owners: BTreeMap<Cell, usize>,
    has_only_side_doors: bool,
}

/// The treasure rooms and the secret rooms that leave a dungeon enough others.
pub(super) fn special_rooms(config: &DungeonConfig) -> [i64; 2] {
    let most = (config.room_count - 2) / 2;
    let secret = config.secret_rooms.min(most - config.treasure_rooms.min(most).min(1));
    [config.treasure_rooms.min(most - secret), secret]
}

impl Graph {
    /// None if the rooms leave no place for the boss at the far end, or for a dead end nearer by.
    pub fn grow(config: &DungeonConfig, geometry: &RoomGeometry, dice: &mut Dice) -> Option<Self> {
        let mut graph = Self::starting_with(RoomSize::Basic);
        let [treasures, secrets] = special_rooms(config);
        graph.has_only_side_doors = !geometry.allows(Side::Up);
        // The outermost rooms always have space beside them, so this is never empty.
        let mut open = vec![0];
        while (graph.nodes.len() as i64) < config.room_count - 1 - treasures - secrets {
            let host = if dice.chance(ONWARD) { open.len() - 1 } else { dice.index(open.len()) };
            let size = RoomSize::ALL[dice.weighted(&config.size_weights)?];
            // With only side doors, it takes a room of two storeys for the way to fork.
            let forks = graph.has_only_side_doors && graph.nodes.len() % 2 == 1;
            let size = if forks && size.squares()[1] == 1 { RoomSize::Tall } else { size };
            let goes_sideways = geometry.is_side() && dice.chance(0.3);
            if [goes_sideways, false].into_iter().any(|is_lateral| {
                graph.attach(open[host], RoomKind::Combat, size, is_lateral, dice)
            }) {
                open.push(graph.nodes.len() - 1);
            } else {
                open.remove(host);
            }
        }
        graph.add_loops(config.loop_chance, dice);

        // In side view only a door in a wall can be locked or secret.
        let farthest = graph.nodes.iter().map(|node| node.depth).max()?;
        let mut hosts: Vec<usize> = (0..graph.nodes.len()).collect();
        dice.shuffle(&mut hosts);
        let (far, mut near): (Vec<usize>, Vec<usize>) =
            hosts.into_iter().partition(|host| graph.nodes[*host].depth == farthest);
        let size = if geometry.is_side() { RoomSize::Wide } else { RoomSize::Large };
        far.into_iter()
            .find(|host| graph.attach(*host, RoomKind::Boss, size, geometry.is_side(), dice))?;
        near.sort_by_key(|host| *host == 0);
        let dead_ends = (0..treasures)
            .map(|_| RoomKind::Treasure)
            .chain((0..secrets).map(|_| RoomKind::Secret));
        for kind in dead_ends {
            let is_lateral = geometry.is_side() && kind == RoomKind::Secret;
            let tries = [geometry.is_side(), is_lateral]
                .into_iter()
                .flat_map(|is_lateral| (0..near.len()).map(move |host| (host, is_lateral)));
            let (host, _) = tries.into_iter().find(|(host, is_lateral)| {
                // A passage through a thick wall would give a secret away.
                let would_show =
                    kind == RoomKind::Secret && graph.nodes[near[*host]].size == RoomSize::Small;
                !would_show && graph.attach(near[*host], kind, RoomSize::Small, *is_lateral, dice)
            })?;
            near.rotate_left(host + 1);
        }
        Some(graph)
    }

    /// Two rooms, the second on a side of the first one's top left square.
    pub fn pair(first: RoomSize, side: Side) -> Self {
        let mut graph = Self::starting_with(first);
        let corner = Cell::default();
        let squares = Area::of(corner).moved(side.step());
        graph.add(0, (corner, side), RoomKind::Boss, RoomSize::Basic, squares);
        graph
    }

    fn starting_with(size: RoomSize) -> Self {
        let [across, down] = size.squares();
        let squares = Area::new(0, 0, across, down);
        Self {
            nodes: vec![Node { kind: RoomKind::Start, size, squares, depth: 0 }],
            owners: squares.cells().map(|square| (square, 0)).collect(),
            ..Self::default()
        }
    }

    fn attach(
        &mut self,
        host: usize,
        kind: RoomKind,
        size: RoomSize,
        is_lateral: bool,
        dice: &mut Dice,
    ) -> bool {
        let [across, down] = size.squares();
        let is_lateral = is_lateral || self.has_only_side_doors;
        let mut places: Vec<((Cell, Side), Area)> = Vec::new();
        for edge in
            edges(self.nodes[host].squares).filter(|edge| !is_lateral || edge.1.is_lateral())
        {
            let next = Area::of(edge.0).moved(edge.1.step());
            let around = Area::new(next.x + 1 - across, next.y + 1 - down, across, down).cells();
            let candidates = around.map(|corner| Area::new(corner.x, corner.y, across, down));
            places.extend(
                candidates
                    .filter(|squares| {
                        squares.cells().all(|square| !self.owners.contains_key(&square))
                    })
                    .map(|squares| (edge, squares)),
            );
        }
        let place = places.get(dice.index(places.len()));
        place.inspect(|(edge, squares)| self.add(host, *edge, kind, size, *squares)).is_some()
    }

    fn add(
        &mut self,
        host: usize,
        edge: (Cell, Side),
        kind: RoomKind,
        size: RoomSize,
        squares: Area,
    ) {
        let index = self.nodes.len();
        self.owners.extend(squares.cells().map(|square| (square, index)));
        self.nodes.push(Node { kind, size, squares, depth: self.nodes[host].depth + 1 });
        self.links.push(RoomLink { rooms: [host, index], edge });
    }

    fn add_loops(&mut self, chance: f64, dice: &mut Dice) {
        let mut decided: BTreeSet<[usize; 2]> = self.links.iter().map(|link| link.rooms).collect();
        for (index, node) in self.nodes.iter().enumerate() {
            for edge in
                edges(node.squares).filter(|edge| edge.1.is_lateral() || !self.has_only_side_doors)
            {
                let other = self.owners.get(&Area::of(edge.0).moved(edge.1.step()).corner());
                if let Some(&other) = other.filter(|other| {
                    **other > index && decided.insert([index, **other]) && dice.chance(chance)
                }) {
                    self.links.push(RoomLink { rooms: [index, other], edge });
                }
            }
        }
        // Loops are shortcuts.
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for [from, to] in
                self.links.iter().flat_map(|RoomLink { rooms: [a, b], .. }| [[*a, *b], [*b, *a]])
            {
                if self.nodes[to].depth > self.nodes[from].depth + 1 {
                    self.nodes[to].depth = self.nodes[from].depth + 1;
                    is_settled = false;
                }
            }
        }
    }

    /// The rooms and their doors in solid rock. Of each pair that joins a new room, the first door is in the older one.
    pub fn lay_out(&self, geometry: &RoomGeometry) -> FloorPlan {
        let all =
            self.nodes.iter().map(|node| node.squares).fold(self.nodes[0].squares, Area::joined);
        let shift = [-all.x, -all.y];
        let rooms: Vec<_> = self
            .nodes
            .iter()
            .map(|node| geometry.room(node.kind, node.size, node.squares.moved(shift).corner()))
            .collect();
        let pair = |RoomLink { rooms: [from, to], edge: (square, side) }: &RoomLink| {
            let here = Area::of(*square).moved(shift);
            let is_secret = self.nodes[*to].kind == RoomKind::Secret;
            let there = here.moved(side.step());
            // From one storey to the next the hatches change sides, so that no fall goes through two.
            let is_right = here.y.max(there.y) % 2 == 0;
            [(*from, here, *side), (*to, there, side.opposite())].map(|(room, square, side)| {
                let mut door = geometry.door((room, &rooms[room]), square.corner(), side, is_right);
                door.kind = if is_secret { DoorKind::Secret } else { DoorKind::Plain };
                door
            })
        };
        let doors = self.links.iter().flat_map(pair).collect();
        let mut grid = Grid::new(all.width * geometry.square[0], all.height * geometry.square[1]);
        Area::new(0, 0, grid.width(), grid.height()).fill(&mut grid, TileKind::Solid);
        let mut plan = FloorPlan::new(
            geometry.walker.clone(),
            Level::new(grid, Cell::default(), Cell::default()),
            rooms,
            doors,
        );
        plan.measure_depths();
        plan
    }
}
