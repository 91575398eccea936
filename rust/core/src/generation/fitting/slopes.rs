//! Which ramps a stage may have: those that the game has tiles for, and that the character walks up.

use super::Reach;
use crate::generation::sketch::{Pitch, Sketch};
use crate::settings::StageConfig;
use crate::warning::Warning;

#[derive(Clone, Default)]
pub(crate) struct Slopes {
    /// Each pitch that can be used, with 1 for a ramp that goes up to the right or -1 for one that goes down.
    usable: Vec<(Pitch, i32)>,
}

impl Slopes {
    /// Also gives a warning if slopes are asked for, and there can be none.
    pub fn fit(config: &StageConfig, reach: &Reach) -> (Self, Option<Warning>) {
        // A tower has no ground to slope.
        if config.slope_density == 0.0 || config.style.climbs {
            return (Self::default(), None);
        }
        let mut usable =
            vec![(Pitch::Gentle, 1), (Pitch::Gentle, -1), (Pitch::Steep, 1), (Pitch::Steep, -1)];
        usable.retain(|(pitch, rise)| {
            pitch.kinds(*rise).iter().all(|kind| !config.missing_kinds.contains(kind))
        });
        if usable.is_empty() {
            return (Self::default(), Some(Warning::NoRampTiles));
        }
        let movement = &reach.character.movement;
        // The player may turn back, so a ramp that goes down has to be walked up too.
        usable.retain(|(pitch, rise)| movement.walks_up(1.0 / f64::from(pitch.length(*rise))));
        if usable.is_empty() {
            let floor_max_angle = movement.added.floor_max_angle;
            return (Self::default(), Some(Warning::RampsTooSteep { floor_max_angle }));
        }
        usable.retain(|(pitch, _)| crosses_a_hill(reach, *pitch));
        let warning = usable.is_empty().then_some(Warning::RampsUnproven);
        (Self { usable }, warning)
    }

    pub fn is_empty(&self) -> bool {
        self.usable.is_empty()
    }

    /// The pitches that a ramp which gains `rise` can have, with the one that is wished for first.
    pub fn pitches(&self, wish: Pitch, rise: i32) -> impl Iterator<Item = Pitch> {
        [wish, wish.other()]
            .into_iter()
            .filter(move |pitch| self.usable.contains(&(*pitch, rise.signum())))
    }
}

/// The hill is too tall to be jumped onto, so the proof has to get up its ramp.
fn crosses_a_hill(reach: &Reach, pitch: Pitch) -> bool {
    let top = reach.unjumpable();
    let up = Sketch::level(reach.lip).ramp(pitch, [0, top]).floor(reach.footing, top);
    reach.holds(&up.ramp(pitch, [top, 0]).floor(reach.lip, 0))
}
