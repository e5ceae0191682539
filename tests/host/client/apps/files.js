// Files on the server, through the file picker's static calls, and on the user's own computer.
import { manageFiles } from "../core/connection.js";
import { notOffered, strict } from "../core/strict.js";

async function ask(action, source, request) {
  if (source !== "data") notOffered(`the file source "${source}"`);
  const { result, error } = await manageFiles({ action, ...request });
  if (error) throw new Error(error);
  return result;
}

const implementation = strict("FilePicker", {
  async browse(source, target, { wildcard, extensions } = {}) {
    if (wildcard) notOffered("browsing with a wildcard");
    return ask("browse", source, { target, extensions });
  },

  createDirectory: (source, target) => ask("createDirectory", source, { target }),

  configurePath: (source, target, options = {}) =>
    ask("configurePath", source, { target, private: options.private }),

  /** Never rejects: a refusal gives `false`, and a broken line an empty object. */
  async upload(source, target, file, body, { notify = true } = {}) {
    if (source !== "data") notOffered(`the file source "${source}"`);
    if (!(file instanceof File)) throw new Error("upload takes a File.");
    const request = { action: "upload", target, name: file.name, text: await file.text() };
    const { result, error } = await manageFiles(request);
    if (error === "network") return {};
    if (notify) ui.notifications[error ? "error" : "info"](error ?? result.message);
    return result ?? false;
  },
});

export const FilePicker = { implementation };

export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function readTextFromFile(file) {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
