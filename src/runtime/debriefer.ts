import type { Chronicle } from "../engine/chronicle.ts";
import type { Ledger } from "../engine/ledger.ts";
import type { Viewer } from "../engine/people.ts";
import type { Asides } from "./wording.ts";

/** An image for a journal page. `src` is a data URL, and `alt` is plain text. */
export interface Picture {
  readonly src: string;
  readonly alt: string;
}

export interface Debriefer {
  /** Asks the GM what stays secret, and then debriefs this ruse or site. */
  prepare(id: string): Promise<void>;
  /** For this viewer's page of an archive: the chart, if it has a line, and for a GM what passed on its site. */
  archivePage(ledger: Ledger, viewer: Viewer): Promise<{ picture: Picture | undefined; asides: Asides }>;
}

/** Where the debrief meets the layers that may not import it. Both members are filled in `init`. */
export const debriefing: {
  load?: () => Promise<Debriefer>;
  /** From the site: the chronicle of the site with this id, or of the site that this ruse was played on. */
  chronicle?: (id: string) => Promise<Chronicle | undefined>;
} = {};
