//! Updating a texture's pixels, reading and keeping render textures, and screenshots.

use crate::picture::Picture;
use crate::support::*;
use husk2d::*;
use proptest::prelude::*;
use std::cell::RefCell;

/// `image`, with `part` in place of its pixels from a column and a row.
fn patched(image: &Image, [left, top]: [u32; 2], part: &Image) -> Image {
    let color = |x: u32, y: u32| part.pixel(x.wrapping_sub(left), y.wrapping_sub(top)).or(image.pixel(x, y)).unwrap();
    Image::from_fn(image.size().x, image.size().y, color).unwrap()
}

fn transparent(width: i32, height: i32) -> Picture {
    Picture::filled(width, height, Color::TRANSPARENT)
}

#[test]
fn an_update_reaches_sprites_frames_drawings_materials_and_effects_and_no_other_image() {
    let (mut game, neighbour) = (empty_game(), noise(8, 8, 9));
    // Its transparent margins are trimmed from a sprite's cached quad, until an update fills them.
    let mut art = patched(&solid(8, 8, Color::TRANSPARENT), [4, 4], &solid(1, 1, Color::RED));
    let cx = game.cx_mut();
    let shared = texture(cx, &art);
    place_frame(cx, &shared, 0, 0);
    place_frame(cx, SpriteFrame::new(&shared, [0.0, 0.0, 4.0, 8.0]).unwrap(), 10, 0);
    let bar = ProgressBar::new(cx, &shared);
    bar.set_progress(cx, 1.0);
    bar.set_position(cx, [24.0, 4.0]);
    let sampling = material(cx, "uniform sampler2D other;", "texture2D(other, v_texCoord)");
    sampling.set("other", &shared);
    place(cx, &neighbour, 30, 0).set_material(cx, &sampling);
    let straight = from_text(cx, &effect(ALPHA_BLEND, "uniform sampler2D art;", "texture(art, uv)"));
    place_frame(cx, &shared, 0, 10).set_material(cx, &straight);
    place(cx, &neighbour, 10, 10);

    for (seed, (origin, size)) in (1..).zip([([0, 0], [0, 0]), ([1, 2], [3, 5]), ([0, 0], [8, 8]), ([7, 7], [1, 1])]) {
        if let Ok(part) = Image::from_fn(size[0], size[1], |x, y| noise(8, 8, seed).pixel(x, y).unwrap()) {
            shared.set_pixels_in(origin, size, part.bytes()).unwrap();
            art = patched(&art, origin, &part);
        }
        let art = Picture::of(&art);
        let expected = [[0, 0], [20, 0], [30, 0], [0, 10]].iter().fold(black(), |all, [x, y]| all.paste(&art, *x, *y));
        let expected = expected.paste(&art.crop(0, 0, 4, 8), 10, 0).paste(&Picture::of(&neighbour), 10, 10);
        expected.assert_is(&game.capture().unwrap());
    }
}

#[test]
fn any_updates_between_any_frames_show_in_two_engines_that_share_the_texture() {
    let games = RefCell::new([empty_game(), empty_game()]);
    let update = ([0..40_u32, 0..24], [1..=8_u32, 1..=8], any::<u32>(), [prop::bool::weighted(0.3); 2]);
    proptest!(seeded(24), |(updates in prop::collection::vec(update, 1..40), width in prop::sample::select(vec![48, 600]))| {
        let (mut games, mut art) = (games.borrow_mut(), noise(width, 32, 1));
        let shared = texture(games[0].cx(), &art);
        let sprites = games.each_mut().map(|game| place_frame(game.cx_mut(), &shared, 0, 0));
        for (origin, size, seed, draws) in updates {
            let part = noise(size[0], size[1], seed);
            shared.set_pixels_in(origin, size, part.bytes()).unwrap();
            art = patched(&art, origin, &part);
            for (game, _) in games.iter_mut().zip(draws).filter(|(_, draws)| *draws) {
                black().paste(&Picture::of(&art), 0, 0).assert_is(&game.capture().unwrap());
            }
        }
        games.iter_mut().zip(sprites).for_each(|(game, sprite)| sprite.remove(game.cx_mut()));
    });
}

