//! Guesses what tiles are for where no terrain says so: from their collision, and from how their edges would meet.

use super::{DOWN, LEFT, Neighbours, RIGHT, UP};

/// Colours along one side of a tile: red, green and blue times alpha, and alpha, from 0 to 1.
pub type Edge = [[f32; 4]; 8];

/// Edges that differ by less than this can meet.
const SEAM: f32 = 0.1;
/// More tiles than this are not tried as ground.
const MOST_CANDIDATES: usize = 512;
const TOP: usize = 0;
const BOTTOM: usize = 2;
const ACROSS: [usize; 2] = [1, 3];

/// What a tile's collision covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// It has none.
    Nothing,
    /// The whole cell.
    Full,
    /// All but a strip at the top.
    Sunken,
    /// The whole width, under a level top, but not down to the bottom.
    Thin,
    /// A slope, or a part of the width.
    Other,
}

/// What is known of a tile.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    /// Its collision.
    pub outline: Outline,
    /// Whether that is one-way.
    pub is_one_way: bool,
    /// Whether it is a mirror image, which is tried only for the other end of something.
    pub is_mirrored: bool,
    /// Top, right, bottom and left; each runs rightward or downward.
    pub edges: [Edge; 4],
}

impl Swatch {
    /// Whether it is a small thing that stands on the ground, with no collision.
    pub fn is_ornament(&self) -> bool {
        let is_clear = |side: usize| opacity(&self.edges[side]) < 0.01;
        self.outline == Outline::Nothing
            && is_clear(TOP)
            && ACROSS.into_iter().all(is_clear)
            && !is_clear(BOTTOM)
    }

    /// Whether feet could stand all along it.
    pub fn has_level_top(&self) -> bool {
        matches!(self.outline, Outline::Full | Outline::Sunken | Outline::Thin)
    }

    /// Whether it collides like another, and meets its neighbours in the same way.
    pub fn could_replace(&self, other: &Self) -> bool {
        self.collides_like(other)
            && self.edges.iter().zip(&other.edges).all(|(a, b)| difference(a, b) < SEAM / 10.0)
    }

    /// Whether it has the same kind of collision as another, and faces the same way.
    pub fn collides_like(&self, other: &Self) -> bool {
        (self.outline, self.is_one_way, self.is_mirrored)
            == (other.outline, other.is_one_way, other.is_mirrored)
    }

    /// How much a row of it would show its seams.
    fn seam_across(&self) -> f32 {
        difference(&self.edges[1], &self.edges[3])
    }

    fn side_opacity(&self) -> f32 {
        opacity(&self.edges[1]) + opacity(&self.edges[3])
    }
}

/// Ground tiles by their index, each with the sides on which it meets the air. The fill comes first.
pub fn ground(swatches: &[Swatch]) -> Vec<(usize, Neighbours)> {
    let with = |outlines: &[Outline]| -> Vec<usize> {
        let suits = |tile: &usize| {
            outlines.contains(&swatches[*tile].outline) && !swatches[*tile].is_one_way
        };
        (0..swatches.len()).filter(suits).take(MOST_CANDIDATES).collect()
    };
    let mut fills = [with(&[Outline::Full]), with(&[Outline::Sunken])]
        .into_iter()
        .find(|tiles| !tiles.is_empty())
        .unwrap_or_else(|| with(&[Outline::Nothing, Outline::Thin, Outline::Other]));
    let sunken = with(&[Outline::Sunken]);
    let tops = if sunken.is_empty() { fills.clone() } else { sunken };

    let top_cost = |top: usize, fill: usize| {
        let Swatch { edges, outline, .. } = &swatches[top];
        let has_a_cap =
            *outline == Outline::Sunken || difference(&edges[TOP], &edges[BOTTOM]) > SEAM;
        let cost =
            swatches[top].seam_across() + difference(&edges[BOTTOM], &swatches[fill].edges[TOP]);
        (has_a_cap && top != fill).then_some(cost + (2.0 - swatches[top].side_opacity()) / 4.0)
    };
    let top_for = |fill: usize| cheapest(swatches, &tops, |top| top_cost(top, fill));
    let fill_cost = |fill: usize| {
        let edges = &swatches[fill].edges;
        let holes: f32 = edges.iter().map(|edge| 1.0 - opacity(edge)).sum();
        Some(
            swatches[fill].seam_across()
                + difference(&edges[TOP], &edges[BOTTOM])
                + holes
                + top_for(fill).map_or(0.5, |top| top.1.min(0.5)),
        )
    };
    let Some((fill, _)) = cheapest(swatches, &fills, fill_cost) else { return Vec::new() };
    let top = top_for(fill)
        .filter(|(top, cost)| *cost < 0.5 || swatches[*top].outline == Outline::Sunken);

    fills.retain(|tile| Some(*tile) != top.map(|top| top.0));
    let mut found = vec![(fill, 0)];
    found.extend(
        [RIGHT, LEFT, DOWN]
            .into_iter()
            .filter_map(|side| Some((end_of(swatches, &fills, fill, side)?, side))),
    );
    if let Some((top, _)) = top {
        found.push((top, UP));
        found.extend(
            [RIGHT, LEFT]
                .into_iter()
                .filter_map(|side| Some((end_of(swatches, &tops, top, side)?, UP | side))),
        );
    }
    found
}

/// Of some tiles, the middle of a platform and any ends that suit it, each with its open side.
pub fn platform(swatches: &[Swatch], tiles: &[usize]) -> Vec<(usize, Neighbours)> {
    let cost = |tile: usize| Some(swatches[tile].seam_across() - swatches[tile].side_opacity());
    let Some((middle, _)) = cheapest(swatches, tiles, cost) else { return Vec::new() };
    let ends = [RIGHT, LEFT]
        .into_iter()
        .filter_map(|side| Some((end_of(swatches, tiles, middle, side)?, side)));
    std::iter::once((middle, 0)).chain(ends).collect()
}

/// The tile that is most like `base` on every side but one, on which it clearly differs.
fn end_of(swatches: &[Swatch], tiles: &[usize], base: usize, open: Neighbours) -> Option<usize> {
    let open = open.trailing_zeros() as usize / 2;
    let score = |tile: &usize| {
        let differs =
            |side: usize| difference(&swatches[*tile].edges[side], &swatches[base].edges[side]);
        let joined = (0..4).filter(|side| *side != open).map(differs).sum::<f32>() / 3.0;
        (joined < SEAM && differs(open) > 2.0 * joined + 0.02)
            .then(|| (*tile, 4.0 * joined - differs(open).min(SEAM)))
    };
    tiles.iter().filter_map(score).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tile, _)| tile)
}

fn cheapest(
    swatches: &[Swatch],
    tiles: &[usize],
    cost: impl Fn(usize) -> Option<f32>,
) -> Option<(usize, f32)> {
    let plain = tiles.iter().filter(|tile| !swatches[**tile].is_mirrored);
    plain.filter_map(|tile| Some((*tile, cost(*tile)?))).min_by(|a, b| a.1.total_cmp(&b.1))
}

fn difference(a: &Edge, b: &Edge) -> f32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| (a - b).abs()).sum::<f32>() / 32.0
}

fn opacity(edge: &Edge) -> f32 {
    edge.iter().map(|colour| colour[3]).sum::<f32>() / 8.0
}
