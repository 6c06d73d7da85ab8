//! Parts of error messages: quotations of the user's text, and "did you mean" suggestions.

/// Makes the user's text fit to quote in a message: it is shortened, and control characters become spaces.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 160;
    let mut shown: String = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(MAX_CHARS).is_some() {
        shown.push('…');
    }
    shown
}

/// Returns the known name that is nearest to `wrong`, if it is near enough for `wrong` to be a typo.
fn closest_name<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = excerpt(wrong).to_lowercase();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&wrong, &excerpt(name).to_lowercase()), name));
    distances.min().filter(|(distance, _)| *distance <= wrong.len() / 3).map(|(_, name)| name)
}

/// Returns "; did you mean `name`?" for the end of a message, or an empty string if no known name is near.
pub(crate) fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest_name(wrong, known).map_or(String::new(), |name| format!("; did you mean `{}`?", excerpt(name)))
}

/// Returns "did you mean `name`?" if a known name is near, and otherwise lists the choices.
pub(crate) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED: usize = 32;
    let known: Vec<&str> = known.into_iter().collect();
    match closest_name(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{}`?", excerpt(name)),
        None if known.is_empty() => "there are none".to_owned(),
        None => {
            let listed: Vec<String> = known.iter().take(MAX_LISTED).map(|name| excerpt(name)).collect();
            format!("the choices are {}{}", listed.join(", "), if known.len() > MAX_LISTED { ", …" } else { "" })
        }
    }
}
