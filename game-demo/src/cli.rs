//! The command line.

use clap::{Args, Parser, Subcommand};
use std::num::NonZeroU32;
use std::path::PathBuf;

/// husk2d's outline lab and scene viewer. With no command, it opens the lab.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 bad input, 2 bad usage.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the outline lab. With no display, write its comparison sheet instead
    Lab {
        /// A PNG, JPEG or WebP image of your own to start with
        image: Option<PathBuf>,
    },
    /// Draw a scene file to a PNG, with no window or display
    Render(RenderOptions),
    /// Show a scene file in a window, until Escape
    View {
        /// The scene's JSON file
        scene: PathBuf,
    },
    /// Write one labelled sheet of every outline mode
    Compare {
        /// A PNG, JPEG or WebP image [default: the lab's own art]
        image: Option<PathBuf>,
        /// The outline's width, in the image's pixels [default: one that suits each image]
        #[arg(long, value_name = "W", value_parser = at_least_zero::<f32>, allow_negative_numbers = true)]
        width: Option<f32>,
        /// The file to write
        #[arg(long, value_name = "PNG")]
        out: PathBuf,
    },
}

#[derive(Args)]
pub struct RenderOptions {
    /// The scene's JSON file
    pub scene: PathBuf,
    /// The file to write
    #[arg(long, value_name = "PNG")]
    pub out: PathBuf,
    /// Draw the picture this many seconds in
    #[arg(long, value_name = "S", default_value = "0", value_parser = at_least_zero::<f64>, allow_negative_numbers = true)]
    pub time: f64,
    /// Pixels to a unit, as on a dense display
    #[arg(long, value_name = "R", default_value = "1", value_parser = above_zero, allow_negative_numbers = true)]
    pub pixel_ratio: f32,
    /// Draw the same picture this many times, to time it
    #[arg(long, value_name = "N", default_value = "1")]
    pub frames: NonZeroU32,
    /// Print the draw calls, the median frame time and the named nodes, as JSON
    #[arg(long)]
    pub report: bool,
}

fn at_least_zero<T: std::str::FromStr + Into<f64> + Copy>(text: &str) -> Result<T, &'static str> {
    let fits = |number: &T| (0.0..f64::INFINITY).contains(&(*number).into());
    text.parse().ok().filter(fits).ok_or("it must be a number, 0 or more")
}

fn above_zero(text: &str) -> Result<f32, &'static str> {
    at_least_zero(text).ok().filter(|number| *number > 0.0).ok_or("it must be a number above 0")
}
