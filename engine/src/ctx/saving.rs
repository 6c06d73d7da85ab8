//! Saving and loading values.
