// Converts between files' bytes and the base64 in which the page keeps them.

/**
 * @param {Base64} data
 * @returns {Content}
 */
export function contentOf(data) {
  return { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), data };
}

/**
 * @param {Blob} blob
 * @returns {Promise<Base64>}
 */
export function readBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    // Without its type, which could hold a comma.
    reader.readAsDataURL(new Blob([blob]));
  });
}

/** @param {Base64} data */
export function bytesOf(data) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    bytes[at] = text.charCodeAt(at);
  }
  return bytes;
}

/**
 * Has the browser save a file. Its type is one that no browser would show as a page.
 *
 * @param {string} path Only its last part is used.
 * @param {Base64} data
 */
export function download(path, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(data)], { type: "application/octet-stream" }));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
