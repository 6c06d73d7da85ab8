//! The rival engines, and the checks that a rival's run must pass for its time to count.

use crate::expected::{self, Rims};
use crate::workload::Workload;
use crate::{Result, in_macroquad, in_tetra};

#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    Tetra,
    /// Tetra with all the images packed into one texture beforehand.
    TetraSheet,
    Macroquad,
    /// macroquad after a call to `build_textures_atlas`.
    MacroquadAtlas,
}

impl Rival {
    pub const ALL: [Self; 4] = [Self::Tetra, Self::TetraSheet, Self::Macroquad, Self::MacroquadAtlas];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tetra => "Tetra",
            Self::TetraSheet => "Tetra with a packed sheet",
            Self::Macroquad => "macroquad",
            Self::MacroquadAtlas => "macroquad with its atlas",
        }
    }

    pub fn runs(self, workload: &Workload) -> bool {
        matches!(self, Self::Tetra | Self::Macroquad) || workload.arts().len() > 1
    }

    pub fn median_ms(self, workload: &Workload) -> Result<f64> {
        let (run, rims) = match self {
            Self::Tetra => (in_tetra::run(workload, false)?, Rims::Checked),
            Self::TetraSheet => (in_tetra::run(workload, true)?, Rims::Checked),
            Self::Macroquad => (in_macroquad::run(workload, false)?, Rims::Checked),
            // macroquad's atlas has transparent gaps between textures, which the linear filter mixes into the rims.
            Self::MacroquadAtlas => (in_macroquad::run(workload, true)?, Rims::Skipped),
        };
        if std::env::var_os("GALLIUM_NOOP").is_none() {
            expected::check(workload, run.timing.frames, &run.picture, rims)?;
        } else if run.timing.renderer != "NOOP" {
            return Err(format!("{} ignores GALLIUM_NOOP", run.timing.renderer).into());
        }
        Ok(run.timing.median.as_secs_f64() * 1000.0)
    }
}
