// Keeps the page's copy of one grid in step with the back end, while edits show at once.
//
// An edit is a function of a frame. The page shows the last confirmed frames with every waiting
// edit run over them. Each edit then takes its turn among the studio's edits, undos and saves, and
// is run once more on the file as it is by then. So a stroke that is drawn just after an undo
// neither brings the undone pixels back, nor is lost.

import { ActionFailed } from "../../core/errors.js";
import { cropped, decodeBytes, runsBetween, solid, whole } from "./frame.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 *
 * @typedef {object} WaitingEdit
 * @property {string} label Completes "Undo …".
 * @property {number} frame
 * @property {(frame: Frame) => GridChange} plan
 * @property {string} shape What must stay the same for the edit to mean what it did.
 * @property {unknown} gesture
 */

/** Emits "change" when anything here changes, and before that "reload" if it was not by an edit. */
export class OpenGrid extends EventTarget {
  /** @type {GridSource | null} */
  source = null;
  /**
   * The frames, with the waiting edits.
   *
   * @type {Frame[]}
   */
  frames = [];
  /**
   * Why the file cannot be read now. `source` and `frames` are then the last that could.
   *
   * @type {ActionFailed | null}
   */
  error = null;
  /** @type {Frame[]} */
  #confirmed = [];
  #revision = "";
  /** @type {WaitingEdit[]} */
  #waiting = [];
  #isStale = true;
  #isApplying = false;
  #closed = new AbortController();
  #studio;

  /**
   * @param {import("../../core/studio.js").Studio} studio
   * @param {GridName} name
   */
  constructor(studio, name) {
    super();
    this.#studio = studio;
    this.name = name;
    const markStale = () => {
      this.#isStale ||= !this.#isApplying;
    };
    studio.on("files", markStale, this.#closed.signal);
  }

  /** Stops following the file, once the waiting edits have been made. */
  close() {
    this.#studio.afterEdits(() => this.#closed.abort());
  }

  /**
   * Reads the file again if it may have changed, or if a place in it is to be looked up.
   *
   * @param {TextPosition | null} [at]
   */
  async sync(at = null) {
    await this.#studio.afterEdits(() => this.#read(at)).catch((error) => this.#studio.fail(error));
  }

  /**
   * Redraws a frame, as one step that can be undone.
   *
   * @param {string} label
   * @param {number} frame
   * @param {(frame: Frame) => Frame} paint
   * @param {unknown} [gesture] Edits in a row that have the same one are undone as one.
   */
  paint(label, frame, paint, gesture) {
    this.edit(label, frame, (it) => ({ kind: "paint", runs: runsBetween(it, paint(it)) }), gesture);
  }

  /**
   * @param {string} label
   * @param {number} frame
   * @param {(frame: Frame) => GridChange} plan
   * @param {unknown} [gesture]
   */
  edit(label, frame, plan, gesture) {
    const edit = { label, frame, plan, gesture, shape: this.#shapeOf(this.frames, frame) };
    this.#waiting.push(edit);
    this.frames = this.#edited(this.frames, edit);
    this.dispatchEvent(new Event("change"));
    this.#studio
      .afterEdits((draft) => this.#send(edit, draft))
      .catch((error) => {
        this.#isStale = true;
        this.#waiting = this.#waiting.filter((it) => it !== edit);
        this.#replay();
        this.#studio.fail(error);
        this.sync();
      });
  }

  /**
   * @param {WaitingEdit} edit
   * @param {import("../../core/draft.js").Draft} draft
   */
  async #send(edit, draft) {
    await this.#read(null);
    if (this.error !== null) {
      throw this.error;
    }
    if (edit.shape !== this.#shapeOf(this.#confirmed, edit.frame)) {
      throw new Error(
        `The frames of ${this.name.file} changed meanwhile, so an edit was not made.`,
      );
    }
    const change = edit.plan(this.#confirmed[edit.frame]);
    const { changes, revision } = await this.#studio.ask(
      "pixels/edit",
      { grid: this.name, revision: this.#revision, edit: { ...change, frame: edit.frame } },
      { lane: "edit", label: "Drawing" },
    );
    this.#confirmed = changed(this.#confirmed, edit.frame, change, this.source?.blank ?? 0);
    this.#revision = revision;
    this.#waiting.shift();
    this.#isApplying = true;
    draft.apply({ label: edit.label, changes, gesture: edit.gesture });
    this.#isApplying = false;
  }

  /** @param {TextPosition | null} at */
  async #read(at) {
    if (!this.#isStale && at === null) {
      return;
    }
    this.#isStale = false;
    try {
      const options = /** @type {const} */ ({ lane: "edit", label: "Reading" });
      this.source = await this.#studio.ask("pixels/read", { grid: this.name, at }, options);
      this.error = null;
    } catch (error) {
      if (!(error instanceof ActionFailed)) {
        this.#isStale = true;
        throw error;
      }
      this.error = error;
    }
    if (this.source !== null && this.error === null && this.source.revision !== this.#revision) {
      this.#revision = this.source.revision;
      this.#confirmed = this.source.frames.map((it) => ({ ...it, inks: decodeBytes(it.inks) }));
      this.#replay();
    } else {
      this.dispatchEvent(new Event("change"));
    }
  }

  #replay() {
    this.frames = this.#waiting.reduce((all, edit) => this.#edited(all, edit), this.#confirmed);
    this.dispatchEvent(new Event("reload"));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Frame[]} frames
   * @param {WaitingEdit} edit
   */
  #edited(frames, { frame, plan, shape }) {
    const fits = shape === this.#shapeOf(frames, frame);
    return fits ? changed(frames, frame, plan(frames[frame]), this.source?.blank ?? 0) : frames;
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   */
  #shapeOf(frames, index) {
    const frame = frames.at(index);
    return [frames.length, frame?.width, frame?.height, this.source?.characters].join(" ");
  }
}

/**
 * Returns the frames that the back end will have after a change.
 *
 * @param {Frame[]} frames
 * @param {number} index
 * @param {GridChange} change
 * @param {number} blank
 */
function changed(frames, index, change, blank) {
  const frame = frames[index];
  switch (change.kind) {
    case "paint": {
      const inks = frame.inks.slice();
      for (const [start, length, ink] of change.runs) {
        inks.fill(ink, start, start + length);
      }
      return frames.with(index, { ...frame, inks });
    }
    case "add":
      return frames.toSpliced(index + 1, 0, solid(frame, blank));
    case "duplicate":
      return frames.toSpliced(index + 1, 0, frame);
    case "remove":
      return frames.toSpliced(index, 1);
    case "move":
      return frames.toSpliced(index, 1).toSpliced(change.to, 0, frame);
    case "set-width":
      return frames.with(index, cropped(frame, { ...whole(frame), width: change.width }, blank));
  }
}
