use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::UVec2;
use husk2d::{Color, Ctx, Error, ErrorKind, Headless, Image, Key, PixelRect, Result};

type Log = Vec<&'static str>;

fn logging(scene: impl FnOnce(&mut Ctx)) -> Headless {
    Headless::new(config(), |cx| {
        scene(cx);
        Ok(Log::new())
    })
    .unwrap()
}

#[test]
fn a_frame_goes_events_updates_late_updates_overlays() {
    let mut game = logging(|cx| {
        cx.on_overlay(|log: &mut Log, _, _| log.push("overlay"));
        cx.on_late_update(|log: &mut Log, _| log.push("late"));
        cx.on_update(|log: &mut Log, _| log.push("first"));
        cx.on_update(|log: &mut Log, _| log.push("second"));
        cx.on_event(|log: &mut Log, _, _| log.push("event"));
    });
    game.press(Key::A);
    game.step(0.1).unwrap();
    game.draw().unwrap();
    assert_eq!(game.state::<Log>(), &["event", "first", "second", "late", "overlay"]);
}

#[test]
fn a_new_callback_waits_for_the_next_frame_and_a_cancelled_one_stops_at_once() {
    let mut game = logging(|cx| {
        let doomed = cx.on_late_update(|log: &mut Log, _| log.push("doomed"));
        cx.on_update(move |log: &mut Log, cx| {
            log.push("update");
            doomed.cancel(cx);
            cx.on_late_update(|log: &mut Log, _| log.push("new"))
        });
    });
    game.advance_to(2.0 / 60.0).unwrap();
    assert_eq!(game.state::<Log>(), &["update", "update", "new"]);
}

#[test]
fn a_callbacks_error_ends_the_step_and_a_stateless_one_fits_any_scene() {
    let mut game = logging(|cx| {
        cx.on_update(|_: &mut (), _| -> Result { Err(Error::other("game over")) });
        cx.on_update(|log: &mut Log, _| log.push("never"));
    });
    assert_eq!(game.step(0.0).unwrap_err().to_string(), "game over");
    assert!(game.state::<Log>().is_empty());
}

#[test]
#[should_panic(expected = "takes `&mut u8`, but the scene's state is `alloc::vec::Vec<&str>`")]
fn a_callback_for_another_state_panics_on_registering() {
    logging(|cx| {
        cx.on_update(|_: &mut u8, _| {});
    });
}

#[test]
fn advance_to_takes_sixtieths_and_then_the_remainder() {
    for (time, whole_steps, remainder) in [(0.0, 0, None), (0.1, 6, None), (0.035, 2, Some(0.035 - 2.0 / 60.0))] {
        let scene = |cx: &mut Ctx| {
            cx.on_update(|steps: &mut Vec<f32>, cx| steps.push(cx.dt()));
            Ok(Vec::<f32>::new())
        };
        let mut game = Headless::new(config(), scene).unwrap();
        game.advance_to(time).unwrap();
        let (steps, wanted) = (game.state::<Vec<f32>>(), std::iter::repeat_n(1.0 / 60.0, whole_steps).chain(remainder));
        assert_eq!((game.cx().time(), steps.len()), (time, wanted.clone().count()));
        assert!(steps.iter().zip(wanted).all(|(step, wanted): (_, f32)| (step - wanted).abs() < 1e-6), "{steps:?}");
    }
}

#[test]
fn advance_to_forgives_the_rounding_of_earlier_steps() {
    let mut game = empty_game();
    (0..60).for_each(|_| game.step(1.0 / 60.0).unwrap());
    game.advance_to(1.0).unwrap();
    assert!(game.advance_to(0.999).is_err());
}

#[test]
fn a_games_own_error_comes_back_with_its_type() {
    let mut game = empty_game();
    game.cx_mut().on_update(|_: &mut (), _| "x".parse::<u8>().map(drop).map_err(Error::other));
    assert_eq!(game.step(0.0).unwrap_err().downcast_ref(), "x".parse::<u8>().err().as_ref());
}

#[test]
fn time_neither_goes_back_nor_runs_for_ever() {
    let mut game = empty_game();
    assert_eq!(game.step(f32::NAN).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(game.advance_to(-1.0).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(game.advance_to(f64::INFINITY).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_overlay_reads_the_part_of_a_region_that_is_on_the_screen() {
    let art = noise(8, 8, 1);
    let mut game = Headless::new(config(), |cx| {
        place(cx, &art, 40, 2);
        cx.on_overlay(|seen: &mut Option<Image>, _, canvas| {
            assert!(canvas.read(PixelRect { origin: UVec2::new(48, 0), size: UVec2::ONE }).is_err());
            *seen = canvas.read(PixelRect { origin: UVec2::new(40, 2), size: UVec2::new(100, 8) }).ok();
        });
        Ok(None::<Image>)
    })
    .unwrap();
    game.draw().unwrap();
    let seen = game.state::<Option<Image>>().as_ref().unwrap();
    Picture::filled(8, 8, Color::BLACK).paste(&Picture::of(&art), 0, 0).assert_is(seen);
}

#[test]
fn a_removed_nodes_callbacks_are_dropped_though_the_next_scene_takes_its_place() {
    let mut game = empty_game();
    let held = std::rc::Rc::new(());
    let (node, captured) = (husk2d::Node::new(game.cx_mut()), held.clone());
    node.on_update(game.cx_mut(), move |_: &mut (), _| _ = &captured);
    game.step(0.0).unwrap();
    assert_eq!(std::rc::Rc::strong_count(&held), 2);
    node.remove(game.cx_mut());
    game.cx_mut().replace_scene(|cx| {
        cx.on_update(|_: &mut (), _| {});
        Ok(())
    });
    game.step(0.0).unwrap();
    assert_eq!(std::rc::Rc::strong_count(&held), 1);
}
