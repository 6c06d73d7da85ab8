//! Runs the engine with no graphics driver, for the targets in `engine/fuzz`.

use crate::base::{Bounds, ScreenFit};
use crate::render::Gpu;
use crate::tree::{Content, NodeId, QuadConsumer, Tree};
use crate::{Assets, Config, Ctx, DrawContext, MeshSink, PartStyle, Quad, Result};

/// Loads a scene, updates it for three frames, and has every drawing produce its quads.
pub fn play(assets: Assets, scene: impl FnOnce(&mut Ctx) -> Result) -> Result {
    // Otherwise, printing warnings would take most of the time.
    log::set_max_level(log::LevelFilter::Error);
    let config = Config::new("", 64, 64).with_assets(assets);
    let mut cx = Ctx::new(&config, ScreenFit::new(config.headless_window()?, None), Gpu(None));
    scene(&mut cx)?;
    cx.enter_scene(&mut ())?;
    for time in [0.02, 0.1, 1.5] {
        cx.update(&mut (), time, &[])?;
    }
    cx.prepare_to_draw()?;
    cx.tree.all().for_each(|node| draw(&cx.tree, node));
    Ok(())
}

fn draw(tree: &Tree, id: NodeId) {
    let (node, screen, node_to_world) = (tree.get(id), tree.screen(), tree.world(id).transform);
    if let Content::Drawing(drawing) = &node.content
        && node_to_world.inverse().is_finite()
    {
        let size = node.placement.size(screen.size);
        let visible = Bounds::of_size(screen.size).transformed(node_to_world.inverse());
        let context = DrawContext {
            size,
            node_to_world,
            node_to_pixel: node_to_world,
            visible,
            screen,
            is_opaque: true,
            frame: None,
        };
        drawing.draw(&context, &mut MeshSink(&mut DiscardedQuads));
    }
}

struct DiscardedQuads;

impl QuadConsumer for DiscardedQuads {
    fn quad(&mut self, _: PartStyle<'_>, _: &Quad) {}
}
