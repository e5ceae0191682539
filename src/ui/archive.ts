export function archive(ruse: string): Promise<void> {
  return Promise.reject(new Error(ruse));
}
