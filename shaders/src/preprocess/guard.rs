//! Stops includes, macros and loops from expanding a small file into unbounded time or memory.

use crate::lexer::Token;
use crate::source::SourceLine;
use crate::{ShaderError, ShaderErrorKind, ShaderResult};
use std::cell::Cell;

/// The largest shader once its includes and macros are expanded, in bytes, summed over all its stages.
pub const EXPANDED_SHADER_BYTES: usize = 4 << 20;
/// Macros can multiply and then expand to nothing, so work is limited as well as output.
const WORK_LIMIT: usize = 3 * EXPANDED_SHADER_BYTES;

/// Counts the cost of expansion. All the stages of a translation share one guard.
#[derive(Default)]
pub(crate) struct ExpansionGuard {
    output_bytes: Cell<usize>,
    work: Cell<usize>,
}

impl ExpansionGuard {
    /// Adds `work`, measured roughly in bytes handled. Past either limit, returns an error that points to `at`.
    pub fn charge(&self, at: &SourceLine, work: usize) -> ShaderResult {
        self.work.update(|total| total + work);
        if self.work.get() > WORK_LIMIT || self.output_bytes.get() > EXPANDED_SHADER_BYTES {
            let limit = EXPANDED_SHADER_BYTES >> 20;
            let error = at.error(format!("once expanded, the shader is larger than the limit of {limit} MiB"));
            return Err(ShaderError { kind: ShaderErrorKind::Limit, ..error });
        }
        Ok(())
    }

    pub fn charge_output(&self, token: &Token) -> ShaderResult {
        self.output_bytes.update(|total| total + token.text.len());
        self.charge(&token.location, 0)
    }
}
