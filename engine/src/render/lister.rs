//! Turns the nodes that a camera sees into a draw list.

use super::draw_list::{Art, DrawList};
use super::node_quad;
use super::outline::{Contents, FieldSprite, OutlineVertex, Ruler};
use super::painter::Painter;
use crate::asset::{Material, Texture};
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Bounds, Rect};
use crate::gl::Gl;
use crate::scene::{Blend, CameraData, Content, Filter, NodeData, NodeId, Outline, Tree, Turn, View};
use crate::shader::Translation;
use glam::{Affine2, Mat2, UVec2, Vec2};

/// How far outside the viewport a group's picture may reach, in pixels. Art beyond that casts no outline into view.
const WIDEST_MARGIN: f32 = 2048.0;
/// A frame no larger than this is a stretched fill, with no soft edge.
const FILL_TEXELS: f32 = 4.0;

pub(super) struct Lister<'a> {
    pub gl: Gl<'a>,
    pub tree: &'a Tree,
    pub camera: &'a CameraData,
    pub view: &'a View,
    pub world_to_pixel: Affine2,
    /// Where the viewport starts in the target that it is drawn into.
    pub origin: UVec2,
    pub list: &'a mut DrawList,
    pub painter: &'a mut Painter,
}

/// The camera's viewport, or a group's picture.
struct Scope {
    /// The pixels that can bear on the result.
    clip: Bounds,
    /// What the pictures around it will be faded by.
    opacity: f32,
    /// Kept only for a group.
    contents: Option<Contents>,
}

/// How a node's own quad is drawn.
#[derive(Clone, Copy)]
struct Look {
    color: Color,
    opacity: f32,
    blend: Blend,
}

impl Scope {
    fn share_of(&self, opacity: f32) -> f32 {
        (opacity / self.opacity).min(1.0)
    }
}

