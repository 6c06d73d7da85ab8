//! Typed messages that nodes send to their listeners.

use super::callbacks::{CallbackArg, Phase, StateType, with_state};
use crate::tree::NodeId;
use crate::{Ctx, Node, Outcome, Result, Task};
use std::any::Any;
use std::mem;

/// A message whose listeners have not been called yet.
pub(super) struct PendingMessage {
    node: NodeId,
    message: Box<dyn Any>,
}

/// # Messages
///
/// A message is a value of any type. It lets a node kind tell the game that something happened, without knowing the
/// scene's state: a button's click is one. Sent on the [root](Ctx::root), messages make an event bus for the scene.
impl Node {
    /// Sends `message` to the callbacks that [listen](Self::on_message) on this node for its type.
    ///
    /// They are called after the input event that is being handled, or else before the next frame's actions and
    /// updates. The message is dropped if, by then, this node has been removed or a change of scene has been asked
    /// for. So announce a node's removal on its parent, or on the root.
    #[track_caller]
    #[doc(alias = "dispatchCustomEvent", alias = "dispatchEvent")]
    pub fn emit<Message: 'static>(self, cx: &mut Ctx, message: Message) {
        cx.tree.assert_exists(self.0);
        cx.callbacks.pending_messages.push(PendingMessage { node: self.0, message: Box::new(message) });
    }

    /// Calls `callback` with each message of its type that this node [emits](Self::emit), even while it is paused.
    #[track_caller]
    #[doc(alias = "addCustomEventListener", alias = "EventListenerCustom")]
    pub fn on_message<State: 'static, Message: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        mut callback: impl FnMut(&mut State, &mut Ctx, &Message) -> R + 'static,
    ) -> Task {
        cx.schedule(self.0, Phase::Message, StateType::needed::<State>(), move |state, cx, call| {
            let CallbackArg::Message(message) = call.arg else { return Ok(()) };
            message.downcast_ref().map_or(Ok(()), |message| with_state(state, |state| callback(state, cx, message)))
        })
    }
}

impl Ctx {
    /// A message that a listener emits waits for the next delivery, so two listeners cannot hang the game.
    pub(super) fn deliver_messages(&mut self, state: &mut dyn Any) -> Result {
        for PendingMessage { node, message } in mem::take(&mut self.callbacks.pending_messages) {
            if !self.is_changing_scene() {
                self.call_node(state, node, Phase::Message, CallbackArg::Message(&*message))?;
            }
        }
        Ok(())
    }
}
