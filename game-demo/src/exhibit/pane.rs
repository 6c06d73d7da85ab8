//! A pane: one subject in one outline mode, with the cameras that show it in one part of the screen.

use super::reference::{Coverage, PosedPiece, ReferenceInputs};
use super::{Appearance, Backdrop, ErrorMap, ExactStyle, Mode, Subject};
use husk2d::glam::{Affine2, Vec2};
use husk2d::{
    Camera, CameraOutline, Canvas, Color, Ctx, DrawStats, Filter, Layer, Material, Node, Outline, OutlinePlacement,
    Program, Rect, Result, Sprite,
};

/// The gap between these priorities is for the camera outline's mask camera, which draws just before the art's camera.
const BACKDROP_PRIORITY: i32 = 1;
const ART_PRIORITY: i32 = 3;

enum Technique {
    None,
    Material(Material),
    Camera(CameraOutline),
    /// The node is the parent of the outlined sprites while they are outlined as a group.
    Exact(OutlinePlacement, Node),
}

pub struct Pane {
    pub mode: Mode,
    /// The parent of the sprites and the art's camera, so that one call hides or moves them all.
    root: Node,
    camera: Camera,
    backdrop: Backdrop,
    backdrop_camera: Camera,
    group: Node,
    sprites: Vec<Sprite>,
    technique: Technique,
    /// The last reference outline and its inputs. It is reused until the inputs change.
    reference: Option<(ReferenceInputs, Vec<Coverage>)>,
}

impl Pane {
    /// Panes of the same mode share a layer, so each needs an `origin` outside the other panes' views.
    pub fn new(cx: &mut Ctx, mode: Mode, backdrop: Backdrop, origin: Vec2) -> Result<Self> {
        let layer: Layer = cx.layer(mode.title())?;
        let root = Node::new(cx);
        let group = Node::new(cx);
        let camera = Camera::new(cx);
        let backdrop_camera = Camera::new(cx);
        root.set_position(cx, origin);
        root.set_layer(cx, layer);
        root.add_child(cx, group);
        root.add_child(cx, camera);
        camera.set_visibility(cx, layer);
        camera.set_priority(cx, ART_PRIORITY);
        backdrop_camera.set_priority(cx, BACKDROP_PRIORITY);
        let technique = match mode {
            Mode::None => Technique::None,
            Mode::Inner => Technique::Material(Material::new(&Program::builtin(cx, "inner-outline")?)),
            Mode::Ring => Technique::Material(Material::new(&Program::builtin(cx, "ring-outline")?)),
            Mode::Camera => Technique::Camera(CameraOutline::new(cx, camera, 0.0, Color::TRANSPARENT)?),
            Mode::Exact(placement) => {
                let silhouette = Node::new(cx);
                group.add_child(cx, silhouette);
                Technique::Exact(placement, silhouette)
            }
        };
        Ok(Self {
            mode,
            root,
            camera,
            backdrop,
            backdrop_camera,
            group,
            sprites: Vec::new(),
            technique,
            reference: None,
        })
    }

    pub fn hide(&self, cx: &mut Ctx) {
        self.root.set_visible(cx, false);
        self.backdrop_camera.set_visible(cx, false);
    }

    /// Shows `subject` in `area`, which is in screen units.
    pub fn show(&mut self, cx: &mut Ctx, area: Rect, subject: &Subject, appearance: &Appearance) -> Result {
        let appearance = &appearance.as_drawn();
        let viewport = Rect { origin: area.origin / cx.screen_size(), size: area.size / cx.screen_size() };
        self.root.set_visible(cx, true);
        self.backdrop_camera.set_visible(cx, true);
        self.backdrop_camera.set_viewport(cx, viewport);
        self.backdrop.set_up_camera(cx, self.backdrop_camera, area.size, appearance.background);
        self.camera.set_viewport(cx, viewport);
        self.camera.set_zoom(cx, appearance.zoom);
        self.camera.set_position(cx, appearance.center + self.texel_alignment(cx, subject, appearance.zoom));
        self.group.set_position(cx, appearance.offset);
        self.group.set_rotation(cx, appearance.rotation);
        self.show_pieces(cx, subject, appearance)?;
        match &self.technique {
            Technique::None => {}
            Technique::Material(material) => {
                material.set("outlineSize", appearance.width);
                material.set("outlineColor", appearance.color);
            }
            Technique::Camera(outline) => {
                outline.set_width(self.width_on_screen(appearance));
                outline.set_color(appearance.color);
            }
            &Technique::Exact(placement, silhouette) => {
                self.outline_exactly(cx, subject, appearance, placement, silhouette)
            }
        }
        Ok(())
    }

    fn width_on_screen(&self, appearance: &Appearance) -> f32 {
        appearance.width
            * if self.mode != Mode::Camera || appearance.camera_width_follows_zoom { appearance.zoom } else { 1.0 }
    }

    fn outline_exactly(
        &self,
        cx: &mut Ctx,
        subject: &Subject,
        appearance: &Appearance,
        placement: OutlinePlacement,
        silhouette: Node,
    ) {
        let ExactStyle { softness, pixel_art, knockout, grouped } = appearance.style;
        let outline = Outline::new(appearance.width, appearance.color)
            .with_placement(placement)
            .with_softness(softness)
            .with_pixel_art(pixel_art)
            .with_knockout(knockout);
        silhouette.set_outline(cx, grouped.then(|| outline.clone()));
        for (z, (sprite, piece)) in (0..).zip(self.sprites.iter().zip(&subject.pieces)) {
            let is_member = grouped && piece.outlined;
            (if is_member { silhouette } else { self.group }).add_child(cx, *sprite);
            sprite.set_z(cx, z);
            sprite.set_outline(cx, (piece.outlined && !grouped).then(|| outline.clone()));
            if is_member {
                silhouette.set_z(cx, z);
            }
        }
    }