impl Lister<'_> {
    /// `outline` is the camera's own.
    pub fn list(&mut self, turns: &[Turn], outline: Option<&Outline>) -> Result {
        let mut scope = Scope { clip: self.viewport(), opacity: 1.0, contents: None };
        let Some(outline) = outline else { return self.list_turns(turns, &mut scope) };
        let ruler = self.ruler(outline, Affine2::IDENTITY, Affine2::IDENTITY);
        self.list_group(ruler, Blend::Normal, 1.0, &mut scope, |lister, inner| lister.list_turns(turns, inner))
    }

    /// It recurses only into outlined groups, whose depth has a limit.
    fn list_turns(&mut self, mut turns: &[Turn], scope: &mut Scope) -> Result {
        while let Some(&turn) = turns.split_off_first() {
            match turn {
                Turn::Draw(id) if self.sees(id) => self.list_node(id, scope)?,
                Turn::Group { id, length } if self.sees(id) => {
                    let members;
                    (members, turns) = turns.split_at(length as usize);
                    self.list_family(id, members, scope)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn sees(&self, id: NodeId) -> bool {
        let world = self.tree.world(id);
        world.shown && self.camera.visibility.contains(world.layer)
    }

    fn list_family(&mut self, id: NodeId, members: &[Turn], scope: &mut Scope) -> Result {
        let (node, world) = (self.tree.get(id), self.tree.world(id));
        let Some(outline) = &node.outline else { return self.list_turns(members, scope) };
        // An opacity that the children do not inherit fades only what is the node's own.
        let (band, opacity) =
            if node.cascades_opacity { (1.0, world.opacity) } else { (scope.share_of(world.opacity), scope.opacity) };
        let ruler = self.ruler(outline, world.transform, Affine2::IDENTITY).filter(|_| opacity > 0.0);
        let ruler = ruler.map(|ruler| ruler.faded(band, scope.share_of(opacity)));
        self.list_group(ruler, Blend::Normal, opacity, scope, |lister, inner| lister.list_turns(members, inner))
    }

    fn list_node(&mut self, id: NodeId, scope: &mut Scope) -> Result {
        let node = self.tree.get(id);
        if let Some(target) = self.camera.target.as_ref().filter(|target| reads(node, target)) {
            self.painter.warn_of_feedback(target);
            return Ok(());
        }
        let blend = if let Content::Sprite(sprite) = &node.content { sprite.blend } else { Blend::Normal };
        let look = Look { color: node.color, opacity: scope.share_of(self.tree.world(id).opacity), blend };
        match node.outline.as_ref().filter(|_| !node.is_outlined_group()) {
            Some(outline) => return self.list_outlined(id, outline, look, scope),
            None => self.list_plain(id, look, scope),
        }
        Ok(())
    }

    fn list_outlined(&mut self, id: NodeId, outline: &Outline, look: Look, scope: &mut Scope) -> Result {
        let node = self.tree.get(id);
        // A colour's alpha is opacity, and so no part of the silhouette. A gradient's two are its art.
        let is_gradient = matches!(node.content, Content::Gradient(_));
        let (color, alpha) = if is_gradient { (look.color, 1.0) } else { (look.color.with_alpha(1.0), look.color.a) };
        let opacity = look.opacity * alpha.clamp(0.0, 1.0);
        if opacity.is_nan() || opacity == 0.0 {
            return Ok(());
        }

        if let (Some(plan), Content::Sprite(sprite)) =
            (FieldSprite::new(self.tree, id, outline, self.view), &node.content)
        {
            let bounds = plan.bounds();
            if bounds.intersection(scope.clip).is_empty() {
                return Ok(());
            }
            let mut fields = self.painter.shared.fields.borrow_mut();
            if let Some((quad, page)) = plan.quad(self.gl, &mut fields, color.premultiplied(), opacity)? {
                let art = Art { texture: sprite.frame.texture(), filter: sprite.filter, blend: look.blend };
                self.list.add_outlined(quad, art, Some(page));
                if let Some(contents) = &mut scope.contents {
                    contents.include(Contents { texel: self.texel_to_pixel(id), ..Contents::within(bounds) });
                }
                return Ok(());
            }
        }

        let cell_to_node = node.texel_to_node(self.tree.screen()).unwrap_or_default();
        let ruler = self.ruler(outline, self.tree.world(id).transform, cell_to_node).map(|it| it.faded(1.0, opacity));
        self.list_group(ruler, look.blend, 1.0, scope, |lister, inner| {
            lister.list_plain(id, Look { color, opacity: 1.0, blend: Blend::Normal }, inner);
            Ok(())
        })
    }

    fn list_plain(&mut self, id: NodeId, Look { color, opacity, blend }: Look, scope: &mut Scope) {
        let (node, transform) = (self.tree.get(id), self.tree.world(id).transform);
        let material = node.material.as_ref().map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let content = Rect::of_size(node.placement.size(self.tree.screen().size));
        let corners = content.corners_under(transform);
        let positions = if translation.is_some_and(|it| it.local_positions) { content.corners() } else { corners };
        let quad = node_quad::quad(node, positions, color, opacity, translation.is_some_and(Translation::is_straight));
        // A material may draw whatever the colour is, as in Cocos.
        let is_clear = translation.is_none() && quad.iter().all(|vertex| vertex.color == [0; 4]);
        if is_clear || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }

        let (art, frame) = match &node.content {
            Content::Sprite(it) => (Art { texture: it.frame.texture(), filter: it.filter, blend }, it.frame.rect()),
            _ => (Art { texture: &self.painter.white, filter: Filter::Linear, blend }, None),
        };
        if let Some(contents) = &mut scope.contents {
            let bounds = match translation {
                Some(translation) if translation.may_move_vertices => Bounds::EVERYWHERE,
                _ => Bounds::around(content.corners_under(self.world_to_pixel * transform)),
            };
            if bounds.intersection(scope.clip).is_empty() {
                return;
            }
            let reads_frag_coord = translation.is_some_and(|it| it.reads_frag_coord);
            contents.include(Contents { bounds, texel: self.texel_to_pixel(id), reads_frag_coord });
            if let Some(frame) = frame.filter(|_| translation.is_none()) {
                let (frame, image) =
                    (Bounds { min: frame.origin, max: frame.max() }, art.texture.pixels(self.tree.screen()));
                return self.list.add_outlined(quad.map(|it| OutlineVertex::fenced(it, frame, image)), art, None);
            }
        }
        self.list.add(quad, art, node.material.as_ref(), transform);
    }

    /// `opacity` is what the members' own are counted from.
    fn list_group(
        &mut self,
        ruler: Option<Ruler<'_>>,
        blend: Blend,
        opacity: f32,
        scope: &mut Scope,
        list_members: impl FnOnce(&mut Self, &mut Scope) -> Result,
    ) -> Result {
        let Some(ruler) = ruler else { return Ok(()) };
        let mut inner = Scope { clip: ruler.surroundings(scope.clip), opacity, contents: Some(Contents::NOTHING) };
        let start = self.list.start_group();
        list_members(self, &mut inner)?;

        let contents = inner.contents.unwrap_or(Contents::NOTHING);
        let mut group = ruler.group(contents, scope.clip, self.picture_limits(contents.reads_frag_coord), blend);
        if let Some(group) = &mut group {
            if contents.reads_frag_coord {
                group.origin = (group.region.min + self.origin.as_vec2()).as_uvec2();
            }
            scope.contents.iter_mut().for_each(|outer| outer.include(Contents { bounds: group.shown, ..contents }));
        }
        self.list.end_group(start, group);
        Ok(())
    }

    fn ruler<'o>(&self, outline: &'o Outline, node_to_world: Affine2, cell_to_node: Affine2) -> Option<Ruler<'o>> {
        Ruler::new(outline, self.world_to_pixel * node_to_world, cell_to_node, self.view.pixel_ratio())
    }

    fn viewport(&self) -> Bounds {
        Bounds::of_size(self.view.viewport.size.as_vec2())
    }

    /// A picture whose shaders read `gl_FragCoord` keeps each pixel where the camera's target has it.
    fn picture_limits(&self, reads_frag_coord: bool) -> Bounds {
        let (viewport, longest) = (self.viewport(), self.gl.longest_texture_side() as f32);
        let limits = viewport.grown(((longest - viewport.size()) / 2.0).floor().min(Vec2::splat(WIDEST_MARGIN)));
        let target = Bounds { min: -self.origin.as_vec2(), max: longest - self.origin.as_vec2() };
        if reads_frag_coord { limits.intersection(target) } else { limits }
    }

    fn texel_to_pixel(&self, id: NodeId) -> Mat2 {
        let (node, screen) = (self.tree.get(id), self.tree.screen());
        let is_fill =
            matches!(&node.content, Content::Sprite(it) if it.frame.texels(screen).max_element() <= FILL_TEXELS);
        let to_pixel = |texel_to_node: Affine2| self.world_to_pixel * self.tree.world(id).transform * texel_to_node;
        node.texel_to_node(screen).filter(|_| !is_fill).map_or(Mat2::IDENTITY, |it| to_pixel(it).matrix2)
    }
}

fn reads(node: &NodeData, texture: &Texture) -> bool {
    matches!(&node.content, Content::Sprite(sprite) if sprite.frame.texture() == texture)
        || node.material.as_ref().is_some_and(|material| material.reads(texture))
}
