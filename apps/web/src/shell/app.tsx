import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Link, Route, Switch, useLocation, useSearch } from 'wouter';
import { useApi } from '../api';
import { stayInOrg } from '../api/http';
import SignIn from '../pages/sign-in';
import { CrashGuard, Empty, Loading, Page, Problem } from '../ui';
import { Layout } from './layout';
import { SECTIONS } from './sections';
import { goToSignIn } from './sign-in-again';
import { useViewer, VIEWER, ViewerContext, viewerOf } from './viewer';

const MemberPage = lazy(() => import('../pages/members/member'));
/** A route takes the paths under it too, so /savings must come after /savings/overhead. */
const DEEPEST_FIRST = SECTIONS.toSorted((a, b) => b.path.length - a.path.length);

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/sign-in" component={SignIn} />
      <Route component={SignedIn} />
    </Switch>
  );
}

function SignedIn(): ReactNode {
  const [path] = useLocation();
  const search = useSearch();
  const { data, failure, reload } = useApi(VIEWER, {});
  const isLeaving = failure?.code === 'UNAUTHENTICATED';
  useEffect(() => {
    if (isLeaving) goToSignIn();
  }, [isLeaving]);

  if (!data)
    return <main>{failure && !isLeaving ? <Problem failure={failure} retry={reload} /> : <Loading />}</main>;
  stayInOrg(data.org.id);
  return (
    <ViewerContext value={viewerOf(data)}>
      <Layout>
        <CrashGuard key={path.split('/')[1]} what="This page" shows={path + search}>
          <Suspense fallback={<Loading height={320} />}>
            <Pages />
          </Suspense>
        </CrashGuard>
      </Layout>
    </ViewerContext>
  );
}

function Pages(): ReactNode {
  const viewer = useViewer();
  return (
    <Switch>
      <Route path="/members/:id">{({ id }) => <MemberPage key={id} id={id} />}</Route>
      {DEEPEST_FIRST.map(({ path, Page, isFor }) => (
        <Route key={path} path={path === '/' ? path : `${path}/*?`}>
          {isFor(viewer) ? (
            <Page />
          ) : (
            <DeadEnd title="Not open to you">
              Your role, or the organisation's privacy setting, leaves this page out.
            </DeadEnd>
          )}
        </Route>
      ))}
      <Route>
        <DeadEnd title="No such page">The address may be mistyped.</DeadEnd>
      </Route>
    </Switch>
  );
}

function DeadEnd({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Page title={title}>
      <Empty action={<Link href="/">Go to the overview</Link>}>{children}</Empty>
    </Page>
  );
}
