//! PVR textures, their `.ccz` and `.gz` wrappers, and the errors for the GPU formats that are not read.

use super::*;
use flate2::read::GzEncoder;
use husk2d::SpriteSheet;

fn version_2([width, height]: [u32; 2], flags: u32, pixels: &[u8]) -> Vec<u8> {
    let header = [52, height, width, 0, flags, pixels.len() as u32, 0, 0, 0, 0, 0, u32::from_le_bytes(*b"PVR!"), 1];
    [header.map(u32::to_le_bytes).as_flattened(), pixels].concat()
}

fn version_3([width, height]: [u32; 2], flags: u32, format: &[u8; 8], metadata: &[u8], pixels: &[u8]) -> Vec<u8> {
    let rest = [0, 0, height, width, 1, 1, 1, 1, metadata.len() as u32].map(u32::to_le_bytes);
    [&b"PVR\x03"[..], &flags.to_le_bytes(), format, rest.as_flattened(), metadata, pixels].concat()
}

fn ccz(file: &[u8]) -> Vec<u8> {
    [&b"CCZ!\0\0\0\x02\0\0\0\0"[..], &(file.len() as u32).to_be_bytes(), &zlib(file)].concat()
}

fn gzip(file: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(file, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

const RGBA_8888: &[u8; 8] = b"rgba\x08\x08\x08\x08";

#[test]
fn every_uncompressed_format_gives_its_colours_in_both_versions_and_every_wrapper() {
    for (number, format, stored, rgba) in [
        (0x10, b"rgba\x04\x04\x04\x04", &0x1f83_u16.to_le_bytes()[..], [17, 255, 136, 51]),
        (0x11, b"rgba\x05\x05\x05\x01", &(31_u16 << 11 | 16 << 6 | 1 << 1).to_le_bytes(), [255, 132, 8, 0]),
        (0x12, RGBA_8888, &[1, 2, 3, 4], [1, 2, 3, 4]),
        (0x13, b"rgb\0\x05\x06\x05\0", &(1_u16 << 11 | 32 << 5 | 31).to_le_bytes(), [8, 130, 255, 255]),
        (0x15, b"rgb\0\x08\x08\x08\0", &[1, 2, 3], [1, 2, 3, 255]),
        (0x16, b"l\0\0\0\x08\0\0\0", &[7], [7, 7, 7, 255]),
        (0x17, b"la\0\0\x08\x08\0\0", &[7, 9], [7, 7, 7, 9]),
        (0x1a, b"bgra\x08\x08\x08\x08", &[1, 2, 3, 4], [3, 2, 1, 4]),
        (0x1b, b"a\0\0\0\x08\0\0\0", &[9], [0, 0, 0, 9]),
    ] {
        let with_mipmap = [stored.repeat(6), vec![0xee; stored.len()]].concat();
        for file in [version_2([3, 2], number, &with_mipmap), version_3([3, 2], 0, format, &[], &with_mipmap)] {
            for file in [ccz(&file), gzip(&file), file] {
                assert_eq!(Image::decode(&file).unwrap(), Image::from_rgba(3, 2, rgba.repeat(6)).unwrap());
            }
        }
    }
    assert_eq!(Image::decode(&gzip(&encoded(&sample(), ImageFormat::Png))).unwrap().bytes(), sample().as_bytes());
}

#[test]
fn a_flipped_texture_is_turned_upright() {
    let grays = |file: Vec<u8>| Image::decode(&file).unwrap().bytes().iter().step_by(4).copied().collect::<Vec<_>>();
    assert_eq!(grays(version_2([2, 2], 0x16, &[1, 2, 3, 4])), [1, 2, 3, 4]);
    assert_eq!(grays(version_2([2, 2], 0x16 | 1 << 16, &[1, 2, 3, 4])), [3, 4, 1, 2]);
    for (axes, upright) in [([0, 0, 0], [1, 2, 3, 4]), ([0, 2, 0], [3, 4, 1, 2]), ([1, 0, 0], [2, 1, 4, 3])] {
        let metadata = [&b"ELSE\x03\0\0\0\x02\0\0\0\x01\x01"[..], b"PVR\x03\x03\0\0\0\x03\0\0\0", &axes].concat();
        assert_eq!(grays(version_3([2, 2], 0, b"l\0\0\0\x08\0\0\0", &metadata, &[1, 2, 3, 4])), upright);
    }
}

#[test]
fn a_premultiplied_sheet_is_divided_once_whether_the_texture_or_the_plist_says_so_or_both() {
    let stored = [102, 51, 0, 102];
    for (texture, is_in_plist) in [
        (version_3([1, 1], 2, RGBA_8888, &[], &stored), false),
        (version_3([1, 1], 2, RGBA_8888, &[], &stored), true),
        (version_2([1, 1], 0x12, &stored), true),
    ] {
        let folder = Folder::new();
        folder.save("hero-hd.pvr.ccz", ccz(&texture));
        let plist = format!(
            "<plist><dict><key>frames</key><dict><key>a</key><dict><key>frame</key><string>{{{{0,0}},{{1,1}}}}</string>
            </dict></dict><key>metadata</key><dict><key>format</key><integer>2</integer>
            <key>textureFileName</key><string>hero.pvr.ccz</string><key>premultiplyAlpha</key><{is_in_plist}/>
            <key>realTextureFileName</key><string>hero-hd.pvr.ccz</string></dict></dict></plist>"
        );
        let picture = draw(|cx| {
            place_frame(cx, SpriteSheet::load(cx, folder.save("hero-hd.plist", plist))?.frame("a")?, 0, HEIGHT - 1);
            Ok(())
        });
        assert_eq!(picture.pixel(0, 0).unwrap().to_bytes(), [102, 51, 0, 255]);
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_the_way_round() {
    let numbered = |format: u64| version_3([4, 4], 0, &format.to_le_bytes(), &[], &[0; 64]);
    for (file, name) in [
        (version_2([4, 4], 0x19 | 1 << 9, &[0; 64]), "PVRTC"),
        (ccz(&numbered(3)), "PVRTC"),
        (gzip(&numbered(6)), "ETC1"),
        (numbered(11), "DXT"),
        (numbered(23), "ETC2"),
        (numbered(27), "ASTC"),
        (version_3([1, 1], 0, b"rgba\x20\x20\x20\x20", &[], &[0; 16]), "r32g32b32a32"),
        (b"CCZp\0\0\0\0".repeat(4), "encrypted"),
        (gzip(b"PKM 10\0\0"), "ETC"),
        (b"\xabKTX 11\xbb".into(), "KTX"),
        (b"DDS |\0\0\0".into(), "DDS"),
        (b"\x13\xab\xa1\x5c\x04\x04\x01".into(), "ASTC"),
    ] {
        let error = Image::decode(&file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Image);
        assert_mentions(&error, &[name, "export it as a PNG"]);
    }
}

#[test]
fn a_damaged_pvr_is_an_error() {
    let file = version_3([3, 2], 0, RGBA_8888, b"PVR\x03\x03\0\0\0\x03\0\0\0\0\0\0", noise(3, 2, 1).bytes());
    let mut wrong_checksum = ccz(&file);
    *wrong_checksum.last_mut().unwrap() ^= 1;
    assert_mentions(&Image::decode(&wrong_checksum).unwrap_err(), &["damaged"]);
    assert_mentions(&Image::decode(&file[..file.len() - 1]).unwrap_err(), &["cut short"]);
    assert_mentions(&Image::decode(&version_2([1, 70_000], 0x12, &[])).unwrap_err(), &["16384"]);
    for file in [ccz(&file), gzip(&file), version_2([3, 2], 0x10, &[7; 12]), file] {
        assert_survives_mangling(&file);
    }
}
