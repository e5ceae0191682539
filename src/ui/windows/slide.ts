/** Notes where the portraits on a track stand. The returned function slides each from there to its new place. */
export function slide(root: HTMLElement): () => void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => undefined;
  const places = (): [HTMLElement, DOMRect][] =>
    [...root.querySelectorAll<HTMLElement>("[data-slides]")].map((each) => [
      each,
      each.getBoundingClientRect(),
    ]);
  const before = new Map(places().map(([{ dataset }, place]) => [dataset.slides, place]));
  return () => {
    for (const [portrait, now] of places()) {
      const was = before.get(portrait.dataset.slides);
      if (!was || Math.abs(was.x - now.x) < 1) continue;
      const from = `translate(${was.x - now.x}px, ${was.y - now.y}px)`;
      portrait.animate({ transform: [from, "none"] }, { duration: 500, easing: "ease-in-out" });
    }
  };
}
