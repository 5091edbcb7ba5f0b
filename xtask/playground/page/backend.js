// The back end of the playground: WebAssembly in workers, with the project kept in the browser.
// It takes the place of the server's `backend.js`.

import { openDownload } from "./dialogs/download.js";
import { projectButton } from "./dialogs/projects.js";
import { WorkerLane } from "./engine/lane.js";
import { loadModule } from "./engine/module.js";
import { Projects } from "./projects/projects.js";

/** @typedef {import("./core/studio.js").Studio} Studio */

/** @type {(studio: Studio) => Promise<Backend>} */
export async function connect(studio) {
  const [module, projects] = await Promise.all([loadModule(), Projects.start(studio)]);
  return new Playground(studio, module, projects);
}

/** @implements {Backend} */
class Playground {
  words = { save: "Export", unsaved: "edited file", committed: "Original" };
  canAlwaysSave = true;
  #studio;
  #module;
  #projects;
  /** @type {Map<Lane, WorkerLane>} */
  #lanes = new Map();

  /**
   * @param {Studio} studio
   * @param {WebAssembly.Module} module
   * @param {Projects} projects
   */
  constructor(studio, module, projects) {
    this.#studio = studio;
    this.#module = module;
    this.#projects = projects;
    this.element = projectButton(studio, projects);
  }

  /** @type {Backend["send"]} */
  send(request, options) {
    const lane = this.#lanes.get(options.lane) ?? new WorkerLane(this.#module);
    this.#lanes.set(options.lane, lane);
    return lane.send(request, options);
  }

  /** @type {Backend["savedFiles"]} */
  savedFiles(committed) {
    const { original, saved } = this.#projects.current;
    return committed ? original : saved;
  }

  save() {
    return openDownload(this.#studio, this.#projects);
  }
}
