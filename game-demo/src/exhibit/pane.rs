//! A subject in one mode, with the cameras that show it in one part of the screen.

use super::{Backdrop, Background, Mode, Subject};
use husk2d::glam::Vec2;
use husk2d::{
    Camera, CameraOutline, Color, Ctx, DrawStats, Filter, Layer, Material, Node, Program, Rect, Result, Sprite,
};

/// Leaves room for the camera outline's mask, which goes one below the art's camera.
const BACKDROP_PRIORITY: i32 = 1;
const ART_PRIORITY: i32 = 3;

/// All that is the same in panes that stand side by side.
#[derive(Clone, Copy)]
pub struct Look {
    /// In texels.
    pub width: f32,
    pub color: Color,
    /// The camera outline is measured on the screen. This scales it to match the others.
    pub camera_width_follows_zoom: bool,
    pub zoom: f32,
    /// The point of the subject in the middle of the pane.
    pub center: Vec2,
    pub offset: Vec2,
    pub rotation: f32,
    pub filter: Filter,
    pub background: Background,
}

enum Technique {
    None,
    Material(Material),
    Camera(CameraOutline),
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
        };
        Ok(Self { mode, stand, camera, backdrop, backdrop_camera, group, sprites: Vec::new(), technique })
    }

    pub fn hide(&self, cx: &mut Ctx) {
        self.stand.set_visible(cx, false);
        self.backdrop_camera.set_visible(cx, false);
    }

    /// Shows `subject` in `area`, which is in screen units.
    pub fn show(&mut self, cx: &mut Ctx, area: Rect, subject: &Subject, look: &Look) {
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
        self.show_pieces(cx, subject, look.filter);
        match &self.technique {
            Technique::None => {}
            Technique::Material(material) => {
                material.set("outlineSize", look.width);
                material.set("outlineColor", look.color);
            }
            Technique::Camera(outline) => {
                outline.set_width(look.width * if look.camera_width_follows_zoom { look.zoom } else { 1.0 });
                outline.set_color(look.color);
            }
        }
    }

    /// The shift, under a pixel, that puts the art's corner on a pixel's. Without it odd sizes would blur the art.
    fn texel_alignment(&self, cx: &Ctx, subject: &Subject, zoom: f32) -> Vec2 {
        let pixels_per_texel = zoom * cx.pixel_ratio();
        let corner = (self.camera.viewport_pixels(cx).size.as_vec2() - subject.extent() * pixels_per_texel) / 2.0;
        (corner - corner.floor()) / pixels_per_texel
    }

    fn show_pieces(&mut self, cx: &mut Ctx, subject: &Subject, filter: Filter) {
        for spare in self.sprites.drain(subject.pieces.len().min(self.sprites.len())..) {
            spare.remove(cx);
        }
        for piece in &subject.pieces[self.sprites.len()..] {
            let sprite = Sprite::new(cx, &piece.frame);
            self.group.add_child(cx, sprite);
            self.sprites.push(sprite);
        }
        for (sprite, piece) in self.sprites.iter().zip(&subject.pieces) {
            sprite.set_frame(cx, &piece.frame);
            sprite.set_position(cx, piece.position);
            sprite.set_filter(cx, filter);
            match &self.technique {
                Technique::None => {}
                Technique::Material(material) => sprite.set_material(cx, piece.outlined.then_some(material)),
                Technique::Camera(outline) => sprite.set_layer(cx, piece.outlined.then_some(outline.layer())),
            }
        }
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
        under.max_by_key(|(_, (sprite, piece))| piece.is_solid_at(sprite.world_to_node(cx, world))).map(|hit| hit.0)
    }
}
