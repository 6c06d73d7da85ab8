//! Loading sprite sheets.
