// Shows the link to share while a room waits, and lets its host start the game.

import { byId, onClick, setEnabled, setText, typedById } from "../dom.js";

export class Lobby {
  #link = typedById("link", HTMLInputElement);

  /** @param {(message: ToServer) => void} send */
  constructor(send) {
    onClick("start", () => send({ type: "start" }));
    onClick("copy", async () => {
      setText(byId("copy"), (await this.#copyLink()) ? "Copied" : "Copy it by hand");
    });
    byId("copy").addEventListener("blur", () => setText(byId("copy"), "Copy"));
    this.#link.addEventListener("focus", () => this.#link.select());
  }

  /**
   * @param {import("../net/session.js").Session} session
   * @param {State} state
   */
  show(session, state) {
    byId("lobby").hidden = state.status !== "waiting" || session.connection === "closed";
    setText(byId("lobby-code"), session.room);
    this.#link.value = new URL(`./?room=${session.room}`, location.href).href;
    const present = state.players.filter((player) => player.connected).length;
    byId("start").hidden = session.side !== "white";
    setEnabled("start", present === 2 && session.connection === "open");
  }

  async #copyLink() {
    try {
      await navigator.clipboard.writeText(this.#link.value);
      return true;
    } catch {
      // Copy the selection instead, since a page on plain HTTP has no `navigator.clipboard`.
      this.#link.select();
      const isCopied = document.execCommand("copy");
      if (isCopied) {
        byId("copy").focus();
      }
      return isCopied;
    }
  }
}
