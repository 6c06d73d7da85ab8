//! Adds the nodes, groups and cameras whose outlines are flooded to the draw list.

use super::{BuildScope, DrawListBuilder, NodeStyle, OffscreenPass, PlacedNode};
use crate::base::Bounds;
use crate::render::outline::{GroupContents, OutlineMetrics, OutlinedGroup};
use crate::tree::Content;
use crate::{BatchBreak, Blend, OutlineLayer, OutlinePlacement};
use glam::{Affine2, Vec2};

/// How far outside the viewport a group's offscreen pass may extend, in pixels. Art beyond this margin is not
/// outlined. It is enough for the widest outline at pixel ratio 2, and caps the cost of a magnified one.
const WIDEST_MARGIN: f32 = 1100.0;
/// No affordable margin helps an outline wider than this many pixels, so it gets [`LEAST_MARGIN`].
const HUGE_REACH: f32 = 16.0 * WIDEST_MARGIN;
const LEAST_MARGIN: f32 = 4.0;

/// An outline whose members are drawn offscreen, where a flood finds the distance to their edge. Once the members'
/// bounds are known, `place_group` makes an [`OutlinedGroup`] from it, for the draw list.
pub(super) struct PendingOutline<'a> {
    /// The top one first. There is at least one.
    outlines: &'a [OutlineLayer],
    /// `None` for a camera, whose outline is measured in world units.
    owner: Option<PlacedNode>,
    /// From the cells of a pixel-art outline's grid to the owner's space.
    cell_to_node: Affine2,
    opacity: f32,
    blend: Blend,
}

impl<'a> PendingOutline<'a> {
    pub fn new(outlines: &'a [OutlineLayer], owner: Option<PlacedNode>) -> Self {
        let opacity = owner.map_or(1.0, |owner| owner.opacity);
        Self { outlines, owner, cell_to_node: Affine2::IDENTITY, opacity, blend: Blend::Normal }
    }
}

impl DrawListBuilder<'_> {
    /// Outlines one node as a group of one.
    pub(super) fn add_flooded_alone(
        &mut self,
        placed: PlacedNode,
        outlines: &[OutlineLayer],
        style: NodeStyle,
        scope: &mut BuildScope,
    ) {
        let node = self.tree.get(placed.id);
        let (color, alpha) = style.split_alpha(node);
        let cell_to_node = node.texel_to_node(self.tree.screen()).unwrap_or_default();
        // A drawing's quads also blend with each other, so they keep their blend, as a group's members do.
        let is_drawing = matches!(node.content, Content::Drawing(_));
        let (art_blend, blend) = if is_drawing { (style.blend, Blend::Normal) } else { (Blend::Normal, style.blend) };
        let outline =
            PendingOutline { outlines, owner: Some(placed), cell_to_node, opacity: placed.opacity * alpha, blend };
        self.add_flooded(&outline, scope, |builder, scope| {
            let unfaded = NodeStyle { color, opacity: 1.0, blend: art_blend };
            builder.add_plain(placed, if scope.offscreen.is_some() { unfaded } else { style }, scope);
        });
    }

    /// The members are drawn offscreen, and composited together with their outline. If that would change how they
    /// look, only the outline is composited, and the members are added a second time to draw directly.
    pub(super) fn add_flooded(
        &mut self,
        outline: &PendingOutline<'_>,
        scope: &mut BuildScope,
        add_members: impl Fn(&mut Self, &mut BuildScope),
    ) {
        let PendingOutline { outlines, owner, cell_to_node, opacity, .. } = *outline;
        let style = outlines[0].outline();
        let node_to_pixel = self.world_to_pixel * owner.map_or(Affine2::IDENTITY, |owner| owner.node_to_world);
        let Some(metrics) = OutlineMetrics::new(style, node_to_pixel, cell_to_node, self.view.pixel_ratio()) else {
            return;
        };
        let offscreen =
            Some(OffscreenPass { owner: owner.map(|owner| owner.id), opacity, contents: GroupContents::NOTHING });
        let mut inner = BuildScope { clip: metrics.surroundings(scope.clip), offscreen };
        let start = self.list.mark(BatchBreak::Outline);
        add_members(self, &mut inner);

        let contents = inner.offscreen.map_or(GroupContents::NOTHING, |offscreen| offscreen.contents);
        let group = self.place_group(&metrics, outline, contents, scope);
        // Inside another offscreen pass, the outermost group is the one that adds its members again.
        if !contents.must_draw_directly || scope.offscreen.is_some() || style.is_knockout() {
            return self.list.end_group(start, group);
        }
        self.list.end_group(start, group.map(OutlinedGroup::without_art));
        let outline_end = self.list.mark(BatchBreak::Outline);
        add_members(self, scope);
        // An inner or centred outline covers the art, so it must be drawn after the members.
        if style.placement() != OutlinePlacement::Outer {
            self.list.move_to_end(start, outline_end);
        }
    }

    /// Works out the pixels that the group's pass covers, and adds them to `scope`. `None` if nothing shows.
    fn place_group(
        &self,
        metrics: &OutlineMetrics<'_>,
        &PendingOutline { opacity, blend, .. }: &PendingOutline<'_>,
        contents: GroupContents,
        scope: &mut BuildScope,
    ) -> Option<OutlinedGroup> {
        let limits = self.offscreen_limits(metrics, contents.reads_frag_coord);
        let relative_opacity = scope.relative_opacity(opacity);
        let mut group = metrics.group(contents, scope.clip, limits, relative_opacity, blend).filter(|_| opacity > 0.0);
        if let Some(group) = group.as_mut().filter(|_| contents.reads_frag_coord) {
            group.origin = (group.region.min + self.viewport_origin.as_vec2()).as_uvec2();
        }
        let bounds = group.as_ref().map_or(Bounds::EMPTY, |group| group.shown);
        let must_draw_directly = contents.must_draw_directly || blend != Blend::Normal;
        scope.include(GroupContents { bounds, must_draw_directly, ..contents });
        group
    }

    /// The most that an offscreen pass may cover. If a shader in it reads `gl_FragCoord`, each pixel must keep the
    /// coordinates that it has in the camera's target, so the pass cannot extend left of or below that target.
    fn offscreen_limits(&self, metrics: &OutlineMetrics<'_>, reads_frag_coord: bool) -> Bounds {
        let viewport = self.viewport();
        let longest = self.resources.longest_texture_side as f32;
        let margin = if metrics.reach().cmplt(Vec2::splat(HUGE_REACH)).all() { WIDEST_MARGIN } else { LEAST_MARGIN };
        let limits = viewport.grown(((longest - viewport.size()) / 2.0).floor().min(Vec2::splat(margin)));
        let target = Bounds { min: -self.viewport_origin.as_vec2(), max: longest - self.viewport_origin.as_vec2() };
        if reads_frag_coord { limits.intersection(target) } else { limits }
    }
}
