//! Culls the nodes for one camera, and turns those in view into a draw list. It makes no GL call.

mod clips;
mod drawings;
mod outlines;
mod resources;
mod scope;
mod sprites;

pub(super) use resources::BuilderResources;

use super::atlas::TextureLocation;
use super::batch::BatchState;
use super::draw_list::DrawList;
use super::node_quad;
use super::outline::{GroupContents, OutlineVertex};
use super::quad_cache::QuadCache;
use crate::assets::shader::Translation;
use crate::base::Bounds;
use crate::tree::{CameraData, Content, DrawItem, DrawOrder, NodeData, NodeId, Tree, View};
use crate::{Blend, Color, Filter, Layers, Material, Outline, Rect, SpriteFrame, Texture};
use glam::{Affine2, Mat2, UVec2, Vec2};
use outlines::GroupOutline;
use scope::BuildScope;

/// If a vertex shader may move a quad, its bounds grow on each side by its own size, and by at least this many pixels.
const LEAST_ROOM_TO_MOVE: f32 = 64.0;
/// A frame with no side longer than this is taken for a stretched solid fill, whose edge is sharp.
const FILL_TEXELS: f32 = 4.0;

pub(super) struct DrawListBuilder<'a> {
    pub tree: &'a Tree,
    pub order: &'a DrawOrder,
    pub quad_cache: &'a QuadCache,
    pub camera: &'a CameraData,
    pub view: &'a View,
    /// The camera's layers, or all layers while a stencil is being added.
    pub visibility: Layers,
    pub world_to_pixel: Affine2,
    /// Where the viewport starts in the target that it is drawn into.
    pub viewport_origin: UVec2,
    pub resources: &'a mut BuilderResources,
    pub list: &'a mut DrawList,
    /// For [`FrameReport::still_sprites`](super::FrameReport::still_sprites).
    pub still_sprites: &'a mut Vec<NodeId>,
}

/// The colour, opacity and blend that a node is drawn with. Inside an outlined group they may differ from its own.
#[derive(Clone, Copy)]
struct NodeStyle {
    color: Color,
    opacity: f32,
    blend: Blend,
}

impl NodeStyle {
    /// Splits the colour into an opaque one and its alpha. A gradient's alphas shape its art, so they stay in it.
    fn split_alpha(self, node: &NodeData) -> (Color, f32) {
        match node.content {
            Content::Gradient(_) => (self.color, 1.0),
            _ => (self.color.with_alpha(1.0), self.color.premultiplied().w),
        }
    }
}

