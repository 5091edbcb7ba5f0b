// What wasm-bindgen makes of `src/bin/unpacker.rs`.

export default function instantiate(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
