//! Apple property lists.
