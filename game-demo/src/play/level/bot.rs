//! A bot that plays the game in tests. It reads the level's state, but acts only through input events.

use super::foe::FoeState;
use super::pickups::PickupKind;
use super::shots::ShotKind;
use super::species::Attack;
use super::{Level, Progress, hero};
use husk2d::glam::{IVec2, Vec2};
use husk2d::{Circle, Ctx, Event, Finger, Headless, Key};
use std::collections::{HashMap, HashSet, VecDeque};

/// The cell size of the pathfinding grid.
const CELL: f32 = 32.0;

#[derive(Default)]
pub struct Bot {
    /// A reckless bot walks into foes, and neither throws nor dodges.
    pub is_reckless: bool,
    pub uses_touch: bool,
    grid: Option<PathGrid>,
}

struct PathGrid {
    level: u32,
    open: HashSet<IVec2>,
    goal: IVec2,
    steps_to_goal: HashMap<IVec2, u32>,
}

pub struct Status {
    pub progress: Progress,
    pub seconds: f32,
    pub position: Vec2,
    pub has_target: bool,
    pub is_hidden: bool,
    pub is_well_hidden: bool,
    pub is_warned: bool,
    pub is_gate_open: bool,
}

impl Status {
    pub fn of(game: &Headless) -> Self {
        let level = game.state::<Level>();
        let position = level.hero.actor.position(game.cx());
        Self {
            progress: Progress { score: level.score, hearts: level.hero.hearts, ..level.start_progress },
            seconds: level.seconds,
            position,
            has_target: level.target.is_some(),
            is_hidden: level.wood.hides(position),
            is_well_hidden: [[-35.0, 0.0], [35.0, 0.0], [0.0, 50.0]]
                .iter()
                .all(|step| level.wood.hides(position + Vec2::from(*step))),
            is_warned: level.foes.iter().any(|foe| matches!(foe.state, FoeState::Warning { .. }) && foe.seconds > 0.4),
            is_gate_open: level.gate.is_open,
        }
    }
}

impl Bot {
    pub fn act(&mut self, game: &mut Headless) {
        let cx = game.cx();
        let level = game.state::<Level>();
        let fox = level.hero.actor.position(cx);
        let nearest =
            |points: &mut dyn Iterator<Item = Vec2>| points.min_by(|a, b| a.distance(fox).total_cmp(&b.distance(fox)));
        let foes = || level.foes.iter().map(|foe| foe.actor.position(cx));
        let is_wanted = |kind| kind == PickupKind::Ember || level.hero.hearts < hero::MAX_HEARTS;
        let mut pickups = level.pickups.iter().filter(|it| is_wanted(it.kind)).map(|it| it.body.position(cx));
        let king = level.foes.iter().find(|foe| foe.species.attack == Attack::Quake).map(|foe| foe.actor.position(cx));
        let goal = if self.is_reckless { nearest(&mut foes()) } else { nearest(&mut pickups).or(king) };

        let is_in_range =
            |foe: &Vec2| (foe - fox).abs().cmplt(Vec2::new(380.0, 250.0)).all() && foe.distance(fox) < 380.0;
        let target_position =
            nearest(&mut foes().filter(|foe| is_in_range(foe) && level.wood.is_clear_between(cx, fox, *foe)));
        let target_position = target_position.filter(|_| !self.is_reckless);
        let escape = escape(cx, level, fox).filter(|_| !self.is_reckless);
        let mut direction = self.direction_to(cx, level, fox, goal.unwrap_or(level.gate.position(cx)));
        if target_position.is_some() && level.target.is_some() {
            direction = Vec2::ZERO;
        }
        let is_aimed = target_position == level.target.filter(|body| body.exists(cx)).map(|body| body.position(cx));
        let click =
            target_position.filter(|_| !is_aimed).map(|foe| cx.camera().world_to_screen(cx, foe + Vec2::Y * 25.0));
        let (direction, dashes) = escape.unwrap_or((direction, false));
        if self.uses_touch {
            return touch(game, direction, dashes, click.is_some());
        }

        let keys = [
            (Key::D, direction.x > 0.35),
            (Key::A, direction.x < -0.35),
            (Key::W, direction.y > 0.35),
            (Key::S, direction.y < -0.35),
        ];
        for (key, is_held) in keys.into_iter().chain([(Key::Space, dashes && !game.cx().key_down(Key::Space))]) {
            if is_held != game.cx().key_down(key) {
                if is_held { game.press(key) } else { game.release(key) }
            }
        }
        click.inspect(|point| game.tap(*point));
    }

