//! One TrueType or OpenType face: its validation, its metrics, and its entry in cosmic-text's font database.

use super::font::{FontMetrics, cut_short, damaged};
use crate::base::warn;
use crate::{Error, Result};
use cosmic_text::FontSystem;
use cosmic_text::fontdb::{self, Database, FaceInfo, Language, Source, Weight};
use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::raw::tables::cmap::CmapSubtable;
use cosmic_text::skrifa::raw::{FileRef, TableProvider};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) struct VectorFace {
    pub name: String,
    /// Unique to this face, even after it is dropped. The glyph atlas uses it as a key.
    pub serial: u64,
    pub metrics: FontMetrics,
    pub file: FaceFile,
    /// A font system for rasterising, which holds only this face, as `id`.
    pub system: RefCell<FontSystem>,
    pub id: fontdb::ID,
    has_warned: Cell<bool>,
}

#[derive(PartialEq)]
pub(super) struct FaceFile {
    pub bytes: Arc<Cow<'static, [u8]>>,
    /// The index of the face within a TTC collection.
    pub index: u32,
}

impl VectorFace {
    /// Whether `file` starts like a vector font. WOFF counts, so that it gets an error of its own.
    pub fn has_signature(file: &[u8]) -> bool {
        matches!(file.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2"))
    }

    pub fn new(file: FaceFile, name: String) -> Result<Self> {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        validate(&file.bytes, file.index)?;
        let (mut system, ids) = font_system([&file]);
        let font = catch_panic(|| system.get_font(ids[0], Weight::NORMAL)).flatten();
        let stated = *font.ok_or_else(|| damaged("its tables cannot be read"))?.metrics();
        let em = f32::from(stated.units_per_em);
        let height = stated.ascent + stated.descent.abs();
        let metrics = if height > 0.0 {
            let line_gap = stated.leading.max(0.0);
            FontMetrics { em, line_height: height + line_gap, baseline: stated.ascent + line_gap / 2.0 }
        } else {
            FontMetrics { em, line_height: em * 1.2, baseline: em }
        };
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Ok(Self { name, serial, metrics, file, system: system.into(), id: ids[0], has_warned: false.into() })
    }

    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file.bytes, self.file.index).ok()
    }

    /// Returns a character's glyph id, and its advance in ems.
    pub fn unshaped_glyph(&self, character: char) -> Option<(u16, f32)> {
        let tables = self.tables()?;
        let glyph = tables.charmap().map(character)?;
        let advance = tables.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(glyph)?;
        Some((glyph.to_u32().try_into().ok()?, advance / self.metrics.em))
    }

    pub fn warn_of_damage(&self) {
        if !self.has_warned.replace(true) {
            warn(format!("{}: {}", self.name, damaged("some of its glyphs are left out")));
        }
    }
}

/// Returns `None` if `work` panics, as the crates that shape and rasterise may on a damaged font.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}

/// Returns a font system that tries exactly these faces, in order, and the id of each face in it.
///
/// cosmic-text ranks fallbacks by name, weight and style. Every face is registered with the same weight and style and
/// a made-up name, so only the order of registration is left to rank them by.
pub(super) fn font_system<'a>(files: impl IntoIterator<Item = &'a FaceFile>) -> (FontSystem, Vec<fontdb::ID>) {
    let mut database = Database::new();
    database.set_sans_serif_family("0");
    let entries = files.into_iter().enumerate().map(|(rank, file)| FaceInfo {
        id: fontdb::ID::dummy(),
        source: Source::Binary(file.bytes.clone()),
        index: file.index,
        families: vec![(rank.to_string(), Language::English_UnitedStates)],
        post_script_name: rank.to_string(),
        style: fontdb::Style::Normal,
        weight: Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    });
    let ids = entries.map(|entry| database.push_face_info(entry)).collect();
    (FontSystem::new_with_locale_and_db("en-US".to_owned(), database), ids)
}

fn validate(bytes: &[u8], index: u32) -> Result {
    const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"maxp", b"hhea", b"hmtx", b"cmap"];
    const GLYPH_TABLES: [&[u8; 4]; 5] = [b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"];
    if bytes.starts_with(b"wOF") {
        return Err(Error::malformed("this is a WOFF font; convert it to TTF or OTF"));
    }
    if !VectorFace::has_signature(bytes) {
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
    let is_present = |tag| font.table_data(Tag::new(tag)).is_some();
    let is_listed = |tag| font.table_directory.table_records().iter().any(|record| record.tag() == Tag::new(tag));
    let mut used_tables = REQUIRED_TABLES.into_iter().chain(GLYPH_TABLES).chain([b"loca", b"CBLC", b"GSUB", b"GPOS"]);
    if used_tables.any(|tag| is_listed(tag) && !is_present(tag)) {
        return Err(cut_short());
    }
    if let Some(tag) = REQUIRED_TABLES.into_iter().find(|tag| !is_present(tag)) {
        return Err(damaged(format!("it has no `{}` table", Tag::new(tag))));
    }
    if !GLYPH_TABLES.into_iter().any(is_present) {
        return Err(Error::malformed("the font has neither outlines nor colour bitmaps"));
    }
    if has_oversized_glyph_id(&font) {
        return Err(damaged("its `cmap` table names a glyph past the 65,536 that a font can have"));
    }
    match font.head().map_err(damaged)?.units_per_em() {
        16..=16_384 => Ok(()),
        units => Err(damaged(format!("it claims {units} units to the em"))),
    }
}

/// Whether a character maps to a glyph id of more than 16 bits, which makes cosmic-text panic.
fn has_oversized_glyph_id(font: &FontRef<'_>) -> bool {
    let Ok(cmap) = font.cmap() else { return false };
    // Only the first records are checked, because thousands of them could point at one long subtable.
    let records = cmap.encoding_records().iter().take(16);
    records.filter_map(|record| record.subtable(cmap.offset_data()).ok()).any(|table| match table {
        CmapSubtable::Format12(table) => table.groups().iter().any(|group| {
            let last_offset = group.end_char_code().saturating_sub(group.start_char_code());
            group.start_glyph_id().saturating_add(last_offset) > u16::MAX.into()
        }),
        CmapSubtable::Format13(table) => table.groups().iter().any(|group| group.glyph_id() > u16::MAX.into()),
        _ => false,
    })
}
