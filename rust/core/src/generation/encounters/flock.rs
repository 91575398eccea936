//! Flyers in a rising line over a low wall, which has to be jumped while they are away.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "flock",
    habitats: &[Habitat::Air],
    needs: &[],
    counts: [2, 5],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let lip = context.spec.reach.lip;
    let pitch = party.columns_for(1, 0);
    let places =
        (0..party.count as i32).map(|index| [f64::from(index * pitch), f64::from(index)]).collect();
    let width = (party.count as i32 - 1) * pitch + party.columns_for(1, 6);
    let before = 3 + 2 * context.tried;
    let sketch = context
        .lip()
        .floor(before, 0)
        .floor(1, 1)
        .floor(width - before - 1 + lip, 0)
        .under_open_sky(4 + party.count as i32);
    Scene { sketch, patrol: [lip, width], point: [lip + 1, 0], places }
}
