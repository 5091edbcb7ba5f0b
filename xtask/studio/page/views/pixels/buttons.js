// Makes the buttons of commands.

import { h, setAttribute } from "../../core/dom.js";
import { strokeIcon } from "../../core/icons.js";
import { iconButton } from "../../core/widgets.js";

/**
 * Makes a row of buttons, which act on whatever grid the viewport has.
 *
 * @param {import("./commands.js").Command[]} commands
 * @param {import("./viewport.js").Viewport} viewport
 */
export function commandButtons(commands, viewport) {
  const buttons = commands.map(({ label, keys, icon = "", run }) => {
    const click = () => viewport.editor && run(viewport.editor, viewport);
    const button = iconButton(strokeIcon(icon), label, click);
    button.title = `${label} (${keys[0]})`;
    return button;
  });
  return {
    element: h("div.buttons", {}, buttons),
    /** @param {import("./editor.js").Editor} editor */
    update(editor) {
      commands.forEach(({ isOn, canRun }, at) => {
        setAttribute(buttons[at], "aria-pressed", isOn?.(editor));
        buttons[at].disabled = canRun?.(editor) === false;
      });
    },
  };
}
