//! The pixels where what a pane drew differs from the true outline.

use super::INK;
use super::truth::Ink;
use crate::gui::{self, theme};
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, vec2};
use husk2d::glam::{IVec2, UVec2, Vec2};
use husk2d::{Ctx, Image, PixelRect};

/// A pixel is wrong when more than this share of it is.
const TOLERANCE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing,
    Extra,
}

impl Fault {
    pub fn color(self) -> Color32 {
        match self {
            Self::Missing => Color32::from_rgb(0xff, 0x3b, 0x5c),
            Self::Extra => Color32::from_rgb(0xff, 0xc2, 0x33),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Missing => "outline is missing",
            Self::Extra => "outline should not be here",
        }
    }
}

pub struct Verdict {
    region: PixelRect,
    /// Bottom row first.
    faults: Vec<Option<Fault>>,
    /// The wrong pixels, as a share of those that are outline or should be. `None` when there are no such pixels.
    pub share: Option<f32>,
}

impl Verdict {
    /// All in `drawn` but the outline must be grey.
    pub(super) fn new(region: PixelRect, drawn: &Image, truth: &[Ink]) -> Self {
        let rows = drawn.bytes().as_chunks::<4>().0.chunks(region.size.x as usize).rev();
        let judge = |(&[red, green, ..], ink): (&[u8; 4], &Ink)| {
            let found = (f32::from(green) - f32::from(red)) / 255.0 / (INK.g - INK.r);
            let missing = (found < ink.least - TOLERANCE).then_some(Fault::Missing);
            missing.or((found > ink.most + TOLERANCE).then_some(Fault::Extra))
        };
        let faults: Vec<_> = rows.flatten().zip(truth).map(judge).collect();
        let band = truth.iter().zip(&faults).filter(|(ink, fault)| ink.exact >= 0.5 || fault.is_some()).count();
        let share = (band > 0).then(|| faults.iter().flatten().count() as f32 / band as f32);
        Self { region, faults, share }
    }

    /// `pixel` is counted from the pane's lower left, and within it.
    pub(super) fn fault_at(&self, pixel: IVec2) -> Option<Fault> {
        self.faults[(pixel.y * self.region.size.x as i32 + pixel.x) as usize]
    }

    /// Paints the wrong pixels over the pane.
    pub fn paint(&self, cx: &Ctx, painter: &Painter) {
        let (mut mesh, ratio) = (Mesh::default(), cx.pixel_ratio());
        for (y, row) in (0..).zip(self.faults.chunks(self.region.size.x as usize)) {
            let mut start = self.region.origin + UVec2::Y * y;
            for run in row.chunk_by(PartialEq::eq) {
                if let Some(fault) = run[0] {
                    let size = Vec2::new(run.len() as f32, 1.0) / ratio;
                    let area = gui::to_egui_rect(cx, husk2d::Rect { origin: start.as_vec2() / ratio, size });
                    mesh.add_colored_rect(area, fault.color());
                }
                start.x += run.len() as u32;
            }
        }
        painter.add(mesh);
    }

    pub fn write_share(&self, painter: &Painter, top_right: Pos2) {
        let Some(percent) = self.share.map(|share| share * 100.0) else { return };
        let color = if percent < 0.05 { theme::TEXT } else { theme::TROUBLE };
        painter.text(top_right, Align2::RIGHT_TOP, format!("{percent:.1}% wrong"), FontId::proportional(15.0), color);
    }
}

/// Says what the colours mean, in one line.
pub fn write_legend(painter: &Painter, mut at: Pos2) {
    for fault in [Fault::Missing, Fault::Extra] {
        painter.rect_filled(egui::Rect::from_min_size(at + vec2(0.0, 2.0), vec2(12.0, 12.0)), 2.0, fault.color());
        at.x = theme::NOTE.write(painter, at + vec2(17.0, 0.0), f32::INFINITY, fault.meaning()).right() + 16.0;
    }
    theme::NOTE.write(painter, at, f32::INFINITY, "Against a round band, to within a pixel.");
}
