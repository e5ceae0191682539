// Brings a seat up, in Foundry's order.
import { listenForTooltips } from "./apps/tooltip.js";
import { notifications } from "./apps/notifications.js";
import { startCanvas } from "./canvas/canvas.js";
import { connect, startApplyingWrites } from "./core/connection.js";
import { registerCoreSettings } from "./core/core-settings.js";
import { installDice3d } from "./core/dice3d.js";
import { loadTranslations } from "./core/i18n.js";
import { listenForKeys } from "./core/keybindings.js";
import { session } from "./core/session.js";
import { applyWrite, loadDocuments, setOnline } from "./documents/world.js";
import { installGlobals } from "./globals.js";
import { installOtherModules } from "./other-modules.js";
import { openPractice } from "./practice/opening.js";
import { startControls } from "./sidebar/controls.js";
import { startSidebar } from "./sidebar/sidebar.js";
import { standIn } from "./stand-in.js";
import { SYSTEMS } from "./systems/index.js";

/** Takes away what a page served over plain http:// lacks. */
function leaveSecureContext() {
  delete Crypto.prototype.subtle;
  delete Crypto.prototype.randomUUID;
  delete Navigator.prototype.locks;
  delete Navigator.prototype.clipboard;
  Object.defineProperty(window, "isSecureContext", { value: false });
}

function loadStyle(url, layer = "modules") {
  const style = document.createElement("style");
  style.textContent = `@import "${url}" layer(${layer});`;
  document.head.append(style);
  return new Promise((resolve, reject) => {
    style.onload = resolve;
    style.onerror = () => reject(new Error(`The stylesheet ${url} did not load.`));
  });
}

async function loadModule({ id, styles = [], esmodules = [] }) {
  const loading = styles.map((style) => loadStyle(`modules/${id}/${style.src ?? style}`, style.layer));
  for (const path of esmodules) await import(new URL(`modules/${id}/${path}`, location.href).href);
  await Promise.all(loading);
}

async function start() {
  leaveSecureContext();
  await connect();
  installGlobals();
  SYSTEMS[game.system.id]?.init?.();
  const manifests = session.modules.filter(({ active }) => active).map(({ manifest }) => manifest);
  for (const manifest of manifests) await loadModule(manifest);

  Hooks.callAll("init");
  installOtherModules();
  registerCoreSettings();
  await loadTranslations(manifests);
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");

  ui.notifications = notifications;
  document.title = `${game.user.name} at the practice table`;
  document.querySelector("#seat-name").textContent = game.user.name;
  listenForKeys();
  listenForTooltips();
  await startSidebar();
  await startCanvas();
  startControls();
  startApplyingWrites(applyWrite, setOnline);
  game.ready = true;
  // Brazen may still be fetching the world's key after `ready`.
  const brazen =
    game.modules.get("brazen")?.active && new Promise((resolve) => Hooks.once("brazen.ready", resolve));
  Hooks.callAll("ready");
  if (new URLSearchParams(location.search).has("dice3d")) installDice3d();
  await brazen;
  await openPractice();
}

globalThis.standIn = standIn;
standIn.started = start();
