//! One enemy on level ground, with room to watch it from either side.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "first_meeting",
    habitats: &[Habitat::Ledge, Habitat::Air, Habitat::Pen],
    needs: &[],
    counts: [1, 1],
    least_group: usize::MAX,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let lip = context.spec.reach.lip;
    let width = party.columns_for(1, if context.spec.is_airy() { 2 } else { 4 });
    // An enemy that turns only at walls needs a sunken floor.
    let depth = if party.habitat == Habitat::Pen { party.rows / 2 + 1 } else { 0 };
    let sketch = context.lip().floor(width, -depth).floor(lip, 0);
    Scene::on_a_floor(sketch, [lip, width], -depth, party.close_together(1))
}
