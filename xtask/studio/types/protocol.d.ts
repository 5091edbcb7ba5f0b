// What the page and `gridsprite-studio` send each other. Each view declares its own actions.

/** Maps "area/action" to what that action takes and gives. */
interface Actions {
  "project/check": { args: NoArgs; answer: CheckResult };
  "project/files": { args: NoArgs; answer: string[] };
  "project/text": {
    args: { path: string };
    answer: { text: string | null; size: number; editable: boolean };
  };
  "project/set-text": { args: { path: string; text: string }; answer: Edited };
  "project/compare": {
    args: { path: string; versions: (Base64 | null)[] };
    answer: (string | null)[];
  };
  "project/keep-copy": {
    args: { path: string; whose: "studio" | "disk"; bytes: Base64 };
    answer: Edited;
  };
  "project/admit": { args: { path: string; size: number }; answer: null };
}

type NoArgs = Record<string, never>;
type Base64 = string;
type ActionName = keyof Actions;
/** The actions that answer with changed files. */
type EditName = { [K in ActionName]: Actions[K]["answer"] extends Edited ? K : never }[ActionName];

interface Edited {
  changes: Change[];
}

/** One file, before and after an edit. `null` means that it does not exist. */
interface Change {
  path: string;
  before: Base64 | null;
  after: Base64 | null;
}

interface Picture {
  width: number;
  height: number;
  png: Base64;
}

interface Finding {
  level: "error" | "warning" | "note";
  code: string;
  message: string;
  /** The notes, and then the helps. */
  details: string[];
  /** `null` if the finding is about a flag or a field. */
  file: string | null;
  line: number;
  column: number;
  /** The whole finding, as the command line prints it. */
  text: string;
  place?: Place | null;
}

/** Something in one of the views. */
type Place =
  | { view: "themes"; theme?: string; subject?: Subject }
  | { view: "pixels"; file?: string; line?: number; column?: number }
  | { view: "convert" }
  | { view: "sizes" };

type Subject = { role: string } | { slot: number } | { "sprite-slot": number };

interface CheckResult {
  hasManifest: boolean;
  errors: number;
  warnings: number;
  findings: Finding[];
}

interface StepProgress {
  verb: string;
  done: number;
  /** 0 if the step counts nothing. */
  total: number;
}

interface SentFile {
  path: string;
  blob: { id: string; data?: Base64 } | null;
}

interface StudioRequest {
  draft: SentFile[];
  dropped: SentFile[];
  ask: { area: string; action: string };
}

type StudioReply = { answer: unknown } | { failed: Finding[] } | { resend: object };
