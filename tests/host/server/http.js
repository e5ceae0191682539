// Serves the pages, the host's own files, and the modules' files under a route prefix.
import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { clientCode } from "./client.js";
import { pause } from "./faults.js";

export const PREFIX = "/vtt";

const HOST = fileURLToPath(new URL("..", import.meta.url));
const PACKAGES = join(HOST, "../../node_modules");

const FOLDERS = {
  "host/client/": join(HOST, "client"),
  "host/common/": join(HOST, "common"),
  "host/styles/": join(HOST, "styles"),
  "art/": join(HOST, "art"),
  "icons/svg/": join(HOST, "art/icons"),
  "vendor/fontawesome/": join(PACKAGES, "@fortawesome/fontawesome-free"),
  "vendor/handlebars/": join(PACKAGES, "handlebars/dist"),
  "vendor/pixi/": join(PACKAGES, "pixi.js/dist"),
  "vendor/signika/": join(PACKAGES, "@fontsource/signika"),
  "vendor/socket.io/": join(PACKAGES, "socket.io/client-dist"),
};

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

function fileFor(pathname, modules) {
  if (pathname === "/") return join(HOST, "client/practice/index.html");
  if (!pathname.startsWith(`${PREFIX}/`)) return undefined;
  const path = decodeURIComponent(pathname.slice(PREFIX.length + 1));
  if (path.split(/[\\/]/).includes("..")) return undefined;
  if (path === "game") return join(HOST, "client/game.html");
  const folder = Object.keys(FOLDERS).find((start) => path.startsWith(start));
  if (folder) return join(FOLDERS[folder], path.slice(folder.length));
  const [, id, inside] = /^modules\/([^/]+)\/(.+)$/.exec(path) ?? [];
  const module = modules.find(({ manifest }) => manifest.id === id);
  return module?.ships?.(inside) ? join(module.dir, inside) : undefined;
}

export function serve({ modules, seats, about, drawn, files, faults, cached }) {
  return async (request, response) => {
    const send = (status, type, body, cache = "no-cache") =>
      response
        .writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": cache })
        .end(body);
    const sendFile = (type, body) => send(200, type, body, cached ? "max-age=3600" : "no-cache");
    try {
      const { pathname, search, searchParams } = new URL(request.url, "http://127.0.0.1");
      const seat = searchParams.get("seat");
      if (seat !== null && !seats.includes(seat))
        return send(404, "text/plain", `There is no such seat. Choose one of: ${seats.join(", ")}.`);
      if (pathname === "/" && seat)
        return response.writeHead(302, { location: `${PREFIX}/game${search}` }).end();
      if (pathname === `${PREFIX}/about.json`) return send(200, TYPES[".json"], JSON.stringify(about));
      if (pathname === `${PREFIX}/host/client/main.js`) return sendFile(TYPES[".js"], await clientCode());
      // Any uploaded file goes to whoever knows its path. A library lies outside the route prefix.
      const path = decodeURIComponent(pathname).replace(
        new RegExp(`^${PREFIX}/(?!library/)|^/(?=library/)`),
        "",
      );
      if (Object.hasOwn(files.all(), path)) {
        const { delay, fail, unanswered } = faults.downloads.take({ path });
        if (delay) await pause(delay);
        if (unanswered) return undefined;
        if (fail) return send(500, "text/plain", "The file could not be read.");
        return send(200, TYPES[extname(path)] ?? "text/plain", files.all()[path]);
      }
      const picture = drawn(pathname.slice(PREFIX.length + 1));
      if (picture) return sendFile(TYPES[".svg"], picture);
      const file = fileFor(pathname, modules);
      sendFile(TYPES[extname(file)] ?? "text/plain", await readFile(file));
    } catch {
      send(404, "text/plain", "Not found.");
    }
  };
}
