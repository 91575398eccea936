//! Puts the start, the goal, keys, rewards, enemies and props where the player can get to them.

use super::plan::{FloorPlan, RoomCutout};
use super::proof::posts;
use super::proof::posts::post_at;
use super::proof::top_down::WalkableArea;
use super::{Area, Post, Role, RoomKind, View};
use crate::dice::Dice;
use crate::level::Spawn;
use crate::settings::Stock;
use crate::terrain::{Cell, Point, TileKind};

/// The shares of melee, ranged and charge.
const ROLE_WEIGHTS: [f64; 3] = [4.0, 2.0, 1.5];
/// The least distance between two things, in cells.
const SPACING: i32 = 2;
/// The shortest patrol that is generated.
const LEAST_PATROL: i32 = 3;
/// The floor for each prop, in tiles.
const TILES_A_PROP: usize = 22;

/// The cells that a body can stand in. In side view, the proof then tells whether it gets there.
fn spots(plan: &FloorPlan, room: usize, cutout: &RoomCutout) -> Vec<Cell> {
    let cells = plan.rooms[room].inside.cells();
    if plan.walker.view == View::TopDown {
        let flood = WalkableArea::of_body(plan, room, cutout);
        return cells.filter(|cell| flood.stands_in(*cell)).collect();
    }
    let is_level = |cell: &Cell| {
        let body = plan.walker.standing_in(*cell).grown(1, 0);
        cutout.is_clear(body)
            && (body.x..body.right()).all(|x| plan.level.grid.kind_at(x, cell.y + 1).is_floor())
    };
    cells.filter(is_level).collect()
}

fn nearest(cells: &[Cell], wish: Point) -> Option<Cell> {
    let distance = |cell: &&Cell| {
        (Area::of(**cell).middle().x - wish.x).abs() + (Area::of(**cell).middle().y - wish.y).abs()
    };
    cells.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}

/// `drawn` are the room's spawn points, if those are not chosen here. `reward` is the place that was built for that.
pub(crate) fn furnish(
    plan: &mut FloorPlan,
    index: usize,
    drawn: Option<Vec<(Cell, Role)>>,
    reward: Option<Point>,
    stock: &Stock,
    dice: &mut Dice,
) {
    let cutout = plan.cutout(index, None, TileKind::Solid, true);
    let room = plan.rooms[index].clone();
    let mut free = spots(plan, index, &cutout);
    let is_side = plan.walker.view == View::Side;
    let entry = plan.doors[room.doors[0]].arrival;
    let is_at_a_door =
        |cell: &Cell| plan.doors_of(index).any(|door| plan.apron(door).overlaps(Area::of(*cell)));
    free.retain(|cell| !is_at_a_door(cell) && !drawn.iter().flatten().any(|post| post.0 == *cell));
    let take = |free: &mut Vec<Cell>, wish: Point| {
        let cell = nearest(free, wish).unwrap_or(entry);
        free.retain(|other| !Area::of(cell).grown(SPACING - 1, SPACING - 1).contains(*other));
        cell
    };
    let middle = Point::new(
        room.inside.middle().x,
        if is_side { room.inside.bottom().into() } else { room.inside.middle().y },
    );
    let across = Area::of(entry).flipped(room.inside, [true, !is_side]).middle();
    let mut posts = Vec::new();
    match room.kind {
        RoomKind::Start => plan.level.start = take(&mut free, middle),
        RoomKind::Boss => {
            plan.level.goal = take(
                &mut free,
                Point::new(
                    (4.0 * across.x + middle.x) / 5.0,
                    if is_side { middle.y } else { (4.0 * across.y + middle.y) / 5.0 },
                ),
            );
            let boss = post_at(plan, index, &cutout, take(&mut free, middle), Role::Boss);
            posts.extend((!is_side || !stock.bosses.is_empty()).then_some(boss));
        }
        _ => {}
    }
    plan.rooms[index].reward = take(&mut free, reward.unwrap_or(middle));
    for key in 0..room.keys.len() {
        let far = Point::new(
            f64::from(dice.between(room.inside.x, room.inside.right())),
            if is_side { room.inside.y.into() } else { across.y },
        );
        plan.rooms[index].keys[key] = take(&mut free, far);
    }

    dice.shuffle(&mut free);
    if room.kind != RoomKind::Boss {
        let mut candidates = drawn.clone().unwrap_or_else(|| {
            free.iter()
                .map(|cell| (*cell, Role::ALL[dice.weighted(&ROLE_WEIGHTS).unwrap_or(0)]))
                .collect()
        });
        dice.shuffle(&mut candidates);
        let mut budget = room.threat;
        for (cell, role) in candidates {
            let is_crowded = |other: &Post| {
                drawn.is_none() && Area::of(other.cell).grown(SPACING, SPACING - 1).contains(cell)
            };
            if role.cost() > budget || posts.iter().any(is_crowded) {
                continue;
            }
            let post = post_at(plan, index, &cutout, cell, role);
            if posts::check(plan, index, &cutout, &post).is_ok()
                && (!is_side || drawn.is_some() || has_room(plan, &post, &posts, stock))
            {
                budget -= role.cost();
                posts.push(post);
            }
        }
    }
    let is_on_rock =
        |cell: &Cell| is_side && plan.level.grid.kind_at(cell.x, cell.y + 1).is_solid();
    free.retain(|cell| is_on_rock(cell) && posts.iter().all(|post| post.cell != *cell));
    let wanted = free.len().div_ceil(TILES_A_PROP);
    while plan.rooms[index].props.len() < wanted && !free.is_empty() {
        let wish = Area::of(free[0]).middle();
        plan.rooms[index].props.push(take(&mut free, wish));
    }
    plan.rooms[index].posts = posts;
}

/// Whether one of the game's walkers fits a patrol, beside those that share it.
fn has_room(plan: &FloorPlan, post: &Post, others: &[Post], stock: &Stock) -> bool {
    let spawn = post.spawn();
    let character = &plan.walker.character;
    let sharing = others.iter().filter(|other| {
        other.cell.y == post.cell.y
            && other.patrol[0] <= post.patrol[1]
            && post.patrol[0] <= other.patrol[1]
    });
    let fits = |size| character.has_room(&plan.level.grid, &spawn, size);
    let is_aloft = plan.level.grid.kind_at(post.cell.x, post.cell.y + 1).is_one_way();
    // A player who comes up through a platform needs room to land beside the enemy.
    spawn.patrol_width() >= if is_aloft { Spawn::LEAST_FLOOR_TILES } else { LEAST_PATROL }
        && (sharing.count() as i32) < spawn.budget()
        && (stock.enemies.is_empty() || stock.enemies.iter().any(|kind| fits(kind.size)))
}
