import { defineConfig } from "vite";

const PAGES = ["index.html", ...["three", "ammo", "react", "babylon"].map((name) => `start/${name}.html`)];

export default defineConfig({
  // The package is a link to a folder outside this one, which has its own copies of these. One from the registry needs neither line.
  resolve: { dedupe: ["react", "three", "@react-three/fiber", "@react-three/rapier", "@babylonjs/core"] },
  server: { fs: { allow: [".", "../../js/dist"] } },
  optimizeDeps: { entries: [...PAGES, "test/react/index.html"], exclude: ["@babylonjs/havok"] },
  build: {
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: PAGES },
  },
});
