/** In `init`. */
export function registerShortcuts(): void {
  return undefined;
}
