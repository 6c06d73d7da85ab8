//! The scenes of the table, with their sizes, references and goals.

use crate::scenes::enemies::{self, Flash};
use crate::scenes::groups::{self, Motion};
use crate::scenes::{Scene, effects, labels, sprites, subtrees, widgets};

pub struct Row {
    pub name: &'static str,
    pub count: usize,
    pub scene: Scene,
    pub reference: Option<Reference>,
    /// The most that a frame may cost, in flat loops.
    pub flat_loop_goal: Option<f64>,
    pub call_goal: CallGoal,
    /// Whether ten times the count is within the engine's limits. If not, growth is measured from a tenth.
    pub can_grow: bool,
}

/// The scene that a row is compared with, at the same count.
pub struct Reference {
    pub name: &'static str,
    pub scene: Scene,
    pub goal: Option<f64>,
}

#[derive(Clone, Copy)]
pub enum CallGoal {
    None,
    AtMost(usize),
    AsReference,
}

impl Row {
    fn new(name: &'static str, count: usize, scene: Scene) -> Self {
        Self { name, count, scene, reference: None, flat_loop_goal: None, call_goal: CallGoal::None, can_grow: true }
    }

    fn against(self, name: &'static str, goal: Option<f64>, scene: Scene) -> Self {
        Self { reference: Some(Reference { name, scene, goal }), ..self }
    }

    /// Sets the goal of running `times` as fast as release 0.1.0, which took `flat_loops` on a 2.45 GHz AMD EPYC.
    fn faster(self, times: f64, flat_loops: f64) -> Self {
        Self { flat_loop_goal: Some((flat_loops / times * 10.0).round() / 10.0), ..self }
    }

    fn calls(self, call_goal: CallGoal) -> Self {
        Self { call_goal, ..self }
    }
}

pub fn all() -> Vec<Row> {
    use CallGoal::{AsReference, AtMost};
    let plain_enemies: Scene = |cx, count| enemies::add(cx, count, None, Flash::Tint);
    let still_groups: Scene = |cx, count| groups::add(cx, count, Motion::Still);
    vec![
        Row::new("sprites-moving", 100_000, sprites::moving),
        Row::new("sprites-turning", 100_000, sprites::turning).against("moving", Some(5.0), sprites::moving),
        Row::new("enemies-plain", 3000, plain_enemies)
            .against("as many moving sprites", None, |cx, count| sprites::moving(cx, 3 * count))
            .faster(4.0, 17.8),
        Row::new("enemies-outlined", 3000, |cx, count| enemies::add(cx, count, Some(enemies::OUTLINE), Flash::Tint))
            .against("plain", None, plain_enemies)
            .faster(8.0, 84.0)
            .calls(AsReference),
        Row::new("enemies-shader-flash", 3000, |cx, count| {
            enemies::add(cx, count, Some(enemies::OUTLINE), Flash::Shader)
        })
        .against("plain", None, plain_enemies),
        Row::new("subtrees-in-view", 10_000, subtrees::in_view_with_spawn).against(
            "no spawn",
            Some(1.2),
            subtrees::in_view,
        ),
        Row::new("subtrees-spread", 10_000, subtrees::spread_with_spawn).against(
            "no spawn",
            Some(1.2),
            subtrees::spread,
        ),
        Row::new("subtrees-scrolling", 10_000, subtrees::scrolling).against(
            "all in view",
            Some(0.1),
            subtrees::in_view,
        ),
        Row::new("labels-outlined", 1000, labels::outlined)
            .against("plain", Some(4.0), labels::still)
            .faster(10.0, 60.1)
            .calls(AtMost(2)),
        Row::new("labels-changing", 1000, labels::changing).against("still", None, labels::still).faster(3.0, 34.8),
        Row::new("labels-changing-outlined", 1000, labels::changing_outlined)
            .against("plain", None, labels::changing)
            .calls(AtMost(2)),
        Row::new("labels-on-panels", 1000, labels::on_panels)
            .against("no panels", None, labels::still)
            .calls(AtMost(2)),
        Row { can_grow: false, ..Row::new("letter-added", 1000, labels::typing) }.against(
            "all lines new",
            Some(0.1),
            labels::rewriting,
        ),
        Row::new("hover", 10_000, widgets::hover).against("no listeners", None, sprites::still).faster(5.0, 4.4),
        Row::new("circles", 1000, widgets::circles).against("sprites", None, sprites::still).faster(4.0, 125.0),
        Row::new("menu", 1000, widgets::menu).against("loose buttons", None, widgets::loose_buttons),
        Row::new("squash-screen-units", 300, effects::squash_in_screen_units).against(
            "local units",
            Some(3.0),
            effects::squash_in_local_units,
        ),
        Row::new("groups-still", 150, still_groups).against("plain", None, groups::plain).calls(AtMost(24)),
        Row::new("groups-moving", 150, |cx, count| groups::add(cx, count, Motion::Moving))
            .against("still", None, still_groups)
            .calls(AsReference),
        Row::new("groups-changing", 150, |cx, count| groups::add(cx, count, Motion::Changing))
            .against("still", None, still_groups)
            .calls(AtMost(24)),
        Row::new("effect-outlined", 150, effects::outlined).against("plain", None, effects::shared).calls(AtMost(24)),
        Row::new("effect-per-node", 1000, effects::per_node)
            .against("one material", None, effects::shared)
            .calls(AtMost(4)),
    ]
}
