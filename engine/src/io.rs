//! Reading and writing files.

pub(crate) mod files;
pub(crate) mod property_list;
pub(crate) mod saves;
pub(crate) mod text;
