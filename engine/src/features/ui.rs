//! Buttons, menus, nine-slice panels and progress bars. Buttons show text, so they and menus need the label feature.

#[cfg(feature = "labels")]
mod button;
#[cfg(feature = "labels")]
mod button_style;
mod frame_art;
#[cfg(feature = "labels")]
mod menu;
mod nine_slice;
mod progress_bar;
#[cfg(feature = "labels")]
mod widget_kind;

#[cfg(feature = "labels")]
pub use button::Button;
#[cfg(feature = "labels")]
pub use button_style::{ButtonState, ButtonStyle};
#[cfg(feature = "labels")]
pub use menu::Menu;
pub use nine_slice::{Insets, NineSlice};
pub use progress_bar::{ProgressBar, ProgressStyle};
