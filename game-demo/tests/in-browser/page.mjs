// @ts-check
// Runs in Chromium, beside the files of the `in-browser` site.

/**
 * @typedef {object} Request
 * @property {string[]} args The command line, without the program's name.
 * @property {Record<string, string>} files In base64, by their absolute paths.
 */

/**
 * @typedef {object} Outcome
 * @property {number} status
 * @property {string} stdout
 * @property {string} stderr
 * @property {Record<string, string>} saved In base64, by the paths that the program gave.
 */

/** The status with which a native Rust program ends after a panic. */
export const PANICKED = 101;

/** Loads the program, and returns a function that runs one command. After a panic the page must be reloaded. */
export async function load() {
  const [program] = (await (await fetch("husk2d.json")).json()).programs;
  const names = ["husk2d-host.js", "husk2d-files.js", program.script];
  const [{ host }, { files }, bindings] = await Promise.all(names.map((name) => import(`./${name}`)));
  await bindings.default({ module_or_path: program.code });

  /** @type {(request: Request) => Outcome} */
  return (request) => {
    /** @type {Outcome} */
    const outcome = { status: PANICKED, stdout: "", stderr: "", saved: {} };
    console.log = (text) => (outcome.stdout += `${text}\n`);
    console.warn = console.error = (text) => (outcome.stderr += `${text}\n`);
    /** @type {(path: string, bytes: Uint8Array) => void} */
    host.writeFile = (path, bytes) => (outcome.saved[path] = btoa(Array.from(bytes, toCharacter).join("")));
    files.byPath.clear();
    for (const [path, base64] of Object.entries(request.files)) {
      const contents = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      files.byPath.set(path, { bytes: contents.length, contents });
    }
    try {
      outcome.status = bindings.run(["game-demo", ...request.args]);
    } catch (thrown) {
      console.error(thrown instanceof Error ? thrown.stack : thrown);
    }
    return outcome;
  };
}

/** @param {number} byte */
function toCharacter(byte) {
  return String.fromCharCode(byte);
}
