//! What the renderer keeps of each node between frames, so that a frame need not read most nodes at all.
//!
//! Every node has a [`Reach`], by which it is culled. A *plain* sprite also has its quad: one with no material or
//! outline, that shows an image. An entry is brought up to date when the traversal finds the node
//! edited, and it leaves out the node's position, so a move changes nothing here.

mod reach;
mod states;

pub(super) use reach::{Reach, ViewBox};
pub(super) use states::{SpriteStates, StateId};

use super::atlas::{STEEPEST_UV_PER_PIXEL, SpriteAtlas};
use super::gl::{Tint, VertexQuad};
use crate::base::color::to_bytes;
use crate::base::{Bounds, Screen};
use crate::tree::{Column, Content, EditExtent, NodeData, NodeId, Tree};
use crate::{Blend, Rect};
use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

#[derive(Default)]
pub(super) struct NodeCache {
    pub entries: Column<CachedNode>,
    /// It is stored apart from `entries`, because only an edit reads it.
    arts: Column<Parallelogram>,
    pub states: SpriteStates,
    has_begun: bool,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct CachedNode {
    /// Of a branch, it is [everywhere](Reach::EVERYWHERE) until the branch is [measured](NodeCache::measure).
    pub reach: Reach,
    /// The position and the uv of the quad's first corner. A leaf's quad is in its parent's space, relative to its
    /// position. A branch's is in its own space.
    corner: Vec4,
    /// The quad's two sides, which run along the texture's axes.
    sides: Vec4,
    uv_size: Vec2,
    /// With the node's own opacity.
    pub tint: Tint,
    pub kind: NodeKind,
    pub steepness: Steepness,
}

/// Whether a node is a branch, and how its own art is drawn. Leaves of equal kind are added to a batch in one step.
///
/// A branch is a node that the traversal must open: it has children, or is an outlined group or a clipping node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct NodeKind(u16);

pub(super) enum OwnArt {
    Nothing,
    /// It has no cached quad, so the node itself must be read.
    General,
    Plain(StateId),
}

impl NodeKind {
    const BRANCH: u16 = 1 << 15;
    const FIRST_STATE: u16 = 2;

    fn new(art: OwnArt, is_branch: bool) -> Self {
        let art = match art {
            OwnArt::Nothing => 0,
            OwnArt::General => 1,
            OwnArt::Plain(state) => state.0 + Self::FIRST_STATE,
        };
        Self(art | if is_branch { Self::BRANCH } else { 0 })
    }

    pub fn is_branch(self) -> bool {
        self.0 & Self::BRANCH != 0
    }

    pub fn art(self) -> OwnArt {
        match self.0 & !Self::BRANCH {
            0 => OwnArt::Nothing,
            1 => OwnArt::General,
            state => OwnArt::Plain(StateId(state - Self::FIRST_STATE)),
        }
    }
}

/// The most that a quad's uvs change over one unit of its space. It is the upper half of an `f32`, which keeps the order.
///
/// A quad that is too steep for the pixels would sample past its border in the atlas, so it is not drawn from the cache.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Steepness(u16);

impl Steepness {
    /// No quad is less steep than this.
    pub const LEAST: Self = Self(0);

    fn of(uv_per_unit: f32) -> Self {
        Self((uv_per_unit.to_bits() >> 16) as u16)
    }

    /// A quad must be less steep than this.
    pub fn limit(pixel_to_space: Mat2) -> Self {
        Self::of(STEEPEST_UV_PER_PIXEL / (pixel_to_space.abs() * Vec2::ONE).max_element())
    }
}

/// Where a plain sprite's art is in the node's own space.
#[derive(Clone, Copy, Default)]
struct Parallelogram {
    corner: Vec2,
    sides: [Vec2; 2],
}

impl NodeCache {
    pub fn begin_frame(&mut self, tree: &Tree, has_atlas_changed: bool) {
        // A cache that replaces another, after a lost context, finds the old nodes with no marks.
        if !std::mem::replace(&mut self.has_begun, true) || has_atlas_changed {
            tree.mark_all_edited();
        }
        self.entries.grow_to(tree.column_length());
        self.arts.grow_to(tree.column_length());
        self.states.free_unused();
    }

    /// Catches up with a node's edits, if it has any, and returns its position.
    #[inline(always)]
    pub fn update(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) -> Vec2 {
        let slot = tree.position_slot(id);
        if slot.is_edited() { self.rebuild(tree, id, atlas) } else { slot.position }
    }

    #[inline(never)]
    fn rebuild(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) -> Vec2 {
        let (slot, node) = (tree.position_slot(id), tree.get(id));
        if tree.take_edit(slot, node) == EditExtent::Anything {
            self.rebuild_art(tree, id, atlas);
        }
        let entry = &mut self.entries[id];
        let is_branch = entry.kind.is_branch();
        let to_parent = || node.placement.to_parent(Vec2::ZERO, tree.screen().size);
        let own_reach = match entry.kind.art() {
            OwnArt::Plain(_) => {
                entry.pose(self.arts[id], if is_branch { Affine2::IDENTITY } else { to_parent() }, node)
            }
            OwnArt::General if !is_branch => Reach::of_art(tree, id).transformed(to_parent()),
            _ => Reach::NOWHERE,
        };
        entry.reach = match (node.visible, is_branch) {
            (false, _) => Reach::NOWHERE,
            (true, true) => Reach::EVERYWHERE,
            (true, false) => own_reach,
        };
        if node.placement.is_centered { tree.position(id) } else { slot.position }
    }

