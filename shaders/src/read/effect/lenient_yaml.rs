//! Rewrites the lenient YAML that Creator accepts, so that a strict parser reads it the same way.

/// Caps the indent that is added to a line. Otherwise one very long line could make the output grow quadratically.
const MAX_INDENT: usize = 64;

/// Creator turns tabs into spaces, cuts each line at `#` even inside quotes, and accepts any indent inside `{ }` and
/// `[ ]`. Line numbers are kept.
pub(super) fn to_strict(text: &str) -> String {
    let mut strict = String::new();
    let mut depth = 0;
    let mut indent = 0;
    for line in text.replace('\t', "  ").replace('\u{a0}', " ").lines() {
        let line = if line.trim_start().starts_with("//") { "" } else { line };
        let line = line.split('#').next().unwrap_or_default().trim_end();
        if depth == 0 {
            indent = line.find(['{', '[']).map_or(0, |column| MAX_INDENT.min(column + 1));
        } else if !line.is_empty() {
            strict += &" ".repeat(indent);
        }
        depth = bracket_depth_after(line, depth);
        strict.extend([line, "\n"]);
    }
    strict.pop();
    strict
}

/// How many brackets are open after `line`. A bracket inside quotes, or in the middle of plain text, opens nothing.
fn bracket_depth_after(line: &str, mut depth: usize) -> usize {
    let mut quote = None;
    let mut starts_value = true;
    let mut in_anchor = false;
    for letter in line.chars() {
        match letter {
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != letter),
            '"' | '\'' if starts_value => quote = Some(letter),
            '{' | '[' if starts_value || depth > 0 => depth += 1,
            '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        in_anchor = starts_value && letter == '&' || in_anchor && letter != ' ';
        starts_value = match letter {
            ':' => true,
            '{' | '[' | ',' => depth > 0,
            _ => starts_value && (in_anchor || matches!(letter, ' ' | '-')),
        };
    }
    depth
}