    fn direction_to(&mut self, cx: &Ctx, level: &Level, fox: Vec2, goal: Vec2) -> Vec2 {
        self.grid.take_if(|grid| grid.level != level.start_progress.level);
        let grid = self.grid.get_or_insert_with(|| PathGrid::of(cx, level));
        if goal.distance(fox) < 60.0 {
            return (goal - fox).normalize_or_zero();
        }
        grid.set_goal(cell_of(goal));
        let best =
            around(cell_of(fox)).filter_map(|cell| Some((grid.steps_to_goal.get(&cell)?, cell))).min_by_key(|it| it.0);
        best.map_or(goal - fox, |(_, cell)| center_of(cell) - fox).normalize_or_zero()
    }
}

impl PathGrid {
    fn of(cx: &Ctx, level: &Level) -> Self {
        let size = cell_of(level.wood.bounds(cx).size);
        let cells = (0..size.x).flat_map(|x| (0..size.y).map(move |y| IVec2::new(x, y)));
        let is_open = |at: Vec2| level.wood.resolve_collisions(cx, Circle::new(at, 15.0)) == at;
        let open = cells.filter(|cell| is_open(center_of(*cell))).collect();
        Self { level: level.start_progress.level, open, goal: IVec2::MIN, steps_to_goal: HashMap::new() }
    }

    fn set_goal(&mut self, goal: IVec2) {
        if std::mem::replace(&mut self.goal, goal) == goal {
            return;
        }
        self.steps_to_goal = HashMap::from([(goal, 0)]);
        let mut frontier = VecDeque::from([(goal, 0)]);
        while let Some((cell, steps)) = frontier.pop_front() {
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
                if self.open.contains(&next) && !self.steps_to_goal.contains_key(&next) {
                    self.steps_to_goal.insert(next, steps + 1);
                    frontier.push_back((next, steps + 1));
                }
            }
        }
    }
}

/// Steers with the left thumb, which lands afresh in each frame, and taps the buttons with the right.
fn touch(game: &mut Headless, direction: Vec2, dashes: bool, attacks: bool) {
    let [left, right] = [0, 1].map(Finger::new);
    let rest = Vec2::new(-20.0, 150.0);
    game.send(Event::TouchUp(left, rest));
    game.send(Event::TouchDown(left, rest));
    game.send(Event::TouchMoved(left, rest + direction * 60.0));
    for (name, _) in [("Dash", dashes), ("Attack", attacks)].into_iter().filter(|(_, is_wanted)| *is_wanted) {
        let at = game.cx().root().find(game.cx(), name).unwrap().world_position(game.cx());
        game.send(Event::TouchDown(right, at));
        game.send(Event::TouchUp(right, at));
    }
}

/// The direction in which to dodge the most urgent threat, and whether only a dash is quick enough.
fn escape(cx: &Ctx, level: &Level, fox: Vec2) -> Option<(Vec2, bool)> {
    let aside = |from: Vec2, heading: Vec2| {
        let side = heading.normalize_or(Vec2::X).perp();
        let side = if side.dot(fox - from) < 0.0 { -side } else { side };
        let ahead = fox + side * 45.0;
        if level.wood.resolve_collisions(cx, Circle::new(ahead, 18.0)).distance(ahead) > 12.0 { -side } else { side }
    };
    let is_in_line = |from: Vec2, heading: Vec2, width: f32| {
        let along = heading.normalize_or(Vec2::X);
        (fox - from).dot(along) > 0.0 && (fox - from).perp_dot(along).abs() < width
    };
    let from_foes = level.foes.iter().filter_map(|foe| {
        let at = foe.actor.position(cx);
        let attack = foe.species.attack;
        let gap = at.distance(fox) - foe.actor.radius;
        match foe.state {
            FoeState::Warning { aim } | FoeState::Attacking { aim } if attack != Attack::Shoot => {
                let width = if attack == Attack::Quake { 190.0 } else { foe.actor.radius + 45.0 };
                let is_late = matches!(foe.state, FoeState::Attacking { .. }) && gap < 90.0;
                is_in_line(at, aim, width).then(|| (aside(at, aim), is_late))
            }
            _ => (gap < 70.0).then(|| ((fox - at).normalize_or(Vec2::X), gap < 30.0)),
        }
    });
    let from_orbs = level.shots.iter().filter(|shot| shot.kind == ShotKind::Orb).filter_map(|shot| {
        let at = shot.circle(cx).center;
        let is_coming = at.distance(fox) < 170.0 && is_in_line(at, shot.velocity, 42.0);
        is_coming.then(|| (aside(at, shot.velocity), at.distance(fox) < 50.0))
    });
    from_foes.chain(from_orbs).max_by_key(|(_, is_late)| *is_late)
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

fn center_of(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

fn around(cell: IVec2) -> impl Iterator<Item = IVec2> {
    (-1..=1).flat_map(move |x| (-1..=1).map(move |y| cell + IVec2::new(x, y)))
}
