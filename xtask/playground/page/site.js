// Fetches the site's own files. Nothing else is ever fetched, and nothing is sent.

/** A newer deployment takes this one's place on the host, and then its files are gone. */
export const GONE =
  "A part of the playground could not be loaded. Check the connection, and reload the page.";

/** @param {string} path A path in this deployment. */
export function addressOf(path) {
  return new URL(path, import.meta.url);
}

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(addressOf(path)).catch(() => null);
  if (response === null || !response.ok) {
    throw new Error(GONE);
  }
  return response;
}

/** @returns {Promise<ShippedProject[]>} */
export async function fetchProjectList() {
  return (await fetchFile("projects.json")).json();
}

/**
 * @param {string} name
 * @returns {Promise<FileData>}
 */
export async function fetchProject(name) {
  return (await fetchFile(`projects/${name}.json`)).json();
}
