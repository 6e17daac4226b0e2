'use client';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Link } from './link';

export interface NavItem {
  href: string;
  label: string;
  /** It is also marked as current on paths that start with one of these. */
  under?: string[];
}

export function NavLinks({
  label,
  items,
  look,
}: {
  label: string;
  items: NavItem[];
  look: 'pills' | 'tabs';
}): ReactNode {
  const path = usePathname();
  const style =
    look === 'pills'
      ? 'rounded-lg px-1.5 py-1.5 max-sm:text-xs sm:px-2.5 aria-[current]:bg-sunken'
      : 'border-b-2 border-transparent px-2.5 py-2 aria-[current]:border-accent';
  return (
    <nav
      aria-label={label}
      className={`flex min-w-0 gap-x-0.5 ${look === 'tabs' ? 'flex-wrap shadow-[inset_0_-1px_var(--color-line)]' : 'overflow-x-auto'}`}
    >
      {items.map(({ href, label: text, under = [] }) => (
        <Link
          key={href}
          href={href}
          aria-current={path === href || under.some((start) => path.startsWith(start)) ? 'page' : undefined}
          className={`font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink ${style}`}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}

interface SwitchProps<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange(value: Value): void;
}

/** A choice of one among a few. */
export function Switch<Value extends string>({ label, options, value, onChange }: SwitchProps<Value>): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex w-fit max-w-full flex-wrap gap-0.5 rounded-lg bg-sunken p-0.5">
      {(Object.entries(options) as [Value, string][]).map(([option, text]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="h-7 rounded-md px-2.5 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {text}
        </button>
      ))}
    </div>
  );
}
