//! The steps of a frame, in the order in which the loop takes them.

use super::callbacks::Moment;
use super::{Canvas, Ctx};
use crate::error::Result;
use crate::input::Event;
use std::any::Any;
use std::mem;

impl Ctx {
    /// Moves the clock to `time`, and runs the event and update callbacks.
    pub(crate) fn update(&mut self, state: &mut dyn Any, time: f64, events: Vec<Event>) -> Result {
        (self.dt, self.time) = ((time - self.time) as f32, time);
        self.callbacks.admit_new();
        self.input.begin_frame();
        for event in &events {
            self.input.observe(event);
            self.callbacks.event_swallowed = false;
            self.call(state, Moment::Event(event))?;
            if !self.callbacks.event_swallowed {
                self.input.accept(event);
            }
        }
        self.call(state, Moment::Update)?;
        self.call(state, Moment::LateUpdate)?;
        self.tree.advance_drawings(self.dt);
        self.audio.advance(self.dt);
        self.tree.free_removed();
        Ok(())
    }

    pub(crate) fn prepare_to_draw(&mut self) -> Result {
        self.tree.rescue_default_camera();
        let mut result = Ok(());
        for mut upkeep in mem::take(&mut self.callbacks.upkeep) {
            if upkeep(self).map_err(|error| result = Err(error)).is_ok_and(|flow| flow.is_break()) {
                continue;
            }
            self.callbacks.upkeep.push(upkeep);
        }
        result
    }

    pub(crate) fn draw_overlays(&mut self, state: &mut dyn Any, canvas: &Canvas<'_>) -> Result {
        self.callbacks.admit_new();
        self.call(state, Moment::Overlay(canvas))
    }

    /// The context must be current: a cancelled overlay may own GL objects.
    pub(crate) fn drop_cancelled_callbacks(&mut self) {
        self.callbacks.drop_cancelled();
    }
}
