//! The stack of scenes.

use super::callbacks::{CallbackArg, Phase, StateType};
use super::fixed_step::FixedClock;
use crate::base::Screen;
use crate::tree::Roots;
use crate::{Ctx, Event, Outcome, Result, Task, Transition};
use std::any::Any;
use std::mem;

type SceneFn = Box<dyn FnOnce(&mut Ctx) -> Result<Box<dyn Any>>>;

pub(super) struct Scenes {
    pub running: Scene,
    /// The scenes under the running one, oldest first.
    suspended: Vec<Suspended>,
    requests: Vec<SceneRequest>,
    wanted_transition: Option<Transition>,
    transition: Option<RunningTransition>,
}

pub(super) struct Scene {
    pub state_type: StateType,
    pub time_scale: f32,
    pub fixed_clock: FixedClock,
    /// The screen when this scene was covered. If it differs on return, the scene gets a resize event.
    screen_at_exit: Option<Screen>,
}

struct Suspended {
    state: Box<dyn Any>,
    scene: Scene,
    roots: Roots,
}

enum SceneRequest {
    Push(StateType, SceneFn),
    Replace(StateType, SceneFn),
    Pop,
    PopToFirst,
}

struct RunningTransition {
    transition: Transition,
    elapsed: f32,
}

impl Scene {
    fn new(state_type: StateType) -> Self {
        Self { state_type, time_scale: 1.0, fixed_clock: FixedClock::default(), screen_at_exit: None }
    }
}

impl Scenes {
    pub fn new(state_type: StateType) -> Self {
        let running = Scene::new(state_type);
        Self { running, suspended: Vec::new(), requests: Vec::new(), wanted_transition: None, transition: None }
    }
}

/// # Scenes
///
/// A scene is a function that makes nodes, registers callbacks and returns their state. Changes wait for the end of the
/// frame's updates, and are made in the order in which they were asked for. Once one is asked for, the frame's
/// remaining presses are held back, so that a double click does not ask twice. A scene function's error ends the game.
impl Ctx {
    /// Ends this scene and starts another. Assets that both scenes use stay loaded.
    #[doc(alias = "replaceScene", alias = "loadScene")]
    pub fn replace_scene<State: 'static>(&mut self, scene: impl FnOnce(&mut Ctx) -> Result<State> + 'static) {
        self.scenes.requests.push(SceneRequest::Replace(StateType::of::<State>(), boxed(scene)));
    }

    /// Starts a scene over this one, which stands still and unseen until that one is popped.
    #[doc(alias = "pushScene")]
    pub fn push_scene<State: 'static>(&mut self, scene: impl FnOnce(&mut Ctx) -> Result<State> + 'static) {
        self.scenes.requests.push(SceneRequest::Push(StateType::of::<State>(), boxed(scene)));
    }

    /// Ends this scene and goes back to the one under it. With none, the game [quits](Self::quit).
    #[doc(alias = "popScene")]
    pub fn pop_scene(&mut self) {
        self.scenes.requests.push(SceneRequest::Pop);
    }

    /// Ends every scene but the one at the bottom of the stack.
    #[doc(alias = "popToRootScene")]
    pub fn pop_to_first_scene(&mut self) {
        self.scenes.requests.push(SceneRequest::PopToFirst);
    }

    /// Makes the change of scene that follows in this frame a gradual one.
    ///
    /// ```
    /// # use husk2d::{Ctx, Result, Transition};
    /// # fn level(_: &mut Ctx) -> Result { Ok(()) }
    /// # fn start(cx: &mut Ctx) {
    /// cx.with_transition(Transition::fade(0.6)).replace_scene(level);
    /// # }
    /// ```
    #[must_use = "a transition needs a change of scene"]
    pub fn with_transition(&mut self, transition: Transition) -> &mut Self {
        self.scenes.wanted_transition = Some(transition);
        self
    }

    /// Whether the transition into the running scene is still going on.
    pub fn is_in_transition(&self) -> bool {
        self.scenes.transition.is_some()
    }

    /// Calls `callback` when this scene starts, and each time that it comes back from under another.
    #[track_caller]
    #[doc(alias = "onEnter")]
    pub fn on_enter<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::Enter, callback)
    }

    /// Calls `callback` after each [entering](Self::on_enter), once its transition has ended: at once, if it has none.
    #[track_caller]
    #[doc(alias = "onEnterTransitionDidFinish")]
    pub fn on_transition_end<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::TransitionEnd, callback)
    }

    /// Calls `callback` when this scene is replaced, popped or covered, or its window closes. Its nodes still work.
    #[track_caller]
    #[doc(alias = "onExit")]
    pub fn on_exit<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::Exit, callback)
    }
}

