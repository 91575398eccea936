//! Fills a top-down room with cover, mirrored both ways so that it looks built.

use super::purposes::Purpose;
use crate::dice::Dice;
use crate::dungeon::plan::FloorPlan;
use crate::dungeon::{Area, Room, RoomKind};
use crate::terrain::{Point, TileKind};

/// The sizes of pillars and walls, and those of heaps of obstacles.
const WALLS: [[i32; 2]; 7] = [[2, 2], [2, 2], [1, 1], [4, 1], [1, 3], [3, 2], [6, 1]];
const HEAPS: [[i32; 2]; 5] = [[1, 1], [2, 1], [1, 2], [3, 1], [2, 2]];
const FLIPS: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

#[derive(Clone, Copy, PartialEq)]
enum Material {
    Wall,
    Obstacles,
    Spikes,
}

struct Cover<'a> {
    plan: &'a mut FloorPlan,
    index: usize,
    /// What stays free, and what has been filled.
    taken: Vec<Area>,
    placed: Vec<Area>,
}

impl Cover<'_> {
    /// The columns and rows that the body passes through at ease.
    fn passage(&self) -> [i32; 2] {
        self.plan.walker.cells.map(|cells| cells + 1)
    }

    /// Adds a shape and its mirror images, if all of them fit.
    fn place(&mut self, shape: Area, material: Material) -> bool {
        let inside = self.plan.rooms[self.index].inside;
        let [across, upright] = self.passage();
        let mut images = FLIPS.map(|flip| shape.flipped(inside, flip)).to_vec();
        images.sort_unstable();
        images.dedup();
        // A gap to a wall or to other cover is closed, or else wide enough to pass at ease.
        let gaps = [(shape.x - inside.x, across), (shape.y - inside.y, upright)];
        let near = shape.grown(across, upright);
        let mut others = self.placed.iter().chain(images.iter().filter(|image| **image != shape));
        let is_clear =
            |image: &Area| self.taken.iter().all(|area| !image.grown(1, 1).overlaps(*area));
        let fits = inside.encloses(shape)
            && gaps.iter().all(|(gap, least)| *gap == 0 || gap >= least)
            && others.all(|other| !near.overlaps(*other))
            && images.iter().all(is_clear);
        for image in images.into_iter().filter(|_| fits) {
            self.placed.push(image);
            match material {
                Material::Wall => image.fill(&mut self.plan.level.grid, TileKind::Solid),
                Material::Spikes => image.fill(&mut self.plan.level.grid, TileKind::Hazard),
                Material::Obstacles => {
                    self.plan.rooms[self.index].obstacles.extend(image.cells().map(Area::of))
                }
            }
        }
        fits
    }

    /// Adds a bar that is centred between the top and the bottom wall, or else one from each of those.
    fn place_a_bar(&mut self, x: i32, width: i32, is_centred: bool, material: Material) -> bool {
        let inside = self.plan.rooms[self.index].inside;
        let gap = self.passage()[1];
        let [y, height] = if is_centred {
            [gap, inside.height - 2 * gap]
        } else {
            [0, (inside.height - gap - 1) / 2]
        };
        height > 0 && self.place(Area::new(inside.x + x, inside.y + y, width, height), material)
    }

    /// Bars of spikes that the player has to wind between. It tells whether there are any.
    fn add_a_slalom(&mut self, dice: &mut Dice) -> bool {
        let half = self.plan.rooms[self.index].inside.width / 2;
        let across = self.passage()[0];
        let mut is_centred = dice.chance(0.5);
        let mut x = across + 1;
        while x < half {
            let width = dice.between(1, 2);
            let is_placed = self.place_a_bar(x, width, is_centred, Material::Spikes);
            is_centred ^= is_placed;
            x += if is_placed { width + across } else { 1 };
        }
        !self.placed.is_empty()
    }

    /// A screen on each side of the room's middle.
    fn add_a_vault(&mut self, has_spikes: bool, dice: &mut Dice) -> bool {
        let materials = [Material::Wall, Material::Obstacles, Material::Spikes];
        let material = materials[dice.index(2 + usize::from(has_spikes))];
        let is_centred = dice.chance(0.6);
        let half = self.plan.rooms[self.index].inside.width / 2;
        (1..half).rev().any(|x| self.place_a_bar(x, 1, is_centred, material))
    }
}

/// Gives the place for the reward, if the room has got what its purpose needs. `danger` is how likely a fight has spikes.
pub(super) fn scatter(
    plan: &mut FloorPlan,
    index: usize,
    purpose: Purpose,
    [density, danger]: [f64; 2],
    dice: &mut Dice,
) -> Option<Point> {
    let Room { inside, kind, .. } = plan.rooms[index];
    let taken = plan.doors_of(index).map(|door| plan.apron(door)).collect();
    let mut cover = Cover { plan, index, taken, placed: Vec::new() };
    let [across, upright] = cover.passage();
    let middle = Area::new(inside.x + inside.width / 2 - 1, inside.y + inside.height / 2 - 1, 2, 2);
    if purpose != Purpose::Fight || dice.chance(0.6) {
        cover.taken.push(middle.grown(across - 1, upright - 1));
    }
    let is_built = match purpose {
        Purpose::Trial => cover.add_a_slalom(dice),
        Purpose::Vault => cover.add_a_vault(danger > 0.0, dice),
        Purpose::None | Purpose::Fight | Purpose::Arena => false,
    };
    let has_spikes = purpose == Purpose::Fight && dice.chance(danger);
    let material =
        |is_breakable: bool| if is_breakable { Material::Obstacles } else { Material::Wall };

    if density > 0.0 && dice.chance(0.55) {
        let is_breakable = kind != RoomKind::Boss && dice.chance(0.35);
        let [width, height] = if is_breakable {
            [dice.between(1, 2), 1]
        } else {
            [dice.between(2, inside.width / 5), dice.between(1, inside.height / 4)]
        };
        cover.place(Area::new(inside.x, inside.y, width, height), material(is_breakable));
    }
    let share = if kind == RoomKind::Combat && !is_built { 1.0 } else { 0.35 };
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
        let material = if has_spikes && !is_breakable && dice.chance(0.6) {
            Material::Spikes
        } else {
            material(is_breakable)
        };
        let shape = Area::new(inside.x + x, inside.y + y, width, height);
        wanted -= i32::from(wanted > 0 && cover.place(shape, material));
    }
    is_built.then(|| inside.middle())
}
