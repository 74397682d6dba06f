//! Waiting for a condition.

use std::thread;
use std::time::{Duration, Instant};

/// How long a child that was asked to end may take. aoci finishes a write in progress first.
pub const GRACE: Duration = Duration::from_secs(2);

/// Calls `ready` until it returns a value or `limit` has passed. The pauses grow with the time waited.
pub fn poll<T>(limit: Duration, mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let answer = ready();
        let waited = start.elapsed();
        if answer.is_some() || waited >= limit {
            return answer;
        }
        let pause = (waited / 100).clamp(Duration::from_micros(200), Duration::from_millis(20));
        thread::sleep(pause);
    }
}
