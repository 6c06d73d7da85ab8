//! Runs each measurement in a child process, because Mesa reads its settings only once and macroquad can start only
//! once.

use crate::Result;
use crate::rival::Rival;
use crate::workload::Workload;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};

pub const RIVAL_FLAG: &str = "--rival";

#[derive(Clone, Copy)]
pub enum Mode {
    WholeFrame,
    /// Mesa takes each call on the caller's thread, and draws nothing.
    CpuSide,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::CpuSide, Self::WholeFrame];

    pub fn name(self) -> &'static str {
        match self {
            Self::WholeFrame => "whole frame",
            Self::CpuSide => "CPU side",
        }
    }
}

/// What the `sprites` benchmark reports for a workload.
#[derive(Deserialize)]
pub struct Medians {
    pub engine_ms: f64,
    pub floor_ms: f64,
}

pub fn run_husk2d(benchmark: Option<&Path>, workload: &Workload, mode: Mode) -> Result<Medians> {
    let mut command = match benchmark {
        Some(path) => Command::new(std::path::absolute(path)?),
        None => {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["bench", "--quiet", "-p", "husk2d", "--bench", "sprites", "--"]);
            cargo
        }
    };
    command.args(["--json", workload.name]).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."));
    let mut report: HashMap<String, Medians> = read_last_line(&mut command, mode)?;
    Ok(report.remove(workload.name).ok_or(format!("the sprite benchmark did not report {}", workload.name))?)
}

/// Returns the rival's median frame time, in milliseconds.
pub fn run_rival(rival: Rival, workload: &Workload, mode: Mode) -> Result<f64> {
    read_last_line(Command::new(std::env::current_exe()?).args([RIVAL_FLAG, rival.name(), workload.name]), mode)
}

fn read_last_line<T: DeserializeOwned>(command: &mut Command, mode: Mode) -> Result<T> {
    match mode {
        Mode::WholeFrame => command.env_remove("GALLIUM_NOOP"),
        Mode::CpuSide => command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0"),
    };
    let mut run = || -> Result<T> {
        let output = command.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err(output.status.to_string().into());
        }
        Ok(serde_json::from_str(str::from_utf8(&output.stdout)?.lines().last().unwrap_or_default())?)
    };
    run().map_err(|error| format!("{command:?}: {error}").into())
}
