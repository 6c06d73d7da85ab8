//! A slow, plain renderer to compare the engine's pictures with.

use husk2d::glam::{Vec2, Vec4};
use husk2d::{Color, Image};

/// Each conversion to bytes may be off by half a step, and a picture goes through up to four.
const TOLERANCE: f32 = 2.1 / 255.0;

/// Premultiplied, with y up.
#[derive(Clone)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Vec4>,
}

pub fn premultiplied(Color { r, g, b, a }: Color) -> Vec4 {
    Vec4::new(r, g, b, 1.0) * a
}

pub fn over(top: Vec4, under: Vec4) -> Vec4 {
    top + under * (1.0 - top.w)
}

impl Picture {
    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Vec4) -> Self {
        Self { width, height, pixels: (0..width * height).map(|i| pixel(i % width, i / width)).collect() }
    }

    pub fn filled(width: i32, height: i32, color: Color) -> Self {
        Self::from_fn(width, height, |_, _| premultiplied(color))
    }

    pub fn of(image: &Image) -> Self {
        let (width, height) = image.size().as_ivec2().into();
        Self::from_fn(width, height, |x, y| premultiplied(image.pixel(x as u32, (height - 1 - y) as u32).unwrap()))
    }

    /// Clamps to the edge.
    pub fn at(&self, x: i32, y: i32) -> Vec4 {
        self.pixels[(y.clamp(0, self.height - 1) * self.width + x.clamp(0, self.width - 1)) as usize]
    }

    /// Bilinear. A pixel's centre is at a half.
    pub fn sample(&self, point: Vec2) -> Vec4 {
        let corner = (point - 0.5).floor();
        let (share, x, y) = (point - 0.5 - corner, corner.x as i32, corner.y as i32);
        let row = |y| self.at(x, y).lerp(self.at(x + 1, y), share.x);
        row(y).lerp(row(y + 1), share.y)
    }

    pub fn map(&self, change: impl Fn(Vec4) -> Vec4) -> Self {
        Self::from_fn(self.width, self.height, |x, y| change(self.at(x, y)))
    }

    pub fn combine(&self, top: &Self, left: i32, bottom: i32, blend: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let inside = (0..top.width).contains(&(x - left)) && (0..top.height).contains(&(y - bottom));
            if inside { blend(top.at(x - left, y - bottom), self.at(x, y)).min(Vec4::ONE) } else { self.at(x, y) }
        })
    }

    pub fn paste(&self, top: &Self, left: i32, bottom: i32) -> Self {
        self.combine(top, left, bottom, over)
    }

    pub fn crop(&self, left: i32, bottom: i32, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| self.at(left + x, bottom + y))
    }

    pub fn enlarged(&self, times: i32) -> Self {
        Self::from_fn(self.width * times, self.height * times, |x, y| self.at(x / times, y / times))
    }

    pub fn turned_clockwise(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.at(self.width - 1 - y, x))
    }

    #[track_caller]
    pub fn assert_is(&self, actual: &Image) {
        self.assert_is_where(actual, |_, _| true);
    }

    /// Every pixel for which `sure` holds must match. They must be nearly all.
    #[track_caller]
    pub fn assert_is_where(&self, actual: &Image, sure: impl Fn(i32, i32) -> bool) {
        let actual = Self::of(actual);
        assert_eq!((actual.width, actual.height), (self.width, self.height));
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let compared: Vec<_> = places.filter(|(x, y)| sure(*x, *y)).collect();
        assert!(compared.len() * 100 >= self.pixels.len() * 95, "only {} pixels are compared", compared.len());
        for (x, y) in compared {
            let (found, wanted) = (actual.at(x, y), self.at(x, y));
            assert!(found.abs_diff_eq(wanted, TOLERANCE), "({x}, {y}) is {}, not {}", found * 255.0, wanted * 255.0);
        }
    }
}
