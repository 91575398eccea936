use std::collections::{BTreeMap, HashMap};

use foothold_core::scenery::merged;
use foothold_core::{Cell, TileKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CollisionObject2D, ConvexPolygonShape2D, INode2D, TileMapLayer};
use godot::prelude::*;

use super::tile_bodies::{Boxes, OwnShapes, add_shape, terrain_body};
use crate::actors::parts::{ONE_WAY_THICKNESS, Parts};
use crate::actors::{FootholdHazard, PhysicsLayers};
use crate::assets::RampSet;
use crate::engine::{alive, is_flushing_physics, later, read_meta};
use crate::tiles::cells::{BYTES_A_CELL, cells_in};
use crate::tiles::tile_set::TileId;
use crate::units::{cell_vector, point_vector};

/// Metadata. For each known tile: its source, atlas coordinates, alternative and kind.
const TILE_KINDS: &str = "_foothold_tile_kinds";
/// Metadata, for tiles that stand for other cells than their own: the same, and then that cell's
/// offset.
const OFFSET_KINDS: &str = "_foothold_offset_kinds";
/// Metadata: the kind of every other tile that has no shapes of its own.
const OTHER_KIND: &str = "_foothold_other_kind";
/// Metadata: whether the layer's own collision is on, so that its tiles' shapes are not made a
/// second time.
const ONLY_ADDS: &str = "_foothold_only_adds";
/// An edit makes the bodies of this many columns anew.
const CHUNK_COLUMNS: i32 = 256;
/// A layer has no signal for edits, so it is polled. The more cells it has, the less often that
/// happens.
const CELLS_A_TICK: usize = 1000;
/// What a hazard's box lacks at each side and at the top, in tiles, so that a near miss is a miss.
const HAZARD_MERCY: Vector2 = Vector2::new(0.15, 0.3);

/// What a tile stands for in the proof. A large tile has one of these for each of its cells.
#[derive(Clone, Copy, PartialEq)]
pub struct TileBody {
    pub tile: TileId,
    /// From the cell that the tile is painted into.
    pub offset: Cell,
    pub kind: TileKind,
}

impl TileBody {
    pub fn new(tile: TileId, kind: TileKind) -> Self {
        Self { tile, offset: Cell::default(), kind }
    }

    pub fn of_ramps(ramps: &RampSet) -> impl Iterator<Item = Self> {
        ramps.tiles.iter().flat_map(|ramp| {
            ramp.cells().map(|(offset, kind)| Self { tile: ramp.tile.into(), offset, kind })
        })
    }
}