#[test]
fn an_update_moves_the_outline_and_the_pixel_hit_test_and_takes_no_more_memory() {
    let mut game = Headless::new(config(), |_| Ok(0_usize)).unwrap();
    let half = |left: bool| Image::from_fn(8, 4, |x, _| Color::RED.with_alpha(f32::from((x < 4) == left))).unwrap();
    let cx = game.cx_mut();
    let shared = texture(cx, &half(true));
    let sprite = place_frame(cx, &shared, 10, 10);
    sprite.set_outline(cx, Outline::new(2.0, Color::GREEN).with_pixel_art(PixelArt::Square));
    sprite.set_hit_area(cx, HitArea::Pixels);
    sprite.on_tap(cx, |taps: &mut usize, _, _| *taps += 1);
    let mut memory = Vec::new();
    for (round, left) in [true, false, true, false].into_iter().enumerate() {
        if round > 0 {
            shared.set_pixels(half(left).bytes()).unwrap();
        }
        let x = if left { 10 } else { 14 };
        let outline = black().paste(&Picture::filled(8, 8, Color::GREEN), x - 2, 8);
        outline.paste(&Picture::filled(4, 4, Color::RED), x, 10).assert_is(&game.capture().unwrap());
        game.draw().unwrap();
        let cache = game.cx().outline_cache();
        assert_eq!((cache.built, cache.fields), (round as u64 + 1, 1));
        memory.push(game.cx().texture_memory());

        *game.state_mut::<usize>() = 0;
        game.tap([11.0, 12.0]);
        game.step(0.0).unwrap();
        assert_eq!(*game.state::<usize>(), usize::from(left));
    }
    assert_eq!(memory[1], memory[3]);
}

#[test]
fn an_update_reaches_a_covered_scene() {
    let (mut game, after) = (empty_game(), noise(8, 8, 2));
    let shared = texture(game.cx(), &noise(8, 8, 1));
    place_frame(game.cx_mut(), &shared, 3, 3);
    game.draw().unwrap();
    game.cx_mut().push_scene(|_| Ok(()));
    game.step(0.0).unwrap();
    shared.set_pixels(after.bytes()).unwrap();
    game.draw().unwrap();
    game.cx_mut().pop_scene();
    game.step(0.0).unwrap();
    black().paste(&Picture::of(&after), 3, 3).assert_is(&game.capture().unwrap());
}

#[test]
fn an_updated_texture_still_follows_its_file_to_a_new_size() {
    let (folder, mut game, saved) = (Folder::new(), empty_game(), noise(16, 8, 3));
    noise(8, 8, 1).save_png(folder.path("a.png")).unwrap();
    let cx = game.cx_mut();
    cx.set_hot_reload(true);
    let shared = Texture::load(cx, folder.path("a.png")).unwrap();
    place_frame(cx, SpriteFrame::new(&shared, [2.0, 0.0, 4.0, 8.0]).unwrap(), 0, 0);
    shared.set_pixels(noise(8, 8, 2).bytes()).unwrap();
    game.draw().unwrap();
    saved.save_png(folder.path("a.png")).unwrap();
    (0..2).for_each(|_| game.step(0.0).unwrap());
    black().paste(&Picture::of(&saved).crop(2, 0, 4, 8), 0, 0).assert_is(&game.capture().unwrap());
}

#[test]
fn a_bad_update_is_an_error_and_changes_nothing() {
    let (mut game, art) = (empty_game(), noise(8, 8, 1));
    let shared = texture(game.cx(), &art);
    place_frame(game.cx_mut(), &shared, 0, 0);
    for (result, words) in [
        (shared.set_pixels(&[0; 255]), "need 256 bytes, not 255"),
        (shared.set_pixels_in([7, 0], [2, 1], &[0; 8]), "outside its 8×8 px"),
        (shared.set_pixels_in([u32::MAX; 2], [u32::MAX; 2], &[]), "outside"),
        (RenderTexture::new(game.cx()).set_pixels(&[]), "render texture"),
    ] {
        assert_mentions(&result.unwrap_err(), &["cannot set the pixels", words]);
    }
    shared.set_pixels_in([8, 3], [0, 5], &[]).unwrap();
    black().paste(&Picture::of(&art), 0, 0).assert_is(&game.capture().unwrap());
}

fn camera_into(cx: &mut Ctx, target: &RenderTexture) -> Camera {
    let camera = Camera::new(cx);
    camera.set_target(cx, target);
    camera
}

