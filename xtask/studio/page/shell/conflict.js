// Asks which version to use of a file that was changed both here and on the disk.

import { fill, h } from "../core/dom.js";
import { button, failure, openDialog, withCode } from "../core/widgets.js";

/** @typedef {import("../core/studio.js").Studio} Studio */

/** @param {Studio} studio */
export function watchConflicts(studio) {
  const { draft } = studio;
  /** @type {{ dialog: HTMLDialogElement, path: string, theirs: Base64 | null } | null} */
  let asking = null;
  /**
   * The versions that the user has put off choosing about, until the next Save.
   *
   * @type {Map<string, Base64 | null>}
   */
  const postponed = new Map();

  const update = () => {
    if (asking !== null && draft.conflicts.get(asking.path) === asking.theirs) {
      return;
    }
    asking?.dialog.close();
    asking = null;
    const next = [...draft.conflicts].find(([path, theirs]) => postponed.get(path) !== theirs);
    if (next !== undefined) {
      const [path, theirs] = next;
      const dialog = ask(studio, path, theirs);
      asking = { dialog, path, theirs };
      dialog.addEventListener("close", () => {
        if (asking?.dialog === dialog) {
          postponed.set(path, theirs);
          asking = null;
          update();
        }
      });
    }
  };
  draft.addEventListener("state", update);
  studio.on("conflict", () => {
    postponed.clear();
    update();
  });
}

/**
 * @param {Studio} studio
 * @param {string} path
 * @param {Base64 | null} theirs
 */
function ask(studio, path, theirs) {
  const mine = studio.draft.files.get(path)?.content?.data ?? null;
  const [mineView, theirsView, problem] = [h("div.version"), h("div.version"), h("div")];

  /** @param {"studio" | "disk"} winner */
  const choose = async (winner) => {
    const [whose, bytes] =
      winner === "studio"
        ? /** @type {const} */ (["disk", theirs])
        : /** @type {const} */ (["studio", mine]);
    try {
      const copy =
        bytes === null
          ? []
          : (await studio.ask("project/keep-copy", { path, whose, bytes }, { lane: "edit" }))
              .changes;
      await studio.afterEdits((draft) => {
        draft.rebase(path, theirs);
        const changes = winner === "disk" ? [{ path, before: mine, after: theirs }, ...copy] : copy;
        draft.apply({ label: `the choice for ${path}`, changes });
      });
      if (copy.length > 0) {
        studio.notify(`Save will keep the other version as ${copy[0].path}`);
      }
    } catch (error) {
      fill(problem, failure(error));
    }
  };

  studio.ask("project/compare", { path, versions: [mine, theirs] }, { lane: "detail" }).then(
    ([mineText, theirsText]) => {
      fill(mineView, version(mine, mineText, theirsText));
      fill(theirsView, version(theirs, theirsText, mineText));
      for (const view of [mineView, theirsView]) {
        view.querySelector("mark")?.scrollIntoView({ block: "center" });
      }
    },
    (error) => fill(problem, failure(error)),
  );
  const fate = theirs === null ? "removed" : "saved";
  const text = `\`${path}\` was ${fate} elsewhere while it had edits here. Whichever version you do not use is kept beside it, as a backup.`;
  return openDialog(
    "Two versions of one file",
    "wide",
    h("p", {}, withCode(text)),
    h(
      "div.versions",
      {},
      h(
        "section",
        {},
        h("h3", {}, "In the studio"),
        mineView,
        button("Use the studio's", () => choose("studio"), "primary"),
      ),
      h(
        "section",
        {},
        h("h3", {}, "On the disk"),
        theirsView,
        button("Use the disk's", () => choose("disk"), "primary"),
      ),
    ),
    problem,
  );
}

/**
 * Shows one version, with the lines marked that the other lacks.
 *
 * @param {Base64 | null} bytes
 * @param {string | null} text
 * @param {string | null} otherText
 */
function version(bytes, text, otherText) {
  if (text === null) {
    return h(
      "p.muted",
      {},
      bytes === null ? "The file is removed." : "This version cannot be shown as text.",
    );
  }
  const others = new Set(otherText?.split("\n"));
  const lines = text
    .split("\n")
    .map((line) => h(others.has(line) ? "span" : "mark", {}, `${line}\n`));
  return h("pre.printed", { tabindex: 0 }, lines);
}
