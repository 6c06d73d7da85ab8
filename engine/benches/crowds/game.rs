//! A running scene, whose frames are timed.

use crate::scenes::{SCREEN, Scene};
use husk2d::{Color, Config, Ctx, Event, Headless, Image, Result};
use std::time::{Duration, Instant};

/// Enough for the damage numbers to reach their full count.
const WARM_UP_FRAMES: usize = 32;
const MAX_WARM_UP: Duration = Duration::from_millis(1500);

pub struct Game(Headless);

impl Game {
    /// The mouse rests in the middle of the screen.
    pub fn new(scene: Scene, count: usize) -> Result<Self> {
        let mut game = Headless::new(Config::new("", SCREEN.x as u32, SCREEN.y as u32), |cx| {
            cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
            scene(cx, count)
        })?;
        game.send(Event::PointerMoved(SCREEN / 2.0));
        Ok(Self(game))
    }

    pub fn cx(&self) -> &Ctx {
        self.0.cx()
    }

    /// Times the update and the drawing of one frame.
    pub fn frame(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.0.step(1.0 / 60.0)?;
        self.0.draw()?;
        Ok(start.elapsed())
    }

    /// Plays until the scene is steady, and returns the time of the last frame.
    pub fn warm_up(&mut self) -> Result<Duration> {
        let start = Instant::now();
        let mut last = self.frame()?;
        for _ in (1..WARM_UP_FRAMES).take_while(|_| start.elapsed() < MAX_WARM_UP) {
            last = self.frame()?;
        }
        Ok(last)
    }

    pub fn picture(&self) -> Result<Image> {
        self.0.last_frame()
    }
}
