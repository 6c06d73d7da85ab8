//! The one way to limit work that adds up, such as the pixels of all the images that a file names.

use crate::{Error, ErrorKind, Result};

/// A running total with a limit. It stops a small file from asking for unbounded time or memory.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// What is being added up, for the error. It is plural, as in "the map's images".
    subject: &'static str,
    limit: usize,
    /// Plural, as in "pixels".
    unit: &'static str,
    spent: usize,
}

impl Budget {
    pub const fn new(subject: &'static str, limit: usize, unit: &'static str) -> Self {
        Self { subject, limit, unit, spent: 0 }
    }

    /// Adds `amount` to the total, and fails if the total is then past the limit.
    pub fn spend(&mut self, amount: usize) -> Result {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit {
            let Self { subject, limit, unit, .. } = self;
            return Err(Error::new(ErrorKind::Limit, format!("{subject} are past the limit of {limit} {unit} in all")));
        }
        Ok(())
    }
}
