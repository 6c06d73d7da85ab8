//! The alpha of a node's own art at a point, worked out on the CPU.

use super::mesh_sink::QuadConsumer;
use super::node::Content;
use super::storage::{NodeId, Tree};
use crate::base::Bounds;
use crate::{DrawContext, MeshSink, PartStyle, Quad, Rect, Texture};
use glam::{Affine2, Vec2, Vec3, Vec4};

/// Finds the alpha that quads add up to at one point.
struct Probe {
    point: Vec2,
    alpha: f32,
}

impl Tree {
    /// `alpha` is used in place of the alpha of the node's colour.
    /// Materials and outlines are left out, and a render texture counts as opaque.
    pub fn art_alpha(&self, id: NodeId, world_point: Vec2, alpha: f32) -> f32 {
        let node = self.get(id);
        let screen = self.screen();
        let node_to_world = self.world(id).transform;
        let size = node.placement.size(screen.size);
        let point = node_to_world.inverse().transform_point2(world_point);
        let mut probe = Probe { point, alpha: 0.0 };
        let mut probe_quad = |texture, rect: Rect, uvs, alphas: [f32; 4]| {
            let quad = Quad { corners: rect.corners(), uvs, colors: alphas.map(Vec4::splat) };
            probe.quad(PartStyle { texture, ..PartStyle::untextured() }, &quad);
        };
        match &node.content {
            _ if !point.is_finite() => {}
            Content::Sprite(sprite) => {
                let Rect { origin, size } = node.quad_rect(screen);
                let flips = Vec2::new(sprite.flip_x.into(), sprite.flip_y.into());
                let flipped = Rect { origin: origin + size * flips, size: size * (1.0 - flips * 2.0) };
                probe_quad(Some(sprite.frame.texture()), flipped, sprite.frame.corner_uvs(), [alpha; 4]);
            }
            Content::Fill => probe_quad(None, Rect::of_size(size), [Vec2::ZERO; 4], [alpha; 4]),
            Content::Gradient(gradient) => {
                let rise = gradient.end_color.premultiplied().w - alpha;
                probe_quad(
                    None,
                    Rect::of_size(size),
                    [Vec2::ZERO; 4],
                    gradient.end_weights().map(|it| alpha + rise * it),
                );
            }
            Content::Drawing(drawing) => {
                let node_to_pixel = Affine2::from_scale(Vec2::splat(screen.pixel_ratio))
                    * Affine2::from_translation(-world_point)
                    * node_to_world;
                let visible = Bounds::of_size(Vec2::ZERO).grown(Vec2::ONE).transformed(node_to_pixel.inverse());
                let context = DrawContext { size, node_to_world, node_to_pixel, visible, screen, is_opaque: false };
                if !context.culls(&**drawing) {
                    drawing.draw(&context, &mut MeshSink(&mut probe));
                }
                return probe.alpha * alpha;
            }
            _ => {}
        }
        probe.alpha
    }
}

impl QuadConsumer for Probe {
    fn quad(&mut self, style: PartStyle<'_>, quad: &Quad) {
        let hit = [[0, 1, 2], [0, 2, 3]].into_iter().find_map(|triangle| {
            let [a, b, c] = triangle.map(|index| quad.corners[index] - self.point);
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = areas / areas.element_sum();
            weights.cmpge(Vec3::ZERO).all().then(|| triangle.into_iter().zip(weights.to_array()))
        });
        let Some(weights) = hit else { return };
        let uv: Vec2 = weights.clone().map(|(index, weight)| quad.uvs[index] * weight).sum();
        let tint: f32 = weights.map(|(index, weight)| quad.colors[index].w * weight).sum();
        let texel = style.texture.and_then(Texture::image).and_then(|image| {
            let texel = (uv * image.size().as_vec2()).as_uvec2().min(image.size() - 1);
            image.pixel(texel.x, texel.y)
        });
        self.alpha += (1.0 - self.alpha) * tint * texel.map_or(1.0, |texel| texel.a);
    }
}
