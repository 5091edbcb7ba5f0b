// Takes files that are dropped or pasted anywhere on the page.

/** @param {(files: File[]) => void} take */
export function acceptDrops(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  /** @param {boolean} isOver */
  const highlight = (isOver) => document.body.classList.toggle("dropping", isOver);
  /** @param {FileList | File[] | undefined} files */
  const offer = (files) => {
    if (
      files !== undefined &&
      files.length > 0 &&
      document.querySelector("dialog[open]") === null
    ) {
      take([...files]);
    }
  };

  addEventListener("dragover", (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
      highlight(true);
    }
  });
  addEventListener("dragleave", (event) =>
    highlight(event.relatedTarget !== null && Boolean(hasFiles(event))),
  );
  addEventListener("drop", (event) => {
    highlight(false);
    if (hasFiles(event)) {
      // Left to itself, the browser would open the file in place of the page.
      event.preventDefault();
      offer(event.dataTransfer?.files);
    }
  });
  let pastes = 0;
  addEventListener("paste", (event) => {
    // A browser gives every copied picture this name, and one would then replace another.
    const named = (/** @type {File} */ file) =>
      file.name === "image.png" ? new File([file], `pasted${++pastes}.png`) : file;
    offer([...(event.clipboardData?.files ?? [])].map(named));
  });
}
