//! Lists the nodes that draw themselves as patches.

use super::scope::Scope;
use super::{Lister, Look};
use crate::asset::{Material, Texture};
use crate::color::to_bytes;
use crate::geometry::Bounds;
use crate::gl::Vertex;
use crate::render::draw_list::{Art, DrawList};
use crate::scene::{Blend, Drawing, Ink, NodeId, Patch, Pen, Sight};
use crate::shader::Factor;
use glam::{Affine2, Mat2, Vec4};

struct ListPen<'a> {
    list: &'a mut DrawList,
    white: &'a Texture,
    /// What the camera draws into, and so may not read.
    target: Option<&'a Texture>,
    material: Option<&'a Material>,
    blend: Blend,
    tint: Vec4,
    is_straight: bool,
    node_to_world: Affine2,
    node_to_vertex: Affine2,
    /// Around the patches so far, in the node's space.
    covered: Bounds,
    met_target: bool,
}

impl Lister<'_> {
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
        // Such a blend multiplies by the alpha itself, and the node's opacity must not count twice.
        let is_weighed = matches!(look.blend, Blend::Factors(Factor::SourceAlpha, _)) && tint.w > 0.0;
        let tint = if is_weighed { (tint / tint.w).with_w(tint.w) } else { tint };
        let target = self.camera.target.as_deref();
        let mut pen = ListPen {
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
            covered: Bounds::EMPTY,
            met_target: false,
        };
        let (size, visible) = (node.placement.size(screen.size), scope.clip.under(pixel_to_node));
        let is_opaque = tint.w >= 1.0 && translation.is_none() && look.blend == Blend::Normal;
        drawing.draw(&Sight { size, node_to_world, node_to_pixel, visible, screen, is_opaque }, &mut pen);

        let ListPen { covered, met_target, .. } = pen;
        if let Some(target) = target.filter(|_| met_target) {
            self.painter.warn_of_feedback(target);
        }
        if scope.picture.is_some() && !covered.is_empty() {
            let texel_to_node = drawing.texel().map(Mat2::from_diagonal);
            scope.include(self.contents_within(id, covered.rect(), texel_to_node, look.blend));
        }
    }
}

impl Pen for ListPen<'_> {
    fn patch(&mut self, Ink { texture, filter }: Ink<'_>, patch: &Patch) {
        if texture.is_some() && texture == self.target {
            self.met_target = true;
        } else if patch.corners.iter().all(|corner| corner.is_finite()) {
            self.covered = self.covered.union(Bounds::around(patch.corners));
            let quad = std::array::from_fn(|i| {
                let color = patch.colors[i] * self.tint;
                let color = if self.is_straight && color.w > 0.0 { (color / color.w).with_w(color.w) } else { color };
                let position = self.node_to_vertex.transform_point2(patch.corners[i]);
                Vertex { position, color: to_bytes(color), uv: patch.uvs[i] }
            });
            let art = Art { texture: texture.unwrap_or(self.white), filter, blend: self.blend };
            self.list.add(quad, art, self.material, self.node_to_world);
        }
    }
}
