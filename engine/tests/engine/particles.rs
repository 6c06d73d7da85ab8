//! Tests of particle emitters, their files and their pictures.

use crate::picture::{Picture, premultiplied};
use crate::support::*;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use husk2d::glam::{Vec2, Vec4};
use husk2d::{
    Blend, BlendFactor, Color, Config, Ctx, Emitter, EmitterMode, ErrorKind, Headless, Image, Node, Particles,
    PositionType, Result, SceneFile, SpriteFrame,
};
use image::{ExtendedColorType, ImageEncoder};
use proptest::prelude::*;
use std::io::Read;

const DT: f32 = 1.0 / 60.0;
const NONE: Color = Color::TRANSPARENT;

/// One white particle of 8×8 that stays at (20, 12).
const STILL: &str = "maxParticles=1 duration=-1 particleLifespan=100 emissionRate=1000 startParticleSize=8 \
    finishParticleSize=-1 sourcePositionx=20 sourcePositiony=12 startColorRed=1 startColorGreen=1 startColorBlue=1 \
    startColorAlpha=1 finishColorRed=1 finishColorGreen=1 finishColorBlue=1 finishColorAlpha=1";

/// Builds a `.plist` from `key=value` words. If a key is repeated, its last value wins.
fn plist(keys: &str) -> String {
    let entry = |(key, value): (&str, &str)| {
        let tag = if key.starts_with("texture") || key == "configName" { "string" } else { "real" };
        format!("<key>{key}</key><{tag}>{value}</{tag}>\n")
    };
    let entries: String = keys.split(' ').filter_map(|word| word.split_once('=')).map(entry).collect();
    format!("<plist version=\"1.0\"><dict>{entries}</dict></plist>")
}

fn load(cx: &Ctx, folder: &Folder, keys: &str) -> Result<Emitter> {
    Emitter::load(cx, folder.save("fx.plist", plist(keys)))
}

fn base64(mut bytes: impl Read) -> String {
    let mut all = Vec::new();
    bytes.read_to_end(&mut all).unwrap();
    STANDARD.encode(all)
}

fn gzipped(file: &[u8]) -> String {
    base64(GzEncoder::new(file, Compression::fast()))
}

fn png(bytes: &[u8], width: u32, height: u32, kind: ExtendedColorType) -> Vec<u8> {
    let mut file = Vec::new();
    image::codecs::png::PngEncoder::new(&mut file).write_image(bytes, width, height, kind).unwrap();
    file
}

/// A big-endian TIFF of one texel. `alpha` is 1 for premultiplied and 2 for straight.
fn tiff(texel: [u8; 4], alpha: u16) -> Vec<u8> {
    let tags = [(256, 1), (257, 1), (258, 8), (259, 1), (262, 2), (273, 8), (277, 4), (278, 1), (279, 4), (338, alpha)];
    let directory = [10].into_iter().chain(tags.into_iter().flat_map(|(tag, value)| [tag, 3, 0, 1, value, 0]));
    [*b"MM\0*", [0, 0, 0, 12], texel]
        .concat()
        .into_iter()
        .chain(directory.chain([0, 0]).flat_map(u16::to_be_bytes))
        .collect()
}

fn start(make: impl FnOnce(&mut Ctx) -> Emitter) -> (Headless, Particles) {
    let mut game = Headless::new(Config::new("", 96, 96), |_| Ok(())).unwrap();
    let emitter = make(game.cx_mut());
    let particles = Particles::new(game.cx_mut(), &emitter);
    (game, particles)
}

fn run(game: &mut Headless, steps: usize) {
    (0..steps).for_each(|_| game.step(DT).unwrap());
}

/// A white dot in the middle, which is only emitted by a burst.
fn dot() -> Emitter {
    let still = Emitter::new().with_emission_rate(0.0).with_speed(0.0, 0.0).with_lifespan(2.0, 0.0);
    still.with_end_color(Color::WHITE, NONE).with_source_position([48.0, 48.0])
}

