//! Settings and seeds that once failed.
