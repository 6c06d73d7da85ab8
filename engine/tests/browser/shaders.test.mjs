// WebGL refuses more than a native driver does. These tests draw with the demo's `render` command, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Picture } from "./support/picture.mjs";
import { REPOSITORY } from "./support/server.mjs";

const STAND_IN = ["start.mjs", "game-demo.mjs"].map((name) => join(REPOSITORY, "game-demo/tests/in-browser", name));

/** Draws a row of pixels, one with each shader. */
function render(t, shaders, { uniforms = {}, clear = "#000000" } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "husk2d-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [scene, out] = ["scene.json", "out.png"].map((name) => join(folder, name));
  writeFileSync(join(folder, "white.png"), PNG.sync.write({ width: 1, height: 1, data: Buffer.alloc(4, 255) }));
  const nodes = shaders.map((text, x) => {
    const shader = `shader${x}`;
    writeFileSync(join(folder, shader), text);
    return { type: "sprite", image: "white.png", position: [x + 0.5, 0.5], material: { shader, uniforms } };
  });
  writeFileSync(scene, JSON.stringify({ size: [nodes.length, 1], clear, nodes }));
  const ended = spawnSync(process.execPath, [...STAND_IN, "render", scene, "--out", out], { encoding: "utf8" });
  return { ...ended, picture: ended.status === 0 ? new Picture(readFileSync(out)) : undefined };
}

test("shaders that lean on desktop GLSL run in WebGL", (t) => {
  const cases = readFileSync(join(REPOSITORY, "engine/tests/engine/desktop_glsl.txt"), "utf8").split(/\r?\n\r?\n/);
  const shaders = cases.map((text) => `uniform vec4 orange;\n${text}`);
  const { picture, stderr } = render(t, shaders, { uniforms: { orange: [1, 0.4, 0, 1] } });
  assert.ok(picture, stderr);
  cases.forEach((text, x) => assert.deepEqual(picture.at(x, 0), [255, 102, 0], text));
});

test("an error names the user's line and words", (t) => {
  const { status, stderr } = render(t, ["// 描边\nuniform float a = 1;\n\nvoid main() {\n  gl_FragColor = filter;\n}"]);
  assert.equal(status, 1);
  assert.match(stderr, /shader0:5: 'filter' : undeclared identifier/);
});

test("a sum that is too long for WebGL gets advice", (t) => {
  const sum = Array(300).fill("gl_FragCoord").join(" + ");
  assert.match(render(t, [`void main() { gl_FragColor = ${sum}; }`]).stderr, /shader0: .*split the longest sum/);
});

test("an effect may blend with both the constant's colour and its alpha", (t) => {
  const effect = `CCEffect %{
    techniques: [{ passes: [{ vert: vs, frag: fs, blendState: {
      blendColor: [0.4, 0.4, 0.4, 0.4],
      targets: [{ blend: true, blendSrc: constant_color, blendDst: one_minus_constant_alpha }] } }] }]
  }%
  CCProgram vs %{ in vec4 a_position; void main() { gl_Position = cc_matViewProj * a_position; } }%
  CCProgram fs %{ void main() { gl_FragColor = vec4(1, 0, 0, 1); } }%`;
  const { picture, stderr } = render(t, [effect], { clear: "#0000ff" });
  assert.deepEqual(picture?.at(0, 0), [102, 0, 153], stderr);
});
