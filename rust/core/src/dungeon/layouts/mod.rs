//! Rooms that a designer drew.

use serde::{Deserialize, Serialize};

use super::furnishing::furnish;
use super::geometry::RoomGeometry;
use super::plan::FloorPlan;
use super::proof::posts::post_at;
use super::proof::{NOT_FOR_TOP_DOWN, check_room};
use super::{Area, Door, Role, Room, RoomKind, RoomSize};
use crate::dice::{Dice, Stream};
use crate::findings::Fault;
use crate::generation::climb::Climb;
use crate::level::Level;
use crate::proof::Prover;
use crate::settings::Stock;
use crate::terrain::{Cell, Grid, TileKind};

pub(super) const ROLES: [(char, Role); 3] =
    [('m', Role::Melee), ('r', Role::Ranged), ('c', Role::Charge)];
const STOCK: [(&str, &str); 4] = [
    ("colonnade", include_str!("colonnade.txt")),
    ("crossroads", include_str!("crossroads.txt")),
    ("keep", include_str!("keep.txt")),
    ("trenches", include_str!("trenches.txt")),
];

/// A hand-made combat room. It is checked for the body and the jump in use, and left out with a warning if it fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// Its name in rooms and in warnings.
    pub name: String,
    /// The room with its walls, in the text form. `D` is where a door may be, `%` is an obstacle,
    /// and `m`, `r` and `c` are spawn points for melee, ranged and charge.
    pub rows: Vec<String>,
    /// More obstacles, of any size.
    pub obstacles: Vec<Area>,
    /// Its share among the rooms that it suits. A generated room has 1.
    pub weight: f64,
}

impl Default for Layout {
    fn default() -> Self {
        Self { name: "layout".into(), rows: Vec::new(), obstacles: Vec::new(), weight: 1.0 }
    }
}

impl Layout {
    /// From its rows as one text.
    pub fn from_text(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self {
            name: name.into(),
            rows: text.trim().lines().map(str::to_owned).collect(),
            ..Self::default()
        }
    }

    /// Large top-down rooms with cover, for the default room size.
    pub fn stock() -> Vec<Self> {
        STOCK.iter().map(|(name, text)| Self::from_text(name, text)).collect()
    }
}

/// A layout that has been read, or one of its mirror images. Its cells count from its own corner.
#[derive(Clone)]
pub(super) struct ProvenLayout {
    name: String,
    pub weight: f64,
    size: RoomSize,
    tiles: Grid,
    obstacles: Vec<Area>,
    posts: Vec<(Cell, Role)>,
    /// The cells marked `D`.
    doorways: Vec<Cell>,
    /// The doors that they allow, counted from the corner of the room's area.
    doors: Vec<Door>,
}

/// A layout and those of its mirror images that hold too. They share its weight.
pub(super) fn read(
    prover: &Prover,
    layout: &Layout,
    geometry: &RoomGeometry,
) -> Result<Vec<ProvenLayout>, Fault> {
    let drawn = parse(layout, geometry)?.proven(prover, geometry)?;
    let flips = [[true, false], [false, true], [true, true]]
        .into_iter()
        .take(if geometry.is_side() { 1 } else { 3 });
    let mut all: Vec<ProvenLayout> =
        flips.filter_map(|flip| drawn.flipped(flip).proven(prover, geometry).ok()).collect();
    all.push(drawn);
    let weight = layout.weight / all.len() as f64;
    Ok(all.into_iter().map(|drawn| ProvenLayout { weight, ..drawn }).collect())
}

/// Those images of a layout that use none of some kinds of tile. The one that was drawn is the last, and has to be among them.
pub(super) fn without_kinds(
    mut images: Vec<ProvenLayout>,
    missing: &[TileKind],
) -> Result<Vec<ProvenLayout>, Fault> {
    let first_use =
        |image: &ProvenLayout| image.tiles.filled_cells().find(|(_, kind)| missing.contains(kind));
    if let Some((cell, kind)) = images.last().and_then(first_use) {
        return Err(Fault::at(
            cell,
            format!(
                "there is a {:?}, and the catalog has nothing for that: add a tile for it, or take it out",
                kind.symbol()
            ),
        ));
    }
    images.retain(|image| first_use(image).is_none());
    Ok(images)
}

fn empty_room(geometry: &RoomGeometry, size: RoomSize) -> Room {
    geometry.room(RoomKind::Combat, size, Cell::default())
}

/// The cells of a layout's outermost ring that a door's passage goes through.
fn doorway(geometry: &RoomGeometry, room: &Room, door: &Door) -> Area {
    let outline = geometry.outline(room);
    let [x, y] = [
        door.cells.x.clamp(outline.x, outline.right() - 1),
        door.cells.y.clamp(outline.y, outline.bottom() - 1),
    ];
    Area { x: x - outline.x, y: y - outline.y, ..door.cells }
}

