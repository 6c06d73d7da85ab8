//! Records that are saved between runs. Press Space a few times, close the window, and run it again.

use husk2d::{Align, Config, Ctx, Key, Label, Result, Save};
use serde::{Deserialize, Serialize};

const RECORDS: Save<Records> = Save::new("records");

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Records {
    best: u32,
    runs: u32,
}

struct Clicker {
    records: Records,
    score: u32,
    board: Label,
}

impl Clicker {
    fn new(cx: &mut Ctx) -> Result<Self> {
        let mut records = RECORDS.load(cx);
        records.runs += 1;
        RECORDS.store(cx, &records)?;
        println!("The records are in {}", RECORDS.path(cx)?.display());

        let board = Label::new(cx, "");
        board.set_align(cx, Align::Center);
        board.set_position(cx, cx.screen_size() / 2.0);
        cx.on_update(Self::update);
        let clicker = Self { records, score: 0, board };
        clicker.show(cx);
        Ok(clicker)
    }

    fn update(&mut self, cx: &mut Ctx) -> Result {
        if cx.key_pressed(Key::Space) {
            self.score += 1;
            if self.score > self.records.best {
                self.records.best = self.score;
                RECORDS.store(cx, &self.records)?;
            }
            self.show(cx);
        }
        Ok(())
    }

    fn show(&self, cx: &mut Ctx) {
        let Records { best, runs } = self.records;
        self.board.set_text(cx, format!("Run {runs}: press Space\nScore {}\nBest {best}", self.score));
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Saves", 640, 360).with_id("husk2d-saves-example"), Clicker::new)
}
