// The page round the two seats: a guide, a few controls, and frames scaled to fit.

/** The least that a seat needs, in its own pixels. */
const ROOM = { width: 900, height: 720 };

const $ = (selector) => document.querySelector(selector);
const frames = [...document.querySelectorAll("iframe")];
const gm = frames[0].contentWindow;

new ResizeObserver(([{ contentRect }]) => {
  $("main").style.setProperty(
    "--scale",
    Math.min(1, contentRect.width / ROOM.width, contentRect.height / ROOM.height),
  );
}).observe($(".frame"));

const { title, guide, system, generation } = await (await fetch("vtt/about.json")).json();
$("#scene").textContent = `${title} (${system})`;
$("#version").textContent = `On a stand-in for Foundry v${generation}`;
$("#guide").append(
  ...guide.map((line) => Object.assign(document.createElement("li"), { textContent: line })),
);

while (!frames.every(({ contentWindow }) => contentWindow.game?.ready))
  await new Promise((resolve) => setTimeout(resolve, 100));
await gm.standIn.started;

const players = gm.game.users.players.map(
  ({ character, name }, index) => new Option(character?.name ?? name, `player${index + 1}`),
);
$("#seat").append(...players);
$("#seat").addEventListener("change", ({ target }) => {
  frames[1].src = `vtt/game?seat=${target.value}`;
  frames[1].closest("section").querySelector("a").href = `?seat=${target.value}`;
});

const listScenes = () =>
  $("#scenes").replaceChildren(
    ...gm.game.scenes.map(({ name, id, active }) => new Option(name, id, false, active)),
  );
listScenes();
for (const hook of ["createScene", "updateScene", "deleteScene"]) gm.Hooks.on(hook, listScenes);
$("#scenes").addEventListener("change", ({ target }) => gm.game.scenes.get(target.value).activate());

$("#theme").value = gm.game.settings.get("core", "theme");
$("#theme").addEventListener("change", ({ target }) => {
  for (const { contentWindow } of frames) contentWindow.game.settings.set("core", "theme", target.value);
});

const seatModes = () => gm.document.querySelector("#roll-mode");
$("#mode").append(
  ...[...seatModes().options].map(({ text, value, selected }) => new Option(text, value, false, selected)),
);
seatModes().addEventListener("change", ({ target }) => ($("#mode").value = target.value));
$("#mode").addEventListener("change", ({ target }) =>
  gm.game.settings.set("core", generation >= 14 ? "messageMode" : "rollMode", target.value),
);

for (const button of document.querySelectorAll("[data-seconds]"))
  button.addEventListener("click", () => gm.game.time.advance(Number(button.dataset.seconds)));

/** A roll of 3 against 13-, then eight dice that make 33, and a 5 for the second guard. */
const ARTICLE_DICE = [1, 1, 1, 1, 1, 4, 5, 5, 5, 6, 6, 5];

async function playExample() {
  const { api } = gm.game.modules.get("brazen");
  const uuid = (name) => gm.standIn.token(name).document.uuid;
  gm.standIn.queueDice(ARTICLE_DICE);
  // Made in the seat's own window, so that the module gets its plain objects.
  const options = gm.structuredClone({
    bluffer: uuid("Vesper"),
    observers: ["Guard", "Sergeant"].map((name) => ({ subject: uuid(name), int: 12, perception: 12 })),
    claim: "I'm from Personnel",
    style: "article",
    method: "lowest",
    dice: 7,
    blind: false,
  });
  await api.sheet(await api.bluff.start(options));
}

$("#example").hidden = system !== "hero6efoundryvttv2";
$("#example").addEventListener("click", () =>
  playExample().catch(({ message }) => gm.ui.notifications.warn(message)),
);
