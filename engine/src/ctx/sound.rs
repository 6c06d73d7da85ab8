//! Playing sound.
