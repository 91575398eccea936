//! Reads TileSets and the cells of tile layers. It knows nothing of catalogs or maps.

pub mod cells;
pub mod colours;
pub mod names;
pub mod physics;
pub mod ramps;
pub mod swatches;
pub mod tile_set;
