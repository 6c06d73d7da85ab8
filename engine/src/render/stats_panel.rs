//! The stats overlay. It is no node and has a font of its own, so that it shows in any scene, with any features.

use super::draw_list::DrawList;
use super::gl::{Format, Gl, Target};
use super::painter::{Destination, Mixing, Pipeline};
use crate::base::color::{Color, to_bytes};
use crate::base::error::Result;
use crate::base::geometry::PixelRect;
use crate::base::resolution::Fit;
use crate::runtime::{BatchBreak, DrawStats, FrameTimes};
use glam::{IVec2, UVec2, Vec4};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use std::fmt::{self, Write};
use std::rc::Rc;
use std::time::Duration;

const NAME_COLUMNS: usize = 15;
const VALUE_COLUMNS: usize = 10;
const MOST_LINES: usize = 8 + BatchBreak::ALL.len();
const PAPER: Color = Color::new(0.06, 0.07, 0.1, 0.85);

/// What the panel says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Figures {
    pub pace: FrameTimes,
    pub drawn: DrawStats,
    pub texture_bytes: usize,
}

pub(super) struct StatsPanel {
    font: RasterHeight,
    /// As large as the most lines need. It is clear above those that it has.
    picture: Rc<Target>,
    shown: Option<Figures>,
    /// These two are kept for their memory.
    text: String,
    texels: Vec<[u8; 4]>,
}

impl StatsPanel {
    /// Keeps `old` if it suits the window.
    pub fn for_window(gl: Gl<'_>, old: Option<Self>, fit: &Fit) -> Result<Self> {
        let font = if fit.window.pixel_ratio < 1.5 { RasterHeight::Size16 } else { RasterHeight::Size32 };
        if let Some(old) = old.filter(|old| old.font.val() == font.val()) {
            return Ok(old);
        }
        let (columns, cell) = (NAME_COLUMNS + VALUE_COLUMNS, cell_of(font));
        let size = UVec2::new(columns as u32, MOST_LINES as u32) * cell + 2 * cell.x;
        let (text, texels) =
            (String::with_capacity(2 * columns * MOST_LINES), vec![[0; 4]; size.element_product() as usize]);
        Ok(Self { font, picture: Rc::new(Target::new(gl, size, Format::Color)?), shown: None, text, texels })
    }

    pub fn show(&mut self, gl: Gl<'_>, figures: Figures) -> Result {
        if self.shown.replace(figures) == Some(figures) {
            return Ok(());
        }
        self.text.clear();
        write!(self.text, "{figures}").ok();
        self.set_type();
        self.picture.texture.write_colors(gl, self.picture.whole(), self.texels.as_flattened())
    }

    /// At the lower left of what the window shows, as in Cocos.
    pub fn draw(&self, gl: Gl<'_>, painter: &mut Pipeline, list: &DrawList, screen: &Target, fit: &Fit) -> Result {
        let viewport =
            PixelRect { origin: (-fit.origin()).max(IVec2::ZERO).as_uvec2(), size: self.picture.texture.size };
        painter.upload(gl, list)?;
        let stroke = painter.post_stroke(None, 0, &self.picture, Mixing::Over);
        painter.paint(gl, &fit.screen, Destination { target: screen, viewport }, stroke).map(drop)
    }

    /// The texels' rows go up, as a target's do.
    fn set_type(&mut self) {
        let [letter_width, line_height] = cell_of(self.font).to_array().map(|side| side as usize);
        let (margin, width) = (letter_width, self.picture.texture.size.x as usize);
        let shades: [_; 256] =
            std::array::from_fn(|ink| to_bytes(PAPER.premultiplied().lerp(Vec4::ONE, ink as f32 / 255.0)));
        let (paper, above) = self.texels.split_at_mut((self.text.lines().count() * line_height + 2 * margin) * width);
        paper.fill(shades[0]);
        above.fill([0; 4]);
        for (line, rows) in self.text.lines().rev().zip(paper[margin * width..].chunks_exact_mut(line_height * width)) {
            let glyphs = line.chars().filter_map(|letter| get_raster(letter, FontWeight::Regular, self.font));
            for (column, glyph) in (0..NAME_COLUMNS + VALUE_COLUMNS).zip(glyphs) {
                for (row, inks) in rows.rchunks_exact_mut(width).zip(glyph.rows()) {
                    row[margin + column * letter_width..]
                        .iter_mut()
                        .zip(inks)
                        .for_each(|(texel, ink)| *texel = shades[*ink as usize]);
                }
            }
        }
    }
}

fn cell_of(font: RasterHeight) -> UVec2 {
    UVec2::new(get_raster_width(FontWeight::Regular, font) as u32, font.val() as u32)
}

/// The lines that come and go are on top, so that the others stand still.
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pace, drawn, texture_bytes } = self;
        for &cause in BatchBreak::ALL.iter().filter(|cause| drawn.breaks(**cause) > 0) {
            writeln!(f, "break: {:<8}{:>VALUE_COLUMNS$}", name_of(cause), drawn.breaks(cause))?;
        }
        for (name, count) in [("draw calls", drawn.draw_calls), ("quads", drawn.quads)] {
            writeln!(f, "{name:<NAME_COLUMNS$}{count:>VALUE_COLUMNS$}")?;
        }
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        for (name, value, unit) in [
            ("textures", *texture_bytes as f64 / f64::from(1 << 20), "MiB"),
            ("update", ms(pace.update), "ms"),
            ("draw", ms(pace.draw), "ms"),
            ("slowest frame", ms(pace.slowest_frame), "ms"),
            ("frame", ms(pace.frame), "ms"),
            ("rate", 1000.0 / ms(pace.frame), "fps"),
        ] {
            writeln!(f, "{name:<NAME_COLUMNS$}{value:>0$.1} {unit}", VALUE_COLUMNS - 1 - unit.len())?;
        }
        Ok(())
    }
}

fn name_of(cause: BatchBreak) -> &'static str {
    match cause {
        BatchBreak::Texture => "texture",
        BatchBreak::Material => "material",
        BatchBreak::Blend => "blend",
        BatchBreak::Filter => "filter",
        BatchBreak::Outline => "outline",
        BatchBreak::Clip => "clip",
        BatchBreak::Full => "full",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_each_figure_and_only_the_breaks_that_happened() {
        let [frame, slowest_frame, update, draw] = [16_000, 21_500, 300, 1_200].map(Duration::from_micros);
        let mut drawn = DrawStats { draw_calls: 4, quads: 1204, ..DrawStats::default() };
        drawn.count_breaks(BatchBreak::Texture, 2);
        drawn.count_breaks(BatchBreak::Material, 1);
        let figures =
            Figures { pace: FrameTimes { frame, slowest_frame, update, draw }, drawn, texture_bytes: 35 << 19 };
        let expected = "\
break: texture          2
break: material         1
draw calls              4
quads                1204
textures         17.5 MiB
update             0.3 ms
draw               1.2 ms
slowest frame     21.5 ms
frame             16.0 ms
rate             62.5 fps
";
        assert_eq!(figures.to_string(), expected);
    }
}
