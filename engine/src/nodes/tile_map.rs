//! Nodes that show tile maps.
