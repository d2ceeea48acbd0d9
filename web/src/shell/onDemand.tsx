import type { FunctionComponent } from "preact";
import { Unreachable } from "../client";
import { useLoading } from "../state/loading";
import { Unloaded } from "./Placeholder";

/**
 * A screen whose code is fetched when it is first opened, so that the menu does not wait for it.
 * With no `what`, it is a part that the screen can do without, and nothing stands in for it.
 */
export function onDemand<P extends object>(what: string | null, load: () => Promise<FunctionComponent<P>>) {
  let Screen: FunctionComponent<P> | undefined;
  async function fetched() {
    Screen ??= await load().catch((cause) => Promise.reject(new Unreachable(what ?? "", { cause })));
    return true;
  }
  return (props: P) => {
    const loading = useLoading(fetched, []);
    if (Screen) return <Screen {...props} />;
    if (what === null) return null;
    // A browser does not ask again for a module that failed, and after an upgrade the file is gone.
    return <Unloaded loading={{ ...loading, retry: () => location.reload() }} what={what} />;
  };
}
