//! Steps with an enemy on each, and a narrow place to wait between them.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "guarded_terraces",
    habitats: &[Habitat::Ledge],
    needs: &[],
    counts: [2, 3],
    least_group: usize::MAX,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let reach = &context.spec.reach;
    let stretch = party.columns_for(1, 2);
    let pitch = stretch + reach.footing + 2 * context.tried;
    let count = party.count as i32;
    let sketch = (0..count).fold(context.lip(), |way, step| {
        way.floor(if step == 0 { stretch + 1 } else { pitch }, step)
    });
    let places = (0..count).map(|step| [f64::from(step * pitch), f64::from(step)]).collect();
    let sketch = sketch.floor(reach.lip - 1, count - 1);
    Scene {
        sketch,
        patrol: [reach.lip, (count - 1) * pitch + stretch],
        point: [reach.lip + stretch / 2, 0],
        places,
    }
}
