//! What the layout needs to know about one grapheme's characters, from Unicode's tables.

use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

const SOFT_HYPHEN: char = '\u{ad}';
/// It lengthens a join, and several joining scripts share it.
const TATWEEL: char = '\u{640}';
/// It is invisible, but chooses the forms of the letters around it.
const MONGOLIAN_VOWEL_SEPARATOR: char = '\u{180e}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GraphemeKind {
    Ordinary,
    /// A letter of a script such as Arabic, which letter spacing would tear apart.
    Joining,
    /// A space that allows a break. A no-break space is `Ordinary`.
    Space,
    Tab,
    /// A control or formatting character, which is never drawn even if the font has a glyph for it.
    Invisible,
    SoftHyphen,
    /// A soft hyphen at which a line breaks.
    ShownHyphen,
}

impl GraphemeKind {
    pub fn of(grapheme: &str, script: Option<Script>) -> Self {
        let mut characters = grapheme.chars();
        match characters.next().unwrap_or_default() {
            '!'..='~' | MONGOLIAN_VOWEL_SEPARATOR => Self::Ordinary,
            '\t' => Self::Tab,
            SOFT_HYPHEN => Self::SoftHyphen,
            TATWEEL => Self::Joining,
            first if is_breaking_space(first) && characters.all(is_invisible) => Self::Space,
            first if script.is_some_and(is_joining) && first.is_alphabetic() => Self::Joining,
            _ if grapheme.chars().all(is_invisible) => Self::Invisible,
            _ => Self::Ordinary,
        }
    }

    pub fn is_space(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }

    pub fn is_invisible(self) -> bool {
        matches!(self, Self::Invisible | Self::SoftHyphen)
    }
}

/// Whether a grapheme asks to be shown in colour, by the rules of Unicode's standard 51.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presentation {
    Either,
    Text,
    Emoji,
}

impl Presentation {
    pub fn of(grapheme: &str) -> Self {
        if grapheme.is_ascii() || !grapheme.starts_with(char::is_emoji_char) {
            return Self::Either;
        }
        let mut characters = grapheme.trim_end_matches(ZERO_WIDTH_JOINER).chars();
        if grapheme.contains(TEXT_SELECTOR) {
            Self::Text
        } else if characters.any(|it| matches!(it, EMOJI_SELECTOR | KEYCAP | ZERO_WIDTH_JOINER) || is_emoji_alone(it)) {
            Self::Emoji
        } else {
            Self::Either
        }
    }
}

/// Unicode's `Emoji_Presentation`: the character is an emoji even with no selector.
fn is_emoji_alone(character: char) -> bool {
    matches!(
        character.emoji_status(),
        EmojiStatus::EmojiPresentation
            | EmojiStatus::EmojiPresentationAndModifierBase
            | EmojiStatus::EmojiPresentationAndEmojiComponent
            | EmojiStatus::EmojiPresentationAndModifierAndEmojiComponent
    )
}

/// `None` for digits, punctuation and the like, which take the script of their neighbours.
pub(super) fn script_of(grapheme: &str) -> Option<Script> {
    match grapheme.chars().next()? {
        first if first.is_ascii() => first.is_ascii_alphabetic().then_some(Script::Latin),
        first => Some(first.script()).filter(|it| !matches!(it, Script::Common | Script::Inherited | Script::Unknown)),
    }
}

pub(super) fn is_joining(script: Script) -> bool {
    use Script::{Adlam, Arabic, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac};
    matches!(script, Adlam | Arabic | Hanifi_Rohingya | Mandaic | Mongolian | Nko | Phags_Pa | Syriac)
}

fn is_breaking_space(character: char) -> bool {
    matches!(character, ' ' | '\u{1680}' | '\u{2000}'..='\u{2006}' | '\u{2008}'..='\u{200a}' | '\u{205f}' | '\u{3000}')
}

/// Control characters, and Unicode's default ignorables except for the fillers, which fonts draw as blanks.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            SOFT_HYPHEN | '\u{34f}' | '\u{61c}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' | '\u{fff0}'..='\u{fff8}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}
