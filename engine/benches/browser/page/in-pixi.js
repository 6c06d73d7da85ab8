// The workloads in PixiJS.

import {
  AnimatedSprite,
  Application,
  Container,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Texture,
} from "pixi.js";
import { markStart } from "./clock.js";
import * as logic from "./workload.js";

/** @typedef {(stage: Container, textures: Texture[]) => () => void} Scene It returns its update. */

/** @type {Record<logic.WorkloadName, Scene>} */
const SCENES = {
  swarm(stage, [texture]) {
    const movers = logic.movers();
    const sprites = movers.map(() => stage.addChild(new Sprite(texture)));
    return () => {
      for (let index = 0; index < movers.length; index++) {
        const mover = movers[index];
        mover.advance();
        sprites[index].position.set(mover.x, mover.y);
      }
    };
  },

  spin(stage, [texture]) {
    const spinners = logic.spinners();
    const sprites = spinners.map(({ x, y }) => stage.addChild(new Sprite({ texture, x, y, anchor: 0.5 })));
    return () => {
      for (let index = 0; index < spinners.length; index++) {
        const spinner = spinners[index];
        const sprite = sprites[index];
        spinner.advance();
        sprite.rotation = spinner.radians;
        sprite.scale.set(spinner.scale);
        sprite.tint = spinner.tint;
      }
    };
  },

  horde(stage, textures) {
    const walk = logic.BODY.map((frame) => textures[frame]);
    const { shadow: shadowCenter, body: bodyCenter, bar: barCenter } = logic.CENTERS;
    stage.sortableChildren = true;
    return logic.horde(
      (enemy) => {
        const shadow = new Sprite({ texture: textures[logic.SHADOW], anchor: 0.5, position: shadowCenter });
        const body = new AnimatedSprite({ textures: walk, anchor: 0.5, position: bodyCenter });
        body.animationSpeed = logic.BODY_FRAMES_PER_SECOND / 60;
        body.play();
        const bar = new Sprite({ texture: textures[logic.BAR], anchor: 0.5, position: barCenter, tint: enemy.barTint });
        bar.scale.x = enemy.health;
        return stage.addChild(new Container({ children: [shadow, body, bar] }));
      },
      (container) => container.destroy({ children: true }),
      (container, { x, y }) => {
        container.position.set(x, y);
        container.zIndex = Math.floor(y);
      },
    );
  },
};

/**
 * A particle has no children, order or events, so the horde cannot be made of them.
 * @type {Partial<Record<logic.WorkloadName, Scene>>}
 */
const PARTICLE_SCENES = {
  swarm(stage, [texture]) {
    const movers = logic.movers();
    const container = stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } }));
    const particles = movers.map(() => container.addParticle(new Particle(texture)));
    return () => {
      for (let index = 0; index < movers.length; index++) {
        const mover = movers[index];
        mover.advance();
        particles[index].x = mover.x;
        particles[index].y = mover.y;
      }
    };
  },

  spin(stage, [texture]) {
    const spinners = logic.spinners();
    const dynamicProperties = { position: false, rotation: true, vertex: true, color: true };
    const container = stage.addChild(new ParticleContainer({ dynamicProperties }));
    const particles = spinners.map(({ x, y }) => new Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 }));
    for (const particle of particles) container.addParticle(particle);
    return () => {
      for (let index = 0; index < spinners.length; index++) {
        const spinner = spinners[index];
        const particle = particles[index];
        spinner.advance();
        particle.rotation = spinner.radians;
        particle.scaleX = particle.scaleY = spinner.scale;
        particle.tint = spinner.tint;
      }
    };
  },
};

/**
 * @param {HTMLElement} box
 * @param {logic.WorkloadName} workload
 * @param {boolean} isSpecialised Whether to use a `ParticleContainer`.
 */
export async function start(box, workload, isSpecialised) {
  const scene = (isSpecialised ? PARTICLE_SCENES : SCENES)[workload];
  if (!scene) throw new Error(`${workload} cannot be made of particles`);
  const app = new Application();
  await app.init({ width: logic.WIDTH, height: logic.HEIGHT, preference: "webgl", sharedTicker: true });
  box.append(app.canvas);
  const { canvas, frames } = logic.sheet(workload);
  const { source } = Texture.from(canvas);
  const textures = frames.map(({ x, y, width, height }) => {
    return new Texture({ source, frame: new Rectangle(x, y, width, height) });
  });
  app.ticker.add(scene(app.stage, textures));
  markStart();
}
