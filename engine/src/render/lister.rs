//! Turns the nodes that a camera sees into a draw list.

mod clipped;
mod drawn;
mod outlined;
mod scope;
mod sprites;

use super::atlas::Location;
use super::batch::Art;
use super::draw_list::DrawList;
use super::gl::Gl;
use super::node_quad;
use super::outline::{Contents, OutlineVertex};
use super::painter::Pipeline;
use super::quad_cache::QuadCache;
use crate::assets::{Blend, Filter, Material, SpriteFrame, Texture};
use crate::base::color::Color;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, Rect};
use crate::shader::Translation;
use crate::tree::{CameraData, Content, DrawItem, DrawOrder, Layers, NodeData, NodeId, Outline, Tree, View};
use glam::{Affine2, Mat2, UVec2, Vec2};
use outlined::Flood;
use scope::Scope;

/// A vertex shader that may move its corners is given room for the quad's own size on each side, and at least this.
const LEAST_ROOM_TO_MOVE: f32 = 64.0;
/// A frame no larger than this is a stretched fill, with no soft edge.
const FILL_TEXELS: f32 = 4.0;

pub(super) struct DrawListBuilder<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
    pub order: &'a DrawOrder,
    pub cache: &'a QuadCache,
    pub camera: &'a CameraData,
    /// The camera's, but for a stencil.
    pub visibility: Layers,
    pub view: &'a View,
    pub world_to_pixel: Affine2,
    /// Where the viewport starts in the target that it is drawn into.
    pub origin: UVec2,
    pub list: &'a mut DrawList,
    pub painter: &'a mut Pipeline,
}

/// How a node's own quad is drawn.
#[derive(Clone, Copy)]
struct Look {
    color: Color,
    opacity: f32,
    blend: Blend,
}

impl Look {
    /// The colour of the art, and the opacity that its alpha stands for. A gradient's two alphas are its art.
    fn split_alpha(self, node: &NodeData) -> (Color, f32) {
        match node.content {
            Content::Gradient(_) => (self.color, 1.0),
            _ => (self.color.with_alpha(1.0), self.color.premultiplied().w),
        }
    }
}

