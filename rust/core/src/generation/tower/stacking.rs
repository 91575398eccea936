//! Chooses a tower's storeys, from the bottom up.

use super::Tower;
use super::outline::Outline;
use super::storeys::{PLAIN, STOREYS, Storey};
use crate::dice::{Dice, Stream};
use crate::findings::Finding;
use crate::generation::attempt::Attempt;
use crate::generation::beats;
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::generation::layout::arena::{self, Gallery};
use crate::generation::layout::{StageLayout, compose};
use crate::generation::sketch::{DEPTH, PlacedBeat, ProvenPiece, Sketch, Zone};
use crate::terrain::Cell;
use crate::work::pause;

/// How often a storey is sketched for one place.
const TRIES: i32 = 4;
/// After so many of those it is a plain box.
const TRIES_WITH_AN_OUTLINE: i32 = 3;
/// What a kind's weight is divided by right above a storey of that kind.
const REPEAT_PENALTY: f64 = 20.0;
/// What the weights of the storeys with ladders, or with springs, are multiplied by until the tower has one.
const FIRST_LIFT_BONUS: f64 = 4.0;

impl Tower {
    /// `roof` is the height of the top storey's ceiling.
    pub(super) async fn stack_storeys(
        &self,
        attempt: Attempt,
        kept: &[PlacedBeat],
        roof: i32,
    ) -> Result<StageLayout, Vec<Finding>> {
        let shape = self.shape;
        let length = self.spec.length();
        let ground =
            Sketch::default().floor(shape.width() - shape.balcony, DEPTH).pit(shape.balcony);
        let (top, room) = if shape.balcony > 0 {
            let margin = Gallery::TOWER_MARGIN;
            let highest = length - roof - self.spec.reach.character.cells_tall() - 1;
            let site = arena::Site { goal: shape.width() - 1 - margin, margin, highest };
            (arena::NAME, arena::furnished(Sketch::default(), site, &self.spec, attempt))
        } else {
            ("goal", Sketch::default())
        };
        let ends = [
            PlacedBeat::new("start", None, 0, ground, Zone::Calm).with_length(DEPTH),
            PlacedBeat::new(top, None, roof, room, Zone::Calm).with_length(length - roof),
        ];
        let dice = attempt.dice(Stream::SetPieces);
        let mut stack =
            Stack { tower: self, attempt, dice, layout: StageLayout::default(), lifts: Vec::new() };
        for beat in compose::with_fixed_pieces(&self.spec, kept, ends) {
            while stack.layout.end() < beat.x {
                pause().await;
                let farthest = Cell::new(shape.wall, length - stack.layout.end() - 1);
                let storey = stack
                    .next_storey(&beat)
                    .ok_or_else(|| vec![Finding::Unfinishable { farthest }])?;
                stack.layout.beats.push(storey);
            }
            stack.layout.beats.push(beat);
        }
        Ok(stack.layout)
    }
}

struct Stack<'a> {
    tower: &'a Tower,
    attempt: Attempt,
    dice: Dice,
    layout: StageLayout,
    /// Which of ladders and springs its storeys have so far.
    lifts: Vec<Need>,
}

/// The place of the next storey.
struct Opening {
    floor: i32,
    /// The rows up to the next beat that has a fixed place.
    room: i32,
    enters_left: bool,
    enters_in_a_corner: bool,
    /// The side of the hatch of the storey that fills all of that room, if the beat above decides it.
    must_leave_left: Option<bool>,
}

