// Shows the source beside what the panel will show, with zoom, animation and a font's own text.

import { fill, h, setAttribute } from "../../core/dom.js";
import { icon, strokeIcon } from "../../core/icons.js";
import { PictureView } from "../../core/picture.js";
import { button, iconButton, withCode } from "../../core/widgets.js";
import { offer } from "./fields.js";
import { Pane } from "./pane.js";

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** A frame shows for at least this many milliseconds, since no screen is quicker. */
const SHORTEST_FRAME = 16;
/** The user's text is enlarged to about this height, so that its pixels can be told apart. */
const TEXT_HEIGHT = 56;

export class Stage {
  #source = new Pane("Source", "The source");
  #panel = new Pane("On the panel", "What the panel will show");
  #sprite = h("select", { "aria-label": "Sprite", on: { change: () => this.show() } });
  #play = iconButton(icon("plus"), "Pause", () => this.#setPlaying(!this.#isPlaying));
  #frame = h("input", { type: "range", min: 0, "aria-label": "Frame" });
  #frameNumber = h("span.muted.number");
  #player = h("div.row.player", {}, this.#play, this.#frame, this.#frameNumber);
  #zoomOut = iconButton(strokeIcon("M3 8h10"), "Zoom out", () => this.stepZoom(-1));
  #zoomIn = iconButton(icon("plus"), "Zoom in", () => this.stepZoom(1));
  #zoomNumber = h("span.muted.number.zoom");
  #fit = button("Fit", () => this.setZoom(null), "quiet");
  #text = h("input", { type: "text", id: "convert-text", maxlength: 500, autocomplete: "off" });
  #sample = new PictureView("Your text in the font");
  #lacks = h("p.lacks", { role: "status" });
  #tryOut = h(
    "div.try-out",
    {},
    h("div.row", {}, h("label.muted", { for: this.#text.id }, "Your text"), this.#text),
    h("div.sample", { tabindex: 0, role: "group", "aria-label": "Sample" }, this.#sample.element),
    this.#lacks,
  );
  /**
   * The panel's zoom, or `null` to fit it.
   *
   * @type {number | null}
   */
  #zoom = null;
  #isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #at = 0;
  #timer = 0;
  /** @type {import("./converter.js").Input | null} */
  #input = null;
  #converter;

  /** @param {import("./converter.js").Converter} converter */
  constructor(converter) {
    this.#converter = converter;
    const zoom = h("div.row.zooming", {}, this.#zoomOut, this.#zoomNumber, this.#zoomIn, this.#fit);
    const panes = h("div.panes", {}, this.#source.element, this.#panel.element);
    const tools = h("div.row.tools", {}, this.#sprite, this.#player, zoom);
    this.element = h("section.stage", { "aria-label": "Pictures" }, panes, this.#tryOut, tools);

    this.#text.value = converter.text;
    this.#text.addEventListener("input", () => converter.setText(this.#text.value));
    this.#frame.addEventListener("input", () => {
      this.#at = this.#frame.valueAsNumber;
      this.#setPlaying(false);
    });
    for (const [pane, other] of [
      [this.#source, this.#panel],
      [this.#panel, this.#source],
    ]) {
      const isInUse = () => pane.box.matches(":hover, :focus") && !other.box.matches(":hover");
      pane.box.addEventListener("scroll", () => isInUse() && other.follow(pane));
    }
    new ResizeObserver(() => this.#applyZoom()).observe(this.#panel.box);
    this.#setPlaying(this.#isPlaying);
  }

  show() {
    const { input, run, form, error } = this.#converter;
    if (input !== this.#input) {
      this.#input = input;
      this.#zoom = null;
      this.#at = 0;
    }
    const result = input?.lastGood ?? null;
    const names = result?.preview.sprites.map(({ name }) => name) ?? [];
    offer(
      this.#sprite,
      names.map((name) => h("option", { value: name }, name)),
    );
    this.#sprite.hidden = names.length < 2;

    const hasFailed = error !== null || run?.result === null;
    const sprite = this.#sprite.value;
    const noSource = input?.source === null && error === null ? "Reading…" : "No picture";
    const noResult = hasFailed ? "Nothing yet" : "Converting…";
    const remark = hasFailed && result !== null ? "as it last worked" : result?.display;
    this.#source.show(input?.source?.preview ?? null, sprite, noSource);
    this.#panel.show(result?.preview ?? null, sprite, noResult, remark);
    this.#panel.element.classList.toggle("outdated", hasFailed);

    this.#tryOut.hidden = form?.isFont !== true || result === null;
    this.#sample.element.hidden = !result?.sample;
    fill(this.#lacks, withCode(result?.lacks ?? ""));
    this.#applyZoom();
    this.#showFrame();
    if (this.#timer === 0) {
      this.#schedule();
    }
  }

  /** @param {number | null} zoom */
  setZoom(zoom) {
    this.#zoom = zoom;
    this.#applyZoom();
  }

  /** @param {1 | -1} direction */
  stepZoom(direction) {
    const now = this.#zoom ?? this.#defaultZoom();
    const next = direction > 0 ? ZOOMS.find((it) => it > now) : ZOOMS.findLast((it) => it < now);
    this.setZoom(next ?? now);
  }

  /** The pane that the zoom and the frames are counted for. */
  #leader() {
    return this.#panel.frames.length > 0 ? this.#panel : this.#source;
  }

  /** Fits the art, but never shrinks a dither. Dropping pixels from one changes its tones. */
  #defaultZoom() {
    const fit = this.#leader().fit("whole");
    return this.#input?.lastGood?.isDithered ? Math.max(fit, 1) : fit;
  }

  #applyZoom() {
    const zoom = this.#zoom ?? this.#defaultZoom();
    // Both panes show as much of their art, whatever its size.
    const wanted = (this.#source.fit("any") * zoom) / this.#leader().fit("any");
    this.#source.setZoom(wanted >= 1 ? Math.round(wanted) : wanted);
    this.#panel.setZoom(zoom);
    const sample = this.#input?.lastGood?.sample?.sprites[0].frames[0];
    if (sample !== undefined) {
      this.#sample.show(sample.picture, Math.max(1, Math.round(TEXT_HEIGHT / sample.height)));
    }
    this.#zoomNumber.textContent = zoom >= 1 ? `${zoom}×` : `1/${Math.round(1 / zoom)}`;
    setAttribute(this.#fit, "aria-pressed", this.#zoom === null);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    fill(this.#play, strokeIcon(isPlaying ? "M5.5 3v10M10.5 3v10" : "M4.5 3v10l8.5-5z"));
    this.#play.title = isPlaying ? "Pause" : "Play";
    this.#play.ariaLabel = this.#play.title;
    this.#showFrame();
    this.#schedule();
  }

  /** The frames that are played: the result's, unless only the source moves. */
  #frames() {
    return this.#panel.frames.length > 1 ? this.#panel.frames : this.#source.frames;
  }

  #showFrame() {
    const { length } = this.#frames();
    this.#at %= Math.max(length, 1);
    this.#source.showFrame(this.#at);
    this.#panel.showFrame(this.#at);
    this.#player.hidden = length < 2;
    this.#frame.max = String(length - 1);
    this.#frame.valueAsNumber = this.#at;
    this.#frameNumber.textContent = `${this.#at + 1} of ${length}`;
  }

  /** Waits for the next frame. Playing stops with the view, and `show` starts it again. */
  #schedule() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const frames = this.#frames();
    if (this.#isPlaying && frames.length > 1 && this.element.isConnected) {
      const next = () => {
        this.#at++;
        this.#showFrame();
        this.#schedule();
      };
      this.#timer = setTimeout(next, Math.max(frames[this.#at].ms, SHORTEST_FRAME));
    }
  }
}
