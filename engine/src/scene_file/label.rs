//! The `label` type.

use super::nodes::Kind;

pub(super) const KINDS: &[(&str, Kind)] = &[];
