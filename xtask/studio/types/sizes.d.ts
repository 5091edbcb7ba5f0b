interface Actions {
  "sizes/measure": {
    args: NoArgs;
    answer: { hasOutputs: boolean; isComplete: boolean; outputs: SizeEntry[] };
  };
}

/** An output, a group or an asset. Its parts add up to it. */
interface SizeEntry {
  name: string;
  detail: string;
  pixels: number;
  masks: number;
  palettes: number;
  tables: number;
  total: number;
  budget: number | null;
  parts: SizeEntry[];
}
