//! Values that outlive the game's process.

use crate::config::Config;

/// What a [`Config`] says about saves.
#[derive(Clone, Debug, Default)]
pub(crate) struct SaveOptions;

pub(crate) struct Saves;

impl Saves {
    pub fn of_player(_config: &Config) -> Self {
        Self
    }

    /// For `Headless`.
    pub fn of_test(_config: &Config) -> Self {
        Self
    }
}
