// The seams inside the page: its back end, and its views.

/** A file's bytes. The id is unique, so that a back end can remember them by it. */
interface Content {
  readonly id: string;
  readonly data: Base64;
}

/** Requests on one lane are run in turn. Those on different lanes may run side by side. */
type Lane = "edit" | "view" | "detail" | "check" | "job";

interface SendOptions {
  lane: Lane;
  /** Asks about the last commit, and not the present project. */
  committed: boolean;
  signal: AbortSignal;
  onProgress(progress: StepProgress): void;
}

/** Runs `gridsprite-studio` somewhere, and keeps the saved files. `backend.js` provides one. */
interface Backend {
  send(request: StudioRequest, options: SendOptions): Promise<StudioReply>;
  /** The saved files that the back end cannot read by itself, which go with every request. */
  savedFiles(committed: boolean): ReadonlyMap<string, Content>;
  /** Saves the draft, and tells it so. */
  save(): Promise<void>;
  /** What the page calls its Save button, a file of the draft, and the project before any edit. */
  readonly words: { save: string; unsaved: string; committed: string };
  /** Whether Save has something to do even if nothing has been edited. */
  readonly canAlwaysSave: boolean;
  /** Shown in the header, to name the project or choose one. */
  readonly element: HTMLElement;
}

interface View {
  readonly element: HTMLElement;
  /** Brings the view up to date. It is called when the view opens, and on each change while open. */
  refresh(): void;
  /** Selects something, just before a refresh. */
  go?(place: Place): void;
  /** Takes files that were dropped on the page. Without this, Convert gets them. */
  drop?(files: File[]): void;
  /** Handles a key that no text field or dialog has taken. Returns true if it did. */
  key?(event: KeyboardEvent): boolean;
}
