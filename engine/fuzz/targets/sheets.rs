//! Fuzzes a sprite sheet, as an XML or binary property list or as JSON.
#![no_main]

use husk2d::{Action, Sprite, SpriteSheet};

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["knight.sheet"], |cx| {
        let sheet = SpriteSheet::load(cx, "knight.sheet")?;
        let sprite = Sprite::new(cx, sheet.animation("", 0.1).and_then(|_| sheet.frame("a"))?);
        sprite.run(cx, Action::animate(&sheet.whole_animation()).repeat_forever());
        for animation in sheet.tags().filter_map(|tag| sheet.tagged_animation(tag).ok()) {
            sprite.run(cx, Action::animate(&animation));
        }
        Ok(())
    });
});
