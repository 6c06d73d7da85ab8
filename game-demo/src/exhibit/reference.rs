//! The reference for the error view: a pane's true outline, computed on the CPU from the art's pixels.

use super::distance;
use super::piece::Piece;
use husk2d::glam::{Affine2, IVec2, Vec2};
use husk2d::{Filter, OutlinePlacement};

/// How far a mode's outline may be from the true band, in pixels.
const SLACK: f32 = 1.0;

/// Everything that the reference depends on. Positions are in the pane's pixels, from its lower left.
#[derive(PartialEq)]
pub(super) struct ReferenceInputs {
    pub size: IVec2,
    /// Back to front.
    pub pieces: Vec<PosedPiece>,
    pub filter: Filter,
    pub width: f32,
    pub placement: OutlinePlacement,
    /// Whether the outlined pieces form one silhouette, which is drawn at the depth of the frontmost of them.
    pub grouped: bool,
}

#[derive(PartialEq)]
pub(super) struct PosedPiece {
    pub piece: Piece,
    pub pixel_to_sprite: Affine2,
}

/// The fraction of a pixel that should show the outline's colour, with the bounds that [`SLACK`] allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    pub min: f32,
    pub exact: f32,
    pub max: f32,
}

/// A rectangle of pixels, indexed bottom row first.
#[derive(Clone, Copy)]
struct PixelArea {
    min: IVec2,
    size: IVec2,
}

impl PixelArea {
    fn pixels(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.min + IVec2::new(x, y)))
    }

    fn index(self, pixel: IVec2) -> usize {
        ((pixel.y - self.min.y) * self.size.x + pixel.x - self.min.x) as usize
    }
}

impl ReferenceInputs {
    /// The outline's coverage of each pixel, bottom row first.
    pub fn coverage(&self) -> Vec<Coverage> {
        let mut coverages = vec![Coverage::default(); self.size.element_product() as usize];
        let outlined: Vec<&PosedPiece> = self.pieces.iter().filter(|it| it.piece.outlined).collect();
        for posed in &self.pieces {
            if !(self.grouped && posed.piece.outlined) {
                self.composite(&[posed], &mut coverages);
            } else if outlined.last().is_some_and(|front| std::ptr::eq(*front, posed)) {
                self.composite(&outlined, &mut coverages);
            }
        }
        coverages
    }

    /// Composites one silhouette, and its outline if it has one, over the silhouettes behind it.
    fn composite(&self, members: &[&PosedPiece], coverages: &mut [Coverage]) {
        let area = self.area_for(members);
        let transparency = |pixel: IVec2, PosedPiece { piece, pixel_to_sprite }: &PosedPiece| {
            1.0 - piece.alpha_at(pixel_to_sprite.transform_point2(pixel.as_vec2() + 0.5), self.filter)
        };
        let alpha = |pixel| 1.0 - members.iter().map(|member| transparency(pixel, member)).product::<f32>();
        let alphas: Vec<f32> = area.pixels().map(alpha).collect();
        let inside: Vec<bool> = alphas.iter().map(|alpha| *alpha >= 0.5).collect();
        let distances = members[0].piece.outlined.then(|| distance::to_edge(&inside, area.size.x as usize));

        for (pixel, coverage) in (PixelArea { min: IVec2::ZERO, size: self.size }).pixels().zip(coverages) {
            let alpha = alphas[area.index(pixel)];
            let distance = distances.as_ref().map(|it| it[area.index(pixel)]);
            let [narrow, exact, wide] = [-SLACK, 0.0, SLACK]
                .map(|slack| self.contribution(alpha, distance.is_some_and(|it| self.is_in_band(it, slack))));
            *coverage = Coverage {
                min: narrow.outline + coverage.min * wide.transmitted,
                exact: exact.outline + coverage.exact * exact.transmitted,
                max: wide.outline + coverage.max * narrow.transmitted,
            };
        }
    }

    /// The pane's pixels, extended to include any art that is near enough for its outline to reach into the pane.
    fn area_for(&self, members: &[&PosedPiece]) -> PixelArea {
        let corners = members.iter().flat_map(|PosedPiece { piece, pixel_to_sprite }| {
            let content = husk2d::Rect { origin: Vec2::ZERO, size: piece.size() };
            content.corners().map(|corner| pixel_to_sprite.inverse().transform_point2(corner))
        });
        let size = self.size.as_vec2();
        let reach = Vec2::splat(self.width + SLACK);
        let min = corners.clone().fold(Vec2::ZERO, Vec2::min).max(-reach).as_ivec2() - 2;
        let max = corners.fold(size, Vec2::max).min(size + reach).as_ivec2() + 2;
        PixelArea { min, size: max - min }
    }

    fn is_in_band(&self, distance: f32, slack: f32) -> bool {
        let (from, to) = match self.placement {
            OutlinePlacement::Inner => (-self.width, 0.0),
            OutlinePlacement::Center => (-self.width / 2.0, self.width / 2.0),
            _ => (0.0, self.width),
        };
        from - slack < distance && distance < to + slack
    }

    fn contribution(&self, alpha: f32, is_in_band: bool) -> Contribution {
        match self.placement {
            _ if !is_in_band => Contribution { outline: 0.0, transmitted: 1.0 - alpha },
            OutlinePlacement::Inner => Contribution { outline: alpha, transmitted: 1.0 - alpha },
            OutlinePlacement::Center => Contribution { outline: 1.0, transmitted: 0.0 },
            _ => Contribution { outline: 1.0 - alpha, transmitted: 0.0 },
        }
    }
}

/// What one silhouette does to a pixel: the fraction that its outline covers, and the fraction that shows what is
/// behind.
#[derive(Clone, Copy)]
struct Contribution {
    outline: f32,
    transmitted: f32,
}
