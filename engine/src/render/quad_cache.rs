//! Caches each plain sprite's quad, all but its position, so that a frame need not read the sprite's node.
//!
//! A sprite is *plain* unless it is hidden or [special](SpriteKind::Special). Each [run](crate::tree::DrawOrder::runs)
//! of sibling sprites also has a [`RunSummary`], by which a camera culls the whole run.

use super::FrameInput;
use super::atlas::{SpriteAtlas, overshoot};
use super::gl::{PlainVertex, Tint, VertexQuad, WHITE};
use crate::base::color::to_bytes;
use crate::base::{Bounds, Screen};
use crate::tree::{Column, Content, NodeData, NodeId, Tree};
use crate::{Blend, Filter, Layer};
use glam::{Mat2, Vec2, Vec4};
use std::cell::Cell;

#[derive(Default)]
pub(super) struct QuadCache {
    pub shapes: Column<Parallelogram>,
    pub states: Column<SpriteState>,
    /// One for each run of the draw order.
    pub summaries: Vec<RunSummary>,
    /// Counts the calls of `update`, of which each drawn frame has one.
    pub frame: u32,
}

/// A quad in the parent's space, relative to the sprite's position. Its sides run along the texture's axes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Parallelogram {
    corner: PlainVertex,
    sides: [Vec2; 2],
    uv_size: Vec2,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SpriteState {
    pub kind: SpriteKind,
    pub tint: Tint,
    /// The index of the sprite's run in the draw order.
    run: u32,
}

/// How a sprite is drawn. Consecutive plain sprites whose kinds are equal are added to the draw list in one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SpriteKind {
    /// Its quad must be rebuilt. After an update, no sprite in the draw order has this kind.
    #[default]
    Outdated,
    Hidden,
    /// It has no cached quad, because of a material, an outline, a render texture, a frame that reaches outside its
    /// texture, or a size or position that follows the screen or the parent.
    Special,
    Plain {
        /// The [address](super::atlas::TextureSource::address) of its texture. A `u64` would add padding.
        source: [u32; 2],
        filter: Filter,
        blend: Blend,
        layer: Option<Layer>,
    },
}

impl QuadCache {
    /// Catches up with the changes to the tree, to the draw order and to the atlas.
    pub fn update(&mut self, &FrameInput { tree, order, changes, .. }: &FrameInput<'_>, atlas: &mut SpriteAtlas) {
        self.frame = self.frame.wrapping_add(1);
        // A cache that replaces another, after a lost context, is never told that the old sprites were added.
        let has_atlas_changed = atlas.begin_frame() || self.frame == 1;
        if has_atlas_changed {
            // This includes the sprites of scenes under a pushed one, which are rebuilt when they are next drawn.
            tree.all().for_each(|id| self.states.set(id, SpriteState::default()));
        }
        changes.added.iter().for_each(|&id| self.states.set(id, SpriteState::default()));
        if changes.is_reordered || has_atlas_changed {
            self.summaries.clear();
            self.summaries.resize_with(order.runs.len(), RunSummary::default);
            for (index, run) in (0..).zip(&order.runs) {
                for &id in order.sprites_of(run) {
                    if self.states[id].kind == SpriteKind::Outdated {
                        self.rebuild(id, tree, atlas, index);
                    }
                    self.states[id].run = index;
                }
            }
        }
        for &id in changes.edited.iter().rev() {
            let run = self.states[id].run;
            self.rebuild(id, tree, atlas, run);
            // A sprite of a covered scene still has its index in that scene's draw order.
            if let Some(summary) = self.summaries.get_mut(run as usize) {
                summary.is_current = false;
            }
        }
        for (summary, run) in self.summaries.iter_mut().zip(&order.runs).filter(|(summary, _)| !summary.is_current) {
            *summary = RunSummary::of(order.sprites_of(run), &self.shapes, &self.states);
        }
    }

    fn rebuild(&mut self, id: NodeId, tree: &Tree, atlas: &mut SpriteAtlas, run: u32) {
        let node = tree.get(id);
        let (kind, shape) = classify(node, tree.screen(), atlas);
        self.states.set(id, SpriteState { kind, tint: to_bytes(node.color.premultiplied() * node.opacity), run });
        self.shapes.set(id, shape);
    }
}

