//! Runs a game natively, or gathers its executables and assets for players.

use crate::cargo::{self, Artifacts};
use crate::files::{self, File, Files};
use crate::project::{Program, Project};
use crate::{Mode, status};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::process::{Command, ExitCode};

pub fn run(project: &Project, mode: Mode, arguments: &[OsString]) -> Result<ExitCode> {
    let program = &project.programs[0];
    let artifacts = compile(project, &project.programs[..1], mode, None)?;
    let executable = artifacts.executable(&program.name)?;
    status("Running", executable.display());
    let outcome = Command::new(executable).args(arguments).current_dir(&program.working_folder).status();
    let outcome = outcome.with_context(|| format!("cannot start {}", executable.display()))?;
    let code = outcome.code().and_then(|code| u8::try_from(code).ok());
    code.map(ExitCode::from).with_context(|| format!("`{}` ended with {outcome}", program.name))
}

pub fn build(project: &Project, mode: Mode, target: Option<&str>) -> Result<Files> {
    if let Some(target) = target {
        ensure!(!target.starts_with("wasm"), "for the browser, use `--web` in place of `--target`");
        cargo::require_target(target)?;
    }
    let mut files = Files::default();
    for (name, path) in project.bundles()?.iter().flatten().flat_map(|bundle| &bundle.files) {
        files.add(name, files::read(path)?)?;
    }
    let artifacts = compile(project, &project.programs, mode, target)?;
    for program in &project.programs {
        let executable = artifacts.executable(&program.name)?;
        let path = executable.file_name().unwrap_or_default().to_string_lossy().into_owned();
        files.insert(File { path, bytes: files::read(executable)?, is_executable: true })?;
    }
    files.add_font_licence(artifacts.engine_folder()?)?;
    Ok(files)
}

fn compile(project: &Project, programs: &[Program], mode: Mode, target: Option<&str>) -> Result<Artifacts> {
    let mut command = project.cargo("build", programs);
    command.args((mode == Mode::Release).then_some("--release"));
    command.args(target.map(|target| format!("--target={target}")));
    let mut artifacts = Artifacts::default();
    artifacts.build(&mut command, &[])?;
    Ok(artifacts)
}
