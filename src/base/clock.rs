//! The present time, as the state files write it.

/// UTC with three fractional digits.
pub fn timestamp() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

/// Milliseconds since the Unix epoch.
pub fn now_ms() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}
