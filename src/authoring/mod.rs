//! Work orders and their replies.
