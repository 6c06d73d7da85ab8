//! A menu for the mouse, the keyboard and gamepads.

use husk2d::{Button, Color, Config, Ctx, Label, Menu, Result};

fn scene(cx: &mut Ctx) -> Result<u32> {
    cx.camera().set_clear_color(cx, Color::hex(0x1d2130));
    let count = Label::new(cx, "0");
    count.set_font_size(cx, 56.0);
    count.set_position(cx, [320.0, 290.0]);

    let menu = Menu::column(cx);
    menu.set_position(cx, [320.0, 140.0]);
    let [add, reset, quit] = ["Add one", "Reset", "Quit"].map(|text| Button::new(cx, text).add_to(cx, menu));
    add.on_click(cx, |clicks: &mut u32, _| *clicks += 1);
    reset.on_click(cx, |clicks: &mut u32, _| *clicks = 0);
    quit.on_click(cx, |_: &mut (), cx| cx.quit());

    cx.on_update(move |clicks: &mut u32, cx| {
        count.set_text(cx, *clicks);
        reset.set_enabled(cx, *clicks > 0);
    });
    Ok(0)
}

fn main() -> Result {
    husk2d::run(Config::new("Menu", 640, 360).with_resizable(false), scene)
}
