// Who may write what, under Foundry's default permissions.
import { withDelta } from "../common/operations.js";
import { OWNERSHIP } from "../common/schema.js";

const LOCKED = 2;

function owns(world, user, { type, source, parent }) {
  if (type === "Token" || type === "Combatant") {
    const base = world.Actor.find(({ _id }) => _id === source.actorId);
    if (!base) return false;
    const actor = type === "Token" && !source.actorLink ? withDelta(base, source.delta) : base;
    return owns(world, user, { type: "Actor", source: actor });
  }
  const level = source.ownership?.[user._id] ?? source.ownership?.default ?? OWNERSHIP.INHERIT;
  if (level === OWNERSHIP.INHERIT) return parent !== undefined && owns(world, user, parent);
  return level === OWNERSHIP.OWNER;
}

/** `target` is the document as `locate` gives it; `changes` are those of an update. */
export function mayWrite(world, user, action, target, changes) {
  if (user.role >= 3) return true;
  const { type, source, parent } = target;
  const touches = (...keys) => action === "update" && keys.some((key) => key in changes);
  if (touches("ownership", "author", "role")) return false;
  switch (type) {
    case "ChatMessage":
    case "Macro":
      return source.author === user._id;
    // A player may open and shut a door that is not locked.
    case "Wall":
      return (
        action === "update" &&
        source.door > 0 &&
        Object.keys(changes).every((key) => ["_id", "ds"].includes(key)) &&
        ![source.ds, changes.ds].includes(LOCKED)
      );
    case "User":
      return action === "update" && source._id === user._id;
    case "Item":
    case "ActiveEffect":
    case "JournalEntryPage":
      return owns(world, user, action === "create" ? parent : target);
    default:
      return action === "update" && owns(world, user, target);
  }
}
