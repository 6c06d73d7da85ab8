// @ts-check

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { OUTPUT } from "./server.mjs";

/** @typedef {number[]} Color Red, green and blue, from 0 to 255. */

/** A PNG's pixels, counted from the top left. */
export class Picture {
  #png;
  #rgba;

  /** @param {Buffer} png */
  constructor(png) {
    const { width, height, data } = PNG.sync.read(png);
    this.width = width;
    this.height = height;
    this.#png = png;
    this.#rgba = data;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Color}
   */
  at(x, y) {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [...this.#rgba.subarray(start, start + 3)];
  }

  /**
   * Counts the pixels that `matches` accepts.
   * @param {(color: Color, x: number, y: number) => boolean} matches
   */
  count(matches) {
    let count = 0;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) count += Number(matches(this.at(x, y), x, y));
    }
    return count;
  }

  /**
   * Counts the pixels in which a channel differs from `other`'s by more than `tolerance`.
   * @param {Picture} other
   */
  differences(other, tolerance = 0) {
    if (other.width !== this.width || other.height !== this.height) {
      throw new Error(`one picture is ${this.width}×${this.height}, and the other ${other.width}×${other.height}`);
    }
    return this.count((color, x, y) => other.at(x, y).some((level, at) => Math.abs(level - color[at]) > tolerance));
  }

  /**
   * Writes the picture for a person to look at, and returns its path.
   * @param {string} name
   */
  save(name) {
    const folder = join(OUTPUT, "pictures");
    mkdirSync(folder, { recursive: true });
    const path = join(folder, `${name}.png`);
    writeFileSync(path, this.#png);
    return path;
  }
}
