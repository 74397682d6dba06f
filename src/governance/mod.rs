//! Verdicts, blockers and plans.
