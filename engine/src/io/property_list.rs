//! Apple property lists, XML and binary, read as leniently as Cocos reads them.

use super::text;
use crate::base::{Budget, excerpt};
use crate::{Error, Result, limits};
use plist::{Dictionary, Value};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// The most bytes of a binary property list that are read, counting a shared value each time that it is used.
/// Without it, 60 arrays that each refer to the next one twice would expand to 2^60 values.
const BINARY_BYTES: usize = 2 << 20;

/// A parsed file, whose top level is a dictionary.
pub(crate) struct PropertyList(Dictionary);

impl PropertyList {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let top = if bytes.starts_with(b"bplist") { parse_binary(bytes)? } else { parse_xml(bytes)? };
        top.into_dictionary().map(Self).ok_or_else(|| Error::malformed("the property list is not a dictionary"))
    }

    pub fn top(&self) -> PlistDict<'_> {
        PlistDict(&self.0)
    }
}

fn parse_xml(bytes: &[u8]) -> Result<Value> {
    let mut text = text::decode(bytes).text.into_owned();
    if text.trim().is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    // Editors write `<real></real>` and `<integer>0.5</integer>`, which Cocos accepts but the parser would refuse.
    // So such values are parsed as strings, and converted when they are looked up.
    for name in ["real", "integer", "date", "data"] {
        for form in ["<_>", "</_>", "<_/>"] {
            text = text.replace(&form.replace('_', name), &form.replace('_', "string"));
        }
    }
    // Cocos also takes a bare `&`, and whatever follows the list.
    text.truncate(text.rfind("</plist>").map_or(text.len(), |end| end + "</plist>".len()));
    let text = escape_bare_ampersands(&text);
    Value::from_reader_xml(text.as_bytes()).map_err(|cause| {
        let error = Error::malformed(format!("this is not a valid property list: {}", error_reason(&cause)));
        // The parser's position is only in its message, as in `UnexpectedEof (offset 7)`.
        let offset = cause.to_string().rsplit_once("(offset ").and_then(|(_, n)| n.trim_end_matches(')').parse().ok());
        match offset.and_then(|offset: usize| text.get(..offset)) {
            Some(before) => error.on_line(before.matches('\n').count() as u32 + 1),
            None => error,
        }
    })
}

fn escape_bare_ampersands(xml: &str) -> String {
    let mut pieces = xml.split('&');
    let first = pieces.next().unwrap_or_default();
    let starts_reference =
        |piece: &str| ["amp;", "lt;", "gt;", "quot;", "apos;", "#"].iter().any(|it| piece.starts_with(it));
    let rest = pieces.flat_map(|piece| [if starts_reference(piece) { "&" } else { "&amp;" }, piece]);
    [first].into_iter().chain(rest).collect()
}

fn parse_binary(bytes: &[u8]) -> Result<Value> {
    let budget = Budget::new("the values", BINARY_BYTES, "bytes");
    let mut reader = BudgetedReader { bytes: Cursor::new(bytes), budget };
    Value::from_reader(&mut reader).map_err(|cause| match reader.budget.spend(0) {
        Ok(()) => Error::malformed(format!("the binary property list is damaged: {}", error_reason(&cause))),
        Err(_) => limits::too_many_bytes("the binary property list, with its shared values expanded,", BINARY_BYTES),
    })
}

/// Turns the parser's name for an error, such as `UnclosedXmlElement`, into words.
fn error_reason(cause: &plist::Error) -> String {
    let name = if cause.is_io() || cause.is_eof() { "UnexpectedEnd".to_owned() } else { cause.to_string() };
    let letters = name.chars().take_while(char::is_ascii_alphanumeric);
    let spaced = letters.flat_map(|letter| letter.is_ascii_uppercase().then_some(' ').into_iter().chain([letter]));
    spaced.collect::<String>().trim().to_lowercase()
}

