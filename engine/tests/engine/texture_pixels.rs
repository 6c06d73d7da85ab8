//! Writing a texture's pixels, and reading back what was drawn.
