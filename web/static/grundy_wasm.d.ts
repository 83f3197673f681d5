// What wasm-bindgen makes of the crate grundy-wasm.
export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
export function reply(call: string): string;
