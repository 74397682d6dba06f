//! Generated, damaged and hostile input. Every run is seeded; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen it.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
#[cfg(unix)]
mod chaos;
#[cfg(unix)]
mod forgery;
mod fuzz;
mod properties;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngSeed, TestRunner},
};

fn seeded() -> Config {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    match config.rng_seed {
        RngSeed::Random => Config {
            rng_seed: RngSeed::Fixed(20_261_225),
            ..config
        },
        RngSeed::Fixed(_) => config,
    }
}

/// Values for a test that runs programs, and so is too slow to shrink.
fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded());
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}
