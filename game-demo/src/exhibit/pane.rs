//! A subject in one mode, with the cameras that show it in one part of the screen.

use super::truth::{Ink, Posed, Setting};
use super::{Backdrop, ExactStyle, Look, Mode, Subject, Verdict};
use husk2d::glam::{Affine2, Vec2};
use husk2d::{
    Camera, CameraOutline, Canvas, Color, Ctx, DrawStats, Filter, Layer, Material, Node, Outline, OutlinePlacement,
    Program, Rect, Result, Sprite,
};

/// Leaves room for the camera outline's mask, which goes one below the art's camera.
const BACKDROP_PRIORITY: i32 = 1;
const ART_PRIORITY: i32 = 3;

enum Technique {
    None,
    Material(Material),
    Camera(CameraOutline),
    /// The node holds the outlined sprites while they are one silhouette.
    Exact(OutlinePlacement, Node),
}

pub struct Pane {
    pub mode: Mode,
    /// Holds the rest, so that one call hides or moves them all.
    stand: Node,
    camera: Camera,
    backdrop: Backdrop,
    backdrop_camera: Camera,
    group: Node,
    sprites: Vec<Sprite>,
    technique: Technique,
    /// The last that was worked out, for as long as nothing moves.
    truth: Option<(Setting, Vec<Ink>)>,
}

impl Pane {
    /// Panes of one mode share a layer, so each needs an `origin` out of the others' sight.
    pub fn new(cx: &mut Ctx, mode: Mode, backdrop: Backdrop, origin: Vec2) -> Result<Self> {
        let layer: Layer = cx.layer(mode.title())?;
        let (stand, group, camera, backdrop_camera) = (Node::new(cx), Node::new(cx), Camera::new(cx), Camera::new(cx));
        stand.set_position(cx, origin);
        stand.set_layer(cx, layer);
        stand.add_child(cx, group);
        stand.add_child(cx, camera);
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
        Ok(Self { mode, stand, camera, backdrop, backdrop_camera, group, sprites: Vec::new(), technique, truth: None })
    }

    pub fn hide(&self, cx: &mut Ctx) {
        self.stand.set_visible(cx, false);
        self.backdrop_camera.set_visible(cx, false);
    }

    /// Shows `subject` in `area`, which is in screen units.
    pub fn show(&mut self, cx: &mut Ctx, area: Rect, subject: &Subject, look: &Look) -> Result {
        let look = &look.as_drawn();
        let viewport = Rect { origin: area.origin / cx.screen_size(), size: area.size / cx.screen_size() };
        self.stand.set_visible(cx, true);
        self.backdrop_camera.set_visible(cx, true);
        self.backdrop_camera.set_viewport(cx, viewport);
        self.backdrop.aim(cx, self.backdrop_camera, area.size, look.background);
        self.camera.set_viewport(cx, viewport);
        self.camera.set_zoom(cx, look.zoom);
        self.camera.set_position(cx, look.center + self.texel_alignment(cx, subject, look.zoom));
        self.group.set_position(cx, look.offset);
        self.group.set_rotation(cx, look.rotation);
        self.show_pieces(cx, subject, look)?;
        match &self.technique {
            Technique::None => {}
            Technique::Material(material) => {
                material.set("outlineSize", look.width);
                material.set("outlineColor", look.color);
            }
            Technique::Camera(outline) => {
                outline.set_width(self.width_on_screen(look));
                outline.set_color(look.color);
            }
            &Technique::Exact(placement, silhouette) => self.outline_exactly(cx, subject, look, placement, silhouette),
        }
        Ok(())
    }

    fn width_on_screen(&self, look: &Look) -> f32 {
        look.width * if self.mode != Mode::Camera || look.camera_width_follows_zoom { look.zoom } else { 1.0 }
    }

