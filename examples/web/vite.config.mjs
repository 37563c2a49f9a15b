import { defineConfig } from "vite";

export default defineConfig({
  // The package is a link to a folder that has its own copies of these. One from the registry needs no such line.
  resolve: { dedupe: ["react", "three", "@react-three/fiber", "@react-three/rapier"] },
  optimizeDeps: { exclude: ["@babylonjs/havok"] },
  build: {
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: ["index.html", "start/three.html", "start/react.html", "start/babylon.html"] },
  },
});
