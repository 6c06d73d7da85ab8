//! Updates at a fixed rate, whatever the frame rate.