impl Stack<'_> {
    /// A storey that ends at or below `above`. None if not even a plain one holds.
    fn next_storey(&mut self, above: &PlacedBeat) -> Option<PlacedBeat> {
        let Tower { spec, shape, lowest } = self.tower;
        let floor = self.layout.end();
        let below = self.layout.beats.last();
        let opening = Opening {
            floor,
            room: above.x - floor,
            enters_left: below.and_then(|beat| shape.is_hatch_left(beat, floor)).unwrap_or(true),
            enters_in_a_corner: below.is_none_or(|beat| shape.has_a_corner_hatch(beat, floor)),
            // What is kept was drawn to be entered across from its first hatch.
            must_leave_left: shape
                .is_hatch_left(above, above.x + above.spans[0].width)
                .map(|is_left| !is_left),
        };
        let mut weights = self.weights(&opening);
        let wants_more_than_plain = weights.iter().any(|weight| *weight > 0.0);
        if self.attempt.is_last() {
            weights.fill(0.0);
        }
        loop {
            let choice = self.dice.weighted(&weights);
            if let Some(piece) = choice.and_then(|index| index.checked_sub(STOREYS.len())) {
                return Some(spec.pieces[piece].placed(floor));
            }
            let kind = choice.map_or(PLAIN, |index| &STOREYS[index]);
            let extra_rows = self.dice.between(kind.extra_rows[0], kind.extra_rows[1]);
            let wanted = if choice.is_some() {
                (lowest + extra_rows).max(kind.least_height(&spec.reach))
            } else {
                *lowest
            };
            let height = if opening.room - wanted < *lowest { opening.room } else { wanted };
            let leaves_left = opening
                .must_leave_left
                .filter(|_| height == opening.room)
                .unwrap_or(!opening.enters_left);
            let sketch = match choice {
                Some(index) => {
                    weights[index] = 0.0;
                    let is_crossed = opening.enters_left != leaves_left
                        && opening.enters_in_a_corner
                        && floor > DEPTH;
                    // A piece begins at the wall, and what has a fixed place was drawn to be entered there.
                    let is_free = height < opening.room && spec.pieces.is_empty();
                    self.draw(kind, height, is_crossed, is_free)
                }
                None => {
                    self.layout.made_plain += usize::from(wants_more_than_plain);
                    Some(self.tower.plain_storey(height)?)
                }
            };
            if let Some(sketch) = sketch {
                self.lifts.extend(kind.lift().filter(|lift| !self.lifts.contains(lift)));
                return Some(shape.placed(kind, floor..floor + height, sketch, leaves_left));
            }
        }
    }

    /// Those of the kinds of storey, and then those of the pieces.
    fn weights(&self, opening: &Opening) -> Vec<f64> {
        let Tower { spec, lowest, .. } = self.tower;
        let name_below = self.layout.beats.last().map(|beat| beat.spans[0].name.as_str());
        let of_storey = |storey: &Storey| {
            let weight = beats::weight_of(storey.name, spec);
            let is_too_soon = opening.floor == DEPTH && storey.zone == Zone::Haven;
            if is_too_soon || opening.room < storey.least_height(&spec.reach) {
                0.0
            } else if name_below == Some(storey.name) {
                weight / REPEAT_PENALTY
            } else if weight > 0.0 && storey.lift().is_some_and(|lift| !self.lifts.contains(&lift))
            {
                weight * FIRST_LIFT_BONUS
            } else {
                weight
            }
        };
        let of_piece = |piece: &ProvenPiece| {
            let rows_left = opening.room - piece.length;
            let fills_the_room = rows_left == 0 && opening.must_leave_left != Some(true);
            let fits = piece.place.is_none()
                && opening.enters_left
                && opening.enters_in_a_corner
                && (rows_left >= *lowest || fills_the_room);
            if fits { piece.weight } else { 0.0 }
        };
        STOREYS.iter().map(of_storey).chain(spec.pieces.iter().map(of_piece)).collect()
    }

    /// The hatch of a storey that `is_free` may lie anywhere in its half of the ceiling.
    fn draw(
        &mut self,
        kind: &Storey,
        height: i32,
        is_crossed: bool,
        is_free: bool,
    ) -> Option<Sketch> {
        let Tower { spec, shape, .. } = self.tower;
        let floor = self.layout.end();
        (0..TRIES).find_map(|tried| {
            let context =
                BeatContext::at(spec, &mut self.dice, floor, self.attempt.ease(), shape.inside);
            let context = &mut BeatContext { tried, ..context };
            let outline = if tried < TRIES_WITH_AN_OUTLINE && kind.has_only_ledges() {
                Outline::choose(context, *shape, floor == DEPTH, is_free)
            } else {
                Outline::default()
            };
            let within = outline.within(*shape);
            let storey = kind.draw(context, within, height, is_crossed);
            let storey = outline.with_its_ceiling(storey, context, within);
            let proven = within.proven_with(&spec.reach, storey, kind.skills())?;
            Some(outline.widened(proven, *shape))
        })
    }
}
