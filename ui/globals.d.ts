interface Window {
  __TAURI__: { core: { invoke<T>(command: string, args?: object): Promise<T> } };
}

interface WindowEventMap {
  notice: CustomEvent<import("./types.js").Notice>;
}
