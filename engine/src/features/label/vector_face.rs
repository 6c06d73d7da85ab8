//! One TrueType or OpenType face: its metrics, what its glyphs are made of, and what the shaper keeps for it.

use super::font::{FontMetrics, damaged};
use super::font_file::{FaceFile, can_draw, is_color, unsupported_art};
use super::word_cache::{ShapedGlyph, ShapedWord, WordCache};
use crate::Result;
use crate::base::{catch_panic, warn};
use glam::IVec2;
use harfrust::{
    BufferFlags, Direction, Feature, ShapePlan, ShapePlanKey, Shaper, ShaperData, ShaperInstance, Tag, UnicodeBuffer,
};
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::{FontRef, MetadataProvider};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A variable font is shown at this weight.
const REGULAR_WEIGHT: f32 = 400.0;
/// The built-in font's glyph for this character stands for a missing one, since many fonts leave their own blank.
const MISSING_BOX: char = '□';
/// The ligatures that letter spacing turns off, as in browsers.
const OPTIONAL_LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];

pub(super) struct VectorFace {
    pub name: String,
    /// Unique to this face, even after it is dropped. The glyph atlas uses it as a key.
    pub serial: u64,
    pub metrics: FontMetrics,
    pub file: FaceFile,
    glyph_count: u16,
    /// Whether a glyph with no outline may have art of a kind that cannot be drawn, and so not be blank.
    pub has_unsupported_art: bool,
    instance: ShaperInstance,
    shaper_data: ShaperData,
    /// One for each script, direction and set of features so far.
    plans: RefCell<Vec<Rc<ShapePlan>>>,
    /// Kept for its memory.
    spare_buffer: Cell<Option<UnicodeBuffer>>,
    pub words: RefCell<WordCache>,
    missing_box: OnceCell<(u16, f32)>,
    has_warned: Cell<bool>,
}

impl VectorFace {
    pub fn new(file: FaceFile, name: String) -> Result<Self> {
        catch_panic(|| Self::read(file, name)).ok_or_else(|| damaged("its tables cannot be read"))?
    }

    fn read(file: FaceFile, name: String) -> Result<Self> {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        let tables = file.validate()?;
        let location = tables.axes().location([("wght", REGULAR_WEIGHT)]);
        let stated = tables.metrics(Size::unscaled(), &location);
        let em = f32::from(stated.units_per_em);
        let height = stated.ascent + stated.descent.abs();
        let metrics = if height > 0.0 {
            let line_gap = stated.leading.max(0.0);
            FontMetrics { em, line_height: height + line_gap, baseline: stated.ascent + line_gap / 2.0 }
        } else {
            FontMetrics { em, line_height: em * 1.2, baseline: em }
        };
        Ok(Self {
            name,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            metrics,
            glyph_count: stated.glyph_count,
            has_unsupported_art: unsupported_art(&tables).is_some(),
            instance: ShaperInstance::from_coords(&tables, location.coords().iter().copied()),
            shaper_data: ShaperData::new(&tables),
            plans: RefCell::default(),
            spare_buffer: Cell::new(None),
            words: RefCell::default(),
            missing_box: OnceCell::new(),
            has_warned: false.into(),
            file,
        })
    }

    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file.bytes, self.file.index).ok()
    }

    /// The face's place on each axis of a variable font.
    pub fn coords(&self) -> &[NormalizedCoord] {
        self.instance.coords()
    }

    pub fn shaper(&self) -> Option<Shaper<'_>> {
        Some(self.shaper_data.shaper(&self.tables()?).instance(Some(&self.instance)).build())
    }

    /// Shapes the characters that `fill` puts in an empty buffer, with their direction and context.
    pub fn shape(&self, shaper: &Shaper<'_>, has_ligatures: bool, fill: impl FnOnce(&mut UnicodeBuffer)) -> ShapedWord {
        let mut buffer = self.spare_buffer.take().unwrap_or_default();
        fill(&mut buffer);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.guess_segment_properties();
        let turned_off = OPTIONAL_LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features: &[_] = if has_ligatures { &[] } else { &turned_off };
        let plan = self.shape_plan(shaper, &buffer, features);
        let shaped = shaper.shape_with_plan(&plan, buffer, features);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| ShapedGlyph {
            id: info.glyph_id,
            cluster: info.cluster,
            offset: IVec2::new(position.x_offset, position.y_offset),
            advance: position.x_advance,
            is_unsafe_to_break: info.unsafe_to_break(),
        });
        let glyphs = glyphs.collect();
        self.spare_buffer.set(Some(shaped.clear()));
        glyphs
    }

    pub fn shape_ascii(&self, shaper: &Shaper<'_>, word: &[u8], has_ligatures: bool) -> ShapedWord {
        self.shape(shaper, has_ligatures, |buffer| {
            word.iter().zip(0..).for_each(|(byte, cluster)| buffer.add(char::from(*byte), cluster));
            buffer.set_direction(Direction::LeftToRight);
        })
    }

    /// Making a plan takes far longer than shaping a word, so plans are kept.
    fn shape_plan(&self, shaper: &Shaper<'_>, buffer: &UnicodeBuffer, features: &[Feature]) -> Rc<ShapePlan> {
        let script = Some(buffer.script());
        let key = ShapePlanKey::new(script, buffer.direction()).features(features).instance(Some(&self.instance));
        let known = self.plans.borrow().iter().find(|plan| key.matches(plan)).cloned();
        known.unwrap_or_else(|| {
            // A damaged font may panic here, and in a browser that would never release a borrow of `plans`.
            let plan = Rc::new(ShapePlan::new(shaper, buffer.direction(), script, None, features));
            self.plans.borrow_mut().push(plan.clone());
            plan
        })
    }

    /// `None` for glyph 0, which shaping returns for a missing character, and for a glyph that the face does not have.
    pub fn real_glyph(&self, glyph: u32) -> Option<u16> {
        glyph.try_into().ok().filter(|glyph| (1..self.glyph_count).contains(glyph))
    }

    pub fn is_color(&self, glyph: u32) -> bool {
        self.tables().is_some_and(|tables| is_color(&tables, glyph.into()))
    }

    /// Whether the glyph has art of a kind that can be drawn.
    pub fn can_draw(&self, glyph: u32) -> bool {
        self.tables().is_some_and(|tables| can_draw(&tables, glyph.into()))
    }

    /// Returns a character's glyph id, and its advance in ems.
    pub fn unshaped_glyph(&self, character: char) -> Option<(u16, f32)> {
        let tables = self.tables()?;
        let glyph = tables.charmap().map(character)?;
        let advance = tables.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(glyph)?;
        Some((glyph.to_u32().try_into().ok()?, advance / self.metrics.em))
    }

    /// The [unshaped glyph](Self::unshaped_glyph) that stands for a missing character.
    pub fn missing_box(&self) -> (u16, f32) {
        *self.missing_box.get_or_init(|| self.unshaped_glyph(MISSING_BOX).unwrap_or_default())
    }

    pub fn warn_of_damage(&self) {
        if !self.has_warned.replace(true) {
            warn(format!("{}: {}", self.name, damaged("some of its glyphs are left out")));
        }
    }
}
