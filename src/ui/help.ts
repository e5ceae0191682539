export function openHelp(page: string): Promise<void> {
  return Promise.reject(new Error(page));
}