#[test]
fn a_callback_reads_the_last_frame_of_a_render_texture_and_an_overlay_the_current_one() {
    let art = noise(8, 8, 1);
    let mut game = Headless::new(config(), |_| Ok(Vec::<Image>::new())).unwrap();
    let cx = game.cx_mut();
    let (target, sprite) = (RenderTexture::new(cx), place(cx, &art, 2, 3));
    let camera = camera_into(cx, &target);
    let [in_update, in_overlay] = [target.clone(), target.clone()];
    cx.on_update(move |read: &mut Vec<Image>, cx| in_update.read(cx).map(|image| read.push(image)));
    cx.on_overlay(move |read: &mut Vec<Image>, cx, _| in_overlay.read(cx).map(|image| read.push(image)));
    for (x, is_drawing) in [(2.0, true), (20.0, true), (30.0, false)] {
        sprite.set_x(game.cx_mut(), x);
        camera.set_visible(game.cx_mut(), is_drawing);
        game.step(0.0).unwrap();
        game.draw().unwrap();
    }
    let nothing = transparent(WIDTH, HEIGHT);
    let [first, second] = [2, 20].map(|x| nothing.paste(&Picture::of(&art), x, 3));
    let read = game.state::<Vec<Image>>();
    assert_eq!(read.len(), 6);
    for (expected, image) in [&nothing, &first, &first, &second, &second, &nothing].iter().zip(read) {
        expected.assert_is(image);
    }
    transparent(5, 7).assert_is(&RenderTexture::with_size(game.cx(), [5, 7]).unwrap().read(game.cx()).unwrap());
}

#[test]
fn a_persistent_render_texture_gathers_frames_until_it_is_cleared() {
    let (mut game, brush) = (empty_game(), noise(8, 8, 1));
    let cx = game.cx_mut();
    let (painting, layer) = (RenderTexture::new(cx).persistent(), cx.layer("brush").unwrap());
    let (camera, sprite) = (camera_into(cx, &painting), place(cx, &brush, 0, 0));
    sprite.set_layer(cx, layer);
    camera.set_visibility(cx, layer);
    camera.set_priority(cx, -1);
    cx.camera().set_visibility(cx, Layer::DEFAULT);
    place_frame(cx, &painting, 0, 0);

    let mut expected = transparent(WIDTH, HEIGHT);
    for x in [0, 5, 20, 25] {
        if x == 20 {
            painting.clear();
            expected = transparent(WIDTH, HEIGHT);
            expected.assert_is(&painting.read(game.cx()).unwrap());
        }
        sprite.set_x(game.cx_mut(), x as f32);
        expected = expected.paste(&Picture::of(&brush), x, 0);
        black().paste(&expected, 0, 0).assert_is(&game.capture().unwrap());
    }
    camera.remove(game.cx_mut());
    for _ in 0..3 {
        game.step(0.0).unwrap();
        black().paste(&expected, 0, 0).assert_is(&game.capture().unwrap());
    }
    painting.clear();
    black().assert_is(&game.capture().unwrap());
}

#[test]
fn two_render_textures_feed_each_other_a_fading_trail() {
    let (mut game, art) = (empty_game(), solid(4, 4, Color::RED));
    let cx = game.cx_mut();
    let (current, previous) = (RenderTexture::new(cx), RenderTexture::new(cx).persistent());
    place_frame(cx, &previous, 0, 0).set_opacity(cx, 0.5);
    let comet = place(cx, &art, 0, 0);
    camera_into(cx, &current).set_visibility(cx, Layer::DEFAULT);
    let (copier, layer) = (camera_into(cx, &previous), cx.layer("copy").unwrap());
    copier.set_visibility(cx, layer);
    copier.set_clear_color(cx, Color::TRANSPARENT);
    place_frame(cx, &current, 0, 0).set_layer(cx, layer);
    let mut expected = transparent(WIDTH, HEIGHT);
    for x in [0, 3, 6, 9] {
        comet.set_x(game.cx_mut(), x as f32);
        game.draw().unwrap();
        expected = expected.map(|pixel| pixel / 2.0).paste(&Picture::of(&art), x, 0);
        expected.assert_is(&previous.read(game.cx()).unwrap());
    }
}

