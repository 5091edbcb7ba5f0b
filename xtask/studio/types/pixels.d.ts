// The actions of the Pixels view. An ink is the position of a character in its grid's legend.

interface Actions {
  "pixels/list": { args: { theme: string | null }; answer: { groups: GridGroup[] } };
  "pixels/read": { args: { grid: GridName; at: TextPosition | null }; answer: GridSource };
  "pixels/edit": {
    args: { grid: GridName; revision: string; edit: GridChange & { frame: number } };
    answer: Edited & { revision: string };
  };
  "pixels/show": {
    args: { grid: GridName; theme: string | null; skin: string | null; frames: number[] };
    answer: GridLook;
  };
}

interface GridName {
  group: string;
  file: string;
}

interface GridGroup {
  name: string;
  files: { file: string; name: string; thumbnail: Picture; ground: string | null }[];
}

interface TextPosition {
  line: number;
  column: number;
}

/** A grid file as it is written, before any of its group's keys. */
interface GridSource {
  kind: "sprites" | "maps" | "font";
  revision: string;
  /** The character of each ink. */
  characters: string[];
  /** The ink that erasing leaves. */
  blank: number;
  /** `inks` has a byte for each pixel, row by row. */
  frames: { width: number; height: number; inks: Base64 }[];
  /** What the manifest calls each frame: a glyph's character, or a layer's name. */
  names: string[];
  /** The size of the cells that a sheet is cut into. */
  cell: { width: number; height: number } | null;
  /** The number of a glyph's rows that are above the baseline. */
  baseline: number | null;
  /** The pixel at the place that was asked for. */
  spot: { frame: number; x: number; y: number } | null;
}

/** The index of a first pixel, a number of pixels, and their new ink. */
type InkRun = [number, number, number];

type GridChange =
  | { kind: "paint"; runs: InkRun[] }
  | { kind: "add" | "duplicate" | "remove" }
  | { kind: "move"; to: number }
  | { kind: "set-width"; width: number };

/** A grid in colour. */
interface GridLook {
  theme: string;
  /** An index into `skins`, which is empty for a font. */
  skin: number;
  skins: string[];
  /** The size is that of what one character stands for: a pixel, or a map's tile. */
  paints: {
    width: number;
    height: number;
    inks: { name: string; rgba: Base64 | null; isUsable: boolean }[];
  };
  /** The colours that the pictures are drawn on, from left to right. */
  grounds: { name: string; color: string }[];
  frameMs: number[];
  /** The frames that were asked for, in each skin. A large grid has only the first. */
  frames: { frame: number; skins: Picture[] }[];
  /** The first of those frames in each theme. A large grid has no pictures here. */
  themes: { name: string; skins: Picture[] }[];
}
