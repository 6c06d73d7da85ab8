//! `cargo husk2d` makes a game, runs it, and builds it for the browser or the desktop. The manual is `docs/tool.md`.

mod archive;
mod assets;
mod binder;
mod cargo;
mod desktop;
mod files;
mod folder;
mod origin;
mod project;
#[cfg(test)]
mod scratch;
mod server;
mod settings;
mod site;
mod template;
mod wasm;

use anstream::eprintln;
use anyhow::Result;
use binder::Binder;
use clap::builder::styling::{AnsiColor, Style};
use clap::{Args, Parser};
use origin::Origin;
use project::{Project, Selection};
use server::Server;
use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Makes a husk2d game, runs it, and builds it for the browser or the desktop.
#[derive(Parser)]
#[command(name = "cargo-husk2d", bin_name = "cargo husk2d", version)]
enum Task {
    /// Makes a small working game in a new folder
    New {
        /// The folder. Its name is also the game's title
        name: PathBuf,
    },
    /// Runs the game in a window, or serves it to a browser
    Run(RunOptions),
    /// Writes what players need: a static site, or an executable with its assets
    Build(BuildOptions),
}

#[derive(Args)]
struct RunOptions {
    /// Serve the game on this computer. Reloading the page rebuilds it
    #[arg(long)]
    web: bool,
    /// Optimise, as `build` does
    #[arg(long, short)]
    release: bool,
    /// The server's port. 0 picks a free one
    #[arg(long, default_value_t = 8000, requires = "web")]
    port: u16,
    /// Open the page in your browser
    #[arg(long, requires = "web")]
    open: bool,
    #[command(flatten)]
    selection: Selection,
    /// Arguments for the game
    #[arg(last = true, conflicts_with = "web")]
    arguments: Vec<OsString>,
}

#[derive(Args)]
struct BuildOptions {
    /// Build a site for the browser
    #[arg(long)]
    web: bool,
    /// The folder to write [default: one in target/husk2d, unless --zip is given]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The ZIP to write. With --web, itch.io takes it as it is
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
    /// Build quickly, without optimising
    #[arg(long)]
    debug: bool,
    /// Optimise, which is the default
    #[arg(long, short, conflicts_with = "debug")]
    release: bool,
    /// Build for another desktop, such as x86_64-pc-windows-gnu
    #[arg(long, value_name = "TRIPLE", conflicts_with = "web")]
    target: Option<String>,
    #[command(flatten)]
    selection: Selection,
}

/// Whether a build is quick or optimised.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Debug,
    Release,
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes an installed subcommand its own name. An alias does not.
    if arguments.get(1).is_some_and(|first| first == "husk2d") {
        arguments.remove(1);
    }
    let outcome = match Task::parse_from(arguments) {
        Task::New { name } => new(&name).map(|()| ExitCode::SUCCESS),
        Task::Run(options) => run(options),
        Task::Build(options) => build(&options).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        report(&error);
        ExitCode::FAILURE
    })
}

fn new(folder: &Path) -> Result<()> {
    template::write(folder, &Origin::find())?;
    status("Made", format_args!("a game in {}. From that folder:", folder.display()));
    eprintln!(
        "
    cargo run                                 plays it in a window
    cargo husk2d run --web --open             plays it in a browser
    cargo husk2d build --web --zip game.zip   packs it for itch.io
"
    );
    Ok(())
}

fn run(options: RunOptions) -> Result<ExitCode> {
    let mode = if options.release { Mode::Release } else { Mode::Debug };
    if !options.web {
        return desktop::run(&Project::find(&options.selection)?, mode, &options.arguments);
    }
    let server = Server::bind(options.port)?;
    let mut binder = Binder::default();
    let mut rebuild = move || site::build(&Project::find(&options.selection)?, mode, &mut binder);
    let site = rebuild()?;
    status("Serving", "the game until you press Ctrl+C. Reload the page to rebuild it");
    println!("{}", server.url());
    if options.open
        && let Err(cause) = open::that_detached(server.url())
    {
        eprintln!("warning: cannot start a browser, so open the address yourself: {cause}");
    }
    server.serve(site, rebuild)?;
    Ok(ExitCode::SUCCESS)
}

fn build(options: &BuildOptions) -> Result<()> {
    let mode = if options.debug { Mode::Debug } else { Mode::Release };
    let project = Project::find(&options.selection)?;
    let name = &project.programs[0].name;
    let files = if options.web {
        site::build(&project, mode, &mut Binder::default())?
    } else {
        desktop::build(&project, mode, options.target.as_deref())?
    };

    let platform = if options.web { "web" } else { options.target.as_deref().unwrap_or("desktop") };
    let usual_folder = || options.zip.is_none().then(|| project.target_folder.join("husk2d").join(platform).join(name));
    // The ZIP is made before anything is written, so that a site past itch.io's limits replaces nothing.
    let zipped = match &options.zip {
        Some(path) if options.web => Some((path, archive::for_itch(&files)?)),
        Some(path) => Some((path, archive::in_folder(&files, name)?)),
        None => None,
    };
    if let Some(out) = options.out.clone().or_else(usual_folder) {
        folder::replace(&out, &files)?;
        status("Wrote", format_args!("{} ({})", out.display(), size(files.total_bytes())));
    }
    if let Some((path, bytes)) = zipped {
        folder::replace_file(path, &bytes)?;
        status("Wrote", format_args!("{} ({})", path.display(), size(bytes.len())));
    }
    Ok(())
}

/// Prints a line that lines up with Cargo's own.
fn status(verb: &str, text: impl Display) {
    const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();
    eprintln!("{GREEN}{verb:>12}{GREEN:#} {text}");
}

fn report(error: &anyhow::Error) {
    const RED: Style = AnsiColor::BrightRed.on_default().bold();
    eprintln!("{RED}error{RED:#}: {error:#}");
}

fn size(bytes: usize) -> String {
    if bytes < 10_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
