// Keeps JSON in the browser's storage. If that is blocked or full, the page plays on without it.

/** Keeps apart the servers that share a host under different paths. */
export const SCOPE = `chess:${new URL(".", location.href).pathname}:`;

class Store {
  #open;

  /** @param {() => Storage} open Gets the storage, which throws if it is blocked. */
  constructor(open) {
    this.#open = open;
  }

  /**
   * Returns a stored value, or `null` if it is missing or damaged.
   *
   * @param {string} key
   * @returns {unknown}
   */
  get(key) {
    return this.#attempt((storage) => JSON.parse(storage.getItem(SCOPE + key) ?? "null"));
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.#attempt((storage) => storage.setItem(SCOPE + key, JSON.stringify(value)));
  }

  /** @param {string} key */
  remove(key) {
    this.#attempt((storage) => storage.removeItem(SCOPE + key));
  }

  /**
   * Lists the keys that start with a prefix.
   *
   * @param {string} prefix
   */
  keys(prefix) {
    const all = this.#attempt((storage) => Object.keys(storage)) ?? [];
    const matching = all.filter((key) => key.startsWith(SCOPE + prefix));
    return matching.map((key) => key.slice(SCOPE.length));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  #attempt(action) {
    try {
      return action(this.#open());
    } catch {
      return null;
    }
  }
}

/** Holds what every tab shares, and what outlasts them. */
export const browserStore = new Store(() => localStorage);

/** Holds what belongs to this tab, and outlasts a reload. */
export const tabStore = new Store(() => sessionStorage);