#[track_caller]
fn assert_centred_at(game: &mut Headless, wanted: impl Into<Vec2>) {
    let (picture, wanted) = (Picture::of(&game.capture().unwrap()), wanted.into());
    let pixels =
        (0..96 * 96).map(|i| (Vec2::new((i % 96) as f32, (i / 96) as f32) + 0.5, picture.at(i % 96, i / 96).x));
    let (sum, weight) = pixels.fold((Vec2::ZERO, 0.0), |(sum, weight), (at, red)| (sum + at * red, weight + red));
    assert!((sum / weight).abs_diff_eq(wanted, 0.1), "it is at {}, not {wanted}", sum / weight);
}

#[test]
fn every_key_of_a_file_is_a_setting_of_code() {
    let keys = "maxParticles=7.0 duration=2 particleLifespan=3 particleLifespanVariance=4 sourcePositionx=5 \
        sourcePositiony=6 sourcePositionVariancex=7 sourcePositionVariancey=8 angle=9 angleVariance=10 \
        startParticleSize=11 startParticleSizeVariance=12 finishParticleSize=13 finishParticleSizeVariance=14 \
        rotationStart=15 rotationStartVariance=16 rotationEnd=17 rotationEndVariance=18 startColorRed=1 \
        startColorVarianceGreen=1 finishColorBlue=1 finishColorVarianceAlpha=1 emitterType=1 yCoordFlipped=-1 \
        gravityx=19 gravityy=20 speed=21 speedVariance= radialAcceleration=23 radialAccelVariance=24 \
        tangentialAcceleration=25 tangentialAccelVariance=26 rotationIsDir=1 maxRadius=27.5 maxRadiusVariance=28 \
        minRadius=29 minRadiusVariance=30 rotatePerSecond=31 rotatePerSecondVariance=32 blendFuncSource=770 \
        blendFuncDestination=1 positionType=2 emissionRate=33";
    let (game, folder) = (empty_game(), Folder::new());
    let loaded = load(game.cx(), &folder, keys).unwrap();
    let built = Emitter::new()
        .with_frame(loaded.frame())
        .with_max_particles(7)
        .with_duration(2.0)
        .with_lifespan(3.0, 4.0)
        .with_source_position([5.0, 6.0])
        .with_position_variance([7.0, 8.0])
        .with_angle(9.0, 10.0)
        .with_start_size(11.0, 12.0)
        .with_end_size(13.0, 14.0)
        .with_start_spin(15.0, 16.0)
        .with_end_spin(17.0, 18.0)
        .with_start_color(Color::RED.with_alpha(0.0), Color::GREEN.with_alpha(0.0))
        .with_end_color(Color::BLUE.with_alpha(0.0), Color::BLACK)
        .with_mode(EmitterMode::Radius)
        .with_flipped_y(true)
        .with_gravity([19.0, 20.0])
        .with_speed(21.0, 0.0)
        .with_radial_acceleration(23.0, 24.0)
        .with_tangential_acceleration(25.0, 26.0)
        .with_rotation_is_direction(true)
        .with_start_radius(27.5, 28.0)
        .with_end_radius(29.0, 30.0)
        .with_rotate_per_second(31.0, 32.0)
        .with_blend(Blend::Factors(BlendFactor::SourceAlpha, BlendFactor::One))
        .with_position_type(PositionType::Grouped)
        .with_emission_rate(33.0);
    assert_eq!(loaded, built);
    assert_eq!(
        (built.end_size(), built.end_size_variance(), built.end_color_variance()),
        (Some(13.0), 14.0, Color::BLACK)
    );

    let more = format!("{keys} duration=-1 finishParticleSize=-1 minRadius=-1 configName=a");
    let unset = load(game.cx(), &folder, &more).unwrap();
    assert_eq!(
        (unset.duration(), unset.end_size(), unset.end_radius(), unset.start_radius()),
        (None, None, None, 27.0)
    );
}

