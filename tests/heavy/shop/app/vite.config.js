import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { api } from './server/api.js';

export default defineConfig({
  plugins: [react(), api()],
  build: { sourcemap: true },
});
