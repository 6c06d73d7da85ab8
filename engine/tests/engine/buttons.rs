use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Button, ButtonState, ButtonStyle, Color, Config, Ctx, Event, GamepadButton, GamepadId, Headless, Insets};
use husk2d::{Key, Menu, MouseButton, Stick};

fn stage() -> Headless {
    Headless::new(Config::new("", 400, 400), |_| Ok(String::new())).unwrap()
}

fn menu_of<const N: usize>(cx: &mut Ctx, names: [&'static str; N]) -> (Menu, [Button; N]) {
    let menu = Menu::column(cx);
    menu.set_position(cx, [200.0, 200.0]);
    let buttons = names.map(|name| {
        let button = Button::new(cx, name);
        button.on_click(cx, move |clicked: &mut String, _| clicked.push_str(name));
        menu.add_child(cx, button);
        button
    });
    (menu, buttons)
}

fn typed(game: &mut Headless, keys: &[Key]) -> String {
    for key in keys {
        game.press(*key);
        game.release(*key);
    }
    game.step(0.0).unwrap();
    std::mem::take(game.state_mut())
}

#[test]
fn a_button_shows_each_states_frame_and_clicks_on_release() {
    let mut game = stage();
    let cx = game.cx_mut();
    let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE].map(|color| texture(cx, &solid(20, 20, color)));
    let style = ButtonStyle::new(red, Insets::all(2.0)).with_frame(ButtonState::Highlighted, green);
    let button = Button::with_style(cx, "", &style.with_frame(ButtonState::Pressed, blue));
    button.set_position(cx, [10.0, 390.0]);
    button.on_click(cx, |clicked: &mut String, _| clicked.push('!'));
    let (on, off) = (Event::PointerMoved(Vec2::new(5.0, 395.0)), Event::PointerMoved(Vec2::ZERO));
    let (down, up) = (Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left));
    let steps =
        [(&on, Color::GREEN), (&down, Color::BLUE), (&off, Color::RED), (&on, Color::BLUE), (&up, Color::GREEN)];
    for (event, color) in steps {
        assert_eq!(game.state::<String>(), "");
        game.send(event.clone());
        game.step(0.0).unwrap();
        assert_eq!(game.capture().unwrap().pixel(10, 10), Some(color), "after {event:?}");
    }
    assert_eq!(typed(&mut game, &[]), "!");
    button.set_enabled(game.cx_mut(), false);
    game.tap([5.0, 395.0]);
    assert_eq!(typed(&mut game, &[]), "");
    assert_eq!(game.capture().unwrap().pixel(10, 10), Some(Color::hex(0x800000)));
}

#[test]
fn a_button_grows_for_its_text_and_keeps_it_centred() {
    let mut game = stage();
    let button = Button::new(game.cx_mut(), "A long caption, wider than the least size");
    let (cx, label) = (game.cx(), button.label(game.cx()));
    assert!(button.size(cx).x >= label.size(cx).x + 40.0 && label.size(cx).x > 180.0);
    button.set_size(game.cx_mut(), [900.0, 100.0]);
    assert_eq!(label.position(game.cx()), Vec2::new(450.0, 50.0));
}

#[test]
fn a_menu_lines_up_and_steps_over_what_is_disabled() {
    let mut game = stage();
    let (menu, buttons) = menu_of(game.cx_mut(), ["a", "b", "c"]);
    assert_eq!(buttons.map(|button| button.position(game.cx()).to_array()), [[0.0, 60.0], [0.0, 0.0], [0.0, -60.0]]);
    assert_eq!(typed(&mut game, &[Key::Enter, Key::Down, Key::Space, Key::Up, Key::W, Key::Right, Key::Enter]), "abc");
    assert!(game.cx().key_pressed(Key::Right) && !game.cx().key_pressed(Key::Enter));
    buttons[0].set_enabled(game.cx_mut(), false);
    assert_eq!(typed(&mut game, &[Key::Tab, Key::Enter]), "b");

    game.send(Event::PointerMoved(Vec2::new(200.0, 141.0)));
    assert_eq!(typed(&mut game, &[Key::Enter]), "b", "a window that opens under the mouse reports it once");
    game.send(Event::PointerMoved(Vec2::new(200.0, 140.0)));
    assert_eq!((typed(&mut game, &[]), menu.focused(game.cx())), (String::new(), Some(buttons[2])));
    let states = buttons.map(|button| button.state(game.cx()));
    assert_eq!(states, [ButtonState::Disabled, ButtonState::Normal, ButtonState::Highlighted]);
}

