//! A menu's layout and highlight, against a model that works everything out afresh.

use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Button, ButtonState, ButtonStyle, Color, Ctx, Insets, Menu, Node};
use std::collections::HashMap;

fn style(cx: &Ctx) -> ButtonStyle {
    let style = ButtonStyle::new(texture(cx, &solid(4, 4, Color::WHITE)), Insets::all(0.0));
    style.with_tint(ButtonState::Normal, Color::BLUE).with_tint(ButtonState::Highlighted, Color::RED)
}

/// Where the buttons of a column belong. They must be upright, and anchored at their centres.
fn lined_up(cx: &Ctx, menu: Menu) -> Vec<(Button, Vec2)> {
    let length = |button: &Button| button.size(cx).y * button.scale(cx).y + menu.gap(cx);
    let mut top = menu.buttons(cx).iter().map(length).sum::<f32>() / 2.0;
    let place = |button: Button| {
        top -= length(&button);
        (button, Vec2::new(0.0, top + length(&button) / 2.0))
    };
    menu.buttons(cx).into_iter().map(place).collect()
}

#[test]
fn every_button_is_in_its_place_and_its_colour_after_any_changes() {
    let (mut game, mut random) = (empty_game(), fastrand::Rng::with_seed(3));
    let style = style(game.cx());
    let menus = [(); 2].map(|()| Menu::column(game.cx_mut()));
    let mut places = HashMap::new();
    for step in 0..1500 {
        let (cx, menu) = (game.cx_mut(), menus[random.usize(..2)]);
        let buttons = menus.map(|menu| menu.buttons(cx)).concat();
        let button = random.choice(buttons).unwrap_or_else(|| Button::with_style(cx, "", &style));
        let change = if button.parent(cx) == Some(cx.root()) { 0 } else { random.u8(..17) };
        let number = f32::from(random.u8(1..9));
        match change {
            0 => menu.add_child(cx, button),
            1..=4 => _ = Button::with_style(cx, "", &style).add_to(cx, menu),
            5 => menu.set_gap(cx, number),
            6 => button.set_size(cx, [4.0, number]),
            7 => button.set_scale(cx, number),
            8 => button.set_position(cx, *places.entry(button).insert_entry(Vec2::splat(number)).get()),
            9 => button.set_z(cx, number as i32),
            10..=12 => button.remove(cx),
            13 => menu.focus(cx, button),
            14 => button.set_enabled(cx, number > 3.0),
            15 => _ = Node::new(cx).add_to(cx, menu),
            _ => game.draw().unwrap(),
        }
        if change <= 5 {
            places.extend(lined_up(game.cx(), menu));
        }
        game.step(0.0).unwrap();
        let cx = game.cx();
        for (menu, button) in menus.iter().flat_map(|menu| menu.buttons(cx).into_iter().map(move |it| (menu, it))) {
            let center = button.node_to_world(cx, button.size(cx) / 2.0);
            assert_eq!([button.position(cx), center], [places[&button]; 2], "at step {step}");
            assert_eq!(button.color(cx) == Color::RED, menu.focused(cx) == Some(button), "at step {step}");
        }
    }
}

#[test]
fn buttons_are_drawn_where_they_were_last_lined_up() {
    let mut game = empty_game();
    let (style, menu) = (style(game.cx()), Menu::row(game.cx_mut()));
    menu.set_position(game.cx_mut(), [24.0, 16.0]);
    menu.set_gap(game.cx_mut(), 2.0);
    for count in 1..=4 {
        Button::with_style(game.cx_mut(), "", &style).add_to(game.cx_mut(), menu);
        let buttons = (0..count).fold(black(), |under, index| {
            let art = crate::picture::Picture::filled(4, 4, if index == 0 { Color::RED } else { Color::BLUE });
            under.paste(&art, 25 - 3 * count + 6 * index, 14)
        });
        (0..3).for_each(|_| buttons.assert_is(&game.capture().unwrap()));
    }
}