#[test]
fn gravity_mode_moves_as_cocos_does() {
    for flip in [1.0, -1.0] {
        let thrown = dot().with_angle(30.0, 0.0).with_speed(20.0, 0.0).with_gravity([4.0, -30.0]);
        let pulled = thrown.with_radial_acceleration(12.0, 0.0).with_tangential_acceleration(25.0, 0.0);
        let (mut game, particles) = start(|_| pulled.with_flipped_y(flip < 0.0));
        particles.burst(game.cx_mut(), 1);
        run(&mut game, 60);
        let (mut place, mut velocity) = (Vec2::ZERO, Vec2::new(0.75f32.sqrt(), 0.5) * 20.0);
        for _ in 0..60 {
            let out = place.normalize_or_zero();
            velocity += Vec2::new(12.0 * out.x - 25.0 * out.y + 4.0, 12.0 * out.y + 25.0 * out.x - 30.0) * DT;
            place += velocity * DT * flip;
        }
        assert_centred_at(&mut game, place + 48.0);
    }
}

#[test]
fn radius_mode_starts_opposite_its_angle_and_spirals_to_the_end_radius() {
    for flip in [1.0, -1.0] {
        let circling = dot().with_mode(EmitterMode::Radius).with_angle(0.0, 0.0).with_rotate_per_second(90.0, 0.0);
        let spiral = circling.with_start_radius(30.0, 0.0).with_end_radius(10.0, 0.0);
        let (mut game, particles) = start(|_| spiral.with_flipped_y(flip < 0.0));
        particles.burst(game.cx_mut(), 1);
        assert_centred_at(&mut game, [18.0, 48.0]);
        run(&mut game, 60);
        assert_centred_at(&mut game, [48.0, 48.0 - 20.0 * flip]);
    }
}

#[test]
fn size_spin_and_colour_change_evenly_over_a_life() {
    let art = noise(12, 12, 1);
    let (mut game, particles) = start(|cx| {
        let frame = SpriteFrame::new(&texture(cx, &art), [2.0, 1.0, 8.0, 8.0]).unwrap();
        let growing = dot().with_frame(frame).with_start_size(4.0, 0.0).with_end_size(12.0, 0.0);
        growing.with_end_spin(180.0, 0.0).with_end_color(Color::RED.with_alpha(0.0), NONE)
    });
    particles.burst(game.cx_mut(), 1);
    run(&mut game, 60);
    let halfway = Picture::of(&art).crop(2, 3, 8, 8).turned_clockwise().map(|it| it * Vec4::new(0.5, 0.25, 0.25, 0.5));
    Picture::filled(96, 96, Color::BLACK).paste(&halfway, 44, 44).assert_is(&game.capture().unwrap());
}

#[test]
fn the_position_type_says_whose_moves_a_particle_follows() {
    for (kind, wanted) in [
        (PositionType::Free, [48.0, 48.0]),
        (PositionType::Relative, [48.0, 28.0]),
        (PositionType::Grouped, [58.0, 28.0]),
    ] {
        let (mut game, particles) = start(|_| dot().with_position_type(kind));
        let (parent, cx) = (Node::new(game.cx_mut()), game.cx_mut());
        parent.add_child(cx, particles);
        particles.set_rotation(cx, 70.0);
        particles.burst(cx, 1);
        particles.set_x(cx, 58.0);
        parent.set_y(cx, -20.0);
        run(&mut game, 1);
        assert_centred_at(&mut game, wanted);
        let regrouped = particles.emitter(game.cx()).with_position_type(PositionType::Grouped);
        particles.set_emitter(game.cx_mut(), &regrouped);
        assert_centred_at(&mut game, wanted);
    }
}

