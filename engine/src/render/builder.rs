//! Culls the nodes for one camera, and turns those in view into a draw list. It makes no GL call.

mod drawings;
mod floods;
mod outlines;
mod sprites;

use super::atlas::{SpriteAtlas, TextureLocation};
use super::draw_list::{BatchState, ClipMask, ClipRegion, DrawList, TintedQuad};
use super::gl::{Gl, PlainVertex};
use super::outline::{FieldCache, GroupContents};
use super::quad_cache::QuadCache;
use crate::assets::shader::Translation;
use crate::base::Bounds;
use crate::base::color::to_bytes;
use crate::tree::{CameraData, Content, DrawItem, DrawOrder, NodeData, NodeId, Tree, View};
use crate::{
    BatchBreak, Blend, Color, Filter, Image, Layers, Material, OutlineLayer, Rect, Result, SpriteFrame, Texture,
};
use floods::PendingOutline;
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};

/// If a vertex shader may move a quad, its bounds grow on each side by its own size, and by at least this many pixels.
const LEAST_ROOM_TO_MOVE: f32 = 64.0;
/// A frame with no side longer than this is taken for a stretched solid fill, whose edge is sharp.
const FILL_TEXELS: f32 = 4.0;
/// A clip's box counts as axis-aligned if no side strays from its axis by this many pixels.
const AXIS_TOLERANCE: f32 = 0.01;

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

/// What the builder keeps from frame to frame.
pub(super) struct BuilderResources {
    pub atlas: SpriteAtlas,
    pub fields: FieldCache,
    /// One white texel, for untextured quads.
    white: Texture,
    longest_texture_side: u32,
    has_warned_of_bad_index: bool,
}

impl BuilderResources {
    pub fn new(longest_texture_side: u32) -> Self {
        Self {
            atlas: SpriteAtlas::default(),
            fields: FieldCache::new(longest_texture_side),
            white: Texture::of_image(Image::texel([255; 4])),
            longest_texture_side,
            has_warned_of_bad_index: false,
        }
    }

    /// Fills the slots that building has reserved. It must be called before a draw list is executed.
    pub fn upload(&mut self, gl: Gl<'_>) -> Result {
        self.atlas.upload(gl)?;
        self.fields.upload(gl)
    }

    pub fn end_frame(&mut self) {
        self.atlas.end_frame();
        self.fields.end_frame();
    }

    /// Finds a texture in the atlas if it `may_be_packed`. `None` stands for white.
    #[inline]
    fn locate(&mut self, texture: Option<&Texture>, filter: Filter, may_be_packed: bool) -> TextureLocation {
        let texture = texture.unwrap_or(&self.white);
        if may_be_packed { self.atlas.locate(texture, filter) } else { TextureLocation::own(texture) }
    }
}

/// Where quads will land: in the camera's viewport, or offscreen for an outlined group or a stencil.
struct BuildScope {
    /// In the viewport's pixels. A quad outside cannot affect the result, and is culled.
    clip: Bounds,
    /// `None` when drawing straight into the viewport.
    offscreen: Option<OffscreenPass>,
}

struct OffscreenPass {
    /// The outlined node. `None` for a camera's outline and for a stencil.
    owner: Option<NodeId>,
    /// The opacity that the pass's result will be drawn with, that of enclosing passes included.
    opacity: f32,
    contents: GroupContents,
}

impl BuildScope {
    /// The opacity to draw with in this scope, so that the node ends up on screen with `opacity`.
    fn relative_opacity(&mut self, opacity: f32) -> f32 {
        let Some(offscreen) = &mut self.offscreen else { return opacity };
        // A node that does not inherit the group's opacity may be more opaque than the pass can show.
        offscreen.contents.must_draw_directly |= opacity > offscreen.opacity;
        (opacity / offscreen.opacity).min(1.0)
    }

    fn include(&mut self, contents: GroupContents) {
        if let Some(offscreen) = &mut self.offscreen {
            offscreen.contents.include(contents);
        }
    }
}

