//! The game that `cargo husk2d new` makes.

#[path = "../../cli/template/src/main.rs"]
#[allow(dead_code, unused_attributes, reason = "it is written to be a crate's root")]
mod template;

use husk2d::{Assets, Event, Finger, Headless, Key, Node, Save, Vec2};

const BEST: Save<u32> = Save::new("best");

fn start() -> Headless {
    fastrand::seed(1);
    let assets = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/cli/template"));
    Headless::new(template::config().with_assets(assets), template::Game::new).unwrap()
}

fn find(game: &Headless, name: &str) -> Option<Node> {
    game.cx().root().find(game.cx(), name)
}

/// Flaps whenever the owl sinks below the coin that comes next.
fn chase_coins(game: &mut Headless, seconds: u32, flap: &[Event]) {
    for _ in 0..seconds * 60 {
        let cx = game.cx();
        let owl = find(game, "owl").unwrap().position(cx);
        let coins = cx.root().children(cx).into_iter().filter(|node| node.name(cx) == Some("coin"));
        let next = coins.map(|coin| coin.position(cx)).find(|coin| coin.x > owl.x - 60.0);
        if owl.y < next.map_or(480.0, |coin| coin.y) - 45.0 {
            flap.iter().for_each(|event| game.send(event.clone()));
        }
        game.step(1.0 / 60.0).unwrap();
    }
}

#[test]
fn it_is_played_by_keys_on_a_desktop_and_by_touch_on_a_phone() {
    let (finger, at) = (Finger::new(1), Vec2::splat(100.0));
    let keys = [Event::KeyDown(Key::Space), Event::KeyUp(Key::Space)];
    let touches = [Event::TouchDown(finger, at), Event::TouchUp(finger, at)];
    for (width, height, flap) in [(960, 540, keys), (390, 844, touches)] {
        let mut game = start();
        game.resize(width, height).unwrap();
        let owl = find(&game, "owl").unwrap();
        game.advance_by(5.0).unwrap();
        assert!(owl.exists(game.cx()) && find(&game, "coin").is_none(), "it waits for the player");

        chase_coins(&mut game, 15, &flap);
        assert!(owl.exists(game.cx()), "a good player lasts");
        game.advance_by(4.0).unwrap();
        assert!(!owl.exists(game.cx()) && find(&game, "owl").is_some(), "a fall starts a new round");
        assert!(BEST.load(game.cx()) >= 5, "{}", BEST.load(game.cx()));
    }
}