#[test]
fn live_particles_keep_the_place_and_the_shape_that_they_were_born_with() {
    let changes: [fn(&mut Ctx, Node); 4] = [
        |cx, node| node.set_rotation(cx, 90.0),
        |cx, node| node.set_scale(cx, [-1.0, 1.0]),
        |cx, node| node.set_scale(cx, [3.0, 0.01]),
        |cx, node| node.set_skew(cx, [30.0, 0.0]),
    ];
    let picture = |kind, change: &dyn Fn(&mut Ctx, Node, Node)| {
        let thrown = dot().with_angle(0.0, 0.0).with_speed(10.0, 0.0).with_gravity([0.0, -4.0]);
        let (mut game, particles) = start(|_| thrown.with_position_type(kind));
        let parent = Node::new(game.cx_mut());
        parent.add_child(game.cx_mut(), particles);
        particles.set_rotation(game.cx_mut(), -90.0);
        particles.set_scale(game.cx_mut(), 2.0);
        particles.burst(game.cx_mut(), 1);
        run(&mut game, 30);
        change(game.cx_mut(), *particles, parent);
        run(&mut game, 30);
        assert_centred_at(&mut game, [48.0 + 4.0 * 61.0 / 60.0, 68.0]);
        game.capture().unwrap()
    };
    let undisturbed = Picture::of(&picture(PositionType::Free, &|_, _, _| {}));
    for change in changes {
        undisturbed.assert_is(&picture(PositionType::Free, &|cx, emitter, _| change(cx, emitter)));
        undisturbed.assert_is(&picture(PositionType::Free, &|cx, _, parent| change(cx, parent)));
        undisturbed.assert_is(&picture(PositionType::Relative, &|cx, emitter, _| change(cx, emitter)));
    }
    for halfway_through_a_flip in [0.0, 1e-7] {
        undisturbed.assert_is(&picture(PositionType::Free, &|cx, emitter, parent| {
            emitter.set_rotation(cx, 30.0);
            parent.set_scale(cx, [halfway_through_a_flip, 1.0]);
        }));
    }
}

#[test]
fn grouped_particles_turn_with_their_node_and_relative_ones_with_its_parent() {
    for (kind, turns_parent) in [(PositionType::Grouped, false), (PositionType::Relative, true)] {
        let thrown = dot().with_source_position([0.0, 0.0]).with_angle(0.0, 0.0).with_speed(20.0, 0.0);
        let (mut game, particles) = start(|_| thrown.with_position_type(kind));
        let parent = Node::new(game.cx_mut());
        parent.set_position(game.cx_mut(), [48.0, 48.0]);
        parent.add_child(game.cx_mut(), particles);
        particles.burst(game.cx_mut(), 1);
        run(&mut game, 60);
        if turns_parent { parent } else { *particles }.set_rotation(game.cx_mut(), 90.0);
        assert_centred_at(&mut game, [48.0, 28.0]);
    }
}

#[test]
fn a_duration_of_hours_ends_on_time() {
    let (mut game, particles) = start(|_| dot().with_duration(28_800.0));
    particles.fast_forward(game.cx_mut(), 28_790.0);
    run(&mut game, 595);
    assert!(particles.is_active(game.cx()));
    run(&mut game, 10);
    assert!(!particles.is_active(game.cx()));
}

#[test]
fn a_bad_value_that_cocos_tolerates_reads_as_it_does_there() {
    let (game, folder) = (empty_game(), Folder::new());
    let read = |keys: &str| load(game.cx(), &folder, keys).unwrap_or_else(|error| panic!("{keys}: {error}"));
    for (bad, good) in [
        ("speed=1,5", "speed=1"),
        ("angle=-2.5e1f", "angle=-25"),
        ("maxRadius=nan minRadius=inf gravityx=1e39 speed=(null)", ""),
        ("emitterType=1.5", "emitterType=1"),
        ("positionType=7 emissionRate=lots", "emissionRate=0"),
        ("blendFuncSource=55 blendFuncDestination=-1", ""),
        ("rotationIsDir=maybe", ""),
    ] {
        let found = read(&format!("{STILL} {bad}"));
        assert_eq!(found, read(&format!("{STILL} {good}")).with_frame(found.frame()), "{bad}");
    }
    assert_eq!(read("particleLifespan=1").max_particles(), 0);
}

