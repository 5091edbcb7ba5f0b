// Asks before a step that cannot be undone.

import { byId, onClick, setText, typedById } from "../dom.js";

const dialog = typedById("confirmation", HTMLDialogElement);
let confirmed = () => {};

onClick("cancel", dismissQuestion);
onClick("confirm", () => {
  dialog.close();
  confirmed();
});

/**
 * @param {string} question
 * @param {string} answer The label of the button that confirms.
 * @param {() => void} action
 */
export function askThen(question, answer, action) {
  setText(byId("question"), question);
  setText(byId("confirm"), answer);
  confirmed = action;
  dialog.showModal();
}

export function dismissQuestion() {
  dialog.close();
}
