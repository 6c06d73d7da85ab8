//! Recovers the round number that an `f32` stands for.

/// Returns the number of thousandths, or of 720ths, that is the same `f32` as `value`. With none, it returns `value`.
///
/// As an `f32`, 0.3 is 0.30000001, and a loop of that length would be 1 ms late after eight hours. The 720ths cover
/// thirds, and the frames of the usual rates.
pub(crate) fn as_written(value: impl Into<f64>) -> f64 {
    let value = value.into();
    let mut candidates = [1000.0, 720.0].into_iter().map(|parts: f64| (value * parts).round() / parts);
    candidates.find(|round| *round as f32 == value as f32).unwrap_or(value)
}
