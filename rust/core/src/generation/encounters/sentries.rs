//! Walkers that each keep a hollow of their own, with a post to wait on between two.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "sentries",
    habitats: &[Habitat::Ledge],
    needs: &[],
    counts: [2, 3],
    least_group: usize::MAX,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let reach = &context.spec.reach;
    let stretch = party.columns_for(1, 2);
    let post = reach.footing - 1 + context.tried;
    let count = party.count as i32;
    let mut sketch = context.lip().floor(stretch, -1);
    for _ in 1..count {
        sketch =
            sketch.floor(post, context.dice.between(0, 1).min(reach.rise - 1)).floor(stretch, -1);
    }
    let places = (0..count).map(|index| [f64::from(index * (stretch + post)), 0.0]).collect();
    let patrol = [reach.lip, sketch.width() - reach.lip];
    Scene {
        sketch: sketch.floor(reach.lip, 0),
        patrol,
        point: [reach.lip + stretch / 2, -1],
        places,
    }
}
