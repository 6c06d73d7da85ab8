//! From the scene to pixels: each camera makes a draw list, whose batches go to GL.

mod atlas;
mod batch;
mod cache;
mod camera_pass;
mod crossing;
mod draw_list;
mod driver;
mod feeds;
pub(crate) mod gl;
mod lister;
mod node_quad;
mod outline;
mod page;
mod painter;
mod plain_quads;
mod player;
mod pool;
mod programs;
mod quad_cache;
mod stats_panel;
mod textures;

use crate::assets::Image;
use crate::base::error::{Error, Result};
use crate::base::geometry::PixelRect;
use crate::base::resolution::Fit;
use crate::runtime::{Ctx, Driver, FrameTimes, Surface};
use crate::tree::DrawOrder;
use camera_pass::CameraPass;
use crossing::TransitionPass;
use draw_list::DrawList;
use gl::{Device, Format, Gl, QuadBuffer, Samplers, Target};
use glam::{UVec2, Vec4};
use painter::Pipeline;
use quad_cache::QuadCache;
use stats_panel::{Figures, StatsPanel};
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::time::Instant;

pub(crate) struct Renderer {
    device: Rc<Device>,
    painter: Pipeline,
    order: DrawOrder,
    cache: QuadCache,
    list: DrawList,
    /// The window's own framebuffer cannot be read as a texture, and headless there is none.
    screen: Target,
    crossing: Option<TransitionPass>,
    stats_panel: Option<StatsPanel>,
}

impl Renderer {
    pub fn new(device: Rc<Device>, pixels: UVec2) -> Result<Self> {
        let (painter, screen) = device.run("start drawing", |gl| {
            let screen = Target::new(gl, pixels, Format::Color)?;
            screen.clear(gl, screen.whole(), Vec4::ZERO);
            Ok((Pipeline::new(gl, &device)?, screen))
        })?;
        let (order, cache, list) = Default::default();
        Ok(Self { device, painter, order, cache, list, screen, crossing: None, stats_panel: None })
    }

    pub fn driver(&self) -> Rc<dyn Driver> {
        self.painter.shared.clone()
    }

    pub fn make_current(&self) -> Result {
        self.device.make_current()
    }

    pub fn draw(&mut self, cx: &mut Ctx) -> Result {
        self.device.clone().run("draw the frame", |gl| self.draw_cameras(gl, cx))
    }

    fn draw_cameras(&mut self, gl: Gl<'_>, cx: &mut Ctx) -> Result {
        gl.reset();
        let has_moved_images = self.painter.atlas.tidy();
        if has_moved_images {
            cx.tree.make_all_stale();
        }
        let is_new = self.order.update(&cx.tree) || has_moved_images;
        self.cache.update(gl, &mut cx.tree, &self.order, is_new, &mut self.painter.atlas);

        let (tree, order, cache) = (&cx.tree, &self.order, &self.cache);
        if self.screen.texture.size != tree.screen().pixels {
            self.screen = Target::new(gl, tree.screen().pixels, Format::Color)?;
        }
        self.screen.clear(gl, self.screen.whole(), Vec4::ZERO);
        self.painter.begin_frame(cx.shader_time());

        cx.stats.by_camera.clear();
        for id in tree.cameras_in_order() {
            let Some((camera, view)) = tree.view(id) else { continue };
            let start = cx.is_profiling().then(|| {
                gl.finish();
                Instant::now()
            });
            let outline = tree.get(id).outline();
            let pass = CameraPass { gl, tree, order, cache, camera, outline, view, screen: &self.screen };
            let mut stats = pass.draw(&mut self.list, &mut self.painter)?;
            if let Some(start) = start {
                gl.finish();
                stats.time = start.elapsed();
            }
            cx.stats.by_camera.insert(id, stats);
        }
        self.list.restart(None);
        self.painter.end_frame();
        Ok(())
    }

    pub fn finish(&self) -> Result {
        self.device.run("finish the frame", |gl| {
            gl.finish();
            Ok(())
        })
    }

    /// Keeps the picture that was drawn last, as the old scene of a transition.
    pub fn begin_transition(&mut self) -> Result {
        self.device.run("begin a transition", |gl| {
            gl.reset();
            self.crossing = Some(TransitionPass::new(gl, &self.screen)?);
            Ok(())
        })
    }

    pub fn draw_transition(&mut self, cx: &Ctx) -> Result {
        let (Some(crossing), Some((transition, elapsed))) = (&mut self.crossing, cx.transition()) else {
            self.crossing = None;
            return Ok(());
        };
        self.device.run("draw a transition", |gl| {
            gl.reset();
            crossing.mix_into(gl, &mut self.screen, &transition.mix_at(elapsed))
        })
    }

    pub fn draw_stats(&mut self, cx: &Ctx, pace: FrameTimes) -> Result {
        if !cx.has_stats_overlay() {
            self.stats_panel = None;
            return Ok(());
        }
        let fit = &cx.display.fit;
        self.device.run("draw the stats", |gl| {
            gl.reset();
            let panel = StatsPanel::for_window(gl, self.stats_panel.take(), fit)?;
            let panel = self.stats_panel.insert(panel);
            panel.show(gl, Figures { pace, drawn: cx.stats(), texture_bytes: cx.texture_memory() })?;
            panel.draw(gl, &mut self.painter, &self.list, &self.screen, fit)
        })
    }

    pub fn copy_to_window(&self, fit: &Fit) -> Result {
        self.device.run("copy to the window", |gl| {
            gl.reset();
            self.screen.copy_to(gl, None, fit.window.pixels, fit.origin());
            Ok(())
        })
    }

    /// What a window would show, but with its alpha.
    pub fn read_window(&self, fit: &Fit) -> Result<Image> {
        if fit.window.pixels == fit.screen.pixels {
            return self.read(self.screen.whole());
        }
        self.device.run("read the picture back", |gl| {
            gl.reset();
            let window = Target::new(gl, fit.window.pixels, Format::Color)?;
            self.screen.copy_to(gl, Some(&window), fit.window.pixels, fit.origin());
            Ok(Image::from_framebuffer(fit.window.pixels, window.read(gl, window.whole())?))
        })
    }
}

impl Surface for Renderer {
    fn bind(&self) -> Result {
        self.device.run("lend the screen", |gl| {
            gl.reset();
            Samplers::unbind(gl);
            QuadBuffer::unbind(gl);
            self.screen.bind(gl, self.screen.whole());
            Ok(())
        })
    }

    fn gl_function(&self, name: &CStr) -> *const c_void {
        self.device.function(name)
    }

    fn read(&self, region: PixelRect) -> Result<Image> {
        let region = region.clipped_to(self.screen.texture.size);
        if region.is_empty() {
            return Err(Error::invalid("the region to read has no pixel on the screen"));
        }
        self.device.run("read the picture back", |gl| {
            gl.reset();
            Ok(Image::from_framebuffer(region.size, self.screen.read(gl, region)?))
        })
    }
}
