// The playground's own actions, and what it keeps in the browser.

interface Actions {
  "export/project": { args: { folder: string; modified: number }; answer: PackedProject };
  /** A link has no bytes. */
  "export/unzip": { args: { file: string }; answer: Record<string, Base64 | null> };
}

interface PackedProject {
  zip: Base64;
  /** The project's own files in the zip. */
  kept: string[];
  generated: Record<string, Base64>;
  /** Why nothing was generated. It is empty if all went well. */
  errors: Finding[];
}

/** A project that the site offers. */
interface ShippedProject {
  name: string;
  description: string;
}

type FileData = Record<string, Base64>;

/** The part of a stored project that changes with each edit. */
interface StoredEdits {
  version: number;
  /** A shipped project is stored under its own name. */
  name: string;
  /** Is new at each write, which is how a tab sees that another has written since it read. */
  revision: string;
  /** When it was written, in milliseconds since 1970. */
  time: number;
  changes: Change[];
}

/** The part of a stored project that changes only when it is downloaded. */
interface StoredFiles {
  saved: FileData;
  /** The files as the visitor opened them, or `null` if they are the site's. */
  original: FileData | null;
}
