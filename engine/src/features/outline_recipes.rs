//! One-call helpers for the outline recipes. Each is made of general parts, as the examples show.

use crate::{Camera, Color, Ctx, Layer, Material, Program, RenderTexture, Result, Sprite};
use glam::{UVec2, Vec2};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

/// # Outline recipes
///
/// These have the recipes' faults. [`set_outline`](crate::Node::set_outline) has none of them, and costs less.
impl Sprite {
    /// Outlines the art from outside, by 12 taps on a ring `width` texels out. It replaces the sprite's material.
    ///
    /// The outline is opaque, stops at the edge of the quad, and has gaps around art that is thin beside `width`.
    /// Change it later through `outlineSize` and `outlineColor` on the material that comes back.
    ///
    /// # Errors
    /// If `width` or `color` is not finite.
    #[track_caller]
    pub fn set_ring_outline(self, cx: &mut Ctx, width: f32, color: Color) -> Result<Material> {
        self.set_outline_material(cx, "ring-outline", width, color)
    }

    /// Recolours the outermost `width` texels of the art. It replaces the sprite's material.
    ///
    /// Change it later through `outlineSize` and `outlineColor` on the material that comes back.
    ///
    /// # Errors
    /// If `width` or `color` is not finite.
    #[track_caller]
    pub fn set_inner_outline(self, cx: &mut Ctx, width: f32, color: Color) -> Result<Material> {
        self.set_outline_material(cx, "inner-outline", width, color)
    }

    #[track_caller]
    fn set_outline_material(self, cx: &mut Ctx, shader: &str, width: f32, color: Color) -> Result<Material> {
        let material = Material::new(&Program::builtin(cx, shader)?);
        material.try_set("outlineSize", width)?;
        material.try_set("outlineColor", color)?;
        self.set_material(cx, &material);
        Ok(material)
    }
}

/// One outline around everything on a layer, laid over what a camera draws.
///
/// A second camera draws the layer into a render texture, a post pass leaves only its edge, and a post pass on the
/// first camera lays that on top. It follows the camera's moves, zoom and viewport, and the window's size. It lasts
/// until [`remove`](Self::remove), or until the camera goes.
///
/// ```
/// # use husk2d::{CameraOutline, Color, Config, Headless, LayerColor};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// # let tree = LayerColor::new(cx, Color::RED);
/// let outline = CameraOutline::new(cx, cx.camera(), 3.0, Color::GREEN)?;
/// tree.set_layer(cx, outline.layer()); // outlined
/// tree.set_layer(cx, None); // plain again
/// # Ok(()) }).unwrap();
/// ```
#[derive(Clone, Debug)]
pub struct CameraOutline {
    layer: Layer,
    main_camera: Camera,
    mask_camera: Camera,
    mask: RenderTexture,
    edge_pass: Material,
    composite_pass: Material,
    width: Rc<Cell<f32>>,
}

impl CameraOutline {
    /// Outlines the layer named `OUTLINE`. `width` is in screen units, so zoom does not change it.
    ///
    /// # Errors
    /// If there is no room for another layer, or `width` or `color` is not finite.
    #[track_caller]
    pub fn new(cx: &mut Ctx, camera: Camera, width: f32, color: Color) -> Result<Self> {
        let layer = cx.layer("OUTLINE")?;
        Self::on_layer(cx, camera, layer, width, color)
    }

    /// Outlines a layer of your own, which `camera` is made to see.
    ///
    /// # Errors
    /// If `width` or `color` is not finite.
    #[track_caller]
    pub fn on_layer(cx: &mut Ctx, camera: Camera, layer: Layer, width: f32, color: Color) -> Result<Self> {
        let mask = RenderTexture::new(cx);
        mask.set_name("camera outline");
        let edge_pass = Material::new(&Program::builtin(cx, "camera-outline")?);
        edge_pass.try_set("_OutlineSize", width)?;
        edge_pass.try_set("_OutlineColor", color)?;
        let composite_pass = Material::new(&Program::builtin(cx, "blit-blend")?);
        composite_pass.try_set("_BlendTex", &mask)?;

        camera.set_visibility(cx, camera.visibility(cx) | layer);
        camera.add_post_pass(cx, &composite_pass);
        let mask_camera = Camera::new(cx);
        camera.add_child(cx, mask_camera);
        mask_camera.set_position(cx, Vec2::ZERO);
        mask_camera.set_visibility(cx, layer);
        mask_camera.set_clear_color(cx, Color::TRANSPARENT);
        mask_camera.set_target(cx, &mask);
        mask_camera.add_post_pass(cx, &edge_pass);

        let width = Rc::new(Cell::new(width));
        let outline = Self { layer, main_camera: camera, mask_camera, mask, edge_pass, composite_pass, width };
        let follower = outline.clone();
        cx.before_draw(move |cx| follower.follow(cx));
        Ok(outline)
    }

    /// The layer to move a node to, for it to be outlined.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The second camera, which draws the layer into the render texture.
    pub fn mask_camera(&self) -> Camera {
        self.mask_camera
    }

    /// Sets the width, in screen units.
    pub fn set_width(&self, width: f32) {
        self.width.set(width);
    }

    /// Sets the colour, which may be translucent.
    pub fn set_color(&self, color: Color) {
        self.edge_pass.set("_OutlineColor", color);
    }

    /// Takes away the second camera and the post pass. Nodes stay on the layer.
    pub fn remove(&self, cx: &mut Ctx) {
        self.mask_camera.remove(cx);
        if self.main_camera.exists(cx) {
            self.main_camera.remove_post_pass(cx, &self.composite_pass);
        }
    }

    /// Keeps the mask camera in step with the main one. The mask has the pixel size of the main camera's viewport,
    /// because the composite pass stretches it over that viewport.
    fn follow(&self, cx: &mut Ctx) -> Result<ControlFlow<()>> {
        let (main, mask) = (self.main_camera, self.mask_camera);
        if !(main.exists(cx) && mask.exists(cx)) {
            self.remove(cx);
            return Ok(ControlFlow::Break(()));
        }
        let view = main.view(cx);
        self.mask.resize(view.viewport.size.max(UVec2::ONE))?;
        mask.set_view_size(cx, view.span);
        mask.set_zoom(cx, main.zoom(cx));
        mask.set_priority(cx, main.priority(cx).saturating_sub(1));
        let pixels_per_unit = view.target_pixels.y as f32 / cx.screen_size().y;
        self.edge_pass.set("_OutlineSize", self.width.get() * pixels_per_unit);
        Ok(ControlFlow::Continue(()))
    }
}
