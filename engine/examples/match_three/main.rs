//! Match three: tap two neighbouring gems, or drag one onto the other. An argument sets the random seed.

mod board;

use board::{Grid, KINDS, SIDE, cells, is_on_board};
use husk2d::{Action, Align, Button, ClippingNode, Color, Config, Ctx, Drag, Ease, Figure, Image, Label, LayerColor};
use husk2d::{IVec2, Texture, Transition, Vec2};
use husk2d::{Material, Menu, Outline, Pointer, Program, Rect, ResolutionPolicy, Result, Save, Shape, Sprite};

const CELL: f32 = 64.0;
const MOVES: u32 = 15;
const BEST: Save<u32> = Save::new("best");
const GOLD: Color = Color::hex(0xffd866);
/// The colour and the number of sides of each kind of gem. The shapes differ so that colour is not the only clue.
const GEM_STYLES: [(u32, f32); KINDS] =
    [(0xf0435a, 4.0), (0xff9a2e, 6.0), (0xf7dd3e, 3.0), (0x3fd47a, 8.0), (0x3aa5ff, 5.0), (0xc069ff, 24.0)];

struct Game {
    rng: fastrand::Rng,
    kinds: Grid<usize>,
    gems: Grid<Sprite>,
    tray: Tray,
    selected: Option<IVec2>,
    score: u32,
    moves: u32,
    score_label: Label,
    moves_label: Label,
}

/// The board's node, and the assets for the gems on it.
struct Tray {
    node: ClippingNode,
    art: Vec<Texture>,
    shine: Material,
}

impl Tray {
    fn new(cx: &mut Ctx) -> Result<Self> {
        // The tray clips its children, so that new gems slide in from behind its top edge.
        let node = ClippingNode::new(cx, Vec2::splat(CELL * SIDE as f32));
        node.set_position(cx, [24.0, 24.0]);
        let tiles = Shape::new(cx).add_to(cx, node);
        for cell in cells() {
            let tile = Rect::from_center(center(cell), [CELL - 3.0; 2]);
            tiles.fill(cx, Figure::rounded_rect(tile, 10.0), Color::BLACK.with_alpha(0.35));
        }
        let shine = Material::new(&Program::load_file(cx, "shine.fsh")?);
        shine.set("u_strength", 0.45);
        let art = GEM_STYLES.iter().map(|&(rgb, sides)| cut_gem(cx, Color::hex(rgb), sides)).collect::<Result<_>>()?;
        Ok(Self { node, art, shine })
    }

    fn add_gem(&self, cx: &mut Ctx, kind: usize, cell: IVec2) -> Sprite {
        let gem = Sprite::new(cx, &self.art[kind]);
        gem.set_size(cx, [CELL - 6.0; 2]);
        gem.set_position(cx, center(cell));
        gem.set_material(cx, &self.shine);
        gem.add_to(cx, self.node)
    }
}

impl Game {
    fn new(cx: &mut Ctx, seed: u64) -> Result<Self> {
        backdrop(cx)?;
        let tray = Tray::new(cx)?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let kinds = Grid::deal(&mut rng);
        let gems = Grid::from_fn(|cell| tray.add_gem(cx, kinds[cell], cell));
        tray.node.on_press(cx, Self::press);
        tray.node.on_drag(cx, Self::drag);
        let score_label = label(cx, "Score 0", 36.0, [150.0, 590.0]);
        score_label.set_color(cx, GOLD);
        let moves_label = label(cx, &format!("Moves {MOVES}"), 36.0, [430.0, 590.0]);
        Ok(Self { rng, kinds, gems, tray, selected: None, score: 0, moves: MOVES, score_label, moves_label })
    }

    /// Selects on a press instead of a tap, so that a click that slips still counts, and a drag starts with a gem
    /// selected.
    fn press(&mut self, cx: &mut Ctx, pointer: &Pointer) {
        let cell = cell_at(pointer.local);
        match self.selected {
            // Every animation runs on the tray's node, so the board is at rest when that node has no actions.
            _ if self.tray.node.has_actions(cx) || !is_on_board(cell) => {}
            Some(other) if other.manhattan_distance(cell) == 1 => self.swap(cx, other, cell),
            _ => self.select(cx, Some(cell)),
        }
    }

    fn drag(&mut self, cx: &mut Ctx, drag: &Drag) {
        let Some(from) = self.selected else { return };
        let to = from + (cell_at(drag.pointer.local) - from).signum();
        if from.manhattan_distance(to) == 1 && is_on_board(to) {
            self.swap(cx, from, to);
        }
    }

    fn select(&mut self, cx: &mut Ctx, cell: Option<IVec2>) {
        if let Some(old) = std::mem::replace(&mut self.selected, cell) {
            self.gems[old].set_outline(cx, None);
        }
        if let Some(cell) = cell {
            self.gems[cell].set_outline(cx, Outline::new(4.0, Color::WHITE));
        }
    }

    fn swap(&mut self, cx: &mut Ctx, a: IVec2, b: IVec2) {
        self.select(cx, None);
        let slide = |from, to| Action::move_to(0.18, center(to)).ease(Ease::SineInOut).on(self.gems[from]);
        let mut slides = slide(a, b).with(slide(b, a));
        if self.kinds.would_match(a, b) {
            self.kinds.swap(a, b);
            self.gems.swap(a, b);
            self.moves -= 1;
            self.moves_label.set_text(cx, format!("Moves {}", self.moves));
        } else {
            slides = slides.there_and_back();
        }
        self.tray.node.run(cx, slides.then(Action::call(|game: &mut Self, cx| game.settle(cx, 1))));
    }

