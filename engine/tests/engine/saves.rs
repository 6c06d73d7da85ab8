use crate::support::{Folder, assert_mentions, config, empty_game, seeded};
use husk2d::{Error, ErrorKind, Headless, Save};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

/// A save that the first release wrote. Every later release must read it.
const VERSION_1: &str = include_str!("released/version-1/records.json");
const RECORDS: Save<Records> = Save::new("records");

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Records {
    best: u32,
    name: String,
    times: Vec<f32>,
}

fn records() -> Records {
    Records { best: 4200, name: "Zoë 🦊".into(), times: vec![61.5, 0.1] }
}

fn game_in(folder: &Path) -> Headless {
    Headless::new(config().with_save_folder(folder), |_| Ok(())).unwrap()
}

fn game_and_folder() -> (Headless, Folder) {
    let folder = Folder::new();
    (game_in(&folder.path("")), folder)
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name != "saves.lock").collect();
    names.sort();
    names
}

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_value_outlives_the_game() {
    let folder = Folder::new();
    let saves = folder.path("a/b");
    let game = game_in(&saves);
    assert_eq!(RECORDS.load(game.cx()), Records::default());
    assert_eq!(Save::new("volume").load_or(game.cx(), 0.5), 0.5);
    RECORDS.delete(game.cx()).unwrap();
    assert!(!RECORDS.exists(game.cx()) && !saves.exists());

    RECORDS.store(game.cx(), &records()).unwrap();
    assert_eq!(text(&folder, "a/b/records.json").lines().collect::<Vec<_>>(), VERSION_1.lines().collect::<Vec<_>>());
    let game = game_in(&saves);
    assert!(RECORDS.exists(game.cx()));
    assert_eq!(RECORDS.load(game.cx()), records());
    RECORDS.delete(game.cx()).unwrap();
    assert_eq!(RECORDS.try_load(game.cx()).unwrap(), None);
}

#[test]
fn each_headless_game_has_a_folder_of_its_own_that_goes_with_it() {
    let (first, second) = (empty_game(), empty_game());
    RECORDS.store(first.cx(), &records()).unwrap();
    assert_eq!(RECORDS.load(first.cx()), records());
    assert!(!RECORDS.exists(second.cx()));
    let path = RECORDS.path(first.cx()).unwrap();
    assert!(path.starts_with(env::temp_dir()) && path.is_file());
    drop(first);
    assert!(!path.parent().unwrap().exists());
}

#[test]
fn the_first_format_is_read_however_an_editor_saved_it() {
    let (game, folder) = game_and_folder();
    let with_bom = format!("\u{feff}{VERSION_1}");
    let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [VERSION_1.as_bytes(), with_bom.as_bytes(), VERSION_1.replace('\n', "\r\n").trim().as_bytes(), &utf16] {
        folder.save("records.json", file);
        assert_eq!(RECORDS.try_load(game.cx()).unwrap(), Some(records()));
    }
}

#[test]
fn older_versions_are_migrated_and_rewritten_only_by_a_store() {
    const BESTS: Save<Vec<u32>> = Save::new("records").with_version(3, |old| match old.version() {
        1 => Ok(vec![old.read::<Records>()?.best]),
        _ => Err(Error::other("that was a beta")),
    });
    let (game, folder) = game_and_folder();
    folder.save("records.json", VERSION_1);
    assert_eq!(BESTS.load(game.cx()), [4200]);
    assert_eq!(text(&folder, "records.json"), VERSION_1);
    BESTS.store(game.cx(), &vec![1, 2]).unwrap();
    assert_eq!(BESTS.load(game.cx()), [1, 2]);
    assert_eq!(names_in(&folder.path("")), ["records.json"]);

    folder.save("records.json", VERSION_1.replace("\"version\": 1", "\"version\": 2"));
    assert_mentions(&BESTS.try_load(game.cx()).unwrap_err(), &["version 2", "that was a beta", "records.kept-1.json"]);
}

