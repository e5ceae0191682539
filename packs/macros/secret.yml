_id: brazensecret0000
_key: "!macros!brazensecret0000"
name: "Bluff: Trouble in Secret"
type: script
author: brazenauthor0000
img: icons/svg/downgrade.svg
ownership:
  default: 2
command: |
  // For the GM: the story wears thin by two dice, and players are not told.
  // It takes the selected token's running bluff, or else the newest one.
  const { api } = game.modules.get("brazen");
  const warn = (error) => ui.notifications.warn(foundry.utils.escapeHTML(error.message));
  const running = api.list().filter(({ kind, status }) => kind === "bluff" && status === "running");
  const bluff = running.findLast((each) => actor && each.actor === actor.uuid) ?? running.at(-1);
  if (!bluff) return ui.notifications.warn("BRAZEN.Macro.noBluff", { localize: true });
  await api.bluff.deplete(bluff.id, { dice: 2, secret: true }).catch(warn);
