import { once } from "../engine/once.ts";
import { runInBackground } from "../foundry/i18n.ts";
import { readOption, registerOption } from "../foundry/settings.ts";
import { debriefing } from "../runtime/debriefer.ts";
import { lazyApi } from "../runtime/lazy-api.ts";
import { PLACE, SHOWING } from "./foundry/options.ts";

const load = once(() => import("./api.ts"));

const follow = (): void => runInBackground(load().then(({ followShowing }) => followShowing()));

/** In `init`. The rest is fetched with the first debrief. */
export function registerDebrief(): void {
  debriefing.load = load;
  for (const option of [SHOWING, PLACE]) registerOption(option, { listed: false, onChange: follow });
  Hooks.once(
    "ready",
    () => readOption(SHOWING) && runInBackground(load().then(({ listenForDebrief }) => listenForDebrief())),
  );
}

export const debriefApi = lazyApi(load, ["debrief"]);
