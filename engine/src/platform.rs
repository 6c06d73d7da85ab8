//! What differs between systems: windows, GL contexts, raw input and the sound device.

pub(crate) mod native;
