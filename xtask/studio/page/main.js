// Starts the page: connects to the back end, and puts the views inside the shell.

import { connect } from "./backend.js";
import { h } from "./core/dom.js";
import { Studio } from "./core/studio.js";
import { mountShell } from "./shell/shell.js";

try {
  const studio = await Studio.start(connect);
  await mountShell(studio, {
    themes: async () => (await import("./views/themes/view.js")).ThemesView,
    pixels: async () => (await import("./views/pixels/view.js")).PixelsView,
    convert: async () => (await import("./views/convert/view.js")).ConvertView,
    sizes: async () => (await import("./views/sizes/view.js")).SizesView,
  });
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(
    h("p.starting", { role: "alert" }, `The studio cannot start. ${reason}`),
  );
}