/// A sprite's kind, and its quad if that kind is plain.
fn classify(node: &NodeData, screen: &Screen, atlas: &mut SpriteAtlas) -> (SpriteKind, Parallelogram) {
    let without_quad = |kind| (kind, Parallelogram::default());
    let (Content::Sprite(sprite), Some(texel_to_node)) = (&node.content, node.texel_to_node(screen)) else {
        return without_quad(SpriteKind::Special);
    };
    let texture = sprite.frame.texture();
    let follows_screen = node.placement.size.is_none() || node.placement.is_centered;
    let is_styled = node.material().is_some() || !node.outlines().is_empty();
    if !node.visible {
        return without_quad(SpriteKind::Hidden);
    } else if is_styled || follows_screen || texture.is_rendered() || !sprite.frame.is_within_texture() {
        return without_quad(SpriteKind::Special);
    }

    let location = atlas.locate(texture, sprite.filter);
    let stored = sprite.frame.region(screen).stored;
    let frame = Bounds { min: stored.origin, max: stored.max() };
    // With custom blend factors even a transparent texel may change the target, so nothing is trimmed.
    let shown = if let Blend::Factors(..) = sprite.blend { frame } else { atlas.trim(texture, frame) };
    let texel_to_parent = node.placement.to_parent(Vec2::ZERO, screen.size) * texel_to_node;
    let [first_uv, last_uv] = [shown.min, shown.max].map(|it| location.map_uv(it / texture.pixels(screen).as_vec2()));
    let shape = Parallelogram {
        corner: PlainVertex { position: texel_to_parent.transform_point2(shown.min - stored.origin), uv: first_uv },
        sides: [texel_to_parent.x_axis * shown.size().x, texel_to_parent.y_axis * shown.size().y],
        uv_size: last_uv - first_uv,
    };
    let is_transparent = to_bytes(node.color.premultiplied() * node.opacity) == [0; 4];
    let is_degenerate = texel_to_parent.matrix2.determinant() == 0.0 || !shape.bounds().size().is_finite();
    if is_transparent || shown.is_empty() || is_degenerate {
        return without_quad(SpriteKind::Hidden);
    }
    let source = bytemuck::cast(location.source.address() as u64);
    (SpriteKind::Plain { source, filter: sprite.filter, blend: sprite.blend, layer: node.layer }, shape)
}

impl Parallelogram {
    #[inline]
    pub fn quad_at(&self, position: Vec2) -> VertexQuad {
        let first = Vec4::from((self.corner.position, self.corner.uv)) + Vec4::from((position, Vec2::ZERO));
        let across = Vec4::from((self.sides[0], self.uv_size.x, 0.0));
        let down = Vec4::from((self.sides[1], 0.0, self.uv_size.y));
        bytemuck::cast([first, first + across, first + across + down, first + down])
    }

    /// The most that a uv changes over one unit of the parent's space.
    fn uv_gradient(&self) -> f32 {
        let [across, down] = self.sides;
        let heights = Vec2::new(down.abs().element_sum(), across.abs().element_sum());
        (self.uv_size * heights).max_element() / across.perp_dot(down).abs()
    }

    fn bounds(&self) -> Bounds {
        let (corner, [across, down]) = (self.corner.position, self.sides);
        let [min, max] = [Vec2::min, Vec2::max].map(|end| corner + end(across, Vec2::ZERO) + end(down, Vec2::ZERO));
        Bounds { min, max }
    }
}

/// What the sprites of one run have in common, and what lets a camera cull them together. Editing one rebuilds this.
#[derive(Default)]
pub(super) struct RunSummary {
    is_current: bool,
    /// Bounds that hold every plain sprite's quad, relative to that sprite's position.
    reach: Bounds,
    /// The most that any sprite's uv changes over one unit of the parent's space.
    uv_gradient: f32,
    /// Each of these two is `None` unless it is the same for all the sprites.
    kind: Option<SpriteKind>,
    pub shape: Option<Parallelogram>,
    pub is_tinted: bool,
    has_special: bool,
    cull_state: Cell<CullState>,
}

