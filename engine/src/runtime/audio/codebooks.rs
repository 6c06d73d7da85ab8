//! Refuses a Vorbis file whose codebooks would unpack to too much memory.
//!
//! Symphonia limits the size of each codebook, but not their sum, so a file of 7 KB could take 4 GB.

use crate::Result;
use crate::base::Budget;

/// An entry can take 1 KB of decoding tables. A typical file has under 12,000 entries, and under 64,000 values.
const MAX_ENTRIES: usize = 1 << 18;
const MAX_VALUES: usize = 1 << 21;

/// Each codebook starts, at any bit offset, with a 24-bit sync pattern, 16 bits of dimensions and 24 bits of entries
/// (Vorbis I specification, section 3.2.1). Searching for the pattern finds every codebook without parsing any.
pub(super) fn check_size(headers: &[u8]) -> Result {
    let mut entry_budget = Budget::new("the sound's codebooks", MAX_ENTRIES, "entries");
    let mut value_budget = Budget::new("the sound's codebooks", MAX_VALUES, "values");
    let mut last_nine_bytes = 0_u128;
    for byte in headers {
        last_nine_bytes = last_nine_bytes >> 8 | u128::from(*byte) << 64;
        for offset in 0..8 {
            let bits = (last_nine_bytes >> offset) as u64;
            let (dimensions, entries) = (bits >> 24 & 0xffff, bits >> 40);
            // Symphonia refuses a larger codebook itself. Ignoring those keeps a chance match from counting.
            if bits & 0xff_ffff == 0x56_4342 && dimensions <= 32 && entries <= 1 << 17 {
                entry_budget.spend(entries as usize)?;
                value_budget.spend((dimensions * entries) as usize)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::ErrorKind;

    /// A setup header with `count` codebooks that each unpack to 2¹⁶ × 16 values.
    fn headers(count: u32) -> Vec<u8> {
        let shape = [(0x56_4342, 24), (16, 16), (1 << 16, 24)];
        let lengths = [(1, 1), (15, 5), (1 << 16, 17)];
        let lookup = [(1, 4), (0, 32), (0, 32), (0, 4), (0, 1), (0, 2)];
        let fields = [vec![(count - 1, 8)], [&shape[..], &lengths, &lookup].concat().repeat(count as usize)].concat();
        let bits: Vec<u8> =
            fields.iter().flat_map(|(value, width)| (0..*width).map(move |at| (value >> at & 1) as u8)).collect();
        bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, bit| sum << 1 | bit)).collect()
    }

    #[test]
    fn small_codebooks_that_unpack_to_too_much_are_refused() {
        check_size(&headers(2)).unwrap();
        assert_eq!(check_size(&headers(3)).unwrap_err().kind(), ErrorKind::Limit);
    }
}
