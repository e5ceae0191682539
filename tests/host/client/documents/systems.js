// The little that the two supported game systems add to an actor and to chat.
import { escapeHTML } from "../../common/objects.js";
import { element } from "../core/dom.js";

function heroRoll({ XMLID, CHARACTERISTIC = "", LEVELS = 0, ROLL = 0 }, characteristics) {
  if (XMLID === "CUSTOMSKILL") return Number(ROLL) > 0 ? `${Number(ROLL)}-` : null;
  const value = characteristics?.[CHARACTERISTIC.toLowerCase()]?.value;
  return typeof value === "number" ? `${9 + Math.round(value / 5) + Number(LEVELS)}-` : null;
}

export const SYSTEMS = {
  hero6efoundryvttv2: {
    // A skill that is stored with a roll keeps it, so that a test can set any.
    prepare({ items, system }) {
      for (const item of items)
        if (item.type === "skill" && !("roll" in item.system))
          item.system.roll = heroRoll(item.system, system.characteristics);
    },

    decorateMessage({ speakerActor }, html) {
      if (speakerActor)
        html
          .querySelector(".message-header")
          .prepend(
            element`<span class="portrait"><img src="${speakerActor.img}" alt="">${speakerActor.name}</span>`,
          );
    },
  },

  swade: {
    actor: {
      get isWildcard() {
        return this.type === "character" || this.system.wildcard === true;
      },

      async spendBenny() {
        const left = this.system.bennies.value;
        if (left < 1) return false;
        await ChatMessage.create({ content: `<p>${escapeHTML(this.name)} spends a Benny.</p>` });
        await this.update({ "system.bennies.value": left - 1 });
        return true;
      },
    },
  },
};