#[test]
fn a_newer_save_is_neither_loaded_nor_overwritten() {
    for (newer, cause) in
        [(r#"{"format": 1, "version": 2, "value": 7}"#, "version 2"), (r#"{"format": 2}"#, "format 2")]
    {
        let (game, folder) = game_and_folder();
        folder.save("records.json", newer);
        assert_mentions(&RECORDS.store(game.cx(), &records()).unwrap_err(), &["records.json", "newer", cause]);
        assert_mentions(&RECORDS.try_load(game.cx()).unwrap_err(), &["records.json", "newer", cause]);
        assert_eq!(RECORDS.load(game.cx()), Records::default());
        assert!(RECORDS.store(game.cx(), &records()).is_err());
        assert_eq!(text(&folder, "records.json"), newer);
        assert_eq!(names_in(&folder.path("")), ["records.json"]);
    }
}

#[test]
fn each_damaged_file_is_kept_under_a_new_name() {
    let (game, folder) = game_and_folder();
    let (wrong_type, nested) = (VERSION_1.replace("4200", "\"lots\""), "[".repeat(100_000));
    let cases: [(&[u8], &str); 7] = [
        (b"", "EOF"),
        (&VERSION_1.as_bytes()[..55], "line 5"),
        (b"\xff\0\0", "UTF-8"),
        (br#"{"best": 3}"#, "`format`"),
        (br#"{"format": 1, "version": 1}"#, "`value`"),
        (wrong_type.as_bytes(), "\"lots\", expected u32 at line 5"),
        (nested.as_bytes(), "damaged"),
    ];
    for (number, (file, cause)) in (1..).zip(cases) {
        let path = folder.save("records.json", file);
        let error = RECORDS.try_load(game.cx()).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::Format, Some(&*path)));
        assert_mentions(&error, &[cause, folder.path(&format!("records.kept-{number}.json")).to_str().unwrap()]);
        assert_eq!(RECORDS.try_load(game.cx()).unwrap(), None);
    }
    for (number, (file, _)) in (1..).zip(cases) {
        assert_eq!(fs::read(folder.path(&format!("records.kept-{number}.json"))).unwrap(), file);
    }
}

#[test]
fn storing_without_loading_keeps_a_damaged_file_too() {
    let (game, folder) = game_and_folder();
    folder.save("records.json", "{oops");
    RECORDS.store(game.cx(), &records()).unwrap();
    assert_eq!(text(&folder, "records.kept-1.json"), "{oops");
    assert_eq!(RECORDS.load(game.cx()), records());
}

#[test]
fn a_save_that_could_not_be_opened_is_not_lost_to_the_default() {
    let (game, folder) = game_and_folder();
    fs::create_dir(folder.path("records.json")).unwrap();
    assert_eq!(RECORDS.try_load(game.cx()).unwrap_err().kind(), ErrorKind::File);
    assert_eq!(RECORDS.store(game.cx(), &records()).unwrap_err().kind(), ErrorKind::File);
    fs::remove_dir(folder.path("records.json")).unwrap();
    folder.save("records.json", VERSION_1);
    for _ in 0..2 {
        RECORDS.store(game.cx(), &Records::default()).unwrap();
    }
    assert_eq!(text(&folder, "records.kept-1.json"), VERSION_1);
    assert_eq!(names_in(&folder.path("")), ["records.json", "records.kept-1.json"]);
}

#[test]
fn what_could_not_be_read_back_is_refused() {
    #[derive(Serialize, Deserialize)]
    struct Lopsided {
        #[serde(rename(serialize = "written"))]
        read: u8,
    }
    let (game, folder) = game_and_folder();
    folder.save("records.json", VERSION_1);
    let cx = game.cx();
    let refusals = [
        (RECORDS.store(cx, &Records { times: vec![1.0, f32::NAN], ..records() }), "`times` holds NaN"),
        (Save::new("records").store(cx, &Some(f64::INFINITY)), "inf"),
        (Save::new("records").store(cx, &HashMap::from([((1, 2), 3)])), "key must be a string"),
        (Save::new("records").store(cx, &Lopsided { read: 1 }), "read back"),
    ];
    for (result, cause) in refusals {
        assert_mentions(&result.unwrap_err(), &["records.json", cause]);
    }
    assert_eq!(text(&folder, "records.json"), VERSION_1);
}

#[test]
fn a_file_past_the_limit_is_kept_aside() {
    let (game, folder) = game_and_folder();
    fs::File::create(folder.path("records.json")).unwrap().set_len(65 << 20).unwrap();
    assert_mentions(&RECORDS.try_load(game.cx()).unwrap_err(), &["64 MiB", "records.kept-1.json"]);
}

#[test]
fn every_name_has_its_own_file_in_the_folder() {
    let folder = Folder::new();
    let game = game_in(&folder.path("saves"));
    let (long, longer) = ("狐".repeat(500), "狐".repeat(501));
    let outside = folder.path("outside").display().to_string();
    let names = ["", ".", "..", "../up", &outside, "a\\b", "a", "A", "+a", "a.kept-1", "nul", "\0\n", &long, &longer];
    let slot = |name: &str| Save::<String>::new("slot").with_name(name);
    for name in names {
        slot(name).store(game.cx(), &name.to_owned()).unwrap();
    }
    for name in names {
        assert_eq!(slot(name).try_load(game.cx()).unwrap().as_deref(), Some(name));
    }
    assert_eq!(names_in(&folder.path("")), ["saves"]);
    let files = names_in(&folder.path("saves"));
    assert_eq!(files.len(), names.len());
    assert!(files.iter().all(|file| *file == file.to_lowercase()));
}

#[test]
fn any_text_and_number_comes_back() {
    let game = empty_game();
    let values = (prop::collection::vec(any::<char>(), 0..20), any::<f32>(), any::<u128>(), any::<Option<i64>>());
    let outcome = TestRunner::new(seeded(48)).run(&values, |(letters, real, wide, maybe)| {
        let value = (String::from_iter(letters), real, wide, maybe);
        let save = Save::new("slot").with_name(&value.0);
        save.store(game.cx(), &value).unwrap();
        prop_assert_eq!(save.try_load(game.cx()).unwrap(), Some(value));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_mangled_file_loads_or_stays_on_the_disk() {
    let (game, folder) = game_and_folder();
    let outcome = TestRunner::new(seeded(200)).run(&(any::<Index>(), any::<u8>()), |(place, byte)| {
        let mut file = VERSION_1.as_bytes().to_vec();
        *place.get_mut(&mut file) = byte;
        folder.save("records.json", &file);
        if let Err(error) = RECORDS.try_load(game.cx()) {
            prop_assert_eq!(error.kind(), ErrorKind::Format);
        }
        let [only] = &names_in(&folder.path(""))[..] else { panic!("there is not one file") };
        prop_assert_eq!(fs::read(folder.path(only)).unwrap(), file);
        fs::remove_file(folder.path(only)).unwrap();
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn two_copies_of_a_game_may_store_at_once() {
    let (game, folder) = game_and_folder();
    let save = Save::<String>::new("shared");
    thread::scope(|scope| {
        for length in [10, 10_000] {
            let (folder, save) = (&folder, &save);
            scope.spawn(move || {
                let copy = game_in(&folder.path(""));
                (0..20).for_each(|_| save.store(copy.cx(), &"x".repeat(length)).unwrap());
            });
        }
    });
    assert!([10, 10_000].contains(&save.load(game.cx()).len()));
    assert_eq!(names_in(&folder.path("")), ["shared.json"]);
}

/// The test runs itself again in a child process, as the game to be killed.
#[test]
fn a_kill_in_mid_write_loses_nothing() {
    const VARIABLE: &str = "HUSK2D_TEST_VICTIM_FOLDER";
    const WORLD: Save<String> = Save::new("world");
    let world = |letter: &str| letter.repeat(1 << 20);
    if let Some(folder) = env::var_os(VARIABLE) {
        let game = game_in(Path::new(&folder));
        return (0..200).for_each(|_| WORLD.store(game.cx(), &world("b")).unwrap());
    }

    let (game, folder) = game_and_folder();
    let draft = folder.path("world.draft");
    let mut kills_in_mid_write = 0;
    for _ in 0..100 {
        WORLD.store(game.cx(), &world("a")).unwrap();
        assert_eq!(names_in(&folder.path("")), ["world.json"]);
        let mut victim = Command::new(env::current_exe().unwrap())
            .args(["--exact", "saves::a_kill_in_mid_write_loses_nothing"])
            .env(VARIABLE, folder.path(""))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !draft.exists() && victim.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert!([world("a"), world("b")].contains(&WORLD.try_load(game.cx()).unwrap().unwrap()));
        kills_in_mid_write += u32::from(draft.exists());
        if kills_in_mid_write == 3 {
            return;
        }
    }
    panic!("only {kills_in_mid_write} kills came in mid-write");
}
