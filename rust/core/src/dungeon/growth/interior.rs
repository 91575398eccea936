//! Builds the inside of a side-view room: first its rock, and then climbs to whatever is out of reach.

use crate::dice::Dice;
use crate::dungeon::geometry::RoomGeometry;
use crate::dungeon::plan::{FloorPlan, RoomCutout};
use crate::dungeon::{Area, RoomKind, Side};
use crate::generation::climb::{Climb, RungSearch};
use crate::generation::{Lifts, Platform, climb};
use crate::proof::{Character, LedgeStatus, Prover};
use crate::terrain::{Cell, TileKind};

/// How often a room is searched for a ledge that needs a climb.
const MOST_CLIMBS: usize = 12;

pub(super) struct RoomBuilder<'a> {
    pub prover: &'a Prover,
    pub geometry: &'a RoomGeometry,
    pub plan: &'a mut FloorPlan,
    pub dice: &'a mut Dice,
    pub room: usize,
    /// From 0 to 1. At 0 the room has only straight stacks of platforms.
    pub density: f64,
    /// How likely a stretch of floor has spikes.
    pub danger: f64,
    /// The widest gap that a climb may have.
    pub gap: i32,
    /// Whether climbs are searched for rung by rung, since those that were laid by rule have failed.
    pub searches: bool,
    /// Who has to get to each floor. One that has skills gets no climb to a floor that those lead to.
    pub climber: Character,
    /// The ladders and springs that may take the place of a climb.
    pub lifts: Lifts,
    /// What no more rock may go into.
    pub kept: Vec<Area>,
}