impl DrawListBuilder<'_> {
    /// Takes turns until the list is full, so that it stays small at any size of scene. `outline` is the camera's own.
    pub fn list(&mut self, turns: &mut &[DrawItem], outline: Option<&Outline>) -> Result {
        let mut scope = Scope { clip: self.viewport(), picture: None };
        if let Some(outline) = outline {
            let (flood, turns) = (Flood::around_group(outline, None, 1.0), std::mem::take(turns));
            return self.list_flooded(&flood, &mut scope, |lister, scope| lister.list_turns(turns, scope));
        }
        while let Some(next) = turns.first()
            && !self.list.is_too_full_for(self.order.count_sprites(*next))
        {
            self.list_first(turns, &mut scope)?;
        }
        Ok(())
    }

    fn list_turns(&mut self, mut turns: &[DrawItem], scope: &mut Scope) -> Result {
        while !turns.is_empty() {
            self.list_first(&mut turns, scope)?;
        }
        Ok(())
    }

    /// Takes the first turn, with its members. It recurses only into outlined groups and clips, whose depths have limits.
    fn list_first(&mut self, turns: &mut &[DrawItem], scope: &mut Scope) -> Result {
        let first = turns.split_off_first();
        let mut take = |count: u32| turns.split_off(..count as usize).unwrap_or_default();
        match first {
            Some(&DrawItem::Sprites(run)) => self.list_run(run as usize, scope),
            Some(&DrawItem::Draw(id)) if self.sees(id) => self.list_node(id, scope),
            Some(&DrawItem::Group { id, length }) if self.sees(id) => self.list_family(id, take(length), scope),
            Some(&DrawItem::Clip { id, stencil, members }) => {
                self.list_clipped(id, take(stencil), take(members), scope)
            }
            // A group that this camera does not see leaves its members to take their own turns.
            _ => Ok(()),
        }
    }

    fn sees(&self, id: NodeId) -> bool {
        let world = self.tree.world(id);
        world.shown && self.visibility.contains(world.layer)
    }

    fn list_family(&mut self, id: NodeId, members: &[DrawItem], scope: &mut Scope) -> Result {
        let Some(outline) = self.tree.get(id).outline() else { return self.list_turns(members, scope) };
        let flood = Flood::around_group(outline, Some(id), self.tree.world(id).opacity);
        self.list_flooded(&flood, scope, |lister, scope| lister.list_turns(members, scope))
    }

    fn list_node(&mut self, id: NodeId, scope: &mut Scope) -> Result {
        let node = self.tree.get(id);
        if let Some(target) = self.camera.target.as_ref().filter(|target| reads(self.tree, id, target)) {
            self.painter.warn_of_feedback(target);
            return Ok(());
        }
        let blend = node.blend();
        let mut look = Look { color: node.color, opacity: scope.share_of(self.tree.world(id).opacity), blend };
        if let Some(outline) = node.outline().filter(|_| !node.is_outlined_group()) {
            return self.list_outlined(id, outline, look, scope);
        }
        // The alpha of a group's own colour is no part of the silhouette, and fades its own art alone.
        if let Some(picture) = scope.picture.as_mut().filter(|picture| picture.owner == Some(id)) {
            let alpha;
            (look.color, alpha) = look.split_alpha(node);
            picture.contents.needs_own_place |= alpha < 1.0;
        }
        self.list_plain(id, look, scope);
        Ok(())
    }

    fn list_plain(&mut self, id: NodeId, look @ Look { color, opacity, blend }: Look, scope: &mut Scope) {
        let (node, transform) = (self.tree.get(id), self.tree.world(id).transform);
        if let Content::Drawing(drawing) = &node.content {
            return self.list_drawing(id, &**drawing, look, scope);
        }
        let material = node.material().map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let content = node.quad_rect(self.tree.screen());
        let corners = content.corners_under(transform);
        let positions = if translation.is_some_and(|it| it.local_positions) { content.corners() } else { corners };
        let quad = node_quad::quad(node, positions, color, opacity, translation.is_some_and(Translation::is_straight));
        // A material may draw whatever the colour is, as in Cocos.
        let is_clear = translation.is_none() && quad.tints == [[0; 4]; 4];
        let is_out_of_view =
            material.as_ref().is_none_or(|it| it.translation.has_builtin_vertex_stage && !it.overrides_a_matrix())
                && !Bounds::around(corners.map(|it| self.world_to_pixel.transform_point2(it))).touches(scope.clip);
        if is_clear || is_out_of_view || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        if scope.picture.is_some() {
            let contents = self.contents_of(id, blend);
            if contents.bounds.intersection(scope.clip).is_empty() {
                return;
            }
            scope.include(contents);
        }

        let (texture, filter, frame) = match &node.content {
            Content::Sprite(sprite) => (sprite.frame.texture(), sprite.filter, Some(&sprite.frame)),
            _ => (&self.painter.white, Filter::Linear, None),
        };
        let may_be_packed = translation.is_none() && frame.is_none_or(SpriteFrame::is_within_texture);
        let location =
            if may_be_packed { self.painter.atlas.locate(self.gl, texture, filter) } else { Location::own(texture) };
        let art = Art { source: &location.source, filter, blend };
        match (node.material(), frame.and_then(SpriteFrame::rect)) {
            (Some(material), _) => self.list.add_with_material(quad, art, material, transform),
            (None, Some(rect)) if scope.picture.is_some() => {
                let fenced = OutlineVertex::fenced(quad, rect, texture.pixels(self.tree.screen()));
                self.list.add_outlined(fenced.map(|vertex| vertex.at(&location)), art, None);
            }
            (None, _) => self.list.add(quad.at(&location, self.world_to_pixel.matrix2), art),
        }
    }

    fn viewport(&self) -> Bounds {
        Bounds::of_size(self.view.viewport.size.as_vec2())
    }

    /// What the node's own quad adds to a group's picture.
    fn contents_of(&self, id: NodeId, blend: Blend) -> Contents {
        let (node, screen) = (self.tree.get(id), self.tree.screen());
        let is_fill =
            matches!(&node.content, Content::Sprite(it) if it.frame.cut(screen).size.max_element() <= FILL_TEXELS);
        let texel_to_node = node.texel_to_node(screen).filter(|_| !is_fill).map(|it| it.matrix2);
        self.contents_within(id, node.quad_rect(screen), texel_to_node, blend)
    }

    /// `covered` is in the node's space.
    fn contents_within(&self, id: NodeId, covered: Rect, texel_to_node: Option<Mat2>, blend: Blend) -> Contents {
        let material = self.tree.material_of(id).map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let node_to_pixel = self.world_to_pixel * self.tree.world(id).transform;
        let quad = Bounds::around(covered.corners_under(node_to_pixel));
        let room = quad.size().max_element().max(LEAST_ROOM_TO_MOVE);
        Contents {
            bounds: if material.as_ref().is_some_and(|it| it.may_move_vertices()) {
                quad.grown(Vec2::splat(room))
            } else {
                quad
            },
            texel: texel_to_node.map_or(Mat2::IDENTITY, |it| node_to_pixel.matrix2 * it),
            reads_frag_coord: translation.is_some_and(|it| it.reads_frag_coord),
            needs_own_place: blend != Blend::Normal || translation.is_some_and(Translation::mixes_with_backdrop),
        }
    }
}

fn reads(tree: &Tree, id: NodeId, texture: &Texture) -> bool {
    matches!(&tree.get(id).content, Content::Sprite(sprite) if sprite.frame.texture() == texture)
        || tree.material_of(id).is_some_and(|material| material.reads(texture))
}
