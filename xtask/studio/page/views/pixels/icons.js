// Holds the outlines of the view's icons, as SVG paths on a grid of 16.

export const ICONS = {
  pencil: "m2.5 13.5.7-3.2 8-8 2.5 2.5-8 8zM9.5 4l2.5 2.5",
  eraser: "M6 13.5 2 9.5l7-7 5 5-6 6zM5 6.5l5 5M6 13.5h7.5",
  line: "m3 13 10-10",
  fill: "m5 1.5 6.5 6.5L7 12.5 2 7.5 6.5 3M2.5 8h9M13.5 11v2.5",
  pick: "m2.5 13.5.5-2.5 5.5-5.5 2 2L5 13zM7.5 4.5l4 4M9 6l3-3.5L13.5 4 10 7",
  select:
    "M2.5 5V2.5H5M11 2.5h2.5V5M13.5 11v2.5H11M5 13.5H2.5V11M7.5 2.5h1" +
    "M7.5 13.5h1M2.5 7.5v1M13.5 7.5v1",
  mirrorX: "M8 1.5v2M8 7v2M8 12.5v2M5 4.5C1 5 1 11 5 11.5M11 4.5c4 .5 4 6.5 0 7",
  mirrorY: "M1.5 8h2M7 8h2M12.5 8h2M4.5 5C5 1 11 1 11.5 5M4.5 11c.5 4 6.5 4 7 0",
  flipX: "M6.3 3v10H1.8zM9.7 3v10h4.5z",
  flipY: "M3 6.3h10V1.8zM3 9.7h10v4.5z",
  cut: "m4 2 6.5 8.5M12 2l-6.5 8.5M4 10a2 2 0 1 0 .01 0M12 10a2 2 0 1 0 .01 0",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  paste: "M5.5 3h-2v11h9V3h-2M5.5 2h5v2.5h-5z",
  erase: "M5.5 3.5H14v9H5.5L1.5 8zM7.5 6l4 4M11.5 6l-4 4",
  minus: "M3 8h10",
  plus: "M8 3v10M3 8h10",
  characters: "M6.5 2.5l-1.5 11M11 2.5l-1.5 11M3 6h10.5M2.5 10H13",
  play: "M4.5 2.5v11L13 8z",
  onionSkin: "M8 2.5 14 6 8 9.5 2 6zM2 9.5 8 13l6-3.5",
  add: "M2.5 2.5h11v11h-11zM8 5.5v5M5.5 8h5",
  duplicate: "M5.5 5.5h8v8h-8zM10.5 2.5h-8v8M9.5 8v3M8 9.5h3",
  earlier: "M7 4 3 8l4 4M3 8h10",
  later: "m9 4 4 4-4 4M13 8H3",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
  narrower: "M1.5 8H6M4 5.5 6.5 8 4 10.5M14.5 8H10M12 5.5 9.5 8l2.5 2.5",
  wider: "M1.5 8h13M4 5.5 1.5 8 4 10.5M12 5.5 14.5 8 12 10.5",
  keys: "M1.5 4h13v8h-13zM4.5 6.7v.1M8 6.7v.1M11.5 6.7v.1M5 9.5h6",
};
