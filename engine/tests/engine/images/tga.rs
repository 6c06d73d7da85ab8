//! TGA files, built byte by byte.

use super::*;

const TOP_FIRST: u8 = 0x20;

/// A 2×2 image with a comment. A palette has 24-bit entries, numbered from 5.
fn tga(image_type: u8, depth: u8, descriptor: u8, palette: &[u8], pixels: &[u8]) -> Vec<u8> {
    let colors = palette.len() as u8 / 3;
    let header = [2, colors.min(1), image_type, 5, 0, colors, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor];
    [&header[..], b"id", palette, pixels].concat()
}

#[test]
fn every_kind_of_pixel_gives_its_colour_raw_and_in_runs() {
    let palette = [9, 9, 9, 1, 2, 3];
    let packed = (31_u16 << 10 | 16 << 5 | 1).to_le_bytes();
    for (image_type, depth, alpha_bits, stored, rgba) in [
        (1, 8, 0, &[6][..], [3, 2, 1, 255]),
        (2, 16, 0, &packed, [255, 132, 8, 255]),
        (2, 24, 0, &[1, 2, 3], [3, 2, 1, 255]),
        (2, 32, 8, &[1, 2, 3, 4], [3, 2, 1, 4]),
        (2, 32, 8, &[1, 2, 3, 0], [3, 2, 1, 0]),
        (2, 32, 0, &[1, 2, 3, 4], [3, 2, 1, 4]),
        (2, 32, 0, &[1, 2, 3, 0], [3, 2, 1, 255]),
        (3, 8, 0, &[7], [7, 7, 7, 255]),
        (3, 16, 8, &[7, 9], [7, 7, 7, 9]),
    ] {
        // The run crosses from one row to the next.
        for (encoding, pixels) in [(0, stored.repeat(4)), (8, [&[0x82], stored, &[0], stored].concat())] {
            let file = tga(image_type + encoding, depth, alpha_bits, &palette, &pixels);
            assert_eq!(Image::decode(&file).unwrap().bytes(), rgba.repeat(4));
            assert_mentions(&Image::decode(&file[..file.len() - 1]).unwrap_err(), &["cut short"]);
        }
    }
}

#[test]
fn every_origin_gives_an_upright_image() {
    for (origin, stored) in [(TOP_FIRST, [1, 2, 3, 4]), (0, [3, 4, 1, 2]), (0x30, [2, 1, 4, 3]), (0x10, [4, 3, 2, 1])] {
        let image = Image::decode(&tga(3, 8, origin, &[], &stored)).unwrap();
        assert_eq!(image.bytes(), [1, 2, 3, 4].map(|gray| [gray, gray, gray, 255]).as_flattened());
    }
}

#[test]
fn a_damaged_tga_is_an_error_and_other_files_are_not_taken_for_one() {
    assert_mentions(&Image::decode(&tga(1, 8, 0, &[1, 2, 3], &[5, 5, 5, 4])).unwrap_err(), &["no colour 4"]);
    for other in [&[0; 64][..], b"<svg xmlns='http://www.w3.org/2000/svg'/>", b""] {
        assert_mentions(&Image::decode(other).unwrap_err(), &["not a PNG"]);
    }
    assert_survives_mangling(&tga(9, 8, 0, &[1, 2, 3], &[0x81, 5, 1, 5, 5]));
    assert_survives_mangling(&tga(2, 16, 1, &[], &[0x81; 8]));
}
