//! Waiting for a condition.

use std::thread;
use std::time::{Duration, Instant};

/// How long a child that was asked to end may take. aoci finishes a write in progress first.
pub const GRACE: Duration = Duration::from_secs(2);

/// Asks `ready` until it has an answer or `limit` has passed, more rarely as time goes on.
pub fn poll<T>(limit: Duration, mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match ready() {
            None if start.elapsed() < limit => {
                thread::sleep(
                    (start.elapsed() / 100)
                        .clamp(Duration::from_micros(200), Duration::from_millis(20)),
                );
            }
            answer => return answer,
        }
    }
}
