//! The changes that the Campaign tab makes. Each is one undo step.

use godot::prelude::*;

use crate::campaign::{FootholdCampaign, FootholdCampaignStage, FootholdCampaignWorld, StagePlace};
use crate::editor::undo::PropertyChange;
use crate::engine::random_seed;
use crate::generator::MapGenerator;

const FIRST_SIZE: [i64; 2] = [5, 3];

type Stages = Array<Option<Gd<FootholdCampaignStage>>>;

pub fn change(
    object: &Gd<impl Inherits<Object>>,
    property: &'static str,
    value: Variant,
) -> PropertyChange {
    PropertyChange { object: object.clone().upcast(), property, value }
}

/// A campaign that plays as soon as the scene runs.
pub fn new_campaign(generator: &Gd<MapGenerator>) -> Vec<PropertyChange> {
    let campaign = FootholdCampaign::create(FIRST_SIZE[0], FIRST_SIZE[1]);
    if let Some(mut campaign) = campaign.clone() {
        campaign.bind_mut().seed = random_seed();
    }
    vec![
        change(generator, "campaign", campaign.to_variant()),
        change(generator, "generate_on_ready", true.to_variant()),
    ]
}

/// A stage's world, with a copy of its list to change.
fn world_of(
    campaign: &Gd<FootholdCampaign>,
    place: &StagePlace,
) -> Option<(Gd<FootholdCampaignWorld>, Stages)> {
    let world = campaign.bind().worlds.get(place.world).flatten()?;
    let stages = world.bind().stages.duplicate_shallow();
    Some((world, stages))
}

/// Two stages trade places, within a world or between two.
pub fn swap(
    campaign: &Gd<FootholdCampaign>,
    [one, other]: [&StagePlace; 2],
) -> Option<Vec<PropertyChange>> {
    let (world, mut stages) = world_of(campaign, one)?;
    let (other_world, others) = world_of(campaign, other)?;
    // Arrays are shared, so in one world both changes go into the same copy.
    let mut others = if one.world == other.world { stages.clone() } else { others };
    stages.set(one.slot, Some(&other.stage));
    others.set(other.slot, Some(&one.stage));
    Some(vec![
        change(&world, "stages", stages.to_variant()),
        change(&other_world, "stages", others.to_variant()),
    ])
}

/// Adds an entry after another, and with that one's look. `adjust` makes it what it should be.
pub fn insert_after(
    campaign: &Gd<FootholdCampaign>,
    place: &StagePlace,
    adjust: impl FnOnce(&mut FootholdCampaignStage),
) -> Option<Vec<PropertyChange>> {
    let (world, mut stages) = world_of(campaign, place)?;
    let mut stage = FootholdCampaignStage::new_gd();
    for property in ["theme", "style", "custom_style", "length_tiles", "demanded_abilities"] {
        stage.set(property, &place.stage.get(property));
    }
    adjust(&mut stage.bind_mut());
    stages.insert(place.slot + 1, Some(&stage));
    Some(vec![change(&world, "stages", stages.to_variant())])
}

pub fn add_world(campaign: &Gd<FootholdCampaign>) -> Vec<PropertyChange> {
    let mut worlds = campaign.bind().worlds.duplicate_shallow();
    worlds.push(Some(&FootholdCampaign::world(worlds.len() as i64, FIRST_SIZE[1])));
    vec![change(campaign, "worlds", worlds.to_variant())]
}

/// A world goes with its last stage.
pub fn remove(campaign: &Gd<FootholdCampaign>, place: &StagePlace) -> Option<Vec<PropertyChange>> {
    let (world, mut stages) = world_of(campaign, place)?;
    stages.remove(place.slot);
    if !stages.is_empty() {
        return Some(vec![change(&world, "stages", stages.to_variant())]);
    }
    let mut worlds = campaign.bind().worlds.duplicate_shallow();
    worlds.remove(place.world);
    Some(vec![change(campaign, "worlds", worlds.to_variant())])
}
