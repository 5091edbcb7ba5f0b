// Remembers what a part of the view was last drawn from, so that it is not drawn again in vain.

export class Inputs {
  /** @type {unknown[]} */
  #last = [];

  /**
   * Takes the present inputs, and returns true if any is not the very same as before.
   *
   * @param {unknown[]} inputs
   */
  update(inputs) {
    const hasChanged = inputs.some((it, at) => it !== this.#last[at]);
    this.#last = inputs;
    return hasChanged;
  }
}
