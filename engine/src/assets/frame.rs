//! What a sprite shows, and where that lies in its texture.

use super::image::Image;
use super::texture::{RenderTexture, Texture};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Bounds, PixelRect, Rect, Screen};
use crate::base::limits;
use glam::{Affine2, Mat2, Vec2};
use std::rc::Rc;

/// What a sprite shows: a whole texture, or a rectangle of an atlas, which a packer may have trimmed and turned.
///
/// A [`Texture`] or a [`RenderTexture`] converts into a frame of all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteFrame {
    texture: Texture,
    cut: Option<Rc<Cut>>,
}

/// How a packer stored a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    /// In the texture's pixels, from its top left.
    pub stored: Rect,
    /// Stored a quarter turn clockwise.
    pub rotated: bool,
    /// The picture's size before trimming.
    pub size: Vec2,
    /// The lower left of what trimming kept, from the picture's.
    pub offset: Vec2,
    pub anchor: Option<Vec2>,
}

impl Cut {
    pub fn plain(stored: Rect) -> Self {
        Self { stored, rotated: false, size: stored.size, offset: Vec2::ZERO, anchor: None }
    }

    /// What trimming kept, within the upright picture.
    pub fn kept(&self) -> Rect {
        let size = self.stored.size;
        Rect { origin: self.offset, size: if self.rotated { Vec2::new(size.y, size.x) } else { size } }
    }

    /// The whole picture, in stored texels counted from their top left.
    pub fn picture_in_texels(&self) -> Bounds {
        Bounds::of_size(self.size).under(self.texel_to_picture().inverse())
    }

    /// From the stored texels, counted from their top left, to the upright picture.
    pub fn texel_to_picture(&self) -> Affine2 {
        if self.rotated {
            Affine2::from_mat2_translation(Mat2::from_cols(Vec2::Y, Vec2::X), self.offset)
        } else {
            Affine2::from_cols(Vec2::X, Vec2::NEG_Y, self.offset + Vec2::Y * self.stored.size.y)
        }
    }
}

impl SpriteFrame {
    /// The part of an image in `rect`: x, y, width and height in pixels, from the image's top left.
    ///
    /// # Errors
    /// If `rect` is empty or reaches outside the image, or `texture` is a render texture.
    pub fn new(texture: &Texture, rect: impl Into<Rect>) -> Result<Self> {
        Self::cut_from(texture, Cut::plain(rect.into()))
    }

    pub(crate) fn cut_from(texture: &Texture, cut: Cut) -> Result<Self> {
        let rect @ Rect { origin, size } = cut.stored;
        let Some(whole) = texture.fixed_size().filter(|_| !texture.is_rendered()) else {
            return Err(Error::invalid("a frame cannot be a part of a render texture, whose size can change"));
        };
        let image = Rect::of_size(whole.as_vec2());
        if !(size.cmpgt(Vec2::ZERO).all() && image.contains(origin) && image.contains(rect.max())) {
            return Err(Error::invalid(format!(
                "the rect [{}, {}, {}, {}] is empty or reaches outside the {}×{} px of {}",
                origin.x,
                origin.y,
                size.x,
                size.y,
                whole.x,
                whole.y,
                texture.0.name.borrow()
            )));
        }
        limits::check_size("frame", cut.size.ceil().as_uvec2(), u32::MAX)?;
        Ok(Self { texture: texture.clone(), cut: Some(Rc::new(cut)) })
    }

    /// The texture that it is a part of.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Its pixels as they are stored in the texture, from the top left. `None` for a whole texture.
    pub fn rect(&self) -> Option<Rect> {
        self.cut.as_ref().map(|cut| cut.stored)
    }

    /// Whether a packer stored it a quarter turn clockwise. A sprite shows it upright.
    pub fn is_rotated(&self) -> bool {
        self.cut.as_ref().is_some_and(|cut| cut.rotated)
    }

