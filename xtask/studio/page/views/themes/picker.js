// The colour picker. It keeps track of what is being changed, and sends each new colour as an edit.

import { fill, h, setAttribute } from "../../core/dom.js";
import { ActionFailed } from "../../core/errors.js";
import { icon } from "../../core/icons.js";
import { latest } from "../../core/latest.js";
import { failure, iconButton, segmented, swatch } from "../../core/widgets.js";
import { Charts } from "./chart.js";
import { sameSubject } from "./color-list.js";
import { ColorFields, heldNote, reach, Swatches, Verdict } from "./picker-parts.js";

export class Picker {
  #studio;
  /** @type {PickerTarget | null} */
  #target = null;
  /** @type {ColorRow | null} */
  #row = null;
  /**
   * Where the user has put the marker. A panel's colour lies a little to one side of that, so going
   * by the colour alone would make the hue wander. `null` goes by the colour.
   *
   * @type {ChartPosition | null}
   */
  #at = null;
  /** The colour that the marker stands for. If the target has another, it was changed elsewhere. */
  #markedColor = "";
  /** Whether the plane is out of date. A move within the plane leaves it as it is. */
  #needsPlane = true;
  /** Whether the colour at the marker is to be taken, once the back end has said which it is. */
  #takesNearest = false;
  /**
   * The latest edit that has not been sent.
   *
   * @type {{ target: PickerTarget, to: NewColor, gesture: object | undefined } | null}
   */
  #unsent = null;
  #isEditing = false;
  /**
   * Stands for the drag that is under way, which is one step to undo.
   *
   * @type {object | undefined}
   */
  #gesture;

