// The server's data folder, as the file picker reaches it. Only text files are kept.
import { posix } from "node:path";

const UPLOADABLE = /\.(csv|json|md|svg|tsv|txt|xml|ya?ml)$/i;
const TRUSTED = 2;
const ASSISTANT = 3;

const tidy = (path) => posix.normalize(`/${decodeURIComponent(path)}`).replace(/^\/|\/$/g, "");
const parentOf = (path) => tidy(encodeURI(posix.dirname(path)));
const isUnder = (path, folder) => `${path}/`.startsWith(`${folder}/`);

export class Files {
  #store;
  #mode;
  /** A hosting service's libraries, by path under `library/<user's id>/`. No backup holds them. */
  #libraries = {};

  /** `mode` is `own`, `hosted` (each upload goes to its sender's library) or `readOnly`. */
  constructor(store, mode = "own") {
    this.#store = store;
    this.#mode = mode;
  }

  get #folders() {
    const { id } = this.#store.world;
    return { "": {}, worlds: {}, [`worlds/${id}`]: {}, ...this.#store.files.folders };
  }

  #holderOf(path) {
    return isUnder(path, "library") ? this.#libraries : this.#store.files.texts;
  }

  /** Every file's text, by its path. */
  all() {
    return { ...this.#store.files.texts, ...this.#libraries };
  }

  /** What a person with the server's disk can do. With no `text`, the file or the folder is deleted. */
  put(path, text) {
    if (text !== undefined) this.#holderOf(path)[path] = text;
    else
      for (const holder of [this.#holderOf(path), this.#store.files.folders])
        for (const key of Object.keys(holder)) if (isUnder(key, path)) delete holder[key];
    this.#store.saveFiles();
  }

  /** What lies in the world's own folder. */
  backup() {
    const inWorld = (holder) =>
      Object.fromEntries(
        Object.entries(holder).filter(([path]) => isUnder(path, `worlds/${this.#store.world.id}`)),
      );
    const { folders, texts } = structuredClone(this.#store.files);
    return { folders: inWorld(folders), texts: inWorld(texts) };
  }

  #existing(target) {
    const path = tidy(target);
    if (path in this.#folders) return path;
    throw new Error(`Directory ${path} does not exist or is not accessible in this storage location`);
  }

  #checkWriter({ user }) {
    if (user.role < ASSISTANT) throw new Error("You do not have permission to change the host's files.");
    if (this.#mode === "readOnly") throw new Error("EROFS: read-only file system");
  }

  /** `asker` is `{ user, admin, origin }`. */
  browse(asker, { target, extensions = [] }) {
    if (asker.user.role < TRUSTED && !asker.admin)
      throw new Error("You do not have permission to browse the host file system!");
    const path = this.#existing(target);
    const folders = this.#folders;
    const closed = Object.keys(folders).filter((folder) => folders[folder].private);
    const isPrivate = (entry) => closed.some((folder) => isUnder(entry, folder));
    const listed = (entry) =>
      entry !== "" &&
      parentOf(entry) === path &&
      (asker.admin || asker.user.role >= ASSISTANT || !isPrivate(entry));
    const dirs = Object.keys(folders).filter(listed);
    const library = `library/${asker.user._id}/`;
    const files = [
      ...Object.keys(this.#store.files.texts).filter(listed),
      ...Object.keys(this.#libraries)
        .filter((entry) => entry.startsWith(library) && parentOf(entry.slice(library.length)) === path)
        .map((entry) => `${asker.origin}/${entry}`),
    ].filter((file) => extensions.length === 0 || extensions.includes(posix.extname(file)));
    return {
      target: path,
      private: isPrivate(path),
      gridSize: null,
      dirs: dirs.map(encodeURI).sort(),
      privateDirs: dirs.filter(isPrivate),
      files: files.map(encodeURI).sort(),
      extensions,
    };
  }

  createDirectory(asker, { target }) {
    this.#checkWriter(asker);
    const path = tidy(target);
    if (path in this.#folders) throw new Error(`EEXIST: file already exists, mkdir '${path}'`);
    if (!(parentOf(path) in this.#folders))
      throw new Error(`ENOENT: no such file or directory, mkdir '${path}'`);
    this.#store.files.folders[path] = {};
    this.#store.saveFiles();
    return path;
  }

  configurePath(asker, { target, private: closed }) {
    this.#checkWriter(asker);
    const settings = (this.#store.files.folders[this.#existing(target)] = { private: Boolean(closed) });
    this.#store.saveFiles();
    return settings;
  }

  upload(asker, { target, name, text }) {
    this.#checkWriter(asker);
    if (!UPLOADABLE.test(name) || name.includes("/"))
      throw new Error(`The file ${name} has a disallowed extension.`);
    const hosted = this.#mode === "hosted";
    const path = posix.join(
      hosted ? `library/${asker.user._id}/${tidy(target)}` : this.#existing(target),
      name,
    );
    this.put(path, text);
    const address = encodeURI(hosted ? `${asker.origin}/${path}` : path);
    return { status: "success", path: address, message: `${name} saved to ${address}` };
  }
}
