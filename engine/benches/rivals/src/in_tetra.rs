//! A workload in Tetra. Its batches have a fixed size, and it has no atlas builder, so a game packs a sheet itself.

use crate::Result;
use crate::timing::{Run, time_frames};
use crate::workload::art::{Art, Sheet};
use crate::workload::{Painter, Pose, SCREEN, Workload};
use tetra::graphics::{self, Canvas, Color, DrawParams, FilterMode, Rectangle, Texture, TextureFormat};
use tetra::math::Vec2;
use tetra::{Context, ContextBuilder};

const HEIGHT: f32 = SCREEN[1] as f32;

struct Picture {
    texture: Texture,
    /// Its place in a sheet.
    region: Option<Rectangle>,
    size: Vec2<f32>,
}

struct TetraPainter<'a> {
    ctx: &'a mut Context,
    pictures: &'a [Picture],
}

impl Picture {
    #[inline]
    fn draw(&self, ctx: &mut Context, params: DrawParams) {
        match self.region {
            Some(region) => self.texture.draw_region(ctx, region, params),
            None => self.texture.draw(ctx, params),
        }
    }
}

// Tetra positions a sprite by its top left, with y down.
impl Painter for TetraPainter<'_> {
    #[inline]
    fn draw(&mut self, art: usize, [x, y]: [f32; 2]) {
        let picture = &self.pictures[art];
        picture.draw(self.ctx, Vec2::new(x, HEIGHT - y - picture.size.y).into());
    }

    #[inline]
    fn draw_posed(&mut self, art: usize, Pose { center: [x, y], degrees, scale, tint: [red, green, blue] }: Pose) {
        let picture = &self.pictures[art];
        let params = DrawParams::new()
            .position(Vec2::new(x, HEIGHT - y))
            .origin(picture.size / 2.0)
            .rotation(degrees.to_radians())
            .scale(scale.into())
            .color(Color::rgb8(red, green, blue));
        picture.draw(self.ctx, params);
    }
}

fn upload(ctx: &mut Context, art: &Art) -> Result<Texture> {
    let [width, height] = art.size.map(|side| side as i32);
    Ok(Texture::from_data(ctx, width, height, TextureFormat::Rgba8, art.texels.as_flattened())?)
}

fn pictures(ctx: &mut Context, arts: &[Art], use_sheet: bool) -> Result<Vec<Picture>> {
    let size = |art: &Art| Vec2::new(art.size[0] as f32, art.size[1] as f32);
    if !use_sheet {
        return arts
            .iter()
            .map(|art| Ok(Picture { texture: upload(ctx, art)?, region: None, size: size(art) }))
            .collect();
    }
    let sheet = Sheet::of(arts);
    let texture = upload(ctx, &sheet.art)?;
    let picture = |(size, [x, y]): (Vec2<f32>, [u32; 2])| Picture {
        texture: texture.clone(),
        region: Some(Rectangle::new(x as f32, y as f32, size.x, size.y)),
        size,
    };
    Ok(arts.iter().map(size).zip(sheet.corners).map(picture).collect())
}

pub fn run(workload: &Workload, use_sheet: bool) -> Result<Run> {
    let [width, height] = SCREEN.map(|side| side as i32);
    let ctx = &mut ContextBuilder::new(workload.name, width, height).build()?;
    graphics::set_default_filter_mode(ctx, FilterMode::Linear);
    let pictures = &pictures(ctx, &workload.arts(), use_sheet)?;
    let canvas = Canvas::new(ctx, width, height)?;
    graphics::set_canvas(ctx, &canvas);

    let mut scene = workload.flat_scene();
    let timing = time_frames(|| {
        graphics::clear(ctx, Color::BLACK);
        scene.frame(&mut TetraPainter { ctx, pictures });
        graphics::flush(ctx);
    });
    Ok(Run { timing, picture: canvas.get_data(ctx).into_bytes() })
}
