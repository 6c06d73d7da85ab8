//! One workload in a window or a page. Natively the argument names it, and in a browser the page's `workload` global.

#[path = "../sprites/scene.rs"]
mod scene;
#[allow(dead_code, reason = "the flat scenes are for the other contenders")]
#[path = "../sprites/workload/mod.rs"]
mod workload;

use husk2d::{Config, Error, Result};
use workload::{SCREEN, WORKLOADS};

#[cfg(target_arch = "wasm32")]
fn chosen_name() -> Option<String> {
    js_sys::Reflect::get(&js_sys::global(), &"workload".into()).ok()?.as_string()
}

#[cfg(not(target_arch = "wasm32"))]
fn chosen_name() -> Option<String> {
    std::env::args().nth(1)
}

fn main() -> Result {
    let name = chosen_name().unwrap_or_default();
    let Some(workload) = WORKLOADS.iter().find(|it| it.name == name) else {
        return Err(Error::other(format!("name a workload: {}", WORKLOADS.map(|it| it.name).join(", "))));
    };
    husk2d::run(Config::new(workload.name, SCREEN[0], SCREEN[1]), |cx| scene::build(cx, workload))
}
