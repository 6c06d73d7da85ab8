//! Skipping what is out of view, and keeping cached quads up to date.

use crate::picture::{Picture, premultiplied};
use crate::support::*;
use husk2d::glam::{IVec2, Mat4, Vec2};
use husk2d::{Camera, Color, Ctx, Filter, Image, Insets, Material, NineSlice, Node, ProgramSource, Sprite, Texture};
use proptest::prelude::*;
use std::cell::RefCell;

/// What the test knows of a sprite.
#[derive(Clone, Copy)]
struct Model {
    sprite: Sprite,
    group: usize,
    z: i32,
    position: IVec2,
    art: usize,
    scale: i32,
    color: Color,
    is_visible: bool,
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Move(IVec2),
    SetFrame(usize),
    Scale(i32),
    Tint(Color),
    Toggle,
    SetMaterial(bool),
    SetZ(i32),
    Regroup,
    Replace,
    /// This makes the tree cache the sprite's own transform.
    ReadWorldPosition,
    MoveGroup(IVec2),
    FadeGroup(f32),
    Pan(IVec2),
}

/// Mostly out of view, so that whole groups are culled.
fn point() -> impl Strategy<Value = IVec2> {
    (prop::sample::select(vec![-300, -60, 0, 0, 60]), -12..WIDTH, -12..HEIGHT)
        .prop_map(|(far, x, y)| IVec2::new(far + x, y))
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        6 => point().prop_map(Edit::Move),
        1 => (0..3_usize).prop_map(Edit::SetFrame),
        1 => prop::sample::select(vec![1, 2, 9]).prop_map(Edit::Scale),
        1 => prop::sample::select(vec![Color::WHITE, Color::YELLOW, Color::TRANSPARENT]).prop_map(Edit::Tint),
        1 => any::<bool>().prop_map(Edit::SetMaterial),
        1 => (-1..2).prop_map(Edit::SetZ),
        3 => prop::sample::select(vec![Edit::Toggle, Edit::Regroup, Edit::Replace, Edit::ReadWorldPosition]),
        1 => point().prop_map(Edit::MoveGroup),
        1 => prop::sample::select(vec![0.0, 0.6, 1.0]).prop_map(Edit::FadeGroup),
        2 => point().prop_map(Edit::Pan),
    ]
}

struct ModelScene {
    arts: [Image; 3],
    textures: [Texture; 3],
    copy: Material,
    groups: [Node; 2],
    offsets: [IVec2; 2],
    opacities: [f32; 2],
    pan: IVec2,
    /// In order of arrival.
    models: Vec<Model>,
}

impl ModelScene {
    fn new(cx: &mut Ctx, copy: &Material) -> Self {
        // Opaque or transparent, so that rounding does not add up under many layers.
        let art = |side: u32, margin| {
            let noise = noise(side, side, side);
            Image::from_fn(side, side, |x, y| noise.pixel(x, y).unwrap().with_alpha(f32::from(x.min(y) >= margin)))
        };
        let (arts, groups) = ([art(4, 0), art(12, 5), art(7, 1)].map(Result::unwrap), [Node::new(cx), Node::new(cx)]);
        let textures = arts.each_ref().map(|art| texture(cx, art));
        let (offsets, opacities, pan, copy) = ([IVec2::ZERO; 2], [1.0; 2], IVec2::ZERO, copy.clone());
        let mut scene = Self { arts, textures, copy, groups, offsets, opacities, pan, models: Vec::new() };
        (0..4).for_each(|index| scene.add(cx, index % 2));
        scene.apply(cx, 0, Edit::Pan(pan));
        scene
    }

    fn add(&mut self, cx: &mut Ctx, group: usize) {
        let (sprite, position) = (place_frame(cx, &self.textures[0], -60, 5), IVec2::new(-60, 5));
        sprite.set_filter(cx, Filter::Nearest);
        self.groups[group].add_child(cx, sprite);
        self.models.push(Model {
            sprite,
            group,
            z: 0,
            position,
            art: 0,
            scale: 1,
            color: Color::WHITE,
            is_visible: true,
        });
    }

