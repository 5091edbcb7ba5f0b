// Shows the forms that create, join or watch a room, and the seats that can be resumed.

import { byId, element, setText, typedById } from "./dom.js";
import { unusedSeats } from "./net/seats.js";
import { browserStore } from "./storage.js";

const NO_CLOCK = "None";
/** Each clock is the minutes that it starts with, and the seconds that a move gains. */
const CLOCKS = [NO_CLOCK, "1+0", "3+2", "5+0", "5+3", "10+5", "15+0", "15+10", "30+0"];
const DEFAULT_CLOCK = "10+5";

export class Entrance {
  #name = typedById("name", HTMLInputElement);
  #code = typedById("code", HTMLInputElement);
  #create = typedById("create", HTMLFormElement);
  #join = typedById("join", HTMLFormElement);
  #enter;

  /** @param {(entry: Entry) => void} enter */
  constructor(enter) {
    this.#enter = enter;
    this.#name.value = String(browserStore.get("name") ?? "");
    const remembered = browserStore.get("clock");
    const chosen = CLOCKS.find((clock) => clock === remembered) ?? DEFAULT_CLOCK;
    byId("clocks").append(...CLOCKS.map((clock) => clockChoice(clock, clock === chosen)));

    this.#create.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#createRoom();
    });
    this.#join.addEventListener("submit", (event) => {
      event.preventDefault();
      const room = this.#code.value.toUpperCase();
      const isWatching = event.submitter === byId("watch-room");
      enter(isWatching ? { type: "watch", room } : { type: "join", room, name: this.#takeName() });
    });
    this.#name.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) {
        event.preventDefault();
        (this.#code.value === "" ? this.#create : this.#join).requestSubmit();
      }
    });
    // List the seats again on coming back to this tab, since another may have been closed.
    window.addEventListener("focus", () => this.#listSeats());
  }

  /**
   * @param {string} invitation The code of the room that a link leads to, or else empty.
   * @param {string} news
   */
  show(invitation, news) {
    const isInvited = invitation !== "";
    setText(byId("welcome"), isInvited ? `You are invited to ${invitation}` : "Play a friend");
    this.#code.value = invitation;
    this.#create.hidden = isInvited;
    byId("own-room").hidden = !isInvited;
    byId("join-room").classList.toggle("primary", isInvited);
    byId("seats").replaceChildren();
    this.tell(news);
  }

  /**
   * Says what went wrong, or that the page is connecting.
   *
   * @param {string} news
   */
  tell(news) {
    setText(byId("entrance-news"), news);
    this.#listSeats();
  }

  #createRoom() {
    const clock = String(new FormData(this.#create).get("clock"));
    browserStore.set("clock", clock);
    const name = this.#takeName();
    if (clock === NO_CLOCK) {
      this.#enter({ type: "create", name });
    } else {
      const [minutes, increment] = clock.split("+").map(Number);
      this.#enter({ type: "create", name, seconds: 60 * minutes, increment });
    }
  }

  /** Returns the name to play under, and remembers it. */
  #takeName() {
    const name = this.#name.value.trim();
    browserStore.set("name", name);
    return name === "" ? this.#name.placeholder : name;
  }

  async #listSeats() {
    const list = byId("seats");
    const seats = await unusedSeats();
    const labels = seats.map(({ room, name }) => `Resume ${room} as ${name}`);
    // Keep buttons that have not changed, since one may have the focus or be under a finger.
    if (list.textContent === labels.join("")) {
      return;
    }
    const buttons = seats.map(({ room, token }, index) => {
      const button = element("button", { type: "button", class: "primary" }, labels[index]);
      button.addEventListener("click", () => this.#enter({ type: "resume", room, token }));
      return button;
    });
    list.replaceChildren(...buttons);
  }
}

/**
 * @param {string} clock
 * @param {boolean} isChosen
 */
function clockChoice(clock, isChosen) {
  const radio = element("input", { type: "radio", name: "clock", value: clock });
  radio.checked = isChosen;
  return element("label", {}, radio, clock);
}