/// Rows within a step of each other, from the floor up to every door.
fn ledge_rows(geometry: &RoomGeometry, room: &Room, doors: &[Door]) -> Vec<i32> {
    let mut sills: Vec<i32> =
        doors.iter().map(|door| door.arrival.y + 1).chain([room.inside.bottom()]).collect();
    sills.sort_unstable();
    sills.dedup();
    let between = |pair: &[i32]| {
        let top = pair[0];
        let bottom = pair[1];
        let rungs = Climb::even(bottom - top, geometry.step, 0).heights();
        [top].into_iter().chain(rungs.map(move |height| bottom - height))
    };
    sills.windows(2).flat_map(between).collect()
}

pub(super) fn template(size: RoomSize, geometry: &RoomGeometry) -> String {
    let room = empty_room(geometry, size);
    let outline = geometry.outline(&room);
    let doors = geometry.possible_doors(&room);
    let ledges = if geometry.is_side() { ledge_rows(geometry, &room, &doors) } else { Vec::new() };
    // A character that can't drop through gets down by the middle.
    let is_a_ledge = |x: i32, y: i32| {
        ledges.contains(&(outline.y + y))
            && (2 * x + 1 - outline.width).abs() > geometry.walker.cells[0] + 2
    };
    let symbol = |x: i32, y: i32| match doors
        .iter()
        .any(|door| doorway(geometry, &room, door).contains(Cell::new(x, y)))
    {
        true => 'D',
        false if room.inside.contains(Cell::new(outline.x + x, outline.y + y)) => {
            if is_a_ledge(x, y) { '=' } else { '.' }
        }
        false => '#',
    };
    (0..outline.height)
        .flat_map(|y| (0..outline.width).map(move |x| symbol(x, y)).chain(['\n']))
        .collect()
}

fn parse(layout: &Layout, geometry: &RoomGeometry) -> Result<ProvenLayout, Fault> {
    let rows: Vec<&str> = layout.rows.iter().map(|row| row.trim()).collect();
    let measures = |size: &RoomSize| {
        let outline = geometry.outline(&empty_room(geometry, *size));
        [outline.width as usize, outline.height as usize]
    };
    let own = [rows.first().map_or(0, |row| row.chars().count()), rows.len()];
    let Some(&size) = RoomSize::ALL.iter().rev().find(|size| measures(size) == own) else {
        let known: Vec<String> = RoomSize::ALL
            .iter()
            .map(|size| {
                format!("{} by {} for {}", measures(size)[0], measures(size)[1], size.name())
            })
            .collect();
        return Err(Fault::at(
            Cell::default(),
            format!("the rows are {} by {} cells: make them {}", own[0], own[1], known.join(", ")),
        ));
    };
    let room = empty_room(geometry, size);
    let inside = Area { x: 1, y: 1, ..room.inside };
    let tiles = Grid::new(own[0] as i32, own[1] as i32);
    let mut drawn = ProvenLayout {
        name: layout.name.clone(),
        weight: 0.0,
        size,
        tiles,
        obstacles: Vec::new(),
        posts: Vec::new(),
        doorways: Vec::new(),
        doors: Vec::new(),
    };
    for (row, y) in rows.iter().zip(0..) {
        if row.chars().count() != own[0] {
            return Err(Fault::at(
                Cell::new(0, y),
                format!("a row is not as long as the first: give it {} cells", own[0]),
            ));
        }
        for (symbol, cell) in row.chars().zip((0..).map(|x| Cell::new(x, y))) {
            let tile = TileKind::of_symbol(symbol);
            let role = ROLES.iter().find(|entry| entry.0 == symbol);
            match (symbol, tile, role) {
                ('D', ..) => drawn.doorways.push(cell),
                ('=', ..) if !geometry.is_side() => {
                    return Err(Fault::at(
                        cell,
                        "a top-down room has a one-way platform: remove it",
                    ));
                }
                (_, Some(tile), _) if !geometry.is_side() && !tile.is_released() => {
                    return Err(Fault::at(cell, NOT_FOR_TOP_DOWN));
                }
                (_, None, None) if symbol != '%' => {
                    return Err(Fault::at(
                        cell,
                        format!(
                            "there is a {symbol:?}: use one of {} D % m r c",
                            TileKind::symbols()
                        ),
                    ));
                }
                _ if symbol != '#' && !inside.contains(cell) => {
                    return Err(Fault::at(cell, "the wall has a hole: make it # or D"));
                }
                (_, Some(tile), _) => drawn.tiles.put(cell.x, cell.y, tile),
                (_, _, Some((_, role))) => drawn.posts.push((cell, *role)),
                _ => drawn.obstacles.push(Area::of(cell)),
            }
        }
    }
    if let Some(stray) = layout.obstacles.iter().find(|obstacle| !inside.encloses(**obstacle)) {
        return Err(Fault::at(
            stray.corner(),
            "an obstacle is not within the walls: move it, and give it a size",
        ));
    }
    drawn.obstacles.extend(&layout.obstacles);
    Ok(drawn)
}

