// Saves seats, so that a reload returns to this tab's room and a closed tab's seat can be resumed.
//
// To learn which saved seats are in use, a tab asks the others over a BroadcastChannel. Web Locks
// would be simpler, but a page on plain HTTP does not have them.

import { browserStore, SCOPE, tabStore } from "../storage.js";

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const ROLL_CALL_MS = 200;

const tabs = new BroadcastChannel(`${SCOPE}seats`);

/** @type {Reentry | null} */
let ownPlace = null;

tabs.addEventListener("message", ({ data }) => {
  if (data.type === "roll_call" && ownPlace?.type === "resume") {
    tabs.postMessage({ type: "in_use", token: ownPlace.token });
  }
});

/**
 * Notes the seat or the watcher's place that this tab has, or that it has none.
 *
 * @param {Reentry | null} place
 */
export function setTabPlace(place) {
  ownPlace = place;
  tabStore.set("place", place);
}

/**
 * Returns the place that this tab had in a room before it was reloaded.
 *
 * @param {string} room
 */
export function tabPlace(room) {
  const place = /** @type {Reentry | null} */ (tabStore.get("place"));
  return place?.room === room ? place : null;
}

/** @param {Omit<Seat, "savedAt">} seat */
export function saveSeat(seat) {
  browserStore.set(`seat:${seat.token}`, { ...seat, savedAt: Date.now() });
}

/** @param {string} token */
export function discardSeat(token) {
  browserStore.remove(`seat:${token}`);
}

/** Lists the saved seats that no open tab is using, newest first. */
export async function unusedSeats() {
  const inUse = new Set();
  /** @param {MessageEvent} event */
  const noteAnswer = ({ data }) => inUse.add(data.token);
  tabs.addEventListener("message", noteAnswer);
  tabs.postMessage({ type: "roll_call" });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
  tabs.removeEventListener("message", noteAnswer);
  return savedSeats().filter((seat) => !inUse.has(seat.token));
}

/** Lists the saved seats, newest first, and discards any that are old or damaged. */
function savedSeats() {
  const seats = [];
  for (const key of browserStore.keys("seat:")) {
    const seat = /** @type {Seat | null} */ (browserStore.get(key));
    if (seat !== null && Date.now() - seat.savedAt < KEPT_MS) {
      seats.push(seat);
    } else {
      browserStore.remove(key);
    }
  }
  return seats.sort((a, b) => b.savedAt - a.savedAt);
}
