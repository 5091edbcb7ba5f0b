interface Actions {
  "convert/sort": { args: NoArgs; answer: DroppedFile[] };
  "convert/has-art": { args: NoArgs; answer: boolean };
  "convert/source": { args: { input: string }; answer: ConvertSource };
  "convert/form": { args: { settings: ConvertSettings }; answer: ConvertForm };
  "convert/run": {
    args: { settings: ConvertSettings; text: string; inFull: boolean };
    answer: ConvertRun;
  };
  "convert/add": { args: { settings: ConvertSettings }; answer: ConvertAddition };
}

/** What is typed after each use of a flag. A switch has nothing, and `null` is no flag at all. */
type FlagValues = string[] | null;

interface ConvertSettings {
  input: string;
  name: string | null;
  display: string | null;
  library: string | null;
  /** `null` takes away a flag that the library sets. */
  flags: Record<string, FlagValues>;
}

interface DroppedFile {
  path: string;
  /** A part is a picture that an atlas or a BMFont names. */
  role: "image" | "font" | "palette" | "part" | "other";
  /** The flags that would put the file to use for another. */
  flags: Record<string, FlagValues>;
}

interface ConvertSource {
  preview: ConvertPreview | null;
  /** The flags that the input starts with, and why. */
  flags: Record<string, FlagValues>;
  note: string | null;
}

interface ConvertPreview {
  sprites: { name: string; frames: ConvertFrame[] }[];
  /** How many of the art's pixels lie along one of a picture's. */
  shrink: number;
  leftOut: number;
}

interface ConvertFrame {
  width: number;
  height: number;
  ms: number;
  picture: Picture;
}

interface ConvertForm {
  isFont: boolean;
  name: string;
  display: string;
  displays: { name: string; title: string }[];
  takesDisplay: boolean;
  projectDisplay: string | null;
  hasProject: boolean;
  /** Whether the result may change when the project's files do. */
  readsProject: boolean;
  /** Whether the command works only inside the project. */
  needsProject: boolean;
  library: string;
  libraries: ConvertLibrary[];
  controls: FlagControl[];
  /** The names of the controls that stand in front. */
  common: string[];
}

interface ConvertLibrary {
  id: string;
  title: string;
  family: string;
  help: string;
  /** The only display that it draws on. */
  display: string | null;
}

type FlagControl = FlagWidget & {
  name: string;
  label: string;
  section: string;
  help: string;
  default: string | null;
  takesFiles: boolean;
  synonyms: string;
  values: FlagValues;
  isPreset: boolean;
  /** Why the flag cannot be given at present. */
  barred: string | null;
};

type FlagWidget =
  | { kind: "switch" }
  | { kind: "choice"; choices: { word: string; help: string }[] }
  | { kind: "slider"; min: number; max: number }
  | { kind: "color"; words: string[] }
  | { kind: "text" | "list"; shape: string; words: string[] };

interface ConvertRun {
  line: string;
  findings: ConvertFinding[];
  result: ConvertResult | null;
}

interface ConvertFinding extends Finding {
  /** The flags at fault. */
  blames: string[];
  advice: { flag: string; label: string; value: string | null }[];
}

interface ConvertResult {
  summary: string;
  flash: { total: number; parts: [string, number][] } | null;
  display: string;
  preview: ConvertPreview;
  isDithered: boolean;
  /** The user's text in a font, and the characters of it that the font lacks. */
  sample: ConvertPreview | null;
  lacks: string | null;
  files: ConvertedFile[];
}

interface ConvertedFile {
  name: string;
  size: number;
  isText: boolean;
  excerpt: string;
  /** How many of the file's bytes the excerpt has. */
  shown: number;
  /** `null` if the files are large, and were not asked for in full. */
  data: Base64 | null;
}

interface ConvertAddition extends Edited {
  name: string;
  manifest: string;
  table: string;
  preview: ConvertPreview;
  isSame: boolean;
  notes: string[];
  /** What `check` would report that it does not yet. */
  findings: Finding[];
}
