//! Delivers an index and its proof.