/// What is known of a run after a camera found it wholly out of view.
#[derive(Clone, Copy, Default)]
enum CullState {
    #[default]
    Unknown,
    /// [Watching](Tree::watch_position) a sprite makes its next move slower. So the sprites are watched only once a
    /// later frame finds the same checksum of their positions.
    MayBeStill { checksum: u32, frame: u32 },
    /// No sprite's position is in these bounds. Every sprite is watched, so a move resets the summary.
    NoneIn(Bounds),
}

impl RunSummary {
    fn of(sprites: &[NodeId], shapes: &Column<Parallelogram>, states: &Column<SpriteState>) -> Self {
        let (kind, shape) = sprites.first().map(|&id| (states[id].kind, shapes[id])).unzip();
        let mut summary = Self { is_current: true, kind, shape, ..Self::default() };
        for &id in sprites {
            let SpriteState { kind, tint, .. } = &states[id];
            summary.kind.take_if(|common| common != kind);
            summary.shape.take_if(|common| *common != shapes[id]);
            summary.has_special |= *kind == SpriteKind::Special;
            if let SpriteKind::Plain { .. } = kind {
                summary.reach = summary.reach.union(shapes[id].bounds());
                summary.uv_gradient = summary.uv_gradient.max(shapes[id].uv_gradient());
                summary.is_tinted |= *tint != WHITE;
            }
        }
        summary
    }

    /// Splits the run's sprites where their kind changes.
    pub fn split_by_kind<'a>(
        &self,
        mut rest: &'a [NodeId],
        states: &Column<SpriteState>,
    ) -> impl Iterator<Item = (SpriteKind, &'a [NodeId])> {
        std::iter::from_fn(move || {
            let first = *rest.first()?;
            let kind = self.kind.unwrap_or_else(|| states[first].kind);
            let count_alike = || rest.iter().take_while(|id| states[**id].kind == kind).count();
            let count = if self.kind.is_some() { rest.len() } else { count_alike() };
            Some((kind, rest.split_off(..count)?))
        })
    }

    /// Where a plain sprite must stand to show in `view`. Both are in the parent's space.
    pub fn positions_seen_in(&self, view: Bounds) -> Bounds {
        Bounds { min: view.min - self.reach.max, max: view.max - self.reach.min }
    }

    /// Whether a sprite may be so minified that its cached quad would sample past its border in the atlas.
    pub fn may_overshoot(&self, pixel_to_parent: Mat2) -> bool {
        overshoot(pixel_to_parent * self.uv_gradient).max_element() > 0.0
    }

    pub fn has_no_sprite_in(&self, positions: Bounds) -> bool {
        let CullState::NoneIn(empty) = self.cull_state.get() else { return false };
        empty.contains(positions.min) && empty.contains(positions.max)
    }

    /// Records that none of `sprites` stood within `positions` in the frame `now`. Once they prove to be still, they
    /// are added to `still_sprites`, to be watched.
    pub fn note_out_of_view(
        &self,
        tree: &Tree,
        sprites: impl Iterator<Item = NodeId> + Clone,
        positions: Bounds,
        now: u32,
        still_sprites: &mut Vec<NodeId>,
    ) {
        if self.has_special {
            return;
        }
        // The gap between `positions` and the nearest sprite.
        let mut clearance = f32::MAX;
        let mut sum = 0_u32;
        for position in sprites.clone().map(|id| tree.given_position(id)) {
            clearance = clearance.min((positions.min - position).max(position - positions.max).max_element());
            sum = sum.wrapping_add(position.x.to_bits()).wrapping_add(position.y.to_bits());
        }
        self.cull_state.set(match self.cull_state.get() {
            known if clearance <= 0.0 => known,
            // A second camera in the same frame does not prove that the sprites are still.
            CullState::MayBeStill { checksum, frame } if checksum != sum || frame == now => {
                CullState::MayBeStill { checksum: sum, frame: now }
            }
            CullState::Unknown => CullState::MayBeStill { checksum: sum, frame: now },
            known => {
                if let CullState::MayBeStill { .. } = known {
                    still_sprites.extend(sprites);
                }
                // With this margin, a camera can move a little before the positions must be read again.
                CullState::NoneIn(positions.grown(Vec2::splat(clearance / 2.0)))
            }
        });
    }
}
