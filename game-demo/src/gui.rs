//! Runs egui as an overlay, using the engine's events and its GL function loader.

mod input;
pub mod theme;
pub mod widgets;

use egui::{OutputCommand, RawInput, Ui, ViewportId, ViewportInfo, pos2};
use egui_glow::Painter;
use glow::HasContext;
use husk2d::glam::Vec2;
use husk2d::{Canvas, Ctx, Error, Event, Key, Rect, Result};
use input::Input;
use std::sync::Arc;

pub struct Gui {
    context: egui::Context,
    input: Input,
    /// Created on the first frame, because the GL functions come from a canvas.
    painter: Option<Painter>,
}

impl Gui {
    pub fn new() -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        // egui must keep the display's pixel ratio, or its panels would no longer line up with the engine's viewports.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self { context, input: Input::default(), painter: None }
    }

    pub fn handle(&mut self, cx: &Ctx, event: &Event) {
        self.input.add(cx, event);
    }

    pub fn is_typing(&self) -> bool {
        self.context.egui_wants_keyboard_input()
    }

    pub fn paint(&mut self, cx: &mut Ctx, canvas: &Canvas<'_>, mut build: impl FnMut(&mut Ui, &mut Ctx)) -> Result {
        let painter = match &mut self.painter {
            Some(painter) => painter,
            none => none.insert(new_painter(canvas)?),
        };
        let viewport = ViewportInfo { native_pixels_per_point: Some(cx.pixel_ratio()), ..ViewportInfo::default() };
        let input = RawInput {
            viewports: [(ViewportId::ROOT, viewport)].into_iter().collect(),
            screen_rect: Some(to_egui_rect(cx, Rect { origin: Vec2::ZERO, size: cx.screen_size() })),
            max_texture_side: Some(painter.max_texture_side()),
            time: Some(cx.time()),
            events: self.input.take(cx),
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| build(ui, cx));
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.input.copy(text);
            }
        }
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let ratio = output.pixels_per_point;
        painter.paint_and_update_textures(cx.screen_pixels().into(), ratio, &shapes, &mut output.textures_delta);
        debug_assert!(!has_logged_errors(painter.gl()), "the panel made a wrong GL call");
        Ok(())
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        if let Some(painter) = &mut self.painter {
            painter.destroy();
        }
    }
}

#[allow(unsafe_code, clippy::arc_with_non_send_sync)]
fn new_painter(canvas: &Canvas<'_>) -> Result<Painter> {
    // SAFETY: the canvas's context is current here, in each later overlay callback, and when the scene's state drops.
    // The painter is used at no other time.
    let gl = unsafe { glow::Context::from_loader_function_cstr(|name| canvas.gl_function(name)) };
    Painter::new(Arc::new(gl), "", None, false).map_err(|cause| Error::other(format!("cannot draw the panel: {cause}")))
}

/// Checks the GL debug log of a debug build. `glGetError` would find nothing here, because egui clears the error codes.
#[allow(unsafe_code)]
fn has_logged_errors(gl: &glow::Context) -> bool {
    // SAFETY: it is called in an overlay callback, where the context is current.
    gl.supports_debug() && unsafe { gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) } > 0
}

pub fn asks_to_quit(cx: &Ctx, event: &Event) -> bool {
    matches!(event, Event::KeyDown(Key::Q)) && (cx.key_down(Key::ControlLeft) || cx.key_down(Key::ControlRight))
}

/// egui's origin is the top left, and the engine's is the lower left.
pub fn to_egui(cx: &Ctx, point: Vec2) -> egui::Pos2 {
    pos2(point.x, cx.screen_size().y - point.y)
}

pub fn from_egui(cx: &Ctx, point: egui::Pos2) -> Vec2 {
    Vec2::new(point.x, cx.screen_size().y - point.y)
}

pub fn to_egui_rect(cx: &Ctx, rect: Rect) -> egui::Rect {
    egui::Rect::from_two_pos(to_egui(cx, rect.origin), to_egui(cx, rect.max()))
}

pub fn from_egui_rect(cx: &Ctx, rect: egui::Rect) -> Rect {
    Rect { origin: from_egui(cx, rect.left_bottom()), size: Vec2::new(rect.width(), rect.height()) }
}
