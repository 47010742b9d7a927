// Compares the files that a page gets with those that were sent.
import { post } from '#engine/document/post.js';

/** @typedef {[path: string, size: number | null]} ExpectedFile A dropped folder has no size. */

/** The browser lists a folder in the background. */
const ARRIVAL_MS = 8000;

/** @type {Promise<string | null>} */
let fault = Promise.resolve(null);

/**
 * Looks at the files as they arrive, since many pages empty the input at once.
 * @param {HTMLInputElement} input
 * @param {ExpectedFile[]} expected
 */
export function expectOn(input, expected) {
  fault = new Promise((resolve) => {
    const listening = new AbortController();
    const look = () => {
      if (listening.signal.aborted) return;
      listening.abort();
      resolve(compare([...(input.files ?? [])], expected));
    };
    const options = { capture: true, signal: listening.signal };
    for (const type of ['input', 'cancel']) {
      input.addEventListener(type, look, options);
      // The page may stop the event on its way down.
      addEventListener(type, (event) => event.composedPath()[0] === input && look(), options);
    }
    AbortSignal.timeout(ARRIVAL_MS).addEventListener('abort', look);
  });
}

/**
 * @param {File[]} files
 * @param {ExpectedFile[]} expected
 */
export function noteDropped(files, expected) {
  fault = compare(files, expected);
}

/** @returns {Promise<string | null>} What is wrong with the files that last arrived, as a clause. */
export function faultInFiles() {
  return fault;
}

/**
 * @param {File[]} files
 * @param {ExpectedFile[]} expected
 * @returns {Promise<string | null>}
 */
async function compare(files, expected) {
  const left = files.map((file) => ({ file, path: (file.webkitRelativePath || file.name).normalize() }));
  /** @type {File[]} */
  const plain = [];
  for (const [path, size] of expected) {
    const wanted = path.normalize();
    const at = left.findIndex((each) => each.path === wanted && (size === null || each.file.size === size));
    if (at < 0) {
      post('files-differ');
      return `${JSON.stringify(path)} ${left.some((each) => each.path === wanted) ? 'has another size there' : 'is missing'}`;
    }
    const [{ file }] = left.splice(at, 1);
    if (size !== null) plain.push(file);
  }
  post('files-match');
  // All lie in one place, so a few stand for the rest.
  for (const file of plain.slice(0, 20)) {
    const isReadable = await (file.size > 1 ? file.slice(0, 1) : file).arrayBuffer().then(() => true, () => false);
    if (!isReadable) return `${JSON.stringify(file.name)} cannot be read there`;
  }
  return null;
}
