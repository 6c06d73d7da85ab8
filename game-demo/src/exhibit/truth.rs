//! The true outline in a pane, worked out on the CPU from the art's own pixels.

use super::distance;
use super::piece::Piece;
use husk2d::glam::{Affine2, IVec2, Vec2};
use husk2d::{Filter, OutlinePlacement};

/// How far a mode may stray from the true band, in pixels.
const SLACK: f32 = 1.0;

/// All that the truth depends on. Places are in the pane's pixels, from its lower left.
#[derive(PartialEq)]
pub(super) struct Setting {
    pub size: IVec2,
    /// Back to front.
    pub pieces: Vec<Posed>,
    pub filter: Filter,
    pub width: f32,
    pub placement: OutlinePlacement,
    /// The outlined pieces are one silhouette, at the place of the front one.
    pub grouped: bool,
}

#[derive(PartialEq)]
pub(super) struct Posed {
    pub piece: Piece,
    pub pixel_to_sprite: Affine2,
}

/// The share of a pixel that shows the outline's colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub least: f32,
    pub exact: f32,
    pub most: f32,
}

/// Pixels, bottom row first.
#[derive(Clone, Copy)]
struct Area {
    min: IVec2,
    size: IVec2,
}

impl Area {
    fn pixels(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.min + IVec2::new(x, y)))
    }

    fn index(self, pixel: IVec2) -> usize {
        ((pixel.y - self.min.y) * self.size.x + pixel.x - self.min.x) as usize
    }
}

impl Setting {
    /// For each pixel, bottom row first.
    pub fn truth(&self) -> Vec<Ink> {
        let mut inks = vec![Ink::default(); self.size.element_product() as usize];
        let outlined: Vec<&Posed> = self.pieces.iter().filter(|it| it.piece.outlined).collect();
        for posed in &self.pieces {
            if !(self.grouped && posed.piece.outlined) {
                self.lay(&[posed], &mut inks);
            } else if outlined.last().is_some_and(|front| std::ptr::eq(*front, posed)) {
                self.lay(&outlined, &mut inks);
            }
        }
        inks
    }

    /// Lays one silhouette, with its band if it has one, over those before it.
    fn lay(&self, members: &[&Posed], inks: &mut [Ink]) {
        let area = self.area_for(members);
        let clearness = |pixel: IVec2, Posed { piece, pixel_to_sprite }: &Posed| {
            1.0 - piece.alpha_at(pixel_to_sprite.transform_point2(pixel.as_vec2() + 0.5), self.filter)
        };
        let alpha = |pixel| 1.0 - members.iter().map(|member| clearness(pixel, member)).product::<f32>();
        let alphas: Vec<f32> = area.pixels().map(alpha).collect();
        let inside: Vec<bool> = alphas.iter().map(|alpha| *alpha >= 0.5).collect();
        let distances = members[0].piece.outlined.then(|| distance::to_edge(&inside, area.size.x as usize));

        for (pixel, ink) in (Area { min: IVec2::ZERO, size: self.size }).pixels().zip(inks) {
            let (alpha, distance) = (alphas[area.index(pixel)], distances.as_ref().map(|it| it[area.index(pixel)]));
            let [narrow, exact, wide] = [-SLACK, 0.0, SLACK]
                .map(|slack| self.paint(alpha, distance.is_some_and(|it| self.is_in_band(it, slack))));
            *ink = Ink {
                least: narrow.ink + ink.least * wide.clear,
                exact: exact.ink + ink.exact * exact.clear,
                most: wide.ink + ink.most * narrow.clear,
            };
        }
    }

    /// The pane, and the art around it that is near enough to cast an outline into it.
    fn area_for(&self, members: &[&Posed]) -> Area {
        let corners = members.iter().flat_map(|Posed { piece, pixel_to_sprite }| {
            let content = husk2d::Rect { origin: Vec2::ZERO, size: piece.size() };
            content.corners().map(|corner| pixel_to_sprite.inverse().transform_point2(corner))
        });
        let (size, reach) = (self.size.as_vec2(), Vec2::splat(self.width + SLACK));
        let min = corners.clone().fold(Vec2::ZERO, Vec2::min).max(-reach).as_ivec2() - 2;
        let max = corners.fold(size, Vec2::max).min(size + reach).as_ivec2() + 2;
        Area { min, size: max - min }
    }

    fn is_in_band(&self, distance: f32, slack: f32) -> bool {
        let (from, to) = match self.placement {
            OutlinePlacement::Inner => (-self.width, 0.0),
            OutlinePlacement::Center => (-self.width / 2.0, self.width / 2.0),
            _ => (0.0, self.width),
        };
        from - slack < distance && distance < to + slack
    }

    fn paint(&self, alpha: f32, is_in_band: bool) -> Paint {
        match self.placement {
            _ if !is_in_band => Paint { ink: 0.0, clear: 1.0 - alpha },
            OutlinePlacement::Inner => Paint { ink: alpha, clear: 1.0 - alpha },
            OutlinePlacement::Center => Paint { ink: 1.0, clear: 0.0 },
            _ => Paint { ink: 1.0 - alpha, clear: 0.0 },
        }
    }
}

/// The shares of a pixel in which a silhouette shows its outline, and what is behind it.
#[derive(Clone, Copy)]
struct Paint {
    ink: f32,
    clear: f32,
}
