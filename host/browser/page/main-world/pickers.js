// Lets an upload answer the pickers of the File System Access API, whose dialogs the protocol can only
// cancel, and tells when the page looks at dropped files.
import { wrap } from '../wrap.js';

/** @typedef {Map<string, File | Folder>} Folder */

/** @param {import('./index.js').SendHint} hint */
export function hookPickers(hint) {
  const { apply } = Reflect;

  for (const [name, kind] of [['showOpenFilePicker', 'file'], ['showDirectoryPicker', 'folder'], ['showSaveFilePicker', 'save']]) {
    wrap(globalThis, name, (original, self, args) => {
      // The isolated world answers on this event: at once if it has files to give, and later with them.
      const reply = `picked-${Math.random()}`;
      const listening = new AbortController();
      let isTaken = false;
      const picked = new Promise((resolve, reject) => {
        addEventListener(reply, (event) => {
          const answer = Reflect.get(event, 'detail');
          if (answer === 'wait') return void (isTaken = true);
          listening.abort();
          if (Array.isArray(answer)) resolve(kind === 'file' ? answer.map(([, file]) => handleOf(file.name, file)) : folderOf(answer));
          else reject(new DOMException('The user aborted a request.', 'AbortError'));
        }, { signal: listening.signal });
      });
      hint('picker', JSON.stringify({ kind, reply, takesMany: Boolean(args[0]?.multiple) }));
      if (isTaken) return picked;
      listening.abort();
      return apply(original, self, args);
    });
  }

  /** @type {(how: 'files' | 'entries') => Parameters<typeof wrap>[2]} */
  const noteRead = (how) => (original, self, args) => {
    hint('files-read', how);
    return apply(original, self, args);
  };
  for (const name of ['getAsFileSystemHandle', 'webkitGetAsEntry']) wrap(DataTransferItem.prototype, name, noteRead('entries'));
  wrap(DataTransferItem.prototype, 'getAsFile', noteRead('files'));
  const files = Object.getOwnPropertyDescriptor(DataTransfer.prototype, 'files');
  wrap(files, 'get', noteRead('files'));
  if (files) Object.defineProperty(DataTransfer.prototype, 'files', files);
}

/** @param {[path: string, file: File][]} files Each path starts with the folder's name. */
function folderOf(files) {
  /** @type {Folder} */
  const top = new Map();
  for (const [path, file] of files) {
    let folder = top;
    for (const name of path.split('/').slice(0, -1)) {
      if (!folder.has(name)) folder.set(name, new Map());
      folder = /** @type {Folder} */ (folder.get(name));
    }
    folder.set(file.name, file);
  }
  const [[name, content]] = top;
  return handleOf(name, content);
}

/**
 * A handle that can only be read. Its methods are not enumerable, so a page can store it without an error.
 * @param {string} name
 * @param {File | Folder} content
 * @returns {FileSystemHandle}
 */
function handleOf(name, content) {
  const isFile = !(content instanceof Map);
  const handle = Object.create((isFile ? FileSystemFileHandle : FileSystemDirectoryHandle).prototype);
  /** @param {{ mode?: string }} [asked] */
  const permission = async (asked) => (asked?.mode === 'readwrite' ? 'denied' : 'granted');
  const members = {
    name,
    kind: isFile ? 'file' : 'directory',
    isSameEntry: async (/** @type {unknown} */ other) => other === handle,
    queryPermission: permission,
    requestPermission: permission,
    remove: refuseWrite,
    ...(isFile ? { getFile: async () => content, createWritable: refuseWrite, move: refuseWrite } : folderMembers(content)),
  };
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(handle, key, { value: Reflect.get(members, key), writable: true, configurable: true });
  }
  return handle;
}

/** @param {Folder} folder */
function folderMembers(folder) {
  const children = new Map([...folder].map(([name, content]) => [name, handleOf(name, content)]));
  /** @type {(kind: string) => (name: string, options?: { create?: boolean }) => Promise<FileSystemHandle>} */
  const getter = (kind) => async (name, options) => {
    const child = children.get(name);
    if (child?.kind === kind) return child;
    if (!child && options?.create) return refuseWrite();
    throw new DOMException(`There is no ${kind} named ${name}.`, child ? 'TypeMismatchError' : 'NotFoundError');
  };
  async function* entries() {
    yield* children;
  }
  return {
    entries,
    [Symbol.asyncIterator]: entries,
    async *keys() {
      yield* children.keys();
    },
    async *values() {
      yield* children.values();
    },
    getFileHandle: getter('file'),
    getDirectoryHandle: getter('directory'),
    removeEntry: refuseWrite,
    /** @type {(this: unknown, wanted: FileSystemHandle) => Promise<string[] | null>} */
    async resolve(wanted) {
      if (wanted === this) return [];
      for (const [name, child] of children) {
        const rest = child instanceof FileSystemDirectoryHandle ? await child.resolve(wanted) : child === wanted ? [] : null;
        if (rest) return [name, ...rest];
      }
      return null;
    },
  };
}

/** @returns {Promise<never>} */
async function refuseWrite() {
  throw new DOMException('The uploaded files can only be read.', 'NotAllowedError');
}
