//! The warnings of `bake`.

use crate::engine::CoreWarning;

/// What a baked level does without.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BakeWarning {
    #[error(transparent)]
    Map(#[from] CoreWarning),
    #[error(
        "{node} is kept, but does not load without Foothold, since it uses {needs}: take that out of it"
    )]
    StillNeedsFoothold { node: String, needs: String },
    #[error(
        "Hazards hurt nobody, since Foothold calls take_hit: connect the applier's hazard_touched, set its hazard_layer, or switch hazards off"
    )]
    HarmlessHazards,
    #[error("Enemies do not respawn, since a SpawnPoint does that")]
    NoRespawn,
    #[error("There are no sounds, dust or fades, since a FootholdEffects makes those")]
    NoEffects,
    #[error("The connection from {signal} to {method} is lost")]
    LostConnection { signal: &'static str, method: String },
    #[error("The script of {node} is lost, since it extends {class}")]
    LostScript { class: String, node: String },
    #[error(
        "{what} is left out, since it needs Foothold: use a scene of your own with its own script there, or switch its slot off"
    )]
    LeftOut { what: String },
}