#[test]
fn a_stick_takes_one_step_for_each_push() {
    let (mut game, pad) = (stage(), GamepadId::new(0));
    menu_of(game.cx_mut(), ["a", "b", "c", "d"]);
    for tilt in [-0.7, -0.9, -0.5, -0.8, 0.0, -0.7] {
        game.send(Event::StickMoved(pad, Stick::Left, Vec2::new(0.0, tilt)));
    }
    game.send(Event::GamepadDown(pad, GamepadButton::South));
    assert_eq!(typed(&mut game, &[]), "c");
}

#[test]
fn only_the_front_menu_takes_the_keys() {
    let mut game = stage();
    menu_of(game.cx_mut(), ["back"]);
    let (front, _) = menu_of(game.cx_mut(), ["front"]);
    assert_eq!(typed(&mut game, &[Key::Enter]), "front");
    front.set_visible(game.cx_mut(), false);
    assert_eq!(typed(&mut game, &[Key::Enter]), "back");
}

#[test]
fn a_mouse_that_lies_where_a_menu_opens_does_not_choose() {
    let mut game = stage();
    game.send(Event::PointerMoved(Vec2::new(200.0, 170.0)));
    typed(&mut game, &[]);
    menu_of(game.cx_mut(), ["play", "quit"]);
    typed(&mut game, &[]);
    assert_eq!(typed(&mut game, &[Key::Enter]), "play");
}

#[test]
fn hiding_the_chosen_button_lights_the_next() {
    let mut game = stage();
    let (_, [first, second]) = menu_of(game.cx_mut(), ["a", "b"]);
    typed(&mut game, &[]);
    let lit = first.color(game.cx());
    first.set_visible(game.cx_mut(), false);
    typed(&mut game, &[]);
    assert_eq!(second.color(game.cx()), lit);
}

#[test]
fn a_menu_can_leave_the_keys_to_the_game_and_a_held_one_then_counts() {
    let mut game = stage();
    let (menu, _) = menu_of(game.cx_mut(), ["a"]);
    game.press(Key::W);
    typed(&mut game, &[]);
    assert!(!game.cx().key_down(Key::W));
    menu.set_takes_keys(game.cx_mut(), false);
    game.send(Event::KeyRepeat(Key::W));
    assert_eq!(typed(&mut game, &[Key::Space]), "");
    assert!(game.cx().key_down(Key::W) && game.cx().key_pressed(Key::Space));
    game.tap([200.0, 200.0]);
    assert_eq!(typed(&mut game, &[]), "a");
}

#[test]
fn plain_buttons_share_one_texture() {
    let mut game = stage();
    let [first, second] = ["a", "b"].map(|text| Button::new(game.cx_mut(), text));
    let frame = |button: Button| button.as_nine_slice(game.cx()).unwrap().frame(game.cx());
    assert_eq!(frame(first), frame(second));
}

#[test]
fn a_click_that_changes_the_scene_reaches_all_its_callbacks_and_the_next_click_reaches_none() {
    let mut game = stage();
    let cx = game.cx_mut();
    let button = Button::new(cx, "Play");
    button.on_click(cx, |(), cx| cx.push_scene(|_| Ok(())));
    button.on_click(cx, |(), cx| *cx.data_or_default::<u32>() += 1);
    button.click(cx);
    button.click(cx);
    game.step(0.0).unwrap();
    game.cx_mut().pop_scene();
    game.step(0.0).unwrap();
    assert!(game.is_in::<String>());
    assert_eq!(game.cx_mut().remove_data(), Some(1u32));
}
