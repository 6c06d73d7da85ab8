//! Checks that a TrueType or OpenType file can be shaped and drawn, and names the cause if it cannot.

use super::font::{cut_short, damaged};
use crate::{Error, Result};
use skrifa::bitmap::{BitmapFormat, BitmapStrike, BitmapStrikes};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::tables::cmap::{EncodingRecord, PlatformId};
use skrifa::raw::{FileRef, TableProvider};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::borrow::Cow;

const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"maxp", b"hhea", b"hmtx", b"cmap"];
const OPTIONAL_TABLES: [&[u8; 4]; 9] =
    [b"glyf", b"loca", b"CFF ", b"CFF2", b"CBDT", b"CBLC", b"sbix", b"GSUB", b"GPOS"];
/// In bytes, for the table directory.
const DIRECTORY_HEADER: usize = 12;
const DIRECTORY_RECORD: usize = 16;

#[derive(PartialEq)]
pub(super) struct FaceFile {
    pub bytes: Cow<'static, [u8]>,
    /// The index of the face within a TTC collection.
    pub index: u32,
}

impl FaceFile {
    /// Whether `file` starts like a vector font. WOFF counts, so that it gets an error of its own.
    pub fn has_signature(file: &[u8]) -> bool {
        matches!(file.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2"))
    }

    pub fn new(bytes: Cow<'static, [u8]>, index: u32) -> Self {
        let mut file = Self { bytes, index };
        file.sort_directory();
        file
    }

    /// The shaper and the rasteriser find tables by binary search, but FreeType takes them in any order, so fonts with
    /// an unsorted directory are in use. Returns `None` if there is no directory, which `validate` reports.
    fn sort_directory(&mut self) -> Option<()> {
        let start = swash::FontRef::from_index(&self.bytes, self.index as usize)?.offset as usize + DIRECTORY_HEADER;
        let font = FontRef::from_index(&self.bytes, self.index).ok()?;
        let records = font.table_directory.table_records();
        if !records.is_sorted_by_key(|record| record.tag()) {
            let end = start + records.len() * DIRECTORY_RECORD;
            // A record starts with its tag.
            self.bytes.to_mut().get_mut(start..end)?.as_chunks_mut::<DIRECTORY_RECORD>().0.sort_unstable();
        }
        Some(())
    }

    pub fn validate(&self) -> Result<FontRef<'_>> {
        let Self { bytes, index } = self;
        if bytes.starts_with(b"wOF") {
            return Err(Error::malformed("this is a WOFF font; convert it to TTF or OTF"));
        }
        if !Self::has_signature(bytes) {
            return Err(Error::malformed("this is not a TTF, OTF or TTC font"));
        }
        let faces = match FileRef::new(bytes).map_err(damaged)? {
            FileRef::Font(_) => 1,
            FileRef::Collection(collection) => collection.len(),
        };
        if *index >= faces {
            return Err(Error::invalid(format!("there is no face {index}; the file has {faces}, counted from 0")));
        }
        let font = FontRef::from_index(bytes, *index).map_err(damaged)?;
        check_tables(&font)?;
        check_glyphs(&font)?;
        Ok(font)
    }
}

fn has_table(font: &FontRef<'_>, tag: &[u8; 4]) -> bool {
    font.table_data(Tag::new(tag)).is_some()
}

fn check_tables(font: &FontRef<'_>) -> Result {
    let is_listed = |tag| font.table_directory.table_records().iter().any(|record| record.tag() == Tag::new(tag));
    if REQUIRED_TABLES.into_iter().chain(OPTIONAL_TABLES).any(|tag| is_listed(tag) && !has_table(font, tag)) {
        return Err(cut_short());
    }
    if font.outline_glyphs().format().is_none() && color_strikes(font).next().is_none() {
        // A font of bitmaps may lack other tables too, so this cause comes first.
        if let Some(art) = unsupported_art(font) {
            return Err(only_unsupported(art));
        }
        if REQUIRED_TABLES.into_iter().all(|tag| has_table(font, tag)) {
            return Err(damaged("it has neither outlines nor colour bitmaps that can be read"));
        }
    }
    if let Some(tag) = REQUIRED_TABLES.into_iter().find(|tag| !has_table(font, tag)) {
        return Err(damaged(format!("it has no `{}` table", Tag::new(tag))));
    }
    match font.head().map_err(damaged)?.units_per_em() {
        16..=16_384 => Ok(()),
        units => Err(damaged(format!("it claims {units} units to the em"))),
    }
}

