//! Images in memory, and the engine's operations on their pixels.

mod decode;

use crate::base::Bounds;
use crate::io::files;
use crate::{Color, Error, ErrorKind, PixelRect, Result, limits};
use glam::UVec2;
use std::fmt;
use std::ops::Range;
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

    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// A fully transparent image. The caller must have checked the size against the limit.
    pub(crate) fn blank(size: UVec2) -> Self {
        Self { size, bytes: vec![0; size.element_product() as usize * 4] }
    }

    /// Returns the range of pixel indices for each row of `region`, which is measured from the top left.
    pub(crate) fn rows_of(&self, PixelRect { origin, size }: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.size.x;
        let starts = (origin.y..origin.y + size.y).map(move |row| (row * width + origin.x) as usize);
        starts.map(move |start| start..start + size.x as usize)
    }

    pub(crate) fn cropped(&self, region: PixelRect) -> Self {
        let rows = self.rows_of(region).map(|row| &self.bytes[row.start * 4..row.end * 4]);
        Self { size: region.size, bytes: rows.collect::<Vec<_>>().concat() }
    }

    /// Overwrites `region`, which must be within the image and not empty.
    pub(crate) fn paste(&mut self, region: PixelRect, pixels: &[[u8; 4]]) {
        for (row, pixels) in self.rows_of(region).zip(pixels.chunks_exact(region.size.x as usize)) {
            self.pixels_mut()[row].copy_from_slice(pixels);
        }
    }

    /// The bounding box of the pixels in `region` that are not fully transparent. It scans each row from both ends.
    pub(crate) fn visible_bounds(&self, region: PixelRect) -> Bounds {
        let pixels = self.bytes.as_chunks::<4>().0;
        let is_visible = |pixel: &[u8; 4]| pixel[3] > 0;
        let rows = (region.origin.y..).zip(self.rows_of(region)).filter_map(|(y, row)| {
            let first = pixels[row.clone()].iter().position(is_visible)?;
            let last = pixels[row].iter().rposition(is_visible)?;
            let [min, max] = [first, last].map(|x| UVec2::new(region.origin.x + x as u32, y).as_vec2());
            Some(Bounds { min, max: max + 1.0 })
        });
        rows.fold(Bounds::EMPTY, Bounds::union)
    }

    /// Returns a copy with `border` more pixels on each side, which repeat the edge pixels.
    pub(crate) fn with_edge_repeated(&self, border: u32) -> Self {
        let size = self.size + 2 * border;
        let row_bytes = self.size.x as usize * 4;
        let mut bytes = Vec::with_capacity(size.element_product() as usize * 4);
        for y in 0..size.y {
            let source_y = y.saturating_sub(border).min(self.size.y - 1) as usize;
            let row = &self.bytes[source_y * row_bytes..][..row_bytes];
            (0..border).for_each(|_| bytes.extend(&row[..4]));
            bytes.extend(row);
            (0..border).for_each(|_| bytes.extend(&row[row.len() - 4..]));
        }
        Self { size, bytes }
    }

    /// An image of one pixel.
    pub(crate) fn texel(rgba: [u8; 4]) -> Self {
        Self { size: UVec2::ONE, bytes: rgba.into() }
    }

    pub(crate) fn premultiplied(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for [colors @ .., alpha] in bytes.as_chunks_mut::<4>().0 {
            *colors = colors.map(|color| ((u32::from(color) * u32::from(*alpha) + 127) / 255) as u8);
        }
        bytes
    }

    /// Converts the result of `glReadPixels`, which is premultiplied and has its bottom row first.
    pub(crate) fn from_framebuffer(size: UVec2, mut bytes: Vec<u8>) -> Self {
        let mut rows = bytes.chunks_exact_mut(size.x.max(1) as usize * 4);
        while let (Some(bottom), Some(top)) = (rows.next(), rows.next_back()) {
            bottom.swap_with_slice(top);
        }
        Self { size, bytes }.unpremultiplied()
    }

    /// Converts an image whose bytes are premultiplied to straight alpha.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        for [colors @ .., alpha] in self.pixels_mut() {
            let alpha = u32::from(*alpha);
            let divided = |color| (u32::from(color) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
            if alpha < 255 {
                *colors = colors.map(divided);
            }
        }
        self
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