/// A node, with what it inherits. The traversal works these out, which is quicker than asking the tree.
#[derive(Clone, Copy)]
struct PlacedNode {
    id: NodeId,
    node_to_world: Affine2,
    /// Its own, times its ancestors'.
    opacity: f32,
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
    pub fn build<'i>(&mut self, mut items: &'i [DrawItem], outlines: &[OutlineLayer]) -> &'i [DrawItem] {
        let mut scope = BuildScope { clip: self.viewport(), offscreen: None };
        if !outlines.is_empty() {
            let outline = PendingOutline::new(outlines, None);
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
            Some(&DrawItem::Draw(id)) if self.sees(id) => self.add_node(self.place(id), scope),
            Some(&DrawItem::Group { id, length }) if self.sees(id) => self.add_group(id, take(length), scope),
            Some(&DrawItem::Clip { id, stencil, members }) => self.add_clip(id, take(stencil), take(members), scope),
            // The members of a group that this camera does not see stay in `items`, and are drawn with no outline.
            _ => {}
        }
    }

    fn place(&self, id: NodeId) -> PlacedNode {
        let world = self.tree.world(id);
        PlacedNode { id, node_to_world: world.transform, opacity: world.opacity }
    }

    fn sees(&self, id: NodeId) -> bool {
        let world = self.tree.world(id);
        world.shown && self.visibility.contains(world.layer)
    }

    fn add_group(&mut self, id: NodeId, members: &[DrawItem], scope: &mut BuildScope) {
        let outline = PendingOutline::new(self.tree.get(id).outlines(), Some(self.place(id)));
        self.add_flooded(&outline, scope, |builder, scope| builder.add_items(members, scope));
    }

    /// Adds a clipping node's stencil, and the members that it clips.
    fn add_clip(&mut self, id: NodeId, stencil: &[DrawItem], members: &[DrawItem], scope: &mut BuildScope) {
        let node = self.tree.get(id);
        let world = self.tree.world(id);
        let is_inverted = match &node.content {
            _ if !world.shown => return,
            Content::Clip(clip) if clip.is_clipping => clip.is_inverted,
            _ => return self.add_items(members, scope),
        };
        let start = self.list.mark(BatchBreak::Clip);
        let (mask, extent) = if self.tree.stencil(id).is_some() {
            (Some(ClipMask::Stencil), self.add_stencil(id, stencil, scope.clip).grown(Vec2::ONE))
        } else {
            let size = node.placement.size(self.tree.screen().size);
            box_mask(self.world_to_pixel * world.transform * Affine2::from_scale(size), is_inverted)
        };
        let area = extent.intersection(scope.clip).rounded_out();
        if area.is_empty() {
            self.list.drop_since(start);
            return self.add_items(if is_inverted { members } else { &[] }, scope);
        }

        let members_start = self.list.mark(BatchBreak::Clip);
        let offscreen = scope.offscreen.as_ref().map(|it| OffscreenPass { contents: GroupContents::NOTHING, ..*it });
        let mut inner = BuildScope { clip: if is_inverted { scope.clip } else { area }, offscreen };
        self.add_items(members, &mut inner);
        if let Some(OffscreenPass { contents, .. }) = inner.offscreen {
            scope.include(GroupContents { bounds: contents.bounds.intersection(inner.clip), ..contents });
        }
        self.list.end_clip(start, members_start, ClipRegion { area, mask, is_inverted });
    }

    /// Returns the pixels that the stencil may cover.
    fn add_stencil(&mut self, id: NodeId, stencil: &[DrawItem], clip: Bounds) -> Bounds {
        let opacity = self.tree.opacity_inherited_by_stencil(id);
        let offscreen = Some(OffscreenPass { owner: None, opacity, contents: GroupContents::NOTHING });
        let mut scope = BuildScope { clip, offscreen };
        // A camera that sees a member but not the stencil's layer must still clip that member.
        let visibility = std::mem::replace(&mut self.visibility, Layers::ALL);
        self.add_items(stencil, &mut scope);
        self.visibility = visibility;
        scope.offscreen.map_or(Bounds::EMPTY, |offscreen| offscreen.contents.bounds)
    }

    /// The general path, which reads the node itself. Most sprites take the faster [`add_run`](Self::add_run).
    fn add_node(&mut self, placed @ PlacedNode { id, .. }: PlacedNode, scope: &mut BuildScope) {
        let node = self.tree.get(id);
        if let Some(target) = self.camera.target.as_ref().filter(|target| samples(self.tree, id, target)) {
            return target.warn_of_feedback();
        }
        let opacity = scope.relative_opacity(placed.opacity);
        let mut style = NodeStyle { color: node.color, opacity, blend: node.blend() };
        if !node.outlines().is_empty() && !node.is_outlined_group() {
            return self.add_outlined(placed, node.outlines(), style, scope);
        }
        // The alpha of a group's own colour fades only that node's art, and must not thin the group's silhouette.
        if let Some(offscreen) = scope.offscreen.as_mut().filter(|offscreen| offscreen.owner == Some(id)) {
            let alpha;
            (style.color, alpha) = style.split_alpha(node);
            offscreen.contents.must_draw_directly |= alpha < 1.0;
        }
        self.add_plain(placed, style, scope);
    }

    /// Adds the node's art, without any outline.
    fn add_plain(&mut self, placed: PlacedNode, style @ NodeStyle { blend, .. }: NodeStyle, scope: &mut BuildScope) {
        let node = self.tree.get(placed.id);
        if let Content::Drawing(drawing) = &node.content {
            return self.add_drawing(placed, &**drawing, style, scope);
        }
        let transform = placed.node_to_world;
        let material = node.material().map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let content = node.quad_rect(self.tree.screen());
        let corners = content.transformed_corners(transform);
        let positions = if translation.is_some_and(|it| it.local_positions) { content.corners() } else { corners };
        let mut quad = node_quad(node, positions, style, translation.is_some_and(Translation::is_straight));
        // As in Cocos, a material may draw even when the node's colour is transparent.
        let is_transparent = translation.is_none() && quad.tints == [[0; 4]; 4];
        let is_out_of_view =
            material.as_ref().is_none_or(|it| it.translation.has_builtin_vertex_stage && !it.overrides_a_matrix())
                && !Bounds::around(corners.map(|it| self.world_to_pixel.transform_point2(it))).touches(scope.clip);
        if is_transparent || is_out_of_view || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        if scope.offscreen.is_some() {
            let contents = self.contents_of(placed, blend);
            if contents.bounds.intersection(scope.clip).is_empty() {
                return;
            }
            scope.include(contents);
        }

        let sprite = if let Content::Sprite(sprite) = &node.content { Some(sprite) } else { None };
        let frame = sprite.map(|sprite| &sprite.frame);
        let filter = sprite.map_or(Filter::Linear, |sprite| sprite.filter);
        let may_be_packed = translation.is_none() && frame.is_none_or(SpriteFrame::is_within_texture);
        let location = self.resources.locate(frame.map(SpriteFrame::texture), filter, may_be_packed);
        let state = |location: TextureLocation| BatchState { source: location.source, filter, blend };
        if let Some(material) = node.material() {
            self.list.add_with_material(quad, state(location), material, transform);
        } else if let Some(frame) = frame.filter(|_| scope.offscreen.is_some())
            && let Some(rect) = frame.rect()
        {
            self.list.add_clamped(quad, rect, frame.texture().pixels(self.tree.screen()), location, filter, blend);
        } else {
            quad.vertices = location.map_quad(quad.vertices, self.world_to_pixel.matrix2);
            self.list.add(quad, state(location));
        }
    }

    fn viewport(&self) -> Bounds {
        Bounds::of_size(self.view.viewport.size.as_vec2())
    }

    /// What the node's own quad adds to the offscreen pass that it is drawn in.
    fn contents_of(&self, placed: PlacedNode, blend: Blend) -> GroupContents {
        let node = self.tree.get(placed.id);
        let screen = self.tree.screen();
        let is_fill =
            matches!(&node.content, Content::Sprite(it) if it.frame.region(screen).size.max_element() <= FILL_TEXELS);
        let texel_to_node = node.texel_to_node(screen).filter(|_| !is_fill).map(|it| it.matrix2);
        self.contents_within(placed, node.quad_rect(screen), texel_to_node, blend)
    }

    /// As [`contents_of`](Self::contents_of), for art that fills `covered` in the node's space.
    fn contents_within(
        &self,
        placed: PlacedNode,
        covered: Rect,
        texel_to_node: Option<Mat2>,
        blend: Blend,
    ) -> GroupContents {
        let material = self.tree.material_of(placed.id).map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let node_to_pixel = self.world_to_pixel * placed.node_to_world;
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

/// The mask for the unit square under `box_to_pixel`, if it needs one, and the pixels that it may cover.
fn box_mask(box_to_pixel: Affine2, is_inverted: bool) -> (Option<ClipMask>, Bounds) {
    let extent = Bounds::of_size(Vec2::ONE).transformed(box_to_pixel);
    let pixel_to_box = box_to_pixel.inverse();
    let (x_axis, y_axis) = (box_to_pixel.x_axis.abs(), box_to_pixel.y_axis.abs());
    if !pixel_to_box.is_finite() {
        (None, Bounds::EMPTY)
    } else if !is_inverted && x_axis.min_element().max(y_axis.min_element()) < AXIS_TOLERANCE {
        // The pixels whose centres are inside the box.
        (None, Bounds { min: (extent.min - 0.5).ceil(), max: (extent.max - 0.5).ceil() })
    } else {
        (Some(ClipMask::Box { pixel_to_box }), extent.grown(Vec2::ONE))
    }
}

/// The quad of a sprite, a colour layer or a gradient. `is_straight` asks for colours that are not premultiplied.
fn node_quad(node: &NodeData, positions: [Vec2; 4], style: NodeStyle, is_straight: bool) -> TintedQuad {
    let faded = |color: Color| match is_straight {
        true => Vec4::new(color.r, color.g, color.b, color.a * style.opacity),
        false => color.premultiplied() * style.opacity,
    };
    let start = faded(style.color);
    let tints = match &node.content {
        Content::Gradient(it) => it.end_weights().map(|weight| to_bytes(start.lerp(faded(it.end_color), weight))),
        _ => [to_bytes(start); 4],
    };
    // The corners go counter-clockwise from the lower left, and an image's top row is v = 0.
    let mut uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    if let Content::Sprite(sprite) = &node.content {
        uvs = sprite.frame.corner_uvs();
        if sprite.flip_x {
            uvs = [uvs[1], uvs[0], uvs[3], uvs[2]];
        }
        if sprite.flip_y {
            uvs.reverse();
        }
    }
    TintedQuad { vertices: std::array::from_fn(|i| PlainVertex { position: positions[i], uv: uvs[i] }), tints }
}
