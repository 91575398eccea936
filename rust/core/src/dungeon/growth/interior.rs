//! Builds the inside of a side-view room: first its rock, and then climbs to whatever is out of reach.

use super::frame::Frame;
use crate::dice::Dice;
use crate::dungeon::plan::{Plan, Window};
use crate::dungeon::{Area, RoomKind, Side};
use crate::generation::{Rung, RungSearch};
use crate::grid::{Cell, Tile};
use crate::proof::{Ledge, reach_among};

/// How often a room is searched for a ledge that needs a climb.
const MOST_CLIMBS: usize = 12;

pub(super) struct Mason<'a> {
    pub frame: &'a Frame,
    pub plan: &'a mut Plan,
    pub dice: &'a mut Dice,
    pub room: usize,
    /// From 0 to 1. At 0 the room has only straight ladders.
    pub density: f64,
    /// How likely a stretch of floor has spikes.
    pub danger: f64,
    /// The widest gap that a climb may have.
    pub gap: i32,
    /// Whether climbs are searched for rung by rung, since those that were laid by rule have failed.
    pub searches: bool,
    /// What no more rock may go into.
    pub kept: Vec<Area>,
}

impl Mason<'_> {
    /// Tells whether a floor is still out of reach.
    pub fn build(&mut self) -> bool {
        let (inside, [wide, tall]) = (self.inside(), self.frame.walker.cells);
        for door in self.plan.rooms[self.room].doors.clone() {
            let door = self.plan.doors[door];
            let (apron, body) =
                (self.plan.apron(&door), self.frame.walker.standing_in(door.arrival));
            let clear =
                apron.joined(body).grown(if door.side.is_lateral() { 1 } else { wide + 1 }, 0);
            self.kept.push(if door.side == Side::Up { clear.grown(0, tall + 1) } else { clear });
            if door.side.is_lateral() && door.cells.bottom() < inside.bottom() {
                let width = wide + 3 + (self.density * 8.0 * self.dice.share()) as i32;
                let sill = Area::new(inside.x, door.cells.bottom(), width, 2)
                    .flipped(inside, [door.side == Side::Right, false]);
                sill.fill(&mut self.plan.level.grid, Tile::Solid);
                self.kept.push(sill.grown(wide + 1, tall + 1));
            }
        }
        self.frame.add_rungs(self.plan, self.room);
        if self.density > 0.0 {
            self.add_rock();
        }
        let mut tried = Vec::new();
        for _ in 0..MOST_CLIMBS {
            let floors = self.unreached();
            let Some(&ledge) = floors.iter().rev().find(|ledge| !tried.contains(*ledge)) else {
                return !floors.is_empty();
            };
            tried.push(ledge);
            if self.searches {
                self.search_climb_to(ledge);
            } else {
                self.climb_to(ledge);
            }
        }
        true
    }

    /// Takes out the platforms that every jump overshoots.
    pub fn prune(&mut self) {
        for cell in self.unreached().into_iter().flat_map(Area::cells) {
            if self.plan.level.grid.get(cell.x, cell.y) == Tile::Platform {
                self.plan.level.grid.set(cell.x, cell.y, Tile::Air);
            }
        }
        self.frame.add_rungs(self.plan, self.room);
    }

    fn inside(&self) -> Area {
        self.plan.rooms[self.room].inside
    }

    fn add_rock(&mut self) {
        let (inside, kind, tall) =
            (self.inside(), self.plan.rooms[self.room].kind, self.frame.walker.cells[1]);
        let ([across, down], [columns, rows]) =
            (self.plan.rooms[self.room].size.squares(), self.frame.square);
        if kind == RoomKind::Boss {
            // The boss needs its floor, and the player the air above it.
            self.kept.push(Area { y: inside.y + 3, ..inside });
        }
        for is_right in [false, true] {
            let size = self.dice.between(0, 3).min(inside.height / 4);
            let steps: Vec<Area> = (0..size)
                .map(|row| {
                    Area::new(inside.x, inside.y + row, 2 * (size - row) - 1, 1)
                        .flipped(inside, [is_right, false])
                })
                .collect();
            self.try_rock(&steps);
        }
        let count = |mason: &mut Self, each: f64| {
            (mason.density * each * f64::from(across) + mason.dice.share()) as i32
        };
        if down > 1 {
            for _ in 0..count(self, 3.0) {
                self.try_a_few(|mason| {
                    let width = mason.dice.between(6, columns / 2);
                    vec![Area::new(mason.column_for(width), inside.bottom() - rows, width, 2)]
                });
            }
        }
        for _ in 0..count(self, 2.4 * f64::from(down)) * i32::from(kind == RoomKind::Combat) {
            self.try_a_few(|mason| {
                let (width, thickness) = (mason.dice.between(4, 8), mason.dice.between(1, 2));
                let y =
                    mason.dice.between(inside.y + tall + 3, inside.bottom() - tall - 3 - thickness);
                vec![Area::new(mason.column_for(width), y, width, thickness)]
            });
        }
        for _ in 0..count(self, 2.0) {
            self.try_a_few(|mason| {
                let (tiers, rise) =
                    (mason.dice.between(1, 2), mason.dice.between(1, mason.frame.step.min(2)));
                let width = mason.dice.between(3, 6) + 4 * (tiers - 1);
                let base = Area::new(mason.column_for(width), inside.bottom() - rise, width, rise);
                (0..tiers).map(|tier| base.grown(-2 * tier, 0).moved([0, -rise * tier])).collect()
            });
        }
        for _ in 0..count(self, 2.0) {
            self.try_a_few(|mason| {
                let width = mason.dice.between(3, 6);
                let base = Area::new(mason.column_for(width), inside.y, width, 1);
                vec![base, base.grown(-1, 0).moved([0, 1])]
            });
        }
        let has_spikes = kind == RoomKind::Combat && self.gap >= 3;
        for _ in 0..across {
            if has_spikes && self.dice.chance(self.danger) {
                self.try_on_the_floor([2, 1], |mason, spikes| {
                    spikes.fill(&mut mason.plan.level.grid, Tile::Hazard)
                });
            }
            if self.dice.chance(self.density * 1.2) {
                let width = self.dice.between(1, 2);
                self.try_on_the_floor([width, 1], |mason, heap| {
                    mason.plan.rooms[mason.room].obstacles.extend(heap.cells().map(Area::of))
                });
            }
        }
    }

    /// The first column of something, which is against a wall or well clear of both.
    fn column_for(&mut self, width: i32) -> i32 {
        let (inside, clear) = (self.inside(), self.frame.walker.cells[0] + 2);
        match self.dice.between(0, 5) {
            0 => inside.x,
            1 => inside.right() - width,
            _ => self.dice.between(inside.x + clear, inside.right() - clear - width),
        }
    }

    fn try_a_few(&mut self, shape: impl Fn(&mut Self) -> Vec<Area>) {
        _ = (0..6).any(|_| {
            let parts = shape(self);
            self.try_rock(&parts)
        });
    }

    fn is_free(&self, area: Area) -> bool {
        self.inside().encloses(area) && self.kept.iter().all(|kept| !kept.overlaps(area))
    }

    fn try_rock(&mut self, parts: &[Area]) -> bool {
        let [wide, tall] = self.frame.walker.cells;
        let fits = parts.iter().all(|part| self.is_free(*part));
        for part in parts.iter().filter(|_| fits) {
            part.fill(&mut self.plan.level.grid, Tile::Solid);
            self.kept.push(part.grown(wide + 1, tall + 2));
        }
        fits
    }

    fn try_on_the_floor(&mut self, [width, height]: [i32; 2], put: impl FnOnce(&mut Self, Area)) {
        let (bottom, wide) = (self.inside().bottom(), self.frame.walker.cells[0]);
        let places: Vec<Area> = (0..4)
            .map(|_| Area::new(self.column_for(width), bottom - height, width, height))
            .collect();
        if let Some(place) = places.into_iter().find(|place| self.is_free(*place)) {
            put(self, place);
            self.kept.push(place.grown(wide + 2, 0));
        }
    }

    /// Each ledge of the room's window, with whether it can be reached from the room's bottom.
    fn ledges(&self, window: &Window) -> Vec<(Ledge, bool)> {
        let bottom = self.inside().bottom() - window.origin.y;
        reach_among(&window.grid, &self.frame.walker.character, |ledge| {
            (ledge.row <= bottom).then_some((ledge.row, ledge.columns[1] - ledge.columns[0]))
        })
    }

    /// The floors within the walls that can't be reached from the room's bottom, from the top down.
    fn unreached(&self) -> Vec<Area> {
        let (window, inside) =
            (self.plan.window(self.room, None, Tile::Solid, true), self.inside());
        let is_inside = |floor: &Area| {
            inside.encloses(
                self.frame.walker.standing_in(Cell::new(floor.x + floor.width / 2, floor.y - 1)),
            )
        };
        let floor_of = |row: i32, [first, last]: [i32; 2]| {
            Area::new(first + window.origin.x, row + window.origin.y, last + 1 - first, 1)
        };
        let mut floors: Vec<Area> = self
            .ledges(&window)
            .into_iter()
            .filter(|(_, is_reached)| !is_reached)
            .map(|(ledge, _)| floor_of(ledge.row, ledge.columns))
            .filter(is_inside)
            .collect();
        floors.sort_by_key(|floor| (floor.y, floor.x));
        floors
    }

    fn search_climb_to(&mut self, upper: Area) {
        let (window, walker) =
            (self.plan.window(self.room, None, Tile::Solid, true), &self.frame.walker);
        let reached = self.ledges(&window).into_iter().filter(|(_, is_reached)| *is_reached);
        let floors: Vec<Cell> = reached.map(|(ledge, _)| ledge.middle_cell()).collect();
        let (origin, inside) = (window.origin, self.inside());
        let width = walker.cells[0] + self.dice.between(2, 4);
        let search = RungSearch {
            character: &walker.character,
            rise: self.frame.step,
            widths: [width, 2 * width],
            columns: inside.x - origin.x..inside.right() - origin.x,
            floors: &floors,
        };
        let top = Rung { x: upper.x - origin.x, width: upper.width, row: upper.y - origin.y };
        for Rung { x, width, row } in search.below(top, window.grid).unwrap_or_default() {
            Area::new(x + origin.x, row + origin.y, width, 1)
                .fill(&mut self.plan.level.grid, Tile::Platform);
        }
    }

    /// Lays platforms down from a floor, to and fro, until the next floor below is a step away.
    fn climb_to(&mut self, mut upper: Area) {
        let (inside, [wide, tall], step) =
            (self.inside(), self.frame.walker.cells, self.frame.step);
        let mut is_rightward = self.dice.chance(0.5);
        loop {
            let grid = &self.plan.level.grid;
            let is_one_way = upper.is_all(grid, Tile::Platform);
            let width = wide + if self.density > 0.0 { self.dice.between(2, 4) } else { 2 };
            let gap = if self.density > 0.0 && is_one_way {
                self.dice.between(-1, (self.gap / 3).min(2))
            } else {
                0
            };
            let beside = [is_rightward, !is_rightward]
                .map(|is_right| if is_right { upper.right() + gap } else { upper.x - gap - width });
            let under = is_one_way.then_some(upper.x.min(inside.right() - width));
            let columns =
                under.filter(|_| self.density == 0.0).into_iter().chain(beside).chain(under);
            let below = |x: i32| {
                let rows = (upper.y + 1..inside.bottom()).take_while(|y| {
                    Area::new(x, *y, width, 1)
                        .cells()
                        .all(|cell| !grid.get(cell.x, cell.y).is_floor())
                });
                let depth = rows.count() as i32 + 1;
                let hops = (depth + step - 1) / step;
                let next = Area::new(x, upper.y + (depth + hops - 1) / hops, width, 1);
                let air = Area::new(x, upper.y - tall, width, tall + 1);
                let is_open = inside.encloses(air)
                    && air.cells().all(|cell| grid.get(cell.x, cell.y) != Tile::Solid);
                is_open.then_some((hops > 1).then_some(next))
            };
            let Some(Some(next)) = columns.into_iter().find_map(below) else { return };
            if !next.is_all(grid, Tile::Air)
                || self.plan.rooms[self.room]
                    .obstacles
                    .iter()
                    .any(|obstacle| obstacle.overlaps(next))
            {
                return;
            }
            next.fill(&mut self.plan.level.grid, Tile::Platform);
            is_rightward = (next.x > upper.x) == self.dice.chance(0.6);
            upper = next;
        }
    }
}
