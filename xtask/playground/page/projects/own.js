// Reads a visitor's own project, from a zip or a folder.

import { readBase64 } from "../core/content.js";

const MANIFEST = "assets.toml";
/** Folders that hold history, builds or an archiver's notes, and no part of a project. */
const SKIPPED = new Set([".git", ".pio", "__MACOSX", "node_modules", "target"]);
/** The most that a folder may hold. The engine has the same limit for a zip. */
const MOST_MIB = 128;

/**
 * @typedef {object} OwnProject
 * @property {string} name
 * @property {FileData} files
 * @property {number} leftOut How many files are links, skipped, or outside the manifest's folder.
 */

/**
 * @param {import("../core/studio.js").Studio} studio
 * @param {File} zip
 * @returns {Promise<OwnProject>}
 */
export async function readZip(studio, zip) {
  const dropped = await studio.readDropped([zip]);
  const options = { lane: /** @type {Lane} */ ("job"), label: "Unpacking", dropped };
  const entries = Object.entries(await studio.ask("export/unzip", { file: zip.name }, options));
  const files = entries.filter(/** @returns {it is [string, Base64]} */ (it) => it[1] !== null);
  const { name, found } = findProject(files, zip.name);
  return { name, files: Object.fromEntries(found), leftOut: entries.length - found.length };
}

/**
 * @param {File[]} chosen All the files in and below a folder.
 * @returns {Promise<OwnProject>}
 */
export async function readFolder(chosen) {
  const entries = chosen.map((it) => /** @type {[string, File]} */ ([it.webkitRelativePath, it]));
  const { name, found } = findProject(entries, "that folder");
  if (found.reduce((sum, [, file]) => sum + file.size, 0) > MOST_MIB << 20) {
    throw new Error(`${name} holds more than ${MOST_MIB} MiB, which is too much for a browser.`);
  }
  const files = [];
  for (const [path, file] of found) {
    files.push([path, await readBase64(file)]);
  }
  return { name, files: Object.fromEntries(files), leftOut: chosen.length - found.length };
}

/**
 * Finds the manifest that is nearest the top, and picks the files in its folder and below.
 *
 * @template T
 * @param {[string, T][]} entries Each file's path, and the file.
 * @param {string} origin Names where they come from.
 * @returns {{ name: string, found: [string, T][] }}
 */
function findProject(entries, origin) {
  const isSkipped = (/** @type {string[]} */ folders) => folders.some((it) => SKIPPED.has(it));
  const [root] = entries
    .map(([path]) => path.split("/"))
    .filter((parts) => parts.at(-1) === MANIFEST && !isSkipped(parts.slice(1, -1)))
    .map((parts) => parts.slice(0, -1))
    .sort((one, other) => one.length - other.length);
  if (root === undefined) {
    throw new Error(`There is no ${MANIFEST} in ${origin}. To convert a file, open Convert.`);
  }
  const prefix = root.map((it) => `${it}/`).join("");
  const found = entries
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, file]) => /** @type {[string, T]} */ ([path.slice(prefix.length), file]))
    .filter(([path]) => !isSkipped(path.split("/").slice(0, -1)));
  return { name: root.at(-1) ?? (origin.replace(/\.zip$/i, "") || "project"), found };
}
