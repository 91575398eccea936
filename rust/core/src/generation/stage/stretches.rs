//! Proves and mends a long stage a stretch at a time, after its first proof as a whole has failed.
//!
//! A stage ten times as long has ten times as many places that fail. If each of them cost a proof of the
//! whole stage, it would take a hundred times as long.

use std::ops::Range;

use crate::findings::Finding;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::{StageLayout, Unbounded, paint, undercut};
use crate::generation::sketch::{Sketch, Zone};
use crate::level::{Level, MarkerKind};
use crate::terrain::{Cell, Grid, TileKind, Timed};
use crate::work::pause;

/// The least columns of a stretch.
const TILES: i32 = 150;

/// Some beats, with enough of their neighbours for every jump that touches them.
struct Stretch {
    beats: Range<usize>,
    /// With the neighbours.
    columns: Range<i32>,
    own_columns: Range<i32>,
}

/// Makes beats plainer wherever the bare ground fails.
pub(crate) async fn mend_layout(layout: &mut StageLayout, spec: &StageSpec) {
    for stretch in stretches(layout, spec) {
        pause().await;
        loop {
            let mut sketch = Sketch::default();
            layout.beats[stretch.beats.clone()].iter().for_each(|beat| sketch.append(&beat.sketch));
            let outline = layout.outline.get(stretch.columns.start as usize..).unwrap_or_default();
            let (mut grid, _) = paint(sketch, spec, &Unbounded, outline);
            if spec.config.style.floats {
                undercut::float(&mut grid, outline);
            }
            let columns = stretch.faults(&grid, 0, spec);
            if columns.is_empty()
                || !(layout.clear_platforms_near(&columns) || layout.level_near(&columns))
            {
                break;
            }
        }
    }
}

/// The columns in which a layout's cells fail.
pub(crate) async fn faults(level: &Level, layout: &StageLayout, spec: &StageSpec) -> Vec<i32> {
    let mut columns = Vec::new();
    for stretch in stretches(layout, spec) {
        pause().await;
        columns.extend(stretch.faults(&level.grid, stretch.columns.start, spec));
    }
    columns
}

/// Takes out each obstacle that spoils a jump near it. `obstacles` has the first column of each.
pub(crate) async fn mend_obstacles(
    level: &mut Level,
    layout: &StageLayout,
    spec: &StageSpec,
    obstacles: &mut Vec<i32>,
) {
    obstacles.sort_unstable();
    let mut removed = Vec::new();
    let distance = spec.reach.gap + spec.reach.lip;
    for stretch in stretches(layout, spec) {
        pause().await;
        let [first, end] = [stretch.columns.start, stretch.columns.end]
            .map(|column| obstacles.partition_point(|x| *x < column));
        let mut standing: Vec<i32> = obstacles[first..end].to_vec();
        while !standing.is_empty() {
            let faults = stretch.faults(&level.grid, stretch.columns.start, spec);
            let is_near = |x: &mut i32| faults.iter().any(|fault| (fault - *x).abs() <= distance);
            let culprits: Vec<i32> = standing.extract_if(.., is_near).collect();
            if culprits.is_empty() {
                break;
            }
            culprits.iter().for_each(|x| clear_hazard(&mut level.grid, *x));
            removed.extend(culprits);
        }
    }
    removed.sort_unstable();
    let is_removed = |x: i32| removed.binary_search(&x).is_ok();
    obstacles.retain(|x| !is_removed(*x));
    level.markers.retain(|marker| marker.kind != MarkerKind::Gimmick || !is_removed(marker.cell.x));
}

/// An obstacle has bare ground on both sides, so it is all the hazard cells from its first column on.
fn clear_hazard(grid: &mut Grid, first: i32) {
    let has_hazard = |x: &i32| *x < grid.width() && grid.column(*x).iter().any(|kind| kind.hurts());
    let columns = first..first + (first..).take_while(has_hazard).count() as i32;
    columns.for_each(|x| clear(grid, x, |tile| tile.hurts()));
}

