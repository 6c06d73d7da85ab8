//! `Bundle`: files that a browser fetches while the game runs.

use super::callbacks::Phase;
#[cfg(target_arch = "wasm32")]
use crate::base::host;
use crate::{Ctx, Outcome, Result, Task};
use std::fmt;

/// Files that a game in a browser fetches later, so that it can start before it has them all.
///
/// `bundles`, under `[package.metadata.husk2d]` in Cargo.toml, says which files they are. Once fetched, they load by
/// their usual paths. On the desktop every file is there from the start, so any bundle is ready at once.
///
/// ```
/// # use husk2d::{Bundle, Config, Ctx, Headless, Result};
/// # fn forest(_: &mut Ctx) {}
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// Bundle::fetch(cx, "forest").on_fetched(cx, |_: &mut (), cx, fetched| fetched.map(|()| forest(cx)));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "loadBundle", alias = "AssetBundle", alias = "subpackage")]
pub struct Bundle {
    name: std::rc::Rc<str>,
    #[cfg(target_arch = "wasm32")]
    fetch: wasm_bindgen::JsValue,
}

impl Bundle {
    /// Starts to fetch the bundle, unless that is under way or has succeeded. It goes on if the `Bundle` is dropped.
    pub fn fetch(_cx: &Ctx, name: &str) -> Self {
        Self {
            name: name.into(),
            #[cfg(target_arch = "wasm32")]
            fetch: host::fetch_bundle(name),
        }
    }

    /// The fraction of its bytes that have arrived. It is 1 only once the files can be loaded.
    pub fn progress(&self) -> f32 {
        cfg_select! {
            target_arch = "wasm32" => match self.outcome() {
                Some(Ok(())) => 1.0,
                _ => host::bundle_progress(&self.fetch).min(1.0_f32.next_down()),
            },
            _ => 1.0,
        }
    }

    /// Calls `callback` once, among the scene's timers, when the bundle has arrived or has failed to. After a failure,
    /// another [`fetch`](Self::fetch) tries again.
    #[track_caller]
    pub fn on_fetched<State: 'static, R: Outcome>(
        &self,
        cx: &mut Ctx,
        callback: impl FnOnce(&mut State, &mut Ctx, Result) -> R + 'static,
    ) -> Task {
        let bundle = self.clone();
        let mut callback = Some(callback);
        cx.register(cx.tree.root(), Phase::Timer, move |state, cx, call| {
            let Some(outcome) = bundle.outcome() else { return Ok(()) };
            call.task.cancel(cx);
            callback.take().map_or(Ok(()), |callback| callback(state, cx, outcome).into_result())
        })
    }

    /// `None` while the bundle is on its way.
    fn outcome(&self) -> Option<Result> {
        cfg_select! {
            target_arch = "wasm32" => host::is_bundle_done(&self.fetch).then(|| {
                host::bundle_error(&self.fetch).map_or(Ok(()), |it| Err(crate::Error::new(crate::ErrorKind::File, it)))
            }),
            _ => Some(Ok(())),
        }
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bundle").field(&self.name).finish()
    }
}
