import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  build: {
    outDir: 'target/dashboard',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 900,
    license: { fileName: 'licenses.txt' },
    // Libraries mark their modules "use client" for server rendering, which the dashboard does not do.
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:8080' } },
});
