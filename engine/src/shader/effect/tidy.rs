//! Makes the YAML that Creator accepts into YAML that a strict parser does.

/// Deeper than any key that a person writes, and little enough to add to every line of a hostile file.
const DEEPEST_INDENT: usize = 64;

/// Creator makes tabs spaces, cuts each line at `#` even inside quotes, and takes any indent within `{ }` and `[ ]`.
/// Lines keep their places.
pub(super) fn as_creator_reads(text: &str) -> String {
    let (mut tidy, mut open, mut indent) = (String::new(), 0, 0);
    for line in text.replace('\t', "  ").replace('\u{a0}', " ").lines() {
        let line = if line.trim_start().starts_with("//") { "" } else { line };
        let line = line.split('#').next().unwrap_or_default().trim_end();
        if open == 0 {
            indent = line.find(['{', '[']).map_or(0, |column| DEEPEST_INDENT.min(column + 1));
        } else if !line.is_empty() {
            tidy += &" ".repeat(indent);
        }
        open = open_after(line, open);
        tidy.extend([line, "\n"]);
    }
    tidy.pop();
    tidy
}

/// How many brackets are open after `line`. One inside quotes or prose opens nothing.
fn open_after(line: &str, mut open: usize) -> usize {
    let (mut quote, mut starts_value, mut in_anchor) = (None, true, false);
    for letter in line.chars() {
        match letter {
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != letter),
            '"' | '\'' if starts_value => quote = Some(letter),
            '{' | '[' if starts_value || open > 0 => open += 1,
            '}' | ']' => open = open.saturating_sub(1),
            _ => {}
        }
        in_anchor = if starts_value && letter == '&' { true } else { in_anchor && letter != ' ' };
        starts_value = match letter {
            ':' => true,
            '{' | '[' | ',' => open > 0,
            _ => starts_value && (in_anchor || matches!(letter, ' ' | '-')),
        };
    }
    open
}
