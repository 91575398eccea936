//! A line that marches along a long floor. One that is too long to jump has a platform above it.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "enemy_line",
    habitats: &[Habitat::Ledge],
    needs: &[],
    counts: [2, 5],
    least_group: 2,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let spec = context.spec;
    let lip = spec.reach.lip;
    let width = party.columns_for(party.count, 4);
    let mut sketch = context.lip().floor(width + lip, 0);
    if (party.count > 2 || context.tried > 0) && spec.has(Need::Platforms) {
        let plank = spec.ranges.width_near(width - 4);
        sketch = sketch.platform(
            lip + (width - plank) / 2,
            plank,
            (party.rows + 1).min(spec.reach.rise),
        );
    }
    Scene::on_a_floor(sketch, [lip, width], 0, party.close_together(party.count))
}
