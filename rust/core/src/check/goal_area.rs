//! Chooses where to stand for a goal that is an area.

use super::convex::{NO_AREA, area, within};
use super::landing_from;
use crate::level::Level;
use crate::proof::{Character, Ledges, Prover};
use crate::terrain::{Cell, Point, bounds, cell_of};

/// The cell in which a standing body touches one of the `outlines`, if there is any.
/// It prefers one that the player can get to, and then the one nearest to the level's goal.
pub(super) fn standing_place(
    prover: &Prover,
    level: &Level,
    character: &Character,
    outlines: &[Vec<Point>],
) -> Option<Cell> {
    let ledges = Ledges::find(&level.grid, character);
    let [width, height] = character.movement.body_size;
    // A capsule's corners are round, so only the cross within it counts.
    let radius = character.movement.corner_radius();
    let touches = |feet: Point| {
        [[radius * 0.9, 0.0], [0.0, radius * 0.9]].into_iter().any(|[narrower, lower]| {
            let half = width / 2.0 - narrower;
            let body = [Point::new(-half, lower - height), Point::new(half, -lower)];
            let body = body.map(|corner| corner + feet);
            outlines.iter().any(|outline| area(&within(outline, body)) > NO_AREA)
        })
    };
    let [low, high] = bounds(&outlines.concat());
    let columns = cell_of(low.x - width).max(0)..=cell_of(high.x + width).min(level.grid.width());
    let rows = cell_of(low.y - 2.0).max(-1)..=cell_of(high.y + height).min(level.grid.height());
    let cells = columns.flat_map(|x| rows.clone().map(move |y| Cell::new(x, y)));
    let mut places: Vec<(Cell, usize)> = cells
        .filter_map(|cell| Some((cell, ledges.under(cell)?)))
        .filter(|(cell, ledge)| touches(ledges.standing_point(*ledge, *cell)))
        .collect();
    places.sort_by_key(|(cell, _)| (cell.x - level.goal.x).abs() + (cell.y - level.goal.y).abs());
    let (nearest, its_ledge) = *places.first()?;
    if places.iter().all(|(_, ledge)| *ledge == its_ledge) {
        return Some(nearest);
    }
    let start = landing_from(level, level.start);
    let statuses =
        prover.ledge_statuses(&Level::new(level.grid.clone(), start, nearest), character);
    let reached = places.iter().find(|(_, ledge)| statuses[*ledge].is_reached);
    Some(reached.map_or(nearest, |(cell, _)| *cell))
}
