//! Adds a [`Drawing`]'s quads to the draw list, with its node's transform, colour and material.

use super::{BuildScope, BuilderResources, DrawListBuilder, NodeStyle, PlacedNode};
use crate::base::color::to_bytes;
use crate::base::{Bounds, warn};
use crate::render::draw_list::{BatchState, DrawList, TintedQuad};
use crate::render::gl::PlainVertex;
use crate::tree::QuadConsumer;
use crate::{Blend, BlendFactor, DrawContext, Drawing, Material, MeshSink, PartStyle, Quad, Rect, Texture};
use glam::{Affine2, Mat2, Vec2, Vec4};

/// A uv that rounding has put this many texels outside its frame still counts as inside.
const FRAME_TOLERANCE: f32 = 0.01;

/// Receives the quads that one drawing gives to its [`MeshSink`].
struct DrawListSink<'a> {
    resources: &'a mut BuilderResources,
    list: &'a mut DrawList,
    /// The camera's render texture, which a quad may not sample.
    target: Option<&'a Texture>,
    material: Option<&'a Material>,
    blend: Blend,
    /// The node's premultiplied colour, times its opacity.
    tint: Vec4,
    /// Whether the material expects vertex colours with straight alpha.
    is_straight: bool,
    /// Whether the quads form the silhouette of an outline or a stencil.
    is_offscreen: bool,
    node_to_world: Affine2,
    /// `node_to_world`, or the identity for a material that transforms positions itself.
    node_to_vertex: Affine2,
    world_to_pixel: Mat2,
    /// In the node's space. `None` if a vertex shader may bring anything into view.
    visible: Option<Bounds>,
    /// The bounds of the quads so far, in the node's space.
    covered: Bounds,
    /// The last blend other than `Normal` that a quad used, if any did.
    special_blend: Blend,
}

impl DrawListBuilder<'_> {
    pub(super) fn add_drawing(
        &mut self,
        placed: PlacedNode,
        drawing: &dyn Drawing,
        style: NodeStyle,
        scope: &mut BuildScope,
    ) {
        let PlacedNode { id, mut node_to_world, .. } = placed;
        let material = self.tree.material_of(id).map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let container_tint = self.tree.container_of(id).map_or(Vec4::ONE, |container| container.color.premultiplied());
        let tint = style.color.premultiplied() * container_tint * style.opacity;
        // An outline or a stencil measures what was drawn by the node's true transform.
        if drawing.is_in_world_space() && scope.offscreen.is_none() && is_flat(node_to_world) {
            node_to_world = Affine2::IDENTITY;
        }
        let node_to_pixel = self.world_to_pixel * node_to_world;
        let pixel_to_node = node_to_pixel.inverse();
        if !pixel_to_node.is_finite() || translation.is_none() && tint.w == 0.0 {
            return;
        }
        let screen = self.tree.screen();
        let size = self.tree.get(id).placement.size(screen.size);
        let visible = scope.clip.transformed(pixel_to_node);
        let is_opaque = tint.w >= 1.0 && translation.is_none() && style.blend == Blend::Normal;
        let context = DrawContext { size, node_to_world, node_to_pixel, visible, screen, is_opaque };
        let can_cull = !material.as_ref().is_some_and(|it| it.may_move_vertices());
        if can_cull && context.culls(drawing) {
            return;
        }

        let has_local_positions = translation.is_some_and(|it| it.local_positions);
        let mut sink = DrawListSink {
            resources: self.resources,
            list: self.list,
            target: self.camera.target.as_deref(),
            material: self.tree.material_of(id),
            blend: style.blend,
            tint,
            is_straight: translation.is_some_and(|it| it.is_straight()),
            is_offscreen: scope.offscreen.is_some(),
            node_to_world,
            node_to_vertex: if has_local_positions { Affine2::IDENTITY } else { node_to_world },
            world_to_pixel: self.world_to_pixel.matrix2,
            visible: can_cull.then_some(visible),
            covered: Bounds::EMPTY,
            special_blend: Blend::Normal,
        };
        drawing.draw(&context, &mut MeshSink(&mut sink));

        let DrawListSink { covered, special_blend, .. } = sink;
        if scope.offscreen.is_some() && !covered.is_empty() {
            let texel_to_node = drawing.texel_size().map(Mat2::from_diagonal);
            scope.include(self.contents_within(placed, covered.rect(), texel_to_node, special_blend));
        }
    }
}

/// Whether it has no inverse, or one that would lose a point's position to rounding.
fn is_flat(transform: Affine2) -> bool {
    const MIN_ASPECT: f32 = 1e-3;
    let axes = transform.matrix2;
    let extent = axes.x_axis.length_squared() + axes.y_axis.length_squared();
    transform.is_finite() && axes.determinant().abs() <= MIN_ASPECT * extent
}

impl QuadConsumer for DrawListSink<'_> {
    fn report_bad_index(&mut self) {
        if !std::mem::replace(&mut self.resources.has_warned_of_bad_index, true) {
            warn("a drawing gave a triangle with an index past the end of its vertices; such triangles are left out");
        }
    }

    fn quad(&mut self, PartStyle { texture, frame, filter, blend }: PartStyle<'_>, quad: &Quad) {
        if let Some(target) = self.target.filter(|target| texture == Some(target)) {
            return target.warn_of_feedback();
        }
        let bounds = Bounds::around(quad.corners);
        if self.visible.is_some_and(|it| !bounds.touches(it)) {
            return;
        }
        self.covered = self.covered.union(bounds);
        let blend = blend.unwrap_or(self.blend);
        if blend != Blend::Normal {
            self.special_blend = blend;
        }
        // This blend multiplies by alpha itself, so a premultiplied tint would apply the node's opacity twice.
        let applies_alpha = matches!(blend, Blend::Factors(BlendFactor::SourceAlpha, _)) && self.tint.w > 0.0;
        let tint = if applies_alpha { (self.tint / self.tint.w).with_w(self.tint.w) } else { self.tint };
        let uvs = if texture.is_some() || self.material.is_some() { quad.uvs } else { [Vec2::splat(0.5); 4] };
        let position = |i: usize| self.node_to_vertex.transform_point2(quad.corners[i]);
        let mut quad = TintedQuad {
            vertices: std::array::from_fn(|i| PlainVertex { position: position(i), uv: uvs[i] }),
            tints: quad.colors.map(|color| {
                let color = color * tint;
                to_bytes(if self.is_straight && color.w > 0.0 { (color / color.w).with_w(color.w) } else { color })
            }),
        };

        let may_be_packed = self.material.is_none() && uvs.iter().all(|uv| Rect::UNIT.contains(*uv));
        let location = self.resources.locate(texture, filter, may_be_packed);
        if let Some(frame) = frame.filter(|_| self.is_offscreen && may_be_packed)
            && let Some((rect, image)) = frame.rect().zip(frame.texture().fixed_size())
            && uvs.iter().all(|uv| rect.grown(FRAME_TOLERANCE).contains(*uv * image.as_vec2()))
        {
            return self.list.add_clamped(quad, rect, image, location, filter, blend);
        }
        quad.vertices = location.map_quad(quad.vertices, self.world_to_pixel);
        let state = BatchState { source: location.source, filter, blend };
        match self.material {
            Some(material) => self.list.add_with_material(quad, state, material, self.node_to_world),
            None => self.list.add(quad, state),
        }
    }
}
