// How far the audit has come in each campaign. It is in IndexedDB, so that it can never crowd out a token.
// It is only a cache: where a browser cannot store it, the audit starts from record 1.

const STORE = "audits";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} ask */
async function use(mode, ask) {
  try {
    if (!database) {
      const opening = indexedDB.open("starledger");
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      database = answered(opening);
    }
    return await answered(ask((await database).transaction(STORE, mode).objectStore(STORE)));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @param {string} id @param {string} viewer */
export const load = (id, viewer) => use("readonly", (store) => store.get([id, viewer]));

/** @param {string} id @param {string} viewer @param {unknown} checkpoint */
export const save = (id, viewer, checkpoint) =>
  use("readwrite", (store) => store.put(checkpoint, [id, viewer]));

/** @param {string} id */
export const forget = (id) => use("readwrite", (store) => store.delete(IDBKeyRange.bound([id], [id, []])));
