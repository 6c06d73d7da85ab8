//! Nodes with one program, but values of their own, share a draw call and draw what each would draw alone.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{Mat4, Vec3};
use husk2d::{
    BatchBreak, Blend, Color, Ctx, Headless, Image, Insets, Material, NineSlice, Node, ProgramSource, Sprite,
};
use proptest::prelude::*;
use std::cell::RefCell;

/// Sprites that can be parted by invisible plain ones, so that each takes a draw call.
struct Crowd {
    group: Node,
    members: Vec<Sprite>,
    partitions: Vec<Sprite>,
}

impl Crowd {
    fn new(cx: &mut Ctx, materials: &[Material]) -> Self {
        let mut crowd = Self { group: Node::new(cx), members: Vec::new(), partitions: Vec::new() };
        let [art, black] = [noise(12, 10, 1), solid(1, 1, Color::BLACK)].map(|image| texture(cx, &image));
        for (index, material) in (0..).zip(materials) {
            let member = place_frame(cx, &art, 2 + index * 7 % 35, 2 + index * 5 % 20);
            member.set_material(cx, material);
            let partition = place_frame(cx, &black, 0, 0);
            partition.set_blend(cx, Blend::Add);
            [member, partition].into_iter().for_each(|sprite| crowd.group.add_child(cx, sprite));
            crowd.members.push(member);
            crowd.partitions.push(partition);
        }
        crowd
    }

    /// Returns the picture, and the draw calls that it took unparted.
    #[track_caller]
    fn assert_draws_as_if_parted(&self, game: &mut Headless) -> (Image, usize) {
        let [(parted, parted_calls), together] = [true, false].map(|is_parted| {
            self.partitions.iter().for_each(|partition| partition.set_visible(game.cx_mut(), is_parted));
            (game.capture().unwrap(), game.cx().stats().draw_calls)
        });
        assert_eq!(parted_calls, 2 * self.members.len());
        Picture::of(&parted).assert_is(&together.0);
        together
    }
}

/// The draw calls of three sprites, after `set` has been given each one's material and a number from 0 to 1.
#[track_caller]
fn calls_of_three(source: ProgramSource, set: impl Fn(&Ctx, &Material, f32)) -> usize {
    let mut game = empty_game();
    let materials = [0.2, 0.5, 0.9].map(|number| {
        let material = Material::new(&source.load(game.cx()).unwrap());
        set(game.cx(), &material, number);
        material
    });
    let (picture, calls) = Crowd::new(game.cx_mut(), &materials).assert_draws_as_if_parted(&mut game);
    assert_eq!(game.cx().stats().breaks(BatchBreak::Material), calls - 1);
    let [first, last] = [(3, 3), (26, 20)].map(|(x, y)| picture.pixel(x, HEIGHT as u32 - 1 - y));
    assert_ne!(first, last, "the values must show");
    calls
}

fn fragment(declarations: &str, color: &str) -> ProgramSource {
    ProgramSource::text("f", &format!("{declarations}\nvoid main() {{ gl_FragColor = vec4(vec3({color}), 1); }}"))
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Plain,
    Initialised,
    Array(usize),
    /// The last member of the last element.
    InStructs,
}

#[derive(Clone, Copy, Debug)]
enum Reader {
    Vertex,
    Fragment,
    Both,
    GlobalInitialiser,
}

#[derive(Clone, Copy, Debug)]
struct TestUniform {
    ty: &'static str,
    form: Form,
    reader: Reader,
}

impl TestUniform {
    fn side(self) -> usize {
        self.ty.chars().last().and_then(|last| last.to_digit(10)).map_or(1, |side| side as usize)
    }

    fn declaration(self, index: usize) -> String {
        let ty = self.ty;
        match self.form {
            Form::Plain => format!("uniform {ty} spare{index}, u{index};"),
            Form::Initialised => format!("uniform {ty} u{index} = {ty}(1), spare{index} = {ty}(0);"),
            Form::Array(length) => format!("uniform {ty} u{index}[{length}];"),
            Form::InStructs => format!("struct S{index} {{ float shared; {ty} own; }}; uniform S{index} u{index}[2];"),
        }
    }

    fn name(self, index: usize) -> String {
        if let Form::InStructs = self.form { format!("u{index}[1].own") } else { format!("u{index}") }
    }

    fn scalars(self, index: usize) -> Vec<String> {
        let indexed = |names: Vec<String>, count| {
            Vec::from_iter(names.iter().flat_map(|name| (0..count).map(move |at| format!("{name}[{at}]"))))
        };
        let mut names = vec![self.name(index)];
        if let Form::Array(length) = self.form {
            names = indexed(names, length);
        }
        let dimensions = usize::from(self.side() > 1) + usize::from(self.ty.starts_with("mat"));
        (0..dimensions).fold(names, |names, _| indexed(names, self.side()))
    }

