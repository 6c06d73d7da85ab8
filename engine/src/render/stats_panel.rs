//! The stats overlay. It is not a node and has its own font, so that it shows in any scene, with any cargo features.

use super::gl::{Gl, RenderTarget, TexelFormat};
use super::pipeline::{BlendRule, Destination, DrawCall, Pipeline};
use super::stats::FrameTimes;
use crate::base::ScreenFit;
use crate::base::color::to_bytes;
use crate::{BatchBreak, Color, DrawStats, PixelRect, Result};
use glam::{IVec2, UVec2, Vec4};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use std::fmt::{self, Write};
use std::rc::Rc;
use std::time::Duration;

const NAME_COLUMNS: usize = 15;
const VALUE_COLUMNS: usize = 10;
const COLUMNS: usize = NAME_COLUMNS + VALUE_COLUMNS;
const MOST_LINES: usize = 8 + BatchBreak::ALL.len();
/// In the order of [`BatchBreak::ALL`].
const BREAK_NAMES: [&str; BatchBreak::ALL.len()] =
    ["texture", "material", "blend", "filter", "outline", "clip", "full"];
const BACKGROUND: Color = Color::new(0.06, 0.07, 0.1, 0.85);

/// What the panel says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct StatsFigures {
    pub times: FrameTimes,
    pub drawn: DrawStats,
    pub texture_bytes: usize,
}

pub(super) struct StatsPanel {
    font: RasterHeight,
    /// Large enough for the most lines. It is transparent above the lines in use.
    target: Rc<RenderTarget>,
    shown: Option<StatsFigures>,
    /// These two are scratch space, kept so that a frame allocates nothing.
    text: String,
    texels: Vec<[u8; 4]>,
}

impl StatsPanel {
    /// Reuses `old` if its font suits the window's pixel ratio.
    pub fn for_window(gl: Gl<'_>, old: Option<Self>, fit: &ScreenFit) -> Result<Self> {
        let font = if fit.window.pixel_ratio < 1.5 { RasterHeight::Size16 } else { RasterHeight::Size32 };
        if let Some(old) = old.filter(|old| old.font.val() == font.val()) {
            return Ok(old);
        }
        let cell = cell_of(font);
        let size = UVec2::new(COLUMNS as u32, MOST_LINES as u32) * cell + 2 * cell.x;
        let text = String::with_capacity(2 * COLUMNS * MOST_LINES);
        let texels = vec![[0; 4]; size.element_product() as usize];
        Ok(Self { font, target: Rc::new(RenderTarget::new(gl, size, TexelFormat::Color)?), shown: None, text, texels })
    }

    pub fn update(&mut self, gl: Gl<'_>, figures: StatsFigures) -> Result {
        if self.shown.replace(figures) == Some(figures) {
            return Ok(());
        }
        self.text.clear();
        write!(self.text, "{figures}").ok();
        self.rasterize();
        self.target.texture.write_colors(gl, self.target.whole(), self.texels.as_flattened())
    }

    /// Draws at the lower left of the window, as Cocos does. A draw list must have been uploaded, for its first quad.
    pub fn draw(&self, gl: Gl<'_>, pipeline: &mut Pipeline, screen: &RenderTarget, fit: &ScreenFit) -> Result {
        let origin = (-fit.origin()).max(IVec2::ZERO).as_uvec2();
        let viewport = PixelRect { origin, size: self.target.texture.size };
        let call = DrawCall::full_viewport(None, 0, &self.target, BlendRule::Over);
        pipeline.draw(gl, Destination { target: screen, viewport }, call).map(drop)
    }

    /// Draws `text` into `texels`, bottom row first, as a target stores them.
    fn rasterize(&mut self) {
        let [letter_width, line_height] = cell_of(self.font).to_array().map(|side| side as usize);
        let margin = letter_width;
        let width = self.target.texture.size.x as usize;
        let shades: [_; 256] = std::array::from_fn(|coverage| {
            to_bytes(BACKGROUND.premultiplied().lerp(Vec4::ONE, coverage as f32 / 255.0))
        });
        let (panel, above) = self.texels.split_at_mut((self.text.lines().count() * line_height + 2 * margin) * width);
        panel.fill(shades[0]);
        above.fill([0; 4]);
        for (line, rows) in self.text.lines().rev().zip(panel[margin * width..].chunks_exact_mut(line_height * width)) {
            let glyphs = line.chars().filter_map(|letter| get_raster(letter, FontWeight::Regular, self.font));
            for (column, glyph) in (0..COLUMNS).zip(glyphs) {
                for (row, coverages) in rows.rchunks_exact_mut(width).zip(glyph.rows()) {
                    let texels = row[margin + column * letter_width..].iter_mut();
                    texels.zip(coverages).for_each(|(texel, coverage)| *texel = shades[*coverage as usize]);
                }
            }
        }
    }
}

fn cell_of(font: RasterHeight) -> UVec2 {
    UVec2::new(get_raster_width(FontWeight::Regular, font) as u32, font.val() as u32)
}

/// The batch breaks, which come and go, are on top so that the other lines do not move.
impl fmt::Display for StatsFigures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { times, drawn, texture_bytes } = self;
        for (name, count) in BREAK_NAMES.iter().zip(drawn.breaks).filter(|(_, count)| *count > 0) {
            writeln!(f, "break: {name:<8}{count:>VALUE_COLUMNS$}")?;
        }
        for (name, count) in [("draw calls", drawn.draw_calls), ("quads", drawn.quads)] {
            writeln!(f, "{name:<NAME_COLUMNS$}{count:>VALUE_COLUMNS$}")?;
        }
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        for (name, value, unit) in [
            ("textures", *texture_bytes as f64 / f64::from(1 << 20), "MiB"),
            ("update", ms(times.update), "ms"),
            ("draw", ms(times.draw), "ms"),
            ("slowest frame", ms(times.slowest_frame), "ms"),
            ("frame", ms(times.frame), "ms"),
            ("rate", 1000.0 / ms(times.frame), "fps"),
        ] {
            writeln!(f, "{name:<NAME_COLUMNS$}{value:>0$.1} {unit}", VALUE_COLUMNS - 1 - unit.len())?;
        }
        Ok(())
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
            StatsFigures { times: FrameTimes { frame, slowest_frame, update, draw }, drawn, texture_bytes: 35 << 19 };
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
