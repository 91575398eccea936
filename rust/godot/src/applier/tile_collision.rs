use std::collections::{BTreeMap, HashMap};

use foothold_core::scenery::merged;
use foothold_core::{Cell, TileKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{INode2D, TileMapLayer};
use godot::prelude::*;

use super::tile_bodies::{Boxes, OwnShapes, add_shape, terrain_body};
use crate::actors::parts::{ONE_WAY_THICKNESS, Parts};
use crate::actors::{FootholdHazard, PhysicsLayers};
use crate::engine::{alive, is_flushing_physics, later, read_meta};
use crate::tiles::cells::{BYTES_A_CELL, cells_in};
use crate::tiles::tile_set::TileId;
use crate::units::cell_vector;

/// Metadata. For each known tile: its source, atlas coordinates, alternative and kind.
const TILE_KINDS: &str = "_foothold_tile_kinds";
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
        kinds: impl Iterator<Item = (TileId, TileKind)>,
        other: TileKind,
        inset: f32,
        physics: PhysicsLayers,
    ) -> Gd<Self> {
        let number = |kind: TileKind| {
            TileKind::ALL.iter().position(|known| *known == kind).unwrap_or(0) as i32
        };
        let mut node = Self::new_alloc();
        let kinds: PackedInt32Array = kinds
            .flat_map(|(tile, kind)| {
                [tile.source, tile.atlas.x, tile.atlas.y, tile.alternative, number(kind)]
            })
            .collect();
        node.set_meta(TILE_KINDS, &kinds.to_variant());
        node.set_meta(OTHER_KIND, &number(other).to_variant());
        physics.keep_in(&mut node);
        node.bind_mut().layer = Some(layer.clone());
        node.bind_mut().inset = inset;
        node
    }

    pub fn add_to_the_layers_own(&mut self) {
        self.base_mut().set_meta(ONLY_ADDS, &true.to_variant());
    }

    fn bodies_for(&mut self, cells: &[(Cell, TileId)]) -> Parts {
        let mut parts = Parts::default();
        let Some(tile_set) = self.get_layer().and_then(|layer| layer.get_tile_set()) else {
            return parts;
        };
        let kind_of = |number: i32| TileKind::ALL.get(number as usize).copied().unwrap_or_default();
        let saved: PackedInt32Array = read_meta(&self.base(), TILE_KINDS).unwrap_or_default();
        let other_kind = kind_of(read_meta(&self.base(), OTHER_KIND).unwrap_or(0));
        let known: HashMap<TileId, TileKind> = saved
            .as_slice()
            .chunks_exact(5)
            .map(|saved| {
                (
                    TileId {
                        source: saved[0],
                        atlas: Vector2i::new(saved[1], saved[2]),
                        alternative: saved[3],
                    },
                    kind_of(saved[4]),
                )
            })
            .collect();
        let tile = tile_set.get_tile_size().to_vector2();
        let physics = PhysicsLayers::kept_in(&self.base());
        let mut by_kind: Vec<Vec<Cell>> = vec![Vec::new(); TileKind::ALL.len()];
        let only_adds = self.base().has_meta(ONLY_ADDS);
        let mut own_shapes = OwnShapes::new(&tile_set);
        for &(cell, id) in cells {
            let kind = known.get(&id).or_else(|| {
                known.get(&TileId { alternative: id.alternative & !TileId::TRANSFORMS, ..id })
            });
            let replaced = if kind.is_some() { physics.solid } else { 0 };
            let has_own = !only_adds && own_shapes.add(cell, id, replaced);
            let kind = kind.copied().unwrap_or(if has_own { TileKind::Air } else { other_kind });
            by_kind[kind as usize].push(cell);
        }
        let kinds = TileKind::ALL.iter().copied();
        for kind in kinds.filter(|kind| !kind.is_air() && !by_kind[*kind as usize].is_empty()) {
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
