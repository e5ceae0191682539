/** In `init`. */
export function registerSealing(): void {
  return undefined;
}