/// Merged collision for the cells of a TileMapLayer. An applier adds it where the tiles' own would
/// not do.
///
/// It is made from the cells whenever the scene is loaded, and follows edits. A tile that the
/// catalog did not have keeps the shapes that the TileSet gives it, and so does every tile on the
/// physics layers that the player passes through.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdTileCollision {
    /// The layer whose cells collide.
    #[export]
    #[var(get)]
    layer: Option<Gd<TileMapLayer>>,
    /// Whether it watches for edits: in every tick for 1,000 cells, and in every tenth for 10,000.
    #[export]
    #[init(val = true)]
    pub follows_edits: bool,
    /// How far below its cell each box lies, in pixels.
    #[export]
    inset: f32,
    seen: PackedByteArray,
    ticks_to_wait: usize,
    chunks: BTreeMap<i32, (Vec<(Cell, TileId)>, Parts)>,
    boxes: Boxes,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdTileCollision {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.refresh();
                self.base_mut().set_physics_process(true);
            }
            CanvasItemNotification::PHYSICS_PROCESS if self.follows_edits => {
                match self.ticks_to_wait.checked_sub(1) {
                    Some(ticks) => self.ticks_to_wait = ticks,
                    None => self.refresh(),
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdTileCollision {
    /// Brings the collision in step with the cells now.
    #[func]
    pub fn refresh(&mut self) {
        if self.base().is_inside_tree() && is_flushing_physics() {
            return later(&self.to_gd(), |mut this| this.bind_mut().refresh());
        }
        let data = self
            .get_layer()
            .filter(|layer| layer.is_enabled())
            .map(|layer| layer.get_tile_map_data_as_array())
            .unwrap_or_default();
        self.ticks_to_wait = data.len() / BYTES_A_CELL / CELLS_A_TICK;
        if data.as_slice() == self.seen.as_slice() {
            return;
        }
        let mut cells: Vec<(Cell, TileId)> = cells_in(&data).collect();
        cells.sort_by_key(|(cell, _)| *cell);
        self.seen = data;
        let mut old = std::mem::take(&mut self.chunks);
        let chunk_of = |(cell, _): &(Cell, TileId)| cell.x.div_euclid(CHUNK_COLUMNS);
        for cells in cells.chunk_by(|a, b| chunk_of(a) == chunk_of(b)) {
            let index = chunk_of(&cells[0]);
            let kept = old
                .get(&index)
                .is_some_and(|chunk| chunk.0 == cells)
                .then(|| old.remove(&index))
                .flatten();
            let chunk = kept.unwrap_or_else(|| (cells.to_vec(), self.bodies_for(cells)));
            self.chunks.insert(index, chunk);
        }
        for (_, mut parts) in old.into_values() {
            parts.clear(&mut self.base_mut());
        }
    }

    #[func]
    fn get_layer(&self) -> Option<Gd<TileMapLayer>> {
        alive(&self.layer)
    }
}

impl FootholdTileCollision {
    pub fn of(
        layer: &Gd<TileMapLayer>,
        bodies: impl Iterator<Item = TileBody>,
        other: TileKind,
        inset: f32,
        physics: PhysicsLayers,
    ) -> Gd<Self> {
        let number = |kind: TileKind| {
            TileKind::ALL.iter().position(|known| *known == kind).unwrap_or(0) as i32
        };
        let mut node = Self::new_alloc();
        let mut kinds = PackedInt32Array::new();
        let mut offset_kinds = PackedInt32Array::new();
        for TileBody { tile, offset, kind } in bodies {
            let numbers = [tile.source, tile.atlas.x, tile.atlas.y, tile.alternative, number(kind)];
            if offset == Cell::default() {
                kinds.extend(numbers);
            } else {
                offset_kinds.extend(numbers.into_iter().chain([offset.x, offset.y]));
            }
        }
        node.set_meta(TILE_KINDS, &kinds.to_variant());
        if !offset_kinds.is_empty() {
            node.set_meta(OFFSET_KINDS, &offset_kinds.to_variant());
        }
        node.set_meta(OTHER_KIND, &number(other).to_variant());
        physics.keep_in(&mut node);
        node.bind_mut().layer = Some(layer.clone());
        node.bind_mut().inset = inset;
        node
    }

    pub fn add_to_the_layers_own(&mut self) {
        self.base_mut().set_meta(ONLY_ADDS, &true.to_variant());
    }

    /// The cells that each known tile stands for, in each way that it can be flipped.
    fn known_tiles(&self) -> HashMap<TileId, BTreeMap<Cell, TileKind>> {
        let mut known: HashMap<TileId, BTreeMap<Cell, TileKind>> = HashMap::new();
        for (name, length) in [(TILE_KINDS, 5), (OFFSET_KINDS, 7)] {
            let saved: PackedInt32Array = read_meta(&self.base(), name).unwrap_or_default();
            for saved in saved.as_slice().chunks_exact(length) {
                let atlas = Vector2i::new(saved[1], saved[2]);
                let tile = TileId { source: saved[0], atlas, alternative: saved[3] };
                let offset = saved.get(5..7).map_or(Cell::default(), |at| Cell::new(at[0], at[1]));
                known.entry(tile).or_default().insert(offset, kind_of(saved[4]));
            }
        }
        for (tile, cells) in known.clone().into_iter().filter(|(tile, _)| *tile == tile.upright()) {
            // A ramp that is upside down or on its side is no ramp, and keeps its own shapes.
            let is_ramp = cells.values().any(|kind| kind.ramp_heights().is_some());
            for transforms in (1..if is_ramp { 2 } else { 8 }).map(|bits| bits * TileId::FLIP_H) {
                let mirrored = |(cell, kind): (&Cell, &TileKind)| {
                    (Cell::new(-cell.x, cell.y), kind.mirrored())
                };
                known
                    .entry(TileId { alternative: tile.alternative | transforms, ..tile })
                    .or_insert_with(|| cells.iter().map(mirrored).collect());
            }
        }
        known
    }

    fn add_ramps(
        &self,
        body: &mut Gd<CollisionObject2D>,
        kind: TileKind,
        cells: &[Cell],
        tile: Vector2,
    ) {
        let corners = kind.parts().iter().flat_map(|part| &part.corners);
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_point_cloud(&corners.map(|corner| point_vector(*corner) * tile).collect());
        let shape = shape.upcast();
        for cell in cells {
            let corner = cell_vector(*cell).to_vector2() * tile + Vector2::new(0.0, self.inset);
            add_shape(body, &shape, Transform2D::IDENTITY.translated(corner), None);
        }
    }

    fn bodies_for(&mut self, cells: &[(Cell, TileId)]) -> Parts {
        let mut parts = Parts::default();
        let Some(tile_set) = self.get_layer().and_then(|layer| layer.get_tile_set()) else {
            return parts;
        };
        let other_kind = kind_of(read_meta(&self.base(), OTHER_KIND).unwrap_or(0));
        let known = self.known_tiles();
        let tile = tile_set.get_tile_size().to_vector2();
        let physics = PhysicsLayers::kept_in(&self.base());
        let mut by_kind: Vec<Vec<Cell>> = vec![Vec::new(); TileKind::ALL.len()];
        let only_adds = self.base().has_meta(ONLY_ADDS);
        let mut own_shapes = OwnShapes::new(&tile_set);
        for &(cell, id) in cells {
            let bodies = known.get(&id);
            let replaced = if bodies.is_some() { physics.solid } else { 0 };
            let has_own = !only_adds && own_shapes.add(cell, id, replaced);
            match bodies {
                Some(bodies) => {
                    for (offset, kind) in bodies {
                        by_kind[*kind as usize].push(cell + *offset);
                    }
                }
                None if has_own => {}
                None => by_kind[other_kind as usize].push(cell),
            }
        }
        let kinds =
            || TileKind::ALL.iter().copied().filter(|kind| !by_kind[*kind as usize].is_empty());
        let mut ramps = None;
        for kind in kinds().filter(|kind| kind.ramp_heights().is_some()) {
            let body = ramps.get_or_insert_with(|| terrain_body(&tile_set, physics.ground));
            self.add_ramps(body, kind, &by_kind[kind as usize], tile);
        }
        if let Some(body) = ramps {
            parts.add(&mut self.base_mut(), body);
        }
        // Ladders and springs get no shapes here, since they are nodes of their own.
        for kind in kinds().filter(|kind| kind.is_floor() || kind.hurts()) {
            let mut body = if kind.hurts() {
                FootholdHazard::new_alloc().upcast()
            } else {
                terrain_body(
                    &tile_set,
                    if kind.is_solid() { physics.ground } else { physics.platforms },
                )
            };
            for (corner, [columns, rows]) in merged(&by_kind[kind as usize], !kind.is_one_way()) {
                let rect = Rect2::new(
                    cell_vector(corner).to_vector2(),
                    Vector2::new(
                        columns as f32,
                        if kind.is_one_way() { ONE_WAY_THICKNESS } else { rows as f32 },
                    ),
                );
                let rect = if kind.hurts() {
                    rect.grow_individual(-HAZARD_MERCY.x, -HAZARD_MERCY.y, -HAZARD_MERCY.x, 0.0)
                } else {
                    rect
                };
                let place = Transform2D::IDENTITY
                    .translated(rect.center() * tile + Vector2::new(0.0, self.inset));
                let one_way_margin = (kind.is_one_way()).then_some(1.0);
                add_shape(&mut body, &self.boxes.of_size(rect.size * tile), place, one_way_margin);
            }
            parts.add(&mut self.base_mut(), body);
        }
        for body in own_shapes.into_bodies(&mut self.boxes) {
            parts.add(&mut self.base_mut(), body);
        }
        parts
    }
}

fn kind_of(number: i32) -> TileKind {
    TileKind::ALL.get(number as usize).copied().unwrap_or_default()
}
