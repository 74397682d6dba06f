//! Gets the official aoci.