    /// Each scalar has its own weight, so that none can stand in for another.
    fn sum(self, index: usize) -> String {
        let terms = (1..).zip(self.scalars(index)).map(|(weight, it)| format!(" + float({it}) * sqrt({weight}.0)"));
        let shared = matches!(self.form, Form::InStructs).then(|| format!(" + u{index}[0].shared"));
        terms.chain(shared).collect()
    }

    fn set(self, material: &Material, index: usize, seed: u64) {
        let number = |at: usize| {
            let digit = (seed.rotate_right(3 * at as u32) % 8) as f64;
            match &self.ty[..1] {
                "b" => digit % 2.0,
                "u" => digit,
                "i" => digit - 4.0,
                _ => digit / 4.0 - 1.0,
            }
        };
        let numbers = Vec::from_iter((0..self.scalars(index).len()).map(number));
        material.try_set(&self.name(index), numbers.as_slice()).unwrap();
    }
}

#[derive(Clone, Copy, Debug)]
enum Family {
    Cocos2dx { matrix: &'static str },
    Creator { is_local: bool },
}

/// A shader whose colour depends on every scalar of `uniforms`, and which has `padding` more varyings.
fn source_reading(uniforms: &[TestUniform], family: Family, padding: usize) -> ProgramSource {
    let [mut vertex, mut fragment] = [String::new(), String::new()];
    let [mut vertex_sum, mut fragment_sum] = ["0.0".to_owned(), "0.0".to_owned()];
    for (index, uniform) in uniforms.iter().enumerate() {
        let (declaration, sum) = (uniform.declaration(index), uniform.sum(index));
        if let Reader::Vertex | Reader::Both = uniform.reader {
            vertex += &declaration;
            vertex_sum += &sum;
        }
        fragment += &declaration;
        match uniform.reader {
            Reader::Vertex => {}
            Reader::Fragment | Reader::Both => fragment_sum += &sum,
            Reader::GlobalInitialiser => {
                fragment += &format!("float early{index} = 0.0{sum};");
                fragment_sum += &format!(" + early{index}");
            }
        }
    }
    let varyings = format!("varying vec2 uv; varying vec4 passed[{}];", padding + 1);
    let vertex = format!("attribute vec4 a_position; attribute vec2 a_texCoord; {varyings} {vertex}");
    let pass_on = format!("uv = a_texCoord; for (int i = 0; i <= {padding}; i++) passed[i] = vec4({vertex_sum});");
    let color = |sampler| {
        let waves = format!("sin(vec3(passed[{padding}].x, {fragment_sum}, passed[0].y)) * 0.5 + 0.5");
        format!("texture2D({sampler}, uv) * vec4({waves}, 1)")
    };
    match family {
        Family::Cocos2dx { matrix } => {
            let vertex = format!("{vertex} void main() {{ {pass_on} gl_Position = {matrix} * a_position; }}");
            let fragment = format!("{varyings} {fragment} void main() {{ gl_FragColor = {}; }}", color("CC_Texture0"));
            ProgramSource::text("f", &fragment).with_vertex_text("v", &vertex)
        }
        Family::Creator { is_local } => {
            let text = format!(
                "CCEffect %{{ techniques: [{{ passes: [{{ vert: 'v:place', frag: 'f:shade', {ALPHA_BLEND} }}] }}] }}%
                CCProgram v %{{ {vertex} vec4 place() {{ {pass_on} vec4 p = a_position;
                    #if USE_LOCAL
                    p = cc_matWorld * p;
                    #endif
                    return cc_matViewProj * p; }} }}%
                CCProgram f %{{ {varyings} {fragment} vec4 shade() {{ return {}; }} }}%",
                color("cc_spriteTexture")
            );
            ProgramSource::text("e", &text).with_define("USE_LOCAL", is_local)
        }
    }
}

#[test]
fn uniforms_of_every_kind_differ_within_one_call_and_the_picture_stays() {
    use prop::sample::select;
    let game = RefCell::new(empty_game());
    let types = "float vec2 vec3 vec4 int ivec3 uint uvec2 bool bvec4 mat2 mat3 mat4";
    let forms = vec![Form::Plain, Form::Initialised, Form::Array(1), Form::Array(3), Form::InStructs];
    let readers = vec![Reader::Vertex, Reader::Fragment, Reader::Both, Reader::GlobalInitialiser];
    let uniform = (select(Vec::from_iter(types.split(' '))), select(forms), select(readers))
        .prop_map(|(ty, form, reader)| TestUniform { ty, form, reader });
    let matrices = ["CC_PMatrix", "CC_MVPMatrix", "CC_PMatrix * CC_MVMatrix"].map(|matrix| Family::Cocos2dx { matrix });
    let families = [&matrices[..], &[false, true].map(|is_local| Family::Creator { is_local })].concat();
    // For each sprite, its angle, and a seed for each uniform that it sets.
    let sprite = (select(vec![0.0, 0.0, 30.0, 75.0]), prop::array::uniform5(prop::option::of(any::<u64>())));
    proptest!(seeded(40), |(
        uniforms in prop::collection::vec(uniform, 1..=5),
        family in select(families),
        padding in select(vec![0, 0, 9, 11]),
        sprites in prop::collection::vec(sprite, 2..7),
    )| {
        let mut game = game.borrow_mut();
        let cx = game.cx_mut();
        let source = source_reading(&uniforms, family, padding);
        let materials = Vec::from_iter(sprites.iter().map(|_| Material::new(&source.load(cx).unwrap())));
        let crowd = Crowd::new(cx, &materials);
        for ((material, member), (angle, seeds)) in materials.iter().zip(&crowd.members).zip(&sprites) {
            member.set_rotation(cx, *angle);
            for (index, uniform) in uniforms.iter().enumerate() {
                seeds[index].into_iter().for_each(|seed| uniform.set(material, index, seed));
                if let Form::InStructs = uniform.form {
                    material.try_set(&format!("u{index}[0].shared"), 1.5).unwrap();
                }
            }
        }
        prop_assert_eq!(crowd.assert_draws_as_if_parted(&mut game).1, 1);
        crowd.group.remove(game.cx_mut());
    });
}

#[test]
fn each_of_many_sprites_draws_with_its_own_value_as_those_change() {
    let mut game = empty_game();
    game.resize(200, 100).unwrap();
    let cx = game.cx_mut();
    let dot = texture(cx, &solid(1, 1, Color::WHITE));
    let program = material(cx, "uniform vec4 ink;", "ink").program();
    let spots = Vec::from_iter((0..20_000).map(|index| (index % 200, index / 200, Material::new(&program))));
    spots.iter().for_each(|(x, y, material)| place_frame(cx, &dot, *x, *y).set_material(cx, material));
    for blue in [0.0, 1.0] {
        let ink = |x, y| Vec3::new(x as f32 / 200.0, y as f32 / 100.0, blue).extend(1.0);
        spots.iter().for_each(|(x, y, material)| material.set("ink", ink(*x, *y)));
        Picture::from_fn(200, 100, ink).assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().stats().draw_calls, 2);
    }
}

