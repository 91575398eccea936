//! Guards that pace the far side of a pit, where the player has to land.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "landing_party",
    habitats: &[Habitat::Ledge],
    needs: &[Need::Pits],
    counts: [1, 2],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let lip = context.spec.reach.lip;
    let width = party.columns_for(party.count, 3);
    // The second form leaves room to land before them.
    let shore = 1 + 2 * context.tried;
    let gap = context.gap(0).min(context.spec.reach.narrowest_pit() + 1);
    let sketch = context.lip().pit(gap).floor(shore + width + lip, 0);
    Scene::on_a_floor(sketch, [lip + gap + shore, width], 0, party.close_together(party.count))
}