    /// Compares the pane's pixels with the true outline. Returns `None` outside the error view, and for [`Mode::None`].
    pub fn find_errors(
        &mut self,
        cx: &Ctx,
        canvas: &Canvas<'_>,
        subject: &Subject,
        appearance: &Appearance,
    ) -> Result<Option<ErrorMap>> {
        let region = self.camera.viewport_pixels(cx);
        let ratio = cx.pixel_ratio();
        let is_compared = appearance.shows_errors && region.size.min_element() > 0;
        let Some(placement) = self.mode.placement().filter(|_| is_compared) else { return Ok(None) };
        let pixel_to_world = self.camera.world_transform(cx)
            * Affine2::from_scale(Vec2::splat(appearance.zoom * ratio).recip())
            * Affine2::from_translation(region.size.as_vec2() / -2.0);
        let posed = self.sprites.iter().zip(&subject.pieces).map(|(sprite, piece)| PosedPiece {
            piece: piece.clone(),
            pixel_to_sprite: sprite.world_transform(cx).inverse() * pixel_to_world,
        });
        let inputs = ReferenceInputs {
            size: region.size.as_ivec2(),
            pieces: posed.collect(),
            filter: appearance.filter,
            width: self.width_on_screen(appearance) * ratio,
            placement,
            grouped: self.mode == Mode::Camera || matches!(self.mode, Mode::Exact(_)) && appearance.style.grouped,
        };
        let cached = self.reference.take().filter(|(cached, _)| *cached == inputs);
        let reference = cached.map_or_else(|| inputs.coverage(), |(_, reference)| reference);
        let error_map = ErrorMap::new(region, &canvas.read(region)?, &reference);
        self.reference = Some((inputs, reference));
        Ok(Some(error_map))
    }

    /// A shift of less than a pixel that aligns the art's corner with the pixel grid. Without it, odd sizes would blur.
    fn texel_alignment(&self, cx: &Ctx, subject: &Subject, zoom: f32) -> Vec2 {
        let pixels_per_texel = zoom * cx.pixel_ratio();
        let corner = (self.camera.viewport_pixels(cx).size.as_vec2() - subject.extent() * pixels_per_texel) / 2.0;
        (corner - corner.floor()) / pixels_per_texel
    }

    fn show_pieces(&mut self, cx: &mut Ctx, subject: &Subject, appearance: &Appearance) -> Result {
        for spare in self.sprites.drain(subject.pieces.len().min(self.sprites.len())..) {
            spare.remove(cx);
        }
        for piece in &subject.pieces[self.sprites.len()..] {
            let sprite = Sprite::new(cx, &piece.frame);
            self.group.add_child(cx, sprite);
            self.sprites.push(sprite);
        }
        for (sprite, piece) in self.sprites.iter().zip(&subject.pieces) {
            sprite.set_frame(cx, if appearance.shows_errors { piece.grey_frame(cx)? } else { piece.frame.clone() });
            sprite.set_position(cx, piece.position);
            sprite.set_filter(cx, appearance.filter);
            match &self.technique {
                Technique::None | Technique::Exact(..) => {}
                Technique::Material(material) => sprite.set_material(cx, piece.outlined.then_some(material)),
                Technique::Camera(outline) => sprite.set_layer(cx, piece.outlined.then_some(outline.layer())),
            }
        }
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// What the mode cost in the last frame.
    pub fn stats(&self, cx: &Ctx) -> DrawStats {
        match &self.technique {
            Technique::Camera(outline) => self.camera.stats(cx) + outline.mask_camera().stats(cx),
            _ => self.camera.stats(cx),
        }
    }

    /// Converts a point on the screen to the space of [`Appearance::center`] and [`Subject::spot`].
    pub fn screen_to_subject(&self, cx: &Ctx, point: Vec2) -> Vec2 {
        self.root.world_to_node(cx, self.camera.screen_to_world(cx, point))
    }

    pub fn subject_to_screen(&self, cx: &Ctx, point: Vec2) -> Vec2 {
        self.camera.world_to_screen(cx, self.root.node_to_world(cx, point))
    }

    /// The corners of each sprite, on the screen.
    pub fn frames(&self, cx: &Ctx) -> impl Iterator<Item = [Vec2; 4]> {
        self.sprites.iter().map(move |it| it.world_corners(cx).map(|corner| self.camera.world_to_screen(cx, corner)))
    }

    /// The index of the frontmost piece that is opaque at a point on the screen, or else of the frontmost piece whose
    /// frame contains the point.
    pub fn piece_at(&self, cx: &Ctx, subject: &Subject, point: Vec2) -> Option<usize> {
        let world = self.camera.screen_to_world(cx, point);
        let pieces = self.sprites.iter().zip(&subject.pieces).enumerate();
        let under = pieces.filter(|(_, (sprite, _))| sprite.contains(cx, world));
        under
            .max_by_key(|(_, (sprite, piece))| piece.alpha_at(sprite.world_to_node(cx, world), Filter::Nearest) >= 0.5)
            .map(|hit| hit.0)
    }
}
