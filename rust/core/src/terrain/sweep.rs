//! Moves a box through the grid and reports what it meets: the proof's stand-in for an engine's collision.

use super::{Effects, Point, TileKind, WallTouch, cell_of};

/// Keeps a box that rests against a cell's border out of that cell.
pub(crate) const TOUCHING: f64 = 1e-7;

/// The room that a body takes, in tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub half_width: f64,
    pub height: f64,
    /// How far past a floor's edge the body's middle can be while it stands.
    pub grip: f64,
}

impl Hull {
    /// The first and last row beside the straight sides of a capsule whose feet are at `y`.
    pub fn rows_between_round_ends(self, y: f64, radius: f64) -> [i32; 2] {
        let bottom = cell_of(y - radius);
        [cell_of(y - self.height + radius).min(bottom), bottom]
    }
}

/// What one tick's movement met.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    pub wall: bool,
    pub ceiling: bool,
    pub floor: bool,
    pub hazard: bool,
}

/// A hull in a grid.
pub(crate) struct Sweep<Cells> {
    tile_at: Cells,
    hull: Hull,
    pub at: Point,
    /// Between these corners the hull enters no new cell, so most ticks need no look at the grid.
    free: [Point; 2],
}

/// The first and last column and row that a hull covers.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl<Cells: Fn(i32, i32) -> TileKind> Sweep<Cells> {
    pub fn new(tile_at: Cells, hull: Hull, at: Point) -> Self {
        Self { tile_at, hull, at, free: [at; 2] }
    }

    /// Puts the hull somewhere else, without a look at what lies between.
    pub fn place(&mut self, at: Point) {
        self.at = at;
        self.free = [at; 2];
    }

    pub fn cover(&self) -> CellRange {
        let Point { x, y } = self.at;
        CellRange {
            left: cell_of(x - self.hull.half_width + TOUCHING),
            right: cell_of(x + self.hull.half_width - TOUCHING),
            top: cell_of(y - self.hull.height + TOUCHING),
            bottom: cell_of(y - TOUCHING),
        }
    }

    pub fn wall_touch(&self) -> WallTouch {
        WallTouch::find(&self.tile_at, self.hull, self.at, WallTouch::EXACT)
    }

    /// Whether any cell of `cover` passes the test.
    pub fn any(&self, cover: CellRange, test: impl Fn(TileKind) -> bool) -> bool {
        (cover.left..cover.right + 1)
            .any(|x| (cover.top..cover.bottom + 1).any(|y| test((self.tile_at)(x, y))))
    }

    /// All that the tiles of some cells do to a body.
    fn effects_in(&self, cover: CellRange) -> Effects {
        let mut effects = Effects::NONE;
        for x in cover.left..cover.right + 1 {
            for y in cover.top..cover.bottom + 1 {
                effects = effects.and((self.tile_at)(x, y).effects());
            }
        }
        effects
    }

    /// Whether the hull is inside something that blocks or hurts.
    pub fn is_obstructed(&self) -> bool {
        self.any(self.cover(), TileKind::obstructs)
    }

    /// Moves along a straight line, sliding on walls and ceilings, and stops on a floor.
    #[inline]
    pub fn advance(&mut self, dx: f64, dy: f64) -> Contacts {
        let to = Point::new(self.at.x + dx, self.at.y + dy);
        let [low, high] = self.free;
        if low.x <= to.x && to.x <= high.x && low.y <= to.y && to.y <= high.y {
            self.at = to;
            return Contacts::default();
        }
        self.cross_borders(dx, dy)
    }

    fn cross_borders(&mut self, mut dx: f64, mut dy: f64) -> Contacts {
        let mut contacts = Contacts::default();
        let mut cover = self.cover();
        loop {
            let [low, high] = self.bounds_of(cover);
            let room_x = if dx > 0.0 { high.x } else { low.x } - self.at.x;
            let room_y = if dy > 0.0 { high.y } else { low.y } - self.at.y;
            let share_until = |room: f64, step: f64| {
                if room.abs() < step.abs() { (room / step).max(0.0) } else { 2.0 }
            };
            let until_x = share_until(room_x, dx);
            let until_y = share_until(room_y, dy);
            let share = until_x.min(until_y).min(1.0);
            self.at = Point::new(self.at.x + dx * share, self.at.y + dy * share);
            dx *= 1.0 - share;
            dy *= 1.0 - share;
            // The leading edges keep the cells that they have just entered; the trailing ones let go.
            let now = self.cover();
            if until_x > 1.0 && until_y > 1.0 {
                self.free = self.bounds_of(now);
                // Feet that rise out of their row can land on its platforms on the way down.
                self.free[0].y = self.free[0].y.max(f64::from(now.bottom) + 2.0 * TOUCHING);
                return contacts;
            }
            (cover.left, cover.right) =
                if dx < 0.0 { (cover.left, now.right) } else { (now.left, cover.right) };
            (cover.top, cover.bottom) =
                if dy < 0.0 { (cover.top, now.bottom) } else { (now.top, cover.bottom) };

            if until_x <= until_y {
                let x = if dx > 0.0 { cover.right + 1 } else { cover.left - 1 };
                let entered = CellRange { left: x, right: x, ..cover };
                let effects = self.effects_in(entered);
                if effects.has(Effects::BLOCKS) {
                    contacts.wall = true;
                    dx = 0.0;
                } else {
                    contacts.hazard |= effects.has(Effects::HURTS);
                    cover.left = cover.left.min(x);
                    cover.right = cover.right.max(x);
                }
            } else {
                let y = if dy > 0.0 { cover.bottom + 1 } else { cover.top - 1 };
                let entered = CellRange { top: y, bottom: y, ..cover };
                let effects = self.effects_in(entered);
                if dy > 0.0 && effects.has(Effects::CARRIES) {
                    self.at.y = f64::from(y);
                    self.free = [self.at; 2];
                    return Contacts { floor: true, ..contacts };
                } else if effects.has(Effects::BLOCKS) {
                    contacts.ceiling = true;
                    dy = 0.0;
                } else {
                    contacts.hazard |= effects.has(Effects::HURTS);
                    cover.top = cover.top.min(y);
                    cover.bottom = cover.bottom.max(y);
                }
            }
        }
    }

    /// The positions between which the hull stays within `cover`.
    fn bounds_of(&self, cover: CellRange) -> [Point; 2] {
        let Hull { half_width, height, .. } = self.hull;
        [
            Point::new(f64::from(cover.left) + half_width, f64::from(cover.top) + height),
            Point::new(f64::from(cover.right + 1) - half_width, f64::from(cover.bottom + 1)),
        ]
    }
}
