//! Lists the nodes, groups and cameras that have an outline.

use super::scope::{Picture, Scope};
use super::{DrawListBuilder, Look};
use crate::assets::Blend;
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::render::batch::Art;
use crate::render::outline::{Contents, FieldSprite, Group, Ruler};
use crate::runtime::BatchBreak;
use crate::tree::{Content, NodeId, Outline, OutlinePlacement};
use glam::{Affine2, Vec2};

/// How far outside the viewport a group's picture may reach, in pixels. Art beyond that casts no outline into view.
/// It has room for the widest outline at pixel ratio 2, and bounds the cost of one that is magnified further.
const WIDEST_MARGIN: f32 = 1100.0;
/// An outline that reaches further, in pixels, would miss nearly all such art with any margin, so it gets the least.
const HOPELESS_REACH: f32 = 16.0 * WIDEST_MARGIN;
const LEAST_MARGIN: f32 = 4.0;

/// An outline that is flooded.
pub(super) struct Flood<'a> {
    pub outline: &'a Outline,
    /// `None` for a camera, whose units are the world's.
    pub owner: Option<NodeId>,
    /// For pixel art.
    pub cell_to_node: Affine2,
    pub opacity: f32,
    pub blend: Blend,
}

impl<'a> Flood<'a> {
    pub fn around_group(outline: &'a Outline, owner: Option<NodeId>, opacity: f32) -> Self {
        Self { outline, owner, cell_to_node: Affine2::IDENTITY, opacity, blend: Blend::Normal }
    }
}

impl DrawListBuilder<'_> {
    pub(super) fn list_outlined(&mut self, id: NodeId, outline: &Outline, look: Look, scope: &mut Scope) -> Result {
        let node = self.tree.get(id);
        let (color, alpha) = look.split_alpha(node);
        let opacity = self.tree.world(id).opacity * alpha;
        if opacity == 0.0 {
            return Ok(());
        }

        let plan = FieldSprite::new(self.tree, id, outline, self.world_to_pixel, self.view.pixel_ratio());
        if let (Some(plan), Content::Sprite(sprite)) = (plan, &node.content) {
            let bounds = plan.pixel_bounds();
            if bounds.intersection(scope.clip).is_empty() {
                return Ok(());
            }
            let mut fields = self.painter.shared.fields.borrow_mut();
            if let Some((quad, page)) = plan.quad(self.gl, &mut fields, color.premultiplied(), look.opacity * alpha)? {
                let location = self.painter.atlas.locate(self.gl, sprite.frame.texture(), sprite.filter);
                let art = Art { source: &location.source, filter: sprite.filter, blend: look.blend };
                self.list.add_outlined(quad.map(|vertex| vertex.at(&location)), art, Some(page));
                if scope.picture.is_some() {
                    scope.include(Contents { bounds, ..self.contents_of(id, look.blend) });
                }
                return Ok(());
            }
        }

        let cell_to_node = node.texel_to_node(self.tree.screen()).unwrap_or_default();
        // A drawing's patches blend with each other too, so it keeps its blend, as a group's members do.
        let [of_art, of_picture] = if let Content::Drawing(_) = node.content {
            [look.blend, Blend::Normal]
        } else {
            [Blend::Normal, look.blend]
        };
        let flood = Flood { outline, owner: Some(id), cell_to_node, opacity, blend: of_picture };
        self.list_flooded(&flood, scope, |lister, scope| {
            let unfaded = Look { color, opacity: 1.0, blend: of_art };
            lister.list_plain(id, if scope.picture.is_some() { unfaded } else { look }, scope);
            Ok(())
        })
    }

    /// The members are drawn by way of the group's picture. If that would change how they look, the picture gives only
    /// the band, and they are drawn again in their own place.
    pub(super) fn list_flooded(
        &mut self,
        flood: &Flood<'_>,
        scope: &mut Scope,
        list_members: impl Fn(&mut Self, &mut Scope) -> Result,
    ) -> Result {
        let node_to_world = flood.owner.map_or(Affine2::IDENTITY, |id| self.tree.world(id).transform);
        let node_to_pixel = self.world_to_pixel * node_to_world;
        let Some(ruler) = Ruler::new(flood.outline, node_to_pixel, flood.cell_to_node, self.view.pixel_ratio()) else {
            return Ok(());
        };
        let picture = Picture { owner: flood.owner, opacity: flood.opacity, contents: Contents::NOTHING };
        let mut inner = Scope { clip: ruler.surroundings(scope.clip), picture: Some(picture) };
        let start = self.list.mark(BatchBreak::Outline);
        list_members(self, &mut inner)?;

        let contents = inner.picture.map_or(Contents::NOTHING, |picture| picture.contents);
        let group = self.place_group(&ruler, flood, contents, scope);
        // Within another picture, it is that one which is drawn again.
        if !contents.needs_own_place || scope.picture.is_some() || flood.outline.is_knockout() {
            self.list.end_group(start, group);
            return Ok(());
        }
        self.list.end_group(start, group.map(Group::without_art));
        let band_end = self.list.mark(BatchBreak::Outline);
        list_members(self, scope)?;
        if flood.outline.placement() != OutlinePlacement::Outer {
            self.list.move_to_end(start, band_end);
        }
        Ok(())
    }

    fn place_group(
        &self,
        ruler: &Ruler<'_>,
        flood: &Flood<'_>,
        contents: Contents,
        scope: &mut Scope,
    ) -> Option<Group> {
        let (opacity, limits) = (scope.share_of(flood.opacity), self.picture_limits(ruler, contents.reads_frag_coord));
        let mut group = ruler.group(contents, scope.clip, limits, opacity, flood.blend).filter(|_| flood.opacity > 0.0);
        if let Some(group) = group.as_mut().filter(|_| contents.reads_frag_coord) {
            group.origin = (group.region.min + self.origin.as_vec2()).as_uvec2();
        }
        let bounds = group.as_ref().map_or(Bounds::EMPTY, |group| group.shown);
        let needs_own_place = contents.needs_own_place || flood.blend != Blend::Normal;
        scope.include(Contents { bounds, needs_own_place, ..contents });
        group
    }

    /// A picture whose shaders read `gl_FragCoord` keeps each pixel where the camera's target has it.
    fn picture_limits(&self, ruler: &Ruler<'_>, reads_frag_coord: bool) -> Bounds {
        let (viewport, longest) = (self.viewport(), self.gl.longest_texture_side() as f32);
        let margin = if ruler.reach().cmplt(Vec2::splat(HOPELESS_REACH)).all() { WIDEST_MARGIN } else { LEAST_MARGIN };
        let limits = viewport.grown(((longest - viewport.size()) / 2.0).floor().min(Vec2::splat(margin)));
        let target = Bounds { min: -self.origin.as_vec2(), max: longest - self.origin.as_vec2() };
        if reads_frag_coord { limits.intersection(target) } else { limits }
    }
}
