//! Shapes, nine-slice sprites, progress bars and clipping.
