//! A pair or more that pace a ditch. The player jumps in behind them, or right across.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "enemy_ditch",
    habitats: &[Habitat::Ledge, Habitat::Pen],
    needs: &[],
    counts: [2, 3],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let reach = &context.spec.reach;
    let width = party.columns_for(party.count, 3 - context.tried);
    let depth = context.ditch_depth().min(2).max(party.rows / 2 + 1);
    let sketch = context.lip().floor(width, -depth).floor(reach.lip, 0);
    Scene::on_a_floor(sketch, [reach.lip, width], -depth, party.close_together(party.count))
}