#[test]
fn it_emits_at_its_rate_for_its_duration_and_then_removes_itself() {
    let (mut game, particles) =
        start(|_| Emitter::new().with_max_particles(50).with_lifespan(2.0, 0.0).with_duration(1.0));
    particles.set_auto_removed(game.cx_mut(), true);
    run(&mut game, 1);
    assert_eq!(particles.count(game.cx()), 0);
    run(&mut game, 29);
    assert_eq!((particles.count(game.cx()), particles.is_active(game.cx())), (12, true));
    run(&mut game, 60);
    assert_eq!((particles.count(game.cx()), particles.is_active(game.cx())), (25, false));
    run(&mut game, 85);
    assert!(particles.exists(game.cx()));
    run(&mut game, 10);
    assert!(!particles.exists(game.cx()));
}

#[test]
fn stop_start_reset_and_burst_do_as_they_say() {
    let (mut game, particles) = start(|_| Emitter::new().with_max_particles(40).with_emission_rate(21.0));
    let cx = game.cx_mut();
    particles.stop(cx);
    assert!(particles.is_finished(cx));
    particles.burst(cx, 5);
    particles.fast_forward(cx, 0.25);
    assert_eq!(particles.count(cx), 5);
    particles.start(cx);
    particles.fast_forward(cx, 0.5);
    assert_eq!(particles.count(cx), 15);
    particles.burst(cx, usize::MAX);
    assert_eq!(particles.count(cx), 40);
    particles.stop(cx);
    particles.reset(cx);
    assert_eq!((particles.count(cx), particles.is_active(cx)), (0, true));
}

#[test]
fn a_seed_fixes_the_picture_and_nodes_have_their_own() {
    let picture = |seed: Option<u64>, others: usize, dt: f32| {
        let (mut game, mut particles) = start(|_| Emitter::new().with_source_position([48.0, 0.0]));
        for _ in 0..others {
            particles.set_visible(game.cx_mut(), false);
            let emitter = particles.emitter(game.cx());
            particles = Particles::new(game.cx_mut(), &emitter);
        }
        seed.inspect(|seed| particles.set_seed(game.cx_mut(), *seed));
        (0..(0.25 / dt).round() as usize).for_each(|_| game.step(dt).unwrap());
        let picture = game.capture().unwrap();
        assert_eq!(game.cx().stats().draw_calls, 1);
        picture
    };
    assert_eq!(picture(None, 0, DT), picture(None, 0, DT));
    assert_ne!(picture(None, 0, DT), picture(None, 1, DT));
    assert_eq!(picture(Some(7), 0, DT), picture(Some(7), 1, DT));
    assert_ne!(picture(Some(7), 0, DT), picture(Some(8), 0, DT));
    Picture::of(&picture(Some(7), 0, DT)).assert_is(&picture(Some(7), 0, 0.25));
}

const GROUND: Color = Color::new(0.2, 0.3, 0.4, 1.0);

/// Draws the one particle of `STILL`, with `keys` added, over `GROUND`.
fn shown(folder: &Folder, keys: &str, opacity: f32) -> Image {
    draw(|cx| {
        cx.camera().set_clear_color(cx, GROUND);
        let particles = Particles::new(cx, &load(cx, folder, &format!("{STILL} {keys}"))?);
        particles.set_opacity(cx, opacity);
        particles.fast_forward(cx, DT);
        Ok(())
    })
}

fn ground() -> Picture {
    Picture::filled(WIDTH, HEIGHT, GROUND)
}

#[test]
fn blend_functions_look_as_they_do_in_cocos() {
    type Formula = fn(Vec4, Vec4) -> Vec4;
    let (folder, art, color) = (Folder::new(), noise(8, 8, 1), Vec4::new(1.0, 0.5, 1.0, 0.6));
    art.save_png(folder.path("art.png")).unwrap();
    let pairs: [(u16, u16, f32, Formula); 7] = [
        (770, 1, 1.0, |top, under| top * top.w + under),
        (770, 1, 0.5, |top, under| top * top.w * 0.5 + under),
        (770, 771, 1.0, |top, under| top * top.w + under * (1.0 - top.w)),
        (1, 1, 1.0, |top, under| top + under),
        (1, 771, 1.0, |top, under| top * 0.6 + under * (1.0 - top.w)),
        (2, 4, 1.0, |top, under| top * 0.6 + under * (1.0 - top.w)),
        (775, 1, 1.0, |top, under| top * (1.0 - under) + under),
    ];
    for (source, destination, opacity, formula) in pairs {
        let keys = format!(
            "textureFileName=art.png blendFuncSource={source} blendFuncDestination={destination} \
            startColorGreen=0.5 finishColorGreen=0.5 startColorAlpha=0.6 finishColorAlpha=0.6"
        );
        let blend = |texel: Vec4, under| formula(texel * color, under).with_w(1.0);
        ground().combine(&Picture::of(&art), 16, 8, blend).assert_is(&shown(&folder, &keys, opacity));
    }
}

