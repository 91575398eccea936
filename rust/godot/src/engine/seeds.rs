//! Where the binding gets its new seeds.

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    #[cfg(feature = "itest")]
    if let Some(seed) = next_seed_of_the_test() {
        return seed;
    }
    foothold_core::random_seed()
}

/// The next of the seeds that follow from `FOOTHOLD_TEST_SEED`. Each test sets that, so that it
/// gets the same maps in every run, also where it leaves the seed to Foothold.
#[cfg(feature = "itest")]
fn next_seed_of_the_test() -> Option<i64> {
    use std::sync::Mutex;

    /// The test's seed, and how many have been drawn from it.
    static DRAWN: Mutex<(i64, u32)> = Mutex::new((0, 0));
    let of_test: i64 = std::env::var("FOOTHOLD_TEST_SEED").ok()?.parse().ok()?;
    let mut drawn = DRAWN.lock().ok()?;
    let count = if drawn.0 == of_test { drawn.1 + 1 } else { 1 };
    *drawn = (of_test, count);
    Some(foothold_core::level_seed(of_test, count))
}
