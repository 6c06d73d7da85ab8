mod gpu_formats;
mod tga;

use crate::support::*;
use flate2::read::ZlibEncoder;
use flate2::{Compression, Crc};
use husk2d::{Color, ErrorKind, Image, Texture};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbaImage};
use proptest::prelude::*;
use std::fs;
use std::io::{Cursor, Read};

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
fn a_grey_jpeg_gives_the_same_rgba() {
    let file = encoded(&sample().to_luma8().into(), ImageFormat::Jpeg);
    assert_eq!(Image::decode(&file).unwrap().bytes(), image::load_from_memory(&file).unwrap().to_rgba8().as_raw());
}

#[test]
fn every_exif_orientation_is_applied_in_every_format() {
    fn write(mut encoder: impl ImageEncoder, exif: &[u8]) {
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        sample().to_rgb8().write_with_encoder(encoder).unwrap();
    }
    for orientation in 1..=8 {
        let big_endian = [0x4d4d, 42, 0, 8, 1, 0x112, 3, 0, 1, orientation, 0].map(u16::to_be_bytes);
        let little_endian = [0x4949, 42, 8, 0, 1, 0x112, 3, 1, 0, orientation, 0].map(u16::to_le_bytes);
        let [mut png, mut jpeg, mut webp] = [const { Vec::new() }; 3];
        write(PngEncoder::new(&mut png), big_endian.as_flattened());
        write(JpegEncoder::new(&mut jpeg), little_endian.as_flattened());
        write(WebPEncoder::new_lossless(&mut webp), big_endian.as_flattened());
        for file in [png, jpeg, webp] {
            let mut upright = image::load_from_memory(&file).unwrap();
            upright.apply_orientation(Orientation::from_exif(orientation as u8).unwrap());
            let decoded = Image::decode(&file).unwrap();
            assert_eq!((decoded.size().x, decoded.bytes()), (upright.width(), &upright.to_rgba8().as_raw()[..]));
        }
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

/// `chunks` go between the header and the pixels, which are rows that each start with a filter's number.
fn png(side: u32, depth: u8, color_type: u8, chunks: &[(&[u8], &[u8])], rows: &[u8]) -> Vec<u8> {
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[depth, color_type, 0, 0, 0]].concat();
    png_of_chunks(&[&[(&b"IHDR"[..], &*header)], chunks, &[(b"IDAT", &zlib(rows)), (b"IEND", &[])]].concat())
}

fn png_of_chunks(chunks: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for &(name, data) in chunks {
        let (named, mut sum) = ([name, data].concat(), Crc::new());
        sum.update(&named);
        file.extend([&(data.len() as u32).to_be_bytes()[..], &named, &sum.sum().to_be_bytes()].concat());
    }
    file
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

/// Changing a few bytes of `file`, or cutting it short, must give an image or a readable error.
fn assert_survives_mangling(file: &[u8]) {
    let changes = prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4);
    proptest!(seeded(200), |(changes in changes, cut: Option<prop::sample::Index>)| {
        let mut file = file.to_vec();
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        file.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        match Image::decode(&file) {
            Ok(image) => assert_eq!(image.bytes().len(), image.size().element_product() as usize * 4),
            Err(error) => for sign_of_debug in [" { ", ": \"", ": [", "(["] {
                assert!(!error.to_string().contains(sign_of_debug), "{error}");
            },
        }
    });
}

#[test]
fn a_flat_picture_loads_however_well_it_compresses() {
    let header = [&16_384_u32.to_be_bytes()[..], &4608_u32.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    let mut rows = Vec::new();
    let zeros = std::io::repeat(0).take((1 + 16_384 * 4) * 4608);
    ZlibEncoder::new(zeros, Compression::new(2)).read_to_end(&mut rows).unwrap();
    let file = png_of_chunks(&[(b"IHDR", &header), (b"IDAT", &rows), (b"IEND", &[])]);
    assert!(file.len() * 64 < 16_384 * 4608);
    assert_eq!(Image::decode(&file).unwrap().size().to_array(), [16_384, 4608]);
}

#[test]
fn an_interlaced_png_puts_each_pass_in_its_place() {
    // In a 2×2 image, the first pass has the top left, the sixth the top right, and the seventh the bottom row.
    let header = [0, 0, 0, 2, 0, 0, 0, 2, 16, 0, 0, 0, 1];
    let passes = zlib(&[0, 1, 1, 0, 2, 2, 0, 3, 3, 4, 4]);
    let image = Image::decode(&png_of_chunks(&[(b"IHDR", &header), (b"IDAT", &passes), (b"IEND", &[])])).unwrap();
    assert_eq!(image.bytes(), [1, 2, 3, 4].map(|gray| [gray, gray, gray, 255]).as_flattened());
}

#[test]
fn xcodes_cgbi_png_gives_the_colours_that_it_was_made_from() {
    let wrapped = zlib(&[0, 30, 20, 10, 255, 0, 17, 51, 85]);
    let (first, second) = wrapped[2..wrapped.len() - 4].split_at(3);
    let header = [0, 0, 0, 2, 0, 0, 0, 1, 8, 6, 0, 0, 0];
    let chunks: [(&[u8], &[u8]); 5] =
        [(b"CgBI", &[0x50, 0, 0x20, 2]), (b"IHDR", &header), (b"IDAT", first), (b"IDAT", second), (b"IEND", &[])];
    let file = png_of_chunks(&chunks);
    assert_eq!(Image::decode(&file).unwrap().bytes(), [10, 20, 30, 255, 153, 51, 0, 85]);
    assert_survives_mangling(&file);
}

#[test]
fn no_error_is_a_debug_dump() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        assert_survives_mangling(&encoded(&sample().crop_imm(0, 0, 3, 2).to_rgb8().into(), format));
    }
    assert_mentions(&Image::decode(&png(1, 8, 0, &[(b"ABCD", &[])], &[0, 0])).unwrap_err(), &["`ABCD`"]);
}