#[test]
fn every_set_of_differing_uniforms_still_takes_one_call() {
    let mut game = empty_game();
    let names = ["a", "b", "c", "d", "e"];
    let program = fragment("uniform float a, b, c, d, e;", "a + 0.5 * b, c + 0.5 * d, e").load(game.cx()).unwrap();
    let materials = [0, 1].map(|_| Material::new(&program));
    let crowd = Crowd::new(game.cx_mut(), &materials);
    for differing in 0..32 {
        (0..).zip(names).for_each(|(bit, name)| materials[1].set(name, 0.4 * f64::from(differing >> bit & 1)));
        assert_eq!(crowd.assert_draws_as_if_parted(&mut game).1, 1);
    }
}

#[test]
fn the_engines_values_that_differ_between_nodes_batch() {
    let unset = |_: &Ctx, _: &Material, _| {};
    assert_eq!(calls_of_three(fragment("", "CC_MVMatrix[3].xyw / 32.0"), unset), 1);
    assert_eq!(calls_of_three(fragment("", "CC_MVPMatrix[3].xyw * 0.5 + 0.5"), unset), 1);
    let set_u = |_: &Ctx, material: &Material, number: f32| material.set("u", number);
    assert_eq!(calls_of_three(fragment("uniform float u;", "CC_Random01.xy, u"), set_u), 1);
    let set_size = |_: &Ctx, material: &Material, number: f32| material.set("textureSize", [number, 1.0]);
    assert_eq!(calls_of_three(fragment("uniform vec2 textureSize;", "textureSize, 0"), set_size), 1);

    let mut game = empty_game();
    let tilt = Material::new(&fragment("", "CC_NormalMatrix[0] * 0.5 + 0.5").load(game.cx()).unwrap());
    let crowd = Crowd::new(game.cx_mut(), &[tilt.clone(), tilt]);
    crowd.members[1].set_rotation(game.cx_mut(), 60.0);
    assert_eq!(crowd.assert_draws_as_if_parted(&mut game).1, 1);
}