impl RoomBuilder<'_> {
    /// Gives the doors their sills and rungs, and keeps the way to them clear.
    pub fn build_doorways(&mut self) {
        let inside = self.inside();
        let [wide, tall] = self.geometry.walker.cells;
        for door in self.plan.rooms[self.room].doors.clone() {
            let door = self.plan.doors[door];
            let apron = self.plan.apron(&door);
            let body = self.geometry.walker.standing_in(door.arrival);
            let clear =
                apron.joined(body).grown(if door.side.is_lateral() { 1 } else { wide + 1 }, 0);
            self.kept.push(if door.side == Side::Up { clear.grown(0, tall + 1) } else { clear });
            if door.side.is_lateral() && door.cells.bottom() < inside.bottom() {
                let width = wide + 3 + (self.density * 8.0 * self.dice.share()) as i32;
                let sill = Area::new(inside.x, door.cells.bottom(), width, 2)
                    .flipped(inside, [door.side == Side::Right, false]);
                sill.fill(&mut self.plan.level.grid, TileKind::Solid);
                self.kept.push(sill.grown(wide + 1, tall + 1));
            }
        }
        self.geometry.add_rungs(self.plan, self.room);
    }

    /// Adds cover and climbs. It tells whether a floor is still out of reach.
    pub fn finish(&mut self) -> bool {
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
            } else if !self.lift_to(ledge) {
                self.climb_to(ledge);
            }
        }
        true
    }

    /// Takes out the platforms that every jump overshoots.
    pub fn prune(&mut self) {
        for cell in self.unreached().into_iter().flat_map(Area::cells) {
            if self.plan.level.grid.kind_at(cell.x, cell.y) == TileKind::Platform {
                self.plan.level.grid.put(cell.x, cell.y, TileKind::Air);
            }
        }
        self.geometry.add_rungs(self.plan, self.room);
    }

    pub fn inside(&self) -> Area {
        self.plan.rooms[self.room].inside
    }

    fn add_rock(&mut self) {
        let inside = self.inside();
        let kind = self.plan.rooms[self.room].kind;
        let tall = self.geometry.walker.cells[1];
        let [across, down] = self.plan.rooms[self.room].size.squares();
        let [columns, rows] = self.geometry.square;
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
        let count = |builder: &mut Self, each: f64| {
            (builder.density * each * f64::from(across) + builder.dice.share()) as i32
        };
        if down > 1 {
            for _ in 0..count(self, 3.0) {
                self.try_a_few(|builder| {
                    let width = builder.dice.between(6, columns / 2);
                    vec![Area::new(builder.column_for(width), inside.bottom() - rows, width, 2)]
                });
            }
        }
        for _ in 0..count(self, 2.4 * f64::from(down)) * i32::from(kind == RoomKind::Combat) {
            self.try_a_few(|builder| {
                let width = builder.dice.between(4, 8);
                let thickness = builder.dice.between(1, 2);
                let y = builder
                    .dice
                    .between(inside.y + tall + 3, inside.bottom() - tall - 3 - thickness);
                vec![Area::new(builder.column_for(width), y, width, thickness)]
            });
        }
        for _ in 0..count(self, 2.0) {
            self.try_a_few(|builder| {
                let tiers = builder.dice.between(1, 2);
                let rise = builder.dice.between(1, builder.geometry.step.min(2));
                let width = builder.dice.between(3, 6) + 4 * (tiers - 1);
                let base =
                    Area::new(builder.column_for(width), inside.bottom() - rise, width, rise);
                (0..tiers).map(|tier| base.grown(-2 * tier, 0).moved([0, -rise * tier])).collect()
            });
        }
        for _ in 0..count(self, 2.0) {
            self.try_a_few(|builder| {
                let width = builder.dice.between(3, 6);
                let base = Area::new(builder.column_for(width), inside.y, width, 1);
                vec![base, base.grown(-1, 0).moved([0, 1])]
            });
        }
        let has_spikes = kind == RoomKind::Combat && self.gap >= 3;
        for _ in 0..across {
            if has_spikes && self.dice.chance(self.danger) {
                self.try_on_the_floor([2, 1], |builder, spikes| {
                    spikes.fill(&mut builder.plan.level.grid, TileKind::Hazard)
                });
            }
            if self.dice.chance(self.density * 1.2) {
                let width = self.dice.between(1, 2);
                self.try_on_the_floor([width, 1], |builder, heap| {
                    builder.plan.rooms[builder.room].obstacles.extend(heap.cells().map(Area::of))
                });
            }
        }
    }

    /// The first column of something, which is against a wall or well clear of both.
    fn column_for(&mut self, width: i32) -> i32 {
        let inside = self.inside();
        let clear = self.geometry.walker.cells[0] + 2;
        match self.dice.between(0, 5) {
            0 => inside.x,
            1 => inside.right() - width,
            _ => self.dice.between(inside.x + clear, inside.right() - clear - width),
        }
    }

    fn try_a_few(&mut self, shape: impl Fn(&mut Self) -> Vec<Area>) {
        for _ in 0..6 {
            let parts = shape(self);
            if self.try_rock(&parts) {
                return;
            }
        }
    }

    pub fn is_free(&self, area: Area) -> bool {
        self.inside().encloses(area) && self.kept.iter().all(|kept| !kept.overlaps(area))
    }

    fn try_rock(&mut self, parts: &[Area]) -> bool {
        let [wide, tall] = self.geometry.walker.cells;
        let fits = parts.iter().all(|part| self.is_free(*part));
        for part in parts.iter().filter(|_| fits) {
            part.fill(&mut self.plan.level.grid, TileKind::Solid);
            self.kept.push(part.grown(wide + 1, tall + 2));
        }
        fits
    }

    fn try_on_the_floor(&mut self, [width, height]: [i32; 2], put: impl FnOnce(&mut Self, Area)) {
        let bottom = self.inside().bottom();
        let wide = self.geometry.walker.cells[0];
        let places: Vec<Area> = (0..4)
            .map(|_| Area::new(self.column_for(width), bottom - height, width, height))
            .collect();
        if let Some(place) = places.into_iter().find(|place| self.is_free(*place)) {
            put(self, place);
            self.kept.push(place.grown(wide + 2, 0));
        }
    }

    /// Each ledge of the room's cutout, with whether it can be reached from the room's bottom.
    fn ledges(&self, cutout: &RoomCutout) -> Vec<LedgeStatus> {
        let bottom = self.inside().bottom() - cutout.origin.y;
        self.prover.reach_among(&cutout.grid, &self.climber, |ledge| {
            (ledge.row <= bottom).then_some((ledge.row, ledge.columns[1] - ledge.columns[0]))
        })
    }

    /// The floors within the walls that can't be reached from the room's bottom, from the top down.
    pub fn unreached(&self) -> Vec<Area> {
        let cutout = self.plan.cutout(self.room, None, TileKind::Solid, true);
        let inside = self.inside();
        let is_inside = |floor: &Area| {
            inside.encloses(
                self.geometry.walker.standing_in(Cell::new(floor.x + floor.width / 2, floor.y - 1)),
            )
        };
        let floor_of = |row: i32, [first, last]: [i32; 2]| {
            Area::new(first + cutout.origin.x, row + cutout.origin.y, last + 1 - first, 1)
        };
        let mut floors: Vec<Area> = self
            .ledges(&cutout)
            .into_iter()
            .filter(|status| !status.is_reached)
            .map(|status| floor_of(status.ledge.row, status.ledge.columns))
            .filter(is_inside)
            .collect();
        floors.sort_by_key(|floor| (floor.y, floor.x));
        floors
    }

    fn search_climb_to(&mut self, upper: Area) {
        let cutout = self.plan.cutout(self.room, None, TileKind::Solid, true);
        let walker = &self.geometry.walker;
        let reached = self.ledges(&cutout).into_iter().filter(|status| status.is_reached);
        let floors: Vec<Cell> = reached.map(|status| status.ledge.middle_cell()).collect();
        let origin = cutout.origin;
        let inside = self.inside();
        let width = walker.cells[0] + self.dice.between(2, 4);
        let search = RungSearch {
            prover: self.prover,
            zero_row: -origin.y,
            character: &walker.character,
            rise: self.geometry.step,
            widths: [width, 2 * width],
            columns: inside.x - origin.x..inside.right() - origin.x,
            floors: &floors,
        };
        let top = Platform { x: upper.x - origin.x, ..platform_of(upper) };
        for rung in search.below(top, cutout.grid).unwrap_or_default() {
            area_of(rung).moved([origin.x, 0]).fill(&mut self.plan.level.grid, TileKind::Platform);
        }
    }

    /// Lays platforms down from a floor, to and fro, until the next floor below is a step away.
    fn climb_to(&mut self, floor: Area) {
        let mut is_rightward = self.dice.chance(0.5);
        climb::lay(platform_of(floor), |upper| {
            let rung = self.rung_below(area_of(upper), is_rightward)?;
            rung.fill(&mut self.plan.level.grid, TileKind::Platform);
            is_rightward = (rung.x > upper.x) == self.dice.chance(0.6);
            Some(platform_of(rung))
        });
    }

    /// None if a floor is a step below `upper`, or if there is no room for a rung.
    fn rung_below(&mut self, upper: Area, is_rightward: bool) -> Option<Area> {
        let inside = self.inside();
        let [wide, tall] = self.geometry.walker.cells;
        let grid = &self.plan.level.grid;
        let is_one_way = upper.is_all(grid, TileKind::Platform);
        let is_bare = self.density == 0.0;
        let width = wide + if is_bare { 2 } else { self.dice.between(2, 4) };
        let gap =
            if !is_bare && is_one_way { self.dice.between(-1, (self.gap / 3).min(2)) } else { 0 };
        let beside = [is_rightward, !is_rightward]
            .map(|is_right| if is_right { upper.right() + gap } else { upper.x - gap - width });
        let under = is_one_way.then_some(upper.x.min(inside.right() - width));
        let has_room_to_jump = |x: &i32| {
            let air = Area::new(*x, upper.y - tall, width, tall + 1);
            inside.encloses(air) && air.cells().all(|cell| !grid.kind_at(cell.x, cell.y).is_solid())
        };
        let x = under
            .filter(|_| is_bare)
            .into_iter()
            .chain(beside)
            .chain(under)
            .find(has_room_to_jump)?;

        let has_no_floor = |y: &i32| (x..x + width).all(|x| !grid.kind_at(x, *y).is_floor());
        let depth = (upper.y + 1..inside.bottom()).take_while(has_no_floor).count() as i32 + 1;
        // The lowest rung of an even climb is its longest hop, and that is taken first here.
        let hop = Climb::even(depth, self.geometry.step, 0).heights().last()?;
        let rung = Area::new(x, upper.y + hop, width, 1);
        let is_in_its_way = |obstacle: &Area| obstacle.overlaps(rung);
        let is_free = rung.is_all(grid, TileKind::Air)
            && !self.plan.rooms[self.room].obstacles.iter().any(is_in_its_way);
        is_free.then_some(rung)
    }
}

/// A climb counts heights upward. In a dungeon, they count from row 0.
fn platform_of(floor: Area) -> Platform {
    Platform { x: floor.x, width: floor.width, height: -floor.y }
}

fn area_of(platform: Platform) -> Area {
    Area::new(platform.x, -platform.height, platform.width, 1)
}
