import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('.', import.meta.url));

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run check` does this, and a start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Left external, these are reached through symbolic links, which `npm pack` drops.
  transpilePackages: ['pg', '@prisma/client'],
  turbopack: { root },
  redirects: async () => [{ source: '/corpora/:id/compare', destination: '/corpora/:id/changes', permanent: true }],
  images: { unoptimized: true },
  // Without `useOffline`, a screen that is read afresh while Pagekin restarts becomes the browser's error page.
  // A screen is loaded when it is first opened, which spares an idle server's memory.
  experimental: { preloadEntriesOnStart: false, serverSourceMaps: false, useOffline: true },
};