struct BudgetedReader<'a> {
    bytes: Cursor<&'a [u8]>,
    budget: Budget,
}

impl Read for BudgetedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.spend(buffer.len()).map_err(io::Error::other)?;
        self.bytes.read(buffer)
    }
}

impl Seek for BudgetedReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// A dictionary with typed getters. A missing or blank value reads as `None`, and a wrong type is an error.
#[derive(Clone, Copy)]
pub(crate) struct PlistDict<'a>(&'a Dictionary);

impl<'a> PlistDict<'a> {
    fn read<T>(self, key: &str, wanted: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let value = self.0.get(key).filter(|value| !value.as_string().is_some_and(|text| text.trim().is_empty()));
        value.map(|value| convert(value).ok_or_else(|| expected(key, wanted, value))).transpose()
    }

    /// Calls one of the getters, and makes a missing value an error.
    pub fn require<T>(self, key: &str, read: impl FnOnce(Self, &str) -> Result<Option<T>>) -> Result<T> {
        read(self, key)?.ok_or_else(|| Error::malformed(format!("the key `{key}` is missing")))
    }

    pub fn table(self, key: &str) -> Result<Option<Self>> {
        self.read(key, "a dictionary", |value| value.as_dictionary().map(Self))
    }

    /// In the file's order.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.0.keys().map(String::as_str)
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, "a string", Value::as_string)
    }

    pub fn texts(self, key: &str) -> Result<Option<Vec<&'a str>>> {
        self.read(key, "a list of strings", |value| value.as_array()?.iter().map(Value::as_string).collect())
    }

    /// Reads a data value, or a string in base64.
    pub fn data(self, key: &str) -> Result<Option<Vec<u8>>> {
        use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
        self.read(key, "base64", |value| match value {
            Value::Data(bytes) => Some(bytes.clone()),
            _ => STANDARD_NO_PAD.decode(value.as_string()?.replace(|c: char| c.is_whitespace() || c == '=', "")).ok(),
        })
    }

    pub fn number(self, key: &str) -> Result<Option<f32>> {
        self.read(key, "a number", number)
    }

    pub fn flag(self, key: &str) -> Result<Option<bool>> {
        self.read(key, "true or false", |value| match value.as_string().map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes") => Some(true),
            Some("false" | "no") => Some(false),
            _ => number(value).map(|number| number != 0.0),
        })
    }

    /// Reads a string such as `1 2 3 4`.
    pub fn numbers(self, key: &str) -> Result<Option<Vec<f32>>> {
        self.read(key, "numbers", numbers)
    }

    /// Reads a string such as `{1,2}` or `{{1,2},{3,4}}`.
    pub fn braced<const N: usize>(self, key: &str) -> Result<Option<[f32; N]>> {
        self.read(key, &format!("{N} numbers in braces"), |value| numbers(value)?.try_into().ok())
    }
}

fn number(value: &Value) -> Option<f32> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        Value::Real(real) => Some(*real as f32),
        Value::Integer(integer) => integer.as_signed().map(|integer| integer as f32),
        Value::Boolean(flag) => Some(f32::from(*flag)),
        _ => None,
    }
    .filter(|number| number.is_finite())
}

fn numbers(value: &Value) -> Option<Vec<f32>> {
    let words = value.as_string()?.split(|c: char| c.is_whitespace() || "{,}".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok().filter(|n: &f32| n.is_finite())).collect()
}

fn expected(key: &str, wanted: &str, value: &Value) -> Error {
    let found = match value {
        Value::String(text) => format!("`{}`", excerpt(text)),
        Value::Real(real) => format!("{real:?}"),
        Value::Integer(integer) => integer.to_string(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Array(_) => "a list".to_owned(),
        Value::Dictionary(_) => "a dictionary".to_owned(),
        _ => "data".to_owned(),
    };
    Error::malformed(format!("`{}`: expected {wanted}, found {found}", excerpt(key)))
}
