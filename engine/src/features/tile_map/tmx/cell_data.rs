//! Decodes a tile layer's `<data>`, in each encoding and compression.

use super::XmlElement;
use crate::Result;
use crate::base::{Budget, excerpt};
use crate::features::tile_map::data::{CellArea, Cells};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::Read;

/// The error is only the cause. `read_cells` adds the layer's name and line.
type CellDataResult<T> = Result<T, Box<dyn std::error::Error>>;

/// Reads the cells of a `<layer>`. A layer that gives no size has `map_size`.
pub(super) fn read_cells(
    layer: XmlElement<'_>,
    map_size: UVec2,
    is_infinite: bool,
    budget: &mut Budget,
) -> Result<Cells> {
    let data = layer.child("data");
    // Each chunk with the cells that it fills.
    let mut chunks = Vec::new();
    for chunk in data.iter().flat_map(|data| data.children("chunk")) {
        let area = CellArea::new(chunk.required_pair("x", "y")?.into(), chunk.required_pair("width", "height")?.into());
        chunks.push((chunk, area.map_err(|error| error.on_line(chunk.line()))?));
    }
    let is_filled = |data: &XmlElement<'_>| !is_infinite || content(*data).any(|text| !text.trim().is_empty());
    let unchunked = data.filter(|data| chunks.is_empty() && is_filled(data));
    let mut area = CellArea::EMPTY;
    if unchunked.is_some() || !is_infinite {
        let size = [layer.integer("width")?.unwrap_or(map_size.x), layer.integer("height")?.unwrap_or(map_size.y)];
        area = CellArea::new(IVec2::ZERO, size.into()).map_err(|error| error.on_line(layer.line()))?;
    }
    let area = chunks.iter().map(|(_, area)| *area).fold(area, CellArea::union);
    // Chunks may overlap, and each one takes time to decode.
    let chunk_cells = chunks.iter().map(|(_, area)| area.count()).fold(0, usize::saturating_add);
    budget.spend(chunk_cells.max(area.count())).map_err(|error| error.on_line(layer.line()))?;

    let Some(data) = data else { return Ok(Cells::empty(area)) };
    let decode_block = |block: XmlElement<'_>, area| {
        decode(data, block, area).map_err(|cause| {
            let name = excerpt(layer.get("name").unwrap_or_default());
            block.error(format!("of the layer `{name}` is damaged: {}", excerpt(&cause.to_string())))
        })
    };
    if unchunked.is_some() {
        return decode_block(data, area);
    }
    let mut cells = Cells::empty(area);
    for (chunk, area) in chunks {
        cells.paste(&decode_block(chunk, area)?);
    }
    Ok(cells)
}

/// The text in a `<data>` or `<chunk>`. In the XML encoding, this is the gid of each `<tile>`.
fn content(block: XmlElement<'_>) -> impl Iterator<Item = &str> {
    block.node.children().filter_map(|node| match node.tag_name().name() {
        "tile" => node.attribute("gid").or(Some("0")),
        _ => node.text().filter(|_| node.is_text()),
    })
}

/// Decodes `block` in the encoding that `data` names. It stops soon after `area` is full, however much more there is.
fn decode(data: XmlElement<'_>, block: XmlElement<'_>, area: CellArea) -> CellDataResult<Cells> {
    let count = area.count();
    let gids: Vec<u32> = match data.get("encoding").unwrap_or_default() {
        "" | "csv" => {
            let words = content(block).flat_map(|text| text.split([',', ' ', '\t', '\r', '\n']));
            let parse = |word: &str| word.parse().map_err(|_| format!("`{word}` is not a tile's id"));
            words.filter(|word| !word.is_empty()).take(count + 1).map(parse).collect::<Result<_, _>>()?
        }
        "base64" => {
            let base64: String = content(block).flat_map(str::split_whitespace).collect();
            let packed =
                STANDARD_PAD_INDIFFERENT.decode(base64).map_err(|cause| format!("it is not base64: {cause}"))?;
            let compression = data.get("compression").unwrap_or_default();
            let bytes = decompress(compression, packed, (count + 1) * 4)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(format!("the encoding `{other}` is not csv or base64").into()),
    };
    let (columns, rows) = area.size().into();
    match gids.len() {
        found if found < count => Err(format!("it holds {found} tiles, where {columns}×{rows} needs {count}").into()),
        found if found > count => Err(format!("it holds more than the {count} tiles of {columns}×{rows}").into()),
        _ => Ok(Cells::new(area, gids)),
    }
}

/// Stops at `limit` bytes, or soon after.
fn decompress(compression: &str, packed: Vec<u8>, limit: usize) -> CellDataResult<Vec<u8>> {
    let read = |decoder: &mut dyn Read| {
        let mut bytes = Vec::new();
        decoder.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = match compression {
        "" => return Ok(packed),
        "gzip" => read(&mut GzDecoder::new(&*packed)),
        "zlib" => read(&mut ZlibDecoder::new(&*packed)),
        "zstd" => decompress_zstd(&packed, limit),
        other => return Err(format!("the compression `{other}` is not gzip, zlib or zstd").into()),
    };
    bytes.map_err(|cause| format!("{compression}: {cause}").into())
}

/// `ruzstd`'s streaming decoder would first fill a window of whatever size the data asks for.
fn decompress_zstd(mut packed: &[u8], limit: usize) -> CellDataResult<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed)?;
    if !decoder.decode_blocks(packed, BlockDecodingStrategy::UptoBytes(limit))? {
        return Err("it holds more than the layer's tiles".into());
    }
    Ok(decoder.collect().unwrap_or_default())
}
