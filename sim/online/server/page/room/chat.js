// Shows the room's chat, and sends the player's lines.

import { byId, element, typedById } from "../dom.js";

const REMEMBERED_LINES = 100;
const PREVIEW_MS = 5000;

export class Chat {
  #lines = byId("chat-lines");
  #form = byId("chat-form");
  #input = typedById("chat-text", HTMLInputElement);
  #preview = byId("chat-preview");
  #previewTimer = 0;
  #isInView = true;

  /** @param {(message: ToServer) => boolean} send Returns whether the message was sent. */
  constructor(send) {
    // Let the keyboard scroll the lines.
    this.#lines.tabIndex = 0;
    const observer = new IntersectionObserver(
      (changes) => {
        this.#isInView = changes[changes.length - 1].intersectionRatio >= 0.9;
      },
      { threshold: 0.9 },
    );
    observer.observe(this.#lines);
    this.#preview.addEventListener("click", () => {
      this.#preview.hidden = true;
      byId("chat").scrollIntoView({ block: "nearest" });
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (text === "" || send({ type: "chat", text })) {
        this.#input.value = "";
      }
    });
  }

  clear() {
    this.#lines.replaceChildren();
    this.#preview.hidden = true;
    this.#input.value = "";
  }

  /** @param {boolean} canSpeak */
  show(canSpeak) {
    this.#form.hidden = !canSpeak;
  }

  /**
   * @param {ChatLine} line
   * @param {boolean} isOwn
   */
  add({ name, text }, isOwn) {
    const { scrollTop, scrollHeight, clientHeight } = this.#lines;
    const isReadingBack = scrollHeight - scrollTop > clientHeight + 8;
    const speaker = element("bdi", { class: isOwn ? "speaker own" : "speaker" }, name);
    const line = element("p", {}, speaker, " ", element("bdi", {}, text));
    this.#lines.append(line);
    if (this.#lines.childElementCount > REMEMBERED_LINES) {
      this.#lines.firstElementChild?.remove();
    }
    if (isOwn || !isReadingBack) {
      this.#lines.scrollTop = this.#lines.scrollHeight;
    }
    if (!isOwn && !this.#isInView) {
      this.#showPreview(line);
    }
  }

  /**
   * Shows a line at the top of the screen for a while, since a phone's chat is often out of view.
   *
   * @param {HTMLElement} line
   */
  #showPreview(line) {
    this.#preview.replaceChildren(...line.cloneNode(true).childNodes);
    this.#preview.hidden = false;
    clearTimeout(this.#previewTimer);
    this.#previewTimer = setTimeout(() => {
      this.#preview.hidden = true;
    }, PREVIEW_MS);
  }
}
