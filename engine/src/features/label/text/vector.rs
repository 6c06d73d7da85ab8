//! One TrueType or OpenType face.

use super::font::Metrics;
use super::{damaged, surviving};
use crate::base::error::{Error, Result, warn};
use cosmic_text::FontSystem;
use cosmic_text::fontdb::{self, Database, FaceInfo, Language, Source, Weight};
use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::raw::tables::cmap::CmapSubtable;
use cosmic_text::skrifa::raw::{FileRef, TableProvider};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub(crate) struct VectorFace {
    pub(super) name: String,
    pub(super) metrics: Metrics,
    /// It holds this face alone, as `id`.
    pub(super) system: RefCell<FontSystem>,
    pub(super) id: fontdb::ID,
    file: File,
    was_warned_of: Cell<bool>,
}

#[derive(Clone)]
pub(super) struct File {
    bytes: Arc<Cow<'static, [u8]>>,
    /// Which face of a collection.
    index: u32,
}

impl VectorFace {
    /// Whether the file claims to be of this kind.
    pub fn is_meant_by(file: &[u8]) -> bool {
        matches!(file.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2"))
    }

    pub(super) fn new(bytes: Cow<'static, [u8]>, index: u32, name: String) -> Result<Self> {
        check(&bytes, index)?;
        let file = File { bytes: Arc::new(bytes), index };
        let (mut system, ids) = system_of([&file]);
        let id = ids[0];
        let font = surviving(|| system.get_font(id, Weight::NORMAL)).flatten();
        let stated = *font.ok_or_else(|| damaged("its tables cannot be read"))?.metrics();
        let em = f32::from(stated.units_per_em);
        let height = stated.ascent + stated.descent.abs();
        let metrics = if height > 0.0 {
            let gap = stated.leading.max(0.0);
            Metrics { em, line_height: height + gap, baseline: stated.ascent + gap / 2.0 }
        } else {
            Metrics { em, line_height: em * 1.2, baseline: em }
        };
        Ok(Self { name, metrics, system: system.into(), id, file, was_warned_of: false.into() })
    }

    pub(super) fn is(&self, bytes: &[u8], index: u32) -> bool {
        self.file.index == index && **self.file.bytes == *bytes
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file.bytes, self.file.index).ok()
    }

    /// A character's glyph, unshaped, and its advance in ems.
    pub(super) fn plain_glyph(&self, character: char) -> Option<(u16, f32)> {
        let tables = self.tables()?;
        let glyph = tables.charmap().map(character)?;
        let advance = tables.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(glyph)?;
        Some((glyph.to_u32().try_into().ok()?, advance / self.metrics.em))
    }

    pub(super) fn warn_of_damage(&self) {
        if !self.was_warned_of.replace(true) {
            warn(format!("{}: {}", self.name, damaged("some of its glyphs are left out")));
        }
    }
}

/// A system that tries these faces in order, and no others.
///
/// Every face is entered with the same weight and style and a name of our own, which leaves nothing but the order of
/// entry to sort them by.
pub(super) fn system_of<'a>(files: impl IntoIterator<Item = &'a File>) -> (FontSystem, Vec<fontdb::ID>) {
    let mut database = Database::new();
    database.set_sans_serif_family("0");
    let entries = files.into_iter().enumerate().map(|(place, file)| FaceInfo {
        id: fontdb::ID::dummy(),
        source: Source::Binary(file.bytes.clone()),
        index: file.index,
        families: vec![(place.to_string(), Language::English_UnitedStates)],
        post_script_name: place.to_string(),
        style: fontdb::Style::Normal,
        weight: Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    });
    let ids = entries.map(|entry| database.push_face_info(entry)).collect();
    (FontSystem::new_with_locale_and_db("en-US".to_owned(), database), ids)
}

fn check(bytes: &[u8], index: u32) -> Result {
    if bytes.starts_with(b"wOF") {
        return Err(Error::malformed("this is a WOFF font; convert it to TTF or OTF"));
    }
    if !VectorFace::is_meant_by(bytes) {
        return Err(Error::malformed("this is not a TTF, OTF or TTC font"));
    }
    let faces = match FileRef::new(bytes).map_err(damaged)? {
        FileRef::Font(_) => 1,
        FileRef::Collection(collection) => collection.len(),
    };
    if index >= faces {
        return Err(Error::invalid(format!("there is no face {index}; the file has {faces}, counted from 0")));
    }
    let font = FontRef::from_index(bytes, index).map_err(damaged)?;
    let has = |tag: &[u8; 4]| font.table_data(Tag::new(tag)).is_some();
    let is_listed = |tag: &[u8; 4]| font.table_directory.table_records().iter().any(|it| it.tag() == Tag::new(tag));
    let (needed, shapes) =
        ([b"head", b"maxp", b"hhea", b"hmtx", b"cmap"], [b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"]);
    let mut used = needed.into_iter().chain(shapes).chain([b"loca", b"CBLC", b"GSUB", b"GPOS"]);
    if used.any(|tag| is_listed(tag) && !has(tag)) {
        return Err(damaged("the file is cut short"));
    }
    if let Some(tag) = needed.into_iter().find(|tag| !has(tag)) {
        return Err(damaged(format!("it has no `{}` table", Tag::new(tag))));
    }
    if !shapes.into_iter().any(has) {
        return Err(Error::malformed("the font has neither outlines nor colour bitmaps"));
    }
    if maps_past_the_last_glyph(&font) {
        return Err(damaged("its `cmap` table names a glyph past the 65,536 that a font can have"));
    }
    match font.head().map_err(damaged)?.units_per_em() {
        16..=16_384 => Ok(()),
        units => Err(damaged(format!("it claims {units} units to the em"))),
    }
}

/// cosmic-text panics on meeting such a glyph.
fn maps_past_the_last_glyph(font: &FontRef<'_>) -> bool {
    let Ok(cmap) = font.cmap() else { return false };
    let is_past = |glyph: u32| glyph > u16::MAX.into();
    // Many records may name one long table.
    let records = cmap.encoding_records().iter().take(16);
    records.filter_map(|record| record.subtable(cmap.offset_data()).ok()).any(|table| match table {
        CmapSubtable::Format12(table) => table.groups().iter().any(|group| {
            is_past(
                group.start_glyph_id().saturating_add(group.end_char_code().saturating_sub(group.start_char_code())),
            )
        }),
        CmapSubtable::Format13(table) => table.groups().iter().any(|group| is_past(group.glyph_id())),
        _ => false,
    })
}