    /// The anchor that its sheet gives it, if any. A sprite takes it on with the frame.
    pub fn anchor(&self) -> Option<Vec2> {
        self.cut.as_ref()?.anchor
    }

    /// Converts a uv within the frame to a uv within its [texture](Self::texture), for drawing it in your own mesh.
    ///
    /// `point` runs from (0, 0) at the top left to (1, 1) at the bottom right of the upright picture, without the margins
    /// that a packer trimmed. The result allows for a frame that is stored rotated, and for a render texture, whose rows
    /// are stored bottom first.
    pub fn texture_uv(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        let [lower_left, _, upper_right, upper_left] = self.corner_uvs();
        upper_left + (upper_right - upper_left) * point.x + (lower_left - upper_left) * point.y
    }

    /// Before trimming. `None` while it follows the screen.
    pub(crate) fn natural_size(&self) -> Option<Vec2> {
        self.cut.as_ref().map(|cut| cut.size).or(self.texture.fixed_size().map(|size| size.as_vec2()))
    }

    pub(crate) fn cut(&self, screen: &Screen) -> Cut {
        self.cut.as_deref().copied().unwrap_or_else(|| Cut::plain(Rect::of_size(self.texture.pixels(screen).as_vec2())))
    }

    /// It is, unless a reload has made the image smaller.
    pub(crate) fn is_within_texture(&self) -> bool {
        self.rect().zip(self.texture.fixed_size()).is_none_or(|(rect, size)| rect.max().cmple(size.as_vec2()).all())
    }

    /// What trimming kept, as shares of the picture. `None` if that is all of it.
    pub(crate) fn kept_share(&self) -> Option<Rect> {
        let (cut, kept) = self.cut.as_ref().map(|cut| (cut, cut.kept()))?;
        Some(Rect { origin: kept.origin / cut.size, size: kept.size / cut.size }).filter(|share| *share != Rect::UNIT)
    }

    /// `None` for a render texture, and for a rect that splits texels or that a reload has left outside the image.
    pub(crate) fn whole_texels(&self) -> Option<(Rc<Image>, PixelRect)> {
        let image = self.texture.image()?;
        let rect = self.rect().unwrap_or(Rect::of_size(image.size().as_vec2()));
        let texels = PixelRect { origin: rect.origin.as_uvec2(), size: rect.size.as_uvec2() }.clipped_to(image.size());
        (Rect { origin: texels.origin.as_vec2(), size: texels.size.as_vec2() } == rect).then_some((image, texels))
    }

    /// The texture coordinates of what trimming kept, upright: lower left, lower right, upper right, upper left.
    pub(crate) fn corner_uvs(&self) -> [Vec2; 4] {
        let (share, rotated) = match (&self.cut, self.texture.fixed_size().map(|size| size.as_vec2())) {
            (Some(cut), Some(whole)) => {
                (Rect { origin: cut.stored.origin / whole, size: cut.stored.size / whole }, cut.rotated)
            }
            _ => (Rect::UNIT, false),
        };
        let corners @ [top_left, top_right, bottom_right, bottom_left] = share.corners();
        match (self.texture.is_rendered(), rotated) {
            (true, _) => corners,
            (false, false) => [bottom_left, bottom_right, top_right, top_left],
            (false, true) => [top_left, bottom_left, bottom_right, top_right],
        }
    }
}

impl From<Texture> for SpriteFrame {
    fn from(texture: Texture) -> Self {
        Self { texture, cut: None }
    }
}

impl From<&Texture> for SpriteFrame {
    fn from(texture: &Texture) -> Self {
        texture.clone().into()
    }
}

impl From<RenderTexture> for SpriteFrame {
    fn from(texture: RenderTexture) -> Self {
        (&texture).into()
    }
}

impl From<&RenderTexture> for SpriteFrame {
    fn from(texture: &RenderTexture) -> Self {
        Texture::clone(texture).into()
    }
}

impl From<&SpriteFrame> for SpriteFrame {
    fn from(frame: &SpriteFrame) -> Self {
        frame.clone()
    }
}
