//! A flyer that crosses a pit at the height of a jump. A second one flies high above it.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "gap_flyer",
    habitats: &[Habitat::Air],
    needs: &[Need::Pits],
    counts: [1, 2],
    least_group: usize::MAX,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    /// The columns of the near side that it flies over, and the rows between two flyers.
    const INLAND: i32 = 3;
    const APART: f64 = 4.0;
    let lip = context.spec.reach.lip;
    let gap = context.gap(0);
    let sketch =
        context.lip().floor(INLAND, 0).pit(gap).floor(lip + 1, 0).under_open_sky(2 * APART as i32);
    let places = (0..party.count).map(|index| [0.0, index as f64 * APART]).collect();
    Scene { sketch, patrol: [lip, INLAND + gap + 1], point: [lip + 1, 0], places }
}