/// Draws `art` once, at the lower left of `target`.
fn draw_once(game: &mut Headless, target: &RenderTexture, art: &Image) {
    place(game.cx_mut(), art, 0, 0);
    let camera = camera_into(game.cx_mut(), target);
    game.draw().unwrap();
    camera.remove(game.cx_mut());
}

#[test]
fn a_persistent_picture_keeps_its_units_through_a_resize() {
    let art = noise(WIDTH as u32, HEIGHT as u32, 1);
    let mut game = empty_game();
    let painting = RenderTexture::new(game.cx()).persistent();
    draw_once(&mut game, &painting, &art);
    game.resize(60, 20).unwrap();
    game.draw().unwrap();
    transparent(60, 20).paste(&Picture::of(&art), 0, 0).assert_is(&painting.read(game.cx()).unwrap());

    let original = Picture::of(&art);
    let doubled =
        Picture::from_fn(2 * WIDTH, 2 * HEIGHT, |x, y| original.sample((IVec2::new(x, y).as_vec2() + 0.5) / 2.0));
    let scaled = config().with_design_resolution(WIDTH as u32, HEIGHT as u32, ResolutionPolicy::ShowAll);
    for follows_screen in [true, false] {
        let mut game = Headless::new(scaled.clone(), |_| Ok(())).unwrap();
        let painting = RenderTexture::new(game.cx()).persistent();
        draw_once(&mut game, &painting, &art);
        let [width, height] = [2 * WIDTH as u32, 2 * HEIGHT as u32];
        if follows_screen { game.resize(width, height) } else { painting.resize([width, height]) }.unwrap();
        doubled.assert_is(&painting.read(game.cx()).unwrap());
    }
}

#[test]
fn a_persistent_picture_does_not_drift_while_the_window_is_dragged_larger() {
    let fixed_height = config().with_design_resolution(36, 24, ResolutionPolicy::FixedHeight);
    for config in [config().with_pixel_ratio(1.25), fixed_height.clone()] {
        let mut game = Headless::new(config, |_| Ok(())).unwrap();
        let painting = RenderTexture::new(game.cx()).persistent();
        draw_once(&mut game, &painting, &noise(30, 20, 1));
        let before = Picture::of(&painting.read(game.cx()).unwrap());
        for width in WIDTH as u32..2 * WIDTH as u32 {
            game.resize(width, HEIGHT as u32).unwrap();
            let after = painting.read(game.cx()).unwrap();
            transparent(after.size().x as i32, before.height).paste(&before, 0, 0).assert_is(&after);
        }
    }

    // Each of these sizes rescales the picture. Filtering blurs its edge, but must not move it.
    let mut game = Headless::new(fixed_height, |_| Ok(())).unwrap();
    let painting = RenderTexture::new(game.cx()).persistent();
    draw_once(&mut game, &painting, &solid(24, 24, Color::RED));
    for height in HEIGHT as u32..3 * HEIGHT as u32 {
        game.resize(3 * WIDTH as u32, height).unwrap();
        let picture = Picture::of(&painting.read(game.cx()).unwrap());
        let square_width: f32 = (0..picture.width).map(|x| picture.at(x, 5).w).sum();
        assert!((square_width - height as f32).abs() < 1.0, "the square is {square_width} by {height}");
    }
}

#[test]
fn a_screenshot_is_the_last_frame_with_its_bars_and_can_be_saved() {
    let (folder, art) = (Folder::new(), noise(8, 8, 1));
    let path = folder.path("shots/first.png");
    let config = config().with_design_resolution(32, 32, ResolutionPolicy::ShowAll);
    let mut game = Headless::new(config, |cx| {
        cx.camera().set_clear_color(cx, Color::BLUE);
        let (sprite, path) = (place(cx, &art, 2, 3), path.clone());
        cx.on_update(move |_: &mut (), cx| {
            sprite.set_x(cx, 20.0);
            cx.screenshot()?.save_png(&path)
        });
        Ok(())
    })
    .unwrap();
    game.draw().unwrap();
    game.step(0.0).unwrap();
    let screen = Picture::filled(32, 32, Color::BLUE).paste(&Picture::of(&art), 2, 3);
    black().paste(&screen, 8, 0).assert_is(&Image::open(path).unwrap());
    transparent(WIDTH, HEIGHT).assert_is(&empty_game().cx().screenshot().unwrap());
}
