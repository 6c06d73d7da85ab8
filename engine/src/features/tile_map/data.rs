//! A layer's tile data, in each encoding. `tiled` would inflate it without bound, and drop the hexagonal flag.

use super::Allowance;
use super::cells::{Area, Cells};
use super::xml::Element;
use crate::base::error::{Result, excerpt};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::error::Error as StdError;
use std::io::Read;

type Decoded<T> = Result<T, Box<dyn StdError>>;

/// Takes the data out of a `<layer>`. One with no size of its own has the map's.
pub(super) fn take_cells(layer: &mut Element, map: Area, is_infinite: bool, cells: &mut Allowance) -> Result<Cells> {
    for (name, side) in [("width", map.size().x), ("height", map.size().y)] {
        layer.set(name, layer.whole::<u32>(name)?.unwrap_or(side));
    }
    let mut data = layer.take_children("data").pop();
    let chunks = data.as_mut().map(|data| data.take_children("chunk")).unwrap_or_default();
    let areas = chunks.iter().map(|chunk| area(chunk, IVec2::new(chunk.require("x")?, chunk.require("y")?)));
    let areas = areas.collect::<Result<Vec<_>>>()?;
    let is_whole = chunks.is_empty() && data.as_ref().is_some_and(|data| !is_infinite || !data.text.trim().is_empty());
    let own = if is_infinite && !is_whole { Area::EMPTY } else { area(layer, IVec2::ZERO)? };
    let whole = areas.iter().copied().fold(own, Area::union);
    // Chunks may overlap, and each costs the time to decode it.
    let count = areas.iter().map(|area| area.count()).fold(0, usize::saturating_add).max(whole.count());
    cells.spend(count).map_err(|error| error.on_line(layer.line))?;

    let Some(data) = data else { return Ok(Cells::empty(whole)) };
    let decode = |part: &Element, area: Area| {
        decode(&data, &part.text, area).map_err(|cause| {
            let (name, cause) = (excerpt(layer.get("name").unwrap_or_default()), excerpt(&cause.to_string()));
            part.error(format!("of the layer `{name}` is damaged: {cause}"))
        })
    };
    if is_whole {
        return decode(&data, whole);
    }
    let mut cells = Cells::empty(whole);
    for (chunk, area) in chunks.iter().zip(areas) {
        cells.paste(&decode(chunk, area)?);
    }
    Ok(cells)
}

fn area(element: &Element, first: IVec2) -> Result<Area> {
    let size = [element.require("width")?, element.require("height")?];
    Area::new(first, size.into()).map_err(|error| error.on_line(element.line))
}

fn decode(data: &Element, text: &str, area: Area) -> Decoded<Cells> {
    let count = area.count();
    let gids: Vec<u32> = match data.get("encoding").unwrap_or_default() {
        "" | "csv" => {
            let words = text.split([',', ' ', '\t', '\r', '\n']).filter(|word| !word.is_empty()).take(count + 1);
            words
                .map(|word| word.parse().map_err(|_| format!("`{word}` is not a tile's id")))
                .collect::<Result<_, _>>()?
        }
        "base64" => {
            let packed = STANDARD_PAD_INDIFFERENT.decode(text.split_whitespace().collect::<String>());
            let packed = packed.map_err(|cause| format!("it is not base64: {cause}"))?;
            let bytes = inflate(data.get("compression").unwrap_or_default(), packed, (count + 1) * 4)?;
            check_count(bytes.len() / 4, area)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(format!("the encoding `{other}` is not csv or base64").into()),
    };
    check_count(gids.len(), area).map(|()| Cells::new(area, gids))
}

fn check_count(found: usize, area: Area) -> Decoded<()> {
    let (count, (columns, rows)) = (area.count(), area.size().into());
    match found {
        found if found < count => Err(format!("it holds {found} tiles, where {columns}×{rows} needs {count}").into()),
        found if found > count => Err(format!("it holds more than the {count} tiles of {columns}×{rows}").into()),
        _ => Ok(()),
    }
}

/// Stops at `most` bytes, or soon after.
fn inflate(compression: &str, packed: Vec<u8>, most: usize) -> Decoded<Vec<u8>> {
    let read = |decoder: &mut dyn Read| {
        let mut bytes = Vec::new();
        decoder.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let inflated = match compression {
        "" => return Ok(packed),
        "gzip" => read(&mut GzDecoder::new(&*packed)),
        "zlib" => read(&mut ZlibDecoder::new(&*packed)),
        "zstd" => inflate_zstd(&packed, most),
        other => return Err(format!("the compression `{other}` is not gzip, zlib or zstd").into()),
    };
    inflated.map_err(|cause| format!("{compression}: {cause}").into())
}

/// The streaming decoder would first fill whatever window the data asks for.
fn inflate_zstd(mut packed: &[u8], most: usize) -> Decoded<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed)?;
    if !decoder.decode_blocks(packed, BlockDecodingStrategy::UptoBytes(most))? {
        return Err("it holds more than the layer's tiles".into());
    }
    Ok(decoder.collect().unwrap_or_default())
}
