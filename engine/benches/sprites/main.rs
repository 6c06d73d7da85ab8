//! Times a frame of each workload against the same picture in raw glow. `--json` adds a machine-readable last line,
//! and a workload's name as an argument runs only that workload. For the CPU side, which the goals are about, set
//! `GALLIUM_NOOP=1 GALLIUM_THREAD=0`.
#![cfg_attr(target_os = "macos", allow(dead_code, unused_imports))]

#[cfg(not(target_os = "macos"))]
mod floor;
mod scene;
#[path = "../timing/mod.rs"]
mod timing;
mod workload;

use husk2d::{Config, Headless};
use serde_json::{Map, json};
use std::error::Error;
use std::time::{Duration, Instant};
use timing::{goal_note, median_ms};
use workload::{Kind, SCREEN, SETTLING_FRAMES, WORKLOADS, Workload};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const STEP_SECONDS: f32 = 1.0 / 60.0;
const TIME_PER_WORKLOAD: Duration = Duration::from_secs(4);
const MAX_TURNS: usize = 2000;
/// The first frame of each turn is not timed, because it pays for switching GL contexts and for cold caches.
const FRAMES_PER_TURN: usize = 5;
/// In levels out of 255. It allows for the rounding of many blends.
const PICTURE_TOLERANCE: u8 = 3;

struct Medians {
    engine_ms: f64,
    floor_ms: f64,
}

/// Whether Mesa's no-op driver is in use, which takes the calls and draws nothing.
fn is_cpu_side() -> bool {
    std::env::var_os("GALLIUM_NOOP").is_some()
}

/// The most that the CPU side may cost, as a multiple of the floor.
fn goal(workload: &Workload) -> f64 {
    if matches!(workload.kind, Kind::Movers { .. }) { 2.5 } else { 4.0 }
}

fn take_turn(times: &mut Vec<Duration>, mut frame: impl FnMut() -> Result) -> Result {
    for index in 0..FRAMES_PER_TURN {
        let start = Instant::now();
        frame()?;
        times.extend((index > 0).then(|| start.elapsed()));
    }
    Ok(())
}

#[cfg(target_os = "macos")]
fn measure(_: &Workload) -> Result<Medians> {
    Err("the floor draws through EGL, which macOS does not have".into())
}

#[cfg(not(target_os = "macos"))]
fn measure(workload: &Workload) -> Result<Medians> {
    let mut game = Headless::new(Config::new(workload.name, SCREEN[0], SCREEN[1]), |cx| scene::build(cx, workload))?;
    (0..SETTLING_FRAMES).try_for_each(|_| game.step(STEP_SECONDS))?;
    let mut floor = floor::Floor::new(workload)?;
    let start = Instant::now();
    let mut engine_times = Vec::new();
    let mut floor_times = Vec::new();
    // The engine and the floor take turns, so that a busy moment on the machine slows both.
    for _ in (0..MAX_TURNS).take_while(|_| start.elapsed() < TIME_PER_WORKLOAD) {
        take_turn(&mut engine_times, || Ok(game.step(STEP_SECONDS).and_then(|()| game.draw())?))?;
        floor.make_current()?;
        take_turn(&mut floor_times, || {
            floor.frame();
            Ok(())
        })?;
    }
    if !is_cpu_side() {
        compare(game.last_frame()?.bytes(), &floor.picture()?)
            .map_err(|error| format!("{}: {error}", workload.name))?;
    }
    Ok(Medians { engine_ms: median_ms(engine_times), floor_ms: median_ms(floor_times) })
}

fn compare(engine: &[u8], floor: &[u8]) -> Result {
    let pixels = floor.as_chunks::<4>().0;
    if pixels.iter().filter(|pixel| pixel[..3] != [0; 3]).count() < pixels.len() / 4 {
        return Err("the floor's picture is nearly blank".into());
    }
    let differences = || engine.iter().zip(floor).map(|(engine, floor)| engine.abs_diff(*floor));
    match differences().filter(|difference| *difference > PICTURE_TOLERANCE).count() {
        0 => Ok(()),
        wrong => {
            let most = differences().max().unwrap_or_default();
            Err(format!("the engine's picture differs from the floor's in {wrong} bytes, by up to {most}").into())
        }
    }
}

fn main() -> Result {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it.starts_with('-'));
    let mut report = Map::new();
    for workload in WORKLOADS.iter().filter(|it| names.is_empty() || names.iter().any(|name| name == it.name)) {
        let Medians { engine_ms, floor_ms } = measure(workload)?;
        let ratio = engine_ms / floor_ms;
        let goal_note = goal_note(ratio, is_cpu_side().then(|| goal(workload)));
        println!("{:<9}{engine_ms:9.3} ms, {ratio:.2}× the floor's {floor_ms:.3} ms{goal_note}", workload.name);
        report.insert(workload.name.into(), json!({ "engine_ms": engine_ms, "floor_ms": floor_ms }));
    }
    if flags.iter().any(|flag| flag == "--json") {
        println!("{}", serde_json::Value::Object(report));
    }
    Ok(())
}