impl ProvenLayout {
    fn flipped(&self, flip: [bool; 2]) -> Self {
        let whole = Area::new(0, 0, self.tiles.width(), self.tiles.height());
        let image = |cell: Cell| Area::of(cell).flipped(whole, flip).corner();
        let mut other = self.clone();
        // Only a side view has ramps, and that is only flipped from left to right.
        whole.cells().for_each(|cell| {
            other.tiles.put(
                cell.x,
                cell.y,
                self.tiles.kind_at(image(cell).x, image(cell).y).mirrored(),
            )
        });
        other.obstacles.iter_mut().for_each(|obstacle| *obstacle = obstacle.flipped(whole, flip));
        other
            .posts
            .iter_mut()
            .map(|post| &mut post.0)
            .chain(&mut other.doorways)
            .for_each(|cell| *cell = image(*cell));
        other
    }

    /// Tries it as a room on its own, with all of its doors and spawn points.
    fn proven(mut self, prover: &Prover, geometry: &RoomGeometry) -> Result<Self, Fault> {
        let room = empty_room(geometry, self.size);
        let outline = geometry.outline(&room);
        let possible = geometry.possible_doors(&room);
        let is_marked = |door: &&Door| {
            doorway(geometry, &room, door).cells().any(|cell| self.doorways.contains(&cell))
        };
        self.doors = possible.iter().filter(is_marked).copied().collect();
        let is_stray = |cell: &&Cell| {
            !self.doors.iter().any(|door| doorway(geometry, &room, door).contains(**cell))
        };
        if let Some(cell) = self.doorways.iter().find(is_stray) {
            return Err(Fault::at(*cell, "no door can be: put each D where the template has one"));
        } else if self.doors.is_empty() {
            return Err(Fault::at(
                Cell::default(),
                "the layout has no door: keep some D of the template",
            ));
        }
        let level = Level::new(
            Grid::new(room.area.width, room.area.height),
            Cell::default(),
            Cell::default(),
        );
        let mut plan =
            FloorPlan::new(geometry.walker.clone(), level, vec![room], self.doors.clone());
        geometry.hollow(&mut plan, 0);
        self.stamp(geometry, &mut plan, 0);
        let posts = self.posts_in(geometry, &plan.rooms[0]);
        furnish(
            &mut plan,
            0,
            Some(posts.clone()),
            None,
            &Stock::default(),
            &mut Dice::new(0, Stream::Rooms, 0),
        );
        let cutout = plan.cutout(0, None, TileKind::Solid, true);
        plan.rooms[0].posts =
            posts.into_iter().map(|(cell, role)| post_at(&plan, 0, &cutout, cell, role)).collect();
        check_room(prover, &plan, 0).map_err(|fault| {
            Fault::at(Cell::new(fault.cell.x - outline.x, fault.cell.y - outline.y), fault.reason)
        })?;
        Ok(self)
    }

    pub fn suits(&self, plan: &FloorPlan, index: usize) -> bool {
        let room = &plan.rooms[index];
        let is_drawn = |door: &Door| {
            self.doors.iter().any(|own| own.cells.moved([room.area.x, room.area.y]) == door.cells)
        };
        room.kind == RoomKind::Combat
            && room.size == self.size
            && plan.doors_of(index).all(is_drawn)
    }

    /// Into a hollow room.
    pub fn stamp(&self, geometry: &RoomGeometry, plan: &mut FloorPlan, index: usize) {
        let room = &mut plan.rooms[index];
        let Area { x, y, .. } = geometry.outline(room);
        room.inside.cells().for_each(|cell| {
            plan.level.grid.put(cell.x, cell.y, self.tiles.kind_at(cell.x - x, cell.y - y))
        });
        room.obstacles = self.obstacles.iter().map(|obstacle| obstacle.moved([x, y])).collect();
        room.layout.clone_from(&self.name);
        geometry.add_rungs(plan, index);
    }

    pub fn posts_in(&self, geometry: &RoomGeometry, room: &Room) -> Vec<(Cell, Role)> {
        let Area { x, y, .. } = geometry.outline(room);
        self.posts.iter().map(|(cell, role)| (Cell::new(cell.x + x, cell.y + y), *role)).collect()
    }
}
