import { CLASSES, collections, Document } from "./document.js";

export class Folder extends Document {
  static documentName = "Folder";

  get contents() {
    return collections[this.type].filter(({ folder }) => folder === this);
  }

  /** What it holds moves up a level, unless it is deleted too. */
  async delete({ deleteContents = false, ...options } = {}) {
    const ids = this.contents.map(({ id }) => id);
    const kind = CLASSES[this.type];
    if (deleteContents) await kind.deleteDocuments(ids);
    else await kind.updateDocuments(ids.map((_id) => ({ _id, folder: this._source.folder })));
    return super.delete(options);
  }
}
