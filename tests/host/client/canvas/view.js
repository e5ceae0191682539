// Where the scene lies on the screen.

export const view = { x: 0, y: 0, scale: 1 };

export const toScreen = ({ x, y }) => ({ x: view.x + x * view.scale, y: view.y + y * view.scale });
export const toScene = ({ clientX, clientY }) => ({
  x: (clientX - view.x) / view.scale,
  y: (clientY - view.y) / view.scale,
});

/** The view that shows the whole scene between the tools and the sidebar. */
export function fitting({ width, height }) {
  const room = { left: 24, width: Math.max(200, innerWidth - 24 - 324) };
  const scale = Math.min(room.width / width, innerHeight / height);
  return { scale, x: room.left + (room.width - width * scale) / 2, y: (innerHeight - height * scale) / 2 };
}
