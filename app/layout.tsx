import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { visitor } from './_server/screen';
import { Link } from './_ui/link';
import { Messages } from './_ui/messages';
import { NavLinks } from './_ui/tabs';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Pagekin', template: '%s · Pagekin' },
  description: 'Tells a web page’s type from its rendered layout, and shows its kin.',
};

const PLACES = [
  { href: '/', label: 'Classify', under: ['/results/', '/lists'] },
  { href: '/sites', label: 'Sites' },
  { href: '/corpora', label: 'Corpora', under: ['/corpora/', '/pages/', '/imports/'] },
  { href: '/farm', label: 'Farm' },
  { href: '/reference', label: 'API' },
  { href: '/settings', label: 'Settings' },
];

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = (await cookies()).get('theme')?.value;
  const actor = await visitor();
  return (
    <html lang="en" data-theme={theme}>
      <body className="min-h-dvh bg-canvas text-sm text-ink antialiased">
        <header className="sticky top-0 z-20 border-b bg-surface">
          <a href="#main" className="button sr-only focus:not-sr-only focus:absolute">
            Skip to the content
          </a>
          <div className="mx-auto flex h-12 max-w-7xl items-center gap-2 px-4 sm:gap-5">
            <Link
              href="/"
              aria-label="Pagekin"
              className="flex shrink-0 items-center gap-2 text-base font-semibold tracking-tight"
            >
              <img src="/icon.svg" alt="" className="size-6" />
              <span className={actor ? 'max-sm:hidden' : ''}>Pagekin</span>
            </Link>
            {actor && <NavLinks label="Main" items={PLACES} look="pills" />}
            {actor?.userId && <bdi className="ml-auto truncate text-xs text-muted max-md:hidden">{actor.name}</bdi>}
          </div>
        </header>
        <main id="main" className="mx-auto flex max-w-7xl flex-col gap-6 px-4 pt-6 pb-24">
          {children}
        </main>
        {actor && <Messages />}
      </body>
    </html>
  );
}
