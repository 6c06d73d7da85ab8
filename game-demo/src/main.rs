//! husk2d's outline lab, shader workbench, scene viewer and game.

mod cli;
mod exhibit;
mod gui;
mod lab;
mod play;
mod render;
mod sheet;
mod view;
mod workbench;

use clap::Parser;
use cli::{Cli, Command};
use husk2d::{Error, ErrorKind, Image, Result};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Where the comparison sheet is written when there is no display for the lab.
const FALLBACK_SHEET: &str = "outline-comparison.png";

fn main() -> ExitCode {
    let result = match Cli::parse().command.unwrap_or(Command::Lab { image: None }) {
        Command::Lab { image } => open_lab(image.as_deref()),
        Command::Play => play::play(),
        Command::Render(options) => render::render(&options),
        Command::View { scene } => view::view(&scene),
        Command::Shader(options) => workbench::run(options),
        Command::Compare { image, width, errors, out } => {
            sheet::draw(image.as_deref(), width, errors).and_then(|it| it.save_png(out))
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn open_lab(path: Option<&Path>) -> Result {
    // Load the image first, so that a wrong path does not open a window for an instant.
    let image = path.map(Image::open).transpose()?;
    match husk2d::run(lab::config(), |cx| lab::Lab::new(cx, path.zip(image))) {
        Err(no_window) if no_window.kind() == ErrorKind::NoDisplay => {
            sheet::draw(path, None, false)?.save_png(FALLBACK_SHEET)?;
            print_error(format!("The lab cannot open: {no_window}"));
            let full_path = std::path::absolute(FALLBACK_SHEET).map_err(Error::other)?;
            print_line(format!("Wrote the comparison sheet to {}", full_path.display()))
        }
        ended => ended,
    }
}

fn hint_if_no_display(error: Error, hint: &str) -> Error {
    if error.kind() == ErrorKind::NoDisplay { Error::other(format!("{error}\n{hint}")) } else { error }
}

/// Used instead of `println!`, which panics on a closed pipe.
fn print_line(text: impl Display) -> Result {
    writeln!(io::stdout(), "{text}").map_err(|cause| Error::other(format!("cannot write to standard output: {cause}")))
}

/// Ignores a failed write, since there is nowhere left to report it.
fn print_error(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
