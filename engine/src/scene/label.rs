//! What a label holds.
