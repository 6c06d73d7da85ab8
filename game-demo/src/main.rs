//! husk2d's outline lab, shader workbench, scene viewer and game.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(game_demo::run(std::env::args_os()) as u8)
}
