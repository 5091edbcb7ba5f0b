interface Actions {
  "themes/show": {
    /** A picture whose checksum is among the `known` comes as that checksum alone. */
    args: ThemeQuestion & { known: number[] };
    answer: ThemeOverview;
  };
  "themes/owners": { args: { theme: string; scene: string }; answer: Owners };
  "themes/shade": {
    args: { target: PickerTarget; at: ChartPosition | null; withPlane: boolean };
    answer: Shaded;
  };
  "themes/recolor": { args: { target: PickerTarget; to: NewColor }; answer: Edited };
  "themes/lock": { args: { theme: string; subject: Subject; locked: boolean }; answer: Edited };
  "themes/fix": { args: NoArgs; answer: Edited & { records: ChangeRecord[] } };
  "themes/new": { args: { theme: string; name: string }; answer: Edited & { theme: string } };
  "themes/placings": {
    args: { file: string; like: string; name: string | null; nudge: boolean };
    answer: { theme: string; colors: string[]; placings: Placing[] };
  };
}

interface ThemeQuestion {
  theme: string | null;
  scene: string | null;
  vision: string;
}

interface ScenePicture extends Picture {
  checksum: number;
}

interface ThemeOverview {
  theme: string;
  display: string;
  hasPalettes: boolean;
  visions: string[];
  scenes: { title: string; picture: ScenePicture }[];
  /** The index of the scene that the thumbnails show. */
  featured: number;
  themes: { name: string; failures: number; picture: ScenePicture | null }[];
  /** The themes that have errors, and cannot be drawn. */
  faulty: string[];
  roles: ColorRow[];
  slots: ColorRow[];
}

interface ColorRow {
  subject: Subject;
  name: string;
  shown: string;
  isLocked: boolean;
  weakest: { rival: string; rivalShown: string; figure: string; passes: boolean } | null;
}

interface Owners {
  width: number;
  /** For each pixel, 1 more than the index of its subject, or 0 if it has none. */
  pixels: number[];
  subjects: Subject[];
}

interface PickerTarget {
  theme: string;
  subject: Subject;
  /** Gives a role a colour of its own, in place of changing its slot. */
  alone: boolean;
}

type NewColor = { color: string } | { slot: number };

/** A place in Oklch. */
interface ChartPosition {
  lightness: number;
  chroma: number;
  hue: number;
}

/** A rule, as it applies to one pair of colours. */
interface Breach {
  pair: string;
  needs: string;
  themes: string[];
  file: string;
  line: number;
}

/** For each cell, its colour as 0xRRGGBB and the index of the breach that it would cause, or -1. */
interface Cells {
  colors: number[];
  breaches: number[];
}

interface Chart {
  at: ChartPosition;
  /** The panel's colour at that position. */
  nearest: string;
  columns: number;
  rows: number;
  mostChroma: number;
  plane: Cells | null;
  strip: Cells;
}

interface Shaded {
  color: string;
  shown: string;
  breach: number | null;
  breaches: Breach[];
  display: string;
  file: string;
  slot: string | null;
  /** An image that is matched to this very colour, which therefore cannot change. */
  heldBy?: string | null;
  canGoAlone: boolean;
  otherRoles: string[];
  otherThemes: string[];
  slots: { slot: number; name: string; shown: string; isTaken: boolean; breach: Breach | null }[];
  /** A panel of few colours has these in place of a chart. */
  swatches?: { color: string; shown: string; breach: number | null }[];
  chart?: Chart;
}

interface ChangeRecord {
  file: string;
  what: string;
  was: string;
  now: string;
}

interface Placing extends Edited {
  picture: Picture;
  isNudged: boolean;
  records: ChangeRecord[];
}
