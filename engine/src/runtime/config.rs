//! The settings that a game starts with: its window, its assets and where it saves.

use crate::assets::PhotoDecoder;
use crate::base::{DesignResolution, Screen};
use crate::{Assets, Error, Image, ResolutionPolicy, Result};
use glam::UVec2;
use std::path::PathBuf;
use std::sync::Arc;

/// The settings that a game starts with, in a window or [headless](crate::Headless).
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) title: String,
    pub(crate) size: UVec2,
    pub(crate) min_size: UVec2,
    pub(crate) resizable: bool,
    pub(crate) fullscreen: bool,
    pub(crate) icon: Option<Arc<Image>>,
    pub(crate) vsync: bool,
    pub(crate) design: Option<DesignResolution>,
    pub(crate) assets: Assets,
    pub(crate) photos: PhotoDecoder,
    pub(crate) id: Option<String>,
    pub(crate) save_folder: Option<PathBuf>,
    pixel_ratio: f32,
}

impl Config {
    /// A resizable window of this size, in logical units. On a high-DPI display a unit is more than one pixel.
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height);
        Self {
            title: title.into(),
            size,
            min_size: UVec2::ONE,
            resizable: true,
            fullscreen: false,
            icon: None,
            vsync: true,
            design: None,
            assets: Assets::default(),
            photos: PhotoDecoder::DEFAULT,
            id: None,
            save_folder: None,
            pixel_ratio: 1.0,
        }
    }

    /// Whether the player may resize the window.
    #[must_use]
    pub fn with_resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// The smallest size that the player may resize the window to, in units.
    #[must_use]
    pub fn with_min_size(self, width: u32, height: u32) -> Self {
        Self { min_size: UVec2::new(width, height).max(UVec2::ONE), ..self }
    }

    /// Whether the window starts out [filling its display](crate::Ctx::set_fullscreen).
    #[must_use]
    pub fn with_fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// The icon in the title bar and the task bar, or in a browser's tab. A square of 64 to 256 px suits them all. One
    /// past the [limit](crate::limits::ICON_SIDE) is ignored, with a warning.
    ///
    /// Wayland and macOS ignore it, and show the icon of the installed application.
    #[must_use]
    #[doc(alias = "setIcon", alias = "favicon")]
    pub fn with_icon(self, icon: Image) -> Self {
        Self { icon: Some(Arc::new(icon)), ..self }
    }

    /// Whether frames wait for the display, as they do by default. Without vsync, the game runs as fast as it can, and
    /// the picture may tear. A hidden window still idles, and a browser always waits.
    #[must_use]
    pub fn with_vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Lays the game out for a screen of this size, and scales that to the window. It is drawn at the window's own
    /// resolution, so text, shapes and outlines stay sharp. A side of 0 counts as 1.
    ///
    /// Without this, the screen's size follows the window's, and nothing is scaled.
    #[must_use]
    #[doc(alias = "setDesignResolutionSize")]
    pub fn with_design_resolution(self, width: u32, height: u32, policy: ResolutionPolicy) -> Self {
        Self { design: Some(DesignResolution { size: UVec2::new(width, height).max(UVec2::ONE), policy }), ..self }
    }

    /// Sets where the game's files come from. With [`embed!`](crate::embed), a game ships as one executable.
    #[must_use]
    pub fn with_assets(self, assets: Assets) -> Self {
        // `cargo husk2d` cannot see what embedded files need.
        Self { assets, photos: PhotoDecoder::LINKED, ..self }
    }

    /// Names the game's folder of [saves](crate::Save), within the player's data folder. The default is the title, so
    /// without an id, a game that changes its title no longer finds its old saves.
    ///
    /// The id is made safe for a path: `"Fox & Coins!"` becomes `fox-coins`, and `"com.example.fox"` stays as it is.
    #[must_use]
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Keeps [saves](crate::Save) in exactly this folder, in a window and in [`Headless`](crate::Headless) alike.
    /// A browser has no folders, and goes by the [id](Self::with_id).
    #[must_use]
    pub fn with_save_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_folder: Some(folder.into()), ..self }
    }

    /// Sets the pixels per unit of a [`Headless`](crate::Headless) picture. A window uses its display's ratio instead.
    #[must_use]
    pub fn with_pixel_ratio(self, pixel_ratio: f32) -> Self {
        Self { pixel_ratio, ..self }
    }

    pub(crate) fn headless_window(&self) -> Result<Screen> {
        let size = self.size.as_vec2();
        let pixel_ratio = self.pixel_ratio;
        if !(pixel_ratio > 0.0 && pixel_ratio.is_finite()) {
            return Err(Error::invalid(format!("the pixel ratio is {pixel_ratio}; it must be above 0")));
        }
        Ok(Screen { size, pixels: (size * pixel_ratio).round().as_uvec2(), pixel_ratio })
    }
}