    fn apply(&mut self, cx: &mut Ctx, index: usize, edit: Edit) {
        let model = &mut self.models[index];
        let Model { sprite, group, .. } = *model;
        match edit {
            Edit::Move(position) => sprite.set_position(cx, set(&mut model.position, position).as_vec2()),
            Edit::SetFrame(art) => sprite.set_frame(cx, &self.textures[set(&mut model.art, art)]),
            Edit::Scale(scale) => sprite.set_scale(cx, set(&mut model.scale, scale) as f32),
            Edit::Tint(color) => sprite.set_color(cx, set(&mut model.color, color)),
            Edit::Toggle => sprite.set_visible(cx, set(&mut model.is_visible, !sprite.is_visible(cx))),
            Edit::SetMaterial(has_material) => sprite.set_material(cx, has_material.then_some(&self.copy)),
            Edit::SetZ(z) if z == model.z => {}
            Edit::SetZ(z) => {
                sprite.set_z(cx, set(&mut model.z, z));
                self.models[index..].rotate_left(1);
            }
            Edit::Regroup => {
                self.groups[set(&mut model.group, 1 - group)].add_child(cx, sprite);
                self.models[index..].rotate_left(1);
            }
            Edit::Replace => {
                self.models.remove(index).sprite.remove(cx);
                self.add(cx, group);
            }
            Edit::ReadWorldPosition => {
                assert_eq!(sprite.world_position(cx), (model.position + self.offsets[group]).as_vec2())
            }
            Edit::MoveGroup(to) => self.groups[group].set_position(cx, set(&mut self.offsets[group], to).as_vec2()),
            Edit::FadeGroup(to) => self.groups[group].set_opacity(cx, set(&mut self.opacities[group], to)),
            Edit::Pan(pan) => cx.camera().set_position(cx, set(&mut self.pan, pan).as_vec2() + cx.screen_size() / 2.0),
        }
    }

    fn picture(&self) -> Picture {
        let mut shown: Vec<_> = self.models.iter().filter(|model| model.is_visible).collect();
        shown.sort_by_key(|model| (model.group, model.z));
        shown.into_iter().fold(black(), |under, model| {
            let tint = premultiplied(model.color) * self.opacities[model.group];
            let corner = model.position + self.offsets[model.group] - self.pan;
            under.paste(
                &Picture::of(&self.arts[model.art]).map(|it| it * tint).enlarged(model.scale),
                corner.x,
                corner.y,
            )
        })
    }
}

fn set<T: Copy>(place: &mut T, value: T) -> T {
    *place = value;
    value
}

#[test]
fn every_edit_shows_in_the_next_frame_however_long_a_sprite_was_still_or_out_of_view() {
    let game = RefCell::new(empty_game());
    let color = "texture2D(CC_Texture0, v_texCoord) * v_fragmentColor";
    let copy = material(game.borrow().cx(), "varying vec4 v_fragmentColor;", color);
    proptest!(seeded(60), |(edits in prop::collection::vec((0..4_usize, edit(), 0..4), 1..30))| {
        let mut game = game.borrow_mut();
        let mut scene = ModelScene::new(game.cx_mut(), &copy);
        for (index, edit, frames) in edits {
            scene.apply(game.cx_mut(), index, edit);
            let expected = scene.picture();
            for _ in 0..frames {
                game.step(0.0).unwrap();
                expected.assert_is(&game.capture().unwrap());
            }
        }
        scene.groups.into_iter().for_each(|group| group.remove(game.cx_mut()));
    });
}

