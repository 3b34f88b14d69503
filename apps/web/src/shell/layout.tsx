import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { AccountMenu } from './account-menu';
import { Brand } from './brand';
import { ManageMenu, Navigation } from './navigation';
import { PageNotices } from './page-notices';
import { useViewer } from './viewer';

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const { org } = useViewer();
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const lastPath = useRef(path);

  // As a page load would: back to the top, where a screen reader starts again.
  useEffect(() => {
    document
      .querySelector('.sections [aria-current]')
      ?.scrollIntoView({ block: 'nearest', inline: 'center' });
    if (lastPath.current === path) return;
    lastPath.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <>
      {org.isDemo && (
        <aside className="demo-strip" aria-label="Demo">
          <strong>Demo.</strong> Every person and figure in this organisation is made up.
        </aside>
      )}
      <header className="top">
        <button className="skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <Link href="/">
          <Brand />
        </Link>
        <Navigation />
        <ManageMenu />
        <AccountMenu />
      </header>
      <main ref={main} tabIndex={-1}>
        <PageNotices />
        {children}
      </main>
    </>
  );
}
