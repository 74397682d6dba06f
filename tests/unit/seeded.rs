//! proptest's settings, with a fixed seed unless `PROPTEST_RNG_SEED` gives one.

use proptest::test_runner::{Config, RngSeed};

pub fn seeded() -> Config {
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