    fn outline_exactly(
        &self,
        cx: &mut Ctx,
        subject: &Subject,
        look: &Look,
        placement: OutlinePlacement,
        silhouette: Node,
    ) {
        let ExactStyle { softness, pixel_art, knockout, grouped } = look.style;
        let outline = Outline::new(look.width, look.color)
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

    /// Compares what it drew with the true outline. `None` unless it is an outline, in the error view.
    pub fn judge(&mut self, cx: &Ctx, canvas: &Canvas<'_>, subject: &Subject, look: &Look) -> Result<Option<Verdict>> {
        let (region, ratio) = (self.camera.viewport_pixels(cx), cx.pixel_ratio());
        let is_judged = look.shows_errors && region.size.min_element() > 0;
        let Some(placement) = self.mode.placement().filter(|_| is_judged) else { return Ok(None) };
        let pixel_to_world = self.camera.world_transform(cx)
            * Affine2::from_scale(Vec2::splat(look.zoom * ratio).recip())
            * Affine2::from_translation(region.size.as_vec2() / -2.0);
        let posed = self.sprites.iter().zip(&subject.pieces).map(|(sprite, piece)| Posed {
            piece: piece.clone(),
            pixel_to_sprite: sprite.world_transform(cx).inverse() * pixel_to_world,
        });
        let setting = Setting {
            size: region.size.as_ivec2(),
            pieces: posed.collect(),
            filter: look.filter,
            width: self.width_on_screen(look) * ratio,
            placement,
            grouped: self.mode == Mode::Camera || matches!(self.mode, Mode::Exact(_)) && look.style.grouped,
        };
        let known = self.truth.take().filter(|(known, _)| *known == setting);
        let truth = known.map_or_else(|| setting.truth(), |(_, truth)| truth);
        let verdict = Verdict::new(region, &canvas.read(region)?, &truth);
        self.truth = Some((setting, truth));
        Ok(Some(verdict))
    }

    /// The shift, under a pixel, that puts the art's corner on a pixel's. Without it odd sizes would blur the art.
    fn texel_alignment(&self, cx: &Ctx, subject: &Subject, zoom: f32) -> Vec2 {
        let pixels_per_texel = zoom * cx.pixel_ratio();
        let corner = (self.camera.viewport_pixels(cx).size.as_vec2() - subject.extent() * pixels_per_texel) / 2.0;
        (corner - corner.floor()) / pixels_per_texel
    }

    fn show_pieces(&mut self, cx: &mut Ctx, subject: &Subject, look: &Look) -> Result {
        for spare in self.sprites.drain(subject.pieces.len().min(self.sprites.len())..) {
            spare.remove(cx);
        }
        for piece in &subject.pieces[self.sprites.len()..] {
            let sprite = Sprite::new(cx, &piece.frame);
            self.group.add_child(cx, sprite);
            self.sprites.push(sprite);
        }
        for (sprite, piece) in self.sprites.iter().zip(&subject.pieces) {
            sprite.set_frame(cx, if look.shows_errors { piece.grey_frame(cx)? } else { piece.frame.clone() });
            sprite.set_position(cx, piece.position);
            sprite.set_filter(cx, look.filter);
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

    /// From the screen to the space of [`Look::center`] and [`Subject::spot`].
    pub fn screen_to_subject(&self, cx: &Ctx, point: Vec2) -> Vec2 {
        self.stand.world_to_node(cx, self.camera.screen_to_world(cx, point))
    }

    pub fn subject_to_screen(&self, cx: &Ctx, point: Vec2) -> Vec2 {
        self.camera.world_to_screen(cx, self.stand.node_to_world(cx, point))
    }

    /// Each sprite's quad, on the screen.
    pub fn frames(&self, cx: &Ctx) -> impl Iterator<Item = [Vec2; 4]> {
        self.sprites.iter().map(move |it| it.world_corners(cx).map(|corner| self.camera.world_to_screen(cx, corner)))
    }

    /// The index of the front piece with art at a point on the screen, or failing that with its frame there.
    pub fn piece_at(&self, cx: &Ctx, subject: &Subject, point: Vec2) -> Option<usize> {
        let world = self.camera.screen_to_world(cx, point);
        let pieces = self.sprites.iter().zip(&subject.pieces).enumerate();
        let under = pieces.filter(|(_, (sprite, _))| sprite.contains(cx, world));
        under
            .max_by_key(|(_, (sprite, piece))| piece.alpha_at(sprite.world_to_node(cx, world), Filter::Nearest) >= 0.5)
            .map(|hit| hit.0)
    }
}
