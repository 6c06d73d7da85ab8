//! Filled and stroked figures, and a spinner that is rebuilt every frame. The up and down keys zoom.

use husk2d::Vec2;
use husk2d::{Circle, Color, Config, Ctx, Figure, Key, LineCap, LineJoin, Outline, Result, Shape, Stroke};

const GOLD: Color = Color::hex(0xffc857);
const CORAL: Color = Color::hex(0xf26b5b);
const MINT: Color = Color::hex(0x62d2a2);
const SKY: Color = Color::hex(0x6cb4ee);

struct Gallery {
    spinner: Shape,
    angle: f32,
}

impl Gallery {
    fn new(cx: &mut Ctx) -> Result<Self> {
        cx.camera().set_clear_color(cx, Color::hex(0x1d2433));
        let shape = Shape::new(cx);
        let card = Figure::rounded_rect([36.0, 220.0, 120.0, 96.0], 20.0);
        shape.fill(cx, &card, SKY.with_alpha(0.25));
        shape.stroke(cx, card, Stroke::new(4.0, SKY));
        shape.fill(cx, Circle::new([226.0, 268.0], 40.0), CORAL);
        shape.fill(cx, Circle::new([266.0, 268.0], 40.0), GOLD.with_alpha(0.6));
        shape.fill(cx, Figure::arc([394.0, 268.0], 48.0, 125.0, 290.0).line_to([394.0, 268.0]), MINT);

        let knot = Figure::starting_at([40.0, 50.0]).cubic_to([280.0, 210.0], [-80.0, 210.0], [156.0, 50.0]);
        shape.stroke(cx, knot, Stroke::new(16.0, MINT.with_alpha(0.6)).with_cap(LineCap::Round));
        for (join, y) in [(LineJoin::Miter, 130.0), (LineJoin::Round, 88.0), (LineJoin::Bevel, 46.0)] {
            let zigzag = (0..5u8).map(|i| [194.0 + f32::from(i) * 28.0, y + f32::from(i % 2) * 32.0]);
            shape.stroke(cx, Figure::polyline(zigzag), Stroke::new(12.0, CORAL.with_alpha(0.8)).with_join(join));
        }
        for step in (0..12u8).map(f32::from) {
            let end = Vec2::new(340.0, 46.0) + Vec2::from_angle(step * 0.14) * 120.0;
            let start = end.lerp(Vec2::new(340.0, 46.0), 0.8);
            shape.stroke(cx, Figure::line(start, end), Stroke::new(3.0 * 0.75f32.powf(step), Color::WHITE));
        }

        let star = Shape::new(cx);
        let tip =
            |i: u8| Vec2::from_angle((f32::from(i) * 36.0 + 90.0).to_radians()) * [50.0, 22.0][usize::from(i % 2)];
        star.fill(cx, Figure::polygon((0..10).map(tip)), GOLD);
        star.set_position(cx, [545.0, 264.0]);
        star.set_outline(cx, Outline::new(6.0, Color::WHITE));

        let spinner = Shape::new(cx);
        spinner.set_position(cx, [545.0, 106.0]);
        cx.on_update(Self::update);
        Ok(Self { spinner, angle: 0.0 })
    }

    fn update(&mut self, cx: &mut Ctx) {
        self.angle += 240.0 * cx.dt();
        self.spinner.clear(cx);
        self.spinner.stroke(cx, Circle::new(Vec2::ZERO, 46.0), Stroke::new(14.0, SKY.with_alpha(0.2)));
        let arc = Figure::arc(Vec2::ZERO, 46.0, self.angle, 110.0);
        self.spinner.stroke(cx, arc, Stroke::new(14.0, SKY).with_cap(LineCap::Round));

        let direction = f32::from(cx.key_down(Key::Up)) - f32::from(cx.key_down(Key::Down));
        cx.camera().set_zoom(cx, cx.camera().zoom(cx) * (direction * 2.0 * cx.dt()).exp2());
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Shapes", 640, 360).with_resizable(false), Gallery::new)
}
