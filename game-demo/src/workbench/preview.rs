//! A preview of the image, with or without the shader.

use crate::exhibit::{Backdrop, Background};
use husk2d::glam::{UVec2, Vec2};
use husk2d::{Camera, Ctx, Filter, Layer, Material, Rect, RenderTexture, Result, Sprite, Texture};

/// The fraction of the pane that is left empty around the art, for shaders that move vertices.
const MARGIN_FRACTION: f32 = 0.12;

/// A preview draws into its own render texture, so that `gl_FragCoord` and `cc_screenSize` refer to the pane.
pub struct Preview {
    backdrop: Backdrop,
    backdrop_camera: Camera,
    art_camera: Camera,
    art: Sprite,
    layer: Layer,
    target: RenderTexture,
    on_screen: Sprite,
}

#[derive(Clone, Copy)]
pub struct View {
    pub background: Background,
    pub filter: Filter,
    /// `None` fits the art to the pane.
    pub zoom: Option<f32>,
    pub post_reads_background: bool,
}

/// How the material is applied: not at all, to the sprite, or as the camera's post pass.
#[derive(Clone, Copy)]
pub enum Shading<'a> {
    Plain,
    Sprite(&'a Material),
    Post(&'a Material),
}

impl Preview {
    pub fn new(cx: &mut Ctx, name: &str, backdrop: Backdrop, texture: &Texture) -> Result<Self> {
        let layer = cx.layer(name)?;
        let target = RenderTexture::with_size(cx, UVec2::ONE)?;
        let [backdrop_camera, art_camera] = [-2, -1].map(|priority| {
            let camera = Camera::new(cx);
            camera.set_priority(cx, priority);
            camera.set_target(cx, &target);
            camera.set_position(cx, Vec2::ZERO);
            camera
        });
        art_camera.set_visibility(cx, layer);
        let art = Sprite::new(cx, texture);
        let on_screen = Sprite::new(cx, &target);
        art.set_layer(cx, layer);
        on_screen.set_anchor(cx, Vec2::ZERO);
        on_screen.set_filter(cx, Filter::Nearest);
        Ok(Self { backdrop, backdrop_camera, art_camera, art, layer, target, on_screen })
    }

    pub fn hide(&self, cx: &mut Ctx) {
        [*self.backdrop_camera, *self.art_camera, *self.on_screen].iter().for_each(|node| node.set_visible(cx, false));
    }

    /// Shows the preview in `area`. Returns the zoom that the art is shown at.
    pub fn show(&self, cx: &mut Ctx, area: Rect, texture: &Texture, shading: Shading<'_>, view: View) -> Result<f32> {
        let ratio = cx.pixel_ratio();
        let pixels = (area.size * ratio).round().max(Vec2::ONE);
        let view_size = pixels / ratio;
        self.target.resize(pixels.as_uvec2())?;
        self.on_screen.set_position(cx, (area.origin * ratio).round() / ratio);
        self.on_screen.set_size(cx, view_size);
        for camera in [self.backdrop_camera, self.art_camera] {
            camera.set_view_size(cx, view_size);
            camera.post_passes(cx).iter().for_each(|pass| camera.remove_post_pass(cx, pass));
        }
        self.backdrop.set_up_camera(cx, self.backdrop_camera, view_size, view.background);

        let as_one = matches!(shading, Shading::Post(_)) && view.post_reads_background;
        let camera = if as_one { self.backdrop_camera } else { self.art_camera };
        camera.set_visibility(cx, camera.visibility(cx) | self.layer);
        self.backdrop_camera.set_visible(cx, true);
        self.art_camera.set_visible(cx, !as_one);
        self.on_screen.set_visible(cx, true);

        self.art.set_frame(cx, texture);
        let zoom = view.zoom.unwrap_or((view_size * (1.0 - MARGIN_FRACTION) / self.art.size(cx)).min_element());
        self.art.set_scale(cx, zoom / camera.zoom(cx));
        self.art.set_filter(cx, view.filter);
        self.art.set_material(cx, if let Shading::Sprite(material) = shading { Some(material) } else { None });
        if let Shading::Post(material) = shading {
            camera.add_post_pass(cx, material);
        }
        Ok(zoom)
    }
}