#[test]
fn each_camera_draws_only_the_quads_that_it_sees() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (dot, second, shaded) = (texture(cx, &solid(2, 2, Color::RED)), Camera::new(cx), material(cx, "", "vec4(1)"));
    for index in 0..3000 {
        let sprite = place_frame(cx, &dot, index * 16 + 7, 10);
        sprite.set_material(cx, (index < 20).then_some(&shaded));
    }
    second.set_zoom(cx, 0.5);
    for column in [2000, 2000, 2000, 2000, 2300, 900] {
        second.set_position(game.cx_mut(), Vec2::new(column as f32 * 16.0, 16.0));
        game.draw().unwrap();
        assert_eq!([game.cx().camera(), second].map(|camera| camera.stats(game.cx()).quads), [3, 6]);
    }
}

#[test]
fn a_vertex_shader_can_bring_a_sprite_into_view() {
    let fragment = "void main() { gl_FragColor = vec4(1); }";
    for (position, left) in
        [("CC_PMatrix * (a_position + vec4(500, 0, 0, 0))", 0), ("vec4(a_texCoord, 0, 1)", WIDTH / 2)]
    {
        let vertex = format!(
            "attribute vec4 a_position; attribute vec2 a_texCoord; void main() {{ gl_Position = {position}; }}"
        );
        let both = format!("const char* vert = {vertex:?};\nconst char* frag = {fragment:?};");
        let apart = ProgramSource::text("a.fsh", fragment).with_vertex_text("a.vsh", &vertex);
        for source in [apart, ProgramSource::text("a.h", &both)] {
            let picture = draw(|cx| {
                let sprite = place(cx, &solid(WIDTH as u32 / 2, HEIGHT as u32 / 2, Color::RED), -500, HEIGHT / 2);
                sprite.set_material(cx, &Material::new(&source.load(cx)?));
                Ok(())
            });
            black().paste(&Picture::filled(WIDTH / 2, HEIGHT / 2, Color::WHITE), left, HEIGHT / 2).assert_is(&picture);
        }
    }
}

#[test]
fn a_shader_that_leaves_out_the_view_keeps_its_sprite_when_the_camera_pans() {
    let [before, after] = [0.0, 500.0].map(|pan| {
        draw(|cx| {
            let vertex = "attribute vec4 a_position; void main() { gl_Position = cc_matProj * a_position; }";
            let source = ProgramSource::text("a.fsh", "void main() { gl_FragColor = vec4(1); }");
            let material = Material::new(&source.with_vertex_text("a.vsh", vertex).load(cx)?);
            place(cx, &solid(8, 8, Color::RED), 0, 0).set_material(cx, &material);
            cx.camera().set_x(cx, cx.screen_size().x / 2.0 + pan);
            Ok(())
        })
    });
    let expected = black().paste(&Picture::filled(8, 8, Color::WHITE), WIDTH / 2, HEIGHT / 2);
    [before, after].iter().for_each(|picture| expected.assert_is(picture));
}

#[test]
fn a_matrix_of_the_materials_own_can_bring_a_node_into_view() {
    let art = solid(WIDTH as u32 / 2, HEIGHT as u32 / 2, Color::RED);
    let to_clip = Mat4::from_scale([2.0 / WIDTH as f32, 2.0 / HEIGHT as f32, 1.0].into());
    for is_nine_slice in [false, true] {
        let picture = draw(|cx| {
            let (art, white) = (texture(cx, &art), material(cx, "", "vec4(1)"));
            let node = if is_nine_slice { *NineSlice::new(cx, art, Insets::all(2.0)) } else { *Sprite::new(cx, art) };
            node.set_anchor(cx, [0.0, 0.0]);
            node.set_x(cx, -500.0);
            node.set_material(cx, &white);
            white.try_set("CC_PMatrix", to_clip * Mat4::from_translation([500.0, 0.0, 0.0].into()))
        });
        black().paste(&Picture::filled(WIDTH / 2, HEIGHT / 2, Color::WHITE), WIDTH / 2, HEIGHT / 2).assert_is(&picture);
    }
}
