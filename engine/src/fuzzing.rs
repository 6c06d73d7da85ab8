//! The engine with no graphics driver, for the targets in `engine/fuzz`.

use crate::config::Config;
use crate::ctx::{Ctx, Driver, Host, OutlineCache};
use crate::error::Result;
use crate::files::Assets;
use crate::geometry::Bounds;
use crate::limits;
use crate::resolution::Fit;
use crate::saves::Saves;
use crate::scene::{Content, Ink, NodeId, Outline, Patch, Pen, Sight, Tree, View};
use crate::shader::Translation;
use std::rc::Rc;

/// Loads a scene, then plays three frames of it as far as each node's quads.
pub fn play(assets: Assets, scene: impl FnOnce(&mut Ctx) -> Result) -> Result {
    // Warnings would be most of the work.
    log::set_max_level(log::LevelFilter::Error);
    let config = Config::new("", 64, 64).with_assets(assets);
    let host = Host {
        #[cfg(feature = "sound")]
        audio: crate::audio::Audio::captured(),
        saves: Saves::of_test(&config),
    };
    let mut cx = Ctx::new::<()>(&config, Fit::new(config.headless_window()?, None), Rc::new(Nowhere), host);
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
        let visible = Bounds::of_size(screen.size).under(node_to_world.inverse());
        let sight = Sight { size, node_to_world, node_to_pixel: node_to_world, visible, screen, is_opaque: true };
        drawing.draw(&sight, &mut Nowhere);
    }
}

struct Nowhere;

impl Pen for Nowhere {
    fn patch(&mut self, _: Ink<'_>, _: &Patch) {}
}

impl Driver for Nowhere {
    fn link(&self, _: &Rc<Translation>) -> Result {
        Ok(())
    }

    fn longest_texture_side(&self) -> u32 {
        limits::TEXTURE_SIDE
    }

    fn texture_bytes(&self) -> usize {
        0
    }

    fn prepare_outline(&self, _: &Tree, _: NodeId, _: &Outline, _: &View) -> Result {
        Ok(())
    }

    fn outline_cache(&self) -> OutlineCache {
        OutlineCache { fields: 0, built: 0, bytes: 0, budget: 0 }
    }

    fn set_outline_budget(&self, _: usize) {}
}