impl Ctx {
    pub(crate) fn state_name(&self) -> &'static str {
        self.scenes.running.state_type.name
    }

    pub(super) fn is_changing_scene(&self) -> bool {
        !self.scenes.requests.is_empty()
    }

    /// Whether the next [`change_scenes`](Self::change_scenes) needs a picture of the running scene.
    pub(crate) fn is_about_to_transition(&self) -> bool {
        self.is_changing_scene() && self.scenes.wanted_transition.as_ref().is_some_and(Transition::takes_time)
    }

    /// The transition under way, and the seconds that it has run.
    pub(crate) fn transition(&self) -> Option<(&Transition, f32)> {
        self.scenes.transition.as_ref().map(|running| (&running.transition, running.elapsed))
    }

    pub(super) fn advance_transition(&mut self, state: &mut dyn Any, seconds: f32) -> Result {
        let has_ended = |running: &mut RunningTransition| {
            running.elapsed += seconds;
            running.transition.is_over_at(running.elapsed)
        };
        if self.scenes.transition.take_if(has_ended).is_none() {
            return Ok(());
        }
        self.call(state, Phase::TransitionEnd, CallbackArg::Nothing)
    }

    /// The GL context must be current: a scene's state may own GL objects.
    pub(crate) fn change_scenes(&mut self, state: &mut Box<dyn Any>) -> Result {
        let transition = self.scenes.wanted_transition.take().filter(Transition::takes_time);
        for request in mem::take(&mut self.scenes.requests) {
            match request {
                SceneRequest::Pop if self.scenes.suspended.is_empty() => self.quit(),
                SceneRequest::PopToFirst if self.scenes.suspended.is_empty() => {}
                request => {
                    self.exit_scene(&mut **state)?;
                    self.scenes.transition =
                        transition.clone().map(|transition| RunningTransition { transition, elapsed: 0.0 });
                    self.switch(request, state)?;
                    self.enter_scene(&mut **state)?;
                    self.start_actions(&mut **state)?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn enter_scene(&mut self, state: &mut dyn Any) -> Result {
        self.callbacks.admit_new();
        if self.scenes.running.screen_at_exit.take().is_some_and(|screen| screen != *self.tree.screen()) {
            self.deliver(state, &Event::Resized)?;
        }
        self.call(state, Phase::Enter, CallbackArg::Nothing)?;
        self.callbacks.admit_new();
        if self.is_in_transition() { Ok(()) } else { self.call(state, Phase::TransitionEnd, CallbackArg::Nothing) }
    }

    /// Called once, when the window closes.
    pub(crate) fn end_game(&mut self, state: &mut dyn Any) -> Result {
        self.exit_scene(state)?;
        self.call(state, Phase::Quit, CallbackArg::Nothing)
    }

    fn exit_scene(&mut self, state: &mut dyn Any) -> Result {
        self.callbacks.admit_new();
        self.scenes.running.screen_at_exit = Some(*self.tree.screen());
        self.cancel_gestures(state)?;
        self.call(state, Phase::Exit, CallbackArg::Nothing)
    }

    fn switch(&mut self, request: SceneRequest, state: &mut Box<dyn Any>) -> Result {
        match request {
            SceneRequest::Push(state_type, build) => {
                let covered = self.start(state_type, build, state)?;
                self.scenes.suspended.push(covered);
            }
            SceneRequest::Replace(state_type, build) => {
                let replaced = self.start(state_type, build, state)?;
                self.tree.free_scene(replaced.roots);
            }
            SceneRequest::Pop => self.go_back(state),
            SceneRequest::PopToFirst => (0..self.scenes.suspended.len()).for_each(|_| self.go_back(state)),
        }
        Ok(())
    }

    /// Returns the scene that was running. If the scene function fails, that scene keeps running.
    fn start(&mut self, state_type: StateType, build: SceneFn, state: &mut Box<dyn Any>) -> Result<Suspended> {
        let roots = self.tree.add_scene();
        let earlier = self.swap_in(Suspended { state: Box::new(()), scene: Scene::new(state_type), roots }, state);
        match build(self) {
            Ok(built) => {
                *state = built;
                Ok(earlier)
            }
            Err(error) => {
                let failed = self.swap_in(earlier, state);
                self.tree.free_scene(failed.roots);
                self.scenes.transition = None;
                Err(error)
            }
        }
    }

    fn go_back(&mut self, state: &mut Box<dyn Any>) {
        if let Some(under) = self.scenes.suspended.pop() {
            let popped = self.swap_in(under, state);
            self.tree.free_scene(popped.roots);
        }
    }

    fn swap_in(&mut self, next: Suspended, state: &mut Box<dyn Any>) -> Suspended {
        Suspended {
            state: mem::replace(state, next.state),
            scene: mem::replace(&mut self.scenes.running, next.scene),
            roots: self.tree.switch_scene(next.roots),
        }
    }
}

fn boxed<State: 'static>(scene: impl FnOnce(&mut Ctx) -> Result<State> + 'static) -> SceneFn {
    Box::new(|cx| Ok(Box::new(scene(cx)?)))
}
