//! Tells which kind of tile the shapes in one cell make, if they make any.

use super::convex::{box_corners, hull, is_covered, span_at, uncovered};
use crate::terrain::{Cell, Grid, Material, Part, Point, TileKind};

/// A whole cell, in its own coordinates.
pub(super) const WHOLE: [Point; 2] = [Point::new(0.0, 0.0), Point::new(1.0, 1.0)];
/// A length that is only a rounding error, in tiles.
const HAIR: f64 = 1e-4;

/// What a cell holds.
pub(super) enum Contents {
    Kind(TileKind),
    Irregular(Vec<Part>),
}

impl Contents {
    /// The parts are counted from the cell's top left corner, and lie within it.
    pub fn of(parts: &[Part]) -> Self {
        let whole = box_corners(WHOLE);
        let mut parts = simplified(parts);
        if is_covered(&whole, outlines(&parts, Material::Solid)) {
            return Self::Kind(TileKind::Solid);
        }
        if parts.iter().all(|part| part.material == Material::Hazard)
            && uncovered(&whole, outlines(&parts, Material::Hazard)) < 0.5 - HAIR
        {
            return Self::Kind(TileKind::Hazard);
        }
        // A body that touches the rungs of the table's ladder touches a wider one too.
        let rungs = TileKind::Ladder.parts();
        if rungs.iter().all(|rung| is_covered(&rung.corners, outlines(&parts, Material::Ladder))) {
            parts.retain(|part| part.material != Material::Ladder);
            parts.extend_from_slice(rungs);
        }
        let is_like = |kind: &TileKind| {
            kind.parts().len() == parts.len()
                && kind.parts().iter().all(|own| parts.iter().any(|part| are_alike(own, part)))
        };
        TileKind::ALL.iter().copied().find(is_like).map_or(Self::Irregular(parts), Self::Kind)
    }

    pub fn put(&self, grid: &mut Grid, cell: Cell) {
        match self {
            Self::Kind(kind) => grid.put(cell.x, cell.y, *kind),
            Self::Irregular(parts) => grid.put_parts(cell, parts.clone()),
        }
    }
}

fn outlines(parts: &[Part], material: Material) -> impl Iterator<Item = &[Point]> {
    parts.iter().filter(move |part| part.material == material).map(|part| &part.corners[..])
}

fn are_alike(one: &Part, other: &Part) -> bool {
    let is_shared = |corner: &Point| other.corners.iter().any(|at| (*at - *corner).length() < HAIR);
    one.material == other.material
        && one.corners.len() == other.corners.len()
        && one.corners.iter().all(is_shared)
}

/// The same shapes in as few parts as is easily done, and without those that lie within rock.
fn simplified(parts: &[Part]) -> Vec<Part> {
    let mut kept: Vec<Part> = Vec::new();
    for part in parts {
        let mut part = part.clone();
        while let Some((index, both)) =
            kept.iter().enumerate().find_map(|(index, other)| Some((index, joined(&part, other)?)))
        {
            kept.remove(index);
            part = both;
        }
        kept.push(part);
    }
    let is_buried = |part: &Part| {
        part.material != Material::Solid
            && is_covered(&part.corners, outlines(parts, Material::Solid))
    };
    kept.retain(|part| !is_buried(part));
    kept
}

/// The one convex part that two make together, if they do.
fn joined(one: &Part, other: &Part) -> Option<Part> {
    if one.material != other.material {
        return None;
    }
    let outline = hull([&one.corners[..], &other.corners[..]].concat());
    let is_whole = if one.material == Material::OneWay {
        outline.len() == 2
            && one.bounds[0].x.max(other.bounds[0].x)
                <= one.bounds[1].x.min(other.bounds[1].x) + HAIR
    } else {
        is_covered(&outline, [&one.corners[..], &other.corners[..]].into_iter())
    };
    is_whole.then(|| Part::new(one.material, outline))
}

/// The kind of tile that can stand in for an irregular cell in the text form. That is rock for a
/// floor that is thinner than its cell, and a hazard for small spikes.
pub fn stand_in_for(parts: &[Part]) -> Option<TileKind> {
    let has_top_at = |x: f64| {
        outlines(parts, Material::Solid)
            .any(|corners| span_at(corners, x).is_some_and(|[top, _]| top < 0.01))
    };
    if (0..16).all(|piece| has_top_at((f64::from(piece) + 0.5) / 16.0)) {
        return Some(TileKind::Solid);
    }
    parts.iter().all(|part| part.material == Material::Hazard).then_some(TileKind::Hazard)
}
