//! The files that a map names.

use super::documents::Files;
use crate::assets::Image;
use crate::base::error::Result;
use crate::runtime::Ctx;
use std::path::Path;

impl Files for Ctx {
    fn bytes(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        self.read_within(path, limit)
    }

    fn image(&self, path: &Path) -> Result<Image> {
        Image::load(self, path)
    }

    fn has(&self, path: &Path) -> bool {
        self.has_file(path)
    }

    fn longest_side(&self) -> u32 {
        self.longest_texture_side()
    }
}
