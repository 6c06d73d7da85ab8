// @ts-check

/** The download of one of the site's files. Its errors name the file. */
export class Download {
  received = 0;
  onProgress = () => {};

  /**
   * @param {string} name
   * @param {number} bytes From the manifest, because a server that compresses does not tell the true length.
   */
  constructor(name, bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  /** @param {RequestInit} [options] */
  async open(options) {
    const response = await fetch(new URL(encodeURIComponent(this.name), import.meta.url), options).catch(() => {
      throw this.#error("the server does not answer");
    });
    if (!response.ok) throw this.#error(`the server answers ${response.status} ${response.statusText}`.trim());
    return response;
  }

  async read() {
    const reader = (await this.open()).body?.getReader();
    const whole = new Uint8Array(this.bytes);
    while (reader) {
      const { value } = await reader.read().catch(() => {
        throw this.#error("the connection broke");
      });
      if (!value) break;
      if (this.received + value.length > this.bytes) throw this.#error(`it has more than its ${this.bytes} bytes`);
      whole.set(value, this.received);
      this.received += value.length;
      this.onProgress();
    }
    if (this.received < this.bytes) throw this.#error(`it has ${this.received} of its ${this.bytes} bytes`);
    return whole;
  }

  /** @param {string} cause */
  #error(cause) {
    return new Error(`${this.name}: cannot fetch the file: ${cause}`);
  }
}
