// The art and the game logic of `../../sprites/workload`, number for number, but with y down.

export const WIDTH = 1280;
export const HEIGHT = 720;
export const COUNTS = { swarm: 100_000, spin: 20_000, horde: 3_000 };
/** @typedef {keyof typeof COUNTS} WorkloadName */

/** @typedef {{ x: number, y: number, width: number, height: number }} Frame */
/** @typedef {{ canvas: HTMLCanvasElement, frames: Frame[] }} Sheet */

/**
 * @param {number} width
 * @param {number} height
 * @param {number} variant
 * @param {"square" | "oval"} shape
 */
function art(width, height, variant, shape) {
  const image = new ImageData(width, height);
  for (let index = 0; index < width * height; index++) {
    const x = (index % width) / (width - 1);
    const y = Math.floor(index / width) / (height - 1);
    const [red, blue] = [Math.floor(x * 255), Math.floor(y * 255)];
    const alpha =
      shape === "square" ? 255 - (red >> 2) - (blue >> 2) : (1 - (2 * x - 1) ** 2 - (2 * y - 1) ** 2) * 400;
    image.data.set([red, (variant * 67 + 90) % 256, blue, Math.floor(alpha)], index * 4);
  }
  return image;
}

/**
 * The workload's images in a row, as a game would pack them.
 * @param {WorkloadName} workload
 * @returns {Sheet}
 */
export function sheet(workload) {
  const images = {
    swarm: [art(2, 2, 0, "square")],
    spin: [art(12, 8, 2, "oval")],
    horde: [art(18, 8, SHADOW, "oval"), art(18, 5, BAR, "oval"), ...BODY.map((frame) => art(16, 20, frame, "oval"))],
  }[workload];
  const canvas = document.createElement("canvas");
  canvas.width = images.reduce((sum, image) => sum + image.width, 0);
  canvas.height = Math.max(...images.map((image) => image.height));
  let x = 0;
  const frames = images.map((image) => {
    canvas.getContext("2d")?.putImageData(image, x, 0);
    x += image.width;
    return { x: x - image.width, y: 0, width: image.width, height: image.height };
  });
  return { canvas, frames };
}

export class Random {
  state = 0x9e3779b9 | 0;

  /** From 0 up to 1. */
  fraction() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 8) / 2 ** 24;
  }
}

/** @param {number} value */
const even = (value) => Math.floor(Math.fround(value) * 32) / 32;

/** The top left of a square that bounces off the screen's edges. */
export class Mover {
  /**
   * @param {Random} random
   * @param {number} side
   */
  constructor(random, side) {
    const speed = () => even(0.5 + random.fraction() * 2) * (random.fraction() < 0.5 ? -1 : 1);
    this.maxX = WIDTH - side;
    this.maxY = HEIGHT - side;
    this.x = even(this.maxX * random.fraction()) + 1 / 64;
    this.y = this.maxY - even(this.maxY * random.fraction()) - 1 / 64;
    this.across = speed();
    this.down = -speed();
  }

  advance() {
    const x = this.x + this.across;
    const y = this.y + this.down;
    if (x < 0 || x > this.maxX) {
      this.across = -this.across;
    } else if (y < 0 || y > this.maxY) {
      this.down = -this.down;
    } else {
      this.x = x;
      this.y = y;
    }
  }
}

export function movers() {
  const random = new Random();
  return Array.from({ length: COUNTS.swarm }, () => new Mover(random, 2));
}

const PULSE_FRAMES = 128;

export class Spinner {
  /** @param {Random} random */
  constructor(random) {
    this.x = WIDTH * random.fraction();
    this.y = HEIGHT * (1 - random.fraction());
    this.radiansPerFrame = ((random.fraction() * 8 - 4) * Math.PI) / 180;
    this.age = Math.floor(random.fraction() * PULSE_FRAMES);
    this.radians = 0;
    this.scale = 1;
    this.tint = 0xffffff;
  }

  advance() {
    this.age++;
    const pulse = Math.abs((this.age % PULSE_FRAMES) - PULSE_FRAMES / 2);
    this.radians = (this.radiansPerFrame * this.age) % (2 * Math.PI);
    this.scale = 1 + pulse / 128;
    this.tint = 0xff0000 | ((255 - 2 * pulse) << 8) | (127 + 2 * pulse);
  }
}

export function spinners() {
  const random = new Random();
  return Array.from({ length: COUNTS.spin }, () => new Spinner(random));
}

// The horde's frames in its sheet.
export const SHADOW = 0;
export const BAR = 1;
export const BODY = [2, 3, 4, 5];
export const BODY_FRAMES_PER_SECOND = 8;
/** From an enemy's top left. */
export const CENTERS = { shadow: { x: 9, y: 24 }, body: { x: 9, y: 16 }, bar: { x: 9, y: 3 } };

export class Enemy extends Mover {
  /** @param {Random} random */
  constructor(random) {
    super(random, 28);
    this.health = 0.5 + random.fraction() / 2;
    this.barTint = 0xff0040 | (Math.floor(this.health * 255) << 8);
  }
}

/**
 * Makes the horde, and returns a function that plays one frame of it.
 * @template View An enemy in the engine.
 * @param {(enemy: Enemy) => View} spawn
 * @param {(view: View) => void} remove
 * @param {(view: View, enemy: Enemy) => void} place
 */
export function horde(spawn, remove, place) {
  const random = new Random();
  const enemies = Array.from({ length: COUNTS.horde }, () => new Enemy(random));
  const views = enemies.map(spawn);
  return () => {
    for (let death = 0; death < COUNTS.horde / 100; death++) {
      const index = Math.floor(random.fraction() * COUNTS.horde);
      remove(views[index]);
      enemies[index] = new Enemy(random);
      views[index] = spawn(enemies[index]);
    }
    for (let index = 0; index < enemies.length; index++) {
      enemies[index].advance();
      place(views[index], enemies[index]);
    }
  };
}
