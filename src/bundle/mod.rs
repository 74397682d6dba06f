//! The DSH bundle.
