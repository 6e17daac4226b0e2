import type { ReactNode } from 'react';

export function Headline({
  text,
  actions,
  children,
}: {
  text: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="card flex flex-wrap items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        <h2 className="text-lg font-semibold tracking-tight">{text}</h2>
        {children && <p className="text-muted">{children}</p>}
      </div>
      {actions}
    </div>
  );
}
