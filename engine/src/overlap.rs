//! Overlap tests.
