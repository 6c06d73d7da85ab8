//! The `tile_map` type.

use super::nodes::Kind;

pub(super) const KINDS: &[(&str, Kind)] = &[];
