import * as v from "valibot";
import { isElement } from "../../ui/dom.ts";
import { onHook } from "../../ui/windows/window.ts";

/** How long after a token is let go over the window its move on the map is refused. */
const VETO_MS = 500;

/** Foundry's drags carry a document's UUID. Ours have no `type`, so the map makes no token of them. */
const Dragged = v.object({ uuid: v.optional(v.string()), brazen: v.optional(v.array(v.string()), []) });

export const selectedTokens = (): TokenDocument[] =>
  canvas.ready ? (canvas.tokens?.controlled ?? []).map(({ document }) => document) : [];

/**
 * Lets whatever has a `data-drag`, documents from the sidebar and tokens from the map be dropped on whatever
 * has a `data-drop`. `onDrop` gets their UUIDs, or the keys in `data-drag`. Returns the function that stops it.
 */
export function listenForDrops(
  root: HTMLElement,
  onDrop: (keys: string[], target: HTMLElement) => void,
): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let lit: HTMLElement | undefined;

  function at({ clientX, clientY }: MouseEvent): HTMLElement | undefined {
    const target = root.ownerDocument.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-drop]");
    return target && root.contains(target) ? target : undefined;
  }

  function light(target: HTMLElement | undefined): void {
    lit?.classList.remove("drop-target");
    (lit = target)?.classList.add("drop-target");
  }

  function drop(event: MouseEvent, keys: string[]): void {
    const target = at(event);
    light(undefined);
    if (target && keys.length > 0) onDrop(keys, target);
  }

  root.addEventListener(
    "dragstart",
    (event) => {
      const keys = isElement(event.target) && event.target.closest<HTMLElement>("[data-drag]")?.dataset.drag;
      if (keys) event.dataTransfer?.setData("text/plain", `{"brazen":${keys}}`);
    },
    options,
  );
  root.addEventListener(
    "dragover",
    (event) => {
      light(at(event));
      if (lit) event.preventDefault();
    },
    options,
  );
  root.addEventListener("dragleave", () => light(undefined), options);
  root.addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      const data: unknown = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
      const { uuid, brazen } = v.parse(v.fallback(Dragged, { brazen: [] }), data);
      drop(event, uuid === undefined ? brazen : [uuid]);
    },
    options,
  );

  // The map drags its tokens with the pointer, and fires none of the browser's drag events.
  let carrying = false;
  let droppedAt = -Infinity;
  window.addEventListener(
    "pointerdown",
    ({ button, clientX, clientY }) => {
      const onMap = document.elementFromPoint(clientX, clientY)?.id === "board";
      carrying = button === 0 && onMap && canvas.ready && Boolean(canvas.tokens?.hover);
    },
    options,
  );
  window.addEventListener("pointermove", (event) => carrying && light(at(event)), options);
  window.addEventListener(
    "pointerup",
    (event) => {
      if (carrying && at(event)) {
        droppedAt = performance.now();
        drop(
          event,
          selectedTokens().map(({ uuid }) => uuid),
        );
      }
      carrying = false;
    },
    options,
  );
  const stopVeto = onHook("preUpdateToken", (_token, changes) => {
    return !(("x" in changes || "y" in changes) && performance.now() - droppedAt < VETO_MS);
  });

  return () => {
    stop.abort();
    stopVeto();
  };
}

/**
 * Returns a function that calls `redraw` soon, but not while something in `root` is pressed or dragged. Leaving
 * a field saves it, and a redraw between the press and its release would swallow that click.
 */
export function whenReleased(root: HTMLElement, redraw: () => void): () => void {
  let [pressed, due] = [false, false];
  const soon = foundry.utils.debounce(() => {
    due = pressed;
    if (!due) redraw();
  }, 30);
  function release(): void {
    if (due) soon();
    [pressed, due] = [false, false];
  }
  root.addEventListener("pointerdown", ({ button }) => (pressed = button === 0));
  // The pointer leaves as a drag begins, so the drag holds the redraw back anew.
  root.addEventListener("drag", () => (pressed = true));
  for (const type of ["pointerup", "pointerleave", "dragend"]) root.addEventListener(type, release);
  return soon;
}
