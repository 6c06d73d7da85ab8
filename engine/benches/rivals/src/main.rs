//! The sprite workloads in husk2d, Tetra and macroquad, as Markdown tables of multiples of the time in raw glow.
//!
//! Run `xvfb-run cargo run --release` in this folder. An optional argument names a built executable of the `sprites`
//! benchmark, which is otherwise run through cargo.
//!
//! It needs Linux with Mesa, and SDL 3 for Tetra. On Debian 13 that is `xvfb libgl-dev libgl1-mesa-dri libegl1 libxi6
//! libxkbcommon0 libsdl3-dev`. For an SDL 3 from elsewhere, put its folder in `LIBRARY_PATH` and `LD_LIBRARY_PATH`.

mod children;
mod expected;
mod gl;
mod in_macroquad;
mod in_tetra;
mod rival;
mod table;
mod timing;
#[path = "../../sprites/workload/mod.rs"]
mod workload;

use children::{Mode, RIVAL_FLAG};
use rival::Rival;
use std::path::Path;
use std::process::ExitCode;
use table::Column;
use workload::WORKLOADS;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn compare_all(benchmark: Option<&Path>) -> Result {
    for mode in Mode::ALL {
        let mut columns = Vec::new();
        // A column's contenders run back to back, so that the machine changes little between them.
        for workload in &WORKLOADS {
            eprintln!("Measuring {}, {}", workload.name, mode.name());
            let own = children::run_husk2d(benchmark, workload, mode)?;
            let rivals = Rival::ALL.into_iter().filter(|rival| rival.runs(workload));
            let rivals_ms = rivals.map(|rival| Ok((rival, children::run_rival(rival, workload, mode)?)));
            columns.push(Column { title: workload.name, own, rivals_ms: rivals_ms.collect::<Result<_>>()? });
        }
        println!("{}\n", table::markdown(mode.name(), &columns));
    }
    Ok(())
}

fn measure_one(rival: &str, workload: &str) -> Result {
    let rival = Rival::ALL.into_iter().find(|it| it.name() == rival).ok_or(format!("no rival is called {rival}"))?;
    let workload =
        WORKLOADS.iter().find(|it| it.name == workload).ok_or(format!("no workload is called {workload}"))?;
    println!("{}", rival.median_ms(workload)?);
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match Vec::from_iter(std::env::args().skip(1)).as_slice() {
        [] => compare_all(None),
        [benchmark] if !benchmark.starts_with('-') => compare_all(Some(Path::new(benchmark))),
        [flag, rival, workload] if flag == RIVAL_FLAG => measure_one(rival, workload),
        _ => Err(format!("give nothing, the sprite benchmark's executable, or {RIVAL_FLAG} RIVAL WORKLOAD").into()),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
