//! Finds stretches of a stage that are the same.

use crate::dice::mixed;
use crate::terrain::{Grid, TileKind, leading};

/// The length of a stretch that a player would know again.
pub const STRETCH_TILES: usize = 20;
/// Any large odd number stirs the hashes of lines into one.
const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Whether the tiles of some [`STRETCH_TILES`] columns come again, at any height. If the stage `climbs`, it looks at rows.
pub fn has_repeat(grid: &Grid, climbs: bool) -> bool {
    let lines: Vec<Option<(usize, u64)>> = if climbs {
        let row = |y| (0..grid.width()).map(|x| grid.kind_at(x, y)).collect::<Vec<_>>();
        (0..grid.height()).map(|y| outline(&row(y))).collect()
    } else {
        let mut lines = Vec::with_capacity(grid.width() as usize);
        for columns in grid.equal_columns() {
            lines.resize(columns.end as usize, outline(grid.column(columns.start)));
        }
        // A timed hazard is no tile, but the floor under it is not plain floor.
        for hazard in grid.timed().iter().filter(|timed| timed.kind.hurts()) {
            let columns = lines.iter_mut().skip(hazard.cell.x as usize);
            for (_, shape) in columns.take(hazard.size[0] as usize).flatten() {
                *shape = mixed(*shape ^ hazard.kind as u64);
            }
        }
        lines
    };
    let digest = |stretch: &[Option<(usize, u64)>]| {
        let base = stretch.iter().flatten().next().map_or(0, |line| line.0);
        let parts = stretch.iter().map(|line| {
            line.map_or(1, |(first, shape)| {
                shape.wrapping_add((first as u64).wrapping_sub(base as u64))
            })
        });
        parts.fold(0, |digest: u64, part| (digest.rotate_left(23) ^ part).wrapping_mul(ODD))
    };
    let mut digests: Vec<u64> = lines.windows(STRETCH_TILES).map(digest).collect();
    digests.sort_unstable();
    digests.windows(2).any(|pair| pair[0] == pair[1])
}

/// Where a line's tiles first change, and a hash of the changes from there on. It ignores how deep the ground is.
fn outline(line: &[TileKind]) -> Option<(usize, u64)> {
    let after = |(top, _): &(usize, TileKind)| {
        let next = top + leading(&line[*top..], line[*top]);
        Some((next, *line.get(next)?))
    };
    let mut changes = std::iter::successors(Some((0, *line.first()?)), after).skip(1).peekable();
    let first = changes.peek()?.0;
    Some((
        first,
        changes.fold(1, |hash, (at, kind)| mixed(hash ^ ((at - first) as u64) << 8 ^ kind as u64)),
    ))
}
