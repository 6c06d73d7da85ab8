//! What a tile map's size costs.

fn main() {}