    /// Pops the matching gems and lets the others fall, and repeats until nothing matches.
    fn settle(&mut self, cx: &mut Ctx, chain: u32) {
        let matched = self.kinds.matches();
        if matched.is_empty() {
            return self.end_turn(cx);
        }
        self.score += matched.len() as u32 * 10 * chain;
        self.score_label.set_text(cx, format!("Score {}", self.score));
        let pop = Action::scale_to(0.22, 0.0).ease(Ease::BackIn).then(Action::remove_self());
        let pops = Action::spawn(matched.iter().map(|&cell| pop.clone().on(self.gems[cell])));

        let mut falls = Vec::new();
        for x in 0..SIDE {
            // The cells whose gems remain, followed by cells above the board, where new gems start.
            let sources = (0..).map(|y| IVec2::new(x, y)).filter(|cell| !matched.contains(cell));
            for (to, from) in (0..SIDE).map(|y| IVec2::new(x, y)).zip(sources).filter(|(to, from)| to != from) {
                if is_on_board(from) {
                    (self.kinds[to], self.gems[to]) = (self.kinds[from], self.gems[from]);
                } else {
                    self.kinds[to] = self.rng.usize(..KINDS);
                    self.gems[to] = self.tray.add_gem(cx, self.kinds[to], from);
                }
                let seconds = 0.35 * ((from.y - to.y) as f32).sqrt();
                falls.push(Action::move_to(seconds, center(to)).ease(Ease::BounceOut).on(self.gems[to]));
            }
        }
        let again = Action::call(move |game: &mut Self, cx| game.settle(cx, chain + 1));
        self.tray.node.run(cx, Action::sequence([pops, Action::spawn(falls), again]));
    }

    fn end_turn(&mut self, cx: &mut Ctx) {
        if self.moves == 0 || self.kinds.find_move().is_none() {
            let score = self.score;
            cx.with_transition(Transition::fade(0.6)).replace_scene(move |cx| game_over(cx, score));
        }
    }
}

fn game_over(cx: &mut Ctx, score: u32) -> Result {
    let best = BEST.load(cx).max(score);
    BEST.store(cx, &best)?;
    backdrop(cx)?;
    label(cx, "Game over", 64.0, [280.0, 440.0]).set_color(cx, GOLD);
    label(cx, &format!("Score {score}\nBest {best}"), 32.0, [280.0, 330.0]).set_align(cx, Align::Center);

    let menu = Menu::column(cx);
    menu.set_position(cx, [280.0, 210.0]);
    let again = Button::new(cx, "Play again").add_to(cx, menu);
    again.on_click(cx, |_: &mut (), cx| cx.replace_scene(|cx| Game::new(cx, fastrand::u64(..))));
    Ok(())
}

fn backdrop(cx: &mut Ctx) -> Result {
    let waves = Material::new(&Program::load_file(cx, "backdrop.effect")?);
    LayerColor::new(cx, Color::hex(0x15122e)).set_material(cx, &waves);
    Ok(())
}

fn label(cx: &mut Ctx, text: &str, size: f32, position: [f32; 2]) -> Label {
    let label = Label::new(cx, text);
    label.set_font_size(cx, size);
    label.set_position(cx, position);
    label.set_outline(cx, Outline::new(3.0, Color::hex(0x120c26)));
    label
}

/// Paints a polygon with a flat face, and facets that are lit from the upper left.
fn cut_gem(cx: &Ctx, color: Color, sides: f32) -> Result<Texture> {
    let wedge = std::f32::consts::TAU / sides;
    let inradius = 30.0 + 28.0 * (wedge / 2.0).cos().powi(3);
    let image = Image::from_fn(128, 128, |column, row| {
        let point = Vec2::new(column as f32, row as f32) - 63.5;
        let facing = Vec2::from_angle((Vec2::Y.angle_to(point) / wedge).round() * wedge).rotate(Vec2::Y);
        let depth = inradius - point.dot(facing);
        let slope = if depth < inradius * 0.38 { facing } else { point / -120.0 };
        let light = slope.dot(Vec2::new(-0.3, -0.45));
        let toward = if light > 0.0 { Color::WHITE } else { Color::BLACK };
        color.lerp(toward, light.abs()).with_alpha((depth / 2.0).clamp(0.0, 1.0))
    })?;
    Texture::from_image(cx, image)
}

fn center(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

fn cell_at(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

fn config() -> Config {
    Config::new("Gems", 560, 640)
        .with_id("husk2d-match-three-example")
        .with_design_resolution(560, 640, ResolutionPolicy::ShowAll)
        .with_assets(husk2d::embed!("$CARGO_MANIFEST_DIR/examples/match_three/assets"))
}

fn main() -> Result {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or_else(|| fastrand::u64(..));
    husk2d::run(config(), move |cx| Game::new(cx, seed))
}

#[test]
fn moves_score_until_none_is_left() -> Result {
    let mut run = husk2d::Headless::new(config(), |cx| Game::new(cx, 7))?;
    for played in 0..MOVES {
        let game = run.state::<Game>();
        assert_eq!(game.moves, MOVES - played);
        assert!(game.score >= 30 * played);
        assert!(cells().all(|cell| game.gems[cell].position(run.cx()).abs_diff_eq(center(cell), 0.01)));
        let (a, b) = game.kinds.find_move().unwrap();
        for point in [a, b].map(|cell| game.gems[cell].world_position(run.cx())) {
            run.tap(point);
        }
        run.advance_by(10.0)?;
    }
    assert!(!run.is_in::<Game>());
    assert!(BEST.load(run.cx()) >= 30 * MOVES);
    Ok(())
}
