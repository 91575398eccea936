//! Guards that pace the run-up to a pit.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "jump_guard",
    habitats: &[Habitat::Ledge],
    needs: &[Need::Pits],
    counts: [1, 2],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let lip = context.spec.reach.lip;
    let width = party.columns_for(party.count, 3);
    let gap = context.gap(0);
    let sketch = context.lip().floor(width + 1, 0).pit(gap).floor(lip, 0);
    Scene::on_a_floor(sketch, [lip, width], 0, party.close_together(party.count))
}