#[test]
fn a_texture_that_is_uploaded_in_several_strips_has_every_row_in_place() {
    let art = noise(WIDTH as u32, HEIGHT as u32, 1);
    // Strips of this width have 128 rows, so the art lies across a join.
    let mut bytes = vec![0; 8192 * 144 * 4];
    for (y, row) in (112..).zip(art.bytes().chunks(WIDTH as usize * 4)) {
        bytes[y * 8192 * 4..][..row.len()].copy_from_slice(row);
    }
    let picture = draw(|cx| {
        place(cx, &Image::from_rgba(8192, 144, bytes)?, 0, 0).set_filter(cx, husk2d::Filter::Nearest);
        Ok(())
    });
    black().paste(&crate::picture::Picture::of(&art), 0, 0).assert_is(&picture);
}

#[test]
fn palettes_and_greys_of_every_depth_give_their_colours() {
    let palette: [(&[u8], &[u8]); 2] = [(b"PLTE", &[0, 0, 0, 10, 20, 30]), (b"tRNS", &[255, 40])];
    for (file, rgba) in [
        (png(1, 8, 3, &palette, &[0, 1]), [10, 20, 30, 40]),
        (png(1, 1, 3, &palette[..1], &[0, 0x80]), [10, 20, 30, 255]),
        (png(1, 4, 0, &[], &[0, 0x50]), [0x55, 0x55, 0x55, 255]),
        (png(1, 8, 0, &[(b"tRNS", &[0, 7])], &[0, 7]), [7, 7, 7, 0]),
        (png(1, 16, 0, &[], &[0, 9, 9]), [9, 9, 9, 255]),
        (png(1, 16, 4, &[], &[0, 9, 9, 5, 5]), [9, 9, 9, 5]),
    ] {
        assert_eq!(Image::decode(&file).unwrap().bytes(), rgba);
    }
}

#[test]
fn a_small_file_cannot_claim_a_huge_image() {
    let blank = DynamicImage::new_rgb8(8, 8);
    let jpeg = |side: u16| {
        let mut file = encoded(&blank, ImageFormat::Jpeg);
        let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        file[frame + 5..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        file
    };
    for (file, kind, cause) in [
        (png(100_000, 8, 6, &[], &[]), ErrorKind::Limit, "16384 px a side"),
        (png(i32::MAX as u32, 8, 6, &[], &[]), ErrorKind::Limit, "16384 px a side"),
        (png(8200, 1, 0, &[], &[0; 2000]), ErrorKind::Image, "damaged"),
        (jpeg(65_535), ErrorKind::Limit, "16384 px a side"),
        (jpeg(8192), ErrorKind::Image, "no JPEG holds 8192×8192 px"),
    ] {
        let error = Image::decode(&file).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert_mentions(&error, &[cause]);
    }
}

#[test]
fn an_image_file_past_the_limit_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(husk2d::limits::IMAGE_FILE_BYTES as u64 + 1).unwrap();
    assert_mentions(&Image::open(&file).unwrap_err(), &["limit of 1024 MiB"]);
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
