//! Makes the first finger egui's pointer.
//!
//! An egui slider takes any drag that starts on it, so a swipe through a panel of sliders would change them. In such a
//! panel the press is held back until the finger shows its direction. A vertical swipe is then moved into the margin.

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, TouchPhase, pos2};
use husk2d::Finger;

/// How far a finger must move to show its direction.
const SLOP: f32 = 8.0;

#[derive(Default)]
pub struct TouchPointer {
    /// The panels that scrolled vertically in the last frame. Each has a margin on its left, with no controls in it.
    pub panels: Vec<Rect>,
    held: Option<(Finger, Gesture)>,
}

#[derive(Clone, Copy)]
enum Gesture {
    Undecided { start: Pos2, margin_x: f32 },
    Scrolling { margin_x: f32 },
    Pointing,
}

impl TouchPointer {
    /// Returns the pointer's events for one step of a finger.
    pub fn follow(&mut self, finger: Finger, phase: TouchPhase, at: Pos2) -> Vec<Event> {
        if self.held.is_none() && phase == TouchPhase::Start {
            let panel = self.panels.iter().find(|panel| panel.contains(at));
            let undecided = panel.map(|panel| Gesture::Undecided { start: at, margin_x: panel.left() + 2.0 });
            self.held = Some((finger, undecided.unwrap_or(Gesture::Pointing)));
            return if undecided.is_some() { Vec::new() } else { press(at) };
        }
        let Some((_, gesture)) = self.held.as_mut().filter(|(held, _)| *held == finger) else { return Vec::new() };
        let mut events = Vec::new();
        if let Gesture::Undecided { start, margin_x } = *gesture {
            let moved = (at - start).abs();
            if moved.length() > SLOP && moved.y > moved.x {
                *gesture = Gesture::Scrolling { margin_x };
                events = press(pos2(margin_x, start.y));
            } else if moved.length() > SLOP || phase == TouchPhase::End {
                *gesture = Gesture::Pointing;
                events = press(start);
            }
        }
        let at = match *gesture {
            Gesture::Undecided { .. } => None,
            Gesture::Scrolling { margin_x } => Some(pos2(margin_x, at.y)),
            Gesture::Pointing => Some(at),
        };
        if phase == TouchPhase::Move {
            events.extend(at.map(Event::PointerMoved));
        } else {
            self.held = None;
            events.extend(at.into_iter().flat_map(|at| [button(at, false), Event::PointerGone]));
        }
        events
    }
}

fn press(at: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(at), button(at, true)]
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}