/// Checks that some character leads to a glyph that can be drawn. A font that is blank on purpose passes.
fn check_glyphs(font: &FontRef<'_>) -> Result {
    let cmap = font.cmap().map_err(|_| damaged("its `cmap` table cannot be read"))?;
    let is_usable = |record: &EncodingRecord| {
        let encoding = (record.platform_id(), record.encoding_id());
        matches!(encoding, (PlatformId::Unicode, _) | (PlatformId::Windows, 0 | 1 | 10) | (PlatformId::Macintosh, 0))
            && record.subtable(cmap.offset_data()).is_ok_and(|table| matches!(table.format(), 0 | 4 | 6 | 10 | 12 | 13))
    };
    if !cmap.encoding_records().iter().any(is_usable) {
        return Err(Error::malformed("its `cmap` table maps no Unicode characters; export the font again as Unicode"));
    }
    let ids = 1..u32::from(font.maxp().map_err(|_| damaged("its `maxp` table is cut short"))?.num_glyphs());
    let charmap = font.charmap();
    // skrifa cannot list the older kinds of map that the shaper reads. With those, any glyph may be mapped.
    let unlisted = ids.clone().filter(|_| !charmap.has_map()).map(GlyphId::new);
    let listed = charmap.mappings().take(char::MAX as usize).map(|(_, glyph)| glyph);
    let mut mapped = listed.filter(|glyph| ids.contains(&glyph.to_u32())).chain(unlisted).peekable();
    if mapped.peek().is_none() {
        return Err(damaged("its `cmap` table maps no character to a glyph"));
    }
    match unsupported_art(font) {
        Some(art) if !mapped.take(ids.len()).any(|glyph| can_draw(font, glyph)) => Err(only_unsupported(art)),
        _ => Ok(()),
    }
}

/// A kind of glyph that cannot be drawn.
#[derive(Clone, Copy)]
pub(super) enum UnsupportedArt {
    MonochromeBitmaps,
    Svg,
    ColorGradients,
}

pub(super) fn unsupported_art(font: &FontRef<'_>) -> Option<UnsupportedArt> {
    if font.colr().is_ok_and(|table| table.version() > 0) {
        Some(UnsupportedArt::ColorGradients)
    } else if has_table(font, b"SVG ") {
        Some(UnsupportedArt::Svg)
    } else {
        (has_table(font, b"EBDT") || has_table(font, b"bdat")).then_some(UnsupportedArt::MonochromeBitmaps)
    }
}

fn only_unsupported(art: UnsupportedArt) -> Error {
    let color_advice = "use an edition of it in CBDT or COLR version 0";
    let (name, advice) = match art {
        UnsupportedArt::MonochromeBitmaps => {
            ("monochrome bitmaps", "use a font with outlines, or export it as a BMFont")
        }
        UnsupportedArt::Svg => ("SVG glyphs", color_advice),
        UnsupportedArt::ColorGradients => ("COLR version 1 glyphs", color_advice),
    };
    Error::malformed(format!("the font has only {name}, which are not supported; {advice}"))
}

/// Whether the glyph has an outline, flat colour layers or a colour bitmap.
pub(super) fn can_draw(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    let bounds = font.glyph_metrics(Size::unscaled(), LocationRef::default()).bounds(glyph);
    bounds.is_some_and(|it| it.x_min < it.x_max && it.y_min < it.y_max) || is_color(font, glyph)
}

pub(super) fn is_color(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    let has_layers = font.colr().is_ok_and(|table| matches!(table.v0_base_glyph(glyph), Ok(Some(_))));
    has_layers || color_strikes(font).any(|strike| strike.get(glyph).is_some())
}

/// The font's sets of colour bitmaps, one for each size.
pub(super) fn color_strikes<'a>(font: &FontRef<'a>) -> impl Iterator<Item = BitmapStrike<'a>> + use<'a> {
    let tables = [BitmapFormat::Sbix, BitmapFormat::Cbdt].map(|format| BitmapStrikes::with_format(font, format));
    tables.into_iter().flatten().flat_map(|strikes| strikes.iter())
}
