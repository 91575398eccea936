//! A whole game's list of worlds and stages, as resources.

mod plan;
mod stage;

use godot::prelude::*;

use crate::catalog::StageThemeProfile;
use crate::catalog::shipped::LOOKS;
pub use plan::{CampaignError, Plan, PlannedLevel};
pub use stage::{FootholdCampaignStage, FootholdCampaignWorld, StageKind};

/// The most worlds, and the most stages of one, that `create()` makes.
const MOST_CREATED: i64 = 20;
/// For each of the shipped themes, the styles that its stages take in turn.
const STYLES: [(&str, [&str; 3]); 5] = [
    ("village", ["meadow", "meadow", "ruins"]),
    ("temple", ["ruins", "meadow", "ruins"]),
    ("valley", ["meadow", "sky", "ruins"]),
    ("cellar", ["cavern", "cavern", "castle"]),
    ("graveyard", ["ruins", "sky", "castle"]),
];
/// The first stage's length, what each later world and each later stage of a world adds, and the most.
const FIRST_TILES: i64 = 120;
const TILES_PER_WORLD: i64 = 20;
const TILES_PER_STAGE: i64 = 20;
const MOST_TILES: i64 = 240;

/// The worlds and stages of a whole game. Set it as a `MapGenerator`'s `campaign`.
///
/// Its stages are chosen to meet a rising curve of measured difficulty, and they bring in beats,
/// enemies and hazards one at a time. `create()` gives one that is ready to play.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdCampaign {
    /// In the order of play.
    #[export]
    pub worlds: Array<Option<Gd<FootholdCampaignWorld>>>,
    /// From 0 to 2147483647. The same settings and seed give the same stages.
    #[export(range = (0.0, 2147483647.0, 1.0, hide_slider))]
    pub seed: i64,
    /// The first stage measures as hard as an ordinary one with this `difficulty`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.1)]
    first_difficulty: f64,
    /// The same for the last stage.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.9)]
    last_difficulty: f64,
    /// Switches on the slopes, encounters and timed beats that the config has at 0, as far as the
    /// character and the catalog allow.
    #[export]
    #[init(val = true)]
    uses_all_features: bool,
    base: Base<Resource>,
}

#[godot_api]
impl FootholdCampaign {
    /// A campaign with a theme for each world, stages that get longer, and a boss at each world's
    /// end. Null, with an error, unless both numbers are from 1 to 20.
    #[func]
    pub fn create(worlds: i64, stages_per_world: i64) -> Option<Gd<Self>> {
        if ![worlds, stages_per_world].iter().all(|count| (1..=MOST_CREATED).contains(count)) {
            godot_error!(
                "a campaign of {worlds} worlds with {stages_per_world} stages each can't be made: use numbers from 1 to {MOST_CREATED}"
            );
            return None;
        }
        let mut campaign = Self::new_gd();
        campaign.bind_mut().worlds =
            (0..worlds).map(|number| Some(Self::world(number, stages_per_world))).collect();
        Some(campaign)
    }

    /// Those of all worlds, in the order of play. A generator's `level_index` is an index into it.
    #[func]
    fn get_stages(&self) -> Array<Gd<FootholdCampaignStage>> {
        self.places().into_iter().map(|place| place.stage).collect()
    }

    /// The index of the world that one of `get_stages()` is in, or -1.
    #[func]
    fn get_world_of(&self, level_index: i64) -> i64 {
        self.place(level_index).map_or(-1, |place| place.world as i64)
    }

    /// The numbers of a stage's world and of its place there, such as "2-3". Empty if there is no
    /// such stage.
    #[func]
    fn get_label_of(&self, level_index: i64) -> String {
        self.place(level_index).map(|place| place.label()).unwrap_or_default()
    }
}

/// A stage, and where it is in its campaign.
#[derive(Clone)]
pub struct StagePlace {
    pub stage: Gd<FootholdCampaignStage>,
    /// The indices of its world among the campaign's, and of itself among that world's stages.
    pub world: usize,
    pub slot: usize,
}

impl StagePlace {
    pub fn label(&self) -> String {
        format!("{}-{}", self.world + 1, self.slot + 1)
    }
}

impl FootholdCampaign {
    /// The world with this index, as `create()` makes it.
    pub fn world(number: i64, stages: i64) -> Gd<FootholdCampaignWorld> {
        let (theme, styles) = STYLES[number as usize % STYLES.len()];
        let look = LOOKS.iter().find(|look| look.name == theme);
        let theme = StageThemeProfile::preset(theme.into());
        let stage = |slot: i64| {
            let is_last = slot == stages - 1;
            let mut resource = FootholdCampaignStage::new_gd();
            let mut stage = resource.bind_mut();
            stage.theme.clone_from(&theme);
            stage.style = styles[if is_last && slot > 0 { 2 } else { slot as usize % 2 }].into();
            stage.length_tiles =
                (FIRST_TILES + TILES_PER_WORLD * number + TILES_PER_STAGE * slot).min(MOST_TILES);
            stage.has_boss = is_last;
            drop(stage);
            Some(resource)
        };
        let mut world = FootholdCampaignWorld::new_gd();
        world.bind_mut().world_name = look.map_or("", |look| look.stage_name).into();
        world.bind_mut().stages = (0..stages).map(stage).collect();
        world
    }

    /// Empty slots in the Inspector's lists are skipped.
    pub fn places(&self) -> Vec<StagePlace> {
        let mut places = Vec::new();
        for (world, resource) in self.worlds.iter_shared().enumerate() {
            let stages = resource.map(|own| own.bind().stages.clone()).unwrap_or_default();
            let place =
                |(slot, stage): (usize, Option<_>)| Some(StagePlace { stage: stage?, world, slot });
            places.extend(stages.iter_shared().enumerate().filter_map(place));
        }
        places
    }

    fn place(&self, level_index: i64) -> Option<StagePlace> {
        self.places().into_iter().nth(level_index.try_into().ok()?)
    }
}
