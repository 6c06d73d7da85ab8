//! Images in memory, decoded from PNG, JPEG or WebP and saved as PNG.

mod decode;
mod exif;
mod pixels;
mod tiff;

use crate::io::files;
use crate::{Color, Error, ErrorKind, Result, limits};
use glam::UVec2;
use std::fmt;
use std::path::Path;

/// Pixels in memory: RGBA bytes with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    bytes: Vec<u8>,
}

impl Image {
    /// Reads a PNG, JPEG or WebP file. The content decides the format, and a photo's EXIF rotation is applied.
    ///
    /// # Errors
    /// If the file is missing, damaged, or past the [size limit](limits::TEXTURE_SIDE). JPEG and WebP have no
    /// checksum, so damage in the middle of one may only show in the picture.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&files::read(path, limits::IMAGE_FILE_BYTES)?).map_err(|error| error.in_file(path))
    }

    /// Decodes a file that is already in memory, such as one from `include_bytes!`.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn decode(file: &[u8]) -> Result<Self> {
        Self::decode_checked(file, &|_| Ok(()))
    }

    /// Wraps RGBA bytes.
    ///
    /// # Errors
    /// If a side is 0 or past the [size limit](limits::TEXTURE_SIDE), or there are not four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self> {
        let size = UVec2::new(width, height);
        limits::check_size("image", size, u32::MAX)?;
        let needed = size.element_product() as usize * 4;
        if bytes.len() != needed {
            return Err(Error::invalid(format!("a {width}×{height} image needs {needed} bytes, not {}", bytes.len())));
        }
        Ok(Self { size, bytes })
    }

    /// Makes an image by calling `color_at` with each column and row.
    ///
    /// # Errors
    /// If a side is 0 or past the [size limit](limits::TEXTURE_SIDE).
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        let size = UVec2::new(width, height);
        limits::check_size("image", size, u32::MAX)?;
        Ok(Self { size, bytes: (0..width * height).flat_map(|i| color_at(i % width, i / width).to_bytes()).collect() })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Every pixel's red, green, blue and alpha.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The colour at a column and a row, counted from the top left. `None` outside the image.
    pub fn pixel(&self, column: u32, row: u32) -> Option<Color> {
        let inside = column < self.size.x && row < self.size.y;
        inside.then(|| Color::from_bytes(self.bytes.as_chunks().0[(row * self.size.x + column) as usize]))
    }

    /// Writes a PNG, creating its folder if necessary.
    ///
    /// # Errors
    /// If the file cannot be written. An existing file is then left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Adaptive);
        let encoded = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.bytes));
        encoded.map_err(|cause| Error::new(ErrorKind::Image, cause).in_file(path))?;
        files::write(path, &file)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
