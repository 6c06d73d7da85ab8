//! Formats the times as a Markdown table of multiples of the floor, which is the time in raw glow.

use crate::children::Medians;
use crate::rival::Rival;

pub struct Column {
    pub title: &'static str,
    pub own: Medians,
    pub rivals_ms: Vec<(Rival, f64)>,
}

impl Column {
    fn multiple(&self, ms: f64) -> String {
        format!("{:.2}×", ms / self.own.floor_ms)
    }

    fn rival_cell(&self, rival: Rival) -> String {
        self.rivals_ms.iter().find(|(it, _)| *it == rival).map_or("–".into(), |(_, ms)| self.multiple(*ms))
    }
}

pub fn markdown(heading: &str, columns: &[Column]) -> String {
    let row = |name: &str, cell: &dyn Fn(&Column) -> String| {
        format!("| {name} | {} |", Vec::from_iter(columns.iter().map(cell)).join(" | "))
    };
    let mut rows = vec![
        row(heading, &|column| column.title.into()),
        row("---", &|_| "---:".into()),
        row("floor (raw glow)", &|column| format!("{:.3} ms", column.own.floor_ms)),
        row("husk2d", &|column| column.multiple(column.own.engine_ms)),
    ];
    rows.extend(Rival::ALL.map(|rival| row(rival.name(), &|column| column.rival_cell(rival))));
    rows.join("\n")
}
