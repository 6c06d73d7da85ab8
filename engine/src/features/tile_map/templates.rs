//! Fills in objects from their templates.

use super::documents::{Documents, within};
use super::tile::{GID_MASK, Tile};
use super::tilesets::TilesetReader;
use super::xml::Element;
use crate::base::error::Result;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

#[derive(Default)]
pub(super) struct Templates(HashMap<String, Template>);

struct Template {
    /// Its gid is the map's.
    object: Element,
    bytes: usize,
    elements: usize,
}

impl Templates {
    pub fn apply(&mut self, object: &mut Element, documents: &mut Documents<'_>, tiles: &mut TilesetReader) -> Result {
        let Some(source) = object.take("template") else { return Ok(()) };
        let template = match self.0.entry(source) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let source = Path::new(place.key());
                let loaded =
                    Template::load(source, documents, tiles).map_err(within(&documents.folder.join(source)))?;
                place.insert(loaded)
            }
        };
        documents.bytes.spend(template.bytes)?;
        documents.elements.spend(template.elements)?;

        let mut defaults = template.object.clone();
        defaults.attributes.retain(|(name, _)| object.get(name).is_none());
        object.attributes.append(&mut defaults.attributes);
        // Of two shapes, or two properties with one name, the later holds.
        defaults.children.append(&mut object.children);
        let properties = defaults.take_children("properties").into_iter().flat_map(|list| list.children).collect();
        object.children = defaults.children;
        object.children.push(Element { name: "properties".to_owned(), children: properties, ..Element::default() });
        Ok(())
    }
}

impl Template {
    fn load(source: &Path, documents: &mut Documents<'_>, tiles: &mut TilesetReader) -> Result<Self> {
        documents.file_count.spend(1)?;
        let mut root = documents.open(source, "template")?;
        let mut object = root.take_children("object").pop().ok_or_else(|| root.error("has no <object>"))?;
        if let Some(tile) = object.whole("gid")?.and_then(Tile::stored) {
            let tileset = root.take_children("tileset").pop().ok_or_else(|| root.error("has no <tileset>"))?;
            let id = tile.gid().checked_sub(tileset.require("firstgid")?);
            let first_gid = tiles.find_or_add(documents, tileset)?;
            let gid = id.map(|id| first_gid + id).filter(|gid| *gid <= GID_MASK);
            let gid = gid.ok_or_else(|| object.wrong("gid", "in the template's tileset"))?;
            object.set("gid", tile.to_bits() & !GID_MASK | gid);
        }
        let (mut text, mut elements) = (String::new(), 0);
        object.write(&mut text);
        object.visit(&mut |element| {
            elements += 1;
            element.take("template").map_or(Ok(()), |_| Err(element.error("in a template names another template")))
        })?;
        Ok(Self { object, bytes: text.len(), elements })
    }
}
