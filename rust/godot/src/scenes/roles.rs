//! What a node is to the checker. Each role is also the default name of a group.

/// Metadata that counts as one of the checker's default groups, for a node whose own groups are the
/// game's. A baked level keeps it.
pub const ROLE: &str = "_level_role";

pub const HAZARDS: &str = "hazards";

pub const COLLECTIBLES: &str = "collectibles";

pub const HARMLESS: &str = "harmless";

pub const LADDERS: &str = "ladders";

pub const SPRINGS: &str = "springs";
