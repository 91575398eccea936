//! Finds the ledge that a marker or a body is on.

use super::{Anchor, Ground, Ledge, Ledges};
use crate::terrain::{Cell, Point, cell_of};

impl Ledges {
    /// The ledge of `row` that is nearest to `x`, and no farther from it than `slack`.
    pub fn nearest(&self, x: f64, row: i32, slack: f64) -> Option<usize> {
        let distance = |ledge: &Ledge| (ledge.span[0] - x).max(x - ledge.span[1]);
        let in_row = self.between([x - slack, x + slack], row..=row);
        in_row.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(index, _)| index)
    }

    /// The ledge on which a body covers the middle of a marker's cell.
    pub fn under(&self, cell: Cell) -> Option<usize> {
        let on_its_floor =
            |ledge: &usize| (self[*ledge].columns[0]..=self[*ledge].columns[1]).contains(&cell.x);
        let Point { x, y } = cell.feet();
        if self.is_plain {
            return self.nearest(x, cell.y + 1, self.half_width).filter(on_its_floor);
        }
        // A marker may be in the cell of a slope or a thin floor, or in the one above that.
        let is_at_its_height = |ledge: &usize| {
            let below = self.y_at(&self[*ledge], x) - y;
            if self[*ledge].group.is_some() { -1.3 < below && below < 0.99 } else { below == 0.0 }
        };
        let near = self.floors_near(cell.feet(), self.half_width, 1.3);
        let found = near
            .filter(|ledge| self[*ledge].group.is_some() || on_its_floor(ledge))
            .filter(is_at_its_height);
        self.nearest_to(cell.feet(), found)
    }

    /// The ledge that a standing body is on. It may be up to `slack` past an end.
    pub fn under_feet(&self, feet: Point, slack: f64) -> Option<usize> {
        if self.is_plain {
            return self.nearest(feet.x, feet.y.round() as i32, slack);
        }
        self.nearest_to(feet, self.floors_near(feet, slack, 0.5))
    }

    /// The place on a ladder or the spring that a body touches.
    pub fn anchor_at(&self, anchor: Anchor, feet: Point) -> Option<usize> {
        let touches = |ledge: &Ledge| {
            let (reach, [top, bottom]) = match self.ground_of(ledge) {
                Some(Ground::Ladder(ladder)) => {
                    (ladder.reach, [ladder.heights[0], ladder.heights[1] + 0.5])
                }
                Some(Ground::Spring(spring)) => {
                    (spring.reach, [spring.heights[0], spring.heights[1] + 4.0])
                }
                _ => return false,
            };
            (reach[0] - 0.05..reach[1] + 0.05).contains(&feet.x)
                && (top - 0.05..bottom).contains(&feet.y)
        };
        let row = cell_of(feet.y);
        let near = self.between([feet.x - 8.0, feet.x + 8.0], row - 5..=row + 3);
        let found = near.filter(|(_, ledge)| ledge.anchor == anchor && touches(ledge));
        self.nearest_to(feet, found.map(|(index, _)| index))
    }

    fn floors_near(
        &self,
        Point { x, y }: Point,
        across: f64,
        upright: f64,
    ) -> impl Iterator<Item = usize> {
        let near = self.between([x - across, x + across], cell_of(y) - 4..=cell_of(y) + 4);
        let is_near = move |ledge: &Ledge| {
            ledge.anchor == Anchor::Floor && (self.y_at(ledge, x) - y).abs() <= upright
        };
        near.filter(move |(_, ledge)| is_near(ledge)).map(|(index, _)| index)
    }

    fn nearest_to(&self, feet: Point, ledges: impl Iterator<Item = usize>) -> Option<usize> {
        let distance = |ledge: &usize| {
            let x = feet.x.clamp(self[*ledge].span[0], self[*ledge].span[1]);
            (x - feet.x).abs() + 2.0 * (self.y_at(&self[*ledge], x) - feet.y).abs()
        };
        ledges.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// [`Ledge::cell_nearest`], which also follows a ledge that dips or rises between its ends.
    pub fn standing_cell(&self, ledge: &Ledge, x: i32) -> Cell {
        let x = x.clamp(ledge.columns[0], ledge.columns[1]);
        let y = self.y_at(ledge, f64::from(x) + 0.5);
        Ledge { heights: [y; 2], ..*ledge }.cell_nearest(x)
    }

    /// Where the feet of a player who stands in a cell are, clear of any wall.
    pub fn standing_point(&self, ledge: usize, cell: Cell) -> Point {
        let x = self[ledge].point_nearest(cell.feet().x).x;
        Point::new(x, self.y_at(&self[ledge], x))
    }
}
