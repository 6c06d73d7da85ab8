//! What a tile layer holds.
