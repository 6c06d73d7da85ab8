//! How a button looks.

use crate::{Color, Font, Image, Insets, SpriteFrame, Texture};
use glam::Vec2;

const PLAIN_RADIUS: u32 = 8;
const PLAIN_TINTS: [Color; 4] =
    [Color::hex(0x3d4663), Color::hex(0x5673c4), Color::hex(0x2c3b6b), Color::hex(0x33363f)];

/// What a [`Button`](super::Button) is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ButtonState {
    /// None of the others.
    Normal,
    /// Under the mouse, or chosen in its menu.
    Highlighted,
    /// Held, with the pointer on it.
    Pressed,
    /// Not [enabled](super::Button::set_enabled).
    Disabled,
}

/// The frames, colours and font of [`Button`](super::Button)s. The default is a plain rounded one.
#[derive(Clone, Debug)]
pub struct ButtonStyle {
    /// Indexed by [`ButtonState`].
    frames: [Option<SpriteFrame>; 4],
    tints: [Option<Color>; 4],
    normal_frame: SpriteFrame,
    pub(super) insets: Insets,
    pub(super) font: Option<Font>,
    pub(super) font_size: Option<f32>,
    pub(super) text_color: Color,
    pub(super) min_size: Vec2,
    pub(super) padding: Vec2,
}

impl ButtonStyle {
    /// A [nine-slice](super::NineSlice) background. States that get no frame of their own are shades of this one.
    ///
    /// A button is as large as the frame, or as its text needs. With no text, it is an image button.
    pub fn new(frame: impl Into<SpriteFrame>, insets: Insets) -> Self {
        let normal_frame = frame.into();
        Self {
            frames: Default::default(),
            tints: [None; 4],
            min_size: normal_frame.natural_size().unwrap_or_default(),
            normal_frame,
            insets,
            font: None,
            font_size: None,
            text_color: Color::WHITE,
            padding: Vec2::new(20.0, 8.0),
        }
    }

    /// Shows another frame in one state.
    #[must_use]
    #[doc(alias = "loadTexturePressed", alias = "loadTextureDisabled")]
    pub fn with_frame(mut self, state: ButtonState, frame: impl Into<SpriteFrame>) -> Self {
        self.frames[state as usize] = Some(frame.into());
        self
    }

    /// Tints the background in one state.
    #[must_use]
    pub fn with_tint(mut self, state: ButtonState, tint: Color) -> Self {
        self.tints[state as usize] = Some(tint);
        self
    }

    /// Sets the text's font.
    #[must_use]
    pub fn with_font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// Sets the text's size.
    #[must_use]
    pub fn with_font_size(self, size: f32) -> Self {
        Self { font_size: Some(size), ..self }
    }

    /// Sets the text's colour.
    #[must_use]
    pub fn with_text_color(self, text_color: Color) -> Self {
        Self { text_color, ..self }
    }

    /// Sets the minimum size, in place of the frame's, so that the buttons of a menu are alike.
    #[must_use]
    pub fn with_min_size(self, size: impl Into<Vec2>) -> Self {
        Self { min_size: size.into(), ..self }
    }

    /// Sets the minimum space on each side of the text.
    #[must_use]
    pub fn with_padding(self, padding: impl Into<Vec2>) -> Self {
        Self { padding: padding.into(), ..self }
    }

    pub(super) fn plain(art: Texture) -> Self {
        let untinted = Self::new(art, Insets::all(PLAIN_RADIUS as f32)).with_min_size([180.0, 48.0]);
        Self { tints: PLAIN_TINTS.map(Some), ..untinted }
    }

    pub(super) fn frame(&self, state: ButtonState) -> &SpriteFrame {
        self.frames[state as usize].as_ref().unwrap_or(&self.normal_frame)
    }

    pub(super) fn tint(&self, state: ButtonState) -> Color {
        let has_frame = |state: ButtonState| self.frames[state as usize].is_some();
        let shade = match state {
            // A tint cannot brighten, so the normal state leaves room for the highlight.
            ButtonState::Normal if !has_frame(ButtonState::Highlighted) => 0.86,
            ButtonState::Pressed if !has_frame(state) => 0.68,
            ButtonState::Disabled if !has_frame(state) => 0.5,
            _ => 1.0,
        };
        self.tints[state as usize].unwrap_or(Color::new(shade, shade, shade, 1.0))
    }
}

impl Default for ButtonStyle {
    /// Each call paints a new texture, so for many buttons make one style.
    fn default() -> Self {
        Self::plain(plain_art())
    }
}

/// The plain style's background, shared by all of a game's buttons so that they batch.
pub(super) struct PlainArt(pub Texture);

impl Default for PlainArt {
    fn default() -> Self {
        Self(plain_art())
    }
}

fn plain_art() -> Texture {
    let side = 2 * PLAIN_RADIUS + 2;
    let radius = PLAIN_RADIUS as f32;
    let rounded = Image::from_fn(side, side, |x, y| {
        let from_middle = (Vec2::new(x as f32, y as f32) + 0.5 - side as f32 / 2.0).abs();
        Color::WHITE.with_alpha((radius + 0.5 - (from_middle - 1.0).max(Vec2::ZERO).length()).clamp(0.0, 1.0))
    });
    Texture::of_image(rounded.expect("the size is within the limits"))
}
