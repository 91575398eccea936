//! Where the binding gets its new seeds.

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    #[cfg(feature = "itest")]
    if let Some(seed) = crate::itest::next_seed_of_the_test() {
        return seed;
    }
    foothold_core::random_seed()
}