    #[inline(never)]
    fn rebuild_art(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) {
        let node = tree.get(id);
        let is_branch = !tree.sorted_children(id).ids.is_empty()
            || node.is_outlined_group()
            || matches!(node.content, Content::Clip(_));
        let art = if node.is_drawn() { self.cache_quad(id, node, tree.screen(), atlas) } else { Some(OwnArt::Nothing) };
        self.entries[id].kind = NodeKind::new(art.unwrap_or(OwnArt::General), is_branch);
    }

    /// `None` if the node is not a plain sprite.
    fn cache_quad(&mut self, id: NodeId, node: &NodeData, screen: &Screen, atlas: &mut SpriteAtlas) -> Option<OwnArt> {
        let Content::Sprite(sprite) = &node.content else { return None };
        let texture = sprite.frame.texture();
        let is_styled = node.material().is_some() || !node.outlines().is_empty();
        if is_styled || texture.is_rendered() || !sprite.frame.is_within_texture() {
            return None;
        }
        let location = atlas.locate(texture, sprite.filter);
        let stored = sprite.frame.region(screen).stored;
        let frame = Bounds { min: stored.origin, max: stored.max() };
        // With custom blend factors even a transparent texel may change the target, so nothing is trimmed.
        let shown = if let Blend::Factors(..) = sprite.blend { frame } else { atlas.trim(texture, frame) };
        if shown.is_empty() {
            return Some(OwnArt::Nothing);
        }
        let texel_to_node = node.texel_to_node(screen)?;
        let texels = texture.pixels(screen).as_vec2();
        let [first_uv, last_uv] = [shown.min, shown.max].map(|texel| location.map_uv(texel / texels));
        self.arts[id] = Parallelogram {
            corner: texel_to_node.transform_point2(shown.min - stored.origin),
            sides: [texel_to_node.x_axis * shown.size().x, texel_to_node.y_axis * shown.size().y],
        };
        let entry = &mut self.entries[id];
        entry.corner = Vec4::from((Vec2::ZERO, first_uv));
        entry.uv_size = last_uv - first_uv;
        self.states.find(&location.source, sprite, node.layer).map(OwnArt::Plain)
    }

    /// Caches the reach of a branch that is wholly out of view, so that later frames skip it until something in it
    /// changes. The traversal has just done the same for the branches among its children.
    pub fn measure(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) {
        if self.entries[id].reach != Reach::EVERYWHERE {
            return;
        }
        let node = tree.get(id);
        let mut reach = if node.is_drawn() { Reach::of_art(tree, id) } else { Reach::NOWHERE };
        if matches!(&node.content, Content::Clip(clip) if clip.is_clipping && !clip.is_inverted)
            && tree.stencil(id).is_none()
        {
            reach = Reach::around(Rect::of_size(tree.size(id)));
        } else {
            for &child in tree.sorted_children(id).ids {
                let position = self.update(tree, child, atlas);
                reach = reach.union(self.entries[child].reach.moved(position));
                tree.note_bounds_cached(child);
            }
        }
        if node.is_outlined_group() {
            reach = reach.outlined(node.outlines(), Mat2::IDENTITY);
        }
        self.entries[id].reach = reach.transformed(node.placement.to_parent(Vec2::ZERO, tree.screen().size));
    }
}

impl CachedNode {
    /// Places the quad, and tints it. Returns its reach.
    #[inline(always)]
    fn pose(&mut self, art: Parallelogram, transform: Affine2, node: &NodeData) -> Reach {
        let corner = transform.transform_point2(art.corner);
        let [across, down] = art.sides.map(|side| transform.matrix2 * side);
        self.corner = Vec4::from((corner, self.corner.zw()));
        self.sides = Vec4::from((across, down));
        self.tint = to_bytes(node.color.premultiplied() * node.opacity);
        let area = across.perp_dot(down).abs();
        let heights = Vec2::new(down.abs().element_sum(), across.abs().element_sum());
        self.steepness = Steepness::of((self.uv_size * heights).max_element() / area);
        if area > 0.0 { self.quad_reach() } else { Reach::NOWHERE }
    }

    /// The reach of the cached quad alone.
    #[inline(always)]
    pub fn quad_reach(&self) -> Reach {
        if self.tint == [0; 4] { Reach::NOWHERE } else { Reach::of_parallelogram(self.corner.xy(), self.sides) }
    }

    /// The quad at `position`. `map` turns and scales the `xy` of a vector into the world, and `shift` then moves the quad.
    #[inline(always)]
    pub fn quad(&self, position: Vec2, map: impl Fn(Vec4) -> Vec4, shift: Vec2) -> VertexQuad {
        let first = map(self.corner + Vec4::from((position, Vec2::ZERO))) + Vec4::from((shift, Vec2::ZERO));
        let across = map(Vec4::from((self.sides.xy(), self.uv_size.x, 0.0)));
        let down = map(Vec4::from((self.sides.zw(), 0.0, self.uv_size.y)));
        bytemuck::cast([first, first + across, first + across + down, first + down])
    }
}
