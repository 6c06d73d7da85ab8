// The workloads in Phaser.

import * as Phaser from "phaser";
import { markStart } from "./clock.js";
import * as logic from "./workload.js";

const SHEET = "sheet";

/** @typedef {(scene: Phaser.Scene) => () => void} Scene It returns its update. */

/**
 * Phaser's manual advises an `Image` over a `Sprite` for whatever is not animated.
 * @type {Record<logic.WorkloadName, Scene>}
 */
const SCENES = {
  swarm(scene) {
    const movers = logic.movers();
    const images = movers.map(() => scene.add.image(0, 0, SHEET, 0).setOrigin(0));
    return () => {
      for (let index = 0; index < movers.length; index++) {
        const mover = movers[index];
        mover.advance();
        images[index].setPosition(mover.x, mover.y);
      }
    };
  },

  spin(scene) {
    const spinners = logic.spinners();
    const images = spinners.map(({ x, y }) => scene.add.image(x, y, SHEET, 0));
    return () => {
      for (let index = 0; index < spinners.length; index++) {
        const spinner = spinners[index];
        spinner.advance();
        images[index].setRotation(spinner.radians).setScale(spinner.scale).setTint(spinner.tint);
      }
    };
  },

  horde(scene) {
    const frames = logic.BODY.map((frame) => ({ key: SHEET, frame }));
    scene.anims.create({ key: "walk", frames, frameRate: logic.BODY_FRAMES_PER_SECOND, repeat: -1 });
    const { shadow, body, bar } = logic.CENTERS;
    return logic.horde(
      (enemy) =>
        scene.add.container(enemy.x, enemy.y, [
          scene.add.image(shadow.x, shadow.y, SHEET, logic.SHADOW),
          scene.add.sprite(body.x, body.y, SHEET).play("walk"),
          scene.add.image(bar.x, bar.y, SHEET, logic.BAR).setScale(enemy.health, 1).setTint(enemy.barTint),
        ]),
      (container) => container.destroy(),
      (container, { x, y }) => void container.setPosition(x, y).setDepth(Math.floor(y)),
    );
  },
};

/**
 * A `Blitter`'s bobs cannot turn or scale, and have no children.
 * @type {Partial<Record<logic.WorkloadName, Scene>>}
 */
const BLITTER_SCENES = {
  swarm(scene) {
    const movers = logic.movers();
    const blitter = scene.add.blitter(0, 0, SHEET, 0);
    const bobs = movers.map(() => blitter.create(0, 0));
    return () => {
      for (let index = 0; index < movers.length; index++) {
        const mover = movers[index];
        mover.advance();
        bobs[index].setPosition(mover.x, mover.y);
      }
    };
  },
};

/**
 * @param {HTMLElement} box
 * @param {logic.WorkloadName} workload
 * @param {boolean} isSpecialised Whether to use a `Blitter`.
 */
export async function start(box, workload, isSpecialised) {
  const build = (isSpecialised ? BLITTER_SCENES : SCENES)[workload];
  if (!build) throw new Error(`${workload} cannot be made of bobs`);

  class Level extends Phaser.Scene {
    play = () => {};

    create() {
      const { canvas, frames } = logic.sheet(workload);
      const texture = this.textures.addCanvas(SHEET, canvas);
      // By default it repeats a texture whose sides are powers of two, which would blend opposite edges.
      const clamp = Phaser.Textures.WrapMode.CLAMP_TO_EDGE;
      texture?.setWrap(clamp, clamp);
      frames.forEach(({ x, y, width, height }, index) => texture?.add(index, 0, x, y, width, height));
      this.play = /** @type {Scene} */ (build)(this);
    }

    update() {
      markStart();
      this.play();
    }
  }

  new Phaser.Game({
    type: Phaser.WEBGL,
    parent: box,
    width: logic.WIDTH,
    height: logic.HEIGHT,
    // As in the others, the canvas is not multisampled.
    render: { antialiasGL: false },
    audio: { noAudio: true },
    banner: false,
    scene: Level,
  });
}
