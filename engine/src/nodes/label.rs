//! Nodes that show text.
