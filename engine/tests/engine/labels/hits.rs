use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{ClippingNode, Color, Headless, HitArea, Label, LayerColor};

#[test]
fn a_label_is_hit_exactly_where_it_is_drawn() {
    let views = [(1.0, 1.0, 1.0), (2.0, 1.0, 1.0), (1.5, 0.8, 1.0), (1.0, 0.5, 2.3), (2.0, -1.3, 0.7)];
    for ((ratio, scale, zoom), is_stencil) in views.into_iter().flat_map(|view| [(view, false), (view, true)]) {
        let mut game = Headless::new(config().with_pixel_ratio(ratio), |cx| {
            cx.camera().set_zoom(cx, zoom);
            let label = Label::new(cx, "Hit");
            label.set_scale(cx, scale);
            label.set_position(cx, Vec2::new(WIDTH as f32 + 0.6, HEIGHT as f32 - 0.5) / 2.0);
            if is_stencil {
                let clip = ClippingNode::from_stencil(cx, label);
                LayerColor::new(cx, Color::WHITE).add_to(cx, clip).on_tap(cx, |_: &mut (), _, _| {});
            } else {
                label.set_hit_area(cx, HitArea::Pixels);
                label.on_tap(cx, |_: &mut (), _, _| {});
            }
            Ok(())
        })
        .unwrap();
        let image = game.capture().unwrap();
        let picture = Picture::of(&image);
        let mut hit_count = 0;
        for (x, y) in (0..image.size().x as i32).flat_map(|x| (0..image.size().y as i32).map(move |y| (x, y))) {
            let is_hit = game.cx().node_at((Vec2::new(x as f32, y as f32) + 0.5) / ratio).is_some();
            let light = picture.at(x, y).x;
            let agrees = if is_hit { light > 0.49 } else { light < 0.51 };
            assert!(agrees, "{light} at {x}, {y}, with ratio {ratio}, scale {scale} and zoom {zoom}");
            hit_count += u32::from(is_hit);
        }
        assert!(hit_count > 40);
    }
}