fn clear(grid: &mut Grid, x: i32, goes: fn(TileKind) -> bool) {
    for y in 0..grid.height() {
        if goes(grid.kind_at(x, y)) {
            grid.put(x, y, TileKind::Air);
        }
    }
}

/// Cuts a layout into stretches. They begin and end where one beat's ground meets the next one's, and no roof is carried across.
fn stretches(layout: &StageLayout, spec: &StageSpec) -> Vec<Stretch> {
    let beats = &layout.beats;
    let is_a_joint = |index: &usize| {
        let [before, after] = [&beats[index - 1], &beats[*index]];
        matches!(
            [before.sketch.ground.last(), after.sketch.ground.first()],
            [Some(Some(_)), Some(Some(_))]
        ) && after.sketch.slabs.iter().all(|slab| slab.x >= 0)
    };
    let joints: Vec<usize> =
        [0].into_iter().chain((1..beats.len()).filter(is_a_joint)).chain([beats.len()]).collect();
    let column_of = |index: usize| beats.get(index).map_or(layout.end(), |beat| beat.x);
    let margin = spec.reach.gap + spec.reach.lip;
    let stretch = |x: i32| {
        let first = joints.partition_point(|joint| column_of(*joint) <= x - margin).max(1) - 1;
        let last = joints.partition_point(|joint| column_of(*joint) < x + TILES + margin);
        let beats = joints[first]..joints[last.min(joints.len() - 1)];
        Stretch {
            columns: column_of(beats.start)..column_of(beats.end),
            own_columns: x - margin / 2..x + TILES + margin / 2,
            beats,
        }
    };
    // Locked sections can't be mended, and may be most of the stage. So they are skipped.
    let is_kept = |x: &i32| {
        let beat = &beats[beats.partition_point(|beat| beat.x <= *x) - 1];
        beat.zone == Zone::Kept && beat.end() >= x + TILES
    };
    (0..layout.end()).step_by(TILES as usize).filter(|x| !is_kept(x)).map(stretch).collect()
}

impl Stretch {
    /// The stage's columns in which it fails. `grid` holds it from the column `first` on.
    fn faults(&self, grid: &Grid, first: i32, spec: &StageSpec) -> Vec<i32> {
        // Level ground stands in for what lies beyond it.
        let pad = spec.reach.lip;
        let width = self.columns.len() as i32;
        let columns = (-pad..width + pad).map(|x| first + x.clamp(0, width - 1));
        let inside = grid.timed_within((Cell::new(first, 0), [width, grid.height()]));
        let timed: Vec<Timed> =
            inside.map(|timed| timed.moved(Cell::new(pad - first, 0))).collect();
        let mut grid = Grid::of_columns(grid, columns);
        *grid.timed_mut() = timed;
        for x in (0..pad).chain(pad + width..grid.width()) {
            clear(&mut grid, x, |tile| !tile.is_solid());
        }
        let [start, goal] = [pad / 2, grid.width() - 1 - pad / 2].map(|x| {
            let is_ground =
                |y: &i32| grid.kind_at(x, *y).is_air() && grid.kind_at(x, y + 1).is_solid();
            Cell::new(x, (0..grid.height()).rev().find(is_ground).unwrap_or(0))
        });
        let level = Level::new(grid, start, goal);
        let findings = match spec.reach.survey(&level) {
            // A bounce off an enemy may yet lead into a place with no way out.
            Ok(mut proof) => {
                let dead_ends = proof.dead_ends().map(Finding::Trap).collect();
                [dead_ends, proof.unfair_places(&level), proof.inspect(&spec.reach.prover, &level)]
                    .concat()
            }
            Err(findings) => findings,
        };
        let in_the_stage = |finding: &Finding| {
            let x = finding.cell().x - pad + self.columns.start;
            let counts = match finding {
                Finding::NoFooting(..) => false,
                Finding::Unfinishable { .. } => self.columns.contains(&x),
                // Other faults in the neighbours don't count, since their platforms may be reached from outside the stretch.
                _ => self.own_columns.contains(&x),
            };
            counts.then_some(x)
        };
        findings.iter().filter_map(in_the_stage).collect()
    }
}