#[test]
fn what_a_record_cannot_hold_takes_a_call_for_each_node() {
    let sampler = fragment("uniform sampler2D map;", "texture2D(map, vec2(0))");
    let set_map =
        |cx: &Ctx, it: &Material, red| it.set("map", texture(cx, &solid(1, 1, Color::new(red, 0.0, 0.0, 1.0))));
    assert_eq!(calls_of_three(sampler, set_map), 3);

    let set = |name| move |_: &Ctx, material: &Material, number: f32| material.set(name, number);
    assert_eq!(calls_of_three(fragment("uniform vec4 long_list[64];", "long_list[0]"), set("long_list")), 1);
    assert_eq!(calls_of_three(fragment("uniform vec4 long_list[65];", "long_list[0]"), set("long_list")), 3);
    // No driver accepts a global that holds a sampler.
    let opaque = fragment("struct Map { sampler2D image; float gain; }; uniform Map map;", "map.gain");
    assert_eq!(calls_of_three(opaque, set("map.gain")), 3);
    let many = "struct Light { float a, b; }; uniform Light lights[70];";
    assert_eq!(calls_of_three(fragment(many, "lights[69].b"), set("lights[69].b")), 3);

    let numbered = "attribute vec4 a_position; varying float id;
        void main() { id = float(gl_VertexID); gl_Position = CC_PMatrix * a_position; }";
    let numbered = fragment("varying float id; uniform float u;", "id / 12.0, u, 0").with_vertex_text("v", numbered);
    assert_eq!(calls_of_three(numbered, set("u")), 3);

    let override_last = |_: &Ctx, it: &Material, number: f32| {
        if number > 0.8 {
            it.set("CC_Time", 1);
        }
    };
    assert_eq!(calls_of_three(fragment("", "CC_Time"), override_last), 2);
}

#[test]
fn drawings_batch_too_and_again_after_a_lost_context() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let vertex = "attribute vec4 a_position; void main() { gl_Position = CC_MVPMatrix * a_position; }";
    let program = fragment("uniform vec3 ink;", "ink").with_vertex_text("v", vertex).load(cx).unwrap();
    let art = texture(cx, &solid(6, 6, Color::WHITE));
    let mut expected = black();
    for (x, ink) in [(2, Color::RED), (7, Color::GREEN), (12, Color::BLUE)] {
        let (panel, material) = (NineSlice::new(cx, &art, Insets::all(2.0)), Material::new(&program));
        material.set("ink", ink);
        panel.set_material(cx, &material);
        panel.set_anchor(cx, [0.0, 0.0]);
        panel.set_size(cx, [10.0, 8.0]);
        panel.set_position(cx, [x as f32, 3.0]);
        expected = expected.paste(&Picture::filled(10, 8, ink), x, 3);
    }
    for _ in 0..2 {
        expected.assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().stats().draw_calls, 1);
        game.reset_graphics().unwrap();
    }
}

#[test]
fn a_batch_follows_a_reloaded_shader() {
    let (mut game, folder) = (empty_game(), Folder::new());
    let save = |head, color| folder.save("a.fsh", format!("{head} void main() {{ gl_FragColor = {color}; }}"));
    let path = save("uniform float u;", "vec4(u, 0, 0, 1)");
    let cx = game.cx_mut();
    cx.set_hot_reload(true);
    let dot = texture(cx, &solid(1, 1, Color::WHITE));
    for x in 0..2 {
        let material = Material::new(&ProgramSource::file(&path).load(cx).unwrap());
        material.set("u", 0.5 + 0.5 * x as f32);
        place_frame(cx, &dot, x, 0).set_material(cx, &material);
    }
    let mut assert_shows = |channel: Vec3| {
        (0..3).for_each(|_| game.step(0.1).unwrap());
        let dots = Picture::from_fn(2, 1, |x, _| (channel * (0.5 + 0.5 * x as f32)).extend(1.0));
        black().paste(&dots, 0, 0).assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().stats().draw_calls, 1);
    };
    assert_shows(Vec3::X);
    save("uniform vec3 first; uniform float u;", "vec4(first.x, u, 0, 1)");
    assert_shows(Vec3::Y);
}

#[test]
fn a_sprite_out_of_view_is_culled_unless_its_vertex_stage_may_move_it() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let standard = from_text(cx, &effect(ALPHA_BLEND, "", "vec4(1)"));
    place(cx, &solid(4, 4, Color::WHITE), 1000, 0).set_material(cx, &standard);
    game.draw().unwrap();
    assert_eq!(game.cx().stats().quads, 0);

    let to_clip = Mat4::from_translation(Vec3::new(-501.0, -1.0, 0.0)) * Mat4::from_scale(Vec3::splat(0.5));
    standard.set("cc_matViewProj", to_clip);
    Picture::filled(WIDTH, HEIGHT, Color::WHITE).assert_is(&game.capture().unwrap());
}
