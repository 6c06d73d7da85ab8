//! Lists the nodes that draw themselves as quads.

use super::scope::Scope;
use super::{DrawListBuilder, Look};
use crate::assets::{Blend, Material, Texture};
use crate::base::color::to_bytes;
use crate::base::error::warn;
use crate::base::geometry::{Bounds, Rect};
use crate::render::atlas::{Atlas, Location};
use crate::render::batch::Art;
use crate::render::draw_list::{DrawList, TintedQuad};
use crate::render::gl::{Gl, PlainVertex};
use crate::shader::BlendFactor;
use crate::tree::{DrawContext, Drawing, MeshSink, NodeId, PartStyle, Quad, QuadConsumer};
use glam::{Affine2, Mat2, Vec2, Vec4};

struct ListPen<'a> {
    gl: Gl<'a>,
    atlas: &'a mut Atlas,
    list: &'a mut DrawList,
    white: &'a Texture,
    /// What the camera draws into, and so may not read.
    target: Option<&'a Texture>,
    material: Option<&'a Material>,
    blend: Blend,
    /// The node's premultiplied colour, times its opacity.
    tint: Vec4,
    is_straight: bool,
    node_to_world: Affine2,
    node_to_vertex: Affine2,
    world_to_pixel: Mat2,
    /// In the node's space. `None` if a vertex shader may bring anything into view.
    visible: Option<Bounds>,
    /// Around the quads so far, in the node's space.
    covered: Bounds,
    met_target: bool,
    met_bad_index: bool,
    /// The blend of the last part that was not drawn with the normal one.
    special_blend: Blend,
}

impl DrawListBuilder<'_> {
    pub(super) fn list_drawing(&mut self, id: NodeId, drawing: &dyn Drawing, look: Look, scope: &mut Scope) {
        let (node, screen, node_to_world) = (self.tree.get(id), self.tree.screen(), self.tree.world(id).transform);
        let material = self.tree.material_of(id).map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let lent = self.tree.container_of(id).map_or(Vec4::ONE, |container| container.color.premultiplied());
        let (node_to_pixel, tint) =
            (self.world_to_pixel * node_to_world, look.color.premultiplied() * lent * look.opacity);
        let pixel_to_node = node_to_pixel.inverse();
        if !pixel_to_node.is_finite() || translation.is_none() && tint.w == 0.0 {
            return;
        }
        let target = self.camera.target.as_deref();
        let (size, visible) = (node.placement.size(screen.size), scope.clip.under(pixel_to_node));
        let mut sink = ListPen {
            gl: self.gl,
            atlas: &mut self.painter.atlas,
            list: self.list,
            white: &self.painter.white,
            target,
            material: self.tree.material_of(id),
            blend: look.blend,
            tint,
            is_straight: translation.is_some_and(|it| it.is_straight()),
            node_to_world,
            node_to_vertex: if translation.is_some_and(|it| it.local_positions) {
                Affine2::IDENTITY
            } else {
                node_to_world
            },
            world_to_pixel: self.world_to_pixel.matrix2,
            visible: Some(visible).filter(|_| !material.as_ref().is_some_and(|it| it.may_move_vertices())),
            covered: Bounds::EMPTY,
            met_target: false,
            met_bad_index: false,
            special_blend: Blend::Normal,
        };
        let is_opaque = tint.w >= 1.0 && translation.is_none() && look.blend == Blend::Normal;
        let context = DrawContext { size, node_to_world, node_to_pixel, visible, screen, is_opaque };
        if sink.visible.is_some() && context.culls(drawing) {
            return;
        }
        drawing.draw(&context, &mut MeshSink(&mut sink));

        let ListPen { covered, met_target, met_bad_index, special_blend, .. } = sink;
        if met_bad_index && !std::mem::replace(&mut self.painter.has_warned_of_bad_index, true) {
            warn("a drawing gave a triangle with an index past the end of its vertices; such triangles are left out");
        }
        if let Some(target) = target.filter(|_| met_target) {
            self.painter.warn_of_feedback(target);
        }
        if scope.picture.is_some() && !covered.is_empty() {
            let texel_to_node = drawing.texel_size().map(Mat2::from_diagonal);
            scope.include(self.contents_within(id, covered.rect(), texel_to_node, special_blend));
        }
    }
}

impl QuadConsumer for ListPen<'_> {
    fn report_bad_index(&mut self) {
        self.met_bad_index = true;
    }

    fn quad(&mut self, PartStyle { texture, filter, blend }: PartStyle<'_>, patch: &Quad) {
        let bounds = Bounds::around(patch.corners);
        if texture.is_some() && texture == self.target {
            self.met_target = true;
            return;
        } else if self.visible.is_some_and(|it| !bounds.touches(it)) || !patch.corners.iter().all(|it| it.is_finite()) {
            return;
        }
        self.covered = self.covered.union(bounds);
        let blend = blend.unwrap_or(self.blend);
        if blend != Blend::Normal {
            self.special_blend = blend;
        }
        // Such a blend multiplies by the alpha itself, and the node's opacity must not count twice.
        let applies_alpha = matches!(blend, Blend::Factors(BlendFactor::SourceAlpha, _)) && self.tint.w > 0.0;
        let tint = if applies_alpha { (self.tint / self.tint.w).with_w(self.tint.w) } else { self.tint };
        let uvs = if texture.is_some() || self.material.is_some() { patch.uvs } else { [Vec2::splat(0.5); 4] };
        let position = |i: usize| self.node_to_vertex.transform_point2(patch.corners[i]);
        let quad = TintedQuad {
            vertices: std::array::from_fn(|i| PlainVertex { position: position(i), uv: uvs[i] }),
            tints: patch.colors.map(|color| {
                let color = color * tint;
                to_bytes(if self.is_straight && color.w > 0.0 { (color / color.w).with_w(color.w) } else { color })
            }),
        };

        let texture = texture.unwrap_or(self.white);
        let may_be_packed = self.material.is_none() && uvs.iter().all(|uv| Rect::UNIT.contains(*uv));
        let location = if may_be_packed { self.atlas.locate(self.gl, texture, filter) } else { Location::own(texture) };
        let art = Art { source: &location.source, filter, blend };
        match self.material {
            Some(material) => self.list.add_with_material(quad, art, material, self.node_to_world),
            None => self.list.add(quad.at(&location, self.world_to_pixel), art),
        }
    }
}
