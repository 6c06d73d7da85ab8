//! A look at a Vorbis file's codebooks, since a few kilobytes of them can unpack to gigabytes.

use super::container::undecodable;
use crate::base::error::{Error, ErrorKind, Result};
use std::io;
use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

const SETUP_MARK: &[u8] = b"\x05vorbis";
const IDENTIFICATION_BYTES: usize = 30;
/// The most values in all of a file's codebooks, unpacked. Encoders use a small share of this.
const MOST_VALUES: u64 = 1 << 21;

/// `headers` is the identification header, and then the setup header.
pub(super) fn check(headers: &[u8]) -> Result {
    let setup = headers.get(IDENTIFICATION_BYTES..).and_then(|setup| setup.strip_prefix(SETUP_MARK));
    let mut bits = BitReaderRtl::new(setup.ok_or_else(|| undecodable("its setup header is missing"))?);
    if fits(&mut bits).map_err(undecodable)? {
        Ok(())
    } else {
        Err(Error::new(
            ErrorKind::Limit,
            format!("the sound's codebooks hold more than the limit of {MOST_VALUES} values"),
        ))
    }
}

/// Follows section 3.2.1 of the Vorbis I specification.
fn fits(bits: &mut BitReaderRtl<'_>) -> io::Result<bool> {
    let mut values = 0;
    for _ in 0..=bits.read_bits_leq32(8)? {
        bits.ignore_bits(24)?;
        let (dimensions, entries) = (bits.read_bits_leq32(16)?, bits.read_bits_leq32(24)?);
        values += u64::from(dimensions.max(1)) * u64::from(entries);
        if values > MOST_VALUES {
            return Ok(false);
        }
        skip_code_lengths(bits, entries)?;
        let multiplicands = match bits.read_bits_leq32(4)? {
            0 => continue,
            1 => (1..=entries).take_while(|root| root.checked_pow(dimensions).is_some_and(|n| n <= entries)).count()
                as u32,
            _ => dimensions * entries,
        };
        bits.ignore_bits(64)?;
        let width = bits.read_bits_leq32(4)? + 1;
        bits.ignore_bits(1 + multiplicands * width)?;
    }
    Ok(true)
}

fn skip_code_lengths(bits: &mut BitReaderRtl<'_>, entries: u32) -> io::Result<()> {
    let is_ordered = bits.read_bool()?;
    if is_ordered {
        bits.ignore_bits(5)?;
        let mut left = entries;
        while left > 0 {
            left = left.saturating_sub(bits.read_bits_leq32(left.ilog2() + 1)?);
        }
        return Ok(());
    }
    let is_sparse = bits.read_bool()?;
    for _ in 0..entries {
        if !is_sparse || bits.read_bool()? {
            bits.ignore_bits(5)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Headers with `count` codebooks that each unpack to 2¹⁶ × 16 values.
    fn headers(count: u32) -> Vec<u8> {
        let shape = [(0x56_4342, 24), (16, 16), (1 << 16, 24)];
        let lengths = [(1, 1), (15, 5), (1 << 16, 17)];
        let lookup = [(1, 4), (0, 32), (0, 32), (0, 4), (0, 1), (0, 2)];
        let fields = [vec![(count - 1, 8)], [&shape[..], &lengths, &lookup].concat().repeat(count as usize)].concat();
        let bits: Vec<u8> =
            fields.iter().flat_map(|(value, width)| (0..*width).map(move |at| (value >> at & 1) as u8)).collect();
        let setup: Vec<u8> = bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, bit| sum << 1 | bit)).collect();
        [&[0; IDENTIFICATION_BYTES], SETUP_MARK, &setup].concat()
    }

    #[test]
    fn small_codebooks_that_unpack_to_too_much_are_refused() {
        check(&headers(2)).unwrap();
        assert_eq!(check(&headers(3)).unwrap_err().kind(), ErrorKind::Limit);
    }
}
