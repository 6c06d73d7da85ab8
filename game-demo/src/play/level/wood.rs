//! A level's ground and trees: what blocks the way, and what hides whom.

use crate::play::kit::Kit;
use husk2d::glam::Vec2;
use husk2d::{Circle, Ctx, Node, Rect, Result, Sprite, TileLayer, TileMap};

/// Where the feet are in a character's or a prop's frame.
pub const FEET: Vec2 = Vec2::new(0.5, 0.1);
const TRUNK_RADIUS: f32 = 22.0;
/// The feet of one who is mostly behind the crown, from the tree's own.
const COVER: Circle = Circle { center: Vec2::new(0.0, 105.0), radius: 104.0 };

pub struct Wood {
    pub map: TileMap,
    /// For marks on the ground, under everyone.
    pub floor: Node,
    /// Its children are drawn from north to south.
    pub standing: Node,
    /// For what flies, and what shows through trees.
    pub sky: Node,
    tile_layers: Vec<TileLayer>,
    trunks: Vec<Circle>,
    trees: Vec<Vec2>,
}

impl Wood {
    pub fn load(cx: &mut Ctx, kit: &Kit, file: &str) -> Result<Self> {
        let map = TileMap::load(cx, file)?;
        map.set_layer(cx, kit.layers.ground);
        let [floor, standing, sky] = [(); 3].map(|()| Node::new(cx));
        Ok(Self { map, floor, standing, sky, tile_layers: map.tile_layers(cx), trunks: Vec::new(), trees: Vec::new() })
    }

    pub fn bounds(&self, cx: &Ctx) -> Rect {
        self.map.bounding_box(cx)
    }

    pub fn plant(&mut self, cx: &mut Ctx, kit: &Kit, frame: &str, at: Vec2) -> Result {
        self.stand(cx, kit, frame, at)?;
        let is_tree = frame.starts_with("tree");
        self.trees.extend(is_tree.then_some(at));
        if is_tree || frame.starts_with("rock") || frame.starts_with("stump") {
            self.trunks.push(Circle::new(at, TRUNK_RADIUS));
            kit.sprite(cx, self.floor, "shadow", at)?.set_scale(cx, if is_tree { 1.9 } else { 1.1 });
        }
        Ok(())
    }

    /// A sprite that does not move.
    pub fn stand(&self, cx: &mut Ctx, kit: &Kit, frame: &str, at: Vec2) -> Result<Sprite> {
        let sprite = kit.sprite(cx, self.standing, frame, at)?;
        sprite.set_anchor(cx, FEET);
        sort(cx, *sprite);
        Ok(sprite)
    }

    /// The nearest place at which the circle touches nothing solid.
    pub fn settle(&self, cx: &Ctx, mut circle: Circle) -> Vec2 {
        for trunk in &self.trunks {
            circle.center += circle.push_out_of(*trunk).unwrap_or_default();
        }
        // The deepest wall goes first, or a body would catch on the joins of a straight one.
        for _ in 0..3 {
            let pushes =
                self.cells(cx, circle.bounding_box(), "solid").filter_map(|cell| circle.push_out_of_rect(cell));
            let Some(push) = pushes.max_by(|a, b| a.length().total_cmp(&b.length())) else { break };
            circle.center += push;
        }
        circle.center
    }

    /// Whether a hedge stands there. Shots fly over water, but not through that.
    pub fn is_hedge(&self, cx: &Ctx, point: Vec2) -> bool {
        self.cells(cx, Rect::from_center(point, Vec2::ONE), "tall").next().is_some()
    }

    pub fn is_clear_between(&self, cx: &Ctx, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / 24.0) as u16;
        !(1..steps).any(|step| self.is_hedge(cx, from.lerp(to, f32::from(step) / f32::from(steps))))
    }

    pub fn hides(&self, feet: Vec2) -> bool {
        self.trees.iter().any(|tree| COVER.contains(feet - tree))
    }

    fn cells(&self, cx: &Ctx, within: Rect, property: &str) -> impl Iterator<Item = Rect> {
        let tiles = self.tile_layers.iter().flat_map(move |layer| layer.tiles_in(cx, within));
        let chosen = tiles.filter(move |(_, tile)| self.map.tile_properties(cx, *tile).is_true(property));
        chosen.map(|(cell, _)| self.map.cell_rect(cx, cell))
    }
}

/// Draws it in front of whatever stands further north.
pub fn sort(cx: &mut Ctx, node: Node) {
    node.set_z(cx, -node.position(cx).y as i32);
}
