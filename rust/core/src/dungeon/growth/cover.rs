//! Fills a top-down room with cover, mirrored both ways so that it looks built.

use crate::dice::Dice;
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{Area, RoomKind};
use crate::terrain::TileKind;

/// The sizes of pillars and walls, and those of heaps of obstacles.
const WALLS: [[i32; 2]; 7] = [[2, 2], [2, 2], [1, 1], [4, 1], [1, 3], [3, 2], [6, 1]];
const HEAPS: [[i32; 2]; 5] = [[1, 1], [2, 1], [1, 2], [3, 1], [2, 2]];
const FLIPS: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

pub(super) fn scatter(plan: &mut FloorPlan, index: usize, density: f64, dice: &mut Dice) {
    let inside = plan.rooms[index].inside;
    let kind = plan.rooms[index].kind;
    let [across, upright] = plan.walker.cells.map(|cells| cells + 1);
    let middle = Area::new(inside.x + inside.width / 2 - 1, inside.y + inside.height / 2 - 1, 2, 2)
        .grown(across - 1, upright - 1);
    let mut taken: Vec<Area> = plan.doors_of(index).map(|door| plan.apron(door)).collect();
    taken.extend((kind != RoomKind::Combat || dice.chance(0.6)).then_some(middle));
    let mut placed: Vec<Area> = Vec::new();
    let mut place = |plan: &mut FloorPlan, shape: Area, is_breakable: bool| {
        let mut images = FLIPS.map(|flip| shape.flipped(inside, flip)).to_vec();
        images.sort_unstable();
        images.dedup();
        // A gap to a wall or to other cover is closed, or else wide enough to pass at ease.
        let gaps = [(shape.x - inside.x, across), (shape.y - inside.y, upright)];
        let near = shape.grown(across, upright);
        let fits = inside.encloses(shape)
            && gaps.iter().all(|(gap, least)| *gap == 0 || gap >= least)
            && placed
                .iter()
                .chain(images.iter().filter(|image| **image != shape))
                .all(|other| !near.overlaps(*other))
            && images
                .iter()
                .all(|image| taken.iter().all(|area| !image.grown(1, 1).overlaps(*area)));
        for image in images.into_iter().filter(|_| fits) {
            placed.push(image);
            if is_breakable {
                plan.rooms[index].obstacles.extend(image.cells().map(Area::of));
            } else {
                image.fill(&mut plan.level.grid, TileKind::Solid);
            }
        }
        fits
    };

    if density > 0.0 && dice.chance(0.55) {
        let is_breakable = kind != RoomKind::Boss && dice.chance(0.35);
        let [width, height] = if is_breakable {
            [dice.between(1, 2), 1]
        } else {
            [dice.between(2, inside.width / 5), dice.between(1, inside.height / 4)]
        };
        place(plan, Area::new(inside.x, inside.y, width, height), is_breakable);
    }
    let share = if kind == RoomKind::Combat { 1.0 } else { 0.35 };
    let mut wanted = (density * share * f64::from(inside.width * inside.height) / 70.0
        + dice.share()) as i32
        * i32::from(density > 0.0);
    for _ in 0..12 * wanted {
        let is_breakable = kind != RoomKind::Boss && dice.chance(0.4);
        let shapes: &[[i32; 2]] = if is_breakable { &HEAPS } else { &WALLS };
        let [mut width, mut height] = shapes[dice.index(shapes.len())];
        let mut offset = |side: &mut i32, span: i32| {
            let is_centred = dice.chance(0.2);
            *side += i32::from(is_centred) * ((span - *side) % 2);
            if is_centred { (span - *side) / 2 } else { dice.between(1, span / 2 - *side) }
        };
        let (x, y) = (offset(&mut width, inside.width), offset(&mut height, inside.height));
        wanted -= i32::from(
            wanted > 0
                && place(plan, Area::new(inside.x + x, inside.y + y, width, height), is_breakable),
        );
    }
}
