// Starts the page: connects to the back end, and puts the views inside the shell.

import { connect } from "./backend.js";
import { h } from "./core/dom.js";
import { Studio } from "./core/studio.js";
import { mountShell } from "./shell/shell.js";
import { ConvertView } from "./views/convert/view.js";
import { PixelsView } from "./views/pixels/view.js";
import { SizesView } from "./views/sizes/view.js";
import { ThemesView } from "./views/themes/view.js";

try {
  const studio = await Studio.start(connect);
  mountShell(studio, {
    themes: new ThemesView(studio),
    pixels: new PixelsView(studio),
    convert: new ConvertView(studio),
    sizes: new SizesView(studio),
  });
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(
    h("p.starting", { role: "alert" }, `The studio cannot start. ${reason}`),
  );
}
