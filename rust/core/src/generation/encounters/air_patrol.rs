//! Flyers one above another, over a mound that leaves no room to run under them.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "air_patrol",
    habitats: &[Habitat::Air],
    needs: &[],
    counts: [1, 2],
    least_group: usize::MAX,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    /// The rows between two flyers.
    const APART: f64 = 4.0;
    let lip = context.spec.reach.lip;
    let width = party.columns_for(1, 6);
    let before = context.dice.between(2, 3) + context.tried;
    let mound = context.dice.between(1, 2);
    let sketch =
        context.lip().floor(before, 0).floor(mound, 1).floor(width - before - mound + lip, 0);
    let places = (0..party.count).map(|index| [0.0, index as f64 * APART]).collect();
    Scene {
        sketch: sketch.under_open_sky(2 * APART as i32),
        patrol: [lip, width],
        point: [lip + 1, 0],
        places,
    }
}
