//! Generated, damaged and hostile input. Every run is seeded; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen it.

mod agreement;
#[cfg(unix)]
mod chaos;
#[cfg(target_os = "linux")]
mod file_names;
#[cfg(unix)]
mod forgery;
#[path = "../unit/seeded.rs"]
mod seeded;
mod spoiled_state;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use seeded::seeded;

/// Values for a test that runs programs, and so is too slow to shrink.
fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded());
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}
