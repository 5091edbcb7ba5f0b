// Keeps projects in IndexedDB. Each write checks that no other tab has written since this one read.

/** The shape of a record. One of another version is neither opened nor overwritten. */
export const VERSION = 1;

/** Sites under different paths of one host share their storage, so the name holds the path. */
export const NAME = `gridsprite-playground ${new URL(".", location.href).pathname}`;

const STORES = ["edits", "files"];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<StoredEdits[]>} */
export function list() {
  return transact("readonly", (edits) => resultOf(edits.getAll()));
}

/**
 * @param {string} name
 * @returns {Promise<(StoredEdits & StoredFiles) | null>}
 */
export function read(name) {
  return transact("readonly", async (...stores) => {
    const [edits, files] = await Promise.all(stores.map((it) => resultOf(it.get(name))));
    return edits === undefined ? null : { ...files, ...edits };
  });
}

/**
 * Writes a project, and returns false instead if it is stored in another revision than `expected`.
 *
 * @param {StoredEdits} record
 * @param {string | null} expected
 * @param {() => StoredFiles} filesOf
 * @param {boolean} hasNewFiles Without this, the files are written only if none are stored.
 */
export function write(record, expected, filesOf, hasNewFiles) {
  return transact("readwrite", async (edits, files) => {
    /** @type {StoredEdits | undefined} */
    const found = await resultOf(edits.get(record.name));
    if (found !== undefined && found.revision !== expected) {
      return false;
    }
    if (hasNewFiles || found === undefined) {
      files.put(filesOf(), record.name);
    }
    edits.put(record, record.name);
    return true;
  });
}

/** @param {string} name */
export function remove(name) {
  return transact("readwrite", async (...stores) => {
    for (const store of stores) {
      store.delete(name);
    }
  });
}

/**
 * Does some work wholly or not at all, and resolves once it is stored.
 *
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(edits: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  connection ??= connect();
  try {
    const transaction = (await connection).transaction(STORES, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [edits, files] = STORES.map((it) => transaction.objectStore(it));
    const [result] = await Promise.all([work(edits, files), ended]);
    return result;
  } catch (error) {
    // A browser closes the connection when its data is cleared, and a new one may then work.
    connection = null;
    throw error;
  }
}

async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    for (const store of STORES) {
      request.result.createObjectStore(store);
    }
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
