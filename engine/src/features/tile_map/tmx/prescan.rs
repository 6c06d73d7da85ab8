//! Prepares text for `roxmltree`, which refuses sloppy XML that Cocos loads, and sets no bound on its own work.

use crate::Result;
use crate::base::Budget;
use crate::features::tile_map::past_limit;

/// Groups and class properties are read recursively, so deeper nesting could overflow the stack.
const MAX_DEPTH: usize = 64;
/// The parser compares every pair of an element's attributes. Tiled writes at most 20.
const MAX_ATTRIBUTES: usize = 64;
/// Elements and comments in one file, apart from `<tile>`s. A few bytes of XML can cost hundreds in memory.
const MAX_ELEMENTS: usize = 1_000_000;

/// Copies the root element, with every line kept at its number, and checks the limits above.
///
/// Text around the root is dropped. Comments, the XML declaration and the DOCTYPE become blank comments, so their
/// content cannot be malformed, and no entity can be declared and then expanded without bound.
pub(super) fn prescan(text: &str) -> Result<String> {
    let mut xml = String::with_capacity(text.len());
    copy_root(text, &mut xml).map_err(|error| error.on_line(last_line(&xml)))?;
    Ok(xml)
}

pub(super) fn last_line(text: &str) -> u32 {
    text.matches('\n').count() as u32 + 1
}

fn copy_root(mut rest: &str, xml: &mut String) -> Result {
    let mut element_budget = Budget::new("the file's contents", MAX_ELEMENTS, "XML elements");
    let mut depth = 0;
    while !rest.is_empty() {
        if rest.starts_with('<') && !rest.starts_with("</") && !rest.starts_with("<tile") {
            element_budget.spend(1)?;
        }
        let length_through = |end: &str| rest.find(end).map_or(rest.len(), |start| start + end.len());
        let length = match rest.as_bytes() {
            [b'<', b'!', b'[', ..] => {
                let cdata = &rest[..length_through("]]>")];
                xml.push_str(cdata);
                cdata.len()
            }
            [b'<', b'!', b'-', b'-', ..] => blank_out(&rest[..length_through("-->")], xml),
            [b'<', b'?', ..] => blank_out(&rest[..length_through("?>")], xml),
            [b'<', b'!', ..] => blank_out(&rest[..length_through(">")], xml),
            [b'<', ..] => {
                let length = copy_tag(rest, xml)?;
                if rest.starts_with("</") {
                    depth -= usize::from(depth > 0);
                } else {
                    depth += usize::from(!xml.ends_with("/>"));
                }
                match depth {
                    0 => break,
                    1..=MAX_DEPTH => length,
                    _ => return Err(past_limit(MAX_DEPTH, "levels of nesting")),
                }
            }
            _ => {
                let text = &rest[..rest.find('<').unwrap_or(rest.len())];
                match depth {
                    0 => xml.extend(text.matches('\n')),
                    // XML forbids `]]>` in text.
                    _ if text.contains('>') => xml.push_str(&text.replace('>', "&gt;")),
                    _ => xml.push_str(text),
                }
                text.len()
            }
        };
        rest = &rest[length..];
    }
    Ok(())
}

/// Writes a comment that holds only the line breaks of `markup`, and returns the length of `markup`.
fn blank_out(markup: &str, xml: &mut String) -> usize {
    xml.extend(["<!--"].into_iter().chain(markup.matches('\n')).chain(["-->"]));
    markup.len()
}

/// Copies the tag at the start of `text`, and returns the length that it has there.
fn copy_tag(text: &str, xml: &mut String) -> Result<usize> {
    let mut open_quote = None;
    let mut attributes = 0;
    let mut copied = 0;
    for (index, &byte) in text.as_bytes().iter().enumerate() {
        let mut replace_with = |replacement| {
            xml.extend([&text[copied..index], replacement]);
            copied = index + 1;
        };
        match (byte, open_quote) {
            (b'>', None) => {
                xml.push_str(&text[copied..=index]);
                return Ok(index + 1);
            }
            (b'=', None) if attributes == MAX_ATTRIBUTES => return Err(past_limit(attributes, "attributes in a tag")),
            (b'=', None) => attributes += 1,
            // TMX has no namespaces. With no colon, a prefixed name is merely unknown, and needs no declaration.
            (b':', None) => replace_with("_"),
            (b'<', Some(_)) => replace_with("&lt;"),
            (b'"' | b'\'', None) => open_quote = Some(byte),
            (_, Some(quote)) if byte == quote => {
                open_quote = None;
                // The space before the next attribute may be missing.
                if text.as_bytes().get(index + 1).is_some_and(u8::is_ascii_alphabetic) {
                    replace_with(if quote == b'"' { "\" " } else { "' " });
                }
            }
            _ => {}
        }
    }
    xml.push_str(&text[copied..]);
    Ok(text.len())
}
