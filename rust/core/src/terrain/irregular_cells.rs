//! The parts of the cells that no kind of tile describes.

use std::hash::{DefaultHasher, Hasher};

use rustc_hash::FxHashMap;

use super::{Cell, Material, Part};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct IrregularCells(FxHashMap<Cell, IrregularCell>);

/// No corner is NaN.
impl Eq for IrregularCells {}

#[derive(Clone, Debug, PartialEq)]
struct IrregularCell {
    parts: Vec<Part>,
    digest: u64,
}

impl IrregularCells {
    pub fn insert(&mut self, cell: Cell, parts: Vec<Part>) {
        let mut hasher = DefaultHasher::new();
        for Part { material, corners, .. } in &parts {
            std::hash::Hash::hash(&std::mem::discriminant(material), &mut hasher);
            if let Material::Spring(Some(speed)) = material {
                hasher.write_u64(speed.to_bits());
            }
            hasher.write_usize(corners.len());
            for corner in corners {
                hasher.write_u64(corner.x.to_bits());
                hasher.write_u64(corner.y.to_bits());
            }
        }
        self.0.insert(cell, IrregularCell { parts, digest: hasher.finish() });
    }

    pub fn parts_at(&self, cell: Cell) -> &[Part] {
        self.0.get(&cell).map_or(&[], |cell| &cell.parts)
    }

    pub fn digest_at(&self, cell: Cell) -> u64 {
        self.0.get(&cell).map_or(0, |cell| cell.digest)
    }
}
