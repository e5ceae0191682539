import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { CHUNKS, EARLY } from "./scripts/lib/chunks.js";
import { startCopies } from "./scripts/lib/start-copies.js";

const inSource = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  plugins: [startCopies(["main.ts", ...Object.values(EARLY).flat()].map(inSource))],
  publicDir: false,
  // Chunks are found beside the entry, since a Foundry server may have a route prefix.
  base: "./",
  build: {
    outDir: "dist/module",
    target: "es2023",
    sourcemap: true,
    lib: { entry: "src/main.ts", formats: ["es"], fileName: "brazen" },
    rolldownOptions: {
      // An `import()` within one chunk is there to keep its target out of the start.
      checks: { ineffectiveDynamicImport: false },
      output: {
        minify: true,
        comments: false,
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: { groups: CHUNKS },
      },
    },
  },
});
