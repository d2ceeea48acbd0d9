import { useState } from "preact/hooks";
import { Placeholder } from "../../shell/Placeholder";
import { whole } from "../../wording";
import { Action } from "../Action";
import { api } from "../api";
import { When } from "../cells";
import { Heading } from "../Headings";
import { href } from "../route";
import { ShownOnce } from "../ShownOnce";
import type { Wire } from "../session";
import { PagedTable, useListing } from "../Table";
import { settings, WebhookFields, WebhookStatus } from "../WebhookForm";

const REFRESH_MS = 5000;

const all = async () => ({ items: (await api.webhooks()).webhooks, next: null });

export function Webhooks() {
  const [made, setMade] = useState<Wire["WebhookWithSecret"]>();
  const add = (
    <Action
      label="New webhook"
      look="primary"
      question="New webhook"
      confirm="Create"
      run={(entered, request_id) => api.createWebhook({ ...settings(entered), request_id }).then(setMade)}
    >
      <WebhookFields />
    </Action>
  );
  return (
    <>
      <Heading title="Webhooks" tools={add}>
        The hall posts its events to each of these, signed, and tries again for three days.
      </Heading>
      {made && (
        <ShownOnce what="secret" value={made.secret} onDone={() => setMade(undefined)}>
          this webhook
        </ShownOnce>
      )}
      <PagedTable
        label="Webhooks"
        listing={useListing(all, REFRESH_MS)}
        columns={{
          URL: (webhook) => (
            <a class="link" href={href("webhooks", webhook.id)}>
              {webhook.url}
            </a>
          ),
          State: (webhook) => <WebhookStatus of={webhook} />,
          Waiting: (webhook) => whole(webhook.waiting),
          Failures: (webhook) => whole(webhook.failures),
          "Last delivery": ({ delivered_at }) => (delivered_at === null ? "–" : <When at={delivered_at} />),
        }}
        empty={
          <Placeholder icon="share" title="No webhooks yet">
            <p>Add one to tell your own server of found matches, results and prizes.</p>
          </Placeholder>
        }
      />
    </>
  );
}
