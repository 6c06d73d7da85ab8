//! The entry points: `run` plays a game in a window, and `Headless` plays one without.

mod engine;
mod frame_timer;
mod headless;
#[cfg(feature = "sound")]
mod listening;

pub use headless::Headless;

use crate::io::saves::Saves;
use crate::platform::native::{self, WindowOptions};
use crate::runtime::Host;
use crate::{Config, Ctx, Result, limits};
use engine::Engine;

/// Opens a window, builds the scene, and runs it until the window closes or the game [quits](Ctx::quit).
///
/// `scene` makes the nodes, registers the callbacks, and returns the state that they will be given.
///
/// # Errors
/// If there is [no display](crate::ErrorKind::NoDisplay) or no OpenGL 3.3, if `scene` or a callback fails, or if `run`
/// was called before in this process.
///
/// # Panics
/// Off the main thread.
#[doc(alias = "runWithScene")]
pub fn run<State: 'static>(config: Config, scene: impl FnOnce(&mut Ctx) -> Result<State>) -> Result {
    limits::check_size("window", config.size, u32::MAX)?;
    limits::check_size("smallest window", config.min_size, u32::MAX)?;
    let host = Host {
        #[cfg(feature = "sound")]
        audio: native::speakers(&config.title),
        saves: Saves::for_window(&config),
    };
    let Config { size, min_size, resizable, fullscreen, .. } = config;
    // Under X11, winit panics on a NUL in the title.
    let title = config.title.replace('\0', "");
    let options = WindowOptions { title, size, min_size, resizable, fullscreen };
    native::run_window(options, |device, window| Engine::new(&config, &device, window, host, scene))
}
