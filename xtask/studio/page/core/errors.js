// The ways in which a request can fail.

/** The back end could not do an action, and says why as the command line would. */
export class ActionFailed extends Error {
  /** @param {Finding[]} findings */
  constructor(findings) {
    super(findings.find(({ level }) => level === "error")?.message ?? "That could not be done.");
    this.findings = findings;
  }
}

/** The server has stopped. */
export class Unreachable extends Error {
  constructor() {
    super("The studio's server has stopped.");
  }
}

/**
 * Returns true if the user cancelled the request, or a newer one replaced it.
 *
 * @param {unknown} error
 */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}
