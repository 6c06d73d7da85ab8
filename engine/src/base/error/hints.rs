//! The user's own words within a message, and the words that they may have meant.

/// The start of the user's text, short enough for a message and with nothing in it that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 160;
    let mut shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// The one of `known` that `wrong` is a slip for, if any is near enough.
pub(crate) fn likely<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = excerpt(wrong).to_lowercase();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&wrong, &excerpt(name).to_lowercase()), name));
    distances.min().filter(|(distance, _)| *distance <= wrong.len() / 3).map(|(_, name)| name)
}

/// To end a message with: the [`likely`] name, or nothing.
pub(crate) fn hint<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    likely(wrong, known).map_or(String::new(), |name| format!("; did you mean `{}`?", excerpt(name)))
}

/// Advice for a name that is not among `known`: the likely spelling, or else the choices.
pub(crate) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 32;
    let known: Vec<&str> = known.into_iter().collect();
    match likely(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{}`?", excerpt(name)),
        None if known.is_empty() => "there are none".to_owned(),
        None => {
            let listed: Vec<String> = known.iter().take(MOST_LISTED).map(|name| excerpt(name)).collect();
            format!("the choices are {}{}", listed.join(", "), if known.len() > MOST_LISTED { ", …" } else { "" })
        }
    }
}
