//! Guards on a mound, who have to be jumped at from below.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "hilltop_guard",
    habitats: &[Habitat::Ledge],
    needs: &[],
    counts: [1, 3],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let reach = &context.spec.reach;
    let width = party.columns_for(party.count, 3);
    // The second form has a place to wait on the mound.
    let rim = 1 + 2 * context.tried;
    let height = context.ask(1, 2).min(reach.rise);
    let sketch = context.lip().floor(rim + width, height).floor(reach.lip, 0);
    Scene::on_a_floor(sketch, [reach.lip + rim, width], height, party.close_together(party.count))
}
