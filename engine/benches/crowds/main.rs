//! Times the CPU side of scenes shaped like real games, and prints a Markdown table. Each figure with a goal is a ratio
//! within one run.
//!
//! An argument runs only the scenes whose names contain it. `--alone` leaves out the reference and the larger size,
//! which suits a profiler. `--pictures` draws each scene into `target/tmp`, and times nothing.

mod characters;
mod flat_loop;
mod game;
mod report;
mod rows;
mod scenes;
#[path = "../timing/mod.rs"]
mod timing;

use game::Game;
use husk2d::{Error, Result};
use std::path::Path;
use std::process::{Command, ExitCode};

/// Mesa reads its settings only at the start, so this runs the benchmark again with a driver that draws nothing.
fn restart_without_rasteriser() -> Result<ExitCode> {
    let mut command = Command::new(std::env::current_exe().map_err(Error::other)?);
    command.args(std::env::args_os().skip(1)).env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0");
    Ok(if command.status().map_err(Error::other)?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn save_picture(name: &str, mut game: Game) -> Result {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    game.warm_up()?;
    game.picture()?.save_png(&path)?;
    println!("{}", path.display());
    Ok(())
}

fn main() -> Result<ExitCode> {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it.starts_with('-'));
    let has_flag = |flag: &str| flags.iter().any(|it| it == flag);
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter.as_str()));
    let rows = Vec::from_iter(rows::all().into_iter().filter(|row| is_chosen(row.name)));
    if rows.is_empty() && !is_chosen(characters::NAME) {
        return Err(Error::other(format!("no scene's name contains {}", filters.join(" or "))));
    }
    if has_flag("--pictures") {
        rows.iter().try_for_each(|row| save_picture(row.name, Game::new(row.scene, row.count)?))?;
        if is_chosen(characters::NAME) {
            save_picture(characters::NAME, Game::new(characters::outlined, characters::COUNT)?)?;
        }
    } else if std::env::var_os("GALLIUM_NOOP").is_none() {
        return restart_without_rasteriser();
    } else {
        report::print(&rows, has_flag("--alone"))?;
        if is_chosen(characters::NAME) {
            characters::report()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