  #heading = h("h3");
  #lock = iconButton(icon("unlock"), "Lock", () => this.#toggleLock());
  #scope = segmented(
    "What changes",
    [
      ["shared", "Its slot"],
      ["alone", "Only this role"],
    ],
    (scope) => this.#setAlone(scope === "alone"),
  );
  #verdict = new Verdict();
  #charts = new Charts({
    pick: (color, at) => this.#pick(color, at),
    gesture: (isOn) => {
      this.#gesture = isOn ? {} : undefined;
    },
    point: (cell) => this.#verdict.point(cell),
  });
  #inks = new Swatches("The panel's colours", (cell) => this.#verdict.point(cell));
  #slots = new Swatches("Take a slot", (cell) => this.#verdict.point(cell));
  #fields = new ColorFields(
    (color) => this.#pick(color, null),
    (at) => this.#goTo(at),
  );
  #reach = h("p.reach");
  #problem = h("div");
  #body = h(
    "div.picker-body",
    {},
    this.#charts.element,
    this.#inks.element,
    this.#verdict.element,
    this.#fields.element,
    this.#slots.element,
    this.#reach,
  );
  element = h(
    "section.picker",
    { "aria-label": "Picker" },
    h("header", {}, this.#heading, this.#lock),
    this.#scope.element,
    this.#problem,
    this.#body,
  );

  /** @param {import("../../core/studio.js").Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /**
   * @param {string} theme
   * @param {ColorRow} row
   */
  select(theme, row) {
    const { subject, name, shown, isLocked } = row;
    this.#row = row;
    fill(this.#heading, swatch(shown), h("span", {}, name));
    if (this.#lock.ariaPressed !== String(isLocked)) {
      fill(this.#lock, icon(isLocked ? "lock" : "unlock"));
      setAttribute(this.#lock, "aria-pressed", isLocked);
      this.#lock.title = isLocked ? "Locked: no fix may change it" : "Lock it against fixes";
    }
    if (this.#target?.theme !== theme || !sameSubject(this.#target.subject, subject)) {
      this.#target = { theme, subject, alone: false };
      this.#at = null;
      this.#reshade();
    }
  }

  filesChanged() {
    // The picker's own edit asks for the shading once it is done.
    if (!this.#isEditing) {
      this.#reshade();
    }
  }

  #reshade() {
    this.#needsPlane = true;
    this.#shade();
  }

  /** @param {boolean} alone */
  #setAlone(alone) {
    this.#target &&= { ...this.#target, alone };
    this.#reshade();
  }

  /**
   * @param {string} color
   * @param {ChartPosition | null} at
   */
  #pick(color, at) {
    this.#needsPlane ||= at === null || at.hue !== this.#at?.hue;
    this.#at = at;
    this.#markedColor = color;
    this.#change({ color });
  }

  /** @param {ChartPosition} at */
  #goTo(at) {
    this.#at = at;
    this.#takesNearest = true;
    this.#reshade();
  }

  /** @param {NewColor} to */
  #change(to) {
    if (this.#target !== null) {
      this.#unsent = { target: this.#target, to, gesture: this.#gesture };
      this.#send();
    }
  }

  #send = latest(async () => {
    const edit = this.#unsent;
    this.#unsent = null;
    if (edit === null) {
      return;
    }
    const { target, to, gesture } = edit;
    this.#isEditing = true;
    try {
      const label = `the colour of ${this.#row?.name}`;
      await this.#studio.edit(label, "themes/recolor", { target, to }, { gesture });
    } catch (error) {
      this.#studio.fail(error);
    } finally {
      this.#isEditing = false;
      this.#shade();
    }
  });

  #shade = latest(async () => {
    const [target, at, withPlane] = [this.#target, this.#at, this.#needsPlane];
    if (target === null) {
      return;
    }
    const wasSettled = this.#isSettled();
    this.#needsPlane = false;
    try {
      const question = { target, at, withPlane };
      const shaded = await this.#studio.ask("themes/shade", question, { lane: "detail" });
      if (target === this.#target) {
        this.#show(shaded, wasSettled && this.#isSettled() && at === this.#at);
      }
    } catch (error) {
      this.#needsPlane = true;
      this.#fail(error, target);
    }
  });

  /** Returns true if the files have every colour that has been picked. */
  #isSettled() {
    return !this.#isEditing && this.#unsent === null;
  }

  /**
   * @param {Shaded} shaded
   * @param {boolean} isLatest False if the user has picked again since this was asked for.
   */
  #show(shaded, isLatest) {
    const { chart, swatches = [], breaches } = shaded;
    this.#body.inert = false;
    if (shaded.heldBy !== undefined) {
      this.#body.hidden = shaded.heldBy !== null;
      fill(this.#problem, shaded.heldBy !== null && heldNote(shaded.heldBy));
    }
    this.#charts.element.hidden = chart === undefined;
    if (chart !== undefined) {
      this.#charts.show(chart, breaches);
    }
    if (isLatest && chart !== undefined) {
      this.#followColor(shaded.color, chart);
    }
    this.#fields.show(shaded.color, chart && (this.#at ?? chart.at));
    this.#verdict.show({ color: shaded.color, breach: breaches[shaded.breach ?? -1] ?? null });
    this.#scope.element.hidden = !shaded.canGoAlone;
    this.#scope.set(this.#target?.alone ? "alone" : "shared");
    this.#inks.show(
      swatches.map(({ color, shown, breach }) => ({
        name: color,
        shown,
        breach: breaches[breach ?? -1] ?? null,
        isTaken: shown === shaded.shown,
        take: () => this.#pick(color, null),
      })),
    );
    this.#slots.show(shaded.slots.map((it) => ({ ...it, take: () => this.#takeSlot(it.slot) })));
    fill(this.#reach, reach(shaded, Boolean(this.#target?.alone) && shaded.canGoAlone));
  }

  /**
   * Brings the marker and the colour together, whichever of them has moved.
   *
   * @param {string} color
   * @param {Chart} chart
   */
  #followColor(color, chart) {
    if (this.#takesNearest) {
      this.#takesNearest = false;
      this.#pick(chart.nearest, chart.at);
    } else if (this.#at === null) {
      this.#at = chart.at;
      this.#markedColor = color;
    } else if (color !== this.#markedColor) {
      this.#at = null;
      this.#reshade();
      return;
    }
    this.#charts.moveTo(chart.at);
  }

  /** @param {number} slot */
  #takeSlot(slot) {
    this.#target &&= { ...this.#target, alone: false };
    this.#at = null;
    this.#needsPlane = true;
    this.#change({ slot });
  }

  /**
   * @param {unknown} error
   * @param {PickerTarget} target
   */
  #fail(error, target) {
    if (!(error instanceof ActionFailed)) {
      this.#studio.fail(error);
    } else if (target === this.#target && error.findings.some(({ code }) => code === "overwrite")) {
      this.#body.hidden = true;
      this.#scope.element.hidden = true;
      fill(this.#problem, failure(error));
    } else if (target === this.#target) {
      // The project is broken, which its findings explain.
      this.#body.inert = true;
    }
  }

  #toggleLock() {
    if (this.#target !== null && this.#row !== null) {
      const { theme, subject } = this.#target;
      const locked = !this.#row.isLocked;
      const label = `${locked ? "locking" : "unlocking"} ${this.#row.name}`;
      const edit = this.#studio.edit(label, "themes/lock", { theme, subject, locked });
      edit.catch((error) => this.#studio.fail(error));
    }
  }
}