#[test]
fn the_texture_is_the_named_file_and_else_the_embedded_picture() {
    let (folder, straight) = (Folder::new(), [200, 100, 50, 102]);
    let as_png = png(&straight, 1, 1, ExtendedColorType::Rgba8);
    let assert_shows = |keys: &str, texel| {
        ground().paste(&Picture::filled(8, 8, Color::from_bytes(texel)), 16, 8).assert_is(&shown(&folder, keys, 1.0));
    };
    for data in [
        gzipped(&as_png).replace('A', "A\n"),
        base64(ZlibEncoder::new(&as_png[..], Compression::fast())),
        base64(&as_png[..]),
        gzipped(&tiff(straight, 2)),
        gzipped(&tiff([80, 40, 20, 102], 1)),
    ] {
        assert_shows(&format!("textureFileName=gone.png textureImageData={data}"), straight);
    }
    solid(1, 1, Color::GREEN).save_png(folder.path("art.png")).unwrap();
    assert_shows(&format!("textureFileName=C:\\fx\\art.png textureImageData={}", gzipped(&as_png)), [0, 255, 0, 255]);

    // Cocos leaves a grey PNG straight, so its alpha is applied only once.
    let gray = gzipped(&png(&[200, 102], 1, 1, ExtendedColorType::La8));
    assert_shows(&format!("blendFuncSource=770 textureImageData={gray}"), [200, 200, 200, 102]);
    let dot = Picture::of(&shown(&folder, "", 1.0));
    assert!(dot.at(20, 12).x > 0.9 && dot.at(16, 8).abs_diff_eq(premultiplied(GROUND), 0.01));
}

