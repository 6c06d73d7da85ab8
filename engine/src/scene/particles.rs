//! What an emitter holds.
