//! What shapes, nine-slice sprites and progress bars hold.
