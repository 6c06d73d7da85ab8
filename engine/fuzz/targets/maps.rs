//! Fuzzes a TMX map, optionally followed by a tileset and a template.
#![no_main]

use husk2d::TileMap;

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["input.tmx", "input.tsx", "input.tx"], |cx| {
        let map = TileMap::load(cx, "input.tmx")?;
        for object in map.all_objects(cx) {
            map.cell_rect(cx, map.cell_at(cx, object.center()));
        }
        Ok(())
    });
});
