//! Images in memory, decoded from PNG, JPEG or WebP and saved as PNG.

mod pixels;

use crate::base::color::Color;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{self, PIXELS_PER_BYTE, SMALL_FILE_PIXELS, TEXTURE_SIDE};
use crate::io::files;
use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};
use std::fmt;
use std::io::Cursor;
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
    /// If the file is missing, damaged, or past the [size limit](TEXTURE_SIDE). JPEG and WebP have no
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
        let format = match image::guess_format(file) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
            _ => return Err(Error::new(ErrorKind::Image, "this is not a PNG, JPEG or WebP image")),
        };
        if is_truncated(format, file) {
            return Err(Error::new(ErrorKind::Image, "the image is damaged: the file is cut short"));
        }
        let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(decode_error)?;
        check_declared_size(decoder.dimensions().into(), format, file.len())?;
        let orientation = decoder.orientation().map_err(decode_error)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(decode_error)?;
        image.apply_orientation(orientation);
        Ok(Self { size: UVec2::new(image.width(), image.height()), bytes: image.into_rgba8().into_raw() })
    }

    /// Wraps RGBA bytes.
    ///
    /// # Errors
    /// If a side is 0 or past the [size limit](TEXTURE_SIDE), or there are not four bytes for each pixel.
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
    /// If a side is 0 or past the [size limit](TEXTURE_SIDE).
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
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(&self.bytes, self.size.x, self.size.y, image::ExtendedColorType::Rgba8)
            .map_err(|cause| Error::new(ErrorKind::Image, cause).in_file(path))?;
        files::write(path, &png)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

fn decode_error(cause: ImageError) -> Error {
    if let ImageError::Limits(_) = cause {
        let message = format!("the image needs more memory than the limit of {TEXTURE_SIDE} px a side allows");
        return Error::new(ErrorKind::Limit, message);
    }
    Error::new(ErrorKind::Image, format!("the image is damaged: {cause}"))
}

/// A few bytes of header can ask for gigabytes, so the declared size is compared with the file's length before decoding.
fn check_declared_size(size: UVec2, format: ImageFormat, file_bytes: usize) -> Result {
    // No valid JPEG is denser: a block takes at least one bit, and with chroma subsampling covers at most 128 pixels.
    const JPEG_PIXELS_PER_BYTE: usize = 8 * 128;
    limits::check_size("image", size, u32::MAX)?;
    let exceeds = |per_byte: usize| size.element_product() as usize > file_bytes.saturating_mul(per_byte);
    let claim = format!("{}×{} px in {file_bytes} bytes", size.x, size.y);
    if format == ImageFormat::Jpeg && exceeds(JPEG_PIXELS_PER_BYTE) {
        return Err(Error::new(ErrorKind::Image, format!("the image is damaged: no JPEG holds {claim}")));
    }
    if size.element_product() as usize > SMALL_FILE_PIXELS && exceeds(PIXELS_PER_BYTE) {
        let side = SMALL_FILE_PIXELS.isqrt();
        let limit = format!("past {side}×{side} px, the limit is {PIXELS_PER_BYTE} px to a byte");
        return Err(Error::new(ErrorKind::Limit, format!("the image is {claim}; {limit}")));
    }
    Ok(())
}

/// The PNG decoder reports a truncated file, but the JPEG and lossy WebP decoders silently fill in what is missing.
fn is_truncated(format: ImageFormat, file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    match (format, file) {
        (ImageFormat::WebP, [_, _, _, _, a, b, c, d, rest @ ..]) => {
            rest.len() < u32::from_le_bytes([*a, *b, *c, *d]) as usize
        }
        (ImageFormat::Jpeg, [_, _, segments @ ..]) => {
            // Skip the header segments, because an embedded thumbnail has an end marker of its own.
            let mut rest = segments;
            while let [0xff, marker, high, low, ..] = *rest
                && marker != START_OF_SCAN
            {
                let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
                rest = rest.get(length..).unwrap_or_default();
            }
            !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
        }
        _ => false,
    }
}
