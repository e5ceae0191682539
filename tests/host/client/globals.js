// Every global that the host offers a module.
import {
  deepClone,
  escapeHTML,
  expandObject,
  getProperty,
  hasProperty,
  isEmpty,
  mergeObject,
  randomID,
  setProperty,
} from "../common/objects.js";
import { OWNERSHIP, PRIMARY, ROLES } from "../common/schema.js";
import { ActorSheetV2 } from "./apps/actor-sheets.js";
import { ApplicationV2, instances } from "./apps/application.js";
import { ContextMenu } from "./apps/context-menu.js";
import { DialogV2 } from "./apps/dialog.js";
import { DragDrop, TextEditor } from "./apps/drag-drop.js";
import { FilePicker, readTextFromFile, saveDataToFile } from "./apps/files.js";
import { FormDataExtended } from "./apps/form-data.js";
import { HandlebarsApplicationMixin } from "./apps/parts.js";
import { DocumentSheetV2 } from "./apps/sheets.js";
import { getTemplate, loadTemplates, renderTemplate } from "./apps/templates.js";
import { tooltip } from "./apps/tooltip.js";
import { Tour, tours } from "./apps/tour.js";
import { canvas } from "./canvas/canvas.js";
import { lineSegmentIntersects, testCollision } from "./canvas/sight.js";
import { Token } from "./canvas/token.js";
import { AudioHelper } from "./core/audio.js";
import { formatters } from "./core/calendar.js";
import { Collection } from "./core/collection.js";
import { socket } from "./core/connection.js";
import { time } from "./core/core-settings.js";
import { Die, randomUniform, Roll } from "./core/dice.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { keybindings, keyboard } from "./core/keybindings.js";
import { session } from "./core/session.js";
import { settings } from "./core/settings.js";
import { deprecate, namespace, strict } from "./core/strict.js";
import { CLASSES, Document } from "./documents/document.js";
import { fromUuid, fromUuidSync } from "./documents/world.js";
import { SYSTEMS } from "./systems/index.js";

const RETIRED =
  "Application ApplicationV2 FormApplication ContextMenu DragDrop Dialog FilePicker saveDataToFile readTextFromFile FormDataExtended TextEditor Token TokenHUD Tour ChatLog AudioHelper Die renderTemplate loadTemplates getTemplate mergeObject deepClone duplicate randomID getProperty setProperty".split(
    " ",
  );

function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(callback, delay, ...args);
  };
}

const getRoute = (path) => new URL(path.replace(/^\/+|\/+$/g, ""), location.href).pathname;

function makeFoundry() {
  const utils = {
    Collection,
    debounce,
    deepClone,
    escapeHTML,
    expandObject,
    fromUuid,
    fromUuidSync,
    getProperty,
    getRoute,
    hasProperty,
    isEmpty,
    lineSegmentIntersects,
    mergeObject,
    randomID,
    readTextFromFile,
    saveDataToFile,
    setProperty,
  };
  return namespace("foundry", {
    abstract: { Document },
    applications: {
      api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { FilePicker },
      handlebars: { getTemplate, loadTemplates, renderTemplate },
      instances,
      sheets: { ActorSheetV2 },
      ux: { ContextMenu, DragDrop, FormDataExtended, TextEditor },
    },
    audio: { AudioHelper },
    canvas: { placeables: { Token } },
    dice: { Roll, terms: { Die } },
    documents: documentClasses(),
    nue: { Tour },
    utils,
  });
}

function documentClasses() {
  const { Token: TokenDocument, Wall: WallDocument, Region: RegionDocument, ...rest } = CLASSES;
  return { ...rest, TokenDocument, WallDocument, RegionDocument };
}

function makeConstants() {
  const constants = namespace("CONST", {
    ACTIVE_EFFECT_MODES: { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 },
    DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
    DOCUMENT_OWNERSHIP_LEVELS: { ...OWNERSHIP },
    JOURNAL_ENTRY_PAGE_FORMATS: { HTML: 1, MARKDOWN: 2 },
    KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    GRID_TYPES: { GRIDLESS: 0, SQUARE: 1 },
    USER_ROLES: { ...ROLES },
    WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
    WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
  });
  if (session.generation >= 14) deprecate(constants, "ACTIVE_EFFECT_MODES", "a change's type");
  return constants;
}

function makeGame() {
  const { generation, world, userId, modules } = session;
  const absent = [...Object.values(PRIMARY).filter(Boolean), "packs", "dice3d"];
  return strict("game", {
    ...Object.fromEntries(absent.map((name) => [name, undefined])),
    ready: false,
    userId,
    get user() {
      return game.users?.get(userId) ?? null;
    },
    get combat() {
      return game.combats?.active ?? null;
    },
    modules: new Collection(modules.map(({ manifest, active }) => [manifest.id, { ...manifest, active }])),
    documentTypes: strict("game.documentTypes", {
      Actor: ["base", ...(SYSTEMS[world.system]?.actorTypes ?? ["character", "npc"])],
    }),
    release: strict("game.release", { generation }),
    system: strict("game.system", { id: world.system }),
    world: strict("game.world", { id: world.id }),
    i18n,
    keybindings,
    keyboard,
    settings,
    socket,
    time,
    tooltip,
    tours,
  });
}

export function installGlobals() {
  Object.assign(globalThis, documentClasses(), {
    foundry: makeFoundry(),
    game: makeGame(),
    ui: strict("ui", { chat: undefined, controls: undefined, notifications: undefined, sidebar: undefined }),
    CONFIG: namespace("CONFIG", {
      Canvas: { polygonBackends: { sight: { testCollision } } },
      Dice: { randomUniform },
      sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
      specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
      time: { formatters, roundTime: SYSTEMS[session.world.system]?.roundTime ?? 0 },
    }),
    CONST: makeConstants(),
    canvas,
    fromUuid,
    fromUuidSync,
    Hooks,
    Roll,
  });
  if (session.generation >= 14) Object.defineProperty(ApplicationV2.prototype, "parent", { get: () => null });
  for (const name of RETIRED) deprecate(globalThis, name, "its place under foundry.*");
}