#[test]
fn a_scene_files_position_wins_over_the_source_position() {
    let folder = Folder::new();
    folder.save("fx.plist", plist(STILL));
    let build = |keys: &str| {
        let text = format!(r#"{{"size": [96, 96], "nodes": [{{"type": "particles", "file": "fx.plist", {keys}}}]}}"#);
        let file = SceneFile::open(folder.save("scene.json", text))?;
        Headless::new(file.config(), |cx| file.build(cx))
    };
    for (keys, wanted) in [(r#""seed": 4000000000"#, [20.0, 12.0]), (r#""position": [60, 70]"#, [60.0, 70.0])] {
        let mut game = build(keys).unwrap();
        run(&mut game, 1);
        assert_centred_at(&mut game, wanted);
    }
    assert_mentions(&build(r#""seed": 0.5"#).map(drop).unwrap_err(), &["nodes[0].seed", "whole number"]);
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    let (game, folder) = (empty_game(), Folder::new());
    let embedding = |data: String| format!("{STILL} textureImageData={data}");
    let cases = [
        ("speed=1".to_owned(), ErrorKind::Format, "no `maxParticles`"),
        ("maxParticles=1e9".to_owned(), ErrorKind::Limit, "100000"),
        ("maxParticles=-1".to_owned(), ErrorKind::Format, "negative"),
        (format!("{STILL} emitterType=2"), ErrorKind::Format, "`emitterType` is 2"),
        (format!("{STILL} textureFileName=gone.png"), ErrorKind::File, "gone.png"),
        (embedding("!!".to_owned()), ErrorKind::Format, "base64"),
        (embedding(gzipped(b"words")), ErrorKind::Image, "not a PNG"),
        (embedding(gzipped(&tiff([0; 4], 1))[..40].to_owned()), ErrorKind::Format, "damaged"),
        (embedding(gzipped(&vec![0; 33 << 20])), ErrorKind::Limit, "32 MiB"),
        (embedding(gzipped(&png(&[0; 3000], 3000, 1, ExtendedColorType::L8))), ErrorKind::Limit, "2048"),
    ];
    for (keys, kind, cause) in cases {
        let error = load(game.cx(), &folder, &keys).unwrap_err();
        assert_mentions(&error, &["fx.plist", cause]);
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_mangled_tiff_loads_or_is_refused_by_name() {
    let (game, folder) = (empty_game(), Folder::new());
    let bytes = prop_oneof![0..12u8, any::<u8>()];
    proptest!(seeded(400), |(changes in prop::collection::vec((any::<prop::sample::Index>(), bytes), 1..4))| {
        let mut file = tiff([9; 4], 1);
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if let Err(error) = load(game.cx(), &folder, &format!("{STILL} textureImageData={}", base64(&file[..]))) {
            assert_mentions(&error, &["fx.plist", "textureImageData"]);
        }
    });
}

#[test]
fn extreme_settings_and_steps_neither_panic_nor_hang() {
    let game = std::cell::RefCell::new(empty_game());
    let wild = prop::sample::select(vec![0.0, -1.0, 0.5, 1e-40, 1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN]);
    proptest!(seeded(100), |(n in prop::array::uniform9(wild), circles: bool)| {
        let emitter = Emitter::new()
            .with_max_particles(20)
            .with_mode(if circles { EmitterMode::Radius } else { EmitterMode::Gravity })
            .with_lifespan(n[0], n[1])
            .with_emission_rate(circles.then_some(n[2]))
            .with_duration(n[3])
            .with_speed(n[4], 1.0)
            .with_end_radius(n[4], n[5])
            .with_end_size(n[6], 0.0)
            .with_start_color(Color::new(n[7], 1.0, 1.0, n[5]), NONE);
        let mut game = game.borrow_mut();
        let particles = Particles::new(game.cx_mut(), &emitter);
        particles.fast_forward(game.cx_mut(), n[8]);
        particles.burst(game.cx_mut(), 3);
        game.step(DT).unwrap();
        game.draw().unwrap();
        prop_assert!(particles.count(game.cx()) <= 20);
        particles.remove(game.cx_mut());
    });
    assert_eq!(Emitter::new().with_max_particles(usize::MAX).max_particles(), 100_000);
}

#[test]
fn a_lifespan_of_zero_fills_the_system_and_a_long_step_ends_in_the_steady_state() {
    let (mut game, particles) = start(|_| Emitter::new().with_max_particles(1000).with_lifespan(0.0, 10.0));
    run(&mut game, 1);
    assert!((450..550).contains(&particles.count(game.cx())), "half are given no time to live");
    particles.set_emitter(game.cx_mut(), &Emitter::new().with_emission_rate(60.0));
    particles.fast_forward(game.cx_mut(), 1e9);
    assert!((58..=61).contains(&particles.count(game.cx())));
}

#[test]
fn an_outline_does_not_change_how_particles_add_up() {
    let middle = |outline: Option<husk2d::Outline>| {
        let picture = draw(|cx| {
            let (art, dim) = (texture(cx, &solid(4, 4, Color::WHITE)), Color::new(0.2, 0.1, 0.0, 1.0));
            let still = Emitter::new().with_frame(art).with_blend(Blend::Add).with_start_color(dim, Color::TRANSPARENT);
            let particles = Particles::new(cx, &still.with_start_size(16.0, 0.0).with_position_variance([0.0, 0.0]));
            particles.set_position(cx, [24.0, 16.0]);
            particles.set_opacity(cx, 0.5);
            particles.set_outline(cx, outline);
            particles.burst(cx, 4);
            Ok(())
        });
        picture.pixel(24, 16).unwrap().to_bytes()
    };
    assert_eq!([middle(None), middle(Some(husk2d::Outline::new(2.0, Color::GREEN)))], [[104, 52, 0, 255]; 2]);
}
