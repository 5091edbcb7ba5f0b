// Holds one frame of a grid, and the steps that tools are made of. No step changes its argument.

/**
 * @typedef {{ width: number, height: number, inks: Uint8Array }} Frame
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect
 * @typedef {{ x: boolean, y: boolean }} Axes `x` swaps left and right, and `y` top and bottom.
 */

/** @param {Base64} text */
export function decodeBytes(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

/**
 * @param {{ width: number, height: number }} size
 * @param {number} ink
 * @returns {Frame}
 */
export function solid({ width, height }, ink) {
  return { width, height, inks: new Uint8Array(width * height).fill(ink) };
}

/**
 * @param {{ width: number, height: number }} size
 * @returns {Rect}
 */
export function whole({ width, height }) {
  return { x: 0, y: 0, width, height };
}

/**
 * @param {Rect} rect
 * @param {Point} point
 */
export function contains(rect, { x, y }) {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/**
 * Returns the point of a frame that is nearest to this one.
 *
 * @param {Frame} frame
 * @param {Point} point
 */
export function clamped({ width, height }, { x, y }) {
  return { x: Math.min(Math.max(x, 0), width - 1), y: Math.min(Math.max(y, 0), height - 1) };
}

/**
 * Returns the rectangle that has two points as opposite corners.
 *
 * @param {Point} from
 * @param {Point} to
 * @returns {Rect}
 */
export function rectBetween(from, to) {
  return {
    x: Math.min(from.x, to.x),
    y: Math.min(from.y, to.y),
    width: Math.abs(to.x - from.x) + 1,
    height: Math.abs(to.y - from.y) + 1,
  };
}

/**
 * Lists the points of a line with no gaps, including both ends.
 *
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + Math.round(((to.x - from.x) * step) / Math.max(steps, 1)),
    y: from.y + Math.round(((to.y - from.y) * step) / Math.max(steps, 1)),
  }));
}

/**
 * Adds to some points their mirror images about the middle of a frame.
 *
 * @param {Frame} frame
 * @param {Point[]} points
 * @param {Axes} axes
 */
export function withMirrorImages({ width, height }, points, axes) {
  const across = axes.x ? points.map(({ x, y }) => ({ x: width - 1 - x, y })) : [];
  const both = points.concat(across);
  return both.concat(axes.y ? both.map(({ x, y }) => ({ x, y: height - 1 - y })) : []);
}

/**
 * Draws the points that are inside the frame.
 *
 * @param {Frame} frame
 * @param {Point[]} points
 * @param {number} ink
 * @returns {Frame}
 */
export function withPoints(frame, points, ink) {
  const inks = frame.inks.slice();
  const bounds = whole(frame);
  for (const point of points.filter((it) => contains(bounds, it))) {
    inks[point.y * frame.width + point.x] = ink;
  }
  return { ...frame, inks };
}

/**
 * Fills the area of one ink around each point. It does not leak between pixels that touch only at
 * a corner.
 *
 * @param {Frame} frame
 * @param {Point[]} points
 * @param {number} ink
 * @returns {Frame}
 */
export function flooded(frame, points, ink) {
  const { width } = frame;
  const inks = frame.inks.slice();
  for (const { x, y } of points.filter((it) => contains(whole(frame), it))) {
    const old = inks[y * width + x];
    const waiting = old === ink ? [] : [y * width + x];
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      if (inks[at] === old) {
        inks[at] = ink;
        waiting.push(at - width, at + width);
        if (at % width > 0) {
          waiting.push(at - 1);
        }
        if (at % width < width - 1) {
          waiting.push(at + 1);
        }
      }
    }
  }
  return { ...frame, inks };
}

/**
 * Copies a rectangle out of a frame. Any of it that is outside gets the `blank` ink.
 *
 * @param {Frame} frame
 * @param {Rect} rect
 * @param {number} blank
 */
export function cropped(frame, rect, blank) {
  return stamped(solid(rect, blank), frame, { x: -rect.x, y: -rect.y });
}

/**
 * Draws a patch over a frame, as far as it fits.
 *
 * @param {Frame} frame
 * @param {Frame} patch
 * @param {Point} corner
 * @param {number | null} [clear] The ink through which the frame still shows.
 * @returns {Frame}
 */
export function stamped(frame, patch, corner, clear = null) {
  const inks = frame.inks.slice();
  const right = Math.min(corner.x + patch.width, frame.width);
  const bottom = Math.min(corner.y + patch.height, frame.height);
  for (let y = Math.max(corner.y, 0); y < bottom; y++) {
    for (let x = Math.max(corner.x, 0); x < right; x++) {
      const ink = patch.inks[(y - corner.y) * patch.width + (x - corner.x)];
      if (ink !== clear) {
        inks[y * frame.width + x] = ink;
      }
    }
  }
  return { ...frame, inks };
}

/**
 * @param {Frame} frame
 * @param {Axes} axes
 * @returns {Frame}
 */
export function flipped(frame, axes) {
  const { width, height } = frame;
  const inks = frame.inks.map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return frame.inks[(axes.y ? height - 1 - y : y) * width + (axes.x ? width - 1 - x : x)];
  });
  return { ...frame, inks };
}

/**
 * Lists the runs that turn one frame into another of the same size.
 *
 * @param {Frame} before
 * @param {Frame} after
 */
export function runsBetween(before, after) {
  /** @type {InkRun[]} */
  const runs = [];
  after.inks.forEach((ink, at) => {
    if (ink === before.inks[at]) {
      return;
    }
    const last = runs.at(-1);
    if (last !== undefined && last[0] + last[1] === at && last[2] === ink) {
      last[1]++;
    } else {
      runs.push([at, 1, ink]);
    }
  });
  return runs;
}

/**
 * Returns the index at which two lists of frames differ, or `null` unless there is just one.
 *
 * @param {Frame[]} before
 * @param {Frame[]} after
 */
export function onlyDifference(before, after) {
  if (before.length !== after.length) {
    return null;
  }
  const differing = [...before.keys()].filter((index) => {
    const [{ inks: old }, { inks }] = [before[index], after[index]];
    return old.length !== inks.length || old.some((ink, at) => ink !== inks[at]);
  });
  return differing.length === 1 ? differing[0] : null;
}
