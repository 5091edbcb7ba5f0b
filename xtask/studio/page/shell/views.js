// Makes each view when it is first opened, so that the first picture waits for only one view's code.

/** @typedef {import("../core/studio.js").Studio} Studio */
/** @typedef {Record<Place["view"], () => Promise<new (studio: Studio) => View>>} Loaders */

/** It sends the event `load` when it starts to fetch a view's code, and when that ends. */
export class Views extends EventTarget {
  #studio;
  #loaders;
  /** @type {Map<Place["view"], View>} */
  #made = new Map();
  #loading = 0;

  /**
   * @param {Studio} studio
   * @param {Loaders} loaders
   */
  constructor(studio, loaders) {
    super();
    this.#studio = studio;
    this.#loaders = loaders;
    this.names = /** @type {Place["view"][]} */ (Object.keys(loaders));
  }

  get isLoading() {
    return this.#loading > 0;
  }

  /** @param {Place["view"]} name */
  loaded(name) {
    return this.#made.get(name);
  }

  /** @param {Place["view"]} name */
  async get(name) {
    this.#countLoading(1);
    const Made = await this.#loaders[name]().finally(() => this.#countLoading(-1));
    const view = this.#made.get(name) ?? new Made(this.#studio);
    this.#made.set(name, view);
    return view;
  }

  /** @param {number} change */
  #countLoading(change) {
    this.#loading += change;
    this.dispatchEvent(new Event("load"));
  }
}
