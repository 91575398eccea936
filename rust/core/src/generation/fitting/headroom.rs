//! How high a roof must be for the player to jump over an enemy that moves.

use super::StageSpec;
use crate::level::{Habitat, Level, Spawn};
use crate::proof::Effort;
use crate::terrain::{Cell, Grid, TileKind};

/// The most rows that are asked for beyond those of the enemy and the body.
const MOST_EXTRA_ROWS: i32 = 3;

/// For each of the stock's enemies, the free rows that it needs above the cell that it stands in.
pub(crate) fn measure(spec: &StageSpec) -> Vec<i32> {
    let of_kind = |index: usize| {
        let kind = &spec.stock.enemies[index];
        let least = kind.cells()[1] + spec.reach.character.cells_tall();
        let most = if kind.habitat == Habitat::Air { least } else { least + MOST_EXTRA_ROWS };
        (least..=most).find(|rows| gets_past_under(spec, index, *rows)).unwrap_or(least)
    };
    (0..spec.stock.enemies.len()).map(of_kind).collect()
}

fn gets_past_under(spec: &StageSpec, index: usize, rows: i32) -> bool {
    let reach = &spec.reach;
    let kind = &spec.stock.enemies[index];
    let width = Spawn::PATROL_TILES[0].max(kind.cells()[0] + 2);
    let margin = reach.gap + reach.lip;
    let mut grid = Grid::new(width + 2 * margin, rows + 3);
    for x in 0..grid.width() {
        [0, rows + 2].into_iter().for_each(|y| grid.put(x, y, TileKind::Solid));
    }
    let on_the_floor = |x| Cell::new(x, rows + 1);
    let spawn = Spawn {
        cell: on_the_floor(margin + width / 2),
        patrol_left: margin,
        patrol_right: margin + width - 1,
        habitat: kind.habitat,
    };
    let goal = on_the_floor(grid.width() - 2);
    let mut level = Level { spawns: vec![spawn], ..Level::new(grid, on_the_floor(1), goal) };
    level.line_up(&spawn, spec.lineup_for(&spawn, index));
    reach.survey(&level).is_ok_and(|mut proof| {
        proof.find_passages(&reach.prover, &level, Effort::Quick).blocked.is_empty()
    })
}
