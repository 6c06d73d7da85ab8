//! Bytes to text, for every format that the engine reads.
//!
//! A file is UTF-8, or UTF-16 if its byte order mark says so. Other bytes become U+FFFD. Old files have such bytes in
//! their comments, where they do no harm; anywhere else the format's reader refuses them with [`not_utf8`].

use crate::base::error::Error;
use std::borrow::Cow;

pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether any bytes were replaced. If not, a U+FFFD in `text` is one that the author wrote.
    pub is_lossy: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, is_lossy }
}

pub(crate) fn not_utf8() -> Error {
    Error::malformed("the file is not UTF-8 text; save it as UTF-8")
}
