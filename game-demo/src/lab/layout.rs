//! Lays out the modes' cards in a grid.

use super::settings::Settings;
use crate::exhibit::Mode;
use crate::gui::Form;
use egui::{Rect, vec2};
use husk2d::glam::Vec2;

const MARGIN: f32 = 14.0;
const GAP: f32 = 10.0;
const BANNER_HEIGHT: f32 = 44.0;
const COMPACT_BANNER_HEIGHT: f32 = 78.0;
const HEADER_HEIGHT: f32 = 44.0;
const LINE_HEIGHT: f32 = 17.0;
/// In a narrower card, the captions are smaller and say less.
pub const ROOMY_CARD_WIDTH: f32 = 200.0;
/// In a narrower card, not even those fit.
const MIN_CARD_WIDTH: f32 = 112.0;
/// A smaller card leaves its note out.
const MIN_CARD_WITH_NOTE: egui::Vec2 = vec2(170.0, 200.0);
/// The width of the longest [`Mode::note`] on one line, with some slack for wrapping.
const LONGEST_NOTE: f32 = 510.0;
const LENS_FRACTION: f32 = 0.3;
/// A single row is the easiest to compare, so more rows are used only if they show the art this many times larger.
const ROW_PENALTY: f32 = 1.35;

pub struct Layout {
    pub form: Form,
    /// The area of the banner and the cards.
    pub area: Rect,
    slots: Vec<(Mode, Slot)>,
    /// The empty cell after the last card, if the last row is not full.
    pub spare: Option<Rect>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub header: Rect,
    pub picture: Rect,
    pub lens: Rect,
    pub footer: Rect,
}

impl Layout {
    pub fn new(form: Form, settings: &Settings) -> Self {
        let area = form.stage().shrink(if form.is_compact() { GAP } else { MARGIN });
        let modes = &settings.modes;
        let extent = settings.subject.extent();
        let grid = area.with_min_y(area.top() + if form.is_compact() { COMPACT_BANNER_HEIGHT } else { BANNER_HEIGHT });
        let narrowest = if form.is_compact() { MIN_CARD_WIDTH } else { ROOMY_CARD_WIDTH };
        let score = |columns: usize| {
            let slot = Slot::new(grid, columns, modes.len(), 0);
            let zoom = (slot.picture.width() / extent.x).min(slot.picture.height() / extent.y);
            let cramped = if slot.header.width() < narrowest { 0.01 } else { 1.0 };
            zoom * cramped / if columns < modes.len() { ROW_PENALTY } else { 1.0 }
        };
        let columns = (1..=modes.len()).max_by(|a, b| score(*a).total_cmp(&score(*b))).unwrap_or(1);
        let slot = |index| Slot::new(grid, columns, modes.len(), index);
        let spare = (!modes.len().is_multiple_of(columns)).then(|| slot(modes.len()));
        let spare = spare.map(|slot| slot.picture.union(slot.lens));
        Self { form, area, slots: modes.iter().copied().zip((0..).map(slot)).collect(), spare }
    }

    /// `None` for a mode that is switched off.
    pub fn slot(&self, mode: Mode) -> Option<Slot> {
        self.slots.iter().find(|(shown, _)| *shown == mode).map(|(_, slot)| *slot)
    }

    /// The size of a card's pane, which is the same for every card.
    pub fn picture_size(&self) -> Vec2 {
        self.slots.first().map_or(Vec2::ONE, |(_, slot)| Vec2::new(slot.picture.width(), slot.picture.height()))
    }
}

impl Slot {
    fn new(grid: Rect, columns: usize, count: usize, index: usize) -> Self {
        let counts = vec2(columns as f32, count.div_ceil(columns) as f32);
        let pitch = ((grid.size() + egui::Vec2::splat(GAP)) / counts).floor();
        let corner = grid.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        let card = Rect::from_min_size(corner, pitch - egui::Vec2::splat(GAP));
        let has_note = card.width() >= MIN_CARD_WITH_NOTE.x && card.height() >= MIN_CARD_WITH_NOTE.y;
        let footer_height = if has_note { 5.0 + LINE_HEIGHT * (LONGEST_NOTE / card.width()).ceil() } else { 0.0 };
        let header_height = HEADER_HEIGHT - if card.width() < ROOMY_CARD_WIDTH { 5.0 } else { 0.0 };
        let (header, rest) = card.split_top_bottom_at_y(card.top() + header_height);
        let (body, footer) = rest.split_top_bottom_at_y(card.bottom() - footer_height);
        let (picture, lens) = if body.width() > body.height() {
            let (picture, lens) = body.split_left_right_at_x(body.right() - (body.width() * LENS_FRACTION).round());
            (picture, lens.with_min_x(lens.left() + 2.0))
        } else {
            let (picture, lens) = body.split_top_bottom_at_y(body.bottom() - (body.height() * LENS_FRACTION).round());
            (picture, lens.with_min_y(lens.top() + 2.0))
        };
        Self { header, picture, lens, footer }
    }
}
