//! A mutator for numbers in text. libFuzzer changes bytes, so it seldom spells the numbers at which arithmetic
//! overflows.

#[rustfmt::skip]
const EDGE_CASES: &[&str] = &[
    "0", "1", "-1", "2", "0.5", "-0.0", "255", "256", "16384", "16385", "65535", "65536", "2097152", "16777217",
    "268435455", "1000000000", "2147483647", "-2147483648", "2147483648", "4294967295", "4294967296",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615",
    "1e-45", "1e-20", "1e-7", "1e9", "-1e9", "1e20", "3.4e38", "-3.4e38", "1e39", "1e308", "nan", "inf",
];

/// One time in four, replaces a number in the text with an edge case. Otherwise uses libFuzzer's own mutator. Returns
/// the input's new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let changed = (random.u8(..4) == 0).then(|| with_edge_case(&data[..size], &mut random)).flatten();
    match changed.filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn with_edge_case(text: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
    let mut runs: Vec<&[u8]> = text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
    let numbers: Vec<&mut &[u8]> = runs.iter_mut().filter(|run| run.iter().any(u8::is_ascii_digit)).collect();
    *random.choice(numbers)? = random.choice(EDGE_CASES)?.as_bytes();
    Some(runs.concat())
}
