//! One sprite of a subject, with a CPU copy of its pixels.

use husk2d::glam::{FloatExt, Vec2};
use husk2d::{Ctx, Filter, Image, Rect, Result, SpriteFrame, Texture};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Piece {
    pub frame: SpriteFrame,
    pub position: Vec2,
    pub outlined: bool,
    image: Rc<Image>,
    /// A greyscale copy of the texture, made when the error view first needs it.
    grey: Rc<OnceCell<Texture>>,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (&self.frame, self.position, self.outlined) == (&other.frame, other.position, other.outlined)
    }
}

impl Piece {
    pub(super) fn new(cx: &Ctx, image: Image) -> Result<Self> {
        let frame = Texture::from_image(cx, image.clone())?.into();
        Ok(Self { frame, position: Vec2::ZERO, outlined: true, image: Rc::new(image), grey: Rc::default() })
    }

    pub(super) fn cut_to(self, rect: Rect) -> Result<Self> {
        Ok(Self { frame: SpriteFrame::new(self.frame.texture(), rect)?, ..self })
    }

    pub(super) fn at(&self, x: f32, y: f32) -> Self {
        Self { position: Vec2::new(x, y), ..self.clone() }
    }

    pub(super) fn plain(&self) -> Self {
        Self { outlined: false, ..self.clone() }
    }

    pub(super) fn size(&self) -> Vec2 {
        self.rect().size
    }

    pub(super) fn grey_frame(&self, cx: &Ctx) -> Result<SpriteFrame> {
        let texture = match self.grey.get() {
            Some(texture) => texture,
            None => {
                let texture = Texture::from_image(cx, greyed(&self.image)?)?;
                self.grey.get_or_init(|| texture)
            }
        };
        self.frame.rect().map_or_else(|| Ok(texture.into()), |rect| SpriteFrame::new(texture, rect))
    }

    /// Samples the alpha at `point`, measured from the sprite's lower left. Returns 0 outside the frame.
    pub(super) fn alpha_at(&self, point: Vec2, filter: Filter) -> f32 {
        let rect = self.rect();
        if point.min_element() < 0.0 || point.cmpge(rect.size).any() {
            return 0.0;
        }
        let texel = |texel: Vec2| {
            let Vec2 { x, y } = texel.clamp(Vec2::ZERO, rect.size - 1.0);
            self.image.pixel((rect.origin.x + x) as u32, (rect.max().y - 1.0 - y) as u32).map_or(0.0, |color| color.a)
        };
        if filter == Filter::Nearest {
            return texel(point.floor());
        }
        let corner = (point - 0.5).floor();
        let fraction = point - 0.5 - corner;
        let along = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), fraction.x);
        along(corner).lerp(along(corner + Vec2::Y), fraction.y)
    }

    fn rect(&self) -> Rect {
        self.frame.rect().unwrap_or(Rect { origin: Vec2::ZERO, size: self.image.size().as_vec2() })
    }
}

/// Converts to greyscale and lowers the contrast, so that the error colours stand out.
fn greyed(image: &Image) -> Result<Image> {
    let grey = |&[r, g, b, a]: &[u8; 4]| {
        let shade = 70 + ((u16::from(r) + 2 * u16::from(g) + u16::from(b)) / 8) as u8;
        [shade, shade, shade, a]
    };
    Image::from_rgba(image.size().x, image.size().y, image.bytes().as_chunks().0.iter().flat_map(grey).collect())
}
