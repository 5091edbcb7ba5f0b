// What wasm-bindgen makes of `src/engine.rs`. `cargo xtask playground` writes the script itself.

export default function instantiate(options: {
  module_or_path: WebAssembly.Module;
}): Promise<{ memory: WebAssembly.Memory }>;

export class Engine {
  answer(request: string): string;
}
