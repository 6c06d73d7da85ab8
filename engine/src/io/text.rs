//! Bytes to text, for every format that the engine reads.
//!
//! A file is UTF-8, or UTF-16 if its byte order mark says so. Invalid bytes become U+FFFD, because old tools wrote
//! comments and labels in legacy encodings, where they do no harm. Where the exact text matters, the format's reader
//! refuses such bytes with [`not_utf8`].

use crate::{Error, Result};
use std::borrow::Cow;

pub(crate) struct DecodedText<'a> {
    pub text: Cow<'a, str>,
    /// Whether any bytes were replaced. If not, a U+FFFD in `text` is one that the author wrote.
    pub is_lossy: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> DecodedText<'_> {
    // Despite its name, this switches to UTF-16 on a byte order mark. It also strips the mark.
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    DecodedText { text, is_lossy }
}

/// Decodes a file in which every byte matters, such as a scene or a save.
pub(crate) fn decode_exactly(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let DecodedText { text, is_lossy } = decode(bytes);
    if is_lossy { Err(not_utf8()) } else { Ok(text) }
}

pub(crate) fn not_utf8() -> Error {
    Error::malformed("the file is not UTF-8 text; save it as UTF-8")
}
