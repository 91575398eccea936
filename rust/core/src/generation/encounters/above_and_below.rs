//! Enemies on the ground and on a platform above it, where a prize lies.

use super::{Encounter, Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::Need;
use crate::level::Habitat;

pub(super) const ENCOUNTER: Encounter = Encounter {
    name: "above_and_below",
    habitats: &[Habitat::Ledge],
    needs: &[Need::Platforms],
    counts: [2, 4],
    least_group: 3,
    draw,
};

fn draw(context: &mut BeatContext, party: Party) -> Scene {
    let spec = context.spec;
    let lip = spec.reach.lip;
    let [above, below] = [party.count / 2, party.count.div_ceil(2)];
    let width = spec.ranges.width_near(party.columns_for(below, 4));
    // A jump over those below must not bring the head up among those above.
    let character = &spec.reach.character;
    let height = ((character.first_height() + character.hull.height + 0.1).ceil() as i32)
        .min(2 * spec.reach.rise);
    let mut sketch = context.lip().floor(1 + width + lip, 0).platform(lip + 1, width, height);
    sketch = sketch.rewards(lip + 1 + width - 2, 2, height);
    if height > spec.reach.rise {
        sketch = sketch.platform(1, spec.ranges.width_near(lip - 1), height / 2);
    }
    let upper =
        party.close_together(above).into_iter().map(|[right, _]| [right, f64::from(height)]);
    let places = party.close_together(below).into_iter().chain(upper).collect();
    Scene::on_a_floor(sketch, [lip + 1, width], 0, places)
}
