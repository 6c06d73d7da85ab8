//! Allocations as large as an image, for which a refusal is an error. `Vec`'s usual methods abort the program.

use crate::{Error, ErrorKind, Result};
use glam::UVec2;
use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, Write};

/// `purpose` completes "there is not enough memory for …".
pub(super) fn refused(purpose: impl Display) -> Error {
    Error::new(ErrorKind::Limit, format!("there is not enough memory for {purpose}"))
}

/// The system commits zeroed memory only as it is written, so a header that claims a huge image costs nothing.
pub(super) fn zeroed_pixels(size: UVec2) -> Result<Vec<u8>> {
    let length = size.element_product() as usize * 4;
    bytemuck::try_zeroed_vec(length)
        .map_err(|()| refused(format!("an image of {}×{} px, which takes {} MiB", size.x, size.y, length >> 20)))
}

pub(super) fn with_capacity(length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(|_| refused(format!("the {} MiB that decoding takes", length >> 20)))?;
    Ok(bytes)
}

pub(super) fn copy_of(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = with_capacity(bytes.len())?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}

/// Checks that `length` more bytes can be had, before a decoder that would abort asks for them.
pub(super) fn check_available(length: usize) -> Result {
    // The optimiser would otherwise remove an allocation that is never used.
    with_capacity(length).map(|bytes| drop(black_box(bytes)))
}

/// Collects a file in memory. It reports a refusal only at the end, so that an encoder never has to unwind from one.
#[derive(Default)]
pub(super) struct FallibleWriter {
    bytes: Vec<u8>,
    was_refused: bool,
}

impl FallibleWriter {
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        if self.was_refused { Err(refused("encoding the image")) } else { Ok(self.bytes) }
    }
}

impl Write for FallibleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.was_refused = self.was_refused || self.bytes.try_reserve(bytes.len()).is_err();
        if !self.was_refused {
            self.bytes.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
