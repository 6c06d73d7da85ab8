//! Nodes that emit particles.
