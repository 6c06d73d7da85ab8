use crate::support::*;
use husk2d::{Color, ErrorKind, Image, Texture};
use image::{DynamicImage, ImageFormat, RgbaImage};
use std::fs;
use std::io::Cursor;

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn sample() -> DynamicImage {
    RgbaImage::from_raw(24, 16, noise(24, 16, 1).bytes().to_vec()).unwrap().into()
}

#[test]
fn every_depth_and_format_gives_the_same_rgba() {
    let forms: [(DynamicImage, ImageFormat); 5] = [
        (sample(), ImageFormat::Png),
        (sample().to_rgba16().into(), ImageFormat::Png),
        (sample().to_luma_alpha8().into(), ImageFormat::Png),
        (sample().to_rgb8().into(), ImageFormat::Png),
        (sample(), ImageFormat::WebP),
    ];
    for (image, format) in forms {
        assert_eq!(
            Image::decode(&encoded(&image, format)).unwrap().bytes(),
            image.to_rgba8().as_raw(),
            "{:?}",
            image.color()
        );
    }
}

#[test]
fn a_file_cut_short_is_an_error_in_every_format() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let whole = encoded(&sample().to_rgb8().into(), format);
        assert!(Image::decode(&whole).is_ok());
        for length in (0..whole.len() - 20).step_by(37) {
            assert_eq!(Image::decode(&whole[..length]).unwrap_err().kind(), ErrorKind::Image, "{format:?} at {length}");
        }
    }
}

#[test]
fn an_image_past_the_limit_is_refused() {
    let wide = encoded(&DynamicImage::new_luma8(16_385, 1), ImageFormat::Png);
    assert_mentions(&Image::decode(&wide).unwrap_err(), &["16385×1", "16384"]);
}

#[test]
fn load_finds_a_file_as_windows_would_and_shares_it() {
    let (game, folder) = (empty_game(), tempfile::tempdir().unwrap());
    noise(2, 2, 1).save_png(folder.path().join("Art/Hero.PNG")).unwrap();
    let load = |name: &str| Texture::load(game.cx(), folder.path().join(name));
    assert_eq!(load("Art/Hero.PNG").unwrap(), load("art\\hero.png").unwrap());
    assert_mentions(&load("Art/gone.png").unwrap_err(), &["gone.png", "cannot read"]);
    assert_mentions(&load("Art").unwrap_err(), &["folder"]);
}

#[test]
fn save_png_round_trips_and_leaves_no_other_file() {
    let (image, folder) = (noise(5, 3, 1), tempfile::tempdir().unwrap());
    let path = folder.path().join("out.png");
    fs::write(&path, "old").unwrap();
    image.save_png(&path).unwrap();
    assert_eq!(Image::open(&path).unwrap(), image);
    assert_mentions(
        &image.save_png(path.join("under-a-file.png")).unwrap_err(),
        &["under-a-file.png", "cannot write", "not a directory"],
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_colour_is_six_or_eight_hex_digits() {
    assert_eq!("#FFcc0080".parse::<Color>().unwrap().to_bytes(), [255, 204, 0, 128]);
    for wrong in ["", "#", "ffcc00", "#12345", "#+12345", "#ggcc00", "#ééé"] {
        assert_mentions(&wrong.parse::<Color>().unwrap_err(), &["#rrggbb"]);
    }
}

#[test]
#[should_panic(expected = "takes 0xrrggbb")]
fn hex_refuses_an_alpha() {
    Color::hex(0xffcc0080);
}
