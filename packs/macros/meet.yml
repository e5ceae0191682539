_id: brazenmeet000000
_key: "!macros!brazenmeet000000"
name: "Bluff: Next Room"
type: script
author: brazenauthor0000
img: icons/svg/dice-target.svg
ownership:
  default: 2
command: |
  // For the GM: the crew goes on, and the tokens that you have targeted hear the story.
  // It takes the selected token's running bluff, or else the newest one.
  const { api } = game.modules.get("brazen");
  const warn = (error) => ui.notifications.warn(foundry.utils.escapeHTML(error.message));
  const running = api.list().filter(({ kind, status }) => kind === "bluff" && status === "running");
  const bluff = running.findLast((each) => actor && each.actor === actor.uuid) ?? running.at(-1);
  if (!bluff) return ui.notifications.warn("BRAZEN.Macro.noBluff", { localize: true });
  await api.bluff.meet(bluff.id, game.user.targets).catch(warn);
