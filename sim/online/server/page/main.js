// Starts the page, and switches between the entrance and a room.

import { Board } from "./board/board.js";
import { BoardFit } from "./board/fit.js";
import { byId, setText } from "./dom.js";
import { Entrance } from "./entrance.js";
import { loadLook } from "./look.js";
import { tabPlace } from "./net/seats.js";
import { Session } from "./net/session.js";
import { startPlacement } from "./position.js";
import { RoomView } from "./room/view.js";

/** @type {Session | null} */
let session = null;

const board = new Board((move) => session?.play(move));
const entrance = new Entrance(enter);
const room = new RoomView(board, { enter, leave });

/** @param {Entry} entry */
function enter(entry) {
  // Ignore a second click while the first is being answered.
  if (session?.connection === "opening") {
    return;
  }
  session?.leave();
  session = new Session(entry, { onChange: update, onChat: (line) => room.addChat(line) });
  entrance.tell("Connecting…");
}

function leave() {
  session?.leave();
  session = null;
  showEntrance("", "");
}

/** Shows the room once it has been entered, and until then how entering goes. */
function update() {
  if (session === null) {
    return;
  }
  if (session.state !== null) {
    showView("room", session.room);
    room.show(session, session.state);
  } else if (session.connection === "lost") {
    entrance.tell("Cannot reach the server: trying again");
  } else {
    showRefusal(session.refusal);
  }
}

/**
 * Says why a room was not entered. The forms stay as they are, unless they lead only to that room
 * and it is gone.
 *
 * @param {Refusal | null} refusal
 */
function showRefusal(refusal) {
  const isDeadLink = refusal?.code === "no_such_room" && location.search !== "";
  if (isDeadLink || byId("app").dataset.view === "room") {
    showEntrance("", refusal?.message ?? "");
  } else {
    entrance.tell(refusal?.message ?? "");
  }
}

/**
 * @param {string} invitation
 * @param {string} news
 */
function showEntrance(invitation, news) {
  room.close();
  showView("entrance", invitation);
  document.title = "Chess";
  board.show({ placement: startPlacement(), bottom: "white" });
  entrance.show(invitation, news);
}

/**
 * Switches the layout, and puts the room's code in the address, which makes it the link to share.
 *
 * @param {"entrance" | "room"} view
 * @param {string} code
 */
function showView(view, code) {
  if (byId("app").dataset.view !== view) {
    byId("app").dataset.view = view;
    byId("frame").inert = view === "entrance";
    setText(byId("heading"), view === "room" ? "Room" : "Chess");
    window.scrollTo(0, 0);
  }
  const query = code === "" ? "" : `?room=${code}`;
  if (location.search !== query) {
    history.replaceState(null, "", location.pathname + query);
  }
}

const fit = new BoardFit();
await loadLook((set) => fit.useSet(set));
byId("loading").remove();
byId("app").hidden = false;

const code = (new URLSearchParams(location.search).get("room") ?? "").toUpperCase();
if (/^([A-Z]{4})?$/.test(code)) {
  showEntrance(code, "");
} else {
  showEntrance("", "That link is not whole: a room's code is four letters");
}
const place = tabPlace(code);
if (place !== null) {
  enter(place);
}
