//! What a clipping node holds, and which points it lets through.

use crate::asset::Texture;
use crate::geometry::{Bounds, Rect};
use crate::scene::{Content, Ink, NodeId, Patch, Pen, Sight, Tree};
use glam::{Affine2, Vec2, Vec3, Vec4};
use smallvec::{SmallVec, smallvec};

/// How deep clipping nodes may nest. Deeper ones clip nothing, after a warning.
pub(crate) const CLIP_DEPTH: usize = 16;

pub(crate) struct ClipData {
    /// Read it through [`Tree::stencil`], because it may have been moved or freed since.
    pub stencil: Option<NodeId>,
    pub is_inverted: bool,
    pub is_clipping: bool,
}

/// Finds the alpha that patches add up to at one point.
struct Probe {
    point: Vec2,
    alpha: f32,
}

impl Tree {
    #[track_caller]
    pub fn stencil(&self, id: NodeId) -> Option<NodeId> {
        let Content::Clip(clip) = &self.get(id).content else { return None };
        clip.stencil.filter(|stencil| self.contains(*stencil) && self.parent(*stencil) == Some(id))
    }

    /// What the stencil inherits from its clip. That fades the members already, so it must not fade the stencil too.
    pub fn opacity_lent_to_stencil(&self, id: NodeId) -> f32 {
        if self.get(id).cascades_opacity { self.world(id).opacity } else { 1.0 }
    }

    /// Whether at least half of a descendant at that world point gets past this node. Only a clip stops any.
    ///
    /// A stencil's materials and outlines are left out, and a render texture in it counts as opaque.
    pub fn lets_through(&self, id: NodeId, point: Vec2) -> bool {
        self.lets_through_at_depth(id, point, 0)
    }

    fn lets_through_at_depth(&self, id: NodeId, point: Vec2, depth: usize) -> bool {
        let Content::Clip(clip) = &self.get(id).content else { return true };
        if !clip.is_clipping || depth == CLIP_DEPTH {
            return true;
        }
        let Some(stencil) = self.stencil(id) else { return self.box_contains(id, point) != clip.is_inverted };
        let (lent, mut clear) = (self.opacity_lent_to_stencil(id), 1.0);
        let mut waiting: SmallVec<[NodeId; 16]> = smallvec![stencil];
        while let Some(part) = waiting.pop() {
            if self.get(part).visible && self.lets_through_at_depth(part, point, depth + 1) {
                clear *= 1.0 - self.own_alpha(part, point) * (self.world(part).opacity / lent).min(1.0);
                waiting.extend(self.children(part).filter(|child| Some(*child) != self.stencil(part)));
            }
        }
        (clear <= 0.5) != clip.is_inverted
    }

    fn box_contains(&self, id: NodeId, point: Vec2) -> bool {
        let size = self.get(id).placement.size(self.screen().size);
        Rect::UNIT.contains(self.world(id).transform.inverse().transform_point2(point) / size)
    }

    fn own_alpha(&self, id: NodeId, world_point: Vec2) -> f32 {
        let (node, screen, node_to_world) = (self.get(id), self.screen(), self.world(id).transform);
        let (size, point) = (node.placement.size(screen.size), node_to_world.inverse().transform_point2(world_point));
        let mut probe = Probe { point, alpha: 0.0 };
        let mut probe_quad = |texture, rect: Rect, uvs, alphas: [f32; 4]| {
            let patch = Patch { corners: rect.corners(), uvs, colors: alphas.map(Vec4::splat) };
            probe.patch(Ink { texture, filter: Default::default() }, &patch);
        };
        let alpha = node.color.premultiplied().w;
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
                    gradient.end_shares().map(|it| alpha + rise * it),
                );
            }
            Content::Drawing(drawing) => {
                let node_to_pixel = Affine2::from_scale(Vec2::splat(screen.pixel_ratio))
                    * Affine2::from_translation(-world_point)
                    * node_to_world;
                let visible = Bounds::of_size(Vec2::ZERO).grown(Vec2::ONE).under(node_to_pixel.inverse());
                drawing
                    .draw(&Sight { size, node_to_world, node_to_pixel, visible, screen, is_opaque: false }, &mut probe);
                return probe.alpha * alpha;
            }
            _ => {}
        }
        probe.alpha
    }
}

impl Pen for Probe {
    fn patch(&mut self, ink: Ink<'_>, patch: &Patch) {
        let hit = [[0, 1, 2], [0, 2, 3]].into_iter().find_map(|triangle| {
            let [a, b, c] = triangle.map(|index| patch.corners[index] - self.point);
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = areas / areas.element_sum();
            weights.cmpge(Vec3::ZERO).all().then(|| triangle.into_iter().zip(weights.to_array()))
        });
        let Some(weights) = hit else { return };
        let uv: Vec2 = weights.clone().map(|(index, weight)| patch.uvs[index] * weight).sum();
        let tint: f32 = weights.map(|(index, weight)| patch.colors[index].w * weight).sum();
        let texel = ink.texture.and_then(Texture::image).and_then(|image| {
            let texel = (uv * image.size().as_vec2()).as_uvec2().min(image.size() - 1);
            image.pixel(texel.x, texel.y)
        });
        self.alpha += (1.0 - self.alpha) * tint * texel.map_or(1.0, |texel| texel.a);
    }
}
