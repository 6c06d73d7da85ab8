//! One frame from start to end: update the game, then draw it. The window and `Headless` both drive this.

use super::frame_timer::FrameTimer;
use crate::base::{Screen, ScreenFit};
use crate::platform::native::Game;
use crate::render::gl::Device;
use crate::render::{FrameInput, Gpu, Renderer, TreeChanges};
use crate::runtime::Host;
use crate::tree::DrawOrder;
use crate::{Canvas, Config, Ctx, Event, Result, limits};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// After a stall the game slows down, rather than leaping through walls.
const LONGEST_WINDOW_STEP: Duration = Duration::from_millis(100);
/// A saved file is reloaded at the second check that finds it, so within twice this period and a frame.
const FILE_CHECK_PERIOD: Duration = Duration::from_millis(100);
/// The capacity that the list of added sprites keeps once the tree's shape has settled.
const KEPT_ADDED_SPRITES: usize = 4096;

/// Fields drop in order: the game's state and callbacks go first, while an overlay's GL context is still alive.
pub(super) struct Engine {
    pub state: Box<dyn Any>,
    pub cx: Ctx,
    /// Shared with `cx`, which reaches it only through a [`Gpu`].
    pub renderer: Rc<RefCell<Renderer>>,
    order: DrawOrder,
    changes: TreeChanges,
    /// Input that waits for the next update. Positions are in the screen's units.
    pub events: Vec<Event>,
    last_file_check: Instant,
    timer: FrameTimer,
}

impl Engine {
    pub fn new<State: 'static>(
        config: &Config,
        device: &Rc<Device>,
        window: Screen,
        host: Host,
        scene: impl FnOnce(&mut Ctx) -> Result<State>,
    ) -> Result<Self> {
        let fit = ScreenFit::new(window, config.design);
        limits::check_size("screen", fit.screen.pixels.max(window.pixels), device.longest_texture_side())?;
        let renderer = Rc::new(RefCell::new(Renderer::new(device, fit)?));
        let mut cx = Ctx::new::<State>(config, fit, Gpu(Some(renderer.clone())), host);
        let state = Box::new(scene(&mut cx)?);
        let (order, changes, events, timer) = Default::default();
        let mut engine = Self { state, cx, renderer, order, changes, events, last_file_check: Instant::now(), timer };
        engine.cx.enter_scene(&mut *engine.state)?;
        Ok(engine)
    }

    pub fn check_files(&mut self) -> Result {
        self.last_file_check = Instant::now();
        if self.cx.has_hot_reload() { self.cx.reload_changed(&mut *self.state) } else { Ok(()) }
    }

    /// Runs the game up to `time`, and changes scenes if it asked to.
    pub fn update(&mut self, time: f64) -> Result {
        let start = Instant::now();
        self.cx.update(&mut *self.state, time, self.events.drain(..).as_slice())?;
        if self.cx.is_about_to_transition() {
            // The transition needs a last picture of the old scene.
            self.draw_scene()?;
            self.renderer.borrow_mut().begin_transition()?;
        }
        // A scene that ends may drop GL objects of its overlay.
        self.renderer.borrow().make_current()?;
        self.cx.change_scenes(&mut self.state)?;
        self.cx.drop_ended_callbacks();
        self.timer.add_update(start.elapsed());
        Ok(())
    }

    pub fn draw(&mut self) -> Result {
        let start = Instant::now();
        self.draw_scene()?;
        let times = self.timer.end_frame(start, Instant::now());
        if self.cx.has_stats_overlay() {
            return self.renderer.borrow_mut().draw_stats_panel(times, self.cx.stats());
        }
        self.renderer.borrow_mut().free_stats_panel();
        Ok(())
    }

    fn draw_scene(&mut self) -> Result {
        self.cx.prepare_to_draw()?;
        self.draw_cameras()?;
        let gpu = self.cx.gpu.clone();
        self.cx.draw_overlays(&mut *self.state, &Canvas(&gpu))?;
        let mix = self.cx.transition().map(|(transition, elapsed)| transition.mix_at(elapsed));
        self.renderer.borrow_mut().draw_transition(mix)
    }

    /// Drains the tree's changes, has the renderer draw from a read-only tree, and applies what it reports.
    fn draw_cameras(&mut self) -> Result {
        let Self { cx, order, changes, .. } = self;
        changes.is_reordered = order.update(&cx.tree);
        cx.tree.drain_edited(&mut changes.edited);
        changes.added.clear();
        if changes.is_reordered {
            cx.tree.drain_added(order, &mut changes.added);
        } else {
            changes.added.shrink_to(KEPT_ADDED_SPRITES);
        }

        let frame = FrameInput {
            tree: &cx.tree,
            order,
            changes,
            fit: cx.display.fit,
            shader_time: cx.shader_time(),
            is_profiling: cx.is_profiling(),
        };
        let report = &mut cx.stats.last_frame;
        let result = self.renderer.borrow_mut().draw(&frame, report);
        report.still_sprites.drain(..).for_each(|id| cx.tree.watch_position(id));
        result
    }
}

impl Game for Engine {
    fn resize(&mut self, window: Screen) -> Result {
        self.cx.set_window(window)?;
        self.queue(Event::Resized);
        Ok(())
    }

    fn queue(&mut self, mut event: Event) {
        if let Some(point) = event.point_mut() {
            *point = self.cx.display.fit.window_to_screen().transform_point2(*point);
        }
        self.events.push(event);
    }

    fn frame(&mut self, elapsed: Duration) -> Result {
        if self.last_file_check.elapsed() >= FILE_CHECK_PERIOD {
            self.check_files()?;
        }
        self.update(self.cx.time() + elapsed.min(LONGEST_WINDOW_STEP).as_secs_f64())?;
        self.draw()?;
        self.renderer.borrow_mut().copy_to_window()
    }

    fn is_over(&self) -> bool {
        self.cx.is_quitting()
    }

    fn fullscreen(&mut self) -> &mut bool {
        &mut self.cx.display.is_fullscreen
    }

    fn end(&mut self) -> Result {
        self.cx.end_game(&mut *self.state)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // If this fails the context is lost, and GL ignores the calls that follow.
        let _ = self.renderer.borrow().make_current();
    }
}