impl DrawListBuilder<'_> {
    /// Adds items until the list is full, and returns the rest. So the list stays small however large the scene is.
    /// A camera's `outline` surrounds every item, so then all are added at once.
    pub fn build<'i>(&mut self, mut items: &'i [DrawItem], outline: Option<&Outline>) -> &'i [DrawItem] {
        let mut scope = BuildScope { clip: self.viewport(), offscreen: None };
        if let Some(outline) = outline {
            let outline = GroupOutline::new(outline, None, 1.0);
            self.add_flooded(&outline, &mut scope, |builder, scope| builder.add_items(items, scope));
            return &[];
        }
        while let Some(next) = items.first()
            && !self.list.is_too_full_for(self.order.count_sprites(*next))
        {
            self.add_first(&mut items, &mut scope);
        }
        items
    }

    fn add_items(&mut self, mut items: &[DrawItem], scope: &mut BuildScope) {
        while !items.is_empty() {
            self.add_first(&mut items, scope);
        }
    }

    /// Takes the first item and its members off `items`. Only outlined groups and clips recurse, to a limited depth.
    fn add_first(&mut self, items: &mut &[DrawItem], scope: &mut BuildScope) {
        let first = items.split_off_first();
        let mut take = |count: u32| items.split_off(..count as usize).unwrap_or_default();
        match first {
            Some(&DrawItem::Sprites(run)) => self.add_run(run as usize, scope),
            Some(&DrawItem::Draw(id)) if self.sees(id) => self.add_node(id, scope),
            Some(&DrawItem::Group { id, length }) if self.sees(id) => self.add_group(id, take(length), scope),
            Some(&DrawItem::Clip { id, stencil, members }) => self.add_clip(id, take(stencil), take(members), scope),
            // The members of a group that this camera does not see stay in `items`, and are drawn with no outline.
            _ => {}
        }
    }

    fn sees(&self, id: NodeId) -> bool {
        let world = self.tree.world(id);
        world.shown && self.visibility.contains(world.layer)
    }

    fn add_group(&mut self, id: NodeId, members: &[DrawItem], scope: &mut BuildScope) {
        let Some(outline) = self.tree.get(id).outline() else { return self.add_items(members, scope) };
        let outline = GroupOutline::new(outline, Some(id), self.tree.world(id).opacity);
        self.add_flooded(&outline, scope, |builder, scope| builder.add_items(members, scope));
    }

    /// The general path, which reads the node itself. Most sprites take the faster [`add_run`](Self::add_run).
    fn add_node(&mut self, id: NodeId, scope: &mut BuildScope) {
        let node = self.tree.get(id);
        if let Some(target) = self.camera.target.as_ref().filter(|target| samples(self.tree, id, target)) {
            return self.resources.warn_of_feedback(target);
        }
        let opacity = scope.relative_opacity(self.tree.world(id).opacity);
        let mut style = NodeStyle { color: node.color, opacity, blend: node.blend() };
        if let Some(outline) = node.outline().filter(|_| !node.is_outlined_group()) {
            return self.add_outlined(id, outline, style, scope);
        }
        // The alpha of a group's own colour fades only that node's art, and must not thin the group's silhouette.
        if let Some(offscreen) = scope.offscreen.as_mut().filter(|offscreen| offscreen.owner == Some(id)) {
            let alpha;
            (style.color, alpha) = style.split_alpha(node);
            offscreen.contents.must_draw_directly |= alpha < 1.0;
        }
        self.add_plain(id, style, scope);
    }

    /// Adds the node's art, without any outline.
    fn add_plain(
        &mut self,
        id: NodeId,
        style @ NodeStyle { color, opacity, blend }: NodeStyle,
        scope: &mut BuildScope,
    ) {
        let node = self.tree.get(id);
        if let Content::Drawing(drawing) = &node.content {
            return self.add_drawing(id, &**drawing, style, scope);
        }
        let transform = self.tree.world(id).transform;
        let material = node.material().map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let content = node.quad_rect(self.tree.screen());
        let corners = content.transformed_corners(transform);
        let positions = if translation.is_some_and(|it| it.local_positions) { content.corners() } else { corners };
        let quad = node_quad::quad(node, positions, color, opacity, translation.is_some_and(Translation::is_straight));
        // As in Cocos, a material may draw even when the node's colour is transparent.
        let is_transparent = translation.is_none() && quad.tints == [[0; 4]; 4];
        let is_out_of_view =
            material.as_ref().is_none_or(|it| it.translation.has_builtin_vertex_stage && !it.overrides_a_matrix())
                && !Bounds::around(corners.map(|it| self.world_to_pixel.transform_point2(it))).touches(scope.clip);
        if is_transparent || is_out_of_view || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        if scope.offscreen.is_some() {
            let contents = self.contents_of(id, blend);
            if contents.bounds.intersection(scope.clip).is_empty() {
                return;
            }
            scope.include(contents);
        }

        let (texture, filter, frame) = match &node.content {
            Content::Sprite(sprite) => (sprite.frame.texture(), sprite.filter, Some(&sprite.frame)),
            _ => (&self.resources.white, Filter::Linear, None),
        };
        let may_be_packed = translation.is_none() && frame.is_none_or(SpriteFrame::is_within_texture);
        let location =
            if may_be_packed { self.resources.atlas.locate(texture, filter) } else { TextureLocation::own(texture) };
        let state = |location: TextureLocation| BatchState { source: location.source, filter, blend };
        match (node.material(), frame.and_then(SpriteFrame::rect)) {
            (Some(material), _) => self.list.add_with_material(quad, state(location), material, transform),
            // Colour that bleeds in from a neighbour in the sheet would become part of the silhouette.
            (None, Some(rect)) if scope.offscreen.is_some() => {
                let clamped = OutlineVertex::clamped_to_frame(quad, rect, texture.pixels(self.tree.screen()));
                self.list.add_outlined(clamped.map(|vertex| vertex.located(&location)), state(location), None);
            }
            (None, _) => self.list.add(quad.located(&location, self.world_to_pixel.matrix2), state(location)),
        }
    }

    fn viewport(&self) -> Bounds {
        Bounds::of_size(self.view.viewport.size.as_vec2())
    }

    /// What the node's own quad adds to the offscreen pass that it is drawn in.
    fn contents_of(&self, id: NodeId, blend: Blend) -> GroupContents {
        let node = self.tree.get(id);
        let screen = self.tree.screen();
        let is_fill =
            matches!(&node.content, Content::Sprite(it) if it.frame.region(screen).size.max_element() <= FILL_TEXELS);
        let texel_to_node = node.texel_to_node(screen).filter(|_| !is_fill).map(|it| it.matrix2);
        self.contents_within(id, node.quad_rect(screen), texel_to_node, blend)
    }

    /// As [`contents_of`](Self::contents_of), for art that fills `covered` in the node's space.
    fn contents_within(&self, id: NodeId, covered: Rect, texel_to_node: Option<Mat2>, blend: Blend) -> GroupContents {
        let material = self.tree.material_of(id).map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let node_to_pixel = self.world_to_pixel * self.tree.world(id).transform;
        let bounds = Bounds::around(covered.transformed_corners(node_to_pixel));
        let may_move = material.as_ref().is_some_and(|it| it.may_move_vertices());
        let room = if may_move { bounds.size().max_element().max(LEAST_ROOM_TO_MOVE) } else { 0.0 };
        GroupContents {
            bounds: bounds.grown(Vec2::splat(room)),
            texel: texel_to_node.map_or(Mat2::IDENTITY, |it| node_to_pixel.matrix2 * it),
            reads_frag_coord: translation.is_some_and(|it| it.reads_frag_coord),
            must_draw_directly: blend != Blend::Normal || translation.is_some_and(Translation::mixes_with_backdrop),
        }
    }
}

/// Whether the node's frame or material samples `texture`.
fn samples(tree: &Tree, id: NodeId, texture: &Texture) -> bool {
    matches!(&tree.get(id).content, Content::Sprite(sprite) if sprite.frame.texture() == texture)
        || tree.material_of(id).is_some_and(|material| material.reads(texture))
}
