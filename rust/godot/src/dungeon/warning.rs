//! The warnings of `dungeon`.

/// What is ignored in a dungeon's settings.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DungeonWarning {
    #[error("generate_on_ready is on, but no dungeon will be built: set applier to a MapApplier")]
    NoApplier,
    #[error("{name} ({chance}) is out of range: use a share from 0 to 1")]
    ChanceOutOfRange { name: &'static str, chance: f64 },
    #[error("obstacle_hits ({hits}) counts as 1: raise it")]
    TooFewHits { hits: i64 },
    #[error("{name}[\"{key}\"] is ignored: {remedy}")]
    IgnoredEntry { name: &'static str, key: String, remedy: &'static str },
}
